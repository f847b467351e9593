"""Chapter 05: rules for choosing a threshold, costs, and tuning out of fold."""

from collections.abc import Callable
from fractions import Fraction
from random import Random

import numpy as np

from labkit.practice.definitions import Card, Function, Mistake, Option, Problem, Question

from . import draws, taught


def youden_ties(y_true: list[int], y_score: list[float]) -> list[float]:
    """Return every score that, as a threshold, gives the largest J. Highest first."""
    positives = [score for label, score in zip(y_true, y_score, strict=True) if label == 1]
    negatives = [score for label, score in zip(y_true, y_score, strict=True) if label == 0]
    merit = {}
    for threshold in sorted(set(y_score), reverse=True):
        tp = sum(score >= threshold for score in positives)
        fp = sum(score >= threshold for score in negatives)
        merit[threshold] = tp * len(negatives) - fp * len(positives)  # J, times both class sizes
    best = max(merit.values())
    return [threshold for threshold in merit if merit[threshold] == best]


def ties_with_a_tolerance(y_true: list[int], y_score: list[float]) -> list[float]:
    import numpy as np

    labels, scores = np.array(y_true), np.array(y_score)
    thresholds = np.unique(scores)[::-1]
    flagged = scores >= thresholds[:, None]
    j = flagged[:, labels == 1].mean(axis=1) - flagged[:, labels == 0].mean(axis=1)
    return list(thresholds[j > j.max() - 1e-9])


Merit = Callable[[int, int, int, int], float | Fraction]  # of TP, FP, positives and negatives


def winners(
    y_true: list[int], y_score: list[float], merit: Merit, nobody: bool = False, above: bool = False
) -> list[float]:
    """The best thresholds, highest first, for building wrong answers. `above` flags with >."""
    labels, scores = np.array(y_true), np.array(y_score)
    values = {}
    for threshold in sorted({*y_score, float("inf")} if nobody else set(y_score), reverse=True):
        flagged = labels[scores > threshold if above else scores >= threshold]
        tp, positives = int(flagged.sum()), int(labels.sum())
        values[threshold] = merit(tp, len(flagged) - tp, positives, len(labels) - positives)
    best = max(values.values())
    return [threshold for threshold, value in values.items() if value == best]


def exact_j(tp: int, fp: int, positives: int, negatives: int) -> Fraction:
    return Fraction(tp, positives) - Fraction(fp, negatives)


def draw_close_contest(rng: Random, size: int) -> tuple[list[int], list[float]]:
    """Equal classes that nearly alternate down the ranking, so that the best J often ties."""
    if size % 3 == 0:  # but sometimes unequal ones, with tied scores
        return draws.truth_and_scores(rng, size)
    labels = [label for _ in range(size) for label in rng.choice([(1, 0), (1, 0), (0, 1)])]
    scores = sorted(rng.sample(range(1, 1000), len(labels)), reverse=True)
    order = rng.sample(range(len(labels)), len(labels))
    return [labels[i] for i in order], [scores[i] / 1000 for i in order]


