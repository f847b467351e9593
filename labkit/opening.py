"""`start`, the one set-up call of every chapter."""

import sys
from dataclasses import replace
from pathlib import Path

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
    caller = sys._getframe(1)
    is_main = caller.f_globals.get("__name__") == "__main__" and not in_notebook()
    runs_as_script = is_main and caller.f_globals.get("__file__") == caller.f_code.co_filename
    course = nearest(Path(caller.f_code.co_filename).parent if runs_as_script else Path.cwd())
    SESSION.begin(course, chapter)
    profiles.activate(settings)
    if runs_as_script:
        from labkit import script

        # A terminal cannot show pictures, so they are saved only when asked for.
        settings = replace(settings, pictures=settings.pictures and pictures is not None)
        profiles.activate(settings)
        script.take_over(caller, settings)
    return settings
