"""Judge an answer worked by hand, part by part."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any

from labkit.display.text import as_number
from labkit.practice.checking.attempt import BLANK, Result, as_data
from labkit.practice.checking.matching import (
    by_part,
    is_cut_short,
    is_proper_rounding,
    same_by_hand,
)
from labkit.practice.checking.verdict import Verdict
from labkit.practice.definitions import Between, Mistake, Problem, parts_of, settled

Parts = dict[str, Any]
Wrong = tuple[Mistake, Parts]  # with the parts that it gets wrong

UNFINISHED = "Some parts are still to do."
UNKNOWN = "That is not a mistake that I know."
A_CHOICE = "At least one of your choices is wrong. Go through each one's reason again."
FORM = Mistake("not the stub's form", None, "Keep the form of the stub, and replace each `...`.")
UNREADABLE = Mistake(
    "not a number", None, 'I cannot read that as a number. Write it like 0.125, 1 / 8 or "12.5%".'
)
PERCENTAGE = Mistake(
    "a percentage",
    None,
    'That looks like a percentage. Divide by 100, or write it with its sign, like "12.5%".',
)
CUT_SHORT = Mistake(
    "too few digits",
    None,
    "If you rounded that, keep more digits: give three significant figures. If it is exact, go "
    "over your working.",
)
TENFOLD = Mistake(
    "out by ten", None, "The digits are right, and it is out by a factor of ten. Count your zeros."
)
TRANSPOSED = Mistake("digits swapped", None, "Two digits seem to have changed places as you typed.")
NOT_WHOLE = Mistake("not rounded", None, "You are within one of it, but it is a whole number.")


def judge_problem(exercise: Problem, result: Result, written: str = "") -> Verdict:
    """Judge `attempt_value`'s result, from the code `written`. The feedback never holds the answer."""
    if "error" in result:
        return Verdict("wrong", 0, FORM.message, f"{result['error']}: {result['detail']}", [FORM])
    wanted, given = exercise.parts(), result["value"]
    if given in (None, BLANK):
        return Verdict("not attempted")
    typed = parts_of(given) if "" in wanted else by_part(given, wanted)
    if not typed or typed.keys() - wanted.keys():
        return Verdict("wrong", diagnosis=FORM.message, mistakes=[FORM])
    blank = [part for part in wanted if typed.get(part) in (None, BLANK)]
    if len(blank) == len(wanted):
        return Verdict("not attempted")
    known = [(mistake, parts_of(settled(mistake.wrong))) for mistake in exercise.mistakes]
    right = [
        part
        for part in wanted
        if part not in blank
        and _is_right(typed[part], wanted[part], [made[part] for _, made in known if part in made])
    ]
    if len(right) == len(wanted):
        return Verdict("correct", 1.0)
    # Choices are judged together, once all are made. Singly, each could be found by trying.
    choices = [part for part in wanted if exercise.choices_for(part)]
    wrong = [part for part in wanted if part not in right + blank]
    judged = [part for part in wrong if part not in choices or not set(choices) & set(blank)]
    found, unexplained = _recognise(exercise, known, typed, judged, written)
    groups = {"right:": right, "look again:": wrong} if len(wanted) > 1 else {}
    listed = {name: [p for p in parts if p not in choices] for name, parts in groups.items()}
    lines = [f"{name:12}{', '.join(p)}" for name, p in (listed | {"to do:": blank}).items() if p]
    if lines and set(choices) - set(blank):
        lines.append("A choice is never listed as right or wrong.")
    messages = [mistake.message for mistake in found]
    if numbers := [part for part in unexplained if part not in choices]:
        messages.append(f"As for `{numbers[0]}`: {UNKNOWN}" if found else UNKNOWN)
    elif unexplained and not found:
        messages.append(A_CHOICE)
    return Verdict(
        "wrong",
        len(right) / len(wanted),
        "\n\n".join(messages) or UNFINISHED,
        "\n".join(lines),
        found,
        right_parts=listed.get("right:", ()),
        is_unfinished=not judged,
        is_unexplained=bool(numbers),
        missed_a_choice=any(_is_a_choice(typed[p], exercise.choices_for(p)) for p in judged),
    )


def _is_right(given: Any, expected: Any, mistaken: Sequence[Any]) -> bool:
    """A last digit that is off is forgiven, unless the value is nearer still to a known mistake."""
    value = None if isinstance(expected, Between) else as_number(given)
    if value is not None and isinstance(as_data(expected), float):
        rivals = [rival for rival in mistaken if isinstance(as_data(rival), int | float)]
        nearer = [rival for rival in rivals if abs(value - rival) < abs(value - expected) - 1e-12]
        if any(same_by_hand(value, rival) for rival in nearer):
            is_theirs = any(math.isclose(value, rival) for rival in nearer)
            return (
                not is_theirs
                and same_by_hand(given, expected)
                and is_proper_rounding(value, expected)
            )
    return same_by_hand(given, expected)


