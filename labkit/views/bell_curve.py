"""Where 1.96 comes from, and how Wilson's interval uses it. `uncertainty` exports both figures."""

import math

import numpy as np

from labkit.display import palette
from labkit.display.charts import Line, Plot, Points, guide, histogram
from labkit.display.figure import Figure
from labkit.metrics import wilson_interval
from labkit.metrics.inputs.options import require_whole

Z = 1.96
KEPT, RULED_OUT = palette.SERIES[0], palette.TONES["bad"]


def draw_bell(recall: float = 0.8, positives: int = 50) -> Figure:
    """The exact share of studies that measure each recall, and the bell curve that fits them."""
    require_whole("positives", positives, 1)
    if not 0 < recall < 1:
        raise ValueError(f"recall must be above 0 and below 1, not {recall!r}.")
    error = math.sqrt(recall * (1 - recall) / positives)
    caught = np.arange(positives + 1)
    shares = np.array([_chance_of(count, positives, recall) for count in caught.tolist()])
    distance = np.abs(caught / positives - recall)
    shown = distance <= 4 * error + 1 / positives
    edges = (np.r_[caught[shown], caught[shown][-1] + 1] - 0.5) / positives
    along = np.linspace(edges[0], edges[-1], 201)
    bell = np.exp(-(((along - recall) / error) ** 2) / 2) / (error * positives * math.tau**0.5)
    top = 1.3 * max(shares.max(), bell.max())
    marks = [
        histogram(edges, shares[shown], "studies", KEPT),
        Line(along, bell, "bell curve", palette.SERIES[1]),
        guide([recall - Z * error] * 2, [0, top], f"±{Z} SE", palette.INK),
        guide([recall + Z * error] * 2, [0, top], color=palette.INK),
    ]
    limits = (edges[0], edges[-1])
    return Figure(
        f"{shares[distance <= Z * error].sum():.0%} of studies land within {Z} standard errors of the "
        f"true recall, {recall:g}",
        f"The share of studies that measure each recall, on {positives:,} positives, under a bell "
        f"curve. Two vertical lines stand {Z} standard errors either side of the truth.",
        [
            Plot(
                marks,
                xlabel="measured recall",
                ylabel="share of studies",
                xlim=limits,
                ylim=(0, top),
            )
        ],
    )


def draw_wilson(successes: int = 18, trials: int = 20) -> Figure:
    """The results that each true recall could give, and which of them reach the one measured."""
    require_whole("trials", trials, 1)
    interval = wilson_interval(successes, trials)
    measured = successes / trials
    truths = np.arange(1, 20) / 20
    reach = Z * np.sqrt(truths * (1 - truths) / trials)
    kept = np.abs(measured - truths) <= reach
    bars = []
    for truth, margin, is_kept in zip(truths, reach, kept, strict=True):
        ends = np.clip([truth - margin, truth + margin], 0, 1)
        bars.append(Line([truth, truth], ends, color=KEPT if is_kept else RULED_OUT))
    dots = [
        Points(truths[which], truths[which], label, color, size=0.8)
        for which, label, color in [(kept, "kept", KEPT), (~kept, "ruled out", RULED_OUT)]
    ]
    result = guide([0, 1], [measured] * 2, "our result", palette.INK)
    return Figure(
        f"True recalls from {interval.low:.2f} to {interval.high:.2f} could have given "
        f"{successes:,} of {trials:,}",
        f"Each possible true recall has an upright bar, which reaches {Z} of its own standard errors "
        "each way. Those that touch the line of our result are kept.",
        [
            Plot(
                [result, *bars, *dots],
                xlabel="possible true recall",
                ylabel="results it could give",
            )
        ],
    )


def _chance_of(count: int, positives: int, recall: float) -> float:
    """The chance of catching exactly `count` of the positives."""
    # Work in logarithms, because the number of ways to choose them is soon too large for a float.
    ways = math.lgamma(positives + 1) - math.lgamma(count + 1) - math.lgamma(positives - count + 1)
    return math.exp(ways + count * math.log(recall) + (positives - count) * math.log(1 - recall))
