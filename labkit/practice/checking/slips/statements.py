"""Edits to whole lines and to their indenting, each of which undoes one slip."""

import ast
import re
from ast import unparse
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from labkit.practice.checking.slips.listing import (
    INDENT,
    Edit,
    Listing,
    arguments_of,
    is_data,
    names_in,
    variables_of,
)

LOOP = ast.For | ast.While
EMPTY = re.compile(r"[\w, =]+ = [-0-9.,()\[\]{} ]+")  # such as `tp = fp = 0` or `rows = []`


def habits(code: Listing) -> Iterator[Edit]:
    yield from _assignments(code)
    yield from _results(code)
    for loop in code.each(ast.For):
        yield from _counters(code, loop)
        yield from _loop_headings(code, loop)
    for function in code.each(ast.FunctionDef):
        yield from _kept_between_calls(code, function)
    yield from _indents(code)


def _assignments(code: Listing) -> Iterator[Edit]:
    in_loops = [node for node in code.each(ast.Assign) if any(code.around(node, LOOP))]
    kinds = {
        "=+ for +=": [node for node in in_loops if unparse(node.value).startswith("+")],
        "= for +=": [node for node in in_loops if unparse(node.value) == "1"],
    }
    # A habit is usually repeated, so each kind is also undone everywhere at once.
    for slip, nodes in [*kinds.items(), *(("= for +=", [node]) for node in in_loops)]:
        if nodes:
            text = code.replaced({node: unparse(node).replace(" = ", " += ", 1) for node in nodes})
            yield Edit(slip, text, code.line(nodes[0]), unparse(nodes[0].targets[0]))
    for node in code.each(ast.Assign):
        target, value = unparse(node.targets[0]), unparse(node.value)
        if found := re.fullmatch(r"(.+)\.(sort|append|reverse)\((.*)\)", value):
            if found[1] in ("np", "numpy"):  # whose functions do return their results
                continue
            mended = f"{target} = list({found[1]}); {target}.{found[2]}({found[3]})"
            yield code.swap("None kept", node, mended, f".{found[2]}()")
    for function in code.each(ast.FunctionDef):
        given = arguments_of(function)
        assignments = [node for node in function.body if isinstance(node, ast.Assign)]
        fixed = [node for node in assignments if not {*names_in(node.value)} & {*given}]
        if lost := [node for node in fixed if {*names_in(node, ast.Store)} & {*given}]:
            yield Edit("argument overwritten", code.rearranged(lost, [], 0, 0), code.line(lost[0]))


def _results(code: Listing) -> Iterator[Edit]:
    """Results that are worked out, and then neither kept nor returned."""
    returns = code.each(ast.Return)
    stubs = [node for node in returns if unparse(node) == "return ..."]
    if stubs:
        yield Edit("stub left in", code.rearranged(stubs, [], 0, 0), "")
    printed, dropped = {}, {}
    for node in code.each(ast.Expr):
        text, value = unparse(node), node.value
        if isinstance(value, ast.Call) and text.startswith("print(") and value.args:
            shown = [a for a in value.args if not isinstance(getattr(a, "value", None), str)]
            printed[node] = f"return {', '.join(map(unparse, shown))}"
        elif re.match(r"\w+ == ", text):
            yield code.swap("== for =", node, text.replace(" == ", " = ", 1))
        elif text.startswith(("+", "-")):
            above = code.lines[: node.lineno - 1]
            joined = [*above[:-1], f"{above[-1]} {text}", "", *code.lines[node.lineno :]]
            yield Edit("a sum broken over lines", "\n".join(joined), text)
        elif isinstance(value, ast.BinOp) and isinstance(value.left, ast.Name):
            dropped[node] = f"{value.left.id} = {text}"
        elif found := re.match(r"(sorted|np\.\w*(sort|clip|array)|set|max|min)\((\w+)", text):
            dropped[node] = f"{found[3]} = {text}"
    if dropped:
        yield Edit("result thrown away", code.replaced(dropped), code.line(next(iter(dropped))))
    for ending in map(unparse, returns):
        if ending.startswith("return print("):
            yield Edit("no return", code.text.replace("return print(", "return ("), "")
    for function in code.each(ast.FunctionDef):
        last = function.body[-1]
        if not isinstance(last, ast.Return) or last in stubs:
            yield Edit("no return", code.replaced(printed), "")
            endings = [*printed.values(), *(f"return {n}" for n in names_in(function, ast.Store))]
            for ending in [*endings[-12:], f"return {unparse(last)}"]:
                text = code.rearranged(stubs, [ending], last.end_lineno or 0, last.col_offset)
                yield Edit("stub left in" if stubs else "no return", text, "")


