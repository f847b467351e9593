"""The course that a site publishes, put together in one new folder.

Everything on the site is made from that folder, so a file that is not in it cannot be published.
"""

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
from labkit_teach.site.own_files import refuse_missing_packages, source_text

# The bundled exercises move into this package, so that an instructor's modules may have any name.
BUNDLED_PACKAGE = "labkit_chapters"


def assemble(choice: ChosenChapters, own_files: Files, folder: Path) -> Course:
    _copy_bundled(choice.bundled, folder)
    copy_into(folder, own_files)
    course = Course(folder)
    for name in choice.own:
        source = course.sources / f"{name}.py"
        write_whole(source, source_text(source))  # as plain UTF-8, whatever editor saved it
        _check_own(course, name)
    if not choice.is_bundled_course:
        _fit_prose(course, choice)
    return course


def _copy_bundled(names: list[str], folder: Path) -> None:
    ours = bundled()
    files = {}
    for name, path in exercise_modules(ours, names).items():
        files[name.replace("exercises/", f"exercises/{BUNDLED_PACKAGE}/", 1)] = path
    for name in names:
        write_whole(
            folder / f"exercises/ch{name}.py", f"from .{BUNDLED_PACKAGE}.ch{name} import *\n"
        )
        files[f"src/{name}.py"] = ours.sources / f"{name}.py"
    for name in page_names(ours):
        files[f"src/{name}.md"] = ours.sources / f"{name}.md"
    for name in [*names, *page_names(ours)]:
        files[f"{name}.ipynb"] = ours.folder / f"{name}.ipynb"
    copy_into(folder, files)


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
