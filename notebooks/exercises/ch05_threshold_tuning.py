"""Chapter 05: rules for choosing a threshold, costs, and tuning out of fold."""

from collections.abc import Callable
from fractions import Fraction
from random import Random
from statistics import mean, median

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


def youden_ties(y_true: list[int], y_score: list[float]) -> list[float]:
    """Return every score that, as a threshold, gives the largest J. Highest first."""
    positives = [score for label, score in zip(y_true, y_score, strict=True) if label == 1]
    negatives = [score for label, score in zip(y_true, y_score, strict=True) if label == 0]
    merit = {}
    for threshold in sorted(set(y_score), reverse=True):
        tp = sum(score >= threshold for score in positives)
        fp = sum(score >= threshold for score in negatives)
        merit[threshold] = tp * len(negatives) - fp * len(positives)  # J, times both class sizes
    best = max(merit.values())
    return [threshold for threshold in merit if merit[threshold] == best]


def ties_with_a_tolerance(y_true: list[int], y_score: list[float]) -> list[float]:
    import numpy as np

    labels, scores = np.array(y_true), np.array(y_score)
    thresholds = np.unique(scores)[::-1]
    flagged = scores >= thresholds[:, None]
    j = flagged[:, labels == 1].mean(axis=1) - flagged[:, labels == 0].mean(axis=1)
    return list(thresholds[j > j.max() - 1e-9])


Merit = Callable[[int, int, int, int], float | Fraction]  # of TP, FP, positives and negatives


def winners(
    y_true: list[int], y_score: list[float], merit: Merit, nobody: bool = False, above: bool = False
) -> list[float]:
    """The best thresholds, highest first, for building wrong answers. `above` flags with >."""
    labels, scores = np.array(y_true), np.array(y_score)
    values = {}
    for threshold in sorted({*y_score, float("inf")} if nobody else set(y_score), reverse=True):
        flagged = labels[scores > threshold if above else scores >= threshold]
        tp, positives = int(flagged.sum()), int(labels.sum())
        values[threshold] = merit(tp, len(flagged) - tp, positives, len(labels) - positives)
    best = max(values.values())
    return [threshold for threshold, value in values.items() if value == best]


def exact_j(tp: int, fp: int, positives: int, negatives: int) -> Fraction:
    return Fraction(tp, positives) - Fraction(fp, negatives)


def best_by(merit: Merit) -> object:
    """A wrong `youden_ties`, which maximises something else."""
    return lambda y_true, y_score: winners(y_true, y_score, merit)


def largest_j(y_true: list[int], y_score: list[float]) -> float:
    flagged = np.greater_equal(y_score, youden_ties(y_true, y_score)[0])
    return flagged[np.equal(y_true, 1)].mean() - flagged[np.equal(y_true, 0)].mean()


def draw_close_contest(rng: Random, size: int) -> tuple[list[int], list[float]]:
    """Equal classes that nearly alternate down the ranking, so that the best J often ties."""
    if size % 3 == 0:  # but sometimes unequal ones, with tied scores
        return draws.truth_and_scores(rng, size)
    labels = [label for _ in range(size) for label in rng.choice([(1, 0), (1, 0), (0, 1)])]
    scores = sorted(rng.sample(range(1, 1000), len(labels)), reverse=True)
    order = rng.sample(range(len(labels)), len(labels))
    return [labels[i] for i in order], [scores[i] / 1000 for i in order]


