"""`record.ts` and `work.ts` in a browser, on an empty page."""

import base64
import json
import shutil

import pytest

from labkit.practice.record.copies import RECORD_LINE
from labkit.practice.record.log import RECORD, Event, parse
from labkit_teach.site import downloads
from tests.chapters import NAMES, ROOT
from tests.practice.clocks import HOUR, MONDAY, stop_clock
from tests.site.storage import REFUSE_STORAGE, RELEASED, store_as_released
from tests.site.visiting import hosting, visitor

pytestmark = pytest.mark.slow
MODULES = """
import * as keeping from "./keeping";
import * as record from "./record";
import * as work from "./work";
Object.assign(window, keeping, record, work);
"""
EVENT = {"chapter": "00_a", "item": "x", "did": "check"}


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """Two sites: one at the top, and one in the folder `other`."""
    folder = tmp_path_factory.mktemp("storage")
    packages = downloads.npm_packages()
    script = shutil.copytree(downloads.SCRIPT, folder / "script")
    shutil.copytree(packages / "idb", script / "node_modules" / "idb")
    (script / "modules.ts").write_text(MODULES)
    for site in (folder, folder / "other"):
        options = ["--bundle", "--format=esm", f"--outdir={site}"]
        downloads.run(packages / ".bin" / "esbuild", script / "modules.ts", *options)
        (site / "index.html").write_text('<script type="module" src="modules.js"></script>')
        (site / "release.json").write_text("{}")
    with hosting(folder) as server, visitor() as page:
        yield server.address, page.context.browser


@pytest.fixture
def tab(host):
    """A function that opens a tab. The tabs of one test share a storage, which starts empty."""
    address, browser = host
    context = browser.new_context()

    def open_tab(path="", first_script=""):
        page = context.new_page()
        page.add_init_script(first_script)
        page.goto(address + path)
        return page

    yield open_tab
    context.close()


def test_an_event_is_written_as_python_writes_it(tab):
    page = tab()
    detail = 'café "½"\n\\'
    page.evaluate("event => addEvent(event)", EVENT | {"result": "", "detail": detail})
    page.reload()
    [line] = page.evaluate("recordLines()")
    assert RECORD_LINE.fullmatch(line)
    assert line == Event(parse(line).at, "00_a", "x", "check", detail=detail).line()


def test_under_a_wrong_clock_the_script_writes_and_sorts_as_python_does(tab, monkeypatch):
    page = tab()
    times = [MONDAY + hours * HOUR for hours in (0, 0, 9, 2, 2, 1, 3, 9, 10, -5)]
    for number, moment in enumerate(times):
        stop_clock(monkeypatch, moment)
        RECORD.add("00_a", str(number), "check")
        page.clock.set_fixed_time(moment)
        page.evaluate("event => addEvent(event)", EVENT | {"item": str(number)})
    assert page.evaluate("recordLines()") == RECORD.lines()
    other_site = tab("other/")
    other_site.evaluate("lines => addLines(lines)", RECORD.lines()[::-1])
    assert [event["item"] for event in other_site.evaluate("recordEvents()")] == list("0123456789")


def test_two_tabs_that_write_at_once_lose_nothing_and_hear_of_each_other(tab):
    tabs = [tab(), tab()]
    for name, page in zip("ab", tabs, strict=True):
        page.evaluate(
            """event => {
                onRecordChange(async () => { window.heard = (await recordEvents()).length });
                for (let n = 0; n < 20; n++) setTimeout(() => addEvent(event), 20 * n);
            }""",
            EVENT | {"item": name},
        )
    for page in tabs:
        page.wait_for_function("window.heard === 40")
    assert len(tab().evaluate("recordLines()")) == 40


def test_what_the_released_site_stored_is_read_and_added_to(tab, host):
    page = tab()
    store_as_released(page, host[0])
    page.goto(host[0])
    [log] = [file for file in RELEASED["files"] if file["path"].endswith(".jsonl")]
    lines = base64.b64decode(log["content"]).decode().splitlines()
    assert page.evaluate("recordLines()") == lines
    page.evaluate("event => addEvent(event)", EVENT)
    assert page.evaluate("recordLines()")[:-1] == lines
    cells = page.evaluate("name => savedNotebook(name)", NAMES[0])["cells"]
    assert any(cell["source"].startswith("chance_of_being_sick = 0.154  # café") for cell in cells)
    assert page.evaluate("name => savedNotebook(name)", NAMES[1]) is None


