"""Exercise 16.6: a judge's weighted rate."""

from collections.abc import Callable
from random import Random

from labkit import samples
from labkit.metrics import Counts
from labkit.practice.definitions import Function, Mistake

from .. import draws, taught

Case = tuple[list[int], list[int], list[int]]


def my_judged_rate(y_true: list[int], y_pred: list[int], all_pred: list[int]) -> float:
    """Return the estimated share of positives among all the judged cases."""
    import numpy as np

    truth, verdicts = np.array(y_true), np.array(y_pred)
    share_flagged = np.mean(all_pred)
    if_flagged = truth[verdicts == 1].mean()
    if_not_flagged = truth[verdicts == 0].mean()
    return float(share_flagged * if_flagged + (1 - share_flagged) * if_not_flagged)


def by_counting_positives(y_true: list[int], y_pred: list[int], all_pred: list[int]) -> float:
    import numpy as np

    positives = 0.0
    for verdict in [0, 1]:
        checked = np.array(y_true)[np.array(y_pred) == verdict]
        positives += list(all_pred).count(verdict) * checked.mean()
    return positives / len(all_pred)


def from_counts(rate: Callable[[Counts, float], float]) -> object:
    """A wrong answer, which is `rate(the checked cases' counts, the share of all that is flagged)`."""

    def wrong(y_true: list[int], y_pred: list[int], all_pred: list[int]) -> float:
        return rate(Counts.from_labels(y_true, y_pred), sum(all_pred) / len(all_pred))

    return wrong


def if_not_flagged(check: Counts) -> float:
    return check.fn / (check.fn + check.tn)


def draw_check(rng: Random, size: int) -> Case:
    verdicts = draws.both_classes(rng, size + 3)
    all_verdicts = verdicts + draws.bits(rng, 2 * size, rng.uniform(0.1, 0.4))
    return draws.both_classes(rng, size + 3), verdicts, all_verdicts


def on_the_reviews() -> Case:
    data = samples.reviews()
    is_complaint = (data.ratings[:100] < 0).sum(axis=1) > 10
    verdicts = (data.judge[:600] >= 0.5).astype(int).tolist()
    return is_complaint.astype(int).tolist(), verdicts[:100], verdicts


MY_JUDGED_RATE = Function(
    reference=my_judged_rate,
    library=taught.NOTHING,
    title="a judge's weighted rate",
    prompt="""
        `y_true` and `y_pred` hold the truth and the verdicts for the checked cases. Some of these
        cases are flagged, and some are not. `all_pred` holds the verdict on every case.
    """,
    examples=[([1, 1, 1, 0], [1, 1, 0, 0], [1, 1, 0, 0, 0, 0, 0, 0])],
    draw=draw_check,
    real=on_the_reviews,
    hints=[
        "Find the share of positives among the checked cases that the judge flagged. Then find it "
        "among those that the judge did not flag.",
        "The mean of `all_pred` is the weight of the first share. The weight of the second is 1 "
        "minus that mean.",
    ],
    working="The checked cases show how often a case with each verdict is really positive. The "
    "verdicts on all the cases show how common each verdict is.",
    mistakes=[
        Mistake(
            "the judge's own rate",
            from_counts(lambda check, share: share),
            "That is the share that the judge flags. Use the checked cases to correct for its "
            "errors.",
        ),
        Mistake(
            "the checked cases alone",
            from_counts(lambda check, share: check.prevalence),
            "That is the share of positives among the checked cases. The share of flags among "
            "those cases may differ from the share of flags among all the cases. So take the "
            "weights from `all_pred`.",
        ),
        Mistake(
            "the misses forgotten",
            from_counts(lambda check, share: share * check.precision),
            "You count only the positives that the judge flags. Add those that it misses.",
        ),
        Mistake(
            "the weights swapped",
            from_counts(
                lambda check, share: (1 - share) * check.precision + share * if_not_flagged(check)
            ),
            "You give each verdict the other one's weight.",
        ),
        Mistake(
            "the judge's accuracy",
            from_counts(
                lambda check, share: (
                    share * check.precision + (1 - share) * (1 - if_not_flagged(check))
                )
            ),
            "Among the cases that are not flagged, you use the share that are negative. Use the "
            "share that are positive.",
        ),
        Mistake(
            "split by the truth",
            from_counts(lambda check, share: share * check.recall + (1 - share) * check.fpr),
            "You split the checked cases by their truth, which gives recall and FPR. Split them by "
            "their verdict, and take the mean of the truth.",
        ),
    ],
    also_right=[by_counting_positives],
)
