import itertools
from fractions import Fraction

import numpy as np
import pytest
import sklearn.metrics

import labkit
from labkit import check, hint, progress, solution
from labkit.practice.checking.matching import same_by_hand
from tests.chapters import COURSE

CLINIC = {"fn": 10, "tn": 360, "accuracy": 0.8, "precision": 40 / 130}


@pytest.fixture
def shown(capsys):
    return lambda: " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    "typed",
    [4 / 9, Fraction(4, 9), "4/9", " 4 / 9", "44.4%", "44 %", 0.44, 0.444, 0.4445, "0,444", ".44"],
)
def test_sensible_ways_to_write_four_ninths(typed):
    assert same_by_hand(typed, 4 / 9)


@pytest.mark.parametrize("typed", [0.4, 0.45, 0.446, 44.4, "4/0", "1.2.3", "four", True, [4 / 9]])
def test_what_is_not_four_ninths(typed):
    assert not same_by_hand(typed, 4 / 9)


@pytest.mark.parametrize(
    ("typed", "expected", "same"),
    [
        (1, 0.999, False),
        (0, 0.002, False),
        (0.666, 2 / 3, True),
        (0.4, 0.4005, True),
        ("9,810", 9810, True),
        ("£6,392", 6392, True),
        (9800, 9810, False),
        ("−0.2", -0.2, True),
        ("Balanced-Accuracy", "balanced accuracy", True),
        ("Yes", True, True),
        ([0.78, 0.85], {0.85, 0.78}, True),
        ([0.78, 0.78], {0.85, 0.78}, False),
        ([0.78, 0.85], [0.85, 0.78], False),
    ],
)
def test_edges_of_matching(typed, expected, same):
    assert same_by_hand(typed, expected) is same


def test_the_answer_is_found_by_its_name(shown):
    def my_precision(tp, fp, fn, tn):
        print("noise")
        return np.float32(tp / (tp + fp)) if tp else 0

    assert check("my_precision") and check(my_precision) and check("0.2")
    assert "noise" not in shown()


def test_a_wrong_function_is_shown_its_smallest_failing_input(shown):
    verdict = check("my_precision", lambda tp, fp, fn, tn: tp / (tp + fp))
    assert verdict.mistake.name == "no guard for nobody flagged"
    assert "my_precision(tp=0, fp=0, fn=1, tn=1) expected: 0.0 yours: ZeroDivisionError" in shown()


def test_both_results_are_shown_in_the_prompts_brackets(shown):
    check("count_outcomes", swapped)
    assert "expected: (0, 0, 1, 0) yours: (0, 1, 0, 0)" in shown()


def test_a_mistake_is_recognised_despite_a_second_one():
    verdict = check("count_outcomes", lambda t, p: swapped(t, p) if len(t) > 1 else 1 / 0)
    assert verdict.mistake.name == "FP and FN swapped"


def swapped(y_true, y_pred):
    pairs = list(zip(y_true, y_pred, strict=True))
    return [pairs.count(pair) for pair in [(1, 1), (1, 0), (0, 1), (0, 0)]]


def test_answers_may_expect_lists_or_arrays():
    def with_arrays(t, p):
        return (t & p).sum(), ((t == 0) & (p == 1)).sum(), (t > p).sum(), np.sum(t + p == 0)

    def with_lists(t, p):
        pairs = []
        while t:
            pairs.append((t.pop(), p.pop()))
        return (pairs.count(pair) for pair in [(1, 1), (0, 1), (1, 0), (0, 0)])

    assert check("count_outcomes", with_arrays) and check("count_outcomes", with_lists)


def forever(*counts):
    while True:
        try:  # noqa: SIM105
            counts += ()
        except Exception:
            pass


class EqualToAll(float):
    def __eq__(self, other):
        return True


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (lambda tp, fp, fn, tn: None, "printing is not returning"),
        (lambda tp, fp, fn, tn: 100 * tp / max(1, tp + fp), "a percentage"),
        (lambda tp, fp, fn, tn: round(tp / max(1, tp + fp), 2), "rounded"),
        (lambda tp, fp, fn, tn: [0.5], "another shape"),
        (lambda tp, fp, fn, tn: itertools.count(), "another shape"),
        (lambda tp, fp, fn, tn: misspelt, "not defined"),  # noqa: F821
        (lambda tp, fp: 0, "keep the stub's"),
        (lambda *counts: {}[0], "stops with an error"),
        (lambda *counts: __import__("sys").exit(), "ends the program"),
        (lambda *counts: EqualToAll(7), "not a mistake that I know"),
        (forever, "never finishes"),
        (lambda tp, fp, fn, tn: (tp / 2) ^ 2, "writes a power as"),
        (0.75, "asks for a function"),
    ],
)
def test_any_wrong_function_gets_advice_and_raises_nothing(answer, advice):
    verdict = check("my_precision", answer)
    assert verdict.status == "wrong"
    assert advice in verdict.diagnosis


