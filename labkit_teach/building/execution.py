"""Run a chapter through papermill, strictly, and tidy the result so that it rebuilds the same."""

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
    logging.getLogger("papermill.translators").setLevel(logging.ERROR)  # it misses `black`
    # The kernel inherits this environment, so a build starts from no record and adds to none.
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, LABKIT_HOME=folder):
        files = course.exercise_files() | course.source_files() | course.data_files()
        copy_into(Path(folder), files)
        try:
            done = papermill.execute_notebook(
                tidy(without_reveals(copy.deepcopy(notebook))),
                None,
                dict(parameters),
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
    for problem in problems(done):
        raise ValueError(problem)
    done.cells = [c for c in done.cells if "injected-parameters" not in c.metadata.get("tags", ())]
    return tidy(done)


def _prepare_matplotlib() -> None:
    """Let matplotlib set itself up in this process, before the kernel starts.

    On a new machine it builds a font cache, and may print a notice about that. In the kernel, the
    notice would count as a warning from a cell, and stop the build.
    """
    with contextlib.suppress(ImportError):
        importlib.import_module("matplotlib.font_manager")


def problems(notebook: Notebook) -> Iterator[str]:
    """Errors that papermill lets through, as those inside a widget; and warnings."""
    states = notebook.metadata.get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    holders = [*notebook.cells, *(widget["state"] for widget in states.values())]
    for output in (output for holder in holders for output in holder.get("outputs", ())):
        if output["output_type"] == "error":
            yield f"Error inside a widget or a display: {output['ename']}: {output['evalue']}"
        elif output.get("name") == "stderr":
            yield f"A cell wrote a warning: {output['text']}"


def tidy(notebook: Notebook) -> Notebook:
    """Drop times, random ids and links to widgets, which die with their kernel."""
    notebook.metadata = copy.deepcopy(METADATA)
    count = 0
    for index, cell in enumerate(notebook.cells):
        cell.id = f"cell-{index}"
        kept = ("tags", "exercise", "prompt")
        cell.metadata = {key: cell.metadata[key] for key in kept if cell.metadata.get(key)}
        if re.match("# ?@title", cell.source):  # folded in Colab, and in JupyterLab
            cell.metadata |= {"cellView": "form", "jupyter": {"source_hidden": True}}
        if cell.get("execution_count"):
            count = cell.execution_count = count + 1
        if cell.get("outputs"):
            cell.outputs = streams_joined(cell.outputs)
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET_VIEW, None)
            if "execution_count" in output:
                output.execution_count = count
    return notebook


def streams_joined(outputs: list[Any]) -> list[Any]:
    """A kernel sends printed text in pieces, whose ends depend on timing."""
    joined = outputs[:1]
    for output in outputs[1:]:
        if output.output_type == "stream" and output.name == joined[-1].get("name"):
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined
