"""How far the marking of each written question has come, and the new sheets that it needs."""

from dataclasses import dataclass, field
from pathlib import Path

from labkit.display.text import counted
from labkit_teach.grading.assigned import GradedItem
from labkit_teach.grading.ledger.ledger import Ledger
from labkit_teach.grading.ledger.marking_sheets import FOLDER, MarkingSheets, blank_sheet
from labkit_teach.grading.ledger.results import Results, Row
from labkit_teach.grading.ledger.written_answers import WrittenAnswer


@dataclass
class QuestionToMark:
    item: GradedItem
    answers: list[WrittenAnswer]  # marked or not
    blank: int  # how many students left it blank
    # By an answer's code, the other written questions that its student left blank. The marker is
    # told, because the student may have typed two answers in one place.
    left_blank: dict[str, list[GradedItem]] = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)  # that have rows for the waiting answers
    faults: list[str] = field(default_factory=list)  # in those rows, for a marker to mend
    new_files: dict[str, str] = field(default_factory=dict)  # by their paths in the results folder

    @property
    def page(self) -> str:
        return f"{FOLDER}/{self.item.name}.html"

    @property
    def waiting(self) -> list[WrittenAnswer]:
        return [answer for answer in self.answers if not answer.mark]

    @property
    def marked(self) -> list[WrittenAnswer]:
        return [answer for answer in self.answers if answer.mark]

    @property
    def progress(self) -> str:
        to_mark = counted(len(self.waiting), "answer")
        return f"{to_mark} to mark, {len(self.marked):,} marked and {self.blank:,} blank"


def questions_to_mark(
    results: Results, sheets: MarkingSheets, ledger: Ledger, folder: Path
) -> list[QuestionToMark]:
    questions = []
    for item in results.items:
        if not item.rubric:
            continue
        blank = sum(item in _left_blank(row) for row in results.rows)
        question = QuestionToMark(item, results.answers_to(item), blank)
        for row in results.rows:
            if answer := row.written.get(item.name):
                question.left_blank[answer.code] = _left_blank(row)
        files = {file for each in question.waiting for file in sheets.files_with.get(each.code, ())}
        question.sheets = sorted(files)
        question.faults = sheets.faults_that_matter(question.waiting)
        if new := [each for each in question.waiting if each.code not in sheets.files_with]:
            name = _name_for_a_sheet(item, ledger, folder)
            question.sheets.append(name)
            question.new_files[f"{FOLDER}/{name}"] = blank_sheet(item, new)
        questions.append(question)
    return questions


def _left_blank(row: Row) -> list[GradedItem]:
    """The written questions with no answer, apart from any that may have gone astray."""
    in_doubt = {doubt.exercise for doubt in row.sheet.doubts}
    unanswered = row.sheet.marks.keys() - row.written.keys() - in_doubt
    return [item for item in row.items if item.rubric and item.name in unanswered]


def _name_for_a_sheet(item: GradedItem, ledger: Ledger, folder: Path) -> str:
    """No name is used twice, so a sheet that comes back from a marker cannot replace another."""
    number = ledger.last_sheets.get(item.name, 0) + 1
    while (folder / FOLDER / f"{item.name}-{number}.csv").exists():
        number += 1
    ledger.last_sheets[item.name] = number
    return f"{item.name}-{number}.csv"
