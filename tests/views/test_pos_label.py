"""Every view of labels and scores can be told which class is positive."""

import importlib
import inspect
import pkgutil

import numpy as np
import pytest

from labkit import views
from tests.metrics.cases import TEN_LABELS, TEN_SCORES

TOPICS = [
    importlib.import_module(f"labkit.views.{m.name}") for m in pkgutil.iter_modules(views.__path__)
]
VIEWS = {
    f"{topic.__name__}.{name}": getattr(topic, name)
    for topic in TOPICS
    for name in getattr(topic, "__all__", ())
    if "y_true" in inspect.signature(getattr(topic, name)).parameters
}
ARGUMENTS = {
    "y_score": TEN_SCORES,
    "scores": {"model": TEN_SCORES},
    "models": {"model": TEN_SCORES},
    "choices": {"half": 0.5},
    "tests": {"by row": TEN_SCORES},
    "cost_fp": 1,
    "cost_fn": 4,
    "n_resamples": 20,
    "picked": [0, 0, 2, 3, 3, 5, 6, 7, 9, 9],
}


def test_the_views_are_found():
    assert {"labkit.views.skew.draw_pr", "labkit.views.calibration.draw_reliability"} < set(VIEWS)


@pytest.mark.parametrize("name", VIEWS)
@pytest.mark.parametrize("classes", [("ok", "fraud"), ("benign", "malignant"), (1, 0)])
def test_the_classes_names_change_nothing_else(name, classes):
    view, renamed = VIEWS[name], np.array(classes)[TEN_LABELS]
    given = {k: v for k, v in ARGUMENTS.items() if k in inspect.signature(view).parameters}
    flags = (np.array(TEN_SCORES) >= 0.85).astype(int)
    decided = [k for k in ("y_pred", "new_pred") if k in inspect.signature(view).parameters]
    expected = view(TEN_LABELS, **given, **dict.fromkeys(decided, flags))
    given |= dict.fromkeys(decided, np.array(classes)[flags])
    shown = view(renamed, **given, pos_label=classes[1])
    if name.endswith("explore_threshold") and isinstance(classes[1], str):  # it shows the names
        assert f"not {classes[1]}" in shown.html()
    else:
        assert shown.html() == expected.html()
