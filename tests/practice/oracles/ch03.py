"""Chapter 3's problems, worked out from their numbers in another way."""

from sklearn import metrics

TRUTH, SAID = [1, 0, 1, 0], [1, 1, 0, 0]  # a TP, an FP, an FN and a TN, to be weighted


def swap_by_hand(*counts):
    faulty, good = metrics.f1_score(TRUTH, SAID, average=None, sample_weight=counts)
    mcc = metrics.matthews_corrcoef(TRUTH, SAID, sample_weight=counts)
    return {"f1_good": good, "f1_faulty": faulty, "mcc": mcc}


def rare_disease_mcc(recall, specificity, percent):
    sick, healthy = percent, 100 - percent
    shares = [
        sick * recall,
        healthy * (1 - specificity),
        sick * (1 - recall),
        healthy * specificity,
    ]
    return {
        "balanced_accuracy": metrics.balanced_accuracy_score(TRUTH, SAID, sample_weight=shares),
        "mcc": metrics.matthews_corrcoef(TRUTH, SAID, sample_weight=shares),
    }
