import math

import numpy as np
import pytest
from scipy.stats import binom

from labkit import UndefinedMetricWarning, estimate_rate
from tests.metrics import judges


def first(count, total):
    return np.arange(total) < count


def check(tp, fp, fn, tn):
    return np.r_[first(tp, tp + fp), first(fn, fn + tn)], first(tp + fp, tp + fp + fn + tn)


def test_each_verdict_is_weighted_by_its_share_of_the_pile():
    equal, proportional = check(40, 10, 10, 40), check(20, 5, 15, 60)
    for checked in (equal, proportional):
        found = estimate_rate(*checked, first(500, 2000))
        assert found.estimate == pytest.approx(0.25 * 0.8 + 0.75 * 0.2)


@pytest.mark.parametrize("size", [1_000, 100_000])
def test_the_width_agrees_with_the_delta_method(size):
    found = estimate_rate(*check(400, 100, 100, 400), first(size / 4, size))
    variance = (0.25**2 + 0.75**2) * 0.8 * 0.2 / 500 + 0.6**2 * 0.25 * 0.75 / size
    assert found.high - found.low == pytest.approx(2 * 1.96 * variance**0.5, rel=0.01)


def test_the_other_class_has_the_mirror_image():
    columns = [np.where(own, "rude", "fine") for own in (*check(40, 1, 2, 50), first(30, 200))]
    rude, fine = (estimate_rate(*columns, pos_label=name) for name in ("rude", "fine"))
    assert (rude.estimate, rude.low, rude.high) == pytest.approx(
        (1 - fine.estimate, 1 - fine.high, 1 - fine.low)
    )


def test_a_check_with_no_mistakes_still_allows_for_some():
    found = estimate_rate(*check(50, 0, 0, 50), first(50_000, 100_000))
    assert found.low < 0.475 < 0.525 < found.high  # 50 right in 50 may hide 5% of mistakes


@pytest.mark.parametrize(
    ("cells", "verdict", "least", "most"),
    [((40, 10, 0, 0), "unflagged", 0.2, 0.95), ((0, 0, 10, 40), "flagged", 0.15, 0.4)],
)
def test_a_verdict_that_nobody_checked_may_have_any_rate(cells, verdict, least, most):
    with pytest.warns(UndefinedMetricWarning, match=f"none of the {verdict} cases was checked"):
        found = estimate_rate(*check(*cells), first(500, 2000))
    assert math.isnan(found.estimate)
    assert least - 0.11 < found.low < least
    assert most < found.high < most + 0.11


@pytest.mark.filterwarnings("error")
def test_a_verdict_that_is_never_given_needs_no_check():
    assert estimate_rate(*check(0, 0, 10, 40), first(0, 2000)).estimate == 0.2


def test_copies_within_a_group_do_not_narrow_the_interval():
    columns = (*check(160, 40, 40, 160), first(250, 1000))
    plain = estimate_rate(*columns)
    groups = {"groups": np.arange(400).repeat(4), "all_groups": np.arange(1000).repeat(4)}
    copied = estimate_rate(*(own.repeat(4) for own in columns), **groups)
    assert (copied.low, copied.high) == pytest.approx((plain.low, plain.high), abs=0.001)


@pytest.mark.parametrize(
    ("all_pred", "options", "cause"),
    [
        ([0.7, 0.2], {}, "all_pred must hold class labels"),
        ([], {}, "all_pred is empty"),
        (["yes", "no"], {}, "Text labels never equal numbers"),
        ([1, -1], {}, "There are 3 classes"),
        ([1, 0], {"all_groups": [1, 2, 3]}, "all_pred has 2 and all_groups has 3"),
        ([1, 0], {"confidence": 95}, "confidence must lie between"),
    ],
)
def test_bad_input_names_the_cause(all_pred, options, cause):
    with pytest.raises(ValueError, match=cause):
        estimate_rate([1, 0], [1, 0], all_pred, **options)


@pytest.mark.parametrize("misses_expected", [0.1, 0.17, 0.5, 1, 1.5, 2.1, 3, 4])
def test_exact_coverage_when_misses_are_very_rare(misses_expected):
    """Nearly all the doubt is in one tiny count. Wilson's plain interval falls to 84% here."""
    pile, miss_rate = first(10, 200_000), misses_expected / 150
    truth = 10 / 200_000 + (1 - 10 / 200_000) * miss_rate
    held = 0
    for misses in range(15):
        found = estimate_rate(*check(10, 0, misses, 150 - misses), pile)
        if found.low <= truth <= found.high:
            held += binom.pmf(misses, 150, miss_rate)
    assert held >= 0.93


@pytest.mark.parametrize("draw", [judges.at_random, judges.equal_verdicts])
@pytest.mark.parametrize("name", ["30 positives checked", "a small pile", "a near-perfect judge"])
def test_coverage(name, draw):
    assert judges.coverage(judges.PILES[name], draw, 400) >= 0.93
