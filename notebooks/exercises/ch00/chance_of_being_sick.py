"""Exercise 0.5: a positive result."""

from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)


def positive_result(one_in: int, sensitivity: float, specificity: float) -> Problem:
    sick = 10_000 // one_in
    healthy, fpr = 10_000 - sick, 1 - specificity
    tp, fp = round(sick * sensitivity), round(healthy * fpr)
    return Problem(
        name="chance_of_being_sick",
        title="a positive result",
        prompt=f"""
            One person in {one_in} has a disease. A test for it has sensitivity {sensitivity:.2f} and
            specificity {specificity:.2f}. Someone picked at random tests positive. What is the
            probability that they are sick?
        """,
        answer=tp / (tp + fp),
        hints=[
            "Turn the rates into people. Imagine 10,000 of them, and fill in the matrix.",
            f"{sick} are sick and {healthy:,} are healthy. How many of each group are flagged?",
            f"TP is {sensitivity:.0%} of {sick}, and FP is {fpr:.0%} of {healthy:,}. The question "
            "asks for precision.",
        ],
        steps=[
            Step("the sick, in 10,000 people", sick),
            Step("of those, the flagged", tp),
            Step("the healthy who are flagged", fp),
        ],
        working=f"""
            Among 10,000 people, the test flags {tp} of the {sick} sick and {fp:,} of the {healthy:,}
            healthy. So {tp} of {tp + fp:,} positive results are right: {tp / (tp + fp):.3f}.
        """,
        mistakes=[
            Mistake(
                "sensitivity for precision",
                sensitivity,
                "That is the probability that a sick person tests positive. The question runs the "
                "other way: of those who test positive, how many are sick?",
            ),
            Mistake(
                "specificity for precision",
                specificity,
                "That is the probability that a healthy person tests negative. It takes no "
                "account of how rare the disease is: of those who test positive, how many are "
                "sick?",
            ),
            Mistake(
                "prevalence ignored",
                sensitivity / (sensitivity + fpr),
                f"That would hold if half the people were sick. The test flags {fpr:.0%} of the "
                f"healthy, and there are {one_in - 1} healthy people for each sick one.",
            ),
            Mistake(
                "false alarms drawn from everyone",
                tp / (tp + 10_000 * fpr),
                f"Nearly. You took {fpr:.0%} of everybody, but only the healthy can be false alarms.",
            ),
            Mistake(
                "TP over FP",
                tp / fp,
                "You divided by the false alarms alone. The positive results include the true ones.",
            ),
            Mistake(
                "prevalence for precision",
                1 / one_in,
                "That is the probability before the test. A positive result raises it: by how "
                "much?",
            ),
            Mistake(
                "TP over everybody",
                tp / 10_000,
                "That is the share of all people who are sick and test positive. Divide by the "
                "share who test positive.",
            ),
            Mistake(
                "the chance of a positive result",
                (tp + fp) / 10_000,
                "That is the probability of testing positive. What share of those results come "
                "from the sick?",
            ),
            Mistake(
                "the chance of a false alarm",
                fp / (tp + fp),
                "That is the probability that someone who tests positive is healthy.",
            ),
            Mistake(
                "FPR for precision",
                fpr,
                "That is the probability that a healthy person tests positive. Of all those who "
                "test positive, how many are sick?",
            ),
            Mistake(
                "the two rates multiplied",
                sensitivity * specificity,
                "That is sensitivity times specificity, but they are about different people. Count "
                "the flags among the sick, and among the healthy.",
            ),
            Mistake(
                "all the sick flagged",
                sick / (sick + fp),
                f"That would hold if the test caught all the sick. It catches {sensitivity:.0%}.",
            ),
            Mistake(
                "the misses counted too",
                sick / (tp + fp),
                "That is the number of sick people divided by the number of positive results. Some "
                "of the sick test negative.",
            ),
            Mistake(
                "the two rates swapped",
                sick * specificity / (sick * specificity + healthy * (1 - sensitivity)),
                "Sensitivity and specificity have changed places. Sensitivity is about the sick.",
            ),
            Mistake(
                "specificity for FPR",
                tp / (tp + healthy - fp),
                f"That would hold if {specificity:.0%} of the healthy tested positive. Specificity "
                "is the share of them who are cleared.",
            ),
        ],
        also_right=[f"{tp / (tp + fp):.1%}", f"{tp}/{tp + fp}", float(f"{tp / (tp + fp):.2g}")],
    )


def draw_test(rng: Random) -> tuple[int, float, float]:
    """Out of 10,000 people, every count is a whole number."""
    return rng.choice([20, 25, 50, 100]), rng.randrange(70, 96, 5) / 100, rng.randint(88, 98) / 100


POSITIVE_RESULT = varied(positive_result, 100, 0.90, 0.95, draw=draw_test)
