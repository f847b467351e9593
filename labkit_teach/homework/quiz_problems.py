"""A quiz question as a problem, whose answer is a letter.

A typed answer is saved in the student's file, so it can be marked. A click on a widget is not.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from string import ascii_uppercase as LETTERS

from labkit.practice.checking.written_choices import letters_of
from labkit.practice.definitions import Case, Mistake, Problem, Question, varied
from labkit_teach.homework.assignment import Item
from labkit_teach.homework.option_matching import options_now

START_OF_OPTION = re.compile(r"\n- \*\*[A-Z]\)\*\* ")  # in a prompt


@dataclass(frozen=True)
class ShownOption:
    """An option in the words that students were shown, with what the key says of it today."""

    wordings: Sequence[str]  # the latest comes last
    is_right: bool
    why: str


def question_as_problem(item: Item, question: Question) -> Problem:
    """The problem's "numbers" are an order of the options, so each student gets a shuffle."""
    options = []
    for number, option in enumerate(options_now(item, question)):
        wordings = item.options[number] if item.options else [option.text]
        options.append(ShownOption(wordings, option is question.right, option.why))

    def in_order(*order: int) -> Problem:
        return _problem(item.name, question, [options[number] for number in order])

    def shuffled(rng: Random) -> Case:
        return tuple(rng.sample(item.order, len(item.order)))

    return varied(in_order, *item.order, draw=shuffled)


def read_prompt(prompt: str) -> tuple[str, list[str]]:
    """The question in a prompt, and the words of its options from A on."""
    question, *options = START_OF_OPTION.split(prompt)
    return question.strip(), options


def _problem(name: str, question: Question, options: Sequence[ShownOption]) -> Problem:
    letters = letters_of({LETTERS[place]: each.wordings for place, each in enumerate(options)})
    lines, mistakes = [], []
    for letter, option in zip(letters, options, strict=True):
        words = option.wordings[-1]
        lines.append(f"- **{letter})** {words}")
        if option.is_right:
            answer = letter
        else:
            mistakes.append(Mistake(words, letter, f'You chose "{words}". {option.why}'))
    label = name.removeprefix("question_").replace("_", ".")  # "question_4_2" gives "4.2"
    return Problem(
        name=name,
        title=f"quiz question {label}",
        prompt=question.text + "\n\n" + "\n".join(lines),
        answer=answer,
        choices={"": letters},
        working=question.right.why,
        mistakes=mistakes,
    )
