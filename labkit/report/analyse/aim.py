"""What the user wants a threshold for, and the prevalence that it will meet."""

from dataclasses import dataclass
from typing import Any

from labkit.metrics import Counts

LOWEST_PREVALENCE = 1e-9  # nearer to 0 or 1 than this, rounding could decide which threshold wins


@dataclass(frozen=True)
class Aim:
    """What the threshold is for. With nothing given, it is the best F1 at the file's prevalence."""

    cost_fp: float | None = None
    cost_fn: float | None = None
    min_recall: float | None = None
    min_precision: float | None = None
    max_flagged: float | None = None
    prevalence: float | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is None:
                continue
            option = f"--{name.replace('_', '-')} (in Python, {name}=)"
            if name.startswith("cost") and not 0 < value <= 1e15:
                raise ValueError(f"{option} must be above 0 and at most 1e15, not {value:g}.")
            if name.startswith("min") and not 0 < value <= 1:
                raise ValueError(f"{option} must be above 0 and at most 1, not {value:g}.")
            if name == "max_flagged" and not 0 < value <= 1:
                raise ValueError(
                    f"{option} is a share of the cases, above 0 and at most 1, not {value:g}. "
                    "For a queue of 200 among 10,000 cases, give 0.02."
                )
            if name == "prevalence" and not LOWEST_PREVALENCE <= value <= 1 - LOWEST_PREVALENCE:
                raise ValueError(
                    f"{option} is the share of positives, between {LOWEST_PREVALENCE:g} and just "
                    f"under 1, not {value:g}. For 5 in 1,000, give 0.005."
                )

    @property
    def objective(self) -> str:
        """The metric to optimise. With one floor, it is the rate that has no floor."""
        if self.cost_fp or self.cost_fn:
            return "cost"
        if self.min_recall and self.min_precision:
            return "f1"
        if self.min_recall:
            return "precision"
        if self.min_precision or self.max_flagged:
            return "recall"
        return "f1"

    @property
    def costs(self) -> tuple[float, float]:
        """The cost of a false alarm and of a miss. One that is not given is 1."""
        return self.cost_fp or 1, self.cost_fn or 1

    @property
    def has_floor(self) -> bool:
        return bool(self.min_recall or self.min_precision)

    @property
    def has_limit(self) -> bool:
        """Whether a floor or a cap rules out some thresholds."""
        return self.has_floor or self.max_flagged is not None

    @property
    def is_stated(self) -> bool:
        """Whether the user has said what the threshold is for."""
        return self.has_limit or self.objective == "cost"

    def in_use(self, counts: Counts) -> Counts:
        """The counts at the prevalence in use. If none was given, they stay as they are."""
        if self.prevalence is None:
            return counts
        return counts.at_prevalence(self.prevalence)

    def objective_value(self, counts: Counts) -> Any:
        """The objective's value in use, for counts from the file. A cost is given per case."""
        counts = self.in_use(counts)
        if self.objective == "cost":
            return counts.cost(*self.costs) / counts.total
        return getattr(counts, self.objective)
