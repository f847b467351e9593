"""Chapter 7's problems, worked out from their numbers in another way."""

from fractions import Fraction
from itertools import count

from sklearn import metrics


def ap_by_hand(documents, ranks):
    places = range(1, documents + 1)
    return metrics.average_precision_score([p in ranks for p in places], [-p for p in places])


def false_alarm_budget(parcels, banned, percent, finds):
    """Add false alarms until one more would take precision below the target."""
    tp = banned * Fraction(percent, 100)
    assert tp.denominator == 1
    fp = next(n for n in count() if int(tp) * (finds + 1) < finds * (int(tp) + n + 1))
    return {"fp": fp, "fpr": fp / (parcels - banned)}
