"""A learner's hands on the real thing."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.jupyterlab import (
    chromium_page,
    explorers_on,
    open_and_run,
    serving,
    type_and_run,
)
from tests.chapters import COURSE, notebook_of

pytestmark = pytest.mark.slow


def test_a_learner_explores_answers_and_is_corrected(tmp_path):
    shutil.copy(notebook_of("00_confusion_matrix"), tmp_path)
    with serving(tmp_path) as address, chromium_page() as page:
        open_and_run(page, address("00_confusion_matrix.ipynb"))
        [explorer] = explorers_on(page)
        quiz = page.locator(".jp-CodeCell", has_text="quiz()").locator(".labkit")

        # 100 sick, 80 caught; 5% of 900 are false alarms. At 9%: 72 of 90, and 46 of 910.
        expect(explorer).to_contain_text("Flagged: 125, of whom 80 sick")
        prevalence = explorer.get_by_role("slider").first
        prevalence.press("ArrowLeft")
        expect(explorer).to_contain_text("Flagged: 118, of whom 72 sick")
        prevalence.hover()
        page.mouse.down()
        page.mouse.move(0, prevalence.bounding_box()["y"], steps=5)
        page.mouse.up()
        expect(explorer).to_contain_text("Recall is undefined")
        expect(explorer.locator("svg")).to_have_count(1)

        # The box that had the focus goes away. Shift+Enter must still move on to the next cell.
        prediction = page.locator(".labkit").first
        prediction.get_by_role("textbox").click()
        page.keyboard.type("80%\n")
        expect(prediction).to_contain_text("You said 80%")
        expect(prediction.locator(".labkit-dialogue")).to_be_focused()
        active_cell = "window.jupyterapp.shell.currentWidget.content.activeCellIndex"
        before = page.evaluate(active_cell)
        page.keyboard.press("Shift+Enter")
        page.wait_for_function(f"{active_cell} === {before + 1}")

        question = COURSE.chapter(0).questions[0]
        quiz.get_by_role("button", name=question.right.text).press("Enter")
        expect(quiz).to_contain_text("Right: 1 of 1")
        for option in question.options():
            expect(quiz).to_contain_text(option.why)

        cell = page.locator(".jp-CodeCell", has_text='check("my_precision")')
        answer = 'def my_precision(tp, fp, fn, tn):\n    return {}\ncheck("my_precision")'
        type_and_run(page, cell, answer.format("tp / (tp + fn)"))
        expect(cell).to_contain_text("That is recall")
        type_and_run(page, cell, answer.format("tp / max(1, tp + fp)"))
        expect(cell).to_contain_text("✓ Correct")

        score = page.locator(".jp-CodeCell").last
        type_and_run(page, score, "progress()")
        expect(score).to_contain_text("Chapter 00: 3 of")

        card = page.locator(".jp-CodeCell", has_text="flashcards()").locator("details").last
        expect(card.locator("p")).to_be_hidden()
        card.locator("summary").click()
        expect(card.locator("p")).to_be_visible()
