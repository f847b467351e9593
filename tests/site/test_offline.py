"""The service worker: the site with no network, and after a new release."""

import os
import shutil
import time

import pytest
from playwright.sync_api import expect

from labkit_teach.site.offline import LARGE, write_release
from tests.browser.jupyterlab import PATIENCE
from tests.chapters import COURSE, NAMES
from tests.site.visiting import hosting, visitor

pytestmark = pytest.mark.slow
COPIES = """async () => {
    const names = await caches.keys();
    const cache = await caches.open(names.find(name => name.startsWith("labkit")) ?? "none");
    return (await cache.keys()).map(copy => new URL(copy.url).pathname.split("/").pop()).sort();
}"""


def wait_for_copies(page, condition):
    deadline = time.monotonic() + PATIENCE / 1000
    while not condition(copies := page.evaluate(COPIES)):
        assert time.monotonic() < deadline, copies
        page.wait_for_timeout(100)


def check_a_function(page):
    exercise = COURSE.chapter(0).exercises[0]
    place = page.locator(f'[data-exercise="{exercise.name}"]')
    place.scroll_into_view_if_needed()
    place.locator(".cm-content").press("Control+a")
    page.keyboard.insert_text(exercise.solved())
    place.get_by_role("button", name="Check", exact=True).first.click()
    expect(place).to_contain_text("✓ Correct", timeout=PATIENCE)


def test_after_one_visit_a_chapter_works_offline_with_its_editor_and_python(site):
    with hosting(site) as server, visitor() as page:
        page.goto(f"{server.address}{NAMES[0]}.html")
        check_a_function(page)
        large = [path for path in server.paths_sent if (site / path).stat().st_size > LARGE]
        assert "lite/static/pyodide/pyodide.asm.wasm" in large and len(large) == len(set(large))
        names = {path.split("/")[-1] for path in server.paths_sent} - {"offline_worker.js"}
        names -= {"logo.svg"}  # the browser fetches the tab's icon by itself
        wait_for_copies(page, lambda copies: names <= set(copies))

        server.is_reachable = False
        page.evaluate("localStorage.clear()")  # so that the verdict below is a new one
        page.reload()
        expect(page.locator(".katex").first).to_be_visible()
        expect(page.locator("[data-exercise]").first).not_to_contain_text("✓ Correct")
        check_a_function(page)
        page.goto(f"{server.address}{NAMES[1]}.html")
        expect(page.get_by_role("heading")).to_have_text("No connection")


def test_a_new_release_replaces_the_old_and_large_files_are_fetched_once(site, tmp_path):
    def release(number, **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        write_release(tmp_path)
        for file in tmp_path.iterdir():  # old files, which a browser would reuse without asking
            os.utime(file, (0, 1e9 + number))

    def first_letters(*names):
        page.reload()
        read = "async name => (await (await fetch(name)).text())[0]"
        return "".join(page.evaluate(read, name) for name in names)

    shutil.copy(site / "offline_worker.js", tmp_path)
    (tmp_path / "index.html").write_text("<p>A page</p>")
    large = {name: name[0] * (LARGE + 1) for name in ("same", "changed", "gone", "unused")}
    release(1, small="1", **large)
    with hosting(tmp_path) as server, visitor() as page:
        page.goto(server.address)
        page.evaluate("navigator.serviceWorker.register('offline_worker.js').then(() => null)")
        page.wait_for_function("navigator.serviceWorker.controller")
        for _ in range(2):
            assert first_letters("small", "same", "changed", "gone") == "1scg"

        (tmp_path / "gone").unlink()
        release(2, small="2", changed="X" * (LARGE + 1))
        assert first_letters("small", "same", "changed") == "2sX"
        kept = ["changed", "index.html", "release.json", "same", "small"]
        wait_for_copies(page, lambda copies: copies == kept)
        times_sent = {name: server.paths_sent.count(name) for name in large}
        assert times_sent == {"same": 1, "changed": 2, "gone": 1, "unused": 0}

        # A host that is half way through publishing: the list is new, and the file is not yet.
        release(3, changed="Y" * (LARGE + 1))
        (tmp_path / "changed").write_text("X" * (LARGE + 1))
        os.utime(tmp_path / "changed", (0, 1e9 + 2))
        assert first_letters("changed") == "X"
        release(4, changed="Y" * (LARGE + 1))
        assert first_letters("changed") == "Y"

        wait_for_copies(page, lambda copies: copies == kept)
        server.is_reachable = False
        assert first_letters("small", "same", "changed") == "2sY"


def test_a_browser_with_no_service_worker_still_checks_a_function(address):
    with visitor() as page:
        page.add_init_script("delete Navigator.prototype.serviceWorker")
        page.goto(f"{address}{NAMES[0]}.html")
        check_a_function(page)
        assert page.context.service_workers == []
