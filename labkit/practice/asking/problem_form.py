"""A worked problem as a form: a box for each part of the answer, and buttons that give help."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from labkit.display.dialogue import Dialogue, Turn
from labkit.display.view import View
from labkit.practice.asking.steps import ask_for_steps
from labkit.practice.asking.tasks import Task
from labkit.practice.checking.verdict import Verdict
from labkit.practice.definitions import Problem

HINT, STEPS, SOLUTION, BACK = "Hint", "Steps", "Solution", "Back"  # the labels of the buttons
ANSWER = "answer"  # the label of the box, when a problem has only one part


@dataclass
class ProblemForm:
    task: Task
    shown: Sequence[View] = ()  # above the boxes
    feedback: Sequence[View] = ()
    right_parts: Sequence[str] = ()
    is_solved: bool = False

    def turn(self, *first_actions: str) -> Turn:
        """The form as it stands. The caller answers any actions that it adds."""
        problem = self.task.problem
        actions = [*first_actions, HINT, STEPS, SOLUTION]
        if not problem.hints:
            actions.remove(HINT)
        if not problem.steps:
            actions.remove(STEPS)
        return Turn(
            self.shown,
            boxes=_boxes_for(problem),
            actions=actions,
            feedback=self.feedback,
            settled=self.right_parts,
        )

    def respond(self, reply: str | dict[str, str]) -> Dialogue:
        """Answer a button, or check what is in the boxes."""
        problem = self.task.problem
        if isinstance(reply, dict):
            verdict = self.task.check(as_answer(problem, reply))
            self.is_solved = bool(verdict)
            self.right_parts = list(verdict.right_parts)
            self.feedback = [self.task.feedback(verdict, _offer_of_help(problem, verdict))]
        elif reply == HINT:
            self.feedback = [self.task.next_hint()]
        elif reply == STEPS:
            self.feedback = yield from ask_for_steps(problem, self.shown, exit_action=BACK)
            self.right_parts = []
        elif reply == SOLUTION:
            self.feedback = [self.task.solution()]


def _boxes_for(problem: Problem) -> dict[str, list[str]]:
    """A box for each part, with a menu of its choices if it has any."""
    boxes = {}
    for part in problem.parts():
        boxes[part or ANSWER] = [str(choice) for choice in problem.choices_for(part)]
    return boxes


def _offer_of_help(problem: Problem, verdict: Verdict) -> str:
    if verdict.is_unexplained and problem.steps:
        return f"To have your working checked, choose **{STEPS}**."
    return ""


def as_answer(problem: Problem, typed: dict[str, str]) -> Any:
    """The text in the boxes, as it would be written in a cell."""
    parts = problem.parts()
    if "" in parts:  # the answer is a single value
        return _as_value(typed.get(ANSWER, ""), parts[""])
    return {part: _as_value(typed.get(part, ""), expected) for part, expected in parts.items()}


def _as_value(text: str, expected: Any) -> Any:
    """An empty box becomes `...`, as in the stub."""
    text = text.strip("\"'")
    if isinstance(expected, list | set):
        items = re.findall(r"[^\s,;\[\]()]+", text)  # whatever lies between separators and brackets
        return items or ...
    return text or ...
