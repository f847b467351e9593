import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from labkit import samples
from labkit.views import skew
from tests.views.driving import moved, shown

TEN = samples.ten_cases()


def test_the_ten_cases_give_the_steps_worked_by_hand():
    figure = skew.draw_pr(*TEN, area=True)
    assert figure.title.endswith(f"{(1 + 1 + 3 / 4 + 4 / 6 + 5 / 10) / 5:.3f}")
    caught = np.array([1, 2, 2, 3, 3, 4, 4, 4, 4, 5])
    for mark in [figure.charts[0].marks[-1], *skew.draw_pr(*TEN).charts[0].marks]:
        assert mark.x == pytest.approx(caught / 5)
        assert mark.y == pytest.approx(caught / np.arange(1, 11))


def test_a_constant_score_fools_the_trapezoid():
    figure = skew.draw_areas([1] * 5 + [0] * 95, [0.5] * 100)
    assert figure.title == "Steps give an area of 0.050, and trapezoids 0.525"
    shapes = [chart.marks[1] for chart in figure.charts]
    assert [abs(np.trapezoid(s.y, s.x)) for s in shapes] == pytest.approx([0.05, 0.525])


def test_each_model_is_labelled_with_its_areas():
    text = skew.draw_curves(TEN[0], {"ours": TEN[1], "flat": [1] * 10}).text(50)
    for words in ["ours: AUC 0.680", "ours: AP 0.783", "flat: AUC 0.500", "flat: AP 0.500"]:
        assert words in text


@pytest.mark.parametrize(("copies", "prevalence"), [(1, 0.5), (9, 0.1), (199, 0.005)])
def test_a_new_prevalence_is_the_same_as_copying_the_negatives(copies, prevalence):
    labels, scores = TEN[0], TEN[1].round(1)  # with ties
    rows = np.repeat(np.arange(10), np.where(labels, 1, copies))
    expected = f"AP {average_precision_score(labels[rows], scores[rows]):.3f}"
    (curve,) = skew.draw_by_prevalence(labels, scores, [prevalence]).charts[1].marks
    assert curve.label.endswith(expected)
    assert expected in shown(moved(skew.explore_prevalence(labels, scores), prevalence=prevalence))


@pytest.mark.parametrize(
    ("prevalence", "recall", "expected"),
    [
        (0.5, 0.8, ["80.0% of positives", "40.0% of negatives", "precision 0.667", "67 real"]),
        (0.1, 0.6000000000000001, ["20.0% of negatives", "precision 0.250", "75 false alarms"]),
        (0.001, 1, ["100.0% of negatives", "precision 0.001", "100 false alarms"]),
        (0.001, 0.05, ["precision 1.000", "only 5 negatives", "AUC 0.680"]),
    ],
)
def test_the_explorer(prevalence, recall, expected):
    text = shown(moved(skew.explore_prevalence(*TEN), prevalence=prevalence, recall=recall))
    assert [words for words in expected if words not in text] == []


def test_prevalence_moves_the_pr_panel_and_never_the_roc_panel():
    running = moved(skew.explore_prevalence(*TEN))
    rocs, prs = set(), set()
    for prevalence in skew.PREVALENCES:
        running.inputs["prevalence"].value = prevalence
        rocs.add(running.panels[1].value)
        prs.add(running.panels[2].value)
    assert (len(rocs), len(prs)) == (1, len(skew.PREVALENCES))


@pytest.mark.parametrize(
    ("prevalence", "recall", "expected"),
    [(0.5, 0.8, "97 real"), (0.001, 0.8, "97 false alarms"), (0.01, 0.3, "51 real")],
)
def test_the_study_and_the_town_of_the_chapter(prevalence, recall, expected):
    tsh = samples.thyroid("TSH")
    explorer = skew.explore_prevalence(tsh.labels, tsh.scores)
    assert expected in shown(moved(explorer, prevalence=prevalence, recall=recall))


def test_the_chapters_false_alarms_at_80_per_cent_recall():
    tsh = samples.thyroid("TSH")
    threshold = np.sort(tsh.scores[tsh.labels == 1])[-121]  # 80% of 151, rounded up
    assert (tsh.scores[tsh.labels == 0] >= threshold).sum() == 72
    assert "flags 2.4% of" in shown(moved(skew.explore_prevalence(tsh.labels, tsh.scores)))


def test_the_explorer_starts_at_any_prevalence():
    assert "At 4.8%" in shown(moved(skew.explore_prevalence(*TEN, prevalence=0.048)))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: skew.draw_pr([0, 0], [0.1, 0.2]), "no positive cases"),
        (lambda: skew.explore_prevalence([1, 1], [0.1, 0.2]), "no negative cases"),
        (lambda: skew.explore_prevalence(*TEN, prevalence=5), "0.05 for 5%"),
        (lambda: skew.draw_by_prevalence(*TEN, [0]), "between 0 and 1"),
        (lambda: skew.draw_curves(TEN[0], {}), "at least one model"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
