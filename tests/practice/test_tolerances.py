"""The tolerances that docs/writing.md promises, each tried from just inside and just outside."""

import pytest

from labkit.practice.checking.evaluating import evaluate
from labkit.practice.checking.matching import same_by_hand, same_result
from labkit.practice.definitions import Between
from tests.chapters import COURSE


def verdict_on_precision(alter):
    """Check a precision function that passes each right result through `alter`."""

    def my_precision(tp, fp, fn, tn):
        return alter(tp / (tp + fp)) if tp + fp else 0.0

    return evaluate(COURSE.find("my_precision")[1], my_precision).status


@pytest.mark.parametrize(
    ("error", "status"),
    [(0.9e-6, "correct"), (-0.9e-6, "correct"), (1.1e-6, "wrong"), (-1.1e-6, "wrong")],
)
def test_a_function_may_be_out_by_a_millionth(error, status):
    assert verdict_on_precision(lambda value: value + error) == status


@pytest.mark.parametrize(
    ("decimals", "status"),
    [(2, "wrong"), (3, "wrong"), (4, "correct"), (5, "correct"), (6, "correct"), (7, "correct")],
)
def test_a_function_may_round_to_four_decimals_or_more(decimals, status):
    assert verdict_on_precision(lambda value: round(value, decimals)) == status


@pytest.mark.parametrize(
    ("expected", "inside", "outside"),
    [
        (0.0, 0.9e-6, 1.1e-6),
        (5000.0, 5000.0045, 5000.0055),  # a large result may be out by a millionth of itself
        ([0.5, [0.25]], [0.5, [0.2500009]], [0.5, [0.2500011]]),
        ({"recall": 0.25}, {"recall": 0.2500009}, {"recall": 0.2500011}),
    ],
)
def test_the_millionth_holds_for_every_shape_of_result(expected, inside, outside):
    assert same_result(inside, expected)
    assert not same_result(outside, expected)


@pytest.mark.parametrize(
    ("exact", "accepted", "refused"),
    [
        # Two significant figures must be rounded properly, whatever the size of the number.
        (0.4449, [0.44], [0.4, 0.45]),
        (0.4451, [0.45], [0.4, 0.44]),
        (0.004449, [0.0044], [0.004, 0.0045]),
        (444.9, [440], [400, 450]),
        (-0.4449, [-0.44], [-0.45, 0.44]),
        # With three or more, the error must be less than one in the third figure.
        (0.4449, [0.444, 0.445, 0.4458], [0.4438, 0.446]),
        (0.004449, [0.00444, 0.00445], [0.004438, 0.00446]),
    ],
)
def test_a_typed_float_may_be_rounded_to_two_figures_or_more(exact, accepted, refused):
    assert [typed for typed in accepted + refused if same_by_hand(typed, exact)] == accepted


def test_a_typed_int_must_be_exact():
    assert same_by_hand(2_000_000.0, 2_000_000)
    assert not same_by_hand(2_000_001, 2_000_000)
    assert not same_by_hand(12.0001, 12)


@pytest.mark.parametrize(
    ("typed", "accepted"), [(0.3999, False), (0.4, True), (0.46, True), (0.4601, False)]
)
def test_a_range_includes_its_ends_and_nothing_beyond(typed, accepted):
    assert same_by_hand(typed, Between(0.4, 0.46, best=0.41)) is accepted