def _recognise(
    exercise: Problem, known: Sequence[Wrong], typed: Parts, wrong: list[str], written: str
) -> tuple[list[Mistake], list[str]]:
    """The mistakes that explain the wrong parts, and the parts that none explains."""
    wanted, found = exercise.parts(), list[Mistake]()

    def explains(made: Parts) -> bool:
        return bool({*made} & {*wrong}) and all(same_by_hand(typed.get(p), made[p]) for p in made)

    def take(candidates: Iterable[Wrong]) -> None:
        nonlocal wrong
        for mistake, made in candidates:
            if explains(made):
                found.append(mistake)
                wrong = [part for part in wrong if part not in made]

    def as_typed(slip: Mistake | None, part: str) -> None:
        if slip:
            found.append(slip)
            wrong.remove(part)

    known = sorted(known, key=lambda each: -len(each[1]))  # the most parts first
    for one, other in combinations([p for p in wrong if not exercise.choices_for(p)], 2):
        if explains(swapped := {one: wanted[other], other: wanted[one]}):
            take(each for each in known if each[1].keys() >= swapped.keys())
            message = f"`{one}` and `{other}` have changed places."
            take([(Mistake("parts swapped", None, message), swapped)])
            known = [each for each in known if not each[1].keys() & swapped.keys()]
    of_choices = [
        (mistake, made)
        for mistake, made in known
        if all(_is_a_choice(value, exercise.choices_for(part)) for part, value in made.items())
    ]
    take(each for each in known if each not in of_choices)
    for part in list(wrong):
        slip = _missing_brackets(typed[part], wanted[part], written)
        as_typed(
            slip or _slip_in_writing(typed[part], wanted[part], exercise.choices_for(part)), part
        )
    if miscounts := [each for each in (_miscounts(exercise) if wrong else ()) if explains(each[1])]:
        suspects = " or ".join(dict.fromkeys(f"**{what}**" for what, _ in miscounts))
        message = f"That is what comes of one count being off by one. Count again: {suspects}."
        take([(Mistake("a miscount", None, message), miscounts[0][1])])
    # A choice may follow rightly from a wrong number. And to name more than one would list them.
    if all(map(exercise.choices_for, wrong)):
        take([each for each in of_choices if explains(each[1])][:1])
    return list({mistake.message: mistake for mistake in found}.values()), wrong


def _miscounts(exercise: Problem) -> Iterator[tuple[str, Parts]]:
    """Each count that can be off by one, with the parts of the answer that then change."""
    if not exercise.from_counts:
        return
    wanted, steps = exercise.parts(), [(step.what, settled(step.value)) for step in exercise.steps]
    counts = {what: value for what, value in steps if isinstance(value, int)}
    for what, count in counts.items():
        for miscount in (count - 1, count + 1) if count else (1,):
            try:
                made = parts_of(exercise.from_counts(*(counts | {what: miscount}).values()))
            except (ArithmeticError, ValueError):
                continue
            yield what, {p: v for p, v in made.items() if not same_by_hand(v, wanted[p])}


def _is_a_choice(given: Any, choices: Sequence[Any]) -> bool:
    return any(same_by_hand(given, choice) for choice in choices)


def _missing_brackets(given: Any, expected: Any, written: str) -> Mistake | None:
    if not (written and isinstance(given, int | float) and isinstance(expected, int | float)):
        return None
    from labkit.practice.checking.slips import arithmetic, kinds  # seldom needed

    for sum_, value in arithmetic.regrouped(written, given):
        if same_by_hand(value, expected):
            return kinds.as_mistake("missing brackets", sum_, "")
    return None


def _unswapped(value: float) -> Iterator[str]:
    """With two neighbouring digits exchanged. Of fewer than three, that is too often chance."""
    text = f"{value:.10g}"
    if len(text.replace(".", "").strip("-0")) >= 3:
        for pair in re.finditer(r"(?=([1-9])([1-9]))", text):
            yield text[: pair.start()] + pair[2] + pair[1] + text[pair.start() + 2 :]


def _slip_in_writing(given: Any, expected: Any, choices: Sequence[Any]) -> Mistake | None:
    """A fault in how a part is written, and not in how it was worked out."""
    if choices:
        if _is_a_choice(given, choices):
            return None
        listed = ", ".join(f"`{choice!r}`".replace("'", '"') for choice in choices)
        return Mistake("not one of the choices", None, f"The choices are {listed}.")
    if isinstance(expected, list) and isinstance(given, list) and len(given) == len(expected):
        if same_by_hand(given[::-1], expected):
            return Mistake("wrong order", None, "The right values are in the opposite order.")
        pairs = [pair for pair in zip(given, expected, strict=True) if not same_by_hand(*pair)]
        slips = [_slip_in_writing(*pair, ()) for pair in pairs]
        return slips[0] if all(slips) else None
    if isinstance(expected, list):
        return Mistake("not the stub's form", None, f"That part takes {len(expected)} values.")
    if isinstance(expected, bool | str | set):
        return None
    if (value := as_number(given)) is None:
        return UNREADABLE
    if same_by_hand(round(value / 100, 12), expected):
        return PERCENTAGE
    if isinstance(expected, Between):
        return None  # other digits would fall in a range by chance
    if value and any(same_by_hand(round(value * shift, 12), expected) for shift in (10, 0.1)):
        return TENFOLD
    if math.isfinite(value) and any(same_by_hand(other, expected) for other in _unswapped(value)):
        return TRANSPOSED
    if isinstance(expected, int):
        return NOT_WHOLE if abs(value - expected) < 1 else None
    return CUT_SHORT if is_cut_short(value, expected) else None
