"""Find the mistakes that explain the wrong parts of a typed answer."""

from collections.abc import Collection, Sequence
from itertools import combinations, product
from typing import Any, NamedTuple

from labkit.display.text import as_number
from labkit.practice.checking.answer_form import Parts, is_a_choice
from labkit.practice.checking.guesses import guesses
from labkit.practice.checking.matching import is_proper_rounding, same_by_hand
from labkit.practice.checking.miscounts import BY_ONE, BY_TWO, BY_UP_TO_TEN, miscount_of, miscounts
from labkit.practice.checking.writing_mistakes import (
    mistake_in_writing,
    rounding_mistake,
    slips_in_formula,
)
from labkit.practice.definitions import Mistake, Problem, parts_of, settled

SEVERAL_CAUSES = "More than one mistake can give this result. Check which of these you made:"
MOST_ALTERNATIVES = 4


class WrongAnswer(NamedTuple):
    """What one mistake does to the answer."""

    mistake: Mistake
    parts: Parts  # only those that the mistake changes, with their wrong values


class Explanation(NamedTuple):
    mistakes: list[Mistake]
    messages: list[str]  # these also give any other mistakes that would have the same result
    miswritten: list[str]  # the parts whose only fault is in how they are written
    unexplained: list[str]  # the parts that no mistake surely explains
    guessed: list[str]  # those of the unexplained parts for which a message offers a guess


def wrong_answers_of(problem: Problem) -> list[WrongAnswer]:
    return [WrongAnswer(mistake, parts_of(settled(mistake.wrong))) for mistake in problem.mistakes]


def find_mistakes(
    problem: Problem, known: Sequence[WrongAnswer], typed: Parts, wrong: list[str], written: str
) -> Explanation:
    """Explain as many of the `wrong` parts as possible."""
    finder = _MistakeFinder(problem, known, typed, wrong, written)
    # The order matters: each step looks only at the parts that earlier steps left unexplained.
    finder.find_swapped_parts()
    finder.find_known_mistakes()
    finder.find_mistakes_in_writing()
    finder.find_miscount()
    finder.find_wrong_choice()
    finder.find_guesses()
    one_for_each_message = {mistake.message: mistake for mistake in finder.found}
    return Explanation(
        mistakes=list(one_for_each_message.values()),
        messages=[_as_alternatives(causes) for causes in finder.causes],
        miswritten=finder.miswritten,
        unexplained=finder.unexplained,
        guessed=finder.guessed,
    )


