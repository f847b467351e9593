"""Chapter 10: from an aim to a threshold, and from a report to a decision."""

from collections.abc import Callable
from random import Random

import numpy as np

from labkit.practice.definitions import (
    Card,
    Function,
    Mistake,
    Option,
    Problem,
    Question,
    Step,
    varied,
)

from . import draws, taught

# What each measure does, to tell someone who picks it for a job that it does not fit.
MEASURES = {
    "AUC": "AUC judges the whole ranking, which helps most when the use is not yet known.",
    "cost": "Cost needs a yes-or-no decision, and a price on each kind of error.",
    "log loss": "Log loss judges scores that are read as chances.",
    "macro F1": "Macro F1 judges a choice among classes, and gives each an equal say.",
    "precision": "Precision judges only the cases that are flagged.",
}
# Each job has its measure, its description, the fact that decides it, and replies to the
# measures that tempt.
JOBS = {
    "refunds": (
        "cost",
        "a shop checks refund claims. A check takes £3 of staff time, and a false claim that gets "
        "through loses £80.",
        "The shop knows what each kind of error loses, and can add them up.",
        {
            "precision": "Precision never sees the claims that get through, and those are the costly "
            "ones."
        },
    ),
    "pumps": (
        "cost",
        "a water firm decides which pumps to service. A needless service wastes £200, and a "
        "breakdown that was not foreseen loses £5,000.",
        "The water firm knows what each kind of error loses, and can add them up.",
        {"precision": "Precision counts the needless services, and never sees the breakdowns."},
    ),
    "frost": (
        "cost",
        "a grower decides each night whether to heat an orchard. Heating in vain wastes £150, and "
        "an unheated frost ruins £4,000 of fruit.",
        "The grower makes a decision, and knows what each wrong one loses.",
        {"log loss": "The forecast may be a chance, but the grower pays only for wrong decisions."},
    ),
    "tips": (
        "precision",
        "a newsroom has time to follow up 20 tips from readers a week, and no more. It wants as "
        "many of those as possible to be real.",
        "The newsroom flags a fixed number, and asks what share are real.",
        {
            "AUC": "AUC rewards good order all the way down the list. The newsroom never reads past 20."
        },
    ),
    "compounds": (
        "precision",
        "a laboratory can test 50 compounds out of a million, and no more. It wants as many of the "
        "50 as possible to work.",
        "The laboratory picks a fixed number, and asks what share work.",
        {"AUC": "AUC rewards good order among all the million. Only the top 50 are ever tested."},
    ),
    "kitchens": (
        "precision",
        "a council can inspect 30 kitchens a month, and no more. It wants as many visits as "
        "possible to find a real fault.",
        "The council makes a fixed number of visits, and asks what share find a fault.",
        {"cost": "Visits are scarce, but nobody has priced a wasted one or a missed fault."},
    ),
    "insurance": (
        "log loss",
        "a customer pays the model's chance of a claim, times the size of the claim.",
        "The insurer multiplies by the score, so its size matters as well as its order.",
        {
            "AUC": "Halve every score and the AUC stays the same, but every price is halved. The "
            "insurer needs a measure that notices.",
            "cost": "Cost adds up false alarms and misses, but the insurer flags nobody. It uses the "
            "score itself.",
        },
    ),
    "rain": (
        "log loss",
        "a weather app shows the model's chance of rain, and people take the figure at its word.",
        "The weather app shows the score itself, so its size must be right.",
        {"AUC": "Halve every chance of rain and the AUC stays the same, but people get wet."},
    ),
    "beds": (
        "log loss",
        "a hospital adds up each patient's chance of staying overnight, to forecast how many beds "
        "it will need.",
        "The hospital adds the scores up, so their sizes must be right.",
        {"AUC": "Halve every score and the AUC stays the same, but half the beds are missing."},
    ),
    "birdsong": (
        "macro F1",
        "an app names 40 species. The rare ones matter as much as the common ones.",
        "The app names one of many species, and each must have an equal say.",
        {
            "precision": "A species that the app hardly ever names can have perfect precision. Its "
            "misses must count too."
        },
    ),
    "letters": (
        "macro F1",
        "a post room sends each letter to one of 12 departments. The small departments must be "
        "served as well as the large ones.",
        "The post room picks one of many departments, and each must have an equal say.",
        {"precision": "A department can get only its own letters, and still lose most of them."},
    ),
    "pottery": (
        "macro F1",
        "a museum sorts pottery into 15 styles. Some are scarce, and each style matters equally.",
        "The museum picks one of many styles, and each must have an equal say.",
        {"log loss": "Log loss gives each pot an equal say, so the common styles would rule it."},
    ),
    "marker": (
        "AUC",
        "a firm sells a blood test to many clinics. Each will set a threshold of its own, high or "
        "low, and none will read the score as a chance.",
        "The blood test must order patients well, wherever a clinic cuts the list.",
        {"precision": "Precision needs one threshold and one prevalence. Each clinic has its own."},
    ),
    "contest": (
        "AUC",
        "a contest asks which model most often scores a sick patient above a healthy one. No "
        "decision is made, and the scores may be on any scale.",
        "The contest asks only how often a pair of patients is in the right order.",
        {"log loss": "Log loss needs chances, and the contest's scores may be on any scale."},
    ),
    "sensor": (
        "AUC",
        "an engineer wants the sensor whose readings best separate cracked parts from sound ones. "
        "Its use, its threshold and the share of cracked parts are not yet known.",
        "The engineer has no threshold yet, and can judge only the order of the readings.",
        {"cost": "Nobody yet knows how the sensor will be used, so its errors have no price."},
    ),
}


