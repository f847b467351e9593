"""scikit-learn's table of precision, recall and F1 for each class."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from labkit.metrics.confusion import tally
from labkit.metrics.inputs.arrays import Value, is_table
from labkit.metrics.inputs.options import require_whole
from labkit.metrics.inputs.tags import as_tag_pairs
from labkit.metrics.multiclass import ClassCounts, chosen_counts, mean_of_defined, ready_to_average
from labkit.metrics.multilabel import counts_by_tag, tags_ready_to_average

HEADINGS = ("precision", "recall", "f1-score", "support")


class ClassReportRow(NamedTuple):
    name: str
    scores: list[float]  # precision, recall and F1
    support: float  # the number of true cases, or their total weight
    is_accuracy: bool = False  # if so, the three scores are equal, and only one is shown


def classification_report(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    target_names: Sequence[str] | None = None,
    sample_weight: ArrayLike | None = None,
    digits: int = 2,
    output_dict: bool = False,
    zero_division: str | float = "warn",
) -> Any:
    """Each class's precision, recall, F1 and size, then their averages, as text or a dict.

    With matrices of tags, there is a row for each tag, and one more for the samples average.
    """
    require_whole("digits", digits, 0)
    if is_table(y_true):
        pairs = as_tag_pairs(y_true, y_pred, sample_weight, labels)
        classes = pairs.tags
        counts = counts_by_tag(pairs.truth, pairs.guess, pairs.weights)
        is_accuracy = False
    else:
        pairs = None
        cells = tally(y_true, y_pred, sample_weight)
        classes, counts = chosen_counts(cells, labels)
        # If no class is left out, micro precision, recall and F1 are all equal to the accuracy.
        is_accuracy = set(classes) >= set(cells.classes)
    names = [str(name) for name in (classes if target_names is None else target_names)]
    if len(names) != len(classes):
        raise ValueError(f"target_names has {len(names)} names for {len(classes)} classes.")

    columns = _scores(ready_to_average(classes, counts, None), zero_division)
    support = counts.positives
    if sample_weight is not None:
        support = support.astype(float)
    class_rows = []
    for i, name in enumerate(names):
        scores = [column[i].item() for column in columns]
        class_rows.append(ClassReportRow(name, scores, support[i].item()))

    micro = _scores(ready_to_average(classes, counts, "micro"), zero_division)
    macro = [mean_of_defined(column) for column in columns]
    weighted = [mean_of_defined(column, support) for column in columns]
    total = support.sum().item()
    average_rows = [
        ClassReportRow("accuracy" if is_accuracy else "micro avg", micro, total, is_accuracy),
        ClassReportRow("macro avg", macro, total),
        ClassReportRow("weighted avg", weighted, total),
    ]
    if pairs is not None:
        samples = _scores(tags_ready_to_average(pairs, "samples"), zero_division)
        average_rows.append(ClassReportRow("samples avg", samples, total))

    if output_dict:
        return _as_dict(class_rows + average_rows)
    return _as_text(class_rows, average_rows, digits)


def _scores(by_class: ClassCounts, zero_division: str | float) -> list[Value]:
    return [
        by_class.averaged(by_class.counts.precision, "precision", zero_division),
        by_class.averaged(by_class.counts.recall, "recall", zero_division),
        by_class.averaged(by_class.counts.f1, "f1", zero_division),
    ]


def _as_dict(rows: list[ClassReportRow]) -> dict[str, Any]:
    report: dict[str, Any] = {}
    for row in rows:
        if row.name in report:
            raise ValueError("Two rows of the report have the same name. Rename with target_names.")
        if row.is_accuracy:
            report[row.name] = row.scores[0]
        else:
            numbers = [*row.scores, float(row.support)]
            report[row.name] = dict(zip(HEADINGS, numbers, strict=True))
    return report


def _as_text(
    class_rows: list[ClassReportRow], average_rows: list[ClassReportRow], digits: int
) -> str:
    longest_name = max(len(row.name) for row in class_rows + average_rows)
    name_width = max(longest_name, digits)
    blocks = [_line("", name_width, HEADINGS)]
    for rows in (class_rows, average_rows):
        lines = []
        for row in rows:
            scores = [f"{score:.{digits}f}" for score in row.scores]
            if row.is_accuracy:
                scores = ["", "", scores[-1]]
            lines.append(_line(row.name, name_width, [*scores, row.support]))
        blocks.append("".join(lines))
    return "\n".join(blocks)


def _line(name: str, name_width: int, cells: Sequence[object]) -> str:
    columns = "".join(f" {cell:>9}" for cell in cells)
    return f"{name:>{name_width}} {columns}\n"
