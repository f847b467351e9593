"""The report itself, in each of its forms."""

import json
import math
from dataclasses import asdict
from functools import cached_property
from typing import Any

from labkit.display.figure import Drawing, Figure
from labkit.display.page import page
from labkit.display.prose import Note
from labkit.display.view import View
from labkit.report.analyse.analysis import Analysis
from labkit.report.read.names import shown
from labkit.report.read.predictions import Predictions
from labkit.report.render.answers import answers, opening
from labkit.report.render.cautions import assumptions, cautions
from labkit.report.render.figures import figures
from labkit.report.render.stack import Stack
from labkit.report.render.tables import tables

# The parts that do not apply to every file, and what each one needs.
NEEDS = {
    "threshold": "a column of scores",
    "new_data": "a column of scores",
    "calibration": "a column of scores",
    "comparison": "two columns of scores",
    "slices": "a column to slice by, and decisions to judge",
    "mistakes": "scores, and some mistakes",
    "tags": "two columns of tags, and `--tags`",
    "gate": "a requirement",
}


class Report(View):
    """Plain sentences, then the figures and tables behind them. `report` makes one."""

    def __init__(self, data: Predictions, analysis: Analysis) -> None:
        self._data, self._analysis = data, analysis
        self._answers = answers(analysis, data.line_word)
        self.warnings = [*data.warnings, *cautions(analysis)]

    @property
    def passed(self) -> bool:
        """Is every requirement met, by its estimate?"""
        return all(check.met for check in self._analysis.gate)

    def part(self, *names: str) -> View:
        """Show only the named parts. A part that does not apply to the file says what it needs.

        The parts are "warnings", "gate", "baseline", "threshold", "new_data", "calibration",
        "comparison", "slices" and "mistakes".
        """
        return Stack([self._note(name) for name in names])

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """The figures that apply to the file: "ranking", "outcomes", "calibration" or "matrix"."""
        return figures(self._analysis, self._data)

    def text(self, width: int) -> str:
        views = self._sentences()
        # Only the confusion matrix is drawn. Curves would push the sentences off the screen.
        if self._analysis.predicted and "matrix" in self.figures:
            matrix_of_counts = self.figures["matrix"].charts[0]
            views.append(Drawing(matrix_of_counts))
        return Stack([*views, *tables(self._analysis)]).text(width)

    def html(self) -> str:
        drawn = [Stack([each, Note(each.alt)]) for each in self.figures.values()]
        return Stack([*self._sentences(), *drawn, *tables(self._analysis)]).html()

    def page(self) -> str:
        """A whole HTML page, which loads nothing and runs nothing."""
        return page(f"Report on {shown(self._analysis.file)}", [self.html()])

    def json(self) -> str:
        """Every finding and sentence. An undefined or infinite number is null."""
        words = {name: answer.paragraphs for name, answer in self._answers.items()}
        content = asdict(self._analysis) | {"answers": words, "warnings": self.warnings}
        content["assumptions"] = assumptions(self._analysis)
        return json.dumps(with_nulls(content), indent=2, allow_nan=False)

    def _sentences(self) -> list[View]:
        names = ["warnings", *self._answers] if self.warnings else list(self._answers)
        return [
            Note(f"{opening(self._analysis)}\n\n{assumptions(self._analysis)}"),
            *map(self._note, names),
        ]

    def _note(self, name: str) -> View:
        if name == "warnings":
            warned = [f"**Warning.** {warning}" for warning in self.warnings]
            return Note("\n\n".join(warned), "bad") if warned else Note("There are no warnings.")
        if name in self._answers:
            return self._answers[name]
        if name in NEEDS:
            return Note(f"This part needs {NEEDS[name]}.")
        raise ValueError(f"There is no part {name!r}. Try warnings, baseline, {', '.join(NEEDS)}.")


def with_nulls(value: Any) -> Any:
    """Replace NaN and infinity with None at any depth, because JSON cannot hold them."""
    if isinstance(value, dict):
        return {key: with_nulls(item) for key, item in value.items()}
    if isinstance(value, list):
        return [with_nulls(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
