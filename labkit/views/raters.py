"""How far do people agree? `votes` has a row for each case: 1 or 0 from each of its raters."""

from math import comb

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labkit.display import palette
from labkit.display.charts import Line, Plot, Points, guide, histogram
from labkit.display.figure import Figure
from labkit.display.tables import Table, table
from labkit.metrics import Counts
from labkit.views.key import METRIC_COLORS

__all__ = ["compare_pairs", "draw_panels", "draw_votes"]


def compare_pairs(votes: ArrayLike) -> Table:
    """Agreement and kappa over every pair of votes on the same case."""
    pairs = _against_one_vote(_tally(votes), panel=1)
    values = {"votes to flag": pairs.prevalence, "agree": pairs.accuracy, "kappa": pairs.kappa}
    return table({name: [value] for name, value in values.items()}, title="Pairs of votes")


def draw_votes(votes: ArrayLike) -> Figure:
    """How many cases got each number of positive votes."""
    tally = _tally(votes)
    raters = len(tally) - 1
    edges = np.arange(raters + 2) - 0.5
    plot = Plot(
        [histogram(edges, tally, "", palette.SERIES[0])],
        xlabel=f"votes to flag, of {raters}",
        ylabel="cases",
        xlim=(edges[0], edges[-1]),
        ylim=(0, float(tally.max())),
        xticks={count: str(count) for count in range(0, raters + 1, max(1, raters // 4))},
    )
    return Figure(
        f"All {raters} raters agree on {(tally[0] + tally[-1]) / tally.sum():.1%} of the cases",
        "A histogram of the cases, by the number of votes to flag them. The unanimous cases are in "
        "the first bar and the last.",
        [plot],
    )


def draw_panels(votes: ArrayLike) -> Figure:
    """The F1 of a panel's majority, marked against one vote from outside the panel."""
    tally = _tally(votes)
    sizes = list(range(1, len(tally) - 1, 2))
    f1 = [_against_one_vote(tally, size).f1 for size in sizes]
    color, right = METRIC_COLORS["F1"], sizes[-1] + 1
    plot = Plot(
        [
            guide([0, right], [1, 1], "full marks"),
            Line(sizes, f1, "the majority", color),
            Points(sizes, f1, color=color, size=0.7),
        ],
        xlabel="raters on the panel",
        ylabel="F1 against one more rater",
        xlim=(0, right),
        ylim=(min(np.floor(10 * min(f1)) / 10, 0.9), 1),
        xticks={size: str(size) for size in sizes},
    )
    return Figure(
        f"With one rater's vote as the truth, another rater has an F1 of {f1[0]:.3f}, and the "
        f"majority of {sizes[-1]} has {f1[-1]:.3f}",
        "The F1 of a panel's majority vote, against the size of the panel. Each rater's vote is "
        "used as the truth in turn, against every possible panel of the others.",
        [plot],
    )


def _tally(votes: ArrayLike) -> NDArray[np.intp]:
    """The number of cases with 0 positive votes, with 1, and so on up to all."""
    cast = np.asarray(votes)
    if cast.ndim != 2 or cast.shape[1] < 2:
        raise ValueError(
            "votes needs a row for each case and a column for each of two or more raters, but "
            f"its shape is {cast.shape}."
        )
    if not ((cast == 0) | (cast == 1)).all():
        raise ValueError("Each vote must be 1 or 0. Turn ratings into votes, as in `ratings < 0`.")
    if cast.all() or not cast.any():
        raise ValueError("Every vote is the same, so there is no agreement to measure.")
    return np.bincount(np.count_nonzero(cast, axis=1), minlength=cast.shape[1] + 1)


def _against_one_vote(tally: NDArray[np.intp], panel: int) -> Counts:
    """The counts of a panel's majority, when one vote from outside the panel is the truth.

    They are averaged over every choice of that vote and of the panel, because one column of
    `votes` may hold different people's votes.
    """
    raters = len(tally) - 1

    def chance_of_majority(yes_votes: int) -> float:
        """The chance that a panel drawn from the remaining votes has a majority for yes."""
        no_votes = raters - 1 - yes_votes
        majorities = range(panel // 2 + 1, panel + 1)
        ways = sum(comb(yes_votes, n) * comb(no_votes, panel - n) for n in majorities)
        return ways / comb(raters - 1, panel)

    # Once one vote is set aside as the truth, from 0 to raters - 1 positive votes are left.
    left = np.arange(raters)
    flags = np.array([chance_of_majority(yes_votes) for yes_votes in range(raters)])
    # If the vote set aside is positive, the case had `left + 1` positive votes. If not, `left`.
    positives = tally[1:] * (left + 1) / raters
    negatives = tally[:-1] * (raters - left) / raters
    return Counts(
        tp=positives @ flags,
        fp=negatives @ flags,
        fn=positives @ (1 - flags),
        tn=negatives @ (1 - flags),
    )
