"""Find the fewest edits that make an answer right, or leave only a known mistake."""

import ast
import math
import time
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from types import FunctionType

from labkit.practice.checking.attempt import Run
from labkit.practice.checking.case_results import alike, divides_by_zero, has_value
from labkit.practice.checking.isolation.guard import guarded
from labkit.practice.checking.slips.all_edits import (
    MOST_EDITS,
    common_edits,
    detail_edits,
    other_edits,
)
from labkit.practice.checking.slips.kinds import (
    CERTAIN,
    MAY_CREATE_A_MISTAKE,
    PREFERRED_TO_A_KNOWN_MISTAKE,
    UNCERTAIN,
)
from labkit.practice.checking.slips.listing import Edit, Listing, arguments_of, names_read
from labkit.practice.checking.slips.source import source_of
from labkit.practice.checking.slips.trials import Cases, Trials

LONGEST_CODE = 4_000  # characters
MOST_FIRST_EDITS = 60  # that are followed by a search for a second edit
SAMPLE_CASES = 3  # enough to see whether an edit changes anything
MOST_LUCKY_CASES = 2  # that an answer may pass only because two faults cancel out


@dataclass(frozen=True)
class Repair:
    slips: Sequence[Sequence[str]] = ()  # each one's name, line and part
    run: Run = ()  # the edited answer's results; empty if the edits did not explain everything


def find_repair(answer: object, cases: Cases, targets: Sequence[Run], seconds: float) -> Repair:
    """`targets` are the right results on these cases, and then those of each known mistake."""
    text = source_of(answer)
    if not isinstance(answer, FunctionType) or not text.startswith(f"def {answer.__name__}("):
        return Repair()
    if len(text) > LONGEST_CODE:
        return Repair()
    deadline = time.monotonic() + seconds
    repair = Repair()
    with warnings.catch_warnings(action="ignore"), guarded() as refusals:
        trials = Trials(answer, cases, refusals)
        if code := trials.without_effects(Listing(text, answer.__globals__)):
            repair = _Search(code, trials, targets, deadline).repair()
    return repair


