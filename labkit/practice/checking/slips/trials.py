"""Run edited versions of a learner's function, and compare their results with known ones."""

import ast
import contextlib
import re
from collections.abc import Sequence
from types import FunctionType
from typing import Any

from labkit.practice.checking.attempt import Result, Run, as_arrays, run_briefly
from labkit.practice.checking.case_results import alike, divides_by_zero
from labkit.practice.checking.isolation.copies import Copier
from labkit.practice.checking.isolation.guard import Refused, Stack
from labkit.practice.checking.isolation.stand_in import StandIn
from labkit.practice.checking.slips.listing import Listing

Cases = Sequence[Sequence[Any]]
FILE_NAME = "<edited>"
CATCHES_EVERYTHING = re.compile(r"^( *except)( BaseException)?(?=:| as )", re.MULTILINE)


class Trials:
    """Runs any text that defines the same function as `answer`, in a copy of its notebook.

    Use it inside `guarded`, which provides `refusals`.
    """

    def __init__(self, answer: FunctionType, cases: Cases, refusals: list[Stack]) -> None:
        self.answer = answer
        self.copier = Copier(answer.__globals__)
        self.refusals = refusals
        self.case_sets = [cases]  # with lists and then, if there are any, with arrays
        if array_cases := as_arrays(cases):
            self.case_sets.append(array_cases)

    def without_effects(self, code: Listing) -> Listing | None:
        """The code without the calls that a trial is refused, such as `np.save(file, rows)`.

        The result is None if the code needs what such a call returns, so that it cannot be tried.
        """
        while True:
            self.refusals.clear()
            runs = self.runs(code.text)
            if not self.refusals:
                return None if _is_spoilt_by_a_stand_in(runs) else code
            lines = [line for file, line in self.refusals[0] if file == FILE_NAME]
            calls = [call for call in code.find_all(ast.Expr) if call.lineno in lines[:1]]
            if not calls:
                return None
            code = Listing(ast.unparse(ast.parse(code.without(calls))), code.notebook)

    def runs(self, text: str, most_cases: int | None = None) -> list[Run]:
        """A run for each set of cases; or no runs, if the text cannot be compiled."""
        function = self._compiled(text)
        if function is None:
            return []
        runs: list[Run] = []
        for cases in self.case_sets:
            runs.append([_try(function, case) for case in cases[:most_cases]])
        return runs

    def matching_run(self, text: str, targets: Sequence[Run]) -> Run | None:
        """The text's results on one set of cases, if they are the results of some target."""
        function = self._compiled(text)
        if function is None:
            return None
        for cases in self.case_sets:
            if run := _run_while_it_matches(function, cases, targets):
                return run
        return None

    def _compiled(self, text: str) -> Any:
        # A bare `except:` would catch the signal that stops a trial, and a loop might never end.
        text = CATCHES_EVERYTHING.sub(r"\1 Exception", text)
        try:
            code = compile(text, FILE_NAME, "exec")
            namespace = self.copier.variables_for(code)
            exec(code, namespace)
        except (Exception, Refused):
            return None
        return namespace.get(self.answer.__name__)


def _is_spoilt_by_a_stand_in(runs: Sequence[Run]) -> bool:
    """An error that names a stand-in is not the learner's, and no edit should be blamed for it."""
    return any(StandIn.__name__ in result.get("detail", "") for run in runs for result in run)


def _try(function: Any, case: Sequence[Any]) -> Result:
    with contextlib.suppress(Refused):
        return run_briefly(function, case)
    return {"error": "Refused", "detail": ""}


def _run_while_it_matches(function: Any, cases: Cases, targets: Sequence[Run]) -> Run | None:
    """The function's results, or None as soon as they differ from every target's.

    It may divide by zero on up to a third of the cases. That is a fault of its own, which must
    not hide the slip.
    """
    run: list[Result] = []
    divisions_by_zero = 0
    for index, case in enumerate(cases):
        result = _try(function, case)
        run.append(result)
        if divides_by_zero(result):
            divisions_by_zero += 1
        else:
            targets = [target for target in targets if alike(result, target[index])]
        if not targets or divisions_by_zero > len(cases) / 3:
            return None
    return run
