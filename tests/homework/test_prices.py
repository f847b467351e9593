"""An instructor whose prices are in dollars gets prices in every form of the handout."""

from pathlib import Path

import pytest

from tests.homework.students import Week, labkit
from tests.homework.test_handout import run_script

IN_A_FUNCTIONS_PROMPT = "It costs $41 or loses $707, at $\\\\beta = 2$."


@pytest.fixture
def week_in_dollars(tmp_path, monkeypatch):
    """A function's prompt is a Markdown cell. A problem's prompt is the output of `ask`."""
    monkeypatch.chdir(tmp_path)
    assert labkit("course new mine") == 0
    file = Path("mine/exercises/ch50_frost.py")
    source = file.read_text("utf-8").replace("£", "$")
    source = source.replace("In both lists", f"{IN_A_FUNCTIONS_PROMPT} In both lists")
    file.write_text(source, "utf-8")
    assert labkit("assign --course mine --chapter 50 --name dollars --out dollars") == 0
    return Week(tmp_path / "dollars")


def test_in_the_script(week_in_dollars, tmp_path):
    shown = run_script(week_in_dollars, tmp_path, "alee")
    assert "It costs $41 or loses $707, at β = 2." in shown
    assert "costs $40 a night, and a frost on bare vines loses $" in shown


@pytest.mark.slow
def test_in_jupyterlab(week_in_dollars, tmp_path):
    from playwright.sync_api import expect

    from tests.browser.jupyterlab import chromium_page, command, open_notebook, serving

    handout = week_in_dollars.handout.read_text("utf-8")
    with_an_id = handout.replace('student = \\"\\"', 'student = \\"alee\\"')
    (tmp_path / "work.ipynb").write_text(with_an_id, "utf-8")
    with serving(tmp_path) as address, chromium_page() as page:
        open_notebook(page, address("work.ipynb"))
        command(page, "notebook:run-all-cells")
        expect(page.get_by_text("Still to finish")).to_be_visible()
        expect(page.locator("mjx-container")).to_have_count(1)  # β = 2, and nothing else
        prose = page.locator(".jp-RenderedMarkdown", has_text="In both lists")
        expect(prose).to_contain_text("It costs $41 or loses $707, at")
        output = page.locator(".jp-OutputArea", has_text="Covering the vines")
        expect(output).to_contain_text("costs $40 a night, and a frost on bare vines loses $")
