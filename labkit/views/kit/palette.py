"""One colour-blind-safe palette, in mid tones that read on light and dark pages."""

TP, FN, FP, TN = "#0072B2", "#D55E00", "#E69F00", "#8C9BA5"
OUTCOMES = {"TP": TP, "FN": FN, "FP": FP, "TN": TN}

INK = "currentColor"  # the colour of the page's text

# Models, metrics and rules. None of these can be taken for an outcome.
SERIES = ("#785EF0", "#009E73", "#DC267F", "#56B4E9", "#999933")
METRICS = {  # a metric keeps its colour from chapter to chapter
    "precision": SERIES[0],
    "recall": SERIES[1],
    "F1": SERIES[2],
    "accuracy": SERIES[4],
    "specificity": SERIES[3],
    "balanced accuracy": SERIES[3],
    "MCC": INK,
    "J": SERIES[3],  # balanced accuracy, rescaled
}
BASELINE = "#888888"  # doing nothing, chance, guides

TONES = {"plain": BASELINE, "good": "#009E73", "bad": FN, "help": SERIES[0]}
