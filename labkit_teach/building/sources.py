"""A chapter's source, with the cells that come from elsewhere filled in."""

import re
from collections.abc import Mapping
from typing import Any

import jupytext
import nbformat

from labkit.practice.asking.exercise_cells import answer_cell, prompt_cell
from labkit.practice.asking.reveals import reveals_of
from labkit.practice.course import Chapter, Course
from labkit_teach.building.set_up_cells import CHECK_FOR_LABKIT, TITLE

Notebook = Any  # nbformat's nested dictionaries

USUAL_PARAMETERS = ["profile", "seed", "sample_size", "pictures"]
PREDICT_CALL = re.compile(r'\bpredict\(\s*"(\w+)"')


def read(chapter: Chapter, *, solved: bool = False) -> Notebook:
    """The chapter, with its set-up cell, prompts and answer cells written afresh."""
    notebook = jupytext.read(chapter.source, fmt="py:percent")
    in_source = [cell.metadata.exercise for cell in notebook.cells if "exercise" in cell.metadata]
    defined = {exercise.name: exercise for exercise in chapter.all_exercises}
    if in_source != list(defined):
        raise ValueError(
            f"{chapter.name} has cells for {in_source}, but its EXERCISES are {list(defined)}, "
            "in the order of their numbers. Any written questions come last."
        )
    _check_predictions(notebook, chapter)
    cells = []
    for cell in notebook.cells:
        cell.metadata.pop("lines_to_next_cell", None)
        if "exercise" in cell.metadata:
            exercise = defined[cell.metadata.exercise]
            cells.append(markdown_cell(prompt_cell(chapter, exercise), prompt=exercise.name))
            cell.source = answer_cell(exercise, solved=solved)
        if "prompt" not in cell.metadata:  # the source's own copy of a prompt may be out of date
            cells.append(cell)
    notebook.cells = cells
    tagged(notebook, "setup").source = CHECK_FOR_LABKIT
    _fold_set_up_cells(notebook)
    return notebook


def _fold_set_up_cells(notebook: Notebook) -> None:
    """Give a title to the cell of parameters and to the cell of imports, which folds them.

    If a chapter has parameters of its own, that cell stays open for the learner to edit. The two
    cells cannot be joined, because papermill inserts its values between them.
    """
    for cell in notebook.cells:
        if cell.cell_type != "code" or cell.source.startswith(TITLE):
            continue
        if _names_assigned_in(cell) == USUAL_PARAMETERS:
            cell.source = f"{TITLE}parameters\n{cell.source}"
        elif re.search(r"^run = start\(.*\Z", cell.source, flags=re.MULTILINE):  # as its last line
            cell.source = f"{TITLE}imports\n{cell.source}"


def _names_assigned_in(cell: Any) -> list[str]:
    return re.findall(r"^(\w+) = ", cell.source, flags=re.MULTILINE)


def _check_predictions(notebook: Notebook, chapter: Chapter) -> None:
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    asked = PREDICT_CALL.findall(code)
    revealed = list(reveals_of(chapter))
    if asked != revealed:
        raise ValueError(f"{chapter.name} predicts {asked}, but has reveal cells for {revealed}.")


def without_reveals(notebook: Notebook) -> Notebook:
    """Remove the cells that answer the predictions. `predict` reads them from the source."""
    notebook.cells = [cell for cell in notebook.cells if "reveal" not in cell.metadata]
    return notebook


def read_page(course: Course, name: str) -> Notebook:
    """A page of prose, as a notebook: JupyterLab would open plain Markdown in its editor."""
    page = jupytext.read(course.sources / f"{name}.md")
    if any(cell.cell_type == "code" for cell in page.cells):
        tagged(page, "setup").source = CHECK_FOR_LABKIT
    return page


def as_script(notebook: Notebook) -> str:
    notebook.metadata = {"jupytext": {"notebook_metadata_filter": "-all"}}
    return jupytext.writes(notebook, fmt="py:percent")


def markdown_cell(source: str, **metadata: str) -> Any:
    cell = {"cell_type": "markdown", "id": "new", "source": source, "metadata": metadata}
    return nbformat.from_dict(cell)  # type: ignore[no-untyped-call]


def tagged(notebook: Notebook, tag: str) -> Any:
    cells = [cell for cell in notebook.cells if tag in cell.metadata.get("tags", ())]
    if len(cells) != 1:
        raise ValueError(f'A chapter needs one cell tagged "{tag}", and this has {len(cells)}.')
    return cells[0]


def check_parameters(notebook: Notebook, parameters: Mapping[str, Any]) -> None:
    """Refuse a parameter that the notebook does not have. papermill would only warn of it."""
    if not parameters:
        return
    known = _names_assigned_in(tagged(notebook, "parameters"))
    if unknown := [name for name in parameters if name not in known]:
        raise ValueError(f"Unknown parameter {unknown[0]!r}. They are: {', '.join(known)}.")


def set_parameters(notebook: Notebook, parameters: Mapping[str, Any]) -> None:
    """Write values into the parameters cell itself, so that a learner has one place to edit."""
    check_parameters(notebook, parameters)
    cell = tagged(notebook, "parameters")

    def with_new_value(assignment: re.Match[str]) -> str:
        name = assignment["name"]
        if name not in parameters:
            return assignment.group()
        value = repr(parameters[name]).replace("'", '"')  # the chapters use double quotes
        return f"{name} = {value}"

    cell.source = re.sub(r"^(?P<name>\w+) = \S+", with_new_value, cell.source, flags=re.MULTILINE)
