"""Exercise 13.3: correct a judge's rate."""

from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)


def corrected(flagged: float, recall: float, fpr: float) -> float:
    return (flagged - fpr) / (recall - fpr)


def true_rate(caught: int, rude: int, alarms: int, polite: int, percent: int) -> Problem:
    recall, fpr, flagged = caught / rude, alarms / polite, percent / 100
    rate, precision = corrected(flagged, recall, fpr), caught / (caught + alarms)
    return Problem(
        name="true_rate",
        title="correct a judge",
        prompt=f"""
            A judge looks for rude replies from a chatbot. It is checked on replies that people
            chose by their true label. It flags {caught} of {rude} rude replies, and {alarms} of
            {polite} polite ones. Next month it flags {percent}% of all replies. Estimate what share
            of all next month's replies are really rude.
        """,
        answer=rate,
        points=2,
        hints=[
            "The check gives the judge's recall and FPR. Work those out first.",
            "If no reply were rude, the share flagged would equal the FPR. So start by subtracting "
            "the FPR from the share flagged.",
            f"Divide {flagged:.2f} − FPR by recall − FPR.",
        ],
        steps=[
            Step("the judge's recall", recall),
            Step("the judge's FPR", fpr),
            Step("the share flagged minus the FPR", flagged - fpr),
        ],
        working=f"""
            Recall is {recall:.2f} and FPR is {fpr:.2f}, so the rate is ({flagged:.2f} − {fpr:.2f}) /
            ({recall:.2f} − {fpr:.2f}), or {rate:.3f}. The judge's precision in the check is of no
            use here, as it changes with the share that are rude.
        """,
        mistakes=[
            Mistake(
                "not corrected",
                flagged,
                "That is the share flagged. It includes false alarms, and leaves out misses.",
            ),
            Mistake(
                "the check's own rate",
                rude / (rude + polite),
                "That is the share of rude replies in the check. Next month's may be different.",
            ),
            Mistake(
                "false alarms only",
                flagged - fpr,
                "You only subtracted the FPR. The judge also misses some rude replies: divide by "
                "the gap between its recall and its FPR.",
            ),
            Mistake(
                "misses only",
                flagged / recall,
                "You corrected for the misses, but not for the polite replies that are flagged.",
            ),
            Mistake(
                "divided by recall alone",
                (flagged - fpr) / recall,
                "The top is right, but you divided by the recall. The share flagged runs from the "
                "FPR up to the recall, so divide by the length of that range.",
            ),
            Mistake(
                "FPR not taken off the top",
                flagged / (recall - fpr),
                "The bottom is right. On top, subtract the FPR from the share flagged.",
            ),
            Mistake(
                "the judge's errors applied again",
                recall * flagged + fpr * (1 - flagged),
                f"That is what the judge would flag if {percent}% were rude. Go the other way, "
                "from what it flagged to the truth.",
            ),
            Mistake(
                "times the precision",
                flagged * precision,
                "You multiplied by the precision in the check. That changes with prevalence, and "
                "ignores the misses. Use recall and FPR.",
            ),
            Mistake(
                "scaled as in the check",
                flagged * rude / (caught + alarms),
                "You multiplied by the number of rude replies in the check, and divided by its "
                "number of flags. That works only at the check's prevalence. Use recall and FPR.",
            ),
            Mistake(
                "the two error rates swapped",
                corrected(flagged, 1 - fpr, 1 - recall),
                "On the top of the fraction, you subtracted the share of rude replies that are "
                "missed. Subtract the FPR, which is the share of polite replies that are flagged.",
            ),
            Mistake(
                "FPR as a share of all",
                corrected(flagged, recall, alarms / (rude + polite)),
                "Your FPR divides the false alarms by all the replies. Divide by the polite ones.",
            ),
            Mistake(
                "specificity for FPR",
                corrected(flagged, recall, 1 - fpr),
                "You used the share of polite replies that are cleared. FPR is the share flagged.",
            ),
            Mistake(
                "the share that are polite",
                1 - rate,
                "That is the share that are polite. On the top of the fraction, use the share "
                "flagged minus the FPR.",
            ),
        ],
        also_right=[f"{rate:.1%}", f"{percent - round(100 * fpr)}/{round(100 * (recall - fpr))}"],
    )


def draw_check(rng: Random) -> tuple[int, int, int, int, int]:
    """Recall and FPR are whole percentages, and the share flagged lies well between them."""
    while True:
        rude, polite = rng.choice([40, 60, 80, 100]), rng.choice([100, 200, 300])
        recall, fpr = rng.randrange(60, 91, 5), rng.choice([8, 10, 12, 15, 20, 25])
        percent = rng.randint(fpr + 4, recall - 20)
        if recall + fpr != 100:
            return rude * recall // 100, rude, polite * fpr // 100, polite, percent


TRUE_RATE = varied(true_rate, 60, 80, 15, 100, 27, draw=draw_check)
