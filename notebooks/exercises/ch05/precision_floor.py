"""Exercise 5.4: a promise to the clinic."""

from fractions import Fraction
from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)

from ..tables import table_of

Rows = dict[float, tuple[int, int]]  # TP and FP, by threshold, from the highest down


# The rows of the TSH model's sweep at which a right or a likely wrong search ends.
TSH_ROWS: Rows = {
    0.999999999999: (2, 0),
    0.8: (58, 12),
    0.5: (70, 17),
    0.474809: (72, 18),
    0.239: (93, 26),
    0.1029: (118, 59),
    0.0908: (121, 72),
    0.000238416: (151, 2992),
}


def precision_floor(percent: int, sick: int, rows: Rows) -> Problem:
    """In the chapter, the learner searches the real patients. With new numbers, a table is given."""
    precision = {(tp, fp): Fraction(tp, tp + fp) for tp, fp in rows.values()}
    floor = Fraction(percent, 100)
    tp, fp = max(row for row in precision if precision[row] >= floor)
    [threshold] = [t for t, row in rows.items() if row == (tp, fp)]

    def wrong_row(row: tuple[int, int]) -> tuple[str, str]:
        share = f"only {float(precision[row]):.0%} of the flagged are sick"
        if row == max(precision, key=lambda other: precision[other]):
            return "precision maximised", (
                "That makes precision as high as it can be. But precision only has to reach the "
                "floor. The aim is to catch as many of the sick as you can."
            )
        if row == min(other for other in precision if other[0] >= floor * sick):
            return "the floor put on recall", (
                f"That catches at least {percent}% of the sick, which is a floor on recall. The "
                "share of the flagged who are sick is precision."
            )
        if rows == TSH_ROWS and row == rows[0.8]:
            return "the floor taken for the threshold", (
                f"That is a threshold of 0.8. The {percent}% is a floor on precision, and a lower "
                "threshold meets it too."
            )
        if precision[row] >= floor:
            return "stopped too soon", (
                f"That meets the floor, but a lower threshold also reaches {percent}%, and catches "
                "more."
            )
        return "no floor", f"At that threshold {share}. The floor is {percent}%."

    wrong_rows = {row: wrong_row(row) for row in precision if row != (tp, fp)}
    if rows == TSH_ROWS:
        model, search = "the TSH model", "Use `best_threshold` on `tsh.labels` and `tsh.scores`."
        option = f"min_precision={percent / 100}"
        hint = f"The floor is `{option}`. The result's `.counts` has `.tp` and `.fp`."
        working = f"""
            `best_threshold(tsh.labels, tsh.scores, "recall", {option}).counts`
            has TP {tp} and FP {fp}."""
    else:
        table = table_of("threshold | TP | FP", [(t, *row) for t, row in rows.items()])
        model = "a model"
        search = f"""These are its options, on patients of whom {sick} are sick.

            {table}

            It must use one of these thresholds."""
        hint = (
            f"Work out TP / (TP + FP) for every row, and rule out those below {percent / 100:.2f}."
        )
        shares = ", ".join(f"{float(share):.3f}" for share in precision.values())
        working = f"""
            Down the table, the precisions are {shares}. Of the rows that meet the floor, the
            one at {threshold} catches the most, with TP {tp} and FP {fp}."""
    return Problem(
        name="precision_floor",
        title="a promise to the clinic",
        prompt=f"""
            The clinic will use {model} only if at least {percent}% of the patients it flags are
            sick. Within that limit it wants to catch as many as it can. {search} How many sick
            patients are caught, and with how many false alarms?
        """,
        answer={"caught": tp, "false_alarms": fp},
        hints=[
            "One metric has a floor, and the other is to be as high as it can. Which is which?",
            hint,
        ],
        steps=[
            Step("the threshold chosen", threshold),
            Step("patients flagged there", tp + fp),
            Step("the precision there", tp / (tp + fp)),
        ],
        working=f"{working} The floor holds on these patients; on new ones it may be missed.",
        mistakes=[
            *(
                Mistake(name, {"caught": row[0], "false_alarms": row[1]}, message)
                for row, (name, message) in wrong_rows.items()
            ),
            Mistake(
                "recall for the count",
                {"caught": tp / sick},
                "That is the recall. Give the number of patients, which is TP.",
            ),
            Mistake(
                "everyone flagged",
                {"caught": tp + fp},
                "That is everyone who is flagged. Only the sick among them are caught.",
            ),
            Mistake(
                "misses for false alarms",
                {"false_alarms": sick - tp},
                "That is the number of the sick who are missed. A false alarm is a healthy patient "
                "who is flagged.",
            ),
            Mistake(
                "a share for the count",
                {"false_alarms": fp / (tp + fp)},
                "That is the share of the flags that are false. Give their number, which is FP.",
            ),
        ],
        also_right=[{"Caught": str(tp), "false alarms": 1.0 * fp}],
    )


def draw_promise(rng: Random) -> tuple[int, int, Rows]:
    """No precision is near the floor, and a floor on recall picks a row that breaks the promise."""
    passing = rng.randint(2, 5)
    while True:
        percent, sick = rng.choice([60, 70, 75, 80]), rng.choice([50, 60, 80, 100])
        tps = sorted(rng.sample(range(sick // 5, sick, 2), 6))
        few, many = range(1, sick // 4), range(sick // 4, sick)
        fps = sorted(rng.sample(few, passing) + rng.sample(many, 6 - passing))
        gaps = [100 * tp / (tp + fp) - percent for tp, fp in zip(tps, fps, strict=True)]
        allowed = [tp for tp, gap in zip(tps, gaps, strict=True) if gap > 0]
        is_clear = min(map(abs, gaps)) >= 2 and gaps[0] > max(gaps[1:])
        if is_clear and len(allowed) == passing and allowed[-1] < percent * sick / 100 <= tps[-1]:
            rows = zip(tps, fps, strict=True)
            return percent, sick, dict(zip([0.7, 0.6, 0.5, 0.4, 0.3, 0.2], rows, strict=True))


PRECISION_FLOOR = varied(precision_floor, 80, 151, TSH_ROWS, draw=draw_promise)
