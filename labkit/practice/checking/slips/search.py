"""Find the fewest edits that make an answer right, or leave only a known mistake."""

import ast
import copy
import re
import time
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from types import FunctionType
from typing import Any

from labkit.practice.checking.attempt import Result, as_arrays, run_briefly
from labkit.practice.checking.results import alike, divides_by_zero
from labkit.practice.checking.slips import arrays, expressions, statements
from labkit.practice.checking.slips.kinds import (
    CAN_SPOIL,
    CERTAIN,
    DETAILS,
    MERE_GUESSES,
    UNMISTAKABLE,
)
from labkit.practice.checking.slips.listing import Edit, Listing, arguments_of, names_in, text_of

Run = Sequence[Result]
LONGEST = 4_000  # characters of code
MOST_EDITS = 6_000
FOLLOWED_UP = 60  # first edits after which a second is looked for
NOT_TO_REPEAT = re.compile(r"\b(plt\.|input\(|open\(|os\.|shutil\.|sleep\(|display\()")


@dataclass(frozen=True)
class Repair:
    slips: Sequence[Sequence[str]] = ()  # each one's name, line and part
    run: Run = ()  # what the edited answer does; empty if the edits did not explain it all


def find_repair(
    answer: object, cases: Sequence[Sequence[Any]], targets: Sequence[Run], seconds: float
) -> Repair:
    """`targets` are the right results on these cases, and then those of each known mistake."""
    text = text_of(answer)
    if not isinstance(answer, FunctionType) or not text.startswith(f"def {answer.__name__}("):
        return Repair()
    if len(text) > LONGEST or NOT_TO_REPEAT.search(text):
        return Repair()
    search = _Search(answer, cases, targets, time.monotonic() + seconds)
    with warnings.catch_warnings(action="ignore"):
        return search.repair(Listing(text, answer.__globals__))


@dataclass
class _Search:
    answer: FunctionType
    cases: Sequence[Sequence[Any]]
    targets: Sequence[Run]
    deadline: float
    tried: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.forms = [self.cases, other] if (other := as_arrays(self.cases)) else [self.cases]

    def repair(self, code: Listing) -> Repair:
        right, known = self.targets[:1], self.targets[1:]
        habits, unedited = _habits(code), [Edit("", code.text, "")]
        if self._first([], unedited, right):
            return Repair()  # all that it lacks is a guard, and any edit would seem to work
        self.tried.clear()
        if as_it_is := self._first([], unedited, known):
            # A result that hardly varies has many causes, and the known one is only a guess.
            edits = [e for e in habits if e.slip in UNMISTAKABLE]
            others = [] if _varies(as_it_is.run) else chain(habits, _located(code))
            return self._first([], chain(edits, others), right) or Repair()
        if found := self._first([], chain(habits, _located(code)), right):
            return found
        firsts = self._promising(code, [*habits, *_details(code)])
        self.tried.clear()
        varied = [run for run in known if _varies(run)]
        spoiling_none, spoiling_few = self._no_worse_than(code, varied)
        for edit in firsts:
            credible = spoiling_none if edit.slip in CAN_SPOIL else spoiling_few
            if found := self._first([], [edit], credible):
                return found
        edited = [(edit, Listing(edit.text, code.notebook)) for edit in firsts[:FOLLOWED_UP]]
        for more in _habits, _details, _located:
            for edit, after in edited:
                if self._is_spent() or (more is _located and edit.slip in MERE_GUESSES):
                    continue
                if found := self._first([edit], more(after), right):
                    return found
        return Repair(
            _described([*(e for e in habits if e.slip in CERTAIN), *_unused(code, habits)])
        )

    def _no_worse_than(self, code: Listing, known: Sequence[Run]) -> tuple[list[Run], list[Run]]:
        """A mistake that spoils cases which the answer gets right was not in it: an edit made it.

        These spoil none, and at most two, since an answer with two faults may be right by luck.
        """
        function, right = self._compiled(code.text), self.targets[0]
        runs = [[run_briefly(function, case) for case in cases] for cases in self.forms]
        sound = max(
            ([p for p, own in enumerate(run) if alike(own, right[p])] for run in runs), key=len
        )

        def spoilt(run: Run) -> int:
            return sum(not (alike(run[p], right[p]) or divides_by_zero(run[p])) for p in sound)

        return [run for run in known if not spoilt(run)], [run for run in known if spoilt(run) <= 2]

    def _promising(self, code: Listing, edits: Sequence[Edit]) -> list[Edit]:
        """Those that are surely needed, then those that end an error, then any that do something."""
        before = self._sample(code.text)
        samples = {edit: self._sample(edit.text) for edit in edits if not self._is_spent()}
        useful = [e for e in samples if samples[e] != before or e.slip in CERTAIN]
        useful = [edit for edit in useful if _errors(samples[edit]) <= _errors(before)]
        return sorted(useful, key=lambda edit: (edit.slip not in CERTAIN, _errors(samples[edit])))

    def _first(
        self, earlier: list[Edit], edits: Iterable[Edit], targets: Sequence[Run]
    ) -> Repair | None:
        for edit in edits:
            if self._is_spent():
                break
            if edit.text not in self.tried:
                self.tried.add(edit.text)
                for cases in self.forms if (function := self._compiled(edit.text)) else []:
                    if run := _run_like_any(function, cases, targets):
                        return Repair(_described([*earlier, edit]), run)
        return None

    def _is_spent(self) -> bool:
        return len(self.tried) > MOST_EDITS or time.monotonic() > self.deadline

    def _sample(self, text: str) -> list[list[Result]]:
        """What it does on a few cases, in each form."""
        if not (function := self._compiled(text)):
            return []
        return [[run_briefly(function, case) for case in cases[:3]] for cases in self.forms]

    def _compiled(self, text: str) -> Any:
        namespace = dict(self.answer.__globals__)
        try:
            code = compile(text, "<edited>", "exec")
            # An edit may change a list that the learner's function only read.
            for name in {*re.findall(r"\w+", text)} & namespace.keys():
                if type(namespace[name]) in (list, dict, set):
                    namespace[name] = copy.copy(namespace[name])
            exec(code, namespace)
        except Exception:
            return None
        return namespace.get(self.answer.__name__)


