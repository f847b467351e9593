import pytest

from labkit import Counts
from labkit.views import outcomes
from tests.views.driving import moved, shown


@pytest.mark.parametrize(
    ("prevalence", "sensitivity", "specificity", "expected"),
    [
        (0.01, 0.8, 0.9, ["891 TN", "99 FP", "2 FN", "8 TP", "precision 0.075", "accuracy 0.899"]),
        (0.1, 0, 1, ["Precision is undefined: nobody was flagged", "accuracy 0.900"]),
        (0, 1, 0, ["Recall is undefined: ", "1,000 FP", "precision 0.000"]),
        (1, 1, 0, ["Specificity is undefined: ", "1,000 TP", "recall 1.000"]),
    ],
)
def test_the_screening_explorer(prevalence, sensitivity, specificity, expected):
    settings = {"prevalence": prevalence, "sensitivity": sensitivity, "specificity": specificity}
    text = shown(moved(outcomes.explore_screening(), **settings))
    assert [words for words in expected if words not in text] == []


def test_the_crowd_has_one_dot_for_each_person():
    figure = outcomes.draw_crowd(Counts(tp=8, fp=48, fn=2, tn=942))
    assert figure.html().count("<circle") == 1000
    assert "oo########" + "x" * 30 in figure.text(50)
