"""Find faults in an exercise or a question. Ours and an instructor's must pass the same tests."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any

from labkit.practice.checking.attempt import as_data, attempt_function
from labkit.practice.checking.evaluating import evaluate
from labkit.practice.checking.judge_functions import judge_function
from labkit.practice.checking.matching import same_by_hand
from labkit.practice.checking.verdict import Verdict
from labkit.practice.dealing.new_numbers import as_mistaken, deal
from labkit.practice.definitions import (
    Case,
    Exercise,
    Function,
    Mistake,
    Problem,
    Question,
    Written,
    settled,
)

CASE_SEEDS = (0, "a", "b", "c")
# Signs of a number that was put into a text without a format, or of LaTeX.
ILL_FORMED = re.compile(r"\d\.\d{6}|\de-\d|\bnan\b|np\.(float|int)|[{}$\\]")


def faults_of(exercise: Exercise, deals: int) -> Iterator[str]:
    """`deals` is how many sets of new numbers to test a problem on."""
    try:
        if isinstance(exercise, Function):
            for case in exercise.cases():
                exercise.reference(*case)  # the checker assumes that this never raises an error
        yield from _faults_in_what_is_shown(exercise)
        if isinstance(exercise, Function):
            for seed in CASE_SEEDS:
                yield from _faults_of_function(exercise, seed)
        else:
            yield from _faults_of_problem(exercise)
            if exercise.draw:
                yield from _faults_of_deals(exercise, deals)
    except Exception as error:
        yield f"it stops with {type(error).__name__}: {error}"


def faults_of_question(question: Question) -> Iterator[str]:
    options = question.options()
    if len(options) < 3 or _has_repeats([option.text for option in options]):
        yield "it needs three or more options, all different"
    if _has_repeats([option.why for option in options]):
        yield "each option needs an explanation of its own"


def faults_of_written(question: Written) -> Iterator[str]:
    """Its name and its points were checked when it was defined."""
    prompt = " ".join(question.prompt.split())
    model_answer = " ".join(question.model_answer.split())
    if not prompt or not question.title.strip():
        yield "it needs a title and a prompt"
    if not all(line.strip() for line in question.rubric):
        yield "a line of its rubric has no words, so a marker cannot tell what earns its points"
    if model_answer and model_answer in prompt:
        yield "its prompt holds its model answer, which every student would see"


def _faults_in_what_is_shown(exercise: Exercise) -> Iterator[str]:
    """The solutions and the stub are each run alone, as they would be in an empty notebook."""
    solutions = {"its solution": exercise.solved()}
    if isinstance(exercise, Function) and exercise.also_right:
        solutions["its other solution"] = exercise.solved_another_way()
    for which, code in solutions.items():
        verdict = evaluate(exercise, _answer_from(code, exercise.name))
        if not verdict:
            yield f"{which}, run alone, is marked wrong: {verdict.diagnosis} {verdict.evidence}"
    if evaluate(exercise, _answer_from(exercise.stub(), exercise.name)).status != "not attempted":
        yield "its stub does not read as unanswered"
    if _has_repeats([mistake.message for mistake in exercise.mistakes]):
        yield "two of its mistakes have one message"


def _faults_of_function(exercise: Function, seed: object) -> Iterator[str]:
    # The grader sends the cases to a student's kernel as JSON, so test them in that form.
    cases = json.loads(json.dumps(exercise.cases(seed), default=as_data))
    different_results = {repr(exercise.reference(*case)) for case in cases}
    if len(different_results) < 2:
        yield "all its cases have one result, so a constant would pass"
    for answer in exercise.also_right:
        if not _verdict_on(answer, exercise, cases):
            yield f"{answer.__name__}, in `also_right`, is marked wrong"
    for mistake in exercise.mistakes:
        verdict = _verdict_on(mistake.wrong, exercise, cases)
        if verdict.mistakes != [mistake]:
            yield f"{_how_it_is_misjudged(mistake, verdict)}: add an example of it"


def _faults_of_problem(problem: Problem) -> Iterator[str]:
    for answer in [_answer_from(problem.solved(), problem.name), *problem.also_right]:
        if not evaluate(problem, answer):
            yield f"the right answer {answer!r} is marked wrong"
    for mistake in problem.mistakes:
        verdict = evaluate(problem, as_mistaken(problem, mistake))
        if verdict.mistakes != [mistake]:
            yield _how_it_is_misjudged(mistake, verdict)
    if _has_repeats([step.what for step in problem.steps]):
        yield "two of its steps have one label"
    for choices in problem.choices.values():
        for typed, other in permutations(choices, 2):
            if same_by_hand(typed, other):
                yield f"its choice {typed!r} would also count as {other!r}: rename one"
    if problem.from_counts:
        values = [settled(step.value) for step in problem.steps]
        counts = [value for value in values if isinstance(value, int)]
        answer = problem.from_counts(*counts)
        if isinstance(answer, dict):  # it may give only some of the parts
            answer = problem.parts() | answer
        if not evaluate(problem, answer):
            yield "`from_counts` does not give its answer"


def _faults_of_deals(problem: Problem, count: int) -> Iterator[str]:
    """One faulty deal is enough to report."""
    deals = [deal(problem, seed) for seed in range(count)]
    if len({(dealt.title, dealt.stub()) for dealt in deals}) > 1:
        yield "its draws have different parts or titles, and a class shares one handout"
    for dealt in deals:
        faults = list(_faults_of_problem(dealt))
        messages = [mistake.message for mistake in dealt.mistakes]
        text = " ".join([dealt.prompt, dealt.working, *dealt.hints, *messages])
        if match := ILL_FORMED.search(text):
            faults.append(f"its words hold {match[0]!r}: format each number, and use no LaTeX")
        if faults:
            yield f"with the numbers {dealt.numbers}, {faults[0]}"
            return


def _answer_from(code: str, name: str) -> Any:
    """Run the code as a notebook's cell, and return the variable with this name."""
    namespace: dict[str, Any] = {"__name__": "__main__"}
    exec(code, namespace)
    return namespace[name]


def _verdict_on(answer: object, exercise: Function, cases: Sequence[Case]) -> Verdict:
    return judge_function(exercise, cases, attempt_function(answer, cases, may_call=None))


def _how_it_is_misjudged(mistake: Mistake, verdict: Verdict) -> str:
    if verdict:
        outcome = "marked right"
    elif verdict.mistake:
        outcome = f"taken for {verdict.mistake.name!r}"
    else:
        outcome = "not recognised"
    return f"the mistake {mistake.name!r} is {outcome}"


def _has_repeats(texts: Sequence[str]) -> bool:
    return len(set(texts)) < len(texts)
