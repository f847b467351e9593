"""A gate does not pass by accident, and a crash does not look like a failed gate."""

import numpy as np
import pytest

from labkit.cli import main
from labkit.report import command, report
from tests.report.csv_files import numbers, with_columns, words

Y = np.arange(100) >= 60
PERCENT = np.arange(100.0)


def status(file, *options):
    return main(["report", str(file), "--truth", "y", "--score", "s", *options])


@pytest.mark.parametrize(
    ("threshold", "required", "expected"),
    [("50", "fpr<=20%", 1), ("50", "auc>0.9", 1), ("0", "recall>=0.9", 1), ("50%", "fpr<=20%", 0)],
)
def test_scores_in_percent_need_a_threshold_on_their_scale(tmp_path, threshold, required, expected):
    file = with_columns(tmp_path, y=Y, s=[f"{score}%" for score in PERCENT])
    assert status(file, "--threshold", threshold, "--require", required) == expected


def test_a_probability_as_the_threshold_for_scores_up_to_100_fails():
    result = report(
        {"y": Y, "s": PERCENT}, truth="y", score="s", threshold=0.5, require="recall>0.9"
    )
    [check] = numbers(result)["gate"]
    assert (check["value"]["estimate"], check["met"], check["fault"]) == (1, False, "wrong scale")
    assert "looks like a probability" in words(result.part("warnings"))


@pytest.mark.parametrize("scores", [PERCENT - 55, np.where(Y, PERCENT, PERCENT / 100)])
def test_a_small_threshold_that_parts_large_scores_passes(scores):
    columns = {"y": Y, "s": scores}
    assert report(columns, truth="y", score="s", threshold=0.5, require="recall>0.9").passed


@pytest.mark.parametrize(
    ("costs", "required"), [({"cost_fn": 1e6}, "recall>=0.9"), ({"cost_fp": 1e6}, "fpr<=0.1")]
)
def test_a_tuned_threshold_that_flags_all_or_none_fails_but_for_a_ranking_metric(costs, required):
    options = {"truth": "y", "score": "s", **costs}
    columns = {"y": Y, "s": -PERCENT}
    assert not report(columns, require=required, **options).passed
    assert report(columns, require="auc>=0", **options).passed


def test_labels_that_are_all_the_same_fail():
    result = report({"y": Y, "p": Y | True}, truth="y", predicted="p", require="recall>=0.9")
    assert not result.passed and "the same label" in words(result.part("gate"))


@pytest.mark.parametrize("error", [MemoryError, RecursionError, ZeroDivisionError, EOFError])
def test_a_crash_has_a_status_of_its_own(monkeypatch, capsys, error):
    def crash(**options):
        raise error

    monkeypatch.setattr(command, "report", crash)
    assert status("any.csv") == 3
    assert "did not finish" in capsys.readouterr().err
