"""What the search gives first. MkDocs loads this file as a hook, and calls its `on_` functions."""

import re
from copy import copy
from typing import Any

from mkdocs.plugins import event_priority

from labkit_teach.site.navigation import LEARNERS_GUIDES, is_for_teachers

# A page's matches are multiplied by its weight. A match in a heading counts 1,000 times as much as
# one in the text, so the weights are far apart: a guide's heading must not beat a chapter's text.
CHAPTER_WEIGHT = 1.0
OTHER_PAGE_WEIGHT = 1e-2  # the formula sheet names every term, but a chapter explains it
LEARNERS_GUIDE_WEIGHT = 1e-5
TEACHERS_GUIDE_WEIGHT = 1e-9


@event_priority(50)  # before the theme's search plugin, which has 0
def on_page_context(context: Any, *, page: Any, config: Any, nav: Any) -> None:
    """Give the search a copy of the page, with its weight, in place of the page itself."""
    searched = copy(page)
    settings = {"boost": weight_of(page.file.src_uri)} | page.meta.get("search", {})
    searched.meta = page.meta | {"search": settings}
    searched.content = _with_rows_as_paragraphs(page.content)
    config.plugins["material/search"].search_index.add_entry_from_context(searched)
    page.meta["search"] = {"exclude": True}


def weight_of(file: str) -> float:
    if is_for_teachers(file):
        return TEACHERS_GUIDE_WEIGHT
    if file in LEARNERS_GUIDES:
        return LEARNERS_GUIDE_WEIGHT
    if re.match(r"\d\d_", file):
        return CHAPTER_WEIGHT
    return OTHER_PAGE_WEIGHT


def _with_rows_as_paragraphs(html: str) -> str:
    """A result quotes the paragraph that matches. Without this, it would quote a whole table."""
    html = re.sub(r"</t[dh]>\s*<t[dh]\b[^>]*>", " · ", html)
    html = re.sub(r"</?t[dh]\b[^>]*>", "", html)
    return re.sub(r"<(/?)tr\b[^>]*>", r"<\1p>", html)
