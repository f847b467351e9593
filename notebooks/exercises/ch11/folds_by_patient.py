"""Exercise 11.2: repair the split."""

from collections.abc import Callable
from itertools import groupby
from random import Random

from labkit.practice.definitions import Function, Mistake

from .. import taught


def folds_by_patient(patients: list[int], n_folds: int) -> list[int]:
    """Return each row's fold, keeping all of a patient's rows together."""
    fold_of: dict[int, int] = {}
    for patient in patients:
        if patient not in fold_of:
            fold_of[patient] = len(fold_of) % n_folds
    return [fold_of[patient] for patient in patients]


def folds_from_a_queue(patients: list[int], n_folds: int) -> list[int]:
    queue = []
    for patient in patients:
        if patient not in queue:
            queue.append(patient)
    return [queue.index(patient) % n_folds for patient in patients]


def by_place(fold: Callable[[int, int], int]) -> object:
    """A wrong answer that numbers the patients rightly, and then gives `fold(place, n_folds)`."""
    return lambda patients, n_folds: [
        fold(place, n_folds) for place in folds_by_patient(patients, len(patients))
    ]


def dealt_by_run(patients: list[int], n_folds: int) -> list[int]:
    """Move to the next fold whenever the patient differs from the one in the row before."""
    folds = []
    for run, (_, rows) in enumerate(groupby(patients)):
        folds += [run % n_folds for _ in rows]
    return folds


def dealt_by_last_row(patients: list[int], n_folds: int) -> list[int]:
    fold_of = {patient: row % n_folds for row, patient in enumerate(patients)}
    return [fold_of[patient] for patient in patients]


def draw_rows(rng: Random, size: int) -> tuple[list[int], int]:
    patients = rng.sample(range(1, 100), size // 2 + 2)
    return rng.choices(patients, k=size + 2), rng.randint(2, 5)


FOLDS_BY_PATIENT = Function(
    reference=folds_by_patient,
    library=taught.up_to(11, but="stratified_folds"),
    title="repair the split",
    prompt="""
        `patients` gives the patient of each row. Take the patients in the order in which they
        first appear. The first goes to fold 0, the second to fold 1, and so on. After the last
        fold, start again at fold 0. Return the fold of every row.
    """,
    examples=[
        ([7, 7, 3, 9, 3, 4, 7], 3),
        ([40, 10, 10, 30, 20, 40, 50, 60], 2),
        ([5, 5, 5], 2),
    ],
    draw=draw_rows,
    hints=[
        "Keep a dictionary from patient to fold, and add to it only when a patient is new.",
        "If `n` patients already have a fold, the next goes to fold `n % n_folds`, where `%` "
        "gives the remainder. Then look up each row's patient.",
    ],
    working="A fold is chosen once for each patient, and the rows only look it up. So no patient "
    "can be on both sides of a split.",
    mistakes=[
        Mistake(
            "rows dealt",
            lambda patients, n_folds: [row % n_folds for row in range(len(patients))],
            "You give each row the next fold, so one patient lands in several folds. That is the "
            "leak itself. Choose a fold once for each patient.",
        ),
        Mistake(
            "only neighbouring rows kept together",
            dealt_by_run,
            "You move to the next fold whenever the patient changes, so a patient who comes back "
            "later gets a second fold. Remember each patient's fold.",
        ),
        Mistake(
            "the patient's number used",
            lambda patients, n_folds: [patient % n_folds for patient in patients],
            "You take the fold from the patient's own number. Nothing leaks, but if all the "
            "numbers were multiples of `n_folds`, one fold would get everybody. Use the folds "
            "in turn.",
        ),
        Mistake(
            "dealt in sorted order",
            lambda patients, n_folds: [sorted({*patients}).index(p) % n_folds for p in patients],
            "Nothing leaks, but you take the patients in sorted order. Take them in the order in "
            "which they first appear.",
        ),
        Mistake(
            "dealt in a set's order",
            lambda patients, n_folds: [list(set(patients)).index(p) % n_folds for p in patients],
            "Nothing leaks, but a set forgets the order in which the patients first appear. A "
            "list or a dictionary keeps it.",
        ),
        Mistake(
            "the first row's number used",
            lambda patients, n_folds: [patients.index(p) % n_folds for p in patients],
            "Nothing leaks, but you move to the next fold at every row. Move on only when you "
            "meet a new patient.",
        ),
        Mistake(
            "dealt again at every row",
            dealt_by_last_row,
            "Each row overwrites its patient's fold, so the last row decides. Choose a fold only "
            "for a patient who has none yet.",
        ),
        Mistake(
            "never back to 0",
            by_place(lambda place, n_folds: place),
            "Every patient gets a fold of their own. After the last fold, go back to 0.",
        ),
        Mistake(
            "folds from 1",
            by_place(lambda place, n_folds: place % n_folds + 1),
            "Your folds are numbered from 1. Number them from 0.",
        ),
        Mistake(
            "moved on too soon",
            by_place(lambda place, n_folds: (place + 1) % n_folds),
            "Your first patient goes to fold 1. Store the fold first, and then move to the next.",
        ),
        Mistake(
            "one fold too many",
            by_place(lambda place, n_folds: place % (n_folds + 1)),
            "You use one fold too many. They start at 0, so the last is `n_folds - 1`.",
        ),
        Mistake(
            "one fold too few",
            by_place(lambda place, n_folds: place % (n_folds - 1)),
            "You go back to 0 too soon, and the last fold stays empty.",
        ),
        Mistake(
            "quotient for remainder",
            by_place(lambda place, n_folds: place // n_folds),
            "`//` divides and rounds down. The fold is the remainder, which `%` gives.",
        ),
        Mistake(
            "one fold for each patient",
            lambda patients, n_folds: [place % n_folds for place in range(len({*patients}))],
            "You return a fold for each patient. Return one for each row, repeats included.",
        ),
    ],
    also_right=[folds_from_a_queue],
)
