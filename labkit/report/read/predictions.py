"""A file or a frame of predictions, as arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Any

import numpy as np

from labkit.display.text import wrap
from labkit.display.view import text_width
from labkit.metrics.inputs.arrays import Array
from labkit.report.read import probabilities, weka
from labkit.report.read.class_columns import match_classes
from labkit.report.read.classes import check_labels, check_two_classes, positive_code
from labkit.report.read.frames import as_text
from labkit.report.read.groups import read_groups
from labkit.report.read.labels import read_labels
from labkit.report.read.names import listed, quoted
from labkit.report.read.numbers import DECIMALS, read_numbers
from labkit.report.read.selection import ColumnRequest, Selection, column_names, select_columns
from labkit.report.read.slices import Slicing, read_slices
from labkit.report.read.table import Column
from labkit.report.read.tag_cells import refuse_tags

MAX_SCORES = 8


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    """`labels` and `predicted` index `classes`. With two classes, 1 is the positive one."""

    name: str  # of the file
    classes: tuple[str, ...]
    labels: Array
    scores: dict[str, Array]  # by the names asked for
    predicted: Array | None
    warnings: tuple[str, ...]  # about how the file was read
    lines: Array  # each case's line in the file, or its position in the frame
    line_word: str = "row"  # what to call those: "line", a frame's "row", or JSON's "record"
    group: str | None = None  # the column of IDs
    groups: Array | None = None  # a code for each case's ID, counting from 0
    slices: dict[str, Slicing] = field(default_factory=dict)  # by the names asked for
    probabilities: Array | None = None  # a row for each case, a column for each of `classes`
    doubtful: tuple[str, ...] = ()  # scores that look like the predicted class's probability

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
        if self.group is not None and self.groups is not None:
            lines.append(f"Groups: {self.groups.max() + 1:,}, by {quoted(self.group)}")
        if self.slices:
            lines.append(f"Slices: by {listed(list(self.slices))}")
        return "\n".join(wrap(line, text_width()) for line in [*lines, *self.warnings])


def load(
    file: str | PathLike[str] | Mapping[Any, Any] | Any,
    *,
    truth: str,
    score: str | Sequence[str] = (),
    predicted: str | None = None,
    positive: object = None,
    decimal: str | None = None,
    probability: Sequence[str] | Mapping[Any, str] = (),
    score_of_predicted: bool = False,
    group: str | None = None,
    by: str | Sequence[str] = (),
    truth_file: Any = None,
    id: str | None = None,
) -> Predictions:
    """Read the `truth` column, with up to eight `score` columns, a `predicted` one, or both.

    `file` is a path, "-" for standard input, a pandas or polars frame, or a dict of columns.
    Name the `positive` label unless the two are as plain as 0 and 1, or no and yes. `decimal`,
    "point" or "comma", is needed only where a number such as 1,234 could be read both ways.

    `probability` names a column for each class, as "CLASS=COLUMN" if its name does not hold the
    class's. `score_of_predicted` says that the score is the probability of the predicted class.
    Rows with the same ID in the `group` column belong together. Each `by` column makes slices.

    If the true labels are in a second file or frame, give it as `truth_file`, and name the `id`
    column that both have. Every ID must be in each of them exactly once.
    """
    if isinstance(probability, Mapping):
        probability = [f"{as_text(label)}={as_text(name)}" for label, name in probability.items()]
    request = ColumnRequest(
        labels=[as_text(name) for name in (truth, predicted) if name is not None],
        scores=column_names(score, file),
        probabilities=column_names(probability, file),
        group=[] if group is None else [as_text(group)],
        by=column_names(by, file),
        id=None if id is None else as_text(id),
    )
    if truth is None:
        raise ValueError("Name the column of true labels, with truth=.")
    if not request.scores and not request.probabilities and predicted is None:
        raise ValueError(
            "Name a column to judge: --score for scores, --predicted for labels, or --probability "
            "for each class's probability."
        )
    _check_score_count(len(request.scores))
    if score_of_predicted and (predicted is None or len(request.scores) != 1):
        raise ValueError("--score-of-predicted needs one --score column, and --predicted.")
    if decimal is not None and decimal not in DECIMALS:
        raise ValueError(f'decimal must be "point" or "comma", not {decimal!r}.')

    selection = select_columns(file, request, truth_file)
    try:
        data = _read_labels_and_scores(selection, request, positive, decimal)
        for name in request.scores:
            weka.check_score(selection.columns[name].name, data.classes)
        if score_of_predicted:
            data = _convert_score_of_predicted(data, selection.columns[request.scores[0]])
        else:
            data = _mark_doubtful_scores(data, request)
        return _add_groups_and_slices(data, selection.columns, request, decimal)
    except ValueError as error:
        if selection.warnings:  # a warning about the file's layout may explain the error
            raise ValueError("\n".join([str(error), *selection.warnings])) from None
        raise


def _check_score_count(count: int) -> None:
    if count > MAX_SCORES:
        raise ValueError(f"A report compares {MAX_SCORES} scores at most, but there are {count}.")


def _read_labels_and_scores(
    selection: Selection, request: ColumnRequest, positive: object, decimal: str | None
) -> Predictions:
    """Read the labels, scores and probabilities. Of two classes, the positive one comes second."""
    scores = {name: read_numbers(selection.columns[name], decimal) for name in request.scores}
    label_columns = selection.labels
    refuse_tags(label_columns)
    labels = read_labels(label_columns)
    check_labels(labels, label_columns)
    must_be_binary = bool(scores) or positive is not None
    if must_be_binary:
        check_two_classes(labels, label_columns)
    warnings = [*selection.warnings, *labels.warnings]
    for name, values in scores.items():
        warnings += probabilities.stray_value_warnings(selection.columns[name], values)

    classes, probability_names = _match_probability_columns(selection, labels.classes)
    unseen_classes = classes[len(labels.classes) :]
    if unseen_classes:
        warning = f"There are probabilities for {listed(unseen_classes)}, but no such cases."
        if must_be_binary:
            raise ValueError(f"{warning} --score and --positive need just two classes.")
        warnings.append(warning)

    label_codes = [codes.astype(np.int64) for codes in labels.codes]
    if len(classes) == 2 and positive_code(classes, positive) == 0:
        classes = classes[::-1]
        probability_names = probability_names[::-1]
        label_codes = [1 - codes for codes in label_codes]

    data = Predictions(
        name=selection.file_name,
        classes=tuple(classes),
        labels=label_codes[0],
        scores=scores,
        predicted=label_codes[1] if len(label_codes) == 2 else None,
        warnings=tuple(warnings),
        lines=selection.first_column.lines,
        line_word=selection.first_column.line_word,
    )
    if probability_names:
        data = _add_probabilities(data, selection.columns, probability_names, decimal)
    return data


def _match_probability_columns(
    selection: Selection, classes: list[str]
) -> tuple[list[str], list[str]]:
    """The classes, followed by any that have only a column, and the name of each class's column."""
    names = list(selection.stated_classes)
    if not names:
        return classes, []
    headings = [selection.columns[name].name for name in names]
    classes, order = match_classes(classes, list(selection.stated_classes.values()), headings)
    return classes, [names[index] for index in order]


