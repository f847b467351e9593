"""Exercise 11.1: measure the leak."""

from random import Random

import numpy as np

from labkit import samples
from labkit.practice.definitions import Function, Mistake

from .. import taught


def seen_before(train: list[int], test: list[int]) -> float:
    """Return the share of the test rows whose patient also has a training row."""
    known = set(train)
    leaked = [patient in known for patient in test]
    return sum(leaked) / len(test)


def seen_with_arrays(train: list[int], test: list[int]) -> float:
    import numpy as np

    return float(np.isin(test, train).mean())


def leaked_rows(train: list[int], test: list[int]) -> int:
    return int(np.isin(test, train).sum())


def on_both_sides(train: list[int], test: list[int]) -> int:
    return len(set(train) & set(test))


def draw_split(rng: Random, size: int) -> tuple[list[int], list[int]]:
    patients = range(1, size + 2)
    return rng.choices(patients, k=size + rng.randint(1, 3)), rng.choices(patients, k=size)


def copied_patients() -> tuple[list[int], list[int]]:
    """Real patients, the sick ones copied, with every fifth row held out."""
    labels = samples.thyroid().labels[:300]
    rows = np.repeat(np.arange(300), np.where(labels, 20, 1)).tolist()
    return [patient for row, patient in enumerate(rows) if row % 5], rows[::5]


SEEN_BEFORE = Function(
    reference=seen_before,
    library=taught.up_to(11),
    title="measure the leak",
    prompt="""
        `train` and `test` give the patient of each training row and of each test row. Neither list
        is empty. What share of the test *rows* belong to a patient who is also in `train`?
    """,
    examples=[
        ([1, 2, 2, 2, 3, 6, 8], [2, 4, 2, 3, 5]),
        ([1, 2], [3, 3, 4]),
        ([7, 0], [0, 0, 0]),
    ],
    draw=draw_split,
    real=copied_patients,
    hints=[
        "Go through the test rows one at a time. A patient with three test rows counts three times.",
        "`patient in train` says whether one row has leaked. Count those, and divide by `len(test)`.",
    ],
    working="Metrics count test rows, so we measure the leak in rows too. For a model that "
    "will meet new patients, the share should be 0.",
    mistakes=[
        Mistake(
            "patients for rows",
            lambda train, test: on_both_sides(train, test) / len(set(test)),
            "That is the share of the test patients. A metric counts rows, so a patient with "
            "several test rows leaks several times.",
        ),
        Mistake(
            "patients over rows",
            lambda train, test: on_both_sides(train, test) / len(test),
            "You count each leaked patient once, and then divide by rows. Count every one of "
            "their test rows.",
        ),
        Mistake(
            "rows over patients",
            lambda train, test: leaked_rows(train, test) / len(set(test)),
            "You count the leaked rows, and then divide by patients. Divide by the test rows.",
        ),
        Mistake(
            "the sides swapped",
            lambda train, test: seen_before(test, train),
            "That is the share of the training rows whose patient is tested. It is the test rows "
            "that are scored, so go through those.",
        ),
        Mistake(
            "divided by the training rows",
            lambda train, test: leaked_rows(train, test) / len(train),
            "You count the right rows, and divide by the size of the training set.",
        ),
        Mistake(
            "divided by all the rows",
            lambda train, test: leaked_rows(train, test) / (len(train) + len(test)),
            "You count the right rows, and divide by both sets together. Divide by the test rows.",
        ),
        Mistake(
            "every pair counted",
            lambda train, test: sum(a == b for a in train for b in test) / len(test),
            "You count a test row again for each training row that matches it. One match is "
            "enough: a row has leaked or it has not.",
        ),
        Mistake(
            "compared by position",
            lambda train, test: sum(a == b for a, b in zip(train, test, strict=False)) / len(test),
            "You compare only the items that have the same position in both lists. The patient "
            "may be anywhere in `train`.",
        ),
        Mistake(
            "the share that are new",
            lambda train, test: 1 - seen_before(train, test),
            "That is the share of test rows whose patient is new. The leak is the rest.",
        ),
        Mistake(
            "count for share",
            leaked_rows,
            "That is how many test rows have leaked. Return their share of all the test rows.",
        ),
        Mistake(
            "a count of patients",
            on_both_sides,
            "That is how many patients are on both sides. Count their test rows, as a share of all.",
        ),
        Mistake(
            "yes or no",
            lambda train, test: on_both_sides(train, test) > 0,
            "That says whether there is any leak. Return the share of the test rows that have leaked.",
        ),
        Mistake(
            "a percentage",
            lambda train, test: 100 * seen_before(train, test),
            "You return a percentage. Return the share itself, from 0 to 1.",
        ),
    ],
    also_right=[seen_with_arrays],
)
