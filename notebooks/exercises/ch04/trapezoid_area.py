"""Exercise 4.2: the area under a curve."""

from random import Random

import numpy as np

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import taught


def trapezoid_area(fpr: list[float], tpr: list[float]) -> float:
    """Return the area under the straight lines that join these points."""
    area = 0.0
    for i in range(1, len(fpr)):
        width = fpr[i] - fpr[i - 1]
        mean_height = (tpr[i - 1] + tpr[i]) / 2
        area += width * mean_height
    return area


def area_with_arrays(fpr: list[float], tpr: list[float]) -> float:
    import numpy as np

    x = np.array(fpr)
    y = np.array(tpr)
    widths = x[1:] - x[:-1]  # each entry minus the one before it
    mean_heights = (y[1:] + y[:-1]) / 2
    return (widths * mean_heights).sum()


def draw_curve(rng: Random, size: int) -> tuple[list[float], list[float]]:
    def rising_rates() -> list[float]:
        return [0, *sorted(rng.randint(0, 20) / 20 for _ in range(size - 1)), 1]

    return rising_rates(), rising_rates()


TRAPEZOID_AREA = Function(
    reference=trapezoid_area,
    library=taught.up_to(4, but="auc roc_auc_score"),
    title="the area under a curve",
    prompt="""
        The points come in order, from (0, 0) to (1, 1). They are not evenly spaced, and the line
        between two of them may be vertical, flat or sloping. One way is to add up the strips.
    """,
    examples=[([0, 0.25, 1], [0, 0.75, 1]), ([0, 1], [0, 1]), ([0, 0, 1], [0, 1, 1])],
    draw=draw_curve,
    hints=[
        "Each point and the one before it make a strip. How wide is it? How high, on average?",
        "Strip `i` is `fpr[i] - fpr[i - 1]` wide. Its sides are `tpr[i - 1]` and `tpr[i]` high.",
    ],
    working="A vertical step has no width, so it adds nothing and needs no special case.",
    mistakes=[
        Mistake(
            "rectangles at the left height",
            lambda fpr, tpr: np.diff(fpr) @ tpr[:-1],
            "You use only the left side of each strip, which loses the triangle under a slope.",
        ),
        Mistake(
            "rectangles at the right height",
            lambda fpr, tpr: np.diff(fpr) @ tpr[1:],
            "You use only the right side of each strip, which adds the triangle above a slope.",
        ),
        Mistake(
            "heights not averaged",
            lambda fpr, tpr: 2 * trapezoid_area(fpr, tpr),
            "Your area is twice too large. You add the two heights, but you need their mean.",
        ),
        Mistake(
            "axes swapped",
            lambda fpr, tpr: trapezoid_area(tpr, fpr),
            "That is the area above the curve. Widths come from FPR, and heights from TPR.",
        ),
        Mistake(
            "heights subtracted",
            lambda fpr, tpr: np.diff(fpr) @ np.diff(tpr) / 2,
            "You subtract the two heights, which leaves only the triangle on top of each strip. "
            "Add them.",
        ),
        Mistake(
            "negative widths",
            lambda fpr, tpr: -trapezoid_area(fpr, tpr),
            "Your area is negative. A strip's width is the later FPR minus the earlier one.",
        ),
        Mistake(
            "0.5 too small",
            lambda fpr, tpr: trapezoid_area(fpr, tpr) - 0.5,
            "Your area is too small by 0.5, which is the triangle under the diagonal. Check that "
            "each strip reaches down to TPR 0. Check also that your loop does not make an extra "
            "strip from the last point back to the first.",
        ),
        Mistake(
            "strips equally wide",
            lambda fpr, tpr: trapezoid_area(np.linspace(0, 1, len(tpr)).tolist(), tpr),
            "You give every strip the same width. Each is as wide as the gap between its two FPRs.",
        ),
        Mistake(
            "the mean height",
            lambda fpr, tpr: np.mean(tpr),
            "That is the mean of the heights. A height should count for more where its strip is "
            "wider.",
        ),
        Mistake(
            "widths left out",
            lambda fpr, tpr: trapezoid_area(list(range(len(tpr))), tpr),
            "You add up the strips' mean heights. Multiply each by its width first.",
        ),
        Mistake(
            "FPR for the width",
            lambda fpr, tpr: np.dot(fpr[1:], np.add(tpr[1:], tpr[:-1])) / 2,
            "Your strips all start at FPR 0, so they overlap. Each starts where the last one ended.",
        ),
        Mistake(
            "width times rise",
            lambda fpr, tpr: np.diff(fpr) @ np.diff(tpr),
            "You multiply each width by the rise in TPR. A strip reaches all the way down to 0.",
        ),
        Mistake(
            "strips as triangles",
            lambda fpr, tpr: np.diff(fpr) @ tpr[1:] / 2,
            "You treat each strip as a triangle, as if its left side had no height.",
        ),
        Mistake(
            "strips averaged",
            lambda fpr, tpr: trapezoid_area(fpr, tpr) / (len(fpr) - 1),
            "That is the mean area of a strip. The area under the curve is their total.",
        ),
    ],
    also_right=[area_with_arrays],
)
