"""What a chapter does first on Colab, where each sitting may begin on a new and empty machine."""

from importlib.util import find_spec

from labkit.display.prose import Note
from labkit.display.view import show
from labkit.practice.record.drive import KEPT, DriveOffer, bring_earlier_lines_to_drive, is_on_drive
from labkit.practice.record.log import RECORD
from labkit.practice.record.notebook_copy import NotebookCopy, restore_from_notebook

RESTORED = "Welcome back. Your earlier work on this chapter was restored from this notebook."


def begin_sitting() -> None:
    """Restore what the saved notebook holds, keep its copy up to date, and offer Drive."""
    is_new_kernel = bring_earlier_lines_to_drive not in RECORD.watchers
    if is_new_kernel:
        if restore_from_notebook():
            show(Note(RESTORED, "good"))
        RECORD.watchers.append(bring_earlier_lines_to_drive)
        if find_spec("ipywidgets"):
            RECORD.watchers.append(NotebookCopy().update)
    RECORD.tell_watchers()
    show(Note(KEPT, "good") if is_on_drive() else DriveOffer())
