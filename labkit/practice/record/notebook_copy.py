"""On Colab, a notebook holds a copy of its own chapter's record, for a learner with no Drive.

Colab saves the state of widgets in the notebook. So the record's lines are the text of a hidden
widget, and the next sitting reads them back from the notebook before its old widgets are replaced.
"""

from importlib import import_module
from typing import Any

from labkit.display.controls import SAVED_WITH_EVERY_FRAME
from labkit.practice.record.log import RECORD, parse
from labkit.practice.record.repeats import add_without_repeats
from labkit.practice.record.session import SESSION

MARK = "labkit-record"  # the hidden widget's class. Never change it: saved notebooks hold it.
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
SECONDS_TO_WAIT = 15  # for the browser to send the notebook, with all of its pictures


class NotebookCopy:
    """The hidden widget. Every widget that is made after this one includes it."""

    def __init__(self) -> None:
        import ipywidgets

        self.widget = ipywidgets.Textarea(layout={"display": "none"}).add_class(MARK)
        SAVED_WITH_EVERY_FRAME.append(self.widget)

    def update(self) -> None:
        """A notebook may be handed in or shared, so it holds nothing about other chapters."""
        chapter = SESSION.chapter_or_current(None).name
        lines = []
        for line in RECORD.lines():
            event = parse(line)
            if event and event.chapter == chapter:
                lines.append(line)
        self.widget.value = "\n".join(lines)


def restore_from_notebook() -> int:
    """Add the lines that the open notebook holds to the record, and return how many were new."""
    try:
        # Colab does not document this request. If it fails, the answers in cells still count.
        messages = import_module("google.colab._message")
        reply = messages.blocking_request("get_ipynb", timeout_sec=SECONDS_TO_WAIT)
        lines = _lines_held_by(reply["ipynb"])
    except Exception:
        return 0
    return add_without_repeats(lines)


def _lines_held_by(notebook: dict[str, Any]) -> list[str]:
    saved = notebook["metadata"].get("widgets", {}).get(WIDGET_STATE, {})
    widgets = saved.get("state", saved)  # Jupyter puts them under "state", and Colab does not
    lines = []
    for widget in widgets.values():
        state = widget["state"]
        if MARK in state.get("_dom_classes", ()):
            lines += state.get("value", "").split("\n")
    return lines
