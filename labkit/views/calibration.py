"""Can a score be believed? The reliability diagram, and what bending the scores does to it."""

import math
from collections.abc import Mapping
from itertools import cycle

from numpy.typing import ArrayLike

from labkit.metrics import calibration_curve
from labkit.views.kit import palette
from labkit.views.kit.charts import Line, Plot, Points, guide

__all__: list[str] = []


def reliability_plot(
    y_true: ArrayLike,
    models: Mapping[str, ArrayLike],
    *,
    n_bins: int = 10,
    strategy: str = "quantile",
    title: str = "",
) -> Plot:
    """The reliability diagram of each of `{name: probabilities}`, on axes that just hold it."""
    marks: list[Line | Points] = []
    top = 0.1
    for (name, scores), color in zip(models.items(), cycle(palette.SERIES)):
        happened, said = calibration_curve(y_true, scores, n_bins=n_bins, strategy=strategy)
        marks += [Line(said, happened, name, color), Points(said, happened, color=color, size=0.8)]
        top = max(top, math.ceil(10 * max(said.max(), happened.max())) / 10)
    return Plot(
        [guide([0, top], [0, top], "calibrated"), *marks],
        xlabel="mean score in the bin",
        ylabel="share that are positive",
        title=title,
        xlim=(0, top),
        ylim=(0, top),
        square=True,
    )
