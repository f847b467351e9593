"""Turn a results folder of version 1 or 2 into a ledger, and look after the marks that came from it."""

import ast
import hashlib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from labkit.practice.checking.attempt import as_data
from labkit.practice.checking.judge_problems import judge_problem
from labkit.practice.definitions import Exercise, Function, Problem
from labkit.practice.points import total_points
from labkit_teach.grading.assigned import Assigned, GradedItem, digest_of
from labkit_teach.grading.collect.statements import FAULTS
from labkit_teach.grading.ledger.choosing import sheet_of
from labkit_teach.grading.ledger.ledger import LEDGER, HandIn, Ledger, MarkedEarlier
from labkit_teach.grading.ledger.older_folders import OlderFolder, OlderRow
from labkit_teach.grading.ledger.roster import Directory
from labkit_teach.grading.ledger.rulings import CHECKED, REMOVE, TOTAL
from labkit_teach.grading.mark.doubts import Doubt
from labkit_teach.grading.mark.marksheet import Mark, Marksheet
from labkit_teach.grading.spreadsheets import Line, plain_number

PUBLIC_SEED = "0"  # the default, when these folders were written
HAS_CHANGED = Doubt("assignment changed")


def seed_fingerprint(seed: str) -> str:
    """As version 2 stored it."""
    return hashlib.sha256(seed.encode(errors="replace")).hexdigest()[:4]


def empty_ledger_for(older: OlderFolder) -> Ledger:
    """A ledger with the folder's purpose and settings, and no hand-ins yet."""
    ledger = Ledger(penalty=older.penalty, lms_roster=older.lms_roster, own_roster=older.own_roster)
    named = {tuple(row.assigned) for row in older.rows if not row.is_only_in_the_gradebook}
    if len(named) == 1:
        ledger.chapters = list(named.pop())
    if ledger.chapters and not ledger.chapters[0][0].isdigit():  # a chapter starts with its number
        ledger.assignment = ledger.chapters[0]
    seeds = [row.seed for row in older.rows if row.seed]
    ledger.unknown_seed = max(seeds, key=seeds.count, default=seed_fingerprint(PUBLIC_SEED))
    return ledger


def points_have_changed(older: OlderFolder, items: Sequence[GradedItem]) -> bool:
    worth = {item.name: item.points for item in items}
    for row in older.rows:
        marks = row.sheet.marks
        if row.is_only_in_the_gradebook or not marks:
            continue
        if marks.keys() - worth.keys():
            return True
        chapters = {*row.assigned} or {*row.sheet.chapters}
        possible = total_points(item.points for item in items if item.chapter in chapters)
        if row.possible not in (None, possible):
            return True
        for name, mark in marks.items():
            if mark.points > worth[name]:
                return True
            if mark.status == "correct" and mark.points < worth[name]:
                return True
    return False


def add_hand_ins(
    older: OlderFolder, ledger: Ledger, assigned: Assigned, folder: Path
) -> list[Line]:
    """Give the ledger a hand-in for each row. Return the rulings that the typed marks become."""
    has_other_points = points_have_changed(older, ledger.items)
    has_changed = has_other_points or _key_was_mended(older, assigned, folder)
    on_roster = Directory(ledger.roster, [row.person for row in older.rows])
    rulings: list[Line] = []
    for row in older.rows:
        if row.is_only_in_the_gradebook:
            _complete(row.sheet, ledger.items, folder)
        rulings += _rulings_for(row, ledger.items)
        if row.page:
            ledger.pages[row.person.student] = row.page
        handed_in_nothing = not (row.sheet.marks or row.sheet.remarks or row.sheet.doubts)
        if handed_in_nothing and on_roster.places_of[row.person.student]:
            continue  # the row was there only to hold a ruling

        earlier = MarkedEarlier()
        if not has_changed:  # otherwise no fingerprint will match, so the marks are held back
            earlier.answers = _answers_fingerprint(row.sheet, assigned)
        page = folder / "feedback" / row.page
        if row.is_only_in_the_gradebook and page.is_file():
            earlier.page = page.read_text("utf-8", "replace")
        # Only Canvas's file names said that work was on time.
        is_late = row.is_late if row.is_late or row.person.canvas_id else None
        ledger.hand_ins.append(
            HandIn(
                row.person.student,
                row.person.canvas_id,
                number=ledger.last_hand_in + 1,
                received=row.date,
                is_late=is_late,
                sheet=row.sheet,
                earlier=earlier,
                replaced_unknown_work=row.replaced_other_work,
            )
        )
    return rulings


def hold_if_changed(hand_in: HandIn, assigned: Assigned, supplied_id: str) -> None:
    """Work that was not kept cannot be marked again. So if the key changes, a person must look."""
    assert hand_in.earlier
    sheet = sheet_of(hand_in)
    sheet.doubts = [doubt for doubt in sheet.doubts if doubt != HAS_CHANGED]
    has_other_numbers = supplied_id not in ("", sheet.student_id)
    has_other_key = hand_in.earlier.answers != _answers_fingerprint(sheet, assigned)
    if sheet.marks and (has_other_key or has_other_numbers):
        sheet.doubts.append(HAS_CHANGED)


