"""The site, as a visitor meets it."""

import json
import re
from urllib.parse import urldefrag, urlsplit

import pytest
from playwright.sync_api import expect

from labkit.cli import main
from labkit_teach.site import downloads
from tests.chapters import COURSE, NAMES
from tests.site.visiting import serious_faults, visitor
from tests.sizes import size

slow = pytest.mark.slow
QUESTION = COURSE.chapter(0).questions[0]


@slow
def test_a_download_that_differs_from_its_pin_is_refused(tmp_path):
    packages = json.loads((downloads.SCRIPT / "package-lock.json").read_bytes())["packages"]
    altered = packages["node_modules/idb"] | {"integrity": f"sha512-{'A' * 86}=="}
    wanted = {"dependencies": {"idb": altered["version"]}}
    lock = {"lockfileVersion": 3, "packages": {"": wanted, "node_modules/idb": altered}}
    (tmp_path / "package.json").write_text(json.dumps(wanted))
    (tmp_path / "package-lock.json").write_text(json.dumps(lock))
    with pytest.raises(ValueError, match="EINTEGRITY"):
        downloads.npm_packages(tmp_path / "cache", pins=tmp_path)


def test_another_folder_is_not_replaced(tmp_path, capsys):
    (tmp_path / "thesis.txt").touch()
    assert main(["site", "--out", str(tmp_path)]) == 2
    assert "something other than a site" in capsys.readouterr().err


@slow
def test_a_page_shows_its_results_and_offers_to_run_only_where_it_can(site):
    shown = (site / "scikit_learn.html").read_text("utf-8").partition("<article")[2]
    shown = shown.partition("</article>")[0]
    assert "by patient" in shown and "Open in Colab" in shown and '"10_your_model.html"' in shown
    assert "lite/" not in shown and "find_spec" not in shown


@slow
def test_every_source_has_its_page_and_its_notebook(site):
    names = {path.stem for path in COURSE.sources.glob("*.*")}
    own_pages = {"index", "review", "your_work", "teaching"}
    assert {path.stem for path in site.glob("*.html")} == names - {"start_here"} | own_pages
    assert {path.stem for path in site.glob("lite/files/*.ipynb")} == names
    front = (site / "index.html").read_text("utf-8").partition("<article")[2]
    assert [name for name in NAMES if f'href="{name}.html"' not in front] == []


@slow
def test_the_search_knows_the_prose_and_not_the_outputs(site):
    index = json.loads((site / "search" / "search_index.json").read_bytes())["docs"]
    text = " ".join(part["text"] for part in index if part["location"].startswith(NAMES[0]))
    assert "Say your answer before you turn a card over" in text
    page = (site / f"{NAMES[0]}.html").read_text("utf-8")
    for answer in ["You are one of the 56", COURSE.chapter(0).cards[0].back]:
        assert answer in page and answer not in text


@slow
def test_every_link_within_the_pages_leads_somewhere(site):
    for page in [*site.glob("*.html"), *site.glob("guides/*.html")]:
        for link in re.findall(r'(?:href|src)="([^"]*)"', page.read_text("utf-8")):
            if not urlsplit(link).scheme and (path := urlsplit(urldefrag(link).url).path):
                assert not path.startswith("/") and (page.parent / path).exists(), (page.name, link)


@slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_fit_a_phone_and_axe_finds_nothing_serious(site, address, scheme):
    files = [*site.glob("*.html"), *site.glob("guides/*.html")]
    if scheme == "dark":  # the pages share one style sheet, so a few of them show most faults
        few = ["index", NAMES[0], "05_threshold_tuning", "10_your_model", "guides/learning"]
        files = size(small=[site / f"{name}.html" for name in few], full=files)
    found = {}
    with visitor(width=360 if scheme == "light" else 1280) as page:
        page.emulate_media(color_scheme=scheme)
        for file in files:
            page.goto(address + file.relative_to(site).as_posix())
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), file.name
            prose = page.locator(
                "article :is(p, li, .arithmatex):not(:has(code))"
            ).all_inner_texts()
            assert not re.search(r"\\(frac|text|times)|\$\$", " ".join(prose)), file.name
            if faults := serious_faults(page):
                found[file.name] = faults
    assert found == {}


@slow
def test_no_table_in_a_chapter_scrolls_sideways_on_a_phone(address):
    scrolling = """() => [...document.querySelectorAll("article :has(table)")]
        .filter(box => getComputedStyle(box).overflowX == "auto")
        .filter(box => box.scrollWidth > box.clientWidth)
        .map(box => box.innerText)"""
    with visitor(width=360) as page:
        for name in NAMES:
            page.goto(f"{address}{name}.html")
            page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
            assert page.evaluate(scrolling) == [], name


@slow
def test_a_page_is_read_and_searched_by_keyboard(address):
    with visitor() as page:
        page.goto(f"{address}{NAMES[0]}.html")
        expect(page.locator(".katex-display").first).to_be_visible()
        for opener, words in [
            (page.get_by_role("button", name="Skip").first, "You are one of the 56"),
            (
                page.locator("summary", has_text=COURSE.chapter(0).cards[0].front),
                COURSE.chapter(0).cards[0].back,
            ),
        ]:
            expect(page.get_by_text(words)).to_be_hidden()
            opener.press("Enter")
            expect(page.get_by_text(words)).to_be_visible()
        expect(page.get_by_text(QUESTION.right.why)).to_be_hidden()
        expect(page.get_by_role("link", name="Open in Colab")).to_have_count(1)
        page.keyboard.press("/")
        page.keyboard.type("kappa", delay=50)
        expect(page.locator(".md-search-result__list")).to_contain_text(
            "MCC and imbalanced classes"
        )
