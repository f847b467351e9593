"""Exercise 12.3: what to read first."""

from collections.abc import Callable
from random import Random

from labkit.practice.definitions import Function, Mistake

from .. import draws, taught


def surest_misses(y_true: list[int], y_score: list[float], threshold: float) -> list[int]:
    """Return the row numbers of the misses, from the lowest score up."""
    misses = []
    for row in range(len(y_true)):
        if y_true[row] == 1 and y_score[row] < threshold:
            misses.append((y_score[row], row))
    return [row for score, row in sorted(misses)]


def misses_with_arrays(y_true: list[int], y_score: list[float], threshold: float) -> list[int]:
    import numpy as np

    scores = np.array(y_score)
    rows = np.flatnonzero((np.array(y_true) == 1) & (scores < threshold))
    return list(rows[np.argsort(scores[rows])])


def rows_where(keep: Callable[[int, float, float], bool]) -> object:
    """A wrong answer, which sorts the rows for which `keep(label, score, threshold)`."""

    def wrong(y_true: list[int], y_score: list[float], threshold: float) -> list[int]:
        rows = [row for row, label in enumerate(y_true) if keep(label, y_score[row], threshold)]
        return sorted(rows, key=lambda row: y_score[row])

    return wrong


def from_right_rows(change: Callable[[list[int], list[float]], object]) -> object:
    """A wrong answer, which finds the right rows and returns `change(rows, y_score)`."""
    return lambda y_true, y_score, threshold: change(
        surest_misses(y_true, y_score, threshold), y_score
    )


def draw_cases(rng: Random, size: int) -> tuple[list[int], list[float], float]:
    """Every score is different, and one of them is the threshold."""
    scores = [score / 100 for score in rng.sample(range(1, 100), size)]
    return draws.bits(rng, size, 0.6), scores, rng.choice(scores)


SUREST_MISSES = Function(
    reference=surest_misses,
    library=taught.up_to(12),
    title="what to read first",
    prompt="""
        Find the misses, and return their row numbers, starting with the lowest score. Rows count
        from 0, and no two misses share a score. If there are no misses, return an empty list. It
        may help that `sorted` puts pairs, such as `(score, row)`, in order of their first item.
    """,
    examples=[
        ([1, 0, 1, 1, 1], [0.3, 0.2, 0.9, 0.1, 0.4], 0.5),
        ([1, 0, 1, 0, 1], [0.5, 0.7, 0.4, 0.1, 0.2], 0.5),
        ([0, 1], [0.2, 0.8], 0.5),
    ],
    draw=draw_cases,
    real=lambda: (*draws.thyroid_scores(), 0.049),
    hints=[
        "A miss is a positive whose score is below the threshold. Keep each miss's row number "
        "together with its score, so that you still have it after sorting.",
        "Collect `(score, row)` pairs. `sorted` puts pairs in order of their first item.",
    ],
    working="A miss just under the threshold was nearly caught. A miss far below it suggests a "
    "fault in the model, the features or the label. With the row number, you can look the case up.",
    mistakes=[
        Mistake(
            "not sorted",
            from_right_rows(lambda rows, scores: sorted(rows)),
            "Those are the right rows, in the order of the file. Sort them by their scores.",
        ),
        Mistake(
            "nearest first",
            from_right_rows(lambda rows, scores: rows[::-1]),
            "You start with the miss that was nearly caught. The surest has the lowest score.",
        ),
        Mistake(
            "scores for rows",
            from_right_rows(lambda rows, scores: [scores[row] for row in rows]),
            "Those are the misses' scores. To look a case up, you need its row number.",
        ),
        Mistake(
            "pairs for rows",
            from_right_rows(lambda rows, scores: [(scores[row], row) for row in rows]),
            "Your pairs are in the right order. Now keep only the row number of each.",
        ),
        Mistake(
            "rows from 1",
            from_right_rows(lambda rows, scores: [row + 1 for row in rows]),
            "Your row numbers are all one too high. The first row is 0.",
        ),
        Mistake(
            "places among the misses",
            from_right_rows(lambda rows, scores: [sorted(rows).index(row) for row in rows]),
            "Those are positions in your list of misses. Give each miss's row number in `y_true`.",
        ),
        Mistake(
            "a score on the threshold missed",
            rows_where(lambda label, score, threshold: label == 1 and score <= threshold),
            "You count a positive whose score equals the threshold. That case is flagged.",
        ),
        Mistake(
            "the threshold left at 0.5",
            rows_where(lambda label, score, threshold: label == 1 and score < 0.5),
            "You compare with 0.5, whatever threshold is given.",
        ),
        Mistake(
            "every positive",
            rows_where(lambda label, score, threshold: label == 1),
            "You list every positive. Those that reach the threshold were caught.",
        ),
        Mistake(
            "everyone unflagged",
            rows_where(lambda label, score, threshold: score < threshold),
            "You list everyone below the threshold. The negatives there were rightly cleared.",
        ),
        Mistake(
            "both kinds of error",
            rows_where(lambda label, score, threshold: label != (score >= threshold)),
            "You list the false alarms too. A miss is a positive that was not flagged.",
        ),
        Mistake(
            "false alarms for misses",
            rows_where(lambda label, score, threshold: label == 0 and score >= threshold),
            "Those are the false alarms: negatives that were flagged. Find the other kind of error.",
        ),
        Mistake(
            "the caught for the missed",
            rows_where(lambda label, score, threshold: label == 1 and score >= threshold),
            "Those are the positives that were caught. A miss has a score below the threshold.",
        ),
    ],
    also_right=[misses_with_arrays],
)
