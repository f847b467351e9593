"""Classification metrics in NumPy alone.

Two ideas carry the package. `Counts` (counts.py) holds TP, FP, FN and TN, and each binary metric
is one formula on them. The sweep (sweeps.py) sorts the scores to get the Counts at every threshold.
"""

from labkit.metrics.agreement import (
    accuracy_score,
    balanced_accuracy_score,
    cohen_kappa_score,
    confusion_matrix,
    matthews_corrcoef,
)
from labkit.metrics.areas import average_precision_score, roc_auc_score
from labkit.metrics.bootstrap import bootstrap_interval, bootstrap_values
from labkit.metrics.counts import Counts
from labkit.metrics.curves import auc, precision_recall_curve, roc_curve
from labkit.metrics.delong import AucComparison, auc_interval, compare_auc
from labkit.metrics.folds import stratified_folds
from labkit.metrics.intervals import Interval, wilson_interval
from labkit.metrics.multiclass import one_vs_rest
from labkit.metrics.objectives import BestThreshold
from labkit.metrics.precision_recall import f1_score, fbeta_score, precision_score, recall_score
from labkit.metrics.probabilities import brier_score_loss, calibration_curve, log_loss
from labkit.metrics.summary import classification_report
from labkit.metrics.sweeps import Sweep, sweep
from labkit.metrics.thresholds import OutOfFoldThreshold, best_threshold, out_of_fold_threshold
from labkit.metrics.undefined import UndefinedMetricWarning

__all__ = [
    "AucComparison",
    "BestThreshold",
    "Counts",
    "Interval",
    "OutOfFoldThreshold",
    "Sweep",
    "UndefinedMetricWarning",
    "accuracy_score",
    "auc",
    "auc_interval",
    "average_precision_score",
    "balanced_accuracy_score",
    "best_threshold",
    "bootstrap_interval",
    "bootstrap_values",
    "brier_score_loss",
    "calibration_curve",
    "classification_report",
    "cohen_kappa_score",
    "compare_auc",
    "confusion_matrix",
    "f1_score",
    "fbeta_score",
    "log_loss",
    "matthews_corrcoef",
    "one_vs_rest",
    "out_of_fold_threshold",
    "precision_recall_curve",
    "precision_score",
    "recall_score",
    "roc_auc_score",
    "roc_curve",
    "stratified_folds",
    "sweep",
    "wilson_interval",
]
