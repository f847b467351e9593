"""A file of predictions, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import numpy as np

from labkit.display.text import wrap
from labkit.display.view import text_width
from labkit.metrics.inputs.arrays import Array
from labkit.report.read.columns import DECIMALS, Labels, read_labels, read_numbers
from labkit.report.read.csv_file import Column, read_csv
from labkit.report.read.names import label_key, listed, quoted

# Negative and positive labels that leave no doubt. Excel translates TRUE and FALSE.
PLAIN_PAIRS = (
    "0 1", "-1 1", "false true", "f t", "no yes", "n y", "negative positive", "neg pos",
    "falsch wahr", "faux vrai", "falso verdadero",
)  # fmt: skip


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    """`labels` and `predicted` index `classes`. With two classes, 1 is the positive one."""

    name: str  # of the file
    classes: tuple[str, ...]
    labels: Array
    scores: dict[str, Array]  # by the names asked for
    predicted: Array | None
    warnings: tuple[str, ...]  # about how the file was read

    @property
    def positive(self) -> str | None:
        return self.classes[1] if len(self.classes) == 2 else None

    def __repr__(self) -> str:
        sizes = np.bincount(self.labels, minlength=len(self.classes))
        lines = [f"{quoted(self.name)}: {len(self.labels):,} cases"]
        for name, size in zip(self.classes, sizes, strict=True):
            role = " (positive)" if name == self.positive else ""
            lines.append(f"{size:9,} {quoted(name)}{role}")
        if self.scores:
            lines.append(f"Scores: {listed(list(self.scores))}")
        return "\n".join(wrap(line, text_width()) for line in [*lines, *self.warnings])


def load(
    file: str | PathLike[str],
    *,
    truth: str,
    score: str | Sequence[str] = (),
    predicted: str | None = None,
    positive: object = None,
    decimal: str | None = None,
) -> Predictions:
    """Read the `truth` column, with one or two `score` columns, a `predicted` one, or both.

    Name the `positive` label unless the two are as plain as 0 and 1, or no and yes. `decimal`,
    "point" or "comma", is needed only where a number such as 1,234 could be read both ways.
    """
    scored = [score] if isinstance(score, str) else list(score)
    labelled = [truth] if predicted is None else [truth, predicted]
    if not scored and predicted is None:
        raise ValueError("Name a column to judge: --score for scores, or --predicted for labels.")
    if len(scored) > 2:
        raise ValueError(f"A report compares two scores at most, but there are {len(scored)}.")
    if decimal is not None and decimal not in DECIMALS:
        raise ValueError(f'decimal must be "point" or "comma", not {decimal!r}.')

    path = Path(file).expanduser()
    table = read_csv(path, labelled + scored)
    columns = [table.columns[name] for name in labelled]
    scores = {name: read_numbers(table.columns[name], table.separator, decimal) for name in scored}
    labels = read_labels(columns)
    _check_classes(labels, columns, binary=bool(scored) or positive is not None)
    classes, codes = labels.classes, labels.codes
    if len(classes) == 2 and _positive_code(classes, positive) == 0:
        classes, codes = classes[::-1], [1 - column for column in codes]
    return Predictions(
        path.name,
        tuple(classes),
        codes[0].astype(np.int64),
        scores,
        None if predicted is None else codes[1].astype(np.int64),
        (*table.warnings, *labels.warnings),
    )


def _check_classes(labels: Labels, columns: list[Column], binary: bool) -> None:
    classes = labels.classes
    sizes = np.array([np.bincount(codes, minlength=len(classes)) for codes in labels.codes])
    present = [[classes[code] for code in np.flatnonzero(row)] for row in sizes]
    if len(present[0]) == 1:
        raise ValueError(
            f"Every row of {quoted(columns[0].name)} is {listed(present[0])}. A model can be "
            "judged only on cases of at least two classes."
        )
    if len(columns) == 2:
        strangers = [name for name in present[1] if name not in present[0]]
        fractions = any(name.startswith(("0.", "0,")) for name in strangers)
        if fractions or strangers == present[1]:
            raise ValueError(
                f"{quoted(columns[1].name)} has {listed(present[1], 4)}, but the truth has "
                f"{listed(present[0], 4)}. Use the same labels in both or, for scores, --score."
            )
    if binary and len(classes) > 2:
        rarest = sizes.sum(axis=0).argmin()
        where = np.flatnonzero(sizes[:, rarest])[0]
        raise columns[where].fault(
            int(np.argmax(labels.codes[where] == rarest)),
            f"{quoted(classes[rarest])} is the rarest of {len(classes):,} classes "
            f"({listed(classes)}), but --score and --positive need exactly two. Correct any slip "
            "or, for more classes, use --predicted alone.",
        )


def _positive_code(classes: list[str], positive: object) -> int:
    keys = [label_key(name) for name in classes]
    if positive is not None:
        if label_key(str(positive)) not in keys:
            raise ValueError(
                f"The positive class {quoted(str(positive))} is not among the labels, which are "
                f"{listed(classes)}."
            )
        return keys.index(label_key(str(positive)))
    for pair in map(str.split, PLAIN_PAIRS):
        if set(pair) == set(keys):
            return keys.index(pair[1])
    raise ValueError(
        f"Which class is positive, {quoted(classes[0])} or {quoted(classes[1])}? Name the one "
        "that the model looks for with --positive (in Python, positive=)."
    )
