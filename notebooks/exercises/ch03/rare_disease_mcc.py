"""Exercise 3.4: the same test, a rarer disease."""

import math
from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)

from .my_mcc import my_mcc, totals_product


def rare_disease_mcc(recall: float, specificity: float, percent: int) -> Problem:
    def town(sick: int) -> tuple[int, int, int, int]:
        tp, tn = round(sick * recall), round((1000 - sick) * specificity)
        return tp, 1000 - sick - tn, sick - tp, tn

    sick, healthy, fpr = 10 * percent, 1000 - 10 * percent, 1 - specificity
    tp, fp, fn, tn = town(sick)
    balanced, mcc, trial = (recall + specificity) / 2, my_mcc(tp, fp, fn, tn), my_mcc(*town(500))
    precision, root = tp / (tp + fp), math.sqrt(totals_product(tp, fp, fn, tn))
    alarms, as_quoted = round(1000 * fpr), f"{balanced:.3f}".removesuffix("0")
    # Where the two rates are equal, these give the right answer or that of another mistake.
    if_unequal = [
        Mistake(
            "plain accuracy",
            {"balanced_accuracy": (tp + tn) / 1000},
            "That is plain accuracy, in which the healthy have more weight. Give each class "
            "the same weight.",
        ),
        Mistake(
            "FPR for specificity",
            {"balanced_accuracy": (recall + fpr) / 2},
            "You averaged recall with the share of the healthy who are flagged. Use those cleared.",
        ),
        Mistake(
            "precision for recall",
            {"balanced_accuracy": (precision + specificity) / 2},
            "You averaged specificity with precision. Balanced accuracy takes one rate from each row.",
        ),
    ]
    return Problem(
        name="rare_disease_mcc",
        title="the same test, a rarer disease",
        prompt=f"""
            A test has recall {recall:.2f} and specificity {specificity:.2f}. In a trial where half the
            people were sick, its balanced accuracy was {as_quoted} and its MCC {trial:.2f}.
            What will they be in a town where {percent}% are sick?
        """,
        answer={"balanced_accuracy": balanced, "mcc": mcc},
        points=2,
        hints=[
            f"Imagine 1,000 people, {sick} of them sick, and fill in the matrix.",
            f"The test flags {recall:.0%} of the {sick} and {fpr:.0%} of the {healthy}. Add up the "
            "rows and columns from there.",
        ],
        steps=[
            Step("TP, in 1,000 people", tp),
            Step("FN, in 1,000 people", fn),
            Step("FP, in 1,000 people", fp),
            Step("TN, in 1,000 people", tn),
            Step("the top of MCC's fraction", tp * tn - fp * fn),
            Step("the root underneath it", root),
        ],
        working=f"""
            Among 1,000 people, TP is {tp}, FN {fn}, FP {fp} and TN {tn}. Each row keeps its rate, so
            balanced accuracy is still {balanced:.3f}. MCC is ({tp * tn:,} − {fp * fn:,}) / √({sick} ×
            {healthy} × {tp + fp} × {tn + fn}) = {mcc:.3f}.
        """,
        mistakes=[
            Mistake(
                "MCC taken to ignore prevalence",
                {"mcc": trial},
                "That is the trial's MCC, for classes of equal size. MCC uses the columns too, and "
                "the flagged column now fills with false alarms.",
            ),
            Mistake(
                "F1 for MCC",
                {"mcc": 2 * tp / (2 * tp + fp + fn)},
                "That is the test's F1 in the town. MCC uses the true negatives as well.",
            ),
            Mistake(
                "precision for MCC",
                {"mcc": precision},
                "That is the test's precision in the town. MCC uses all four counts.",
            ),
            Mistake(
                "false alarms drawn from everyone",
                {"mcc": my_mcc(tp, alarms, fn, healthy - alarms)},
                f"That is the MCC if {fpr:.0%} of everybody is a false alarm. Only the healthy can be.",
            ),
            Mistake(
                "the errors left off the top",
                {"mcc": tp * tn / root},
                "The top of your MCC is TP × TN alone. Subtract the product of the errors.",
            ),
            Mistake(
                "the products added",
                {"mcc": (tp * tn + fp * fn) / root},
                "You added the two products on top. The errors count against the model.",
            ),
            Mistake(
                "geometric mean for MCC",
                {"mcc": math.sqrt(precision * recall)},
                "That is the geometric mean of precision and recall. MCC uses the true negatives too.",
            ),
            Mistake(
                "no square root",
                {"mcc": mcc / root},
                "Your MCC is tiny because the product of the four totals needs its square root.",
            ),
            Mistake(
                "MCC scaled with the prevalence",
                {"mcc": trial * percent / 50},
                "MCC does not shrink in proportion to the prevalence. Work it out from the counts.",
            ),
            Mistake(
                "MCC times the prevalence",
                {"mcc": trial * percent / 100},
                "That is the trial's MCC times the prevalence. Work it out afresh, from the counts.",
            ),
            Mistake(
                "ten times the prevalence",
                {"mcc": my_mcc(*town(10 * sick))},
                f"That is the MCC where {10 * percent}% are sick. Check how many of 1,000 people "
                f"make {percent}%.",
            ),
            Mistake(
                "precision for specificity",
                {"balanced_accuracy": (recall + precision) / 2},
                "Your average has precision in it. Balanced accuracy takes one rate from each row.",
            ),
            Mistake(
                "columns for rows",
                {"balanced_accuracy": (precision + tn / (tn + fn)) / 2},
                "You averaged a rate from each column. Divide by the size of each true class.",
            ),
            Mistake(
                "precision for balanced accuracy",
                {"balanced_accuracy": precision},
                "Your balanced accuracy is the precision. It should be the average of recall and "
                "specificity.",
            ),
            Mistake(
                "the baseline for the test",
                {"balanced_accuracy": 0.5},
                "0.5 is what guessing gets. Average the share of the sick who are flagged with the "
                "share of the healthy who are cleared.",
            ),
            *(if_unequal if recall != specificity else []),
        ],
        also_right=[{"balanced_accuracy": f"{balanced:.1%}", "mcc": float(f"{mcc:.2g}")}],
    )


def draw_town(rng: Random) -> tuple[float, float, int]:
    """Whole people out of 1,000. The rates differ, so that plain accuracy is not right by luck."""
    while True:
        recall, specificity = rng.randint(12, 19) / 20, rng.randint(14, 19) / 20
        if recall != specificity:
            return recall, specificity, rng.choice([2, 4, 6, 8])


RARE_DISEASE_MCC = varied(rare_disease_mcc, 0.90, 0.90, 2, draw=draw_town)
