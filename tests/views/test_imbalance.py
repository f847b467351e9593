import pytest

from labkit import Counts
from labkit.views import imbalance
from tests.views.driving import moved, shown

TEST = Counts(tp=38, fp=38, fn=12, tn=912)


def bars(accuracy, f1, balanced, mcc):
    return f"accuracy {accuracy} F1 {f1} balanced accuracy {balanced} MCC {mcc}"


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, ["5% sick " + bars("0.950", "0.603", "0.860", "0.592")]),
        ({}, ["50% sick " + bars("0.860", "0.844", "0.860", "0.735")]),
        ({"prevalence": 0.01}, ["1% sick " + bars("0.958", "0.266", "0.860", "0.338")]),
        ({"swap": True}, [bars("0.950", "0.973", "0.860", "0.592"), "912 TP"]),
        ({"swap": True, "prevalence": 0.01}, [bars("0.958", "0.978", "0.860", "0.338")]),
        ({"prevalence": 0}, ["Balanced accuracy is undefined: there are no positive cases"]),
        ({"prevalence": 1}, ["MCC is 0 by convention: there are no negative cases"]),
        (
            {"tp": 0, "fp": 0, "fn": 5, "tn": 95, "swap": True},
            [bars("0.950", "0.974", "0.500", "0.000"), "everybody was flagged"],
        ),
        ({"tp": 0, "tn": 0}, [bars("0.000", "0.000", "0.000", "-1.000"), "from -1 to 1"]),
        ({"tp": 0, "fn": 0}, ["The other town is undefined: "]),
        (dict.fromkeys(["tp", "fp", "fn", "tn"], 0), ["there are no cases"]),
        (dict.fromkeys(["tp", "fp", "fn", "tn"], 10**6), [bars(*["0.500"] * 3, "0.000")]),
    ],
)
def test_the_explorer(settings, expected):
    text = shown(moved(imbalance.explore_metrics(), **settings))
    assert [words for words in expected if words not in text] == []


def test_each_title_states_the_finding():
    contest = imbalance.draw_contest({"dummy": Counts(tp=0, fp=0, fn=50, tn=950), "test": TEST})
    assert "0.000 in accuracy, and by 0.592 in MCC" in contest.title
    assert "from 0.603 to 0.973, and leaves MCC at 0.592" in imbalance.draw_swap(TEST).title
    assert "0.735 at 50% prevalence, and 0.338 at 1%" in imbalance.draw_by_prevalence(TEST).title


def test_a_test_tried_on_one_class_cannot_be_moved():
    with pytest.raises(ValueError, match="there are no negative cases"):
        imbalance.draw_by_prevalence(Counts(tp=3, fp=0, fn=1, tn=0))
