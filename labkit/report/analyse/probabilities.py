"""Judge a probability for each of three or more classes."""

from dataclasses import dataclass

import numpy as np

from labkit.metrics import Interval, log_loss
from labkit.metrics.inputs.arrays import Array
from labkit.report.analyse.calibration import Calibration, judge_calibration
from labkit.report.analyse.ranking import judge_ranking
from labkit.report.read.predictions import Predictions


@dataclass(frozen=True)
class Probabilities:
    log_loss: float
    log_loss_baseline: float  # of giving every case the classes' shares
    auc: dict[str, Interval]  # of each class that occurs, against the rest
    calibration: Calibration  # of the highest probability, as the chance of being right


def judge_probabilities(data: Predictions, probabilities: Array) -> Probabilities:
    shares = np.bincount(data.labels) / len(data.labels)
    present = np.flatnonzero(shares)
    auc_by_class = {}
    for code in present:
        _, auc, _ = judge_ranking(data.labels == code, probabilities[:, code], data.groups)
        auc_by_class[data.classes[code]] = auc
    is_right = probabilities.argmax(axis=1) == data.labels
    return Probabilities(
        log_loss=log_loss(data.labels, probabilities, labels=range(len(data.classes))),
        log_loss_baseline=float(-shares[present] @ np.log(shares[present])),
        auc=auc_by_class,
        calibration=judge_calibration(is_right.astype(int), probabilities.max(axis=1), data.groups),
    )
