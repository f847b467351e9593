"""Exercise 16.4: a table of slices."""

from collections.abc import Callable
from random import Random
from typing import Any

from labkit import samples
from labkit.metrics import Counts
from labkit.practice.definitions import Function, Mistake

from .. import draws, taught
from ..slips import counts_of

Case = tuple[list[int], list[int], list[str]]


def my_slice_table(
    y_true: list[int], y_pred: list[int], names: list[str]
) -> list[tuple[float, int, str]]:
    """Return a row (recall, positives, name) for each slice, worst first."""
    import numpy as np

    truth, flags = np.array(y_true), np.array(y_pred)
    rows = []
    for name in set(names):
        caught = flags[(np.array(names) == name) & (truth == 1)]
        if len(caught) > 0:
            rows.append((float(caught.mean()), len(caught), str(name)))
    return sorted(rows)


def with_a_dictionary(
    y_true: list[int], y_pred: list[int], names: list[str]
) -> list[tuple[float, int, str]]:
    caught: dict[str, list[int]] = {}
    for label, flag, name in zip(y_true, y_pred, names, strict=True):
        if label == 1:
            caught.setdefault(name, []).append(flag)
    rows = []
    for name, flags in caught.items():
        rows.append((sum(flags) / len(flags), len(flags), name))
    return sorted(rows)


def from_counts(values: Callable[[Counts, int], tuple[Any, Any]]) -> object:
    """A wrong answer, whose rows start with `values(the slice's counts, everybody's positives)`."""

    def wrong(y_true: list[int], y_pred: list[int], names: list[str]) -> object:
        table = []
        for name in set(names):
            rows = [row for row, each in enumerate(names) if each == name]
            tp, fp, fn, tn = counts_of([y_true[row] for row in rows], [y_pred[row] for row in rows])
            if tp + fn > 0:
                table.append((*values(Counts(tp=tp, fp=fp, fn=fn, tn=tn), sum(y_true)), name))
        return sorted(table)

    return wrong


def draw_slices(rng: Random, size: int) -> Case:
    truth, flags = draws.truth_and_predictions(rng, size + 4)
    places = rng.sample(["north", "south", "east", "west"], rng.randint(2, 4))
    return truth, flags, [rng.choice(places) for _ in truth]


def women_and_men() -> Case:
    truth, flags = draws.thyroid_predictions()
    is_female = samples.thyroid("TSH").features[: len(truth), 1]
    return truth, flags, ["women" if female else "men" for female in is_female]


MY_SLICE_TABLE = Function(
    reference=my_slice_table,
    library=taught.NOTHING,
    title="a table of slices",
    prompt="""
        `names` gives each case's slice. Return a list with one row for each slice: its recall, its
        number of positives and its name. Leave out a slice that has no positives, because its
        recall is undefined. Put the rows in order with `sorted`.
    """,
    examples=[
        ([1, 1, 0, 1], [1, 1, 1, 0], ["a", "b", "b", "b"]),
        ([1, 0, 1, 0], [1, 1, 0, 0], ["a", "b", "c", "c"]),
    ],
    draw=draw_slices,
    real=women_and_men,
    hints=[
        "Loop over `set(names)`. For each name, make a mask for the positives of that slice.",
        "`caught = flags[(np.array(names) == name) & (truth == 1)]` has a 1 or a 0 for each of "
        "the slice's positives. Its length is their number, and its mean is the recall.",
    ],
    working="Each slice is a small test set of its own. Recall comes first in each row, so `sorted` "
    "puts the worst slice at the top.",
    mistakes=[
        Mistake(
            "best first",
            lambda *case: my_slice_table(*case)[::-1],
            "Your rows are right, but the best slice is first. Put the lowest recall first.",
        ),
        Mistake(
            "sorted by name",
            lambda *case: sorted(my_slice_table(*case), key=lambda row: row[2]),
            "Your rows are right, but they are in the order of their names. Sort the finished rows.",
        ),
        Mistake(
            "the slice's size",
            from_counts(lambda part, positives: (part.recall, part.total)),
            "Your count is all the cases in the slice. Recall uses the positives alone, so "
            "give their number.",
        ),
        Mistake(
            "the catches for the positives",
            from_counts(lambda part, positives: (part.recall, part.tp)),
            "Your count is the positives that were caught. Give all the slice's positives.",
        ),
        Mistake(
            "divided by everybody's positives",
            from_counts(lambda part, positives: (part.tp / positives, part.positives)),
            "You divide by the positives of all the slices. Divide by this slice's own.",
        ),
        Mistake(
            "the share flagged",
            from_counts(lambda part, positives: (part.share_flagged, part.positives)),
            "Your rate is the share of the whole slice that is flagged. For recall, take the "
            "positives of the slice, and find the share of them that are flagged.",
        ),
    ],
    also_right=[with_a_dictionary],
)
