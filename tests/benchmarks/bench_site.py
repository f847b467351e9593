"""What a visitor fetches, how long they wait and how much memory it takes.

The site is on loopback, and nothing is compressed.
"""

import contextlib
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import expect

from labkit.practice.definitions import Function
from labkit_teach.site.choice import choose
from labkit_teach.site.publishing import publish
from tests.browser.jupyterlab import PATIENCE
from tests.chapters import COURSE, NAMES
from tests.site import learner
from tests.site.visiting import hosting, notebook_address, returning_visitor

MB = 1e6
FIRST = NAMES[0]
# From a move of the first slider until the next frame after its panels have been drawn.
TIME_MOVES = """async explorer => {
    const slider = explorer.querySelector("input[type=range]");
    const times = [];
    for (let move = 0; move < 21; move++) {
        const start = performance.now();
        slider.value = Math.round(((move * 7) % 20) / 20 * slider.max);
        slider.dispatchEvent(new Event("input"));
        await new Promise(drawn => new MutationObserver(drawn).observe(explorer, {attributes: true}));
        await new Promise(requestAnimationFrame);
        times.push(performance.now() - start);
    }
    return times.slice(1);  // the first move runs the code above the explorer
}"""


def first_function(name):
    return next(each for each in COURSE.chapter(name).exercises if isinstance(each, Function))


def page_before_python(server, name):
    """The megabytes of a first visit, without Python and the editor, which come when wanted."""
    # Blocking these in Playwright would turn off the browser's cache. The worker that keeps pages
    # for use offline would then fetch every file a second time, as it does for no real visitor.
    server.withheld = ("*/worker.js", "*/editor-*.js")
    before = server.sent
    with returning_visitor() as page:
        page.goto(f"{server.address}{name}.html", wait_until="networkidle")
        page.wait_for_timeout(2_000)  # for that worker's own requests
    server.withheld = ()
    return (server.sent - before) / MB


def first_check_in_the_page(server):
    """The seconds and megabytes from the link, with nothing cached."""
    with returning_visitor() as page:
        before, start = server.sent, time.perf_counter()
        page.goto(f"{server.address}{FIRST}.html")
        learner.solve(page, first_function(FIRST))
        return time.perf_counter() - start, (server.sent - before) / MB


def first_check_in_jupyterlite(server):
    """The seconds from the link, through Run all, until the first exercise has been checked."""
    with returning_visitor() as page:
        start = time.perf_counter()
        page.goto(notebook_address(server.address, FIRST))
        banner = page.locator("#labkit-banner")
        expect(banner).to_contain_text("Python is ready", timeout=PATIENCE)
        banner.get_by_role("button", name="Run all").click()
        page.wait_for_function(
            """() => window.jupyterapp.shell.currentWidget.content.widgets.some(cell =>
                cell.outputArea?.future &&
                JSON.stringify(cell.model.outputs.toJSON()).includes("Not attempted"))"""
        )
        return time.perf_counter() - start


def browser_memory():
    """In megabytes. A page of memory that processes share is counted once."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            if "chrom" in process.name():
                total += process.memory_full_info().pss
    return total / MB


def ten_chapters_in_turn(server):
    """The memory after each chapter, and the median redraw of each explorer in milliseconds."""
    memory, redraws = [], {}
    with returning_visitor() as page:
        for name in NAMES[:10]:
            page.goto(f"{server.address}{name}.html")
            learner.solve(page, first_function(name))
            explorer = page.locator(".explorer:has(input[type=range])").first
            if explorer.count():
                explorer.scroll_into_view_if_needed()
                redraws[name] = statistics.median(explorer.evaluate(TIME_MOVES))
            memory.append(browser_memory())
    return memory, redraws


def main(site=None):
    with tempfile.TemporaryDirectory() as folder:
        if site is None:
            site = Path(folder) / "site"
            publish(choose(None, None), site, None)
        with hosting(site) as server:
            pages = [page_before_python(server, name) for name in NAMES]
            turns = [
                (*first_check_in_the_page(server), first_check_in_jupyterlite(server))
                for _ in range(3)
            ]
            memory, redraws = ten_chapters_in_turn(server)
    seconds, megabytes, in_jupyterlite = map(statistics.median, zip(*turns, strict=True))
    print(f"\nTo a first check: {seconds:.1f} s. In JupyterLite: {in_jupyterlite:.1f} s.")
    print("Pages before Python, MB:", *(f"{each:.2f}" for each in pages))
    print("Memory after each chapter, MB:", *(f"{each:.0f}" for each in memory))
    print("Redraws, ms:", *(f"{name[:2]}: {each:.0f}," for name, each in redraws.items()))
    figures = {
        "The largest page before Python, MB": (max(pages), 1.5),
        "Everything up to a first checked function, MB": (megabytes, 21),
        "The time to that check, over JupyterLite's": (seconds / in_jupyterlite, 0.4),
        "The slowest explorer's median redraw, ms": (max(redraws.values()), 50),
        "Memory after ten chapters, over the first": (memory[-1] / memory[0], 1.3),
    }
    for name, (figure, most) in figures.items():
        print(f"{name}: {figure:.2f}, target {most}: {'met' if figure <= most else 'MISSED'}")
    return any(figure > most for figure, most in figures.values())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))  # a site that is built already may be named
