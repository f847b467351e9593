"""`start`, the one set-up call of every chapter."""

import sys
from dataclasses import replace

from labkit import profiles
from labkit.display.view import in_notebook
from labkit.practice import catalogue
from labkit.practice.record import RECORD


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
    RECORD.chapter = catalogue.chapter(chapter)
    profiles.activate(settings)
    caller = sys._getframe(1)
    runs_as_script = caller.f_globals.get("__file__") == caller.f_code.co_filename
    if runs_as_script and caller.f_globals["__name__"] == "__main__" and not in_notebook():
        from labkit import script

        # A terminal cannot show pictures, so they are saved only when asked for.
        settings = replace(settings, pictures=settings.pictures and pictures is not None)
        profiles.activate(settings)
        script.take_over(caller, settings)
    return settings
