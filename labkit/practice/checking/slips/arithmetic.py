"""Missing brackets in a formula that was typed as an answer, such as `300 / 300 + 1200`."""

import ast
from collections.abc import Iterator

from labkit.practice.checking.slips.edits.brackets import ways_to_add_brackets
from labkit.practice.checking.slips.listing import Listing

ARITHMETIC = ast.BinOp | ast.UnaryOp | ast.Constant | ast.operator | ast.unaryop
LONGEST_FORMULA = 300  # characters


def values_with_brackets(written: str, value: float) -> Iterator[tuple[str, float]]:
    """Each formula in this code that equals `value`, with each value that brackets can give it."""
    for formula in _formulas_in(written):
        # If the divisor has its brackets already, a further pair would fit only by chance.
        if _has_a_bracketed_divisor(formula) or _value_of(formula) != value:
            continue
        for bracketed in _with_brackets(formula):
            other_value = _value_of(bracketed)
            if other_value is not None:
                yield formula, other_value


def _formulas_in(written: str) -> Iterator[str]:
    try:
        tree = ast.parse(written)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp) and _is_short(node):
            yield ast.unparse(node)


def _is_short(node: ast.expr) -> bool:
    is_on_one_line = node.end_lineno == node.lineno
    return is_on_one_line and (node.end_col_offset or 0) - node.col_offset < LONGEST_FORMULA


def _has_a_bracketed_divisor(formula: str) -> bool:
    """A divisor before a power does not count: `a / (b + c) ** 0.5` may still need brackets."""
    _, _, after_the_last_power = formula.rpartition("**")
    return "/ (" in after_the_last_power


def _with_brackets(formula: str) -> Iterator[str]:
    code = Listing(formula, {})
    for node in code.find_all(ast.BinOp):
        for bracketed in ways_to_add_brackets(ast.unparse(node)):
            yield code.with_replaced({node: bracketed})


def _value_of(formula: str) -> float | None:
    """Only numbers and operators are worked out, and in floats, so this is safe and quick."""
    try:
        tree = ast.parse(formula, mode="eval")
        for node in ast.walk(tree.body):
            if not isinstance(node, ARITHMETIC):
                return None
            if isinstance(node, ast.Constant):
                node.value = float(node.value)  # type: ignore[arg-type]
        return float(eval(compile(tree, "<formula>", "eval")))
    except (ArithmeticError, SyntaxError, TypeError, ValueError):
        return None
