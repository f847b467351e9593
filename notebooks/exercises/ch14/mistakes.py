"""What goes wrong in a final case. No message says which fault the file has."""

from collections.abc import Iterator

from labkit.practice.definitions import Between, Mistake
from labkit.samples.case_plans import BEST_BAND, LEAK, PREVALENCE, REPEATS, SLICE, TOP, Plan

from .figures import around, as_it_stands, naive, repaired

# For each fault, the reply to a learner who suspects it when the file does not have it.
INNOCENT = {
    LEAK: "Some rows were scored after the diagnosis, so a leak was worth suspecting. But the "
    "model does no better on them than on the rest: compare the two AUCs.",
    REPEATS: "Count the different patients, and then the rows. Nobody is here twice.",
    PREVALENCE: "Work out the share of the file that is sick. It is as near to the brief's as "
    "chance allows.",
    SLICE: "One site or machine always comes last. Compare their AUCs, with intervals: none is "
    "further behind than chance explains.",
}


def mistakes_in(plan: Plan) -> list[Mistake]:
    """The mistakes whose figures, in this case, differ from the right ones and from each other."""
    right = repaired(plan, BEST_BAND).accepted()
    kept: list[Mistake] = []
    for name, parts, message in _in_the_figures(plan):
        wrong = {part: value for part, value in parts.items() if not _is_in(value, right[part])}
        if wrong and not any(_is_taken_for(wrong, earlier.wrong) for earlier in kept):
            kept.append(Mistake(name, wrong, message))
    suspects = {fault: why for fault, why in INNOCENT.items() if fault != plan.fault}
    return kept + [Mistake(f"{f} wrongly blamed", {"fault": f}, why) for f, why in suspects.items()]


def _is_in(value: float, allowed: Between) -> bool:
    return allowed.holds(value) or allowed.holds(float(f"{value:.3g}"))


def _is_taken_for(wrong: dict[str, Between], other: dict[str, Between]) -> bool:
    return wrong.keys() == other.keys() and all(_is_in(wrong[p], other[p]) for p in wrong)


def _in_the_figures(plan: Plan) -> Iterator[tuple[str, dict[str, Between], str]]:
    """Each mistake's name, figures and message. If two give the same figures, the first is used."""
    best, raw = repaired(plan, BEST_BAND), naive(plan)
    unrepaired, half_repaired = raw.roughly(), as_it_stands(plan, BEST_BAND).roughly()
    yield (
        "the default threshold",
        {"threshold": around(0.5, 0, 0)},
        "A threshold of 0.5 knows nothing of the two prices. Find the one that costs least.",
    )
    yield (
        "no margin",
        {"recall": around(best.counts.recall, 0.025, 0.02)},
        "That `recall` is about the estimate itself, and new patients will fall short of it half "
        "the time. Promise the low end of its interval.",
    )
    if raw.threshold != best.threshold:
        yield (
            "no repair",
            unrepaired,
            "That is about what the file gives as it stands, and the fault has misled you. Allow "
            "for it, in the rows that you keep or in how you weigh them. Then tune and "
            "measure again.",
        )
        yield (
            "tuned without the repair",
            repaired(plan, plan.edges.index(round(raw.threshold * TOP))).roughly(),
            "You measured with the repair, but tuned without it. The fault moves the best "
            "threshold too, so choose that again, and your figures will follow.",
        )
        yield (
            "tuned without the repair",
            {"threshold": unrepaired["threshold"]},
            "That is about the best `threshold` for the file as it stands. The fault moves it, so "
            "tune after the repair.",
        )
    yield (
        "promised the naive figure",
        {"recall": unrepaired["recall"]},
        "That `recall` is what the file seems to promise as it stands. The fault misleads you "
        "about the estimate or about its margin, so work out both with the repair.",
    )
    yield (
        "promised the naive figure",
        {"cost": unrepaired["cost"]},
        "That is the `cost` on the file as it stands, which is not what it will be in use.",
    )
    for part in "cost", "recall":
        yield (
            "promised the naive figure",
            {part: half_repaired[part]},
            f"That `{part}` is what the best threshold gives on the file as it stands. Measure it "
            "with the repair, as well as tuning with it.",
        )
    in_alarms = best.cost / plan.cost_fp
    yield (
        "cost not in pounds",
        {"cost": around(in_alarms, 0.1 * in_alarms, 0.35 * in_alarms)},
        "That `cost` counts a false alarm as 1. Give it in pounds.",
    )
    yield (
        "scores read as chances",
        {"threshold": around(plan.cost_fp / (plan.cost_fp + plan.cost_fn), 0.005, 0.005)},
        "That is the break-even chance, but these scores are not chances. Tune on the rows.",
    )
