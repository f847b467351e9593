"""Collect what code prints and shows, in order, as HTML."""

import contextlib
import io
import warnings
from typing import Self

from labkit.display.figure import as_output
from labkit.display.view import View, shown_in_web_page

MOST_CHARACTERS = 20_000  # a loop that prints without end must not fill the memory
CUT_SHORT = f"\n[Only the first {MOST_CHARACTERS:,} characters are shown.]"


class Capture(io.StringIO):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.room = MOST_CHARACTERS
        self.exits = contextlib.ExitStack()

    def __enter__(self) -> Self:
        self.exits.enter_context(contextlib.redirect_stdout(self))
        self.exits.enter_context(contextlib.redirect_stderr(self))
        self.exits.enter_context(shown_in_web_page(self.add))
        self.exits.enter_context(warnings.catch_warnings())  # so that a second run warns again
        return self

    def __exit__(self, *details: object) -> None:
        self.exits.close()

    def write(self, text: str) -> int:
        if self.room >= 0:
            super().write(text[: self.room])
            self.room -= len(text)
            if self.room < 0:
                super().write(CUT_SHORT)
        return len(text)

    def add(self, view: View) -> None:
        self._end_printed_text()
        self.parts.append(as_output(view))

    def html(self) -> str:
        self._end_printed_text()
        return "".join(self.parts)

    def _end_printed_text(self) -> None:
        if printed := self.getvalue().rstrip():
            self.parts.append(as_output(printed))
        self.seek(0)
        self.truncate()
