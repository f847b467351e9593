"""Each figure plots the right numbers, and on the axis that is named for them."""

import math

import numpy as np
import scipy.stats

from labkit.metrics import Counts
from labkit.views import (
    calibration,
    imbalance,
    judging,
    leakage,
    means,
    outcomes,
    raters,
    roc,
    skew,
    slices,
    splits,
    thresholds,
    toolkit,
    tradeoffs,
    uncertainty,
)
from tests.views.plotted import height, line, named, near, plots_in, points

LABELS, SCORES = [1, 0, 1, 0, 0], [0.9, 0.8, 0.6, 0.4, 0.2]
ROC = [(0, 0), (0, 1 / 2), (1 / 3, 1 / 2), (1 / 3, 1), (2 / 3, 1), (1, 1)]  # (FPR, TPR)
PR = [(1 / 2, 1), (1 / 2, 1 / 2), (1, 2 / 3), (1, 2 / 4), (1, 2 / 5)]  # (recall, precision)


def axis_names(plot):
    return plot.xlabel, plot.ylabel


def tick(plot, name):
    """Where the x axis shows this number."""
    return {written: place for place, written in plot.xticks.items()}[name]


def test_a_roc_curve_has_fpr_across_and_tpr_up():
    [plot] = roc.draw_curves(LABELS, {"m": SCORES}, threshold=0.6).charts
    assert axis_names(plot) == ("false positive rate (FPR)", "true positive rate (TPR)")
    assert line(plot, "m: AUC 0.833") == near(ROC)
    assert points(plot, "threshold 0.6") == near([(1 / 3, 1)])
    assert line(plot, "guessing") == near([(0, 0), (1, 1)])


def test_each_roc_step_is_named_by_its_threshold():
    [plot] = roc.draw_steps(LABELS, SCORES).charts
    assert line(plot, "ROC curve") == near(ROC)
    assert np.array([named(plot, str(score)) for score in SCORES]) == near(ROC[1:])


def test_the_pair_that_is_out_of_order_lies_above_the_curve():
    area, pairs = roc.draw_area(LABELS, SCORES).charts
    assert line(area) == near(ROC)
    assert axis_names(pairs) == ("the negative's score", "the positive's score")
    assert points(pairs, "1 out of order") == near([(1 / 6, 3 / 4)])
    assert (pairs.xticks[1 / 6], pairs.yticks[3 / 4]) == ("0.8", "0.6")


def test_a_point_dominates_what_is_below_it_and_to_its_right():
    [plot] = roc.draw_points({"A": (0.1, 0.6)}).charts
    assert named(plot, "A") == near((0.1, 0.6))
    assert line(plot, "dominated by A") == near([(0.1, 0), (0.1, 0.6), (1, 0.6)])


def test_the_arc_and_the_line_of_the_two_rules():
    [plot] = thresholds.draw_rules({"A": (0.3, 0.6)}).charts
    assert named(plot, "A") == near((0.3, 0.6))
    x, y = line(plot, "distance 0.5000").T
    assert np.hypot(x, 1 - y) == near([0.5] * len(x))
    assert line(plot, "J = 0.30") == near([(0, 0.3), (0.7, 1)])


def test_a_pr_curve_has_recall_across_and_precision_up():
    [plot] = skew.draw_pr(LABELS, SCORES).charts
    assert axis_names(plot) == ("recall", "precision")
    assert line(plot) == near(PR)
    assert points(plot, "a threshold") == near(PR)


def test_each_pr_step_is_as_high_as_the_precision_at_its_right_end():
    steps, straight = skew.draw_areas(LABELS, SCORES).charts
    assert [height(steps, "", recall) for recall in (0.1, 0.4, 0.6, 0.9)] == near(
        [1, 1, 2 / 3, 2 / 3]
    )
    assert line(straight) == near([*PR[::-1], (0, 1)])
    assert line(steps, "guessing") == near([(0, 0.4), (1, 0.4)])


