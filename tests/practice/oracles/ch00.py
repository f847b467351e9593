"""Chapter 0's problems, worked out from their numbers in another way."""

from fractions import Fraction

from sklearn import metrics


def clinic_by_hand(people, percent, tp, fp):
    sick = people * percent // 100
    truth = [1] * sick + [0] * (people - sick)
    said = [1] * tp + [0] * (sick - tp) + [1] * fp + [0] * (people - sick - fp)
    (tn, fp), (fn, tp) = metrics.confusion_matrix(truth, said).tolist()
    return {"fn": fn, "tn": tn, "accuracy": 1 - (fp + fn) / people, "precision": tp / sum(said)}


def chance_of_being_sick(one_in, sensitivity, specificity):
    odds = Fraction(1, one_in - 1) * Fraction(str(sensitivity)) / (1 - Fraction(str(specificity)))
    return odds / (1 + odds)
