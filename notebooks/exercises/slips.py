"""Ways of building wrong answers that exercises in several chapters share.

A wrong answer may return NaN, or raise an error, for a case that needs a guard, such as 0/0. The
checker then recognises the mistake whether or not the learner has guarded that case.
"""

from collections.abc import Callable, Sequence


def counts_of(y_true: Sequence[int], flagged: Sequence[int]) -> tuple[int, int, int, int]:
    """TP, FP, FN and TN."""
    pairs = list(zip(y_true, flagged, strict=True))
    return pairs.count((1, 1)), pairs.count((0, 1)), pairs.count((1, 0)), pairs.count((0, 0))


def on_labels(formula: Callable[[int, int, int, int], object]) -> object:
    """A wrong answer that counts TP, FP, FN and TN correctly, and then applies this formula."""

    def wrong(y_true: list[int], y_pred: list[int]) -> object:
        return formula(*counts_of(y_true, y_pred))

    return wrong
