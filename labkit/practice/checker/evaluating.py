"""Run an answer and judge it in one process, as `check` does. The grader keeps the two apart."""

from labkit.practice.checker.attempt import attempt_function, attempt_value
from labkit.practice.checker.judge_functions import judge_function
from labkit.practice.checker.judge_problems import judge_problem
from labkit.practice.checker.verdict import Verdict
from labkit.practice.definitions import Exercise, Function


def evaluate(exercise: Exercise, answer: object) -> Verdict:
    if not isinstance(exercise, Function):
        return judge_problem(exercise, attempt_value(answer))
    cases = exercise.cases()
    runs = attempt_function(answer, cases, exercise.library.may_call)
    return judge_function(exercise, cases, runs)
