import csv
import io

import pytest

from labkit_teach.grading.lms.canvas import Export
from labkit_teach.grading.mark.doubts import Doubt
from tests.chapters import COURSE
from tests.grading.marks import FULL, marked, results, unmarked
from tests.grading.work import START, grade, notebook, write, write_zip

EXPORT = """Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (501),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,100.00,(read only)
"Lee, Ann",11,0071,alee,A,,80.00
"Lee, Ann",12,0072,alee2,A,EX,
"Núñez, Bo",13,0073,bnunez,B,55.00,55.00
"""


def fill(tmp_path, sheets, export=EXPORT, column=None, rulings=()):
    write(tmp_path, {"export.csv": export})
    read = Export.read(tmp_path / "export.csv")
    text, notes = read.fill(results(sheets, *rulings), column, "labkit 00")
    return list(csv.reader(io.StringIO(text))), notes


def test_only_the_names_and_our_marks_go_back(tmp_path):
    lines, notes = fill(tmp_path, {"leeann (12)": marked(), "Bo Núñez": marked(0.5)})
    assert lines == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "labkit 00"],
        ["    Points Possible", "", "", "", "", str(FULL)],
        ["Lee, Ann", "12", "0072", "alee2", "A", str(FULL)],
        ["Núñez, Bo", "13", "0073", "bnunez", "B", f"{FULL / 2:g}"],
    ]
    assert notes == []


def test_a_mark_in_doubt_is_held_back_until_a_person_has_checked_it(tmp_path):
    doubtful = {"alee": marked(0.5, doubts=[Doubt("passed check", "my_precision")])}
    lines, notes = fill(tmp_path, doubtful)
    assert (len(lines), notes) == (
        2,
        ["Not filled in: alee has 4.5 points that you need to check."],
    )
    assert fill(tmp_path, doubtful, rulings=["alee,total,7"])[0][2][-1] == "7"


def test_names_that_differ_only_in_their_vowel_marks_are_told_apart(tmp_path):
    export = EXPORT.replace('Lee, Ann",11', 'कमल, राम",11').replace("Núñez, Bo", "कमला, रमा")
    lines, _ = fill(tmp_path, {"रमा कमला": marked()}, export)
    assert [line[1] for line in lines[2:]] == ["13"]


def test_ids_saved_as_decimals_match_and_a_misspelt_column_is_reported(tmp_path):
    export = EXPORT.replace(",11,", ",11.0,")
    lines, notes = fill(tmp_path, {"leeann (11)": marked()}, export, column="Weak 1")
    assert (lines[2][1], lines[2][-1]) == ("11.0", str(FULL))
    assert notes == ["The export has no column called 'Weak 1', so one was added."]


def test_an_existing_assignment_is_filled_on_its_own_scale(tmp_path):
    rows = {"alee": marked(0.5), "0072": marked(), "bnunez": unmarked()}
    lines, notes = fill(tmp_path, rows, column="week 1")
    assert [line[-1] for line in lines] == ["Week 1 (501)", "100.00", "50"]
    assert notes == [
        f"Marks are scaled from {FULL} points to 100.",
        "Not filled in: 0072 is excused.",
        "Not filled in: bnunez has no marks.",
    ]


def test_the_points_are_found_whatever_space_is_in_their_label(tmp_path):
    rows = {"alee": marked()}
    spaced = EXPORT.replace("Points Possible", "Points\u00a0Possible")
    assert fill(tmp_path, rows, spaced)[0][2:] == fill(tmp_path, rows)[0][2:]


def test_a_doubtful_match_is_reported_not_guessed(tmp_path):
    names = ["alee (9)", "Ann Lee", "bnunez", "Bo Núñez"]
    lines, notes = fill(tmp_path, {name: marked() for name in names})
    assert lines[2:] == []
    for name, note in zip(names[:2], notes[:2], strict=True):
        assert note.startswith(f"Not filled in: {name} matches no single student.")
    assert ["has two rows, 'bnunez' and 'Bo Núñez'" in note for note in notes[2:]] == [True, True]
    lines, _ = fill(tmp_path, {name: marked() for name in names}, rulings=["bnunez,remove"])
    assert [line[1] for line in lines[2:]] == ["13"]