YOUDEN_TIES = Function(
    reference=youden_ties,
    library=taught.up_to(5, but=".best best_threshold"),
    title="every best threshold",
    prompt="""
        Try each distinct score as the threshold, and return all those that share the largest J,
        from the highest down. Lose none to rounding. The cases come in any order, and both classes
        are present.
    """,
    examples=[
        ([1, 0, 1, 0], [0.8, 0.6, 0.4, 0.2]),
        ([1, 0, 1, 0, 1, 0], [0.6, 0.5, 0.4, 0.3, 0.2, 0.1]),
        ([0, 1], [0.7, 0.3]),
        ([0, 1, 0, 0, 1], [0.5, 0.9, 0.1, 0.6, 0.5]),
    ],
    draw=draw_close_contest,
    real=draws.few_thyroid_scores,
    points=3,
    hints=[
        "Work out J at every threshold first. Then find the largest, and keep all that equal it.",
        "Floats that should be equal may differ in the last digit. Avoid dividing, or allow for it.",
        "J times both class sizes is a whole number: `tp * negatives - fp * positives`. "
        "`fractions.Fraction` works too.",
    ],
    working="Multiplying J by both class sizes keeps its order, and whole numbers compare exactly.",
    mistakes=[
        Mistake(
            "floats compared with ==",
            lambda y_true, y_score: winners(y_true, y_score, lambda tp, fp, p, n: tp / p - fp / n),
            "Your method is right, but rounding has split a tie: two equal values of J differ in "
            "their last digit. Compare them in a way that rounding cannot upset.",
        ),
        Mistake(
            "only the first best",
            lambda y_true, y_score: youden_ties(y_true, y_score)[:1],
            "You return one best threshold, as `argmax` does. Others may be just as good.",
        ),
        Mistake(
            "lowest first",
            lambda y_true, y_score: youden_ties(y_true, y_score)[::-1],
            "Those are the right thresholds, in the wrong order. Put the highest first.",
        ),
        Mistake(
            "> for >=",
            lambda y_true, y_score: winners(y_true, y_score, exact_j, above=True),
            "Your thresholds are one score too low. A case that equals the threshold is flagged.",
        ),
        Mistake(
            "counts for rates",
            lambda y_true, y_score: winners(y_true, y_score, lambda tp, fp, p, n: tp - fp),
            "You maximise TP − FP, which picks the best accuracy. J compares shares of each class.",
        ),
    ],
    also_right=[ties_with_a_tolerance],
)


def cheapest_threshold(
    y_true: list[int], y_score: list[float], cost_fp: int, cost_fn: int
) -> float:
    """Return the threshold with the lowest total cost; of several, the highest."""
    cases = list(zip(y_true, y_score, strict=True))

    def cost(threshold: float) -> int:
        fp = sum(label == 0 and score >= threshold for label, score in cases)
        fn = sum(label == 1 and score < threshold for label, score in cases)
        return cost_fp * fp + cost_fn * fn

    return min([float("inf"), *sorted(set(y_score), reverse=True)], key=cost)


def cheapest_with_arrays(
    y_true: list[int], y_score: list[float], cost_fp: int, cost_fn: int
) -> float:
    import numpy as np

    thresholds = np.append(np.inf, np.unique(y_score)[::-1])
    flagged, positive = np.array(y_score) >= thresholds[:, None], np.array(y_true) == 1
    costs = cost_fp * (flagged & ~positive) + cost_fn * (~flagged & positive)
    return float(thresholds[costs.sum(axis=1).argmin()])


def cheapest_but(
    pick: int = 0, nobody: bool = True, above: bool = False, rates: bool = False
) -> object:
    """A wrong `cheapest_threshold`, with one of its details changed."""

    def wrong(y_true: list[int], y_score: list[float], cost_fp: int, cost_fn: int) -> float:
        def saving(tp: int, fp: int, positives: int, negatives: int) -> float:
            if rates:
                return cost_fn * tp * negatives - cost_fp * fp * positives
            return cost_fn * tp - cost_fp * fp

        return winners(y_true, y_score, saving, nobody, above)[pick]

    return wrong


def draw_costs(rng: Random, size: int) -> tuple[list[int], list[float], int, int]:
    return *draws.truth_and_scores(rng, size), rng.choice([1, 1, 2, 5]), rng.choice([1, 2, 3, 10])


def cost_at(y_true: list[int], y_score: list[float], threshold: float, *costs: int) -> int:
    errors = np.not_equal(y_true, np.greater_equal(y_score, threshold))
    return int(np.take(costs, y_true) @ errors)


def cheapest_in_order(candidates: Callable[[list[float]], list[float]]) -> object:
    """A wrong `cheapest_threshold`, which keeps the first of the cheapest candidates."""
    return lambda y, scores, *costs: min(
        candidates(scores), key=lambda threshold: cost_at(y, scores, threshold, *costs)
    )


