"""Parsed Markdown as plain text, for a terminal."""

import re
import textwrap

from labkit.display.latex import formula_as_text
from labkit.display.markdown import Token
from labkit.display.python_code import fold_python
from labkit.display.tables import Table
from labkit.display.text import wrap, wrap_code

UNDERLINES = {1: "═", 2: "─"}  # by a heading's level; deeper headings get dots
WEB_ADDRESS = re.compile(r"(?:https?://|mailto:)\S+", re.IGNORECASE)


def blocks_as_text(blocks: list[Token], width: int, gap: str = "\n\n") -> str:
    shown = [block for block in blocks if block["type"] != "blank_line"]
    return gap.join(_block(block, width) for block in shown)


def line_as_text(pieces: list[Token]) -> str:
    """Code keeps its backticks, and a link is followed by its address. Other markup is dropped."""
    text = "".join(_piece(piece) for piece in pieces)
    return " ".join(text.split())  # one space between words


def table_of(block: Token) -> Table:
    def cells_in(row: Token) -> list[str]:
        return [line_as_text(cell["children"]) for cell in row["children"]]

    head, body = block["children"]
    return Table(cells_in(head), [cells_in(row) for row in body["children"]])


def _block(block: Token, width: int) -> str:
    match block["type"]:
        case "heading":
            title = wrap(line_as_text(block["children"]), width)
            underline = UNDERLINES.get(block["attrs"]["level"], "·") * min(width, len(title))
            return f"\n{title}\n{underline}"
        case "block_code":
            code = block["raw"].strip("\n")
            is_python = block.get("attrs", {}).get("info") == "python"
            return fold_python(code, width) if is_python else wrap_code(code, width)
        case "block_quote":
            quoted = blocks_as_text(block["children"], width - 2)
            return "\n".join(f"│ {line}".rstrip() for line in quoted.splitlines())
        case "displayed_formula":
            formula = " ".join(formula_as_text(block["raw"]).split())
            return wrap(formula, width, "  ", "    ")
        case "list":
            return _list(block, width)
        case "table":
            return table_of(block).text(width)
        case "thematic_break":
            return "─" * width
        case "paragraph" | "block_text":
            return _paragraph(line_as_text(block["children"]), width)
        case _:
            return wrap_code(block.get("raw", ""), width, indent="")


def _paragraph(text: str, width: int) -> str:
    """A web address that is too long for a line stays whole, so that it can be opened or copied."""
    has_address = WEB_ADDRESS.search(text) is not None
    return textwrap.fill(text, width, break_long_words=not has_address, break_on_hyphens=False)


def _list(block: Token, width: int) -> str:
    gap = "\n" if block["tight"] else "\n\n"  # a tight list has no blank lines between its items
    items = []
    for number, item in enumerate(block["children"], block["attrs"].get("start", 1)):
        marker = f"{number}. " if block["attrs"]["ordered"] else "- "
        indent = " " * len(marker)
        text = blocks_as_text(item["children"], width - len(marker), gap)
        indented = textwrap.indent(text, indent)
        items.append(marker + indented.removeprefix(indent))  # the marker replaces the first indent
    return gap.join(items)


def _piece(piece: Token) -> str:
    match piece["type"]:
        case "codespan":
            return f"`{piece['raw']}`"
        case "formula":
            return formula_as_text(piece["raw"])
        case "softbreak" | "linebreak":
            return " "
        case "emphasis" | "strong":
            return "".join(map(_piece, piece["children"]))
        case "link" | "image":
            return _link(line_as_text(piece["children"]), piece["attrs"]["url"])
        case _:
            return piece["raw"]


def _link(words: str, address: str) -> str:
    if address == words or address.startswith("#"):  # "#" leads to a place on the same page
        return words
    return f"{words} ({address})"
