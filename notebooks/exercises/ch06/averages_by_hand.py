"""Exercise 6.2: three averages."""

from collections.abc import Sequence
from random import Random

import numpy as np

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)

from .counts_for_class import Matrix

KINDS = ("query", "complaint", "refund")


def listed(items: Sequence[object]) -> str:
    return f"{', '.join(map(str, items[:-1]))} and {items[-1]}"


def class_f1s(matrix: Matrix) -> np.ndarray:
    return 2 * np.diag(matrix) / (np.sum(matrix, axis=0) + np.sum(matrix, axis=1))


def averages_by_hand(matrix: Matrix) -> Problem:
    hits, supports = [matrix[k][k] for k in range(3)], [sum(row) for row in matrix]
    called = [sum(column) for column in zip(*matrix, strict=True)]
    total, right = sum(supports), sum(hits)
    precisions = [hit / size for hit, size in zip(hits, called, strict=True)]
    terms = [p * support for p, support in zip(precisions, supports, strict=True)]
    macro, weighted, micro = sum(precisions) / 3, sum(terms) / total, right / total
    recall, f1s = float(np.mean(np.divide(hits, supports))), class_f1s(matrix)
    rows = [" | ".join(map(str, row)) for row in matrix]
    fractions = [f"{hit}/{size}" for hit, size in zip(hits, called, strict=True)]
    return Problem(
        name="averages_by_hand",
        title="three averages",
        prompt=f"""
            A help desk uses a model to sort {total} messages. Rows are the truth.

            | | query | complaint | refund |
            |---|---|---|---|
            | query | {rows[0]} |
            | complaint | {rows[1]} |
            | refund | {rows[2]} |

            Work out each class's *precision*, and then the three averages of it.
        """,
        answer={"macro": macro, "weighted": weighted, "micro": micro},
        points=2,
        hints=[
            "Precision divides each diagonal cell by the total of its column.",
            "The weights are the supports, which are row totals, even when you average precision.",
            f"The precisions are {listed(fractions)}. For micro, divide the sum of their "
            "numerators by the sum of their denominators.",
        ],
        steps=[
            *(Step(f"precision for {kind}", p) for kind, p in zip(KINDS, precisions, strict=True)),
            *(Step(f"support of {kind}", size) for kind, size in zip(KINDS, supports, strict=True)),
            Step("pooled TP", right),
        ],
        working=f"""
            The precisions are {listed([f"{p:.2f}" for p in precisions])}, whose plain mean is
            {macro:.3f}. The supports are {listed(supports)}, so the weighted mean is
            ({" + ".join(f"{term:g}" for term in terms)})/{total} = {weighted:.4g}. Micro is
            {right}/{total} = {micro:.3f}.
        """,
        mistakes=[
            Mistake(
                "recall for precision",
                {"macro": recall},
                "Your macro average is that of the recalls. Precision divides by a column's total.",
            ),
            Mistake(
                "recall for precision throughout",
                {"macro": recall, "weighted": micro},
                "Those are the averages of recall. Precision divides by the total of a column.",
            ),
            Mistake(
                "F1 for precision",
                {"macro": float(f1s.mean()), "weighted": float(f1s @ supports / total)},
                "Those are the averages of F1. This time it is precision that is averaged.",
            ),
            Mistake(
                "precisions added up",
                {"macro": 3 * macro},
                "Your macro average is the sum of the precisions. Take their mean.",
            ),
            Mistake(
                "micro for macro",
                {"macro": micro},
                "Your macro average is the share of all the messages that are sorted rightly. "
                "Macro gives each class the same weight, however small it is.",
            ),
            Mistake(
                "weighted by predictions",
                {"weighted": micro},
                "Your weighted average is the accuracy. That happens if you weight precisions by the "
                "column totals, or average recalls. Weight each precision by its row's total.",
            ),
            Mistake(
                "weighted by right answers",
                {"weighted": float(np.average(precisions, weights=hits))},
                "Your weights are the diagonal cells. A class's support is its whole row.",
            ),
            Mistake(
                "macro for weighted",
                {"weighted": macro},
                "Your weighted average gives the classes equal weights. Use their supports.",
            ),
            Mistake(
                "weighted sum divided by 3",
                {"weighted": weighted / 3},
                "Your weights already add up to 1, so do not divide by the number of classes as well.",
            ),
            Mistake(
                "weighted sum not divided",
                {"weighted": sum(terms)},
                "Your weighted average is above 1. The weights must add up to 1, and the supports "
                f"add up to {total}.",
            ),
            Mistake(
                "weighted sum over the classes",
                {"weighted": sum(terms) / 3},
                "That is the weighted sum over the number of classes. Divide it by the total of the "
                "weights instead.",
            ),
            Mistake(
                "errors pooled twice",
                {"micro": right / (2 * total - right)},
                "Your micro average counts each error twice. Precision pools TP and FP, and not FN.",
            ),
            Mistake(
                "TN pooled too",
                {"micro": 1 - 2 * (1 - micro) / 3},
                "Your micro average counts true negatives as well. Precision pools only TP and FP.",
            ),
            Mistake(
                "pooled TP over FP",
                {"micro": right / (total - right)},
                "Your micro average divides by the false alarms alone. The flagged include TP.",
            ),
            Mistake(
                "micro divided by 3",
                {"micro": micro / 3},
                "Pooling has already combined the classes, so do not divide micro by their number.",
            ),
            Mistake(
                "macro for micro",
                {"micro": macro},
                "Your micro average is the plain mean of the precisions. For micro, add up the "
                "counts first and divide once.",
            ),
            Mistake(
                "weighted for micro",
                {"micro": weighted},
                "Your micro average is the weighted average. For micro precision, pool TP and FP, "
                "and divide once.",
            ),
            Mistake(
                "macro and micro swapped",
                {"macro": micro, "micro": macro},
                "Macro and micro have changed places. Macro averages classes, and micro pools cases.",
            ),
        ],
        also_right=[
            {"macro": f"{macro:.1%}", "weighted": round(weighted, 3), "micro": f"{right}/{total}"}
        ],
    )


def draw_help_desk(rng: Random) -> tuple[Matrix]:
    """Column by column, so that each precision is a whole number of twentieths."""
    called = rng.choice([(120, 60, 20), (140, 40, 20), (100, 80, 20), (150, 40, 10), (50, 40, 10)])
    columns = []
    for k, size in enumerate(called):
        # Each later class has a lower precision. Its hits must be a whole number.
        twentieths = [n for n in range(14 - 5 * k, 20 - 3 * k) if size * n % 20 == 0]
        hit = size * rng.choice(twentieths) // 20
        some = rng.randint(1, size - hit - 1)
        errors = sorted([some, size - hit - some], reverse=True)
        columns.append([*errors[:k], hit, *errors[k:]])
    return ([list(row) for row in zip(*columns, strict=True)],)


AVERAGES_BY_HAND = varied(
    averages_by_hand, [[108, 28, 4], [10, 32, 8], [2, 4, 4]], draw=draw_help_desk
)
