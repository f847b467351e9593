"""Slips with lists and tuples, and with built-in functions such as `sorted` and `zip`."""

import ast
import re
from ast import unparse
from collections.abc import Iterator
from itertools import permutations

from labkit.practice.checking.slips.listing import Edit, Listing, texts_of

COPY_THEN_INDEX = re.compile(r"(?P<matrix>\w+)\[:\]\[(?P<column>\w+)\]")
SET_OF_SORTED = re.compile(r"set\(sorted\((?P<values>\w+)(?P<options>.*)\)\)")
MOST_ITEMS_REORDERED = 4  # five items already have 120 orders


def row_for_a_column(code: Listing) -> Iterator[Edit]:
    """`matrix[:][0]`."""
    for node in code.find_all(ast.Subscript):
        if match := COPY_THEN_INDEX.fullmatch(unparse(node)):
            column = f"[_row[{match['column']}] for _row in {match['matrix']}]"
            yield code.edit("a row for a column", node, column)


def misused_functions(code: Listing) -> Iterator[Edit]:
    """`round(x, 2)`, `set(sorted(x))`, and `zip` where every pair is needed."""
    for call in code.find_all(ast.Call):
        name, arguments = unparse(call.func), texts_of(call.args)
        if name in ("round", "np.round") and len(arguments) == 2:
            yield code.edit("rounded", call, f"({arguments[0]})")
        elif match := SET_OF_SORTED.fullmatch(unparse(call)):
            new = f"sorted(set({match['values']}){match['options']})"
            yield code.edit("order lost", call, new)
        elif name == "zip" and len(arguments) == 2:
            every_pair = f"[(_a, _b) for _a in {arguments[0]} for _b in {arguments[1]}]"
            yield code.edit("zip for nested loops", call, every_pair)


def items_in_the_wrong_order(code: Listing) -> Iterator[Edit]:
    for node in code.find_all(ast.Tuple) + code.find_all(ast.List):
        if len(node.elts) > MOST_ITEMS_REORDERED:
            continue
        _present_order, *other_orders = permutations(texts_of(node.elts))
        for order in other_orders:
            text = code.with_replaced(dict(zip(node.elts, order, strict=True)))
            yield Edit("wrong order", text, code.line_of(node), unparse(node))


def wrong_sorting(code: Listing) -> Iterator[Edit]:
    for call in code.find_all(ast.Call):
        name, text = unparse(call.func), unparse(call)
        if name == "sorted" or name.endswith(".sort"):
            yield code.edit("wrong direction", call, _sorted_the_other_way(call))
        if text.startswith("sorted(") and call.args:
            values = call.args[0]
            yield code.edit("repeats kept", values, f"set({unparse(values)})", part=text)


def _sorted_the_other_way(call: ast.Call) -> str:
    text = unparse(call)
    if "reverse=True" in text:
        return text.replace("reverse=True", "reverse=False")
    if call.args or call.keywords:
        return text.removesuffix(")") + ", reverse=True)"
    return text.removesuffix(")") + "reverse=True)"
