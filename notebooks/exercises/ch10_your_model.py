"""Chapter 10: from an aim to a threshold, and from a report to a decision."""

from collections.abc import Callable
from random import Random

import numpy as np

from labkit.practice.definitions import Card, Function, Mistake, Option, Problem, Question

from . import draws, taught

METRIC_BY_JOB = Problem(
    name="metric_by_job",
    title="start from the job",
    prompt="""
        Give each job the one measure that you would judge its model by: `"AUC"`, `"cost"`,
        `"log loss"`, `"macro F1"` or `"precision"`. One of the five is left over.

        - `"refunds"`: a shop checks refund claims. A check takes £3 of staff time, and a
          false claim that gets through loses £80.
        - `"tips"`: a newsroom has time to follow up 20 tips from readers a week, and no
          more. It wants as many of those as possible to be real.
        - `"insurance"`: a customer pays the model's chance of a claim, times the size of the claim.
        - `"birdsong"`: an app names 40 species. The rare ones matter as much as the common ones.
    """,
    answer={
        "refunds": "cost",
        "tips": "precision",
        "insurance": "log loss",
        "birdsong": "macro F1",
    },
    points=2,
    hints=[
        "Ask what is done with the output. Is it a decision, a short list, a number or a class?",
        "One job uses the score itself as a probability, and one has a price on each error.",
    ],
    working="""
        The shop has prices, so it can add them up. The newsroom flags a fixed number, and asks
        what share are real. The insurer multiplies by the score, which must therefore be a good
        probability. The app needs every class to have an equal say. AUC fits none of them: it
        judges the whole ranking, which helps most when the use is not yet known.
    """,
    mistakes=[
        Mistake(
            "AUC for probabilities",
            {"insurance": "AUC"},
            "Halve every score and the AUC stays the same, but every price is halved. The "
            "insurer needs a measure that notices.",
        ),
        Mistake(
            "AUC for a short list",
            {"tips": "AUC"},
            "AUC rewards good order all the way down the list. The newsroom never reads past 20.",
        ),
        Mistake(
            "a rate where there are prices",
            {"refunds": "precision"},
            "Precision never sees the claims that get through, and those are the costly ones.",
        ),
        Mistake(
            "cost without a decision",
            {"insurance": "cost"},
            "Cost adds up false alarms and misses, but the insurer flags nobody. It uses the "
            "score itself.",
        ),
        Mistake(
            "no average named",
            {"birdsong": "F1"},
            "With 40 classes there is more than one F1. Name the average too.",
        ),
    ],
    also_right=[
        {
            "refunds": "Cost",
            "tips": "Precision",
            "insurance": "Log loss",
            "birdsong": "macro f1",
        }
    ],
)


def cost_saving(
    y_true: list[int], y_score: list[float], threshold: float, cost_fp: float, cost_fn: float
) -> float:
    """Return how much less an average case costs with the model than without one."""
    cases = list(zip(y_true, y_score, strict=True))
    false_alarms = sum(truth == 0 and score >= threshold for truth, score in cases)
    misses = sum(truth == 1 and score < threshold for truth, score in cases)
    flag_nobody = cost_fn * sum(y_true)
    flag_everybody = cost_fp * (len(cases) - sum(y_true))
    model = cost_fp * false_alarms + cost_fn * misses
    return (min(flag_nobody, flag_everybody) - model) / len(cases)


def saving_with_arrays(
    y_true: list[int], y_score: list[float], threshold: float, cost_fp: float, cost_fn: float
) -> float:
    import numpy as np

    positive, scores = np.array(y_true) == 1, np.array(y_score)

    def cost_at(cut: float) -> float:
        flagged = scores >= cut
        return np.mean(cost_fp * (flagged & ~positive) + cost_fn * (~flagged & positive))

    return min(cost_at(np.inf), cost_at(-np.inf)) - cost_at(threshold)


