"""Write the file of a final case, from its plan in `case_plans.py`.

A case's number gives the same bytes on every machine and in every release. So the order of the
random draws must stay as it is.
"""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise
from os import PathLike
from pathlib import Path
from random import Random
from typing import NamedTuple

from labkit.samples.case_plans import TOP, Patients, Plan, T, pick, plan_of

__all__ = ["case_file"]

HEADER = "Patient,Site,Machine,Scored,Diagnosed,Diagnosis,Score"
FIRST_DAY = date(2025, 2, 1)


class _Patient(NamedTuple):
    site: str
    machine: str
    scored: str  # "before" or "after" the diagnosis
    diagnosis: str
    score: int  # in ten-thousandths
    n_rows: int


def case_file(number: int, folder: str | PathLike[str] = ".") -> Path:
    """Write that case's predictions to `case_NUMBER.csv`, and return the path.

    If you have changed that file, it is left alone, and the fresh one is `case_NUMBER_2.csv`.
    """
    content = _content(number)
    path = Path(folder).expanduser() / f"case_{number}.csv"
    copy = 1
    while path.exists():
        if path.is_file() and path.read_bytes() == content:
            return path
        copy += 1
        path = path.with_name(f"case_{number}_{copy}.csv")
    with path.open("xb") as file:  # "x" never overwrites a file
        file.write(content)
    return path


def _content(number: int) -> bytes:
    """The file as a spreadsheet saves it: a byte order mark, two titles and Windows line ends."""
    plan = plan_of(number)
    rng = Random(1_000_000 + int(number))
    empty_cells = "," * HEADER.count(",")
    lines = [
        f"Screening model: case {number}{empty_cells}",
        f"These patients are made up{empty_cells}",
        HEADER,
    ]
    lines += _shuffled(rng, list(_rows(plan, rng)))
    text = "\r\n".join(lines) + "\r\n"
    return text.encode("utf-8-sig")


def _rows(plan: Plan, rng: Random) -> Iterator[str]:
    patients: list[_Patient] = []
    for group in plan.everyone:
        patients.extend(_patients(plan, group, rng))

    patient_id = pick(rng, range(10_000, 50_000))
    for patient in _shuffled(rng, patients):
        patient_id += pick(rng, range(1, 9))
        diagnosed_on = FIRST_DAY + timedelta(days=pick(rng, range(300)))
        for _ in range(patient.n_rows):
            gap = timedelta(days=pick(rng, range(1, 29)))
            scored_on = diagnosed_on + gap if patient.scored == "after" else diagnosed_on - gap
            cells = [
                f"P{patient_id}",
                _carelessly_typed(rng, patient.site),
                _carelessly_typed(rng, patient.machine),
                str(scored_on),
                str(diagnosed_on),
                _carelessly_typed(rng, patient.diagnosis),
                f"{patient.score / TOP:.4f}",
            ]
            yield ",".join(cells)


def _patients(plan: Plan, group: Patients, rng: Random) -> Iterator[_Patient]:
    """Turn a group's counts into single patients."""
    variation = plan.rows_each // 4
    possible_n_rows = range(plan.rows_each - variation, plan.rows_each + variation + 1)
    for diagnosis, band_sizes in [("Sick", group.sick), ("Healthy", group.healthy)]:
        sites = _in_turn(rng, group.choices["site"])
        machines = _in_turn(rng, group.choices["machine"])
        times = _in_turn(rng, group.choices["scored"])
        n_rows = _in_turn(rng, possible_n_rows)
        for score in _scores(plan.edges, band_sizes, diagnosis):
            yield _Patient(next(sites), next(machines), next(times), diagnosis, score, next(n_rows))


def _scores(edges: Sequence[int], band_sizes: Sequence[int], diagnosis: str) -> Iterator[int]:
    """Evenly spaced scores in each band.

    The sick start on the band's lower edge, and the healthy start half a step above it.
    """
    first_half_step = 0 if diagnosis == "Sick" else 1
    for (low, high), size in zip(pairwise(edges), band_sizes, strict=True):
        for half_steps in range(first_half_step, 2 * size, 2):
            yield low + (high - low) * half_steps // (2 * size)


def _in_turn(rng: Random, values: Sequence[T]) -> Iterator[T]:
    """Give every value once, in a random order, and then do so again and again.

    With independent draws, one site could get better scores by luck, and look like a fault.
    """
    while True:
        yield from _shuffled(rng, values)


def _shuffled(rng: Random, values: Sequence[T]) -> list[T]:
    """A shuffled copy. The results of `rng.shuffle` may change between versions of Python."""
    return sorted(values, key=lambda _: rng.random())


def _carelessly_typed(rng: Random, word: str) -> str:
    """Usually the word itself, but sometimes in the wrong case or with a space after it."""
    if rng.random() < 0.85:
        return word
    return pick(rng, [word.lower(), word.upper(), f"{word} "])
