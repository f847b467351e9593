import itertools

import numpy as np
import pytest
from scipy.stats import binomtest

from labkit import Counts, samples
from labkit.views import slices

WOMEN, MEN = Counts(tn=2014, fp=128, fn=10, tp=103), Counts(tn=840, fp=30, fn=5, tp=33)
NOBODY_SICK = Counts(tp=0, fn=0, fp=1, tn=9)


def test_the_gap_by_sex_is_clear_only_in_fpr():
    recall, fpr = ([*map(float, row[2:])] for row in slices.compare_gaps(WOMEN, MEN).rows)
    assert recall[0] < 0 < recall[1]
    assert fpr[0] > 0


def test_a_gaps_ends_come_from_opposite_sides_of_two_wilson_intervals():
    """10 of 10 has room only below, and 0 of 20 only above."""
    row, _ = slices.compare_gaps(
        Counts(tp=10, fn=0, fp=0, tn=1), Counts(tp=0, fn=20, fp=0, tn=1)
    ).rows
    low = 1 - np.hypot(1.96**2 / (10 + 1.96**2), 1.96**2 / (20 + 1.96**2))
    assert row == ("recall", "1.000", f"{low:.3f}", "1.000")


@pytest.mark.parametrize(
    ("rate", "counts"),
    [
        ("recall", ["33/38", "103/113", "0/0"]),
        ("fpr", ["1/10", "128/2142", "30/870"]),
        ("precision", ["0/1", "103/231", "33/63"]),
    ],
)
def test_the_worst_rate_is_first_and_an_undefined_one_last(rate, counts):
    rows = slices.compare_rates({"none": NOBODY_SICK, "women": WOMEN, "men": MEN}, rate).rows
    assert [row[1] for row in rows] == counts


def test_each_slice_is_drawn_beside_its_name_with_wilsons_interval():
    figure = slices.draw_slices({"women": WOMEN, "men": MEN}, WOMEN)
    for plot, share in zip(figure.charts, [(33, 38), (30, 870)], strict=True):
        line = plot.marks[2]
        assert plot.yticks[line.y[0]] == "men"
        assert line.x == pytest.approx(binomtest(*share).proportion_ci(method="wilson"))
    assert figure.title == "Recall runs from 0.868 to 0.912, and FPR from 0.034 to 0.060"


def test_the_worst_of_random_slices_agrees_with_every_possible_deal():
    deals = itertools.permutations([1, 1, 1, 1, 0, 0])
    exact = np.mean([np.reshape(deal, (2, 3)).mean(axis=1).min() for deal in deals])
    title = slices.draw_luck(Counts(tp=4, fn=2, fp=0, tn=0), 2).title
    assert float(title.split()[-1]) == pytest.approx(exact, abs=0.02)


def test_the_surest_mistakes_come_first_with_their_features():
    tsh = samples.thyroid("TSH")
    misses = slices.compare_mistakes(tsh, 0.049, "misses", 99)
    alarms = slices.compare_mistakes(tsh, 0.049, "false alarms", 2)
    assert misses.title == "The surest 15 of 15 misses"
    assert alarms.title == "The surest 2 of 158 false alarms"
    assert misses.rows[0][0] == str(np.where(tsh.labels == 1, tsh.scores, 1).argmin())
    assert alarms.rows[0] == ("44", "1.000", "79", "200", "female, query hypothyroid")
    assert "The surest 0 of 0" in slices.compare_mistakes(tsh, 0, "misses").text(50)


def test_a_period_by_hand():
    rows = slices.compare_periods({"May": ([0, 0, 1, 1, 1], [0.1, 0.6, 0.2, 0.3, 0.5])}, 0.5).rows
    assert [value for _, value in rows] == ["0.400", "0.340", "0.333", "0.500", "0.500"]


@pytest.mark.parametrize(
    ("show", "message"),
    [
        (lambda: slices.compare_rates({"men": MEN}, "f1"), "rate must"),
        (lambda: slices.draw_slices({}, MEN), "at least one"),
        (lambda: slices.draw_slices({"none": NOBODY_SICK}, MEN), "'none'. Recall is undefined"),
        (lambda: slices.draw_mixes({}), "at least one"),
        (lambda: slices.draw_mixes({"A": {"mild": (1, 2)}}), "same two kinds"),
        (lambda: slices.draw_mixes({"A": {"mild": (3, 2), "severe": (1, 2)}}), "caught, sick"),
        (lambda: slices.draw_late_labels(40, [3, 2]), "never fall"),
        (lambda: slices.draw_luck(MEN, 39), "38 positives"),
        (lambda: slices.compare_mistakes(samples.thyroid(), 0.5, "errors"), "kind must"),
        (lambda: slices.compare_mistakes(samples.page_blocks(), 0.5, "misses"), "two classes"),
    ],
)
def test_bad_input_is_explained(show, message):
    with pytest.raises(ValueError, match=message):
        show()
