"""Classification metrics in NumPy alone, written to be read.

The package is built on two ideas.

- `Counts` holds TP, FP, FN and TN. Each binary metric is one formula on those four numbers.
- The sweep sorts the scores once, and so finds the Counts at every threshold.

Read the files in this order:

    confusion, counts, rates, label_metrics    metrics of predicted labels
    sweeps, ranking, roc, precision_recall     metrics of scores
    thresholds, objectives, folds              choosing a threshold
    multiclass, class_report, top_k            more than two classes
    multilabel                                 several labels on one case
    calibration                                scores as probabilities
    intervals, delong, bootstrap, paired       confidence intervals and tests
    groups, tally_intervals, student_t         intervals for rows that come in groups
    prevalence_intervals                       intervals at another prevalence than the data has
    true_rate                                  the true share of positives, from a judge

You can understand every metric without reading the rest:

    inputs/                     checks what a user passes, and turns it into arrays
    _fast/                      shortcuts that give the same results in less time or memory
    arithmetic                  division and sums that cope with 0/0, overflow and rounding
    undefined, zero_division    why a metric is 0/0, and what to return in its place
"""

from labkit.metrics.bootstrap import bootstrap_interval, bootstrap_values
from labkit.metrics.calibration import brier_score_loss, calibration_curve, log_loss
from labkit.metrics.class_report import classification_report
from labkit.metrics.confusion import confusion_matrix
from labkit.metrics.counts import Counts
from labkit.metrics.delong import AucComparison, auc_interval, compare_auc
from labkit.metrics.folds import stratified_folds
from labkit.metrics.intervals import Interval, wilson_interval
from labkit.metrics.label_metrics import (
    accuracy_score,
    balanced_accuracy_score,
    cohen_kappa_score,
    f1_score,
    fbeta_score,
    jaccard_score,
    matthews_corrcoef,
    precision_recall_fscore_support,
    precision_score,
    recall_score,
)
from labkit.metrics.multiclass import one_vs_rest
from labkit.metrics.multilabel import hamming_loss, multilabel_confusion_matrix
from labkit.metrics.objectives import BestThreshold
from labkit.metrics.paired import McNemarTest, difference_interval, mcnemar_test
from labkit.metrics.precision_recall import average_precision_score, precision_recall_curve
from labkit.metrics.roc import auc, det_curve, roc_auc_score, roc_curve
from labkit.metrics.sweeps import Sweep, sweep
from labkit.metrics.tally_intervals import macro_f1_interval
from labkit.metrics.thresholds import OutOfFoldThreshold, best_threshold, out_of_fold_threshold
from labkit.metrics.top_k import top_k_accuracy_score
from labkit.metrics.true_rate import estimate_rate
from labkit.metrics.undefined import UndefinedMetricWarning

__all__ = [
    "AucComparison",
    "BestThreshold",
    "Counts",
    "Interval",
    "McNemarTest",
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
    "det_curve",
    "difference_interval",
    "estimate_rate",
    "f1_score",
    "fbeta_score",
    "hamming_loss",
    "jaccard_score",
    "log_loss",
    "macro_f1_interval",
    "matthews_corrcoef",
    "mcnemar_test",
    "multilabel_confusion_matrix",
    "one_vs_rest",
    "out_of_fold_threshold",
    "precision_recall_curve",
    "precision_recall_fscore_support",
    "precision_score",
    "recall_score",
    "roc_auc_score",
    "roc_curve",
    "stratified_folds",
    "sweep",
    "top_k_accuracy_score",
    "wilson_interval",
]
