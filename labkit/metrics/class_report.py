"""scikit-learn's table of precision, recall and F1 for each class."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import ArrayLike

from labkit.metrics.confusion import tally
from labkit.metrics.inputs.arrays import Value
from labkit.metrics.inputs.options import require_whole
from labkit.metrics.multiclass import chosen_counts, for_average, mean_of_defined

METRICS = ("precision", "recall", "f1")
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
    cells = tally(y_true, y_pred, sample_weight)
    classes, counts = chosen_counts(cells, labels)
    names = [str(name) for name in (classes if target_names is None else target_names)]
    if len(names) != len(classes):
        raise ValueError(f"target_names has {len(names)} names for {len(classes)} classes.")

    def scores(average: str | None) -> list[Value]:
        counted = for_average(classes, counts, average)
        return [counted.averaged(m, getattr(counted.counts, m), zero_division) for m in METRICS]

    columns = scores(None)
    support = counts.positives if sample_weight is None else counts.positives.astype(float)
    size = support.sum().item()
    rows = [(name, [c[i].item() for c in (*columns, support)]) for i, name in enumerate(names)]
    micro = "accuracy" if set(classes) >= set(cells.classes) else "micro avg"
    averages = [
        (micro, [*scores("micro"), size]),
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
