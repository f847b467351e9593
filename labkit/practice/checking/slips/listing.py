"""The learner's code, laid out with one statement to a line, and edits to it."""

import ast
import inspect
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)
INDENT = "    "


@dataclass(frozen=True)
class Edit:
    slip: str  # the one that it undoes
    text: str  # the whole listing, edited
    line: str
    part: str = ""


class Listing:
    def __init__(self, text: str, notebook: Mapping[str, Any]) -> None:
        self.text, self.lines, self.tree = text, text.split("\n"), ast.parse(text)
        self.notebook = notebook
        self.nodes = list(ast.walk(self.tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}

    def each(self, kind: type[Node]) -> list[Node]:
        return [node for node in self.nodes if isinstance(node, kind)]

    def around(self, node: ast.AST, kind: Any) -> Iterator[Any]:
        """The nodes of this kind that hold it, from the innermost out."""
        while node in self.parents:
            if isinstance(node := self.parents[node], kind):
                yield node

    def function_of(self, node: ast.AST) -> ast.FunctionDef:
        return [*self.around(node, ast.FunctionDef)][-1]

    def line(self, node: Any) -> str:
        return self.lines[node.lineno - 1].strip()

    def replaced(self, changes: Mapping[Any, str]) -> str:
        """The text with each of these nodes, which lie within one line, written anew."""
        lines = [line.encode() for line in self.lines]  # as the tree counts its columns
        for node in sorted(changes, key=lambda node: -node.col_offset):
            line, new = lines[node.lineno - 1], changes[node].encode()
            lines[node.lineno - 1] = line[: node.col_offset] + new + line[node.end_col_offset :]
        return b"\n".join(lines).decode()

    def swap(self, slip: str, node: Any, new: str, part: str | None = None) -> Edit:
        part = ast.unparse(node) if part is None else part
        return Edit(slip, self.replaced({node: new}), self.line(node), part)

    def rearranged(
        self, out: Sequence[ast.stmt], new: Sequence[str], after: int, column: int
    ) -> str:
        """The text without some statements, and with new ones after a line, at an indent."""
        lines = list(self.lines)
        for node in out:
            height = (node.end_lineno or node.lineno) - node.lineno + 1
            blanked = [" " * node.col_offset + "pass", *[""] * (height - 1)]
            lines[node.lineno - 1 : node.lineno - 1 + height] = blanked
        lines.insert(after, textwrap.indent("\n".join(new), " " * column))
        return "\n".join(lines)


def names_in(node: ast.AST, use: type = ast.Load) -> list[str]:
    found = (n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use))
    return list(dict.fromkeys(found))


def arguments_of(function: ast.FunctionDef) -> list[str]:
    return [argument.arg for argument in function.args.args]


def variables_of(function: ast.FunctionDef) -> list[str]:
    arguments = (node.arg for node in ast.walk(function) if isinstance(node, ast.arg))
    return list(dict.fromkeys([*arguments, *names_in(function, ast.Store)]))


def is_data(value: object) -> bool:
    return not (callable(value) or inspect.ismodule(value))


def text_of(answer: object) -> str:
    """The function and those of the learner's that it calls; or "" if there is no source."""
    functions, texts = [answer], []
    for function in functions:
        if not isinstance(function, FunctionType) or function.__closure__:
            continue
        try:
            node = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
        except (OSError, SyntaxError):
            continue
        if isinstance(node, ast.FunctionDef) and node.name == function.__name__:
            texts.append(ast.unparse(_bare(node)))
            home = function.__globals__
            called = [home.get(name) for name in names_in(node)]
            own = [f for f in called if getattr(f, "__globals__", None) is home]
            functions += [helper for helper in own if helper not in functions]
    return "\n".join(texts)


def _bare(function: ast.FunctionDef) -> ast.FunctionDef:
    """Without its docstrings and annotations, where there is nothing to mend."""
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
            if ast.get_docstring(node) is not None:
                node.body = node.body[1:] or [ast.Pass()]
    return function