def metric_by_job(jobs: dict[str, str]) -> Problem:
    """`jobs` gives each part's job. No two have the same measure."""
    answer = {part: JOBS[job][0] for part, job in jobs.items()}
    listed = "\n".join(f'- `"{part}"`: {JOBS[job][1]}' for part, job in jobs.items())
    [spare] = MEASURES.keys() - answer.values()
    reasons, mistakes = [], []
    for part, job in jobs.items():
        right, _, reason, replies = JOBS[job]
        reasons.append(f"{reason[:-1]}: {right}.")
        for wrong, does in MEASURES.items():
            if wrong != right:
                message = replies.get(wrong, f"{does} {reason}")
                mistakes.append(Mistake(f"{wrong} for {right}", {part: wrong}, message))
        if right == "macro F1":
            message = "With many classes there is more than one F1. Name the average too."
            mistakes.append(Mistake("no average named", {part: "F1"}, message))
    return Problem(
        name="metric_by_job",
        title="start from the job",
        prompt='Give each job the one measure that you would judge its model by: `"AUC"`, `"cost"`, '
        f'`"log loss"`, `"macro F1"` or `"precision"`. One of the five is left over.\n\n{listed}',
        answer=answer,
        choices=dict.fromkeys(jobs, list(MEASURES)),
        points=2,
        hints=[
            "Ask what is done with the output. Is it a decision, a short list, a number or a class?",
            "Look for a price on each error, a fixed number of flags, a score that is read as a "
            "chance, many classes, or a ranking with no threshold yet.",
        ],
        working=f"{' '.join(reasons)} One measure fits none of them. {MEASURES[spare]}",
        mistakes=mistakes,
        also_right=[{part: measure.swapcase() for part, measure in answer.items()}],
    )


def draw_jobs(rng: Random) -> tuple[dict[str, str]]:
    measures = rng.sample(list(MEASURES), 4)
    jobs = [rng.choice([job for job in JOBS if JOBS[job][0] == each]) for each in measures]
    return (dict(zip("abcd", jobs, strict=True)),)


