"""Write a handout's cells as a notebook or as a script. Neither needs Jupyter to write."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from labkit.display.markdown import with_prices_protected

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
CODE_HIDDEN = {"cellView": "form", "jupyter": {"source_hidden": True}}  # in Colab, and in Jupyter


@dataclass(frozen=True)
class HandoutCell:
    kind: str  # "markdown" or "code"
    source: str
    exercise: str = ""  # the name of the exercise that is answered in this cell
    code_for_script: str = ""  # what a script has in place of this Markdown cell


def as_notebook(cells: Sequence[HandoutCell]) -> str:
    notebook = {
        "cells": [_notebook_cell(cell, index) for index, cell in enumerate(cells)],
        "metadata": {"kernelspec": KERNEL, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _notebook_cell(cell: HandoutCell, index: int) -> dict[str, Any]:
    is_setup = cell.source.startswith("#@title")
    text = with_prices_protected(cell.source) if cell.kind == "markdown" else cell.source
    written: dict[str, Any] = {
        "cell_type": cell.kind,
        "id": f"cell-{index}",
        "metadata": CODE_HIDDEN if is_setup else {},
        "source": text.splitlines(keepends=True),
    }
    if cell.kind == "code":
        written["execution_count"] = None
        written["outputs"] = []
    return written


def as_script(cells: Sequence[HandoutCell]) -> str:
    """In the percent format, where a line that starts with `# %%` begins each cell."""
    return "\n\n".join(map(_script_cell, cells)) + "\n"


def _script_cell(cell: HandoutCell) -> str:
    if cell.code_for_script:
        cell = HandoutCell("code", cell.code_for_script, cell.exercise)
    if cell.kind == "markdown":
        comments = [f"# {line}".rstrip() for line in cell.source.splitlines()]
        return "\n".join(["# %% [markdown]", *comments])
    if cell.exercise:
        return f'# %% exercise="{cell.exercise}"\n{cell.source}'
    return f"# %%\n{cell.source}"
