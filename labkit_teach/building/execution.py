"""Run a notebook through papermill, and stop at any error or warning.

The result is tidied, so that building an unchanged chapter again gives the same file.
"""

import contextlib
import copy
import importlib
import logging
import os
import re
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from unittest.mock import patch

import papermill

from labkit.practice.course import Course
from labkit_teach.building.sources import Notebook, check_parameters, without_reveals
from labkit_teach.installation import copy_into

CELL_SECONDS = 120
KEPT_CELL_METADATA = ("tags", "exercise", "prompt")
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def execute(notebook: Notebook, parameters: Mapping[str, Any], course: Course) -> Notebook:
    """Run a copy of the notebook beside a copy of its course, and return it with its outputs."""
    check_parameters(notebook, parameters)
    _prepare_matplotlib()
    # papermill would warn that the formatter `black` is not installed.
    logging.getLogger("papermill.translators").setLevel(logging.ERROR)
    # The kernel inherits LABKIT_HOME, so a build neither reads nor changes a learner's record.
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, LABKIT_HOME=folder):
        files = course.exercise_files() | course.source_files() | course.data_files()
        copy_into(Path(folder), files)
        try:
            done = papermill.execute_notebook(
                tidy(without_reveals(copy.deepcopy(notebook))),
                output_path=None,
                parameters=dict(parameters),
                cwd=folder,
                progress_bar=False,
                request_save_on_cell_execute=False,
                execution_timeout=CELL_SECONDS,
                extra_arguments=["--IPKernelApp.log_level=ERROR"],
            )
        except papermill.PapermillExecutionError as error:
            raise ValueError(
                f"{error.ename}: {error.evalue}\nin the cell\n{error.source}"
            ) from None
    if found := list(problems(done)):
        raise ValueError(found[0])
    done.cells = [
        cell for cell in done.cells if "injected-parameters" not in cell.metadata.get("tags", ())
    ]
    return tidy(done)


def _prepare_matplotlib() -> None:
    """Let matplotlib set itself up in this process, before the kernel starts.

    On a new machine it builds a font cache, and may print a notice about that. In the kernel, the
    notice would count as a warning from a cell, and stop the build.
    """
    with contextlib.suppress(ImportError):
        importlib.import_module("matplotlib.font_manager")


def problems(notebook: Notebook) -> Iterator[str]:
    """What papermill does not stop for: warnings, and errors inside a widget or a display."""
    for output in _all_outputs(notebook):
        if output["output_type"] == "error":
            yield f"Error inside a widget or a display: {output['ename']}: {output['evalue']}"
        elif output.get("name") == "stderr":
            yield f"A cell wrote a warning: {output['text']}"


def _all_outputs(notebook: Notebook) -> Iterator[Any]:
    """The outputs of the cells, and then those that widgets have captured."""
    for cell in notebook.cells:
        yield from cell.get("outputs", ())
    widgets = notebook.metadata.get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    for widget in widgets.values():
        yield from widget["state"].get("outputs", ())


def tidy(notebook: Notebook) -> Notebook:
    """Remove what differs from one run to the next: times, random ids and links to live widgets."""
    notebook.metadata = copy.deepcopy(METADATA)
    cells_run = 0
    for index, cell in enumerate(notebook.cells):
        cell.id = f"cell-{index}"
        cell.metadata = {
            key: cell.metadata[key] for key in KEPT_CELL_METADATA if cell.metadata.get(key)
        }
        if re.match("# ?@title", cell.source):
            cell.metadata["cellView"] = "form"  # folds the cell in Colab
            cell.metadata["jupyter"] = {"source_hidden": True}  # and in JupyterLab
        if cell.get("execution_count"):
            cells_run += 1
            cell.execution_count = cells_run
        if cell.get("outputs"):
            cell.outputs = _join_printed_text(cell.outputs)
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET_VIEW, None)
            if "execution_count" in output:
                output.execution_count = cells_run
    return notebook


def _join_printed_text(outputs: list[Any]) -> list[Any]:
    """A kernel sends printed text in pieces, and where it splits the text depends on timing."""
    joined = outputs[:1]
    for output in outputs[1:]:
        if output.output_type == "stream" and output.name == joined[-1].get("name"):
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined
