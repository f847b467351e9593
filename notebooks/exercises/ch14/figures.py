"""What a case comes to, with and without its repair, and how far a sound method may stray."""

from dataclasses import dataclass

from labkit import Counts, wilson_interval
from labkit.practice.definitions import Between
from labkit.samples.case_plans import TOP, Patients, Plan


@dataclass(frozen=True)
class Figures:
    """The results of flagging one band of scores, and all the bands above it."""

    threshold: float
    counts: Counts
    cost: float  # per patient
    floor: float  # the low end of recall's 95% interval

    def accepted(self) -> dict[str, Between]:
        """The range of right answers for each part.

        The ranges reach further on the cautious side, because sound methods such as tuning out of
        fold tend to promise less.
        """
        margin = self.counts.recall - self.floor
        return {
            "threshold": around(self.threshold, 0.02, 0.035),
            "cost": around(self.cost, 0.1 * self.cost, 0.35 * self.cost),
            "recall": around(self.floor, 0.04 + margin, 0.4 * margin),
        }

    def roughly(self) -> dict[str, Between]:
        """Loose ranges, for recognising a mistake that leads to these figures."""
        return {
            "threshold": around(self.threshold, 0.1, 0.1),
            "cost": around(self.cost, 0.15 * self.cost, 0.25 * self.cost),
            "recall": around(self.floor, 0.07, 0.07),
        }


def repaired(plan: Plan, band: int) -> Figures:
    """The figures once the file's fault has been allowed for."""
    counts = _counts([plan.sound], band, rows_each=1)
    in_use = Counts.from_rates(tpr=counts.recall, fpr=counts.fpr, prevalence=plan.percent / 100)
    return _figures(plan, band, counts, in_use)


def as_it_stands(plan: Plan, band: int) -> Figures:
    counts = _counts(plan.everyone, band, plan.rows_each)
    return _figures(plan, band, counts, counts)


def naive(plan: Plan) -> Figures:
    """Tuned and judged on the file as it stands."""
    return min((as_it_stands(plan, band) for band in (1, 2, 3)), key=lambda each: each.cost)


def around(value: float, below: float, above: float) -> Between:
    low, high = (float(f"{end:.3g}") for end in (value - below, value + above))
    return Between(low, high, best=value)


def _counts(groups: list[Patients], band: int, rows_each: int) -> Counts:
    return Counts(
        tp=rows_each * sum(sum(group.sick[band:]) for group in groups),
        fp=rows_each * sum(sum(group.healthy[band:]) for group in groups),
        fn=rows_each * sum(sum(group.sick[:band]) for group in groups),
        tn=rows_each * sum(sum(group.healthy[:band]) for group in groups),
    )


def _figures(plan: Plan, band: int, counts: Counts, costed: Counts) -> Figures:
    cost = costed.cost(cost_fp=plan.cost_fp, cost_fn=plan.cost_fn) / costed.total
    floor = wilson_interval(counts.tp, counts.positives).low
    return Figures(plan.edges[band] / TOP, counts, float(cost), float(floor))