def test_the_dots_of_the_prevalence_explorer():
    on_roc, on_pr = plots_in(skew.explore_prevalence(LABELS, SCORES, prevalence=0.1, recall=0.8))
    assert points(on_roc) == near([(1 / 3, 1)])
    assert points(on_pr) == near([(1, 0.1 / (0.1 + 0.9 / 3))])


def test_the_dots_of_the_threshold_explorer():
    explorer = thresholds.explore_threshold(LABELS, SCORES, threshold=0.4, cost_fn=5)
    scores, on_roc, on_pr, costs = plots_in(explorer)
    assert line(scores)[-2:, 0] == near([0.4, 0.4])
    assert points(on_roc) == near([(2 / 3, 1)])
    assert points(on_pr) == near([(1, 1 / 2)])
    assert points(costs) == near([(0.4, 2)])
    assert points(costs, "lowest") == near([(0.6, 1)])


def test_the_cost_curves():
    _, plot = thresholds.draw_cost(LABELS, SCORES, cost_fp=2, cost_fn=5).charts
    at = [0.1, 0.5, 0.7, 0.95]
    assert height(plot, "false alarms", at) == near([6, 2, 2, 0])
    assert height(plot, "misses", at) == near([0, 0, 5, 10])
    assert height(plot, "total", at) == near([6, 2, 7, 10])


def test_f1_keeps_its_value_between_two_scores():
    [plot] = thresholds.draw_f1(LABELS, SCORES).charts
    x, f1 = line(plot)[::-1].T
    assert np.interp([0.3, 0.5, 0.7, 0.85, 0.95], x, f1) == near([4 / 6, 4 / 5, 2 / 4, 2 / 3, 0])
    assert named(plot, "the best") == near((0.6, 0.8))
    assert named(plot, "at 0.5") == near((0.5, 0.8))


def test_rates_against_the_threshold():
    [seesaw] = outcomes.draw_seesaw(LABELS, SCORES).charts
    assert height(seesaw, "precision", [0.1, 0.5]) == near([2 / 5, 2 / 3])
    assert height(seesaw, "recall", [0.5, 0.7]) == near([1, 1 / 2])
    [average] = means.draw_by_threshold(LABELS, SCORES).charts
    assert height(average, "average", 0.1) == near(0.7)
    assert height(average, "F1", 0.1) == near(4 / 7)
    [tilted] = tradeoffs.draw_by_threshold(LABELS, SCORES, [2]).charts
    assert height(tilted, "F2", 0.1) == near(10 / 13)
    assert points(tilted) == near([(0.6, 10 / 11)])


def test_rates_against_prevalence():
    # In 100 people of whom 10 are sick, this test has TP 8, FN 2, FP 9 and TN 81.
    [plot] = outcomes.draw_by_prevalence(0.8, 0.9).charts
    at = tick(plot, "10%")
    assert height(plot, "precision", at) == near(8 / 17, 1e-4)
    assert height(plot, "recall", at) == near(0.8)
    assert named(plot, "0.47 at 10%") == near((at, 8 / 17))
    # In 400 people of whom 100 are sick, it has TP 80, FN 20, FP 30 and TN 270.
    [plot] = imbalance.draw_by_prevalence(Counts(tp=8, fn=2, fp=9, tn=81)).charts
    heights = [height(plot, name, tick(plot, "25%")) for name in ("accuracy", "F1")]
    assert heights == near([350 / 400, 160 / 210], 1e-4)


def test_the_three_means():
    [plot] = means.draw_means(0.8).charts
    heights = [height(plot, name, 0.2) for name in ("arithmetic", "geometric", "harmonic (F1)")]
    assert heights == near([0.5, 0.4, 0.32])


def test_a_model_on_the_map_of_f1_has_recall_across_and_precision_up():
    for plot in means.draw_map({"A": (0.8, 0.2)}).charts:
        assert axis_names(plot) == ("recall", "precision")
        assert named(plot, "A") == near((0.2, 0.8))
    [plot] = plots_in(means.explore_penalty(precision=0.8, recall=0.2))
    assert points(plot)[-1] == near((0.2, 0.8))
    recall, precision = line(plot, "F1 = 0.320").T
    assert 2 * precision * recall / (precision + recall) == near([0.32] * len(recall))


