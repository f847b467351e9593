import random
from fractions import Fraction

import pytest

from labkit import samples
from labkit.views import roc
from tests.views.driving import moved, pressed, shown

TEN = samples.ten_cases()


def test_the_table_of_the_ten_cases():
    rows = [" ".join(row) for row in roc.compare_steps(*TEN).rows]
    assert len(rows) == 11
    assert rows[0] == "inf 0 0 5 5 0.000 0.000 1.000 0.000"
    assert rows[4] == "0.850 3 1 4 2 0.600 0.200 0.447 0.400"
    assert rows[9] == "0.430 4 5 0 1 0.800 1.000 1.020 -0.200"
    assert rows[10] == "0.250 5 5 0 0 1.000 1.000 1.000 0.000"


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (0, ["Nobody is flagged", "so far is 0.000: 0 of 25 pairs"]),
        (2, ["At 0.93 a positive is flagged", "0.93 1 2 0 0.40 0.00 0.87 0 0.85 1 0.8 0"]),
        (5, ["steps right", "so far is 0.200: 5 of 25 pairs", "5 out of order"]),
        (10, ["The area is 0.680: 17 of 25 pairs in order.", "8 out of order"]),
    ],
)
def test_the_explorer_walks_down_the_ten_cases(step, expected):
    text = shown(moved(roc.explore_steps(*TEN, step=1), step=step))
    assert [words for words in expected if words not in text] == []


@pytest.mark.parametrize(
    ("start", "button", "end"),
    [(0, "Step back", 0), (4, "Step back", 3), (4, "Next score", 5), (10, "Next score", 10)],
)
def test_the_buttons_stay_on_the_list(start, button, end):
    assert pressed(moved(roc.explore_steps(*TEN), step=start), button).inputs["step"].value == end


def test_a_tie_is_one_diagonal_step():
    text = shown(moved(roc.explore_steps(["ok", "bad"], [3, 3], pos_label="bad"), step=1))
    assert "diagonally" in text
    assert "0.500: 0 of 1 pairs in order, and 1 tied" in text


@pytest.mark.parametrize("seed", range(20))
def test_the_area_and_the_dots_agree_with_counting_pairs(seed):
    rng = random.Random(seed)
    positives, negatives = (rng.choices(range(8), k=rng.randint(1, 15)) for _ in range(2))
    gaps = [p - n for p in positives for n in negatives]
    wins, ties = sum(gap > 0 for gap in gaps), gaps.count(0)
    figure = roc.draw_area([1] * len(positives) + [0] * len(negatives), positives + negatives)
    area = Fraction(figure.title.split()[3].rstrip(":"))
    assert abs(area - Fraction(2 * wins + ties, 2 * len(gaps))) <= Fraction(1, 2000)
    assert f"{wins} of {len(gaps)} pairs in order" in figure.title
    dots = {mark.label: len(mark.x) for mark in figure.charts[1].marks}
    assert (dots[f"{wins} in order"], dots.get(f"{ties} tied", 0)) == (wins, ties)


def test_dominance_and_distance():
    points = {"A": (0.1, 0.6), "B": (0.2, 0.5), "E": (0.7, 0.7), "F": (0.2, 0.7)}
    assert roc.draw_points(points).title == "Nothing here dominates A or F"
    rows = roc.compare_points(points).rows
    assert (rows[0][3:], rows[3][3:]) == (("0.4123", "0.5000"), ("0.3606", "0.5000"))


def test_curves_are_never_flipped():
    labels, scores = TEN
    figure = roc.draw_curves(labels, {"reversed": -scores, "as given": scores})
    assert figure.title == "Best ranking: as given, with AUC 0.680"
    assert "reversed: AUC 0.320" in figure.text(50)


@pytest.mark.parametrize(
    ("labels", "cause"), [([1, 1], "no negative cases"), ([0, 1] * 16, "up to 30, not 32")]
)
def test_cases_that_cannot_be_drawn_are_refused(labels, cause):
    with pytest.raises(ValueError, match=cause):
        roc.explore_steps(labels, range(len(labels)))
