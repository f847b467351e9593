"""Slips in the arithmetic that was typed as an answer, such as `300 / 300 + 1200`.

The grader reads this code outside its sandbox, so the code is never run. Its formulas are worked
out here, and they may hold only numbers, operators, earlier results and a few functions.
"""

import ast
import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice

from labkit.practice.checking.slips.edits import brackets, operators
from labkit.practice.checking.slips.listing import Edit, Listing

LONGEST_FORMULA = 300  # characters
MOST_FORMULAS = 30
MOST_EDITS = 1_500
NO_NAME = "_"  # for a formula that the learner did not assign to a name
OPERATORS: dict[type[ast.AST], Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
FUNCTIONS: dict[str, Callable[..., float]] = {
    "abs": abs,
    "sqrt": math.sqrt,
    "ceil": math.ceil,
    "round": lambda number, digits=0: round(number, int(digits)),
}
NOT_ARITHMETIC = (ArithmeticError, LookupError, RecursionError, TypeError, ValueError)


def edited_values(
    written: str,
    value: float,
    other_numbers: Sequence[float],
    counts: Mapping[float, str],
    part: str = "",
) -> Iterator[tuple[Edit, float]]:
    """Find the formula that gave `value`. Yield each small edit, with what the formula then gives.

    `other_numbers` are tried in place of each number in the code. `counts` has the name of each
    of them that is a count. `part` is the key that `value` has in the answer, if it has one.
    """
    formulas = list(islice(_formulas_in(written, part), MOST_FORMULAS))
    results = _results("\n".join(formulas), FUNCTIONS)
    if value not in results:
        return
    # The other parts' formulas cannot be the cause, so they must not be edited, or blamed.
    *earlier, own = formulas[: results.index(value) + 1]
    named = [formula for formula in earlier if not formula.startswith(f"{NO_NAME} = ")]
    code = Listing("\n".join([*named, own]), {})
    line = len(named)
    edits = chain(
        brackets.wrong_brackets(code),
        operators.wrong_operations(code),
        operators.missing_operations(code),
        _wrong_numbers(code, [*other_numbers, *results], counts),
        _nearly_right_numbers(code, counts),
    )
    without_rounding = FUNCTIONS | {"round": lambda number, digits=0: number}
    for edit in islice(edits, MOST_EDITS):
        edited_results = _results(edit.text, without_rounding)
        if line < len(edited_results):
            quoted_line = edit.line.removeprefix(f"{NO_NAME} = ")
            yield Edit(edit.slip, edit.text, quoted_line, edit.part), edited_results[line]


def _wrong_numbers(
    code: Listing, other_numbers: Sequence[float], counts: Mapping[float, str]
) -> Iterator[Edit]:
    """Try other numbers, and the code's own: in one place, and wherever the same number stands."""
    numbers = code.find_all(ast.Constant)
    own_numbers = [_value_of(node, {}, {}) for node in numbers]
    candidates = dict.fromkeys([*other_numbers, *own_numbers])
    for node in numbers:
        same = [other for other in numbers if other.value == node.value]
        for number in candidates:
            if number in counts:
                edit = code.edit("wrong count", node, f"({number!r})", part=counts[number])
            else:
                edit = code.edit("wrong number", node, f"({number!r})")
            yield edit
            if len(same) > 1 and node is same[0]:
                text = code.with_replaced(dict.fromkeys(same, f"({number!r})"))
                yield Edit(edit.slip, text, edit.line, edit.part)


def _nearly_right_numbers(code: Listing, counts: Mapping[float, str]) -> Iterator[Edit]:
    """Try each number of a formula as if it were miscounted, or its decimal point misplaced."""
    for node in code.find_all(ast.Constant):
        if not isinstance(code.parents[node], ast.BinOp):
            continue
        typed = _value_of(node, {}, {})
        candidates = [typed * 10, typed / 10]
        if isinstance(node.value, int):
            candidates += [typed - 2, typed - 1, typed + 1, typed + 2]
        for number in candidates:
            if number not in counts:  # `_wrong_numbers` tries those, and can name them
                yield code.edit("wrong number", node, f"({number!r})")


def _formulas_in(written: str, part: str) -> Iterator[str]:
    """Each formula that can be worked out, as a line of the form `name = formula`."""
    try:
        waiting: list[ast.AST] = list(ast.parse(written).body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    known: dict[str, float] = {}
    while waiting:
        node = waiting.pop(0)
        pairs = _names_and_formulas(node)
        try:
            values = {name: _value_of(formula, known, FUNCTIONS) for name, formula in pairs}
            lines = [f"{name} = {ast.unparse(formula)}" for name, formula in pairs]
        except NOT_ARITHMETIC:
            waiting[:0] = _inside(node, part)  # a dictionary, say, has formulas inside it
            continue
        is_a_bare_value = isinstance(node, ast.Constant | ast.Name)
        if not is_a_bare_value and all(len(line) <= LONGEST_FORMULA for line in lines):
            known |= values
            yield from lines


def _inside(node: ast.AST, part: str) -> list[ast.AST]:
    """Two parts may have the same value, so this part's own formula is put first."""
    own: list[ast.AST] = []
    if isinstance(node, ast.Dict):
        for key, formula in zip(node.keys, node.values, strict=True):
            if isinstance(key, ast.Constant) and key.value == part:
                own.append(formula)
    elif isinstance(node, ast.Call):  # such as `dict(recall=3 / 4)`
        own += [keyword for keyword in node.keywords if keyword.arg == part]
    return own + [child for child in ast.iter_child_nodes(node) if child not in own]


def _names_and_formulas(node: ast.AST) -> list[tuple[str, ast.AST]]:
    if isinstance(node, ast.Assign):
        target, formula = node.targets[0], node.value
        if isinstance(target, ast.Name):
            return [(target.id, formula)]
        if isinstance(target, ast.Tuple) and isinstance(formula, ast.Tuple):  # tp, fp = 40, 90
            pairs = zip(target.elts, formula.elts, strict=False)
            return [(getattr(name, "id", NO_NAME), item) for name, item in pairs]
    return [(NO_NAME, node)]


def _results(text: str, functions: dict[str, Callable[..., float]]) -> list[float]:
    """The value of each line, up to the first that cannot be worked out."""
    known: dict[str, float] = {}
    results = []
    try:
        for line in ast.parse(text).body:
            for name, formula in _names_and_formulas(line):
                known[name] = _value_of(formula, known, functions)
                results.append(known[name])
    except (SyntaxError, *NOT_ARITHMETIC):
        pass
    return results


def _value_of(
    node: ast.AST, known: dict[str, float], functions: dict[str, Callable[..., float]]
) -> float:
    """Everything is worked out in floats, so no formula can take long."""
    inner: list[ast.expr]
    if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        return float(node.value)
    if isinstance(node, ast.Name):
        return known[node.id]
    if isinstance(node, ast.BinOp):
        function, inner = OPERATORS[type(node.op)], [node.left, node.right]
    elif isinstance(node, ast.UnaryOp):
        function, inner = OPERATORS[type(node.op)], [node.operand]
    elif isinstance(node, ast.Call) and not node.keywords:
        _module, _, name = ast.unparse(node.func).rpartition(".")
        function, inner = functions[name], node.args
    else:
        raise TypeError("This is not arithmetic.")
    return float(function(*(_value_of(each, known, functions) for each in inner)))
