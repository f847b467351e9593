"""Chapter 8's problems, worked out from their numbers in another way."""

from scipy.optimize import brentq
from sklearn.calibration import calibration_curve


def reliability_by_hand(positives, negatives):
    truth = [1] * len(positives) + [0] * len(negatives)
    happened, said = calibration_curve(truth, positives + negatives, n_bins=2)
    return {
        "low_bin": [said[0], happened[0]],
        "high_bin": [said[1], happened[1]],
        "low_scores_are": "too high" if said[0] > happened[0] else "too low",
    }


def break_even_thresholds(inspection, failure, lost, in_ten):
    """Search for the chance at which flagging and clearing cost the same."""

    def break_even(false_alarm, miss):
        return brentq(lambda p: (1 - p) * false_alarm - p * miss, 0, 1)

    return {"engine": break_even(inspection, failure), "spam": break_even(lost, 1)}
