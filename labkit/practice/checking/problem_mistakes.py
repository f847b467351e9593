"""Find the mistakes that explain the wrong parts of a typed answer."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from labkit.practice.checking.answer_form import Parts, is_a_choice
from labkit.practice.checking.matching import same_by_hand
from labkit.practice.checking.writing_mistakes import missing_brackets, mistake_in_writing
from labkit.practice.definitions import Mistake, Problem, parts_of, settled


class WrongAnswer(NamedTuple):
    """What one mistake does to the answer."""

    mistake: Mistake
    parts: Parts  # only those that the mistake changes, with their wrong values


class Explanation(NamedTuple):
    mistakes: list[Mistake]
    miswritten: list[str]  # the parts whose only fault is in how they are written
    unexplained: list[str]  # the parts that no mistake explains


def wrong_answers_of(problem: Problem) -> list[WrongAnswer]:
    return [WrongAnswer(mistake, parts_of(settled(mistake.wrong))) for mistake in problem.mistakes]


def find_mistakes(
    problem: Problem, known: Sequence[WrongAnswer], typed: Parts, wrong: list[str], written: str
) -> Explanation:
    """Explain as many of the `wrong` parts as possible."""
    finder = _MistakeFinder(problem, known, typed, wrong)
    # The order matters: each step looks only at the parts that earlier steps left unexplained.
    finder.find_swapped_parts()
    finder.find_known_mistakes()
    finder.find_mistakes_in_writing(written)
    finder.find_miscount()
    finder.find_wrong_choice()
    one_for_each_message = {mistake.message: mistake for mistake in finder.found}
    return Explanation(list(one_for_each_message.values()), finder.miswritten, finder.unexplained)


class _MistakeFinder:
    """Holds the mistakes that have been found so far, and the parts that are left to explain."""

    def __init__(
        self, problem: Problem, known: Sequence[WrongAnswer], typed: Parts, wrong: list[str]
    ) -> None:
        self.problem = problem
        self.expected = problem.parts()
        self.typed = typed
        # A mistake that explains more parts is tried sooner.
        self.known = sorted(known, key=lambda answer: len(answer.parts), reverse=True)
        self.found: list[Mistake] = []
        self.miswritten: list[str] = []
        self.unexplained = list(wrong)

    def find_swapped_parts(self) -> None:
        parts = [part for part in self.unexplained if not self.problem.choices_for(part)]
        for one, other in combinations(parts, 2):
            swapped = {one: self.expected[other], other: self.expected[one]}
            if not self._explains(swapped):
                continue
            # A known mistake that changes both parts has a more helpful message, so it goes first.
            for answer in self.known:
                if one in answer.parts and other in answer.parts:
                    self._accept_if_it_explains(answer)
            message = f"`{one}` and `{other}` have changed places."
            swap = Mistake("parts swapped", None, message)
            self._accept_if_it_explains(WrongAnswer(swap, swapped))
            self.known = [
                answer for answer in self.known if answer.parts.keys().isdisjoint(swapped)
            ]

    def find_known_mistakes(self) -> None:
        for answer in self.known:
            if not self._changes_only_choices(answer):
                self._accept_if_it_explains(answer)

    def find_mistakes_in_writing(self, written: str) -> None:
        for part in list(self.unexplained):
            given, expected = self.typed[part], self.expected[part]
            mistake = missing_brackets(given, expected, written)
            if mistake is None:
                mistake = mistake_in_writing(given, expected, self.problem.choices_for(part))
            if mistake is not None:
                self.found.append(mistake)
                self.miswritten.append(part)
                self.unexplained.remove(part)

    def find_miscount(self) -> None:
        if not self.unexplained:
            return
        fitting = [
            (step, parts) for step, parts in _miscounts(self.problem) if self._explains(parts)
        ]
        if not fitting:
            return
        steps = dict.fromkeys(step for step, _ in fitting)
        suspects = " or ".join(f"**{step}**" for step in steps)
        message = f"That is what comes of one count being off by one. Count again: {suspects}."
        _, changed_parts = fitting[0]
        miscount = Mistake("a miscount", None, message)
        self._accept_if_it_explains(WrongAnswer(miscount, changed_parts))

    def find_wrong_choice(self) -> None:
        # A wrong choice may follow rightly from a wrong number, so the numbers come first.
        if not all(self.problem.choices_for(part) for part in self.unexplained):
            return
        for answer in self.known:
            if self._changes_only_choices(answer) and self._explains(answer.parts):
                self._accept_if_it_explains(answer)
                return  # naming every such mistake would tell the learner which choices are wrong

    def _explains(self, parts: Parts) -> bool:
        """Did the learner type all these values, and is one of their parts still unexplained?"""
        if not any(part in self.unexplained for part in parts):
            return False
        return all(same_by_hand(self.typed.get(part), value) for part, value in parts.items())

    def _accept_if_it_explains(self, answer: WrongAnswer) -> None:
        if self._explains(answer.parts):
            self.found.append(answer.mistake)
            self.unexplained = [part for part in self.unexplained if part not in answer.parts]

    def _changes_only_choices(self, answer: WrongAnswer) -> bool:
        return all(
            is_a_choice(value, self.problem.choices_for(part))
            for part, value in answer.parts.items()
        )


def _miscounts(problem: Problem) -> Iterator[tuple[str, Parts]]:
    """For each way that a count can be off by one: its step, and the parts that then change."""
    if not problem.from_counts:
        return
    expected = problem.parts()
    values = {step.what: settled(step.value) for step in problem.steps}
    counts = {step: value for step, value in values.items() if isinstance(value, int)}
    for step, count in counts.items():
        for miscount in (count - 1, count + 1):
            if count == 0 and miscount < 0:
                continue
            miscounted = counts | {step: miscount}
            try:
                answer = parts_of(problem.from_counts(*miscounted.values()))
            except (ArithmeticError, ValueError):
                continue
            changed = [part for part in answer if not same_by_hand(answer[part], expected[part])]
            yield step, {part: answer[part] for part in changed}
