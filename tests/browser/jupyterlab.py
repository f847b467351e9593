"""A JupyterLab of the tests' own, on loopback, and a Chromium to drive it."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

PATIENCE = 120_000  # milliseconds
THEMES = {"light": "JupyterLab Light", "dark": "JupyterLab Dark"}


@contextlib.contextmanager
def serving(folder, theme="light"):
    """Serve `folder`, and yield a function from a notebook's name to its address."""
    home = Path(folder) / ".jupyter"
    settings = {
        "apputils-extension/themes": {"theme": THEMES[theme]},
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        "notebook-extension/tracker": {"windowingMode": "none"},  # keep every cell on the page
    }
    for name, values in settings.items():
        file = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    folders = ["JUPYTER_RUNTIME", "JUPYTER_CONFIG", "JUPYTERLAB_WORKSPACES"]
    environment = os.environ | {f"{name}_DIR": str(home / name) for name in folders}
    environment["LABKIT_HOME"] = str(Path(folder) / ".labkit")
    environment["JUPYTER_DATA_DIR"] = str(home / "data")  # which notebooks are trusted
    environment["JUPYTERLAB_SETTINGS_DIR"] = str(home / "settings")
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"]
    command += ["--LabApp.extension_manager=readonly", "--LabApp.news_url=None"]
    with (home / "log").open("w") as log:
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        details = wait_for_server(
            home / "JUPYTER_RUNTIME" / f"jpserver-{server.pid}.json", home / "log"
        )
        yield lambda name: f"{details['url']}lab/tree/{name}?reset&token={details['token']}"
    finally:
        server.terminate()
        server.wait(60)


def wait_for_server(file, log):
    for _ in range(PATIENCE // 100):
        with contextlib.suppress(OSError, ValueError):
            return json.loads(file.read_text())
        time.sleep(0.1)
    raise TimeoutError(f"The server did not start:\n{log.read_text()}")


def launch_options():
    """Playwright does not search PATH, so it is given the browser's whole path."""
    name = os.environ.get("CHROMIUM") or "chromium"
    path = shutil.which(name)
    assert path, f"{name} was not found. Install Chromium, or set CHROMIUM to its command or path."
    return {"executable_path": path, "args": ["--disable-quic", "--disable-gpu"]}


@contextlib.contextmanager
def chromium_page(width=1200, height=1000, **options):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(PATIENCE)
        expect.set_options(timeout=PATIENCE // 4)
        yield context.new_page()
        browser.close()


def open_notebook(page, address):
    page.goto(address)
    _wait_for_the_kernel(page)


@contextlib.contextmanager
def notebook_tab(page, name):
    """Open a notebook with a new kernel, in a JupyterLab that has already loaded, and run it."""
    page.evaluate(
        "path => window.jupyterapp.commands.execute('docmanager:open', {path}).then(() => null)",
        name,
    )
    _wait_for_the_kernel(page)
    try:
        run_all(page)
        yield
    finally:
        shut_down(page)
        page.evaluate("window.jupyterapp.shell.currentWidget.dispose()")


def open_launcher(page, address):
    page.goto(address("").replace("/tree/?reset&", "?"))
    page.locator(".jp-Launcher").wait_for()
    page.evaluate("window.jupyterapp.restored.then(() => null)")


def _wait_for_the_kernel(page):
    session = "window.jupyterapp?.shell.currentWidget?.sessionContext"
    page.wait_for_function(f"{session}?.session?.kernel?.status === 'idle'")
    page.evaluate("window.jupyterapp.shell.collapseLeft()")


def command(page, name):
    page.evaluate(f"window.jupyterapp.commands.execute('{name}').then(() => null)")


def open_and_run(page, address):
    open_notebook(page, address)
    run_all(page)


def run_all(page):
    command(page, "notebook:run-all-cells")
    page.locator(".labkit").last.wait_for()


def explorers_on(page):
    return page.locator(".labkit:not(:has(.labkit-dialogue))").all()


def shut_down(page):
    page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.shutdown()")


def type_and_run(page, cell, code):
    cell.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)
    page.keyboard.press("ControlOrMeta+Enter")
