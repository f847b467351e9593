"""Chapter 6's problems, worked out from their numbers in another way."""

from sklearn import metrics

AVERAGES = ("macro", "weighted", "micro")


def averages_by_hand(matrix):
    cases = [(i, j) for i, row in enumerate(matrix) for j, n in enumerate(row) for _ in range(n)]
    truth, said = zip(*cases, strict=True)
    return {a: metrics.precision_score(truth, said, average=a) for a in AVERAGES}


def dummy_averages(*sizes):
    truth = [k for k, size in enumerate(sizes) for _ in range(size)]
    return {a: metrics.f1_score(truth, [0] * len(truth), average=a) for a in AVERAGES}