class _MistakeFinder:
    """Holds the mistakes that have been found so far, and the parts that are left to explain."""

    def __init__(
        self,
        problem: Problem,
        known: Sequence[WrongAnswer],
        typed: Parts,
        wrong: list[str],
        written: str,
    ) -> None:
        self.problem = problem
        self.expected = problem.parts()
        self.typed = typed
        self.written = written
        # A mistake that explains more parts is tried sooner.
        self.known = sorted(known, key=lambda answer: len(answer.parts), reverse=True)
        self.found: list[Mistake] = []
        self.causes: list[list[Mistake]] = []  # each inner list becomes one message
        self.miswritten: list[str] = []
        self.guessed: list[str] = []
        self.unexplained = list(wrong)
        self.has_miscalculated = False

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

    def find_mistakes_in_writing(self) -> None:
        for part in list(self.unexplained):
            given, expected = self.typed[part], self.expected[part]
            slips = slips_in_formula(given, part, self.written, self.problem)
            mistake = mistake_in_writing(given, expected, self.problem.choices_for(part))
            if slips and (mistake is None or slips[0].name == "missing brackets"):
                self._accept(slips, [part])
                if slips[0].name == "missing brackets":
                    self.miswritten.append(part)
                else:
                    self.has_miscalculated = True
            elif mistake is not None:
                self._accept([mistake, *self._miscount_that_gives({part: given})], [part])
                self.miswritten.append(part)

    def find_miscount(self) -> None:
        if not self.unexplained:
            return
        fitting = [
            parts for _, parts in miscounts(self.problem, BY_ONE + BY_TWO) if self._explains(parts)
        ]
        if fitting:
            # A larger error in another count often gives the same number, so name that count too.
            steps = [
                step
                for step, parts in miscounts(self.problem, BY_UP_TO_TEN)
                if parts.keys() == fitting[0].keys() and self._explains(parts)
            ]
            self._accept([miscount_of(steps)], fitting[0])

    def find_guesses(self) -> None:
        """A guess leaves its part unexplained, so the learner is still offered further help."""
        for part in self.unexplained:
            mistaken = [
                (each.mistake, each.parts[part]) for each in self.known if part in each.parts
            ]
            if found := guesses(self.problem, part, self.typed[part], mistaken, self.found):
                self._accept(found, [])
                self.guessed.append(part)

    def find_wrong_choice(self) -> None:
        # A wrong choice may follow rightly from a wrong number, so the numbers come first.
        if self.has_miscalculated:
            return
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
            self._accept([answer.mistake, *self._rivals_of(answer)], answer.parts)

    def _accept(self, causes: Sequence[Mistake], parts: Collection[str]) -> None:
        """Any one of the `causes` explains these parts. The first is the likeliest."""
        self.found.append(causes[0])
        self.unexplained = [part for part in self.unexplained if part not in parts]
        # If another part has one of these causes too, they share a list, so nothing is said twice.
        for earlier in self.causes:
            if any(_say_the_same(one, other) for one, other in product(earlier, causes)):
                earlier.extend(causes)
                return
        self.causes.append(list(causes))

    def _rivals_of(self, answer: WrongAnswer) -> list[Mistake]:
        """The other causes that give the same numbers as this mistake."""
        numbers = {
            part: value
            for part, value in answer.parts.items()
            if not self.problem.choices_for(part)
        }
        if not numbers:
            return []
        rivals = [
            other.mistake
            for other in self.known
            if other.parts.keys() >= answer.parts.keys() and self._gives(other.parts, numbers)
        ]
        roundings = [rounding_mistake(self.typed[part], self.expected[part]) for part in numbers]
        if roundings[0] and all(roundings):
            rivals.append(roundings[0])
        return rivals + self._miscount_that_gives(numbers) + self._slips_that_give(numbers)

    def _slips_that_give(self, numbers: Parts) -> list[Mistake]:
        """Slips in a typed formula. One slip is a rival only to a mistake that changes one part."""
        if len(numbers) > 1:
            return []
        (part,) = numbers
        slips = slips_in_formula(self.typed[part], part, self.written, self.problem)
        # Almost any formula can be made right by changing a number, so that is no evidence here.
        return [slip for slip in slips if slip.name not in ("wrong number", "wrong count")]

    def _miscount_that_gives(self, numbers: Parts) -> list[Mistake]:
        steps = [
            step for step, parts in miscounts(self.problem, BY_ONE) if self._gives(parts, numbers)
        ]
        return [miscount_of(steps)] if steps else []

    def _gives(self, parts: Parts, numbers: Parts) -> bool:
        """Do these wrong `parts` fit what was typed as well as those `numbers` do?"""
        if not numbers.keys() <= parts.keys() or not self._explains(parts):
            return False
        return all(_fits_as_well(self.typed[part], parts[part], numbers[part]) for part in numbers)

    def _changes_only_choices(self, answer: WrongAnswer) -> bool:
        return all(
            is_a_choice(value, self.problem.choices_for(part))
            for part, value in answer.parts.items()
        )


def _fits_as_well(given: Any, rival: Any, first: Any) -> bool:
    """Is the typed value a rounding of the rival's value, or as near to it as to the first?"""
    value = as_number(given)
    if value is None or not isinstance(rival, float) or not isinstance(first, int | float):
        return True
    return is_proper_rounding(value, rival) or abs(value - rival) <= abs(value - first)


def _say_the_same(one: Mistake, other: Mistake) -> bool:
    """A mistake that carries through to another part has the same message, with a sentence added."""
    return one.message.startswith(other.message) or other.message.startswith(one.message)


def _as_alternatives(mistakes: Sequence[Mistake]) -> str:
    """One mistake's message, or a list of those that the learner must tell apart."""
    different: list[Mistake] = []
    for mistake in mistakes:
        if not any(_say_the_same(mistake, earlier) for earlier in different):
            different.append(mistake)
    messages = [mistake.message for mistake in different]
    if len(messages) == 1:
        return messages[0]
    items = "\n".join(f"- {message}" for message in messages[:MOST_ALTERNATIVES])
    return f"{SEVERAL_CAUSES}\n\n{items}"
