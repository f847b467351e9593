"""The files of each edition, as `{path: text}`.

These functions write nothing, so a chapter that fails cannot leave an edition half built. A "page"
is a notebook that is not a chapter, such as the start page. Its source is Markdown.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import nbformat
import yaml

from labkit.display.markdown import with_prices_protected
from labkit.lab.pages import extra_packages, page_names, read_only_page, reading_order
from labkit.practice.course import Chapter, Course
from labkit_teach.building import colab, execution, sources

BUILD = Path("build")
Files = dict[Path, str]
Parameters = Mapping[str, Any]


def profile_parameters(course: Course, profile: str) -> dict[str, Any]:
    file = course.folder / "profiles" / f"{profile}.yaml"
    return yaml.safe_load(file.read_bytes()) if file.exists() else {"profile": profile}


def for_course_folder(chapter: Chapter, parameters: Parameters) -> Files:
    """The committed notebook, and its source with the exercises brought up to date."""
    notebook = execution.execute(sources.read(chapter), parameters, chapter.course)
    return {
        chapter.source: sources.as_script(sources.read(chapter)),
        chapter.course.folder / f"{chapter.name}.ipynb": as_json(notebook),
    }


def solutions(chapter: Chapter, parameters: Parameters) -> Files:
    notebook = execution.execute(sources.read(chapter, solved=True), parameters, chapter.course)
    checked = [exercise.name for exercise in chapter.exercises]
    for cell in notebook.cells:
        if cell.metadata.get("exercise") in checked and "✓ Correct" not in str(cell.outputs):
            raise ValueError(f"The solution of {cell.metadata.exercise} fails its own check.")
    return {BUILD / "solutions" / f"{chapter.name}.ipynb": as_json(notebook)}


def for_termux(chapter: Chapter, parameters: Parameters) -> Files:
    """A notebook and a plain script."""
    notebook = sources.read(chapter)
    sources.set_parameters(notebook, parameters)
    executed = execution.execute(notebook, parameters, chapter.course)
    return {
        BUILD / "termux" / f"{chapter.name}.ipynb": as_json(executed),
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
    return {folder / f"{name}.ipynb": _built_page(course, name) for name in page_names(course)}


def termux_pages(course: Course) -> Files:
    files = {}
    for name in page_names(course):
        text = prose_only_page(course, name) or _built_page(course, name)
        files[BUILD / "termux" / f"{name}.ipynb"] = text
    return files


def prose_only_page(course: Course, name: str) -> str | None:
    """The built page with its code and results turned into prose, for a phone or a browser.

    This is for a page that imports a package that they lack. For any other page, return None.
    """
    missing_packages = extra_packages(course, name)
    if not missing_packages:
        return None
    built = (course.folder / f"{name}.ipynb").read_bytes()
    return read_only_page(built, missing_packages).decode()


def _built_page(course: Course, name: str) -> str:
    page = sources.read_page(course, name)
    if any(cell.cell_type == "code" for cell in page.cells):
        return as_json(execution.execute(page, {}, course))
    return as_json(execution.tidy(page))


def colab_pages(course: Course, chapters: Sequence[Chapter], repository: str | None) -> Files:
    """The pages, and a README that lists them with the chapters."""
    titles = {chapter.name: _title_of(sources.read(chapter)) for chapter in chapters}
    files = {}
    for name in page_names(course):
        page = sources.read_page(course, name)
        titles[name] = _title_of(page)
        colab.adapt(page, course, name, repository)
        files[BUILD / "colab" / f"{name}.ipynb"] = as_json(execution.tidy(page))
    titles_in_order = {name: titles[name] for name in reading_order(course) if name in titles}
    files[BUILD / "colab" / "README.md"] = colab.index(titles_in_order, repository)
    return files


def _title_of(notebook: sources.Notebook) -> str:
    first_line = notebook.cells[0].source.partition("\n")[0]
    return first_line.lstrip("# ")


def as_json(notebook: sources.Notebook) -> str:
    written: Any = nbformat.from_dict(notebook)  # type: ignore[no-untyped-call]
    for cell in written.cells:
        if cell.cell_type == "markdown":
            cell.source = with_prices_protected(cell.source)
    return nbformat.writes(written) + "\n"  # type: ignore[no-untyped-call]