def test_a_constant_earns_no_credit():
    assert {check("my_precision", lambda *counts, c=c: c).credit for c in (0.0, 0.5)} == {0}


def labels(tp, fp, fn, tn):
    return [1] * tp + [0] * fp + [1] * fn + [0] * tn, [1] * (tp + fp) + [0] * (fn + tn)


@pytest.mark.parametrize(
    "answer",
    [
        lambda tp, fp, fn, tn: tp and labkit.Counts(tp=tp, fp=fp, fn=fn, tn=tn).precision,
        lambda *counts: labkit.precision_score(*labels(*counts)),
        lambda *counts: sklearn.metrics.precision_score(*labels(*counts)),
        lambda *counts: sklearn.metrics.precision_recall_fscore_support(*labels(*counts))[0][1],
        COURSE.find("my_precision")[1].reference,
    ],
)
def test_borrowing_the_metric_is_caught(answer):
    verdict = check("my_precision", answer)
    assert (verdict.credit, "hands the work to a library" in verdict.diagnosis) == (0, True)


@pytest.mark.parametrize("library", [labkit, sklearn.metrics])
def test_borrowing_the_counting_is_fair_unless_counting_is_the_task(library):
    def precision(*counts):
        (_, fp), (_, tp) = library.confusion_matrix(*labels(*counts))
        return tp / max(1, tp + fp)

    def count(y_true, y_pred):
        return library.confusion_matrix(y_true, y_pred, labels=[1, 0]).T.ravel()

    assert check("my_precision", precision)
    assert "hands the work" in check("count_outcomes", count).diagnosis


@pytest.mark.parametrize(
    ("change", "credit", "advice"),
    [
        ({"tn": ...}, 0.75, "still to do"),
        ({"precision": 30.8}, 0.75, "looks like a percentage"),
        ({"precision": 0.3}, 0.75, "keep more digits"),
        ({"precision": 0.298}, 0.75, "cannot tell which mistake"),
        ({"fn": 13}, 0.75, "cannot tell which mistake"),
        ({"precision": 40 / 131}, 0.75, "Count again: **people flagged**"),
        ({"fn": 360, "tn": 10}, 0.5, "have changed places"),
        ({"precision": 0.0308}, 0.75, "factor of ten"),
        ({"fn": 10.5}, 0.75, "a whole number"),
        ({"precision": "about a third"}, 0.75, "cannot read that"),
        ({"precision": float("nan"), "fn": float("inf")}, 0.5, "cannot tell which mistake"),
        ({"tn": 450, "accuracy": 0.98}, 0.5, "450 is all the healthy"),
    ],
)
def test_a_problem_is_marked_part_by_part(change, credit, advice, shown):
    verdict = check("clinic_by_hand", CLINIC | change)
    assert (verdict.credit, advice in verdict.diagnosis) == (credit, True)
    assert "360" not in shown()


@pytest.mark.parametrize("answer", [3, [1, 2], {"other": 1}, np.arange(3), object()])
def test_a_problem_in_another_form_is_told_so(answer):
    assert "Keep the form of the stub" in check("clinic_by_hand", answer).diagnosis


def test_a_misspelt_name_is_a_message_and_not_an_error(shown):
    assert not check("my_precison")
    assert "Did you mean 'my_precision'?" in shown()


def test_hints_come_one_at_a_time_and_then_the_solution(shown):
    hint("my_precision")
    assert "Hint 2" not in shown()
    hint("my_precision")
    assert "Hint 2 of 2" in shown()
    solution("my_precision")
    assert shown().count("def my_precision(") == 2


def test_progress_counts_the_latest_check_and_the_quiz(shown):
    chapter = COURSE.chapter(0)
    first = chapter.questions[0]
    check("chance_of_being_sick", 0.154)
    check("clinic_by_hand", CLINIC)
    labkit.quiz(answers="ABCD"[first.options().index(first.right)])
    assert progress().earned == 1 + 2 + 1
    check("clinic_by_hand", CLINIC | {"fn": 0})
    assert progress("00").earned == 1 + 1
    assert "clinic_by_hand not yet 0/2" in shown()
