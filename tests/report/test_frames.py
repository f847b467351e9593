"""A frame or a dict gives what its file would, and the same clear messages, by row."""

import subprocess
import sys
from decimal import Decimal
from enum import Enum, IntEnum

import numpy as np
import pandas as pd
import pytest

from labkit.report import load

Answer = Enum("Answer", {"N": "no", "Y": "yes"}, type=str)
Flag = IntEnum("Flag", {"OFF": 0, "ON": 1})
Counted = Enum("Counted", ["no", "yes"])
SCORES = [0.1 + 0.2, 5e-324, 1 / 3]


@pytest.fixture(params=["dict", "pandas", "polars"])
def frame(request):
    return dict if request.param == "dict" else pytest.importorskip(request.param).DataFrame


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["yes", "no", "yes"], ("no", "yes")),
        ([1, 0, 1], ("0", "1")),
        ([1.0, -1.0, 1.0], ("-1", "1")),
        ([True, False, True], ("False", "True")),
        ([b"yes", b"no", b"yes"], ("no", "yes")),
        ([Answer.Y, Answer.N, Answer.Y], ("no", "yes")),
        ([Flag.ON, Flag.OFF, Flag.ON], ("0", "1")),
    ],
)
def test_labels_of_any_type_and_exact_scores(frame, labels, classes):
    data = load(frame({"y": labels, "s": SCORES}), truth="y", score="s")
    assert (data.classes, data.labels.tolist()) == (classes, [1, 0, 1])
    assert data.scores["s"].tolist() == SCORES
    assert (data.line_word, data.lines.tolist()) == ("row", [0, 1, 2])


@pytest.mark.parametrize("kind", [Answer, Flag, Counted])
def test_the_positive_class_may_be_a_member(kind):
    first, second = kind
    data = load({"y": [first, second], "s": [2, 1]}, truth="y", score="s", positive=first)
    assert data.labels.tolist() == [1, 0]


def test_true_is_one(frame):
    columns = frame({"y": [1, 0, 1], "p": [True, True, False]})
    data = load(columns, truth="y", predicted="p", positive=False)
    assert (data.classes, data.predicted.tolist()) == (("1", "0"), [0, 0, 1])


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("y", ["a", None, "b"]),
        ("y", [1, None, 0]),
        ("y", [True, None, False]),
        ("s", [0.5, None, 1.0]),
    ],
)
def test_a_missing_value_is_named_by_row(frame, column, cells):
    with pytest.raises(ValueError, match=f"Row 1, column `{column}`: the value is missing"):
        load(frame({"y": [0, 1, 1], "s": SCORES, column: cells}), truth="y", score="s")


@pytest.mark.parametrize("dtype", ["Int64", "Float32", "boolean", "string", "category", "object"])
def test_pandas_types_with_and_without_a_gap(dtype):
    columns = pd.DataFrame({"y": [1, 0, 1], "s": SCORES}, index=[7, 5, 5]).astype({"y": dtype})
    assert load(columns, truth="y", score="s").labels.tolist() == [1, 0, 1]
    columns.iloc[2, 0] = None
    with pytest.raises(ValueError, match="Row 2, column `y`: the value is missing"):
        load(columns, truth="y", score="s")


def test_polars_types():
    pl = pytest.importorskip("polars")
    columns = pl.DataFrame({"y": ["yes", "no"], "s": [Decimal("0.75"), Decimal("0.10")]})
    for dtype in (pl.Categorical, pl.Enum(["yes", "unused", "no"])):
        data = load(columns.cast({"y": dtype}), truth="y", score="s")
        assert (data.classes, data.labels.tolist()) == (("no", "yes"), [1, 0])
        assert data.scores["s"].tolist() == [0.75, 0.1]
    with pytest.raises(ValueError, match=r"\.collect\(\)"):
        load(columns.lazy(), truth="y", score="s")


def test_names_need_not_be_strings():
    columns = pd.DataFrame([[0.8, 0.2], [0.3, 0.7]]).assign(y=[0, 1])
    assert load(columns, truth="y", score=0).scores["0"].tolist() == [0.8, 0.3]
    data = load(columns, truth="y", probability=columns.columns[1::-1])
    assert data.probabilities.tolist() == [[0.8, 0.2], [0.3, 0.7]]
    levels = pd.DataFrame({("true", "y"): [0, 1], ("model", "a"): [2, 3]})
    data = load(levels, truth=("true", "y"), score=("model", "a"))
    assert [scores.tolist() for scores in data.scores.values()] == [[2, 3]]


def test_large_ids_stay_apart(frame):
    ids = [2**62, 2**62 + 1, 2**62]
    data = load(frame({"y": [0, 1, 1], "s": SCORES, "id": ids}), truth="y", score="s", group="id")
    assert data.groups.tolist() == [0, 1, 0]


def test_dates_make_slices():
    days = pd.to_datetime(["2024-02-01", None, "2024-01-31"])
    data = load({"y": [0, 1, 1], "s": SCORES, "day": days}, truth="y", score="s", by="day")
    assert data.slices["day"].names == ["2024-01-31", "2024-02-01", "(missing)"]


def test_the_scores_are_a_copy():
    scores = np.array([[0.2], [0.9]])
    data = load({"y": [0, 1], "s": scores}, truth="y", score="s")
    scores[:] = 0
    assert data.scores["s"].tolist() == [0.2, 0.9]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"y": [0, 1], "s": [0.1]}, "`s` has 1 row, but `y` has 2"),
        ({"y": [], "s": []}, "no rows"),
        ({"y": [0, 1], "s": np.eye(2)}, r"shape \(2, 2\)"),
        ({"y": [0, 1], "s": [[0.9, 0.1], [0.2, 0.8]]}, "Row 0.* holds several numbers"),
        ({"y": [0, 1], "s": [0.1, np.inf]}, "Row 1.*`inf` is not a finite number"),
        ({"y": [0, 1], "s": np.ma.array([0.1, 0.2], mask=[0, 1])}, "Row 1.* missing"),
        ({"y": [0, 1], "s": {0: 0.1, 1: 0.2}}, "must be a list or an array, not dict"),
        ({"y": [0, 1], 2: [0, 1]}, "no column `s`. The columns are: `y`, `2`"),
        (pd.DataFrame([[0, 1, 2]], columns=["y", "s", "s"]), "2 columns are called `s`"),
        (np.eye(2), "or a dict of columns"),
    ],
)
def test_a_fault_is_named(given, message):
    with pytest.raises(ValueError, match=message):
        load(given, truth="y", score="s")


def test_columns_with_one_index_in_two_orders_are_refused():
    labels = pd.Series([0, 0, 1], index=[5, 6, 7])
    columns = {"y": labels, "s": pd.Series([0.9, 0.1, 0.2], index=[7, 5, 6])}
    with pytest.raises(ValueError, match="`y` and `s` have the same pandas index in different"):
        load(columns, truth="y", score="s")
    advised = load(pd.DataFrame(columns), truth="y", score="s")
    assert advised.scores["s"][advised.labels == 1].tolist() == [0.9]


def test_neither_library_is_imported():
    code = (
        "import sys; from labkit.report import load;"
        "load({'y': [0, 1], 's': [1, 2]}, truth='y', score='s');"
        "print({'pandas', 'polars'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