def saving_on_nobody(
    y_true: list[int], y_score: list[float], threshold: float, cost_fp: float, cost_fn: float
) -> float:
    cases = zip(y_true, y_score, strict=True)
    saved = sum(cost_fn if truth else -cost_fp for truth, score in cases if score >= threshold)
    return saved / len(y_true)


def draw_costs(rng: Random, size: int) -> tuple[list[int], list[float], float, int, int]:
    cost_fp, cost_fn = rng.sample([1, 2, 3, 5, 10], 2)
    return *draws.truth_and_scores(rng, size), rng.randint(3, 7) / 10, cost_fp, cost_fn


COST_SAVING = Function(
    reference=cost_saving,
    library=taught.up_to(10),
    title="what the model is worth",
    prompt="""
        Without a model you would flag nobody or flag everybody, whichever costs less. Return the
        cost per case of that rule, minus the cost per case of flagging where `score >= threshold`.
        The result is negative if the model does harm.
    """,
    examples=[
        ([1, 0, 0, 0, 0], [0.9, 0.7, 0.3, 0.2, 0.1], 0.5, 1, 3),
        ([1, 1, 0, 0], [0.9, 0.5, 0.6, 0.1], 0.5, 1, 10),
        ([1, 0], [0.2, 0.8], 0.5, 2, 1),
    ],
    draw=draw_costs,
    real=lambda: (*draws.thyroid_scores(), 0.05, 1, 10),
    hints=[
        "There are three totals to find: the model's, flagging nobody's and flagging everybody's.",
        "Flagging nobody misses every positive. Flagging everybody makes each negative an alarm.",
        "Take the model's total from the `min` of the other two, and divide by `len(y_true)`.",
    ],
    working="A model earns only what it saves over the best that can be done without it.",
    mistakes=[
        Mistake(
            "only flagging nobody as the baseline",
            saving_on_nobody,
            "You always compare with flagging nobody. When misses are costly, flagging everybody "
            "costs less than that, and it is the rule to beat.",
        ),
        Mistake(
            "the total, not per case",
            lambda y, s, t, fp, fn: cost_saving(y, s, t, fp, fn) * len(y),
            "That is the saving over all the cases, which grows with the file. Give it per case.",
        ),
        Mistake(
            "costs swapped",
            lambda y, s, t, fp, fn: cost_saving(y, s, t, fn, fp),
            "The prices have changed places. `cost_fp` is for a flagged negative, and `cost_fn` "
            "for a positive that is not flagged.",
        ),
        Mistake(
            "> for >=",
            lambda y, s, t, fp, fn: cost_saving(y, s, t + 1e-9, fp, fn),
            "A score equal to the threshold is flagged.",
        ),
        Mistake(
            "sign reversed",
            lambda y, s, t, fp, fn: -cost_saving(y, s, t, fp, fn),
            "The sign is reversed. A model that costs less than the baseline has a saving above 0.",
        ),
    ],
    also_right=[saving_with_arrays],
)


def recall_later(old_scores: list[float], new_scores: list[float], floor: float) -> float:
    """Return the recall on the new positives, at a threshold chosen on the old ones."""

    def recall(scores: list[float], threshold: float) -> float:
        return sum(score >= threshold for score in scores) / len(scores)

    threshold = max(score for score in old_scores if recall(old_scores, score) >= floor)
    return recall(new_scores, threshold)


def recall_by_position(old_scores: list[float], new_scores: list[float], floor: float) -> float:
    import numpy as np

    needed = int(np.ceil(floor * len(old_scores)))
    threshold = sorted(old_scores, reverse=True)[needed - 1]
    return float(np.mean(np.array(new_scores) >= threshold))


def recall_at(choose: Callable[[list[float], float], float]) -> object:
    """A wrong `recall_later`, whose threshold is `choose(old_scores, floor)`."""
    return lambda old, new, floor: float(np.mean(np.array(new) >= choose(old, floor)))


