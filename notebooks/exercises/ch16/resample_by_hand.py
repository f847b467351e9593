"""Exercise 16.2: one resample of groups, on paper."""

from random import Random

from labkit.practice.definitions import Mistake, Problem, Step, varied

Tally = tuple[int, int, int]  # TP, FP and FN
NAMES = "ABCD"


def resample_by_hand(tallies: list[Tally], picked: str) -> Problem:
    """`picked` has a letter for each group in the resample."""
    by_name = dict(zip(NAMES, tallies, strict=True))
    drawn = [by_name[name] for name in picked]
    tp, fp, fn = _added(drawn)
    f1 = _f1((tp, fp, fn))
    rows = "\n".join(f"| {name} | {a} | {b} | {c} |" for name, (a, b, c) in by_name.items())
    return Problem(
        name="resample_by_hand",
        title="one resample on paper",
        prompt="A model reads several scans from each of four patients.\n\n"
        f"| patient | TP | FP | FN |\n|---|---|---|---|\n{rows}\n\n"
        f"One resample picks the patients {', '.join(picked)}. What is its F1?",
        answer=f1,
        hints=[
            "Write down one row of counts for each pick. A patient who is picked twice gets two rows.",
            "Add up each column of your four rows. Then F1 is 2TP / (2TP + FP + FN).",
        ],
        steps=[
            Step("TP in the resample", tp),
            Step("FP in the resample", fp),
            Step("FN in the resample", fn),
        ],
        from_counts=lambda tp, fp, fn: _f1((tp, fp, fn)),
        working=f"The four picks add up to TP {tp}, FP {fp} and FN {fn}. So F1 is "
        f"{2 * tp}/{2 * tp + fp + fn} = {f1:.3f}.",
        mistakes=[
            Mistake(
                "the original patients",
                _f1(_added(tallies)),
                "That is the F1 of the original four patients. Use the ones that were picked.",
            ),
            Mistake(
                "a repeated patient counted once",
                _f1(_added([by_name[name] for name in set(picked)])),
                "You count each picked patient once. A patient who is picked twice counts twice.",
            ),
            Mistake(
                "the patients' F1 averaged",
                sum(map(_f1, drawn)) / len(drawn),
                "That is the mean of the patients' own F1 values. Add up the counts first, and "
                "work out one F1 from the totals.",
            ),
            Mistake(
                "TP not doubled",
                tp / (tp + fp + fn),
                "Your counts are right, but F1 doubles TP, both above and below the line.",
            ),
        ],
        also_right=[f"{2 * tp}/{2 * tp + fp + fn}"],
    )


def _added(tallies: list[Tally]) -> Tally:
    tp, fp, fn = (sum(column) for column in zip(*tallies, strict=True))
    return tp, fp, fn


def _f1(tally: Tally) -> float:
    tp, fp, fn = tally
    return 2 * tp / (2 * tp + fp + fn)


def draw_patients(rng: Random) -> tuple[list[Tally], str]:
    """One patient is picked twice, and one is left out."""
    tallies = [(rng.randint(1, 7), rng.randint(0, 4), rng.randint(0, 4)) for _ in NAMES]
    picked = rng.sample(NAMES, 3)
    picked.insert(rng.randint(1, 3), picked[0])
    return tallies, "".join(picked)


RESAMPLE_BY_HAND = varied(
    resample_by_hand, [(6, 0, 1), (1, 3, 2), (2, 1, 0), (5, 0, 0)], "BABC", draw=draw_patients
)
