"""How often 95% intervals hold the truth, in simulated studies. Prints Markdown.

An argument sets the number of studies. With 2,000, a figure is good to about a point.
"""

import json
import sys
import warnings
from collections import defaultdict
from multiprocessing import Pool
from typing import NamedTuple

import numpy as np
from scipy.stats import norm
from sklearn import metrics

import labkit as lk
from labkit.report import report
from tests.metrics import judges
from tests.metrics.grouped import images
from tests.metrics.timing import print_table
from tests.report import tagged

STUDIES = int(sys.argv[1]) if sys.argv[1:] else 2_000
MISS = 10  # false alarms


class World(NamedTuple):
    """Normal scores. Model b shares much of a's noise, and parts the classes a little less."""

    positives: int  # on average
    prevalence: float
    auc: float
    options: dict

    def shift(self, model):
        return norm.ppf(self.auc) * 2**0.5 * {"a": 1, "b": 0.85}[model]

    def draw(self, rng):
        y = rng.random(round(self.positives / self.prevalence)) < self.prevalence
        noise = rng.normal(size=(2, len(y)))
        scores = {"a": noise[0], "b": 0.8 * noise[0] + 0.6 * noise[1]}
        return {"y": y} | {name: own + self.shift(name) * y for name, own in scores.items()}

    def truth(self, model, threshold):
        shift, p = self.shift(model), self.options.get("prevalence", self.prevalence)
        cuts = norm.isf((np.arange(2_000) + 0.5) / 2_000)
        caught = p * norm.sf(cuts)
        precisions = caught / (caught + (1 - p) * norm.sf(cuts + shift))
        threshold = np.inf if threshold is None else threshold
        found = rates(p, norm.sf(threshold - shift), norm.sf(threshold))
        return found | {"auc": norm.cdf(shift / 2**0.5), "average_precision": precisions.mean()}


def rates(p, recall, fpr):
    tp, fn, fp, tn = p * recall, p * (1 - recall), (1 - p) * fpr, (1 - p) * (1 - fpr)
    return {
        "recall": recall,
        "precision": tp / (tp + fp),
        "fpr": fpr,
        "f1": 2 * tp / (2 * tp + fp + fn),
        "mcc": (tp * tn - fp * fn) / np.sqrt(p * (1 - p) * (tp + fp) * (tn + fn)),
        "accuracy": tp + tn,
        "cost": fp + MISS * fn,
        "share_flagged": tp + fp,
    }


def intervals_of(model):
    own = model.get("deployed") or model["tuning"]["out_of_fold"]
    found = {name: model[name] for name in ("auc", "average_precision")}
    for name in ("recall", "precision", "fpr", "f1", "share_flagged"):
        found[name] = own["outcomes"][name]
    found |= {"mcc": own.get("mcc"), "accuracy": own["accuracy"]["value"]}
    return found | {"cost": own["cost"] and own["cost"]["per_case"]}


def judged(columns, truth_of, **options):
    """For each interval in the report, whether it held the truth."""
    found = json.loads(report(columns, truth="y", score=["a", "b"], **options).json())
    a, b = (
        truth_of(m["name"], (m.get("deployed") or m["tuning"])["threshold"])
        for m in found["models"]
    )
    intervals, merit = intervals_of(found["models"][0]), "cost" if "cost_fn" in options else "f1"
    intervals["gap in AUC"], a["gap in AUC"] = (
        found["comparison"]["auc_difference"],
        b["auc"] - a["auc"],
    )
    intervals["gap in F1 or cost"] = found["comparison"]["objective_difference"]
    a["gap in F1 or cost"] = b[merit] - a[merit]
    given = {name: own for name, own in intervals.items() if own and own["low"] is not None}
    return {
        name: own["low"] <= a[name] <= own["high"]
        for name, own in given.items()
        if not np.isnan(a[name])
    }


def of_report(world):
    rng = np.random.default_rng(0)
    return shares(judged(world.draw(rng), world.truth, **world.options) for _ in range(STUDIES))


def of_groups(one_diagnosis):
    rng = np.random.default_rng(0)
    many = images(rng, 400_000, one_diagnosis)
    a, b = (
        rates(many.y.mean(), (scores[many.y] >= 0.7).mean(), (scores[~many.y] >= 0.7).mean())
        | {
            "auc": metrics.roc_auc_score(many.y, scores),
            "average_precision": metrics.average_precision_score(many.y, scores),
        }
        for scores in (many.a, many.b)
    )
    in_use = {
        name: own | rates(0.02, own["recall"], own["fpr"]) for name, own in {"a": a, "b": b}.items()
    }
    weights = np.where(many.y, 0.02 / many.y.mean(), 0.98 / (1 - many.y.mean()))
    in_use["a"]["average_precision"] = metrics.average_precision_score(
        many.y, many.a, sample_weight=weights
    )
    macro_f1 = metrics.f1_score(many.y, many.a >= 0.7, average="macro")

    def study(seed):
        y, first, second, patient = data = images(rng, 100, one_diagnosis)
        drawn = {"seed": seed, "groups": patient}
        found = {
            "no groups given: AUC": (lk.auc_interval(y, first), a["auc"]),
            "`auc_interval`": (lk.auc_interval(y, first, groups=patient), a["auc"]),
            "`compare_auc`": (
                lk.compare_auc(y, first, second, groups=patient),
                a["auc"] - b["auc"],
            ),
            "bootstrap: AUC": (lk.bootstrap_interval(y, first, **drawn), a["auc"]),
            "bootstrap: average precision": (
                lk.bootstrap_interval(y, first, "average_precision", **drawn),
                a["average_precision"],
            ),
            "bootstrap: F1": (
                lk.bootstrap_interval(y, first, "f1", threshold=0.7, **drawn),
                a["f1"],
            ),
            "bootstrap: recall": (
                lk.bootstrap_interval(y, first, "recall", threshold=0.7, **drawn),
                a["recall"],
            ),
            "`difference_interval`: F1": (
                lk.difference_interval(y, first >= 0.7, second >= 0.7, **drawn),
                a["f1"] - b["f1"],
            ),
            "`macro_f1_interval`": (
                lk.macro_f1_interval(y, first >= 0.7, groups=patient),
                macro_f1,
            ),
        }
        options = {"group": "patient", "threshold": 0.7, "cost_fn": MISS}
        reported = judged(data._asdict(), lambda name, _: dict({"a": a, "b": b}[name]), **options)
        held = {name: own.low <= truth <= own.high for name, (own, truth) in found.items()}
        moved = judged(
            data._asdict(), lambda name, _: dict(in_use[name]), prevalence=0.02, **options
        )
        held |= {f"report, 2% in use: {name}": value for name, value in moved.items()}
        return held | {f"report: {name}": value for name, value in reported.items()}

    return shares(map(study, range(STUDIES)))


