"""Feedback on a problem whose parts are judged together.

If `check` said which parts are right, a learner could find each wide range by trying values, one
part at a time. So this feedback never tells one part from another. Marks still count each part.
"""

from dataclasses import replace

from labkit.practice.checking.answer_form import (
    Parts,
    blank_parts,
    form_of,
    has_form,
    list_of_choices,
    read_parts,
)
from labkit.practice.checking.attempt import Result
from labkit.practice.checking.judge_problems import judge_problem
from labkit.practice.checking.matching import same_by_hand
from labkit.practice.checking.problem_mistakes import wrong_answers_of
from labkit.practice.checking.verdict import Verdict
from labkit.practice.definitions import Mistake, Problem

SOMETHING_IS_WRONG = (
    "At least one part is wrong. The parts of this answer are judged together, so I do not say "
    "which. Go back to the evidence for each one."
)


def judge_together(problem: Problem, result: Result, written: str = "") -> Verdict:
    """Like `judge_problem`, but a wrong answer has no credit and no list of right parts."""
    verdict = judge_problem(problem, result, written)
    typed = read_parts(result, problem.parts())
    if verdict.status != "wrong" or typed is None:
        return verdict

    advice = _advice_on_form(problem, typed)
    if advice:
        return Verdict("wrong", diagnosis=advice, is_unfinished=True)

    obvious = _obvious_mistakes(problem, typed)
    if obvious:
        diagnosis = "\n\n".join(mistake.message for mistake in obvious)
        return Verdict("wrong", diagnosis=diagnosis, mistakes=obvious)
    # To name any other mistake shows where the right answer lies. So it is named only if it
    # explains the whole answer, which is hard to hit by guessing.
    if len(verdict.mistakes) == 1 and not verdict.is_unexplained:
        return replace(verdict, credit=0.0, evidence="", right_parts=())
    return Verdict("wrong", diagnosis=SOMETHING_IS_WRONG, is_unexplained=True)


def _advice_on_form(problem: Problem, typed: Parts) -> str:
    """What must be filled in or rewritten before the answer can be judged, if anything."""
    blank = blank_parts(typed, problem.parts())
    if blank:
        names = ", ".join(f"`{part}`" for part in blank)
        return f"The parts of this answer are judged together. First fill in {names}."
    for part, expected in problem.parts().items():
        choices = problem.choices_for(part)
        if has_form(typed[part], form_of(expected, choices)):
            continue
        if choices:
            return f"`{part}` must be one of {list_of_choices(choices)}."
        return f"I cannot read `{part}`. Keep the form of the stub, and write numbers like 0.125."
    return ""


def _obvious_mistakes(problem: Problem, typed: Parts) -> list[Mistake]:
    found = []
    for mistake, wrong_parts in wrong_answers_of(problem):
        was_typed = all(same_by_hand(typed[part], wrong) for part, wrong in wrong_parts.items())
        if mistake.is_obvious and was_typed:
            found.append(mistake)
    return found
