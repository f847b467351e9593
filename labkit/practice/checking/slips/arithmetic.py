"""Missing brackets in a sum that was typed as an answer, such as `300 / 300 + 1200`."""

import ast
from collections.abc import Iterator

from labkit.practice.checking.slips.expressions import groupings
from labkit.practice.checking.slips.listing import Listing

ARITHMETIC = ast.BinOp | ast.UnaryOp | ast.Constant | ast.operator | ast.unaryop
LONGEST = 300  # characters


def values_with_brackets(written: str, value: float) -> Iterator[tuple[str, float]]:
    """Each sum in this code that comes to `value`, with what it would come to if bracketed."""
    try:
        sums = [node for node in ast.walk(ast.parse(written)) if isinstance(node, ast.BinOp)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    for text in (ast.unparse(node) for node in sums if _is_short(node)):
        # Where the divisor has its brackets already, a further pair would fit only by chance.
        if "/ (" not in text.rpartition("**")[2] and _value(text) == value:
            code = Listing(text, {})
            for node in code.each(ast.BinOp):
                for grouping in groupings(ast.unparse(node)):
                    if (other := _value(code.replaced({node: grouping}))) is not None:
                        yield text, other


def _is_short(node: ast.expr) -> bool:
    return node.end_lineno == node.lineno and (node.end_col_offset or 0) - node.col_offset < LONGEST


def _value(text: str) -> float | None:
    """Numbers and operators alone are worked out, and in floats, so this is safe and quick."""
    try:
        tree = ast.parse(text, mode="eval")
        for node in ast.walk(tree.body):
            if not isinstance(node, ARITHMETIC):
                return None
            if isinstance(node, ast.Constant):
                node.value = float(node.value)  # type: ignore[arg-type]
        return float(eval(compile(tree, "<sum>", "eval")))
    except (ArithmeticError, SyntaxError, TypeError, ValueError):
        return None
