"""A teacher presents a chapter that she has already worked on."""

import pytest
from playwright.sync_api import expect

from tests.browser.jupyterlab import PATIENCE
from tests.chapters import NAMES
from tests.site import storage
from tests.site.visiting import serious_faults, visitor

ANSWER = "It takes a threshold of 0.02"  # of the prediction called "seesaw"
FITS = "stage => stage.scrollHeight <= stage.clientHeight && stage.scrollWidth <= stage.clientWidth"


def saved_work(page, address):
    page.goto(f"{address}your_work.html")
    return storage.exported(page).read_text("utf-8")


@pytest.mark.slow
def test_a_chapter_is_presented_and_the_teacher_s_record_is_left_alone(address):
    with visitor(width=1280, height=720, has_touch=True) as page:
        shown = page.get_by_role("dialog", name="Presentation")
        answer = shown.get_by_text(ANSWER)

        def tap(label):
            shown.get_by_role("button", name=label, exact=True).tap()

        page.goto(f"{address}{NAMES[0]}.html")
        page.get_by_role("button", name="About 150").click()
        expect(page.get_by_text(ANSWER)).to_be_visible()
        page.reload()
        expect(page.get_by_text(ANSWER)).to_be_visible()
        before = saved_work(page, address)
        assert "seesaw" in before

        # From the teaching page to a question, whose answer stays hidden until she asks for it.
        page.goto(f"{address}teaching.html")
        page.locator(f'[href="{NAMES[0]}.html#present=seesaw"]').click()
        expect(shown.get_by_role("listitem")).to_have_count(4)
        expect(page.get_by_text(ANSWER).locator("visible=true")).to_have_count(0)
        assert shown.get_by_text("How many false alarms").bounding_box()["height"] > 60
        assert serious_faults(page) == {}
        page.keyboard.press(".")  # a clicker's blank-screen button
        expect(answer).to_be_visible()
        expect(shown).not_to_contain_text("You said")
        assert shown.locator(".stage").evaluate(FITS)
        assert serious_faults(page) == {}
        page.reload()
        expect(shown).to_contain_text("How many false alarms")
        expect(answer).to_be_hidden()

        # A figure, and then an explorer. Its slider keeps the arrows, and the clicker still works.
        page.keyboard.press("ArrowRight")
        expect(shown.get_by_role("img").first).to_be_visible()
        page.keyboard.press("Space")
        expect(shown).to_contain_text("Precision is 0.640")  # 80 / (80 + 45)
        shown.get_by_role("slider", name="Sensitivity").press("End")
        expect(shown).to_contain_text("Precision is 0.690", timeout=PATIENCE)  # 100 / (100 + 45)
        page.keyboard.press("ArrowRight")
        assert serious_faults(page) == {}
        page.keyboard.press("PageDown")
        expect(shown).to_contain_text("beat both rivals")
        page.keyboard.press("PageUp")
        expect(shown).to_contain_text("Precision is 0.690")

        # By touch, on a phone.
        page.set_viewport_size({"width": 390, "height": 800})
        tap("Next")
        tap("Show the answer")
        expect(shown.get_by_text("The answer: On one")).to_be_visible()
        assert shown.evaluate("dialog => dialog.scrollWidth") == 390
        assert serious_faults(page) == {}
        tap("Leave")
        expect(shown).to_be_hidden()

        page.get_by_role("button", name="Present", exact=True).tap()
        expect(shown.get_by_role("heading")).to_have_text("0. The confusion matrix")
        page.keyboard.press("Escape")
        expect(shown).to_be_hidden()
        expect(page).to_have_url(f"{address}{NAMES[0]}.html")
        expect(page.get_by_role("button", name="On all three")).to_be_visible()  # still to answer
        assert saved_work(page, address) == before
