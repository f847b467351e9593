"""What the user wants a threshold for."""

from dataclasses import dataclass
from typing import Any

from labkit.metrics import Counts


@dataclass(frozen=True)
class Aim:
    """What the threshold is for. With nothing given, it is the best F1."""

    cost_fp: float | None = None
    cost_fn: float | None = None
    min_recall: float | None = None
    min_precision: float | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is None:
                continue
            option = f"--{name.replace('_', '-')} (in Python, {name}=)"
            if name.startswith("cost") and not 0 < value <= 1e15:
                raise ValueError(f"{option} must be above 0 and at most 1e15, not {value:g}.")
            if name.startswith("min") and not 0 < value <= 1:
                raise ValueError(f"{option} must be above 0 and at most 1, not {value:g}.")

    @property
    def objective(self) -> str:
        """The metric to optimise. With one floor, it is the rate that has no floor."""
        if self.cost_fp or self.cost_fn:
            return "cost"
        if self.min_recall and not self.min_precision:
            return "precision"
        if self.min_precision and not self.min_recall:
            return "recall"
        return "f1"

    @property
    def costs(self) -> tuple[float, float]:
        """The cost of a false alarm and of a miss. One that is not given is 1."""
        return self.cost_fp or 1, self.cost_fn or 1

    @property
    def has_floor(self) -> bool:
        return bool(self.min_recall or self.min_precision)

    def objective_value(self, counts: Counts) -> Any:
        """The objective's value for these counts. A cost is given per case."""
        if self.objective == "cost":
            return counts.cost(*self.costs) / counts.total
        return getattr(counts, self.objective)
