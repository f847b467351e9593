"""What R, Weka, NumPy, PyTorch and databases write is read, or its true fault is named."""

import csv
import gzip
import io
import tracemalloc

import pytest

from labkit.report import load
from labkit.report.read import text_file
from tests.report.csv_files import saved

PLAIN = "obs,prob\n0,0.31\n1,0.88\n0,0.5\n"
R = '"obs" "prob"\n"1" 0 0.31\n"2" 1 0.88\n"3" 0 0.5\n'
WRITTEN = {
    "write.table": R,
    "write.table with tabs": R.replace(" ", "\t"),
    "write.table with commas": R.replace(" ", ","),
    "write.table with decimal commas": R.replace(".", ","),
    "write.table with no row names": PLAIN.replace(",", " "),
    "write.table with trailing tabs": R.replace(" ", "\t").replace("\n", "\t\n"),
    "write.table with a gap": '"obs","prob","age"\n"1",0,0.31,61\n"2",1,0.88,54\n"3",0,0.5,\n',
    "quoted IDs, trailing commas": 'id,obs,prob\n"1",0,0.31,\n"2",1,0.88,\n"3",0,0.5,\n',
    "write.csv": '"",' + R.replace(" ", ","),
    "savetxt": "# obs prob\n0.0e+00 3.1e-01\n1.0e+00 8.8e-01\n0.0e+00 5.0e-01\n",
    "savetxt with commas": f"# {PLAIN}",
    "lined up": "  obs   prob \n    0   0.31 \n    1   0.88 \n    0    0.5 \n",
    "a title that holds the names": f"obs and prob\n{PLAIN}",
    "stars": PLAIN.replace("0.88", "*0.88"),
    "lists of one": "obs,prob\n0,[0.31]\n1,[0.88]\n0,[0.5]\n",
    "reprs": "obs,prob\n0,np.float32(0.31)\n1,tensor([0.8800])\n0,\"tensor(0.5, device='cuda:0')\"",
    "a long cell": PLAIN.replace("prob", "prob,note").replace("0.31", "0.31," + "x" * 200_000),
}
WEKA = """=== Predictions on test data ===

inst#,actual,predicted,error,distribution,
1,1:yes,1:yes,,*0.88,0.12
2,2:no,1:yes,+,*0.6,0.4
3,2:no,2:no,,0.1,*0.9
"""
WEKA_TEXT = """    inst#     actual  predicted error prediction
        1      1:yes      1:yes       0.88
        2       2:no      1:yes   +   0.6
        3       2:no       2:no       0.9
"""


def read(path):
    return load(path, truth="obs", score="prob")


def assert_plain(data):
    assert data.labels.tolist() == [0, 1, 0]
    assert data.scores["prob"].tolist() == [0.31, 0.88, 0.5]


@pytest.mark.parametrize("form", WRITTEN)
def test_it_reads_as_the_plain_file_does(tmp_path, form):
    limit = csv.field_size_limit()
    data = read(saved(tmp_path, WRITTEN[form]))
    assert_plain(data)
    assert (data.warnings, csv.field_size_limit()) == ((), limit)


def test_row_names_with_no_quotes_are_read_with_a_warning(tmp_path):
    data = read(saved(tmp_path, R.replace('"', "").replace(" ", "\t")))
    assert_plain(data)
    assert "taken for the row's name" in data.warnings[0]


def test_a_last_column_with_no_heading_moves_nothing_but_is_warned_of(tmp_path):
    data = read(saved(tmp_path, "id,obs,prob,\n1,0,0.31,a\n2,1,0.88,b\n3,0,0.5,c\n"))
    assert_plain(data)
    assert "one column too far left" in data.warnings[0]


@pytest.mark.parametrize("empty_row", ["", ",,\n"])
@pytest.mark.parametrize(
    ("meant", "other", "last", "doubt"),
    [
        ('"obs","prob","age"', '"id","obs","prob"', "54", "taken for the row's name"),
        ('"id","obs","prob"', '"obs","prob","age"', "", "one column too far left"),
    ],
)
def test_gaps_from_r_look_like_spare_separators(tmp_path, meant, other, last, doubt, empty_row):
    """So the likelier reading comes with its doubt, whether it works or fails."""
    rows = f'\n"1",0,0.31,\n{empty_row}"2",1,0.88,{last}\n"3",0,0.5,\n'
    data = read(saved(tmp_path, meant + rows))
    assert_plain(data)
    assert doubt in data.warnings[0]
    with pytest.raises(ValueError, match=doubt):
        read(saved(tmp_path, other + rows))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (WEKA, {"probability": ["distribution"]}),
        (WEKA, {"probability": ["no=distribution 2", "yes=distribution"]}),
        (WEKA, {"score": "distribution", "positive": "yes"}),
        (WEKA, {"score": "distribution", "positive": "1:yes"}),
        (WEKA.replace(",2:no,1", ",2:'no',1"), {"score": "distribution"}),
        (WEKA_TEXT, {"score": "prediction", "score_of_predicted": True}),
    ],
)
def test_weka(tmp_path, text, options):
    data = load(saved(tmp_path, text), truth="actual", predicted="predicted", **options)
    assert (data.classes, data.labels.tolist()) == (("2:no", "1:yes"), [1, 0, 0])
    assert [scores.tolist() for scores in data.scores.values()] == [[0.88, 0.6, 0.1]]