METRIC_BY_JOB = varied(
    metric_by_job,
    {job: job for job in ["refunds", "tips", "insurance", "birdsong"]},
    draw=draw_jobs,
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


def from_outcomes(formula: Callable[..., float]) -> object:
    """A wrong `cost_saving`, whose total is `formula(tp, fp, fn, tn, cost_fp, cost_fn)`."""

    def wrong(y: list[int], scores: list[float], threshold: float, *costs: float) -> float:
        pairs = [(truth, score >= threshold) for truth, score in zip(y, scores, strict=True)]
        counts = map(pairs.count, [(1, True), (0, True), (1, False), (0, False)])
        return formula(*counts, *costs) / len(y)

    return wrong


def from_totals(formula: Callable[[float, float, float, int], float]) -> object:
    """A wrong `cost_saving`: `formula(nobody, everybody, model, cases)`, of three total costs."""
    return from_outcomes(
        lambda tp, fp, fn, tn, a, b: (
            (n := tp + fp + fn + tn) * formula(b * (tp + fn), a * (fp + tn), a * fp + b * fn, n)
        )
    )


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
        ([1, 0, 0], [0.4, 0.35, 0.1], 0.3, 2, 5),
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
            from_totals(lambda nobody, everybody, model, n: (nobody - model) / n),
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
        Mistake(
            "only flagging everybody as the baseline",
            from_totals(lambda nobody, everybody, model, n: (everybody - model) / n),
            "You always compare with flagging everybody. Where flagging nobody costs less, that is "
            "the rule to beat.",
        ),
        Mistake(
            "the costlier baseline",
            from_totals(lambda nobody, everybody, model, n: (max(nobody, everybody) - model) / n),
            "You compare with the costlier of the two rules, which flatters the model.",
        ),
        Mistake(
            "the model's cost",
            from_totals(lambda nobody, everybody, model, n: model / n),
            "That is what the model costs per case. Take it from what you would pay without one.",
        ),
        Mistake(
            "the baseline's cost",
            from_totals(lambda nobody, everybody, model, n: min(nobody, everybody) / n),
            "That is the cost per case with no model. The model's own errors come off it.",
        ),
        Mistake(
            "only the model per case",
            from_totals(lambda nobody, everybody, model, n: min(nobody, everybody) - model / n),
            "You take the model's cost per case from the baseline's total. Make both per case.",
        ),
        Mistake(
            "only the baseline per case",
            from_totals(lambda nobody, everybody, model, n: min(nobody, everybody) / n - model),
            "You take the model's total from the baseline's cost per case. Make both per case.",
        ),
        Mistake(
            "a share of the baseline",
            from_totals(lambda nobody, everybody, model, n: 1 - model / min(nobody, everybody)),
            "That is the share of the baseline's cost that is saved. Give the amount per case.",
        ),
        Mistake(
            "harm hidden",
            from_totals(
                lambda nobody, everybody, model, n: max(0, min(nobody, everybody) - model) / n
            ),
            "You return 0 for a model that does harm. Its saving should be negative.",
        ),
        Mistake(
            "harm taken for a saving",
            from_totals(
                lambda nobody, everybody, model, n: abs(min(nobody, everybody) - model) / n
            ),
            "Your result is never negative, so a model that does harm seems to help. Keep the sign.",
        ),
        Mistake(
            "everybody a false alarm",
            from_outcomes(
                lambda tp, fp, fn, tn, a, b: (
                    min(b * (tp + fn), a * (tp + fp + fn + tn)) - a * fp - b * fn
                )
            ),
            "You charge flagging everybody for every case. Only the negatives are false alarms.",
        ),
        Mistake(
            "nobody a miss for every case",
            from_outcomes(
                lambda tp, fp, fn, tn, a, b: min(a, b) * (tp + fp + fn + tn) - a * fp - b * fn
            ),
            "Your baselines pay for every case. Flagging nobody is wrong only about the positives, "
            "and flagging everybody only about the negatives.",
        ),
        Mistake(
            "the commonest class as the baseline",
            from_outcomes(
                lambda tp, fp, fn, tn, a, b: (
                    (b * (tp + fn) if tp + fn <= fp + tn else a * (fp + tn)) - a * fp - b * fn
                )
            ),
            "Your baseline gives the commonest answer. That makes the fewest errors, but it need "
            "not cost the least. Price both rules.",
        ),
        Mistake(
            "the baseline's costs swapped",
            from_outcomes(
                lambda tp, fp, fn, tn, a, b: min(a * (tp + fn), b * (fp + tn)) - a * fp - b * fn
            ),
            "Your baselines have each other's prices. Flagging nobody makes misses, and flagging "
            "everybody makes false alarms.",
        ),
        Mistake(
            "the model's errors swapped",
            from_outcomes(
                lambda tp, fp, fn, tn, a, b: min(b * (tp + fn), a * (fp + tn)) - b * fp - a * fn
            ),
            "Your baseline is right, but the model's errors have each other's prices. A flagged "
            "negative costs `cost_fp`.",
        ),
        Mistake(
            "every flag charged",
            from_outcomes(
                lambda tp, fp, fn, tn, a, b: (
                    min(b * (tp + fn), a * (fp + tn)) - a * (tp + fp) - b * fn
                )
            ),
            "You charge the model for every flag. A positive that is caught costs nothing.",
        ),
        Mistake(
            "rates priced",
            from_outcomes(
                lambda tp, fp, fn, tn, a, b: (
                    (min(a, b) - a * fp / (fp + tn) - b * fn / (tp + fn)) * (tp + fp + fn + tn)
                )
            ),
            "You price the FPR and the miss rate, which hide how large each class is. Price the "
            "counts, and divide by all the cases.",
        ),
        Mistake(
            "costs ignored",
            lambda y, s, t, fp, fn: cost_saving(y, s, t, 1, 1),
            "You count the errors as if each cost 1. Give each kind its own price.",
        ),
        Mistake(
            "threshold ignored",
            lambda y, s, t, fp, fn: cost_saving(y, s, 0.5, fp, fn),
            "You always flag at 0.5. Use the threshold that is given.",
        ),
        Mistake(
            "the formula's threshold",
            lambda y, s, t, fp, fn: cost_saving(y, s, fp / (fp + fn), fp, fn),
            "You work out a threshold from the costs. Judge the one that is given.",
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
        ([0.2, 0.9, 0.7, 0.4], [0.1, 0.3, 0.4, 0.5, 0.6, 0.8], 0.5),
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
        Mistake(
            "the floor must be beaten",
            recall_at(lambda old, floor: sorted(old, reverse=True)[int(floor * len(old))]),
            "Where a threshold meets the floor exactly, you go on to the next score down. A recall "
            "equal to the floor is enough.",
        ),
        Mistake(
            "the floor must be beaten, with ties",
            recall_at(
                lambda old, floor: max(t for t in old if np.mean(np.array(old) >= t) > floor)
            ),
            "You pass over a threshold whose recall equals the floor. That is enough to meet it.",
        ),
        Mistake(
            "one score too low",
            recall_at(lambda old, floor: sorted(old, reverse=True)[int(np.ceil(floor * len(old)))]),
            "Your threshold is one score too low. It sits on the last positive that you must catch.",
        ),
        Mistake(
            "> for >= on the old scores",
            recall_at(
                lambda old, floor: max(t for t in old if np.mean(np.array(old) > t) >= floor)
            ),
            "Your threshold is lower than it need be. An old score equal to it is flagged too.",
        ),
        Mistake(
            "> for >= on both",
            recall_at(
                lambda old, floor: max(t for t in old if np.mean(np.array(old) > t) >= floor) + 1e-9
            ),
            "On both lists you flag only scores above the threshold. One equal to it is flagged too.",
        ),
        Mistake(
            "the floor as the threshold",
            recall_at(lambda old, floor: floor),
            "You flag scores that reach the floor. The floor is a recall, and not a score: use the "
            "old scores to find the threshold that gives it.",
        ),
        Mistake(
            "the highest score",
            recall_at(lambda old, floor: max(old)),
            "Your threshold is the highest old score, whatever the floor. Come down until enough "
            "of the old positives are caught.",
        ),
        Mistake(
            "counted from the bottom",
            recall_at(lambda old, floor: sorted(old)[int(np.ceil(floor * len(old))) - 1]),
            "You count the share to catch from the lowest score up. The flagged are the highest.",
        ),
        Mistake(
            "the quantile at the floor",
            recall_at(lambda old, floor: float(np.quantile(old, floor))),
            "Your threshold has the floor's share of the old scores below it, where they are missed. "
            "That share must be at or above it.",
        ),
        Mistake(
            "not sorted",
            recall_at(lambda old, floor: old[int(np.ceil(floor * len(old))) - 1]),
            "You count along the old scores as they came. They are in no order: sort them.",
        ),
        Mistake(
            "the first that meets the floor",
            recall_at(
                lambda old, floor: next(t for t in old if np.mean(np.array(old) >= t) >= floor)
            ),
            "You take the first score in the list that meets the floor. Take the highest that does.",
        ),
        Mistake(
            "tuned on both lists",
            lambda old, new, floor: recall_later([*old, *new], new, floor),
            "The new scores help to choose your threshold, so they flatter it. Use only the old.",
        ),
        Mistake(
            "count for share",
            lambda old, new, floor: recall_later(old, new, floor) * len(new),
            "That is how many new positives are caught. Recall is their share.",
        ),
        Mistake(
            "divided by the old positives",
            lambda old, new, floor: recall_later(old, new, floor) * len(new) / len(old),
            "You divide the new positives caught by the number of old ones. Use the new list's size.",
        ),
        Mistake(
            "the miss rate",
            lambda old, new, floor: 1 - recall_later(old, new, floor),
            "That is the share of the new positives that is missed. Recall is the share caught.",
        ),
        Mistake(
            "a verdict for the recall",
            lambda old, new, floor: recall_later(old, new, floor) >= floor,
            "That says whether the promise was kept. Return the recall itself.",
        ),
    ],
    also_right=[recall_by_position],
)

