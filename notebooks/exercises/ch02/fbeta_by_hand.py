"""Exercise 2.2: F2 and F0.5 from counts."""

from collections.abc import Callable
from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)

Formula = Callable[[int, int, int, float], float]  # of TP, FP, FN and beta


def in_counts(tp: int, fp: int, fn: int, beta: float) -> float:
    return (1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * fn + fp)


# Wrong formulas in counts, which are as likely on paper as in code.
MISREMEMBERED: list[tuple[str, Formula, str]] = [
    (
        "beta not squared",
        lambda tp, fp, fn, b: in_counts(tp, fp, fn, b**0.5),
        "You weigh a miss by beta. The weight is beta squared.",
    ),
    (
        "beta ignored",
        lambda tp, fp, fn, b: in_counts(tp, fp, fn, 1),
        "You give F1 whatever the beta, and so weigh both errors alike.",
    ),
    (
        "inverted and not squared",
        lambda tp, fp, fn, b: in_counts(tp, fn, fp, b**0.5),
        "Two things: your weight is on the false alarms, and it is beta, not its square.",
    ),
    (
        "TP weighted on top only",
        lambda tp, fp, fn, b: (1 + b**2) * tp / (tp + b**2 * fn + fp),
        "You multiply TP by 1 + β² on top but not underneath, so a perfect model would get over 1.",
    ),
    (
        "the factor left out",
        lambda tp, fp, fn, b: in_counts(tp, fp, fn, b) / (1 + b**2),
        "A perfect model would get less than 1. The factor of 1 + β² is missing on top.",
    ),
    (
        "not squared on top",
        lambda tp, fp, fn, b: in_counts(tp, fp, fn, b) * (1 + b) / (1 + b**2),
        "Your factor on top is 1 + β. Beta is squared there, just as it is underneath.",
    ),
    (
        "F1's 2 kept on top",
        lambda tp, fp, fn, b: in_counts(tp, fp, fn, b) * 2 / (1 + b**2),
        "You keep F1's factor of 2 on top. It is 1 + β², and changes with beta.",
    ),
    (
        "F1's 2TP kept",
        lambda tp, fp, fn, b: 2 * tp / (2 * tp + b**2 * fn + fp),
        "You weigh the misses, but still count TP twice, as F1 does. Its factor is 1 + β².",
    ),
    (
        "not squared beside TP",
        lambda tp, fp, fn, b: (1 + b) * tp / ((1 + b) * tp + b**2 * fn + fp),
        "You multiply TP by 1 + β. Beta is squared there, just as it is beside FN.",
    ),
    (
        "not squared beside FN",
        lambda tp, fp, fn, b: (1 + b**2) * tp / ((1 + b**2) * tp + b * fn + fp),
        "You square beta beside TP, but weigh a miss by beta alone. It is squared there too.",
    ),
    (
        "both errors weighted",
        lambda tp, fp, fn, b: (1 + b**2) * tp / ((1 + b**2) * tp + b**2 * (fn + fp)),
        "Your beta squared multiplies both kinds of error, so it favours neither. It goes with FN.",
    ),
    (
        "neither error weighted",
        lambda tp, fp, fn, b: (1 + b**2) * tp / ((1 + b**2) * tp + fn + fp),
        "You multiply TP by 1 + β², but you give a miss the same weight as a false alarm. Multiply "
        "FN by beta squared.",
    ),
    (
        "a weighted average",
        lambda tp, fp, fn, b: (tp / (tp + fp) + b**2 * tp / (tp + fn)) / (1 + b**2),
        "Your weights are right, but you average the rates. F-beta averages their reciprocals.",
    ),
]


