"""Exercise 16.3: a bootstrap by group."""

from collections.abc import Sequence
from random import Random

import numpy as np

from labkit.practice.definitions import Function, Mistake

from .. import draws, taught
from .my_bootstrap import my_bootstrap
from .resampling import ENDS, draw_cases, f1_of, percentiles

Case = tuple[list[int], list[int], list[int], int, int]


def my_group_bootstrap(
    y_true: list[int], y_pred: list[int], groups: list[int], n_resamples: int, seed: int
) -> tuple[float, float]:
    """Return (low, high): a 95% interval for F1, from resampling whole groups."""
    import numpy as np

    truth, flags = np.array(y_true), np.array(y_pred)
    members = [np.flatnonzero(np.array(groups) == name) for name in sorted(set(groups))]
    n = len(members)
    rng = np.random.default_rng(seed)
    f1s = []
    for _ in range(n_resamples):
        picked = rng.integers(n, size=n)
        rows = np.concatenate([members[i] for i in picked])
        tp = (truth[rows] * flags[rows]).sum()
        f1s.append(2 * tp / (truth[rows].sum() + flags[rows].sum()))
    low, high = np.percentile(f1s, [2.5, 97.5])
    return float(low), float(high)


def from_each_groups_counts(
    y_true: list[int], y_pred: list[int], groups: list[int], n_resamples: int, seed: int
) -> tuple[float, float]:
    import numpy as np

    truth, flags = np.array(y_true), np.array(y_pred)
    names, group = np.unique(groups, return_inverse=True)
    tops = np.bincount(group, 2 * truth * flags)
    bottoms = np.bincount(group, truth + flags)
    rng = np.random.default_rng(seed)
    f1s = []
    for _ in range(n_resamples):
        picked = rng.integers(len(names), size=len(names))
        f1s.append(tops[picked].sum() / bottoms[picked].sum())
    low, high = np.percentile(f1s, [2.5, 97.5])
    return float(low), float(high)


def with_a_slip(slip: str = "", ends: Sequence[float] = ENDS) -> object:
    """A wrong answer, which is the bootstrap by group with one thing changed."""

    def wrong(
        y_true: list[int], y_pred: list[int], groups: list[int], n_resamples: int, seed: int
    ) -> object:
        truth, flags = np.array(y_true), np.array(y_pred)
        names = list(dict.fromkeys(groups)) if slip == "unsorted" else sorted(set(groups))
        members = [np.flatnonzero(np.array(groups) == name) for name in names]
        rng = np.random.default_rng(seed)
        values = []
        for _ in range(n_resamples):
            if slip == "new generator":
                rng = np.random.default_rng(seed)
            size = len(groups) if slip == "too many" else len(names)
            picked = rng.integers(len(names), size=size).tolist()
            if slip == "no repeats":
                picked = list(set(picked))
            rows = np.concatenate([members[i] for i in picked])
            values.append(f1_of(truth[rows], flags[rows]))
        return percentiles(values, ends)

    return wrong


def by_row(
    y_true: list[int], y_pred: list[int], groups: list[int], n_resamples: int, seed: int
) -> object:
    return my_bootstrap(y_true, y_pred, n_resamples, seed)


def draw_groups(rng: Random, size: int) -> Case:
    """Every group has at least two rows, so every resample has a positive or a flag."""
    count = size + 10
    names = rng.sample(range(10, 99), rng.randint(4, min(count // 2, 12)))
    groups = 2 * names + [rng.choice(names) for _ in range(count - 2 * len(names))]
    rng.shuffle(groups)
    return *draw_cases(rng, count), groups, rng.choice([20, 30, 40]), rng.randrange(100)


def in_wards_of_twenty() -> Case:
    truth, flags = draws.thyroid_predictions()
    return truth, flags, [row // 20 for row in range(len(truth))], 30, 0


MY_GROUP_BOOTSTRAP = Function(
    reference=my_group_bootstrap,
    library=taught.NOTHING,
    points=3,
    title="a bootstrap by group",
    prompt="""
        `groups` gives each row's group. Put the groups in sorted order, and let `n` be the
        number of groups. For each resample, pick groups with `rng.integers(n, size=n)`. The rest
        is as in exercise 16.1.
    """,
    examples=[([1, 1, 1, 0, 1, 1], [1, 0, 1, 1, 1, 1], [7, 7, 3, 3, 5, 5], 41, 0)],
    draw=draw_groups,
    real=in_wards_of_twenty,
    hints=[
        "Copy your answer to exercise 16.1. Only the way that you find `rows` has to change.",
        "Before the loop, make a list `members` with the row numbers of each group in "
        "`sorted(set(groups))`. In the loop, use `np.concatenate` to join the row numbers of the "
        "picked groups.",
    ],
    working="A new study would meet new groups, each with all of its rows. So a resample takes "
    "whole groups too. A group that is picked twice gives all its rows twice.",
    mistakes=[
        Mistake(
            "rows for groups",
            by_row,
            "You resample single rows, as in exercise 16.1. Pick groups, and take all their rows.",
        ),
        Mistake(
            "a repeated group counted once",
            with_a_slip("no repeats"),
            "A group that is picked twice is in your resample only once. A mask, such as "
            "`np.isin`, cannot repeat a row. Join the groups' row numbers instead.",
        ),
        Mistake(
            "as many groups as rows",
            with_a_slip("too many"),
            "You pick as many groups as there are rows, so your resamples are too large. Pick as "
            "many as there are groups.",
        ),
        Mistake(
            "the groups not sorted",
            with_a_slip("unsorted"),
            "Your method is sound, but you number the groups in the order that they appear. To get "
            "the same resamples as the checker, sort them.",
        ),
        Mistake(
            "a new generator each time",
            with_a_slip("new generator"),
            "All your resamples are the same. Make `rng` once, before the loop.",
        ),
        Mistake(
            "a 90% interval",
            with_a_slip(ends=(5, 95)),
            "You cut 5% from each end, which leaves 90%. Cut 2.5% from each end instead.",
        ),
    ],
    also_right=[from_each_groups_counts],
)
