"""Slips in giving a variable its value."""

import ast
import re
from ast import unparse
from collections.abc import Iterator

from labkit.practice.checking.slips.listing import (
    Edit,
    Listing,
    arguments_of,
    names_read,
    names_set,
    variables_of,
)

# These methods change a list and return None.
CHANGES_A_LIST = re.compile(r"(?P<list>.+)\.(?P<method>sort|append|reverse)\((?P<arguments>.*)\)")
# These functions return a new value and leave their argument as it is.
RETURNS_A_NEW_VALUE = re.compile(
    r"(sorted|np\.\w*(sort|clip|array)|set|max|min)\((?P<argument>\w+)"
)


def set_instead_of_added(code: Listing) -> Iterator[Edit]:
    """`count =+ 1` or `count = 1` in a loop, where `count += 1` is meant."""
    in_loops = [node for node in code.find_all(ast.Assign) if code.is_in_a_loop(node)]
    # These slips are usually repeated, so first undo each everywhere at once.
    with_plus = [node for node in in_loops if unparse(node.value).startswith("+")]
    if with_plus:
        yield _add_instead(code, "=+ for +=", with_plus)
    set_to_one = [node for node in in_loops if unparse(node.value) == "1"]
    if set_to_one:
        yield _add_instead(code, "= for +=", set_to_one)
    for node in in_loops:
        yield _add_instead(code, "= for +=", [node])


def _add_instead(code: Listing, slip: str, assignments: list[ast.Assign]) -> Edit:
    changes = {node: unparse(node).replace(" = ", " += ", 1) for node in assignments}
    first = assignments[0]
    return Edit(slip, code.with_replaced(changes), code.line_of(first), unparse(first.targets[0]))


def none_kept(code: Listing) -> Iterator[Edit]:
    """`ranked = scores.sort()`, or `return scores.sort()`."""
    for node in code.nodes:
        if not isinstance(node, ast.Assign | ast.Return) or node.value is None:
            continue
        call = CHANGES_A_LIST.fullmatch(unparse(node.value))
        if not call or call["list"] in ("np", "numpy"):  # np.sort does return its result
            continue
        method = call["method"]
        target = unparse(node.targets[0]) if isinstance(node, ast.Assign) else "_changed"
        new = f"{target} = list({call['list']}); {target}.{method}({call['arguments']})"
        if isinstance(node, ast.Assign):
            yield code.edit("None kept", node, new, part=f".{method}()")
        else:
            yield code.edit("None returned", node, f"{new}; return {target}", part=f".{method}()")


def argument_overwritten(code: Listing) -> Iterator[Edit]:
    """`recall = 0.5`, in a function that is given `recall`."""
    for function in code.find_all(ast.FunctionDef):
        arguments = set(arguments_of(function))
        overwriting = []
        for node in function.body:
            if not isinstance(node, ast.Assign):
                continue
            sets_an_argument = any(name in arguments for name in names_set(node))
            reads_an_argument = any(name in arguments for name in names_read(node.value))
            if sets_an_argument and not reads_an_argument:
                overwriting.append(node)
        if overwriting:
            line = code.line_of(overwriting[0])
            yield Edit("argument overwritten", code.without(overwriting), line)


def results_not_kept(code: Listing) -> Iterator[Edit]:
    """Lines that work something out and assign it to nothing, such as `total + 1` or `tp == 0`."""
    assignments = {}
    for node in code.find_all(ast.Expr):
        text, value = unparse(node), node.value
        if re.match(r"\w+ == ", text):
            yield code.edit("== for =", node, text.replace(" == ", " = ", 1))
        elif text.startswith(("+", "-")):
            yield Edit("a sum broken over lines", _joined_to_the_line_above(code, node), text)
        elif isinstance(value, ast.BinOp) and isinstance(value.left, ast.Name):
            assignments[node] = f"{value.left.id} = {text}"
        elif call := RETURNS_A_NEW_VALUE.match(text):
            assignments[node] = f"{call['argument']} = {text}"
    if assignments:
        first = next(iter(assignments))
        yield Edit("result thrown away", code.with_replaced(assignments), code.line_of(first))


def _joined_to_the_line_above(code: Listing, statement: ast.Expr) -> str:
    lines = list(code.lines)
    index = statement.lineno - 1
    lines[index - 1] += f" {unparse(statement)}"
    lines[index] = ""
    return "\n".join(lines)


def counter_outside_the_function(code: Listing) -> Iterator[Edit]:
    """A counter or a list that is set in the notebook, and so keeps growing from call to call."""
    for function in code.find_all(ast.FunctionDef):
        start_values = _missing_start_values(function)
        if start_values and all(code.is_notebook_data(name) for name in start_values):
            new = [f"{name} = {value}" for name, value in start_values.items()]
            global_lines = [node for node in ast.walk(function) if isinstance(node, ast.Global)]
            text = code.with_inserted_before(function.body[0], new, removing=global_lines)
            yield Edit("counter outside the function", text, part=", ".join(start_values))


def _missing_start_values(function: ast.FunctionDef) -> dict[str, str]:
    """A start value for each name that the function adds to, or appends to, and never sets."""
    text = unparse(function)
    start_values = {}
    for name in re.findall(r"(\w+) \+= ", text):
        if not _is_assigned(name, function):
            start_values[name] = "0"
    for name in re.findall(r"(\w+)\.append\(", text):
        if name not in variables_of(function):
            start_values[name] = "[]"
    return start_values


def _is_assigned(name: str, function: ast.FunctionDef) -> bool:
    """Is it set with a plain `=`?"""
    assignments = [node for node in ast.walk(function) if isinstance(node, ast.Assign)]
    return any(name in names_set(node) for node in assignments)
