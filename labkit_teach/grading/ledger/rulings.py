"""`adjustments.csv`: the instructor's rulings.

A ruling on marks or doubts is about the work that was there when the ruling was made. So the ledger
notes the occasion on which each row was first read.
"""

import csv
import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from labkit.practice.dealing.student_numbers import tidy_id
from labkit_teach.grading.assigned import GradedItem, digest_of
from labkit_teach.grading.ledger.ledger import Ledger, Occasion
from labkit_teach.grading.ledger.roster import Directory, Person, loosely
from labkit_teach.grading.spreadsheets import Line, csv_text, plain_number, read_lines

ADJUSTMENTS = "adjustments.csv"
COLUMNS = ("student", "exercise", "points", "comment")
WHOLE_CLASS = Person("*")

# The kinds of ruling. These words are written in the column `exercise`:
TOTAL, LATE, OVERDUE, CHECKED = "total", "late", "overdue", "checked"
ID, NEWER, EARLIER, REMOVE = "id", "newer", "earlier", "remove"
EXCUSED = "excused"  # the week is left out of the student's term
WORDS = (TOTAL, LATE, OVERDUE, CHECKED, ID, NEWER, EARLIER, REMOVE, EXCUSED)
# These are written in the column `points`, beside an exercise:
VOID, ACCEPT = "void", "accept"
# And these are an exercise's new mark, and a comment alone.
MARK, COMMENT = "mark", "comment"
MARKS = (MARK, TOTAL)  # the kinds that give points
FOR_THE_CLASS = (MARK, VOID, ACCEPT, LATE, COMMENT)


@dataclass(frozen=True)
class Ruling:
    who: Person
    kind: str
    occasion: Occasion
    as_written: str  # the row, to quote in a message
    exercise: str = ""
    points: float = 0.0  # of a mark or a total
    value: str = ""  # the ID that is supplied, or the option that is accepted
    comment: str = ""

    def error(self, cause: str) -> ValueError:
        return _error(self.as_written, cause)


def read_adjustments(folder: Path) -> list[Line]:
    path = folder / ADJUSTMENTS
    if not (path.exists() and path.read_bytes().decode("utf-8-sig", "replace").strip()):
        return []
    try:
        return [_spread_out(line) for line in read_lines(path, COLUMNS)]
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _spread_out(line: Line) -> Line:
    """A row that we suggest may be pasted into one cell, or into a file that uses semicolons."""
    cells = [cell.strip() for cell in next(csv.reader([line["student"]]), [])]
    if not 1 < len(cells) <= len(COLUMNS) or any(line[column] for column in COLUMNS[1:]):
        return line
    return line | dict(zip(COLUMNS, cells, strict=False))


def fingerprint_of(lines: Sequence[Line]) -> str:
    """Folders of version 2 store this too, so it must not change."""
    if not lines:
        return ""
    cells = [{column: line[column] for column in COLUMNS} for line in lines]
    return hashlib.sha256(ascii(cells).encode()).hexdigest()[:16]


def as_row(line: Line) -> str:
    return csv_text([[line[column] for column in COLUMNS]]).strip().rstrip(",")


def void_exercises(rulings: Iterable[Ruling]) -> set[str]:
    return {ruling.exercise for ruling in rulings if ruling.kind == VOID}


def points_on_offer(items: Iterable[GradedItem], rulings: Iterable[Ruling]) -> dict[str, float]:
    void = void_exercises(rulings)
    return {item.name: 0 if item.name in void else item.points for item in items}