Interval = tuple[int, int, int]  # in hundredths: the estimate, the low end and the high end
CLAIMS = [  # by topic
    ["B beats guessing", "A beats guessing"],
    ["B ranks better than A", "A and B rank equally well", "B's AUC leads by at least 0.02"],
    ["B's recall is at least {floor}", "B's recall is below {floor}"],
    ["B is calibrated", "B is not calibrated"],
]


def in_words(interval: Interval) -> str:
    return "{:.2f} ({:.2f} to {:.2f})".format(*(each / 100 for each in interval)).replace("-", "−")


def claims_in_a_report(
    a: Interval,
    b: Interval,
    lead: Interval,
    recall: Interval,
    floor: int,
    has_gap: bool,
    claims: dict[str, str],
) -> Problem:
    """`claims` gives each part's claim, from CLAIMS."""
    least = f"{floor / 100:g}"

    def above(what: str, interval: Interval, bar: int) -> tuple[bool, str]:
        low = f"{interval[1] / 100:.2f}".replace("-", "−")
        if interval[1] > bar:
            return True, f"The whole interval for {what} is above {bar / 100:g}."
        return False, f"The interval for {what} reaches down to {low}, below {bar / 100:g}."

    def below(bar: int) -> tuple[bool, str]:
        if recall[2] < bar:
            return True, f"The whole interval for recall is below {least}."
        return False, f"The interval for recall reaches up to {recall[2] / 100:.2f}, above {least}."

    guessing = (
        "Guessing has an AUC of 0.5. A model is shown to beat it when its whole interval is above "
        "that, whatever the other model does."
    )
    calibration = (
        "A gap that chance cannot explain shows that the scores are not calibrated."
        if has_gap
        else "Finding no gap in calibration shows neither that there is one nor that there is "
        "none: a small file hides even a large one."
    )
    # For each claim: whether it is supported and why, and then the mistake and its principle.
    rulings = {
        "B beats guessing": (above("B's AUC", b, 50), "the baseline misread", guessing),
        "A beats guessing": (above("A's AUC", a, 50), "the baseline misread", guessing),
        "B ranks better than A": (
            above("the paired difference", lead, 0),
            "overlapping intervals read as a tie" if lead[1] > 0 else "a lead taken for proof",
            "Neither the estimates nor the overlap of their intervals can settle which of two "
            "models is better. Read the interval of the difference on the same cases.",
        ),
        "A and B rank equally well": (
            (False, "The interval for the paired difference leaves room for B to be well ahead."),
            "a tie taken as shown",
            "Failing to tell two models apart does not show that they are equal, and nor does an "
            "overlap. Ask what the interval of the difference leaves plausible.",
        ),
        "B's AUC leads by at least 0.02": (
            above("the paired difference", lead, 2),
            "the size of a lead misread",
            "A lead of a given size is shown when all of the difference's interval reaches it.",
        ),
        "B's recall is at least {floor}": (
            above("recall", recall, floor),
            "a clear floor doubted" if recall[1] > floor else "the estimate taken for the truth",
            "An estimate alone cannot show that a floor is met. The low end of its interval decides.",
        ),
        "B's recall is below {floor}": (
            below(floor),
            "a shortfall misread",
            "An estimate alone cannot show that a floor is missed. The high end of its interval "
            "decides.",
        ),
        "B is calibrated": (
            (False, calibration),
            "a clear gap ignored" if has_gap else "no evidence taken for proof",
            "A check can find a fault, but cannot show that there is none. On a dozen cases it "
            "would find no gap for almost any model.",
        ),
        "B is not calibrated": (
            (has_gap, calibration),
            "a clear gap doubted" if has_gap else "no proof taken for a fault",
            "One gap that chance cannot explain is enough to show a fault, and nothing less is.",
        ),
    }
    answer, reasons, mistakes, listed = {}, [], [], ""
    for part, claim in claims.items():
        (answer[part], reason), name, principle = rulings[claim]
        text = claim.format(floor=least)
        reasons.append(f"- **{text}:** {'shown' if answer[part] else 'not shown'}. {reason}")
        mistakes.append(Mistake(name, {part: not answer[part]}, principle))
        if part != text:
            listed += f'\n- `"{part}"`: {text}.'
    gaps = "one gap is" if has_gap else "no gap is"
    return Problem(
        name="claims_in_a_report",
        title="what has been shown?",
        prompt="A report on two models gives these figures, with 95% intervals.\n\n"
        f"- The AUC of A is {in_words(a)}, and that of B is {in_words(b)}.\n"
        f"- On the same cases, B's AUC minus A's is {in_words(lead)}.\n"
        f"- Out of fold, B's recall is {in_words(recall)}.\n"
        f"- In B's calibration, {gaps} larger than chance explains.\n\n"
        f"Does the report support each claim? Answer `True` or `False`.\n{listed}",
        answer=answer,
        points=2,
        hints=[
            "A claim is supported when all of the right interval agrees with it.",
            "Which interval speaks of the two models together? And what can a search for faults prove?",
        ],
        working="The two AUCs' intervals overlap, but that settles nothing.\n\n"
        + "\n".join(reasons),
        mistakes=mistakes,
        also_right=[{part: "yes" if shown else "no" for part, shown in answer.items()}],
    )


