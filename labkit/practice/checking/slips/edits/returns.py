"""Slips that keep a function from returning its result."""

import ast
from ast import unparse
from collections.abc import Iterator

from labkit.practice.checking.slips.listing import Edit, Listing, names_set, texts_of

MOST_RESULTS_TRIED = 12  # of the values that a function prints or sets


def stub_left_in(code: Listing) -> Iterator[Edit]:
    if stubs := _stub_returns(code):
        yield Edit("stub left in", code.without(stubs))


def print_returned(code: Listing) -> Iterator[Edit]:
    """`return print(result)`."""
    for node in code.find_all(ast.Return):
        if unparse(node).startswith("return print("):
            text = code.text.replace("return print(", "return (")
            yield Edit("print returned", text, code.line_of(node))
            return  # this one edit mends them all


def no_return(code: Listing) -> Iterator[Edit]:
    """The function prints its result, or leaves it in a variable."""
    stubs = _stub_returns(code)
    returns_for_prints = _returns_for_prints(code)
    slip = "stub left in" if stubs else "no return"
    for function in code.find_all(ast.FunctionDef):
        last = function.body[-1]
        if isinstance(last, ast.Return) and last not in stubs:
            continue
        yield Edit("no return", code.with_replaced(returns_for_prints))
        endings = list(returns_for_prints.values())
        endings += [f"return {name}" for name in names_set(function)]
        endings = endings[-MOST_RESULTS_TRIED:]
        endings.append(f"return {unparse(last)}")
        for ending in endings:
            yield Edit(slip, code.with_inserted_after(last, [ending], removing=stubs))


def _stub_returns(code: Listing) -> list[ast.Return]:
    return [node for node in code.find_all(ast.Return) if unparse(node) == "return ..."]


def _returns_for_prints(code: Listing) -> dict[ast.Expr, str]:
    """For each `print`, a statement that returns what it prints, without any words of text."""
    returns = {}
    for statement in code.find_all(ast.Expr):
        call = statement.value
        if isinstance(call, ast.Call) and unparse(call).startswith("print(") and call.args:
            values = [argument for argument in call.args if not _is_text(argument)]
            returns[statement] = "return " + ", ".join(texts_of(values))
    return returns


def _is_text(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)
