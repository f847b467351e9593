"""A typed answer is told every cause that gives its number, and no cause as sure that is not."""

import pytest

from labkit.practice.checking.matching import is_cut_short
from labkit.practice.checking.slips.arithmetic import edited_values
from tests.practice.learners import verdict_on


def told(code):
    name = code.splitlines()[-1].partition(" = ")[0]
    return verdict_on({"exercise": name, "code": code})


@pytest.mark.parametrize("typed", ["6390", "6300", "'6,390'"])
def test_a_rounded_whole_number_is_told_so_and_earns_nothing(typed):
    verdict = told(f"fraud_desk = dict(strict={typed}, loose=6880, larger_j='loose')")
    assert "the right number, rounded" in verdict.diagnosis
    assert verdict.credit == 2 / 3


@pytest.mark.parametrize(
    ("exact", "rounded", "others"),
    [
        (6392, [6390, 6400, 6300, 6000], [6391, 6380, 6500, 7000, 10000]),
        (2.4, [2], [3, 1]),
        (0.9, [], [0, 1]),
        (60, [], [100, 50]),
    ],
)
def test_which_whole_numbers_are_roundings(exact, rounded, others):
    assert [each for each in rounded + others if is_cut_short(float(each), exact)] == rounded


def test_a_miscounted_fp_is_not_blamed_on_tp_alone():
    # TP 17 gives 34 / 66 = 0.515, and FP 22 gives 36 / 70 = 0.514.
    diagnosis = told("three_folds = {'threshold': 0.2, 'f1': 0.515}").diagnosis
    assert "**TP in all folds** or **FP in all folds**" in diagnosis


def test_two_causes_of_one_number_are_both_given():
    # The F1 now is 0.504, and the best F1 is 0.519.
    diagnosis = told("f1_target = {'best_f1': 0.5, 'recall_needed': 0.643}").diagnosis
    for words in ("More than one mistake", "the F1 that you have now", "rounded too far"):
        assert words in diagnosis
    exact = told("f1_target = {'best_f1': 0.504, 'recall_needed': 0.643}").diagnosis
    assert exact.startswith("That is the F1 that you have now")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("three_folds = {'threshold': 0.2, 'f1': 36 / (36 + 27 + 12)}", "Count again: **FP in all"),
        ("three_sets = {'model': 'C', 'accuracy': 1 - 36 / 600}", "`600` should be another"),
        ("a, b = 0.75, 0.15\ntrue_rate = (0.27 - b) / a - b", "Brackets are missing"),
        ("gap = 0.75 * 0.15\ntrue_rate = round(0.12 / gap, 2)", "the operator in `0.75 * 0.15`"),
    ],
)
def test_a_slip_is_found_in_the_learners_own_formulas(code, words):
    assert words in told(code).diagnosis


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("split_by_time = {'training_rows': 8000, 'test_rows': 6}", "numbers of months"),
        ("f1_to_beat = 1.75", "upside down"),
        ("f1_to_beat = 0.565", "is close"),
    ],
)
def test_a_guess_is_worded_as_one_and_leaves_help_on_offer(code, words):
    verdict = told(code)
    assert words in verdict.diagnosis
    assert " may " in verdict.diagnosis
    assert verdict.is_unexplained


def test_a_typed_formula_is_never_run(capsys):
    written = "print('ran')\nx = 9**9**9**9\ny = 1 / 0\nz = '3' * 2\nanswer = 6 / 2 + 1"
    assert 2 in [value for _, value in edited_values(written, 4, [], {})]
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    "answer",
    [
        "{'f2': 5 * p * r / (4 * p + r), 'f0.5': 1.25 * p * r / (0.5 * p + r)}",
        "{'f0.5': 1.25 * p * r / (0.5 * p + r), 'f2': 5 * p * r / (4 * p + r)}",
    ],
)
def test_a_slip_that_gives_a_known_mistakes_number_is_its_rival(answer):
    # With these rates, the unsquared 0.5 gives 15 / 28, which is also the F2.
    diagnosis = told(f"p, r = 0.75, 0.5\nfbeta_by_hand = {answer}").diagnosis
    for words in ("More than one mistake", "favours recall", "`0.5` needs to be squared"):
        assert words in diagnosis
    assert "4 * p" not in diagnosis


def test_a_cause_of_two_parts_is_given_once_and_early_rounding_is_allowed_for():
    # 3.8 in place of 1.96 squared gives 380 for 385.
    diagnosis = told("study_size = {'positives': 380, 'cases': 19000}").diagnosis
    assert diagnosis.count("the right number, rounded") == 1
    assert "round only at the end" in diagnosis


def test_a_number_that_is_miscounted_in_a_formula_is_pointed_at():
    mcc = "(76 * 6 - 14 * 4) / (90 * 80 * 20 * 12) ** 0.5"
    diagnosis = told(f"swap_by_hand = dict(f1_good=0.894, f1_faulty=0.4, mcc={mcc})").diagnosis
    assert "`12` should be another number" in diagnosis
    assert "10" not in diagnosis


def test_a_misplaced_decimal_point_is_pointed_at_and_the_choice_that_follows_is_not_blamed():
    verdict = told("gap_or_luck = {'margin': (0.025 + 0.0144) ** 0.5, 'beyond_chance': False}")
    assert "`0.025` should be another number" in verdict.diagnosis
    assert len(verdict.mistakes) == 1


def test_numbers_that_nothing_explains_are_named_with_a_way_to_look():
    diagnosis = told("penalty_by_hand = {'f1': 0.467, 'penalty': 0.133}").diagnosis
    assert "your `f1` or `penalty`" in diagnosis
    assert diagnosis.count("type the whole calculation") == 1


def test_the_formula_of_a_part_that_is_right_is_not_blamed():
    diagnosis = told("roc_by_hand = dict(tpr=2 / 3, fpr=2 / 4, auc=(4 + 2.5 + 3) / 12)").diagnosis
    assert "(4 + 2.5 + 3) / 12" in diagnosis
    assert "2 / 3" not in diagnosis and "2 / 4" not in diagnosis


def test_two_equal_counts_are_both_named():
    # Two positives and two negatives are flagged at that threshold.
    diagnosis = told("roc_by_hand = dict(tpr=7 / 3, fpr=2 / 4, auc=8.5 / 12)").diagnosis
    assert "positives flagged" in diagnosis and "negatives flagged" in diagnosis
