"""From the marker's page and sheet to the gradebook, Canvas and the student's feedback."""

import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell

from tests.grading.work import PATIENT, read_gradebook, write
from tests.homework.students import labkit
from tests.homework.written_class import (
    MODEL_ANSWER,
    RUBRIC,
    codes_on,
    fill,
    rows_of,
    worked,
    write_course,
)

ANN = "Misses cost more, so I flag at 0.17."
BO = "=1+1 <script>alert(1)</script> **high**"
EXPORT = """Student,ID,SIS Login ID,Week (77)
    Points Possible,,,5
"Lee, Ann",11,alee,
"Núñez, Bo",12,bnunez,
"Wu, Cy",13,cwu,
"Ng, Di",14,dng,
"""
GRADE = (
    f"--assignment w/w.toml --out out --canvas export.csv --canvas-column Week {' '.join(PATIENT)}"
)
PAGE, SHEET = "out/written/why.html", "out/written/why-1.csv"


def grade(submissions=""):
    """The totals that go to Canvas. Each student has 2 points for the sum."""
    assert labkit(f"grade {submissions} {GRADE}") == 0
    return {row[2]: row[-1] for row in rows_of("out/canvas.csv")[2:]}


def rule(*rows):
    write(Path(), {"out/adjustments.csv": "\n".join(["student,exercise,points,comment", *rows])})


def feedback_for(student):
    return Path(f"out/feedback/{student}.html").read_text("utf-8")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """Ann and Bo answered, Cy left it blank, and Di typed at the end of the notebook."""
    root = tmp_path_factory.mktemp("marking")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        write_course()
        assert labkit("assign --course mine --chapter 50 --name w --out w") == 0
        work = {
            "alee": worked("w/w.ipynb", "alee", why=ANN),
            "bnunez": worked("w/w.ipynb", "bnunez", why=BO),
            "cwu": worked("w/w.ipynb", "cwu"),
            "dng": worked("w/w.ipynb", "dng"),
        }
        work["dng"].cells.append(new_markdown_cell("I chose a low one."))
        write(root / "class", {f"{id}.ipynb": nbformat.writes(each) for id, each in work.items()})
        write(root, {"export.csv": EXPORT})
        grade("class")
    return root


