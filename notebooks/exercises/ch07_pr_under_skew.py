"""Chapter 07: the precision-recall curve, its area, and precision at another prevalence."""

from itertools import pairwise

import numpy as np

from labkit.practice.definitions import Card, Function, Mistake, Option, Problem, Question

from . import draws, taught

Point = tuple[float, float]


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


def points_row_by_row(y_true: list[int], y_score: list[float]) -> list[Point]:
    caught = np.cumsum(np.array(y_true)[np.argsort(np.negative(y_score), kind="stable")])
    return [(tp / caught[-1], tp / flagged) for flagged, tp in enumerate(caught, start=1)]


def points_with_repeats(y_true: list[int], y_score: list[float]) -> list[Point]:
    at = dict(zip(sorted(set(y_score), reverse=True), pr_points(y_true, y_score), strict=True))
    return [at[score] for score in sorted(y_score, reverse=True)]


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
            lambda y_true, y_score: [point[::-1] for point in pr_points(y_true, y_score)],
            "Each pair is the wrong way round. Recall runs along the bottom of the plot, so it "
            "comes first.",
        ),
        Mistake(
            "lowest threshold first",
            lambda y_true, y_score: pr_points(y_true, y_score)[::-1],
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
            lambda y_true, y_score: [(0, 1), *pr_points(y_true, y_score)],
            "You start at recall 0 and precision 1. No threshold gives that point: leave it out.",
        ),
    ],
    also_right=[pr_points_with_arrays],
)

AP_BY_HAND = Problem(
    name="ap_by_hand",
    title="a page of search results",
    prompt="""
        A search engine ranks eight documents, with no ties. From the top, they are:

        `relevant, not, not, relevant, relevant, not, not, not`

        The relevant ones are the positives. What is the average precision?
    """,
    answer=(1 + 2 / 4 + 3 / 5) / 3,
    hints=[
        "Go down the list, and stop only at the relevant documents.",
        "At each stop, what share of the documents so far is relevant? Average the three shares.",
    ],
    working="The relevant documents are 1st, 4th and 5th, so AP is (1/1 + 2/4 + 3/5)/3 = 0.700.",
    mistakes=[
        Mistake(
            "averaged over every rank",
            (1 + 1 / 2 + 1 / 3 + 2 / 4 + 3 / 5 + 3 / 6 + 3 / 7 + 3 / 8) / 8,
            "You averaged the precision at all eight ranks. Only a positive gains any recall, so "
            "only the positives count.",
        ),
        Mistake(
            "divided by all cases",
            (1 + 2 / 4 + 3 / 5) / 8,
            "Your sum is right. Divide it by the number of positives, not of documents.",
        ),
        Mistake(
            "one over the rank",
            (1 + 1 / 4 + 1 / 5) / 3,
            "You put 1 on top each time. Precision counts every relevant document found so far.",
        ),
        Mistake(
            "AUC for AP",
            11 / 15,
            "That is the AUC, the share of pairs in the right order. AP averages precisions.",
        ),
        Mistake(
            "the sum for the mean",
            2.1,
            "That is the sum of the precisions. AP is their mean.",
        ),
        Mistake(
            "the prevalence",
            3 / 8,
            "That is the precision of flagging all eight, which ignores their order. Stop at each "
            "relevant document.",
        ),
    ],
    also_right=["70%", "7/10"],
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


def ap_with_positives_first(y_true: list[int], y_score: list[float]) -> float:
    scores, labels = zip(*sorted(zip(y_score, y_true, strict=True), reverse=True), strict=True)
    return under_steps([(0, 1), *points_row_by_row(list(labels), list(scores))])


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
            lambda y_true, y_score: under_lines([(0, 1), *pr_points(y_true, y_score)]),
            "You join the points with straight lines. Use steps: each gain in recall counts at "
            "the precision of the point that it reaches.",
        ),
        Mistake(
            "mean over thresholds",
            lambda y_true, y_score: np.mean([p for _, p in pr_points(y_true, y_score)]),
            "You give every threshold the same weight. Weight each by the recall that it gains, "
            "which is nothing if it flags no new positive.",
        ),
        Mistake(
            "first step left out",
            lambda y_true, y_score: under_steps(pr_points(y_true, y_score)),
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
            ap_with_positives_first,
            "Your sort puts the positives of a tie first, which flatters the model. Tied cases "
            "are flagged together.",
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
            "That holds only if the paper's test set was half positive. Use `old_prevalence` too.",
        ),
        Mistake(
            "prevalences swapped",
            lambda precision, old, new: precision_elsewhere(precision, new, old),
            "Your precision rises when positives get rarer. The ratios are new over old.",
        ),
    ],
    also_right=[precision_by_odds],
)

FALSE_ALARM_BUDGET = Problem(
    name="false_alarm_budget",
    title="how low must FPR be?",
    prompt="""
        Of 100,000 parcels, 4,000 hold something banned. Customs want to catch 90% of those, and
        want at least three in every four parcels that they open to hold something banned. How
        many false alarms can they afford, and what FPR is that?
    """,
    answer={"fp": 1200, "fpr": 1200 / 96_000},
    points=2,
    hints=[
        "Work out TP first. Then: how many false alarms may there be for every three TP?",
        "TP is 3,600, and that must be three quarters of the flagged. FPR is FP over the negatives.",
    ],
    working="""
        TP is 3,600. Precision 0.75 allows one false alarm for every three of those, so FP is
        1,200. There are 96,000 negatives, so FPR is 0.0125: only the first eightieth of the ROC
        curve's width is of any use to them.
    """,
    mistakes=[
        Mistake(
            "a quarter of TP",
            {"fp": 900},
            "You took a quarter of TP. The false alarms are a quarter of all the flagged parcels.",
        ),
        Mistake(
            "FPR taken as 1 - precision",
            {"fpr": 0.25},
            "That is the share of the flags that are false. FPR is a share of the negatives.",
        ),
        Mistake(
            "divided by all cases",
            {"fpr": 1200 / 100_000},
            "You divided by all the parcels. Only the harmless ones can be false alarms.",
        ),
        Mistake(
            "all the flagged",
            {"fp": 4800},
            "That is every parcel that they open. Only some of them are false alarms.",
        ),
        Mistake(
            "every positive caught",
            {"fp": 1333},
            "You started from all 4,000 banned parcels. Only 90% of them are caught.",
        ),
        Mistake(
            "a quarter of the positives",
            {"fp": 1000},
            "You took a quarter of the banned parcels. Start from TP, which is three quarters of "
            "the flagged.",
        ),
    ],
    also_right=[{"FP": "1,200", "FPR": "1.25%"}, {"fp": 1200.0, "fpr": "1/80"}],
)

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
