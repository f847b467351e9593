"""The learner's code, laid out with one statement to a line, and ways to edit it."""

import ast
import inspect
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)
LOOP = ast.For | ast.While
INDENT = 4  # spaces, as `ast.unparse` writes them


@dataclass(frozen=True)
class Edit:
    slip: str  # the name of the slip that this edit undoes
    text: str  # all of the code, after the edit
    line: str = ""  # the line to quote in the slip's message
    part: str = ""  # the piece of that line to quote


class Listing:
    """A listing never changes. Its `with_...` and `without` methods return the edited text."""

    def __init__(self, text: str, notebook: Mapping[str, Any]) -> None:
        self.text = text
        self.lines = text.split("\n")
        self.tree = ast.parse(text)
        self.notebook = notebook  # the global variables that the code can see
        self.nodes = list(ast.walk(self.tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}

    def find_all(self, kind: type[Node]) -> list[Node]:
        return [node for node in self.nodes if isinstance(node, kind)]

    def enclosing(self, node: ast.AST, kind: Any) -> Iterator[Any]:
        """The nodes of this kind that contain `node`, from the innermost to the outermost."""
        while node in self.parents:
            node = self.parents[node]
            if isinstance(node, kind):
                yield node

    def is_in_a_loop(self, node: ast.AST) -> bool:
        return any(self.enclosing(node, LOOP))

    def function_of(self, node: ast.AST) -> ast.FunctionDef:
        """The outermost function that contains `node`."""
        return list(self.enclosing(node, ast.FunctionDef))[-1]

    def blocks(self) -> Iterator[Sequence[ast.stmt]]:
        """Each indented run of statements, such as the body of a loop or an `else`."""
        for statement in self.find_all(ast.stmt):
            for field in ("body", "orelse"):
                if block := getattr(statement, field, None):
                    yield block

    def line_of(self, node: Any) -> str:
        return self.lines[node.lineno - 1].strip()

    def is_notebook_data(self, name: str) -> bool:
        """Is this a variable of the notebook, other than a function or a module?"""
        if name not in self.notebook:
            return False
        value = self.notebook[name]
        return not (callable(value) or inspect.ismodule(value))

    def edit(self, slip: str, node: Any, new: str, part: str | None = None) -> Edit:
        """The edit that writes `new` in place of `node`. By default, it quotes `node`."""
        if part is None:
            part = ast.unparse(node)
        return Edit(slip, self.with_replaced({node: new}), self.line_of(node), part)

    def with_replaced(self, changes: Mapping[Any, str]) -> str:
        """Write new text in place of each of these nodes. Each node must lie within one line."""
        lines = [line.encode() for line in self.lines]  # a node's columns are counted in bytes
        # From right to left, so that one change does not move the columns of the next.
        for node in sorted(changes, key=lambda node: -node.col_offset):
            line = lines[node.lineno - 1]
            before, after = line[: node.col_offset], line[node.end_col_offset :]
            lines[node.lineno - 1] = before + changes[node].encode() + after
        return b"\n".join(lines).decode()

    def without(self, statements: Sequence[ast.stmt]) -> str:
        return self.with_inserted([], after_line=0, column=0, removing=statements)

    def with_inserted_before(
        self, statement: ast.stmt, new: Sequence[str], removing: Sequence[ast.stmt] = ()
    ) -> str:
        return self.with_inserted(new, statement.lineno - 1, statement.col_offset, removing)

    def with_inserted_after(
        self, statement: ast.stmt, new: Sequence[str], removing: Sequence[ast.stmt] = ()
    ) -> str:
        return self.with_inserted(new, statement.end_lineno or 0, statement.col_offset, removing)

    def with_inserted(
        self, new: Sequence[str], after_line: int, column: int, removing: Sequence[ast.stmt]
    ) -> str:
        """Insert new statements, indented to `column`, and remove some old ones."""
        lines = list(self.lines)
        # A removed statement leaves `pass` and empty lines, so that no block is left empty and
        # every line keeps its number.
        for statement in removing:
            first, last = statement.lineno, statement.end_lineno or statement.lineno
            lines[first - 1] = " " * statement.col_offset + "pass"
            lines[first:last] = [""] * (last - first)
        lines.insert(after_line, textwrap.indent("\n".join(new), " " * column))
        return "\n".join(lines)


def texts_of(nodes: Iterable[ast.AST]) -> list[str]:
    return [ast.unparse(node) for node in nodes]


def names_read(node: ast.AST) -> list[str]:
    return _names_in(node, ast.Load)


def names_set(node: ast.AST) -> list[str]:
    return _names_in(node, ast.Store)


def arguments_of(function: ast.FunctionDef) -> list[str]:
    return [argument.arg for argument in function.args.args]


def variables_of(function: ast.FunctionDef) -> list[str]:
    """The arguments and variables of the function, and of any function inside it."""
    arguments = [node.arg for node in ast.walk(function) if isinstance(node, ast.arg)]
    return without_repeats(arguments + names_set(function))


def without_repeats(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))


def _names_in(node: ast.AST, use: type[ast.expr_context]) -> list[str]:
    names = [inner for inner in ast.walk(node) if isinstance(inner, ast.Name)]
    return without_repeats(name.id for name in names if isinstance(name.ctx, use))
