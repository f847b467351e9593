import gc
import math
import re
import weakref
from fractions import Fraction

import numpy as np
import pytest

from labkit import samples
from labkit.display.charts import Line
from labkit.views import threshold_explorer
from labkit.views.key import OUTCOME_COLORS
from labkit.views.thresholds import explore_threshold
from tests.views.driving import moved, pressed, shown, stops

pytestmark = pytest.mark.filterwarnings("error")
TEN = samples.ten_cases()
LABELS, SCORES = samples.simulate(400, prevalence=0.2, seed=1)
AWKWARD = {
    "two rows": ([0, 1], [0.2, 0.7]),
    "one row": ([1], [0.0]),
    "all tied": ([0, 1, 0], [0.3] * 3),
    "all tied, far from zero": ([0, 1, 0], [-7e9] * 3),
    "no positives": ([0] * 400, SCORES),
    "no negatives": ([1] * 400, SCORES),
    "hard predictions": (LABELS, SCORES > 0.3),
    "log odds": (LABELS, np.log(SCORES / (1 - SCORES))),
    "backwards": (LABELS, -SCORES),
    "whole numbers": (LABELS, (SCORES * 1e6).astype(int)),
    "huge whole numbers": (LABELS, 2**60 + (SCORES * 1e3).astype(int)),
    "tiny probabilities": (LABELS, SCORES * 1e-7),
    "nearly certain": (LABELS, 1 - (1 - SCORES) * 1e-3),
    "an outlier": (LABELS, np.r_[1e30, SCORES[1:]]),
    "single precision": (LABELS, SCORES.round(2).astype(np.float32)),
}


def counted(labels, scores, threshold):
    """TP, FP, FN and TN, by plain comparison."""
    flagged, positive = np.asarray(scores) >= threshold, np.asarray(labels) == 1
    return [int(np.sum((flagged == f) & (positive == p))) for f in (1, 0) for p in (1, 0)]


@pytest.mark.parametrize("name", AWKWARD)
def test_any_scores_give_the_right_counts_from_everybody_to_nobody(name):
    labels, scores = AWKWARD[name]
    explorer = explore_threshold(labels, scores, cost_fp=2, cost_fn=7)
    running = moved(explorer)
    every = stops(running.inputs["threshold"])
    assert counted(labels, scores, every[0])[2:] == [0, 0]
    assert every[-1] == math.inf
    for threshold in [*every[::9], every[-1]]:
        running.inputs["threshold"].value = threshold
        tp, fp, fn, tn = counted(labels, scores, threshold)
        text = shown(running)
        assert f"{tn} TN {fp} FP positive {fn} FN {tp} TP" in text
        assert f"That costs {2 * fp + 7 * fn:,} ," in text
        assert not re.search(r"\bnan\b|inf", "".join(panel.value for panel in running.panels))
    assert "Precision is undefined: nobody was flagged" in shown(running)
    assert max(map(len, explorer.text(50).splitlines())) <= 50


@pytest.mark.parametrize("name", AWKWARD)
def test_the_threshold_as_written_flags_the_same_cases(name):
    labels, scores = AWKWARD[name]
    options = dict(explore_threshold(labels, scores).controls["threshold"].options)
    assert options.pop("nobody") == math.inf
    for written, threshold in options.items():
        typed = int(written) if written.isdigit() else float(written)
        assert counted(labels, scores, typed) == counted(labels, scores, threshold)


MERITS = {
    "Best F1": lambda tp, fp, fn, tn: Fraction(2 * tp, 2 * tp + fp + fn),
    "Best F2": lambda tp, fp, fn, tn: Fraction(5 * tp, 5 * tp + fp + 4 * fn),
    "Best MCC": lambda tp, fp, fn, tn: Fraction(
        (tp * tn - fp * fn) * abs(tp * tn - fp * fn),
        (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn) or 1,
    ),
    "Best J": lambda tp, fp, fn, tn: Fraction(tp, tp + fn) - Fraction(fp, fp + tn),
    "Nearest corner": lambda tp, fp, fn, tn: (
        -(Fraction(fn, tp + fn) ** 2) - Fraction(fp, fp + tn) ** 2
    ),
    "Best accuracy": lambda tp, fp, fn, tn: tp + tn,
    "Recall ≥ 0.95": lambda tp, fp, fn, tn: Fraction(tp, tp + fp) if tp >= 19 * fn else -1,
    "Lowest cost": lambda tp, fp, fn, tn: -3 * fp - 15 * fn,
}


