"""JSON in its usual shapes gives what the same table gives as CSV."""

import json

import pandas as pd
import pytest

from labkit.report import load
from labkit.report.read.json_file import JsonFile
from tests.report.csv_files import saved

FRAME = pd.DataFrame({"y": ["no", "yes", "no"], "s": [0.25, 1, 0.5]})
RECORDS = FRAME.to_dict("records")
LINES = FRAME.to_json(orient="records", lines=True)
SHAPES = {
    "lines": LINES,
    "lines from Windows, with gaps": LINES.replace("\n", "\r\n\r\n"),
    "under a comment, in Markdown": f"```json\n// exported in May\n{LINES}```\n",
    "as jq prints them": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "numbers as text": FRAME.astype(str).to_json(orient="records"),
    "in a wrapper": json.dumps({"model": "v2", "tags": ["a"], "predictions": RECORDS}),
    "lists": json.dumps(FRAME.to_dict("list") | {"settings": {"depth": 3}}),
    **{shape: FRAME.to_json(orient=shape) for shape in ("records", "columns", "index", "table")},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_reads_the_same(tmp_path, shape):
    data = load(saved(tmp_path, SHAPES[shape], "utf-8-sig"), truth="y", score="s")
    assert (data.classes, data.labels.tolist()) == (("no", "yes"), [0, 1, 0])
    assert (data.scores["s"].tolist(), data.warnings) == ([0.25, 1, 0.5], ())


def test_inner_keys_and_keys_that_some_records_lack(tmp_path):
    text = '{"y": 0, "out": {"p": false}}\n\n{"out": {"p": true}, "y": 1, "site": "A"}\n'
    data = load(saved(tmp_path, text), truth="y", predicted="out.p", by="site")
    assert (data.predicted.tolist(), data.lines.tolist()) == ([0, 1], [1, 3])
    assert data.slices["site"].names == ["A", "(missing)"]


def test_a_list_in_a_cell_is_kept_whole():
    (column,), _ = JsonFile("", '{"y": ["joy", "a, b"]}\n{"y": []}', ["y"]).take([0])
    assert column.cells == ["['joy', 'a, b']", "[]"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LINES.replace("1.0", "null"), "Line 2, column `s`: the value is missing"),
        (LINES.replace("1.0", "NaN"), "Line 2, column `s`: the value is missing"),
        (LINES.replace(',"s":1.0', ""), "Line 2, column `s`: the value is missing"),
        (LINES.replace("1.0", "[0.1, 0.9]"), "Line 2.* holds several numbers"),
        (LINES[:-5], "starts on line 3 is not valid, or is cut short"),
        (LINES + "7\n", "Line 4 is not a JSON object"),
        (LINES.replace('"s"', '"p"'), "The columns are: `y`, `p`"),
        (SHAPES["records"].replace("1.0", '"high"'), "Record 2, column `s`: `high`"),
        ('{"y": [0, 1], "s": [0.5]}', "Record 2, column `s`: the value is missing"),
        (json.dumps({"train": RECORDS, "test": RECORDS}), "several lists.*`train`, `test`"),
        ("[[0, 0.2], [1, 0.7]]", "Record 1 is not a JSON object"),
        ("[]", "no records"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        load(saved(tmp_path, text), truth="y", score="s")
