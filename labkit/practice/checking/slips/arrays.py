"""Edits that undo slips with NumPy, most of them habits from other languages."""

import ast
from ast import unparse
from collections.abc import Iterator, Mapping

from labkit.practice.checking.slips.listing import Edit, Listing

OF_TWO = {
    "max": "np.maximum({}, {})",
    "min": "np.minimum({}, {})",
    "mean": "np.mean([{}, {}])",
    "sum": "np.sum([{}, {}])",
}


def habits(code: Listing) -> Iterator[Edit]:
    """A habit is usually repeated, so each is undone everywhere at once."""
    mended: dict[str, Mapping[ast.expr, str]] = {
        "& without brackets": dict(_bare_comparisons(code)),
        "~ on numbers": {
            node: f"({unparse(node.operand)} == 0)"
            for node in code.each(ast.UnaryOp)
            if isinstance(node.op, ast.Invert)
        },
        "two numbers for one list": {
            call: OF_TWO[name].format(*map(unparse, call.args))
            for call in code.each(ast.Call)
            if (name := unparse(call.func).removeprefix("np.")) in OF_TWO
            and unparse(call.func).startswith("np.")
            and len(call.args) == 2
        },
        "an array of whole numbers": {
            call: f"{unparse(call)}.astype(float)"
            for call in code.each(ast.Call)
            if unparse(call.func) in ("np.array", "np.zeros_like", "np.copy")
        },
        "a list plus an array": {
            node: f"[*{unparse(node.left)}, *{unparse(node.right)}]"
            for node in code.each(ast.BinOp)
            if isinstance(node.op, ast.Add) and ast.List in (type(node.left), type(node.right))
        },
    }
    for slip, changes in mended.items():
        for each in [changes, *({node: new} for node, new in changes.items())] if changes else []:
            first = next(iter(each))
            yield Edit(slip, code.replaced(each), code.line(first), unparse(first))


def _bare_comparisons(code: Listing) -> Iterator[tuple[ast.expr, str]]:
    for test in code.each(ast.Compare):
        text = unparse(test)
        if len(test.ops) > 1 and (" & " in text or " | " in text):
            yield test, f"(({text.replace(' & ', ') & (').replace(' | ', ') | (')}))"
