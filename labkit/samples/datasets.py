"""The bundled real data. data/README.md credits its creators and describes every column."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

# A wheel carries the data inside the package; a checkout keeps it at the top.
_PACKAGED = Path(__file__).parent / "data"
_FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "data"


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Real cases, and what a logistic regression that had not seen each case made of it.

    `labels` index `class_names`. With two classes, 1 is the positive one and `scores` is its
    probability; with more, `scores` has a column for each class. The arrays are shared between
    calls, so they are read-only: copy one to change it.
    """

    name: str
    features: NDArray[np.float64]
    feature_names: tuple[str, ...]
    labels: NDArray[np.int64]
    class_names: tuple[str, ...]
    scores: NDArray[np.float64]

    def __post_init__(self) -> None:
        for array in (self.features, self.labels, self.scores):
            array.flags.writeable = False

    def __repr__(self) -> str:
        cases, features = self.features.shape
        sizes = zip(self.class_names, np.bincount(self.labels), strict=True)
        classes = "".join(f"\n{size:7,} {name}" for name, size in sizes)
        return f"{self.name}: {cases:,} cases, {features} features{classes}"


def thyroid(test: str = "T3") -> Dataset:
    """3,163 patients, 4.8% of them hypothyroid, scored from their history and one blood test.

    `test` is "T3", which gives a weak model, or "TSH", a strong one. The rows are the same.
    """
    if str(test).upper() not in ("T3", "TSH"):
        raise ValueError(f'test must be "T3" or "TSH", not {test!r}.')
    return _thyroid(test.upper())


@cache
def _thyroid(test: str) -> Dataset:
    names, table = _read("thyroid.csv")
    used = [*range(names.index("T3")), names.index(test)]
    return Dataset(
        name=f"Thyroid ({test} model)",
        features=table[:, used],
        feature_names=tuple(names[column] for column in used),
        labels=table[:, names.index("label")].astype(np.int64),
        class_names=("negative", "hypothyroid"),
        scores=table[:, names.index(f"score_{test}")].copy(),
    )


@cache
def spambase() -> Dataset:
    """4,597 emails, 39% of them spam, scored from their words, symbols and capital letters."""
    return _load("Spambase", "spambase.csv", ("not spam", "spam"))


@cache
def page_blocks() -> Dataset:
    """5,472 blocks cut from scanned pages, of five kinds; 90% of them are text."""
    kinds = ("text", "horizontal line", "graphic", "vertical line", "picture")
    return _load("Page Blocks", "page_blocks.csv", kinds)


def predictions_file() -> Path:
    """The path of a CSV file such as you might bring: the thyroid cases and two models' scores.

    Its columns are `patient`, `diagnosis` (hypothyroid or negative), `t3_model` and `tsh_model`.
    """
    return _FOLDER / "predictions.csv"


def _load(name: str, file_name: str, class_names: tuple[str, ...]) -> Dataset:
    """Load a file whose columns are the features, then the label, then the scores."""
    names, table = _read(file_name)
    label = names.index("label")
    scores = table[:, label + 1 :]
    return Dataset(
        name=name,
        features=table[:, :label],
        feature_names=tuple(names[:label]),
        labels=table[:, label].astype(np.int64),
        class_names=class_names,
        # The file's rounding leaves a row of several probabilities a little off 1.
        scores=scores.flatten() if len(class_names) == 2 else scores / scores.sum(1, keepdims=True),
    )


def _read(file_name: str) -> tuple[list[str], NDArray[np.float64]]:
    with (_FOLDER / file_name).open(encoding="utf-8") as file:
        return file.readline().strip().split(","), np.loadtxt(file, delimiter=",")
