"""No row of headings is counted as a case, and no case is taken for a row of headings."""

import pandas as pd
import pytest

from labkit.report import load
from tests.report.csv_files import saved, with_columns

PETS = "cat,cat,3\ncat,dog,4\ndog,dog,5\n"
FURTHER_ROWS = {
    "units": "label,label,kg\n",
    "units of one column": ",,kg\n",
    "types": "object,object,int64\n",
    "Qualtrics": 'What is it?,"What did\nit say?",Weight\n'
    + ",".join(f'"{{""ImportId"":""QID{number}""}}"' for number in (1, 2, 3))
    + "\n",
    "Orange": "cat dog,discrete,continuous\nclass,meta,\n",
    "a line": "---,---,---\n",
}


def pets(folder, text):
    return load(saved(folder, text), truth="y", predicted="p", positive="cat")


def matrix_cells(data):
    return [
        (data.classes[true], data.classes[said])
        for true, said in zip(data.labels, data.predicted, strict=True)
    ]


@pytest.mark.parametrize("form", FURTHER_ROWS)
def test_further_rows_of_headings_are_not_cases(tmp_path, form):
    data = pets(tmp_path, f"y,p,weight\n{FURTHER_ROWS[form]}{PETS}")
    assert matrix_cells(data) == [("cat", "cat"), ("cat", "dog"), ("dog", "dog")]
    assert "Line 2 was read as part of the header" in data.warnings[0]
    assert all("part of the header" in warning for warning in data.warnings)


@pytest.mark.parametrize(
    "rows", ["string,string\n", "<chr>,<fct>\n", "discrete,discrete\nclass,\n"]
)
def test_types_are_known_in_a_table_with_no_numbers(tmp_path, rows):
    data = pets(tmp_path, f"y,p\n{rows}cat,dog\ndog,dog\n")
    assert matrix_cells(data) == [("cat", "dog"), ("dog", "dog")]


@pytest.mark.parametrize("names", [("y", "model"), ("label", "score")])
def test_either_level_of_pandas_headings_names_a_column(tmp_path, names):
    frame = pd.DataFrame({("y", "label"): [0, 1], ("model", "score"): [0.2, 0.7]})
    path = saved(tmp_path, frame.rename_axis("id").to_csv())
    data = load(path, truth=names[0], score=names[1])
    assert (data.labels.tolist(), data.lines.tolist()) == ([0, 1], [4, 5])


@pytest.mark.parametrize(
    "rows",
    [
        f"emu,emu,9\n{PETS}",
        f"emu,emu,NA\n{PETS}",
        f"emu,cat,heavy\n{PETS}",
        f"text,text,NA\ntext,cat,2\n{PETS}",
        "emu,emu\ncat,cat\ndog,dog\n",
    ],
)
def test_a_first_case_of_a_rare_class_is_kept(tmp_path, rows):
    data = load(saved(tmp_path, f"y,p,weight\n{rows}"), truth="y", predicted="p")
    assert (len(data.labels), data.warnings) == (rows.count("\n"), ())


def test_a_row_that_could_be_either_is_asked_about(tmp_path):
    cases = "cat,cat\ndog,cat\n" * 10
    with pytest.raises(ValueError, match=r"Line 2 holds `true`, `guess`.* move it to the end"):
        load(saved(tmp_path, f"y,p\ntrue,guess\n{cases}"), truth="y", predicted="p")
    moved = load(saved(tmp_path, f"y,p\n{cases}true,guess\n"), truth="y", predicted="p")
    assert len(moved.labels) == 21


@pytest.mark.parametrize("index", [False, True])
@pytest.mark.parametrize("dtype", [int, float])
def test_pandas_default_header_keeps_every_false_alarm(tmp_path, index, dtype):
    frame = pd.DataFrame([[1, 1], [0, 0], [0, 1], [1, 0], [0, 1]], dtype=dtype)
    data = load(saved(tmp_path, frame.to_csv(index=index)), truth="0", predicted="1")
    assert (data.labels.tolist(), data.predicted.tolist()) == ([1, 0, 0, 1, 0], [1, 0, 1, 0, 1])
    could_be_a_case = dtype is int and not index
    assert bool(data.warnings) == could_be_a_case


@pytest.mark.parametrize(
    ("text", "truth", "other"),
    [
        ("1,1\n0,0\n0,1\n1,0\n0,1\n", "0", "1"),
        ("1,0\n0,0\n0,1\n1,0\n", "0", "1"),
        ("0,0\n0,0\n1,1\n", "0", "1"),
        ("0,0.31\n1,0.88\n0,0.5\n", "0", "0.31"),
        ("0,0.31\n1,0.88\n0,0.5\n", "y", "p"),
        ("cat,dog\ncat,cat\ndog,dog\ncat,dog\n", "cat", "dog"),
        ("a1,cat,dog\na2,cat,cat\na3,dog,dog\n", "y", "p"),
    ],
)
def test_a_file_with_no_header_is_told_to_add_one(tmp_path, text, truth, other):
    with pytest.raises(ValueError, match="add a new first line") as caught:
        load(saved(tmp_path, text), truth=truth, predicted=other)
    assert "delete" not in str(caught.value).lower()


def test_a_column_may_be_named_after_a_class(tmp_path):
    path = with_columns(tmp_path, spam=["spam", "ham"], p=["spam", "spam"])
    assert load(path, truth="spam", predicted="p", positive="spam").labels.tolist() == [1, 0]


def test_two_columns_of_one_name_must_only_agree(tmp_path):
    frame = pd.DataFrame([[0, 0.2, 0], [1, 0.7, 1]], columns=["y", "s", "y"])
    for given in (frame, saved(tmp_path, frame.to_csv())):
        assert load(given, truth="y", score="s").labels.tolist() == [0, 1]
    with pytest.raises(ValueError, match="called `y`, and they differ: line 3 has `1` and `0`"):
        load(saved(tmp_path, "y,s,y\n0,0.2,0\n1,0.7,0\n"), truth="y", score="s")
