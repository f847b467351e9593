"""Exercise 0.3: rebuild the matrix."""

from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)


def clinic_by_hand(people: int, percent: int, tp: int, fp: int) -> Problem:
    sick = people * percent // 100
    healthy = people - sick
    fn, tn = sick - tp, healthy - fp

    def from_counts(sick: int, healthy: int, right: int, flagged: int) -> dict[str, float]:
        rates = {"accuracy": right / people, "precision": tp / flagged}
        return {"fn": sick - tp, "tn": healthy - fp, **rates}

    def with_its_accuracy(mistake: Mistake) -> list[Mistake]:
        """A wrong TN, and the same again with the accuracy that follows from it."""
        parts = mistake.wrong | {"accuracy": (tp + mistake.wrong["tn"]) / people}
        message = f"{mistake.message} Your accuracy follows from that TN."
        return [mistake, Mistake(f"{mistake.name}, and so accuracy", parts, message)]

    accuracy, precision = (tp + tn) / people, tp / (tp + fp)
    return Problem(
        name="clinic_by_hand",
        title="rebuild the matrix",
        prompt=f"""
            A clinic screens {people:,} people, of whom {percent}% are sick. The test catches {tp}
            of the sick, and raises {fp} false alarms. Draw the matrix on paper and fill in the rest.

            Here and in every problem, you may write a rate as `0.125`, `1 / 8` or `"12.5%"`. Three
            significant figures are enough. That means three digits, counted from the first digit
            that is not zero.
        """,
        answer={"fn": fn, "tn": tn, "accuracy": accuracy, "precision": precision},
        points=2,
        hints=[
            "Start with the row totals: how many people are sick, and how many healthy?",
            f"The {sick} sick are TP + FN, and the {healthy:,} healthy are FP + TN.",
            f"Accuracy is (TP + TN) / {people:,}. Precision is TP / (TP + FP).",
        ],
        steps=[
            Step("people who are sick", sick),
            Step("people who are healthy", healthy),
            Step("right predictions, for sick and healthy together", tp + tn),
            Step("people flagged", tp + fp),
        ],
        from_counts=from_counts,
        working=f"""
            Of {sick} sick people {tp} are caught, so FN is {fn}. Of {healthy:,} healthy people {fp}
            are flagged, so TN is {tn:,}. Accuracy is {tp + tn:,}/{people:,} = {accuracy:.3f}, below
            the {healthy / people:.3f} of flagging nobody, and precision is {tp}/{tp + fp} =
            {precision:.3f}.
        """,
        mistakes=[
            *with_its_accuracy(
                Mistake(
                    "TN taken as all the healthy",
                    {"tn": healthy},
                    f"{healthy:,} is all the healthy people. Some of them were flagged, and those are "
                    "not TN.",
                )
            ),
            *with_its_accuracy(
                Mistake(
                    "TN taken as all the unflagged",
                    {"tn": tn + fn},
                    f"{tn + fn:,} is everyone who was not flagged. Some of them are sick, and "
                    "those are "
                    "not TN.",
                )
            ),
            Mistake(
                "recall for precision",
                {"precision": tp / sick},
                f"Your precision is the recall, {tp} out of the sick. Divide by everyone who was "
                "flagged.",
            ),
            Mistake(
                "TP over FP",
                {"precision": tp / fp},
                f"You divided by the false alarms alone. The flagged include the {tp} who are sick.",
            ),
            Mistake(
                "FP and FN swapped",
                {"fn": fp},
                f"The {fp} false alarms are false positives. FN counts the sick who were not "
                "flagged.",
            ),
            *with_its_accuracy(
                Mistake(
                    "the sick left in TN",
                    {"tn": people - fp},
                    f"You took the false alarms from all {people:,} people. Only the healthy can "
                    "be TN.",
                )
            ),
            *with_its_accuracy(
                Mistake(
                    "the misses taken from the healthy",
                    {"tn": healthy - fn},
                    f"{healthy - fn:,} is the healthy minus the misses. But the misses are sick. "
                    "Subtract the false alarms, who are healthy.",
                )
            ),
            *with_its_accuracy(
                Mistake(
                    "both errors taken from the healthy",
                    {"tn": tn - fn},
                    f"{tn - fn:,} is the healthy minus both kinds of error. The misses are sick, "
                    "and were "
                    "never in that row.",
                )
            ),
            Mistake(
                "FP and FN swapped throughout",
                {"fn": fp, "precision": tp / sick},
                "False alarms and misses have changed places, in FN and so in precision. A false "
                "alarm is a healthy person who is flagged: FP.",
            ),
            Mistake(
                "false alarms taken for all the flags",
                {"tn": tn + tp, "accuracy": (2 * tp + tn) / people, "precision": tp / fp},
                f"Your matrix has {fp} people flagged in all. Those are only the false alarms, and "
                f"the {tp} who are caught are flagged too.",
            ),
            Mistake(
                "FN taken as all the sick",
                {"fn": sick},
                f"{sick} is all the sick. FN counts only those whom the test did not catch.",
            ),
            Mistake(
                "FN and TN swapped",
                {"fn": tn, "tn": fn},
                "Your FN and TN have changed places. A false negative is cleared wrongly.",
            ),
            Mistake(
                "TN left out of accuracy",
                {"accuracy": tp / people},
                "Your accuracy counts only the sick who are caught. Clearing the healthy is right too.",
            ),
            Mistake(
                "TP left out of accuracy",
                {"accuracy": tn / people},
                "Your accuracy counts only the healthy who are cleared. Catching the sick is "
                "right too.",
            ),
            Mistake(
                "the error rate",
                {"accuracy": (fp + fn) / people},
                "That is the share judged wrongly. Accuracy is the share judged rightly.",
            ),
            Mistake(
                "the share of false flags",
                {"precision": fp / (tp + fp)},
                "That is the share of the flags that are wrong. Precision is the share that are right.",
            ),
            Mistake(
                "precision over everybody",
                {"precision": tp / people},
                f"Your precision is a share of all {people:,} people. Divide by those who were "
                "flagged.",
            ),
        ],
        also_right=[
            {
                "FN": 1.0 * fn,
                "TN": f"{tn}",
                "accuracy": f"{accuracy:.1%}",
                "precision": f"{tp}/{tp + fp}",
            }
        ],
    )


def draw_clinic(rng: Random) -> tuple[int, int, int, int]:
    """More false alarms than catches, so that flagging nobody is the more accurate."""
    people, percent = rng.choice([400, 500, 800, 1000]), rng.choice([5, 10, 15, 20])
    sick = people * percent // 100
    tp = rng.randrange(sick // 2, sick - 2, 2)
    return people, percent, tp, rng.randrange(sick // 10 * 10 + 10, 2 * sick + 11, 10)


CLINIC_BY_HAND = varied(clinic_by_hand, 500, 10, 40, 90, draw=draw_clinic)
