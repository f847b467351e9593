"""Run a page's code. Each cell sees the variables that the cells above it made, and no others."""

import ast
import linecache
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from labkit.cells import Cell
from labkit.display.prose import fenced
from labkit.page.capture import Capture
from labkit.practice.checking.errors import explain_error

Variables = dict[str, Any]
VIEW_MODULES = ("labkit.views", "labkit.display")


@dataclass
class CellResult:
    code: str
    variables: Variables  # as they were when the cell ended
    html: str  # what it printed or showed as it ran
    value: object = None  # of its last expression
    error: str = ""  # in Markdown
    files: Sequence[str] = ()  # those that it wrote in the working folder


@dataclass
class Workspace:
    variables: Variables = field(default_factory=dict)
    results: list[CellResult] = field(default_factory=list)  # from the top of the page down
    cells_run: int = 0
    files_by_code: dict[str, list[str]] = field(default_factory=dict)

    def run(self, code: str, above: Sequence[str]) -> CellResult:
        """Run a cell, after any of the cells above it that have not run as they now stand."""
        for place, earlier_code in enumerate(above):
            if place == len(self.results) or self.results[place].code != earlier_code:
                self._run_at(place, earlier_code, is_shown=False)
        result = self._run_at(len(above), code, is_shown=True)
        if result.error and any(earlier.error for earlier in self.results[: len(above)]):
            result.error += (
                "\n\nSome code higher on this page also fails, perhaps after a change that you "
                "made. **Reset** brings a cell's first code back."
            )
        return result

    def _run_at(self, place: int, code: str, is_shown: bool) -> CellResult:
        # A function keeps the dictionary in which it was defined, so there is only ever one.
        self.variables.clear()
        self.variables.update(self.results[place - 1].variables if place else {})
        self.variables["__name__"] = "__main__"
        result = self._execute(code, is_shown)
        if place < len(self.results) and self.results[place].code == code:
            self.results[place] = result  # nothing has changed for the cells below
        else:
            self.results[place:] = [result]
        return result

    def _execute(self, code: str, is_shown: bool) -> CellResult:
        self.cells_run += 1
        name = f"<cell {self.cells_run}>"
        # The checker reads a function's source, and finds it here.
        linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
        files_before = _times_of_files()
        value, error = None, ""
        with Capture() as capture:
            try:
                to_run = code if is_shown else without_last_view(code, self.variables)
                value = Cell(header="", source=to_run, line=0).run(self.variables, Path(name))
            except (Exception, SystemExit) as raised:
                error = _error_in_words(raised, name)
        written = [
            file for file, time in _times_of_files().items() if files_before.get(file) != time
        ]
        if written:  # a second run may find its file in place, and leave it alone
            self.files_by_code[code] = written
        files = self.files_by_code.get(code, [])
        return CellResult(code, dict(self.variables), capture.html(), value, error, files)


def without_last_view(code: str, variables: Variables) -> str:
    """The code without its last statement, if that only draws a figure, a table or an explorer."""
    statements = ast.parse(code).body
    if statements and module_called_by(statements[-1], variables).startswith(VIEW_MODULES):
        return code_before(statements[-1], code)
    return code


def module_called_by(statement: ast.stmt, variables: Variables) -> str:
    """The module behind a statement such as `table(...)` or `roc.draw(...)`. Otherwise ""."""
    if not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)):
        return ""
    called = statement.value.func
    if isinstance(called, ast.Attribute) and isinstance(called.value, ast.Name):
        return getattr(variables.get(called.value.id), "__name__", "")
    if isinstance(called, ast.Name):
        return getattr(variables.get(called.id), "__module__", "")
    return ""


def code_before(statement: ast.stmt, code: str) -> str:
    lines = code.encode().split(b"\n")  # Python counts a statement's column in bytes
    start_of_its_line = lines[statement.lineno - 1][: statement.col_offset]
    return b"\n".join([*lines[: statement.lineno - 1], start_of_its_line]).decode().rstrip()


def _times_of_files() -> dict[str, int]:
    return {file.name: file.stat().st_mtime_ns for file in Path().iterdir() if file.is_file()}


def _error_in_words(error: BaseException, cell_name: str) -> str:
    kind, detail = type(error).__name__, str(error)
    frames = traceback.extract_tb(error.__traceback__)
    line_numbers = [frame.lineno for frame in frames if frame.filename == cell_name]
    if isinstance(error, SyntaxError) and not line_numbers:
        line = linecache.getline(cell_name, error.lineno or 0).strip()
        evidence = fenced(f"{line}\n{kind}: {error.msg}")
        return f"**Python cannot read line {error.lineno}.**\n\n{evidence}"
    where = f" at line {line_numbers[-1]}" if line_numbers else ""
    parts = [f"**The code stopped{where}.**", fenced(f"{kind}: {detail}")]
    if mistake := explain_error(kind, detail):
        parts.append(mistake.message)
    return "\n\n".join(parts)
