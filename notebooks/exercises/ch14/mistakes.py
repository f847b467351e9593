"""What goes wrong in a final case. No message says which fault the file has."""

import math
from collections.abc import Iterator

from labkit import wilson_interval
from labkit.practice.definitions import Between, Mistake
from labkit.samples.case_plans import BEST_BAND, LEAK, PREVALENCE, REPEATS, SLICE, TOP, Plan

from .figures import around, as_it_stands, naive, repaired

# For each fault, the reply to a learner who suspects it when the file does not have it.
INNOCENT = {
    LEAK: "Some rows were scored after the diagnosis, so a leak was worth suspecting. But the "
    "model does no better on those rows than on the others. Compare the two AUCs.",
    REPEATS: "Count the different patients, and then the rows. Nobody is here twice.",
    PREVALENCE: "Work out the share of the file's patients who are sick. It differs from the "
    "share in the brief by no more than sampling error.",
    SLICE: "Some site or machine always has the lowest AUC, even when nothing is wrong. "
    "Compare their AUCs, with intervals. The differences are no larger than sampling error.",
}


def mistakes_in(plan: Plan) -> list[Mistake]:
    """The mistakes whose figures, in this case, differ from the right ones and from each other."""
    right = repaired(plan, BEST_BAND).accepted()
    kept = list(_against_the_brief(plan))
    for name, parts, message in _in_the_figures(plan):
        wrong = {part: value for part, value in parts.items() if not _is_in(value, right[part])}
        if wrong and not any(_is_taken_for(wrong, earlier.wrong) for earlier in kept):
            kept.append(Mistake(name, wrong, message))
    suspects = {fault: why for fault, why in INNOCENT.items() if fault != plan.fault}
    return kept + [Mistake(f"{f} wrongly blamed", {"fault": f}, why) for f, why in suspects.items()]


def _against_the_brief(plan: Plan) -> Iterator[Mistake]:
    """The mistakes that can be seen without the file. Their ranges depend on the brief alone."""
    yield Mistake(
        "the default threshold",
        {"threshold": around(0.5, 0, 0)},
        "A threshold of 0.5 takes no account of the two prices. Find the one that costs least.",
        is_obvious=True,
    )
    yield Mistake(
        "scores read as chances",
        {"threshold": around(plan.cost_fp / (plan.cost_fp + plan.cost_fn), 0.005, 0.005)},
        "That `threshold` would be right if the scores were probabilities, but the brief says "
        "that they are not. Find the cheapest threshold from the rows.",
        is_obvious=True,
    )
    best = repaired(plan, BEST_BAND)
    yield Mistake(
        "the total cost",
        {"cost": Between(plan.cost_fn + 1, math.inf, best=best.cost * best.counts.total)},
        "That `cost` is more than the price of a miss, so it cannot be the cost for one patient. "
        "It looks like a total. Divide it by the number of patients that it covers.",
        is_obvious=True,
    )
    prevalence = plan.percent / 100
    without_a_model = {
        "nobody": prevalence * plan.cost_fn,
        "everybody": (1 - prevalence) * plan.cost_fp,
    }
    for flagged, cost in without_a_model.items():
        yield Mistake(
            "the cost with no model",
            {"cost": Between(cost - 0.005, cost + 0.005, best=cost)},
            f"That `cost` is what the clinic would pay with no model, if it flags {flagged}. It "
            "is a baseline. Give the cost of the model's errors at your threshold.",
            is_obvious=True,
        )


def _is_in(value: float, allowed: Between) -> bool:
    return allowed.holds(value) or allowed.holds(float(f"{value:.3g}"))


def _is_taken_for(wrong: dict[str, Between], other: dict[str, Between]) -> bool:
    return wrong.keys() == other.keys() and all(_is_in(wrong[p], other[p]) for p in wrong)


def _in_the_figures(plan: Plan) -> Iterator[tuple[str, dict[str, Between], str]]:
    """Each mistake's name, figures and message. If two give the same figures, the first is used."""
    best, raw = repaired(plan, BEST_BAND), naive(plan)
    unrepaired, half_repaired = raw.roughly(), as_it_stands(plan, BEST_BAND).roughly()
    yield (
        "no margin",
        {"recall": around(best.counts.recall, 0.025, 0.02)},
        "That `recall` is close to the estimate itself, and the true recall is below the estimate "
        "about half of the time. Promise the low end of the interval.",
    )
    high_end = wilson_interval(best.counts.tp, best.counts.positives).high
    yield (
        "the interval's high end",
        {"recall": around(high_end, 0.02, 0.01)},
        "That `recall` is close to the high end of the interval, and the true recall is very likely "
        "to be lower. A promise needs the low end.",
    )
    if raw.threshold != best.threshold:
        yield (
            "no repair",
            unrepaired,
            "Those numbers are close to what the unrepaired file gives, with the fault still in "
            "it. Repair the fault first. Then choose the threshold and measure again.",
        )
        yield (
            "tuned without the repair",
            repaired(plan, plan.edges.index(round(raw.threshold * TOP))).roughly(),
            "You repaired the fault when you measured the results, but not when you chose the "
            "threshold. The fault moves the best threshold too, so choose the threshold again. "
            "Then work out the cost and the recall at the new threshold.",
        )
        yield (
            "tuned without the repair",
            {"threshold": unrepaired["threshold"]},
            "That is close to the best `threshold` for the unrepaired file. The fault changes "
            "which threshold is best, so tune after the repair.",
        )
    yield (
        "promised the naive figure",
        {"recall": unrepaired["recall"]},
        "That `recall` is what the unrepaired file seems to promise. The fault changes the "
        "estimate or the width of its interval, so work out both again after the repair.",
    )
    yield (
        "promised the naive figure",
        {"cost": unrepaired["cost"]},
        "That is the `cost` on the unrepaired file, which is not what it will be in use.",
    )
    for part in "cost", "recall":
        yield (
            "promised the naive figure",
            {part: half_repaired[part]},
            f"That `{part}` is what the best threshold gives on the unrepaired file. Use the "
            "repair both when you tune and when you measure.",
        )
    in_alarms = best.cost / plan.cost_fp
    yield (
        "cost not in pounds",
        {"cost": around(in_alarms, 0.1 * in_alarms, 0.35 * in_alarms)},
        "That `cost` counts a false alarm as 1. Give it in pounds.",
    )
