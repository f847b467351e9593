"""A chapter's quiz: as a widget, as text, and as a dialogue in a terminal."""

import re
from collections.abc import Callable, Sequence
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


def feedback_on(question: Question, picked: str) -> Note:
    """How the answer went, and why each option is right or wrong."""
    is_right = picked == question.right.text
    verdict = "**Right.**" if is_right else "**Not this time.**"
    return Note(f"{verdict}\n\n{reasons_for(question, picked)}", "good" if is_right else "bad")


def reasons_for(question: Question, picked: str = "") -> str:
    parts = []
    for option in question.options():
        mark = "✓" if option is question.right else "✗"
        yours = " (your answer)" if option.text == picked else ""
        parts.append(f"{mark} **{option.text}**{yours}. {option.why}")
    return "\n\n".join(parts)


def ask(question: Question, shown: list[View], actions: list[str]) -> Dialogue:
    """Returns the Option that the learner picks, or the name of the action."""
    reply = yield Turn(shown, choices=_option_texts(question), actions=actions)
    if isinstance(reply, str):
        return reply
    return question.options()[reply]


def _option_texts(question: Question) -> list[str]:
    return [option.text for option in question.options()]


@dataclass(repr=False)
class Quiz(Conversation):
    chapter: Chapter
    is_retake: bool = False  # a retake is recorded only when its first question is answered

    def answers(self) -> dict[int, Event]:
        return {} if self.is_retake else progress_in(self.chapter).answers

    def pick(self, index: int, option: Option) -> str:
        """Answer a question, and return the text of the answer that counts.

        Only the first answer counts, since the feedback on it explains every option.
        """
        if self.is_retake and progress_in(self.chapter).answers:
            RECORD.add(self.chapter.name, "quiz", "retake")
        self.is_retake = False
        if index not in self.answers():
            result = "correct" if option is self.chapter.questions[index].right else "wrong"
            RECORD.add(self.chapter.name, question_item(index), "answer", result, option.text)
        return self.picked(index)

    def picked(self, index: int) -> str:
        """The text of the option that was picked for a question."""
        answer = self.answers()[index]
        if answer.result == "correct":
            return self.chapter.questions[index].right.text  # a later release may have reworded it
        return answer.detail

    def heading(self, index: int) -> Note:
        return Note(f"**{index + 1}.** {self.chapter.questions[index].text}", "none")

    def score(self) -> str:
        answers = self.answers().values()
        right = sum(answer.result == "correct" for answer in answers)
        left = len(self.chapter.questions) - len(answers)
        if left:
            return f"Right: {right} of {len(answers)}, with {left} to go."
        return f"Right: {right} of {len(answers)}."

    def dialogue(self) -> Dialogue:
        """The questions that are left, one after another."""
        last_feedback: list[View] = []
        for index, question in enumerate(self.chapter.questions):
            if index in self.answers():
                continue
            reply = yield from ask(question, [*last_feedback, self.heading(index)], [SKIP])
            if reply == SKIP:
                last_feedback = []
            else:
                picked = self.pick(index, reply)
                last_feedback = [feedback_on(question, picked)]
        yield Turn([*last_feedback, Note(self.score())])

    def text(self, width: int) -> str:
        answers = self.answers()
        parts = []
        for index, question in enumerate(self.chapter.questions):
            if index in answers:
                body = feedback_on(question, self.picked(index)).text(width)
            else:
                body = lettered(_option_texts(question), width)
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
        parts = []
        for index, question in enumerate(self.chapter.questions):
            parts.append(self.heading(index).html())
            parts.append(folded(_option_texts(question), Note(reasons_for(question)).html()))
        return "".join(parts)

    def widget(self) -> Any:
        import ipywidgets

        def draw_score() -> None:
            answered = bool(self.answers())
            score.value = f'<div role="status"><b>{self.score()}</b></div>' if answered else ""
            retake.layout.display = None if answered else "none"

        def draw(is_retake: bool) -> list[Talking]:
            self.is_retake = is_retake
            indices = range(len(self.chapter.questions))
            talks = [Talking(self.one_question(index, draw_score)) for index in indices]
            questions.children = [talking.box for talking in talks]
            draw_score()
            return talks

        def take_again(button: Any) -> None:
            first_question = draw(is_retake=True)[0]
            first_question.focus.take_if_lost()  # the button has just been hidden

        questions, score = ipywidgets.VBox(), ipywidgets.HTML()
        retake = ipywidgets.Button(description="Take it again")
        retake.on_click(take_again)
        draw(self.is_retake)
        return frame([questions, score, retake])

    def one_question(self, index: int, when_answered: Callable[[], None]) -> Dialogue:
        question = self.chapter.questions[index]
        if index in self.answers():
            picked = self.picked(index)
        else:
            option = yield from ask(question, [self.heading(index)], actions=[])
            picked = self.pick(index, option)
            when_answered()
        yield Turn([self.heading(index), feedback_on(question, picked)])


def quiz(chapter: str | int | None = None, answers: str = "", retake: bool = False) -> Quiz:
    """The chapter's quiz. Without widgets, answer as in `answers="b a - d"`; "-" skips one."""
    view = Quiz(SESSION.chapter_or_current(chapter))
    picks = _options_picked(view.chapter.questions, answers)
    # Running the same cell again gives the same answers, and that is not another retake.
    recorded = {index: view.picked(index) for index in view.answers()}
    given = {index: option.text for index, option in picks.items()}
    view.is_retake = retake and given != recorded
    for index, option in picks.items():
        view.pick(index, option)
    return view


def _options_picked(questions: Sequence[Question], answers: str) -> dict[int, Option]:
    """The options that letters such as "b a - d" stand for, by the question's index."""
    letters = re.sub(r"[\s,]", "", "".join(answers)).upper()  # a list of letters works too
    if len(letters) > len(questions):
        raise ValueError(f"This quiz has {len(questions)} questions, not {len(letters)}.")
    picks = {}
    for index, letter in enumerate(letters):
        options = dict(zip(LETTERS, questions[index].options(), strict=False))
        if letter in options:
            picks[index] = options[letter]
        elif letter != "-":
            raise ValueError(f"Question {index + 1} takes {', '.join(options)} or -, not {letter}.")
    return picks
