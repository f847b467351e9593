import sys
from functools import partial
from pathlib import Path

import pytest

import labkit
from labkit import f1_score, matthews_corrcoef, roc_auc_score
from labkit.views import source
from labkit.views.source_code import STEPS


def functions_called_by(metric):
    called = []
    sys.setprofile(lambda frame, event, _: called.append(frame.f_code))
    try:
        metric([0, 1, 1, 0], [0, 1, 0, 0])
    finally:
        sys.setprofile(None)
    return called


@pytest.mark.parametrize("metric", [f1_score, matthews_corrcoef, roc_auc_score])
def test_the_steps_shown_are_the_ones_that_run_in_that_order(metric):
    called = functions_called_by(metric)
    shown = [getattr(step, "fget", step).__code__ for step in [metric, *STEPS[metric]]]
    assert [code for code in dict.fromkeys(called) if code in shown] == shown


@pytest.mark.parametrize(
    "metric",
    [
        labkit.balanced_accuracy_score,
        labkit.cohen_kappa_score,
        labkit.f1_score,
        partial(labkit.fbeta_score, beta=2),
        labkit.jaccard_score,
        labkit.matthews_corrcoef,
        partial(labkit.precision_recall_fscore_support, average="binary"),
        labkit.precision_score,
        labkit.recall_score,
    ],
)
def test_two_classes_lead_a_reader_to_counts_and_not_to_multiclass(metric):
    files = {Path(code.co_filename).name for code in functions_called_by(metric)}
    assert "counts.py" in files
    assert "multiclass.py" not in files


def test_the_source_of_auc_shows_the_sort_and_the_running_sum():
    text = source(roc_auc_score).text(100)
    assert ".argsort()" in text
    assert ".cumsum(" in text


def test_the_formula_is_folded_away_in_a_notebook():
    view = source(f1_score)
    assert "2 * self.tp + self.fp + self.fn" in view.text(100)
    assert view.html().startswith("<details><summary")
