"""Time the metrics beside scikit-learn, rapidstats, scors and np.sort, and check that all agree.

Prints Markdown. --quick leaves out ten million rows; --cpu counts CPU time.
"""

import os
import subprocess
import sys
import tempfile
from functools import partial

import numpy as np
from sklearn import metrics as sk

from labkit import metrics
from tests.metrics.timing import (
    peak_bytes,
    peer,
    print_machine,
    print_table,
    race,
    scored_cases,
    verdict,
)

rapid, scors = peer("rapidstats.metrics"), peer("scors")

MILLION = 10**6
SIZES = [10**power for power in range(2, 7 if "--quick" in sys.argv else 8)]
# Each kind of input is named by its share of positives.
USUAL = "5%"
BALANCED = "50%"
WEIGHTED = "5%, weighted"
INPUTS = [USUAL, "5%, tied", BALANCED, "50%, tied", WEIGHTED]
AUC = "roc_auc_score"
AP = "average_precision_score"
BEST = "best_threshold"
MACRO = "macro F1"
CURVES = ["roc_curve", "precision_recall_curve"]
BINARY = ["f1_score", "matthews_corrcoef", "confusion_matrix"]
SKLEARN = ["scikit-learn"]
PEERS = ["rapidstats", "scors"]
SORT = ["np.sort"]


def contests(rows, kind):
    """For each piece of work, every library's call on the same arrays."""
    y, scores = scored_cases(rows, 0.5 if kind.startswith("50%") else 0.05, "tied" in kind)
    rng = np.random.default_rng(1)
    weights = rng.uniform(0.5, 2, rows) if kind == WEIGHTED else None

    def both(name, *inputs, **options):
        return {
            who: partial(getattr(library, name), *inputs, sample_weight=weights, **options)
            for who, library in {"labkit": metrics, "scikit-learn": sk}.items()
        }

    sort_alone = {"np.sort": partial(np.sort, scores)}  # no sweep can be much quicker than this
    work = {name: both(name, y, scores) | sort_alone for name in [AUC, AP, *CURVES]}
    for name, theirs in {AUC: "roc_auc", AP: "average_precision"}.items():
        for who, library in {"rapidstats": rapid, "scors": scors}.items():
            if library:
                work[name][who] = partial(getattr(library, theirs), y, scores, weights)
    tune = partial(metrics.best_threshold, y, scores, sample_weight=weights)
    work[BEST] = {"labkit": lambda: tune().value} | sort_alone
    if "tied" in kind:  # ties mean nothing to a metric of labels
        return work

    guess = (scores >= 0.5).astype(np.int64)
    work |= {name: both(name, y, guess) for name in BINARY}
    if rapid:
        matrix = partial(rapid.confusion_matrix, y, guess, sample_weight=weights)
        work["f1_score"]["rapidstats"] = lambda: matrix().fbeta
        work["matthews_corrcoef"]["rapidstats"] = lambda: matrix().mcc
        work["confusion_matrix"]["rapidstats"] = lambda: as_nested_list(matrix())
    if kind != BALANCED:
        truth = rng.integers(10, size=rows)
        guesses = np.where(rng.random(rows) < 0.8, truth, rng.integers(10, size=rows))
        work[MACRO] = both("f1_score", truth, guesses, average="macro")
    return work


def as_nested_list(cells):
    return [[cells.tn, cells.fp], [cells.fn, cells.tp]]


def fewest_rounds(rows, kind):
    """The headline figures get the most rounds, and the slowest inputs get only one."""
    if rows > MILLION:
        return 1
    if rows == MILLION and kind == USUAL:
        return 5
    return 2


def measure(rows, kind):
    """Each library's best time for each piece of work. Results that differ are an error."""
    times, best_f1 = {}, None
    for name, calls in contests(rows, kind).items():
        if (rows, kind) != (MILLION, USUAL):
            calls.pop("np.sort", None)
        times[name], results = race(calls, fewest_rounds(rows, kind), seconds=0.03)
        ours = results.pop("labkit")
        results.pop("np.sort", None)
        if name == "precision_recall_curve":
            precision, recall, _ = results["scikit-learn"]
            best_f1 = (2 * precision * recall / np.maximum(precision + recall, 1e-300)).max()
        if name == BEST:
            results["scikit-learn's curve"] = best_f1
        for who, theirs in results.items():
            # A curve is three arrays. Any other result is one number or one matrix.
            pairs = zip(ours, theirs, strict=True) if name in CURVES else [(ours, theirs)]
            for a, b in pairs:
                np.testing.assert_allclose(a, b, 1e-9, 1e-9, err_msg=f"{name}, {who}, {rows}")
    return times


def lead(times, rivals):
    """How many times faster labkit is than the fastest of these."""
    theirs = [times[who] for who in rivals if who in times]
    return min(theirs) / times["labkit"] if theirs else None


def import_milliseconds():
    """What `import labkit` adds to NumPy, with bytecode cached as in an installed copy."""
    code = "import numpy, time; t = time.perf_counter(); import labkit.metrics; "
    command = [sys.executable, "-c", code + "print(time.perf_counter() - t)"]
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        return 1000 * min(float(subprocess.check_output(command, env=env)) for _ in range(8))


