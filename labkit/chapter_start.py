"""`start`, the one set-up call of every chapter."""

import sys
from dataclasses import replace
from pathlib import Path
from types import FrameType

from labkit import profiles
from labkit.display.view import in_notebook
from labkit.practice.course import nearest
from labkit.practice.record.session import SESSION


def start(
    chapter: str | int,
    profile: str | None = None,
    seed: int = 0,
    sample_size: int | None = None,
    pictures: bool | str | None = None,
) -> profiles.Profile:
    """Open a chapter with its parameters, and return the settings that follow from them.

    In a chapter run as a plain script, this also presents the rest of the file, and then exits.
    """
    settings = profiles.choose(profile, seed, sample_size, pictures)
    caller = sys._getframe(1)  # the code that called `start`
    runs_as_script = _runs_as_script(caller)
    folder = Path(caller.f_code.co_filename).parent if runs_as_script else Path.cwd()
    course = nearest(folder)
    SESSION.begin(course, chapter)
    profiles.activate(settings)
    if in_notebook() and profiles.detect() == "colab":
        from labkit.practice.record.colab_sitting import begin_sitting

        begin_sitting()
    if runs_as_script:
        from labkit import script

        # A terminal cannot show pictures. It saves them as files, but only if the user asks.
        if pictures is None:
            settings = replace(settings, pictures=False)
        profiles.activate(settings)
        script.present_and_exit(caller, settings)
    return settings


def _runs_as_script(caller: FrameType) -> bool:
    """Whether the caller is in the file that `python FILE` is running."""
    if caller.f_globals.get("__name__") != "__main__" or in_notebook():
        return False
    return caller.f_globals.get("__file__") == caller.f_code.co_filename
