"""Exercise 1.5: the F1 to beat."""

from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)

from .my_f1 import my_f1


def f1_to_beat(reported: float, percent: int) -> Problem:
    share = percent / 100
    baseline = my_f1(share, 1)
    outcome = "loses to" if reported < baseline else "does beat"
    return Problem(
        name="f1_to_beat",
        title="the F1 to beat",
        prompt=f"""
            A paper reports an F1 of {reported:.2f} on data in which {percent}% of the cases are
            positive. It gives no baseline. What F1 would flagging everybody get on the same data?
        """,
        answer=baseline,
        hints=[
            "Imagine 100 cases and flag them all. What are TP, FP and FN?",
            "Nothing is missed, and every negative is a false alarm. So recall is 1: what is "
            "precision?",
        ],
        steps=[
            Step("TP, in 100 cases", percent),
            Step("FP, in 100 cases", 100 - percent),
            Step("FN, in 100 cases", 0),
        ],
        working=f"""
            Of 100 cases, TP is {percent}, FP is {100 - percent} and FN is 0, so F1 is
            {2 * percent}/{100 + percent} = {baseline:.3f}. By its own chosen metric, the paper's model
            {outcome} one that never looks at the data.
        """,
        mistakes=[
            Mistake(
                "precision for F1",
                share,
                "That is the prevalence, and so the precision of flagging everybody. F1 is the "
                "harmonic mean of that and the recall.",
            ),
            Mistake(
                "arithmetic mean",
                (1 + share) / 2,
                "That is the average of its precision and recall. F1 is their harmonic mean.",
            ),
            Mistake(
                "the negatives' share",
                my_f1(1 - share, 1),
                f"That would hold if {100 - percent}% were positive. A flag is right only when the "
                "case is positive.",
            ),
            Mistake(
                "a coin for the baseline",
                my_f1(share, 0.5),
                "That is the F1 of flagging half of the cases. Flagging everybody misses nobody.",
            ),
            Mistake(
                "the 2 left out",
                baseline / 2,
                "That is below both the precision and the recall, but a mean must lie between "
                "them. Did you leave out the 2 in 2PR / (P + R)?",
            ),
            Mistake(
                "twice the precision",
                2 * share,
                "That is twice the precision, an upper limit that F1 never reaches. Check what "
                "goes underneath in the formula.",
            ),
            Mistake(
                "geometric mean",
                share**0.5,
                "That is the geometric mean of its precision and recall. F1 is lower still.",
            ),
            Mistake(
                "recall for F1",
                1.0,
                "That is the recall of flagging everybody. F1 counts its false alarms too.",
            ),
            Mistake(
                "flagging nobody",
                0.0,
                "That is the F1 of flagging nobody. Flagging everybody catches every positive.",
            ),
            Mistake(
                "a fixed baseline",
                0.5,
                "F1 has no fixed level for a model that knows nothing. It depends on the prevalence.",
            ),
            Mistake(
                "the accuracy of flagging nobody",
                1 - share,
                "That is the share of negatives. Flagging everybody makes them all false alarms: "
                "what are its precision and recall?",
            ),
        ],
        also_right=[f"{2 * percent}/{100 + percent}", round(baseline, 3), f"{baseline:.1%}"],
    )


def draw_paper(rng: Random) -> tuple[float, int]:
    """The paper's F1 is a little above the baseline's, or a little below."""
    percent = rng.randrange(10, 76, 5)
    lead = rng.choice([-1, 1]) * rng.randint(2, 9) / 100
    return round(my_f1(percent / 100, 1) + lead, 2), percent


F1_TO_BEAT = varied(f1_to_beat, 0.55, 40, draw=draw_paper)
