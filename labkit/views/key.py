"""The name and colour that each outcome and metric keeps from chapter to chapter."""

from labkit.display.palette import AMBER, BLUE, INK, RED, SERIES, SLATE

OUTCOME_COLORS = {"TP": BLUE, "FN": RED, "FP": AMBER, "TN": SLATE}
METRIC_COLORS = {
    "precision": SERIES[0],
    "recall": SERIES[1],
    "F1": SERIES[2],
    "accuracy": SERIES[4],
    "specificity": SERIES[3],
    "balanced accuracy": SERIES[3],
    "MCC": INK,
    "J": SERIES[3],  # the colour of balanced accuracy, because J is that metric rescaled
}
METRIC_NAMES = {
    "tp": "TP", "fp": "FP", "fn": "FN", "tn": "TN", "fpr": "FPR", "f1": "F1", "mcc": "MCC",
    "balanced_accuracy": "balanced accuracy", "youden": "J",
}  # fmt: skip
