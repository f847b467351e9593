"""Prose that is written in Markdown, and shown in a cell's output, a widget or a terminal."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from labkit.display import palette
from labkit.display.markdown import parse, parse_line
from labkit.display.markdown_html import blocks_as_html, line_as_html
from labkit.display.markdown_text import blocks_as_text, line_as_text
from labkit.display.view import View


@dataclass(frozen=True, repr=False)
class Note(View):
    """A few paragraphs of Markdown, beside a bar whose colour gives the tone."""

    body: str
    tone: str = "plain"  # a key of palette.TONES, or "none" for no bar

    def text(self, width: int) -> str:
        return to_text(self.body, width)

    def html(self) -> str:
        colour = palette.TONES.get(self.tone)
        bar = f"border-left:4px solid {colour};padding-left:.7em;" if colour else ""
        return f'<div style="{bar}line-height:1.45;max-width:46em">{to_html(self.body)}</div>'


def to_html(markdown: str) -> str:
    return blocks_as_html(parse(markdown))


def to_text(markdown: str, width: int) -> str:
    return blocks_as_text(parse(markdown), width)


def inline_html(markdown: str) -> str:
    """One line, such as an option or a status. A link is written out, and cannot be clicked."""
    return line_as_html(parse_line(markdown), live_links=False)


def plain_line(markdown: str) -> str:
    """For a button or a label, which show no markup at all."""
    return line_as_text(parse_line(markdown)).replace("`", "")


def folded(options: Sequence[str], answer_html: str) -> str:
    """HTML that lists the options, and hides the answer until the reader opens it."""
    listed = ""
    if options:
        items = "".join(f"<li>{inline_html(option)}</li>" for option in options)
        listed = f"<ul>{items}</ul>"
    invitation = "Settle on an answer, then open this"
    summary = f'<summary style="cursor:pointer;display:list-item">{invitation}</summary>'
    return f'{listed}<details style="margin-bottom:1em">{summary}{answer_html}</details>'


def fenced(code: str, language: str = "") -> str:
    """A block of code, in a fence that is longer than any run of backticks in the code."""
    longest_run = max(map(len, re.findall("`+", code)), default=0)
    fence = "`" * max(3, longest_run + 1)
    return f"{fence}{language}\n{code}\n{fence}"