YOUDEN_TIES = Function(
    reference=youden_ties,
    library=taught.up_to(5, but=".best best_threshold"),
    title="every best threshold",
    prompt="""
        Try each distinct score as the threshold, and return all those that share the largest J,
        from the highest down. Lose none to rounding. The cases come in any order, and both classes
        are present.
    """,
    examples=[
        ([1, 0, 1, 0], [0.8, 0.6, 0.4, 0.2]),
        ([1, 0, 1, 0, 1, 0], [0.6, 0.5, 0.4, 0.3, 0.2, 0.1]),
        ([0, 1], [0.7, 0.3]),
        ([0, 1, 0, 0, 1], [0.5, 0.9, 0.1, 0.6, 0.5]),
    ],
    draw=draw_close_contest,
    real=draws.few_thyroid_scores,
    points=3,
    hints=[
        "Work out J at every threshold first. Then find the largest, and keep all that equal it.",
        "Floats that should be equal may differ in the last digit. Avoid dividing, or allow for it.",
        "J times both class sizes is a whole number: `tp * negatives - fp * positives`. "
        "`fractions.Fraction` works too.",
    ],
    working="Multiplying J by both class sizes keeps its order, and whole numbers compare exactly.",
    mistakes=[
        Mistake(
            "floats compared with ==",
            best_by(lambda tp, fp, p, n: tp / p - fp / n),
            "Your method is right, but rounding has split a tie: two equal values of J differ in "
            "their last digit. Compare them in a way that rounding cannot upset.",
        ),
        Mistake(
            "only the first best",
            lambda y_true, y_score: youden_ties(y_true, y_score)[:1],
            "You return only the highest of the best thresholds. Others may be just as good.",
        ),
        Mistake(
            "lowest first",
            lambda y_true, y_score: youden_ties(y_true, y_score)[::-1],
            "Those are the right thresholds, in the wrong order. Put the highest first.",
        ),
        Mistake(
            "> for >=",
            lambda y_true, y_score: winners(y_true, y_score, exact_j, above=True),
            "Your thresholds are one score too low. A case that equals the threshold is flagged.",
        ),
        Mistake(
            "counts for rates",
            best_by(lambda tp, fp, p, n: tp - fp),
            "Your thresholds are those with the largest TP − FP, which is the best accuracy. J "
            "compares shares of each class.",
        ),
        Mistake(
            "sums of floats compared with ==",
            best_by(lambda tp, fp, p, n: tp / p + (n - fp) / n - 1),
            "You lose a threshold to rounding: values of J that should be equal differ in their "
            "last digit. Compare them in a way that rounding cannot upset.",
        ),
        Mistake(
            "only the last best",
            lambda y_true, y_score: youden_ties(y_true, y_score)[-1:],
            "You return only the lowest of the best thresholds. Others may be just as good.",
        ),
        Mistake(
            "one threshold, and no list",
            lambda y_true, y_score: youden_ties(y_true, y_score)[0],
            "You return a single best threshold. Several may tie, so return a list of them all.",
        ),
        Mistake(
            "a tied score repeated",
            lambda y, s: [t for t in youden_ties(y, s) for score in s if score == t],
            "A score that several cases share appears more than once. It is a single threshold.",
        ),
        Mistake(
            "nobody included",
            lambda y_true, y_score: winners(y_true, y_score, exact_j, nobody=True),
            "Your list can hold infinity, which flags nobody. Here only the scores are candidates.",
        ),
        Mistake(
            "J for its thresholds",
            lambda y, s: [largest_j(y, s)] * len(youden_ties(y, s)),
            "Those are the values of J. Return the thresholds that give them.",
        ),
        Mistake(
            "J reversed",
            best_by(lambda *counts: -exact_j(*counts)),
            "Your thresholds have the smallest J. You want TPR − FPR to be as large as it can be.",
        ),
        Mistake(
            "J without its sign",
            best_by(lambda *counts: abs(exact_j(*counts))),
            "You count a point below the diagonal as if it were above. J is negative there.",
        ),
        Mistake(
            "the rates added",
            best_by(lambda tp, fp, p, n: tp * n + fp * p),
            "You always pick the threshold that flags everybody, as TPR + FPR would. False alarms "
            "should count against a threshold.",
        ),
        Mistake(
            "TPR alone",
            best_by(lambda tp, fp, p, n: tp),
            "Your thresholds are those with the largest TPR. J also takes away the FPR.",
        ),
        Mistake(
            "class sizes swapped",
            best_by(lambda tp, fp, p, n: tp * p - fp * n),
            "You weigh TP and FP by the wrong classes. Write TP/positives − FP/negatives over one "
            "denominator, and see what multiplies each.",
        ),
        Mistake(
            "FPR as a share of the flags",
            best_by(lambda tp, fp, p, n: Fraction(tp, p) - Fraction(fp, tp + fp)),
            "Your thresholds have the largest recall plus precision. J takes away FPR, which is a "
            "share of the negatives and not of the flagged.",
        ),
        Mistake(
            "distance for J",
            best_by(lambda tp, fp, p, n: -((fp * p) ** 2) - ((p - tp) * n) ** 2),
            "Your thresholds are the nearest to the corner. J is the height above the diagonal.",
        ),
    ],
    also_right=[ties_with_a_tolerance],
)


def cheapest_threshold(
    y_true: list[int], y_score: list[float], cost_fp: int, cost_fn: int
) -> float:
    """Return the threshold with the lowest total cost; of several, the highest."""
    cases = list(zip(y_true, y_score, strict=True))

    def cost(threshold: float) -> int:
        fp = sum(label == 0 and score >= threshold for label, score in cases)
        fn = sum(label == 1 and score < threshold for label, score in cases)
        return cost_fp * fp + cost_fn * fn

    return min([float("inf"), *sorted(set(y_score), reverse=True)], key=cost)


def cheapest_with_arrays(
    y_true: list[int], y_score: list[float], cost_fp: int, cost_fn: int
) -> float:
    import numpy as np

    thresholds = np.append(np.inf, np.unique(y_score)[::-1])
    flagged, positive = np.array(y_score) >= thresholds[:, None], np.array(y_true) == 1
    costs = cost_fp * (flagged & ~positive) + cost_fn * (~flagged & positive)
    return float(thresholds[costs.sum(axis=1).argmin()])


def cheapest_but(
    pick: int = 0, nobody: bool = True, above: bool = False, rates: bool = False
) -> object:
    """A wrong `cheapest_threshold`, with one of its details changed."""

    def wrong(y_true: list[int], y_score: list[float], cost_fp: int, cost_fn: int) -> float:
        def saving(tp: int, fp: int, positives: int, negatives: int) -> float:
            if rates:
                return cost_fn * tp * negatives - cost_fp * fp * positives
            return cost_fn * tp - cost_fp * fp

        return winners(y_true, y_score, saving, nobody, above)[pick]

    return wrong