class _Search:
    def __init__(
        self, code: Listing, trials: Trials, targets: Sequence[Run], deadline: float
    ) -> None:
        self.code = code
        self.trials = trials
        self.right_run, *self.mistaken_runs = targets
        self.deadline = deadline
        self.common_edits = common_edits(code)
        self.tried: set[str] = set()  # texts that have been compared with the current targets

    def repair(self) -> Repair:
        """Try the explanations in order, from the simplest."""
        no_edit = Edit("", self.code.text)
        if self._first_match([no_edit], [self.right_run]):
            # The answer's only fault is that it divides by zero. Any harmless edit would seem to
            # be a repair.
            return Repair()
        self.tried.clear()
        if known_mistake := self._first_match([no_edit], self.mistaken_runs):
            return self._slip_instead_of_a_known_mistake(known_mistake.run) or Repair()
        if repair := self._one_slip():
            return repair
        first_edits = self._useful_edits([*self.common_edits, *detail_edits(self.code)])
        self.tried.clear()
        if repair := self._one_slip_and_a_known_mistake(first_edits):
            return repair
        if repair := self._wrong_formula_and_a_small_mistake():
            return repair
        if repair := self._two_slips(first_edits[:MOST_FIRST_EDITS]):
            return repair
        return self._slips_that_need_no_proof()

    def _slip_instead_of_a_known_mistake(self, run: Run) -> Repair | None:
        """The answer gives the results of a known mistake, but a slip may be the real cause."""
        preferred = [
            edit for edit in self.common_edits if edit.slip in PREFERRED_TO_A_KNOWN_MISTAKE
        ]
        if repair := self._first_match(preferred, [self.right_run]):
            return repair
        if _has_varied_results(run):
            return None
        return self._one_slip()

    def _one_slip(self) -> Repair | None:
        edits = chain(self.common_edits, other_edits(self.code))
        return self._first_match(edits, [self.right_run])

    def _one_slip_and_a_known_mistake(self, edits: Sequence[Edit]) -> Repair | None:
        """An edit after which the answer gives the results of a known mistake.

        That mistake must have been in the answer before the edit. So it should not fail cases
        that the answer passes, except for a few that the answer may pass by luck.
        """
        passed = self._cases_passed()
        failing_none, failing_few = [], []
        for run in filter(_has_varied_results, self.mistaken_runs):
            failures = sum(self._is_wrong(run, index) for index in passed)
            if failures == 0:
                failing_none.append(run)
            if failures <= MOST_LUCKY_CASES:
                failing_few.append(run)
        for edit in edits:
            targets = failing_none if edit.slip in MAY_CREATE_A_MISTAKE else failing_few
            if repair := self._first_match([edit], targets):
                return repair
        return None

    def _wrong_formula_and_a_small_mistake(self) -> Repair | None:
        """An edit that takes the answer from mostly wrong values to mostly right ones.

        What is left must be a known mistake. So much has been mended that even a rewrite counts.
        """
        half = len(self.right_run) / 2
        passed = set(self._cases_passed())
        values = max(sum(map(has_value, run)) for run in self.trials.runs(self.code.text) or [[]])
        if values - len(passed) <= half:
            return None
        small_mistakes = []
        for run in self.mistaken_runs:
            failed = {index for index in range(len(run)) if self._is_wrong(run, index)}
            if len(failed) <= half and not failed & passed:
                small_mistakes.append(run)
        if not small_mistakes:
            return None
        return self._first_match(other_edits(self.code), small_mistakes)

    def _two_slips(self, first_edits: Sequence[Edit]) -> Repair | None:
        edited = {edit: Listing(edit.text, self.code.notebook) for edit in first_edits}
        likely_edits = [edit for edit in first_edits if edit.slip not in UNCERTAIN]
        rounds = [
            (first_edits, common_edits),
            (first_edits, detail_edits),
            (likely_edits, other_edits),
        ]
        for candidates, second_edits_of in rounds:
            for first in candidates:
                if self._must_stop():
                    return None
                if repair := self._first_match(second_edits_of(edited[first]), [self.right_run]):
                    return Repair([_described(first), *repair.slips], repair.run)
        return None

    def _slips_that_need_no_proof(self) -> Repair:
        """No edits made the answer right, but some faults can be seen in the code itself."""
        edits = [edit for edit in self.common_edits if edit.slip in CERTAIN]
        function = self.code.find_all(ast.FunctionDef)[0]
        unused = [name for name in arguments_of(function) if name not in names_read(function)]
        notebook_variables = [
            edit for edit in self.common_edits if edit.slip == "notebook's variable for an argument"
        ]
        if unused and notebook_variables:
            edits.append(notebook_variables[0])  # this says why the argument is not used
        else:
            edits += [Edit("argument not used", "", part=name) for name in unused]
        return Repair([_described(edit) for edit in edits])

    def _useful_edits(self, edits: Sequence[Edit]) -> list[Edit]:
        """The edits that may be one step of a repair: they change the results, and add no error.

        Those that are certainly needed come first, and then those that leave the fewest errors.
        """
        before = self.trials.runs(self.code.text, SAMPLE_CASES)
        errors_left = {}
        for edit in edits:
            if self._must_stop():
                break
            after = self.trials.runs(edit.text, SAMPLE_CASES)
            has_an_effect = after != before or edit.slip in CERTAIN
            if has_an_effect and _fewest_errors(after) <= _fewest_errors(before):
                errors_left[edit] = _fewest_errors(after)
        return sorted(errors_left, key=lambda edit: (edit.slip not in CERTAIN, errors_left[edit]))

    def _cases_passed(self) -> list[int]:
        """The indices of the cases that the unedited answer passes, in the better of its runs."""
        most_passed: list[int] = []
        for run in self.trials.runs(self.code.text):
            passed = [
                index for index in range(len(run)) if alike(run[index], self.right_run[index])
            ]
            if len(passed) > len(most_passed):
                most_passed = passed
        return most_passed

    def _is_wrong(self, run: Run, index: int) -> bool:
        """Dividing by zero does not count, since the search forgives it."""
        return not (alike(run[index], self.right_run[index]) or divides_by_zero(run[index]))

    def _first_match(self, edits: Iterable[Edit], targets: Sequence[Run]) -> Repair | None:
        """The first edit after which the answer gives the results of one of the targets."""
        for edit in edits:
            if self._must_stop():
                return None
            if edit.text in self.tried:
                continue
            self.tried.add(edit.text)
            if run := self.trials.matching_run(edit.text, targets):
                return Repair([_described(edit)], run)
        return None

    def _must_stop(self) -> bool:
        return len(self.tried) > MOST_EDITS or time.monotonic() > self.deadline


def _has_varied_results(run: Run) -> bool:
    """Many different faults give only one or two values, so to match such a run proves little."""
    return len({repr(result.get("value")) for result in run}) > 2


def _fewest_errors(runs: Sequence[Run]) -> float:
    """The errors in the best run. Code that does not compile has no runs, and counts as worst."""
    return min(map(_count_errors, runs), default=math.inf)


def _count_errors(run: Run) -> int:
    return sum("value" not in result for result in run)


def _described(edit: Edit) -> Sequence[str]:
    return edit.slip, edit.line, edit.part