CHEAPEST_THRESHOLD = Function(
    reference=cheapest_threshold,
    library=taught.up_to(5, but=".best best_threshold"),
    title="the cheapest threshold",
    prompt="""
        The candidates are each distinct score, and `float("inf")` for flagging nobody. The costs
        are whole numbers. If several thresholds are equally cheap, return the highest.
    """,
    examples=[
        ([1, 0, 1, 0], [0.8, 0.6, 0.4, 0.2], 1, 5),
        ([1, 0, 1, 0], [0.8, 0.6, 0.4, 0.2], 1, 1),
        ([0, 1], [0.7, 0.3], 5, 1),
        ([0, 0, 0, 1], [0.9, 0.8, 0.7, 0.6], 1, 2),
        ([1, 0, 1], [0.4, 0.6, 0.8], 1, 1),
        ([1, 0], [0.5, 0.5], 1, 1),
    ],
    draw=draw_costs,
    real=lambda: (*draws.few_thyroid_scores(), 1, 10),
    points=3,
    hints=[
        "Write a small function that gives the cost of one threshold. Then try every candidate.",
        "A false alarm is a 0 with `score >= threshold`. A miss is a 1 with `score < threshold`.",
        "`min(candidates, key=cost)` returns the first of the cheapest, so their order matters.",
    ],
    working="With the candidates in falling order, the first of the cheapest is the highest.",
    mistakes=[
        Mistake(
            "costs swapped",
            lambda y_true, y_score, cost_fp, cost_fn: cheapest_threshold(
                y_true, y_score, cost_fn, cost_fp
            ),
            "Your costs have changed places. `cost_fp` is paid for each negative that is flagged.",
        ),
        Mistake(
            "nobody left out",
            cheapest_but(nobody=False),
            "You always flag somebody. Sometimes it is cheapest to flag nobody at all.",
        ),
        Mistake(
            "the lowest of a tie",
            cheapest_but(pick=-1),
            "Your threshold is one of the cheapest, but a higher one costs the same.",
        ),
        Mistake(
            "> for >=",
            cheapest_but(above=True),
            "Your threshold is one score too low. A case that equals the threshold is flagged.",
        ),
        Mistake(
            "rates for counts",
            cheapest_but(rates=True),
            "You put the costs on the rates, as if the classes were the same size. A cost is paid "
            "for each case.",
        ),
        Mistake(
            "candidates not sorted",
            cheapest_in_order(lambda scores: [float("inf"), *scores]),
            "Of equally cheap thresholds, you keep whichever comes first in the list. Sort them, "
            "so that it is the highest.",
        ),
        Mistake(
            "nobody tried last",
            cheapest_in_order(lambda scores: [*sorted(scores, reverse=True), float("inf")]),
            "Flagging nobody costs the same here, and its threshold is the highest of all. Try it "
            "first.",
        ),
        Mistake(
            "the cost for the threshold",
            lambda y, s, *costs: cost_at(y, s, cheapest_threshold(y, s, *costs), *costs),
            "That is the lowest cost. Return the threshold that gives it.",
        ),
    ],
    also_right=[cheapest_with_arrays],
)

FRAUD_DESK = Problem(
    name="fraud_desk",
    title="the fraud desk",
    prompt="""
        Of 10,000 payments, 2% are fraud. Checking an honest payment wastes £4, and a missed fraud
        loses £100. The *strict* setting has FPR 0.01 and TPR 0.70. The *loose* one has FPR 0.15
        and TPR 0.95. Give the total cost of each as a plain number. Which has the larger J,
        `"strict"` or `"loose"`?
    """,
    answer={"strict": 6392, "loose": 6880, "larger_j": "loose"},
    points=2,
    hints=[
        "Turn the rates into payments. How many are fraud, and how many honest?",
        "FP is FPR times the 9,800 honest payments. FN is (1 − TPR) times the 200 frauds.",
    ],
    working="""
        Strict has 98 false alarms and 60 misses: 392 + 6,000 = 6,392. Loose has 1,470 and 10:
        5,880 + 1,000 = 6,880. J prefers loose, 0.80 to 0.69, and that choice costs £488 more.
    """,
    mistakes=[
        Mistake(
            "false alarms drawn from everyone",
            {"strict": 6400, "loose": 7000},
            "Nearly. You applied FPR to all the payments, but only honest ones can be false alarms.",
        ),
        Mistake(
            "caught frauds charged as misses",
            {"strict": 14392},
            "You charged for the frauds that were caught. The misses are the share 1 − TPR.",
        ),
        Mistake(
            "costs swapped",
            {"strict": 10040, "loose": 147040},
            "Your costs have changed places. It is the missed fraud that loses £100.",
        ),
        Mistake(
            "J taken to follow cost",
            {"larger_j": "strict"},
            "J knows nothing of costs or prevalence. Work out TPR − FPR for each setting.",
        ),
        Mistake(
            "costs put on rates",
            {"strict": 30.04},
            "You put the costs on the rates. A cost is paid for each payment, so turn the rates "
            "into counts first.",
        ),
        Mistake(
            "J for its owner",
            {"larger_j": "0.8"},
            "That is the larger J. Give the name of the setting that has it.",
        ),
    ],
    also_right=[{"strict": "6,392", "loose": 6880.0, "larger_J": "Loose"}],
)

