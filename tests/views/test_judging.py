import re

import numpy as np
import pytest
from scipy.stats import binomtest

from labkit import Counts, samples
from labkit.views import judging
from tests.views.driving import moved, shown


def decisions(flagged, total):
    return np.arange(total) < flagged


def rates(flagged, *, new=1000, copies=1, grouped=False):
    """A judge with sensitivity 0.9 and specificity 0.8, checked on 200 cases of each class."""
    check = [decisions(200, 400), np.r_[decisions(180, 200), decisions(40, 200)]]
    arrays = [np.repeat(each, copies) for each in (*check, decisions(flagged, new))]
    groups = {"groups": np.arange(400).repeat(copies), "new_groups": np.arange(new).repeat(copies)}
    found = judging.compare_rates(*arrays, **(groups if grouped else {}))
    return {name: [float(cell) for cell in cells] for name, *cells in found.rows}


def test_48_percent_flagged_is_a_true_rate_of_40():
    found = {name: row[0] for name, row in rates(480).items()}
    weighted = round(0.48 * 180 / 220 + 0.52 * 20 / 180, 3)
    assert found == {"flagged": 0.48, "corrected": 0.4, "weighted": weighted}


def checked(tp, fp, fn, tn):
    """Against a pile of 4,000, of which a quarter are flagged."""
    truth = np.r_[decisions(tp, tp + fp), decisions(fn, fn + tn)]
    return judging.compare_rates(truth, decisions(tp + fp, len(truth)), decisions(1000, 4000))


def test_a_check_with_equal_numbers_of_each_verdict_gets_no_correction():
    found = checked(111, 39, 30, 120)
    assert [row[:2] for row in found.rows] == [("flagged", "0.250"), ("weighted", "0.335")]
    assert "drawn by verdict" in " ".join(str(found).split())
    assert "drawn by verdict" in found.html()


def test_the_note_says_when_the_check_is_unlike_the_new_cases():
    assert "only one of the two estimates applies" in checked(90, 30, 36, 144).advice
    assert "only one" not in checked(55, 20, 45, 180).advice


REVIEWS = Counts(tp=682, fp=236, fn=550, tn=2240)


def estimated(by_verdict, seed):
    rows = judging.compare_estimates(REVIEWS, 300, by_verdict=by_verdict, seed=seed).rows
    return np.array([cells for _, *cells in rows], dtype=float).T


@pytest.mark.parametrize("seed", range(3))
def test_the_three_methods_on_the_reviews(seed):
    """The errors are those of an endless pile, less a little because 300 is part of 3,708."""
    means, errors = estimated(False, seed)
    assert means == pytest.approx([0.332] * 3, abs=0.005)
    assert errors == pytest.approx(
        np.array([0.024, 0.027, 0.050]) * (1 - 300 / 3708) ** 0.5, rel=0.08
    )
    means, _ = estimated(True, seed)
    assert means == pytest.approx([0.332, (682 / 918 + 550 / 2790) / 2, 0.02], abs=0.01)


def test_a_check_cannot_be_larger_than_its_pile():
    with pytest.raises(ValueError, match="1,836 cases at most"):
        judging.draw_estimates(REVIEWS, 2000, by_verdict=True)


def test_the_grouped_sentences_are_worth_about_760():
    data = samples.reviews()
    labels = (data.ratings < 0).sum(axis=1) > 10
    deviations = labels - labels.mean()
    effect = (np.bincount(data.review, deviations) ** 2).sum() / (deviations**2).sum()
    assert round(len(labels) / effect, -1) == 760


@pytest.mark.parametrize("new", [100, 5000])
def test_the_interval_has_the_luck_of_both_samples(new):
    """Against the delta method. The new cases dominate at one size, and the check at the other."""
    variance = 0.48 * 0.52 / new + 0.4**2 * 0.9 * 0.1 / 200 + 0.6**2 * 0.2 * 0.8 / 200
    _, low, high = rates(0.48 * new, new=new)["corrected"]
    assert high - low == pytest.approx(2 * 1.96 * variance**0.5 / 0.7, rel=0.1)


