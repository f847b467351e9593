import csv
import io

import pytest

from labkit_teach.grading.canvas import Export
from labkit_teach.grading.results import Row
from tests.grading.marks import FULL, results, row
from tests.grading.work import START, grade, notebook, write, write_zip

EXPORT = """Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (501),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,100.00,(read only)
"Lee, Ann",11,0071,alee,A,,80.00
"Lee, Ann",12,0072,alee2,A,EX,
"Núñez, Bo",13,0073,bnunez,B,55.00,55.00
"""


def fill(tmp_path, rows, export=EXPORT, column=None):
    write(tmp_path, {"export.csv": export})
    data, notes = Export.read(tmp_path / "export.csv").fill(results(*rows), column)
    text = data.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter=text[len("Student")])), notes


def test_a_column_is_added_and_the_rest_is_kept(tmp_path):
    lines, notes = fill(tmp_path, [row("leeann (12)", canvas_id="12"), row("Bo Núñez", 0.5)])
    assert [line[:-1] for line in lines] == list(csv.reader(io.StringIO(EXPORT)))
    assert [line[-1] for line in lines] == [
        "labkit 00",
        "",
        str(FULL),
        "",
        str(FULL),
        f"{FULL / 2:g}",
    ]
    assert notes == []


def test_ids_saved_as_decimals_match_and_a_misspelt_column_is_reported(tmp_path):
    export = EXPORT.replace(",11,", ",11.0,")
    lines, notes = fill(tmp_path, [row("leeann (11)", canvas_id="11")], export, column="Weak 1")
    assert (lines[3][1], lines[3][-1]) == ("11.0", str(FULL))
    assert notes == ["The export has no column called 'Weak 1', so one was added."]


def test_an_existing_assignment_is_filled_on_its_own_scale(tmp_path):
    rows = [row("alee", 0.5), row("0072"), Row("bnunez", causes=["corrupt"])]
    lines, notes = fill(tmp_path, rows, column="week 1")
    assert [line[5] for line in lines[2:]] == ["100.00", "50", "EX", "55.00"]
    assert notes == [
        f"Marks are scaled from {FULL} points to 100.",
        "Not filled in: 0072 is excused.",
        "Not filled in: bnunez has no marks.",
    ]


def test_a_doubtful_match_is_reported_not_guessed(tmp_path):
    rows = [row("Ann Lee"), row("bnunez"), row("Bo Núñez"), row("alee (9)", canvas_id="9")]
    lines, notes = fill(tmp_path, rows)
    assert [line[-1] for line in lines[3:]] == ["", "", ""]
    assert notes == [f"Not filled in: {r.student} matches no single student." for r in rows]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_resaved_export_gives_the_same(tmp_path, delimiter):
    resaved = io.StringIO()
    original = list(csv.reader(io.StringIO(EXPORT)))
    csv.writer(resaved, delimiter=delimiter).writerows([["Marks"], [], *original, [""] * 7])
    rows = [row("alee")]
    assert fill(tmp_path, rows, "\ufeff" + resaved.getvalue()) == fill(tmp_path, rows)


def test_a_column_that_canvas_computes_is_refused(tmp_path):
    with pytest.raises(ValueError, match="takes no marks"):
        fill(tmp_path, [row("alee")], column="Current Score")


def test_from_the_canvas_zip_to_the_import(tmp_path):
    work = notebook([START, "chance_of_being_sick = 0.154"])
    archive = write_zip(tmp_path / "submissions.zip", {"leeann_LATE_12_900_00_work.ipynb": work})
    write(tmp_path, {"export.csv": EXPORT})
    grade(archive, tmp_path / "out", "--canvas", tmp_path / "export.csv")
    assert '"Lee, Ann",12,0072,alee2,A,EX,,1\n' in (tmp_path / "out" / "canvas.csv").read_text(
        "utf-8"
    )
    assert (tmp_path / "export.csv").read_text("utf-8") == EXPORT
