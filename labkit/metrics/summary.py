"""scikit-learn's table of precision, recall and F1 for each class."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.multiclass import mean_of_defined, pooled
from labkit.metrics.precision_recall import FScore, counts_by_class
from labkit.metrics.tabulation import tabulate
from labkit.metrics.validation import Value, require_whole

COLUMNS = ("precision", "recall", "f1-score", "support")
Row = tuple[str, list[Value]]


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
    """Each class's precision, recall, F1 and size, then their averages, as text or a dict."""
    require_whole("digits", digits, 0)
    table = tabulate(y_true, y_pred, sample_weight)
    classes, counts = counts_by_class(table, labels)
    names = [str(name) for name in (classes if target_names is None else target_names)]
    if len(names) != len(classes):
        raise ValueError(f"target_names has {len(names)} names for {len(classes)} classes.")

    scores = [FScore(beta, zero_division) for beta in (0, np.inf, 1)]
    columns = [score.of_counts(counts, classes) for score in scores]
    support, overall = counts.positives, pooled(counts)
    if sample_weight is not None:
        support = support.astype(float)
    size = support.sum().item()
    rows = [(name, [c[i].item() for c in (*columns, support)]) for i, name in enumerate(names)]
    micro = "accuracy" if set(classes) >= set(table.classes) else "micro avg"
    averages = [
        (micro, [*(float(score.of_counts(overall, [])) for score in scores), size]),
        ("macro avg", [*(mean_of_defined(column) for column in columns), size]),
        ("weighted avg", [*(mean_of_defined(column, support) for column in columns), size]),
    ]
    return _as_dict(rows, averages) if output_dict else _as_text(rows, averages, digits)


def _as_dict(rows: list[Row], averages: list[Row]) -> dict[str, Any]:
    report: dict[str, Any] = {
        name: dict(zip(COLUMNS, map(float, cells), strict=True)) for name, cells in rows + averages
    }
    if len(report) < len(rows + averages):
        raise ValueError("Two rows of the report have the same name. Rename with target_names.")
    if averages[0][0] == "accuracy":
        report["accuracy"] = report["accuracy"]["precision"]
    return report


def _as_text(rows: list[Row], averages: list[Row], digits: int) -> str:
    width = max(digits, *(len(name) for name, _ in rows + averages))

    def line(name: str, cells: Sequence[object]) -> str:
        return f"{name:>{width}} " + "".join(f" {cell:>9}" for cell in cells) + "\n"

    def block(part: list[Row]) -> str:
        text = ""
        for name, (*scores, support) in part:
            cells = [f"{score:.{digits}f}" for score in scores]
            if part is averages and name == "accuracy":
                cells[:2] = "", ""
            text += line(name, [*cells, support])
        return text

    return "\n".join([line("", COLUMNS), block(rows), block(averages)])