def of_judge(pile):
    return {name: 100 * judges.coverage(pile, draw, STUDIES) for name, draw in judges.DRAWS.items()}


def shares(studies):
    held = defaultdict(list)
    with warnings.catch_warnings(action="ignore"):
        for study in studies:
            for name, value in study.items():
                held[name].append(value)
    return {name: 100 * np.mean(values) for name, values in held.items()}


WORLDS = {
    "30 of 60, AUC 0.75, tuned for F1": World(30, 0.5, 0.75, {}),
    "30 of 600, AUC 0.85, tuned for cost": World(30, 0.05, 0.85, {"cost_fn": MISS}),
    "30 of 600, AUC 0.97, tuned for F1": World(30, 0.05, 0.97, {}),
    "30 of 600, AUC 0.7, tuned for F1": World(30, 0.05, 0.7, {}),
    "30 of 300, AUC 0.9, a recall floor": World(30, 0.1, 0.9, {"min_recall": 0.9}),
    "30 of 300, AUC 0.9, deployed": World(30, 0.1, 0.9, {"threshold": 1, "cost_fn": MISS}),
    "300 of 3,000, AUC 0.9, tuned for cost": World(300, 0.1, 0.9, {"cost_fn": MISS}),
}
# Here the file has far more positives than real use, so each negative stands for many.
RARE = {"prevalence": 0.005}
IN_USE = {
    "30 of 60, 0.5% in use, tuned for F1": World(30, 0.5, 0.85, RARE),
    "30 of 300, 0.5% in use, tuned for cost": World(30, 0.1, 0.95, RARE | {"cost_fn": MISS}),
    "30 of 300, 0.5% in use, 0.2 FP expected": World(30, 0.1, 0.97, RARE | {"threshold": 3.18}),
    "300 of 600, 0.5% in use, 2 FP expected": World(
        300, 0.5, 0.9, RARE | {"threshold": 2.47, "cost_fn": MISS}
    ),
    "300 of 600, 0.5% in use, 2 FP for one model only": World(
        300, 0.5, 0.9, RARE | {"threshold": [2.47, 4], "cost_fn": MISS}
    ),
    "300 of 600, 0.5% in use, tuned for F1": World(300, 0.5, 0.9, RARE),
    "30 of 600, 30% in use, tuned for cost": World(
        30, 0.05, 0.85, {"prevalence": 0.3, "cost_fn": MISS}
    ),
    "30 of 600, a queue of 5%": World(30, 0.05, 0.85, {"max_flagged": 0.05}),
    "30 of 300, 0.5% in use, a queue of 1%": World(30, 0.1, 0.9, RARE | {"max_flagged": 0.01}),
}


def show(title, columns):
    names = dict.fromkeys(name for own in columns.values() for name in own)
    rows = [
        [name, *(f"{own[name]:.1f}" if name in own else "" for own in columns.values())]
        for name in names
    ]
    print_table(f"{title}: % of {STUDIES:,} studies", ["interval", *columns], rows)


def main():
    with Pool() as pool:
        for title, worlds in [("The report", WORLDS), ("A prevalence or a queue", IN_USE)]:
            reported = dict(zip(worlds, pool.map(of_report, worlds.values(), 1), strict=True))
            show(f"{title}, by positives among cases (target: 93 or more)", reported)
        piles = dict(zip(judges.PILES, pool.map(of_judge, judges.PILES.values(), 1), strict=True))
        show("`estimate_rate`, by how the check is drawn (target: 93 or more)", piles)
        of_tags = pool.starmap(
            tagged.coverage, [(each, STUDIES) for each in tagged.WORLDS.values()], 1
        )
        title = "Tags, of which the rarest has 30 positives (target: 93 or more)"
        show(title, dict(zip(tagged.WORLDS, of_tags, strict=True)))
        grouped = pool.map(of_groups, [True, False])
    show(
        "100 groups of 1 to 11 rows (target: 93 to 97)",
        {"one label a group": grouped[0], "mixed": grouped[1]},
    )


if __name__ == "__main__":
    main()
