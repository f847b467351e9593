"""Exercise 8.4: thresholds without tuning."""

from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)

from .reliability_by_hand import IN_WORDS


def break_even_thresholds(inspection: int, failure: int, lost: int, in_ten: int) -> Problem:
    """A lost email costs as much as `lost` spam emails, and `in_ten` emails in ten are spam."""
    engine, spam, share = inspection / (inspection + failure), lost / (lost + 1), in_ten / 10
    return Problem(
        name="break_even_thresholds",
        title="thresholds without tuning",
        prompt=f"""
            Both of these models are calibrated. Give the cheapest threshold for each.

            - `"engine"` flags engines that may fail. A needless inspection costs £{inspection:,}, and
              a missed failure £{failure:,}.
            - `"spam"` flags mail for deletion. Losing one real email is as bad as letting {lost} spam
              emails through. {IN_WORDS[in_ten].capitalize()} emails in ten are spam.
        """,
        answer={"engine": engine, "spam": spam},
        points=2,
        hints=[
            "For each model, which error is the false alarm and which is the miss?",
            "The more a false alarm costs, the surer you must be. One answer is far above 0.5.",
            "Divide the cost of a false alarm by the sum of the two costs.",
        ],
        steps=[
            Step("engine: cost of a false alarm", inspection),
            Step("engine: sum of the two costs", inspection + failure),
            Step("spam: false alarm, if a miss is 1", lost),
            Step("spam: sum of the two costs", lost + 1),
        ],
        working=f"""
            For the engines it is {inspection:,}/{inspection + failure:,} = {engine:.3f}. For spam
            the false alarm is the costly error, so it is {lost}/{lost + 1} = {spam:.3f}. The share
            of spam is not needed: a calibrated score already takes it into account.
        """,
        mistakes=[
            Mistake(
                "costs swapped",
                {"engine": 1 - engine},
                "A missed failure is the costlier error, so you should flag even when a failure "
                "is unlikely. Which cost goes on top?",
            ),
            Mistake(
                "costs swapped in both",
                {"engine": 1 - engine, "spam": 1 - spam},
                "Both of your thresholds have the cost of a miss on top. The more a miss costs, the "
                "lower the threshold should be.",
            ),
            Mistake(
                "odds for probability",
                {"engine": inspection / failure},
                "You divided one cost by the other, which gives odds and not a probability. A "
                "threshold is a probability, so divide by the sum of both costs.",
            ),
            Mistake(
                "odds for probability in both",
                {"engine": inspection / failure, "spam": float(lost)},
                "Those are the odds at which flagging and clearing cost the same. A threshold is "
                "a probability: divide by both costs together.",
            ),
            Mistake(
                "the ratio of the costs",
                {"engine": failure / inspection},
                "That is how many inspections one failure is worth. A threshold is a probability: "
                "the probability of failure at which flagging and clearing cost the same.",
            ),
            Mistake(
                "the saving over the loss",
                {"engine": 1 - inspection / failure},
                "That is the share of a failure's cost that an inspection saves. Find the "
                "probability of failure at which flagging and clearing cost the same.",
            ),
            Mistake(
                "lost email taken for a miss",
                {"spam": 1 - spam},
                "Spam is the positive class, so a lost real email is a false alarm. That error is "
                "costly, so the threshold should be very high.",
            ),
            Mistake(
                "odds for the spam threshold",
                {"spam": float(lost)},
                f"{lost} to 1 are the odds at which deleting and keeping cost the same. For a "
                "probability, divide by the sum of both costs.",
            ),
            Mistake(
                "a miss over a false alarm",
                {"spam": 1 / lost},
                "Your spam threshold is the cost of a miss over that of a false alarm. The false "
                "alarm goes on top, and both costs underneath.",
            ),
            Mistake(
                "prevalence counted twice",
                {"spam": lost * (1 - share) / (lost * (1 - share) + share)},
                "That weights the costs by the sizes of the classes. A calibrated score has already "
                "allowed for how common spam is.",
            ),
            Mistake(
                "prevalence counted twice, crosswise",
                {"spam": lost * share / (lost * share + 1 - share)},
                "That weights each cost by the size of the other class. Neither needs a weight: a "
                "calibrated score has already allowed for how common spam is.",
            ),
            Mistake(
                "threshold times prevalence",
                {"spam": spam * share},
                "That scales the threshold by the share of spam. A calibrated score has already "
                "allowed for it.",
            ),
            Mistake(
                "prevalence for the threshold",
                {"spam": share},
                "That is the share of spam. With calibrated scores, only the costs set the threshold.",
            ),
            Mistake(
                "one cost taken as the sum",
                {"spam": 1 - 1 / lost},
                f"For the spam threshold, you divided by {lost}. The two costs are {lost} and 1, "
                "and you need their sum.",
            ),
            Mistake(
                "0.5 for any calibrated model",
                {"engine": 0.5, "spam": 0.5},
                "Even for a calibrated model, 0.5 is cheapest only if the two errors cost the same.",
            ),
        ],
        also_right=[{"engine": f"{inspection}/{inspection + failure}", "spam": round(spam, 3)}],
    )


def draw_costs(rng: Random) -> tuple[int, int, int, int]:
    """A miss is the costly error for engines, and a false alarm for spam."""
    inspection = rng.choice([50, 100, 150, 200, 250, 400, 500])
    failure = inspection * rng.choice([3, 4, 5, 7, 9, 19])
    return (
        inspection,
        failure,
        rng.choice([4, 5, 7, 9, 11, 12, 14, 19]),
        rng.choice([2, 3, 4, 6, 7]),
    )


BREAK_EVEN = varied(break_even_thresholds, 300, 1_200, 15, 4, draw=draw_costs)
