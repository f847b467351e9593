"""Give every case a score from a model that was trained without that case."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labkit.metrics import stratified_folds
from labkit.metrics.inputs.arrays import as_labels, as_scores, require_same_length
from labkit.samples.logistic import fit_logistic
from labkit.samples.training_inputs import as_features, encode_classes

# If the classes do not overlap, the best slope is infinite. This small penalty keeps it finite,
# and has almost no effect on any other slope.
PLATT_L2 = 0.01


def out_of_fold_scores(
    features: ArrayLike,
    labels: ArrayLike,
    *,
    n_folds: int = 5,
    seed: int = 0,
    groups: ArrayLike | None = None,
    **fit_options: Any,
) -> NDArray[np.float64]:
    """Score each fold with a logistic regression trained on the others.

    Rows with the same value in `groups`, such as one patient's, share a fold.
    `fit_options` go to `fit_logistic`, and the result has the shape of its `predict_proba`.
    """
    table = as_features(features)
    classes, codes = encode_classes(labels, table)
    sizes = np.bincount(codes)
    if sizes.min() < 2:
        rarest = classes.tolist()[sizes.argmin()]
        raise ValueError(
            f"Class {rarest!r} has only one case, so the model that "
            "scores it would never have seen its class. Each class needs at least two."
        )
    folds = stratified_folds(codes, n_folds=n_folds, seed=seed, groups=groups)
    shape = (len(table),) if len(classes) == 2 else (len(table), len(classes))
    scores = np.empty(shape)
    for fold in range(n_folds):
        held_out = folds == fold
        training_codes = codes[~held_out]
        training_sizes = np.bincount(training_codes, minlength=len(classes))
        if training_sizes.min() == 0:
            missing = classes.tolist()[training_sizes.argmin()]
            raise ValueError(
                f"Every case of class {missing!r} is in one fold, so "
                "the model that scores them would never have seen their class. Each class needs "
                "cases in at least two groups."
            )
        model = fit_logistic(table[~held_out], classes[training_codes], **fit_options)
        scores[held_out] = model.predict_proba(table[held_out])
    return scores


def platt_scale(
    labels: ArrayLike,
    scores: ArrayLike,
    *,
    n_folds: int = 5,
    seed: int = 0,
    groups: ArrayLike | None = None,
) -> NDArray[np.float64]:
    """Recalibrate binary scores with a logistic curve, fitted out of fold.

    If all the scores lie from 0 to 1, they are read as probabilities, and the curve is fitted to
    their log odds. So scores that are already calibrated hardly change. Any other scores are used
    as they are.

    Each fold has its own curve, so the ranking of cases from different folds can shift slightly.
    Rows with the same value in `groups` share a fold.
    """
    truth = as_labels(labels, "labels")
    values = as_scores(scores, "scores").astype(np.float64)
    require_same_length(labels=truth, scores=values)
    n_classes = len(set(truth.tolist()))
    if n_classes != 2:
        raise ValueError(f"Platt scaling needs exactly two classes, but labels has {n_classes}.")
    if values.min() >= 0 and values.max() <= 1:
        values = _log_odds(values)
    return out_of_fold_scores(values, truth, n_folds=n_folds, seed=seed, groups=groups, l2=PLATT_L2)


def _log_odds(probabilities: NDArray[np.float64]) -> NDArray[np.float64]:
    p = probabilities.clip(1e-12, 1 - 1e-12)  # The log odds of 0 and 1 would be infinite.
    return np.log(p / (1 - p))
