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

    def is_holding(self, line: int) -> bool:
        return self.line < line <= self.line + len(self.source.splitlines())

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