def test_the_record_works_if_jupyterlite_has_made_only_some_of_its_stores(tab, host):
    page = tab()
    page.evaluate(
        """name => new Promise(done => {
            const request = indexedDB.open(name, 2);
            request.onupgradeneeded = () => request.result.createObjectStore("settings");
            request.onsuccess = () => done(request.result.close());
        })""",
        RELEASED["name"],
    )
    page.evaluate("event => addEvent(event)", EVENT)
    assert len(tab().evaluate("recordEvents()")) == 1


def test_events_are_in_order_of_time_and_damaged_lines_are_passed_over(tab):
    later = Event("2026-01-01T09:00:00+00:00", "00_a", "later", "check").line()
    earlier = Event("2026-01-01T10:00:00+05:00", "00_a", "earlier", "check").line()
    lines = [later, later[:30], later.replace('"version": 1', '"version": 2'), "null", earlier]
    page = tab()
    page.evaluate("lines => addLines(lines)", lines + lines)
    assert page.evaluate("recordLines()") == lines
    assert [event["item"] for event in page.evaluate("recordEvents()")] == ["earlier", "later"]


def test_typed_work_in_the_first_format_is_read_and_written(tab):
    stored = json.loads((ROOT / "tests/site/typed-work-1.json").read_bytes())
    work = {"count_outcomes": {"code": "def f():\n    return 'é'"}, "form x": {"box TP": "8"}}
    page = tab()
    page.evaluate("stored => { Object.assign(localStorage, stored) }", stored)
    assert page.evaluate("savedWork('00_confusion_matrix')") == work
    page.evaluate("localStorage.clear()")
    for block, fields in work.items():
        for field, text in fields.items():
            page.evaluate("all => saveWork('00_confusion_matrix', ...all)", [block, field, text])
    assert page.evaluate("({...localStorage})") == stored


def test_two_tabs_keep_each_other_s_fields(tab):
    first, second = tab(), tab()
    first.evaluate("onWorkChange('p', (...change) => { window.heard = change.join() })")
    first.evaluate("saveWork('p', 'block', 'one', '1')")
    second.evaluate("saveWork('p', 'block', 'two', '2')")
    first.wait_for_function("window.heard === 'block,two,2'")
    assert first.evaluate("savedWork('p')") == {"block": {"one": "1", "two": "2"}}
    second.evaluate("saveWork('p', 'block', 'two', null)")
    first.wait_for_function("window.heard === 'block,two,'")
    assert first.evaluate("savedWork('p')") == {"block": {"one": "1"}}


def test_two_sites_on_one_host_stay_apart(tab):
    tab().evaluate("event => { saveWork('p', 'b', 'f', 'text'); return addEvent(event) }", EVENT)
    other = tab("other/")
    assert other.evaluate("savedWork('p')") == {} and other.evaluate("recordLines()") == []


def test_a_full_storage_gives_up_output_and_never_typed_text(tab):
    page = tab()
    # Chromium's localStorage holds a little over five million characters.
    page.evaluate("saveWork('p', 'a', 'shown', 'x'.repeat(3e6))")
    page.evaluate("saveWork('p', 'a', 'code', 'y'.repeat(3e6))")
    assert not page.evaluate("isSavingFailing()")
    page.evaluate("saveWork('p', 'b', 'code', 'z'.repeat(3e6))")
    assert page.evaluate("isSavingFailing()")
    places = "allWork().map(({block, field}) => `${block} ${field}`)"
    assert page.evaluate(places) == ["a code", "b code"]
    assert tab().evaluate(places) == ["a code"]
    page.evaluate("saveWork('p', 'a', 'code', null)")
    assert not page.evaluate("isSavingFailing()")
    page.reload()
    assert page.evaluate(places) == ["b code"]


def test_with_no_storage_the_page_works_from_memory(tab):
    page = tab(first_script=REFUSE_STORAGE)
    page.evaluate("event => addEvent(event)", EVENT)
    assert page.evaluate("isSavingFailing()") and len(page.evaluate("recordEvents()")) == 1
    page.evaluate("saveWork('p', 'b', 'f', 'text')")
    assert page.evaluate("savedWork('p')") == {"b": {"f": "text"}}
