"""What a visitor fetches, and how long they wait, on loopback and without compression."""

import json
import shutil
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from playwright.sync_api import expect

from labkit_teach.site.__main__ import build
from tests.browser.jupyterlab import PATIENCE
from tests.chapters import NAMES
from tests.grading.work import notebook
from tests.site.visiting import hosting, returning_visitor, start_chapter, visitor

MB = 1e6
BARE = ['import numpy, ipywidgets\nprint("answered")']


def fetched(server, visit):
    before = server.sent
    visit()
    return (server.sent - before) / MB


def seconds_to_a_check(server, name, words):
    """From the link, with nothing cached, through Run All, until the first such words are output."""
    with visitor() as page:
        start = time.perf_counter()
        page.goto(f"{server.address}lite/lab/index.html?path={name}.ipynb")
        banner = page.locator("#labkit-banner")
        expect(banner).to_contain_text("Python is ready", timeout=PATIENCE)
        banner.get_by_role("button", name="Run all").click()
        page.wait_for_function(
            """words => window.jupyterapp.shell.currentWidget.content.widgets.some(cell =>
                cell.outputArea?.future &&
                JSON.stringify(cell.model.outputs.toJSON()).includes(words))""",
            arg=words,
        )
        return time.perf_counter() - start


def bare_copy(site, folder):
    """The same JupyterLite, loading nothing of ours, and a notebook that only imports."""
    lite = shutil.copytree(site, folder) / "lite"
    config = json.loads((lite / "jupyter-lite.json").read_bytes())
    [kernel] = config["jupyter-config-data"]["litePluginSettings"].values()
    ours = {"labkit-metrics", "plotext", "fsrs", "mistune", "tqdm", "charset-normalizer"}
    options = kernel["loadPyodideOptions"]
    options["packages"] = [name for name in options["packages"] if name not in ours]
    (lite / "jupyter-lite.json").write_text(json.dumps(config))
    saved = json.loads((lite / "files" / f"{NAMES[0]}.ipynb").read_bytes())
    cells = json.loads(notebook(BARE))["cells"]
    (lite / "files" / f"{NAMES[0]}.ipynb").write_text(json.dumps(saved | {"cells": cells}))
    return folder


def main():
    with tempfile.TemporaryDirectory() as folder:
        build(site := Path(folder) / "site", None)
        with hosting(site) as server, hosting(bare_copy(site, Path(folder) / "bare")) as bare:
            pages = []
            for name in NAMES:
                with visitor() as page:
                    address = f"{server.address}{name}.html"
                    pages.append(
                        fetched(server, partial(page.goto, address, wait_until="networkidle"))
                    )
            with returning_visitor() as page:
                first, second = (
                    fetched(server, partial(start_chapter, page, server.address, name))
                    for name in NAMES[:2]
                )
            turns = [
                (
                    seconds_to_a_check(server, NAMES[0], "Not attempted"),
                    seconds_to_a_check(bare, NAMES[0], "answered"),
                )
                for _ in range(3)
            ]
    ours, theirs = map(min, zip(*turns, strict=True))
    print(f"\nTo a first check: {ours:.1f} s. A bare notebook: {theirs:.1f} s.")
    figures = {
        "The largest reading page, MB": (max(pages), 1.5),
        "A first run, MB": (first, 35),
        "A second chapter, MB": (second, 2),
        "The wait, over a bare notebook's": (ours / theirs, 1.3),
    }
    for name, (figure, most) in figures.items():
        print(f"{name}: {figure:.2f}, target {most}: {'met' if figure <= most else 'MISSED'}")
    return any(figure > most for figure, most in figures.values())


if __name__ == "__main__":
    sys.exit(main())
