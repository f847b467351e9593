"""Each speed trick, against the few plain lines that it stands for."""

from collections import Counter

import numpy as np
import pytest

from labkit import Counts
from labkit.metrics._fast import labels, resampling, sorting, stops, summing
from labkit.metrics._fast.running_counts import RunningCounts
from labkit.metrics.inputs.cases import Cases
from labkit.metrics.ranking import every_score
from labkit.metrics.sweeps import running_sum, sort_by_score, sweep_cases
from tests.metrics.cases import WEIGHTINGS, close, draw_scored, draw_weights, use_every_shortcut

SCORES = {
    "probabilities": lambda s: s,
    "either sign": lambda s: (s - 0.4) * 1e300,
    "both zeros": lambda s: np.round(s - 0.4, 1),
    "last bit apart": lambda s: 1 + np.floor(s * 9) * 2.0**-52,
    "tiny": lambda s: (np.floor(s * 9) - 4) * 5e-324,
    "float32": lambda s: (s - 0.4).astype(np.float32),
    "float16": lambda s: (s - 0.4).astype(np.float16),
    "long": lambda s: 1 + s.astype(np.longdouble) * 1e-17,
    "int8": lambda s: (s * 255 - 128).astype(np.int8),
    "huge": lambda s: 2**62 + (s * 99).astype(np.int64),
}
LABELS = {
    "flags": lambda codes: codes % 2,
    "one flag": lambda codes: codes * 0,
    "booleans": lambda codes: codes % 3 == 0,
    "floats": lambda codes: codes % 2 * 1.0,
    "signs": lambda codes: codes % 2 * 2 - 1,
    "with gaps": lambda codes: codes % 5 * 3 - 4,
    "far apart": lambda codes: codes * 10**12,
    "many": lambda codes: codes,
    "text": lambda codes: codes.astype(str),
}


@pytest.fixture(params=SCORES)
def samples(request, monkeypatch):
    """Cases of each weighting, with the limits lowered so that these few rows meet every trick."""
    use_every_shortcut(monkeypatch, many=4, block_rows=8)
    rng, drawn = np.random.default_rng(0), []
    for weighting in WEIGHTINGS * 8:
        y, scores = draw_scored(rng, rng.choice([3, 16, 61]), rng.choice([1, 6, 40, 10**9]))
        weights = draw_weights(rng, len(y), weighting)
        drawn.append(Cases(y == 1, SCORES[request.param](scores), weights))
    return drawn


def swept(cases, choose_stops):
    table = sweep_cases(cases, choose_stops)
    return table.thresholds, table.counts


def plainly_counted(cases, threshold):
    weights = np.ones(len(cases.scores)) if cases.weights is None else cases.weights
    flagged = np.array([score >= threshold for score in cases.scores.tolist()])
    return [
        [weights[(cases.positive == truth) & (flagged == said)].sum() for said in (False, True)]
        for truth in (False, True)
    ]


def test_sorting_as_bits_gives_what_the_plain_sort_gives(samples, monkeypatch):
    for cases in samples:
        cases = cases._replace(weights=None)
        quick, quick_scores = sort_by_score(cases)
        with monkeypatch.context() as patch:
            patch.setattr(sorting, "MANY_ROWS", np.inf)
            plain, plain_scores = sort_by_score(cases)
        assert quick_scores.tolist() == plain_scores.tolist()
        assert quick.may_stop.tolist() == plain.may_stop.tolist()
        # Inside a tie, the two sorts may put the labels in different orders.
        quick_tp = running_sum(quick.positive)[quick.may_stop]
        plain_tp = running_sum(plain.positive)[plain.may_stop]
        assert quick_tp.tolist() == plain_tp.tolist()


@pytest.mark.parametrize("rows", [1, 7, 8, 9, 16, 61])
def test_both_running_sums_count_the_positives_before_each_stop(rows):
    positive = np.random.default_rng(rows).random(rows) < 0.6
    expected = [sum(positive[:stop]) for stop in range(rows + 1)]
    assert running_sum(positive).tolist() == expected
    assert summing.sum_as_bits(positive, np.arange(rows + 1)).tolist() == expected


