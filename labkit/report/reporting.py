"""`report`, which reads the predictions, analyses them, and returns the result to be rendered."""

import math
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from labkit.report.analyse.aim import Aim
from labkit.report.analyse.analysis import analyse
from labkit.report.analyse.gate import parse_requirement
from labkit.report.read.predictions import Predictions, load
from labkit.report.render.document import Report


def report(
    file: Any,
    *,
    truth: str | None = None,
    score: str | Sequence[str] = (),
    predicted: str | None = None,
    positive: object = None,
    decimal: str | None = None,
    cost_fp: float | None = None,
    cost_fn: float | None = None,
    min_recall: float | None = None,
    min_precision: float | None = None,
    seed: int = 0,
    probability: Sequence[str] | Mapping[Any, str] = (),
    score_of_predicted: bool = False,
    group: str | None = None,
    by: str | Sequence[str] = (),
    threshold: float | Sequence[float] | None = None,
    require: str | Sequence[str] = (),
    truth_file: Any = None,
    id: str | None = None,
    max_flagged: float | None = None,
    prevalence: float | None = None,
    tags: str | None = None,
) -> Report:
    """Judge the predictions in a file, a frame or a dict, named as for `load`, or already loaded.

    Unless you give the `threshold`, it is tuned: for the lowest cost if a cost is given (the other
    is then 1), the best precision above `min_recall`, the best recall above `min_precision` or
    within the share `max_flagged`, or else the best F1. The result has `passed` if it meets all
    that you `require`: "recall>=0.9".

    `prevalence` is the share of positives where the model will be used. Without it, the figures
    assume the share in the file.

    If a cell can hold several labels, such as "joy,anger", give their separator as `tags`.
    """
    aim = Aim(cost_fp, cost_fn, min_recall, min_precision, max_flagged, prevalence)
    if isinstance(require, str):
        require = [require]
    required = [parse_requirement(text) for text in require]
    if seed < 0:
        raise ValueError(f"The seed must be 0 or more, not {seed}.")
    default_none: dict[str, Any] = {
        "truth": truth,
        "predicted": predicted,
        "positive": positive,
        "decimal": decimal,
        "group": group,
        "truth_file": truth_file,
        "id": id,
    }
    default_empty: dict[str, Any] = {
        "score": score,
        "probability": probability,
        "by": by,
        "score_of_predicted": score_of_predicted,
    }
    if tags is not None:
        # Loaded only when needed, to spare a phone's memory.
        from labkit.report.tag_reporting import report_on_tags

        options = default_none | vars(aim) | {"threshold": threshold}
        given = {name: value for name, value in options.items() if value is not None}
        given |= {name: value for name, value in default_empty.items() if value}
        return report_on_tags(file, tags, given, required)
    if isinstance(file, Predictions):
        # `positive=0` is a real choice, so these options are compared with None.
        is_given = [option is not None for option in default_none.values()]
        if any(is_given) or any(default_empty.values()):
            raise ValueError("These predictions are loaded already. Name the columns in `load`.")
        data = file
    elif truth is None:
        raise ValueError("Name the column of true labels, with truth=.")
    else:
        data = load(file, **default_none, **default_empty)
    if (aim.is_stated or threshold is not None) and not data.scores:
        raise ValueError("Costs, floors, caps and thresholds need a column of scores.")
    if prevalence is not None:
        _require_two_classes(data)
    thresholds = {} if threshold is None else _threshold_by_model(threshold, list(data.scores), aim)
    # The metrics warn about undefined values. The report says the same in its own sentences.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return Report(data, analyse(data, aim, seed, thresholds, required))


def _require_two_classes(data: Predictions) -> None:
    option = "--prevalence (in Python, prevalence=)"
    if data.positive is None:
        raise ValueError(f"{option} needs two classes, but there are {len(data.classes):,}.")
    if data.labels.min() == data.labels.max():
        raise ValueError(f"{option} needs true cases of both classes, but the file has only one.")


def _threshold_by_model(
    threshold: float | Sequence[float], models: list[str], aim: Aim
) -> dict[str, float]:
    given = [float(each) for each in np.ravel(threshold)]
    if aim.has_floor:
        raise ValueError(
            "A floor chooses a threshold, but one is given. To test it, use "
            '--require "recall>=0.9" (in Python, require=).'
        )
    if aim.max_flagged:
        raise ValueError(
            "A cap on the share flagged chooses a threshold, but one is given. To test it, use "
            f'--require "flagged<={aim.max_flagged:g}" (in Python, require=).'
        )
    if len(given) not in (1, len(models)):
        raise ValueError(
            f"Give one threshold, or one for each score: there are {len(given)} for {len(models)}."
        )
    if not all(map(math.isfinite, given)):
        raise ValueError(f"A threshold must be a finite number, not {threshold}.")
    if len(given) == 1:
        return dict.fromkeys(models, given[0])
    return dict(zip(models, given, strict=True))