def rulings_in(
    lines: Sequence[Line], ledger: Ledger, now: Occasion, points_have_changed: bool = False
) -> list[Ruling]:
    """Understand every row. The ledger notes `now` as the occasion of each row that is new to it.

    `points_have_changed` says that those rows were written when other points were on offer.
    """
    directory = Directory(ledger.roster, people_in(ledger))
    known_occasions = _known_occasions(lines, ledger)
    if None in known_occasions:
        ledger.last_occasion += 1
        now = replace(now, number=ledger.last_occasion)

    rulings = []
    for line, known in zip(lines, known_occasions, strict=True):
        try:
            rulings.append(_ruling(line, known or now, directory, ledger.items))
        except ValueError as error:
            raise _error(as_row(line), str(error)) from None

    # The points on offer are known only at this stage, since any row may make an exercise void.
    on_offer = {} if points_have_changed else points_on_offer(ledger.items, rulings)
    for place, known in enumerate(known_occasions):
        if known is None:
            rulings[place] = _with_what_it_is_about(rulings[place], on_offer)

    ledger.occasions = {}
    for line, ruling in zip(lines, rulings, strict=True):
        ledger.occasions.setdefault(_row_fingerprint(line), []).append(ruling.occasion)
    return rulings


def _known_occasions(lines: Sequence[Line], ledger: Ledger) -> list[Occasion | None]:
    """For each row, when it was first read. None if it is new.

    Two copies of a row have an occasion each. When one copy is deleted, the older occasion goes.
    """
    fingerprints = [_row_fingerprint(line) for line in lines]
    unused = {}
    for fingerprint, copies in Counter(fingerprints).items():
        unused[fingerprint] = ledger.occasions.get(fingerprint, [])[-copies:]
    return [unused[each].pop(0) if unused[each] else None for each in fingerprints]


def people_in(ledger: Ledger) -> list[Person]:
    """Everybody who has handed in anything."""
    people: dict[str, Person] = {}
    for hand_in in ledger.hand_ins:
        typed_id = hand_in.sheet.student_id if hand_in.sheet else ""
        if not typed_id and hand_in.student in people:
            typed_id = people[hand_in.student].typed_id
        people[hand_in.student] = Person(hand_in.student, hand_in.canvas_id, typed_id or "")
    return list(people.values())


def _error(row: str, cause: str) -> ValueError:
    return ValueError(
        f"In {ADJUSTMENTS}, the row `{row[:80]}`: {cause} Nothing was changed. Mend that row, and "
        "run the command again."
    )


def _row_fingerprint(line: Line) -> str:
    """The same if the comment is edited, or if a spreadsheet saves "1.5" as "1,5"."""
    number = plain_number(line["points"])
    points = loosely(line["points"]) if number is None else number
    return digest_of(loosely(line["student"]), _subject_of(line), points)


def _subject_of(line: Line) -> str:
    return " ".join(line["exercise"].casefold().replace(",", ".").split())


def _with_what_it_is_about(ruling: Ruling, on_offer: dict[str, float]) -> Ruling:
    """Add the exercise and its points to a new ruling's occasion, so that a change is noticed."""
    if ruling.kind not in (TOTAL, CHECKED):  # these two are about every exercise
        on_offer = {name: points for name, points in on_offer.items() if name == ruling.exercise}
    occasion = replace(ruling.occasion, exercise=ruling.exercise, points_on_offer=on_offer)
    return replace(ruling, occasion=occasion)


def _ruling(
    line: Line, occasion: Occasion, directory: Directory, items: Sequence[GradedItem]
) -> Ruling:
    who = WHOLE_CLASS if line["student"] == WHOLE_CLASS.student else directory.find(line["student"])
    if who is None:
        raise ValueError("it matches nobody. Use a name from the gradebook, or a student's ID.")
    subject = _subject_of(line)
    ruling = Ruling(who, COMMENT, occasion, as_row(line), comment=line["comment"])
    item = _item_called(occasion.exercise or subject, items)
    is_a_number_of_two = [each.label_in_course for each in items].count(subject) > 1
    if subject and is_a_number_of_two and line["points"].casefold() == ACCEPT:
        item = _item_called(f"question {subject}", items)
    elif subject and is_a_number_of_two and line["points"].casefold() == VOID:
        raise ValueError(f"write `exercise {subject}` or `question {subject}`, since both are set.")
    if item:
        ruling = _about_an_exercise(replace(ruling, exercise=item.name), line, item)
    elif subject in (*WORDS, ""):
        ruling = _about_the_whole(ruling, subject, line)
    else:
        choices = ", ".join([*WORDS, *(item.name for item in items)][:40])
        raise ValueError(f"`exercise` must be empty, or one of {choices}.")

    if ruling.kind == COMMENT and not ruling.comment:
        raise ValueError("it has neither points nor a comment.")
    if who == WHOLE_CLASS and ruling.kind not in FOR_THE_CLASS:
        raise ValueError(f"`{ruling.kind}` is a ruling about one student, so name the student.")
    if who != WHOLE_CLASS and ruling.kind in (VOID, ACCEPT):
        raise ValueError(f"`{ruling.kind}` is for the whole class, so write * as the student.")
    return ruling


