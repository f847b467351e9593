"""Exercise 7.5: how low must FPR be?."""

from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)

from .ap_by_hand import IN_WORDS

FRACTIONS = {3: "third", 4: "quarter", 5: "fifth", 6: "sixth", 10: "tenth"}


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
            f"Your FP is {IN_WORDS[finds]} times TP. Most of the opened parcels must be true "
            "positives.",
        ),
        "TP times precision": (
            tp * finds / opened,
            f"Your FP is {most} of TP. But the rule says that TP is {most} of the opened parcels.",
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
            "Your FPR divides the false alarms by TP. Divide them by the number of harmless parcels.",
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
            Of {parcels:,} parcels, {banned:,} hold something banned. Inspectors want to catch
            {percent}% of those. Of the parcels that they open, at least {some} must hold something
            banned. How many false alarms can they afford, and what FPR is that?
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
