"""Present a chapter in a terminal: its prose, its code and what each cell comes to.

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

PRACTICE_CALL = re.compile(
    r"^(check|hint|solution|again|check_steps|progress|ask|summary)\(|^quiz\(.*answers",
    re.MULTILINE,
)
HOW_TO = (
    '> In a terminal, "run the cell" means: edit this file, save it, and run it again. Add '
    "`--step` to answer as you go, or `--check` to see only your feedback. For a hint, put its "
    "line under the exercise's `check`."
)
_presenting = False


def take_over(caller: FrameType, settings: Profile, how_to: str = HOW_TO) -> None:
    """Present the calling file from the `start` call on, and exit. Other scripts just go on."""
    global _presenting
    path = Path(caller.f_code.co_filename)
    with tokenize.open(path) as file:
        cells = split_cells(file.read())
    if _presenting or not any(cell.is_prose for cell in cells):
        return
    _presenting = True
    if settings.name == "termux":
        # NumPy's generators would load OpenSSL, 4 MiB, for hashes that Python also has built in.
        sys.modules.setdefault("_hashlib", None)  # type: ignore[arg-type]
    _present(path, cells, caller, settings, how_to)


@safe_printing()
def _present(
    path: Path, cells: list[Cell], caller: FrameType, settings: Profile, how_to: str
) -> None:
    parser = argparse.ArgumentParser(description="Work through this chapter in a terminal.")
    parser.add_argument("--step", action="store_true", help="stop at each question and result")
    parser.add_argument("--check", action="store_true", help="show only feedback on exercises")
    parser.add_argument("--reveal", action="store_true", help="show the answers to predictions")
    options = parser.parse_args()
    presenter = Presenter(
        path, caller.f_globals, settings, options.step, options.check, options.reveal
    )
    presenter.namespace.setdefault("run", settings)
    try:
        for cell in cells:
            if cell.is_prose and not cell.setting("reveal"):
                presenter.say(cell.prose)
            elif cell.is_holding(caller.f_lineno):
                presenter.say(how_to)
                # This `start` never returns, so its statement is run again, with those after it.
                presenter.finish(cell.from_line(caller.f_lineno))
            elif cell.line > caller.f_lineno and not cell.is_prose:
                presenter.execute(cell)
    except (KeyboardInterrupt, EOFError):
        print()
        sys.exit(130)
    sys.exit(1 if presenter.failed else 0)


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

    def say(self, prose: str) -> None:
        if not self.only_feedback:
            print(to_text(prose, text_width()), end="\n\n")

    def execute(self, cell: Cell) -> None:
        width = text_width()
        if exercise := cell.setting("exercise"):
            print(wrap(f"{exercise}: answer at line {cell.line + 1} of this file.", width))
        elif not self.only_feedback:
            print(wrap_code(cell.source, width, "» "), end="\n\n")
        if self.step and not self.only_feedback and not (exercise or "predict(" in cell.source):
            input("[Enter] ")
        self.finish(cell)

    def finish(self, cell: Cell) -> None:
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
        for result in value.outcome.results if isinstance(value, Prediction) else [value]:
            if isinstance(result, Figure) and self.settings.pictures:
                self._save(result)
        print()

    def _save(self, figure: Figure) -> None:
        self.pictures_saved += 1
        file = Path(f"{self.path.stem}_figure_{self.pictures_saved}.png")
        file.write_bytes(figure.png())
        print(wrap(f"Picture saved as {file}", text_width()))
