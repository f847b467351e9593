"""`check`, `hint` and `solution`: what a learner calls beside an exercise."""

import linecache
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from labkit.display.prose import Note
from labkit.display.view import show
from labkit.practice.asking.tasks import Task
from labkit.practice.asking.written import check_written, model_answer
from labkit.practice.checking.evaluating import evaluate
from labkit.practice.checking.verdict import Verdict
from labkit.practice.definitions import Problem, Written
from labkit.practice.record.session import SESSION

Name = str | Callable[..., Any]  # an exercise's name, its label such as "4.2", or your function
_NOT_GIVEN: Any = object()


def check(name: Name, answer: Any = _NOT_GIVEN) -> Verdict:
    """Say whether an answer is right and, if not, what went wrong. This never raises.

    The answer is whatever has the exercise's name in your notebook, unless you pass one.
    An answer in words is not checked. You are shown the rubric, to mark it yourself.
    """
    caller = sys._getframe(1)
    if question := _find_written(name):
        if answer is _NOT_GIVEN:
            answer = _variable_of(caller, question.name)
        show(check_written(question, answer))
        return Verdict("not checked")
    task = _find_task(name)
    if task is None:
        return Verdict("not attempted")
    was_passed = answer is not _NOT_GIVEN
    if not was_passed and callable(name):
        answer = name
    elif not was_passed:
        answer = _variable_of(caller, task.exercise.name)
    task = _version_meant(task, answer, was_passed)
    code_of_the_cell = "".join(linecache.getlines(caller.f_code.co_filename))
    verdict = task.check(answer, code_of_the_cell)
    show(task.feedback(verdict, _offer_of_help(task, verdict)))
    return verdict


def hint(name: Name, number: int | None = None) -> None:
    """Show one more hint each time, or the hints up to `number`. Run All starts at the first."""
    if _find_written(name):
        show(Note("This exercise has no hints. Write an answer, and `check` shows the rubric."))
        return
    task = _find_task(name)
    if task is None:
        return
    if number is None:
        number = SESSION.hints_shown.get(task.name, 0) + 1
    total = len(task.exercise.hints)
    count = max(1, min(number, total))
    SESSION.hints_shown[task.name] = count
    _say_whose_numbers(task, "hint")
    if count < total:
        show(task.hints(count, f'For the next: `hint("{task.name}", {count + 1})`.'))
    else:
        show(task.hints(count, f'Still stuck? `solution("{task.name}")` works it through.'))


def solution(name: Name) -> None:
    """Show the worked solution. Your record notes that you have seen it."""
    if question := _find_written(name):
        show(model_answer(question, _variable_of(sys._getframe(1), question.name)))
        return
    task = _find_task(name)
    if task is None:
        return
    offer = ""
    if task.can_be_dealt:
        offer = f'Now try it with new numbers: `again("{task.label}")`.'
    _say_whose_numbers(task, "solution")
    show(task.solution(offer))


def _say_whose_numbers(task: Task, command: str) -> None:
    for note in task.whose_numbers(command):
        show(note)


def _find_task(name: Name) -> Task | None:
    """The task of this name. If there is none, show why."""
    try:
        task = Task.named(str(getattr(name, "__name__", name)))
    except LookupError as error:
        show(Note(f"{error} Give the name in quotes, as the exercise's cell does.", "bad"))
        return None
    except ValueError as error:
        show(Note(str(error), "bad"))
        return None
    SESSION.last_asked_about = task.chapter
    return task


def _find_written(name: Name) -> Written | None:
    without_seed, _, _ = str(getattr(name, "__name__", name)).partition("#")
    try:
        _, found = SESSION.course.find_any(without_seed.strip(), SESSION.chapter)
    except (LookupError, ValueError):
        return None  # `_find_task` says what is wrong
    return found if isinstance(found, Written) else None


def _variable_of(caller: FrameType, name: str) -> object:
    variables = {**caller.f_globals, **caller.f_locals}
    return variables.get(name, ...)


def _version_meant(task: Task, answer: object, was_passed: bool) -> Task:
    """After `again`, a name with no seed may mean the chapter's numbers or the new ones.

    Take the version on which the answer earns more credit. In a tie, an answer that was passed to
    `check` is probably for the new numbers, and one in the exercise's own variable is not.
    """
    new_task = task.open_retry()
    if new_task is None:
        return task
    likeliest_first = [new_task, task] if was_passed else [task, new_task]
    return max(likeliest_first, key=lambda version: evaluate(version.exercise, answer).credit)


def _offer_of_help(task: Task, verdict: Verdict) -> str:
    nudge = f'For a nudge: `hint("{task.name}")`.' if task.exercise.hints else ""
    if verdict.status == "not attempted":
        return f"Replace each `...`, then run this again. {nudge}".strip()
    if verdict.is_unexplained and isinstance(task.exercise, Problem) and task.exercise.steps:
        return f'To find where it went wrong, try `check_steps("{task.name}")`.'
    return nudge
