"""Files as people save them give the right arrays, or a message that names the cause."""

import re

import pytest

from labkit import samples
from labkit.report import load
from labkit.report.read import labels, text_file
from tests.report.csv_files import saved, with_columns

CLEAN = "id,état,risk score\n1,bénin,0.073\n2,malin,0.9\n3,bénin,0.25\n4,malin,1\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
RESAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "decimal commas": EUROPEAN,
    "quoted decimal commas": re.sub(r"0\.(\d+)", r'"0,\1"', CLEAN),
    "percentages": "état,risk score\nbénin,7.3%\nmalin,90%\nbénin,25.0%\nmalin,100%\n",
    "French percentages": "état;risk score\nbénin;7,3\xa0%\nmalin;90 %\nbénin;25 %\nmalin;100 %",
    "exponents": EUROPEAN.replace("0,073", "7,3E-02"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "empty rows": CLEAN.replace("\n", "\n\n , ,\n"),
    "a title": f"Results, by état, for May,,\n\n{CLEAN}",
    "a title with an open quote": f'Screens of 5" and more\n{EUROPEAN}',
    "Excel's hint": f"sep=;\n{EUROPEAN}",
    "stray spaces": CLEAN.replace(",", " , ").replace("\n", " \n"),
    "header in capitals": CLEAN.replace("état,risk score", "ÉTAT,Risk_Score"),
    "all quoted": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "a pandas index": CLEAN.replace("id,", ","),
}


def read(path, **options):
    return load(path, **{"truth": "état", "score": "risk score", "positive": "malin"} | options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("form", RESAVED)
def test_a_resaved_file_reads_the_same(tmp_path, form, encoding):
    data = read(saved(tmp_path, RESAVED[form], encoding))
    assert data.classes == ("bénin", "malin")
    assert data.labels.tolist() == [0, 1, 0, 1]
    assert data.scores["risk score"].tolist() == [0.073, 0.9, 0.25, 1]
    assert data.warnings == ()


@pytest.mark.parametrize("label", ["✓", "≤50K", "猫", "да", "€", "É"])
def test_symbols_in_utf8_are_not_taken_for_windows_1252(tmp_path, label):
    path = with_columns(tmp_path, y=[label, "x"] * 20, s=[0.9, 0.1] * 20)
    assert load(path, truth="y", score="s", positive=label).positive == label


def test_the_bundled_file_holds_the_thyroid_scores():
    data = load(
        samples.predictions_file(), truth="diagnosis", score="t3_model", positive="hypothyroid"
    )
    assert (data.labels == samples.thyroid("T3").labels).all()
    assert (data.scores["t3_model"] == samples.thyroid("T3").scores).all()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0.25", "", "Line 4, column `risk score`: the cell is empty"),
        (",0.25", "", "Line 4, column `risk score`: the cell is empty"),
        ("0.25", "nan", "Line 4, .*`nan` is not a finite number"),
        ("0.25", "1e999", "Line 4, .*not a finite number"),
        ("0.25", "0_25", "Line 4, .*not a finite number"),
        ("0.25", "#DIV/0!", "Line 4, .*not a finite number"),
        ("0.25", '"0,25"', "Line 4, .*decimal mark"),
        ("0.25", "0,25", "Line 4 has 4 cells, but the header has 3"),
        ("0.9\n3,bénin,0.25", "90%\n3,bénin,25", "Line 4, .*no % sign"),
        ("0.25", '"0.25', "Line 4 opens a quotation mark"),
        ("3,bénin", "\n\n3,", "Line 6, column `état`: the cell is empty"),
        ("3,bénin", "3,N/A", "Line 4, .*missing value"),
        ("3,bénin", "3,benin", "Line 4, .*rarest of 3 classes"),
        ("3,bénin", "id,état,risk score\n3,bénin", "Line 4 repeats the header"),
        ("risk score", "p", "no column `risk score`. The columns are: `id`, `état`, `p`"),
        ("id,état,risk score", "May\n,a,b", "The columns are: `a`, `b`"),
        ("id", "état", "2 columns are called `état`"),
        ("bénin", "malin", "Every row of `état` is `malin`"),
        ("malin", "grave", "`malin` is not among the labels"),
        (CLEAN, " \n", "is empty"),
        (CLEAN, "état,risk score\n", "no rows below"),
        (CLEAN, "PK\x03\x04\x14\0\0\0\x08\0\0\0", "not a text table"),
    ],
)
def test_a_fault_is_named(tmp_path, old, new, message):
    with pytest.raises(ValueError, match=message):
        read(saved(tmp_path, CLEAN.replace(old, new)))


def test_a_number_that_reads_two_ways_is_not_guessed(tmp_path):
    path = saved(tmp_path, "y;s\n1;1,234\n0;987\n")
    with pytest.raises(ValueError, match=r"Line 2.* could be 1234 or 1\.234"):
        load(path, truth="y", score="s")
    for decimal, value in {"point": 1234, "comma": 1.234}.items():
        assert load(path, truth="y", score="s", decimal=decimal).scores["s"][0] == value