PRECISION_FLOOR = Problem(
    name="precision_floor",
    title="a promise to the clinic",
    prompt="""
        The clinic will use the TSH model only if at least 80% of the patients it flags are sick.
        Within that limit it wants to catch as many as it can. Use `best_threshold` on `tsh.labels`
        and `tsh.scores`. How many sick patients are caught, and with how many false alarms?
    """,
    answer={"caught": 72, "false_alarms": 18},
    hints=[
        "One metric has a floor, and the other is to be as high as it can. Which is which?",
        "The floor is `min_precision=0.8`. The result's `.counts` has `.tp` and `.fp`.",
    ],
    working="""
        `best_threshold(tsh.labels, tsh.scores, "recall", min_precision=0.8).counts` has TP 72 and
        FP 18. The floor holds on these patients; on new ones it may be missed.
    """,
    mistakes=[
        Mistake(
            "the floor put on recall",
            {"caught": 121, "false_alarms": 72},
            "You put the floor on recall. The share of the flagged who are sick is precision.",
        ),
        Mistake(
            "precision maximised",
            {"caught": 2, "false_alarms": 0},
            "You made precision as high as it can be. It need only reach the floor; the "
            "aim is to catch the sick.",
        ),
        Mistake(
            "no floor",
            {"caught": 118, "false_alarms": 59},
            "That is the best F1, where only two flags in three are right. Set a floor.",
        ),
        Mistake(
            "the usual threshold",
            {"caught": 70, "false_alarms": 17},
            "That is the threshold of 0.5. It meets the floor, but another meets it too and "
            "catches more.",
        ),
        Mistake(
            "recall for the count",
            {"caught": 72 / 151},
            "That is the recall. Give the number of patients, which is TP.",
        ),
        Mistake(
            "everyone flagged",
            {"caught": 90},
            "That is everyone who is flagged. Only the sick among them are caught.",
        ),
    ],
    also_right=[{"Caught": "72", "false alarms": 18.0}],
)

THREE_FOLDS = Problem(
    name="three_folds",
    title="three folds on paper",
    prompt="""
        Each row gives a threshold that was tuned without that fold, and what it then did on it.

        | fold | threshold | TP | FP | FN |
        |---|---|---|---|---|
        | 1 | 0.20 | 8 | 12 | 2 |
        | 2 | 0.62 | 1 | 0 | 9 |
        | 3 | 0.14 | 9 | 8 | 1 |

        Combine them as `out_of_fold_threshold` does. Which threshold do you use, and what F1 do
        you report?
    """,
    answer={"threshold": 0.2, "f1": 36 / 68},
    points=2,
    hints=[
        "One fold's threshold is far from the others. Which kind of average ignores it?",
        "Add up each column of counts first. Then F1 is 2TP / (2TP + FP + FN).",
    ],
    working="""
        The median threshold is 0.20. Together the folds have TP 18, FP 20 and FN 12, so F1 is
        36/68 = 0.529.
    """,
    mistakes=[
        Mistake(
            "the mean threshold",
            {"threshold": 0.32},
            "That is the mean, which one odd fold has dragged above both of the others.",
        ),
        Mistake(
            "the best fold's threshold",
            {"threshold": 0.14},
            "That fold did best, but picking it is tuning on the held-out cases all over again.",
        ),
        Mistake(
            "the mean of the folds' F1",
            {"f1": (16 / 30 + 2 / 11 + 18 / 27) / 3},
            "You averaged three values of F1, each from few cases. Pool the counts, and work out "
            "F1 once.",
        ),
        Mistake(
            "the best fold's F1",
            {"f1": 18 / 27},
            "That is the luckiest fold alone. Every case should count in the estimate.",
        ),
        Mistake(
            "the middle row for the median",
            {"threshold": 0.62},
            "That is the middle row. Sort the thresholds before you take the middle one.",
        ),
    ],
    also_right=[{"threshold": "0.20", "F1": "9/17"}, {"threshold": 0.2, "f1": 0.53}],
)

