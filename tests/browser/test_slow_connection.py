"""An answer is taken whole, however far the kernel lags behind the keyboard."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.jupyterlab import chromium_page, notebook_tab, open_launcher, serving
from tests.chapters import notebook_of

pytestmark = pytest.mark.slow
# Every message to the kernel waits `window.lag` milliseconds.
ALLOW_LAG = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        setTimeout(() => send.call(this, data), window.lag);
    };
}"""
# The kernel answers in order, so its reply shows that it has dealt with every earlier message.
WAIT_FOR_THE_KERNEL = """() => {
    const kernel = window.jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    return kernel.requestExecute({code: "", silent: true}).done.then(() => null);
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """It holds the code of chapter 0, as far as its first prediction."""
    notebook = json.loads(notebook_of("00_confusion_matrix").read_bytes())
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    predicts = ["predict(" in "".join(cell["source"]) for cell in code]
    notebook["cells"] = code[: predicts.index(True) + 1]
    folder = tmp_path_factory.mktemp("lab")
    (folder / "chapter.ipynb").write_text(json.dumps(notebook))
    return folder


@pytest.fixture(scope="module")
def page(folder):
    with serving(folder) as address, chromium_page() as page:
        open_launcher(page, address)
        page.evaluate(ALLOW_LAG)
        yield page


@pytest.mark.parametrize("way", ["Enter", "button", "Enter, after an edit", "Enter, on return"])
def test_every_key_counts(folder, page, way):
    (folder / ".labkit" / "record.jsonl").unlink(missing_ok=True)  # it has the last test's answer
    page.evaluate("window.lag = 0")
    with notebook_tab(page, "chapter.ipynb"):
        prediction = page.locator(".labkit").first
        box = prediction.get_by_role("textbox")
        page.evaluate(WAIT_FOR_THE_KERNEL)
        page.evaluate("window.lag = 1000")
        box.press_sequentially("5" if way == "Enter, after an edit" else "80%")
        if way.startswith("Enter,"):
            box.blur()
            page.evaluate(WAIT_FOR_THE_KERNEL)
        if way == "Enter, after an edit":
            box.press("ControlOrMeta+a")
            box.press_sequentially("80%")
        if way == "button":
            prediction.get_by_role("button").first.click()
        else:
            box.press("Enter")
        expect(prediction).to_contain_text("You said")
        assert "You said 80%" in prediction.inner_text()
