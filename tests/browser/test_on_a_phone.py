"""Every chapter's widgets, in a JupyterLab as narrow as a phone."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.jupyterlab import (
    chromium_page,
    explorers_on,
    notebook_tab,
    open_launcher,
    serving,
)
from tests.chapters import FINAL_CASE, NAMES, notebook_of
from tests.sizes import size

pytestmark = pytest.mark.slow


def one_cell_for_each_widget(notebook):
    """All the code, in a few long cells that each end with a widget, so that little else is drawn."""
    joined = [""]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            joined[-1] += f"{cell.source}\n"
            if "labkit-saved" in str(cell.outputs):  # the copy that is saved with every widget
                joined.append("")
    folded = {"jupyter": {"source_hidden": True}}
    return [nbformat.v4.new_code_cell(source, metadata=folded) for source in joined]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    for name in NAMES:
        notebook = nbformat.read(notebook_of(name), 4)
        notebook.cells = size(small=one_cell_for_each_widget(notebook), full=notebook.cells)
        nbformat.write(notebook, folder / f"{name}.ipynb")
    with serving(folder) as address, chromium_page(width=400, height=800) as page:
        open_launcher(page, address)
        yield page


@pytest.mark.parametrize("name", [name for name in NAMES if name != FINAL_CASE])
def test_widgets_fit_a_phone_and_answer_the_keyboard(page, name):
    with notebook_tab(page, f"{name}.ipynb"):
        assert (explorers := explorers_on(page))
        while (skip := page.get_by_role("button", name="Skip")).count():
            left = skip.count() - 1
            skip.first.press("Enter")
            expect(skip).to_have_count(left)
        for widget in page.locator(".labkit").all():
            widget.scroll_into_view_if_needed()
            assert widget.evaluate("box => box.scrollWidth <= box.clientWidth + 1")
            assert widget.evaluate("box => box.getBoundingClientRect().right") <= 400
        for explorer in explorers:
            panels = explorer.locator("> .widget-box").last
            before = panels.inner_html()
            control = explorer.locator("[role=slider], input[type=number]").first
            top = control.get_attribute("aria-valuemax")
            at_top = top and top == control.get_attribute("aria-valuenow")
            control.press("ArrowDown" if at_top else "ArrowUp")
            expect(panels).not_to_have_js_property("innerHTML", before)
        expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
