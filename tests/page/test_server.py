"""The requests that a page sends to Python."""

import json
import re

import pytest

from labkit.page.server import PageServer
from labkit.practice.asking.exercise_cells import answer_cell
from labkit.practice.definitions import Problem
from tests.chapters import COURSE, NAMES
from tests.grading.work import notebook
from tests.page.answers import boxes_for

CHAPTER = COURSE.chapter(0)
TEN_CASES = "from labkit import samples\nfrom labkit.views import roc, thresholds"
STEPS = "roc.explore_steps(*samples.ten_cases())"


class Page:
    """Keeps the record, as the page's script does."""

    def __init__(self, name=CHAPTER.name):
        self.name, self.record = name, []
        self.restart()

    def restart(self):
        self.server = PageServer(self.name)

    def ask(self, method, **arguments):
        request = {"method": method, "arguments": arguments, "record": self.record}
        answer = json.loads(self.server.answer(json.dumps(request)))
        self.record += answer["newLines"]
        return answer["result"]

    def events(self):
        return [(event["did"], event.get("result")) for event in map(json.loads, self.record)]


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Page()


def test_a_slip_in_a_function_is_named_as_in_a_notebook(page):
    code = "def my_precision(tp, fp, fn, tn):\n    if tp + fp == 0:\n        return 0.0\n"
    wrong = page.ask("check", name="my_precision", code=f"{code}    return tp / tp + fp", above=[])
    assert "Not yet" in wrong["html"] and "bracket" in wrong["html"]
    assert "hint(" not in wrong["html"]
    right = page.ask(
        "check", name="my_precision", code=f"{code}    return tp / (tp + fp)", above=[]
    )
    assert "✓ Correct" in right["html"]
    assert page.events() == [("check", "wrong"), ("check", "correct")]


@pytest.mark.parametrize(
    ("code", "words"), [("def other(): ...", "def my_precision("), ("def my_precision(", "line 1")]
)
def test_an_earlier_right_function_is_not_checked_in_place_of_a_broken_one(page, code, words):
    solved = COURSE.find("my_precision")[1].solved()
    page.ask("check", name="my_precision", code=solved, above=[])
    html = page.ask("check", name="my_precision", code=code, above=[])["html"]
    assert words in html and "Correct" not in html


def test_hints_go_on_from_the_last_one_after_a_restart(page):
    assert "Hint 2" not in page.ask("help", name="my_precision", action="Hint")
    page.restart()
    assert "Hint 2" in page.ask("help", name="my_precision", action="Hint")


def test_a_problem_stays_open_after_its_solution_and_offers_new_numbers(page):
    problem = COURSE.find("clinic_by_hand")[1]
    assert "Solution." in page.ask("problem", name=problem.name, reply="Solution")["feedback"]
    feedback = page.ask("problem", name=problem.name, reply=boxes_for(problem))["feedback"]
    assert "seen the solution" in feedback and "New numbers" in feedback
    dealt = page.ask("new_numbers", name=problem.name)
    assert re.fullmatch(r"clinic_by_hand#\d+", dealt["name"])
    assert "with new numbers" in dealt["turn"]["shown"]


@pytest.mark.parametrize("reply", ["Back", {"a step": "4"}, 3])
def test_a_reply_to_a_turn_from_before_a_restart_records_nothing(page, reply):
    turn = page.ask("problem", name="clinic_by_hand", reply=reply)
    assert [box["label"] for box in turn["boxes"]] == ["fn", "tn", "accuracy", "precision"]
    assert page.record == []


@pytest.mark.parametrize(
    ("guess", "words", "result"),
    [("15", "Well judged", "correct"), ("80%", "lower", "wrong"), ("1//", "14%", "skipped")],
)
def test_a_guess_is_judged_and_recorded_once(page, guess, words, result):
    for _ in range(2):
        assert words in page.ask("guess", name="flagged", guess=guess)
    assert page.events() == [("predict", result)]


def move(page, code, texts, button=None):
    request = {"cell": "a", "code": code, "above": [TEN_CASES], "texts": texts, "button": button}
    return page.ask("move", **request)["explorer"]


def test_an_explorer_takes_up_the_page_s_settings_after_a_restart(page):
    explorer = move(page, STEPS, {"step": "3"}, "Next score")
    assert explorer["controls"][0]["text"] == "4"
    assert "0.85" in explorer["panels"][0]["html"]  # the fourth score of the ten


def test_a_value_that_cannot_be_read_leaves_the_explorer_as_it_was(page):
    move(page, STEPS, {"step": "3"})
    explorer = move(page, STEPS, {"step": "many"})
    assert explorer["controls"][0]["text"] == "3" and "cannot read" in explorer["remark"]


@pytest.mark.parametrize("threshold", [0.43, 0.85])
def test_each_handle_is_where_its_plot_marks_the_threshold(page, threshold):
    code = f"thresholds.explore_threshold(*samples.ten_cases(), threshold={threshold})"
    explorer = move(page, code, {})
    index = explorer["controls"][0]["index"]
    tracked = [panel for panel in explorer["panels"] if "track" in panel]
    assert len(tracked) == 4
    for panel in tracked:
        x = panel["track"]["x"][index] * 300  # the drawing's width
        dots = re.findall(r'<circle cx="([\d.]+)" cy="[\d.]+" r="4.4', panel["html"])
        upright_lines = re.findall(r'd="M([\d.]+) [\d.]+L\1 [\d.]+"[^>]*dasharray', panel["html"])
        assert any(abs(float(drawn) - x) < 0.1 for drawn in dots + upright_lines)


@pytest.mark.parametrize("name", NAMES)
def test_what_is_typed_in_a_problem_s_boxes_is_right_as_code_too(page, name):
    problems = [each for each in COURSE.chapter(name).exercises if isinstance(each, Problem)]
    cells = [
        {"given": "", "code": "", "isSeenBelow": False, "name": p.name, "boxes": boxes_for(p)}
        for p in problems
    ]
    made = Page(name).ask("notebook", notebook=notebook(map(answer_cell, problems)), cells=cells)
    for cell in json.loads(made["notebook"])["cells"]:
        code = "".join(cell["source"])
        assert page.server.workspace.run(code, ["from labkit import check"]).value, code


def test_text_in_a_box_never_becomes_code_and_code_with_no_cell_is_kept(page):
    problem = COURSE.find("clinic_by_hand")[1]
    boxes = {
        "fn": '1", "x": print("ran"), "y": "2',
        "tn": "007",
        "accuracy": "",
        "precision": "1/8",
    }
    cells = [
        {"given": "", "code": "", "isSeenBelow": False, "name": problem.name, "boxes": boxes},
        {"given": "gone = 1", "code": "gone = 2", "isSeenBelow": True},
    ]
    made = page.ask("notebook", notebook=notebook([problem.stub()]), cells=cells)
    answer, kept = (cell["source"] for cell in json.loads(made["notebook"])["cells"])
    variables = {}
    exec(answer, variables)
    assert variables[problem.name] == boxes | {"accuracy": ...}
    assert kept == "gone = 2"