def _add_probabilities(
    data: Predictions, columns: dict[str, Column], names: list[str], decimal: str | None
) -> Predictions:
    """`names` has the name of each class's column, in the order of the classes."""
    table = probabilities.read_probabilities([columns[name] for name in names], decimal)
    scores, predicted = dict(data.scores), data.predicted
    if len(data.classes) == 2:  # the positive class's probability is judged as a score
        positive_name = names[1]
        score_columns = [columns[name] for name in scores]
        if columns[positive_name] not in score_columns:
            scores[positive_name] = table[:, 1].copy()
            _check_score_count(len(scores))
    elif predicted is None:
        predicted = table.argmax(axis=1)
    return replace(data, scores=scores, predicted=predicted, probabilities=table)


def _convert_score_of_predicted(data: Predictions, column: Column) -> Predictions:
    """Turn the score, which is the predicted class's probability, into the positive class's."""
    assert data.predicted is not None
    name, scores = next(iter(data.scores.items()))
    warnings = data.warnings
    if scores.min() < 0.5 and probabilities.follows_threshold(scores, data.predicted):
        warnings += (
            f"{quoted(name)} goes below 0.5, and a threshold on it gives the predicted labels. If "
            "it is one class's probability already, leave out `--score-of-predicted`.",
        )
    converted = probabilities.to_positive_class(column, scores, data.predicted)
    return replace(data, scores=data.scores | {name: converted}, warnings=warnings)


def _mark_doubtful_scores(data: Predictions, request: ColumnRequest) -> Predictions:
    """Warn about each score that looks like the probability of the predicted class."""
    has_predicted = len(request.labels) == 2
    predicted = data.predicted if has_predicted else None
    doubtful, warnings = [], list(data.warnings)
    for name in request.scores:
        if probabilities.may_be_of_predicted_class(data.scores[name], predicted):
            doubtful.append(name)
            warnings.append(probabilities.predicted_class_warning(name, has_predicted))
    return replace(data, doubtful=tuple(doubtful), warnings=tuple(warnings))


def _add_groups_and_slices(
    data: Predictions, columns: dict[str, Column], request: ColumnRequest, decimal: str | None
) -> Predictions:
    if request.group:
        name = request.group[0]
        data = replace(data, group=name, groups=read_groups(columns[name]))
    id_columns = [columns[name] for name in request.labels + request.group]
    slices, warnings = {}, list(data.warnings)
    for name in request.by:
        column = columns[name]
        slices[name], slice_warnings = read_slices(column, decimal, holds_ids=column in id_columns)
        warnings += slice_warnings
    without_repeats = tuple(dict.fromkeys(warnings))
    return replace(data, slices=slices, warnings=without_repeats)
