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
from labkit.metrics.counts import Counts
from labkit.metrics.folds import stratified_folds
from labkit.metrics.multiclass import one_vs_rest
from labkit.metrics.objectives import BestThreshold
from labkit.metrics.precision_recall import f1_score, fbeta_score, precision_score, recall_score
from labkit.metrics.summary import classification_report
from labkit.metrics.sweeps import Sweep, sweep
from labkit.metrics.thresholds import OutOfFoldThreshold, best_threshold, out_of_fold_threshold
from labkit.metrics.undefined import UndefinedMetricWarning

__all__ = [
    "BestThreshold",
    "Counts",
    "OutOfFoldThreshold",
    "Sweep",
    "UndefinedMetricWarning",
    "accuracy_score",
    "balanced_accuracy_score",
    "best_threshold",
    "classification_report",
    "cohen_kappa_score",
    "confusion_matrix",
    "f1_score",
    "fbeta_score",
    "matthews_corrcoef",
    "one_vs_rest",
    "out_of_fold_threshold",
    "precision_score",
    "recall_score",
    "stratified_folds",
    "sweep",
]
