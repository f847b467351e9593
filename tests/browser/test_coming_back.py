"""Answer, save, restart, and come back the next day."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser import jupyterlab
from tests.browser.jupyterlab import chromium_page, open_and_run, serving, type_and_run
from tests.chapters import COURSE, notebook_of
from tests.practice.talking import let_days_pass

pytestmark = pytest.mark.slow
CHAPTER, EXPLANATION = "00_confusion_matrix.ipynb", "You are one of the 56"
QUESTION = COURSE.chapter(0).questions[0]


def first_day(page, address):
    open_and_run(page, address(CHAPTER))
    expect(page.get_by_text(EXPLANATION)).to_be_hidden()
    expect(page.get_by_text("Settle on an answer").first).to_be_hidden()
    prediction = page.locator(".labkit").first
    prediction.get_by_role("textbox").press_sequentially("80%")
    prediction.get_by_role("textbox").press("Enter")
    expect(prediction).to_contain_text("You said 80%. It is lower")
    expect(prediction.locator("img")).to_be_visible()
    page.get_by_role("button", name=QUESTION.wrong[0].text).click()
    cell = page.locator(".jp-CodeCell", has_text='check("chance_of_being_sick")')
    for typed, said in [("0.9", "Not yet"), ("0.15", "✓ Correct")]:
        type_and_run(page, cell, f'chance_of_being_sick = {typed}\ncheck("chance_of_being_sick")')
        expect(cell).to_contain_text(said)
    jupyterlab.command(page, "docmanager:save")
    jupyterlab.shut_down(page)


def test_a_learner_is_remembered_and_reviews(tmp_path):
    for name in "00_confusion_matrix", "start_here":
        shutil.copy(notebook_of(name), tmp_path)
    with serving(tmp_path) as address, chromium_page() as page:
        first_day(page, address)
    let_days_pass(1, tmp_path / ".labkit" / "record.jsonl")

    # On another machine, what was saved is untrusted, and its predictions fold.
    (tmp_path / "elsewhere").mkdir()
    shutil.copy(tmp_path / CHAPTER, tmp_path / "elsewhere")
    with serving(tmp_path / "elsewhere") as address, chromium_page() as page:
        jupyterlab.open_notebook(page, address(CHAPTER))
        expect(page.get_by_text(EXPLANATION)).to_be_hidden()
        page.get_by_text("Settle on an answer").first.click()
        expect(page.get_by_text(EXPLANATION)).to_be_visible()
        expect(page.locator("details[open] img")).to_be_visible()

    with serving(tmp_path) as address, chromium_page(width=400) as page:
        open_and_run(page, address("start_here.ipynb"))
        expect(page.locator(".jp-Notebook")).to_contain_text("The course: 1 of")
        review = page.locator(".labkit")
        review.get_by_role("button", name=QUESTION.right.text).click()
        review.get_by_role("button", name="Next").click()
        expect(review).to_contain_text("Exercise 0.5 with new numbers")
        assert review.evaluate("box => box.scrollWidth <= box.clientWidth + 1")
        review.get_by_role("button", name="Solution").click()
        review.get_by_role("button", name="Next").click()
        for _ in COURSE.chapter(0).cards:
            review.get_by_role("button", name="Turn over").click()
            review.get_by_role("button", name="I knew it").click()
        expect(review).to_contain_text("Done. Nothing more is due for about")

        jupyterlab.open_notebook(page, address(CHAPTER))
        expect(page.get_by_text("Settle on an answer").first).to_be_visible()
        jupyterlab.command(page, "notebook:run-all-cells")
        expect(page.locator(".labkit").first).to_contain_text("You said 80%")
        quiz = page.locator(".labkit", has_text=QUESTION.text)
        expect(quiz).to_contain_text("Right: 0 of 1, with 4 to go.")
        progress = page.locator(".jp-CodeCell", has_text="progress()")
        expect(progress).to_contain_text("Chapter 00: 1 of 14")
