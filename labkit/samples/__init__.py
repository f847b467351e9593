"""Cases to measure: four real data sets, made-up scores and a small model to train."""

from labkit.samples.datasets import (
    Dataset,
    page_blocks,
    predictions_file,
    reviews,
    spambase,
    thyroid,
)
from labkit.samples.logistic import fit_logistic
from labkit.samples.out_of_fold import out_of_fold_scores, platt_scale
from labkit.samples.synthetic import simulate, ten_cases
from labkit.samples.tagged import help_desk

__all__ = [
    "Dataset",
    "fit_logistic",
    "help_desk",
    "out_of_fold_scores",
    "page_blocks",
    "platt_scale",
    "predictions_file",
    "reviews",
    "simulate",
    "spambase",
    "ten_cases",
    "thyroid",
]
