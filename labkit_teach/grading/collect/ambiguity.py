"""Refuse files that people named, if they could be shared out among students in two ways."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from labkit.practice.course import Course
from labkit_teach.grading.collect import shipped
from labkit_teach.grading.collect.candidates import may_be_work, read_candidates, unpacked
from labkit_teach.grading.collect.downloads import owners
from labkit_teach.grading.collect.entries import Entry, opened
from labkit_teach.grading.collect.file_names import names_a_week, owner_hint
from labkit_teach.grading.limits import Limits

ASK = (
    "Say which with --layout batches (each folder or zip here holds several students), --layout "
    "students (each name here is one student) or --student NAME (all of it is one student's)."
)
MOST_IN_AN_UNTIDY_FOLDER = 3  # differently named files that may still be one student's

Groups = dict[str, list[Entry]]  # each supposed student's files, by the name at the top


def refuse_ambiguity(groups: Groups, course: Course, limits: Limits) -> None:
    """Raises ValueError, with what to do about it."""
    folders = {
        name: files
        for name, files in groups.items()
        if not files[0].is_loose or files[0].is_archive()
    }
    if len(folders) > 1 and all(map(names_a_week, folders)):
        first, second, *_ = folders
        raise ValueError(f"{first} and {second} may be weeks, not students. {ASK}")
    _refuse_several_in_one_folder(folders, course, limits)
    _refuse_one_under_two_names(groups, course, limits)


def _refuse_several_in_one_folder(folders: Groups, course: Course, limits: Limits) -> None:
    people_in = {name: _people_in(files, course, limits) for name, files in folders.items()}
    crowded = {name: people for name, people in people_in.items() if len(people) > 1}
    most_are_crowded = len(crowded) >= len(folders) / 2
    for name, people in crowded.items():
        if most_are_crowded or len(people) > MOST_IN_AN_UNTIDY_FOLDER:
            found = " and ".join(people[:2])
            raise ValueError(f"{name} may be one student or several: it holds {found}. {ASK}")


def _refuse_one_under_two_names(groups: Groups, course: Course, limits: Limits) -> None:
    """Such as ann.ipynb and ann_final.ipynb, if both are the same chapter."""
    names_by_hint = defaultdict(list)
    for name in groups:
        names_by_hint[owner_hint(name, course)].append(name)
    for names in names_by_hint.values():
        if len(names) == 1:
            continue
        first_to_hold: dict[str, str] = {}  # by chapter
        for name in names:
            files = list(unpacked(groups[name], limits))
            for chapter in read_candidates(files, course, (), limits).chapters:
                if chapter in first_to_hold:
                    raise ValueError(
                        f"{first_to_hold[chapter]} and {name} may be one student or two. If one, "
                        "put their files in one folder. If two, give --layout students."
                    )
                first_to_hold[chapter] = name


def _people_in(files: Sequence[Entry], course: Course, limits: Limits) -> list[str]:
    """One file for each person whom the names in a folder or archive suggest."""
    inside = [replace(e, parts=e.parts[1:]) for e in opened(files, limits) if e.parts[1:]]
    if shipped.is_one_course(inside) or sum(may_be_work(e, course, limits) for e in inside) < 2:
        return []
    from_a_download = {
        owner.student: entry.name
        for owner, entry in zip(owners(inside), inside, strict=True)
        if owner
    }
    if from_a_download:
        return list(from_a_download.values())

    roots = shipped.roots(inside)
    most_people: dict[str, str] = {}  # who have handed in any one chapter
    found = read_candidates(list(unpacked(inside, limits)), course, (), limits)
    for candidates in found.chapters.values():
        people = {}
        for path in (each.entry.name for each in candidates if not each.may_be_a_helper):
            # All of one checkout is one person's, whatever its folders are called.
            whole = min((root for root in roots if path.startswith(root)), default=path)
            if hint := owner_hint(whole, course):
                people[hint] = whole
        if len(people) > len(most_people):
            most_people = people
    return list(most_people.values())