@pytest.mark.parametrize(
    "cases", [TEN, (LABELS, SCORES), AWKWARD["backwards"], AWKWARD["all tied"]]
)
def test_each_button_jumps_to_the_exact_best(cases):
    running = moved(explore_threshold(*cases, cost_fp=3), cost_fn=15)
    table = {t: counted(*cases, t) for t in [math.inf, *sorted(set(cases[1]), reverse=True)]}
    assert set(running.buttons) == set(MERITS)
    for button, merit in MERITS.items():
        best = max(table, key=lambda threshold: merit(*table[threshold]))
        assert pressed(running, button).inputs["threshold"].value == best, button
        assert button in shown(running).partition("Chosen by")[2]


def test_every_tie_is_recognised():
    running = moved(explore_threshold(*TEN))
    chosen = []
    for threshold in stops(running.inputs["threshold"]):
        running.inputs["threshold"].value = threshold
        chosen += [threshold] if "Best J" in shown(running) else []
    assert chosen == [0.78, 0.85, 0.93]


def test_an_empty_class_keeps_only_the_rules_that_mean_something():
    running = moved(explore_threshold(*AWKWARD["no positives"]))
    assert list(running.buttons) == ["Lowest cost", "Best accuracy"]
    assert "Recall is undefined: there are no positive cases" in shown(running)


@pytest.mark.parametrize("name", ["all tied", "log odds", "single precision", "an outlier"])
def test_the_coloured_areas_are_the_shares_of_each_class(name):
    explorer = explore_threshold(*AWKWARD[name])
    for threshold in explorer.controls["threshold"].options.values():
        marks = explorer.view(threshold=threshold, cost_fn=1)[1].marks
        areas = {m.color: np.trapezoid(m.y, m.x) for m in marks if isinstance(m, Line)}
        drawn = [areas.get(OUTCOME_COLORS[cell], 0) for cell in ("TP", "FP", "FN", "TN")]
        tp, fp, fn, tn = counted(*AWKWARD[name], threshold)
        assert drawn[0] / (drawn[0] + drawn[2]) == pytest.approx(tp / (tp + fn))
        assert drawn[1] / (drawn[1] + drawn[3]) == pytest.approx(fp / (fp + tn))


def test_words_as_labels_stay_text():
    labels, scores = ["ok", "<b>bad", "ok"], [-3, 40, 12]
    with pytest.raises(ValueError, match="pos_label"):
        explore_threshold(labels, scores)
    running = moved(explore_threshold(labels, scores, pos_label="<b>bad", threshold=10))
    assert "not <b>bad 1 TN 1 FP <b>bad 0 FN 1 TP" in shown(running)


@pytest.mark.parametrize("option", ["cost_fp", "cost_fn", "threshold"])
def test_a_setting_that_is_not_a_number_is_named(option):
    with pytest.raises(ValueError, match=option):
        explore_threshold(*TEN, **{option: math.nan})


def test_free_errors():
    running = pressed(moved(explore_threshold(*TEN, cost_fp=0, cost_fn=0)), "Lowest cost")
    assert "Cost 0 (the lowest)" in shown(running)


def test_a_move_cannot_depend_on_the_number_of_cases(monkeypatch):
    """The sweep is let go, and what is kept is small."""
    sweeps, real = [], threshold_explorer.sweep

    def watched(*cases, **options):
        steps = real(*cases, **options)
        sweeps.append(weakref.ref(steps))
        return steps

    monkeypatch.setattr(threshold_explorer, "sweep", watched)
    explorer = explore_threshold(*samples.simulate(100_000))
    gc.collect()
    assert [reference() for reference in sweeps] == [None]
    assert len(explorer.controls["threshold"].options) < 150
    panels = explorer.view(**explorer.settings())
    assert max(len(m.x) for panel in panels for m in getattr(panel, "marks", [])) <= 400
