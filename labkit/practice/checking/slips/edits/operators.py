"""Slips with the operators of arithmetic."""

import ast
import re
from ast import unparse
from collections.abc import Iterator

from labkit.practice.checking.slips.listing import Edit, Listing, without_repeats

MISSING_OPERATIONS = [
    ("square missing", "{} ** 2"),
    ("root missing", "{} ** 0.5"),
    ("wrong sign", "-{}"),
    ("the other share", "1 - {}"),
    ("a 2 missing", "2 * {}"),
    ("a 2 missing", "{} / 2"),
]


def misused_operators(code: Listing) -> Iterator[Edit]:
    """Uses of `^`, `//` and `*` that do not do what a beginner expects."""
    for node in code.find_all(ast.BinOp):
        left, right = unparse(node.left), unparse(node.right)
        is_a_product = isinstance(node.op, ast.Mult)
        if isinstance(node.op, ast.BitXor) and isinstance(node.right, ast.Constant | ast.BinOp):
            # `**` is worked out much sooner than `^`, so try both ways to read the line.
            yield Edit("^ for a power", code.text.replace(" ^ ", " ** "), code.line_of(node))
            yield code.edit("^ for a power", node, f"(({left}) ** ({right}))")
        elif isinstance(node.op, ast.FloorDiv):
            yield code.edit("// for /", node, f"(({left}) / ({right}))")
        elif is_a_product and left.startswith("[["):  # such as `[[0, 0]] * 2`
            row = left[1:-1]
            yield code.edit("one row shared", node, f"[{row} for _ in range({right})]")
        elif is_a_product and left == "100":
            yield code.edit("a percentage", node, f"({right})")
        elif is_a_product and right == "100":
            yield code.edit("a percentage", node, f"({left})")


def doubled_instead_of_squared(code: Listing) -> Iterator[Edit]:
    """`beta * 2` for `beta ** 2`, wherever that name is doubled."""
    times_two = r" \* 2\b(?!\.)"  # and not, for example, times 2.5
    for name in without_repeats(re.findall(rf"\b(\w+){times_two}", code.text)):
        text = re.sub(rf"\b{name}{times_two}", f"{name} ** 2", code.text)
        yield Edit("* for **", text, part=name)


def wrong_operations(code: Listing) -> Iterator[Edit]:
    """For each operation, try the other operators, its sides swapped, and each side alone."""
    for node in code.find_all(ast.BinOp):
        left, right = f"({unparse(node.left)})", f"({unparse(node.right)})"
        operators = ["+", "-", "*", "/"]
        if right == "(2)":
            operators.append("**")
        for operator in operators:
            yield code.edit("wrong operator", node, f"({left} {operator} {right})")
        if isinstance(node.op, ast.Sub):
            yield code.edit("wrong order", node, f"({right} - {left})")
        elif isinstance(node.op, ast.Div):
            yield code.edit("wrong order", node, f"({right} / {left})")
        yield code.edit("a term too many", node, left, part=unparse(node.right))
        yield code.edit("a term too many", node, right, part=unparse(node.left))


def missing_operations(code: Listing) -> Iterator[Edit]:
    """Try one more operation on each number that the code works out, or reads from a variable."""
    for node in code.nodes:
        if not _may_be_a_number(code, node):
            continue
        value = f"({unparse(node)})"
        for slip, form in MISSING_OPERATIONS:
            yield code.edit(slip, node, f"({form.format(value)})")


def _may_be_a_number(code: Listing, node: ast.AST) -> bool:
    """A result of arithmetic, or a value that is used in arithmetic or is returned."""
    if isinstance(node, ast.BinOp):
        return True
    is_a_value = isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.Constant)
    if isinstance(node, ast.Constant) and not isinstance(node.value, float):
        return False
    return is_a_value and isinstance(code.parents[node], ast.BinOp | ast.Return)
