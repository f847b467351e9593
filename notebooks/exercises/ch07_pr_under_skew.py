"""Chapter 07: the precision-recall curve, its area, and precision at another prevalence."""

import math
from collections.abc import Callable
from itertools import accumulate, pairwise
from random import Random

import numpy as np

from labkit.practice.definitions import (
    Card,
    Function,
    Mistake,
    Option,
    Problem,
    Question,
    Step,
    varied,
)

from . import draws, taught

Point = tuple[float, float]
IN_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
FRACTIONS = {3: "third", 4: "quarter", 5: "fifth", 6: "sixth", 10: "tenth"}
PLACES = ("0th", "1st", "2nd", "3rd", *(f"{n}th" for n in range(4, 11)))


def pr_points(y_true: list[int], y_score: list[float]) -> list[tuple[float, float]]:
    """Return (recall, precision) at each distinct score, from the highest score down."""
    points = []
    for threshold in sorted(set(y_score), reverse=True):
        flagged = [y for y, score in zip(y_true, y_score, strict=True) if score >= threshold]
        points.append((sum(flagged) / sum(y_true), sum(flagged) / len(flagged)))
    return points


def pr_points_with_arrays(y_true: list[int], y_score: list[float]) -> list[tuple[float, float]]:
    import numpy as np

    truth, scores = np.array(y_true), np.array(y_score)
    flagged = [truth[scores >= threshold] for threshold in np.unique(scores)[::-1]]
    return [(cases.sum() / truth.sum(), cases.mean()) for cases in flagged]


def swept(
    y_true: list[int], y_score: list[float], flags: np.ufunc = np.greater_equal
) -> list[list[int]]:
    """TP, FP, FN and TN at each distinct score. Every mistake runs on every check, so this is quick."""
    positive = np.array(y_true) == 1
    flagged = flags(np.array(y_score), np.unique(y_score)[::-1, None])
    tp, fp = flagged[:, positive].sum(axis=1), flagged[:, ~positive].sum(axis=1)
    return np.transpose([tp, fp, positive.sum() - tp, (~positive).sum() - fp]).tolist()


def curve(y_true: list[int], y_score: list[float]) -> list[Point]:
    return [(tp / (tp + fn), tp / (tp + fp)) for tp, fp, fn, _ in swept(y_true, y_score)]


def points_row_by_row(y_true: list[int], y_score: list[float]) -> list[Point]:
    caught = np.cumsum(np.array(y_true)[np.argsort(np.negative(y_score), kind="stable")])
    return [(tp / caught[-1], tp / flagged) for flagged, tp in enumerate(caught, start=1)]


def points_with_repeats(y_true: list[int], y_score: list[float]) -> list[Point]:
    at = dict(zip(sorted(set(y_score), reverse=True), curve(y_true, y_score), strict=True))
    return [at[score] for score in sorted(y_score, reverse=True)]


def points_by_label(y_true: list[int], y_score: list[float], *, first: int) -> list[Point]:
    """One case at a time, with this label first among tied cases."""
    cases = sorted(zip(y_true, y_score, strict=True), key=lambda case: case[0] != first)
    return points_row_by_row([y for y, _ in cases], [score for _, score in cases])


def points_at_positives(y_true: list[int], y_score: list[float]) -> list[Point]:
    points = [(0.0, 1.0), *curve(y_true, y_score)]
    return [point for before, point in pairwise(points) if point[0] > before[0]]


def points_by(point: Callable[[int, int, int, int], Point]) -> object:
    """A wrong `pr_points`, which makes its own point of each threshold's TP, FP, FN and TN."""
    return lambda y_true, y_score: [point(*counts) for counts in swept(y_true, y_score)]


def flagging_by(flags: np.ufunc) -> object:
    """A wrong `pr_points`, with its own way to compare a score with a threshold."""
    return lambda y_true, y_score: [
        (tp / (tp + fn), tp / (tp + fp)) for tp, fp, fn, _ in swept(y_true, y_score, flags)
    ]