def test_the_log_axis_of_beta():
    models = {"A": (0.8, 0.2), "B": (0.2, 0.8)}
    [plot] = tradeoffs.draw_by_beta(models).charts
    assert height(plot, "A: P 0.80, R 0.20", tick(plot, "2")) == near(0.8 / 3.4, 1e-3)
    assert points(plot, "a crossing") == near([(tick(plot, "1"), 0.32)])
    [plot] = plots_in(tradeoffs.explore_ranking(models, beta=4))
    assert line(plot, "beta = 4")[:, 0] == near([tick(plot, "4")] * 2)


def test_the_log_axis_of_the_models_tried():
    # On two cases, a model gets none right with chance 0.04, and at most one with chance 0.36.
    [plot] = leakage.draw_winners([2]).charts
    for tries in (1, 5):
        best = ((1 - 0.04**tries) + (1 - 0.36**tries)) / 2
        assert height(plot, "2 cases", tick(plot, str(tries))) == near(best)
    assert tick(plot, "200") == plot.xlim[1]


def test_lines_join_the_new_patient_to_the_nearest_ones():
    figure = leakage.draw_neighbours([[9, 1], [1, 3], [4, 2]], [1, 1, 0], [2, 2], k=2)
    [plot] = figure.charts
    assert line(plot) == near([(2, 2), (1, 3), (2, 2), (4, 2)])
    assert points(plot, "sick") == near([(9, 1), (1, 3)])
    assert points(plot, "new patient") == near([(2, 2)])
    assert plot.xlim == plot.ylim
    assert figure.title.endswith("1/2 = 0.5")


def test_only_months_whose_labels_arrive_by_the_launch_are_for_training():
    [plot] = splits.draw_time_split(months=6, launch=5, delay=2).charts
    assert axis_names(plot) == ("time, in months", "month of the cases")
    assert line(plot, "launch")[:, 0] == near([4.5, 4.5])  # between months 4 and 5
    assert points(plot, "training") == near([(3.5, 1), (4.5, 2)])
    assert points(plot, "no labels yet") == near([(5.5, 3), (6.5, 4)])
    assert points(plot, "test") == near([(7.5, 5), (8.5, 6)])


def test_the_winner_is_the_model_furthest_to_the_right():
    [plot] = plots_in(leakage.explore_winner())
    [winner], models = points(plot, "the winner"), points(plot, "a model")
    assert plot.xlabel == "accuracy where we chose"
    assert winner == near(models[models[:, 0].argmax()])


def test_a_reliability_diagram_has_the_score_across_and_the_share_of_positives_up():
    figure = calibration.draw_reliability(LABELS, {"m": SCORES}, n_bins=2, strategy="uniform")
    [plot] = figure.charts
    assert axis_names(plot) == ("mean score in the bin", "share that are positive")
    assert line(plot, "m") == near([(0.3, 0), (2.3 / 3, 2 / 3)])
    assert points(plot) == near([(0.3, 0), (2.3 / 3, 2 / 3)])


def test_scores_that_are_too_high_lie_below_the_diagonal():
    plot, _ = plots_in(calibration.explore_bending(odds_factor=2))
    assert height(plot, "these scores", 2 / 3) == near(1 / 2, 1e-3)


def test_the_two_losses():
    one, many = calibration.draw_losses(0.8).charts
    assert height(one, "Brier", 0.3) == near(0.49)
    assert height(one, "log loss", 0.3) == near(-math.log(0.3))
    entropy = -0.8 * math.log(0.8) - 0.2 * math.log(0.2)
    assert points(many, "lowest") == near([(0.8, 0.16), (0.8, entropy)])


