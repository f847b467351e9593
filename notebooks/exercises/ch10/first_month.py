"""Exercise 10.5: the first month."""

from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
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
        """A mistake in the first wrong part, another in the first two wrong parts, and so on."""
        made = {"flagged": round(flags), "cost": round(total), "cheaper": total < rival}
        parts = [part for part in made if made[part] != answer[part]]
        mistakes = []
        wrong_so_far: dict[str, float] = {}
        for part in parts:
            ending = knock_on[part] if wrong_so_far else ""
            wrong_so_far[part] = made[part]
            mistakes.append(Mistake(name, dict(wrong_so_far), message + ending))
        return mistakes

    def with_alarms(name: str, count: float, message: str) -> list[Mistake]:
        return wrong(name, caught + count, count + price * missed, message)

    scale = cases / (2 * each)
    outcome = (
        "the model saves money"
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

            How many cases will the model flag in a month? What will its errors cost in that month?
            Is that cheaper than having no model (`True` or `False`)?
        """,
        answer=answer,
        points=2,
        hints=[
            "Two rates stay the same at another prevalence. Which two?",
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
        # The ratio is the model's cost, divided by the cost of flagging nobody.
        if (pays and ratio < 0.9) or (not pays and ratio > 1.1):
            each, cases = rng.choice([200, 400, 500]), rng.choice([10_000, 20_000, 50_000])
            return each, each * recall // 100, each * fpr // 100, cases, percent, price


FIRST_MONTH = varied(first_month, 500, 400, 50, 20_000, 2, 5, draw=draw_month)
