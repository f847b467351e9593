"""Exercise 4.3: a curve on paper."""

from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)

from .my_auc import my_auc

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def listed(items: list[float] | list[str]) -> str:
    return f"{', '.join(map(str, items[:-1]))} and {items[-1]}"


def roc_by_hand(positives: list[float], negatives: list[float], threshold: float) -> Problem:
    """One case of each class scores the threshold, and no others tie."""
    p, n = len(positives), len(negatives)
    tp, fp = (sum(score >= threshold for score in each) for each in (positives, negatives))
    beaten = {score: sum(score > other for other in negatives) for score in positives}
    in_order, pairs = sum(beaten.values()), p * n

    def from_counts(tp: int, fp: int, in_order: int, tied: int) -> dict[str, float]:
        return {"tpr": tp / p, "fpr": fp / n, "auc": (in_order + tied / 2) / pairs}

    answer, credit = from_counts(tp, fp, in_order, 1), in_order + 0.5
    wins = [f"the one at {score} beats {count or 'none'}" for score, count in beaten.items()]
    both = f"Two cases score {threshold}, one of each class, and a threshold cannot flag just one."
    mistakes = [
        Mistake(
            "> for >=",
            {"tpr": (tp - 1) / p, "fpr": (fp - 1) / n},
            f"Each of your rates leaves out one case. The cases that score exactly {threshold} are "
            "flagged too.",
        ),
        Mistake(
            "the tie split", {"fpr": (fp - 1) / n}, f"Your FPR leaves out one negative. {both}"
        ),
        Mistake(
            "the tied positive left out",
            {"tpr": (tp - 1) / p},
            f"Your TPR leaves out one positive. {both}",
        ),
        Mistake(
            "ties counted as 0",
            {"auc": in_order / pairs},
            "That is the AUC if the tied pair earns nothing. The curve crosses its cell diagonally.",
        ),
        Mistake(
            "ties counted as 1",
            {"auc": (in_order + 1) / pairs},
            "That is the AUC if the tied pair earns in full. The curve crosses its cell diagonally.",
        ),
        Mistake(
            "the tie left out",
            {"auc": in_order / (pairs - 1)},
            "That AUC leaves the tied pair out altogether. It is a pair too, and counts as partly "
            "in order.",
        ),
        Mistake(
            "divided by all cases",
            {"fpr": fp / (p + n)},
            f"Your FPR is a share of all {WORDS[p + n]} cases. It should be a share of the negatives.",
        ),
        Mistake(
            "both divided by all cases",
            {"tpr": tp / (p + n), "fpr": fp / (p + n)},
            f"Your rates are shares of all {WORDS[p + n]} cases. Each is a share of its own class.",
        ),
        Mistake(
            "FPR and TPR swapped",
            {"tpr": fp / n, "fpr": tp / p},
            "Your two rates have changed places. TPR is about the positives, and FPR the negatives.",
        ),
        Mistake(
            "counts for rates",
            {"tpr": tp, "fpr": fp},
            "Those are the counts TP and FP. Divide each by the size of its class.",
        ),
        Mistake(
            "precision for TPR",
            {"tpr": tp / (tp + fp)},
            "Your TPR is the precision, a share of the flagged. It should be a share of the positives.",
        ),
        Mistake(
            "pairs not divided",
            {"auc": credit},
            "That is the number of pairs in order, with a half for each tie. Divide it by the "
            "number of pairs to get the AUC.",
        ),
        Mistake(
            "pairs over cases",
            {"auc": credit / (p + n)},
            "You counted the pairs in order, and divided by the number of cases. Divide by the "
            "number of pairs.",
        ),
        Mistake(
            "pairs reversed",
            {"auc": 1 - credit / pairs},
            "That is the area above the curve. In a pair that is in order, the positive is higher.",
        ),
        Mistake(
            "the area of one point",
            {"auc": (tp / p + 1 - fp / n) / 2},
            f"That is the area for a curve with one bend, at {threshold}. The AUC takes in every "
            "threshold: count the cells under the whole curve.",
        ),
    ]
    # With the chapter's own numbers, these two happen to give the right FPR.
    if 2 * fp != n:
        message = "Your FPR is the share of negatives cleared. It should be the share flagged."
        mistakes.append(Mistake("specificity for FPR", {"fpr": 1 - fp / n}, message))
    if tp + fp != n:
        message = "Your FPR is a share of the flagged. It should be a share of the negatives."
        mistakes.append(Mistake("FPR as a share of the flags", {"fpr": fp / (tp + fp)}, message))
    return Problem(
        name="roc_by_hand",
        title="a curve on paper",
        prompt=f"""
            {WORDS[p].title()} positives score {listed(positives)}. {WORDS[n].title()} negatives
            score {listed(negatives)}. Draw their ROC curve. Give the TPR and FPR at a threshold of
            {threshold}, and the AUC.
        """,
        answer=answer,
        points=2,
        hints=[
            f"Draw a grid {n} cells wide and {p} high. Go down the scores: up for a positive, right "
            "for a negative.",
            f"The two cases at {threshold} are flagged together, so that step is a diagonal.",
            f"Count the cells under your curve, half cells too, and divide by {pairs}.",
        ],
        steps=[
            Step(f"positives flagged at {threshold}", tp),
            Step(f"negatives flagged at {threshold}", fp),
            Step("pairs in order, without ties", in_order),
            Step("tied pairs", 1),
        ],
        from_counts=from_counts,
        working=f"""
            A threshold of {threshold} flags {tp} of the {p} positives and {fp} of the {n} negatives.
            Now set each positive against the negatives: {listed(wins)}. The tie at {threshold} adds
            a half, so the AUC is {credit}/{pairs} = {credit / pairs:.3f}.
        """,
        mistakes=mistakes,
        also_right=[
            {"TPR": round(tp / p, 3), "FPR": f"{fp / n:.1%}", "AUC": f"{2 * credit:g}/{2 * pairs}"}
        ],
    )


def draw_few_cases(rng: Random) -> tuple[list[float], list[float], float]:
    """Better than guessing, and with an FPR that a wrong formula does not give by luck."""
    while True:
        p, n = rng.choice([(3, 4), (3, 5), (4, 3), (4, 5), (5, 3), (5, 4)])
        scores = [tenths / 10 for tenths in rng.sample(range(1, 10), p + n - 1)]
        tied = scores[p - 1]  # this score goes into both classes
        positives = sorted(scores[:p], reverse=True)
        negatives = sorted(scores[p - 1 :], reverse=True)
        tp, fp = positives.index(tied) + 1, negatives.index(tied) + 1
        auc = my_auc([1] * p + [0] * n, positives + negatives)
        # The specificity, or FP as a share of the flagged, would equal the FPR.
        right_by_luck = n == 2 * fp or n == tp + fp
        if auc > 0.55 and not right_by_luck:
            return positives, negatives, tied


ROC_BY_HAND = varied(roc_by_hand, [0.9, 0.6, 0.4], [0.7, 0.6, 0.3, 0.1], 0.6, draw=draw_few_cases)