EXERCISES = [YOUDEN_TIES, FRAUD_DESK, CHEAPEST_THRESHOLD, PRECISION_FLOOR, THREE_FOLDS]

QUESTIONS = [
    Question(
        "You tune a model's threshold, and its F1 rises from 0.20 to 0.48. What has its AUC done?",
        Option("Stayed the same", "Tuning picks a point on the curve. The curve does not move."),
        [
            Option("Risen in step with F1", "AUC comes from the ranking, which is untouched."),
            Option("Fallen, as FPR is up", "FPR rose at your point, but AUC covers every point."),
            Option("Risen a little", "AUC involves no threshold, so it cannot change at all."),
        ],
    ),
    Question(
        "A miss and a false alarm cost the same, and 1% of cases are positive. Which rule finds "
        "the cheapest threshold?",
        Option(
            "The best accuracy",
            "With equal costs the total is the number of errors, which is what accuracy counts.",
        ),
        [
            Option("The largest J", "J treats a miss here as if it cost 99 false alarms."),
            Option(
                "The point nearest the corner",
                "Distance works on rates, so it forgets that negatives are 99 times as many.",
            ),
            Option("The best F1", "F1 is a ratio with TP in it, not a count of the errors."),
        ],
    ),
    Question(
        "A disease becomes ten times rarer. The scores of the sick and of the healthy look as they "
        "did, and the costs are unchanged. Where does the cheapest threshold tend to go?",
        Option(
            "Up, to flag fewer people",
            "Each step down now brings as many false alarms as before, for a tenth of the catches.",
        ),
        [
            Option(
                "Down, to find the few who are left",
                "That buys fewer catches than before, for as many false alarms.",
            ),
            Option(
                "Nowhere: the ROC curve is the same",
                "The curve is the same, but the price of each point on it is not.",
            ),
            Option("To 0.5", "Nothing draws it to 0.5. It follows the costs and the prevalence."),
        ],
    ),
    Question(
        "A colleague tries every threshold on 200 test cases, 12 of them positive, and reports the "
        "best F1, 0.71. The model never trained on them. What do you expect on new cases?",
        Option(
            "Probably less than 0.71",
            "The threshold was fitted to the luck of 12 positives, and the luck will not repeat.",
        ),
        [
            Option(
                "About 0.71, as the model never saw them",
                "The model did not see them, but the search for a threshold did.",
            ),
            Option(
                "At least 0.71, as the search was exact",
                "An exact search finds the best for these cases, and fits their noise exactly too.",
            ),
            Option(
                "More than 0.71, given a larger sample",
                "A larger sample measures the threshold better. It does not improve it.",
            ),
        ],
    ),
    Question(
        "A regulator demands recall of at least 0.95, and each false alarm costs you money. "
        "What do you search for?",
        Option(
            "The best precision, with a floor on recall",
            "The demand is a limit to meet. Within it, you want your flags to be right.",
        ),
        [
            Option("The best recall", "Recall 1 may take far more false alarms than 0.95 does."),
            Option("The best F2", "F2 leans towards recall, but promises no particular level."),
            Option(
                "The best recall, with a floor of 0.95 on precision",
                "That guarantees the wrong metric. Recall could end up anywhere.",
            ),
        ],
    ),
]

CARDS = [
    Card(
        "Which thresholds must you try, to be sure of finding the best?",
        "Each distinct score, and one above them all. Nothing changes in between.",
    ),
    Card(
        "Besides a ROC point, what do you need to work out its expected cost?",
        "The cost of a false alarm, the cost of a miss, and the prevalence.",
    ),
    Card(
        "What costs does Youden's J assume?",
        "That a miss costs as many false alarms as there are negatives for each positive.",
    ),
    Card(
        "Why is the best F1 found by tuning too high?",
        "The threshold was chosen for doing well on those very cases, and part of that was luck.",
    ),
    Card(
        "How do you tune a threshold out of fold?",
        "Tune without one fold and judge on it, in turn. Report the pooled counts, and use the "
        "median threshold.",
    ),
]
