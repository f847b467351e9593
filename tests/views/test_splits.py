import pytest

from labkit.views import splits


def test_each_round_scores_a_different_fold():
    figure = splits.draw_cross_validation(3)
    assert figure.title.endswith("the other 2")
    assert [[tile.value for tile in row] for row in figure.charts[0].cells] == [
        ["score", "train", "train"],
        ["train", "score", "train"],
        ["train", "train", "score"],
    ]


def test_each_set_has_a_dot_for_each_case():
    [dots] = splits.draw_three_sets(training=7, validation=2, test=3).charts
    named = [(group.count, group.label.partition(":")[0]) for group in dots.groups]
    assert named == [(7, "7 training"), (2, "2 validation"), (3, "3 test")]


def test_no_month_is_left_out_when_labels_arrive_at_once():
    figure = splits.draw_time_split(months=3, launch=3, delay=0)
    assert "no labels yet" not in figure.text(50)
    assert "2 months" in figure.title


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: splits.draw_cross_validation(1), "n_folds"),
        (lambda: splits.draw_three_sets(test=0), "test"),
        (lambda: splits.draw_time_split(months=9, launch=3, delay=2), "launch"),
        (lambda: splits.draw_time_split(months=6, launch=7, delay=1), "months"),
    ],
)
def test_bad_input_is_explained(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()
