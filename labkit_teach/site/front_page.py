"""The front page: a threshold to drag, a button to start, and the contents.

Every number and sentence is worked out here, for each place where the threshold can stop.
The page's script only shows the ones for the present place.
"""

from pathlib import Path
from typing import Any

import jinja2

from labkit.display.text import counted
from labkit.metrics import Counts, sweep
from labkit.practice.course import Course, bundled
from labkit.views.key import METRIC_COLORS, OUTCOME_COLORS
from labkit_teach.site.outline import parts_of

TEMPLATE = Path(__file__).with_name("assets") / "index.md.jinja"

# A made-up example. The scores from 0 to 1 are cut into columns of equal width, and these are the
# numbers of payments in each column.
HONEST = (7, 11, 14, 16, 16, 16, 15, 15, 14, 13, 12, 10, 8, 7, 5, 4, 3, 2, 1, 0, 1, 0, 0, 0, 0)
FRAUDS = (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1, 2, 0, 1, 1, 1, 0)
COLUMNS = len(HONEST)
FIRST_STOP = 15  # both metrics are high here, so a drag to the right shows them part


def front_page(course: Course) -> str:
    templates = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    return templates.from_string(TEMPLATE.read_text("utf-8")).render(
        parts=parts_of(course),
        has_whole_course=set(bundled().chapter_names()) <= set(course.chapter_names()),
        honest=HONEST,
        frauds=FRAUDS,
        stops=threshold_stops(),
        first_stop=FIRST_STOP,
        colors=OUTCOME_COLORS | {name: METRIC_COLORS[name] for name in ("accuracy", "recall")},
    )


def threshold_stops() -> list[dict[str, Any]]:
    """What the page shows with the threshold at each edge of a column, from left to right."""
    labels, scores = [], []
    for label, heights in enumerate([HONEST, FRAUDS]):
        for column, height in enumerate(heights):
            labels += [label] * height
            scores += [(column + 0.5) / COLUMNS] * height
    table = sweep(labels, scores)
    thresholds = [edge / COLUMNS for edge in range(COLUMNS + 1)]
    return [_stop(threshold, table.at(threshold)) for threshold in thresholds]


def _stop(threshold: float, counts: Counts) -> dict[str, Any]:
    accuracy = f"{counts.accuracy:.1%}"
    recall = f"{counts.recall:.0%}"
    return {
        "texts": {
            "threshold": f"{threshold:.2f}",
            "accuracy": accuracy,
            "recall": recall,
            "TN": f"{counts.tn} cleared",
            "FP": counted(int(counts.fp), "false alarm"),
            "FN": f"{counts.fn} missed",
            "TP": f"{counts.tp} caught",
            "sentence": _sentence(counts, accuracy),
        },
        "lengths": {"threshold": f"{threshold:.0%}", "accuracy": accuracy, "recall": recall},
        "spoken": f"{threshold:.2f}: accuracy {accuracy}, recall {recall}",
    }


def _sentence(counts: Counts, accuracy: str) -> str:
    caught = f"{counts.tp} of the {counts.positives} frauds"
    if counts.tp == 0:
        return f"The model catches no fraud at all, and it is still right {accuracy} of the time."
    if counts.fn == 0:
        return f"The model catches every fraud, but it also flags {counts.fp} honest payments."
    if counts.tp > counts.fn:
        return f"The model catches {caught}. Drag the line to the right, and watch both numbers."
    return f"The model catches only {caught}, but its accuracy has hardly moved."
