"""Ways to guess a quiz's answers from the form of the options. Run it to see how each one does."""

import math
import re
import sys
from dataclasses import dataclass

from tests.chapters import COURSE, NAMES

WORDS = {
    "gives a reason": r"because|since|(?<=, )(as|so|given)|(?<=: )\w+",
    "hedges": r"may|might|could|can|probably|perhaps|likely|usually|often|about|roughly|nearly"
    r"|almost|some|somewhere|something|most|little",
    "is absolute": r"always|never|all|every|none|nothing|nobody|nowhere|only|must|cannot|exactly",
}


def longest(texts):
    return {text for text in texts if len(text) == max(map(len, texts))}


def shortest(texts):
    return {text for text in texts if len(text) == min(map(len, texts))}


def longest_or_shortest(texts):
    return longest(texts) | shortest(texts)


def second_longest(texts):
    return longest(set(texts) - longest(texts))


def second_shortest(texts):
    return shortest(set(texts) - shortest(texts))


def in_place(index):
    return lambda texts: set(texts[index : index + 1])


def with_words(pattern):
    return lambda texts: {text for text in texts if re.search(rf"(?i)\b({pattern})\b", text)}


def opposite_of(rule):
    return lambda texts: set(texts) - rule(texts)


# A rule takes the options' texts, in the order shown, and returns those that it would choose from.
FORMS = {
    "is longest": longest,
    "is shortest": shortest,
    "is longest or shortest": longest_or_shortest,
    "is second longest": second_longest,
    "is second shortest": second_shortest,
    **{f"is option {letter}": in_place(index) for index, letter in enumerate("abcd")},
    **{name: with_words(pattern) for name, pattern in WORDS.items()},
}
RULES = {
    **{f"pick what {name}": rule for name, rule in FORMS.items()},
    **{f"avoid what {name}": opposite_of(rule) for name, rule in FORMS.items()},
}


@dataclass(frozen=True)
class Result:
    right: float  # how many questions the rule gets right, on average
    by_chance: float  # how many a random guess gets right
    standard_error: float  # of `right`, if each right option had been chosen at random

    @property
    def lead(self):
        """How far the rule is above chance, in standard errors."""
        if self.standard_error == 0:
            return 0.0
        return (self.right - self.by_chance) / self.standard_error


def result_of(rule, questions):
    """The guesser picks at random from what the rule leaves, or from all if it leaves nothing."""
    right = by_chance = variance = 0
    for question in questions:
        texts = [option.text for option in question.options()]
        left = rule(texts) or texts
        if question.right.text in left:
            right += 1 / len(left)
        by_chance += 1 / len(texts)
        variance += 1 / (len(texts) * len(left)) - 1 / len(texts) ** 2
    return Result(right, by_chance, math.sqrt(variance))


def questions_of(names):
    return [question for name in names for question in COURSE.chapter(name).questions]


if __name__ == "__main__":
    asked = questions_of(sys.argv[1:] or NAMES)
    for name, rule in RULES.items():
        result = result_of(rule, asked)
        print(f"{name:35} {result.right / len(asked):4.0%} {result.lead:+5.1f} standard errors")
