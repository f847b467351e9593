"""Anything that can be shown in a notebook, inside a widget and in a terminal."""

import shutil
import sys
from abc import ABC, abstractmethod
from importlib.util import find_spec
from typing import Any

from labkit import profiles


class View(ABC):
    @abstractmethod
    def text(self, width: int) -> str:
        """Plain text, in lines of at most `width` characters."""

    @abstractmethod
    def html(self) -> str:
        """HTML with all text escaped, in the page's own text colour."""

    def __repr__(self) -> str:
        return self.text(text_width())

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        return {"text/plain": repr(self), "text/html": self.html()}


class LiveView(View):
    """A view that is a widget where widgets can run, and its text form elsewhere."""

    @abstractmethod
    def widget(self) -> Any: ...

    def caption(self) -> str:
        """What a saved notebook shows in the widget's place."""
        return repr(self)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        if not (profiles.active().widgets and find_spec("ipywidgets")):
            return {"text/plain": repr(self)}
        # Spelt out, because ipywidgets 7 and 8 have no display method in common.
        link = {"version_major": 2, "version_minor": 0, "model_id": self.widget().model_id}
        return {"text/plain": self.caption(), "application/vnd.jupyter.widget-view+json": link}


class AlreadyShown:
    """A result that was shown when it was made, so a cell that ends in it adds nothing."""

    def _ipython_display_(self) -> None:
        pass


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def text_width() -> int:
    columns = profiles.active().columns
    return columns if in_notebook() else max(30, min(columns, shutil.get_terminal_size().columns))


def show(view: View) -> None:
    if in_notebook():
        sys.modules["IPython.display"].display(view)
    else:
        print(view)
