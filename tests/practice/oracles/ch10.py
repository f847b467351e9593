"""Chapter 10's problems, worked out from their numbers in another way."""

from fractions import Fraction

from sklearn import metrics

# The row of "Choosing a metric, on one page" that fits each job.
ROWS = {
    "cost": ["refunds", "pumps", "frost"],  # each error has a price
    "precision": ["tips", "compounds", "kitchens"],  # you can follow up only so many
    "log loss": ["insurance", "rain", "beds"],  # it is read as a chance
    "AUC": ["marker", "contest", "sensor"],  # it ranks, for a use not yet known
    "macro F1": ["birdsong", "letters", "pottery"],  # every class matters equally
}


def metric_by_job(jobs):
    return {part: row for part, job in jobs.items() for row in ROWS if job in ROWS[row]}


def claims_in_a_report(a, b, lead, recall, floor, has_gap, claims):
    """A claim is supported if it is true of every value that the report leaves plausible."""
    a, b, lead, recall = (range(low, high + 1) for _, low, high in (a, b, lead, recall))
    gaps = [1] if has_gap else [0, 1]
    holds = {
        "B beats guessing": [auc > 50 for auc in b],
        "A beats guessing": [auc > 50 for auc in a],
        "B ranks better than A": [each > 0 for each in lead],
        "A and B rank equally well": [each == 0 for each in lead],
        "B's AUC leads by at least 0.02": [each >= 2 for each in lead],
        "B's recall is at least {floor}": [each >= floor for each in recall],
        "B's recall is below {floor}": [each < floor for each in recall],
        "B is calibrated": [gap == 0 for gap in gaps],
        "B is not calibrated": [gap != 0 for gap in gaps],
    }
    return {part: all(holds[claim]) for part, claim in claims.items()}


def first_month(each, tp, fp, cases, percent, price):
    """Weight each case of the test by the number that it stands for in a month."""
    truth = [1] * each + [0] * each
    said = [1] * tp + [0] * (each - tp) + [1] * fp + [0] * (each - fp)
    shares = {1: Fraction(percent, 100), 0: Fraction(100 - percent, 100)}
    weights = [float(cases * shares[label] / each) for label in truth]

    def month(flags):
        (_, fp), (fn, tp) = metrics.confusion_matrix(truth, flags, sample_weight=weights)
        return tp + fp, fp + price * fn

    flagged, cost = month(said)
    baseline = min(month([flag] * len(truth))[1] for flag in (0, 1))
    return {"flagged": flagged, "cost": cost, "cheaper": bool(cost < baseline)}
