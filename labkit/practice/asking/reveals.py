"""The answer to a prediction, as a chapter's source gives it, and how a guess compares with it."""

import re
import tokenize
from collections.abc import Sequence
from dataclasses import dataclass

from labkit.cells import Cell, split_cells
from labkit.display.prose import Note
from labkit.display.text import as_number
from labkit.practice.course import Chapter

# "- [ ] a wrong option" or "- [x] the right one". Indented lines continue an option.
OPTION = re.compile(r"^- \[([ x])\] (.*(?:\n  .*)*)", re.MULTILINE)
NUMBER = re.compile(r"Answer: (\S+)")


@dataclass(frozen=True)
class Reveal:
    options: Sequence[str]  # none, if the answer is a number
    answer: str
    within: float  # a number counts as a good guess if it is this near to the answer
    explanation: str

    @staticmethod
    def from_cell(cell: Cell) -> "Reveal":
        first_paragraph, _, explanation = cell.prose.partition("\n\n")
        marks = {" ".join(text.split()): mark for mark, text in OPTION.findall(first_paragraph)}
        right_options = [option for option, mark in marks.items() if mark == "x"]
        if len(marks) > 1 and len(right_options) == 1:
            return Reveal(list(marks), right_options[0], 0, explanation)
        number = NUMBER.fullmatch(first_paragraph)
        within = as_number(cell.setting("within"))
        if number and within and as_number(number[1]) is not None:
            return Reveal([], number[1], within, explanation)
        raise ValueError(
            f"The cell at line {cell.line} must start with options, one marked `- [x]`, "
            'or with `Answer: 0.5` under a header that has `within="0.1"`.'
        )

    def as_meant(self, guess: str) -> str:
        """Add a missing percent sign: if the answer is a share, then a guess of 15 means 15%."""
        answer_is_a_share = self.answer.endswith("%") or abs(as_number(self.answer) or 0) < 1
        is_a_plain_number = re.fullmatch(r"[\d.,]+", guess)
        if answer_is_a_share and is_a_plain_number and (as_number(guess) or 0) > 1:
            return f"{guess}%"
        return guess

    def error_of(self, guess: str) -> float | None:
        """The guess minus the answer; or None for an option, or for text that is not a number."""
        value, answer = as_number(guess), as_number(self.answer)
        if self.options or value is None or answer is None:
            return None
        return value - answer

    def is_right(self, guess: str) -> bool:
        error = self.error_of(guess)
        if error is None:
            return guess == self.answer
        return abs(error) <= self.within * (1 + 1e-9)  # the limit itself counts, despite rounding

    def comparison(self, guess: str) -> Note:
        """The answer, beside the guess if there is one."""
        answer = f"The answer: **{self.answer}**"
        if not guess:
            return Note(answer)
        if self.is_right(guess) and self.options:
            return Note(f"**✓ As you predicted:** {guess}", "good")
        if self.is_right(guess):
            return Note(f"**✓ Well judged.** You said {guess}, and it is {self.answer}.", "good")
        error = self.error_of(guess)
        if error is None:
            return Note(f"You said: {guess}\n\n{answer}", "help")
        side = "lower" if error > 0 else "higher"
        return Note(f"You said {guess}. It is {side} than that: **{self.answer}**.", "help")


def reveals_of(chapter: Chapter) -> dict[str, Reveal]:
    """The answers to a chapter's predictions, by name."""
    if not chapter.source.exists():
        return {}
    with tokenize.open(chapter.source) as file:
        cells = split_cells(file.read())
    reveal_cells = [cell for cell in cells if cell.setting("reveal")]
    return {cell.setting("reveal"): Reveal.from_cell(cell) for cell in reveal_cells}
