"""The real source of a metric, for a learner who has just written their own."""

import html
import inspect
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from labkit import metrics
from labkit.display.prose import Note, fenced
from labkit.display.view import View
from labkit.metrics import counts, roc, sweeps

# The main functions that each metric calls on two classes, in the order that it calls them.
STEPS: dict[object, list[Any]] = {
    metrics.f1_score: [counts.Counts.f1],
    metrics.matthews_corrcoef: [counts.Counts.mcc, counts.mcc_terms, counts.mcc_from_terms],
    metrics.roc_auc_score: [
        roc.binary_auc,
        sweeps.sweep_counts,
        sweeps.sort_by_score,
        sweeps.count_flagged,
        sweeps.running_sum,
        roc.area_under_roc,
        roc.trapezoid_area,
    ],
}


@dataclass(frozen=True, repr=False)
class Source(View):
    """A listing. In a notebook it starts folded, so that it gives away no exercise's answer."""

    name: str
    listing: Note

    def text(self, width: int) -> str:
        return self.listing.text(width)

    def html(self) -> str:
        summary = f"Show the source of <code>{html.escape(self.name)}</code>"
        style = "cursor:pointer;display:list-item"
        return (
            f'<details><summary style="{style}">{summary}</summary>{self.listing.html()}</details>'
        )


def source(metric: Callable[..., Any]) -> Source:
    """Show the code of one of labkit's functions. For those in STEPS, show their steps too."""
    parts = [_listing(function) for function in [metric, *STEPS.get(metric, [])]]
    return Source(metric.__name__, Note("\n\n".join(parts)))


def _listing(function: Any) -> str:
    function = getattr(function, "fget", function)  # the function behind a property
    code = textwrap.dedent(inspect.getsource(function)).rstrip()
    file = function.__module__.replace(".", "/")
    return f"**{function.__qualname__}**, in `{file}.py`\n\n{fenced(code)}"
