"""A quiz question as a problem, whose answer is a letter.

A typed answer is saved in the student's file, so it can be marked. A click on a widget is not.
"""

from collections.abc import Sequence
from functools import partial
from random import Random
from string import ascii_uppercase as LETTERS

from labkit.practice.definitions import Case, Mistake, Problem, Question, varied

RIGHT_OPTION = 0  # in an order of options. The wrong ones are numbered from 1


def question_as_problem(name: str, question: Question, order: Sequence[int]) -> Problem:
    """The problem's "numbers" are an order of the options, so each student gets a shuffle."""
    options = len(question.wrong) + 1
    if sorted(order) != list(range(options)):
        raise ValueError(f"{name} no longer has the options that students were given.")

    def shuffled(rng: Random) -> Case:
        return tuple(rng.sample(order, options))

    return varied(partial(_with_options_in_order, name, question), *order, draw=shuffled)


def _with_options_in_order(name: str, question: Question, *order: int) -> Problem:
    options = [question.right, *question.wrong]
    lines, mistakes = [], []
    for letter, number in zip(LETTERS, order, strict=False):
        option = options[number]
        lines.append(f"- **{letter})** {option.text}")
        if number != RIGHT_OPTION:
            message = f'You chose "{option.text}". {option.why}'
            mistakes.append(Mistake(option.text, letter, message))
    label = name.removeprefix("question_").replace("_", ".")  # "question_4_2" gives "4.2"
    return Problem(
        name=name,
        title=f"quiz question {label}",
        prompt=question.text + "\n\n" + "\n".join(lines),
        answer=LETTERS[order.index(RIGHT_OPTION)],
        choices={"": list(LETTERS[: len(order)])},
        hints=(),
        working=question.right.why,
        mistakes=mistakes,
        also_right=(),
    )
