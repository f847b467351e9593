"""Two pandas columns with the same index in different orders must not be paired in silence."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

from labkit import metrics as m
from labkit.metrics.inputs.row_order import differently_ordered
from tests.metrics.test_invariance import ALL, GUESS, SCORES, WEIGHTS, Y, each, second

pytestmark = pytest.mark.filterwarnings("error")

TRUTH = pd.Series(Y)
WARNING = "same pandas index in different orders"
PAIRED = [m.mcnemar_test, partial(m.difference_interval, n_resamples=20), m.compare_auc]


def backwards(values):
    return pd.Series(values)[::-1]


@each(ALL)
def test_every_metric_warns_at_the_users_line(metric):
    with pytest.warns(UserWarning, match=WARNING) as caught:
        metric(TRUTH, backwards(second(metric)))
    assert caught[0].filename == __file__


@each(ALL, taking="sample_weight")
def test_weights_in_another_order(metric):
    with pytest.warns(UserWarning, match=f"y_true and sample_weight have the {WARNING}"):
        metric(TRUTH, second(metric), sample_weight=backwards(WEIGHTS))


@each(ALL, taking="groups")
def test_groups_in_another_order(metric):
    with pytest.warns(UserWarning, match=f"y_true and groups have the {WARNING}"):
        metric(TRUTH, second(metric), groups=backwards(np.arange(len(Y))))


@pytest.mark.parametrize("test", PAIRED)
def test_two_models_in_different_orders(test):
    with pytest.warns(UserWarning, match=f"_a and .*_b have the {WARNING}"):
        test(Y, pd.Series(GUESS), backwards(GUESS))


def test_the_advice_restores_the_right_result():
    y_score = pd.Series(SCORES).sort_values()
    with pytest.warns(UserWarning, match=r"pass y_score\.loc\[y_true\.index\]"):
        wrong = m.roc_auc_score(TRUTH, y_score)
    assert m.roc_auc_score(TRUTH, y_score.loc[TRUTH.index]) == m.roc_auc_score(Y, SCORES) != wrong


@pytest.mark.parametrize(
    ("first", "other", "is_reordered"),
    [
        ([0, 1, 2], [2, 0, 1], True),
        (["a", "b", "b"], ["b", "a", "b"], True),
        (["a", 1, None], [1, None, "a"], True),
        ([(0, 1), (0, 2), (1, 1)], [(1, 1), (0, 1), (0, 2)], True),
        ([0, 1, 2], [0, 1, 2], False),
        (pd.array([0, 1, 2], "Int64"), [0, 1, 2], False),
        ([7, 0, 4], [0, 1, 2], False),  # a test split, beside predictions that are numbered afresh
        ([0, 1, 2], ["a", "b", "c"], False),
        ([(0, 1), (0, 2), (1, 1)], [0, 1, 2], False),
    ],
)
def test_only_the_same_rows_in_another_order_are_noticed(first, other, is_reordered):
    column = pd.Series([0, 1, 1], pd.Index(first))
    frame = pd.DataFrame(np.eye(3), pd.Index(other))
    found = differently_ordered({"list": [0, 1, 1], "column": column, "frame": frame})
    assert found == (("column", "frame") if is_reordered else None)
