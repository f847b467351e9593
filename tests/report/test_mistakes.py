"""The table of the surest mistakes agrees with the rest of the report."""

import re

import numpy as np
import pytest

from labkit.report import report
from labkit.report.render.numbers import distinct_scores
from tests.report.csv_files import numbers


@pytest.mark.parametrize("seed", range(6))
def test_each_mistake_is_one_at_the_threshold_that_is_advised(seed):
    rng = np.random.default_rng(seed)
    y = rng.random(60) < 0.3
    scores = rng.normal(size=60) + 2.5 * y
    found = numbers(report({"y": y, "s": scores}, truth="y", score="s"))
    flagged = scores >= found["models"][0]["tuning"]["threshold"]
    rows = [mistake["line"] for mistake in found["mistakes"]]
    assert all(flagged[rows] != y[rows])
    assert len(rows) == min(5, sum(y & ~flagged)) + min(5, sum(~y & flagged))


def test_predicted_labels_overrule_the_highest_probability():
    columns = {"y": list("abca"), "said": list("bbca")}
    columns |= {
        "p_a": [0.6, 0.7, 0.1, 0.8],
        "p_b": [0.3, 0.2, 0.1, 0.1],
        "p_c": [0.1, 0.1, 0.8, 0.1],
    }
    result = report(columns, truth="y", predicted="said", probability=["p_a", "p_b", "p_c"])
    assert numbers(result)["mistakes"] == [
        {"model": "predicted labels", "line": 0, "truth": "a", "predicted": "b", "score": 0.3}
    ]


def test_predicted_labels_of_two_classes_have_their_own_mistakes():
    columns = {"y": [0, 0, 1, 1], "said": [0, 0, 0, 1], "s": [0.1, 0.2, 0.7, 0.9]}
    result = report(columns, truth="y", predicted="said", score="s", threshold=0.5)
    assert [(each["model"], each["line"]) for each in numbers(result)["mistakes"]] == [
        ("predicted labels", 2)
    ]


@pytest.mark.parametrize("offset", [1e6, -1e6, 1e12, 0.5])
def test_close_scores_print_differently(offset):
    scores = offset + np.arange(8) * abs(offset) * 1e-8
    columns = {"y": [1, 1, 1, 1, 0, 0, 0, 0], "s": scores}
    text = report(columns, truth="y", score="s", threshold=scores[4]).part("mistakes").text(80)
    assert len(set(re.findall(r"(?m)^row \d .* (\S+)$", text))) == 8


def test_a_miss_is_not_rounded_up_to_the_threshold():
    assert distinct_scores([0.49996, 0.7], threshold=0.5) == ["0.49996", "0.7"]
