"""Simulated cases with tags, and how often the report's intervals hold the true values."""

import warnings
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from scipy.stats import norm
from sklearn import metrics

from labkit.report.analyse.tags import analyse_tags
from labkit.report.read.tags import TaggedCases


class TagWorld(NamedTuple):
    """The tags of a case tend to occur together, and a hard case goes wrong on many of them."""

    prevalences: list[float]
    recall: float
    shared: float  # the part of the variance that a case's tags have in common
    group_size: int = 1  # with groups, all the rows of a group have that part in common

    def draw(self, rng, rows=None):
        """By default, the rarest tag has 30 positives on average, or 30 groups' worth."""
        prevalences = np.array(self.prevalences)
        n_groups = (rows or 30 / prevalences.min() * self.group_size) // self.group_size
        groups = np.arange(int(n_groups)).repeat(self.group_size)

        def chances():
            common = rng.normal(size=(int(n_groups), 1))[groups]
            own = rng.normal(size=(len(groups), len(prevalences)))
            return self.shared**0.5 * common + (1 - self.shared) ** 0.5 * own

        truth = chances() < norm.ppf(prevalences)
        miss_rate = 1 - self.recall
        error_rate = np.where(truth, norm.ppf(miss_rate), norm.ppf(miss_rate * prevalences))
        predicted = truth != (chances() < error_rate)
        tags = [str(tag) for tag in range(len(prevalences))]
        grouping = ("id", groups) if self.group_size > 1 else (None, None)
        return TaggedCases("data", tags, truth, predicted, [], *grouping)


WORLDS = {
    "3 common tags": TagWorld([0.5, 0.4, 0.3], 0.7, 0.3),
    "6 uneven tags": TagWorld([0.5, 0.3, 0.2, 0.1, 0.05, 0.05], 0.8, 0.5),
    "a nearly perfect model": TagWorld([0.3, 0.2, 0.1, 0.1], 0.97, 0.3),
    "a weak model": TagWorld([0.3, 0.2, 0.1, 0.1], 0.3, 0.3),
    "30 independent tags": TagWorld([0.1] * 30, 0.6, 0.0),
    "10 tags that move together": TagWorld([0.15] * 10, 0.8, 0.9),
    "groups of 5 rows": TagWorld([0.5, 0.3, 0.2], 0.8, 0.7, group_size=5),
}


def scikit_learn_averages(truth, predicted):
    def f1(average):
        return metrics.f1_score(truth, predicted, average=average, zero_division=np.nan)

    return {
        "micro_precision": metrics.precision_score(
            truth, predicted, average="micro", zero_division=np.nan
        ),
        "micro_recall": metrics.recall_score(truth, predicted, average="micro"),
        **{f"{average}_f1": f1(average) for average in ("micro", "macro", "weighted", "samples")},
        "hamming_loss": metrics.hamming_loss(truth, predicted),
        "subset_accuracy": metrics.accuracy_score(truth, predicted),
    }


def true_values(world, rng, rows):
    many = world.draw(rng, rows)
    values = scikit_learn_averages(many.truth, many.predicted)
    values["hamming_saving"] = many.truth.mean() - values["hamming_loss"]
    rarest = many.truth[:, -1], many.predicted[:, -1]
    rates = metrics.precision_recall_fscore_support(*rarest, average="binary")
    names = [f"rarest tag: {name}" for name in ("precision", "recall", "f1")]
    return values | dict(zip(names, rates[:3], strict=True))


def coverage(world, studies, rows_for_truth=500_000):
    """For each interval, the percentage of studies in which it holds the true value."""
    rng = np.random.default_rng(0)
    truths = true_values(world, rng, rows_for_truth)
    held = defaultdict(list)
    for _ in range(studies):
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            found = analyse_tags(world.draw(rng), [])
        intervals = {name: average.value for name, average in found.averages.items()}
        intervals["hamming_saving"] = found.hamming_saving
        for name in ("precision", "recall", "f1"):
            intervals[f"rarest tag: {name}"] = getattr(found.by_tag[-1], name)
        for name, interval in intervals.items():
            held[name].append(interval.low <= truths[name] <= interval.high)
    return {name: 100 * np.mean(values) for name, values in held.items()}