def test_a_judge_reports_from_its_fpr_to_its_recall():
    [plot] = judging.draw_reported(recall=0.7, fpr=0.1).charts
    assert axis_names(plot) == ("true rate", "share flagged")
    assert line(plot, "this judge") == near([(0, 0.1), (1, 0.7)])
    [plot] = plots_in(judging.explore_judge(rate=0.5, recall=0.7, fpr=0.1))
    assert points(plot) == near([(0.5, 0.4)])
    assert line(plot, "corrected rates")[:, 1] == near([0.4, 0.4])


def test_each_estimate_of_a_judges_rate_has_its_own_row():
    """The check takes all 20 flagged cases, and 20 of the 80 others, which are all negative."""
    pile = Counts(tp=10, fp=10, fn=0, tn=80)
    [plot] = judging.draw_estimates(pile, 40, by_verdict=True).charts
    assert axis_names(plot) == ("estimate of the true rate", "method")
    assert plot.yticks == {3: "weighted", 2: "labels alone", 1: "Rogan-Gladen"}
    assert line(plot, "the true rate")[:, 0] == near([0.1, 0.1])
    assert line(plot, "weighted") == near([(0.1, 3)] * 2)
    assert line(plot, "labels alone") == near([(0.25, 2)] * 2)
    assert points(plot) == near([(0.1, 3), (0.25, 2), (0, 1)])


def test_the_tosses():
    [plot] = judging.draw_tosses(only_a=1, only_b=3).charts
    assert height(plot, "at least as uneven", range(5)) * 16 == near([1, 4, 0, 4, 1])
    assert height(plot, "closer splits", range(5)) * 16 == near([0, 0, 6, 0, 0])
    assert named(plot, "seen") == near((1, 4 / 16))


def test_the_votes():
    [plot] = raters.draw_votes([[0, 0, 0], [0, 0, 0], [0, 0, 0], [0, 1, 0], [1, 1, 1]]).charts
    assert height(plot, "", range(4)) == near([3, 1, 0, 1])


def test_each_slice_is_on_the_row_that_bears_its_name():
    young, old = Counts(tp=9, fn=1, fp=2, tn=8), Counts(tp=3, fn=7, fp=4, tn=6)
    overall = Counts(tp=12, fn=8, fp=6, tn=14)
    recall, fpr = slices.draw_slices({"young": young, "old": old}, overall).charts
    assert {recall.yticks[y]: x for x, y in points(recall)} == {"young": 0.9, "old": 0.3}
    assert {fpr.yticks[y]: x for x, y in points(fpr)} == {"young": 0.2, "old": 0.4}
    assert line(recall, "everybody")[:, 0] == near([0.6, 0.6])
    ends = [x for x, y in line(recall) if recall.yticks[y] == "young"]
    assert ends == near(scipy.stats.binomtest(9, 10).proportion_ci(method="wilson"))


def test_each_hospitals_total_lies_on_its_line_at_its_own_mix():
    north, south = {"mild": (48, 80), "severe": (19, 20)}, {"severe": (72, 80), "mild": (10, 20)}
    [plot] = slices.draw_mixes({"North": north, "South": south}).charts
    assert axis_names(plot) == ("share of cases that are mild", "total recall")
    assert points(plot) == near([(0.8, 0.67), (0.2, 0.82)])
    assert line(plot, "South") == near([(0, 0.9), (1, 0.5)])
    assert height(plot, "North", 0.2) == near(0.88)


def test_measured_recall_falls_as_misses_are_found():
    [plot] = slices.draw_late_labels(caught=6, misses_found=[0, 2, 4]).charts
    assert axis_names(plot) == ("months after the test", "measured recall")
    assert line(plot, "with the labels so far") == near([(0, 1), (1, 0.75), (2, 0.6)])
    assert line(plot, "with all the labels")[:, 1] == near([0.6, 0.6])


