"""Slips in Python are named in any exercise, and two mistakes are named as two."""

import json
from pathlib import Path

import pytest

from labkit import check
from labkit.practice.checking import evaluating
from labkit.practice.checking.slips.kinds import MESSAGES
from tests.practice.learners import verdict_on
from tests.practice.talking import flat

AUC = """
def my_auc(y_true, y_score):
    pos = [s for y, s in zip(y_true, y_score) if y == 1]
    neg = [s for y, s in zip(y_true, y_score) if y == 0]
    wins = 0
    for p in pos:
        for n in neg:
            if p > n:
                wins += 1
            elif p == n:
                wins += 0.5
    return wins / (len(pos) * len(neg))
"""
TABLE = """
def my_roc_table(y_true, y_score):
    cuts = sorted(set(y_score), reverse=True)
    rows = [(float("inf"), 0, 0)]
    for t in cuts:
        tp = 0
        fp = 0
        for i in range(len(y_true)):
            if y_score[i] >= t and y_true[i] == 1:
                tp += 1
            if y_score[i] >= t and y_true[i] == 0:
                fp += 1
        rows.append((t, fp / y_true.count(0), tp / y_true.count(1)))
    return rows
"""
F1 = """
def my_f1(precision, recall):
    if precision == 0 or recall == 0:
        return 0.0
    return 2 * precision * recall / (precision + recall)
"""
COUNT = """
import numpy as np
def count_outcomes(y_true, y_pred):
    t, p = y_true == 1, y_pred == 1
    return np.sum(t & p), np.sum((t == 0) & (p == 1)), np.sum(t > p), np.sum((t | p) == 0)
"""
WILSON = """
def my_wilson(successes, trials):
    n, p = trials, successes / trials
    z2 = 1.96 * 1.96
    spread = p * (1 - p) / n + z2 / (4 * n**2)
    centre, margin = p + z2 / (2 * n), 1.96 * spread**0.5
    return (centre - margin) / (1 + z2 / n), (centre + margin) / (1 + z2 / n)
"""
CHOICE = """
def count_outcomes(y_true, y_pred):
    tp = fp = fn = tn = 0
    for pair in zip(y_true, y_pred):
        if pair == (1, 1):
            tp += 1
        elif pair == (0, 1):
            fp += 1
        elif pair == (1, 0):
            fn += 1
        else:
            tn += 1
    return tp, fp, fn, tn
"""
RESET = "    for t in cuts:\n        tp = 0\n        fp = 0\n"
SLIPS = {
    "return inside a loop": (AUC, "    return", "        return"),
    "= for +=": (TABLE, "+= 1", "= 1"),
    "=+ for +=": (AUC, "+= ", "=+ "),
    "half a comparison": (F1, "precision == 0 or", "precision or"),
    "missing brackets": (AUC, "(len(pos) * len(neg))", "len(pos) * len(neg)"),
    "& without brackets": (COUNT, "(t == 0) & (p == 1)", "t == 0 & p == 1"),
    "// for /": (AUC, " / ", " // "),
    "counter not reset": (TABLE, RESET, "    tp = fp = 0\n    for t in cuts:\n"),
    "counter reset in the loop": (
        AUC,
        "    wins = 0\n    for p in pos:",
        "    for p in pos:\n        wins = 0",
    ),
    "counter outside the function": ("wins = 0" + AUC, "    wins = 0", "    global wins"),
    "notebook's variable for an argument": (
        "ys, ss = [1, 0], [0.9, 0.1]" + AUC,
        "zip(y_true, y_score)",
        "zip(ys, ss)",
    ),
    "argument overwritten": (F1, "    if ", "    recall = 0.5\n    if "),
    "name not defined": (COUNT, "t > p", "t > pp"),
    "missing import": (F1, "return 2 *", "return math.sqrt(4) *"),
    "no return": (
        F1,
        "return 2 * precision * recall / (precision + recall)",
        "print(2 / (1 / precision + 1 / recall))",
    ),
    "stub left in": (F1, "    if ", "    if precision > 0.5:\n        return ...\n    if "),
    "result thrown away": (AUC, "wins += 0.5", "wins + 0.5"),
    "None kept": (
        TABLE,
        "sorted(set(y_score), reverse=True)",
        "list(set(y_score)).sort(reverse=True)",
    ),
    "None returned": (TABLE, "return rows", "return rows.sort(reverse=True)"),
    "print returned": (
        AUC,
        "return wins / (len(pos) * len(neg))",
        "return print(wins / len(pos) / len(neg))",
    ),
    "values as positions": (TABLE, "range(len(y_true))", "y_true"),
    "number in quotes": (AUC, "y == 1", "y == '1'"),
    "not indented enough": (TABLE, "        rows.append", "    rows.append"),
    "indented too far": (TABLE, "        rows.append", "            rows.append"),
    "off by one": (TABLE, "range(len(y_true))", "range(1, len(y_true))"),
    "and for or": (TABLE, "t and y_true[i] == 1", "t or y_true[i] == 1"),
    "== for =": (TABLE, "        fp = 0", "        fp == 0"),
    "~ on numbers": (COUNT, "np.sum((t | p) == 0)", "np.sum(~y_true & ~y_pred)"),
    "two numbers for one list": (
        "import numpy as np" + F1,
        "(precision + recall)",
        "np.sum(precision, recall)",
    ),
    "a sum broken over lines": (
        F1,
        "    return 2 * precision * recall / (precision + recall)",
        "    f = 1 / precision\n    + 1 / recall\n    return 2 / f",
    ),
    "square missing": (WILSON, "n**2", "n"),
    "root missing": (WILSON, "spread**0.5", "spread"),
    "arguments swapped": (WILSON, "trials, successes / trials", "successes, trials / successes"),
    "if for elif": (CHOICE, "elif", "if"),
    "wrong name": (TABLE, "fp / y_true", "tp / y_true"),
}


