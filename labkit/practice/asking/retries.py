"""`again`: a worked problem with new numbers."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from labkit.display.dialogue import SKIP, Conversation, Dialogue, Turn
from labkit.display.prose import Note, fenced
from labkit.display.view import View
from labkit.practice.asking.exercises import check
from labkit.practice.asking.steps import ask_for_steps
from labkit.practice.asking.tasks import Task
from labkit.practice.checking.verdict import Verdict
from labkit.practice.definitions import Problem, paragraphs
from labkit.practice.record.log import RECORD
from labkit.practice.record.session import SESSION

# The labels of the buttons.
HINT, STEPS, SOLUTION, ANOTHER, BACK, STOP = "Hint", "Steps", "Solution", "Another", "Back", "Stop"
SEEDS = 10_000  # seeds stay below about this, so that they are easy to type
ANSWER = "answer"  # the label of the box, when a problem has only one part


@dataclass(frozen=True, repr=False)
class Retry(Conversation):
    task: Task

    @property
    def seed(self) -> int | str:
        return self.task.problem.seed or 0

    def check(self, answer: Any) -> Verdict:
        return check(self.task.name, answer)

    def dialogue(self) -> Dialogue:
        task = self.task
        while True:
            ending = yield from solve(task, [], exit_action=STOP)
            if ending == STOP:
                break
            reply = yield Turn(ending, actions=[STOP, ANOTHER])
            if reply == STOP:
                break
            task = with_unused_seed(task)
        yield Turn([Note("Run this again for more.")])

    def text(self, width: int) -> str:
        return self._as_a_cell().text(width)

    def html(self) -> str:
        return self._as_a_cell().html()

    def _as_a_cell(self) -> Note:
        # The variable must not have the exercise's name. A grader marks that variable against
        # the chapter's numbers.
        stub = self.task.exercise.stub().replace(self.task.exercise.name, "answer", 1)
        cell = fenced(f'{stub}\ncheck("{self.task.name}", answer)', "python")
        return Note(f"{_prompt(self.task).body}\n\nTo answer, copy this and fill it in:\n\n{cell}")


def again(name: str, seed: int | str | None = None) -> Retry:
    """A worked problem, such as "4.3", with new numbers. The same seed gives the same ones."""
    try:
        task = Task.named(str(name))
        task.dealt(0)  # raises a ValueError if this exercise cannot have new numbers
    except (LookupError, ValueError) as error:
        labels = ", ".join(_labels_that_can_be_dealt())
        raise ValueError(f"{error} These can be dealt again: {labels}.") from None
    task = with_unused_seed(task) if seed is None else task.dealt(seed)
    SESSION.dealt[task.exercise.name] = task.problem
    return Retry(task)


def _labels_that_can_be_dealt() -> list[str]:
    labels = []
    for chapter in SESSION.course.chapters():
        tasks = [Task(chapter, exercise) for exercise in chapter.exercises]
        labels += [task.label for task in tasks if task.can_be_dealt]
    return labels


def with_unused_seed(task: Task) -> Task:
    """The same problem, from a seed that the learner has not had."""
    used = {event.seed for event in RECORD.events(task.chapter.name, task.exercise.name)}
    used.add(task.seed)
    unused = [seed for seed in range(1, SEEDS + len(used)) if str(seed) not in used]
    seed = random.Random().choice(unused)  # a new generator, in case the notebook has set a seed
    return Task.named(task.exercise.name).dealt(seed)


def solve(task: Task, heading: Sequence[View], exit_action: str = SKIP) -> Dialogue:
    """Ask for the answer until it is right, or until the learner looks at the solution.

    Returns the views to end with. If the learner chooses `exit_action`, it returns that instead.
    """
    problem = task.problem
    prompt = _prompt(task)
    shown = [*heading, prompt]
    boxes = _boxes_for(problem)
    actions = [exit_action, HINT, STEPS, SOLUTION]
    if not problem.steps:
        actions.remove(STEPS)
    feedback: list[View] = []
    right_parts: list[str] = []
    hints_shown = 0
    while True:
        reply = yield Turn(
            shown, boxes=boxes, actions=actions, feedback=feedback, settled=right_parts
        )
        if reply == exit_action:
            return exit_action
        if reply == SOLUTION:
            return [prompt, task.solution()]
        if reply == HINT:
            hints_shown += 1
            feedback = [task.hints(hints_shown)]
        elif reply == STEPS:
            feedback = yield from ask_for_steps(problem.steps, shown, exit_action=BACK)
            right_parts = []
        else:
            verdict = task.check(_as_answer(problem, reply))
            right_parts = list(verdict.right_parts)
            feedback = [task.feedback(verdict, _offer_of_help(problem, verdict))]
            if verdict:
                return [prompt, *feedback]


def _prompt(task: Task) -> Note:
    title = f"Exercise {task.label} with new numbers (seed {task.seed})."
    return Note(f"**{title}**\n\n{paragraphs(task.exercise.prompt)}", "none")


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


def _as_answer(problem: Problem, typed: dict[str, str]) -> Any:
    """The text in the boxes, as it would be written in a cell."""
    parts = problem.parts()
    if "" in parts:  # the answer is a single value
        return _as_value(typed[ANSWER], parts[""])
    return {part: _as_value(typed[part], expected) for part, expected in parts.items()}


def _as_value(text: str, expected: Any) -> Any:
    """An empty box becomes `...`, as in the stub."""
    text = text.strip("\"'")
    if isinstance(expected, list | set):
        items = re.findall(r"[^\s,;\[\]()]+", text)  # whatever lies between separators and brackets
        return items or ...
    return text or ...
