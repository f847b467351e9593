"""How far the marking of each written question has come, and the new sheets that it needs."""

from dataclasses import dataclass, field
from pathlib import Path

from labkit.display.text import counted
from labkit_teach.grading.assigned import GradedItem
from labkit_teach.grading.ledger.ledger import Ledger
from labkit_teach.grading.ledger.marking_sheets import FOLDER, MarkingSheets, blank_sheet
from labkit_teach.grading.ledger.results import Results
from labkit_teach.grading.ledger.written_answers import WrittenAnswer


@dataclass
class QuestionToMark:
    item: GradedItem
    answers: list[WrittenAnswer]  # marked or not
    blank: int  # how many students left it blank
    sheets: list[str] = field(default_factory=list)  # that have rows for the waiting answers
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
        question = QuestionToMark(item, results.answers_to(item), _count_blanks(item, results))
        files = {file for each in question.waiting for file in sheets.files_with.get(each.code, ())}
        question.sheets = sorted(files)
        if new := [each for each in question.waiting if each.code not in sheets.files_with]:
            name = _name_for_a_sheet(item, ledger, folder)
            question.sheets.append(name)
            question.new_files[f"{FOLDER}/{name}"] = blank_sheet(item, new)
        questions.append(question)
    return questions


def _count_blanks(item: GradedItem, results: Results) -> int:
    """An answer that may have gone astray is not counted as blank."""
    return sum(
        item.name in row.sheet.marks
        and item.name not in row.written
        and not any(doubt.exercise == item.name for doubt in row.sheet.doubts)
        for row in results.rows
    )


def _name_for_a_sheet(item: GradedItem, ledger: Ledger, folder: Path) -> str:
    """No name is used twice, so a sheet that comes back from a marker cannot replace another."""
    number = ledger.last_sheets.get(item.name, 0) + 1
    while (folder / FOLDER / f"{item.name}-{number}.csv").exists():
        number += 1
    ledger.last_sheets[item.name] = number
    return f"{item.name}-{number}.csv"