def draw_costs(rng: Random, size: int) -> tuple[list[int], list[float], int, int]:
    return *draws.truth_and_scores(rng, size), rng.choice([1, 1, 2, 5]), rng.choice([1, 2, 3, 10])


def cost_at(y_true: list[int], y_score: list[float], threshold: float, *costs: int) -> int:
    errors = np.not_equal(y_true, np.greater_equal(y_score, threshold))
    return int(np.take(costs, y_true) @ errors)


def cheapest_in_order(candidates: Callable[[list[float]], list[float]]) -> object:
    """A wrong `cheapest_threshold`, which keeps the first of the cheapest candidates."""
    return lambda y, scores, *costs: min(
        candidates(scores), key=lambda threshold: cost_at(y, scores, threshold, *costs)
    )


def lowest_of(bill: Callable[[int, int, int, int, int, int], int]) -> object:
    """A wrong `cheapest_threshold`, whose cost is this function of TP, FP, FN, TN and the costs."""
    return lambda y_true, y_score, a, b: winners(
        y_true, y_score, lambda tp, fp, p, n: -bill(tp, fp, p - tp, n - fp, a, b), nobody=True
    )[0]


def first_dip(y_true: list[int], y_score: list[float], *costs: int) -> float:
    best = float("inf")
    for threshold in sorted(set(y_score), reverse=True):
        if cost_at(y_true, y_score, threshold, *costs) >= cost_at(y_true, y_score, best, *costs):
            break
        best = threshold
    return best


CHEAPEST_THRESHOLD = Function(
    reference=cheapest_threshold,
    library=taught.up_to(5, but=".best best_threshold"),
    title="the cheapest threshold",
    prompt="""
        The candidates are each distinct score, and `float("inf")` for flagging nobody. The costs
        are whole numbers. If several thresholds are equally cheap, return the highest.
    """,
    examples=[
        ([1, 0, 1, 0], [0.8, 0.6, 0.4, 0.2], 1, 5),
        ([1, 0, 1, 0], [0.8, 0.6, 0.4, 0.2], 1, 1),
        ([0, 1], [0.7, 0.3], 5, 1),
        ([0, 0, 0, 1], [0.9, 0.8, 0.7, 0.6], 1, 2),
        ([1, 0, 1], [0.4, 0.6, 0.8], 1, 1),
        ([1, 0], [0.5, 0.5], 1, 1),
    ],
    draw=draw_costs,
    real=lambda: (*draws.few_thyroid_scores(), 1, 10),
    points=3,
    hints=[
        "Write a small function that gives the cost of one threshold. Then try every candidate.",
        "A false alarm is a 0 with `score >= threshold`. A miss is a 1 with `score < threshold`.",
        "`min(candidates, key=cost)` returns the first of the cheapest, so their order matters.",
    ],
    working="With the candidates in falling order, the first of the cheapest is the highest.",
    mistakes=[
        Mistake(
            "costs swapped",
            lambda y_true, y_score, cost_fp, cost_fn: cheapest_threshold(
                y_true, y_score, cost_fn, cost_fp
            ),
            "Each error is charged at the other's price. `cost_fp` is paid for each negative that "
            "is flagged.",
        ),
        Mistake(
            "nobody left out",
            cheapest_but(nobody=False),
            "You always flag somebody. Sometimes it is cheapest to flag nobody at all.",
        ),
        Mistake(
            "the lowest of a tie",
            cheapest_but(pick=-1),
            "Your threshold is one of the cheapest, but a higher one costs the same.",
        ),
        Mistake(
            "> for >=",
            cheapest_but(above=True),
            "Your threshold is one score too low. A case that equals the threshold is flagged.",
        ),
        Mistake(
            "rates for counts",
            cheapest_but(rates=True),
            "You put the costs on the rates, as if the classes were the same size. A cost is paid "
            "for each case.",
        ),
        Mistake(
            "candidates not sorted",
            cheapest_in_order(lambda scores: [float("inf"), *scores]),
            "Of equally cheap thresholds, you keep whichever comes first in the list. Sort them, "
            "so that it is the highest.",
        ),
        Mistake(
            "nobody tried last",
            cheapest_in_order(lambda scores: [*sorted(scores, reverse=True), float("inf")]),
            "Flagging nobody costs the same here, and its threshold is the highest of all. It "
            "wins the tie.",
        ),
        Mistake(
            "the cost for the threshold",
            lambda y, s, *costs: cost_at(y, s, cheapest_threshold(y, s, *costs), *costs),
            "That is the lowest cost. Return the threshold that gives it.",
        ),
        Mistake(
            "costs ignored",
            lowest_of(lambda tp, fp, fn, tn, a, b: fp + fn),
            "Your threshold makes the fewest errors, whatever they cost. Give each kind its price.",
        ),
        Mistake(
            "the dearest",
            lowest_of(lambda tp, fp, fn, tn, a, b: -a * fp - b * fn),
            "Your threshold has the highest total cost. You want the lowest.",
        ),
        Mistake(
            "only misses charged",
            lowest_of(lambda tp, fp, fn, tn, a, b: fn),
            "Your threshold always catches every positive, as if false alarms were free.",
        ),
        Mistake(
            "misses not charged",
            lambda *case: float("inf"),
            "You always flag nobody, as if a miss were free. Each positive that is not flagged "
            "costs `cost_fn`.",
        ),
        Mistake(
            "every flag charged",
            lowest_of(lambda tp, fp, fn, tn, a, b: a * (tp + fp) + b * fn),
            "You charge `cost_fp` for every flag. A flag that is right costs nothing.",
        ),
        Mistake(
            "everyone cleared charged",
            lowest_of(lambda tp, fp, fn, tn, a, b: a * fp + b * (fn + tn)),
            "You charge `cost_fn` for everyone who is not flagged. Only the positives are misses.",
        ),
        Mistake(
            "stopped at the first dip",
            first_dip,
            "You stop as soon as the cost stops falling. It may fall again, so try every candidate.",
        ),
        Mistake(
            "every cheapest threshold",
            lambda y, s, a, b: winners(y, s, lambda tp, fp, p, n: b * tp - a * fp, nobody=True),
            "You return a list of the cheapest thresholds. Return only the highest of them.",
        ),
        Mistake(
            "a formula for the threshold",
            lambda y_true, y_score, cost_fp, cost_fn: cost_fp / (cost_fp + cost_fn),
            "That threshold comes from the costs alone, and suits only scores that are true "
            "chances. Try each candidate on these cases.",
        ),
    ],
    also_right=[cheapest_with_arrays],
)


