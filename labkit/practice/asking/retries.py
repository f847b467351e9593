"""`again` and `check_steps`: a worked problem with new numbers, and a check of the working."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from labkit.display.dialogue import SKIP, Conversation, Dialogue, Turn
from labkit.display.prose import Note, fenced
from labkit.display.text import as_number
from labkit.display.view import View
from labkit.practice.asking.exercises import check
from labkit.practice.asking.tasks import Task
from labkit.practice.checking.matching import same_by_hand
from labkit.practice.checking.verdict import Verdict
from labkit.practice.definitions import Problem, Step, paragraphs, settled
from labkit.practice.record.log import RECORD
from labkit.practice.record.session import SESSION

HINT, STEPS, SOLUTION, ANOTHER, BACK, STOP = "Hint", "Steps", "Solution", "Another", "Back", "Stop"
SEEDS = 10_000  # short enough to type
ANSWER = "answer"  # the label of a problem that has one part


@dataclass(frozen=True, repr=False)
class Retry(Conversation):
    task: Task

    @property
    def seed(self) -> int | str:
        return _problem(self.task).seed or 0

    def check(self, answer: Any) -> Verdict:
        return check(self.task.name, answer)

    def dialogue(self) -> Dialogue:
        task = self.task
        while True:
            ending = yield from solve(task, [], leave=STOP)
            if ending == STOP or (yield Turn(ending, actions=[STOP, ANOTHER])) == STOP:
                break
            task = fresh(task)
        yield Turn([Note("Run this again for more.")])

    def text(self, width: int) -> str:
        return self._as_a_cell().text(width)

    def html(self) -> str:
        return self._as_a_cell().html()

    def _as_a_cell(self) -> Note:
        # Not under the exercise's own name, whose value a grader marks on the chapter's numbers.
        stub = self.task.exercise.stub().replace(self.task.exercise.name, "answer", 1)
        cell = fenced(f'{stub}\ncheck("{self.task.name}", answer)', "python")
        return Note(f"{_prompt(self.task).body}\n\nTo answer, copy this and fill it in:\n\n{cell}")


def again(name: str, seed: int | str | None = None) -> Retry:
    """A worked problem, such as "4.3", with new numbers. The same seed gives the same ones."""
    try:
        task = Task.named(str(name))
        task.dealt(0)
    except (LookupError, ValueError) as error:
        chapters = SESSION.course.chapters()
        labels = [c.label(e) for c in chapters for e in c.exercises if Task(c, e).can_be_dealt]
        raise ValueError(f"{error} These can be dealt again: {', '.join(labels)}.") from None
    task = fresh(task) if seed is None else task.dealt(seed)
    SESSION.dealt[task.exercise.name] = _problem(task)
    return Retry(task)


def fresh(task: Task) -> Task:
    """The same problem, from a seed that the learner has not had."""
    used = {task.seed, *(e.seed for e in RECORD.events(task.chapter.name, task.exercise.name))}
    seeds = [seed for seed in range(1, SEEDS + len(used)) if str(seed) not in used]
    return Task.named(task.exercise.name).dealt(random.Random().choice(seeds))


def solve(task: Task, before: Sequence[View], leave: str = SKIP) -> Dialogue:
    """Comes to the views that end it, once it is right or its solution is seen; or to `leave`."""
    problem, shown = _problem(task), [*before, _prompt(task)]
    boxes = {part or ANSWER: [*map(str, problem.choices_for(part))] for part in problem.parts()}
    actions = [leave, HINT, *([STEPS] if problem.steps else []), SOLUTION]
    feedback: list[View] = []
    hints, right = 0, list[str]()
    while True:
        reply = yield Turn(shown, boxes=boxes, actions=actions, feedback=feedback, settled=right)
        if reply == leave:
            return leave
        if reply == SOLUTION:
            return [shown[-1], task.solution()]
        if reply == HINT:
            hints += 1
            feedback = [task.hints(hints)]
        elif reply == STEPS:
            feedback, right = (yield from _ask_for_steps(problem.steps, shown, BACK)), []
        else:
            verdict = task.check(_as_answer(problem, reply))
            right = list(verdict.right_parts)
            can_help = verdict.is_unexplained and problem.steps
            offer = f"To have your working checked, choose **{STEPS}**." if can_help else ""
            feedback = [task.feedback(verdict, offer)]
            if verdict:
                return [shown[-1], *feedback]


@dataclass(frozen=True, repr=False)
class Working(Conversation):
    task: Task

    def dialogue(self) -> Dialogue:
        asked = [Note("Fill in the steps that you have worked out.", "none")]
        yield Turn((yield from _ask_for_steps(_problem(self.task).steps, asked, STOP)))

    def text(self, width: int) -> str:
        return self._note().text(width)

    def html(self) -> str:
        return self._note().html()

    def _note(self) -> Note:
        steps = _problem(self.task).steps
        listed = "\n".join(f"- {step.what}" for step in steps)
        call = f'check_steps("{self.task.name}"{", ..." * len(steps)})'
        return Note(f"Give your values for these, in order, as in `{call}`.\n\n{listed}")


def check_steps(name: str, *values: Any) -> View:
    """Check the steps of a worked problem: in boxes, or as `values` in the order that it lists."""
    task = Task.named(str(name))
    if not (isinstance(task.exercise, Problem) and (asked := task.exercise.steps)):
        return Note(f'This has no steps to check. For a nudge: `hint("{task.name}")`.')
    if len(values) > len(asked):
        raise ValueError(f"{task.exercise.name} has {len(asked)} steps, not {len(values)}.")
    return _marked(asked, values) if values else Working(task)


def _ask_for_steps(steps: Sequence[Step], shown: Sequence[View], leave: str) -> Dialogue:
    """Comes to the last marking of them."""
    boxes: dict[str, Sequence[str]] = {step.what: () for step in steps}
    feedback: list[View] = []
    while (reply := (yield Turn(shown, (), boxes, "Check", [leave], feedback))) != leave:
        feedback = [_marked(steps, list(reply.values()))]
    return feedback


def _marked(steps: Sequence[Step], values: Sequence[Any]) -> Note:
    """Say which are right, and never what a wrong one should be."""
    given = [(s, v) for s, v in zip(steps, values, strict=False) if v not in ("", ..., None)]
    if unread := [step.what for step, value in given if as_number(value) is None]:
        return Note(f"I cannot read **{unread[0]}** as a number. Write it like 12, 0.125 or 1/8.")
    marks = {step.what: same_by_hand(value, settled(step.value)) for step, value in given}
    lines = "\n".join(f"- {'✓' if right else '✗'} {what}" for what, right in marks.items())
    if wrong := [what for what, right in marks.items() if not right]:
        return Note(f"{lines}\n\nIt first goes wrong at: **{wrong[0]}**.", "bad")
    if len(marks) < len(steps):
        return Note(f"{lines}\n\nNothing is wrong so far. Go on to the other steps.")
    return Note(f"{lines}\n\nAll of these are right, so look at what you did with them.", "good")


def _problem(task: Task) -> Problem:
    assert isinstance(task.exercise, Problem)
    return task.exercise


def _prompt(task: Task) -> Note:
    title = f"Exercise {task.chapter.label(task.exercise)} with new numbers (seed {task.seed})."
    return Note(f"**{title}**\n\n{paragraphs(task.exercise.prompt)}", "none")


def _as_answer(problem: Problem, typed: dict[str, str]) -> Any:
    """The text in the boxes, as it would be written in a cell."""
    answer: dict[str, Any] = {}
    for part, wanted in problem.parts().items():
        text = typed[part or ANSWER].strip("\"'")
        is_list = isinstance(wanted, list | set)
        answer[part] = (re.findall(r"[^\s,;\[\]()]+", text) if is_list else text) or ...
    return answer.get("", answer)
