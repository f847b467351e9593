"""Find the code of a learner's function, and lay it out with one statement to a line."""

import ast
import inspect
import textwrap
from types import FunctionType

from labkit.practice.checking.slips.listing import names_read


def source_of(answer: object) -> str:
    """The code of the function, and of the learner's other functions that it calls.

    The result is empty if no source can be found.
    """
    if not isinstance(answer, FunctionType):
        return ""
    texts = []
    functions = [answer]
    for function in functions:  # the list grows as helpers are found
        definition = _definition_of(function)
        if definition is None:
            continue
        _remove_docstrings_and_annotations(definition)
        texts.append(ast.unparse(definition))
        for name in names_read(definition):
            value = function.__globals__.get(name)
            if _is_from_the_same_notebook(value, function) and value not in functions:
                functions.append(function.__globals__[name])
    return "\n".join(texts)


def _definition_of(function: object) -> ast.FunctionDef | None:
    if not isinstance(function, FunctionType):
        return None
    if function.__closure__:
        return None  # it uses an outer function's variables, so its code cannot run alone
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, SyntaxError):
        return None
    if isinstance(definition, ast.FunctionDef) and definition.name == function.__name__:
        return definition
    return None


def _is_from_the_same_notebook(value: object, function: FunctionType) -> bool:
    return getattr(value, "__globals__", None) is function.__globals__


def _remove_docstrings_and_annotations(function: ast.FunctionDef) -> None:
    """They cannot hold a slip, so editing them would waste time."""
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
            if ast.get_docstring(node) is not None:
                node.body = node.body[1:] or [ast.Pass()]