def _item_called(subject: str, items: Sequence[GradedItem]) -> GradedItem | None:
    """By its name, its number in the handout, or its number in the course."""
    exercises = [item for item in items if not item.wrong_options]
    questions = [item for item in items if item.wrong_options]
    # Exercise 4.2 and question 4.2 may both be assigned. "4.2" alone is then the exercise.
    by_name = {item.label_in_course: item for item in [*questions, *exercises]}
    by_name |= {f"question {item.label_in_course}": item for item in questions}
    by_name |= {f"exercise {item.label_in_course or item.label}": item for item in exercises}
    by_name |= {item.label: item for item in items}
    by_name |= {item.name.casefold(): item for item in items}
    return by_name.get(subject.casefold()) if subject else None


def _about_an_exercise(ruling: Ruling, line: Line, item: GradedItem) -> Ruling:
    word = line["points"].casefold()
    if word == VOID:
        return replace(ruling, kind=VOID)
    if word == ACCEPT:
        return replace(ruling, kind=ACCEPT, value=_option(line["comment"], item), comment="")
    if word:
        return replace(ruling, kind=MARK, points=_points(line))
    return ruling


def _about_the_whole(ruling: Ruling, subject: str, line: Line) -> Ruling:
    if subject == ID:
        if not tidy_id(line["points"]):
            raise ValueError("write the student's ID in the column `points`.")
        return replace(ruling, kind=ID, value=tidy_id(line["points"]))
    if subject == TOTAL and line["points"]:
        return replace(ruling, kind=TOTAL, points=_points(line))
    if line["points"]:
        raise ValueError(f"points go with an exercise, or with `{TOTAL}`.")
    if subject in (TOTAL, ""):
        return ruling  # it is a comment alone
    return replace(ruling, kind=subject)


def _points(line: Line) -> float:
    points = plain_number(line["points"])
    if points is None:
        raise ValueError("points are the new mark, written as a plain number such as 2 or 1.5.")
    if line["points"].isdecimal() and line["comment"].isdecimal():
        meant = f"{line['points']}.{line['comment']}"
        raise ValueError(
            f"a decimal comma may have split the mark in two. If you mean {meant}, write it with a "
            "point. Otherwise, add a word to the comment."
        )
    return points


def _option(words: str, item: GradedItem) -> str:
    """Each student has the options under different letters, so an option is named by its words."""
    if not item.wrong_options:
        raise ValueError(f"`{ACCEPT}` is for quiz questions, and {item.name} is not one.")
    wanted = _plain_words(words)
    found = [option for option in item.wrong_options if _plain_words(option) == wanted]
    is_a_letter = len(wanted) < 2  # such as "A", which is also an English word
    if not (found or is_a_letter):
        found = [each for each in item.wrong_options if f" {wanted} " in f" {_plain_words(each)} "]
    if len(found) != 1:
        options = " | ".join(item.wrong_options)
        raise ValueError(
            "in the column `comment`, write the option's words, or enough of them to tell it from "
            f"the others. Its letter differs from student to student. The options: {options}."
        )
    return found[0]


def _plain_words(text: str) -> str:
    return " ".join(re.findall(r"\w+(?:\.\d+)?", text.casefold()))
