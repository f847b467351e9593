"""Slips with NumPy."""

import ast
from ast import unparse
from collections.abc import Iterator

from labkit.practice.checking.slips.listing import Edit, Listing, texts_of

Changes = dict[ast.expr, str]  # new text, by the node that it replaces

# What a learner probably means by giving two values to one of these functions.
MEANT_FOR_TWO_VALUES = {
    "np.max": "np.maximum({}, {})",
    "np.min": "np.minimum({}, {})",
    "np.mean": "np.mean([{}, {}])",
    "np.sum": "np.sum([{}, {}])",
}


def numpy_slips(code: Listing) -> Iterator[Edit]:
    """These slips are usually repeated. Undo each everywhere at once, and then in single places."""
    changes_by_slip = {
        "& without brackets": _bracket_comparisons(code),
        "~ on numbers": _compare_with_zero(code),
        "two numbers for one list": _take_two_values(code),
        "an array of whole numbers": _make_arrays_of_floats(code),
        "a list plus an array": _join_instead_of_adding(code),
    }
    for slip, changes in changes_by_slip.items():
        if changes:
            first = next(iter(changes))
            yield Edit(slip, code.with_replaced(changes), code.line_of(first), unparse(first))
        for node, new in changes.items():
            yield code.edit(slip, node, new)


def _bracket_comparisons(code: Listing) -> Changes:
    """Python reads `a == 0 & b == 1` as one chain of comparisons."""
    changes: Changes = {}
    for comparison in code.find_all(ast.Compare):
        text = unparse(comparison)
        if len(comparison.ops) > 1 and (" & " in text or " | " in text):
            separated = text.replace(" & ", ") & (").replace(" | ", ") | (")
            changes[comparison] = f"(({separated}))"
    return changes


def _compare_with_zero(code: Listing) -> Changes:
    inversions = [node for node in code.find_all(ast.UnaryOp) if isinstance(node.op, ast.Invert)]
    return {node: f"({unparse(node.operand)} == 0)" for node in inversions}


def _take_two_values(code: Listing) -> Changes:
    changes: Changes = {}
    for call in code.find_all(ast.Call):
        meant = MEANT_FOR_TWO_VALUES.get(unparse(call.func))
        if meant and len(call.args) == 2:
            changes[call] = meant.format(*texts_of(call.args))
    return changes


def _make_arrays_of_floats(code: Listing) -> Changes:
    return {
        call: f"{unparse(call)}.astype(float)"
        for call in code.find_all(ast.Call)
        if unparse(call.func) in ("np.array", "np.zeros_like", "np.copy")
    }


def _join_instead_of_adding(code: Listing) -> Changes:
    changes: Changes = {}
    for node in code.find_all(ast.BinOp):
        has_a_list = isinstance(node.left, ast.List) or isinstance(node.right, ast.List)
        if isinstance(node.op, ast.Add) and has_a_list:
            changes[node] = f"[*{unparse(node.left)}, *{unparse(node.right)}]"
    return changes