def _counters(code: Listing, loop: ast.For) -> Iterator[Edit]:
    body = ast.Module(loop.body, [])
    branches = [loop.body, *(node.body for node in ast.walk(body) if isinstance(node, ast.If))]
    assignments = [node for node in code.each(ast.Assign) if node.lineno < loop.lineno]
    before = [node for node in assignments if {*names_in(node, ast.Store)} & {*_used_in(body)}]
    counters = [node for node in before if EMPTY.fullmatch(unparse(node))]
    numbers = [node for node in counters if "[" not in unparse(node)]
    for reset in [*([node] for node in counters), numbers]:
        if reset:
            names = ", ".join(name for node in reset for name in names_in(node, ast.Store))
            for at in [block[0] for block in branches]:
                text = code.rearranged([], [*map(unparse, reset)], at.lineno - 1, at.col_offset)
                yield Edit("counter not reset", text, code.line(loop), names)
    inside = [node for node in loop.body if EMPTY.fullmatch(unparse(node))]
    for moved in [*([node] for node in inside), inside]:
        if moved:
            text = code.rearranged(moved, [*map(unparse, moved)], loop.lineno - 1, loop.col_offset)
            yield Edit("counter reset in the loop", text, code.line(moved[0]))
    changing = names_in(loop, ast.Store)
    for start, sign in product(numbers, "+-"):
        yield code.swap(
            "best starts unbeatable", start.value, f"{sign}float('inf')", code.line(start)
        )
    starts = [node for node in before if code.parents[node] is code.parents[loop]]
    for name in {name: None for node in starts for name in names_in(node, ast.Store)}:
        is_constant = name not in changing and not re.search(rf"\b{name}[.\[]", unparse(body))
        for block, other in product(branches, changing) if is_constant else []:
            end, new = block[-1], [f"{name} = {other}"]
            text = code.rearranged([], new, end.end_lineno or 0, end.col_offset)
            yield Edit("never updated", text, code.line(loop), name)


def _used_in(node: ast.AST) -> list[str]:
    return [*names_in(node), *names_in(node, ast.Store)]


def _loop_headings(code: Listing, loop: ast.For) -> Iterator[Edit]:
    target, over, inner = unparse(loop.target), unparse(loop.iter), loop.body[0]
    if f"[{target}]" in unparse(loop) and not over.startswith("range("):
        yield code.swap("values as positions", loop.iter, f"range(len({over}))")
    if isinstance(inner, ast.For):
        changes = {
            loop.target: f"({target}), ({unparse(inner.target)})",
            loop.iter: f"zip({over}, {unparse(inner.iter)})",
            inner.target: "_",
            inner.iter: "[0]",
        }
        yield Edit("nested loops for zip", code.replaced(changes), code.line(loop))


def _kept_between_calls(code: Listing, function: ast.FunctionDef) -> Iterator[Edit]:
    text, first = unparse(function), function.body[0]
    declared = [node for node in ast.walk(function) if isinstance(node, ast.Global)]
    local = {*variables_of(function)}
    added_to = [name for name in re.findall(r"(\w+) \+= ", text) if not _is_set(name, function)]
    appended = [name for name in re.findall(r"(\w+)\.append\(", text) if name not in local]
    starts = dict.fromkeys(added_to, "0") | dict.fromkeys(appended, "[]")
    if starts and all(name in code.notebook and is_data(code.notebook[name]) for name in starts):
        new = [f"{name} = {start}" for name, start in starts.items()]
        mended = code.rearranged(declared, new, first.lineno - 1, first.col_offset)
        yield Edit("counter outside the function", mended, "", ", ".join(starts))


def _is_set(name: str, function: ast.FunctionDef) -> bool:
    assignments = (node for node in ast.walk(function) if isinstance(node, ast.Assign))
    return any(name in names_in(node, ast.Store) for node in assignments)


def _indents(code: Listing) -> Iterator[Edit]:
    for block in _blocks(code):
        for place, node in enumerate(block):
            for outer in code.around(node, LOOP | ast.If):
                is_return = isinstance(block[-1], ast.Return) and isinstance(outer, LOOP)
                slip = "return inside a loop" if is_return else "indented too far"
                moved = block[place:]
                text = code.rearranged(
                    moved, [*map(unparse, moved)], outer.end_lineno, outer.col_offset
                )
                yield Edit(slip, text, code.line(block[-1] if is_return else node))
            above = block[place - 1]
            if place and isinstance(above, LOOP | ast.If):
                for end in range(place + 1, min(place + 4, len(block) + 1)):
                    moved, column = block[place:end], node.col_offset + len(INDENT)
                    text = code.rearranged(moved, [*map(unparse, moved)], node.lineno - 1, column)
                    yield Edit("not indented enough", text, code.line(node))


def _blocks(code: Listing) -> Iterator[Sequence[Any]]:
    for node in code.each(ast.stmt):
        yield from (block for name in ("body", "orelse") if (block := getattr(node, name, None)))


def located(code: Listing) -> Iterator[Edit]:
    for stop in code.each(ast.Break):
        yield code.swap("break for continue", stop, "continue")
    for test in code.each(ast.If):
        if any(code.around(test, LOOP)):
            end = test.body[-1]
            text = code.rearranged([], ["break"], end.end_lineno or 0, end.col_offset)
            yield Edit("loop does not stop", text, code.line(test))
    for block in _blocks(code):
        for node in block:
            yield Edit("a line too many", code.rearranged([node], [], 0, 0), code.line(node))