@pytest.mark.parametrize("column", ["1.234,5 −2", "1,234.5 -2", "1’234.5 -2.0"])
def test_thousands_are_read_where_the_column_leaves_no_doubt(tmp_path, column):
    path = saved(tmp_path, "y;s\n1;{}\n0;{}\n".format(*column.split()))
    assert load(path, truth="y", score="s").scores["s"].tolist() == [1234.5, -2]


@pytest.mark.parametrize(
    "column",
    ["1 0 1", "1.0 0.0 1", "+1 -1 1", "TRUE FALSE TRUE", "Yes No Yes", "1.000e+00 0.000e+00 1"],
)
def test_plain_labels_need_no_positive(tmp_path, column):
    path = with_columns(tmp_path, y=column.split(), s=[3, 2, 1])
    assert load(path, truth="y", score="s").labels.tolist() == [1, 0, 1]


@pytest.mark.parametrize("pair", ["ham spam", "1 2"])
def test_other_labels_are_asked_about(tmp_path, pair):
    first, second = pair.split()
    path = with_columns(tmp_path, y=[first, second], s=[2, 1])
    with pytest.raises(ValueError, match=f"Which class is positive, `{first}` or `{second}`"):
        load(path, truth="y", score="s")
    assert load(path, truth="y", score="s", positive=first.upper()).labels.tolist() == [1, 0]


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("3,bénin", "5,bénin,0\n3,BÉNIN", "reading `BÉNIN` as `bénin`"),
        ("id,", "0,malin,0.5\nid,", "Line 1 looks like a case"),
        ("3,bénin,0.25\n4", '"3,bénin,0.25\n4"', "first at line 4"),
    ],
)
def test_nothing_is_merged_or_left_out_silently(tmp_path, old, new, warning):
    (given,) = read(saved(tmp_path, CLEAN.replace(old, new))).warnings
    assert warning in given


@pytest.mark.parametrize("guesses", [["yes", "no", "no"], [0.9, 0.2, 1]])
def test_predicted_labels_must_be_the_truths(tmp_path, guesses):
    with pytest.raises(ValueError, match="Use the same labels in both"):
        load(with_columns(tmp_path, y=[1, 0, 1], p=guesses), truth="y", predicted="p")


def test_limits_are_stated(tmp_path, monkeypatch):
    ids = range(labels.MAX_CLASSES + 1)
    with pytest.raises(ValueError, match="limit of 1,000"):
        load(with_columns(tmp_path, y=ids, p=ids), truth="y", predicted="p")
    path = saved(tmp_path, CLEAN)
    monkeypatch.setattr(text_file, "MAX_LINES", 4)
    with pytest.raises(ValueError, match="limit of 4 lines"):
        read(path)
    with path.open("ab") as file:
        file.truncate(256 * 2**20 + 1)
    with pytest.raises(ValueError, match="limit of 256 MiB"):
        read(path)


def test_up_to_eight_scores_are_read(tmp_path):
    scores = {f"s{number}": [0, number] for number in range(9)}
    path = with_columns(tmp_path, y=[0, 1], **scores)
    assert load(path, truth="y", score=list(scores)[:8]).scores["s7"].tolist() == [0, 7]
    with pytest.raises(ValueError, match="8 scores at most, but there are 9"):
        load(path, truth="y", score=list(scores))


@pytest.mark.parametrize("words", ["False True", "FALSE TRUE", "f t", "FALSCH WAHR"])
def test_false_and_true_stand_beside_0_and_1(tmp_path, words):
    false, true = words.split()
    path = with_columns(tmp_path, numbers=[1, 0, 1.0], words=[true, true, false])
    data = load(path, truth="numbers", predicted="words")
    assert (data.classes, data.predicted.tolist()) == (("0", "1"), [1, 1, 0])
    assert load(path, truth="words", predicted="numbers").labels.tolist() == [1, 1, 0]


@pytest.mark.parametrize("stray", ["1.00001", "-1e-09", "73"])
def test_the_one_score_that_is_no_probability_is_named(tmp_path, stray):
    path = with_columns(tmp_path, y=[0, 1] * 30, s=[0.2, stray] + [0.3, 0.6] * 29)
    (warning,) = load(path, truth="y", score="s").warnings
    assert f"Line 3, column `s`: `{stray}` is the only score outside 0 to 1" in warning


def test_a_probability_that_rounding_put_above_1_is_1(tmp_path):
    path = with_columns(tmp_path, y=[0, 1], p0=[0.8, -0.00001], p1=[0.2, 1.00001])
    data = load(path, truth="y", probability=["p0", "p1"])
    assert data.probabilities.tolist() == [[0.8, 0.2], [0, 1]]
