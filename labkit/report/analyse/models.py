"""Judge one column of scores: its ranking, its threshold and its calibration."""

from dataclasses import dataclass

from labkit.metrics import Interval, sweep
from labkit.metrics.inputs.arrays import Array
from labkit.report.analyse.aim import Aim
from labkit.report.analyse.calibration import Calibration, judge_calibration
from labkit.report.analyse.decisions import (
    Accuracy,
    DecisionMetrics,
    accuracy,
    judge_flags,
    tally_of,
)
from labkit.report.analyse.ranking import judge_ranking
from labkit.report.analyse.tuning import Tuning, tune
from labkit.report.read.predictions import Predictions


@dataclass(frozen=True)
class Deployed(DecisionMetrics):
    threshold: float


@dataclass(frozen=True)
class Model:
    name: str
    verdict: str  # against guessing: "better", "worse", "unclear" or "too few groups"
    auc: Interval
    average_precision: Interval
    distinct_scores: int
    accuracy_at_half: Accuracy | None  # None, as is calibration, unless scores are probabilities
    tuning: Tuning | None  # a model has either this
    deployed: Deployed | None  # or this
    calibration: Calibration | None

    @property
    def results(self) -> DecisionMetrics | None:
        """None if tuning could not be judged."""
        return self.tuning.out_of_fold if self.tuning else self.deployed


def judge_scores(
    data: Predictions, name: str, aim: Aim, threshold: float | None, seed: int
) -> tuple[Model, list[Array]]:
    """Also the flags behind its results, if any, and after those the flags of a tuned threshold."""
    scores = data.scores[name]
    verdict, auc, average_precision = judge_ranking(data.labels == 1, scores, data.groups)
    steps = sweep(data.labels, scores)
    distinct = steps.thresholds[1:]
    hard_labels = len(distinct) <= 2 and set(distinct.tolist()) <= {0, 1}
    probabilities = distinct[-1] >= 0 and distinct[0] <= 1 and not hard_labels
    probabilities = probabilities and name not in data.doubtful
    tuning = deployed = None
    if threshold is None:
        tuning, held_out = tune(data, scores, steps, aim, seed)
        flags = [] if held_out is None else [held_out, scores >= tuning.threshold]
    else:
        flags = [scores >= threshold]
        deployed = Deployed(**vars(judge_flags(data, flags[0], aim, seed)), threshold=threshold)
    model = Model(
        name,
        verdict,
        auc,
        average_precision,
        len(distinct),
        accuracy(tally_of(data, scores >= 0.5), data.classes) if probabilities else None,
        tuning,
        deployed,
        judge_calibration(data.labels, scores, data.groups) if probabilities else None,
    )
    return model, flags
