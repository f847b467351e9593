"""A report on tags, in each of its forms, with its tables and its figure."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from functools import cached_property

from labkit.display import palette
from labkit.display.charts import Bars
from labkit.display.figure import Figure
from labkit.display.page import page
from labkit.display.prose import Note
from labkit.display.tables import Table
from labkit.display.view import View
from labkit.report.analyse.tags import TagAnalysis
from labkit.report.read.names import short_names, shown
from labkit.report.read.tags import TaggedCases
from labkit.report.render import about_tags
from labkit.report.render.about_failures import metric_name
from labkit.report.render.document import Report, with_nulls
from labkit.report.render.numbers import interval_ends, rounded
from labkit.report.render.stack import Stack

MOST_BARS = 12  # tags in the figure


class TagReport(Report):
    """It has the members of any `Report`. Its parts are "warnings", "gate", "baseline" and "tags"."""

    def __init__(self, data: TaggedCases, analysis: TagAnalysis) -> None:
        self._findings = analysis
        self._answers = about_tags.answers(analysis)
        self.warnings = [*data.warnings, *about_tags.cautions(analysis)]

    @property
    def passed(self) -> bool:
        return all(check.met for check in self._findings.gate)

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return {"tags": _f1_by_tag(self._findings)}

    def text(self, width: int) -> str:
        return Stack([*self._sentences(), *_tables(self._findings)]).text(width)

    def html(self) -> str:
        figure = self.figures["tags"]
        drawn = Stack([figure, Note(figure.alt)])
        return Stack([*self._sentences(), drawn, *_tables(self._findings)]).html()

    def page(self) -> str:
        return page(f"Report on {shown(self._findings.file)}", [self.html()])

    def json(self) -> str:
        words = {name: answer.paragraphs for name, answer in self._answers.items()}
        content = asdict(self._findings) | {"answers": words, "warnings": self.warnings}
        content["assumptions"] = about_tags.assumptions(self._findings)
        return json.dumps(with_nulls(content), indent=2, allow_nan=False)

    def _sentences(self) -> list[View]:
        opening = about_tags.opening(self._findings)
        assumptions = about_tags.assumptions(self._findings)
        names = ["warnings", *self._answers] if self.warnings else list(self._answers)
        return [Note(f"{opening}\n\n{assumptions}"), *map(self._note, names)]


def _tables(analysis: TagAnalysis) -> Iterator[Table]:
    rows = []
    for name, average in analysis.averages.items():
        value = [rounded(average.value.estimate), interval_ends(average.value)]
        baselines = [rounded(average.no_tags), rounded(average.all_tags)]
        rows.append([metric_name(name), *value, *baselines])
    header = ["", "value", "95% interval", "no tags", "all tags"]
    yield Table(header, rows, "Over all the tags, beside the two baselines", wraps=True)

    names = short_names(list(analysis.tags))
    for title, metric in {"Recall": "recall", "Precision": "precision", "F1": "f1"}.items():
        rows = []
        for name, outcomes in zip(names, analysis.by_tag, strict=True):
            rate = getattr(outcomes, metric)
            cases = f"{outcomes.counts.positives:,}"
            rows.append([name, cases, rounded(rate.estimate), interval_ends(rate)])
        yield Table(["", "true cases", "value", "95% interval"], rows, f"{title}, by tag")


def _f1_by_tag(analysis: TagAnalysis) -> Figure:
    weakest = sorted(analysis.by_tag, key=lambda each: each.f1.estimate)[:MOST_BARS]
    names = short_names([each.tag for each in weakest], max_length=20)
    bars = {
        name: {"model": each.f1.estimate, "all tags": each.f1_of_all_tags}
        for name, each in zip(names, weakest, strict=True)
    }
    which = "each tag" if len(weakest) == len(analysis.by_tag) else f"the {MOST_BARS} weakest tags"
    return Figure(
        f"The lowest F1 is {rounded(weakest[0].f1.estimate)}, for {names[0]}",
        f"The F1 of {which}, beside the F1 of giving that tag to every case.",
        [Bars(bars, xlabel="F1", colors={"all tags": palette.BASELINE})],
    )