def test_wekas_first_column_is_not_taken_for_the_second_class(tmp_path):
    with pytest.raises(ValueError, match="`distribution` is the probability of `1:yes`"):
        load(saved(tmp_path, WEKA), truth="actual", score="distribution", positive="no")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (R.replace('"', "").replace(" ", ","), "Line 2 .* if `1` is the row's name"),
        ("id,obs,prob\n1,0,0,31\n2,1,0,88\n", "Line 2 has 4 cells.*`1,0,0,31`.*0,5 among commas"),
        ('id,obs,prob\n"a",0,0.31,\n"b",1,0.88,recheck\n"c",0,0.5,\n', "Line 3 has 4 cells"),
        (R.replace("1 0.88", " 0.88"), "Line 3 has 2 cells.*an empty cell"),
        (R.replace("0.88", "NA"), "Line 3, column `prob`: `NA`"),
        (R.replace("prob", "p"), "The columns are: `obs`, `p`"),
        (PLAIN.replace("1,0.88", "1:?,0.88"), r"Line 3.*`1:\?` marks a missing value"),
        (PLAIN.replace("1,0.88", r"\N,0.88"), "Line 3.* marks a missing value"),
        (PLAIN.replace("0.88", '"[0.12,0.88]"'), r"Line 3.*`\[0.12,0.88\]` holds several"),
        (PLAIN.replace("0.88", "[0.12 0.88]"), "Line 3.* holds several"),
        (PLAIN.replace("0.88", "<.0001"), "Line 3.*`<.0001`.* only a bound"),
        (PLAIN.replace("0.88", "-Inf"), "Line 3.*`-Inf`.* beyond all the other scores"),
        (PLAIN + "(3 rows)\n", r"Line 5 holds only `\(3 rows\)`"),
        (PLAIN.replace("1,", '"1,') + "1,0.5\n" * 40_000, "Line 3 opens .* never closed"),
        (PLAIN.replace("1,", '"1,') + "1,0.5\n" * 200 + '1",0.5\n', "Line 3 .* until line 205"),
    ],
    ids=lambda value: value[:40],
)
def test_a_fault_is_named_and_no_row_is_given_up(tmp_path, text, message):
    with pytest.raises(ValueError, match=message) as caught:
        read(saved(tmp_path, text))
    assert "delete the row" not in str(caught.value)


def test_a_case_knows_its_line(tmp_path):
    data = read(saved(tmp_path, 'Title\nobs,prob,note\n0,0.1,"two\nlines"\n\n1,0.2,\n'))
    assert (data.line_word, data.lines.tolist()) == ("line", [3, 6])


@pytest.mark.parametrize("packed", [bytes, gzip.compress])
def test_gzip_and_standard_input(tmp_path, monkeypatch, packed):
    data, path = packed(PLAIN.encode("utf-16")), tmp_path / "mine.csv.gz"
    path.write_bytes(data)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert_plain(read(path))
    assert_plain(read("-"))


def test_a_bad_gzip_file_is_named(tmp_path, monkeypatch):
    whole, path = gzip.compress(PLAIN.encode()), tmp_path / "mine.csv.gz"
    monkeypatch.setattr(text_file, "MAX_MIB", 1)
    faults = {
        "cut short": whole[:-10],
        "damaged": whole[:-8] + bytes(8),
        "Unpacked, mine.csv.gz is over the limit of 1 MiB": gzip.compress(b"0" * (2**20 + 1)),
    }
    for message, data in faults.items():
        path.write_bytes(data)
        with pytest.raises(ValueError, match=message):
            read(path)


def test_a_small_file_takes_little_memory(tmp_path):
    path = saved(tmp_path, PLAIN + "1,0.25\n" * 2000)
    tracemalloc.start()
    try:
        read(path)
        assert tracemalloc.get_traced_memory()[1] < 8 * 2**20
    finally:
        tracemalloc.stop()
