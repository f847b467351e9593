import sys

import pytest

from labkit import f1_score, matthews_corrcoef, roc_auc_score
from labkit.views import source
from labkit.views.source_code import STEPS


@pytest.mark.parametrize("metric", [f1_score, matthews_corrcoef, roc_auc_score])
def test_the_steps_shown_are_the_ones_that_run_in_that_order(metric):
    called = []
    sys.setprofile(lambda frame, event, _: called.append(frame.f_code))
    try:
        metric([0, 1, 1, 0], [0, 1, 0, 0])
    finally:
        sys.setprofile(None)
    shown = [getattr(step, "fget", step).__code__ for step in [metric, *STEPS[metric]]]
    assert [code for code in dict.fromkeys(called) if code in shown] == shown


def test_the_formula_is_folded_away_in_a_notebook():
    view = source(f1_score)
    assert "2 * self.tp + self.fp + self.fn" in view.text(100)
    assert view.html().startswith("<details><summary")
