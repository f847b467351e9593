"""Exercise 5.2: the fraud desk."""

from collections.abc import Callable
from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)

Setting = tuple[int, int]  # FPR and TPR, in hundredths


def fraud_desk(
    payments: int, percent: int, check: int, loss: int, strict: Setting, loose: Setting
) -> Problem:
    frauds = payments * percent // 100
    honest, settings = payments - frauds, {"strict": strict, "loose": loose}

    def at_each_setting(
        formula: Callable[[int, int], float], negatives: int = honest, positives: int = frauds
    ) -> dict[str, float]:
        """A function of FP and FN, at each setting."""
        return {
            name: formula(negatives * fpr // 100, positives * (100 - tpr) // 100)
            for name, (fpr, tpr) in settings.items()
        }

    def cost(fp: int, fn: int) -> int:
        return check * fp + loss * fn

    fp, fn, costs = (
        at_each_setting(lambda fp, fn: fp),
        at_each_setting(lambda fp, fn: fn),
        at_each_setting(cost),
    )
    j = {name: (tpr - fpr) / 100 for name, (fpr, tpr) in settings.items()}
    smaller, larger = sorted(j, key=lambda name: j[name])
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
                at_each_setting(cost, payments),
                "You applied FPR to all the payments, but only honest ones can be false alarms.",
            ),
            Mistake(
                "both errors drawn from everyone",
                at_each_setting(cost, payments, payments),
                "You applied both rates to all the payments. Each is a share of its own class.",
            ),
            Mistake(
                "prevalence ignored",
                at_each_setting(cost, payments // 2, payments // 2),
                f"Those would be the costs if half the payments were fraud. Only {percent}% are.",
            ),
            Mistake(
                "caught frauds charged as misses",
                at_each_setting(lambda fp, fn: cost(fp, frauds - fn)),
                "You charged for the frauds that were caught. The misses are the share 1 − TPR.",
            ),
            Mistake(
                "cleared payments charged",
                at_each_setting(lambda fp, fn: cost(honest - fp, fn)),
                "You charged for the honest payments that were cleared. FPR is the share flagged.",
            ),
            Mistake(
                "every flag charged",
                at_each_setting(lambda fp, fn: cost(fp + frauds - fn, fn)),
                f"You charged £{check} for the frauds that were caught too. Those checks are not "
                "wasted.",
            ),
            Mistake(
                "costs swapped",
                at_each_setting(lambda fp, fn: cost(fn, fp)),
                "You have swapped the cost of a false alarm and the cost of a miss. It is the "
                f"missed fraud that loses £{loss}.",
            ),
            Mistake(
                "only misses charged",
                at_each_setting(lambda fp, fn: cost(0, fn)),
                "That is what the misses cost. Add the false alarms' cost.",
            ),
            Mistake(
                "only false alarms charged",
                at_each_setting(lambda fp, fn: cost(fp, 0)),
                "That is what the false alarms cost. Add the misses' cost.",
            ),
            Mistake(
                "errors not priced",
                at_each_setting(lambda fp, fn: fp + fn),
                "Those are the numbers of errors. Multiply each kind by its price.",
            ),
            Mistake(
                "costs put on rates",
                at_each_setting(lambda fp, fn: cost(fp, fn) / 100, 100, 100),
                "You multiplied the costs by the rates. A cost is paid for each payment, so turn "
                "the rates into counts first.",
            ),
            Mistake(
                "the cost of one payment",
                at_each_setting(lambda fp, fn: cost(fp, fn) / payments),
                f"That is the mean cost of one payment. Give the total for all {payments:,}.",
            ),
            Mistake(
                "the cost of 1,000 payments",
                at_each_setting(lambda fp, fn: 1000 * cost(fp, fn) / payments),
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
        # From the strict setting to the loose one, these are the rises in FPR, TPR, cost and J.
        fpr_rise, tpr_rise = loose[0] - strict[0], loose[1] - strict[1]
        cost_rise = check * fpr_rise * (100 - percent) - loss * tpr_rise * percent
        j_rise = tpr_rise - fpr_rise
        larger_j_costs_more = (cost_rise > 0) == (j_rise > 0)
        if cost_rise != 0 and abs(j_rise) >= 4 and larger_j_costs_more == misleads:
            return rng.choice([10_000, 20_000]), percent, check, loss, strict, loose


FRAUD_DESK = varied(fraud_desk, 10_000, 2, 4, 100, (1, 70), (15, 95), draw=draw_desk)
