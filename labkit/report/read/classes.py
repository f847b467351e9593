"""Check that the labels make sense as classes, and find the one that a user means."""

from collections.abc import Sequence

import numpy as np

from labkit.metrics.inputs.arrays import Array
from labkit.report.read import weka
from labkit.report.read.frames import as_text
from labkit.report.read.labels import BOOLEANS, Labels
from labkit.report.read.names import label_key, listed, quoted
from labkit.report.read.table import Column, first_true

# (negative, positive) pairs for which the user need not name the positive class.
OBVIOUS_PAIRS = (
    ("0", "1"),
    ("-1", "1"),
    *BOOLEANS,
    ("no", "yes"),
    ("n", "y"),
    ("negative", "positive"),
    ("neg", "pos"),
)


def check_labels(labels: Labels, columns: list[Column]) -> None:
    """Check the true labels, and the predicted labels if there is a second column."""
    true_classes = _classes_used(labels.classes, labels.codes[0])
    if len(true_classes) == 1:
        raise ValueError(
            f"Every row of {quoted(columns[0].name)} is {listed(true_classes)}. A model can be "
            "judged only on cases of at least two classes."
        )
    if len(columns) == 2:
        predicted_classes = _classes_used(labels.classes, labels.codes[1])
        unknown = [name for name in predicted_classes if name not in true_classes]
        look_like_scores = any(name.startswith(("0.", "0,")) for name in unknown)
        if look_like_scores or unknown == predicted_classes:
            raise ValueError(
                f"{quoted(columns[1].name)} has {listed(predicted_classes, 4)}, but the truth has "
                f"{listed(true_classes, 4)}. Use the same labels in both or, for scores, --score."
            )


def _classes_used(classes: list[str], codes: Array) -> list[str]:
    return [classes[code] for code in np.flatnonzero(np.bincount(codes))]


def check_two_classes(labels: Labels, columns: list[Column]) -> None:
    classes = labels.classes
    if len(classes) > 2:
        # The rarest class is the most likely to be a typing mistake, so show where it first appears.
        sizes = np.array([np.bincount(codes, minlength=len(classes)) for codes in labels.codes])
        rarest = sizes.sum(axis=0).argmin()
        column_with_rarest = first_true(sizes[:, rarest] > 0)
        row = first_true(labels.codes[column_with_rarest] == rarest)
        raise columns[column_with_rarest].error_at(
            row,
            f"{quoted(classes[rarest])} is the rarest of {len(classes):,} classes "
            f"({listed(classes)}), but --score and --positive need exactly two. Correct any slip "
            "or, for more classes, use --predicted or --probability without them.",
        )


def spellings(classes: Sequence[str]) -> list[list[str]]:
    """Each list of names that a user may give for the classes, in the order of `classes`.

    They are: as in the file, without Weka's numbers, and with 0 and 1 for False and True.
    """
    name_lists = [list(classes)]
    if weka_classes := weka.numbers_and_names(classes):
        name_lists.append([name for _, name in weka_classes])
    keys = [label_key(name) for name in classes]
    for synonyms in ({"false": "0", "true": "1"}, {"0": "false", "1": "true"}):
        if set(keys) == set(synonyms):
            name_lists.append([synonyms[key] for key in keys])
    return name_lists


def code_of(label: str, classes: Sequence[str]) -> int | None:
    """The index of the class that this label names, in any spelling."""
    for names in spellings(classes):
        keys = [label_key(name) for name in names]
        if label_key(label) in keys:
            return keys.index(label_key(label))
    return None


def positive_code(classes: list[str], positive: object) -> int:
    if positive is not None:
        code = code_of(as_text(positive), classes)
        if code is None:
            raise ValueError(
                f"The positive class {quoted(as_text(positive))} is not among the labels, which "
                f"are {listed(classes)}."
            )
        return code
    for names in spellings(classes):
        keys = [label_key(name) for name in names]
        for negative_key, positive_key in OBVIOUS_PAIRS:
            if set(keys) == {negative_key, positive_key}:
                return keys.index(positive_key)
    raise ValueError(
        f"Which class is positive, {quoted(classes[0])} or {quoted(classes[1])}? Name the one "
        "that the model looks for with --positive (in Python, positive=)."
    )