def draw_report(rng: Random) -> tuple[object, ...]:
    """The AUCs' intervals overlap, and no interval ends on a value that a claim asks about."""
    recalls = [(76, 67, 83), (80, 71, 87), (82, 73, 88), (88, 80, 93), (92, 85, 96), (95, 89, 98)]
    while True:
        a, gap = rng.choice([52, 53, 54, 55, 63, 68, 74, 81]), rng.randint(3, 8)
        reach, paired = 8 if a < 65 else 6, rng.randint(2, 6)
        recall, floor = rng.choice(recalls), rng.randrange(70, 96, 5)
        if (
            50 not in (a - reach, a + gap - reach)
            and gap - paired not in (0, 2)
            and floor not in recall
        ):
            break
    aucs = [(x, x - r, x + r) for x, r in [(a, reach), (a + gap, reach), (gap, paired)]]
    claims = [
        rng.choice([topic[0], *topic] if topic is not CLAIMS[3] else topic) for topic in CLAIMS
    ]
    return (
        *aucs,
        recall,
        floor,
        rng.random() < 0.6,
        dict(zip("abcd", rng.sample(claims, 4), strict=True)),
    )


CLAIMS_IN_A_REPORT = varied(
    claims_in_a_report,
    (84, 79, 89),
    (87, 82, 92),
    (3, 1, 5),
    (92, 85, 96),
    90,
    False,
    {topic[0].format(floor=0.9): topic[0] for topic in CLAIMS},
    draw=draw_report,
)