def _habits(code: Listing) -> list[Edit]:
    edits = chain(statements.habits(code), arrays.habits(code), expressions.habits(code))
    return [edit for edit in islice(edits, MOST_EDITS) if edit.text != code.text]


def _located(code: Listing) -> Iterator[Edit]:
    return chain(statements.located(code), expressions.located(code))


def _details(code: Listing) -> Iterator[Edit]:
    return (edit for edit in _located(code) if edit.slip in DETAILS)


def _unused(code: Listing, habits: Sequence[Edit]) -> Iterator[Edit]:
    """Arguments that are never read, or else the notebook's variables that stand in for them."""
    answer = code.each(ast.FunctionDef)[0]
    unused = [name for name in arguments_of(answer) if name not in names_in(answer)]
    in_place = [edit for edit in habits if edit.slip == "notebook's variable for an argument"]
    if unused and in_place:
        yield in_place[0]
    else:
        yield from (Edit("argument not used", "", "", name) for name in unused)


def _varies(run: Run) -> bool:
    return len({repr(result.get("value")) for result in run}) > 2


def _errors(sample: list[list[Result]]) -> int:
    return min((sum("value" not in result for result in run) for run in sample), default=99)


def _run_like_any(function: Any, cases: Sequence[Sequence[Any]], targets: Sequence[Run]) -> Run:
    """Its results, if they are those of a target. A few may lack a guard against dividing by 0."""
    run: list[Result] = []
    unguarded = 0
    for place, case in enumerate(cases):
        run.append(result := run_briefly(function, case))
        if divides_by_zero(result):
            unguarded += 1
        else:
            targets = [target for target in targets if alike(result, target[place])]
        if not targets or unguarded > len(cases) / 3:
            return ()
    return run


def _described(edits: Iterable[Edit]) -> list[Sequence[str]]:
    return [(edit.slip, edit.line, edit.part) for edit in edits]