def draw_positives(rng: Random, size: int) -> tuple[list[float], list[float], float]:
    old, new = ([rng.randint(1, 19) / 20 for _ in range(size + extra)] for extra in (0, 1))
    return old, new, rng.choice([0.5, 0.75, 0.875, 1.0])  # each is exact in binary


RECALL_LATER = Function(
    reference=recall_later,
    library=taught.up_to(10),
    title="a promise, tested",
    prompt="""
        Recall needs only the positives, so both lists hold positives' scores alone, in no order.
        Choose the highest threshold whose recall on `old_scores` is at least `floor`, which is
        above 0. Return the recall that this threshold gives on `new_scores`.
    """,
    examples=[
        ([0.9, 0.2, 0.6, 0.4], [0.8, 0.3, 0.4, 0.1, 0.7], 0.75),
        ([0.3, 0.8, 0.5], [0.9, 0.6, 0.45, 0.35], 0.5),
        ([0.5, 0.5, 0.9], [0.4], 1.0),
    ],
    draw=draw_positives,
    hints=[
        "The threshold is one of the old scores. The new scores have no part in choosing it.",
        "Walk down the old scores from the highest, and stop once you have caught enough.",
        "Keep the old scores whose recall on the old list is `>= floor`, and take their `max`.",
    ],
    working="""
        The threshold sits exactly on an old positive, with no room to spare. New positives had no
        part in that, and their recall lands on either side of the floor.
    """,
    mistakes=[
        Mistake(
            "judged on the old scores",
            lambda old, new, floor: recall_later(old, old, floor),
            "That is the recall on the scores that chose the threshold, which meets the floor by "
            "construction. Measure it on the new ones.",
        ),
        Mistake(
            "tuned on the new scores",
            lambda old, new, floor: recall_later(new, new, floor),
            "You chose the threshold on the new scores, so they cannot let you down. It must be "
            "fixed before they are seen.",
        ),
        Mistake(
            "the lowest threshold",
            recall_at(lambda old, floor: min(old)),
            "The lowest old score meets any floor, at the price of the most false alarms. Take "
            "the highest that meets this one.",
        ),
        Mistake(
            "> for >=",
            lambda old, new, floor: recall_later(old, [score - 1e-9 for score in new], floor),
            "A new score equal to the threshold is flagged.",
        ),
        Mistake(
            "an interpolated quantile",
            recall_at(lambda old, floor: float(np.quantile(old, 1 - floor))),
            "A quantile interpolates between two scores, so it can be too high to meet the floor "
            "or lower than it need be. The threshold is one of the old scores.",
        ),
        Mistake(
            "the number needed rounded down",
            recall_at(lambda old, floor: sorted(old, reverse=True)[int(floor * len(old)) - 1]),
            "You round down the number of positives to catch, so the threshold can miss the "
            "floor. Round up.",
        ),
        Mistake(
            "the threshold for the recall",
            lambda old, new, floor: sorted(old)[-int(np.ceil(floor * len(old)))],
            "That is the right threshold. Now return the recall that it gives on the new scores.",
        ),
    ],
    also_right=[recall_by_position],
)

