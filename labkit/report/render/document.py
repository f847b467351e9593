"""The report itself, in each of its forms."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from os import PathLike
from typing import Any

from labkit.display.figure import Drawing, Figure
from labkit.display.page import page
from labkit.display.prose import Note
from labkit.display.view import View
from labkit.report.analyse.models import analyse
from labkit.report.analyse.tuning import Aim
from labkit.report.read.names import shown
from labkit.report.read.predictions import Predictions, load
from labkit.report.render.cautions import ASSUMPTIONS, cautions
from labkit.report.render.figures import figures
from labkit.report.render.sentences import answers, opening
from labkit.report.render.tables import tables


@dataclass(frozen=True, repr=False)
class Stack(View):
    views: Sequence[View]

    def text(self, width: int) -> str:
        return "\n\n".join(view.text(width) for view in self.views)

    def html(self) -> str:
        body = "".join(f'<div style="margin:1em 0">{view.html()}</div>' for view in self.views)
        # Or else a notebook would typeset a label such as "$5 to $10".
        return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


class Report(View):
    """Plain sentences, then the figures and tables behind them. `report` makes one."""

    def __init__(self, data: Predictions, aim: Aim, seed: int) -> None:
        self._data, self._found = data, analyse(data, aim, seed)
        self._answers = answers(self._found)
        self.warnings = [*data.warnings, *cautions(self._found)]

    def part(self, *names: str) -> View:
        """Only these of "warnings", "baseline", "threshold", "new_data", "calibration" and
        "comparison". One that does not apply to the file says so."""
        return Stack([self._note(name) for name in names])

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """Those of "ranking", "outcomes", "calibration" and "matrix" that apply to the file."""
        return figures(self._found, self._data)

    def text(self, width: int) -> str:
        # Curves drawn in text would scroll the sentences off the screen.
        matrix = self.figures.get("matrix") if self._found.predicted else None
        counts = [Drawing(matrix.charts[0])] if matrix else []
        return Stack([*self._sentences(), *counts, *tables(self._found)]).text(width)

    def html(self) -> str:
        drawn = [view for each in self.figures.values() for view in (each, Note(each.alt))]
        return Stack([*self._sentences(), *drawn, *tables(self._found)]).html()

    def page(self) -> str:
        """A whole HTML page, which loads nothing and runs nothing."""
        return page(f"Report on {shown(self._found.file)}", [self.html()])

    def json(self) -> str:
        """Every finding and sentence. An undefined or infinite number is null."""
        words = {name: answer.paragraphs for name, answer in self._answers.items()}
        content = asdict(self._found) | {"answers": words, "warnings": self.warnings}
        content["assumptions"] = ASSUMPTIONS
        return json.dumps(_finite(content), indent=2, allow_nan=False)

    def _sentences(self) -> list[View]:
        names = ["warnings", *self._answers] if self.warnings else list(self._answers)
        return [Note(f"{opening(self._found)}\n\n{ASSUMPTIONS}"), *map(self._note, names)]

    def _note(self, name: str) -> View:
        if name == "warnings":
            warned = [f"**Warning.** {warning}" for warning in self.warnings]
            return Note("\n\n".join(warned), "bad") if warned else Note("There are no warnings.")
        lacks = dict.fromkeys(["threshold", "new_data", "calibration"], "a column of scores")
        lacks["comparison"] = "two columns of scores"
        if name in self._answers:
            return self._answers[name]
        if name in lacks:
            return Note(f"This part needs {lacks[name]}.")
        raise ValueError(f"There is no part {name!r}. Try warnings, baseline, {', '.join(lacks)}.")


def report(
    file: str | PathLike[str] | Predictions,
    *,
    truth: str | None = None,
    score: str | Sequence[str] = (),
    predicted: str | None = None,
    positive: object = None,
    decimal: str | None = None,
    cost_fp: float | None = None,
    cost_fn: float | None = None,
    min_recall: float | None = None,
    min_precision: float | None = None,
    seed: int = 0,
) -> Report:
    """Judge the predictions in a file, whose columns are named as for `load`, or already loaded.

    The threshold gives the lowest cost if a cost is given (the other is then 1), the best
    precision above `min_recall`, the best recall above `min_precision`, or else the best F1.
    """
    aim = Aim(cost_fp, cost_fn, min_recall, min_precision)
    if seed < 0:
        raise ValueError(f"The seed must be 0 or more, not {seed}.")
    if isinstance(file, Predictions):
        if score or any(option is not None for option in (truth, predicted, positive, decimal)):
            raise ValueError("These predictions are loaded already. Name the columns in `load`.")
        data = file
    elif truth is None:
        raise ValueError("Name the column of true labels, with truth=.")
    else:
        data = load(
            file, truth=truth, score=score, predicted=predicted, positive=positive, decimal=decimal
        )
    if aim != Aim() and not data.scores:
        raise ValueError("Costs and floors choose a threshold, so they need a column of scores.")
    return Report(data, aim, seed)


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
