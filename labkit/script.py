"""Present a chapter in a terminal: its prose, its code and each cell's result.

Python alone would drop the prose and every cell's last value, so `start` hands the rest of the
file to this module.
"""

import argparse
import contextlib
import io
import re
import sys
import tokenize
import traceback
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import FrameType
from typing import Any

from labkit.cells import Cell, split_cells
from labkit.display.dialogue import Conversation
from labkit.display.figure import Figure
from labkit.display.prose import to_text
from labkit.display.text import wrap, wrap_code
from labkit.display.view import AlreadyShown, View, text_width
from labkit.practice.asking.predictions import Prediction
from labkit.profiles import Profile
from labkit.streams import is_closed_pipe, safe_printing

# With --check, only the cells that match this show their output.
PRACTICE_CALL = re.compile(
    r"^(check|hint|solution|again|check_steps|progress|ask|summary)\(|^quiz\(.*answers",
    re.MULTILINE,
)
HOW_TO = (
    '> In a terminal, "run the cell" means: edit this file, save it, and run it again. Add '
    "`--step` to answer as you go, or `--check` to see only your feedback. For a hint, put its "
    "line under the exercise's `check`."
)
INTERRUPTED = 130  # the status that a shell reports after Ctrl-C
_presenting = False


def present_and_exit(caller: FrameType, settings: Profile, how_to: str = HOW_TO) -> None:
    """Present the calling file from its `start` call onwards, and then exit.

    A file with no prose cells is not a chapter. For such a file this returns, and does nothing.
    """
    global _presenting
    path = Path(caller.f_code.co_filename)
    with tokenize.open(path) as file:
        cells = split_cells(file.read())
    # Presenting a chapter runs its `start` call a second time, and that call must return.
    if _presenting or not any(cell.is_prose for cell in cells):
        return
    _presenting = True
    if settings.name == "termux":
        _skip_unused_libraries()

    with safe_printing():
        options = _parse_options()
        presenter = Presenter(
            path,
            namespace=caller.f_globals,
            settings=settings,
            step=options.step,
            only_feedback=options.check,
            reveal=options.reveal,
        )
        presenter.namespace.setdefault("run", settings)  # as `run = start(...)` would have done
        try:
            presenter.present(cells, caller.f_lineno, how_to)
        except (KeyboardInterrupt, EOFError):
            print()
            sys.exit(INTERRUPTED)
        sys.exit(1 if presenter.failed else 0)


def _skip_unused_libraries() -> None:
    """Spare a phone's memory. A module cannot be imported while `sys.modules` has None for it."""
    modules: dict[str, Any] = sys.modules
    # Importing numpy.random loads OpenSSL, which takes 4 MiB. Without `_hashlib`, Python uses its
    # own hash functions instead.
    modules.setdefault("_hashlib", None)

    # Importing shutil loads 1 MiB of compression libraries, only to see whether they are there.
    hidden = [name for name in ("_bz2", "_lzma", "_zstd") if name not in modules]
    modules.update(dict.fromkeys(hidden))
    import_module("shutil")
    for name in hidden:
        del modules[name]


def _parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Work through this chapter in a terminal.")
    parser.add_argument("--step", action="store_true", help="stop at each question and result")
    parser.add_argument("--check", action="store_true", help="show only feedback on exercises")
    parser.add_argument("--reveal", action="store_true", help="show the answers to predictions")
    return parser.parse_args()


@dataclass
class Presenter:
    path: Path
    namespace: dict[str, Any]
    settings: Profile
    step: bool
    only_feedback: bool
    reveal: bool
    failed: bool = False
    pictures_saved: int = 0

    def present(self, cells: list[Cell], start_line: int, how_to: str) -> None:
        """Python has run the code above `start_line`, so that code is not run again."""
        for cell in cells:
            if cell.is_prose and not cell.setting("reveal"):
                self._print_prose(cell.prose)
            elif cell.contains_line(start_line):
                self._print_prose(how_to)
                # The first call to `start` never returns, so run the cell again from that call.
                self._run(cell.from_line(start_line))
            elif cell.line > start_line and not cell.is_prose:
                self._print_code(cell)
                self._run(cell)

    def _print_prose(self, prose: str) -> None:
        if not self.only_feedback:
            print(to_text(prose, text_width()), end="\n\n")

    def _print_code(self, cell: Cell) -> None:
        width = text_width()
        if exercise := cell.setting("exercise"):
            print(wrap(f"{exercise}: answer at line {cell.line + 1} of this file.", width))
        elif not self.only_feedback:
            print(wrap_code(cell.source, width, "» "), end="\n\n")
            waits_for_an_answer = "predict(" in cell.source
            if self.step and not waits_for_an_answer:
                input("[Enter] ")

    def _run(self, cell: Cell) -> None:
        hidden = self.only_feedback and not PRACTICE_CALL.search(cell.source)
        try:
            with contextlib.redirect_stdout(io.StringIO() if hidden else sys.stdout):
                value = cell.run(self.namespace, self.path)
                if not hidden:
                    self._show(value)
        except Exception as error:  # one broken cell should not hide the rest of the chapter
            if isinstance(error, EOFError) or is_closed_pipe(error):
                raise
            self.failed = True
            self._print_error(error, cell)

    def _print_error(self, error: Exception, cell: Cell) -> None:
        """Name the last line of the chapter that ran, and not a line inside a library."""
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
        line = lines[-1] if lines else cell.line + 1
        message = f"Error at line {line}: {type(error).__name__}: {error}"
        print(wrap(message, text_width()), end="\n\n")

    def _show(self, value: object) -> None:
        if isinstance(value, Prediction) and self.reveal:
            print(value.revealed(text_width()))
        elif isinstance(value, Conversation) and self.step:
            value.talk()
        elif isinstance(value, View):
            print(value)
        elif value is not None and not isinstance(value, AlreadyShown | Profile):
            print(wrap_code(repr(value), text_width(), ""))
        results = value.outcome.results if isinstance(value, Prediction) else [value]
        for result in results:
            if isinstance(result, Figure) and self.settings.pictures:
                self._save(result)
        print()

    def _save(self, figure: Figure) -> None:
        self.pictures_saved += 1
        file = Path(f"{self.path.stem}_figure_{self.pictures_saved}.png")
        file.write_bytes(figure.png())
        print(wrap(f"Picture saved as {file}", text_width()))