def test_the_bell_curve():
    [plot] = uncertainty.draw_bell(recall=0.8, positives=25).charts  # the standard error is 0.08
    assert height(plot, "studies", 22 / 25) == near(scipy.stats.binom.pmf(22, 25, 0.8))
    assert height(plot, "bell curve", 0.88) == near(scipy.stats.norm.pdf(22, 20, 2), 1e-3)
    assert line(plot, "±1.96 SE")[:, 0] == near([0.8 - 1.96 * 0.08] * 2)


def test_wilson_keeps_the_true_recalls_that_reach_the_result():
    [plot] = uncertainty.draw_wilson(18, 20).charts  # the interval is 0.699 to 0.972
    assert line(plot, "our result") == near([(0, 0.9), (1, 0.9)])
    assert points(plot, "kept")[:, 0] == near([0.7, 0.75, 0.8, 0.85, 0.9, 0.95])


def test_each_study_has_its_own_interval_through_its_dot():
    [plot] = uncertainty.draw_studies(recall=0.8, positives=10).charts
    ends = line(plot)
    for study, measured in points(plot, "holds it"):
        interval = scipy.stats.binomtest(round(10 * measured), 10).proportion_ci(method="wilson")
        assert ends[ends[:, 0] == study, 1] == near(interval)
        assert interval.low <= 0.8 <= interval.high


def test_the_margin():
    [plot] = uncertainty.draw_margin(0.8).charts
    low, high = scipy.stats.binomtest(80, 100).proportion_ci(method="wilson")
    assert height(plot, "", 100) == near((high - low) / 2)
    assert named(plot, "±0.078 with 100") == near((100, (high - low) / 2))


def test_a_resample_shows_each_picked_case_with_its_own_outcome():
    figure = uncertainty.draw_one_resample([1, 1, 0, 0], [1, 0, 1, 0], picked=[2, 0, 0, 3])
    [grid] = figure.charts
    test_set, resample = zip(*grid.cells, strict=True)
    assert [tile.caption for tile in test_set] == ["TP", "FN", "FP", "TN"]
    assert [tile.caption for tile in resample] == ["FP", "TP", "TP", "TN"]
    assert [tile.value for tile in resample] == ["case 2", "case 0", "case 0", "case 3"]
    assert (
        "leaves out 1 of the 4 cases. Its F1 is 0.800, and the test set's is 0.500" in figure.title
    )


def test_the_middle_of_the_resamples():
    [plot] = uncertainty.draw_resamples(np.arange(201) / 200, "F1").charts
    assert line(plot, "the middle 95%")[:, 0] == near([0.025, 0.025])
    assert line(plot)[-2:, 0] == near([0.975, 0.975])


def test_a_queue_catches_the_positives_that_fit_and_a_tie_enters_whole():
    labels, scores = [1, 1, 0, 1, 0], [0.9, 0.6, 0.6, 0.4, 0.2]
    figure = toolkit.draw_queue(labels, scores, 2)
    [plot] = figure.charts
    assert figure.title == "A queue of 2 catches 1 of the 3 positives"
    assert axis_names(plot) == ("places in the queue", "positives caught")
    assert line(plot, "highest scores first") == near(
        [(0, 0), (1, 1), (2, 1), (3, 2), (4, 3), (5, 3)]
    )
    assert line(plot, "cases at random") == near([(0, 0), (5, 3)])
    [moved] = plots_in(toolkit.explore_queue(labels, scores, 3))
    assert points(moved) == near([(3, 2)])


def test_each_way_of_resampling_has_its_own_histogram_and_width():
    narrow, wide = np.linspace(0.4, 0.6, 401), np.linspace(0.3, 0.7, 401)
    figure = toolkit.draw_spreads({"by row": narrow, "by group": wide}, "F1")
    assert figure.title == "The 95% interval's width is 0.190 by row and 0.380 by group"
    for name, values in {"by row": narrow, "by group": wide}.items():
        outline = line(figure.charts[0], name)
        filled = outline[outline[:, 1] > 0]
        assert (filled[0, 0], filled[-1, 0]) == near((values[0], values[-1]), 0.02)
        assert filled[:, 1].sum() == near(2)  # each bar has two corners
