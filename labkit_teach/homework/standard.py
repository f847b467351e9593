"""What every exercise must pass, ours and an instructor's alike."""

import json
import re
from collections.abc import Iterator
from typing import Any

from labkit.practice.checking.attempt import as_data, attempt_function
from labkit.practice.checking.evaluating import evaluate
from labkit.practice.checking.judge_functions import judge_function
from labkit.practice.checking.verdict import Verdict
from labkit.practice.dealing.new_numbers import as_mistaken, deal
from labkit.practice.definitions import Exercise, Function, Problem, Question, settled

CASE_SEEDS = (0, "a", "b", "c")
ILL_FORMED = re.compile(r"\d\.\d{6}|\de-\d|\bnan\b|np\.(float|int)|[{}$\\]")


def faults_of(exercise: Exercise, deals: int) -> Iterator[str]:
    try:
        if isinstance(exercise, Function):
            for case in exercise.cases():
                exercise.reference(*case)  # the judge takes it that this never raises
        yield from _as_shown(exercise)
        if isinstance(exercise, Function):
            yield from _of_function(exercise)
        else:
            yield from _of_problem(exercise)
            yield from _of_deals(exercise, deals if exercise.draw else 0)
    except Exception as error:
        yield f"it stops with {type(error).__name__}: {error}"


def faults_of_question(question: Question) -> Iterator[str]:
    options = question.options()
    if len({option.text for option in options}) < max(3, len(options)):
        yield "it needs three or more options, all different"
    if len({option.why for option in options}) < len(options):
        yield "each option needs an explanation of its own"


def _as_shown(exercise: Exercise) -> Iterator[str]:
    """Each is run alone, as it would be in an empty notebook."""
    codes = {"its solution": exercise.solved()}
    if isinstance(exercise, Function) and exercise.also_right:
        codes["its other solution"] = exercise.solved_another_way()
    for what, code in codes.items():
        if not (verdict := evaluate(exercise, _typed(code, exercise.name))):
            yield f"{what}, run alone, is marked wrong: {verdict.diagnosis} {verdict.evidence}"
    if evaluate(exercise, _typed(exercise.stub(), exercise.name)).status != "not attempted":
        yield "its stub does not read as unanswered"
    if len({mistake.message for mistake in exercise.mistakes}) < len(exercise.mistakes):
        yield "two of its mistakes have one message"


def _typed(code: str, name: str) -> Any:
    namespace: dict[str, Any] = {"__name__": "__main__"}
    exec(code, namespace)
    return namespace[name]


def _of_function(exercise: Function) -> Iterator[str]:
    for seed in CASE_SEEDS:
        cases = json.loads(
            json.dumps(exercise.cases(seed), default=as_data)
        )  # as a grader sends them

        def judged(answer: Any, cases: Any = cases) -> Verdict:
            return judge_function(exercise, cases, attempt_function(answer, cases, None))

        if len({repr(exercise.reference(*case)) for case in cases}) < 2:
            yield "all its cases have one result, so a constant would pass"
        for answer in exercise.also_right:
            if not judged(answer):
                yield f"{answer.__name__}, in `also_right`, is marked wrong"
        for mistake in exercise.mistakes:
            if (verdict := judged(mistake.wrong)).mistakes != [mistake]:
                yield f"the mistake {mistake.name!r} is {_taken_for(verdict)}: add an example of it"


def _of_problem(problem: Problem) -> Iterator[str]:
    for answer in [_typed(problem.solved(), problem.name), *problem.also_right]:
        if not evaluate(problem, answer):
            yield f"the right answer {answer!r} is marked wrong"
    for mistake in problem.mistakes:
        if (verdict := evaluate(problem, as_mistaken(problem, mistake))).mistakes != [mistake]:
            yield f"the mistake {mistake.name!r} is {_taken_for(verdict)}"
    if len({step.what for step in problem.steps}) < len(problem.steps):
        yield "two of its steps have one label"
    if problem.from_counts:
        counts = [value for step in problem.steps if isinstance(value := settled(step.value), int)]
        made = problem.from_counts(*counts)
        if not evaluate(problem, problem.parts() | made if isinstance(made, dict) else made):
            yield "`from_counts` does not give its answer"


def _of_deals(problem: Problem, count: int) -> Iterator[str]:
    deals = [deal(problem, seed) for seed in range(count)]
    if len({(dealt.title, dealt.stub()) for dealt in deals}) > 1:
        yield "its draws have different parts or titles, and a class shares one handout"
    for dealt in deals:
        faults = list(_of_problem(dealt))
        words = [dealt.prompt, dealt.working, *dealt.hints, *(m.message for m in dealt.mistakes)]
        if found := ILL_FORMED.search(" ".join(words)):
            faults.append(f"its words hold {found[0]!r}: format each number, and use no LaTeX")
        if faults:
            yield f"with the numbers {dealt.numbers}, {faults[0]}"
            return


def _taken_for(verdict: Verdict) -> str:
    if verdict:
        return "marked right"
    return f"taken for {verdict.mistake.name!r}" if verdict.mistake else "not recognised"