def test_totals_of_different_chapters_never_share_a_column(tmp_path):
    sheets = {"alee": marked(), "bnunez": marked(chapter=COURSE.chapter("01"))}
    with pytest.raises(ValueError, match="Name what was assigned with --chapter"):
        fill(tmp_path, sheets)


def test_an_export_with_last_and_first_names_in_any_encoding(tmp_path):
    export = "LastName,FirstName,ID,SIS Login ID\nNúñez,Bo,13,bnunez\n"
    for encoding in ("utf-8", "utf-16", "cp1252"):
        lines, _ = fill(tmp_path, {"bnunez": marked()}, export.encode(encoding))
        assert lines[0][0] == "LastName"
        assert lines[2] == ["Núñez", "Bo", "13", "bnunez", str(FULL)]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_resaved_export_gives_the_same(tmp_path, delimiter):
    resaved = io.StringIO()
    original = list(csv.reader(io.StringIO(EXPORT)))
    csv.writer(resaved, delimiter=delimiter).writerows([["Marks"], [], *original, [""] * 7])
    rows = {"alee": marked()}
    assert fill(tmp_path, rows, "\ufeff" + resaved.getvalue()) == fill(tmp_path, rows)


def test_a_column_that_canvas_computes_is_refused(tmp_path):
    with pytest.raises(ValueError, match="takes no marks"):
        fill(tmp_path, {"alee": marked()}, column="Current Score")


def test_from_the_canvas_zip_to_the_import(tmp_path):
    work = notebook([START, "chance_of_being_sick = 0.154"])
    archive = write_zip(tmp_path / "submissions.zip", {"leeann_LATE_12_900_00_work.ipynb": work})
    write(tmp_path, {"export.csv": EXPORT})
    grade(archive, tmp_path / "out", "--canvas", tmp_path / "export.csv")
    assert '"Lee, Ann",12,0072,alee2,A,1\n' in (tmp_path / "out" / "canvas.csv").read_text("utf-8")
    assert (tmp_path / "export.csv").read_text("utf-8") == EXPORT


def test_the_roster_shows_who_handed_in_nothing_in_later_runs_too(tmp_path, capsys):
    work = notebook([START, "chance_of_being_sick = 0.154"])
    write(tmp_path, {"export.csv": EXPORT, "in/alee.ipynb": work, "late/alee2.ipynb": work})
    grade(tmp_path / "in", tmp_path / "out", "--canvas", tmp_path / "export.csv")
    assert "Handed in nothing:\n  Ann Lee\n  Bo Núñez\n" in capsys.readouterr().out
    grade(tmp_path / "late", tmp_path / "out")
    assert "canvas.csv was out of date" in capsys.readouterr().out
    assert not (tmp_path / "out" / "canvas.csv").exists()
    summary = (tmp_path / "out" / "summary.html").read_text("utf-8")
    absent = summary.partition("handed in nothing")[2].partition("</ul>")[0]
    assert ("Bo Núñez" in absent, "Ann Lee" in absent) == (True, False)


def test_a_refused_column_is_named_even_if_the_instructor_did_not_choose_it(tmp_path):
    export = EXPORT.replace("Current Score", "labkit 00")
    with pytest.raises(ValueError, match="column 'labkit 00' takes no marks"):
        fill(tmp_path, {"alee": marked()}, export)


def test_marks_that_would_be_replaced_and_points_that_are_not_stated_are_reported(tmp_path):
    _, notes = fill(tmp_path, {"bnunez": marked()}, column="Week 1")
    assert notes[-1] == "This changes 1 mark that the column has already."
    unstated = EXPORT.replace("Points Possible", "Puntos")
    _, notes = fill(tmp_path, {"alee": marked()}, unstated, column="Week 1")
    assert notes[0].startswith("The export does not say how many points")
