"""Ways of building wrong answers that exercises in several chapters share."""

from collections.abc import Callable


def on_labels(formula: Callable[[int, int, int, int], object]) -> object:
    """A wrong answer that counts TP, FP, FN and TN rightly, and then applies this formula."""

    def wrong(y_true: list[int], y_pred: list[int]) -> object:
        pairs = list(zip(y_true, y_pred, strict=True))
        return formula(*map(pairs.count, [(1, 1), (0, 1), (1, 0), (0, 0)]))

    return wrong
