"""Slips in the numbers and indices that are written in the code."""

import ast
from ast import unparse
from collections.abc import Iterator

from labkit.practice.checking.slips.listing import Edit, Listing, arguments_of, variables_of


def number_in_quotes(code: Listing) -> Iterator[Edit]:
    quoted = [node for node in code.find_all(ast.Constant) if node.value in ("0", "1")]
    if quoted:
        text = code.with_replaced({node: str(node.value) for node in quoted})
        yield Edit("number in quotes", text, code.line_of(quoted[0]), unparse(quoted[0]))


def off_by_one(code: Listing) -> Iterator[Edit]:
    counting_calls = [
        call for call in code.find_all(ast.Call) if unparse(call.func) in ("range", "enumerate")
    ]
    for call in counting_calls:
        if len(call.args) == 1:
            yield code.edit("off by one", call, _counting_from_one(call))
    for index in _indices(code, counting_calls):
        part = unparse(code.parents[index])
        yield code.edit("off by one", index, f"({unparse(index)}) + 1", part)
        yield code.edit("off by one", index, f"({unparse(index)}) - 1", part)


def _counting_from_one(call: ast.Call) -> str:
    argument = unparse(call.args[0])
    if unparse(call.func) == "range":
        return f"range(1, {argument})"
    return f"enumerate({argument}, 1)"


def _indices(code: Listing, counting_calls: list[ast.Call]) -> list[ast.expr]:
    """The arguments of these calls, each index in square brackets, and each end of a slice."""
    indices: list[ast.expr] = []
    for call in counting_calls:
        indices += call.args
    indices += [node.slice for node in code.find_all(ast.Subscript)]
    for node in code.find_all(ast.Slice):
        indices += [end for end in (node.lower, node.upper) if end]
    return [index for index in indices if not isinstance(index, ast.Slice | ast.Tuple)]


def number_that_should_vary(code: Listing) -> Iterator[Edit]:
    """A number from the chapter's example, where a variable, a total or a length belongs."""
    numbers = [node for node in code.find_all(ast.Constant) if _may_be_from_an_example(code, node)]
    values = dict.fromkeys(node.value for node in reversed(numbers))  # each once, from the last
    for value in values:
        uses = [node for node in numbers if node.value == value]
        function = code.function_of(uses[0])
        arguments = arguments_of(function)
        total = "(" + " + ".join(arguments) + ")"
        lengths = [f"len({name})" for name in arguments]
        for new in [*variables_of(function), total, *lengths]:
            text = code.with_replaced(dict.fromkeys(uses, new))
            yield Edit("a number that should vary", text, code.line_of(uses[0]), unparse(uses[0]))


def _may_be_from_an_example(code: Listing, constant: ast.Constant) -> bool:
    """0, 1 and the numbers in a power belong to the formula itself."""
    if type(constant.value) not in (int, float) or constant.value in (0, 1):
        return False
    parent = code.parents[constant]
    is_in_a_power = isinstance(parent, ast.BinOp | ast.AugAssign) and isinstance(parent.op, ast.Pow)
    return not is_in_a_power


def wrong_number(code: Listing) -> Iterator[Edit]:
    """Try the whole numbers on each side of a whole number, and 0 or 1 in place of any other."""
    for node in code.find_all(ast.Constant):
        if not isinstance(node.value, int | float):
            continue
        is_whole = node.value % 1 == 0
        for other in (node.value - 1, node.value + 1) if is_whole else (0, 1):
            if other >= 0:
                yield code.edit("wrong number", node, f"{other:.0f}")
