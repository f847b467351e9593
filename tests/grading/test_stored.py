"""Work stored with a released course must grade, whole, with every later one."""

from pathlib import Path

import pytest

from tests.grading.work import grade

STORED = Path(__file__).with_name("stored")
POINTS = {
    "00_confusion_matrix": 9,
    "01_harmonic_penalty": 9,
    "02_fbeta_sensitivity": 9,
    "03_mcc_imbalance": 10,
    "04_roc_by_hand": 12,
    "05_threshold_tuning": 11,
    "06_multiclass": 10,
    "07_pr_under_skew": 9,
    "08_calibration": 10,
    "09_uncertainty": 10,
    "10_your_model": 10,
    "11_leakage": 10,
    "12_slices": 10,
    "13_noisy_labels": 10,
    "14_final_case": 8,
    "15_multilabel": 10,
    "16_toolkit": 17,
}


@pytest.mark.slow
def test_stored_work_runs_without_an_error_and_keeps_its_marks(tmp_path):
    rows = grade(STORED, tmp_path)
    assert {name: (float(row["total"]), row["status"]) for name, row in rows.items()} == {
        name: (points, "ok") for name, points in POINTS.items()
    }
    for page in (tmp_path / "feedback").iterdir():
        assert "Error:" not in page.read_text("utf-8"), page.name
