import dataclasses
import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from labkit.metrics import Counts
from tests.metrics.cases import close

pytestmark = pytest.mark.filterwarnings("error")

SCREENING = Counts(tp=8, fp=48, fn=2, tn=942)
SMALL = list(product([0, 1, 3], repeat=4))  # every pattern of empty cells


def chance_kappa(tp, fp, fn, tn):
    n = tp + fp + fn + tn
    chance = ((tp + fp) * (tp + fn) + (tn + fn) * (tn + fp)) / n**2
    return ((tp + tn) / n - chance) / (1 - chance)


DEFINITIONS = {
    "prevalence": lambda tp, fp, fn, tn: (tp + fn) / (tp + fp + fn + tn),
    "accuracy": lambda tp, fp, fn, tn: 1 - (fp + fn) / (tp + fp + fn + tn),
    "precision": lambda tp, fp, fn, tn: tp / (tp + fp),
    "recall": lambda tp, fp, fn, tn: tp / (tp + fn),
    "specificity": lambda tp, fp, fn, tn: tn / (tn + fp),
    "fpr": lambda tp, fp, fn, tn: 1 - tn / (tn + fp),
    "f1": lambda tp, fp, fn, tn: tp / (tp + (fp + fn) / 2),
    "balanced_accuracy": lambda tp, fp, fn, tn: (tp / (tp + fn) + tn / (tn + fp)) / 2,
    "youden": lambda tp, fp, fn, tn: tp / (tp + fn) + tn / (tn + fp) - 1,
    "distance": lambda tp, fp, fn, tn: math.hypot(fp / (fp + tn), 1 - tp / (tp + fn)),
    "kappa": chance_kappa,
    "mcc": lambda tp, fp, fn, tn: (
        (tp * tn - fp * fn) / math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    ),
}


def counts_of(cells):
    return Counts(**dict(zip(["tp", "fp", "fn", "tn"], cells, strict=True)))


@pytest.mark.parametrize("metric", DEFINITIONS)
def test_scalars_and_arrays_match_exact_fractions(metric):
    rows = SMALL + np.random.default_rng(0).integers(0, 2**31 - 1, (50, 4)).tolist()
    together = getattr(counts_of(np.array(rows, np.int32).T), metric)
    for cells, from_array in zip(rows, together, strict=True):
        try:
            expected, defined = DEFINITIONS[metric](*map(Fraction, cells)), True
        except ZeroDivisionError:
            expected, defined = 0 if metric == "mcc" else math.nan, False
        alone = getattr(counts_of(cells), metric)
        assert type(alone) is float
        close([alone, from_array], [expected, expected])
        assert (counts_of(cells).why_undefined(metric) is None) == defined


def test_narrow_arrays_do_not_wrap():
    counts = counts_of(np.full((4, 1), 200, np.uint8))
    close([counts.total, counts.f1, counts.fbeta(np.uint8(200))], [[800], [0.5], [0.5]])
    close(counts.cost(10**18, 10**18), [4e20])


def test_fbeta_at_its_limits():
    close(SCREENING.fbeta([0, 1e-9, 1e9, 1e300, math.inf]), [1 / 7, 1 / 7, 0.8, 0.8, 0.8])


def test_scalars_print_plainly():
    from_numpy = counts_of(np.array([8, 48, 2, 942]))
    from_array = counts_of([[8], [48], [2], [942]])[0]
    for counts in from_numpy, from_array:
        assert repr(counts) == "Counts(tp=8, fp=48, fn=2, tn=942)"
        assert repr([counts.total, counts.flagged, counts.cost(1, 5)]) == "[1000, 56, 58]"
        assert type(counts.fbeta(np.float32(2))) is float
    assert len({SCREENING, from_numpy, from_array}) == 1


def test_counts_cannot_change():
    source = np.array([1, 2])
    counts = Counts(tp=source, fp=0, fn=0, tn=0)
    source[0] = 99
    assert counts.matrix[:, :, 0].tolist() == [[0, 0], [0, 1]]
    with pytest.raises(dataclasses.FrozenInstanceError):
        counts.tp = 3
    with pytest.raises(ValueError, match="read-only"):
        counts.tp[0] = 3


@pytest.mark.parametrize("bad", [-1, math.nan, math.inf, [1, -1], [1, math.nan], "3", None])
def test_bad_cells_are_refused(bad):
    with pytest.raises(ValueError, match="fn must be"):
        Counts(tp=1, fp=1, fn=bad, tn=1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Counts(tp=[1, 2], fp=[1, 2, 3], fn=0, tn=0), "same shape"),
        (lambda: SCREENING.fbeta(-1), "beta must be"),
        (lambda: SCREENING.cost(cost_fn=-1), "cost_fn must be"),
        (lambda: SCREENING.why_undefined("auc"), "'precision'"),
        (lambda: Counts(tp=[1], fp=0, fn=0, tn=0).why_undefined("f1"), "one entry"),
        (lambda: Counts.from_rates(tpr=80, fpr=0.1, prevalence=0.1), "tpr must be"),
        (lambda: Counts.from_labels(["a", "b"], ["a", "a"]), "pos_label"),
        (lambda: Counts.from_labels([0, 1], [0, 2]), "3 classes"),
    ],
)
def test_errors_name_their_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_reasons_are_plain_clauses():
    nobody = Counts(tp=0, fp=0, fn=5, tn=5)
    assert nobody.why_undefined("precision") == nobody.why_undefined("mcc") == "nobody was flagged"
    assert nobody.swapped().why_undefined("mcc") == "everybody was flagged"
