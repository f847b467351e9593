"""Chapter 4's problems, worked out from their numbers in another way."""

from scipy.spatial import distance
from sklearn import metrics


def roc_by_hand(positives, negatives, threshold):
    truth, scores = [1] * len(positives) + [0] * len(negatives), positives + negatives
    fpr, tpr, thresholds = metrics.roc_curve(truth, scores, drop_intermediate=False)
    row = thresholds.tolist().index(threshold)
    return {"tpr": tpr[row], "fpr": fpr[row], "auc": metrics.auc(fpr, tpr)}


def four_scanners(armed, clean, scanners, asked):
    errors = {name: (armed - found, alarms) for name, (found, alarms) in scanners.items()}
    [dominated] = {
        name
        for name, (misses, alarms) in errors.items()
        for rival in errors.keys() - {name}
        if errors[rival][0] <= misses and errors[rival][1] <= alarms
    }
    found, alarms = scanners[asked]
    truth = [1] * armed + [0] * clean
    said = [1] * found + [0] * (armed - found) + [1] * alarms + [0] * (clean - alarms)
    fpr, tpr, _ = metrics.roc_curve(truth, said, drop_intermediate=False)
    return {
        "dominated": dominated,
        "distance": distance.euclidean((fpr[1], tpr[1]), (0, 1)),
        "j": metrics.balanced_accuracy_score(truth, said, adjusted=True),
    }
