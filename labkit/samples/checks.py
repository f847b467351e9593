"""Check a judge again and again on cases whose truth we know, to see how each estimate varies."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labkit.metrics import Counts
from labkit.metrics.inputs.options import require_whole

WEIGHTED, LABELS_ALONE, CORRECTED = "weighted", "labels alone", "Rogan-Gladen"


def rogan_gladen(share: ArrayLike, recall: ArrayLike, fpr: ArrayLike) -> NDArray[np.float64]:
    """The true rate that would give this share of flags, kept between 0 and 1.

    It is NaN where the judge does no better than guessing.
    """
    gap = np.subtract(recall, fpr)
    return np.clip(np.subtract(share, fpr) / np.where(gap > 0, gap, np.nan), 0, 1)


def estimates(
    pile: Counts, size: int, *, by_verdict: bool, n_checks: int = 2000, seed: int = 0
) -> dict[str, NDArray[np.float64]]:
    """For each method, its estimate of the pile's prevalence from each of many checks.

    A check is `size` cases drawn at random. With `by_verdict`, half are flagged and half are not.
    """
    require_whole("size", size, 2)
    checks = _draw_checks(pile, size, by_verdict, n_checks, np.random.default_rng(seed))
    share = pile.flagged / pile.total
    rate_if_unflagged = 1 - checks.swapped().precision
    return {
        WEIGHTED: share * checks.precision + (1 - share) * rate_if_unflagged,
        LABELS_ALONE: checks.prevalence,
        CORRECTED: rogan_gladen(share, checks.recall, checks.fpr),
    }


def _draw_checks(
    pile: Counts, size: int, by_verdict: bool, n_checks: int, rng: np.random.Generator
) -> Counts:
    """Counts with an entry for each check. No case is drawn twice in one check."""
    unflagged = pile.total - pile.flagged
    largest = 2 * min(pile.flagged, unflagged) if by_verdict else pile.total
    if size > largest:
        raise ValueError(f"This pile allows a check of {largest:,} cases at most, not {size:,}.")
    if by_verdict:
        n_flagged = np.full(n_checks, size // 2)
    else:
        n_flagged = rng.hypergeometric(pile.flagged, unflagged, size, n_checks)
    n_unflagged = size - n_flagged
    tp = rng.hypergeometric(pile.tp, pile.fp, n_flagged)
    fn = rng.hypergeometric(pile.fn, pile.tn, n_unflagged)
    return Counts(tp=tp, fp=n_flagged - tp, fn=fn, tn=n_unflagged - fn)