def test_every_score_is_a_threshold(samples):
    for cases in samples:
        thresholds, _ = swept(cases, every_score)
        assert thresholds.tolist() == [np.inf, *sorted(set(cases.scores.tolist()), reverse=True)]


@pytest.mark.parametrize("choose_stops", [every_score, stops.corners, stops.rises_in_recall])
def test_the_counts_are_those_of_flagging_at_each_threshold(samples, choose_stops):
    for cases in samples:
        thresholds, counts = swept(cases, choose_stops)
        for point, threshold in enumerate(thresholds):
            close(counts[point].matrix, plainly_counted(cases, threshold))
        assert (counts[0].flagged, counts[-1].fn, counts[-1].tn) == (0, 0, 0)


def test_corners_skip_only_the_middle_of_a_straight_run(samples):
    skipped = 0
    for cases in samples:
        thresholds, counts = swept(cases._replace(weights=None), every_score)
        kept, _ = swept(cases, stops.corners)
        for point in np.flatnonzero(~np.isin(thresholds, kept)):
            near = counts[point - 1 : point + 2]
            assert len(set(near.tp)) == 1 or len(set(near.fp)) == 1
            skipped += 1
    assert skipped or max(len(set(cases.scores)) for cases in samples) < 20


def test_every_rise_in_recall_is_a_stop(samples):
    for cases in samples:
        kept, _ = swept(cases, stops.rises_in_recall)
        assert set(cases.scores[cases.positive].tolist()) <= set(kept.tolist())


@pytest.mark.parametrize("objective", ["f1", "youden", "euclidean", "accuracy", "mcc", "recall"])
def test_the_stops_worth_trying_hold_every_best_threshold(samples, objective):
    for cases in samples:
        thresholds, counts = swept(cases, every_score)
        merit = -counts.distance if objective == "euclidean" else getattr(counts[:], objective)
        tried, _ = swept(cases, stops.stops_worth_trying(cases, objective))
        assert set(thresholds[merit == merit.max()]) <= set(tried)


def test_running_counts_are_ordinary_counts():
    running = RunningCounts(np.array([0, 2, 3]), np.array([0, 1, 4]))
    ordinary = Counts(tp=[0, 2, 3], fp=[0, 1, 4], fn=[3, 1, 0], tn=[4, 3, 0])
    assert type(running[:]) is Counts
    assert running[:] == ordinary
    close([running.recall, running.fpr], [ordinary.recall, ordinary.fpr])


def test_the_points_beside_positives_are_the_ends_of_each_rise():
    tp = np.array([0, 0, 0, 1, 1, 1, 1, 3, 4, 4, 4])
    rises = [point for point in range(1, len(tp)) if tp[point] > tp[point - 1]]
    expected = {0, len(tp) - 1, *rises, *(point - 1 for point in rises)}
    assert set(resampling.points_beside_positives(RunningCounts(tp, tp))) == expected


@pytest.mark.parametrize("kind", LABELS)
def test_labels_are_found_as_by_sorting(kind, monkeypatch):
    monkeypatch.setattr(labels, "CACHED_ROWS", 7)
    column = LABELS[kind](np.random.default_rng(0).integers(90, size=200))
    classes = sorted(set(column.tolist()))
    found, codes = labels.classes_and_codes(column)
    assert found == labels.sorted_classes(column) == classes
    assert codes.tolist() == [classes.index(label) for label in column.tolist()]
    flags = labels.as_flags(column)
    assert flags.tolist() == (column == 1).tolist() if set(classes) <= {0, 1} else flags is None


@pytest.mark.parametrize("kind", LABELS)
@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_pairs_are_counted_as_by_a_counter(kind, weighting):
    rng = np.random.default_rng(0)
    truth, guess = LABELS[kind](rng.integers(90, size=(2, 200)))
    weights, expected = draw_weights(rng, 200, weighting), Counter()
    for row, pair in enumerate(zip(truth.tolist(), guess.tolist(), strict=True)):
        expected[pair] += 1 if weights is None else weights[row]
    classes, *cells = labels.count_pairs(truth, guess, weights)
    assert classes == sorted({*truth.tolist(), *guess.tolist()})
    found = {(classes[r], classes[c]): n for r, c, n in zip(*cells, strict=True) if n}
    assert found == pytest.approx(expected)
