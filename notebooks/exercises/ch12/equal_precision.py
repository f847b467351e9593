"""Exercise 12.5: the price of equal precision."""

from random import Random

from labkit.practice.definitions import Mistake, Problem, Step, varied


def equal_precision(sick: int, recall: int, fpr: int, target: int) -> Problem:
    """`sick` is out of 1,000, and the rest are percentages."""
    well, tp = 1000 - sick, sick * recall // 100
    fp, allowed = well * fpr // 100, tp * (100 - target) // target
    precision, needed = tp / (tp + fp), allowed / well
    return Problem(
        name="equal_precision",
        title="the price of equal precision",
        prompt=f"""
            In two towns, a test has a recall of {recall / 100:.2f} and an FPR of {fpr / 100:.2f}.
            Its precision in the first is {target / 100:.2f}. In the second, {sick} of 1,000 people
            are sick. Find its precision there. Which FPR would give the second town a precision of
            {target / 100:.2f}, at the same recall?
        """,
        answer={"precision": precision, "fpr": needed},
        points=2,
        hints=[
            "Turn the rates into counts: TP from the second town's sick, and FP from its healthy.",
            f"TP stays the same, and must be {target}% of the flagged. So how many people are "
            "flagged in all? How many of those are false alarms?",
        ],
        steps=[Step("TP", tp), Step("FP now", fp), Step("FP at the new precision", allowed)],
        from_counts=lambda tp, fp, allowed: {"precision": tp / (tp + fp), "fpr": allowed / well},
        working=f"""
            The second town has TP {tp} and FP {fp}, so precision is {tp}/{tp + fp} = {precision:.3f}.
            To reach {target / 100:.2f} it must have only {allowed} false alarms, an FPR of
            {allowed}/{well} = {needed:.4f}. Precision is then equal, and FPR no longer is.
        """,
        mistakes=[
            Mistake(
                "precision carried over",
                {"precision": target / 100},
                "That is the first town's precision. Recall and FPR are the same in both towns, "
                "but precision depends on how many are sick.",
            ),
            Mistake(
                "prevalence ignored",
                {"precision": recall / (recall + fpr)},
                "Your precision is recall / (recall + FPR), which is right only if half the town "
                "is sick. Turn the rates into counts first.",
            ),
            Mistake(
                "false alarms from everybody",
                {"precision": tp / (tp + 10 * fpr)},
                "Your precision applies the FPR to all 1,000 people. Only the healthy can be false "
                "alarms.",
            ),
            Mistake(
                "all the sick caught",
                {"precision": sick / (sick + fp)},
                "Your precision counts every sick person as flagged. Apply the recall first.",
            ),
            Mistake(
                "TP over FP",
                {"precision": tp / fp},
                "Your precision divides TP by the false alarms. Divide by all who are flagged.",
            ),
            Mistake(
                "FPR unchanged",
                {"fpr": fpr / 100},
                "That is the FPR that it has now. With the same TP, only fewer false alarms can "
                "raise precision.",
            ),
            Mistake(
                "FPR as 1 minus precision",
                {"fpr": 1 - target / 100},
                "That is the false alarms' share of the flagged. FPR is their share of the healthy.",
            ),
            Mistake(
                "FPR over everybody",
                {"fpr": allowed / 1000},
                "You have the right number of false alarms, and divide by everybody. Divide by the "
                "healthy.",
            ),
            Mistake(
                "the flagged for the false alarms",
                {"fpr": (tp + allowed) / well},
                "Your FPR counts all the flagged people as false alarms. Subtract those who are "
                "sick.",
            ),
            Mistake(
                "a share of TP",
                {"fpr": tp * (100 - target) / 100 / well},
                "You multiply TP by (1 − precision). But (1 − precision) is the false alarms' "
                "share of all the flagged, so first find how many are flagged.",
            ),
            Mistake(
                "a count for a rate",
                {"fpr": allowed},
                "That is how many false alarms are allowed. FPR is their share of the healthy.",
            ),
        ],
        also_right=[{"precision": f"{tp}/{tp + fp}", "FPR": f"{allowed}/{well}"}],
    )


def draw_towns(rng: Random) -> tuple[int, int, int, int]:
    """Every count is whole, and the second town's precision is well short of the first's."""
    while True:
        sick, recall = rng.choice([40, 50, 60, 80, 100, 120, 150, 200]), rng.randrange(60, 96, 5)
        fpr, target = rng.choice([5, 8, 10, 12, 15, 20, 25]), rng.choice([60, 75, 80, 90])
        tp, fp = sick * recall / 100, (1000 - sick) * fpr / 100
        is_whole = all(count.is_integer() for count in (tp, fp, 100 * tp / target))
        if is_whole and 100 * tp / (tp + fp) < target - 10:
            return sick, recall, fpr, target


EQUAL_PRECISION = varied(equal_precision, 100, 90, 20, 75, draw=draw_towns)
