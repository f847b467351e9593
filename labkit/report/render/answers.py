"""The report's questions. The `about_*` modules answer them in plain sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from labkit.display.prose import Note
from labkit.display.view import View
from labkit.report.analyse.analysis import Analysis
from labkit.report.read.names import quoted
from labkit.report.render import about_failures, about_models, about_thresholds, tables
from labkit.report.render.about_comparisons import comparison
from labkit.report.render.about_prevalence import in_opening
from labkit.report.render.numbers import rounded
from labkit.report.render.stack import Stack


@dataclass(frozen=True, repr=False)
class Answer(View):
    question: str
    paragraphs: list[str]
    tables: Sequence[View] = ()

    def text(self, width: int) -> str:
        words = Note("\n\n".join([f"## {self.question}", *self.paragraphs]))
        return "\n\n".join(view.text(width) for view in [words, *self.tables]).lstrip()

    def html(self) -> str:
        words = Note("\n\n".join([f"**{self.question}**", *self.paragraphs]), "help")
        return Stack([words, *self.tables]).html() if self.tables else words.html()


def opening(analysis: Analysis) -> str:
    cases = f"{quoted(analysis.file)} has {analysis.rows:,} cases"
    if analysis.groups:
        cases += f", in {analysis.groups.count:,} groups by {quoted(analysis.groups.column)}"
    if analysis.positive is None:
        return f"{cases}, of {len(analysis.classes):,} classes. Each is taken as positive in turn."
    negative = next(iter(analysis.classes))
    return (
        f"{cases}. The positive class is {quoted(analysis.positive)}, with "
        f"{analysis.classes[analysis.positive]:,} of them "
        f"(prevalence {rounded(analysis.prevalence_in_file)}), and the negative class is "
        f"{quoted(negative)}. {in_opening(analysis)}"
    )


def answers(analysis: Analysis, line_word: str) -> dict[str, Answer]:
    """The answers that apply to this file, in the order in which they are shown."""
    all_answers = {
        "gate": Answer("Does it meet the requirements?", about_failures.gate(analysis)),
        "baseline": Answer("Is it better than doing nothing?", about_models.baseline(analysis)),
        "threshold": Answer("Which threshold should I use?", about_thresholds.advice(analysis)),
        "new_data": Answer("What will that give on new data?", about_thresholds.new_data(analysis)),
        "calibration": Answer("Are the scores calibrated?", about_models.calibration(analysis)),
        "comparison": Answer(
            "Is one model really better?", comparison(analysis), [*tables.of_pairs(analysis)]
        ),
        "slices": Answer(
            "Who does it fail?", about_failures.slices(analysis), [*tables.of_slices(analysis)]
        ),
        "mistakes": Answer(
            "Which mistakes was it surest of?",
            about_failures.mistakes(analysis),
            [*tables.of_mistakes(analysis, line_word)],
        ),
    }
    return {name: answer for name, answer in all_answers.items() if answer.paragraphs}