def verdict(code):
    name = code.partition("def ")[2].partition("(")[0]
    return verdict_on({"exercise": name, "code": code})


def names(code):
    return [mistake.name for mistake in verdict(code).mistakes]


@pytest.fixture(autouse=True)
def however_busy_the_machine(monkeypatch):
    monkeypatch.setattr(evaluating, "SEARCH_SECONDS", 60)


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_named(slip):
    right, old, new = SLIPS[slip]
    assert slip in MESSAGES
    assert verdict(right)
    assert names(right.replace(old, new)) == [slip]


@pytest.mark.parametrize("value", ["[recall].sort()", "{}.get(recall)"])
def test_a_function_that_returns_none_is_not_told_that_it_lacks_a_return(value):
    found = verdict(f"def my_f1(precision, recall):\n    return {value} if precision else None")
    assert "the value that it returns may be None" in found.diagnosis
    assert MESSAGES["no return"] not in found.diagnosis


def test_the_source_of_a_none_is_named_once_even_if_other_faults_remain():
    assert names("def my_f1(precision, recall):\n    return print(precision, recall)") == [
        "print returned"
    ]


def test_a_constant_factor_is_named():
    assert (
        "is 1.5 times the right size"
        in verdict(F1.replace("return 2", "return len('abc')")).diagnosis
    )


def test_a_wrong_formula_and_a_small_known_mistake_are_named_as_two():
    code = """
def my_mcc(tp, fp, fn, tn):
    if 0 in (tp, fp, fn, tn):
        return 0.0
    return (tp * tn + fp * fn) / ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5
"""
    operator, guard = verdict(code).mistakes
    assert "the operator in `tp * tn + fp * fn`" in operator.message
    assert "when any one cell is 0" in guard.message


def test_two_slips_are_named_as_two():
    both = AUC.replace("    return", "        return").replace("+= ", "=+ ")
    assert sorted(names(both)) == ["=+ for +=", "return inside a loop"]


def test_a_slip_and_a_mistake_are_named_as_two():
    both = AUC.replace("    return", "        return").replace("+= 0.5", "+= 0")
    assert names(both) == ["return inside a loop", "ties counted as 0"]


def test_a_missing_guard_is_not_blamed_on_a_sound_line():
    late = "def my_f1(precision, recall):\n    x = 1 / recall\n" + F1.partition("recall):\n")[2]
    assert "missing brackets" not in names(late)


def test_a_call_to_an_exercise_that_is_not_yet_answered():
    code = """
def f1_from_labels(y_true, y_pred):
    c = Counts.from_labels(y_true, y_pred)
    return my_f1(c.precision, c.recall)
"""
    assert "It calls `my_f1`, which still returns `...`" in verdict(code).diagnosis