def starting_at(precision: float, end: int | None = None) -> object:
    """A wrong `pr_points` that starts by flagging nobody. With `>`, it also ends one point early."""
    return lambda y_true, y_score: [(0, precision), *curve(y_true, y_score)[:end]]


FLAGGING = "A case is flagged when `score >= threshold`."

PR_POINTS = Function(
    reference=pr_points,
    library=taught.up_to(7, but="precision_recall_curve"),
    title="the points of the curve",
    prompt="""
        Use each distinct score as a threshold, from the highest down, and return a list of
        `(recall, precision)` pairs. The cases come in any order, and at least one is positive.
        Cases with the same score are flagged together. Add no point for flagging nobody.
    """,
    examples=[([0, 1, 1, 0], [0.6, 0.9, 0.4, 0.4]), ([1, 0], [0.5, 0.5]), ([0, 1], [0.8, 0.3])],
    draw=draws.truth_and_scores,
    real=draws.thyroid_scores,
    hints=[
        "The thresholds are `sorted(set(y_score), reverse=True)`.",
        "At each one, collect the labels of the cases with `score >= threshold`. Their sum is TP.",
        "Recall divides TP by all the positives. Precision divides it by the number collected.",
    ],
    working="""
        Looping over distinct scores, and not over cases, keeps ties together. Each threshold is
        some case's score, so somebody is always flagged and precision is never 0/0.
    """,
    mistakes=[
        Mistake(
            "precision before recall",
            lambda y_true, y_score: [point[::-1] for point in curve(y_true, y_score)],
            "Each pair is the wrong way round. Recall runs along the bottom of the plot, so it "
            "comes first.",
        ),
        Mistake(
            "lowest threshold first",
            lambda y_true, y_score: curve(y_true, y_score)[::-1],
            "The points are right, but in reverse. Start from the highest score.",
        ),
        Mistake(
            "ties stepped row by row",
            points_row_by_row,
            "You flag one case at a time, but no threshold can separate two cases with the same "
            "score. Make one point for each distinct score.",
        ),
        Mistake(
            "a point for every case",
            points_with_repeats,
            "Tied scores give you the same point more than once. Use each distinct score once.",
        ),
        Mistake(
            "a point for flagging nobody",
            starting_at(1),
            "You start at recall 0 and precision 1. No threshold gives that point: leave it out.",
        ),
        Mistake(
            "a point at the origin",
            starting_at(0),
            "You start at (0, 0), as a ROC curve does. Add no point for flagging nobody.",
        ),
        Mistake(
            "an undefined point",
            starting_at(math.nan),
            "Your first point flags nobody, so its precision is 0/0. Leave it out.",
        ),
        Mistake(
            "ties stepped positives first",
            lambda y_true, y_score: points_by_label(y_true, y_score, first=1),
            "You flag tied cases one at a time, positives first. No threshold can separate them: "
            "make one point for each distinct score.",
        ),
        Mistake(
            "ties stepped negatives first",
            lambda y_true, y_score: points_by_label(y_true, y_score, first=0),
            "You flag tied cases one at a time, negatives first. No threshold can separate them: "
            "make one point for each distinct score.",
        ),
        Mistake(
            "ties stepped last row first",
            lambda y_true, y_score: points_row_by_row(y_true[::-1], y_score[::-1]),
            "You flag tied cases one at a time, the last of them first. No threshold can separate "
            "them: make one point for each distinct score.",
        ),
        Mistake(
            "> for >=",
            flagging_by(np.greater),
            f"It divides by zero every time, as it will if the top score flags nobody. {FLAGGING}",
        ),
        Mistake(
            "> for >=, from precision 0",
            starting_at(0, end=-1),
            f"Your points start at (0, 0), and never reach the lowest score. {FLAGGING}",
        ),
        Mistake(
            "> for >=, from precision 1",
            starting_at(1, end=-1),
            f"Your points start at (0, 1), and never reach the lowest score. {FLAGGING}",
        ),
        Mistake(
            "> for >=, from 0/0",
            starting_at(math.nan, end=-1),
            f"Your points start by flagging nobody, and never reach the lowest score. {FLAGGING}",
        ),
        Mistake(
            "lowest score left out",
            lambda y_true, y_score: curve(y_true, y_score)[:-1],
            f"Your last point is missing: the lowest score flags everybody. {FLAGGING}",
        ),
        Mistake(
            "low scores flagged",
            flagging_by(np.less_equal),
            f"You flag the cases at or below each threshold. {FLAGGING}",
        ),
        Mistake(
            "higher scores dropped",
            flagging_by(np.equal),
            "Each point counts only the cases with exactly that score. Higher ones stay flagged.",
        ),
        Mistake(
            "only the positives' scores",
            points_at_positives,
            "You have a point only where a positive is gained. A negative's score is a threshold too.",
        ),
        Mistake(
            "the ROC curve",
            points_by(lambda tp, fp, fn, tn: (fp / (fp + tn), tp / (tp + fn))),
            "Those are the points of the ROC curve. This one has recall first, and then precision.",
        ),
        Mistake(
            "FPR for precision",
            points_by(lambda tp, fp, fn, tn: (tp / (tp + fn), fp / (fp + tn))),
            "Your second number is FPR. Precision is the share of the flagged that are positive.",
        ),
        Mistake(
            "recall over all cases",
            points_by(lambda tp, fp, fn, tn: (tp / (tp + fp + fn + tn), tp / (tp + fp))),
            "Your recall is a share of all the cases. Divide TP by the positives alone.",
        ),
        Mistake(
            "precision over all cases",
            points_by(lambda tp, fp, fn, tn: (tp / (tp + fn), tp / (tp + fp + fn + tn))),
            "Your precision is a share of all the cases. Divide TP by the flagged alone.",
        ),
        Mistake(
            "scores parted from their labels",
            lambda y_true, y_score: curve(y_true, sorted(y_score, reverse=True)),
            "Your points treat the labels as if they came highest score first. Keep each label "
            "with its own score.",
        ),
    ],
    also_right=[pr_points_with_arrays],
)


