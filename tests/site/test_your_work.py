"""The page "Your work", and what other pages say about the browser's storage."""

import json

import pytest
from playwright.sync_api import expect

from labkit import export_record, merge_record
from labkit.practice.record.log import RECORD, Event
from tests.chapters import COURSE, NAMES
from tests.site.storage import REFUSE_STORAGE, exported, imported
from tests.site.visiting import visitor

pytestmark = pytest.mark.slow
FIRST, SECOND = (Event(f"2026-01-0{n}T09:00:00+00:00", NAMES[0], "x", "hint").line() for n in "12")
QUESTION = COURSE.chapter(0).questions[0]
MARKUP = "<img src=x class=imported>"


@pytest.fixture(scope="module")
def browser():
    with visitor() as page:
        yield page.context.browser


@pytest.fixture
def device(browser, address):
    """A function that opens a page in a browser with a storage of its own."""
    contexts = []

    def open_page(name="your_work", first_script=""):
        contexts.append(browser.new_context(viewport={"width": 390, "height": 800}))
        contexts[-1].add_init_script(first_script)
        contexts[-1].route("**/worker.js", lambda route: route.abort())  # no test needs Python
        page = contexts[-1].new_page()
        page.goto(f"{address}{name}.html")
        return page

    yield open_page
    for context in contexts:
        context.close()


def field(block, text, name="code"):
    return {"page": NAMES[0], "block": block, "field": name, "text": text}


def as_file(content):
    buffer = content if isinstance(content, bytes) else content.encode()
    return {"name": "mine", "mimeType": "text/plain", "buffer": buffer}


def work_file(record=(), work=(), version=1):
    file = {"format": "labkit-work", "version": version, "record": record, "work": work}
    return as_file(json.dumps(file))


def contents(page):
    file = json.loads(exported(page).read_bytes())
    return file["record"], file["work"]


def test_an_import_loses_nothing_on_either_side(device):
    laptop, phone = device(), device()
    imported(laptop, work_file([FIRST], [field("a", "laptop"), field("b", "only on the laptop")]))
    imported(phone, work_file([SECOND], [field("a", "phone"), field("c", "only on the phone")]))
    from_phone = exported(phone)
    said = imported(laptop, from_phone)
    assert "Added 1 entry to your record, and 1 piece" in said and "1 other piece differs" in said
    assert imported(laptop, from_phone).endswith(
        "Added 0 entries to your record, and 0 pieces of typed work."
    )
    laptop.reload()
    expect(laptop.locator("#versions pre")).to_have_text(["laptop", "phone"])
    laptop.get_by_role("button", name="Swap them").click()
    expect(laptop.locator("#versions pre")).to_have_text(["phone", "laptop"])

    imported(phone, exported(laptop))
    record, work = contents(phone)
    assert sorted(record) == [FIRST, SECOND]
    texts = ["laptop", "only on the laptop", "only on the phone", "phone"]
    assert sorted(one["text"] for one in work) == texts


def test_the_record_goes_to_python_and_back(device, tmp_path):
    RECORD.append([FIRST])
    export_record(tmp_path / "from-python.jsonl")
    page = device()
    assert "Added 1 entry" in imported(page, tmp_path / "from-python.jsonl")
    later_version = FIRST.replace('"version": 1', '"version": 2')
    edited = f"\ufeff{SECOND}\r{FIRST}\r\n\r\n{later_version}\n{FIRST[:40]}\n{FIRST[:-1]},}}"
    said = imported(page, as_file(edited))
    assert "Added 2 entries" in said and "2 damaged lines were left out" in said
    merge_record(exported(page, "Export the record alone"))
    assert RECORD.lines() == [FIRST, SECOND, later_version]


def test_other_files_are_refused_with_the_cause(device):
    page = device()
    for file, cause in [
        (as_file(""), "It is empty"),
        (as_file("truth,score\n1,0.5\n"), "It was not made by Export"),
        (as_file('{"cells": []}'), "It is a notebook"),
        (as_file(b"PK\x03\x04\x00\xff"), "not UTF-8"),
        (as_file(work_file([FIRST])["buffer"][:-20]), "cut short"),
        (work_file([FIRST], version=2), "newer release"),
        (work_file([FIRST], [field("a", 5)]), "damaged"),
        (work_file([FIRST], [None]), "damaged"),
    ]:
        said = imported(page, file)
        assert said.startswith("Nothing was imported from mine.") and cause in said
    assert contents(page) == ([], [])


def test_imported_text_never_becomes_html(device, address):
    page = device()
    prediction = "no_effort"
    said = Event("2026-01-01T09:00:00+00:00", NAMES[0], prediction, "predict", "wrong", MARKUP)
    output = field("count_outcomes", json.dumps({"html": MARKUP}), "shown")
    unseen_code = field("count_outcomes", "print(1)", "ran")
    imported(page, work_file([said.line()], [field(MARKUP, "first"), output, unseen_code]))
    assert page.evaluate("Object.values(localStorage)").count("first") == 1
    assert not {output["text"], "print(1)"} & set(page.evaluate("Object.values(localStorage)"))
    imported(page, work_file(work=[field(MARKUP, MARKUP)]))
    expect(page.locator("#versions pre").last).to_have_text(MARKUP)
    expect(page.locator("img.imported")).to_have_count(0)
    page.goto(f"{address}{NAMES[0]}.html")
    expect(page.locator(f'[data-prediction="{prediction}"]')).to_contain_text(MARKUP)
    expect(page.locator("img.imported")).to_have_count(0)


@pytest.mark.parametrize("agrees", [True, False])
def test_the_browser_is_asked_to_keep_the_first_saved_work(device, address, agrees):
    answers = f"""
        navigator.storage.persist = async () => {{ localStorage.asked = "yes" }};
        navigator.storage.persisted = async () => "asked" in localStorage && {json.dumps(agrees)};
    """
    page = device(NAMES[0], answers)
    option = page.get_by_role("button", name=QUESTION.right.text)
    expect(option).to_be_visible()
    assert page.evaluate("localStorage.asked") is None
    option.click()
    page.wait_for_function("localStorage.asked")
    expect(page.locator("article > #work-not-promised:last-child")).to_have_count(
        0 if agrees else 1
    )
    page.goto(f"{address}your_work.html")
    expect(page.locator("#keeping")).to_contain_text(
        "has promised" if agrees else "has not promised"
    )


def test_with_no_storage_a_page_says_so_and_its_work_can_be_exported(device, address):
    page = device(NAMES[0], REFUSE_STORAGE)
    page.get_by_role("button", name=QUESTION.right.text).click()
    expect(page.get_by_role("alert")).to_contain_text("Your work is not being saved")
    [line], _ = contents(page)
    assert json.loads(line)["result"] == "correct"
    page.goto(f"{address}your_work.html")
    expect(page.locator("#keeping")).to_contain_text("Your work is not being saved")
