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
from labkit.report.analyse.threshold_faults import fault_of_flags, fault_of_threshold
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
    accuracy_at_half: Accuracy | None  # None unless the scores are probabilities
    tuning: Tuning | None  # None if the user gave a threshold
    deployed: Deployed | None  # None if the threshold was tuned
    calibration: Calibration | None  # None unless the scores are probabilities
    fault: str | None  # why its decisions can pass no gate. See threshold_faults.py.

    @property
    def threshold(self) -> float | None:
        """The threshold that the report names: the user's own, or the one that it advises."""
        if self.deployed:
            return self.deployed.threshold
        return self.tuning.threshold if self.tuning else None

    @property
    def results(self) -> DecisionMetrics | None:
        """The results at the model's threshold. None if tuning gave no results out of fold."""
        return self.tuning.out_of_fold if self.tuning else self.deployed


@dataclass(frozen=True)
class Flags:
    """Which rows a model flags."""

    judged: Array  # the flags behind its results: out of fold, or at the user's threshold
    advised: Array | None = None  # the flags at the tuned threshold, if there is one


def judge_scores(
    data: Predictions, name: str, aim: Aim, threshold: float | None, seed: int
) -> tuple[Model, Flags | None]:
    """Without a `threshold`, one is tuned. The flags are None if the model has no `results`."""
    scores = data.scores[name]
    verdict, auc, average_precision = judge_ranking(
        data.labels == 1, scores, data.groups, aim.prevalence
    )
    steps = sweep(data.labels, scores)
    distinct_scores = steps.thresholds[1:]  # the first threshold is infinity

    tuning = deployed = flags = fault = None
    if threshold is None:
        tuning, flagged_out_of_fold = tune(data, scores, steps, aim, seed)
        if flagged_out_of_fold is not None:
            advised = scores >= tuning.threshold
            flags = Flags(judged=flagged_out_of_fold, advised=advised)
            fault = fault_of_flags(advised) or fault_of_flags(flagged_out_of_fold)
    else:
        flags = Flags(judged=scores >= threshold)
        results = judge_flags(data, flags.judged, aim, seed)
        deployed = Deployed(**vars(results), threshold=threshold)
        fault = fault_of_threshold(data.labels, scores, threshold)

    accuracy_at_half = calibration = None
    if _look_like_probabilities(distinct_scores) and name not in data.doubtful:
        accuracy_at_half = accuracy(tally_of(data, scores >= 0.5), data.classes, aim.prevalence)
        calibration = judge_calibration(data.labels, scores, data.groups, aim.prevalence)
    model = Model(
        name=name,
        verdict=verdict,
        auc=auc,
        average_precision=average_precision,
        distinct_scores=len(distinct_scores),
        accuracy_at_half=accuracy_at_half,
        tuning=tuning,
        deployed=deployed,
        calibration=calibration,
        fault=fault,
    )
    return model, flags


def _look_like_probabilities(distinct_scores: Array) -> bool:
    """Scores from 0 to 1 do, unless they are all exactly 0 or 1. Those are predicted labels."""
    if len(distinct_scores) <= 2 and set(distinct_scores.tolist()) <= {0, 1}:
        return False
    return bool(distinct_scores.min() >= 0 and distinct_scores.max() <= 1)
