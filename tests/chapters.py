"""The chapters, for the tests and benchmarks that hold all of them to one standard."""

import contextlib
import io
from functools import cache
from pathlib import Path

from labkit.cells import split_cells
from labkit.practice.asking.predictions import Prediction
from labkit.practice.course import bundled

ROOT = Path(__file__).parents[1]
COURSE = bundled()
NAMES = COURSE.chapter_names()
OWN_NAMES = [name for name in NAMES if int(name[:2]) >= 50]  # added to an instructor's copy
FINAL_CASE = "14_final_case"  # one long exercise: it has no prediction, figure, explorer or quiz


def source_of(name):
    return ROOT / "notebooks" / "src" / f"{name}.py"


def notebook_of(name):
    return ROOT / "notebooks" / f"{name}.ipynb"


def cells_of(name):
    return split_cells(source_of(name).read_text(encoding="utf-8"))


@cache
def results_of(name):
    """Run the chapter here, and return the value of each code cell."""
    namespace = {"__name__": "chapter"}
    with contextlib.redirect_stdout(io.StringIO()):
        return [c.run(namespace, source_of(name)) for c in cells_of(name) if not c.is_prose]


def shown_in(name, kind):
    """Those behind a prediction too."""
    results = [each for result in results_of(name) for each in (result, *held_back_by(result))]
    return [result for result in results if isinstance(result, kind)]


def held_back_by(result):
    return result.outcome.results if isinstance(result, Prediction) else ()
