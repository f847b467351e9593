"""A whole HTML page, which loads nothing and runs nothing."""

from collections.abc import Iterable
from html import escape

# labkit recognises its own pages by this beginning. Never change it: stored pages begin with it.
SIGNATURE = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="generator" content="labkit">'
)
HEAD = """\
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 54em; margin: 1.5em auto; padding: 0 1em;
  overflow-wrap: break-word }
h1 { font-size: 1.5em; line-height: 1.25 }
h2 { font-size: 1.25em; margin: 1.6em 0 .5em }
h3 { font-size: 1em; margin: 1.3em 0 .4em }
h1, h2, h3 { break-after: avoid }
pre, table { font-size: .85em }
li { padding: .15em 0 }
@media print { figure table { font-size: 11px !important } }
</style>"""


def page(title: str, parts: Iterable[str]) -> str:
    """The title is text, and the parts are HTML."""
    title = escape(title)
    top = [SIGNATURE, HEAD, f"<title>{title}</title>", f"<h1>{title}</h1>"]
    return "\n".join([*top, *parts, "</html>\n"])
