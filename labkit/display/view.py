"""Anything that can be shown in a notebook, inside a widget and in a terminal."""

import contextlib
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import Any

from labkit import profiles
from labkit.display.saved_copy import as_saved_copy
from labkit.display.svg import as_images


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
        return cell_output(repr(self), self.html())


class LiveView(View):
    """A view that is a widget where widgets can run, and its text form elsewhere."""

    @abstractmethod
    def widget(self) -> Any: ...

    def saved(self) -> str:
        """The HTML that stands in for the widget once its kernel has gone."""
        return self.html()

    def caption(self) -> str:
        """The text that stands in for the widget where HTML is not shown."""
        return repr(self)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        return {"text/plain": repr(self)}

    def _ipython_display_(self) -> None:
        """Show the widget, and save a copy under it that appears once the kernel has stopped."""
        display = sys.modules["IPython.display"].display
        if not find_spec("ipywidgets"):
            display(self._repr_mimebundle_(), raw=True)
            return
        # We build the widget's output ourselves: ipywidgets 7 and 8 share no method that does it.
        link = {"version_major": 2, "version_minor": 0, "model_id": self.widget().model_id}
        display({"text/plain": "", "application/vnd.jupyter.widget-view+json": link}, raw=True)
        display(cell_output(self.caption(), as_saved_copy(self.saved())), raw=True)


class AlreadyShown:
    """A result that was shown when it was made, so a cell that ends in it adds nothing."""

    def _ipython_display_(self) -> None:
        pass


def cell_output(text: str, html: str) -> dict[str, str]:
    """A cell's output in both forms. Jupyter shows the HTML if it can, and otherwise the text."""
    html = as_images(html)
    if "$" in html:
        # Jupyter would take "$41 or $707" for a formula. These two classes tell MathJax 3 and
        # MathJax 2 to leave the text alone.
        html = f'<div class="mathjax_ignore tex2jax_ignore">{html}</div>'
    return {"text/plain": text, "text/html": html}


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def text_width() -> int:
    columns = profiles.active().columns
    if in_notebook():
        return columns

    import shutil  # loaded only when needed, to spare a phone's memory

    return max(30, min(columns, shutil.get_terminal_size().columns))


_add_to_web_page: Callable[[View], None] | None = None


@contextlib.contextmanager
def shown_in_web_page(add: Callable[[View], None]) -> Iterator[None]:
    """Inside this block, each view that is shown is handed to `add`."""
    global _add_to_web_page
    before = _add_to_web_page
    _add_to_web_page = add
    try:
        yield
    finally:
        _add_to_web_page = before


def in_web_page() -> bool:
    return _add_to_web_page is not None


def show(view: View) -> None:
    if _add_to_web_page:
        _add_to_web_page(view)
    elif in_notebook():
        sys.modules["IPython.display"].display(view)
    else:
        print(view)
