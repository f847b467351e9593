"""The report's numbers, against scikit-learn, exact arithmetic and simulation."""

import math
from statistics import NormalDist

import numpy as np
import pytest
from sklearn import metrics

from labkit import samples, stratified_folds
from labkit.metrics.intervals import per_case_interval
from labkit.report import Predictions, report
from labkit.report.analyse.calibration import judge_calibration
from tests.report.csv_files import judged, numbers, with_columns, words
from tests.sizes import sampling_margin, size

Y, T3, TSH = samples.thyroid().labels, samples.thyroid("T3").scores, samples.thyroid("TSH").scores


def loaded(y, **scores):
    return Predictions(
        "x", ("no", "yes"), np.asarray(y, dtype=int), scores, None, (), np.arange(len(y))
    )


def tuning(y, scores, **options):
    return numbers(report(loaded(y, a=scores), **options))["models"][0]["tuning"]


def cheapest(y, scores, miss):
    candidates = np.unique(scores[y == 1])[::-1]
    flagged = scores >= candidates[:, None]
    return candidates[np.argmin(flagged @ (1 - y) + miss * (~flagged @ y))]


def test_ranking_and_losses_agree_with_scikit_learn():
    found = numbers(report(loaded(Y, a=T3, b=TSH)))
    for model, scores in zip(found["models"], [T3, TSH], strict=True):
        assert model["auc"]["estimate"] == pytest.approx(metrics.roc_auc_score(Y, scores))
        precision = metrics.average_precision_score(Y, scores)
        assert model["average_precision"]["estimate"] == pytest.approx(precision)
        assert model["calibration"]["brier"] == pytest.approx(metrics.brier_score_loss(Y, scores))
    gap = metrics.roc_auc_score(Y, TSH) - metrics.roc_auc_score(Y, T3)
    assert found["comparison"]["auc_difference"]["estimate"] == pytest.approx(gap)
    assert found["comparison"]["verdict"] == "better"
    first, second = (m["tuning"]["out_of_fold"]["outcomes"]["f1"] for m in found["models"])
    gain = found["comparison"]["objective_difference"]
    assert gain["estimate"] == pytest.approx(second["estimate"] - first["estimate"])
    assert 0 < gain["low"] < gain["estimate"] < gain["high"]


def test_the_threshold_is_the_cheapest_and_is_judged_on_other_rows():
    found = tuning(Y, TSH, cost_fn=10)
    assert ((found["threshold"] <= TSH) == (cheapest(Y, TSH, 10) <= TSH)).all()
    folds = stratified_folds(Y)
    chosen = np.array([cheapest(Y[folds != k], TSH[folds != k], 10) for k in range(5)])
    _, fp, fn, _ = metrics.confusion_matrix(Y, chosen[folds] <= TSH).ravel()
    cost = found["out_of_fold"]["cost"]
    assert cost["per_case"]["estimate"] == pytest.approx((fp + 10 * fn) / 3163)
    assert cost["saving"]["estimate"] == pytest.approx((1510 - fp - 10 * fn) / 3163)
    assert cost["baseline_rule"] == "nobody"


def test_the_printed_threshold_flags_the_same_rows_however_close_the_scores():
    scores = np.array([0.12345671, 0.12345672, 0.12345678, 0.12345679])
    for sign, y in [(1, [0, 0, 1, 1]), (-1, [1, 1, 0, 0])]:
        assert (sign * scores >= tuning(y, sign * scores)["threshold"]).tolist() == y


def test_the_cautious_threshold_follows_the_binomial_tail():
    def tail(caught):
        return sum(math.comb(151, k) * 0.9**k * 0.1 ** (151 - k) for k in range(caught, 152))

    found = tuning(Y, TSH, min_recall=0.9)
    caught = int((TSH[Y == 1] >= found["cautious"]["threshold"]).sum())
    assert tail(caught) <= 0.05 < tail(caught - 1)
    assert (TSH[Y == 1] >= found["threshold"]).mean() >= 0.9


def test_a_floor_that_needs_more_positives_says_how_many(tmp_path):
    result = judged(tmp_path, [0, 1] * 58, range(116), min_recall=0.95)
    assert "takes 59 positives" in words(result)  # 0.95 ** 58 is 0.051, and 0.95 ** 59 is 0.048


def test_intervals_cover_the_true_recall_of_the_advised_threshold():
    rng, covered = np.random.default_rng(0), []
    runs = size(small=50, full=150)
    for _ in range(runs):
        y = rng.random(600) < 0.4
        found = tuning(y, rng.normal(size=600) + y)
        recall = found["out_of_fold"]["outcomes"]["recall"]
        covered.append(recall["low"] <= NormalDist().cdf(1 - found["threshold"]) <= recall["high"])
    least = 0.93 - sampling_margin(0.93, runs=runs, full_runs=150)
    assert np.mean(covered) >= least  # the pooled folds' own interval manages about 0.75


@pytest.mark.parametrize("amounts", [(1, 20), (1, -1)])
def test_a_mean_per_case_is_covered_even_when_one_kind_is_rare(amounts):
    chances = np.array([0.1, 0.01, 0.89])
    drawn = np.random.default_rng(0).multinomial(200, chances, 400)
    intervals = [per_case_interval(amounts, counts[:2], 200) for counts in drawn]
    assert 0.92 <= np.mean([i.low <= chances[:2] @ amounts <= i.high for i in intervals]) < 1


def test_calibrated_scores_are_seldom_accused_and_bent_ones_are():
    rng, verdicts = np.random.default_rng(0), []
    for _ in range(100):
        chances = rng.beta(0.5, 4, 1000)
        y = (rng.random(1000) < chances).astype(int)
        verdicts.append(judge_calibration(y, chances).verdict)
        assert judge_calibration(y, chances**0.5).verdict == "off"
    assert verdicts.count("no clear gap") >= 93


def test_a_small_gap_in_a_large_file_is_called_small():
    y = np.arange(100_000) % 100 < 31
    assert judge_calibration(y, np.full(len(y), 0.3)).verdict == "slightly off"


def test_cat_dog_bird(tmp_path):
    matrix, names = [[25, 3, 2], [5, 42, 3], [4, 2, 14]], ["cat", "dog", "bird"]
    pairs = [(names[i], names[j]) for i, j in np.ndindex(3, 3) for _ in range(matrix[i][j])]
    y, p = zip(*pairs, strict=True)
    result = report(with_columns(tmp_path, y=y, p=p), truth="y", predicted="p")
    found = numbers(result)["predicted"]
    assert found["matrix"] == [[14, 4, 2], [2, 25, 3], [3, 5, 42]]
    assert found["macro_f1"] == pytest.approx(0.7884, abs=5e-5)
    assert found["mcc"] == pytest.approx(metrics.matthews_corrcoef(y, p))
    assert found["accuracy"]["gain"]["estimate"] == pytest.approx(0.81 - 0.5)
    balanced = metrics.balanced_accuracy_score(y, p)
    assert found["balanced_accuracy"]["estimate"] == pytest.approx(balanced)
    assert "The lowest recall is that of `bird`, 0.700" in words(result)
    assert "Of its 20 cases, 4 went to `cat`" in words(result)
