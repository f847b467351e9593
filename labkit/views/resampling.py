"""One bootstrap resample, drawn case by case. `uncertainty` exports the figure."""

import numpy as np
from numpy.typing import ArrayLike

from labkit.display.charts import Grid, Tile
from labkit.display.figure import Figure
from labkit.display.text import number
from labkit.metrics import Counts
from labkit.metrics.inputs.classes import Label, is_positive
from labkit.views.key import OUTCOME_COLORS

MOST_CASES = 12
OUTCOMES = {(1, 1): "TP", (0, 1): "FP", (1, 0): "FN", (0, 0): "TN"}  # by (truth, prediction)


def draw_one_resample(
    y_true: ArrayLike, y_pred: ArrayLike, picked: ArrayLike, *, pos_label: Label = None
) -> Figure:
    """A small test set, beside the resample made of the positions in `picked`."""
    original = Counts.from_labels(y_true, y_pred, pos_label=pos_label)
    truth, said = np.split(is_positive(np.concatenate([y_true, y_pred]), pos_label), 2)
    positions = np.asarray(picked)
    size = len(truth)
    if size > MOST_CASES:
        raise ValueError(f"This shows every case, so it takes up to {MOST_CASES}, not {size:,}.")
    is_whole = np.issubdtype(positions.dtype, np.integer)
    if positions.shape != (size,) or not is_whole or not set(positions) <= set(range(size)):
        raise ValueError(f"picked must hold {size} positions, each from 0 to {size - 1}.")

    def tile(position: int) -> Tile:
        outcome = OUTCOMES[truth[position], said[position]]
        return Tile(f"case {position}", outcome, OUTCOME_COLORS[outcome])

    resampled = Counts.from_labels(truth[positions], said[positions])
    grid = Grid(
        [[tile(place), tile(position)] for place, position in enumerate(positions.tolist())],
        rows=[str(place) for place in range(size)],
        columns=["test set", "resample"],
        row_title="position",
        column_title="set of cases",
    )
    left_out = size - len(set(positions))
    return Figure(
        f"This resample leaves out {left_out} of the {size} cases. Its F1 is "
        f"{number(resampled.f1, 3)}, and the test set's is {number(original.f1, 3)}",
        "Two columns of cases, each case marked with its outcome. The first column is the test "
        "set. The second is a resample of it, in which a case may appear more than once.",
        [grid],
    )
