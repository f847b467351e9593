"""Slips with loops, and with the variables that a loop updates."""

import ast
import re
from ast import unparse
from collections.abc import Iterator, Sequence
from itertools import product

from labkit.practice.checking.slips.listing import (
    Edit,
    Listing,
    names_read,
    names_set,
    texts_of,
    without_repeats,
)

# A statement that starts a counter or a list, such as `tp = fp = 0` or `rows = []`.
STARTS_A_COUNTER = re.compile(r"[\w, =]+ = [-0-9.,()\[\]{} ]+")


def counter_not_reset(code: Listing, loop: ast.For) -> Iterator[Edit]:
    """Start each counter again inside the loop; and then all the numeric counters together."""
    groups = [[counter] for counter in _counters_started_before(code, loop)]
    if numeric := _numeric_counters_started_before(code, loop):
        groups.append(numeric)
    for group in groups:
        names = ", ".join(_names_set_by(group))
        for block in _body_and_branches(loop):
            text = code.with_inserted_before(block[0], texts_of(group))
            yield Edit("counter not reset", text, code.line_of(loop), names)


def counter_reset_in_the_loop(code: Listing, loop: ast.For) -> Iterator[Edit]:
    """Move the start of each counter to above the loop; and then all of them together."""
    starts = [node for node in loop.body if STARTS_A_COUNTER.fullmatch(unparse(node))]
    if not starts:
        return
    groups = [[start] for start in starts]
    groups.append(starts)
    for group in groups:
        text = code.with_inserted_before(loop, texts_of(group), removing=group)
        yield Edit("counter reset in the loop", text, code.line_of(group[0]))


def best_starts_unbeatable(code: Listing, loop: ast.For) -> Iterator[Edit]:
    """`lowest = 0`, before a loop over costs that are all above 0."""
    for start in _numeric_counters_started_before(code, loop):
        for infinity in ("+float('inf')", "-float('inf')"):
            yield code.edit("best starts unbeatable", start.value, infinity, code.line_of(start))


def never_updated(code: Listing, loop: ast.For) -> Iterator[Edit]:
    """A variable such as `previous`, which the loop reads and should also set."""
    set_in_the_loop = names_set(loop)
    beside_the_loop = [
        node for node in _assignments_before(code, loop) if code.parents[node] is code.parents[loop]
    ]
    for name in without_repeats(_names_set_by(beside_the_loop)):
        # `name.append(...)` or `name[index] = ...` may update it without setting the name.
        may_be_changed_in_place = re.search(rf"\b{name}[.\[]", unparse(_body_of(loop)))
        if name in set_in_the_loop or may_be_changed_in_place:
            continue
        for block, other in product(_body_and_branches(loop), set_in_the_loop):
            text = code.with_inserted_after(block[-1], [f"{name} = {other}"])
            yield Edit("never updated", text, code.line_of(loop), name)


def values_as_positions(code: Listing, loop: ast.For) -> Iterator[Edit]:
    """`for i in labels`, and then `labels[i]`."""
    items = unparse(loop.iter)
    is_used_as_an_index = f"[{unparse(loop.target)}]" in unparse(loop)
    if is_used_as_an_index and not items.startswith("range("):
        yield code.edit("values as positions", loop.iter, f"range(len({items}))")


def nested_loops_for_zip(code: Listing, loop: ast.For) -> Iterator[Edit]:
    inner = loop.body[0]
    if not isinstance(inner, ast.For):
        return
    changes = {
        loop.target: f"({unparse(loop.target)}), ({unparse(inner.target)})",
        loop.iter: f"zip({unparse(loop.iter)}, {unparse(inner.iter)})",
        # The inner loop becomes `for _ in [0]`, which runs once, so its body can stay in place.
        inner.target: "_",
        inner.iter: "[0]",
    }
    yield Edit("nested loops for zip", code.with_replaced(changes), code.line_of(loop))


def break_for_continue(code: Listing) -> Iterator[Edit]:
    for node in code.find_all(ast.Break):
        yield code.edit("break for continue", node, "continue")


def loop_does_not_stop(code: Listing) -> Iterator[Edit]:
    for branch in code.find_all(ast.If):
        if code.is_in_a_loop(branch):
            text = code.with_inserted_after(branch.body[-1], ["break"])
            yield Edit("loop does not stop", text, code.line_of(branch))


def _assignments_before(code: Listing, loop: ast.For) -> list[ast.Assign]:
    """The assignments above the loop that set a name which its body uses."""
    body = _body_of(loop)
    used = set(names_read(body) + names_set(body))
    above = [node for node in code.find_all(ast.Assign) if node.lineno < loop.lineno]
    return [node for node in above if used.intersection(names_set(node))]


def _counters_started_before(code: Listing, loop: ast.For) -> list[ast.Assign]:
    assignments = _assignments_before(code, loop)
    return [node for node in assignments if STARTS_A_COUNTER.fullmatch(unparse(node))]


def _numeric_counters_started_before(code: Listing, loop: ast.For) -> list[ast.Assign]:
    """Those that are not lists."""
    return [node for node in _counters_started_before(code, loop) if "[" not in unparse(node)]


def _names_set_by(statements: Sequence[ast.stmt]) -> list[str]:
    names = []
    for statement in statements:
        names += names_set(statement)
    return names


def _body_of(loop: ast.For) -> ast.Module:
    """The loop's body as one node, without its `for` line."""
    return ast.Module(loop.body, [])


def _body_and_branches(loop: ast.For) -> list[list[ast.stmt]]:
    """The loop's body, and the body of each `if` inside it."""
    branches = [node.body for node in ast.walk(_body_of(loop)) if isinstance(node, ast.If)]
    return [loop.body, *branches]
