"""Slips with names: one that is undefined, is from the notebook, or is the wrong one."""

import ast
import builtins
from ast import unparse
from collections.abc import Iterator
from itertools import combinations, permutations

from labkit.practice.checking.slips.listing import (
    Edit,
    Listing,
    arguments_of,
    names_read,
    variables_of,
)

# The line that imports each name that a learner may use and forget to import.
IMPORTS = {"np": "import numpy as np", "numpy": "import numpy", "math": "import math"}
IMPORTS |= {name: f"from math import {name}" for name in ("sqrt", "log", "ceil", "floor", "inf")}
IMPORTS |= {name: f"from labkit import {name}" for name in ("Counts", "sweep", "one_vs_rest")}
# Each name here is easily written in place of another in its group.
EASILY_CONFUSED = [
    ("tp", "fp", "fn", "tn"),
    ("positives", "negatives", "flagged", "total"),
    ("precision", "recall", "specificity", "fpr"),
    ("min", "max"),
    ("minimum", "maximum"),
    ("argmin", "argmax"),
    ("sum", "len"),
    ("sum", "mean"),
    ("floor", "ceil"),
    ("log", "log10", "log2"),
    ("append", "extend"),
]
METHODS = ("sum", "mean", "max", "min", "argmax", "sort")
MOST_RENAMED_TOGETHER = 3


def names_from_outside(code: Listing) -> Iterator[Edit]:
    """Names that a function reads and never sets. They come from the notebook, or are undefined."""
    defined = _names_of_definitions(code)
    for function in code.tree.body:
        if not isinstance(function, ast.FunctionDef):
            continue
        known = defined.union(variables_of(function))
        outside = [name for name in names_read(function) if name not in known]
        from_notebook = [name for name in outside if code.is_notebook_data(name)]
        yield from _notebook_variables_for_arguments(code, function, from_notebook)
        for name in outside:
            if name not in code.notebook:
                yield from _undefined_name(code, function, name)


def _names_of_definitions(code: Listing) -> set[str]:
    """Python's built-in names, and those that the code defines with `def`, `class` or `import`."""
    names = set(vars(builtins))
    names.update(getattr(node, "name", "") for node in code.nodes)
    names.update(alias.asname for alias in code.find_all(ast.alias) if alias.asname)
    return names


def _notebook_variables_for_arguments(
    code: Listing, function: ast.FunctionDef, names: list[str]
) -> Iterator[Edit]:
    """Replace several of these names with arguments at once, and then each with any variable."""
    slip = "notebook's variable for an argument"
    if len(names) > 1:
        together = names[:MOST_RENAMED_TOGETHER]
        for arguments in permutations(arguments_of(function), len(together)):
            yield _renamed(code, function, slip, dict(zip(together, arguments, strict=True)))
    for name in names:
        for variable in variables_of(function):
            yield _renamed(code, function, slip, {name: variable})


def _undefined_name(code: Listing, function: ast.FunctionDef, name: str) -> Iterator[Edit]:
    if name in IMPORTS:
        yield Edit("missing import", f"{IMPORTS[name]}\n{code.text}", IMPORTS[name], name)
    else:
        for variable in variables_of(function):
            yield _renamed(code, function, "name not defined", {name: variable})


def _renamed(
    code: Listing, function: ast.FunctionDef, slip: str, new_names: dict[str, str]
) -> Edit:
    uses = [
        node for node in ast.walk(function) if isinstance(node, ast.Name) and node.id in new_names
    ]
    text = code.with_replaced({node: new_names[node.id] for node in uses})
    return Edit(slip, text, code.line_of(uses[0]), ", ".join(new_names))


def method_not_called(code: Listing) -> Iterator[Edit]:
    """`scores.sum`, without its brackets."""
    for node in code.find_all(ast.Attribute):
        parent = code.parents[node]
        is_called = isinstance(parent, ast.Call) and parent.func is node
        if node.attr in METHODS and not is_called:
            yield code.edit("method not called", node, f"{unparse(node)}()")


def wrong_name(code: Listing) -> Iterator[Edit]:
    for node in code.find_all(ast.Name):
        variables = variables_of(code.function_of(node))
        if node.id in variables:
            others = [variable for variable in variables if variable != node.id]
        else:
            others = _easily_confused_with(node.id)
        for other in others:
            yield code.edit("wrong name", node, other)


def arguments_swapped(code: Listing) -> Iterator[Edit]:
    """Two of the function's arguments, each used wherever the other belongs."""
    function = code.find_all(ast.FunctionDef)[0]
    for one, other in combinations(arguments_of(function), 2):
        if one in names_read(function) and other in names_read(function):
            yield _renamed(code, function, "arguments swapped", {one: other, other: one})


def wrong_pair_returned(code: Listing) -> Iterator[Edit]:
    """In place of `return a, b`, return any one variable, or any two."""
    for statement in code.find_all(ast.Return):
        pair = statement.value
        if not (isinstance(pair, ast.Tuple) and len(pair.elts) == 2):
            continue
        if not all(isinstance(item, ast.Name) for item in pair.elts):
            continue
        variables = variables_of(code.function_of(pair))
        for variable in variables:
            yield code.edit("wrong name", pair, variable)
        for first, second in permutations(variables, 2):
            yield code.edit("wrong name", pair, f"{first}, {second}")


def wrong_attribute(code: Listing) -> Iterator[Edit]:
    for node in code.find_all(ast.Attribute):
        for other in _easily_confused_with(node.attr):
            yield code.edit("wrong name", node, f"({unparse(node.value)}).{other}", part=node.attr)


def _easily_confused_with(name: str) -> list[str]:
    others: list[str] = []
    for group in EASILY_CONFUSED:
        if name in group:
            others += [other for other in group if other != name]
    return others