def fbeta_by_hand(tp: int, fp: int, fn: int) -> Problem:
    def both(formula: Formula) -> dict[str, float]:
        return {"f2": formula(tp, fp, fn, 2), "f0.5": formula(tp, fp, fn, 0.5)}

    f2, f1, half = (in_counts(tp, fp, fn, beta) for beta in (2, 1, 0.5))
    return Problem(
        name="fbeta_by_hand",
        title="F2 and F0.5 from counts",
        prompt=f"""
            A model has TP {tp}, FP {fp} and FN {fn}. Decide first which of its F2 and its F0.5 must be
            the higher. Then work out both.
        """,
        answer={"f2": f2, "f0.5": half},
        points=2,
        hints=[
            "In counts, F-beta is (1 + β²)TP / ((1 + β²)TP + β²FN + FP).",
            "For F0.5, β² is 1/4. Multiply through by 4 to get 5TP / (5TP + FN + 4FP).",
        ],
        steps=[
            Step("precision", tp / (tp + fp)),
            Step("recall", tp / (tp + fn)),
            Step("the weight on a miss in F2", 4.0),
            Step("the weight on a miss in F0.5", 0.25),
        ],
        working=f"""
            Precision is {tp / (tp + fp):.3f} and recall {tp / (tp + fn):.3f}, so
            {"F0.5" if fp < fn else "F2"} must be the higher. F2 is {5 * tp} / ({5 * tp} + {4 * fn} +
            {fp}) = {f2:.3f}, and F0.5 is {5 * tp} / ({5 * tp} + {fn} + {4 * fp}) = {half:.3f}.
        """,
        mistakes=[
            Mistake(
                "the weight on the wrong error",
                {"f2": half, "f0.5": f2},
                "Your two values have changed places. Beta squared multiplies the misses, FN.",
            ),
            *(Mistake(name, both(formula), message) for name, formula, message in MISREMEMBERED),
            Mistake(
                "beta not squared in F2",
                {"f2": in_counts(tp, fp, fn, 2**0.5)},
                "Your F2 weighs a miss as two false alarms. The weight is beta squared.",
            ),
            Mistake(
                "beta not squared in F0.5",
                {"f0.5": in_counts(tp, fp, fn, 0.5**0.5)},
                "Your F0.5 weighs a miss as half a false alarm. The weight is beta squared.",
            ),
            Mistake(
                "F1 for F2",
                {"f2": f1},
                "Your F2 equals F1, which weighs both errors alike. F2 gives the misses more weight.",
            ),
            Mistake(
                "F1 for F0.5",
                {"f0.5": f1},
                "Your F0.5 equals F1. Check the weight on a miss: it is the square of 0.5.",
            ),
            Mistake(
                "F2 leaning to precision",
                {"f2": half},
                "Your F2 favours precision. Check the weight on a miss: it is the square of 2.",
            ),
            Mistake(
                "F0.5 leaning to recall",
                {"f0.5": f2},
                "Your F0.5 favours recall. A beta below 1 gives the misses less weight.",
            ),
            Mistake(
                "not squared on top of F0.5",
                {"f0.5": half * 1.5 / 1.25},
                "Your F0.5 has a factor of 1.5 on top. That factor is 1 plus the square of beta.",
            ),
            Mistake(
                "F2's 5TP kept in F0.5",
                {"f0.5": 5 * tp / (5 * tp + fn / 4 + fp)},
                "Your F0.5 has the right weight on a miss, but it multiplies TP by 5, as F2 does. "
                "Multiply TP by 1 + β², which changes with beta.",
            ),
        ],
        also_right=[{"F2": round(f2, 3), "F0.5": f"{half:.1%}"}],
    )


def draw_lopsided_counts(rng: Random) -> tuple[int, int, int]:
    """One kind of error is at least twice as common as the other."""
    few = rng.randrange(5, 21, 5)
    fp, fn = rng.sample([few, rng.randrange(2 * few, 61, 5)], 2)
    return rng.randrange(20, 91, 10), fp, fn


FBETA_BY_HAND = varied(fbeta_by_hand, 30, 10, 30, draw=draw_lopsided_counts)
