"""Cases that exercises in several chapters share. A `draw` takes a generator and a size."""

from random import Random

from labkit import samples
from labkit.metrics import Counts


def bits(rng: Random, size: int, share: float = 0.5) -> list[int]:
    return [int(rng.random() < share) for _ in range(size)]


def both_classes(rng: Random, size: int) -> list[int]:
    """0s and 1s, with at least one of each."""
    labels = [0, 1, *bits(rng, size - 2, rng.uniform(0.2, 0.7))]
    rng.shuffle(labels)
    return labels


def truth_and_predictions(rng: Random, size: int) -> tuple[list[int], list[int]]:
    return both_classes(rng, size), bits(rng, size, rng.uniform(0.2, 0.7))


def truth_and_scores(rng: Random, size: int) -> tuple[list[int], list[float]]:
    """Scores in tenths, so that ties are common."""
    truth = both_classes(rng, size)
    return truth, [(rng.randint(1, 7) + rng.randint(0, 2) * label) / 10 for label in truth]


def four_counts(rng: Random, size: int) -> tuple[int, int, int, int]:
    """TP, FP, FN and TN, none of them zero: put the empty cases among the examples."""
    tp, fp, fn, tn = (rng.randint(1, 2 * size) for _ in range(4))
    return tp, fp, fn, tn


def thyroid_scores(rows: int = 400) -> tuple[list[int], list[float]]:
    """Real patients, with the TSH model's scores."""
    data = samples.thyroid("TSH")
    return data.labels[:rows].tolist(), data.scores[:rows].tolist()


def few_thyroid_scores() -> tuple[list[int], list[float]]:
    """Few enough for an answer that loops over every pair."""
    return thyroid_scores(rows=120)


def thyroid_predictions() -> tuple[list[int], list[int]]:
    truth, scores = thyroid_scores()
    return truth, [int(score >= 0.5) for score in scores]


def thyroid_counts() -> tuple[int, int, int, int]:
    """The TSH model's TP, FP, FN and TN on all the patients, at a threshold of 0.5."""
    data = samples.thyroid("TSH")
    counts = Counts.from_labels(data.labels, data.scores >= 0.5)
    return counts.tp, counts.fp, counts.fn, counts.tn
