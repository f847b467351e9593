"""The summary and the feedback pages agree with the ledger."""

import re
from html import unescape

from labkit_teach.grading.ledger.computing import results_of
from labkit_teach.grading.ledger.roster import Member
from labkit_teach.grading.mark.doubts import WORDINGS, Doubt
from labkit_teach.grading.mark.marksheet import Mark
from labkit_teach.grading.outputs import Outputs
from labkit_teach.grading.pages.feedback import feedback
from labkit_teach.grading.pages.summary import summary
from tests.grading.marks import ASSIGNED, ledger_of, marked, results, unmarked
from tests.grading.work import CHAPTER


def summary_of(found):
    pages = {row.student: f"{row.student}.html" for row in found.rows}
    return summary(found, ASSIGNED, pages, strays=())


def between_tags(html):
    return unescape(re.sub(r"(\s*<[^>]*>\s*)+", "|", html))


def test_every_name_gets_a_page_of_its_own_with_the_name_escaped(tmp_path):
    names = ["Ann", "ann", "../ann", "<script>", "???", "界" * 200]
    sheets = {name: marked() for name in names} | {"bo": unmarked("file <script>.ipynb is empty")}
    ledger = ledger_of(sheets)
    ledger.strays = ["<script>.csv"]
    outputs = Outputs(tmp_path, ledger, ASSIGNED, results_of(ledger, []))
    outputs.add_results()
    pages = {name: text for name, text in outputs.files.items() if name.endswith(".html")}
    assert len({name.casefold() for name in pages}) == len(sheets) + 1
    assert [name for name in pages if name.count("/") > 1] == []
    assert [name for name, text in pages.items() if "<script" in str(text)] == []


def test_the_summary_gives_the_distribution_and_the_hardest_exercise_first():
    shares = {"a": 1, "b": 1, "c": 0.5, "d": 0.5, "e": 0.0}
    sheets = {name: marked(share) for name, share in shares.items()} | {"f": unmarked()}
    hardest = CHAPTER.exercises[2]
    sheets["a"].marks[hardest.name] = Mark("wrong", hardest.points * 0.9)
    text = between_tags(summary_of(results(sheets)))
    assert "marked for 5 of 6 students" in text
    assert "The median is 50%" in text
    assert "|100%|1|90–99%|1|80–89%|0|70–79%|0|60–69%|0|50–59%|2|" in text
    assert "|0–9%|1|" in text
    assert f"|blank|0.3 {hardest.title}|58%|1|4|0|" in text


def test_the_hardest_exercise_and_the_mistakes_follow_the_rulings():
    sheets = {"ann": marked(), "bo": marked()}
    for sheet in sheets.values():
        sheet.marks["my_precision"] = Mark("wrong", 0, "You divide by a row.", mistakes=["recall"])
    sheets["ann"].marks["clinic_by_hand"] = Mark("wrong", 1)
    before = between_tags(summary_of(results(sheets)))
    assert "|blank|0.2 " in before and "2 students: recall" in before
    after = between_tags(summary_of(results(sheets, "*,0.2,2")))
    assert "|blank|0.3 " in after and "|100%|2|0|0|" in after
    assert "recall|" not in after and "Nobody made a known mistake" in after


def test_the_class_is_counted_from_the_roster_and_called_by_its_real_names():
    roster = [
        Member(name, str(n), []) for n, name in enumerate(["Lee, Ann", "Ng, Bo", "Wu, Cy"], 11)
    ]
    found = results({"leeann (11)": marked(), "ngbo (12)": unmarked()}, roster=roster)
    text = between_tags(summary_of(found))
    assert "marked for 1 of 3 students" in text
    assert "|Ann Lee|" in text and "|Cy Wu|" in text and "leeann" not in text
    assert "Feedback for Ann Lee" in feedback(found.rows[0], ASSIGNED)


def test_namesakes_are_told_apart():
    roster = [Member("Lee, Ann", "11", []), Member("Lee, Ann", "12", [])]
    found = results({"leeann (11)": marked(), "leeann (12)": marked()}, roster=roster)
    assert len({row.name for row in found.rows}) == 2


def test_what_to_look_at_comes_first_with_links_and_with_what_to_do():
    sheets = {"ann": marked(0.5, doubts=[Doubt("passed check", "my_precision")]), "bo": unmarked()}
    first = summary_of(results(sheets, roster=[Member("Lee, Cy", "", [])])).split("<h2>")[1]
    assert first.startswith("To look at")
    assert re.findall(r'href="feedback/(\w+)', first) == ["ann", "bo"]
    assert "ann,checked" in first and "Cy Lee" in first


def test_every_kind_of_doubt_says_what_to_do():
    for wording in WORDINGS.values():
        assert wording.what_to_do.format(student="ann", exercise="why").endswith(".")


def test_an_exercise_overridden_to_full_marks_is_not_called_wrong():
    sheets = {"ann": marked()}
    sheets["ann"].marks["my_precision"] = Mark("wrong", 0, "You divide by a row.", answer="x = 1")
    assert "Not right" in feedback(results(sheets).rows[0], ASSIGNED)
    page = feedback(results(sheets, "ann,0.2,2").rows[0], ASSIGNED)
    assert "Not right" not in page and "You divide" not in page
    assert "9 of 9 points" in page and "The grader gave 0." in page and "x = 1" in page


def test_backticks_in_an_error_stay_inside_its_block():
    sheet, evidence = marked(), "yours: Error:\n```\n**bold**\n````\nend"
    sheet.marks[CHAPTER.exercises[0].name] = Mark("wrong", 0, "No.", evidence)
    assert f">{evidence}</pre>" in feedback(results({"ann": sheet}).rows[0], ASSIGNED)


def test_a_copied_notebook_is_one_line_even_where_others_share_some_of_its_code():
    first, second = "my_precision", "normalise_rows"
    code = {
        "ann": (1, 1),
        "bo": (1, 1),
        "cy": (1, 2),
        "di": (3, 3),
        "ed": (3, 3),
        "fi": (4, 4),
    }
    sheets = {name: marked() for name in code}
    for name, numbers in code.items():
        for exercise, number in zip((first, second), numbers, strict=True):
            answer = f"def {exercise}():\n    return {[number] * 40}"
            sheets[name].marks[exercise] = Mark("wrong", answer=answer)
    alike = summary_of(results(sheets)).partition("Alike")[2].partition("</ul>")[0]
    lines = [" ".join(re.sub("<.*?>", "", line).split()) for line in alike.split("<li>")[1:]]
    assert lines == [
        f"di, ed: They have the same code for {first}, {second}.",
        f"ann, bo: They have the same code for {second}. "
        f"The code for {first} is the same in the work of ann, bo, cy.",
    ]
