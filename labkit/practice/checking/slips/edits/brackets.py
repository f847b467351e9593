"""Slips with the brackets of a formula."""

import ast
import re
from ast import unparse
from collections.abc import Iterator
from itertools import combinations, product

from labkit.practice.checking.slips.listing import Edit, Listing

MOST_OPERANDS = 10  # brackets are tried only among the first operands of a longer formula


def wrong_brackets(code: Listing) -> Iterator[Edit]:
    for node in code.find_all(ast.BinOp):
        formula, parent = unparse(node), code.parents[node]
        is_in_brackets = f"({formula})" in unparse(parent)
        if isinstance(parent, ast.BinOp) and not is_in_brackets:
            continue  # it is part of a longer formula, which is tried as a whole
        for bracketed in ways_to_add_brackets(formula):
            yield code.edit("missing brackets", node, bracketed)
        if is_in_brackets and isinstance(parent, ast.BinOp | ast.Call):
            for closed_sooner in _ways_to_close_sooner(formula):
                new = unparse(parent).replace(f"({formula})", closed_sooner, 1)
                yield code.edit("brackets misplaced", parent, new)


def ways_to_add_brackets(formula: str) -> Iterator[str]:
    """The formula with one more pair of brackets, and then with a pair each side of `*` or `/`."""
    words = operands_and_operators(formula)
    # The operands have the even indices, and the operators have the odd ones.
    end = min(len(words), 2 * MOST_OPERANDS)
    for first, last in combinations(range(0, end, 2), 2):
        is_the_whole_formula = first == 0 and last == len(words) - 1
        if not is_the_whole_formula:
            yield _bracketed(words, [(first, last)])
    for operator in range(1, end, 2):
        if words[operator] not in ("*", "/"):
            continue
        left_end, right_start = operator - 1, operator + 1
        # Each pair of brackets holds at least two operands.
        left_starts = range(0, left_end, 2)
        right_ends = range(right_start + 2, end, 2)
        for left_start, right_end in product(left_starts, right_ends):
            yield _bracketed(words, [(left_start, left_end), (right_start, right_end)])


def operands_and_operators(formula: str) -> list[str]:
    """Split "a * (b + c)" into "a", "*" and "(b + c)". It must be spaced as `unparse` spaces it."""
    words: list[str] = []
    for word in formula.split(" "):
        if words and _has_an_open_bracket(words[-1]):
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words


def _has_an_open_bracket(text: str) -> bool:
    opened = len(re.findall(r"[(\[{]", text))
    closed = len(re.findall(r"[)\]}]", text))
    return opened > closed


def _bracketed(words: list[str], spans: list[tuple[int, int]]) -> str:
    """Join the words, with brackets from the first to the last index of each span."""
    words = list(words)
    for first, last in spans:
        words[first] = "(" + words[first]
        words[last] = words[last] + ")"
    return " ".join(words)


def _ways_to_close_sooner(formula: str) -> Iterator[str]:
    """For "a + b + c": "(a) + b + c", and then "(a + b) + c"."""
    words = operands_and_operators(formula)
    for operator in range(1, len(words), 2):
        yield _bracketed(words, [(0, operator - 1)])
