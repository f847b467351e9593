"""A chapter's quiz: as a widget, as text, and as a dialogue in a terminal."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Any

from labkit.display.controls import frame
from labkit.display.prose import Note, fenced, inline_html, to_text
from labkit.display.text import wrap
from labkit.display.view import LiveView, text_width
from labkit.practice.course import Chapter
from labkit.practice.record import RECORD

LETTERS = "ABCDEF"


@dataclass(frozen=True, repr=False)
class Quiz(LiveView):
    chapter: Chapter

    def picked(self, index: int) -> int | None:
        return RECORD.picks.get((self.chapter.name, index))

    def heading(self, index: int) -> str:
        return f"**{index + 1}.** {self.chapter.questions[index].text}"

    def options(self, index: int) -> list[tuple[str, str]]:
        """Each option's text and, once the question is answered, its explanation."""
        question, picked = self.chapter.questions[index], self.picked(index)
        return [
            (
                f"{option.text} **(your answer)**" if place == picked else option.text,
                ""
                if picked is None
                else f"{'✓' if option is question.right else '✗'} {option.why}",
            )
            for place, option in enumerate(question.options())
        ]

    def outcome(self, index: int) -> Note:
        question = self.chapter.questions[index]
        right = question.options().index(question.right)
        if self.picked(index) == right:
            return Note("**Right.**", "good")
        return Note(f"**Not this time:** the answer is {LETTERS[right]}.", "bad")

    def score(self) -> str:
        right, answered = RECORD.quiz_score(self.chapter)
        left = len(self.chapter.questions) - answered
        return f"Score: {right} of {answered}" + (f", with {left} to go." if left else ".")

    def question_text(self, index: int, width: int) -> str:
        return f"{to_text(self.heading(index), width)}\n{self.options_text(index, width)}"

    def options_text(self, index: int, width: int) -> str:
        lines = []
        for letter, (text, why) in zip(LETTERS, self.options(index), strict=False):
            lines.append(wrap(to_text(text, 10_000), width, f"  {letter}) ", "     "))
            if why:
                lines.append(wrap(to_text(why, 10_000), width, "     ", "       "))
        if self.picked(index) is not None:
            lines.append(self.outcome(index).text(width))
        return "\n".join(lines)

    def text(self, width: int) -> str:
        count = len(self.chapter.questions)
        answered = RECORD.quiz_score(self.chapter)[1]
        parts = [self.question_text(index, width) for index in range(count)]
        if answered:
            parts.append(self.score())
        if answered < count:
            advice = (
                'To answer, give one letter a question, as in quiz(answers="a b ..."), '
                f"or run this in a terminal: labkit quiz {self.chapter.number}"
            )
            parts.append(wrap(advice, width))
        return "\n\n".join(parts)

    def html(self) -> str:
        return Note(fenced(repr(self))).html()

    def widget(self) -> Any:
        return frame([self._question_widget(index) for index in range(len(self.chapter.questions))])

    def _question_widget(self, index: int) -> Any:
        import ipywidgets

        def draw() -> None:
            for label, (text, why) in zip(labels, self.options(index), strict=True):
                explanation = f"<br><i>{inline_html(why)}</i>" if why else ""
                label.value = inline_html(text) + explanation
            if self.picked(index) is not None:
                note = self.outcome(index)
                banner = Note(f"{note.body} {self.score()}", note.tone).html()
                result.value = f'<div role="status">{banner}</div>'

        def answer(place: int, button: object) -> None:
            RECORD.pick(self.chapter, index, place)
            draw()

        labels = [ipywidgets.HTML(layout={"flex": "1"}) for _ in self.options(index)]
        result, rows = ipywidgets.HTML(), []
        for place, label in enumerate(labels):
            button = ipywidgets.Button(description=LETTERS[place], layout={"flex": "0 0 40px"})
            button.on_click(partial(answer, place))
            rows.append(ipywidgets.HBox([button, label], layout={"align_items": "baseline"}))
        draw()
        heading = ipywidgets.HTML(inline_html(self.heading(index)))
        layout = {"margin": "0 0 14px", "max_width": "46em"}
        return ipywidgets.VBox([heading, *rows, result], layout=layout)


def quiz(chapter: str | int | None = None, answers: str = "") -> Quiz:
    """The chapter's quiz. Without widgets, answer as in `answers="b a - d"`; "-" skips one."""
    home = RECORD.open(chapter)
    letters = re.sub(r"[\s,]", "", "".join(answers)).upper()
    if len(letters) > len(home.questions):
        raise ValueError(f"This quiz has {len(home.questions)} questions, not {len(letters)}.")
    for index, letter in enumerate(letters):
        if letter not in (allowed := _letters(home, index)) + "-":
            raise ValueError(f"Question {index + 1} takes {', '.join(allowed)} or -, not {letter}.")
    for index, letter in enumerate(letters):
        if letter != "-":
            RECORD.pick(home, index, LETTERS.index(letter))
    return Quiz(home)


def ask_in_terminal(chapter: Chapter) -> None:
    view, width = Quiz(chapter), text_width()
    for index in range(len(chapter.questions)):
        print(f"\n{view.question_text(index, width)}")
        allowed = list(_letters(chapter, index))
        while (reply := input("Your answer (Enter skips): ").strip().upper()) not in [*allowed, ""]:
            print(f"Type one of {', '.join(allowed)}.")
        if reply:
            RECORD.pick(chapter, index, LETTERS.index(reply))
            print(f"\n{view.options_text(index, width)}\n{view.score()}")


def _letters(chapter: Chapter, index: int) -> str:
    return LETTERS[: len(chapter.questions[index].options())]
