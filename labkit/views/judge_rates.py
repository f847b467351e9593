"""Ways to estimate the true rate from a judge, side by side. `judging` offers these views."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labkit.display import palette
from labkit.display.charts import Line, Plot, Points, guide
from labkit.display.figure import Figure
from labkit.display.prose import Note
from labkit.display.tables import Table, table
from labkit.display.text import percent
from labkit.metrics import Counts, Interval, bootstrap_values, estimate_rate
from labkit.metrics.arithmetic import quantiles
from labkit.metrics.inputs.arrays import as_labels
from labkit.metrics.inputs.classes import Label, is_positive
from labkit.samples import checks

RESAMPLES = 1000


@dataclass(frozen=True, repr=False)
class TableWithAdvice(Table):
    advice: str = ""  # Markdown, shown under the table

    def html(self) -> str:
        return super().html() + Note(self.advice, "none").html()

    def text(self, width: int) -> str:
        return f"{super().text(width)}\n\n{Note(self.advice, 'none').text(width)}"


def compare_rates(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    new_pred: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    new_groups: ArrayLike | None = None,
    pos_label: Label = None,
) -> Table:
    """The share of `new_pred` that is flagged, and two estimates of the true rate behind it.

    The judge said `y_pred` on the checked cases. The row "weighted" is `estimate_rate`, and the
    row "corrected" is Rogan and Gladen's correction. A note says which of them to trust.
    """
    given = {"y_true": y_true, "y_pred": y_pred, "new_pred": new_pred}
    truth, verdicts, new = (
        is_positive(as_labels(own, name), pos_label) for name, own in given.items()
    )
    check = Counts.from_labels(truth, verdicts)
    share, checked_share = float(new.mean()), float(verdicts.mean())

    # With the flags given as the truth, the "prevalence" is the share that is flagged.
    shares = _resampled(new, new, "prevalence", new_groups, seed=1)
    checked_shares = _resampled(verdicts, verdicts, "prevalence", groups, seed=0)
    low, high = quantiles(checked_shares - shares, [0.025, 0.975])
    shares_differ = not low <= 0 <= high
    was_drawn_by_verdict = shares_differ and abs(2 * check.flagged - check.total) <= 1

    rates = {"flagged": Interval(share, *middle_95(shares))}
    if not was_drawn_by_verdict:
        _require_a_useful_judge(check)
        # One seed gives recall and FPR the same resamples.
        recalls = _resampled(truth, verdicts, "recall", groups, seed=0)
        fprs = _resampled(truth, verdicts, "fpr", groups, seed=0)
        estimate = float(checks.rogan_gladen(share, check.recall, check.fpr))
        ends = middle_95(checks.rogan_gladen(shares, recalls, fprs))
        rates["corrected"] = Interval(estimate, *ends)
    rates["weighted"] = estimate_rate(truth, verdicts, new, groups=groups, all_groups=new_groups)

    if was_drawn_by_verdict:
        advice = (
            "Half of the checked cases are flagged, so they seem to have been drawn by verdict. "
            "Use **weighted**. Rogan and Gladen's correction is left out, because such a check "
            "gives the wrong recall and FPR."
        )
    elif shares_differ:
        advice = (
            f"The judge flags {percent(checked_share)} of the checked cases but {percent(share)} "
            "of the new ones. So the check is not a random sample of the new cases, and only one "
            "of the two estimates applies. If the check was drawn by verdict, use **weighted**. If "
            "it was drawn from cases with another prevalence, or by true label, use **corrected**."
        )
    else:
        advice = "If the check was drawn at random from these same cases, use **weighted**."
    parts = ("estimate", "low", "high")
    columns = {part: [getattr(rate, part) for rate in rates.values()] for part in parts}
    plain = table({"": rates, **columns})
    return TableWithAdvice(plain.header, plain.rows, "Share of the new cases", advice=advice)


def compare_estimates(pile: Counts, size: int, *, by_verdict: bool = False, seed: int = 0) -> Table:
    """Over many checks of `size` cases: each method's mean, and its root mean squared error."""
    found = checks.estimates(pile, size, by_verdict=by_verdict, seed=seed)
    errors = [np.sqrt(np.nanmean((own - pile.prevalence) ** 2)) for own in found.values()]
    columns = {"mean": [np.nanmean(own) for own in found.values()], "typical error": errors}
    return table({"": found, **columns}, title=f"Estimates of a true rate of {pile.prevalence:.3f}")


def draw_estimates(pile: Counts, size: int, *, by_verdict: bool = False, seed: int = 0) -> Figure:
    """Where each method's estimates fall, over many checks of `size` cases."""
    found = checks.estimates(pile, size, by_verdict=by_verdict, seed=seed)
    top = len(found) + 0.7
    marks: list[Line | Points] = [guide([pile.prevalence] * 2, [0.5, top], "the true rate")]
    highest = pile.prevalence
    for index, (name, own) in enumerate(found.items()):
        row, color = len(found) - index, palette.SERIES[index]
        low, high = middle_95(own)
        highest = max(highest, high)
        marks.append(Line([low, high], [row, row], name, color))
        marks.append(Points([np.nanmean(own)], [row], color=color))
    plot = Plot(
        marks,
        xlabel="estimate of the true rate",
        ylabel="method",
        xlim=(0, min(1.1 * highest, 1)),
        ylim=(0.5, top),
        yticks={len(found) - index: name for index, name in enumerate(found)},
    )
    errors = {name: np.nanmean((own - pile.prevalence) ** 2) for name, own in found.items()}
    best, worst = min(errors, key=errors.__getitem__), max(errors, key=errors.__getitem__)
    drawn = "by verdict" if by_verdict else "at random"
    return Figure(
        f'With {size:,} cases drawn {drawn}, "{best}" stays closest to the truth, and "{worst}" '
        "strays furthest",
        "One horizontal line for each method, which covers the middle 95% of its estimates. The "
        "dot is their mean, and the upright line is the true rate.",
        [plot],
    )


def middle_95(rates: NDArray[np.float64]) -> tuple[float, float]:
    """The ends of the middle 95%. A NaN counts as 0 for the low end, and as 1 for the high end."""
    [low] = quantiles(np.nan_to_num(rates, nan=0), [0.025]).tolist()
    [high] = quantiles(np.nan_to_num(rates, nan=1), [0.975]).tolist()
    return low, high


def _resampled(
    truth: ArrayLike, flags: ArrayLike, rate: str, groups: ArrayLike | None, seed: int
) -> NDArray[np.float64]:
    # With no groups, the bootstrap keeps the size of each class fixed, so the share flagged
    # could never vary. Making each case a group of its own lets it vary.
    if groups is None:
        groups = np.arange(np.size(flags))
    return bootstrap_values(
        truth, flags, rate, RESAMPLES, seed, threshold=1, groups=groups, progress=False
    )


def _require_a_useful_judge(check: Counts) -> None:
    if not (check.positives and check.negatives):
        raise ValueError("The check needs both classes in y_true, to measure recall and FPR.")
    if check.recall <= check.fpr:
        raise ValueError(
            f"The judge's recall, {check.recall:.3f}, is not above its FPR, {check.fpr:.3f}. It "
            "does no better than guessing, so its rate cannot be corrected."
        )
