"""Exercise 7.3: average precision."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import draws, taught
from .pr_points import (
    FLAGGING,
    Point,
    curve,
    points_at_positives,
    points_by_label,
    points_row_by_row,
    points_with_repeats,
)


def my_average_precision(y_true: list[int], y_score: list[float]) -> float:
    """Return the area under the steps of the precision-recall curve."""
    cases = list(zip(y_true, y_score, strict=True))
    precisions = []
    for threshold in [score for y, score in cases if y == 1]:
        flagged = [y for y, score in cases if score >= threshold]
        precisions.append(sum(flagged) / len(flagged))
    return sum(precisions) / len(precisions)


def average_precision_by_steps(y_true: list[int], y_score: list[float]) -> float:
    import numpy as np

    truth = np.array(y_true)
    scores = np.array(y_score)
    area = 0.0
    recall_before = 0.0
    for threshold in sorted(set(y_score), reverse=True):
        flagged = truth[scores >= threshold]
        recall = flagged.sum() / truth.sum()
        area += (recall - recall_before) * flagged.mean()
        recall_before = recall
    return area


def under_steps(points: list[Point]) -> float:
    """The area under steps, each as high as the precision at its right end."""
    return sum((right - left) * height for (left, _), (right, height) in pairwise(points))


def under_lines(points: list[Point]) -> float:
    """The area under straight lines between the points."""
    return sum(
        (right - left) * (right_height + left_height) / 2
        for (left, left_height), (right, right_height) in pairwise(points)
    )


def ap_with_ties_reversed(y_true: list[int], y_score: list[float]) -> float:
    return under_steps([(0, 1), *points_row_by_row(y_true[::-1], y_score[::-1])])


def ap_by_label(y_true: list[int], y_score: list[float], *, first: int) -> float:
    return under_steps([(0, 1), *points_by_label(y_true, y_score, first=first)])


def from_points(area: Callable[[list[Point]], object]) -> object:
    """A wrong `my_average_precision`, which has the right points and makes this of them."""
    return lambda y_true, y_score: area(curve(y_true, y_score))


def under_left_steps(points: list[Point]) -> float:
    # The area under the lines is the mean of the areas under the left and the right steps.
    return 2 * under_lines(points) - under_steps(points)


MY_AVERAGE_PRECISION = Function(
    reference=my_average_precision,
    library=taught.up_to(7, but="average_precision_score"),
    title="average precision",
    prompt="""
        At least one case is positive, and scores may tie. You can build on your `pr_points`, or
        start again.
    """,
    examples=[
        ([0, 1, 1, 0], [0.6, 0.9, 0.4, 0.4]),
        ([1, 0, 0, 0], [0.5, 0.5, 0.5, 0.5]),
        ([1, 1, 0, 1], [0.9, 0.9, 0.6, 0.3]),
    ],
    draw=draws.truth_and_scores,
    real=draws.thyroid_scores,
    hints=[
        "Each point adds a rectangle. How wide is it, and how high?",
        "Its width is the recall gained since the point before, and its height is its own "
        "precision. Before the first point, recall is 0.",
    ],
    working="""
        Each positive adds a rectangle of the same width. Its height is the precision when that
        positive's score is the threshold, so the area is the mean of those precisions. Using `>=`
        flags all the cases with that score together.
    """,
    mistakes=[
        Mistake(
            "trapezoids",
            lambda y_true, y_score: under_lines([(0, 1), *curve(y_true, y_score)]),
            "You join the points with straight lines. Use steps: each gain in recall counts at "
            "the precision of the point that it reaches.",
        ),
        Mistake(
            "mean over thresholds",
            lambda y_true, y_score: np.mean([p for _, p in curve(y_true, y_score)]),
            "You give every threshold the same weight. Weight each by the recall that it gains, "
            "which is nothing if it flags no new positive.",
        ),
        Mistake(
            "first step left out",
            lambda y_true, y_score: under_steps(curve(y_true, y_score)),
            "Your area starts at the first point, and misses the step that leads to it from "
            "recall 0.",
        ),
        Mistake(
            "ties stepped row by row",
            lambda y_true, y_score: under_steps([(0, 1), *points_row_by_row(y_true, y_score)]),
            "Your result depends on the order of tied cases. They are flagged together, and "
            "share one precision.",
        ),
        Mistake(
            "ties stepped last row first",
            ap_with_ties_reversed,
            "You flag tied cases one at a time, the last of them first. No threshold can do that: "
            "they share one precision.",
        ),
        Mistake(
            "ties stepped positives first",
            lambda y_true, y_score: ap_by_label(y_true, y_score, first=1),
            "You flag the positives of a tie first, which makes the model look too good. Tied "
            "cases are flagged together.",
        ),
        Mistake(
            "ties stepped negatives first",
            lambda y_true, y_score: ap_by_label(y_true, y_score, first=0),
            "You flag tied cases one at a time, negatives first. They are flagged together, and "
            "share one precision.",
        ),
        Mistake(
            "tied positives counted once",
            lambda y_true, y_score: np.mean([p for _, p in points_at_positives(y_true, y_score)]),
            "Positives that share a score count only once in your mean. Each of them adds to the "
            "recall.",
        ),
        Mistake(
            "mean over all cases",
            lambda y_true, y_score: np.mean([p for _, p in points_with_repeats(y_true, y_score)]),
            "That is the mean of the precision at every case. Only the positives gain any recall.",
        ),
        Mistake(
            "mean over the plotted points",
            from_points(lambda points: np.mean([1, *(p for _, p in points)])),
            "That is the plain mean of the curve's precisions, with the 1 that starts the plot. "
            "Weight each by the recall that it gains.",
        ),
        Mistake(
            "trapezoids from the first point",
            lambda y_true, y_score: under_lines(curve(y_true, y_score)),
            "That is the area under straight lines, from the first point on. Use steps, and start "
            "from recall 0.",
        ),
        Mistake(
            "trapezoids from the origin",
            from_points(lambda points: under_lines([(0, 0), *points])),
            "That is the area under straight lines from (0, 0), as for a ROC curve. Use steps.",
        ),
        Mistake(
            "trapezoids after a level start",
            from_points(lambda points: under_lines([(0, points[0][1]), *points])),
            "Your first step is right, but straight lines join the later points. Use steps for all.",
        ),
        Mistake(
            "steps from the left",
            from_points(lambda points: under_left_steps([(0, 1), *points])),
            "Each of your steps is as high as the point before it. Use the precision at its "
            "right-hand end.",
        ),
        Mistake(
            "steps from the left, without the first",
            lambda y_true, y_score: under_left_steps(curve(y_true, y_score)),
            "Each of your rectangles lies to the right of its point. It should lie to the left, "
            "from the previous point's recall. The first one starts at recall 0.",
        ),
        Mistake(
            "recall for the gain in recall",
            from_points(lambda points: sum(r * p for r, p in points)),
            "Each of your rectangles reaches back to recall 0, so they overlap. Its width is only "
            "the recall gained since the point before.",
        ),
        Mistake(
            "the sum for the mean",
            lambda y_true, y_score: under_steps([(0, 1), *curve(y_true, y_score)]) * sum(y_true),
            "That is the sum of the precisions at the positives. AP is their mean.",
        ),
        Mistake(
            "divided by all cases",
            lambda y_true, y_score: (
                under_steps([(0, 1), *curve(y_true, y_score)]) * np.mean(y_true)
            ),
            "Your sum is right. Divide it by the number of positives, not of cases.",
        ),
        Mistake(
            "a negative area",
            from_points(lambda points: -under_steps([(0, 1), *points])),
            "Your area has the right size, but is negative. A width is the higher recall minus the "
            "lower.",
        ),
        Mistake(
            "lowest score first",
            lambda y_true, y_score: under_steps([(0, 1), *curve(y_true, [-s for s in y_score])]),
            f"You flag the lowest scores first. {FLAGGING}",
        ),
        Mistake(
            "scores ignored",
            lambda y_true, y_score: under_steps(
                [(0, 1), *points_row_by_row(y_true, [0] * len(y_true))]
            ),
            "You flag the cases in the order that they come. Rank them by score, highest first.",
        ),
    ],
    also_right=[average_precision_by_steps],
)
