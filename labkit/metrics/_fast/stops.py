"""Choose fewer stops than `ranking.every_score` does, where the others cannot change a result.

The first and the last stop are always kept. For the stops between them, `may_stop[1:-1]`,
the stop before each one is in `may_stop[:-2]`, and the stop after it is in `may_stop[2:]`.
"""

import numpy as np

from labkit.metrics.inputs.arrays import Array
from labkit.metrics.inputs.cases import Cases
from labkit.metrics.ranking import ChooseStops, Ranking, boundaries, every_score

MANY_STOPS = 1_500  # with fewer stops, it is quicker to keep them all


def corners(ranking: Ranking) -> Array:
    """The stops where the ROC curve may bend. The rest lie on straight lines between these."""
    may_stop = ranking.may_stop
    n_stops = np.count_nonzero(may_stop)
    if n_stops < MANY_STOPS:
        return every_score(ranking)

    may_bend = boundaries(ranking.positive)  # between a positive and a negative
    has_ties = n_stops < len(may_stop)
    if has_ties:  # a tie may hold both classes, so the curve may bend at both of its ends
        beside_a_tie = ~(may_stop[:-2] & may_stop[2:])
        may_bend[1:-1] |= beside_a_tie
        may_bend &= may_stop
    return may_bend.nonzero()[0]


def rises_in_recall(ranking: Ranking) -> Array:
    """The stops where recall may have just risen: after a positive, or after a tie."""
    if np.count_nonzero(ranking.may_stop) < MANY_STOPS:
        return every_score(ranking)

    after_a_positive = ranking.positive[:-1]
    after_a_tie = ~ranking.may_stop[:-2]
    keep = ranking.may_stop.copy()
    keep[1:-1] &= after_a_positive | after_a_tie
    return keep.nonzero()[0]


def stops_worth_trying(cases: Cases, objective: object) -> ChooseStops:
    """Which stops the search for the best threshold must try.

    These four objectives get worse with every false alarm. So it never pays to lower the
    threshold, unless that catches another positive.
    """
    hurt_by_every_false_alarm = objective in ("f1", "youden", "euclidean", "accuracy")
    if hurt_by_every_false_alarm and cases.weights is None and cases.positive.any():
        return rises_in_recall
    return every_score
