"""Exercise 3.3: swap the classes."""

import math
from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)

from .my_mcc import my_mcc, totals_product


def wrong_f1s(kind: str, tp: int, fp: int, fn: int) -> list[Mistake]:
    """Ways to get F1 wrong from the right counts, with this kind of part as the positive class."""
    wrong = [
        ("TP counted once", tp / (tp + fp + fn), "counts TP once, where it should count twice"),
        ("TP doubled on top only", 2 * tp / (tp + fp + fn), "doubles TP on top but not underneath"),
        ("the 2 left out", tp / (2 * tp + fp + fn), "is below both rates: a 2 is missing on top"),
        ("precision for F1", tp / (tp + fp), "is their precision. F1 needs their recall too"),
        ("recall for F1", tp / (tp + fn), "is their recall. F1 needs their precision too"),
    ]
    return [
        Mistake(f"{name} ({kind})", {f"f1_{kind}": value}, f"Your F1 for the {kind} parts {does}.")
        for name, value, does in wrong
    ]


def swap_by_hand(tp: int, fp: int, fn: int, tn: int) -> Problem:
    total, errors = tp + fp + fn + tn, fp + fn
    good, faulty = 2 * tp / (2 * tp + errors), 2 * tn / (2 * tn + errors)
    top, root = tp * tn - fp * fn, math.sqrt(totals_product(tp, fp, fn, tn))
    mcc, accuracy = top / root, (tp + tn) / total
    averages = {
        "f1_good": (tp / (tp + fp) + tp / (tp + fn)) / 2,
        "f1_faulty": (tn / (tn + fn) + tn / (tn + fp)) / 2,
    }
    return Problem(
        name="swap_by_hand",
        title="swap the classes",
        prompt=f"""
            With the lens cap off, a camera inspects {total} parts. Taking "good" as the positive class,
            it has TP {tp}, FP {fp}, FN {fn} and TN {tn}. Work out its F1, its F1 when "faulty" is the
            positive class, and its MCC.
        """,
        answer={"f1_good": good, "f1_faulty": faulty, "mcc": mcc},
        points=2,
        hints=[
            "When the classes swap, TP and TN change places, and so do FP and FN.",
            f"For MCC, the rows add up to {tp + fn} and {fp + tn}, and the columns to {tp + fp} and "
            f"{fn + tn}.",
        ],
        steps=[
            Step("errors of both kinds", errors),
            Step("TP, with faulty as positive", tn),
            Step("the top of MCC's fraction", top),
            Step("the root underneath it", root),
        ],
        working=f"""
            F1 is {2 * tp}/{2 * tp + errors} = {good:.3f} for the good parts, and
            {2 * tn}/{2 * tn + errors} = {faulty:.3f} for the faulty ones. MCC is ({tp * tn:,} −
            {fp * fn}) / √({tp + fn} × {fp + tn} × {tp + fp} × {fn + tn}) = {top:,}/{root:,.5g} =
            {mcc:.3f}, whichever class is positive.
        """,
        mistakes=[
            Mistake(
                "F1 unchanged by the swap",
                {"f1_faulty": good},
                "Your F1 for the faulty parts is that of the good ones. In a swap TP and TN change "
                "places, and F1 counts only one of them.",
            ),
            Mistake(
                "one minus F1",
                {"f1_faulty": 1 - good},
                "The two F1 values need not add up to 1. Rename the four counts, and start again.",
            ),
            Mistake(
                "the two F1s exchanged",
                {"f1_good": faulty, "f1_faulty": good},
                "Your F1 values have changed places. The counts are given with good as positive.",
            ),
            *wrong_f1s("good", tp, fp, fn),
            *wrong_f1s("faulty", tn, fn, fp),
            Mistake(
                "only the truth swapped",
                {"f1_faulty": 2 * fp / (2 * fp + tp + tn)},
                "With faulty as positive, your TP counts the faulty parts that were passed. It "
                "should count the faulty parts that were held back.",
            ),
            Mistake(
                "only the predictions swapped",
                {"f1_faulty": 2 * fn / (2 * fn + tp + tn)},
                "With faulty as positive, your TP counts the good parts that were held back. It "
                "should count the faulty parts that were held back.",
            ),
            Mistake(
                "accuracy for F1",
                {"f1_good": accuracy, "f1_faulty": accuracy},
                "Both of your F1 values are the accuracy. F1 gives no credit for true negatives.",
            ),
            Mistake(
                "arithmetic means",
                averages,
                "Your F1 values are averages of precision and recall. F1 is their harmonic mean.",
            ),
            Mistake(
                "the products added",
                {"mcc": (tp * tn + fp * fn) / root},
                "You added the two products on top. The errors count against the model.",
            ),
            Mistake(
                "the errors left off the top",
                {"mcc": tp * tn / root},
                "The top of your MCC is TP × TN alone. Subtract the product of the errors.",
            ),
            Mistake(
                "sums on top",
                {"mcc": (tp + tn - errors) / root},
                "The top of your MCC is right answers minus wrong ones. Each pair is multiplied.",
            ),
            Mistake(
                "no square root",
                {"mcc": mcc / root},
                "Your MCC is tiny because the product of the four totals needs its square root.",
            ),
            Mistake(
                "the sign reversed",
                {"mcc": -mcc},
                "Your MCC has the wrong sign. TP × TN comes first, whichever class is positive.",
            ),
            Mistake(
                "the totals added",
                {"mcc": top / math.sqrt(2 * total)},
                "You added the four totals under the root. They are multiplied.",
            ),
            Mistake(
                "cells for totals",
                {"mcc": top / math.sqrt(tp * fp * fn * tn)},
                "You multiplied the four cells under the root. Multiply the two row totals and the "
                "two column totals instead.",
            ),
            Mistake(
                "the two F1s averaged",
                {"mcc": (good + faulty) / 2},
                "Your MCC is the average of the two F1 values. It has a formula of its own.",
            ),
        ],
        also_right=[
            {"f1_good": round(good, 3), "f1_faulty": f"{faulty:.1%}", "MCC": f"{top}/{root:.1f}"}
        ],
    )


def draw_camera(rng: Random) -> tuple[int, int, int, int]:
    """A hundred parts, most of them good, and a camera that is clearly better than guessing."""
    while True:
        faulty, held = rng.randrange(10, 36, 5), rng.randrange(10, 36, 5)
        tn = rng.randint(3, min(faulty, held) - 2)
        counts = 100 - faulty - held + tn, faulty - tn, held - tn, tn
        if my_mcc(*counts) >= 0.2:
            return counts


SWAP_BY_HAND = varied(swap_by_hand, 76, 14, 4, 6, draw=draw_camera)