Setting = tuple[int, int]  # FPR and TPR, in hundredths


def fraud_desk(
    payments: int, percent: int, check: int, loss: int, strict: Setting, loose: Setting
) -> Problem:
    frauds = payments * percent // 100
    honest, settings = payments - frauds, {"strict": strict, "loose": loose}

    def each(
        formula: Callable[[int, int], float], negatives: int = honest, positives: int = frauds
    ) -> dict[str, float]:
        """A function of FP and FN, at each setting."""
        return {
            name: formula(negatives * fpr // 100, positives * (100 - tpr) // 100)
            for name, (fpr, tpr) in settings.items()
        }

    def cost(fp: int, fn: int) -> int:
        return check * fp + loss * fn

    fp, fn, costs = each(lambda fp, fn: fp), each(lambda fp, fn: fn), each(cost)
    j = {name: (tpr - fpr) / 100 for name, (fpr, tpr) in settings.items()}
    smaller, larger = sorted(j, key=j.__getitem__)
    extra = costs[larger] - costs[smaller]
    sums = {name: f"{check * fp[name]:,} + {loss * fn[name]:,} = {costs[name]:,}" for name in j}
    return Problem(
        name="fraud_desk",
        title="the fraud desk",
        prompt=f"""
            Of {payments:,} payments, {percent}% are fraud. Checking an honest payment wastes
            £{check}, and a missed fraud loses £{loss}. The *strict* setting has FPR
            {strict[0] / 100:.2f} and TPR {strict[1] / 100:.2f}. The *loose* one has FPR
            {loose[0] / 100:.2f} and TPR {loose[1] / 100:.2f}. Give the total cost of each as a plain
            number. Which has the larger J, `"strict"` or `"loose"`?
        """,
        answer={**costs, "larger_j": larger},
        points=2,
        choices={"larger_j": list(settings)},
        hints=[
            "Turn the rates into payments. How many are fraud, and how many honest?",
            f"FP is FPR times the {honest:,} honest payments. FN is (1 − TPR) times the {frauds:,} "
            "frauds.",
        ],
        steps=[
            Step("honest payments", honest),
            Step("strict: false alarms", fp["strict"]),
            Step("strict: misses", fn["strict"]),
            Step("loose: false alarms", fp["loose"]),
            Step("loose: misses", fn["loose"]),
        ],
        working=f"""
            Strict has {fp["strict"]:,} false alarms and {fn["strict"]} misses: {sums["strict"]}.
            Loose has {fp["loose"]:,} and {fn["loose"]}: {sums["loose"]}. J prefers {larger},
            {j[larger]:.2f} to {j[smaller]:.2f}, and that choice costs £{abs(extra):,}
            {"more" if extra > 0 else "less, though J never saw the prices"}.
        """,
        mistakes=[
            Mistake(
                "false alarms drawn from everyone",
                each(cost, payments),
                "You applied FPR to all the payments, but only honest ones can be false alarms.",
            ),
            Mistake(
                "both errors drawn from everyone",
                each(cost, payments, payments),
                "You applied both rates to all the payments. Each is a share of its own class.",
            ),
            Mistake(
                "prevalence ignored",
                each(cost, payments // 2, payments // 2),
                f"Those would be the costs if half the payments were fraud. Only {percent}% are.",
            ),
            Mistake(
                "caught frauds charged as misses",
                each(lambda fp, fn: cost(fp, frauds - fn)),
                "You charged for the frauds that were caught. The misses are the share 1 − TPR.",
            ),
            Mistake(
                "cleared payments charged",
                each(lambda fp, fn: cost(honest - fp, fn)),
                "You charged for the honest payments that were cleared. FPR is the share flagged.",
            ),
            Mistake(
                "every flag charged",
                each(lambda fp, fn: cost(fp + frauds - fn, fn)),
                f"You charged £{check} for the frauds that were caught too. Those checks are not "
                "wasted.",
            ),
            Mistake(
                "costs swapped",
                each(lambda fp, fn: cost(fn, fp)),
                f"Each error is charged at the other's price. It is the missed fraud that loses "
                f"£{loss}.",
            ),
            Mistake(
                "only misses charged",
                each(lambda fp, fn: cost(0, fn)),
                "That is what the misses cost. Add the false alarms' cost.",
            ),
            Mistake(
                "only false alarms charged",
                each(lambda fp, fn: cost(fp, 0)),
                "That is what the false alarms cost. Add the misses' cost.",
            ),
            Mistake(
                "errors not priced",
                each(lambda fp, fn: fp + fn),
                "Those are the numbers of errors. Multiply each kind by its price.",
            ),
            Mistake(
                "costs put on rates",
                each(lambda fp, fn: cost(fp, fn) / 100, 100, 100),
                "You put the costs on the rates. A cost is paid for each payment, so turn the rates "
                "into counts first.",
            ),
            Mistake(
                "the cost of one payment",
                each(lambda fp, fn: cost(fp, fn) / payments),
                f"That is the mean cost of one payment. Give the total for all {payments:,}.",
            ),
            Mistake(
                "the cost of 1,000 payments",
                each(lambda fp, fn: 1000 * cost(fp, fn) / payments),
                f"That is the cost of 1,000 payments. Give the total for all {payments:,}.",
            ),
            Mistake(
                "J taken to follow cost" if extra > 0 else "the smaller J",
                {"larger_j": smaller},
                "J knows nothing of costs or prevalence. Work out TPR − FPR for each setting.",
            ),
            Mistake(
                "J for its owner",
                {"larger_j": str(j[larger])},
                "That is the larger J. Give the name of the setting that has it.",
            ),
        ],
        also_right=[
            {
                "strict": f"{costs['strict']:,}",
                "loose": 1.0 * costs["loose"],
                "larger_J": larger.title(),
            }
        ],
    )


def draw_desk(rng: Random) -> tuple[int, int, int, int, Setting, Setting]:
    """Every count is whole, and the Js are well apart. Half the time, the larger J costs more."""
    misleads = rng.random() < 0.5
    while True:
        percent, check = rng.randint(1, 5), rng.randint(2, 5)
        loss = rng.choice([50, 100, 200, 300])
        strict = rng.choice([1, 2, 3, 5]), rng.randrange(60, 81, 5)
        loose = rng.choice([10, 15, 20, 25, 30]), rng.randrange(85, 96, 5)
        alarms, catches = loose[0] - strict[0], loose[1] - strict[1]
        extra = check * alarms * (100 - percent) - loss * catches * percent
        if extra and abs(catches - alarms) >= 4 and (extra * (catches - alarms) > 0) == misleads:
            return rng.choice([10_000, 20_000]), percent, check, loss, strict, loose


FRAUD_DESK = varied(fraud_desk, 10_000, 2, 4, 100, (1, 70), (15, 95), draw=draw_desk)

Rows = dict[float, tuple[int, int]]  # TP and FP, by threshold, from the highest down

# The rows of the TSH model's sweep at which a right or a likely wrong search ends.
TSH_ROWS: Rows = {
    0.999999999999: (2, 0),
    0.8: (58, 12),
    0.5: (70, 17),
    0.474809: (72, 18),
    0.239: (93, 26),
    0.1029: (118, 59),
    0.0908: (121, 72),
    0.000238416: (151, 2992),
}


def table_of(header: str, rows: list[tuple[object, ...]]) -> str:
    """A Markdown table, indented to sit in a prompt."""
    lines = [f"| {header} |", "|---" * len(rows[0]) + "|"]
    lines += [f"| {' | '.join(map(str, row))} |" for row in rows]
    return "\n            ".join(lines)


def precision_floor(percent: int, sick: int, rows: Rows) -> Problem:
    """In its chapter this searches the real patients. Dealt again, it has a table to search."""
    precision = {(tp, fp): Fraction(tp, tp + fp) for tp, fp in rows.values()}
    floor = Fraction(percent, 100)
    tp, fp = max(row for row in precision if precision[row] >= floor)
    [threshold] = [t for t, row in rows.items() if row == (tp, fp)]

    def wrong_row(row: tuple[int, int]) -> tuple[str, str]:
        share = f"only {float(precision[row]):.0%} of the flagged are sick"
        if row == max(precision, key=precision.__getitem__):
            return "precision maximised", (
                "That makes precision as high as it can be. It need only reach the floor; the aim "
                "is to catch the sick."
            )
        if row == min(other for other in precision if other[0] >= floor * sick):
            return "the floor put on recall", (
                f"That catches at least {percent}% of the sick, which is a floor on recall. The "
                "share of the flagged who are sick is precision."
            )
        if rows == TSH_ROWS and row == rows[0.8]:
            return "the floor taken for the threshold", (
                f"That is a threshold of 0.8. The {percent}% is a floor on precision, and a lower "
                "threshold meets it too."
            )
        if precision[row] >= floor:
            return "stopped too soon", (
                f"That meets the floor, but a lower threshold also reaches {percent}%, and catches "
                "more."
            )
        return "no floor", f"At that threshold {share}. The floor is {percent}%."

    wrong_rows = {row: wrong_row(row) for row in precision if row != (tp, fp)}
    if rows == TSH_ROWS:
        model, search = "the TSH model", "Use `best_threshold` on `tsh.labels` and `tsh.scores`."
        option = f"min_precision={percent / 100}"
        hint = f"The floor is `{option}`. The result's `.counts` has `.tp` and `.fp`."
        working = f"""
            `best_threshold(tsh.labels, tsh.scores, "recall", {option}).counts`
            has TP {tp} and FP {fp}."""
    else:
        table = table_of("threshold | TP | FP", [(t, *row) for t, row in rows.items()])
        model = "a model"
        search = f"""These are its options, on patients of whom {sick} are sick.

            {table}

            Choose its threshold."""
        hint = (
            f"Work out TP / (TP + FP) for every row, and rule out those below {percent / 100:.2f}."
        )
        shares = ", ".join(f"{float(share):.3f}" for share in precision.values())
        working = f"""
            Down the table, the precisions are {shares}. Of the rows that meet the floor, the
            one at {threshold} catches the most, with TP {tp} and FP {fp}."""
    return Problem(
        name="precision_floor",
        title="a promise to the clinic",
        prompt=f"""
            The clinic will use {model} only if at least {percent}% of the patients it flags are
            sick. Within that limit it wants to catch as many as it can. {search} How many sick
            patients are caught, and with how many false alarms?
        """,
        answer={"caught": tp, "false_alarms": fp},
        hints=[
            "One metric has a floor, and the other is to be as high as it can. Which is which?",
            hint,
        ],
        steps=[
            Step("the threshold chosen", threshold),
            Step("patients flagged there", tp + fp),
            Step("the precision there", tp / (tp + fp)),
        ],
        working=f"{working} The floor holds on these patients; on new ones it may be missed.",
        mistakes=[
            *(
                Mistake(name, {"caught": row[0], "false_alarms": row[1]}, message)
                for row, (name, message) in wrong_rows.items()
            ),
            Mistake(
                "recall for the count",
                {"caught": tp / sick},
                "That is the recall. Give the number of patients, which is TP.",
            ),
            Mistake(
                "everyone flagged",
                {"caught": tp + fp},
                "That is everyone who is flagged. Only the sick among them are caught.",
            ),
            Mistake(
                "misses for false alarms",
                {"false_alarms": sick - tp},
                "That is the number of the sick who are missed. A false alarm is a healthy patient "
                "who is flagged.",
            ),
            Mistake(
                "a share for the count",
                {"false_alarms": fp / (tp + fp)},
                "That is the share of the flags that are false. Give their number, which is FP.",
            ),
        ],
        also_right=[{"Caught": str(tp), "false alarms": 1.0 * fp}],
    )


def draw_promise(rng: Random) -> tuple[int, int, Rows]:
    """No precision is near the floor, and a floor on recall picks a row that breaks the promise."""
    passing = rng.randint(2, 5)
    while True:
        percent, sick = rng.choice([60, 70, 75, 80]), rng.choice([50, 60, 80, 100])
        tps = sorted(rng.sample(range(sick // 5, sick, 2), 6))
        few, many = range(1, sick // 4), range(sick // 4, sick)
        fps = sorted(rng.sample(few, passing) + rng.sample(many, 6 - passing))
        gaps = [100 * tp / (tp + fp) - percent for tp, fp in zip(tps, fps, strict=True)]
        allowed = [tp for tp, gap in zip(tps, gaps, strict=True) if gap > 0]
        is_clear = min(map(abs, gaps)) >= 2 and gaps[0] > max(gaps[1:])
        if is_clear and len(allowed) == passing and allowed[-1] < percent * sick / 100 <= tps[-1]:
            rows = zip(tps, fps, strict=True)
            return percent, sick, dict(zip([0.7, 0.6, 0.5, 0.4, 0.3, 0.2], rows, strict=True))


PRECISION_FLOOR = varied(precision_floor, 80, 151, TSH_ROWS, draw=draw_promise)

Fold = tuple[float, int, int, int]  # its threshold, TP, FP and FN


def three_folds(*folds: Fold) -> Problem:
    """One threshold is so far from the others that the mean lies beyond them both."""

    def f1_of(tp: int, fp: int, fn: int) -> float:
        return 2 * tp / (2 * tp + fp + fn)

    thresholds, counts = [fold[0] for fold in folds], [fold[1:] for fold in folds]
    tp, fp, fn = map(sum, zip(*counts, strict=True))
    middle, scores = median(thresholds), [f1_of(*fold) for fold in counts]
    odd = max(thresholds, key=lambda threshold: abs(threshold - middle))
    luckiest = thresholds[scores.index(max(scores))]
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    mean_precision = mean(tp / (tp + fp) for tp, fp, _ in counts)
    others = [fold[1:] for fold in folds if fold[0] != odd]

    def one_fold(threshold: float) -> Mistake:
        if threshold == luckiest:
            name, message = (
                "the best fold's threshold",
                (
                    "That is the threshold of the fold that did best. Picking it for that is tuning on "
                    "the held-out cases all over again."
                ),
            )
        elif threshold == thresholds[1]:
            name, message = (
                "the middle row for the median",
                ("That is the middle row. Sort the thresholds before you take the middle one."),
            )
        else:
            end = "highest" if threshold > middle else "lowest"
            name, message = (
                f"the {end} threshold",
                (f"That is the {end} of the three. Use one that is typical of them."),
            )
        return Mistake(name, {"threshold": threshold}, message)

    rows: list[tuple[object, ...]] = [
        (i, f"{t:.2f}", *rest) for i, (t, *rest) in enumerate(folds, 1)
    ]
    return Problem(
        name="three_folds",
        title="three folds on paper",
        prompt=f"""
            Each row gives a threshold that was tuned without that fold, and what it then did on it.

            {table_of("fold | threshold | TP | FP | FN", rows)}

            Combine them as `out_of_fold_threshold` does. Which threshold do you use, and what F1 do
            you report?
        """,
        answer={"threshold": middle, "f1": f1_of(tp, fp, fn)},
        points=2,
        hints=[
            "One fold's threshold is far from the others. Which kind of average ignores it?",
            "Add up each column of counts first. Then F1 is 2TP / (2TP + FP + FN).",
        ],
        steps=[
            Step("TP in all folds", tp),
            Step("FP in all folds", fp),
            Step("FN in all folds", fn),
        ],
        from_counts=lambda tp, fp, fn: {"f1": f1_of(tp, fp, fn)},
        working=f"""
            The median threshold is {middle:.2f}. Together the folds have TP {tp}, FP {fp} and FN
            {fn}, so F1 is {2 * tp}/{2 * tp + fp + fn} = {f1_of(tp, fp, fn):.3f}.
        """,
        mistakes=[
            Mistake(
                "the mean threshold",
                {"threshold": mean(thresholds)},
                "That is the mean, which one odd fold has dragged "
                f"{'above' if odd > middle else 'below'} both of the others.",
            ),
            *(one_fold(threshold) for threshold in thresholds if threshold != middle),
            Mistake(
                "the odd threshold dropped",
                {"threshold": (sum(thresholds) - odd) / 2},
                "That is the mean of the two that are close. No fold need be dropped: one kind of "
                "average is not moved by an odd value.",
            ),
            Mistake(
                "the mean of the folds' F1",
                {"f1": mean(scores)},
                "That is the mean of three values of F1, each from few cases. Pool the counts, and "
                "work out F1 once.",
            ),
            Mistake(
                "the median of the folds' F1",
                {"f1": median(scores)},
                "That is one fold's F1, the middle of the three. Every case should count in the "
                "estimate, so pool the counts.",
            ),
            Mistake(
                "the best fold's F1",
                {"f1": max(scores)},
                "That is the luckiest fold alone. Every case should count in the estimate.",
            ),
            Mistake(
                "the worst fold's F1",
                {"f1": min(scores)},
                "That is the unluckiest fold alone. Every case should count in the estimate.",
            ),
            Mistake(
                "recall for F1",
                {"f1": recall},
                "That is the pooled recall. F1 counts the false alarms too.",
            ),
            Mistake(
                "precision for F1",
                {"f1": precision},
                "That is the pooled precision. F1 counts the misses too.",
            ),
            Mistake(
                "the odd fold dropped",
                {"f1": f1_of(*map(sum, zip(*others, strict=True)))},
                "That F1 leaves out the odd fold. Tuning can go astray like that, so its cases "
                "belong in the estimate.",
            ),
            Mistake(
                "F1 of the mean rates",
                {"f1": 2 * mean_precision * recall / (mean_precision + recall)},
                "That is the F1 of the folds' mean precision and mean recall. Pool the counts, and "
                "not the rates.",
            ),
            Mistake(
                "the plain mean for F1",
                {"f1": (precision + recall) / 2},
                "That equals the plain mean of the pooled precision and recall, and F1 is their "
                "harmonic mean. If you used F1's formula, add up the columns again.",
            ),
            Mistake(
                "TP not doubled",
                {"f1": tp / (tp + fp + fn)},
                "That is TP / (TP + FP + FN). In F1, TP counts twice, above and below.",
            ),
        ],
        also_right=[
            {"threshold": f"{middle:.2f}", "F1": f"{2 * tp}/{2 * tp + fp + fn}"},
            {"threshold": middle, "f1": round(f1_of(tp, fp, fn), 2)},
        ],
    )


def draw_folds(rng: Random) -> tuple[Fold, ...]:
    """Each fold has as many positives, and a higher threshold flags fewer cases."""
    positives, low = rng.choice([10, 12, 15]), rng.randrange(10, 27, 2)
    near, far = rng.choice([4, 6, 8]), rng.randrange(34, 49, 2)
    if rng.random() < 0.5:
        hundredths = [low, low + near, low + far]
        fps = [rng.randint(7, 14), rng.randint(5, 12), rng.randint(0, 2)]
        tps = [positives - rng.randint(1, 2), positives - rng.randint(2, 4), rng.randint(1, 3)]
    else:
        hundredths = [low, low + far - near, low + far]
        fps = [rng.randint(18, 30), rng.randint(2, 6), rng.randint(1, 4)]
        tps = [
            positives - 1,
            positives // 2 + rng.randint(0, 2),
            positives // 2 - rng.randint(0, 2),
        ]
    folds = [
        (h / 100, tp, fp, positives - tp) for h, tp, fp in zip(hundredths, tps, fps, strict=True)
    ]
    return tuple(rng.sample(folds, 3))


THREE_FOLDS = varied(
    three_folds, (0.20, 8, 12, 2), (0.62, 1, 0, 9), (0.14, 9, 8, 1), draw=draw_folds
)

EXERCISES = [YOUDEN_TIES, FRAUD_DESK, CHEAPEST_THRESHOLD, PRECISION_FLOOR, THREE_FOLDS]

QUESTIONS = [
    Question(
        "You tune a model's threshold, and its F1 rises from 0.20 to 0.48. What has its AUC done?",
        Option("Stayed the same", "Tuning picks a point on the curve. The curve does not move."),
        [
            Option("Risen in step with F1", "AUC comes from the ranking, which is untouched."),
            Option("Fallen, as FPR is up", "FPR rose at your point, but AUC covers every point."),
            Option("Risen a little", "AUC involves no threshold, so it cannot change at all."),
        ],
    ),
    Question(
        "A miss and a false alarm cost the same, and 1% of cases are positive. Which rule finds "
        "the cheapest threshold?",
        Option(
            "The best accuracy",
            "With equal costs the total is the number of errors, which is what accuracy counts.",
        ),
        [
            Option("The largest J", "J treats a miss here as if it cost 99 false alarms."),
            Option(
                "The point nearest the corner",
                "Distance works on rates, so it forgets that negatives are 99 times as many.",
            ),
            Option("The best F1", "F1 is a ratio with TP in it, not a count of the errors."),
        ],
    ),
    Question(
        "A disease becomes ten times rarer. The scores of the sick and of the healthy look as they "
        "did, and the costs are unchanged. Where does the cheapest threshold tend to go?",
        Option(
            "Up, to flag fewer people",
            "Each step down now brings as many false alarms as before, for a tenth of the catches.",
        ),
        [
            Option(
                "Down, to find the few who are left",
                "That buys fewer catches than before, for as many false alarms.",
            ),
            Option(
                "Nowhere: the ROC curve is the same",
                "The curve is the same, but the price of each point on it is not.",
            ),
            Option("To 0.5", "Nothing draws it to 0.5. It follows the costs and the prevalence."),
        ],
    ),
    Question(
        "A colleague tries every threshold on 200 test cases, 12 of them positive, and reports the "
        "best F1, 0.71. The model never trained on them. What do you expect on new cases?",
        Option(
            "Probably less than 0.71",
            "The threshold was fitted to the luck of 12 positives, and the luck will not repeat.",
        ),
        [
            Option(
                "About 0.71, as the model never saw them",
                "The model did not see them, but the search for a threshold did.",
            ),
            Option(
                "At least 0.71, as the search was exact",
                "An exact search finds the best for these cases, and fits their noise exactly too.",
            ),
            Option(
                "More than 0.71, given a larger sample",
                "A larger sample measures the threshold better. It does not improve it.",
            ),
        ],
    ),
    Question(
        "A regulator demands recall of at least 0.95, and each false alarm costs you money. "
        "What do you search for?",
        Option(
            "The best precision, with a floor on recall",
            "The demand is a limit to meet. Within it, you want your flags to be right.",
        ),
        [
            Option("The best recall", "Recall 1 may take far more false alarms than 0.95 does."),
            Option("The best F2", "F2 leans towards recall, but promises no particular level."),
            Option(
                "The best recall, with a floor of 0.95 on precision",
                "That guarantees the wrong metric. Recall could end up anywhere.",
            ),
        ],
    ),
]

CARDS = [
    Card(
        "Which thresholds must you try, to be sure of finding the best?",
        "Each distinct score, and one above them all. Nothing changes in between.",
    ),
    Card(
        "Besides a ROC point, what do you need to work out its expected cost?",
        "The cost of a false alarm, the cost of a miss, and the prevalence.",
    ),
    Card(
        "What costs does Youden's J assume?",
        "That a miss costs as many false alarms as there are negatives for each positive.",
    ),
    Card(
        "Why is the best F1 found by tuning too high?",
        "The threshold was chosen for doing well on those very cases, and part of that was luck.",
    ),
    Card(
        "How do you tune a threshold out of fold?",
        "Tune without one fold and judge on it, in turn. Report the pooled counts, and use the "
        "median threshold.",
    ),
]