CLAIMS_IN_A_REPORT = Problem(
    name="claims_in_a_report",
    title="what has been shown?",
    prompt="""
        A report on two models gives these figures, with 95% intervals.

        - The AUC of A is 0.84 (0.79 to 0.89), and that of B is 0.87 (0.82 to 0.92).
        - On the same cases, B's AUC minus A's is 0.03 (0.01 to 0.05).
        - Out of fold, B's recall is 0.92 (0.85 to 0.96).
        - In B's calibration, no gap is larger than chance explains.

        Does the report support each claim? Answer `True` or `False`.
    """,
    answer={
        "B beats guessing": True,
        "B ranks better than A": True,
        "B's recall is at least 0.9": False,
        "B is calibrated": False,
    },
    points=2,
    hints=[
        "A claim is supported when all of the right interval agrees with it.",
        "Which interval speaks of the two models together? And is finding no fault a proof?",
    ],
    working="""
        B's AUC is clear of 0.5, and the paired difference is clear of 0, though the two AUCs'
        intervals overlap. Recall could be as low as 0.85. Finding no gap in calibration does not
        show that there is none: a small file hides even a large one.
    """,
    mistakes=[
        Mistake(
            "overlapping intervals read as a tie",
            {"B ranks better than A": False},
            "The two AUCs' intervals overlap, but both models met the same easy and hard cases. "
            "Read the interval of the difference.",
        ),
        Mistake(
            "the estimate taken for the truth",
            {"B's recall is at least 0.9": True},
            "The estimate is above 0.9. Look at what else the interval leaves plausible.",
        ),
        Mistake(
            "no evidence taken for proof",
            {"B is calibrated": True},
            "The report failed to find a gap. On a dozen cases it would fail for almost any model.",
        ),
    ],
    also_right=[
        {
            "B beats guessing": "yes",
            "B ranks better than A": "yes",
            "B's recall is at least 0.9": "no",
            "B is calibrated": "no",
        }
    ],
)

FIRST_MONTH = Problem(
    name="first_month",
    title="the first month",
    prompt="""
        A colleague tests a model on 500 positives and 500 negatives, and gets TP 400, FN 100,
        FP 50 and TN 450. In use it will see 20,000 cases a month, of which 2% are positive. Each
        class will score as it did in the test. A false alarm costs 1 and a miss costs 5.

        How many cases will be flagged in a month, and what will its errors cost? Is that cheaper
        than having no model (`True` or `False`)?
    """,
    answer={"flagged": 2280, "cost": 2360, "cheaper": False},
    points=2,
    hints=[
        "Two rates survive the move to another prevalence. Which two?",
        "Recall is 0.8 and FPR is 0.1. A month has 400 positives and 19,600 negatives.",
        "Fill in the month's matrix. With no model, the cheaper rule misses all 400.",
    ],
    working="""
        Of 400 positives, 320 are caught and 80 missed. Of 19,600 negatives, 1,960 are flagged. So
        there are 2,280 flags, and the errors cost 1,960 + 5 × 80 = 2,360. Flagging nobody costs
        2,000. At this threshold, a model that looked good on a balanced file loses money.
    """,
    mistakes=[
        Mistake(
            "the test's counts scaled up",
            {"flagged": 9000},
            "That is the test's share of flags, and half of the test was positive. Work out each "
            "class on its own.",
        ),
        Mistake(
            "precision carried over",
            {"flagged": 360},
            "You kept the test's precision, which holds only at the test's prevalence. Get the "
            "false alarms from the FPR.",
        ),
        Mistake(
            "false alarms drawn from everyone",
            {"flagged": 2320},
            "Nearly. Only the negatives can be false alarms, and not all 20,000 are negative.",
        ),
        Mistake(
            "compared with the costlier rule",
            {"cheaper": True},
            "It beats flagging everybody. What would flagging nobody cost?",
        ),
        Mistake(
            "only the positives flagged",
            {"flagged": 320},
            "Those are the positives that are caught. The false alarms are flagged too.",
        ),
    ],
    also_right=[{"flagged": "2280", "cost": 2360.0, "cheaper": "no"}],
)

EXERCISES = [METRIC_BY_JOB, COST_SAVING, RECALL_LATER, CLAIMS_IN_A_REPORT, FIRST_MONTH]

