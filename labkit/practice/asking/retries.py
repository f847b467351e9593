"""`again`: a worked problem with new numbers."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from labkit.display.dialogue import SKIP, Conversation, Dialogue, Turn
from labkit.display.prose import Note, fenced
from labkit.display.view import View
from labkit.practice.asking.exercises import check
from labkit.practice.asking.problem_form import SOLUTION, ProblemForm
from labkit.practice.asking.tasks import Task
from labkit.practice.checking.verdict import Verdict
from labkit.practice.definitions import paragraphs
from labkit.practice.record.log import RECORD
from labkit.practice.record.session import SESSION

# The labels of the buttons.
ANOTHER, STOP = "Another", "Stop"
SEEDS = 10_000  # seeds stay below about this, so that they are easy to type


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
        return Note(
            f"{dealt_prompt(self.task).body}\n\nTo answer, copy this and fill it in:\n\n{cell}"
        )


def again(name: str, seed: int | str | None = None) -> Retry:
    """A worked problem, such as "4.3", with new numbers. The same seed gives the same ones."""
    try:
        task = Task.named(str(name))
        task.dealt(0)  # raises a ValueError if this exercise cannot have new numbers
    except (LookupError, ValueError) as error:
        labels = ", ".join(_labels_that_can_be_dealt())
        raise ValueError(f"{error} These problems can have new numbers: {labels}.") from None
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
    SESSION.dealt[task.exercise.name] = task.problem
    prompt = dealt_prompt(task)
    form = ProblemForm(task, shown=[*heading, prompt])
    while True:
        reply = yield form.turn(exit_action)
        if reply == exit_action:
            return exit_action
        yield from form.respond(reply)
        if reply == SOLUTION or form.is_solved:
            return [prompt, *form.feedback]


def dealt_prompt(task: Task) -> Note:
    title = f"Exercise {task.label} with new numbers (seed {task.seed})."
    return Note(f"**{title}**\n\n{paragraphs(task.exercise.prompt)}", "none")