def memory():
    """Peak extra memory at a million rows, as a multiple of the size of the scores."""
    peaks = {}
    for kind in INPUTS:
        work = contests(MILLION, kind)
        for name in [AUC, AP, *CURVES]:
            for who in ["labkit", *SKLEARN]:
                peaks[name, kind, who] = peak_bytes(work[name][who]) / (8 * MILLION)
    return peaks


def growth(fewer, more):
    """How much longer `more` rows take than `fewer`.

    Both sizes are timed again, in turn, because a single run at the largest size is too noisy.
    """
    small, large = contests(fewer, USUAL), contests(more, USUAL)

    def ratio(name, who):
        times, _ = race({fewer: small[name][who], more: large[name][who]}, least_rounds=3)
        return times[more] / times[fewer]

    what = f"time at {more:,} rows over {fewer:,}"
    for name in small:
        yield verdict(f"{name}, {what}", ratio(name, "labkit"), most=13)
    yield [f"np.sort, {what}", f"{ratio(AUC, 'np.sort'):.1f}x", "for comparison", ""]


def many_classes():
    rng = np.random.default_rng(0)
    for classes, rows in (2_000, 5_000), (50_000, 125_000):
        truth = rng.integers(classes, size=rows)
        guesses = np.where(rng.random(rows) < 0.8, truth, rng.integers(classes, size=rows))
        calls = {
            who: partial(library.f1_score, truth, guesses, average="macro")
            for who, library in {"labkit": metrics, "scikit-learn": sk}.items()
        }
        times, results = race(calls, least_rounds=5)
        np.testing.assert_allclose(*results.values())
        name = f"{MACRO}, {classes:,} classes and {rows:,} rows, against scikit-learn"
        yield verdict(name, lead(times, SKLEARN), least=1)


def targets(results, peaks):
    usual, balanced = results[MILLION, USUAL], results[MILLION, BALANCED]
    # How many times faster we must be than scikit-learn, and than the fastest other peer.
    leads = [(AUC, 12, 3), (AP, 10, 3)]
    leads += [(name, 4, None) for name in CURVES]
    leads += [(name, 30, 1.5) for name in BINARY]
    leads += [(MACRO, 10, None)]
    for name, over_sklearn, over_peers in leads:
        yield verdict(
            f"{name} against scikit-learn", lead(usual[name], SKLEARN), least=over_sklearn
        )
        if over_peers:
            figure = lead(usual[name], PEERS)
            yield verdict(f"{name} against the fastest peer", figure, least=over_peers)
    for name, most in {AUC: 2, AP: 2.5, BEST: 4}.items():
        yield verdict(f"{name}, time over np.sort's", 1 / lead(usual[name], SORT), most=most)
    for name in AUC, AP:
        times = balanced[name]
        yield verdict(f"{name} at 50% against scikit-learn", lead(times, SKLEARN), least=7)
        yield verdict(f"{name} at 50% against the fastest peer", lead(times, PEERS), least=1)
    every = [lead(times, SKLEARN) for result in results.values() for times in result.values()]
    yield verdict("smallest lead over scikit-learn, any input", min(filter(None, every)), least=1)
    for label, kinds in {"unweighted": INPUTS[:-1], "weighted": [WEIGHTED]}.items():
        peak = max(peaks[AUC, kind, "labkit"] for kind in kinds)
        yield verdict(f"{AUC}, {label}, extra memory over the scores'", peak, most=2.5)
    yield from many_classes()
    yield from growth(*SIZES[-2:])
    yield verdict("import labkit, after NumPy", import_milliseconds(), most=30, unit=" ms")


def main():
    print_machine(
        "scikit-learn", *(p for p, found in zip(PEERS, [rapid, scors], strict=True) if found)
    )
    results = {(rows, kind): measure(rows, kind) for rows in SIZES for kind in INPUTS}
    usual, peaks = results[MILLION, USUAL], memory()

    everyone = ["labkit", *SKLEARN, *PEERS, *SORT]
    rows = [
        [name, *(f"{1000 * times[who]:.1f}" if who in times else "" for who in everyone)]
        for name, times in usual.items()
    ]
    print_table("Milliseconds at a million rows, 5% positives", ["work", *everyone], rows)

    def leads(times):
        return " / ".join(f"{x:.1f}" for x in [lead(times, SKLEARN), lead(times, PEERS)] if x)

    rows = [
        [name, kind, *(leads(results[size, kind][name]) for size in SIZES)]
        for name in usual
        for kind in INPUTS
        if name != BEST and name in results[MILLION, kind]
    ]
    header = ["work", "positives", *(f"{size:,} rows" for size in SIZES)]
    print_table("Times faster than scikit-learn / than the fastest other peer", header, rows)

    rows = [
        [
            name,
            *(f"{peaks[name, k, 'labkit']:.1f} / {peaks[name, k, SKLEARN[0]]:.1f}" for k in INPUTS),
        ]
        for name in [AUC, AP, *CURVES]
    ]
    print_table("Extra memory in score arrays, labkit / scikit-learn", ["work", *INPUTS], rows)
    print_table("Targets", ["measure", "figure", "target", "result"], targets(results, peaks))


if __name__ == "__main__":
    main()