def restore_work(ledger: Ledger, new: HandIn) -> None:
    """If this is the very work that was not kept, it takes the old hand-in's place and rulings."""
    for old in ledger.hand_ins:
        if old.earlier and old.student == new.student and _is_same_work(old, new):
            new.number, new.received = old.number, old.received
            new.is_late = old.is_late or new.is_late
            new.replaced_unknown_work = old.replaced_unknown_work
            others = [each for each in ledger.hand_ins if each is not old]
            ledger.hand_ins = sorted(others, key=lambda hand_in: hand_in.number)
            return


def _is_same_work(old: HandIn, new: HandIn) -> bool:
    assert old.earlier
    before, now = sheet_of(old).marks, sheet_of(new).marks
    shared = before.keys() & now.keys()
    if not shared or sheet_of(old).student_id not in (None, sheet_of(new).student_id):
        return False
    if not any(mark.answer for mark in before.values()):  # version 1 kept only the points
        return all(before[name].points == now[name].points for name in shared)
    return all(before[name].answer == now[name].answer for name in shared)


def _complete(sheet: Marksheet, items: Sequence[GradedItem], folder: Path) -> None:
    """Add what the gradebook did not say: the chapters, and which marks are full."""
    points = {name: mark.points for name, mark in sheet.marks.items()}
    if points and not points.keys() & {item.name for item in items}:
        raise ValueError(f"{folder} holds marks for other exercises. Give another --out.")
    sheet.marks = {}
    for item in items:
        if item.name in points:
            status = "correct" if points[item.name] >= item.points else "wrong"
            sheet.marks[item.name] = Mark(status, points[item.name])
            if item.chapter not in sheet.chapters:
                sheet.chapters.append(item.chapter)


def _rulings_for(row: OlderRow, items: Sequence[GradedItem]) -> Iterator[Line]:
    def ruling(subject: str, points: str = "") -> Line:
        return {"student": row.person.student, "exercise": subject, "points": points, "comment": ""}

    if row.was_deleted:
        yield ruling(REMOVE)
        return
    most = {item.name: float(item.points) for item in items}
    most[TOTAL] = row.possible or sum(most.values())
    unusable = []
    for column, cell in row.typed.items():
        points = plain_number(cell)
        if points is not None and points <= most.get(column, -1):
            yield ruling(column, f"{points:g}")
        elif column in most:
            unusable.append(f"{cell!r} was typed for {column}, which takes 0 to {most[column]:g}")
    row.sheet.doubts += [Doubt("from an older folder", facts={"words": each}) for each in unusable]
    if row.was_in_doubt and row.is_settled_by_typing and not unusable:
        yield ruling(CHECKED)


def _exercises_for(sheet: Marksheet, assigned: Assigned) -> list[Exercise]:
    chapters = [assigned.dealt_to(sheet.student_id or "", name) for name in sheet.chapters]
    return [exercise for chapter in chapters for exercise in chapter.exercises]


def _answers_fingerprint(sheet: Marksheet, assigned: Assigned) -> str:
    """Of what is right and what it is worth. Unlike the files, this outlasts a rewording."""
    exercises = _exercises_for(sheet, assigned)
    return digest_of([(each.name, each.points, _right_answers(each)) for each in exercises])


def _right_answers(exercise: Exercise) -> object:
    if isinstance(exercise, Problem):
        return exercise.solved()
    return _results_of(exercise)


@cache
def _results_of(function: Function) -> object:
    return [as_data(function.reference(*case)) for case in function.cases()]


def _key_was_mended(older: OlderFolder, assigned: Assigned, folder: Path) -> bool:
    """These folders did not record their key, so we look for signs that it has changed."""
    for row in older.rows:
        for exercise in _exercises_for(row.sheet, assigned):
            mark = row.sheet.marks.get(exercise.name)
            if mark and isinstance(exercise, Problem) and _is_judged_otherwise(exercise, mark):
                return True
    own_files = assigned.own_exercise_files()
    if not (own_files and (folder / LEDGER).exists()):
        return False
    return max(file.stat().st_mtime for file in own_files) > (folder / LEDGER).stat().st_mtime


def _is_judged_otherwise(problem: Problem, mark: Mark) -> bool:
    """An answer that was written as a plain value can be judged again with no kernel."""
    try:
        value = ast.literal_eval(mark.answer.removeprefix(f"{problem.name} = "))
    except (*FAULTS, TypeError):
        return False
    verdict = judge_problem(problem, {"value": as_data(value)})
    return round(verdict.credit * problem.points, 2) != mark.points
