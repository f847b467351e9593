"""The cells of a chapter's source, which is in jupytext's percent format."""

import ast
import re
from dataclasses import dataclass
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

    def is_holding(self, line: int) -> bool:
        return self.line < line <= self.line + len(self.source.splitlines())

    def from_line(self, line: int) -> "Cell":
        """The rest of the cell, from the start of the statement that holds this line of the file."""
        statements = ast.parse(self.source).body
        first = max(each.lineno for each in statements if self.line + each.lineno <= line)
        rest = "\n".join(self.source.split("\n")[first - 1 :])
        return Cell(self.header, rest, self.line + first - 1)

    def run(self, namespace: dict[str, Any], path: Path) -> object:
        """Run the code as a notebook would, and return the value of its last expression."""
        tree = ast.increment_lineno(ast.parse(self.source), self.line)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, path, "exec"), namespace)
        if isinstance(last, ast.Expr):
            return eval(compile(ast.Expression(last.value), path, "eval"), namespace)
        return None


def split_cells(text: str) -> list[Cell]:
    """The cells of a file in the percent format."""
    lines = text.split("\n")
    starts = [index for index, line in enumerate(lines) if line.startswith("# %%")]
    return [
        Cell(lines[start], "\n".join(lines[start + 1 : end]).rstrip(), start + 1)
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=False)
    ]
