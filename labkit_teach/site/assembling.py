"""The course that a site publishes, put together in one new folder.

Everything on the site is made from that folder, so a file that is not in it cannot be published.
"""

import contextlib
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

import jupytext

from labkit.lab.pages import START_PAGE, page_names
from labkit.practice.asking.tasks import Task
from labkit.practice.course import Chapter, Course, bundled
from labkit.practice.definitions import Function
from labkit.writing import write_whole
from labkit_teach.building import editions, execution, sources
from labkit_teach.bundling import Files, exercise_modules
from labkit_teach.installation import copy_into
from labkit_teach.site import contents
from labkit_teach.site.choice import ChosenChapters
from labkit_teach.site.own_files import (
    data_named_in,
    refuse_missing_packages,
    source_text,
    sources_of,
)

# The bundled exercises move into this package if, say, an instructor also has a draws.py.
BUNDLED_PACKAGE = "labkit_chapters"


def assemble(choice: ChosenChapters, own_files: Files, folder: Path) -> Course:
    _copy_bundled(choice.bundled, own_files, folder)
    copy_into(folder, own_files)
    course = Course(folder)
    for name in choice.own:
        source = course.sources / f"{name}.py"
        # As plain UTF-8, whatever editor saved it. An empty first line would become a cell.
        write_whole(source, source_text(source).lstrip())
        with contextlib.chdir(folder):  # so that `data/NAME` finds only what is published
            _check_own(course, name)
    _refuse_repeated_names(course)
    if not choice.is_bundled_course:
        _fit_prose(course, choice)
    return course


def _copy_bundled(names: list[str], own_files: Files, folder: Path) -> None:
    ours = bundled()
    chapter_sources, modules = sources_of(ours, names), exercise_modules(ours, names)
    files = chapter_sources | data_named_in(ours, chapter_sources, modules)
    for name in page_names(ours):
        files[f"src/{name}.md"] = ours.sources / f"{name}.md"
    for name in [*names, *page_names(ours)]:
        files[f"{name}.ipynb"] = ours.folder / f"{name}.ipynb"
    copy_into(folder, files)

    # A chapter that is only imported would be listed, if its file lay directly in exercises/.
    left_out = {f"ch{name}" for name in ours.chapter_names() if name not in names}
    if _module_names(modules).isdisjoint(_module_names(own_files) | left_out):
        copy_into(folder, modules)
        return
    package = folder / "exercises" / BUNDLED_PACKAGE
    copy_into(package, {name.removeprefix("exercises/"): path for name, path in modules.items()})
    for name in names:
        one_line = f"from .{BUNDLED_PACKAGE}.ch{name} import *\n"
        write_whole(folder / "exercises" / f"ch{name}.py", one_line)


def _module_names(files: Files) -> set[str]:
    """Of the modules and packages that lie directly in exercises/."""
    inside = [name.split("/")[1] for name in files if name.startswith("exercises/")]
    return {name.removesuffix(".py") for name in inside}


def _refuse_repeated_names(course: Course) -> None:
    """Review finds an exercise by its name alone."""
    chapter_of: dict[str, str] = {}
    for chapter in course.chapters():
        for exercise in chapter.exercises:
            if exercise.name in chapter_of:
                raise ValueError(
                    f"{chapter_of[exercise.name]} and {chapter.name} both have an exercise called "
                    f"{exercise.name}. Rename yours, or leave one of the chapters out."
                )
            chapter_of[exercise.name] = chapter.name


def _check_own(course: Course, name: str) -> None:
    """Find now what would otherwise fail in a learner's browser."""
    try:
        chapter = course.chapter(name)
        for cell in sources.read(chapter).cells:
            if cell.cell_type == "code":
                refuse_missing_packages("A cell", cell.source)
        for exercise in chapter.exercises:
            exercise.solved()  # a problem's answer may be worked out from a data file
            if isinstance(exercise, Function):
                exercise.reference(*exercise.cases()[-1])
    except SyntaxError as error:
        line = (error.text or "").strip()
        raise ValueError(f"Python cannot read this line of src/{name}.py: {line}") from error
    except Exception as error:  # the instructor's code may raise anything
        cause = str(error) if type(error) is ValueError else f"{type(error).__name__}: {error}"
        cause = cause.replace(f"{course.folder}/", "")
        raise ValueError(f"Chapter {name} cannot be published. {cause}") from error


def _fit_prose(course: Course, choice: ChosenChapters) -> None:
    """Rewrite the links and the contents, in the sources and in the notebooks."""
    titles = {chapter.name: _title_of(chapter) for chapter in course.chapters()}
    pages = page_names(course)
    relinked = partial(contents.without_dead_links, names=[*titles, *pages])

    for name in titles:
        notebook = sources.read(course.chapter(name))
        edits: list[Callable[[str], str]] = [relinked]
        if name in choice.bundled:
            edits.insert(0, partial(contents.with_next_chapter, name=name, titles=titles))
            _edit_built(course, name, edits)
        _edit_prose(notebook, edits)
        write_whole(course.chapter(name).source, sources.as_script(notebook))
        if name in choice.own:  # never the instructor's own notebook, which may be a solved one
            _write_unrun(course, name, sources.without_reveals(notebook))

    for name in pages:
        source = course.sources / f"{name}.md"
        text = source.read_text("utf-8")
        if name == START_PAGE:
            text = contents.start_page(text, titles, choice.own, _problems_to_deal(course))
        write_whole(source, relinked(text))
        _edit_built(course, name, [relinked])
    # The saved outputs of the bundled start page list every bundled chapter.
    _write_unrun(course, START_PAGE, sources.read_page(course, START_PAGE))


def _edit_built(course: Course, name: str, edits: list[Callable[[str], str]]) -> None:
    file = course.folder / f"{name}.ipynb"
    notebook = jupytext.read(file)
    _edit_prose(notebook, edits)
    jupytext.write(notebook, file)


def _edit_prose(notebook: sources.Notebook, edits: list[Callable[[str], str]]) -> None:
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            for edit in edits:
                cell.source = edit(cell.source)


def _write_unrun(course: Course, name: str, notebook: sources.Notebook) -> None:
    write_whole(course.folder / f"{name}.ipynb", editions.as_json(execution.tidy(notebook)))


def _title_of(chapter: Chapter) -> str:
    """The first heading, without the chapter's number."""
    first_cell = sources.read(chapter).cells[0]
    heading = re.match(r"# (?:\d+\. )?(.+)", first_cell.source)
    if first_cell.cell_type != "markdown" or not heading:
        raise ValueError(
            f"src/{chapter.name}.py must start with a Markdown cell that gives its title, "
            f"such as: # # {int(chapter.number)}. My title"
        )
    return heading[1].strip()


def _problems_to_deal(course: Course) -> list[str]:
    tasks = [Task(chapter, one) for chapter in course.chapters() for one in chapter.exercises]
    return [task.label for task in tasks if task.can_be_dealt]
