"""Run edited versions of a learner's function, and compare their results with known ones."""

import copy
import re
from collections.abc import Sequence
from types import FunctionType
from typing import Any

from labkit.practice.checking.attempt import Result, Run, as_arrays, run_briefly
from labkit.practice.checking.case_results import alike, divides_by_zero

Cases = Sequence[Sequence[Any]]


class Trials:
    """Runs any text that defines the same function as `answer`, in a copy of its notebook."""

    def __init__(self, answer: FunctionType, cases: Cases) -> None:
        self.answer = answer
        self.case_sets = [cases]  # with lists and then, if there are any, with arrays
        if array_cases := as_arrays(cases):
            self.case_sets.append(array_cases)

    def runs(self, text: str, most_cases: int | None = None) -> list[Run]:
        """A run for each set of cases; or no runs, if the text cannot be compiled."""
        function = self._compiled(text)
        if function is None:
            return []
        runs: list[Run] = []
        for cases in self.case_sets:
            runs.append([run_briefly(function, case) for case in cases[:most_cases]])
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
        namespace = dict(self.answer.__globals__)
        try:
            code = compile(text, "<edited>", "exec")
            # The edited code may change a list that the learner's function only read.
            for name in set(re.findall(r"\w+", text)):
                if type(namespace.get(name)) in (list, dict, set):
                    namespace[name] = copy.copy(namespace[name])
            exec(code, namespace)
        except Exception:
            return None
        return namespace.get(self.answer.__name__)


def _run_while_it_matches(function: Any, cases: Cases, targets: Sequence[Run]) -> Run | None:
    """The function's results, or None as soon as they differ from every target's.

    It may divide by zero on up to a third of the cases. That is a fault of its own, which must
    not hide the slip.
    """
    run: list[Result] = []
    divisions_by_zero = 0
    for index, case in enumerate(cases):
        result = run_briefly(function, case)
        run.append(result)
        if divides_by_zero(result):
            divisions_by_zero += 1
        else:
            targets = [target for target in targets if alike(result, target[index])]
        if not targets or divisions_by_zero > len(cases) / 3:
            return None
    return run