def ap_from_ranks(*ranks: int) -> float:
    if any(later <= rank for rank, later in pairwise([0, *ranks])):
        raise ValueError("Each relevant document comes after the one before.")
    return sum(found / rank for found, rank in enumerate(ranks, start=1)) / len(ranks)


def ap_by_hand(documents: int, ranks: list[int]) -> Problem:
    relevant = [rank in ranks for rank in range(1, documents + 1)]
    at_each = [found / rank for rank, found in enumerate(accumulate(map(int, relevant)), start=1)]
    count, ap = len(ranks), ap_from_ranks(*ranks)
    just_before = sum([1.0, *at_each][rank - 1] for rank in ranks) / count
    pairs_in_order = sum(relevant[rank:].count(False) for rank in ranks)
    places = [PLACES[rank] for rank in ranks]
    terms = " + ".join(f"{found}/{rank}" for found, rank in enumerate(ranks, start=1))
    return Problem(
        name="ap_by_hand",
        title="a page of search results",
        prompt=f"""
            A search engine ranks {IN_WORDS[documents]} documents, with no ties. From the top, they
            are:

            `{", ".join("relevant" if each else "not" for each in relevant)}`

            The relevant ones are the positives. What is the average precision?
        """,
        answer=ap,
        hints=[
            "Go down the list, and stop only at the relevant documents.",
            "At each stop, what share of the documents so far is relevant? Average the "
            f"{IN_WORDS[count]} shares.",
        ],
        steps=[
            *(
                Step(f"rank of the {PLACES[n]} relevant one", r)
                for n, r in enumerate(ranks, start=1)
            ),
            Step("sum of their precisions", ap * count),
        ],
        from_counts=ap_from_ranks,
        working=f"""
            The relevant documents are {", ".join(places[:-1])} and {places[-1]}, so AP is
            ({terms})/{count} = {ap:.3f}.
        """,
        mistakes=[
            Mistake(
                "averaged over every rank",
                sum(at_each) / documents,
                f"That is the mean of the precision at all {IN_WORDS[documents]} ranks. Only a "
                "positive gains any recall, so only the positives count.",
            ),
            Mistake(
                "averaged down to the last positive",
                sum(at_each[: ranks[-1]]) / ranks[-1],
                "That is the mean of the precision at every rank down to the last relevant document. "
                "Skip the ranks that gain no recall.",
            ),
            Mistake(
                "divided by all cases",
                ap * count / documents,
                "Your sum is right. Divide it by the number of positives, not of documents.",
            ),
            Mistake(
                "one over the rank",
                sum(1 / rank for rank in ranks) / count,
                "That has 1 on top each time. Precision counts every relevant document found so far.",
            ),
            Mistake(
                "AUC for AP",
                pairs_in_order / (count * (documents - count)),
                "That is the AUC, the share of pairs in the right order. AP averages precisions.",
            ),
            Mistake(
                "the sum for the mean",
                ap * count,
                "That is the sum of the precisions. AP is their mean.",
            ),
            Mistake(
                "the prevalence",
                count / documents,
                f"That is the precision of flagging all {IN_WORDS[documents]}, which ignores their "
                "order. Stop at each relevant document.",
            ),
            Mistake(
                "the last precision alone",
                count / ranks[-1],
                "That is the precision at the last relevant document. The earlier ones count too.",
            ),
            Mistake(
                "recall for precision",
                (count + 1) / (2 * count),
                "That is the mean of the recalls, which is the same for any order. At each stop, "
                "divide by the documents so far.",
            ),
            Mistake(
                "trapezoids",
                (ap + just_before) / 2,
                "That is the area under straight lines between the points. AP uses steps, each as "
                "high as the precision at its own relevant document.",
            ),
            Mistake(
                "steps from the left",
                just_before,
                "That takes the precision just before each relevant document. Count the document "
                "itself among the flagged.",
            ),
        ],
        also_right=[f"{ap:.1%}", round(ap, 3)],
    )


