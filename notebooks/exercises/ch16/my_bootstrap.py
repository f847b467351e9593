"""Exercise 16.1: a bootstrap interval."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import numpy as np

from labkit.practice.definitions import Function, Mistake

from .. import draws, taught
from .resampling import ENDS, accuracy_of, draw_cases, f1_of, percentiles

Case = tuple[list[int], list[int], int, int]


def my_bootstrap(
    y_true: list[int], y_pred: list[int], n_resamples: int, seed: int
) -> tuple[float, float]:
    """Return (low, high): a 95% bootstrap interval for F1."""
    import numpy as np

    truth, flags = np.array(y_true), np.array(y_pred)
    n = len(truth)
    rng = np.random.default_rng(seed)
    f1s = []
    for _ in range(n_resamples):
        rows = rng.integers(n, size=n)
        tp = (truth[rows] * flags[rows]).sum()
        f1s.append(2 * tp / (truth[rows].sum() + flags[rows].sum()))
    low, high = np.percentile(f1s, [2.5, 97.5])
    return float(low), float(high)


def all_resamples_at_once(
    y_true: list[int], y_pred: list[int], n_resamples: int, seed: int
) -> tuple[float, float]:
    import numpy as np

    n = len(y_true)
    rng = np.random.default_rng(seed)
    rows = rng.integers(n, size=(n_resamples, n))
    truth, flags = np.array(y_true)[rows], np.array(y_pred)[rows]
    tp = (truth * flags).sum(axis=1)
    f1s = 2 * tp / (truth + flags).sum(axis=1)
    low, high = np.percentile(f1s, [2.5, 97.5])
    return float(low), float(high)


def with_a_slip(
    slip: str = "", metric: Callable[[Any, Any], float] = f1_of, ends: Sequence[float] = ENDS
) -> object:
    """A wrong answer, which is the bootstrap with one thing changed."""

    def wrong(y_true: list[int], y_pred: list[int], n_resamples: int, seed: int) -> object:
        truth, flags, n = np.array(y_true), np.array(y_pred), len(y_true)
        rng = np.random.default_rng(seed)
        values = []
        for _ in range(n_resamples):
            if slip == "new generator":
                rng = np.random.default_rng(seed)
            rows = rng.integers(n - 1 if slip == "last row" else n, size=n)
            if slip == "every row once":
                rows = np.arange(n)
            rows_of_flags = rng.integers(n, size=n) if slip == "two draws" else rows
            values.append(metric(truth[rows], flags[rows_of_flags]))
        return percentiles(values, ends)

    return wrong


def draw_study(rng: Random, size: int) -> Case:
    return *draw_cases(rng, size + 10), rng.choice([20, 30, 40]), rng.randrange(100)


def at_the_clinic() -> Case:
    return *draws.thyroid_predictions(), 50, 0


MY_BOOTSTRAP = Function(
    reference=my_bootstrap,
    library=taught.NOTHING,
    title="a bootstrap interval",
    prompt="""
        Make `rng = np.random.default_rng(seed)` once, before your loop. Draw each resample's rows
        with one call of `rng.integers`, as above. Then you will get the same resamples as the
        checker. Return the 2.5th and 97.5th percentiles of their F1 values.
    """,
    examples=[([1, 1, 1, 1, 1, 0, 0, 1], [1, 1, 1, 0, 1, 1, 0, 1], 41, 0)],
    draw=draw_study,
    real=at_the_clinic,
    hints=[
        "Turn both lists into arrays. Start with an empty list, and add one F1 to it in each turn "
        "of a loop that runs `n_resamples` times.",
        "Inside the loop, `rows = rng.integers(n, size=n)`. Work out F1 from `truth[rows]` and "
        "`flags[rows]`. After the loop, use `np.percentile(f1s, [2.5, 97.5])`.",
    ],
    working="Each resample stands for another study of the same size. The middle 95% of their F1 "
    "values shows how far sampling error can move the result.",
    mistakes=[
        Mistake(
            "no replacement",
            with_a_slip("every row once"),
            "Both of your ends are the F1 of the original cases. A resample must repeat some rows "
            "and leave others out, and its F1 must come from those rows.",
        ),
        Mistake(
            "a new generator each time",
            with_a_slip("new generator"),
            "All your resamples are the same. A new generator with the same seed repeats its "
            "numbers, so make `rng` once, before the loop.",
        ),
        Mistake(
            "truth and predictions drawn apart",
            with_a_slip("two draws"),
            "You draw one set of rows for the truth and another for the predictions. That pairs "
            "each label with some other case's prediction. Use the same rows for both.",
        ),
        Mistake(
            "the last row is never drawn",
            with_a_slip("last row"),
            "Your resamples never hold the last row. `rng.integers(n)` already stops before `n`.",
        ),
        Mistake(
            "accuracy for F1",
            with_a_slip(metric=accuracy_of),
            "That is the interval for accuracy. Work out F1 in each resample.",
        ),
        Mistake(
            "a 90% interval",
            with_a_slip(ends=(5, 95)),
            "You cut 5% from each end, which leaves 90%. Cut 2.5% from each end instead.",
        ),
        Mistake(
            "shares for percentages",
            with_a_slip(ends=(0.025, 0.975)),
            "Both of your ends are near the lowest value. `np.percentile` takes percentages, from "
            "0 to 100.",
        ),
        Mistake(
            "the lowest and the highest",
            with_a_slip(ends=(0, 100)),
            "Those are the most extreme resamples. They move further out as you draw more, so use "
            "percentiles.",
        ),
    ],
    also_right=[all_resamples_at_once],
)