def first_month(each: int, tp: int, fp: int, cases: int, percent: int, price: int) -> Problem:
    """The test has `each` cases of each class. A miss costs `price`."""
    fn, tn = each - tp, each - fp
    positives = cases * percent // 100
    negatives, nobody = cases - positives, price * positives
    caught, alarms = positives * tp // each, negatives * fp // each
    missed = positives - caught
    flagged, cost = caught + alarms, alarms + price * missed
    answer = {"flagged": flagged, "cost": cost, "cheaper": cost < nobody}
    knock_on = {
        "flagged": "",
        "cost": " The cost rests on the same counts.",
        "cheaper": " Mend that, and then make the comparison again.",
    }

    def wrong(
        name: str, flags: float, total: float, message: str, rival: float = nobody
    ) -> list[Mistake]:
        """The first part that goes wrong, and then that with each later one that follows."""
        made = {"flagged": round(flags), "cost": round(total), "cheaper": total < rival}
        parts = [part for part in made if made[part] != answer[part]]
        return [
            Mistake(
                name, {p: made[p] for p in parts[: i + 1]}, message + (knock_on[last] if i else "")
            )
            for i, last in enumerate(parts)
        ]

    def with_alarms(name: str, count: float, message: str) -> list[Mistake]:
        return wrong(name, caught + count, count + price * missed, message)

    scale = cases / (2 * each)
    outcome = (
        "the model pays its way"
        if cost < nobody
        else "a model that looked good on a balanced file loses money"
    )
    return Problem(
        name="first_month",
        title="the first month",
        prompt=f"""
            A colleague tests a model on {each} positives and {each} negatives, and gets TP {tp},
            FN {fn}, FP {fp} and TN {tn}. In use it will see {cases:,} cases a month, of which
            {percent}% are positive. Each class will score as it did in the test. A false alarm
            costs 1 and a miss costs {price}.

            How many cases will be flagged in a month, and what will its errors cost? Is that
            cheaper than having no model (`True` or `False`)?
        """,
        answer=answer,
        points=2,
        hints=[
            "Two rates survive the move to another prevalence. Which two?",
            f"Recall is {tp / each:g} and FPR is {fp / each:g}. A month has {positives:,} positives "
            f"and {negatives:,} negatives.",
            f"Fill in the month's matrix. With no model, the cheaper rule misses all {positives:,}.",
        ],
        steps=[
            Step("positives in a month", positives),
            Step("of those, the caught", caught),
            Step("false alarms in a month", alarms),
            Step("a month's cost with no model", nobody),
        ],
        from_counts=lambda positives, caught, alarms, _: {
            "flagged": caught + alarms,
            "cost": alarms + price * (positives - caught),
        },
        working=f"""
            Of {positives:,} positives, {caught:,} are caught and {missed} missed. Of {negatives:,}
            negatives, {alarms:,} are flagged. So there are {flagged:,} flags, and the errors cost
            {alarms:,} + {price} × {missed} = {cost:,}. Flagging nobody costs {nobody:,}. At this
            threshold, {outcome}.
        """,
        mistakes=[
            *wrong(
                "the test's counts scaled up",
                (tp + fp) * scale,
                (fp + price * fn) * scale,
                "That is the test's share of flags, and half of the test was positive. Work out "
                "each class on its own.",
                rival=cases / 2,
            ),
            *wrong(
                "the test's own counts",
                tp + fp,
                fp + price * fn,
                "Those are the flags in the test. A month has more cases, and another prevalence.",
                rival=each,
            ),
            *with_alarms(
                "precision carried over",
                caught * fp / tp,
                "You kept the test's precision, which holds only at the test's prevalence. Get the "
                "false alarms from the FPR.",
            ),
            *with_alarms(
                "false alarms drawn from everyone",
                cases * fp / each,
                f"Nearly. Only the negatives can be false alarms, and not all {cases:,} are negative.",
            ),
            *with_alarms(
                "FPR out of the whole test",
                alarms / 2,
                "You have half the false alarms. FPR is FP out of the test's negatives, and not out "
                "of all its cases.",
            ),
            *(
                mistake
                for total in sorted({tp + fp, tn})
                for mistake in with_alarms(
                    "FPR out of the wrong total",
                    negatives * fp / total,
                    f"Your rate of false alarms is {fp} out of {total}. FPR is a share of all the "
                    "test's negatives, flagged or not.",
                )
            ),
            *with_alarms(
                "specificity for FPR",
                negatives - alarms,
                "You flag the negatives that the model clears. The false alarms are the rest.",
            ),
            *wrong(
                "FP and FN swapped",
                (positives * tn + negatives * fn) / each,
                (negatives * fn + price * positives * fp) / each,
                "The two error rates have changed places. FN is out of the positives, and FP out "
                "of the negatives.",
            ),
            *wrong(
                "only the positives flagged",
                caught,
                cost,
                "Those are the positives that are caught. The false alarms are flagged too.",
            ),
            *wrong(
                "only the false alarms flagged",
                alarms,
                cost,
                "Those are the false alarms. The positives that are caught are flagged too.",
            ),
            *wrong(
                "positives for flags",
                positives,
                cost,
                "That is how many are positive. The model misses some, and flags some negatives.",
            ),
            *wrong(
                "every positive flagged",
                positives + alarms,
                cost,
                "Your flags include every positive. Those that are missed are not flagged.",
            ),
            *wrong(
                "errors for flags",
                alarms + missed,
                cost,
                "Your flags are the month's errors. A miss is not flagged, and a catch is.",
            ),
            *wrong(
                "errors not priced",
                flagged,
                alarms + missed,
                f"Your cost is the number of errors. Each miss costs {price}.",
            ),
            *wrong(
                "costs swapped",
                flagged,
                price * alarms + missed,
                f"The prices have changed places. It is a miss that costs {price}.",
            ),
            *wrong(
                "only misses priced",
                flagged,
                price * missed,
                "That is the cost of the misses. The false alarms cost something too.",
            ),
            *wrong(
                "only false alarms priced",
                flagged,
                alarms,
                "That is the cost of the false alarms. The misses cost something too.",
            ),
            *wrong(
                "every flag charged",
                flagged,
                cost + caught,
                "You charge for every flag. A positive that is caught is no error.",
            ),
            *wrong(
                "catches priced as misses",
                flagged,
                alarms + price * caught,
                "You charge for the positives that are caught. The misses are the rest of them.",
            ),
            *wrong(
                "every positive a miss",
                flagged,
                alarms + nobody,
                "You charge for every positive. Only those that are not flagged are misses.",
            ),
            Mistake(
                "cost per case",
                {"cost": cost / cases},
                "That is the cost per case. Give the total for the month.",
            ),
            Mistake(
                "the baseline priced too low"
                if cost < nobody
                else "compared with the costlier rule",
                {"cheaper": cost >= nobody},
                "Having no model means the cheaper of two rules: flag nobody, or flag everybody. "
                "Price the errors of both over the same month.",
            ),
        ],
        also_right=[
            {
                "flagged": f"{flagged}",
                "cost": float(cost),
                "cheaper": "yes" if cost < nobody else "no",
            }
        ],
    )


def draw_month(rng: Random) -> tuple[int, int, int, int, int, int]:
    """All comes to whole cases. Flagging nobody is the baseline, and clearly wins or loses."""
    pays = rng.random() < 0.5
    while True:
        recall, fpr = rng.choice([60, 70, 75, 80, 90]), rng.choice([4, 5, 8, 10, 15, 20])
        percent, price = rng.choice([1, 2, 4, 5]), rng.choice([3, 4, 5, 8, 10])
        ratio = ((100 - percent) * fpr + price * percent * (100 - recall)) / (100 * price * percent)
        if ratio < 0.9 if pays else ratio > 1.1:
            each, cases = rng.choice([200, 400, 500]), rng.choice([10_000, 20_000, 50_000])
            return each, each * recall // 100, each * fpr // 100, cases, percent, price


FIRST_MONTH = varied(first_month, 500, 400, 50, 20_000, 2, 5, draw=draw_month)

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