def draw_results(rng: Random) -> tuple[int, list[int]]:
    documents = rng.randint(7, 10)
    return documents, sorted(rng.sample(range(1, documents), rng.randint(3, 4)))


AP_BY_HAND = varied(ap_by_hand, 8, [1, 4, 5], draw=draw_results)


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

    truth, scores = np.array(y_true), np.array(y_score)
    area, recall_before = 0.0, 0.0
    for threshold in np.unique(scores)[::-1]:
        flagged = truth[scores >= threshold]
        recall = flagged.sum() / truth.sum()
        area += (recall - recall_before) * flagged.mean()
        recall_before = recall
    return area


def under_steps(points: list[Point]) -> float:
    return sum((r - before) * p for (before, _), (r, p) in pairwise(points))


def under_lines(points: list[Point]) -> float:
    return sum((r - before) * (p + q) / 2 for (before, q), (r, p) in pairwise(points))


def ap_with_ties_reversed(y_true: list[int], y_score: list[float]) -> float:
    return under_steps([(0, 1), *points_row_by_row(y_true[::-1], y_score[::-1])])


def ap_by_label(y_true: list[int], y_score: list[float], *, first: int) -> float:
    return under_steps([(0, 1), *points_by_label(y_true, y_score, first=first)])


def from_points(area: Callable[[list[Point]], object]) -> object:
    """A wrong `my_average_precision`, which has the right points and makes this of them."""
    return lambda y_true, y_score: area(curve(y_true, y_score))


