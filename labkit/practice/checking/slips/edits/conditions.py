"""Slips in comparisons, and in joining them with `and` and `or`."""

import ast
from ast import unparse
from collections.abc import Iterator
from itertools import groupby

from labkit.practice.checking.slips.edits.brackets import operands_and_operators
from labkit.practice.checking.slips.listing import Edit, Listing

COMPARISON_SIGNS = ("<", "<=", ">", ">=", "==", "!=")


def half_a_comparison(code: Listing) -> Iterator[Edit]:
    """Such as `x == 0 or 1`, and `x or y == 0`."""
    for node in code.find_all(ast.BoolOp):
        comparisons = [value for value in node.values if isinstance(value, ast.Compare)]
        halves = [
            value
            for value in node.values
            if not isinstance(value, ast.Compare | ast.BoolOp | ast.Call)
        ]
        if comparisons and halves:
            changes = {half: _completed(half, comparisons[0]) for half in halves}
            word = "and" if isinstance(node.op, ast.And) else "or"
            yield Edit("half a comparison", code.with_replaced(changes), code.line_of(node), word)


def _completed(half: ast.expr, comparison: ast.Compare) -> str:
    """The whole comparison that `half` stands for, beside this one."""
    left = unparse(comparison.left)
    sign_and_right = unparse(comparison).removeprefix(left)
    if half.col_offset > comparison.col_offset:  # the 1 in `x == 0 or 1`
        sign = sign_and_right.split()[0]
        return f"{left} {sign} {unparse(half)}"
    return unparse(half) + sign_and_right  # the x in `x or y == 0`


def if_for_elif(code: Listing) -> Iterator[Edit]:
    """Several `if`s in a row, of which the last has an `else` that was meant for them all."""
    for block in code.blocks():
        for is_an_if, statements in groupby(block, key=lambda node: isinstance(node, ast.If)):
            _first, *later = statements
            if is_an_if and later and getattr(later[-1], "orelse", None):
                lines = list(code.lines)
                for statement in later:
                    lines[statement.lineno - 1] = lines[statement.lineno - 1].replace(
                        "if", "elif", 1
                    )
                yield Edit("if for elif", "\n".join(lines), code.line_of(later[-1]))


def wrong_comparison(code: Listing) -> Iterator[Edit]:
    for comparison in code.find_all(ast.Compare):
        words = operands_and_operators(unparse(comparison))
        for index, word in enumerate(words):
            if word not in COMPARISON_SIGNS:
                continue
            for sign in COMPARISON_SIGNS:
                if sign != word:
                    new = " ".join([*words[:index], sign, *words[index + 1 :]])
                    yield code.edit("wrong comparison", comparison, new, part=word)


def and_for_or(code: Listing) -> Iterator[Edit]:
    for node in code.find_all(ast.BoolOp):
        other_word = " or " if isinstance(node.op, ast.And) else " and "
        conditions = [f"({unparse(value)})" for value in node.values]
        yield code.edit("and for or", node, other_word.join(conditions))
