"""Finding a page: the side navigation and the search."""

import pytest
from playwright.sync_api import expect

from tests.chapters import NAMES
from tests.site.visiting import hosting, visitor

pytestmark = pytest.mark.slow
# The chapters are those that the formula sheet gives for these terms.
FIRST_RESULTS = {
    "Youden": "04_",
    "specificity": "00_",
    "prevalence": "00_",
    "kappa": "03_",
    "AUC": "04_",
    "macro": "06_",
    "average precision": "07_",
    "Brier": "08_",
    "bootstrap": "09_",
    "p-value": "09_",
    "McNemar": "13_",
    "formula sheet": "formula_sheet",
    "Termux": "guides/termux",
    "Gradescope": "guides/grading",
}


def search(page, words):
    """The pages that are found, in order."""
    box = page.get_by_role("textbox", name="Search")
    results = page.locator(".md-search-result__item > a:first-child")
    box.fill("")
    box.press("End")  # the theme searches when a key is let go
    expect(results).to_have_count(0)
    box.fill(words)
    box.press("End")
    expect(results.first).to_be_visible()
    return results.evaluate_all("links => links.map(link => link.href)")


def test_the_search_gives_first_the_chapter_that_explains_a_term(address):
    with visitor() as page:
        page.goto(address)
        for words, start in FIRST_RESULTS.items():
            assert search(page, words)[0].startswith(address + start), words

        found = [link.removeprefix(address) for link in search(page, "Youden")]
        are_guides = [link.startswith("guides/") for link in found]
        assert any(are_guides) and are_guides == sorted(are_guides)
        sheet = page.locator(".md-search-result__item", has_text="Formula sheet and glossary")
        expect(sheet).to_contain_text("Youden's J")
        expect(sheet).not_to_contain_text("Brier")  # one row is quoted, and not the whole table


def test_a_phone_lists_every_chapter_and_folds_the_guides_away(address):
    with visitor(width=360, height=700) as page:
        page.goto(f"{address}{NAMES[4]}.html")
        page.locator('.md-header [for="__drawer"]').click()
        contents = page.get_by_role("navigation", name="Contents", exact=True)
        links = contents.locator("a:visible")
        pages = links.evaluate_all("links => links.map(link => link.getAttribute('href'))")
        wanted = ["index", "review", "your_work", "primer", *NAMES, "formula_sheet", "scikit_learn"]
        assert pages == [f"{name}.html" for name in wanted]
        targets = page.locator(".site-nav :is(a, summary):visible, .md-header__button:visible")
        assert min(targets.evaluate_all("all => all.map(one => one.offsetHeight)")) >= 44

        contents.get_by_text("Teachers and authors").click()
        contents.get_by_role("link", name="Setting and grading homework").click()
        expect(page).to_have_url(f"{address}guides/grading.html")


def test_the_site_follows_the_device_from_light_to_dark(address):
    with visitor() as page:
        for device, scheme in [("light", "default"), ("dark", "slate")]:
            page.emulate_media(color_scheme=device)
            page.goto(address)
            expect(page.locator("body")).to_have_attribute("data-md-color-scheme", scheme)


def test_the_largest_chapter_and_the_search_together_are_within_the_budget(site):
    largest = max(NAMES, key=lambda name: (site / f"{name}.html").stat().st_size)
    with hosting(site) as server, visitor() as page:
        # The worker that keeps pages for use offline would fetch each file a second time.
        page.add_init_script("navigator.serviceWorker.register = () => new Promise(() => {})")
        page.goto(f"{server.address}{largest}.html")
        search(page, "recall")
        assert server.sent < 1_500_000
