"""Parsed Markdown as HTML that carries its own styles, runs nothing and loads nothing."""

from html import escape

from labkit.display.latex import formula_as_text
from labkit.display.markdown import Token
from labkit.display.markdown_text import WEB_ADDRESS, line_as_text, table_of

BLOCK_STYLE = "margin:.4em 0"
PRE_STYLE = f"{BLOCK_STYLE};white-space:pre-wrap;word-break:break-word"
QUOTE_STYLE = f"{BLOCK_STYLE};padding-left:.7em;border-left:3px solid #8888"
CODE_STYLE = "background:#8882;color:inherit;padding:0 .2em;overflow-wrap:anywhere"


def blocks_as_html(blocks: list[Token]) -> str:
    return "".join(map(_block, blocks))


def line_as_html(pieces: list[Token], *, live_links: bool = True) -> str:
    return "".join(_piece(piece, live_links) for piece in pieces)


def _block(block: Token) -> str:
    match block["type"]:
        case "blank_line":
            return ""
        case "paragraph":
            return f'<p style="{BLOCK_STYLE}">{line_as_html(block["children"])}</p>'
        case "block_text":  # the text of a list's item
            return line_as_html(block["children"])
        case "heading":  # in bold, so that it does not join the outline of the page around it
            return f'<p style="{BLOCK_STYLE}"><b>{line_as_html(block["children"])}</b></p>'
        case "block_quote":
            return f'<div style="{QUOTE_STYLE}">{blocks_as_html(block["children"])}</div>'
        case "displayed_formula":
            formula = escape(formula_as_text(block["raw"]), quote=False)
            return f'<p style="{BLOCK_STYLE};padding-left:1.5em">{formula}</p>'
        case "list":
            return _list(block)
        case "table":
            return table_of(block).html()
        case "thematic_break":
            return "<hr>"
        case _:  # a block of code
            code = block["raw"].strip("\n")
            return f'<pre style="{PRE_STYLE}">{escape(code)}</pre>'


def _list(block: Token) -> str:
    items = "".join(f"<li>{blocks_as_html(item['children'])}</li>" for item in block["children"])
    if block["attrs"]["ordered"]:
        start = block["attrs"].get("start", 1)
        return f'<ol start="{start}" style="{BLOCK_STYLE}">{items}</ol>'
    return f'<ul style="{BLOCK_STYLE}">{items}</ul>'


def _piece(piece: Token, live_links: bool) -> str:
    inside = line_as_html(piece.get("children", []), live_links=live_links)
    match piece["type"]:
        case "codespan":
            return f'<code style="{CODE_STYLE}">{escape(piece["raw"], quote=False)}</code>'
        case "formula":
            return escape(formula_as_text(piece["raw"]), quote=False)
        case "softbreak":
            return "\n"
        case "linebreak":
            return "<br>"
        case "emphasis":
            return f"<i>{inside}</i>"
        case "strong":
            return f"<b>{inside}</b>"
        case "link" if live_links and WEB_ADDRESS.fullmatch(piece["attrs"]["url"]):
            address = escape(piece["attrs"]["url"])
            return f'<a href="{address}" target="_blank" rel="noopener noreferrer">{inside}</a>'
        case "link" | "image":  # written out as words and an address, so that nothing is loaded
            return escape(line_as_text([piece]), quote=False)
        case _:
            return escape(piece["raw"], quote=False)
