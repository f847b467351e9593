"""Chapter 15's problems, worked out from their numbers in another way."""

import numpy as np
from sklearn import metrics


def tag_averages_by_hand(truth, predicted):
    return {a: metrics.f1_score(truth, predicted, average=a) for a in ("macro", "micro")}


def tag_baselines(*percentages):
    truth = np.array([[article < percent for percent in percentages] for article in range(100)])
    return {
        "hamming": metrics.hamming_loss(truth, np.zeros_like(truth)),
        "macro_f1": metrics.f1_score(truth, np.ones_like(truth), average="macro"),
    }
