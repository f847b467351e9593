"""A written question on a chapter's page."""

import json

import pytest
from playwright.sync_api import expect

from tests.site import learner
from tests.site.learner import button, wait_for
from tests.site.visiting import serious_faults, visitor

pytestmark = pytest.mark.slow
WORDS = 'Flag <img src=x> scores of 0.3 or more.\nIt costs """£4""" \\ patient.'
QUESTION = '[data-written="clinic_note"]'


def test_an_answer_in_words_is_kept_compared_and_downloaded(address):
    with visitor(width=390, height=800) as page:
        errors = learner.errors_of(page)
        page.goto(f"{address}14_final_case.html")
        place = page.locator(QUESTION)
        button(place, "Solution").click()
        wait_for(place, "Try it yourself first.")
        expect(place).not_to_contain_text("blurred")

        place.get_by_label("Your answer").fill(WORDS)
        expect(place).not_to_contain_text("Try it yourself first.")
        page.reload()
        expect(place.get_by_label("Your answer")).to_have_value(WORDS)
        button(place, "Check").click()
        wait_for(place, "Gives the threshold as an instruction")
        button(place, "Solution").click()
        wait_for(place, "blurred")
        assert serious_faults(page, QUESTION) == {}

        with page.expect_download(timeout=learner.PATIENCE) as download:
            button(page, "Download my work").click()
        cells = json.loads(download.value.path().read_bytes())["cells"]
        [cell] = [cell for cell in cells if cell["metadata"].get("exercise") == "clinic_note"]
        variables = {"check": print}
        exec("".join(cell["source"]), variables)
        assert variables["clinic_note"].strip() == WORDS
        wait_for(page.locator(".my-work"), "0 of 8 points")
        assert errors == []
