"""The course's small dialect of Markdown and LaTeX, for places that render neither."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass

from labkit.display import palette
from labkit.display.python_code import fold_python
from labkit.display.tables import Table
from labkit.display.text import wrap, wrap_code
from labkit.display.view import View

SYMBOLS = {
    "alpha": "α", "beta": "β", "gamma": "γ", "kappa": "κ", "pi": "π", "sigma": "σ", "Delta": "Δ",
    "times": "×", "cdot": "·", "pm": "±", "approx": "≈", "ge": "≥", "le": "≤", "ne": "≠",
    "to": "→", "infty": "∞", "sum": "Σ", "dots": "…", "ln": "ln", "min": "min", "max": "max",
    "left": "", "right": "", "quad": " ", "qquad": "  ", ",": " ", ";": " ", "%": "%",
}  # fmt: skip
PRE_STYLE = "margin:.4em 0;white-space:pre-wrap;word-break:break-word"
CODE_STYLE = "background:#8882;color:inherit;padding:0 .2em;overflow-wrap:anywhere"


@dataclass(frozen=True, repr=False)
class Note(View):
    """A few paragraphs with `code`, **bold** and fenced blocks, beside a bar coloured by tone."""

    body: str
    tone: str = "plain"  # one of the palette's, or "none" for no bar

    def text(self, width: int) -> str:
        return to_text(self.body, width)

    def html(self) -> str:
        colour = palette.TONES.get(self.tone)
        bar = f"border-left:4px solid {colour};padding-left:.7em;" if colour else ""
        return f'<div style="{bar}line-height:1.45;max-width:46em">{to_html(self.body)}</div>'


def inline_html(text: str) -> str:
    pieces = text.split("`")
    pieces[::2] = [_emphasised(html.escape(_unlinked(piece), quote=False)) for piece in pieces[::2]]
    pieces[1::2] = [
        f'<code style="{CODE_STYLE}">{html.escape(piece, quote=False)}</code>'
        for piece in pieces[1::2]
    ]
    return "".join(pieces)


def to_html(markdown: str) -> str:
    return "".join(
        _block_html(block)
        if language is None
        else f'<pre style="{PRE_STYLE}">{html.escape(block)}</pre>'
        for language, block in _blocks(markdown)
    )


def to_text(markdown: str, width: int) -> str:
    layouts = {None: _block_text, "python": fold_python}
    return "\n\n".join(
        layouts.get(language, wrap_code)(block, width) for language, block in _blocks(markdown)
    )


def folded(options: Sequence[str], answer: str) -> str:
    """HTML that lists the options, and keeps the answer's HTML shut until it is asked for."""
    items = "".join(f"<li>{inline_html(option)}</li>" for option in options)
    return (
        f'{items and f"<ul>{items}</ul>"}<details style="margin-bottom:1em">'
        '<summary style="cursor:pointer;display:list-item">Settle on an answer, then open this'
        f"</summary>{answer}</details>"
    )


def plain_line(markdown: str) -> str:
    """For a button or a label, which show no markup at all."""
    return _without_markup(markdown).replace("`", "")


def fenced(code: str, language: str = "") -> str:
    """A block of code, in a fence that is longer than any run of backticks in it."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code}\n{fence}"


def _blocks(markdown: str) -> list[tuple[str | None, str]]:
    """Split into (the language of code, or None for prose; text) at fences and blank lines."""
    blocks: list[tuple[str | None, str]] = []
    # The parts come as prose, fence, language, code, prose...
    parts = re.split(r"(?ms)^(`{3,})(\w*)$(.*?)^\1$", markdown)
    for index, part in enumerate(parts):
        if index % 4 == 3:
            blocks.append((parts[index - 1], part.strip("\n")))
        elif index % 4 == 0:
            blocks += [(None, text.strip()) for text in part.split("\n\n") if text.strip()]
    return blocks


def _block_html(block: str) -> str:
    if block.startswith("|"):
        return _table(block).html()
    if block.startswith("- "):
        items = "".join(f"<li>{inline_html(item)}</li>" for item in block[2:].split("\n- "))
        return f'<ul style="margin:.4em 0">{items}</ul>'
    indent = ";padding-left:1.5em" if block.startswith("$$") else ""
    return f'<p style="margin:.4em 0{indent}">{inline_html(block)}</p>'


def _table(block: str) -> Table:
    rows = [[_without_markup(cell) for cell in row.split("|")[1:-1]] for row in block.splitlines()]
    return Table(rows[0], rows[2:])


def _block_text(block: str, width: int) -> str:
    if heading := re.match(r"(#+) (.*)", block):
        title = wrap(_without_markup(heading[2]), width)
        rule = {1: "═", 2: "─"}.get(len(heading[1]), "·") * min(width, len(title))
        return f"\n{title}\n{rule}"
    if block.startswith("|"):
        return _table(block).text(width)
    if block.startswith(">"):
        quoted = to_text(re.sub(r"^> ?", "", block, flags=re.MULTILINE), width - 2)
        return "\n".join(f"│ {line}".rstrip() for line in quoted.splitlines())
    if block.startswith("$$"):
        return wrap(_without_markup(block), width, "  ", "    ")
    items = re.split(r"\n(?=- |\d+\. )", block)
    return "\n".join(
        wrap(_without_markup(item), width, hanging=" " * len(re.findall(r"^- |^\d+\. |^", item)[0]))
        for item in items
    )


def _without_markup(text: str) -> str:
    pieces = text.split("`")
    for index in range(0, len(pieces), 2):
        piece = _unlinked(pieces[index])
        pieces[index] = re.sub(r"\*\*|(?<![\w*])\*(?=\S)|(?<=\S)\*(?![\w*])", "", piece)
    return " ".join("`".join(pieces).split())


def _unlinked(text: str) -> str:
    """Formulas as plain text, and links as their words."""
    text = re.sub(r"\$\$?([^$]+)\$\$?", lambda match: _formula(match[1]), text)
    return re.sub(r"\[([^]]+)]\([^)]+\)", r"\1", text)


def _emphasised(text: str) -> str:
    text = re.sub(r"(?s)\*\*(.+?)\*\*", r"<b>\1</b>", text)
    return re.sub(r"(?<![\w*])\*(?=\w)([^*]+)(?<=\S)\*(?![\w*])", r"<i>\1</i>", text)


def _formula(latex: str) -> str:
    text = re.sub(r"\\([A-Za-z]+|.)", lambda match: SYMBOLS.get(match[1], match[0]), latex)
    text = text.replace("{,}", ",").replace("^2", "²")
    group = r"\{([^{}]*)\}"
    previous = None
    while text != previous:  # innermost braces first
        previous = text
        text = re.sub(r"\\(?:text|mathrm)" + group, r"\1", text)
        text = re.sub(r"_" + group, r"_\1", text)
        text = re.sub(r"\^" + group, lambda match: f"^{_bracket(match[1])}", text)
        text = re.sub(r"\\sqrt" + group, lambda match: f"√{_bracket(match[1])}", text)
        text = re.sub(
            r"\\[dt]?frac" + group + group,
            lambda match: f"{_bracket(match[1])} / {_bracket(match[2])}",
            text,
        )
    return re.sub(r"\bF_", "F", text)


def _bracket(term: str) -> str:
    return term if re.fullmatch(r"[\w.,²]+", term) else f"({term})"
