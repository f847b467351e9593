"""Chapter 9's problems, worked out from their numbers in another way."""

from fractions import Fraction
from itertools import count

from scipy.stats import norm


def paired_verdict(new, old, each, paired, enough):
    gap = norm(loc=(new - old) / 1000, scale=paired / 1000)
    tail = norm.cdf(-1.96)
    return {
        "low": gap.ppf(tail),
        "high": gap.isf(tail),
        "better": bool(gap.cdf(0) < tail),
        "better_by_enough": bool(gap.cdf(enough / 1000) < tail),
    }


def study_size(recall, margin, one_in):
    """The first size whose standard error is small enough."""
    recall, most = Fraction(str(recall)), Fraction(str(margin)) / Fraction("1.96")
    positives = next(n for n in count(1) if recall * (1 - recall) / n <= most**2)
    cases = next(n for n in count(positives) if n // one_in >= positives)
    return {"positives": positives, "cases": cases}
