"""Chapter 5's problems, worked out from their numbers in another way."""

from fractions import Fraction

import numpy as np
from sklearn import metrics

from labkit import samples

TSH_SICK = 151  # no dealt table has so many


def fraud_desk(payments, percent, check, loss, strict, loose):
    share = Fraction(percent, 100)
    answer, both_rates = {}, {}
    for name, hundredths in {"strict": strict, "loose": loose}.items():
        fpr, tpr = (Fraction(rate, 100) for rate in hundredths)
        answer[name] = payments * ((1 - share) * fpr * check + share * (1 - tpr) * loss)
        both_rates[name] = tpr + (1 - fpr)
    return answer | {"larger_j": max(both_rates, key=both_rates.get)}


def precision_floor(percent, sick, rows):
    """The chapter's answer comes from the patients themselves, and not from its few rows."""
    pairs = rows.values()
    if sick == TSH_SICK:
        tsh = samples.thyroid("TSH")
        fpr, tpr, _ = metrics.roc_curve(tsh.labels, tsh.scores, drop_intermediate=False)
        pairs = np.rint([tpr * sick, fpr * (len(tsh.labels) - sick)]).astype(int).T.tolist()
        assert {*rows.values()} <= {*map(tuple, pairs)}
    allowed = [(tp, fp) for tp, fp in pairs if (100 - percent) * tp >= percent * fp]
    most = max(tp for tp, _ in allowed)
    [false_alarms] = [fp for tp, fp in allowed if tp == most]
    return {"caught": most, "false_alarms": false_alarms}


def three_folds(*folds):
    truth, said = [], []
    for _, tp, fp, fn in folds:
        truth += [1] * tp + [0] * fp + [1] * fn
        said += [1] * (tp + fp) + [0] * fn
    return {"threshold": sorted(folds)[1][0], "f1": metrics.f1_score(truth, said)}