def under_left_steps(points: list[Point]) -> float:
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
        Each positive adds the same slice of recall, at the precision of its own score. So the
        area is the mean of those precisions, and `>=` brings in every case that ties with it.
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
            "You flag the positives of a tie first, which flatters the model. Tied cases "
            "are flagged together.",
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
            "Positives that share a score count only once in your mean. Each adds its own slice of "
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
            "Each of your steps runs on from a point to the next. It should lead up to its point, "
            "from the recall before, which starts at 0.",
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


def precision_elsewhere(precision: float, old_prevalence: float, new_prevalence: float) -> float:
    """Return the precision of the same model and threshold at the new prevalence."""
    tp = precision * new_prevalence / old_prevalence
    fp = (1 - precision) * (1 - new_prevalence) / (1 - old_prevalence)
    return tp / (tp + fp)


def precision_by_odds(precision: float, old_prevalence: float, new_prevalence: float) -> float:
    old_odds, new_odds = (p / (1 - p) for p in (old_prevalence, new_prevalence))
    return 1 / (1 + (1 / precision - 1) * old_odds / new_odds)


def scaled(
    tp_by: Callable[[float, float], float], fp_by: Callable[[float, float], float]
) -> object:
    """A wrong `precision_elsewhere`, whose factors for TP and FP come from the two prevalences."""

    def wrong(precision: float, old: float, new: float) -> float:
        tp, fp = precision * tp_by(old, new), (1 - precision) * fp_by(old, new)
        return tp / (tp + fp)

    return wrong


def odds_elsewhere(precision: float, old: float, new: float) -> float:
    return precision / (1 - precision) * new / old * (1 - old) / (1 - new)


PRECISION_ELSEWHERE = Function(
    reference=precision_elsewhere,
    library=taught.up_to(7),
    title="carry a precision across",
    prompt="""
        A paper gives a model's precision and the prevalence in its test set, but neither TPR nor
        FPR. That is enough to work out the precision at your own prevalence, if both rates stay
        as they were. All three arguments are above 0, and both prevalences are below 1.
    """,
    examples=[(0.6, 0.2, 0.1), (0.9, 0.5, 0.1), (0.5, 0.2, 0.2), (1.0, 0.4, 0.1), (0.2, 0.1, 0.4)],
    draw=lambda rng, size: tuple(rng.randint(1, 19) / 20 for _ in range(3)),
    hints=[
        "Imagine 100 flags in the paper's test set. How many are TP, and how many FP?",
        "TP grows or shrinks with the share of positives, and FP with the share of negatives.",
        "Scale TP by `new_prevalence / old_prevalence`, and FP by the matching ratio for the "
        "negatives. Then take precision again.",
    ],
    working="""
        The old flags are TP and FP in the ratio precision : 1 − precision. With the rates fixed,
        each is in proportion to the size of its own class, so scale them separately.
    """,
    mistakes=[
        Mistake(
            "precision scaled with prevalence",
            lambda precision, old, new: precision * new / old,
            "You scale the precision itself, which could take it past 1. Scale TP and FP, and "
            "then divide again.",
        ),
        Mistake(
            "negatives left unscaled",
            lambda precision, old, new: 1 / (1 + (1 / precision - 1) * old / new),
            "You scale TP but not FP. When the share of positives changes, so does the share of "
            "negatives.",
        ),
        Mistake(
            "old prevalence taken as a half",
            lambda precision, old, new: precision_elsewhere(precision, 0.5, new),
            "That treats the precision as TPR and the rest as FPR, which holds only if the paper's "
            "test set was half positive. Use `old_prevalence` too.",
        ),
        Mistake(
            "prevalences swapped",
            lambda precision, old, new: precision_elsewhere(precision, new, old),
            "Your precision rises when positives get rarer. The ratios are new over old.",
        ),
        Mistake(
            "precision taken to travel",
            lambda precision, old, new: precision,
            "Your precision stays as it was. TPR and FPR do, but precision mixes the two classes, "
            "so it moves with their sizes.",
        ),
        Mistake(
            "positives left unscaled",
            scaled(lambda old, new: 1, lambda old, new: (1 - new) / (1 - old)),
            "You scale FP but not TP. The true positives follow the share of positives.",
        ),
        Mistake(
            "negatives' ratio upside down",
            scaled(lambda old, new: new / old, lambda old, new: (1 - old) / (1 - new)),
            "Your FP falls when negatives get commoner. Their ratio is new over old too.",
        ),
        Mistake(
            "positives' ratio upside down",
            scaled(lambda old, new: old / new, lambda old, new: (1 - new) / (1 - old)),
            "Your TP rises when positives get rarer. Their ratio is new over old too.",
        ),
        Mistake(
            "negatives scaled by the positives",
            scaled(lambda old, new: new / old, lambda old, new: old / new),
            "Your FP grows by as much as TP shrinks. It follows the share of negatives, which is "
            "1 − prevalence.",
        ),
        Mistake(
            "negatives' old share forgotten",
            scaled(lambda old, new: new / old, lambda old, new: 1 - new),
            "Your FP is scaled by the new share of negatives, but not divided by the old one.",
        ),
        Mistake(
            "precision scaled with the odds",
            lambda precision, old, new: precision * new / old * (1 - old) / (1 - new),
            "That factor belongs to the odds, TP over FP. On the precision itself, it could take "
            "you past 1.",
        ),
        Mistake(
            "precision scaled and capped",
            lambda precision, old, new: min(1, precision * new / old),
            "You scale the precision itself, and stop it at 1. Scale TP and FP, and then divide again.",
        ),
        Mistake(
            "precision shifted with prevalence",
            lambda precision, old, new: precision + new - old,
            "You move precision by the change in prevalence. TP and FP each change by a factor.",
        ),
        Mistake(
            "odds returned",
            odds_elsewhere,
            "That is the new TP over the new FP. Precision divides by both together.",
        ),
        Mistake(
            "no guard for a precision of 1",
            lambda precision, old, new: (odds := odds_elsewhere(precision, old, new)) / (1 + odds),
            "The method is right, but it divides by zero when precision is 1. With no false alarms "
            "to scale, what is the new precision?",
        ),
    ],
    also_right=[precision_by_odds],
)


