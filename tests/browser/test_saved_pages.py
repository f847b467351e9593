"""What is left of a notebook with no kernel behind it, and what fits a phone."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import jupyterlab
from tests.browser.jupyterlab import chromium_page, open_notebook, serving
from tests.chapters import COURSE, FINAL_CASE, NAMES, ROOT, notebook_of

pytestmark = pytest.mark.slow
TOO_WIDE = """parts => parts
  .filter(part => part.getBoundingClientRect().right
    > part.closest('.jp-Cell').getBoundingClientRect().right)
  .map(part => part.innerText.slice(0, 70))"""
# A table that is wider than its box scrolls sideways, and a phone does not show that it can.
CUT_OFF = """tables => tables
  .filter(table => table.offsetWidth > table.parentElement.clientWidth + 1)
  .map(table => table.innerText.slice(0, 70))"""


def write_notebook(path, cells):
    notebook = json.loads(notebook_of(NAMES[0]).read_bytes())
    notebook["cells"] = [cell | {"id": f"cell-{place}"} for place, cell in enumerate(cells)]
    path.write_text(json.dumps(notebook))


def test_untrusted_chapters_keep_their_pictures_and_fit_a_phone(tmp_path):
    notebooks = sorted((ROOT / "notebooks").glob("*.ipynb"))  # the chapters, and the other pages
    cells = [cell for file in notebooks for cell in json.loads(file.read_bytes())["cells"]]
    cells = [cell | {"source": ""} if "outputs" in cell else cell for cell in cells]
    marks = "$$", "<table", "svg+xml", "|--", "Explorer:"
    wanted = [cell for cell in cells if any(mark in json.dumps(cell) for mark in marks)]
    write_notebook(tmp_path / "all.ipynb", wanted)
    with serving(tmp_path) as address, chromium_page(width=400) as page:
        open_notebook(page, address("all.ipynb"))
        explorers = page.locator(".labkit-saved", has_text="Explorer:")
        expect(explorers).to_have_count(len({*NAMES} - {FINAL_CASE}))
        formulas = sum("".join(cell["source"]).count("$$") for cell in wanted) // 2
        expect(page.locator("mjx-container[display]")).to_have_count(formulas)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        widths = page.locator(".jp-OutputArea img").evaluate_all("i => i.map(i => i.naturalWidth)")
        assert len(widths) > len(NAMES)
        assert all(widths)
        expect(page.get_by_text("00.20.40.6")).to_have_count(0)
        assert page.locator("mjx-math").evaluate_all(TOO_WIDE) == []
        tables = page.locator(".jp-Cell table")
        assert tables.count() >= sum("<table" in str(cell) or "|--" in str(cell) for cell in wanted)
        assert tables.evaluate_all(CUT_OFF) == []


def test_a_saved_copy_shows_just_while_its_widget_is_dead(tmp_path):
    sources = [
        "from labkit import quiz, samples\nfrom labkit.views import thresholds",
        "thresholds.explore_threshold(*samples.simulate(400))",
        "quiz(0)",
    ]
    code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    write_notebook(tmp_path / "live.ipynb", [code | {"source": source} for source in sources])
    with serving(tmp_path) as address, chromium_page(width=1280) as page:
        jupyterlab.open_and_run(page, address("live.ipynb"))
        page.evaluate("window.jupyterapp.shell.expandLeft()")
        copies, explorer = page.locator(".labkit-saved:visible"), page.locator(".labkit").first
        expect(page.locator(".labkit-saved")).to_have_count(2)
        expect(copies).to_have_count(0)

        box = explorer.get_by_role("textbox", name="Threshold")
        box.fill("0.3")
        box.press("Enter")
        expect(explorer).to_contain_text("At 0.3, the model")
        curve = explorer.get_by_role("img", name="precision against recall").bounding_box()
        assert curve["y"] + curve["height"] - box.bounding_box()["y"] < 500

        jupyterlab.command(page, "docmanager:save")
        page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        expect(copies).to_have_count(2)
        jupyterlab.shut_down(page)
        open_notebook(page, address("live.ipynb"))
        expect(copies).to_have_count(2)
        expect(copies.first).to_contain_text("Run All Cells")
        expect(copies.first.locator("img").first).to_be_visible()
        expect(page.get_by_text("Error displaying widget")).to_have_count(2)
        expect(page.get_by_text("Error displaying widget").locator("visible=true")).to_have_count(0)
        why = copies.last.get_by_text(COURSE.chapter(0).questions[0].right.why)
        expect(why).to_be_hidden()
        copies.last.locator("summary").first.click()
        expect(why).to_be_visible()
