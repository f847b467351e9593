"""Every chapter, on the Python that runs in the browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.chapters import FINAL_CASE, NAMES
from tests.site.visiting import outputs, run_without_drawing, start_chapter, visitor
from tests.sizes import size

pytestmark = pytest.mark.slow
# Python is slow to load. At the small size, the first chapter's Python runs the others too.
OPENED = size(small=NAMES[:1], full=NAMES)


@pytest.fixture(scope="module")
def page(address):
    """The first chapter, after Run all."""
    with visitor() as page:
        start_chapter(page, address, NAMES[0])
        yield page


def test_enter_submits_text_that_was_typed_earlier(page):
    """That takes a timer, and the browser's Python has an event loop of its own kind."""
    prediction = page.locator(".labkit").first
    box = prediction.get_by_role("textbox")
    box.press_sequentially("80%")
    box.blur()
    box.press("Enter")
    expect(prediction).to_contain_text("You said 80%")


@pytest.mark.parametrize("name", NAMES)
def test_it_runs_in_the_browser(page, address, name):
    if name == NAMES[0]:
        shown = outputs(page)
    elif name in OPENED:
        with page.context.new_page() as tab:
            start_chapter(tab, address, name)
            shown = outputs(tab)
    else:
        shown = run_without_drawing(page, name)
    assert [o for o in shown if o["output_type"] == "error" or o.get("name") == "stderr"] == []
    assert f"Chapter {name[:2]}: 0 of" in json.dumps(shown)
    assert "image/png" not in json.dumps(shown), "These are the outputs that it came with."
    drawn = json.dumps(shown).count("<figure")
    assert drawn >= 2 or name == FINAL_CASE, "Figures are drawn, and are not text."
