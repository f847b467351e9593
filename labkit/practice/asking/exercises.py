"""`check`, `hint` and `solution`: what a learner calls beside an exercise."""

import linecache
import sys
from collections.abc import Callable
from typing import Any

from labkit.display.prose import Note
from labkit.display.view import show
from labkit.practice.asking.tasks import Task
from labkit.practice.checking.evaluating import evaluate
from labkit.practice.checking.verdict import Verdict
from labkit.practice.definitions import Problem
from labkit.practice.record.session import SESSION

Name = str | Callable[..., Any]  # an exercise's name, its label such as "4.2", or your function
_BY_NAME: Any = object()


def check(name: Name, answer: Any = _BY_NAME) -> Verdict:
    """Say whether an answer is right and, if not, what went wrong. This never raises.

    The answer is whatever has the exercise's name in your notebook, unless you pass one.
    """
    task = _task(name)
    if task is None:
        return Verdict("not attempted")
    was_passed, caller = answer is not _BY_NAME, sys._getframe(1)
    if not was_passed:
        named = {**caller.f_globals, **caller.f_locals}.get(task.exercise.name, ...)
        answer = name if callable(name) else named
    task = _meant(task, answer, was_passed)
    verdict = task.check(answer, "".join(linecache.getlines(caller.f_code.co_filename)))
    show(task.feedback(verdict, _offer(task, verdict)))
    return verdict


def hint(name: Name, number: int | None = None) -> None:
    """Show one more hint each time, or the hints up to `number`. Run All starts at the first."""
    if task := _task(name):
        total = len(task.exercise.hints)
        wanted = SESSION.hints_shown.get(task.name, 0) + 1 if number is None else number
        count = SESSION.hints_shown[task.name] = max(1, min(wanted, total))
        if count < total:
            show(task.hints(count, f'For the next: `hint("{task.name}", {count + 1})`.'))
        else:
            show(task.hints(count, f'Still stuck? `solution("{task.name}")` works it through.'))


def solution(name: Name) -> None:
    """Show the worked solution. Your record notes that you have seen it."""
    if task := _task(name):
        offer = f'Now try it with new numbers: `again("{task.chapter.label(task.exercise)}")`.'
        show(task.solution(offer if task.can_be_dealt else ""))


def _task(name: Name) -> Task | None:
    try:
        task = Task.named(str(getattr(name, "__name__", name)))
    except LookupError as error:
        show(Note(f"{error} Give the name in quotes, as the exercise's cell does.", "bad"))
        return None
    except ValueError as error:
        show(Note(str(error), "bad"))
        return None
    SESSION.chapter = task.chapter
    return task


def _meant(task: Task, answer: object, was_passed: bool) -> Task:
    """After `again`, an answer with no seed may be meant for the new numbers."""
    if task.seed or not (dealt := SESSION.dealt.get(task.exercise.name)):
        return task
    new = Task(task.chapter, dealt)
    likeliest_first = [new, task] if was_passed else [task, new]
    return max(likeliest_first, key=lambda each: evaluate(each.exercise, answer).credit)


def _offer(task: Task, verdict: Verdict) -> str:
    nudge = f'For a nudge: `hint("{task.name}")`.'
    if verdict.status == "not attempted":
        return f"Replace each `...`, then run this again. {nudge}"
    if verdict.is_unexplained and isinstance(task.exercise, Problem) and task.exercise.steps:
        return f'To find where it went wrong, try `check_steps("{task.name}")`.'
    return nudge
