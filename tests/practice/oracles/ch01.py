"""Chapter 1's problems, worked out from their numbers in another way."""

from scipy import optimize, stats
from sklearn import metrics


def penalty_by_hand(p, r):
    f1 = stats.hmean([p, r])
    return {"f1": f1, "penalty": stats.tmean([p, r]) - f1}


def f1_target(target, p, r):
    best = stats.hmean([1, r])
    assert best < target, "The working says that precision alone cannot meet the contract."
    needed = optimize.brentq(lambda recall: stats.hmean([p, recall]) - target, r, 1)
    return {"best_f1": best, "recall_needed": needed}


def f1_to_beat(reported, percent):
    return metrics.f1_score([1] * percent + [0] * (100 - percent), [1] * 100)
