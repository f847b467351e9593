"""A course's pages, `src/*.md`. A page that needs a missing package becomes a read-only copy."""

import json
import re
import sys
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from labkit.practice.course import Course
from labkit.reading import read_whole

START_PAGE = "start_here"
# Every platform has these, even a phone or a browser.
COMMON_PACKAGES = {"labkit", "numpy", *sys.stdlib_module_names}
NOTICE = (
    "> **This copy is to read, and not to run.** Its code imports {}, which this Python lacks. "
    "Each result is shown under its code."
)


def page_names(course: Course) -> list[str]:
    # A hidden file is no page. For example, Emacs makes `.#NAME.md` while it edits one.
    return sorted(path.stem for path in course.sources.glob("[!.]*.md"))


def reading_order(course: Course) -> list[str]:
    """The start page, the pages that it links to before any chapter, the chapters, and the rest."""
    pages, chapters = page_names(course), course.chapter_names()
    links = []
    if START_PAGE in pages:
        links = [START_PAGE, *re.findall(r"\]\((\w+)\.ipynb", _source(course, START_PAGE))]
    before_chapters = takewhile(lambda name: name not in chapters, links)
    without_repeats = dict.fromkeys([*before_chapters, *chapters, *links, *pages])
    return [name for name in without_repeats if name in pages or name in chapters]


def extra_packages(course: Course, name: str) -> list[str]:
    """The packages that a page imports, and that some platforms do not have."""
    code_blocks = re.findall(r"^```python.*?^```", _source(course, name), re.MULTILINE | re.DOTALL)
    imported = re.findall(r"^(?:from|import) (\w+)", "".join(code_blocks), re.MULTILINE)
    return sorted(set(imported) - COMMON_PACKAGES)


def read_only_page(notebook: bytes, missing_packages: Sequence[str]) -> bytes:
    """The built page with every cell as Markdown. Otherwise Run All would erase the results."""
    page = json.loads(notebook)
    # A code cell with a tag only sets the page up, so it is left out.
    texts = [
        _as_markdown(cell)
        for cell in page["cells"]
        if cell["cell_type"] == "markdown" or not cell["metadata"].get("tags")
    ]
    title, _, opening = texts[0].partition("\n")
    *others, last = [f"`{name}`" for name in missing_packages]
    notice = NOTICE.format(f"{', '.join(others)} and {last}" if others else last)
    texts[0] = f"{title}\n\n{notice}\n{opening}"
    page["cells"] = [
        {"cell_type": "markdown", "id": f"cell-{index}", "metadata": {}, "source": text}
        for index, text in enumerate(texts)
    ]
    return json.dumps(page, indent=1).encode() + b"\n"


def _as_markdown(cell: dict[str, Any]) -> str:
    source = "".join(cell["source"])
    if cell["cell_type"] == "markdown":
        return source
    blocks = [f"```python\n{source}\n```"]
    for output in cell.get("outputs", ()):
        lines = output.get("text") or output.get("data", {}).get("text/plain", "")
        text = "".join(lines).rstrip()
        blocks.append(f"```text\n{text}\n```")
    return "\n\n".join(blocks)


def _source(course: Course, name: str) -> str:
    return read_whole(course.sources / f"{name}.md").decode()
