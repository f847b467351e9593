"""A results folder belongs to one assignment, or to one set of chapters, and refuses another."""

import os
import secrets
from pathlib import Path

from labkit.practice.course import course_in
from labkit.writing import write_whole
from labkit_teach.grading.assigned import Assigned, AssignedHomework, digest_of
from labkit_teach.grading.ledger.ledger import HandIn, Ledger
from labkit_teach.grading.ledger.migrating import PUBLIC_SEED, seed_fingerprint
from labkit_teach.grading.ledger.roster import Directory, Member
from labkit_teach.grading.ledger.rulings import people_in
from labkit_teach.grading.mark.marksheet import Marksheet
from labkit_teach.grading.options import GradeOptions
from labkit_teach.homework.homework import Homework
from labkit_teach.output_folder import Folder

ANOTHER_OUT = "Give each assignment an --out of its own. Nothing was changed."


def assigned_for(options: GradeOptions, ledger: Ledger) -> Assigned:
    """What the options name or, where they are silent, what the folder remembers."""
    course_folder = options.course or _remembered(ledger.course_folder, options.out)
    if options.assignment or (ledger.assignment and not options.chapters):
        file = options.assignment or _remembered(ledger.assignment_file, options.out)
        if not file:
            raise ValueError(
                f"{options.out} holds the marks for {ledger.assignment}. Say where its file is, "
                f"with --assignment PATH/{ledger.assignment}.toml."
            )
        return AssignedHomework(Homework.read(file, course_folder))
    if ledger.course_folder and not course_folder:
        raise ValueError(f"{options.out} needs your course, which has moved. Give --course DIR.")
    course = course_in(course_folder)
    names = {course.chapter(name).name for name in options.chapters or ledger.chapters}
    return Assigned(course, [course.chapter(name) for name in sorted(names)])


def assigned_if_at_hand(ledger: Ledger, folder: Path) -> Assigned | None:
    """None if the folder has been parted from its assignment or its course."""
    try:
        return assigned_for(GradeOptions(folder), ledger)
    except ValueError:
        return None


def dedicate(
    ledger: Ledger, assigned: Assigned, options: GradeOptions, sheets: list[Marksheet]
) -> None:
    """Note in the ledger what the folder is for, or refuse if its `sheets` are of other work."""
    marked = _marked_chapters(sheets)
    if ledger.chapters:
        is_the_same = assigned.chapter_names == ledger.chapters
    elif marked and assigned.chapters:  # the chapters are named now, and were not at first
        is_the_same = not marked.isdisjoint(assigned.chapter_names)
    else:
        is_the_same = True
    if not is_the_same:
        raise ValueError(
            f"{options.out} holds the marks for {_listed(ledger.chapters or sorted(marked))}, and "
            f"this run is for {_listed(assigned.chapter_names)}. {ANOTHER_OUT}"
        )
    if not assigned.chapters and marked - {*assigned.course.chapter_names()}:
        raise ValueError(f"{options.out} holds the marks of another course. Give its --course DIR.")
    identity = digest_of(assigned.seed) if assigned.name else ""
    if ledger.assignment_identity not in ("", identity):
        raise ValueError(
            f"{options.out} holds the marks for another assignment that is also called "
            f"{assigned.name}: its seed is not the one in this file. {ANOTHER_OUT}"
        )

    ledger.assignment, ledger.assignment_identity = assigned.name, identity
    ledger.chapters, ledger.items = assigned.chapter_names, assigned.items()
    if options.assignment:
        ledger.assignment_file = _from_folder(options.assignment, options.out)
    if options.course:
        ledger.course_folder = _from_folder(options.course, options.out)


def refuse_another_weeks_work(ledger: Ledger, new: list[HandIn], out: Path) -> None:
    """Without --chapter, only the work itself shows that a download is meant for another folder."""
    numbers = {hand_in.number for hand_in in new}
    earlier = [hand_in for hand_in in ledger.hand_ins if hand_in.number not in numbers]
    in_the_folder = _marked_chapters(sheets_of(earlier))
    if not in_the_folder:
        return
    opening = f"{out} holds the marks for {_listed(sorted(in_the_folder))}"

    new_sheets = sheets_of(new)
    submitted = _marked_chapters(new_sheets)
    submitted.update(name for sheet in new_sheets for name in sheet.other_chapters)
    if submitted and submitted.isdisjoint([*in_the_folder, *ledger.chapters]):
        raise ValueError(
            f"{opening}, and these submissions are of {_listed(sorted(submitted))}. {ANOTHER_OUT}"
        )

    # One foreign file may be a student's mistake. Several, with no work among them, are not.
    holds_no_work = not any(sheet.marks or sheet.doubts for sheet in new_sheets)
    is_foreign = any(sheet.has_foreign_files for sheet in new_sheets)
    if len(new) > 1 and holds_no_work and is_foreign:
        raise ValueError(
            f"{opening}, and none of these {len(new)} submissions is work on that. {ANOTHER_OUT}"
        )


def refuse_another_roster(ledger: Ledger, roster: list[Member], out: Path) -> None:
    """Moodle numbers its participants afresh for each assignment, so a worksheet fits only one."""
    people = people_in(ledger)
    fitted_before = any(Directory(ledger.lms_roster, people).places_of.values())
    if fitted_before and not any(Directory(roster, people).places_of.values()):
        raise ValueError(
            f"That export or worksheet matches none of the students in {out}, though the last one did. "
            "It may be for another assignment or another class. Nothing was changed."
        )


def seed_for(ledger: Ledger, assigned: Assigned, given: str | None, out: Folder) -> str | None:
    """The secret that draws the hidden cases. None if the folder had one, and did not keep it."""
    if given is not None:
        ledger.seed, ledger.unknown_seed = given, ""
    elif ledger.unknown_seed:  # an older folder's seed may be the public one, or the assignment's
        if ledger.unknown_seed == seed_fingerprint(PUBLIC_SEED):
            ledger.seed = "" if assigned.seed else PUBLIC_SEED
        elif ledger.unknown_seed != seed_fingerprint(assigned.seed):
            return None
        ledger.unknown_seed = ""
    elif not (ledger.seed or assigned.seed):
        # It is saved at once, so that a run that is stopped can go on with the same cases.
        drawn = out.cache / "seed"
        if not drawn.exists():
            write_whole(drawn, secrets.token_hex(8))
        ledger.seed = drawn.read_text("utf-8")
    return ledger.seed or assigned.seed


def sheets_of(hand_ins: list[HandIn]) -> list[Marksheet]:
    return [hand_in.sheet for hand_in in hand_ins if hand_in.sheet]


def _marked_chapters(sheets: list[Marksheet]) -> set[str]:
    return {name for sheet in sheets for name in sheet.chapters}


def _listed(chapters: list[str]) -> str:
    return " and ".join(chapters)


def _from_folder(path: Path, folder: Path) -> str:
    """Relative, so that the two can be moved together."""
    return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()


def _remembered(relative_path: str, folder: Path) -> Path | None:
    path = (folder.resolve() / relative_path).resolve()
    return path if relative_path and path.exists() else None
