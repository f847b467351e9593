"""Keep the record on Google Drive, because Colab deletes its own disk soon after each sitting."""

import os
from dataclasses import dataclass
from importlib import import_module

from labkit.display.dialogue import Conversation, Dialogue, Turn
from labkit.display.prose import Note
from labkit.display.view import show
from labkit.practice.record import log
from labkit.practice.record.log import FILES, RECORD, lines_in
from labkit.practice.record.repeats import add_without_repeats

CONNECT = "Connect Google Drive"
EACH_TIME = "You need to connect Drive in each notebook, each time that Colab starts afresh."
WHY_CONNECT = (
    "**Colab deletes its files soon after you leave.** Save this notebook, to keep your answers to "
    "this chapter. To keep your progress in the whole course, and your reviews, connect Google "
    f"Drive too. {EACH_TIME}"
)
HOW_TO_CONNECT = "Run `keep_on_drive()` in a new cell, and Google will ask for your permission."
WHAT_THE_BUTTON_DOES = (
    "If you press the button, Google asks for your permission, and no cell runs until you reply. "
    "Running `keep_on_drive()` in a cell does the same as the button."
)
KEPT = "Your progress is kept on Google Drive, in the folder `labkit`."
HELD_MORE = "Drive has earlier work of yours. To see it here, choose **Runtime, Run all**."
NOT_CONNECTED = (
    "**Google Drive was not connected** ({why}). Nothing is lost, and you can go on without it. "
    "If you try again, allow everything that Google's window asks for."
)


def keep_on_drive() -> None:
    """On Colab, keep your record in Google Drive. Run it each time that Colab starts afresh."""
    show(_connect())


def is_on_drive() -> bool:
    return RECORD.folder.is_relative_to(log.DRIVE)


def bring_earlier_lines_to_drive() -> None:
    """If Drive has been mounted, in whatever way, add what was recorded before that."""
    if is_on_drive():
        files = sorted(log.home_folder().glob(FILES))
        add_without_repeats(line for file in files for line in lines_in(file))


def _connect() -> Note:
    try:
        drive = import_module("google.colab.drive")
    except ImportError:
        return Note(f"This is not Colab. Your record stays in `{RECORD.folder}`.")
    lines_so_far = RECORD.lines()
    try:
        drive.mount(str(log.DRIVE))
        (log.DRIVE / log.ON_DRIVE).mkdir(exist_ok=True)
    except KeyboardInterrupt:
        return Note(NOT_CONNECTED.format(why="you stopped it"), "bad")
    except Exception as error:  # Colab raises several kinds of error, and documents none of them
        why = str(error).strip().partition("\n")[0] or type(error).__name__
        return Note(NOT_CONNECTED.format(why=why), "bad")

    os.environ.pop("LABKIT_HOME", None)
    drive_held_more = not set(RECORD.lines()) <= set(lines_so_far)
    add_without_repeats(lines_so_far)
    RECORD.tell_watchers()
    if drive_held_more:
        return Note(f"{KEPT} {EACH_TIME}\n\n{HELD_MORE}", "good")
    return Note(f"{KEPT} {EACH_TIME}", "good")


@dataclass(frozen=True, repr=False)
class DriveOffer(Conversation):
    """A button, so that Run All never has to wait for Google's window."""

    def dialogue(self) -> Dialogue:
        offer = Note(f"{WHY_CONNECT}\n\n{WHAT_THE_BUTTON_DOES}", "help")
        outcome: list[Note] = []
        while not is_on_drive():
            yield Turn([offer], actions=[CONNECT], feedback=outcome)
            outcome = [_connect()]
        yield Turn(outcome or [Note(KEPT, "good")])

    def text(self, width: int) -> str:
        return Note(f"{WHY_CONNECT} {HOW_TO_CONNECT}").text(width)

    def html(self) -> str:
        return Note(WHY_CONNECT, "help").html()
