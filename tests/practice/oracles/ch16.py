"""Chapter 16's problem, worked out from its numbers in another way."""

from sklearn.metrics import f1_score


def resample_by_hand(tallies, picked):
    """Write out every scan of every pick."""
    scans = []
    for letter in picked:
        tp, fp, fn = tallies[ord(letter) - ord("A")]
        scans += [(1, 1)] * tp + [(0, 1)] * fp + [(1, 0)] * fn
    return f1_score(*zip(*scans, strict=True))
