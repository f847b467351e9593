"""Edits within a line, each of which undoes one slip."""

import ast
import builtins
import re
from ast import unparse
from collections.abc import Iterator
from itertools import combinations, permutations, product

from labkit.practice.checking.slips.listing import (
    Edit,
    Listing,
    arguments_of,
    is_data,
    names_in,
    variables_of,
)

IMPORTS = {"np": "import numpy as np", "numpy": "import numpy", "math": "import math"}
IMPORTS |= {name: f"from math import {name}" for name in ("sqrt", "log", "ceil", "floor", "inf")}
IMPORTS |= {name: f"from labkit import {name}" for name in ("Counts", "sweep", "one_vs_rest")}
LOOK_ALIKES = [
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
LONGEST_CHAIN = 10  # operands


def habits(code: Listing) -> Iterator[Edit]:
    yield from _outside_names(code)
    yield from _half_comparisons(code)
    for node in code.each(ast.BinOp):
        left, right = unparse(node.left), unparse(node.right)
        if isinstance(node.op, ast.BitXor) and isinstance(node.right, ast.Constant | ast.BinOp):
            yield Edit("^ for a power", code.text.replace(" ^ ", " ** "), code.line(node))
            yield code.swap("^ for a power", node, f"(({left}) ** ({right}))")
        elif isinstance(node.op, ast.FloorDiv):
            yield code.swap("// for /", node, f"(({left}) / ({right}))")
        elif isinstance(node.op, ast.Mult) and left.startswith("[["):
            yield code.swap("one row shared", node, f"[{left[1:-1]} for _ in range({right})]")
        elif isinstance(node.op, ast.Mult) and "100" in (left, right):
            yield code.swap("a percentage", node, f"({right if left == '100' else left})")
    for doubled in dict.fromkeys(re.findall(r"\b(\w+) \* 2\b(?!\.)", code.text)):
        text = re.sub(rf"\b{doubled} \* 2\b(?!\.)", f"{doubled} ** 2", code.text)
        yield Edit("* for **", text, "", doubled)
    for item in code.each(ast.Subscript):
        if found := re.fullmatch(r"(\w+)\[:\]\[(\w+)\]", unparse(item)):
            yield code.swap(
                "a row for a column", item, f"[_row[{found[2]}] for _row in {found[1]}]"
            )
    for call in code.each(ast.Call):
        name = unparse(call.func)
        if name in ("round", "np.round") and len(call.args) == 2:
            yield code.swap("rounded", call, f"({unparse(call.args[0])})")
        elif found := re.fullmatch(r"set\(sorted\((\w+)(.*)\)\)", unparse(call)):
            yield code.swap("order lost", call, f"sorted(set({found[1]}){found[2]})")
        elif name == "zip" and len(call.args) == 2:
            pairs = "[(_a, _b) for _a in {} for _b in {}]".format(*map(unparse, call.args))
            yield code.swap("zip for nested loops", call, pairs)
    for attribute in code.each(ast.Attribute):
        is_called = getattr(code.parents[attribute], "func", None) is attribute
        if attribute.attr in ("sum", "mean", "max", "min", "argmax", "sort") and not is_called:
            yield code.swap("method not called", attribute, f"{unparse(attribute)}()")
    if quoted := [node for node in code.each(ast.Constant) if node.value in ("0", "1")]:
        text = code.replaced({node: str(node.value) for node in quoted})
        yield Edit("number in quotes", text, code.line(quoted[0]), unparse(quoted[0]))
    yield from _brackets(code)


def _outside_names(code: Listing) -> Iterator[Edit]:
    """Names that a function reads but does not set: the notebook's, or nobody's."""
    defined = {getattr(node, "name", "") for node in code.nodes} | {*vars(builtins)}
    defined |= {alias.asname or "" for alias in code.each(ast.alias)}
    for function in code.tree.body:
        if not isinstance(function, ast.FunctionDef):
            continue
        variables, arguments = variables_of(function), arguments_of(function)
        outside = [name for name in names_in(function) if name not in {*variables, *defined}]
        uses = [node for node in ast.walk(function) if isinstance(node, ast.Name)]

        def renamed(slip: str, new: dict[str, str], uses: list[ast.Name] = uses) -> Edit:
            changes = {node: new[node.id] for node in uses if node.id in new}
            line = code.line(next(iter(changes)))
            return Edit(slip, code.replaced(changes), line, ", ".join(new))

        theirs = [
            name for name in outside if name in code.notebook and is_data(code.notebook[name])
        ]
        for names in dict.fromkeys([tuple(theirs[:3]), *zip(theirs)] if theirs else []):
            for targets in permutations(variables if len(names) == 1 else arguments, len(names)):
                new = dict(zip(names, targets, strict=True))
                yield renamed("notebook's variable for an argument", new)
        for name in (name for name in outside if name not in code.notebook):
            if name in IMPORTS:
                yield Edit("missing import", f"{IMPORTS[name]}\n{code.text}", IMPORTS[name], name)
            else:
                yield from (renamed("name not defined", {name: other}) for other in variables)


def _half_comparisons(code: Listing) -> Iterator[Edit]:
    """Such as `x == 0 or 1`, and `x or y == 0`."""
    for node in code.each(ast.BoolOp):
        word = "and" if isinstance(node.op, ast.And) else "or"
        bare = [v for v in node.values if not isinstance(v, ast.Compare | ast.BoolOp | ast.Call)]
        for whole in [value for value in node.values if isinstance(value, ast.Compare)][:1]:
            left = unparse(whole.left)
            test = unparse(whole).removeprefix(left)
            mended = {
                value: f"{left} {test.split()[0]} {unparse(value)}"
                if value.col_offset > whole.col_offset
                else f"{unparse(value)}{test}"
                for value in bare
            }
            if mended:
                yield Edit("half a comparison", code.replaced(mended), code.line(node), word)


def _brackets(code: Listing) -> Iterator[Edit]:
    for node in code.each(ast.BinOp):
        parent = code.parents[node]
        is_bracketed = f"({unparse(node)})" in unparse(parent)
        if isinstance(parent, ast.BinOp) and not is_bracketed:
            continue
        for grouping in groupings(unparse(node)):
            yield code.swap("missing brackets", node, grouping)
        words = words_of(unparse(node))
        if is_bracketed and isinstance(parent, ast.BinOp | ast.Call):
            for cut in range(1, len(words), 2):
                inside, rest = " ".join(words[:cut]), " ".join(words[cut:])
                closed = unparse(parent).replace(f"({unparse(node)})", f"({inside}) {rest}", 1)
                yield code.swap("brackets misplaced", parent, closed)


def groupings(sum_: str) -> Iterator[str]:
    """With brackets round one run of terms, or round a run on each side of a division."""
    words = words_of(sum_)
    places = range(0, min(len(words), 2 * LONGEST_CHAIN), 2)
    runs = [[run] for run in combinations(places, 2) if run != (0, len(words) - 1)]
    for sign in (place + 1 for place in places if words[place + 1 : place + 2] in (["/"], ["*"])):
        ends = product(places[: sign // 2], places[sign // 2 + 2 :])
        runs += [[(first, sign - 1), (sign + 1, last)] for first, last in ends]
    for pairs in runs:
        grouped = list(words)
        for first, last in pairs:
            grouped[first], grouped[last] = f"({grouped[first]}", f"{grouped[last]})"
        yield " ".join(grouped)


def words_of(sum_: str) -> list[str]:
    """Operands and operators in turn. A bracket is one operand."""
    words: list[str] = []
    for word in sum_.split(" "):
        if words and len(re.findall(r"[(\[{]", words[-1])) > len(re.findall(r"[)\]}]", words[-1])):
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words


def located(code: Listing) -> Iterator[Edit]:
    for group in code.each(ast.Tuple) + code.each(ast.List):
        if 2 <= len(group.elts) <= 4:
            for order in [*permutations(map(unparse, group.elts))][1:]:
                text = code.replaced(dict(zip(group.elts, order, strict=True)))
                yield Edit("wrong order", text, code.line(group), unparse(group))
    for test in code.each(ast.Compare):
        words = words_of(unparse(test))
        signs = ("<", "<=", ">", ">=", "==", "!=")
        for place, sign in product(range(len(words)), signs):
            if words[place] in signs and words[place] != sign:
                new = " ".join([*words[:place], sign, *words[place + 1 :]])
                yield code.swap("wrong comparison", test, new, words[place])
    for both in code.each(ast.BoolOp):
        word = " or " if isinstance(both.op, ast.And) else " and "
        yield code.swap("and for or", both, word.join(f"({unparse(v)})" for v in both.values))
    yield from _sorting(code)
    yield from _off_by_one(code)
    yield from _wrong_names(code)
    for node in code.each(ast.BinOp):
        left, right = f"({unparse(node.left)})", f"({unparse(node.right)})"
        for sign in [*"+-*/", *(["**"] if right == "(2)" else [])]:
            yield code.swap("wrong operator", node, f"({left} {sign} {right})")
        if isinstance(node.op, ast.Sub | ast.Div):
            yield code.swap(
                "wrong order", node, f"({right} {'-/'[type(node.op) is ast.Div]} {left})"
            )
        yield code.swap("a term too many", node, left, unparse(node.right))
        yield code.swap("a term too many", node, right, unparse(node.left))
    yield from _fixed_numbers(code)
    yield from _wrong_numbers(code)


def _sorting(code: Listing) -> Iterator[Edit]:
    for call in code.each(ast.Call):
        text = unparse(call)
        if re.search(r"^sorted$|\.sort$", unparse(call.func)):
            opposite = f"{text[:-1]}{', ' if call.args or call.keywords else ''}reverse=True)"
            if "reverse=True" in text:
                opposite = text.replace("reverse=True", "reverse=False")
            yield code.swap("wrong direction", call, opposite)
        if text.startswith("sorted(") and call.args:
            yield code.swap("repeats kept", call.args[0], f"set({unparse(call.args[0])})", text)


def _wrong_names(code: Listing) -> Iterator[Edit]:
    for name in code.each(ast.Name):
        variables = variables_of(code.function_of(name))
        others = variables if name.id in variables else _look_alikes(name.id)
        yield from (code.swap("wrong name", name, other) for other in others if other != name.id)
    for pair in (node.value for node in code.each(ast.Return)):
        if isinstance(pair, ast.Tuple) and [type(each) for each in pair.elts] == [ast.Name] * 2:
            variables = variables_of(code.function_of(pair))
            for names in [*zip(variables), *permutations(variables, 2)]:
                yield code.swap("wrong name", pair, ", ".join(names))
    for node in code.each(ast.Attribute):
        for other in _look_alikes(node.attr):
            yield code.swap("wrong name", node, f"({unparse(node.value)}).{other}", node.attr)


def _look_alikes(name: str) -> list[str]:
    return [other for group in LOOK_ALIKES if name in group for other in group if other != name]


def _off_by_one(code: Listing) -> Iterator[Edit]:
    counters = [
        call for call in code.each(ast.Call) if unparse(call.func) in ("range", "enumerate")
    ]
    for call in (call for call in counters if len(call.args) == 1):
        start = "range(1, {})" if unparse(call.func) == "range" else "enumerate({}, 1)"
        yield code.swap("off by one", call, start.format(unparse(call.args[0])))
    places = [argument for call in counters for argument in call.args]
    places += [node.slice for node in code.each(ast.Subscript)]
    places += [end for node in code.each(ast.Slice) for end in (node.lower, node.upper) if end]
    for place, step in product(places, "+-"):
        if not isinstance(place, ast.Slice | ast.Tuple):
            part = unparse(code.parents[place])
            yield code.swap("off by one", place, f"({unparse(place)}) {step} 1", part)


def _wrong_numbers(code: Listing) -> Iterator[Edit]:
    for number in (node for node in code.each(ast.Constant) if node.value in (0, 1)):
        yield code.swap("wrong number", number, "0" if number.value else "1")


def _fixed_numbers(code: Listing) -> Iterator[Edit]:
    """A number from the chapter's example, where an argument or its length belongs."""
    numbers = [
        node
        for node in code.each(ast.Constant)
        if type(node.value) in (int, float) and node.value not in (0, 1)
        if not isinstance(getattr(code.parents[node], "op", None), ast.Pow)
    ]
    for first in {node.value: node for node in reversed(numbers)}.values():
        function = code.function_of(first)
        arguments = arguments_of(function)
        totals = [f"({' + '.join(arguments)})", *(f"len({name})" for name in arguments)]
        for new in [*variables_of(function), *totals]:
            text = code.replaced({node: new for node in numbers if node.value == first.value})
            yield Edit("a number that should vary", text, code.line(first), unparse(first))
