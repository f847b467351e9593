"""What makes a notebook stand alone on Colab: labkit in its first cell, and links that work."""

import re
import subprocess
from collections.abc import Mapping

from labkit.practice.course import Course, bundled
from labkit_teach.building.set_up_cells import carrying
from labkit_teach.building.sources import Notebook, markdown_cell, tagged
from labkit_teach.bundling import needed_by, packed

LARGEST_NOTEBOOK = 1_000_000  # bytes
BADGE = "![Open in Colab](https://colab.research.google.com/assets/colab-badge.svg)"


def adapt(notebook: Notebook, course: Course, name: str, repository: str | None) -> None:
    """`name` is a chapter's or a page's."""
    if code := [cell.source for cell in notebook.cells if cell.cell_type == "code"]:
        chapter = course.chapter(name) if name in course.chapter_names() else None
        archive = packed(needed_by(course, code, chapter))
        is_own = chapter is not None and name not in bundled().chapter_names()
        tagged(notebook, "setup").source = carrying(archive, name if is_own else None)
    add_links(notebook, name, repository)


def add_links(notebook: Notebook, name: str, repository: str | None) -> None:
    """Colab loads one notebook alone, so a link to another needs a whole address."""

    def link(match: re.Match[str]) -> str:
        if repository:
            return f"[{match[1]}]({address(repository, match[2])})"
        return f"{match[1]} (upload `{match[2]}.ipynb`)"

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"\[([^]]+)]\((\w+)\.ipynb\)", link, cell.source)
    if repository:
        notebook.cells.insert(0, markdown_cell(f"[{BADGE}]({address(repository, name)})"))


def index(titles: Mapping[str, str], repository: str | None) -> str:
    """The edition's README, from `{file name: chapter title}`."""
    if repository:
        how = "Open a chapter, then choose Runtime, Run all."
        opens = {name: f"[{BADGE}]({address(repository, name)})" for name in titles}
    else:
        how = "In Colab choose File, Upload notebook, and then Runtime, Run all."
        opens = {name: f"[{name}.ipynb]({name}.ipynb)" for name in titles}
    rows = "".join(f"| {title} | {opens[name]} |\n" for name, title in titles.items())
    return (
        f"# Classification metrics: the Colab edition\n\n{how} Each notebook stands alone.\n"
        f"To keep your answers, choose File, Save a copy in Drive. To keep your progress across "
        f"chapters, press the button for Google Drive at the top of a chapter. You need to press it "
        f"each time that Colab starts afresh.\n\n"
        f"| Chapter | Notebook |\n|---|---|\n{rows}"
    )


def address(repository: str, name: str) -> str:
    return f"https://colab.research.google.com/github/{repository}/blob/colab/{name}.ipynb"


def repository(given: str | None) -> str | None:
    """The `owner/name` given, or else that of a GitHub `origin`, or else None."""
    owner_and_name = r"[A-Za-z0-9-]+/[\w.-]+?"
    if given:
        if not re.fullmatch(owner_and_name, given):
            raise ValueError(f"The repository must be written owner/name, not {given!r}.")
        return given
    origin = subprocess.run(["git", "remote", "get-url", "origin"], capture_output=True, text=True)
    found = re.search(rf"[/@]github\.com[:/]({owner_and_name})(\.git)?/?$", origin.stdout.strip())
    return found[1] if found else None
