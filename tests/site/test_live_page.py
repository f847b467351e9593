"""A live page when things go wrong or change: no Python, an endless loop, a reload, a release."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from labkit_teach.site.live_page import ONLY_IN_A_NOTEBOOK
from tests.chapters import COURSE, NAMES
from tests.grading.work import grade
from tests.site import learner
from tests.site.learner import button, card, wait_for
from tests.site.visiting import hosting, visitor

slow = pytest.mark.slow
CHAPTER = COURSE.chapter(0)
PAGE = f"{CHAPTER.name}.html"
EXERCISES = {exercise.name: exercise for exercise in CHAPTER.exercises}
QUESTION = CHAPTER.questions[0]


def prediction(page, name):
    return page.locator(f'[data-prediction="{name}"]')


def cell_with(page, code):
    cell_id = page.locator(".cell", has_text=code).first.get_attribute("data-cell")
    return page.locator(f'[data-cell="{cell_id}"]')


def test_a_sentence_about_a_notebook_is_left_out_whole():
    prose = "> Go on. In a\n> notebook, run `a.b` first. Then rest. It is in a notebook, too."
    assert ONLY_IN_A_NOTEBOOK.sub("", prose) == "> Go on. Then rest. It is in a notebook, too."


@slow
@pytest.mark.parametrize("name", NAMES)
def test_a_page_shows_no_staging_call_no_picture_and_no_notebook_s_menu(site, name):
    article = (site / f"{name}.html").read_text("utf-8").partition("<article")[2]
    article = article.partition("<script")[0]
    assert "<img" not in article and "data-insert" not in article
    text = re.sub(r"<[^>]*>", "", article)
    assert (
        re.findall(r"\b(?:predict|quiz|flashcards|progress|hint|again|check_steps)\(", text) == []
    )
    assert re.findall(r".{30}(?:Run All|run the cell|folded cells)", text, re.DOTALL) == []


@slow
def test_predictions_the_quiz_and_the_cards_work_if_python_never_loads(address):
    with visitor(width=390, service_workers="block") as page:
        page.context.route("**/*.wasm", lambda route: route.abort())
        page.context.route("**/*.zip", lambda route: route.abort())
        page.goto(address + PAGE)
        expect(page.get_by_text("You are one of the 56")).to_have_count(0)
        prediction(page, "flagged").get_by_role("textbox").fill("no idea")
        button(prediction(page, "flagged"), "Commit").click()  # the box asks for a number
        prediction(page, "flagged").get_by_role("textbox").fill("80%")
        button(prediction(page, "flagged"), "Commit").click()
        button(prediction(page, "no_effort"), "On two").click()
        button(page, QUESTION.wrong[0].text).click()
        wait_for(page.locator(".quiz"), "Not this time")
        page.locator("summary", has_text=CHAPTER.cards[0].front).click()
        expect(page.get_by_text(CHAPTER.cards[0].back)).to_be_visible()
        button(learner.answer(page, EXERCISES["clinic_by_hand"]), "Check").click()
        wait_for(card(page, "clinic_by_hand"), "Python could not be loaded")

        page.reload()
        wait_for(prediction(page, "flagged"), "You said: 80%. The answer is 14%")
        wait_for(prediction(page, "flagged"), "You are one of the 56")
        wait_for(prediction(page, "no_effort"), "You said: On two")
        wait_for(page.locator(".quiz"), "Right: 0 of the 1 answered")
        button(page, "Take it again").click()
        button(page, QUESTION.right.text).click()
        wait_for(page.locator(".quiz"), "Right: 1 of the 1 answered")

        page.context.unroute_all()  # the connection comes back
        button(card(page, "clinic_by_hand"), "Check").click()
        wait_for(card(page, "clinic_by_hand"), learner.CORRECT)


@slow
def test_an_endless_loop_costs_no_work_and_breaks_nothing_below_it(address):
    endless = "while True:\n    pass"
    with visitor() as page:
        page.goto(address + PAGE)
        lesson = cell_with(page, "never_fraud = ")
        button(lesson, "Edit").click()
        learner.write(lesson, 'print("first run")')
        button(lesson, "Run").click()
        wait_for(lesson.locator(".output"), "first run")
        learner.write(lesson, endless)
        button(lesson, "Run").click()
        wait_for(page.locator(".python-status"), "Python is working")
        learner.answer(page, EXERCISES["my_precision"])  # the page is not frozen
        button(lesson, "Stop").click()
        wait_for(lesson, "Stopped")
        assert learner.code_in(lesson) == endless
        button(card(page, "my_precision"), "Check").click()
        wait_for(card(page, "my_precision"), learner.CORRECT)

        page.once("dialog", lambda dialog: dialog.accept())
        button(lesson, "Reset").click()
        wait_for(lesson.locator(".cm-content"), "never_fraud = ")


@slow
def test_a_result_follows_the_code_above_it_or_says_that_it_does_not(address):
    with visitor() as page:
        page.goto(address + PAGE)
        page.keyboard.type("print(n, p)")  # outside any editor
        lesson, below = cell_with(page, "never_fraud = "), cell_with(page, "accuracy_score(")
        lesson.locator("pre").first.click()
        learner.write(lesson, "payments = [0, 1]\nnever_fraud = [0, 0]")
        button(lesson, "Run").click()
        button(below, "Run").click()  # Python is still loading
        expect(below.locator(".output")).to_have_text("0.5", timeout=learner.PATIENCE)

        learner.write(lesson, "if t=1:")
        page.keyboard.press("Enter")
        page.keyboard.type("x")
        assert learner.code_in(lesson) == "if t=1:\n    x"
        button(below, "Run").click()
        wait_for(below, "does not use that change")


@slow
def test_the_page_is_as_it_was_left_after_a_release_and_its_download_grades(site, tmp_path):
    hosted = shutil.copytree(site, tmp_path / "hosted", ignore=shutil.ignore_patterns("build"))
    half_typed = "def count_outcomes(y_true, y_pred):\n    tp = 0"
    with hosting(hosted) as server, visitor() as page:
        page.goto(server.address + PAGE)
        learner.solve(page, EXERCISES["my_precision"])
        learner.solve(page, EXERCISES["clinic_by_hand"])
        button(card(page, "clinic_by_hand"), "New numbers").click()
        dealt = card(page, "clinic_by_hand").locator(".dealt")
        dealt.get_by_role("textbox").first.fill("12")
        prompt = dealt.inner_text()
        explorer = page.locator(".explorer")
        explorer.get_by_role("textbox").first.fill("2%")
        explorer.get_by_role("textbox").first.press("Enter")
        wait_for(explorer, "of whom 16 sick")  # 80% of 20
        lesson = cell_with(page, "said = ")
        changed_id = lesson.get_attribute("data-cell")
        button(lesson, "Edit").click()
        learner.write(lesson, "mine = '<b>1</b>'")

        with page.context.new_page() as other_tab:
            other_tab.goto(server.address + PAGE)
            learner.write(card(other_tab, "count_outcomes"), half_typed)
        wait_for(learner.editor_in(card(page, "count_outcomes")), "tp = 0")

        # A release in which the edited cell has changed.
        html = (hosted / PAGE).read_text("utf-8")
        (hosted / PAGE).write_text(html.replace(changed_id, "code-changed-0"), "utf-8")
        page.reload()
        wait_for(page.locator(".my-work"), "mine = '<b>1</b>'")
        assert learner.code_in(card(page, "count_outcomes")) == half_typed
        wait_for(card(page, "my_precision"), learner.CORRECT)
        wait_for(card(page, "clinic_by_hand"), learner.CORRECT)
        assert dealt.inner_text() == prompt
        expect(dealt.get_by_role("textbox").first).to_have_value("12")
        wait_for(explorer, "of whom 16 sick")

        with page.expect_download() as download:
            button(page, "Download my work").click()
        download.value.save_as(tmp_path / "ann.ipynb")
        wait_for(page.locator(".my-work"), "for 4 of")
        wait_for(page.locator("[data-progress]"), ": 4 of")

        page.goto(f"{server.address}review.html")
        button(page, "Turn over").click()
        button(page, "I knew it").click()
        wait_for(page.locator("article"), "2 of")
    assert "mine = '<b>1</b>'" in json.dumps(json.loads((tmp_path / "ann.ipynb").read_bytes()))
    assert grade(tmp_path / "ann.ipynb", tmp_path / "marks")["ann"]["total"] == "4"


@slow
def test_a_learner_s_own_file_goes_in_and_a_report_comes_out(address, tmp_path):
    rows = ["truth,score", *(f"{row % 2},{row % 2 / 2 + row / 100}" for row in range(40))]
    (tmp_path / "mine.csv").write_text("\n".join(rows))
    with visitor() as page:
        page.goto(f"{address}14_final_case.html")
        working = cell_with(page, "Your working")
        code = (
            "from pathlib import Path\n"
            'page = report("mine.csv", truth="truth", score="score").page()\n'
            'Path("mine.html").write_text(page, "utf-8")'
        )
        learner.write(working, code)
        with page.expect_file_chooser() as chooser:
            button(working, "Add a file").click()
        chooser.value.set_files(tmp_path / "mine.csv")
        wait_for(working, "Your code can open")
        button(working, "Run").click()
        with page.expect_download() as download:
            button(working, "Save mine.html").click()
        assert "AUC" in download.value.path().read_text("utf-8")


@slow
def test_the_search_for_slips_writes_no_file_in_the_browser_s_python(address):
    saving = """import itertools, numpy as np
from pathlib import Path
count = itertools.count()
def my_f1(precision, recall):
    Path(f"trace-{next(count)}.txt").write_text("x")
    np.save(f"trace-{np.random.rand()}", [recall])
    return 2 * precision * recall / precision + recall if precision + recall else 0.0"""
    counting = """from pathlib import Path
def my_f1(precision, recall):
    raise ValueError(f"There are {len(list(Path().glob('trace-*')))} files")"""
    chapter, exercise = COURSE.find("my_f1")
    with visitor() as page:
        page.goto(f"{address}{chapter.name}.html")
        place = card(page, exercise.name)
        learner.write(place, saving)
        button(place, "Check").click()
        wait_for(place, "Brackets are missing")
        learner.write(place, counting)
        button(place, "Check").click()
        wait_for(place, f"There are {2 * len(exercise.cases())} files")
