"""The bundled real data. data/README.md credits its creators and describes every column."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

# A wheel carries the data inside the package; a checkout keeps it at the top.
_PACKAGED = Path(__file__).parent / "data"
FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "data"


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Real cases, each with a score from a logistic regression that was trained without it.

    Each label is a position in `class_names`. With two classes, 1 is the positive class and
    `scores` is its probability. With more classes, `scores` has a column for each class.

    The arrays are shared between calls, so they are read-only. To change one, copy it first.
    """

    name: str
    feature_names: tuple[str, ...]
    class_names: tuple[str, ...]
    _file_name: str
    _score_names: tuple[str, ...]

    # Each part is read when it is first used: most chapters need no features, and on a phone
    # the memory matters.
    @cached_property
    def features(self) -> NDArray[np.float64]:
        return _read_only(_columns(self._file_name, self.feature_names))

    @cached_property
    def labels(self) -> NDArray[np.int64]:
        return _read_only(_columns(self._file_name, ["label"]).astype(np.int64))

    @cached_property
    def scores(self) -> NDArray[np.float64]:
        scores = _columns(self._file_name, self._score_names)
        if scores.ndim == 2:  # The file's rounding leaves a row of probabilities a little off 1.
            scores /= scores.sum(axis=1, keepdims=True)
        return _read_only(scores)

    def __repr__(self) -> str:
        lines = [f"{self.name}: {len(self.labels):,} cases, {len(self.feature_names)} features"]
        for name, size in zip(self.class_names, np.bincount(self.labels), strict=True):
            lines.append(f"{size:7,} {name}")
        return "\n".join(lines)


@dataclass(frozen=True, eq=False, repr=False)
class Reviews:
    """Sentences from product reviews, a row for each, without their text. The arrays are read-only.

    The ratings in one column may come from different people. `judge` is model-labelled: it comes
    from a language model, and not from any of the raters.
    """

    review: NDArray[np.int64]  # the number of the review that the sentence is from
    ratings: NDArray[np.int64]  # from twenty people, each from -4 (most negative) to 4
    judge: NDArray[np.float64]  # a language model's probability that the sentence is negative
    vader: NDArray[np.float64]  # the score that VADER's rules give, from -1 (most negative) to 1

    def __repr__(self) -> str:
        n_sentences, n_ratings = self.ratings.shape
        n_reviews = len(set(self.review))
        return f"{n_sentences:,} sentences from {n_reviews} reviews, {n_ratings} ratings each"


def thyroid(test: str = "T3") -> Dataset:
    """3,163 patients, 4.8% of them hypothyroid, scored from their history and one blood test.

    `test` is "T3", which gives a weak model, or "TSH", a strong one. The rows are the same.
    """
    if str(test).upper() not in ("T3", "TSH"):
        raise ValueError(f'test must be "T3" or "TSH", not {test!r}.')
    return _thyroid(test.upper())


@cache
def _thyroid(test: str) -> Dataset:
    header = _header("thyroid.csv")
    history = header[: header.index("T3")]  # the columns that come before the blood tests
    features = (*history, test)
    classes = ("negative", "hypothyroid")
    return Dataset(f"Thyroid ({test} model)", features, classes, "thyroid.csv", (f"score_{test}",))


@cache
def spambase() -> Dataset:
    """4,597 emails, 39% of them spam, scored from their words, symbols and capital letters."""
    return _load("Spambase", "spambase.csv", ("not spam", "spam"))


@cache
def page_blocks() -> Dataset:
    """5,472 blocks cut from scanned pages, of five kinds; 90% of them are text."""
    kinds = ("text", "horizontal line", "graphic", "vertical line", "picture")
    return _load("Page Blocks", "page_blocks.csv", kinds)


@cache
def reviews() -> Reviews:
    """3,708 sentences, each rated by 20 people and scored by a language model and by VADER."""
    name = "reviews.csv"
    ratings = [column for column in _header(name) if column.startswith("rating_")]
    return Reviews(
        review=_read_only(_columns(name, ["review"]).astype(np.int64)),
        ratings=_read_only(_columns(name, ratings).astype(np.int64)),
        judge=_read_only(_columns(name, ["judge"])),
        vader=_read_only(_columns(name, ["vader"])),
    )


def predictions_file() -> Path:
    """The path of an example CSV file of predictions: the thyroid cases and two models' scores.

    Its columns are `patient`, `diagnosis` (hypothyroid or negative), `t3_model` and `tsh_model`.
    """
    return _path("predictions.csv")


def _load(name: str, file_name: str, class_names: tuple[str, ...]) -> Dataset:
    """Load a file whose columns are the features, then the label, then the scores."""
    header = _header(file_name)
    label_column = header.index("label")
    feature_names = header[:label_column]
    score_names = header[label_column + 1 :]
    return Dataset(name, feature_names, class_names, file_name, score_names)


def _path(file_name: str) -> Path:
    if not (FOLDER / file_name).is_file():
        raise FileNotFoundError(
            f"This copy of labkit has no {file_name}. A Colab notebook carries only the data "
            "that its own chapter uses."
        )
    return FOLDER / file_name


def _header(file_name: str) -> tuple[str, ...]:
    with _path(file_name).open(encoding="utf-8") as file:
        return tuple(file.readline().strip().split(","))


def _columns(file_name: str, names: Sequence[str]) -> NDArray[np.float64]:
    header = _header(file_name)
    positions = [header.index(name) for name in names]
    with _path(file_name).open(encoding="utf-8") as file:
        return np.loadtxt(file, delimiter=",", skiprows=1, usecols=positions)


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
