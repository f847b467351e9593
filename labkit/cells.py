"""The cells of a chapter's source, which is in jupytext's percent format."""

import ast
import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Cell:
    header: str  # the "# %%" line
    source: str
    line: int  # of the header, counting from 1

    @property
    def is_prose(self) -> bool:
        return "[markdown]" in self.header

    @property
    def prose(self) -> str:
        return re.sub(r"^# ?", "", self.source, flags=re.MULTILINE)

    def setting(self, name: str) -> str:
        """The value of `name="..."` in the header, if it is there."""
        found = re.search(rf'\b{name}="([^"]*)"', self.header)
        return found[1] if found else ""

    def contains_line(self, line: int) -> bool:
        return self.line < line <= self.line + len(self.source.splitlines())

    def from_line(self, line: int) -> "Cell":
        """The rest of the cell, from the start of the statement that holds this line of the file."""
        line_in_cell = line - self.line
        statement_starts = [statement.lineno for statement in ast.parse(self.source).body]
        first_line = max(start for start in statement_starts if start <= line_in_cell)
        skipped = first_line - 1
        rest = "\n".join(self.source.split("\n")[skipped:])
        return Cell(self.header, rest, self.line + skipped)

    def run(self, namespace: dict[str, Any], path: Path) -> object:
        """Run the code as a notebook would, and return the value of its last expression."""
        tree = ast.parse(self.source)
        ast.increment_lineno(tree, self.line)  # so that an error names the line in the file
        last_expression = None
        if tree.body and isinstance(tree.body[-1], ast.Expr):
            last_expression = ast.Expression(tree.body[-1].value)
            tree.body.pop()
        exec(compile(tree, path, "exec"), namespace)
        if last_expression is None:
            return None
        return eval(compile(last_expression, path, "eval"), namespace)


def split_cells(text: str) -> list[Cell]:
    """The cells of a file in the percent format."""
    lines = text.split("\n")
    starts = [index for index, line in enumerate(lines) if line.startswith("# %%")]
    cells = []
    for start, end in pairwise([*starts, len(lines)]):
        source = "\n".join(lines[start + 1 : end]).rstrip()
        cells.append(Cell(header=lines[start], source=source, line=start + 1))
    return cells
