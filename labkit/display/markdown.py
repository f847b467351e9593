"""Read Markdown with mistune, and tell a formula's dollar signs from a price's.

Our Markdown is CommonMark with tables and formulas, and with two changes. An underscore never
marks emphasis, because names such as `__len__` appear in error messages. HTML is ordinary text.
"""

import re
from functools import cache
from typing import Any

import mistune

Token = dict[str, Any]  # a node of mistune's tree: its "type", and its "raw" text or "children"

# One character of a formula: an escaped character, or anything but a dollar sign or a backtick.
# A formula does not continue past a blank line.
_IN_FORMULA = r"(?:\\.|(?!\n\s*\n)[^$\\`])"
DISPLAYED_FORMULA = rf"\$\${_IN_FORMULA}+\$\$"
# This is Pandoc's rule: there is no space just inside either dollar sign, and no digit follows the
# second. So neither "$41 or $707" nor "$5-$10" is a formula.
INLINE_FORMULA = rf"\$(?!\s){_IN_FORMULA}+(?<!\s)\$(?!\d)"
# Code starts and ends with the same number of backticks.
CODE = r"(?P<backticks>`+)(?s:.+?)(?P=backticks)"
# Jupyter looks for formulas twice. The backslash stops its search of the Markdown, and the element
# stops its search of the finished page.
NOTEBOOK_DOLLAR = r"<span>\$</span>"


def parse(markdown: str) -> list[Token]:
    """The paragraphs, lists, tables and other blocks."""
    blocks: Any = _parser()(markdown)
    return blocks


def parse_line(markdown: str) -> list[Token]:
    """The pieces of one line. A line that starts with "1." or "-" is not taken for a list."""
    return _parser().inline(markdown.strip(), {"ref_links": {}})


def with_prices_protected(markdown: str) -> str:
    """For a notebook's Markdown cell. Jupyter takes any two dollar signs for a formula."""
    # Code and formulas are matched first, so that the dollar signs inside them are skipped.
    left_alone = "|".join([CODE, re.escape(NOTEBOOK_DOLLAR), DISPLAYED_FORMULA, INLINE_FORMULA])

    def protect(match: re.Match[str]) -> str:
        return NOTEBOOK_DOLLAR if match["dollar"] else match[0]

    return re.sub(rf"{left_alone}|(?P<dollar>\\?\$)", protect, markdown)


@cache
def _parser() -> mistune.Markdown:
    parser = mistune.create_markdown(renderer=None, plugins=["table"])
    block, inline = parser.block, parser.inline
    # Formulas are looked for before lists, because a line of a formula may start with "-" or "+".
    formula_alone = rf"^ *{DISPLAYED_FORMULA} *$"
    block.register("displayed_formula", formula_alone, _formula_block, before="list")
    for rules in (block.block_quote_rules, block.list_rules):
        rules.insert(0, "displayed_formula")
    for rules in (block.rules, block.block_quote_rules, block.list_rules):
        rules.remove("raw_html")
    any_formula = f"{DISPLAYED_FORMULA}|{INLINE_FORMULA}"
    inline.register("formula", any_formula, _formula, before="codespan")
    # This rule takes every underscore, so the rule for emphasis never sees one.
    inline.register("underscores", "_+", _underscores, before="emphasis")
    return parser


# mistune calls these on each match. They add a token, and return the place to go on from.


def _formula_block(parser: object, match: re.Match[str], state: mistune.BlockState) -> int:
    latex = match[0].strip().removeprefix("$$").removesuffix("$$")
    state.append_token({"type": "displayed_formula", "raw": latex})
    return match.end() + 1  # after the end of the line


def _formula(parser: object, match: re.Match[str], state: mistune.InlineState) -> int:
    dollars = "$$" if match[0].startswith("$$") else "$"
    latex = match[0].removeprefix(dollars).removesuffix(dollars)
    state.append_token({"type": "formula", "raw": latex})
    return match.end()


def _underscores(parser: object, match: re.Match[str], state: mistune.InlineState) -> int:
    state.append_token({"type": "underscores", "raw": match[0]})
    return match.end()
