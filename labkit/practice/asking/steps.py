"""`check_steps`: check the values on the way to a problem's answer, to find where it went wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from labkit.display.dialogue import Conversation, Dialogue, Turn
from labkit.display.prose import Note
from labkit.display.text import as_number
from labkit.display.view import View
from labkit.practice.asking.tasks import Task
from labkit.practice.checking.matching import same_by_hand
from labkit.practice.definitions import Problem, settled


@dataclass(frozen=True, repr=False)
class StepCheck(Conversation):
    task: Task

    def dialogue(self) -> Dialogue:
        request = Note("Fill in the steps that you have worked out.", "none")
        shown = [*self.task.whose_numbers("check_steps"), request]
        feedback = yield from ask_for_steps(self.task.problem, shown, exit_action="Stop")
        yield Turn(feedback)

    def text(self, width: int) -> str:
        return self._instructions().text(width)

    def html(self) -> str:
        return self._instructions().html()

    def _instructions(self) -> Note:
        """How to give the values where there are no boxes to fill in."""
        steps = self.task.problem.steps
        listed = "\n".join(f"- {step.what}" for step in steps)
        blanks = ", ..." * len(steps)
        call = f'check_steps("{self.task.name}"{blanks})'
        note = Note(f"Give your values for these, in order, as in `{call}`.\n\n{listed}")
        return _saying_whose_numbers(self.task, note)


def check_steps(name: str, *values: Any) -> View:
    """Check the steps of a worked problem: in boxes, or as `values` in the order that it lists."""
    task = Task.named(str(name))
    if not (isinstance(task.exercise, Problem) and task.exercise.steps):
        nudge = f' For a nudge: `hint("{task.name}")`.' if task.exercise.hints else ""
        return Note(f"This has no steps to check.{nudge}")
    steps = task.exercise.steps
    if len(values) > len(steps):
        raise ValueError(f"{task.exercise.name} has {len(steps)} steps, not {len(values)}.")
    if values:
        return _saying_whose_numbers(task, _feedback_on(task.exercise, values))
    return StepCheck(task)


def _saying_whose_numbers(task: Task, note: Note) -> Note:
    notes = [*task.whose_numbers("check_steps"), note]
    return Note("\n\n".join(each.body for each in notes), note.tone)


def ask_for_steps(problem: Problem, shown: Sequence[View], exit_action: str) -> Dialogue:
    """Check the steps until the learner chooses `exit_action`. Returns the last feedback."""
    boxes: dict[str, Sequence[str]] = {step.what: () for step in problem.steps}
    feedback: list[View] = []
    while True:
        reply = yield Turn(shown, boxes=boxes, actions=[exit_action], feedback=feedback)
        if reply == exit_action:
            return feedback
        feedback = [_feedback_on(problem, list(reply.values()))]


def _feedback_on(problem: Problem, values: Sequence[Any]) -> Note:
    """Say which values are right, and never what a wrong one should be."""
    steps = problem.steps
    is_right: dict[str, bool] = {}
    for step, value in zip(steps, values, strict=False):
        is_blank = value in ("", ..., None)
        if problem.judged_together and (is_blank or not all(is_right.values())):
            break  # a later step could be found by trying values, and would give a part away
        if is_blank:
            continue
        if as_number(value) is None:
            advice = "Write it like 12, 0.125 or 1/8."
            return Note(f"I cannot read **{step.what}** as a number. {advice}")
        is_right[step.what] = same_by_hand(value, settled(step.value))

    lines = [f"- ✓ {what}" if right else f"- ✗ {what}" for what, right in is_right.items()]
    listed = "\n".join(lines)
    wrong = [what for what, right in is_right.items() if not right]
    if wrong:
        return Note(f"{listed}\n\nIt first goes wrong at: **{wrong[0]}**.", "bad")
    if len(is_right) < len(steps) and problem.judged_together:
        next_step = steps[len(is_right)].what
        return Note(f"{listed}\n\nThese steps are checked in order. Next, give **{next_step}**.")
    if len(is_right) < len(steps):
        return Note(f"{listed}\n\nNothing is wrong so far. Go on to the other steps.")
    return Note(f"{listed}\n\nAll of these are right, so look at what you did with them.", "good")
