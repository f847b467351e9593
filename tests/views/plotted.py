"""Read the marks of a plot as (x, y) pairs."""

import numpy as np
import pytest

from labkit.display.charts import Line, Plot, Points


def _pairs(plot, kind, label):
    marks = [mark for mark in plot.marks if isinstance(mark, kind) and mark.label == label]
    assert marks, f"No {kind.__name__} is labelled {label!r}."
    return np.concatenate([np.column_stack([mark.x, mark.y]) for mark in marks])


def line(plot, label=""):
    """The corners of every line with this label."""
    return _pairs(plot, Line, label)


def points(plot, label=""):
    return _pairs(plot, Points, label)


def named(plot, name):
    """The point that has this name beside it."""
    for mark in plot.marks:
        if isinstance(mark, Points) and name in mark.names:
            index = list(mark.names).index(name)
            return mark.x[index], mark.y[index]
    raise AssertionError(f"No point is named {name!r}.")


def height(plot, label, x):
    """Of a line that runs from left to right."""
    return np.interp(x, *line(plot, label).T)


def near(expected, tolerance=1e-9):
    return pytest.approx(np.array(expected, dtype=float), abs=tolerance)


def plots_in(explorer):
    """The plots that an explorer shows at the start."""
    return [panel for panel in explorer.view(**explorer.settings()) if isinstance(panel, Plot)]
