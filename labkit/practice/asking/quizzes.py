"""A chapter's quiz: as a widget, as text, and as a dialogue in a terminal."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_uppercase as LETTERS
from typing import Any

from labkit.display.controls import frame
from labkit.display.dialogue import SKIP, Conversation, Dialogue, Talking, Turn, lettered
from labkit.display.prose import Note, folded
from labkit.display.text import wrap
from labkit.display.view import View
from labkit.practice.course import Chapter
from labkit.practice.definitions import Option, Question
from labkit.practice.record.chapter_progress import progress_in, question_item
from labkit.practice.record.log import RECORD, Event
from labkit.practice.record.session import SESSION


def explained(question: Question, picked: str) -> Note:
    """How the answer went, and why each option is right or wrong."""
    is_right = picked == question.right.text
    verdict = "**Right.**" if is_right else "**Not this time.**"
    return Note(f"{verdict}\n\n{_why(question, picked)}", "good" if is_right else "bad")


def _why(question: Question, picked: str = "") -> str:
    parts = []
    for option in question.options():
        mark = "✓" if option is question.right else "✗"
        yours = " (your answer)" if option.text == picked else ""
        parts.append(f"{mark} **{option.text}**{yours}. {option.why}")
    return "\n\n".join(parts)


def ask(question: Question, shown: list[View], actions: list[str]) -> Dialogue:
    """Comes to the option that is picked, or to the action."""
    options = question.options()
    reply = yield Turn(shown, [option.text for option in options], actions=actions)
    return reply if isinstance(reply, str) else options[reply]


@dataclass(repr=False)
class Quiz(Conversation):
    chapter: Chapter
    afresh: bool = False  # the last score stands until a question of the retake is answered

    def answers(self) -> dict[int, Event]:
        return {} if self.afresh else progress_in(self.chapter).answers

    def pick(self, index: int, option: Option) -> str:
        """Answer a question. The first answer stands, since it reveals all the explanations."""
        if self.afresh and progress_in(self.chapter).answers:
            RECORD.add(self.chapter.name, "quiz", "retake")
        self.afresh = False
        if index not in self.answers():
            result = "correct" if option is self.chapter.questions[index].right else "wrong"
            RECORD.add(self.chapter.name, question_item(index), "answer", result, option.text)
        return self.answers()[index].detail

    def heading(self, index: int) -> Note:
        return Note(f"**{index + 1}.** {self.chapter.questions[index].text}", "none")

    def score(self) -> str:
        answers = self.answers().values()
        right = sum(answer.result == "correct" for answer in answers)
        left = len(self.chapter.questions) - len(answers)
        return f"Right: {right} of {len(answers)}" + (f", with {left} to go." if left else ".")

    def dialogue(self) -> Dialogue:
        """The questions that are left, one after another."""
        said: list[View] = []
        for index, question in enumerate(self.chapter.questions):
            if index not in self.answers():
                reply = yield from ask(question, [*said, self.heading(index)], [SKIP])
                said = [] if reply == SKIP else [explained(question, self.pick(index, reply))]
        yield Turn([*said, Note(self.score())])

    def text(self, width: int) -> str:
        answers, parts = self.answers(), []
        for index, question in enumerate(self.chapter.questions):
            if index in answers:
                body = explained(question, answers[index].detail).text(width)
            else:
                body = lettered([option.text for option in question.options()], width)
            parts.append(f"{self.heading(index).text(width)}\n{body}")
        if answers:
            parts.append(self.score())
        if len(answers) < len(self.chapter.questions):
            advice = 'To answer, give one letter a question, as in quiz(answers="a b ...")'
        else:
            advice = "To take it again, add retake=True to the call"
        terminal = f"or run this in a terminal: labkit quiz {self.chapter.number}"
        return "\n\n".join([*parts, wrap(f"{advice}, {terminal}", width)])

    def html(self) -> str:
        return "".join(
            self.heading(index).html()
            + folded([option.text for option in question.options()], Note(_why(question)).html())
            for index, question in enumerate(self.chapter.questions)
        )

    def widget(self) -> Any:
        import ipywidgets

        def draw_score() -> None:
            answered = bool(self.answers())
            score.value = f'<div role="status"><b>{self.score()}</b></div>' if answered else ""
            retake.layout.display = None if answered else "none"

        def draw(afresh: bool) -> None:
            self.afresh = afresh
            places = range(len(self.chapter.questions))
            questions.children = [Talking(self._one(index, draw_score)).box for index in places]
            draw_score()

        questions, score = ipywidgets.VBox(), ipywidgets.HTML()
        retake = ipywidgets.Button(description="Take it again")
        retake.on_click(lambda button: draw(afresh=True))
        draw(self.afresh)
        return frame([questions, score, retake])

    def _one(self, index: int, when_answered: Callable[[], None]) -> Dialogue:
        question = self.chapter.questions[index]
        if index in self.answers():
            picked = self.answers()[index].detail
        else:
            picked = self.pick(index, (yield from ask(question, [self.heading(index)], [])))
            when_answered()
        yield Turn([self.heading(index), explained(question, picked)])


def quiz(chapter: str | int | None = None, answers: str = "", retake: bool = False) -> Quiz:
    """The chapter's quiz. Without widgets, answer as in `answers="b a - d"`; "-" skips one."""
    view = Quiz(SESSION.open(chapter))
    questions = view.chapter.questions
    letters = re.sub(r"[\s,]", "", "".join(answers)).upper()
    if len(letters) > len(questions):
        raise ValueError(f"This quiz has {len(questions)} questions, not {len(letters)}.")
    picks = {}
    for index, letter in enumerate(letters):
        options = dict(zip(LETTERS, questions[index].options(), strict=False))
        if letter not in (*options, "-"):
            raise ValueError(f"Question {index + 1} takes {', '.join(options)} or -, not {letter}.")
        if letter in options:
            picks[index] = options[letter]
    recorded = {index: answer.detail for index, answer in view.answers().items()}
    view.afresh = retake and recorded != {index: option.text for index, option in picks.items()}
    for index, option in picks.items():
        view.pick(index, option)
    return view