def false_alarm_budget(parcels: int, banned: int, percent: int, finds: int) -> Problem:
    """`finds` is the number of true positives that pays for one false alarm."""
    tp, harmless, opened = banned * percent // 100, parcels - banned, finds + 1
    fp, some = tp // finds, f"{IN_WORDS[finds]} in every {IN_WORDS[opened]}"
    one_part, most = f"a {FRACTIONS[opened]}", f"{IN_WORDS[finds]} {FRACTIONS[opened]}s"
    wrong_counts = {
        "a share of TP": (
            tp / opened,
            f"Your FP is {one_part} of TP. False alarms are {one_part} of all the opened parcels.",
        ),
        "all the flagged": (
            tp + fp,
            "Your FP is every parcel that they open. Only some of them are false alarms.",
        ),
        "every positive caught": (
            banned / finds,
            f"Your FP would suit catching all {banned:,} banned parcels. Only {percent}% are caught.",
        ),
        "a share of the positives": (
            banned / opened,
            f"Your FP is {one_part} of the banned parcels. Start from TP, which is {most} of the "
            "opened ones.",
        ),
        "the ratio upside down": (
            tp * finds,
            f"Your FP is {IN_WORDS[finds]} times TP. It is the finds that must be in the majority.",
        ),
        "TP times precision": (
            tp * finds / opened,
            f"Your FP is {most} of TP. It is TP that is {most} of the opened parcels.",
        ),
        "misses for false alarms": (
            banned - tp,
            "Your FP is the number of banned parcels that get through. Those are misses: a false "
            "alarm is a harmless parcel that is opened.",
        ),
        "a share of the negatives": (
            harmless / opened,
            f"Your FP is {one_part} of the harmless parcels. The limit is a share of those opened.",
        ),
        "FPR taken as 1 - recall": (
            harmless * (100 - percent) / 100,
            f"Your FP is {100 - percent}% of the harmless parcels. The {percent}% is recall, which "
            "says nothing about those.",
        ),
    }
    wrong_rates = {
        "FPR taken as 1 - precision": (
            1 / opened,
            "Your FPR is the share of the flags that are false. It should be a share of the negatives.",
        ),
        "FP over TP": (
            1 / finds,
            "Your FPR sets the false alarms against the finds. Set them against the harmless parcels.",
        ),
        "divided by the positives": (
            fp / banned,
            "Your FPR is out of the banned parcels. Only the harmless ones can be false alarms.",
        ),
        "divided by all cases": (
            fp / parcels,
            "Your FPR is out of all the parcels. Only the harmless ones can be false alarms.",
        ),
        "specificity for FPR": (
            1 - fp / harmless,
            "That is the specificity, the share of harmless parcels left alone. FPR is the rest.",
        ),
    }
    return Problem(
        name="false_alarm_budget",
        title="how low must FPR be?",
        prompt=f"""
            Of {parcels:,} parcels, {banned:,} hold something banned. Customs want to catch {percent}%
            of those, and want at least {some} parcels that they open to hold something banned. How
            many false alarms can they afford, and what FPR is that?
        """,
        answer={"fp": fp, "fpr": fp / harmless},
        points=2,
        hints=[
            "Work out TP first. Then: how many false alarms may there be for every "
            f"{IN_WORDS[finds]} TP?",
            f"TP is {tp:,}, and that must be {most} of the flagged. FPR is FP over the negatives.",
        ],
        steps=[
            Step("banned parcels caught", tp),
            Step("most parcels they may open", tp + fp),
            Step("harmless parcels", harmless),
        ],
        working=f"""
            TP is {tp:,}. Precision {finds}/{opened} allows one false alarm for every
            {IN_WORDS[finds]} of those, so FP is {fp:,}. There are {harmless:,} negatives, so FPR is
            {fp / harmless:.3g}: only the first {100 * fp / harmless:.3g}% of the ROC curve's width is
            of any use to them.
        """,
        mistakes=[
            *(Mistake(name, {"fp": n}, why) for name, (n, why) in wrong_counts.items()),
            *(
                Mistake(
                    f"{name}, carried into FPR",
                    {"fp": n, "fpr": n / harmless},
                    f"{why} Your FPR follows from your FP.",
                )
                for name, (n, why) in wrong_counts.items()
            ),
            *(Mistake(name, {"fpr": rate}, why) for name, (rate, why) in wrong_rates.items()),
        ],
        also_right=[
            {"FP": f"{fp:,}", "FPR": f"{100 * fp / harmless:.3g}%"},
            {"fp": float(fp), "fpr": f"{fp}/{harmless}"},
        ],
    )