QUESTIONS = [
    Question(
        "Each patient has ten scans. You split the scans at random into training and test rows, "
        "and the report gives AUC 0.98 with a narrow interval. What should you do?",
        Option(
            "Split by patient, and train again",
            "The model has seen nearly every test patient, and may be recognising people.",
        ),
        [
            Option(
                "Trust it, as the interval is narrow",
                "An interval measures luck, not a leak. Ten scans of one person also count as ten "
                "independent cases, which makes it too narrow.",
            ),
            Option(
                "Tune the threshold out of fold",
                "That guards the threshold. The scores themselves are already flattered.",
            ),
            Option(
                "Confirm it with a larger bootstrap",
                "Resampling leaked scores gives leaked scores again.",
            ),
        ],
    ),
    Question(
        "You try 40 settings of a model, and keep the one that does best on your test file. "
        "Which figure can you publish as its AUC?",
        Option(
            "Its AUC on rows set aside until now",
            "Choosing is a kind of tuning. Only rows that had no part in it can judge the winner.",
        ),
        [
            Option(
                "The middle of its bootstrap interval on that file",
                "Every resample comes from the file that suited the winner.",
            ),
            Option(
                "The mean AUC of all 40 settings",
                "That describes a setting picked blindly, and some of the 40 may be truly bad.",
            ),
            Option(
                "Its AUC on a random half of that file",
                "Both halves helped to choose it, so both flatter it.",
            ),
        ],
    ),
    Question(
        "A report says that your model clearly beats guessing, and that at your costs the best "
        "rule is to flag nobody. How can both be true?",
        Option(
            "Even its top scores hold too many false alarms to pay",
            "Good ranking is not enough. Somewhere, the catches must be worth more than the "
            "false alarms that come with them.",
        ),
        [
            Option(
                "Its scores are too low, and need to be recalibrated first",
                "Tuning tries every cut in the ranking, so the scale of the scores does not matter.",
            ),
            Option(
                "The wrong class was named as the positive one",
                "Then it would rank worse than guessing.",
            ),
            Option(
                "They cannot: an AUC above 0.5 always saves something",
                "AUC knows nothing of prevalence or of costs.",
            ),
        ],
    ),
    Question(
        "A contract requires recall of 0.90. Your threshold gives exactly 0.90 on the file that "
        "it was tuned on. How likely is its true recall to be below that?",
        Option(
            "Roughly one chance in two",
            "The file's positives are as likely to have scored luckily as unluckily. A promise "
            "needs a lower threshold, with room to spare.",
        ),
        [
            Option("Roughly one chance in ten", "One in ten is the share of positives missed."),
            Option(
                "Roughly one chance in twenty",
                "That takes a threshold chosen with a margin, which this one lacks.",
            ),
            Option(
                "Next to none, if the file is large",
                "A large file makes the shortfall smaller, and leaves it just as likely.",
            ),
        ],
    ),
    Question(
        "Your model's scores are badly calibrated, and rank well. You need only to flag cases at "
        "the lowest cost. What do you do?",
        Option(
            "Tune the threshold on held-out scores",
            "Tuning uses only the order of the scores, so bent ones serve as well as true ones.",
        ),
        [
            Option(
                "Flag at cost_fp / (cost_fp + cost_fn)",
                "That formula takes the scores for probabilities, and these are not.",
            ),
            Option(
                "Train it again with balanced class weights",
                "Reweighting bends the scores further, and rarely helps the ranking.",
            ),
            Option(
                "Discard it for a calibrated model",
                "Giving every case the prevalence is calibrated, and useless for flagging.",
            ),
        ],
    ),
]

CARDS = [
    Card(
        "What comes first: the metric or the results?",
        "The metric, chosen from what the output is used for. Chosen afterwards, it is whichever "
        "one flatters the model.",
    ),
    Card(
        "What must be true of a predictions file that no report can check?",
        "The model was neither trained nor chosen on its rows, and they are like the cases to "
        "come, in prevalence too.",
    ),
    Card(
        "With a price on each error, what is the baseline?",
        "The cheaper of flagging nobody and flagging everybody.",
    ),
    Card(
        "Which rows choose a threshold, and which rows judge it?",
        "Different ones. Out of fold, each row is judged at a threshold tuned without it.",
    ),
    Card(
        "What goes into a result that someone can act on?",
        "The positive class and its count, the aim, the threshold, and a held-out estimate with "
        "its interval, beside the baseline.",
    ),
]
