"""The views of several tags on one case, and the conclusions that chapter 15 draws from them."""

import numpy as np
import pytest
from sklearn import metrics

from labkit import best_threshold, samples
from labkit.views import multilabel
from tests.metrics.test_multilabel import GUESS, TRUTH
from tests.sizes import size
from tests.views.driving import moved, shown
from tests.views.plotted import height, named, near

TAGS = ["billing", "refund", "damage"]
SCORES = 0.2 + 0.4 * GUESS


def test_each_cell_has_its_outcome():
    figure = multilabel.draw_outcomes(TRUTH, GUESS, TAGS)
    rows = [" ".join(tile.value for tile in row) for row in figure.charts[0].cells]
    assert rows == ["TP TN FN", "TN TP TN", "TP FN TN", "TN FP TP", "TP TN TN"]
    assert figure.title.endswith("15 yes-or-no decisions, and gets 12 right")


def test_the_table_of_models():
    rows = multilabel.compare_models(TRUTH, {"model": GUESS, "no tags": 0 * GUESS}).rows
    assert [row[1] for row in rows] == ["0.200", "0.400", "0.769", "0.722"]
    assert [row[2] for row in rows] == ["0.467", "0.000", "0.000", "0.000"]


def test_each_tag_stands_beside_its_baseline():
    figure = multilabel.draw_f1_by_tag(TRUTH, GUESS, TAGS)
    assert figure.charts[0].groups["refund"] == pytest.approx({"model": 1 / 2, "all tags": 4 / 7})
    assert "on 2 of the 3 tags" in figure.title


def test_each_curve_is_its_own_tags_f1():
    [plot] = multilabel.draw_f1_by_threshold(TRUTH, SCORES, TAGS, show=["damage", "refund"]).charts
    assert [height(plot, "damage", x) for x in (0.1, 0.5, 0.9)] == near([4 / 7, 2 / 3, 0])
    assert named(plot, "refund") == near((0.2, 4 / 7))


def test_the_explorer_follows_its_threshold():
    explorer = multilabel.explore_one_threshold(TRUTH, SCORES, TAGS)
    assert "Micro F1 is 0.769 , and macro F1 is 0.722" in shown(moved(explorer))
    assert "gives 15 tags in all, and the truth has 7" in shown(moved(explorer, threshold=0.1))


def test_each_column_needs_a_name():
    with pytest.raises(ValueError, match="3 different names"):
        multilabel.draw_outcomes(TRUTH, GUESS, TAGS[:2])


def f1(truth, predicted, average):
    return metrics.f1_score(truth, predicted, average=average)


@pytest.mark.parametrize("seed", range(0, size(small=6, full=60), 2))
def test_the_chapters_conclusions_hold_for_other_months(seed):
    tuning, test = samples.help_desk(seed), samples.help_desk(seed + 1)
    columns = zip(tuning.truth.T, tuning.scores.T, strict=True)
    thresholds = [best_threshold(truth, scores).threshold for truth, scores in columns]
    assert thresholds[0] > max(thresholds[1:])
    truth = test.truth
    all_tags, at_half, shared, tuned = (test.scores >= each for each in (0, 0.5, 0.14, thresholds))

    assert f1(truth, at_half, "micro") > f1(truth, all_tags, "micro")
    assert f1(truth, at_half, "macro") < f1(truth, all_tags, "macro")
    assert metrics.hamming_loss(truth, at_half) < truth.mean() < metrics.hamming_loss(truth, tuned)
    gain_of_lowering = f1(truth, shared, "macro") - f1(truth, at_half, "macro")
    assert abs(f1(truth, tuned, "macro") - f1(truth, shared, "macro")) < gain_of_lowering / 5


def test_what_the_chapter_says_of_march():
    march = samples.help_desk()
    at_half = march.scores >= 0.5
    assert round(1 - metrics.hamming_loss(march.truth, at_half), 2) == 0.92
    assert f1(march.truth, at_half, None)[march.tags.index("fraud")] == 0
    shared = np.arange(5, 31) / 100
    assert max(shared, key=lambda each: f1(march.truth, march.scores >= each, "macro")) == 0.14
