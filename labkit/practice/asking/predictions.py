"""Predict, commit, reveal.

A chapter's source gives the question in prose, then `predict("name", result)`, and then a prose
cell headed `reveal="name"` with the answer and its explanation. The notebook leaves that cell out,
and `predict` reads it from the source.
"""

import html
import re
import tokenize
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from labkit.cells import Cell, split_cells
from labkit.display.dialogue import SKIP, Conversation, Dialogue, Turn, lettered
from labkit.display.figure import Figure
from labkit.display.prose import Note, folded, to_html, to_text
from labkit.display.svg import as_images
from labkit.display.text import as_number, wrap, wrap_code
from labkit.display.view import View, cell_output, text_width
from labkit.practice.course import Chapter
from labkit.practice.record.log import RECORD, Event
from labkit.practice.record.session import SESSION

OPTION = re.compile(r"^- \[([ x])\] (.*(?:\n  .*)*)", re.MULTILINE)
NUMBER = re.compile(r"Answer: (\S+)")
GUESS = "Your guess"
LONGEST_GUESS = 30  # characters


@dataclass(frozen=True)
class Reveal:
    options: Sequence[str]  # none, if the answer is a number
    answer: str
    within: float  # how near a number counts as a good guess
    explanation: str

    @staticmethod
    def from_cell(cell: Cell) -> "Reveal":
        top, _, explanation = cell.prose.partition("\n\n")
        options = {" ".join(text.split()): mark for mark, text in OPTION.findall(top)}
        if len(options) > 1 and len(right := [o for o in options if options[o] == "x"]) == 1:
            return Reveal(list(options), right[0], 0, explanation)
        number, within = NUMBER.fullmatch(top), as_number(cell.setting("within"))
        if number and within and as_number(number[1]) is not None:
            return Reveal([], number[1], within, explanation)
        raise ValueError(
            f"The cell at line {cell.line} must start with options, one marked `- [x]`, "
            'or with `Answer: 0.5` under a header that has `within="0.1"`.'
        )

    def as_meant(self, guess: str) -> str:
        """If the answer is a share, then 15 means 15%."""
        is_share = self.answer.endswith("%") or abs(as_number(self.answer) or 0) < 1
        is_bare = re.fullmatch(r"[\d.,]+", guess) and (as_number(guess) or 0) > 1
        return f"{guess}%" if is_share and is_bare else guess

    def miss(self, guess: str) -> float | None:
        """How far above the answer a number is."""
        value, answer = as_number(guess), as_number(self.answer)
        return None if value is None or answer is None else value - answer

    def is_right(self, guess: str) -> bool:
        miss = None if self.options else self.miss(guess)
        return guess == self.answer if miss is None else abs(miss) <= self.within * (1 + 1e-9)

    def comparison(self, guess: str) -> Note:
        answer = f"The answer: **{self.answer}**"
        if not guess:
            return Note(answer)
        if self.is_right(guess) and self.options:
            return Note(f"**✓ As you predicted:** {guess}", "good")
        if self.is_right(guess):
            return Note(f"**✓ Well judged.** You said {guess}, and it is {self.answer}.", "good")
        if self.options or (miss := self.miss(guess)) is None:
            return Note(f"You said: {guess}\n\n{answer}", "help")
        side = "lower" if miss > 0 else "higher"
        return Note(f"You said {guess}. It is {side} than that: **{self.answer}**.", "help")


@dataclass(frozen=True, repr=False)
class HiddenResults(View):
    """The results as their cell would have shown them, and then the explanation."""

    results: Sequence[object]
    explanation: str

    def text(self, width: int) -> str:
        results = (
            result.text(width) if isinstance(result, View) else wrap_code(_shown(result), width, "")
            for result in self.results
        )
        return "\n\n".join([*results, to_text(self.explanation, width)]).strip("\n")

    def html(self) -> str:
        return self._html

    @cached_property
    def _html(self) -> str:
        prose = f'<div style="max-width:46em;line-height:1.5">{to_html(self.explanation)}</div>'
        return "".join(map(_as_html, self.results)) + prose


@dataclass(frozen=True, repr=False)
class Prediction(Conversation):
    chapter: Chapter
    name: str
    reveal: Reveal
    outcome: HiddenResults

    def committed(self) -> Event | None:
        events = RECORD.events(self.chapter.name, self.name)
        return next((event for event in events if event.did == "predict"), None)

    def dialogue(self) -> Dialogue:
        if made := self.committed():
            guess = made.detail
        else:
            guess = yield from self._ask()
            result = "correct" if self.reveal.is_right(guess) else "wrong" if guess else "skipped"
            RECORD.add(self.chapter.name, self.name, "predict", result, guess)
        yield Turn([self.reveal.comparison(guess), self.outcome])

    def _ask(self) -> Dialogue:
        if options := self.reveal.options:
            reply = yield Turn([], choices=options, actions=[SKIP])
            return "" if reply == SKIP else options[reply]
        advice: list[View] = []
        while True:
            reply = yield Turn([], (), {GUESS: ()}, "Commit", [SKIP], feedback=advice)
            if reply == SKIP:
                return ""
            guess = self.reveal.as_meant(reply[GUESS][:LONGEST_GUESS])
            if self.reveal.miss(guess) is not None:
                return guess
            advice = [Note("Type a number, such as 0.25, 1/4 or 25%.")]

    def revealed(self, width: int) -> str:
        made = self.committed()
        comparison = self.reveal.comparison(made.detail if made else "").text(width)
        return f"{comparison}\n\n{self.outcome.text(width)}"

    def text(self, width: int) -> str:
        if self.committed():
            return self.revealed(width)
        advice = "To answer, run this file with --step. To see every answer, use --reveal."
        return f"{lettered(self.reveal.options, width)}\n{wrap(advice, width)}".strip("\n")

    def caption(self) -> str:
        return lettered(self.reveal.options, text_width())

    def html(self) -> str:
        return folded(self.reveal.options, self.reveal.comparison("").html() + self.outcome.html())

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        """Without widgets, the fold is the way to the answer."""
        return cell_output(self.caption(), self.html())


def predict(name: str, *results: object) -> View:
    """Ask the chapter's question of this name, and keep the results back until it is answered."""
    chapter = SESSION.open(None)
    if reveal := reveals_of(chapter).get(name):
        return Prediction(chapter, name, reveal, HiddenResults(results, reveal.explanation))
    return HiddenResults(
        results, ""
    )  # a notebook from another release may ask what this one does not


def reveals_of(chapter: Chapter) -> dict[str, Reveal]:
    if not chapter.source.exists():
        return {}
    with tokenize.open(chapter.source) as file:
        cells = split_cells(file.read())
    return {name: Reveal.from_cell(cell) for cell in cells if (name := cell.setting("reveal"))}


def _shown(value: object) -> str:
    return value if isinstance(value, str) else repr(value)


def _as_html(result: object) -> str:
    if isinstance(result, Figure):
        return result.embedded()
    if isinstance(result, View):
        return as_images(result.html())
    return f'<pre style="white-space:pre-wrap">{html.escape(_shown(result))}</pre>'