def test_an_answer_for_arrays_is_accepted_and_told_about_lists():
    assert "On plain lists" in verdict(COUNT).diagnosis
    assert verdict(AUC).diagnosis == ""


def test_a_misspelt_name_in_an_answer_for_arrays_is_reported_as_that():
    code = "def my_auc(y_true, y_score):\n    above = y_score > 0.5\n    return abvoe.mean()"
    assert "NameError: name 'abvoe'" in verdict(code).evidence


def test_what_the_failing_case_printed_is_shown():
    printing = F1.replace("    return 2 *", "    print(f'{precision=}, {recall=}')\n    return 3 *")
    call, _, _, printed = verdict(printing).evidence.splitlines()
    assert call == f"my_f1({printed.removeprefix('printed:  ')})"


def test_an_endless_loop_inside_a_library_is_ended(monkeypatch):
    monkeypatch.setattr(evaluating, "CASE_SECONDS", 0.3)
    code = (
        "def my_auc(y_true, y_score):\n    while True:\n        Counts.from_labels(y_true, y_true)"
    )
    assert names(code) == ["endless loop"]


def test_earlier_chapters_may_be_used_and_the_answer_compared_with_the_librarys():
    table = """
def my_roc_table(y_true, y_score):
    cuts = [float("inf"), *sorted(set(y_score), reverse=True)]
    counts = [Counts.from_labels(y_true, [s >= t for s in y_score]) for t in cuts]
    return [(t, c.fpr, c.recall) for t, c in zip(cuts, counts)]
"""
    assert verdict(table)
    assert verdict(
        AUC.replace("    wins = 0", "    print(roc_auc_score(y_true, y_score))\n    wins = 0")
    )
    borrowed = verdict("def my_auc(y_true, y_score):\n    return roc_auc_score(y_true, y_score)")
    assert "but not `auc` or `roc_auc_score`" in borrowed.diagnosis


def test_brackets_missing_from_a_typed_sum():
    found = verdict_on({"exercise": "0.5", "code": "chance_of_being_sick = 90 / 90 + 495"})
    assert found is not None
    assert "Brackets are missing in `chance_of_being_sick = 90 / 90 + 495`" in found.diagnosis


def test_an_answer_that_raises_as_it_is_read_raises_nothing(capsys):
    assert check("roc_by_hand", map(float, ["2/3"])).status == "wrong"
    assert "could not convert" in flat(capsys.readouterr().out)


def test_work_above_a_leftover_stub_is_not_called_unattempted():
    assert names("def my_f1(precision, recall):\n    print(recall)\n    return ...") == [
        "stub left in"
    ]


def test_no_fair_answer_in_the_sample_is_refused():
    answers = json.loads(Path(__file__).with_name("answers.json").read_bytes())
    fair = [answer for answer in answers if answer["kind"] == "right"]
    assert len(fair) == 83
    assert [answer["code"] for answer in fair if not verdict_on(answer)] == []


@pytest.mark.parametrize(("digits", "named"), [(9, ["only one side rounded"]), (2, [])])
def test_a_sound_loop_is_not_broken_to_reach_a_known_mistake(digits, named):
    code = f"""
def youden_ties(y_true, y_score):
    j = {{}}
    for t in sorted(set(y_score), reverse=True):
        tp = 0
        fp = 0
        for label, score in zip(y_true, y_score):
            if score >= t:
                tp += label
                fp += 1 - label
        j[t] = tp / y_true.count(1) - fp / y_true.count(0)
    largest = max(j.values())
    return [t for t in j if round(j[t], {digits}) == largest]
"""
    assert names(code) == named


@pytest.mark.parametrize(
    ("helper", "named"), [(F1.replace("2 * ", ""), ["builds on a wrong answer"]), (F1, [])]
)
def test_a_right_answer_is_not_blamed_for_the_wrong_one_that_it_uses(helper, named):
    code = f"""{helper}
def f1_from_labels(y_true, y_pred):
    tp = sum(truth * flag for truth, flag in zip(y_true, y_pred))
    return my_f1(tp / sum(y_pred), tp / sum(y_true)) if tp else 0.0
"""
    assert [m.name for m in verdict_on({"exercise": "1.4", "code": code}).mistakes] == named
