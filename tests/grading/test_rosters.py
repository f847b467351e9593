"""Rosters as Moodle and spreadsheets really write them."""

import zipfile

import pytest

from labkit_teach.grading.ledger.roster import Member
from labkit_teach.grading.lms.moodle import Worksheet
from tests.grading.marks import marked, results
from tests.grading.small_class import labkit, read_table
from tests.grading.work import write


def roster_in(tmp_path, *lines):
    return Worksheet.read(write(tmp_path, {"sheet.csv": "\n".join(lines)}) / "sheet.csv").roster()


@pytest.mark.parametrize(
    ("header", "participant", "status"),
    [
        (
            "Identifier,Full name,ID number,Email address,City,Status,Grade,Maximum Grade",
            "Participant ",
            "No submission",
        ),
        (
            "ID,Vollständiger Name,ID-Nummer,E-Mail-Adresse,Stadt,Status,Bewertung,Bestwertung",
            "Teilnehmer/in",
            "Keine Abgabe",
        ),
        (
            "Identifiant,Nom complet,Numéro d'identification,Courriel,Ville,Statut,Note,Note maximale",
            "Participant ",
            "Aucun travail remis",
        ),
        ("ID,姓名,IDナンバ,メールアドレス,都市,ステータス,評点,最大評点", "参加者", "提出なし"),
    ],
    ids=["English", "German", "French", "Japanese"],
)
def test_ids_are_found_under_any_heading(tmp_path, header, participant, status):
    people = [("Ann Lee", "00417", "alee"), ("Bo Ng", "12 345", "bng"), ("Cy Wu", "", "cwu")]
    lines = [
        f"{participant}{place},{name},{number},{login}@example.org,Ulm,{status},,10.00"
        for place, (name, number, login) in enumerate(people)
    ]
    assert [(member.name, member.ids) for member in roster_in(tmp_path, header, *lines)] == [
        ("Ann Lee", {"00417", "alee", "alee@example.org"}),
        ("Bo Ng", {"12345", "bng", "bng@example.org"}),
        ("Cy Wu", {"cwu", "cwu@example.org"}),
    ]


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("Identifier,Status,Grade,Maximum Grade", "Participant {0},No submission,,10"),
        ("Identifier,Status,Group,Grade,Maximum Grade", "Participant {0},Status {0},G{0},,10"),
        ("Identifiant,Statut,Note,Note maximale", "Participant {0},Remis {0},,10"),
        ("Identifiant,Statut,Groupe,Note,Note maximale", "Participant {0},Remis - {0} h,G{0},,10"),
    ],
)
def test_a_blind_worksheet_has_no_names_and_no_ids(tmp_path, header, line):
    roster = roster_in(tmp_path, header, line.format(7), line.format(8))
    found = [(member.name, member.ids) for member in roster]
    assert found == [("Participant 7", set()), ("Participant 8", set())]


def test_a_blind_week_is_returned_and_joins_the_term_once_identities_are_revealed(week):
    sheet, term = week.folder / "sheet.csv", week.folder / "term.csv"
    blind = "Identifier,Status,Grade,Maximum Grade\n"
    blind += "Participant 7,Submitted for grading,,12.00\nParticipant 8,No submission,,12.00"
    work = week._notebook(week.work("ann", dealt=None))
    write(week.folder, {"in/Participant_7_assignsubmission_file/w.ipynb": work, sheet: blind})
    command = ["grade", week.folder / "in", "--assignment", week.assignment, "--out", week.out]
    _, printed = labkit(*command, "--moodle", sheet)
    assert "Handed in nothing:\n  Participant 8\n" in printed
    assert "Upload moodle.csv to Moodle first" in printed
    assert [line[2] for line in read_table(week.out / "moodle.csv")] == ["Grade", "6.00", ""]
    names = zipfile.ZipFile(week.out / "moodle-feedback.zip").namelist()
    assert names == ["Participant 7_7_assignsubmission_file/feedback.html"]
    assert "Reveal the students' identities" in labkit("gradebook", week.out, "--out", term)[1]

    revealed = "Identifier,Full name,Username,Status,Grade,Maximum Grade\n"
    sheet.write_text(revealed + "Participant 7,Ann Lee,ann,,,12\nParticipant 8,Bo Ng,bo,,,12")
    assert labkit(*command, "--moodle", sheet)[0] == 0
    assert labkit("gradebook", week.out, "--out", term)[0] == 0
    lines = [line[:3] for line in read_table(term)[1:]]
    assert lines == [["Ann Lee", "ann", "3"], ["Bo Ng", "bo", "missing"]]


def test_anonymous_work_from_canvas_joins_the_term_by_its_id(week):
    work = week._notebook(week.work("bo"))
    write(week.folder, {"in/anon_Ab3dE_901_week.ipynb": work})
    assert labkit(*week.command(), week.folder / "in")[0] == 0
    assert labkit("gradebook", week.out, "--out", week.folder / "term.csv")[0] == 0
    lines = [line[1:3] for line in read_table(week.folder / "term.csv")[1:]]
    assert lines == [["ann", "missing"], ["bo", "6"], ["cy", "missing"]]


@pytest.mark.parametrize(
    ("student", "typed", "hers", "his", "is_in_doubt"),
    [
        ("Ann Lee", "00417", "417", "5", False),
        ("Ann Lee", "417", "00417", "5", False),
        ("00417", "00417", "417", "5", False),
        ("Ann Lee", "00417", "417", "00417", True),
        ("Ann Lee", "005", "417", "5", True),
        ("Ann Lee", "4170", "417", "5", True),
    ],
)
def test_zeros_that_a_spreadsheet_dropped_raise_no_doubt(student, typed, hers, his, is_in_doubt):
    sheet = marked()
    sheet.student_id = typed
    roster = [Member("Ann Lee", "", [hers]), Member("Bo Ng", "", [his])]
    [row] = results({student: sheet}, roster=roster).rows
    assert (row.name, bool(row.doubts)) == ("Ann Lee", is_in_doubt)
