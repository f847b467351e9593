"""What the search gives first. MkDocs loads this file as a hook, and calls `on_page_context`.

A learner who looks for a term should find the section that explains it, then other chapters that
use it, then the formula sheet, and the guides last.
"""

import re
from copy import copy
from typing import Any

from mkdocs.plugins import event_priority

from labkit_teach.site.navigation import LEARNERS_GUIDES, is_for_teachers

# A page's matches are multiplied by its weight. The theme counts a match in a heading as 1,000 in
# the text, and a match in a tag as 1,000 in a heading. So the weights must be far apart too.
CHAPTER_WEIGHT = 1.0
OTHER_PAGE_WEIGHT = 1e-2
LEARNERS_GUIDE_WEIGHT = 1e-5
TEACHERS_GUIDE_WEIGHT = 1e-9
# A term is in bold where a chapter explains it. Other bold text is long, or has punctuation.
BOLD_TERM = re.compile(r"<strong>([^<.,:?]{1,40})</strong>")
SECTION_HEADING = re.compile(r'<h[2-6]\b[^>]*\bid="([^"]+)"')
# Every page fetches the whole index. Blocks of code would be a sixth of it, and their names are
# also in the text that explains them.
CODE_BLOCK = re.compile(r"<pre\b.*?</pre>", re.DOTALL)


@event_priority(50)  # before the theme's search plugin, which has 0
def on_page_context(context: Any, *, page: Any, config: Any, nav: Any) -> None:
    """Add a copy of the page to the search's index, in place of the page itself."""
    weight = _weight_of(page.file.src_uri)
    searched = copy(page)
    searched.meta = page.meta | {"search": {"boost": weight} | page.meta.get("search", {})}
    searched.content = _with_rows_as_paragraphs(page.content)
    page.meta["search"] = {"exclude": True}

    index = config.plugins["material/search"].search_index
    earlier_entries = len(index.entries)
    index.add_entry_from_context(searched)
    terms = _terms_by_section(page.content) if weight == CHAPTER_WEIGHT else {}
    # If two chapters have a term in bold, the earlier one explains it and the later one recalls it.
    known = {tag.lower() for entry in index.entries[:earlier_entries] for tag in entry["tags"]}
    for entry in index.entries[earlier_entries:]:
        _, _, section = entry["location"].partition("#")
        if section:
            entry["tags"] = [term for term in terms.get(section, []) if term.lower() not in known]
        else:
            entry["tags"] = [page.title]
        entry["text"] = CODE_BLOCK.sub("", entry["text"])
        if weight == TEACHERS_GUIDE_WEIGHT:
            entry["text"] = ""  # learners fetch the whole index, so it holds only the headings


def _weight_of(file: str) -> float:
    if is_for_teachers(file):
        return TEACHERS_GUIDE_WEIGHT
    if file in LEARNERS_GUIDES:
        return LEARNERS_GUIDE_WEIGHT
    if re.match(r"\d\d_", file):
        return CHAPTER_WEIGHT
    return OTHER_PAGE_WEIGHT


def _terms_by_section(html: str) -> dict[str, list[str]]:
    """The bold terms under each heading, by the heading's ID."""
    _, *pieces = SECTION_HEADING.split(html)
    sections = zip(pieces[::2], pieces[1::2], strict=True)
    return {section: BOLD_TERM.findall(content) for section, content in sections}


def _with_rows_as_paragraphs(html: str) -> str:
    """A result quotes the paragraph that matches. Without this, it would quote a whole table."""
    html = re.sub(r"</t[dh]>\s*<t[dh]\b[^>]*>", " · ", html)
    html = re.sub(r"</?t[dh]\b[^>]*>", "", html)
    return re.sub(r"<(/?)tr\b[^>]*>", r"<\1p>", html)
