"""`predict`: the learner commits to a guess, and only then sees the result.

A chapter's source gives the question in prose, then `predict("name", result)`, and then a prose
cell headed `reveal="name"` with the answer and its explanation. The notebook leaves that cell out,
and `predict` reads it from the source.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from labkit.display.dialogue import SKIP, Conversation, Dialogue, Turn, lettered
from labkit.display.figure import as_output
from labkit.display.prose import Note, folded, to_html, to_text
from labkit.display.text import wrap, wrap_code
from labkit.display.view import View, cell_output, text_width
from labkit.practice.asking.reveals import Reveal, reveals_of
from labkit.practice.course import Chapter
from labkit.practice.record.log import RECORD, Event
from labkit.practice.record.session import SESSION

GUESS = "Your guess"
LONGEST_GUESS = 30  # characters


@dataclass(frozen=True, repr=False)
class HiddenResults(View):
    """The results as their cell would have shown them, and then the explanation."""

    results: Sequence[object]
    explanation: str

    def text(self, width: int) -> str:
        results = [_as_text(result, width) for result in self.results]
        return "\n\n".join([*results, to_text(self.explanation, width)]).strip("\n")

    def html(self) -> str:
        return self._html

    @cached_property
    def _html(self) -> str:
        prose = f'<div style="max-width:46em;line-height:1.5">{to_html(self.explanation)}</div>'
        return "".join(map(as_output, self.results)) + prose


@dataclass(frozen=True, repr=False)
class Prediction(Conversation):
    chapter: Chapter
    name: str
    reveal: Reveal
    outcome: HiddenResults

    def committed(self) -> Event | None:
        """The learner's guess, if they have made one or skipped it."""
        for event in RECORD.events(self.chapter.name, self.name):
            if event.did == "predict":
                return event
        return None

    def _guess_in(self, event: Event) -> str:
        if self.reveal.options and event.result == "correct":
            return self.reveal.answer  # a later release may have reworded it
        return event.detail

    def dialogue(self) -> Dialogue:
        guess = ""
        if not self.committed():
            guess = yield from self._ask()
        # Look again: an earlier guess may have come from Drive while the question was on show.
        if event := self.committed():
            guess = self._guess_in(event)
        else:
            RECORD.add(self.chapter.name, self.name, "predict", self._result_of(guess), guess)
        yield Turn([self.reveal.comparison(guess), self.outcome])

    def _ask(self) -> Dialogue:
        if self.reveal.options:
            return self._ask_for_an_option()
        return self._ask_for_a_number()

    def _ask_for_an_option(self) -> Dialogue:
        """Returns the option's text, or "" if the learner skips."""
        reply = yield Turn([], choices=self.reveal.options, actions=[SKIP])
        return "" if reply == SKIP else self.reveal.options[reply]

    def _ask_for_a_number(self) -> Dialogue:
        """Returns the number as text, or "" if the learner skips."""
        advice: list[View] = []
        while True:
            reply = yield Turn(
                [], boxes={GUESS: ()}, submit="Commit", actions=[SKIP], feedback=advice
            )
            if reply == SKIP:
                return ""
            guess = self.reveal.as_meant(reply[GUESS][:LONGEST_GUESS])
            if self.reveal.error_of(guess) is not None:
                return guess
            advice = [Note("Type a number, such as 0.25, 1/4 or 25%.")]

    def _result_of(self, guess: str) -> str:
        if not guess:
            return "skipped"
        return "correct" if self.reveal.is_right(guess) else "wrong"

    def revealed(self, width: int) -> str:
        event = self.committed()
        guess = self._guess_in(event) if event else ""
        return f"{self.reveal.comparison(guess).text(width)}\n\n{self.outcome.text(width)}"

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
        """Where there are no widgets, the learner opens the folded HTML to see the answer."""
        return cell_output(self.caption(), self.html())


def predict(name: str, *results: object) -> View:
    """Ask the chapter's question of this name, and keep the results back until it is answered."""
    chapter = SESSION.chapter_or_current(None)
    if reveal := reveals_of(chapter).get(name):
        return Prediction(chapter, name, reveal, HiddenResults(results, reveal.explanation))
    # A notebook from another release may name a prediction that this release does not have.
    return HiddenResults(results, "")


def _plain_text(value: object) -> str:
    return value if isinstance(value, str) else repr(value)


def _as_text(result: object, width: int) -> str:
    if isinstance(result, View):
        return result.text(width)
    return wrap_code(_plain_text(result), width, "")
