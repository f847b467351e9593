import pytest
from sklearn.metrics import fbeta_score

from labkit import Counts, samples
from labkit.views import tradeoffs
from tests.views.driving import moved, shown

RIVALS = {"A": (0.9, 0.5), "B": (0.7, 0.75)}


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"beta": 0.1}, ["A leads with 0.893", "A 0.893 B 0.700 yours 0.452"]),
        ({"beta": 1}, ["B 0.724 A 0.643 yours 0.611", "B passes A at 0.69", "passes B at 1.68"]),
        ({"beta": 10}, ["yours 0.940 B 0.749 A 0.502"]),
        ({"precision": 0.7, "recall": 0.75}, ["B and yours tie with 0.724"]),
        ({"precision": 0, "recall": 0}, ["yours 0.000", "0/0", "grows, B passes A at 0.69."]),
        ({"precision": 1, "recall": 1}, ["yours leads with 1.000", "grows, B passes A at 0.69."]),
    ],
)
def test_the_ranking_explorer(settings, expected):
    text = shown(moved(tradeoffs.explore_ranking(RIVALS), **settings))
    assert [words for words in expected if words not in text] == []


def test_a_model_that_is_behind_on_both_rates_never_crosses():
    running = moved(tradeoffs.explore_ranking({"B": RIVALS["B"]}), precision=0.6, recall=0.7)
    assert "No two curves cross" in shown(running)


def test_a_rival_cannot_take_the_name_of_the_learners_model():
    with pytest.raises(ValueError, match="another name"):
        tradeoffs.explore_ranking({"yours": (0.5, 0.5)})


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ((0.62, 0.87), "0.6200 0.8700 0.6578 0.7240 0.8051"),
        (Counts(tp=40, fp=90, fn=10, tn=0), "0.3077 0.8000 0.3509 0.4444 0.6061"),
        (Counts(tp=60, fp=90, fn=40, tn=9810), "0.4000 0.6000 0.4286 0.4800 0.5455"),
        (Counts(tp=0, fp=0, fn=5, tn=95), "undefined 0.0000 0.0000 0.0000 0.0000"),
    ],
)
def test_the_table_of_betas(model, expected):
    assert tradeoffs.compare_betas({"m": model}, digits=4).rows == [("m", *expected.split())]


def test_a_repeated_beta_is_shown_once():
    assert tradeoffs.compare_betas(RIVALS, [2, 1, 2.0]).header == ["", "P", "R", "F2", "F1"]


def test_a_crossing_is_marked_where_the_curves_meet():
    dot = tradeoffs.draw_by_beta(RIVALS).charts[0].marks[-1]
    assert (10 ** (2 * dot.x[0]), dot.y[0]) == pytest.approx((10 / 21, 93 / 130))


def test_the_peaks_are_those_that_scikit_learn_finds():
    data = samples.thyroid("TSH")
    labels, scores = data.labels[:600], data.scores[:600]
    best = max((fbeta_score(labels, scores >= t / 100, beta=2), t / 100) for t in range(101))
    figure = tradeoffs.draw_by_threshold(labels, scores, [2])
    assert figure.title == f"The best threshold is {best[1]:.2f} for F2"
    assert figure.charts[0].marks[-1].y == pytest.approx([best[0]])
