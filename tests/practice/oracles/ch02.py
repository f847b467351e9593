"""Chapter 2's problems, worked out from their numbers in another way."""

from scipy import optimize, stats
from sklearn import metrics

# For each task: the error that hurts more, if either does.
FALSE_ALARM = {"approve_loans", "edible", "duplicates", "unlock", "fines"}
MISS = {"baggage", "refuse_loans", "cracks", "poisonous", "sepsis", "evidence"}
NEITHER = {"tag_photos", "tickets", "apples", "commas"}


def fbeta_by_hand(tp, fp, fn):
    truth, said = [1] * tp + [0] * fp + [1] * fn, [1] * (tp + fp) + [0] * fn
    return {f"f{beta}": metrics.fbeta_score(truth, said, beta=beta) for beta in (2, 0.5)}


def beta_by_task(*tasks):
    betas = dict.fromkeys(FALSE_ALARM, 0.5) | dict.fromkeys(NEITHER, 1) | dict.fromkeys(MISS, 2)
    parts = tasks if "baggage" in tasks else "abcd"
    return {part: betas[task] for part, task in zip(parts, tasks, strict=True)}


def break_even_beta(p1, r1, p2, r2):
    def lead(beta):
        first, second = stats.hmean([[p1, r1], [p2, r2]], axis=1, weights=[[1, beta**2]] * 2)
        return first - second

    return optimize.brentq(lead, 0.1, 10)
