"""Three sittings on an emulated Colab, each on a new machine. This is not Colab itself."""

import pytest
from playwright.sync_api import expect

from labkit_teach.building import editions
from tests.browser import notebook6
from tests.browser.jupyterlab import chromium_page
from tests.chapters import COURSE

pytestmark = pytest.mark.slow
CHAPTER = COURSE.chapter(0)
CONNECT = "Connect Google Drive"
WIDGETS = 7  # the offer of Drive, four predictions, an explorer and the quiz


def prediction_on(page):
    return page.locator(".code_cell", has_text='predict("flagged"').locator(".labkit")


def progress_on(page):
    return page.locator(".code_cell", has_text="progress()").last


def first_sitting(page, cloud):
    """The learner refuses Drive, and earns two points: one from an exercise, one from the quiz."""
    notebook6.run_all(page)  # this would never end if it waited for Google's window
    expect(page.locator(".labkit:visible")).to_have_count(WIDGETS)
    expect(page.locator(".labkit-saved:visible")).to_have_count(0)
    offer = page.locator(".labkit").first
    expect(offer).to_contain_text("each time that Colab starts afresh")
    (cloud / "reply").write_text("refuse")
    offer.get_by_role("button", name=CONNECT).click()
    expect(offer).to_contain_text("Google Drive was not connected")

    prediction = prediction_on(page)
    prediction.get_by_role("textbox").click()
    page.keyboard.type("80%\n")
    expect(prediction).to_contain_text("You said 80%")
    expect(prediction.locator(".labkit-dialogue")).to_be_focused()
    selected = notebook6.selected_cell(page)
    page.keyboard.press("Shift+Enter")
    assert notebook6.selected_cell(page) == selected + 1

    answer = 'chance_of_being_sick = 0.15\ncheck("chance_of_being_sick")'
    notebook6.run_in_place_of(page, 'check("chance_of_being_sick")', answer)
    page.get_by_role("button", name=CHAPTER.questions[0].right.text).click()
    expect(page.get_by_text("Right: 1 of 1")).to_be_visible()
    notebook6.save(page, with_widget_state=True)


def only_copies_are_shown(page):
    copies = page.locator(".labkit-saved:visible")
    expect(copies).to_have_count(WIDGETS)
    expect(copies.last).to_contain_text("In Colab, choose Runtime, Run all")
    expect(page.locator(".jupyter-widgets:visible")).to_have_count(0)


def work_is_back(page):
    expect(prediction_on(page)).to_contain_text("You said 80%")
    expect(progress_on(page)).to_contain_text("Chapter 00: 2 of 14")
    expect(page.locator(".labkit-saved:visible")).to_have_count(0)
    expect(page.locator(".output_error")).to_have_count(0)


def test_a_learner_comes_back_without_drive_and_then_with_it(tmp_path):
    parameters = editions.profile_parameters(COURSE, "colab") | {"pictures": False}
    notebook = editions.colab_notebook(CHAPTER, parameters, None)
    (tmp_path / "chapter.ipynb").write_text(editions.as_json(notebook), "utf-8")
    (tmp_path / "reply").write_text("wait")
    with chromium_page() as page:
        with notebook6.new_machine(page, tmp_path):
            first_sitting(page, tmp_path)

        with notebook6.new_machine(page, tmp_path):
            page.locator(".labkit").first.wait_for(state="attached")  # drawn from the saved state
            only_copies_are_shown(page)
            notebook6.run_all(page)
            expect(page.get_by_text("restored from this notebook")).to_be_visible()
            work_is_back(page)
            (tmp_path / "reply").write_text("allow")
            page.get_by_role("button", name=CONNECT).click()
            expect(page.get_by_text("Your progress is kept on Google Drive")).to_be_visible()
            notebook6.save(page, with_widget_state=False)  # so only Drive has the record

        with notebook6.new_machine(page, tmp_path):
            only_copies_are_shown(page)
            notebook6.run_all(page)
            expect(progress_on(page)).to_contain_text("Chapter 00: 1 of 14")  # the cell's answer
            page.get_by_role("button", name=CONNECT).click()
            expect(page.get_by_text("Drive has earlier work of yours")).to_be_visible()
            notebook6.run_all(page)
            work_is_back(page)
            expect(page.get_by_role("button", name=CONNECT)).to_have_count(0)
