"""Markdown as text and as HTML: prices, formulas, links, and text that only looks like markup."""

import pytest
from bs4 import BeautifulSoup

from labkit.display.markdown import with_prices_protected
from labkit.display.prose import fenced, inline_html, plain_line, to_html, to_text

PRICES = [
    "It costs $41 or loses $707",
    "From $5-$10 a night",
    "US$5, or US$7.",
    "5$ here and 10$ there",
    "A lone $ sign",
]


def page(html):
    return BeautifulSoup(html, "html.parser")


def every_form(markdown):
    """What a reader sees in a terminal, in a note, in an option and on a button."""
    as_html = [to_html(markdown), inline_html(markdown)]
    return {to_text(markdown, 200), plain_line(markdown), *(page(html).text for html in as_html)}


@pytest.mark.parametrize("text", PRICES)
def test_a_price_stays_a_price(text):
    assert every_form(text) == {text}


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        (r"It costs \$5", "It costs $5"),
        (r"\$x\$", "$x$"),
        (
            r"At $5 a miss, $\beta^2$ is 4 and $1 - p$ is 0.2",
            "At $5 a miss, β² is 4 and 1 - p is 0.2",
        ),
        (r"$c = \$5$ a miss", "c = $5 a miss"),
        ("A formula $a +\nb$ may be wrapped", "A formula a + b may be wrapped"),
    ],
)
def test_formulas_and_dollar_signs_can_share_a_sentence(markdown, shown):
    assert {" ".join(form.split()) for form in every_form(markdown)} == {shown}


def test_a_displayed_formula_is_not_taken_for_a_list():
    assert to_text("Then\n\n$$a\n+ b\n- c$$\n\nis all.", 40) == "Then\n\n  a + b - c\n\nis all."


@pytest.mark.parametrize(
    "text",
    [
        "'int' object has no attribute '__len__'",
        "my_f1 and _private_ names",
        "<b>bold</b> & <script>alert(1)</script> &amp;",
        "<div>\nstill text",
        "2 * 3 * 4, and x[0] or y[1]",
    ],
)
def test_text_that_only_looks_like_markup_stays_text(text):
    assert {" ".join(form.split()) for form in every_form(text)} == {" ".join(text.split())}
    assert [tag.name for tag in page(to_html(text)).find_all()] == ["p"]


def test_code_is_shown_exactly():
    code = r"a < b & c$d$ **e** \n"
    assert page(to_html(f"`{code}`")).code.text == code
    assert page(to_html(fenced(f"```\n{code}"))).pre.text == f"```\n{code}"
    assert to_text(f"`{code}`", 80) == f"`{code}`"


def test_a_link_keeps_its_address():
    address = "https://example.org/a_long_page_name/that_does_not_fit_a_line?x=1&y=2"
    markdown = f"See [the **notes**]({address}) first."
    assert to_text(markdown, 30).splitlines() == ["See the notes", f"({address})", "first."]
    link = page(to_html(markdown)).a
    assert (link["href"], link.text) == (address, "the notes")
    assert to_text("<https://example.org>", 80) == "https://example.org"


def test_a_single_line_shows_a_links_address_and_has_nothing_to_click():
    """An instructor's summary quotes students' error messages in this form."""
    assert inline_html("[here](https://example.org)") == "here (https://example.org)"


@pytest.mark.parametrize(
    "markdown",
    ["[a](javascript:alert)", "[a](data:text/html,x)", "![a](https://example.org/a.png)"],
)
def test_nothing_is_run_or_loaded(markdown):
    assert [tag.name for tag in page(to_html(markdown)).find_all()] == ["p"]


def test_lists_keep_their_numbers_and_their_depth():
    markdown = "3. one two three four\n   - inner\n4. five"
    assert to_text(markdown, 16) == "3. one two three\n   four\n   - inner\n4. five"
    listed = page(to_html(markdown)).ol
    assert (listed["start"], listed.select_one("li ul li").text) == ("3", "inner")


def test_a_table_keeps_its_prices_and_its_bars():
    markdown = "| error | cost |\n|---|---|\n| miss | $707 |\n| a \\| b | $41 |"
    cells = [cell.text for cell in page(to_html(markdown)).select("td")]
    assert cells == ["miss", "$707", "a | b", "$41"]


@pytest.mark.parametrize("text", [*PRICES, r"It costs \$5 or \$6"])
def test_every_price_is_protected_in_a_notebook_and_only_once(text):
    protected = with_prices_protected(text)
    assert protected == text.replace(r"\$", "$").replace("$", r"<span>\$</span>")
    assert with_prices_protected(protected) == protected


@pytest.mark.parametrize(
    "markdown",
    [r"$\beta$ and $1 - p$", "$$a\n+ b$$", "`$5 or $6`", "```sh\necho $A\n\necho $B\n```"],
)
def test_formulas_and_code_are_left_alone_in_a_notebook(markdown):
    assert with_prices_protected(markdown) == markdown
