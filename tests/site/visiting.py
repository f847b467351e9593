"""A site on loopback, under a sub-path, and a browser that can reach nothing else."""

import contextlib
import tempfile
import threading
from fnmatch import fnmatch
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from labkit_teach.site import downloads
from tests.browser.jupyterlab import PATIENCE, chromium_page, launch_options

SUB_PATH = "/some/where/"


class Server(ThreadingHTTPServer):
    request_queue_size = 128
    sent = 0  # bytes of files
    is_reachable = True
    withheld = ()  # patterns of files that it pretends not to have

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.paths_sent = []  # each time that a file was sent whole

    def verify_request(self, request, client_address):
        return self.is_reachable  # if not, the connection is closed with no answer

    @property
    def address(self):
        return f"http://127.0.0.1:{self.server_port}{SUB_PATH}"


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.removeprefix(SUB_PATH[:-1]) if path.startswith(SUB_PATH) else "/nowhere"
        if any(fnmatch(inside, pattern) for pattern in self.server.withheld):
            inside = "/nowhere"
        return super().translate_path(inside)

    def copyfile(self, source, output):
        content = source.read()
        self.server.sent += len(content)
        self.server.paths_sent.append(self.path.removeprefix(SUB_PATH))
        with contextlib.suppress(ConnectionError):
            output.write(content)

    def log_message(self, *details):
        pass


@contextlib.contextmanager
def hosting(folder):
    with Server(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@contextlib.contextmanager
def visitor(**size):
    """Fails at the end if any page has asked another host for anything."""
    with chromium_page(**size) as page:
        asked = set()
        page.context.on("request", lambda request: asked.add(urlsplit(request.url).hostname))
        yield page
        assert asked <= {"127.0.0.1", None}


@contextlib.contextmanager
def returning_visitor():
    """With a cache on disk, as a real one has. A private window's is too small for Python."""
    with tempfile.TemporaryDirectory() as profile, sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(profile, **launch_options())
        browser.set_default_timeout(PATIENCE)
        yield browser.new_page()
        browser.close()


def serious_faults(page, within="html"):
    """What axe-core finds in the elements that this selector picks: an example of each fault."""
    page.evaluate((downloads.npm_packages() / "axe-core/axe.min.js").read_text("utf-8"))
    found = page.evaluate("within => axe.run(within, {resultTypes: ['violations']})", within)
    return {
        fault["id"]: fault["nodes"][0]["html"][:150]
        for fault in found["violations"]
        if fault["impact"] in ("serious", "critical")
    }


def notebook_address(address, name):
    return f"{address}lite/notebooks/index.html?path={name}.ipynb"


def start_chapter(page, address, name):
    page.goto(notebook_address(address, name))
    run_all(page)


def run_all(page):
    expect(page.locator("#labkit-banner")).to_contain_text("Python is ready", timeout=PATIENCE)
    page.evaluate("""() => {
        const notebook = window.jupyterapp.shell.currentWidget.content;
        notebook.notebookConfig = {...notebook.notebookConfig, windowingMode: "none"};
    }""")
    page.locator("#labkit-banner").get_by_role("button", name="Run all").press("Enter")
    wait_for_the_last_cell(page)


def wait_for_the_last_cell(page):
    last = "window.jupyterapp?.shell.currentWidget?.content.widgets.findLast(c => c.outputArea)"
    page.wait_for_function(f"{last}?.outputArea.future")
    page.evaluate(f"{last}.outputArea.future.done.then(() => null, () => null)")


def run_without_drawing(page, name):
    """Run a chapter in the open tab's Python, and return its outputs. This is quick."""
    return page.evaluate(
        """async path => {
            const kernel = window.jupyterapp.shell.currentWidget.sessionContext.session.kernel;
            await kernel.requestExecute({code: "%reset -f"}).done;  // forget every variable
            const file = await window.jupyterapp.serviceManager.contents.get(path, {content: true});
            const kinds = ["stream", "display_data", "execute_result", "error"];
            const outputs = [];
            for (const cell of file.content.cells.filter(cell => cell.cell_type == "code")) {
                const request = kernel.requestExecute({code: [cell.source].flat().join("")});
                request.onIOPub = ({header, content}) => {
                    if (kinds.includes(header.msg_type)) {
                        outputs.push({output_type: header.msg_type, ...content});
                    }
                };
                await request.done;
            }
            return outputs;
        }""",
        f"{name}.ipynb",
    )


def outputs(page):
    saved = page.evaluate("window.jupyterapp.shell.currentWidget.content.model.toJSON()")
    return [output for cell in saved["cells"] for output in cell.get("outputs", ())]