def draw_parcels(rng: Random) -> tuple[int, int, int, int]:
    """The false alarms come to a whole number."""
    while True:
        parcels = rng.choice([10_000, 20_000, 50_000, 100_000])
        banned = parcels * rng.choice([3, 4, 5, 6, 8, 10]) // 100
        percent, finds = rng.choice([60, 70, 80, 90, 95]), rng.choice([2, 3, 4, 5, 9])
        if banned * percent % (100 * finds) == 0:
            return parcels, banned, percent, finds


FALSE_ALARM_BUDGET = varied(false_alarm_budget, 100_000, 4_000, 90, 3, draw=draw_parcels)

EXERCISES = [PR_POINTS, AP_BY_HAND, MY_AVERAGE_PRECISION, PRECISION_ELSEWHERE, FALSE_ALARM_BUDGET]

QUESTIONS = [
    Question(
        "Team A reports AP 0.30 where 1% of cases are positive. Team B reports AP 0.55 where half "
        "are. What can you say?",
        Option(
            "A is far above its baseline, and B barely",
            "Guessing gets about 0.01 on A's data and 0.50 on B's. To rank the two models "
            "properly, test them on the same cases.",
        ),
        [
            Option(
                "B's model is nearly twice as good as A's model",
                "Most of B's figure is a gift from its prevalence.",
            ),
            Option(
                "A is worse than guessing, and B a little better",
                "0.5 is what guessing gets for AUC. For AP, it gets about the prevalence.",
            ),
            Option(
                "B would still get 0.55 on A's data",
                "AP is made of precisions, and they fall when positives get rarer.",
            ),
        ],
    ),
    Question(
        "You add 10,000 negatives to a test set. Each scores lower than every case already in "
        "it. What happens?",
        Option(
            "AUC rises, and AP stays the same",
            "Every new pair is in the right order. But no positive has a new case above it, so "
            "none of their precisions moves. Easy negatives flatter AUC alone.",
        ),
        [
            Option(
                "AUC stays the same, and AP falls",
                "That is what happens if the new negatives are like the old. These are easier.",
            ),
            Option(
                "AUC and AP both stay the same",
                "AUC counts pairs of a positive and a negative, and there are many new ones.",
            ),
            Option(
                "AUC and AP will both be higher",
                "The new cases are TN until recall is already 1, and AP never looks at TN.",
            ),
        ],
    ),
    Question(
        "Partway along a PR curve, the threshold drops past one more case, a negative. Where "
        "does the point go?",
        Option("Straight down", "TP is as it was, so recall stays. One more FP lowers precision."),
        [
            Option("To the right", "That is its move on the ROC curve, where FPR is across."),
            Option("Down and left", "Recall never falls when the threshold is lowered."),
            Option("Up and right", "That is what a positive does: it adds to both."),
        ],
    ),
    Question(
        "One payment in 1,000 is fraud. A model has TPR 0.90 at FPR 0.01. About how many of its "
        "flags are real?",
        Option(
            "1 in 12",
            "Among 100,000 payments it catches 90 frauds and raises 999 false alarms.",
        ),
        [
            Option("9 in 10", "That is the share of the frauds that it catches."),
            Option("99 in 100", "That is the share of honest payments that it leaves alone."),
            Option("1 in 2", "That would take about one fraud in 100, not one in 1,000."),
        ],
    ),
    Question(
        "A colleague rounds a model's scores to 0 or 1, and the area under its PR curve, by "
        "trapezoids, goes up. What is the likeliest reason?",
        Option(
            "Long straight lines now cross ground that no threshold reaches",
            "With so few points, most of the area is under lines that were only drawn in. "
            "Average precision gives no credit for those.",
        ),
        [
            Option(
                "Rounding took the noise out, so the cases are now ranked better",
                "Rounding never lifts one case above another. It only makes ties.",
            ),
            Option(
                "Rounding raised the prevalence, and with it the baseline",
                "Prevalence comes from the labels, and nobody touched those.",
            ),
            Option(
                "Rounding has moved the model to a better threshold than before",
                "That threshold was on the curve already, along with all the others.",
            ),
        ],
    ),
]

CARDS = [
    Card(
        "Why can an FPR of 1% be far too high?",
        "It is a share of the negatives. If they outnumber the positives a thousand to one, that "
        "is ten false alarms for every positive.",
    ),
    Card(
        "Why is a PR curve jagged?",
        "Each negative that is flagged drops precision, and each positive wins some back. Only "
        "recall moves one way.",
    ),
    Card(
        "What is average precision?",
        "The precision at each positive's own score, averaged over the positives: the area under "
        "the PR curve's steps.",
    ),
    Card(
        "What does guessing score, by AUC and by AP?",
        "By AUC, 0.5 on any data. By AP, about the prevalence.",
    ),
    Card(
        "Positives become rarer, and each class scores as before. What happens to the two curves?",
        "The ROC curve does not move, because TPR and FPR each stay within one class. The PR curve "
        "sinks.",
    ),
]
