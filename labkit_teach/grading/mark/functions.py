"""Judge a student's functions. Each version of a function is tried, and the best one counts."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache

from labkit.practice.checking import repairs
from labkit.practice.checking.evaluating import may_be_repaired
from labkit.practice.checking.judge_functions import UNKNOWN, AnswerKey, judge_by_key
from labkit.practice.checking.verdict import Verdict
from labkit.practice.definitions import Case, Exercise, Function
from labkit_teach.grading.mark.doubts import Doubt
from labkit_teach.grading.mark.judged import Judged
from labkit_teach.grading.run.kernel import Stopped
from labkit_teach.grading.run.running import Run
from labkit_teach.grading.run.work import Rules

MOST_VERSIONS = 50
MOST_KEYS_KEPT = 100  # exercises whose results are kept from one student to the next


@cache
def hidden_cases(exercise: Function, seed: str) -> list[Case]:
    return exercise.cases(f"hidden {seed}")  # never the seed that `check` uses


@cache
def public_cases(exercise: Function, seed: str) -> list[Case]:
    """The cases of `check` that feedback may quote: the examples, and any that are not hidden."""
    hidden = set(map(repr, hidden_cases(exercise, seed)))
    return [*exercise.examples, *(case for case in exercise.cases() if repr(case) not in hidden)]


class _Keys:
    """The right results for one exercise, which are the same for the whole class."""

    def __init__(self, exercise: Function, seed: str) -> None:
        self.public = AnswerKey(exercise, public_cases(exercise, seed))
        self.hidden = AnswerKey(exercise, hidden_cases(exercise, seed))

    @cached_property
    def for_slips(self) -> tuple[list[Case], object]:
        """The cases on which to search for slips, and the results to search for."""
        cases = repairs.small_cases(self.public.cases)
        return cases, repairs.targets(self.public.exercise, cases)


@lru_cache(maxsize=MOST_KEYS_KEPT)
def _keys_for(exercise: Function, seed: str) -> _Keys:
    return _Keys(exercise, seed)


async def judge_functions(
    exercises: Sequence[Exercise], run: Run, rules: Rules
) -> dict[str, Judged]:
    """Judge those of the exercises that are functions to write."""
    functions = [exercise for exercise in exercises if isinstance(exercise, Function)]
    examiners = {exercise.name: _Examiner(exercise, run, rules) for exercise in functions}
    # Gather all that feedback quotes first, so that no error message can hold a hidden case.
    for examiner in examiners.values():
        await examiner.try_public_cases()
    judged = {name: await examiner.try_hidden_cases() for name, examiner in examiners.items()}
    # The search for slips is given right results, so it comes after all the marks are made.
    return {name: await examiner.name_slips(judged[name]) for name, examiner in examiners.items()}


class _Examiner:
    """Tries the versions of one function, newest first."""

    def __init__(self, exercise: Function, run: Run, rules: Rules) -> None:
        self.exercise, self.run, self.rules = exercise, run, rules
        self.keys = _keys_for(exercise, rules.seed)
        self.on_public_cases: dict[int, Judged] = {}  # by version
        self.stopped: dict[int, str] = {}  # the versions that cost a kernel, and how

    async def try_public_cases(self) -> None:
        self.on_public_cases = await self._try(self.keys.public)

    async def try_hidden_cases(self) -> Judged:
        hidden = await self._try(self.keys.hidden)
        quotable = [self._quotable(version, judged) for version, judged in hidden.items()]
        attempts = [judged for judged in quotable if judged.verdict.status != "not attempted"]
        best = max(attempts, key=lambda judged: judged.verdict.credit, default=Judged())
        doubts = []
        if best.verdict.status != "correct":
            name = self.exercise.name
            for fault in self.stopped.values():
                doubts.append(Doubt("function stopped", name, {"function": name, "fault": fault}))
        return replace(best, doubts=doubts, lost_a_kernel=bool(self.stopped))

    def _quotable(self, version: int, hidden: Judged) -> Judged:
        """The credit from the hidden cases, with feedback that gives none of them away."""
        public = self.on_public_cases.get(version)
        if public and public.verdict.status == hidden.verdict.status:
            verdict = replace(public.verdict, credit=hidden.verdict.credit)
            return replace(public, verdict=verdict, version=version)
        return Judged(self._without_quotes(hidden.verdict), hidden.answer)

    def _without_quotes(self, verdict: Verdict) -> Verdict:
        """Pass on nothing that the student's code could have worded."""
        if verdict.status != "wrong":
            return verdict
        known = [mistake for mistake in verdict.mistakes if mistake in self.exercise.mistakes]
        diagnosis = "\n\n".join(mistake.message for mistake in known) or UNKNOWN
        return replace(verdict, diagnosis=diagnosis, evidence="", mistakes=known)

    async def name_slips(self, judged: Judged) -> Judged:
        """This changes the feedback, and never the mark."""
        has_time = self.rules.finish_by - time.monotonic() > 2 * self.rules.limits.timeout
        is_worth_a_search = has_time and may_be_repaired(judged.verdict, judged.runs)
        if judged.version is None or not is_worth_a_search:
            return judged
        exercise = self.exercise
        cases, targets = self.keys.for_slips
        try:
            repair = await self.run.repair(exercise, judged.version, cases, targets)
        except Stopped:
            return judged
        return replace(judged, verdict=repairs.with_repair(judged.verdict, repair, exercise, cases))

    async def _try(self, key: AnswerKey) -> dict[int, Judged]:
        """Try each version, until one is right or the time is up."""
        now = time.monotonic()
        deadline = now + min(self.rules.limits.total_time, (self.rules.finish_by - now) / 4)
        versions = list(enumerate(self.run.versions[self.exercise.name]))
        tried = {}
        for version, statement in reversed(versions[-MOST_VERSIONS:]):
            tried[version] = await self._try_version(version, statement.text, key)
            if tried[version].verdict.status == "correct" or time.monotonic() > deadline:
                break
        return tried

    async def _try_version(self, version: int, text: str, key: AnswerKey) -> Judged:
        if version not in self.stopped:
            try:
                runs = await self.run.attempt(self.exercise, version, key.cases)
                return Judged(judge_by_key(key, runs), text, runs)
            except Stopped as cause:
                self.stopped[version] = str(cause)
        return Judged(Verdict("wrong", diagnosis=f"Your function {self.stopped[version]}."), text)
