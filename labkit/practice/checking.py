"""`check`, `hint`, `solution` and `progress`: the learner's side of an exercise."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from labkit.display.prose import Note, fenced
from labkit.display.tables import table
from labkit.display.view import AlreadyShown, show
from labkit.practice.checker.attempt import attempt_function, attempt_value
from labkit.practice.checker.judge_functions import judge_function
from labkit.practice.checker.judge_problems import judge_problem
from labkit.practice.checker.verdict import Verdict
from labkit.practice.definitions import Exercise, Function, paragraphs
from labkit.practice.record import RECORD

Name = str | Callable[..., Any]  # an exercise's name, its label such as "4.2", or your function
_BY_NAME: Any = object()


@dataclass(frozen=True)
class Score(AlreadyShown):
    """Points for exercises, and one for each quiz question."""

    earned: int
    possible: int


def check(name: Name, answer: Any = _BY_NAME) -> Verdict:
    """Say whether an answer is right and, if not, what went wrong. This never raises.

    The answer is whatever has the exercise's name in your notebook, unless you pass one.
    """
    exercise = _exercise(name)
    if exercise is None:
        return Verdict("not attempted")
    if answer is _BY_NAME:
        caller = sys._getframe(1)
        named = {**caller.f_globals, **caller.f_locals}.get(exercise.name, ...)
        answer = name if callable(name) else named
    verdict = RECORD.verdicts[exercise.name] = evaluate(exercise, answer)
    show(_feedback(exercise, verdict))
    return verdict


def evaluate(exercise: Exercise, answer: object) -> Verdict:
    if not isinstance(exercise, Function):
        return judge_problem(exercise, attempt_value(answer))
    cases = exercise.cases()
    return judge_function(exercise, cases, attempt_function(answer, cases, exercise.may_call))


def hint(name: Name, number: int | None = None) -> None:
    """Show one more hint each time, or the hints up to `number`."""
    if exercise := _exercise(name):
        total = len(exercise.hints)
        wanted = RECORD.hints_seen.get(exercise.name, 0) + 1 if number is None else number
        seen = RECORD.hints_seen[exercise.name] = max(1, min(wanted, total))
        lines = [f"**Hint {i + 1} of {total}.** {exercise.hints[i]}" for i in range(seen)]
        if seen < total:
            lines.append(f'For the next: `hint("{exercise.name}", {seen + 1})`.')
        else:
            lines.append(f'Still stuck? `solution("{exercise.name}")` works it through.')
        show(Note("\n\n".join(lines), "help"))


def solution(name: Name) -> None:
    """Show the worked solution."""
    if exercise := _exercise(name):
        parts = [f"**Solution.** {paragraphs(exercise.working)}", fenced(exercise.solved())]
        if isinstance(exercise, Function):
            parts += ["Another way:", fenced(exercise.solved_another_way())]
        show(Note("\n\n".join(parts), "help"))


def progress(chapter: str | int | None = None) -> Score:
    """Show the chapter's score: each exercise as it was last checked, and the quiz."""
    if chapter is None and RECORD.chapter is None:
        show(Note('Nothing checked yet. Name a chapter, as in `progress("04")`.'))
        return Score(0, 0)
    home = RECORD.open(chapter)
    right, answered = RECORD.quiz_score(home)
    rows = []
    for exercise in home.exercises:
        verdict = RECORD.verdicts.get(exercise.name, Verdict("not attempted"))
        state = {"correct": "correct", "wrong": "not yet", "not attempted": "to do"}[verdict.status]
        label = f"{home.label(exercise)} {exercise.name}"
        rows.append((label, state, exercise.points if verdict else 0, exercise.points))
    rows.append(("quiz", f"{answered} answered", right, len(home.questions)))
    names, states, earned, possible = zip(*rows, strict=True)
    score = Score(sum(earned), sum(possible))
    points = [f"{got}/{most}" for got, most in zip(earned, possible, strict=True)]
    title = f"Chapter {home.number}: {score.earned} of {score.possible} points"
    show(table({"": names, "state": states, "points": points}, title=title))
    return score


def _exercise(name: Name) -> Exercise | None:
    try:
        home, exercise = RECORD.course.find(str(getattr(name, "__name__", name)), RECORD.chapter)
    except LookupError as error:
        show(Note(f"{error} Give the name in quotes, as the exercise's cell does.", "bad"))
        return None
    RECORD.chapter = home
    return exercise


def _feedback(exercise: Exercise, verdict: Verdict) -> Note:
    offer = f'For a nudge: `hint("{exercise.name}")`.'
    if verdict.status == "not attempted":
        return Note(f"**Not attempted.** Replace each `...`, then run this again. {offer}")
    if verdict.status == "wrong":
        evidence = [fenced(verdict.evidence)] if verdict.evidence else []
        return Note("\n\n".join([f"**✗ Not yet.** {verdict.diagnosis}", *evidence, offer]), "bad")
    if not isinstance(exercise, Function):
        return Note(f"**✓ Correct.** {paragraphs(exercise.working)}", "good")
    real = ", one of them from the real data" if exercise.real else ""
    return Note(f"**✓ Correct** on all {len(exercise.cases())} cases{real}.", "good")
