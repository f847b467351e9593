"""The site's page for each notebook of a course, and the copy of that notebook to download."""

import json
import multiprocessing
import re
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from labkit.lab.pages import START_PAGE, extra_packages, reading_order
from labkit.practice.course import Course
from labkit_teach.building import colab, editions, execution, sources
from labkit_teach.site.contents import without_dead_links
from labkit_teach.site.live_page import LivePage, live_page, review_page


def notebook_pages(course: Course, repository: str | None) -> dict[str, LivePage]:
    """A page for each chapter, for each other notebook but the start page, and for review."""
    names = [name for name in reading_order(course) if name != START_PAGE]
    pages = {name: _page_to_read(course, name) for name in names if not _can_run(course, name)}
    live_names = [name for name in names if name not in pages]
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as processes:
        written = processes.map(partial(live_page, course.folder), live_names)
        pages |= dict(zip(live_names, written, strict=True))
    for name, page in pages.items():
        markdown = without_dead_links(page.markdown, reading_order(course))
        title, _, rest = with_site_links(markdown).partition("\n")
        page.markdown = f"{title}\n\n{_other_ways(course, name, repository)}\n{rest}"
    return pages | {"review": review_page()}


def notebooks_to_download(course: Course, repository: str | None) -> dict[str, str]:
    """Each notebook that has code, by its path on the site. It carries labkit with it."""
    files = {}
    for name in reading_order(course):
        if name != START_PAGE and _has_code(course, name):
            notebook = _as_notebook(course, name)
            for cell in notebook.cells:
                if "prompt" in cell.metadata:  # a prompt is not in the source, which was checked
                    cell.source = without_dead_links(cell.source, reading_order(course))
            colab.adapt(notebook, course, name, repository)
            files[f"download/{name}.ipynb"] = editions.as_json(execution.tidy(notebook))
    return files


def with_site_links(markdown: str) -> str:
    """Point each link to a notebook at that notebook's page on the site."""
    markdown = markdown.replace(f"]({START_PAGE}.ipynb)", "](index.md)")
    return re.sub(r"\]\((\w+)\.ipynb(?=[#)])", r"](\1.md", markdown)


def _as_notebook(course: Course, name: str) -> sources.Notebook:
    if name in course.chapter_names():
        return sources.without_reveals(sources.read(course.chapter(name)))
    return sources.read_page(course, name)


def _has_code(course: Course, name: str) -> bool:
    if name in course.chapter_names():
        return True
    return any(cell.cell_type == "code" for cell in sources.read_page(course, name).cells)


def _can_run(course: Course, name: str) -> bool:
    """Does the notebook have code, all of which the browser's Python can run?"""
    if name in course.chapter_names():
        return True
    return _has_code(course, name) and not extra_packages(course, name)


def _page_to_read(course: Course, name: str) -> LivePage:
    if as_prose := editions.prose_only_page(course, name):
        cells = json.loads(as_prose)["cells"]
        return LivePage("\n\n".join(cell["source"] for cell in cells), inserts={})
    return LivePage((course.sources / f"{name}.md").read_text("utf-8"), inserts={})


def _other_ways(course: Course, name: str, repository: str | None) -> str:
    """A line of links to the same notebook elsewhere."""
    if not _has_code(course, name):
        return ""
    links = []
    if _can_run(course, name):
        links.append(f"[Open as a notebook](lite/notebooks/index.html?path={name}.ipynb)")
    if repository:
        links.append(f"[Open in Colab]({colab.address(repository, name)})")
    links.append(f'[Download](download/{name}.ipynb){{ download="{name}.ipynb" }}')
    return " · ".join(links) + "\n{ .other-ways data-search-exclude }\n"
