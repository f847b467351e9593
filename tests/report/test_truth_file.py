"""True labels in a second file are matched by ID, and never by position."""

import json

import pandas as pd
import pytest

from labkit.cli import main
from labkit.report import load

PREDICTIONS = "id,s\n7,0.9\n8,0.2\n9,0.4\n"
TRUTH = "y,id,site\n0,9,B\n1,7,A\n0,8,A\n"


def both(folder, predictions=PREDICTIONS, truth=TRUTH):
    (folder / "mine.csv").write_text(predictions)
    (folder / "truth.csv").write_text(truth)
    return {"file": folder / "mine.csv", "truth_file": folder / "truth.csv", "id": "id"}


@pytest.mark.parametrize(
    "truth",
    [
        TRUTH,
        "ID;Y;site\n9.0;0;B\n 7.0;1;A\n8.0;0;A\n",
        pd.DataFrame({"y": [0, 1, 0], "id": [9, 7, 8], "site": [*"BAA"]}).to_json(orient="records"),
    ],
)
def test_rows_are_matched_by_id(tmp_path, truth):
    data = load(**both(tmp_path, truth=truth), truth="y", score="s", by="site", group="id")
    assert (data.labels.tolist(), data.scores["s"].tolist()) == ([1, 0, 0], [0.9, 0.2, 0.4])
    assert (data.slices["site"].codes.tolist(), data.lines.tolist()) == ([0, 0, 1], [2, 3, 4])


def test_both_files_may_use_one_name(tmp_path):
    data = load(**both(tmp_path, "id,y\n7,0\n8,0\n9,1\n"), truth="y", predicted="y")
    assert (data.labels.tolist(), data.predicted.tolist()) == ([1, 0, 0], [0, 0, 1])


def test_frames_may_hold_the_id_in_their_index():
    truth = pd.DataFrame({"id": ["b", "a"], "y": [1, 0]}).set_index("id")
    data = load({"id": ["a", "b"], "s": [1, 2]}, truth_file=truth, id="id", truth="y", score="s")
    assert data.labels.tolist() == [0, 1]


@pytest.mark.parametrize(
    ("predictions", "truth", "message"),
    [
        (PREDICTIONS + "7,0.1\n", TRUTH, "In `mine.csv`.* repeats 1 ID: `7`.* lines 2 and 5"),
        (PREDICTIONS, TRUTH + "0,8,A\n", "In `truth.csv`.* repeats 1 ID: `8`.* lines 4 and 5"),
        (PREDICTIONS + "10,0.1\n", TRUTH, "no true label for 1 of the 4 IDs in `mine.csv`: `10`"),
        (PREDICTIONS, TRUTH + "0,6,A\n", "no prediction for 1 of the 4 IDs in `truth.csv`: `6`"),
        (PREDICTIONS, TRUTH.replace("7", "007"), "`7` .first at line 2.*`007` .first at line 3"),
        (PREDICTIONS, TRUTH.replace("7", ""), "Line 3 of `truth.csv`.* the ID is missing"),
        (PREDICTIONS, TRUTH.replace("1,", "NA,"), "Line 3 of `truth.csv`, column `y`: `NA`"),
        (PREDICTIONS, TRUTH.replace("id", "key"), "In `truth.csv`: There is no column `id`"),
        (PREDICTIONS.replace("0.2", "x"), TRUTH, "Line 3 of `mine.csv`, column `s`"),
    ],
)
def test_a_fault_is_named_with_its_file(tmp_path, predictions, truth, message):
    with pytest.raises(ValueError, match=message):
        load(**both(tmp_path, predictions, truth), truth="y", score="s")


@pytest.mark.parametrize("left_out", ["id", "truth_file"])
def test_the_two_options_go_together(tmp_path, left_out):
    with pytest.raises(ValueError, match="--truth-file and --id go together"):
        load(**both(tmp_path) | {left_out: None}, truth="y", score="s")


def test_the_command_joins_and_spares_the_truth_file(tmp_path, monkeypatch, capsys):
    both(tmp_path)
    monkeypatch.chdir(tmp_path)
    command = "report mine.csv --truth-file truth.csv --id id --truth y --score s"
    assert main(f"{command} --json".split()) == 0
    assert json.loads(capsys.readouterr().out)["models"][0]["auc"]["estimate"] == 1
    assert main(f"{command} --html truth.csv".split()) == 2
    assert (tmp_path / "truth.csv").read_text() == TRUTH