def test_copies_within_a_group_do_not_narrow_the_interval():
    plain, copied = rates(480)["corrected"], rates(480, copies=4, grouped=True)["corrected"]
    assert copied == pytest.approx(plain, abs=0.01)


@pytest.mark.parametrize(("flagged", "limit"), [(50, 0), (990, 1)])
def test_a_corrected_rate_stays_within_0_and_1(flagged, limit):
    assert rates(flagged)["corrected"] == [limit] * 3


@pytest.mark.filterwarnings("error")
def test_a_tiny_check_says_nothing():
    found = judging.compare_rates([1, 1, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0])
    assert found.rows[1] == ("corrected", "0.500", "0.000", "1.000")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([1, 1], [1, 0], [1, 0]), "both classes"),
        (([1, 1, 0, 0], [1, 0, 1, 0], [1, 0]), "no better than guessing"),
        (([1, 0], [1, 0], [0.7, 0.2]), "new_pred must hold class labels"),
        (([1, 0], [1, 0], []), "new_pred is empty"),
    ],
)
def test_a_rate_that_cannot_be_corrected_names_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        judging.compare_rates(*arguments)


def test_the_line_runs_from_the_fpr_to_the_recall():
    figure = judging.draw_reported(0.9, 0.2)
    line = figure.charts[0].marks[1]
    assert np.interp(0.4, line.x, line.y) == pytest.approx(0.48)
    assert figure.title.endswith("from 20% to 90%")


def test_15_to_5():
    assert judging.draw_tosses(15, 5).title.endswith("a probability of 0.0414")


@pytest.mark.parametrize(("a", "b"), [(0, 1), (4, 4), (1, 7), (514, 409), (700, 650)])
def test_the_marked_splits_add_up_to_the_exact_p_value(a, b):
    assert judging.draw_tosses(a, b).title.endswith(f"{binomtest(a, a + b).pvalue:.4f}")


def test_tosses_at_the_extremes():
    assert judging.draw_tosses(17, 70).title.endswith("below 0.0001")
    with pytest.raises(ValueError, match="the same cases right"):
        judging.draw_tosses(0, 0)


def explored(**settings):
    """The true rate, the rate reported and the two ends, in percent."""
    story = shown(moved(judging.explore_judge(), **settings))
    rate, reported, _, low, high = map(float, re.findall(r"([\d.]+)%", story)[:5])
    return rate, reported, low, high


def test_the_explorer_reports_and_corrects():
    rate, reported, low, high = explored(rate=0.4, recall=0.9, fpr=0.2, checked=200)
    assert (rate, reported) == (40, 48)
    assert (low, high) == pytest.approx((40 - 5.3, 40 + 5.3), abs=1.2)  # by the delta method


def test_what_the_chapter_says_to_notice():
    rate, reported, low, high = explored()
    assert reported < rate
    assert explored(rate=0.05)[1] > 5
    *_, flat_low, flat_high = explored(fpr=0.4)
    assert flat_high - flat_low > 2 * (high - low)


def test_a_guessing_judge_cannot_be_corrected():
    assert "no correction can help" in shown(moved(judging.explore_judge(), recall=0.5, fpr=0.5))


def test_the_correction_beats_the_labels_alone_only_with_a_good_judge():
    def typical_errors(pile):
        return [float(row[-1]) for row in judging.compare_estimates(pile, 300, seed=0).rows]

    weighted, labels_alone, corrected = typical_errors(REVIEWS)
    assert weighted < labels_alone < corrected
    good_judge = Counts(tp=1109, fn=123, fp=124, tn=2352)  # recall 0.90, FPR 0.05
    weighted, labels_alone, corrected = typical_errors(good_judge)
    assert weighted < corrected < labels_alone


def test_a_majoritys_labels_have_a_higher_ceiling_than_one_raters():
    votes = np.random.default_rng(0).permuted(samples.reviews().ratings < 0, axis=1)
    majority_of_11, majority_of_9 = votes[:, :11].sum(axis=1) > 5, votes[:, 11:].sum(axis=1) > 4
    assert Counts.from_labels(majority_of_11, majority_of_9).f1 > 0.93
