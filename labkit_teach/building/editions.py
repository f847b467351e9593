"""Each edition, as `{path: text}` for one chapter. Nothing is written until all have run."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import nbformat
import yaml

from labkit.lab.pages import extra_packages, page_names, reading_order, to_read
from labkit.practice.course import Chapter, Course
from labkit_teach.building import colab, execution, sources

BUILD = Path("build")
Files = dict[Path, str]
Parameters = Mapping[str, Any]


def profile_parameters(course: Course, profile: str) -> dict[str, Any]:
    file = course.folder / "profiles" / f"{profile}.yaml"
    return yaml.safe_load(file.read_bytes()) if file.exists() else {"profile": profile}


def in_place(chapter: Chapter, parameters: Parameters) -> Files:
    """The committed notebook, and its source with the exercises brought up to date."""
    notebook = execution.execute(sources.read(chapter), parameters, chapter.course)
    return {
        chapter.source: sources.as_script(sources.read(chapter)),
        chapter.course.folder / f"{chapter.name}.ipynb": as_json(notebook),
    }


def solutions(chapter: Chapter, parameters: Parameters) -> Files:
    notebook = execution.execute(sources.read(chapter, solved=True), parameters, chapter.course)
    for cell in notebook.cells:
        if "exercise" in cell.metadata and "✓ Correct" not in str(cell.outputs):
            raise ValueError(f"The solution of {cell.metadata.exercise} fails its own check.")
    return {BUILD / "solutions" / f"{chapter.name}.ipynb": as_json(notebook)}


def for_termux(chapter: Chapter, parameters: Parameters) -> Files:
    """A notebook and a plain script."""
    notebook = sources.read(chapter)
    sources.set_parameters(notebook, parameters)
    return {
        BUILD / "termux" / f"{chapter.name}.ipynb": as_json(
            execution.execute(notebook, parameters, chapter.course)
        ),
        BUILD / "termux" / f"{chapter.name}.py": sources.as_script(notebook),
    }


def for_colab(
    chapter: Chapter, parameters: Parameters, repository: str | None, *, solved: bool = False
) -> Files:
    """The notebook is run to check it, but saved without outputs: the reader's run makes those."""
    notebook = colab_notebook(chapter, parameters, repository, solved=solved)
    execution.execute(notebook, parameters, chapter.course)
    text = as_json(notebook)
    if (size := len(text.encode())) >= colab.LARGEST_NOTEBOOK:
        raise ValueError(f"It takes {size:,} bytes; the limit is {colab.LARGEST_NOTEBOOK:,}.")
    return {BUILD / "colab" / f"{chapter.name}.ipynb": text}


def colab_notebook(
    chapter: Chapter, parameters: Parameters, repository: str | None, *, solved: bool = False
) -> sources.Notebook:
    """The chapter as it is published for Colab."""
    notebook = sources.read(chapter, solved=solved)
    sources.set_parameters(notebook, parameters)
    colab.adapt(notebook, chapter.course, chapter.name, repository)
    return execution.tidy(sources.without_reveals(notebook))


def pages(course: Course, folder: Path) -> Files:
    return {folder / f"{name}.ipynb": _page(course, name) for name in page_names(course)}


def termux_pages(course: Course) -> Files:
    return {
        BUILD / "termux" / f"{name}.ipynb": only_to_read(course, name) or _page(course, name)
        for name in page_names(course)
    }


def only_to_read(course: Course, name: str) -> str | None:
    """For a phone or a browser, the built page as prose, if it needs more than they have."""
    if lacking := extra_packages(course, name):
        return to_read((course.folder / f"{name}.ipynb").read_bytes(), lacking).decode()
    return None


def _page(course: Course, name: str) -> str:
    page = sources.read_page(course, name)
    has_code = any(cell.cell_type == "code" for cell in page.cells)
    return as_json(execution.execute(page, {}, course) if has_code else execution.tidy(page))


def colab_pages(course: Course, chapters: Sequence[Chapter], repository: str | None) -> Files:
    """The pages of prose, and an index of the whole edition."""
    notebooks, files = {chapter.name: sources.read(chapter) for chapter in chapters}, {}
    for page in page_names(course):
        notebooks[page] = sources.read_page(course, page)
    titles = {
        page: notebooks[page].cells[0].source.partition("\n")[0].lstrip("# ")
        for page in reading_order(course)
        if page in notebooks
    }
    for page in page_names(course):
        colab.adapt(notebooks[page], course, page, repository)
        files[BUILD / "colab" / f"{page}.ipynb"] = as_json(execution.tidy(notebooks[page]))
    return files | {BUILD / "colab" / "README.md": colab.index(titles, repository)}


def as_json(notebook: sources.Notebook) -> str:
    return nbformat.writes(nbformat.from_dict(notebook)) + "\n"  # type: ignore[no-untyped-call]
