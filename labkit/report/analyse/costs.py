"""What a model's mistakes cost, and how much that saves against having no model."""

from dataclasses import dataclass

from labkit.metrics import Counts, Interval
from labkit.metrics.prevalence_intervals import reweight
from labkit.metrics.tally_intervals import GroupedTally
from labkit.report.analyse.aim import Aim


@dataclass(frozen=True)
class Cost:
    per_case: Interval
    baseline: float
    baseline_rule: str  # the cheapest allowed rule: "nobody", "everybody" or "a random sample"
    saving: Interval


def judge_cost(tally: GroupedTally, aim: Aim) -> Cost:
    cost_fp, cost_fn = aim.costs
    counts = aim.in_use(tally.counts[1])
    share = _share_to_flag_with_no_model(counts, aim)
    baseline = share * cost_fp * counts.negatives + (1 - share) * cost_fn * counts.positives
    # Of the cases that the baseline does not flag, each TP saves a miss and each FP costs extra.
    # Of the cases that it does flag, each TN saves a false alarm and each FN costs extra.
    savings = {
        "tp": (1 - share) * cost_fn,
        "fp": (1 - share) * -cost_fp,
        "tn": share * cost_fp,
        "fn": share * -cost_fn,
    }
    return Cost(
        per_case=_mean_price(tally, {"fp": cost_fp, "fn": cost_fn}, aim.prevalence),
        baseline=baseline / counts.total,
        baseline_rule=rule_that_flags(share),
        saving=_mean_price(tally, savings, aim.prevalence),
    )


def rule_that_flags(share: float) -> str:
    """Whom a rule flags, if it has no model and flags this share of the cases."""
    if share == 0:
        return "nobody"
    if share == 1:
        return "everybody"
    return "a random sample"


def _share_to_flag_with_no_model(counts: Counts, aim: Aim) -> float:
    """With no model, it is cheapest to flag nobody, or else as many as are allowed."""
    cost_fp, cost_fn = aim.costs
    most = aim.max_flagged or 1
    # Flagging nobody cannot meet a recall floor, so it is no rival to a rule that does meet it.
    if aim.min_recall and most >= aim.min_recall:
        return most
    if cost_fn * counts.positives <= cost_fp * counts.negatives:
        return 0
    return most


def _mean_price(
    tally: GroupedTally, prices: dict[str, float], prevalence: float | None
) -> Interval:
    """The mean price of a case, given a price for some of "tp", "fp", "fn" and "tn"."""
    positive = tally.truth == 1
    flagged = tally.guess == 1
    if prevalence is not None:
        return reweight(tally, positive, flagged, prevalence).interval(
            lambda shares: sum(price * getattr(shares, cell) for cell, price in prices.items())
        )
    cells = {
        "tp": positive & flagged,
        "fp": ~positive & flagged,
        "fn": positive & ~flagged,
        "tn": ~positive & ~flagged,
    }
    return tally.mean(*[(price, cells[cell]) for cell, price in prices.items() if price != 0])