@pytest.fixture(autouse=True)
def codes(graded, tmp_path, monkeypatch):
    shutil.copytree(graded, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return codes_on(PAGE)


def test_the_marker_sees_every_answer_as_text_and_no_name(codes):
    assert set(codes) == {ANN, BO}
    page = Path(PAGE).read_text("utf-8")
    assert MODEL_ANSWER in page and "<script>alert" not in page
    for name in ("alee", "Ann", "bnunez", "Núñez"):
        assert name not in page + Path(SHEET).read_text("utf-8")


def test_a_total_is_held_until_it_is_marked_and_checked_does_not_release_it():
    rule("alee,checked", "dng,checked")
    assert grade() == {"cwu": "2"}
    row = read_gradebook(Path("out"))["alee"]
    assert row["why"] == "" and row["status"].startswith("check")
    assert "not marked yet" in feedback_for("alee")


def test_neither_a_held_total_nor_its_page_goes_to_moodle():
    lines = ["Identifier,Full name,Email address,Grade,Maximum Grade"]
    lines += ["Participant 1,Ann Lee,alee@example.edu,,5", "Participant 2,Cy Wu,cwu@example.edu,,5"]
    write(Path(), {"worksheet.csv": "\n".join(lines)})
    for name, student in {"Ann Lee_1": "alee", "Cy Wu_2": "cwu"}.items():
        work = Path(f"class/{student}.ipynb").read_bytes()
        write(Path("moodle"), {f"{name}_assignsubmission_file/w.ipynb": work})
    options = f"--assignment w/w.toml --out marks --moodle worksheet.csv {' '.join(PATIENT)}"
    assert labkit(f"grade moodle {options}") == 0
    grades = {row[1]: float(row[3]) for row in rows_of("marks/moodle.csv")[1:] if row[3]}
    assert grades == {"Cy Wu": 2}
    with zipfile.ZipFile("marks/moodle-feedback.zip") as pages:
        assert pages.namelist() == ["Cy Wu_2_assignsubmission_file/feedback.html"]


def test_a_ruling_with_points_releases_it():
    rule("alee,why,1", "dng,why,0", "bnunez,total,4")
    assert grade() == {"alee": "3", "bnunez": "4", "cwu": "2", "dng": "2"}


def test_a_void_question_holds_nobody():
    rule("*,why,void")
    assert grade() == dict.fromkeys(["alee", "bnunez", "cwu", "dng"], "5")  # 2 of 2, scaled


def test_the_student_sees_the_rubric_and_the_comment_and_the_sheet_is_only_read(codes):
    fill(SHEET, {codes[ANN]: [1.5, 1, "Say how much more. <b>"]})
    saved = Path(SHEET).read_bytes()
    assert grade() == {"alee": "4.5", "cwu": "2"}
    page = feedback_for("alee")
    for words in [*RUBRIC, "1.5 of 2", "Say how much more. &lt;b&gt;", ANN]:
        assert words in page
    assert MODEL_ANSWER not in page and "not final" not in page
    assert Path(SHEET).read_bytes() == saved
    assert [path.name for path in Path("out/written").glob("*.csv")] == ["why-1.csv"]


@pytest.mark.parametrize("delimiter, encoding", [(";", "cp1252"), ("\t", "utf-16")])
def test_a_sheet_may_be_saved_by_any_spreadsheet(codes, delimiter, encoding):
    marks = {codes[ANN]: ["1,5", "1", "Très bien, précis."]}
    fill(SHEET, marks, delimiter=delimiter, encoding=encoding)
    assert grade()["alee"] == "4.5"
    assert "Très bien, précis." in feedback_for("alee")


@pytest.mark.parametrize(
    "row, cause",
    [([3, 1, ""], "from 0 to 2"), ([2, "", "Good"], "is empty"), (["02-Jan", 1, ""], "02-Jan")],
)
def test_a_faulty_row_holds_only_its_own_answer(codes, capsys, row, cause):
    fill(SHEET, {codes[ANN]: row, codes[BO]: [0, 1, ""]})
    assert grade() == {"bnunez": "3", "cwu": "2"}
    assert cause in capsys.readouterr().out


def test_a_row_of_totals_is_passed_over(codes):
    fill(SHEET, {codes[ANN]: [2, 1, ""], codes[BO]: [0, 1, ""]})
    write(Path(), {SHEET: Path(SHEET).read_text("utf-8") + "Total,2,2,,2\n"})
    assert grade() == {"alee": "5", "bnunez": "3", "cwu": "2"}


def test_two_markers_share_a_class(codes):
    fill(SHEET, {codes[ANN]: [2, 1, ""]}, save_as="out/written/kim.csv")
    fill(SHEET, {codes[BO]: [0, 0, ""]}, save_as="out/written/raj.csv")
    assert grade() == {"alee": "5", "bnunez": "2", "cwu": "2"}


def test_markers_who_disagree_put_the_mark_in_doubt(codes):
    fill(SHEET, {codes[ANN]: [2, 1, ""], codes[BO]: [0, 1, "Why?"]}, save_as="out/written/kim.csv")
    fill(SHEET, {codes[ANN]: [1, 1, ""], codes[BO]: [0, 1, "How?"]}, save_as="out/written/raj.csv")
    assert grade() == {"bnunez": "3", "cwu": "2"}
    for page in ("out/summary.html", PAGE):
        assert "kim.csv gives 2 + 1, and raj.csv gives 1 + 1" in Path(page).read_text("utf-8")
    assert "Why?\nHow?" in feedback_for("bnunez")


def test_only_a_changed_answer_goes_back_to_the_marker(codes):
    fill(SHEET, {codes[ANN]: [1, 1, ""], codes[BO]: [0, 1, ""]})
    changed = worked("w/w.ipynb", "alee", why="A miss costs 5.")
    only_spaces_changed = worked("w/w.ipynb", "bnunez", why=BO.replace(" ", "\n"))
    write(Path("again"), {"alee.ipynb": nbformat.writes(changed)})
    write(Path("again"), {"bnunez.ipynb": nbformat.writes(only_spaces_changed)})
    assert grade("again") == {"bnunez": "3", "cwu": "2"}
    new_code = codes_on(PAGE)["A miss costs 5."]
    assert [row[0] for row in rows_of("out/written/why-2.csv")[1:]] == [new_code]
    fill("out/written/why-2.csv", {new_code: [2, 1, ""]})
    assert grade()["alee"] == "5"


def test_points_that_were_given_on_another_rubric_are_not_used(codes, capsys):
    fill(SHEET, {codes[ANN]: [2, 0, ""]})
    assert grade()["alee"] == "4"
    write_course({"Weighs the two errors": 1, "Gives a threshold": 2})
    assert grade() == {"cwu": "2"}
    said = capsys.readouterr().out
    assert "not the present rubric" in said
    assert "change the old sheet's headings" not in said
    fill("out/written/why-2.csv", {codes[ANN]: [1, 0, ""]})
    assert grade()["alee"] == "3"


def test_the_advice_on_a_reworded_rubric_keeps_the_marks_that_were_given(codes, capsys):
    fill(SHEET, {codes[ANN]: [1, 1, ""]})
    assert labkit("assign --course mine --exercise the_sum,why=6 --name w --out w") == 0
    write_course({"Weighs both errors": 2, "Names a threshold": 1})
    grade()
    advice = capsys.readouterr().out.partition("old sheet's headings to ")[2].splitlines()[0]
    headings = ",".join(["code", *re.findall("`(.*?)`", advice), "comment", "format"])
    rows = Path(SHEET).read_text("utf-8").splitlines()[1:]
    write(Path(), {SHEET: "\n".join([headings, *rows])})
    grade()
    assert read_gradebook(Path("out"))["alee"]["why"] == "4"  # 2 of 3, on a question of 6


def test_marks_are_scaled_when_the_question_gets_other_points(codes):
    fill(SHEET, {codes[ANN]: [1, 1, ""]})
    assert labkit("assign --course mine --exercise the_sum,why=6 --name w --out w") == 0
    grade()
    assert read_gradebook(Path("out"))["alee"]["why"] == "4"


def test_a_sheet_from_a_later_release_is_refused(capsys):
    write(Path(), {SHEET: Path(SHEET).read_text("utf-8").replace(",1\n", ",2\n")})
    assert labkit(f"grade {GRADE}") != 0
    assert "later release" in capsys.readouterr().err


def test_the_term_asks_for_new_marks_to_be_applied_first(codes, capsys):
    fill(SHEET, {codes[ANN]: [2, 1, ""]})
    assert labkit("gradebook out --out term.csv") != 0
    assert "Grade that week again" in capsys.readouterr().err


def test_a_homework_may_be_all_written_and_two_answers_in_one_place_are_pointed_out():
    assert labkit("assign --course mine --exercise why,limits --name essay --out essay") == 0
    work = worked("essay/essay.ipynb", "ann", why=f"{ANN} It shows only one clinic.")
    write(Path("essays"), {"ann.ipynb": nbformat.writes(work)})
    options = f"--assignment essay/essay.toml --out marks {' '.join(PATIENT)}"
    assert labkit(f"grade essays {options}") == 0
    page = Path("marks/written/why.html")
    assert "left exercise 2, its limits, blank" in page.read_text("utf-8")
    [code] = codes_on(page).values()
    fill("marks/written/why-1.csv", {code: [2, 0.5, ""]})
    assert labkit(f"grade {options}") == 0
    row = read_gradebook(Path("marks"))["ann"]
    assert (row["total"], row["possible"], row["status"]) == ("2.5", "4", "ok")
