"""The term's percentage: weights, dropped weeks, excuses and doubts."""

import csv
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from labkit_teach.grading.weighting import Weighting
from tests.grading.ledger_model import DEALT, EXERCISES, FIXED, QUESTION, Key
from tests.grading.small_class import FIRST_KEY, labkit, use_no_kernel, write_table


@pytest.fixture
def weeks(assigned_week, tmp_path, monkeypatch):
    """Ann earns 6 of 6, 10 of 40 and 3 of 6. Bo earns 1 of 6 and 40 of 40, and misses the last."""
    use_no_kernel(monkeypatch)
    monkeypatch.chdir(tmp_path)
    a, b, c = (assigned_week.copy_to(tmp_path / name) for name in "abc")
    b.set_key(Key(FIRST_KEY.answers, {FIXED: 10, DEALT: 20, QUESTION: 10}))
    a.grade(("ann", a.work("ann"), False), ("bo", a.work("bo", fixed=None, dealt=None), False))
    b.grade(("ann", b.work("ann", fixed=None, dealt=None), False), ("bo", b.work("bo"), False))
    c.grade(("ann", c.work("ann", dealt=None), False))
    return a, b, c


def gradebook(options=""):
    return labkit(*f"gradebook a/marks b/marks c/marks --out term.csv {options}".split())


def term(options=""):
    """Each student's line, by their ID."""
    status, printed = gradebook(options)
    assert status == 0, printed
    with Path("term.csv").open(encoding="utf-8-sig", newline="") as file:
        return {line["id"]: line for line in csv.DictReader(file)}


def percents(options=""):
    return [term(options)[student]["percent"] for student in ("ann", "bo", "cy")]


def test_weeks_count_equally_whatever_their_points_and_the_older_columns_stay(weeks):
    assert list(term()["bo"].items())[1:] == [
        ("id", "bo"),
        ("a (of 6)", "1"),
        ("b (of 40)", "40"),
        ("c (of 6)", "missing"),
        ("total", "41"),
        ("possible", "52"),
        ("missing", "c"),
        ("to check", ""),
        ("percent", "38.89"),
        ("dropped", ""),
    ]
    assert percents() == ["58.33", "38.89", "0"]


@pytest.mark.parametrize(
    ("options", "percent", "dropped"),
    [
        ("--weight b=2", "50", ""),
        ("--weight b=0,5 --weight a=2.5", "78.13", ""),  # 78.125
        ("--weight b=0", "75", ""),
        ("--drop-lowest 1", "75", "b"),
        ("--drop-lowest 2", "100", "b c"),
        ("--drop-lowest 1 --never-drop b", "62.5", "c"),
        ("--drop-lowest 1 --weight b=0", "100", "c"),
        ("--drop-lowest 1 --weight c=8", "62.5", "c"),  # dropping b, her lowest, gives 55.56
    ],
)
def test_weights_and_drops_change_the_percentage_and_not_the_total(
    weeks, options, percent, dropped
):
    ann = term(options)["ann"]
    assert (ann["percent"], ann["dropped"], ann["total"]) == (percent, dropped, "19")


def test_no_other_choice_of_weeks_to_drop_is_better():
    rng = Random(0)
    for _ in range(300):
        names = "abcdefg"[: rng.randint(2, 7)]
        weights = {name: Fraction(rng.choice([1, 1, 2, 5, 30]), 2) for name in names}
        shares = {name: Fraction(rng.randint(0, 6), 6) for name in names}
        count, kept = rng.randrange(len(names)), names[: rng.randint(0, 1)]
        best = max(
            sum(weights[name] * shares[name] for name in rest) / sum(map(weights.get, rest))
            for rest in combinations(names, len(names) - count)
            if set(kept) <= set(rest)
        )
        weighting = Weighting(weights, count, frozenset(kept))
        dropped = weighting.weeks_to_drop(shares)
        assert (len(dropped), weighting.percent(shares, dropped)) == (count, 100 * best)


def test_a_doubt_holds_the_percentage_even_in_a_week_that_would_be_dropped(weeks):
    c = weeks[2]
    c.grade(("bo", c.work("bo", fixed=None, dealt=None, option=None, typed_id="typo"), False))
    assert percents("--drop-lowest 1") == ["75", "in doubt", "0"]
    assert percents("--weight c=0") == ["62.5", "58.33", "0"]
    c.rule(["bo", "checked", "", ""])
    c.grade()
    assert percents("--drop-lowest 1") == ["75", "58.33", "0"]


def test_an_excused_week_is_left_out_and_uses_up_no_drop(weeks):
    c = weeks[2]
    c.rule(["ann", "excused", "", ""], ["bo", "excused", "", "Ill."])
    c.grade()
    bo = term()["bo"]
    assert (bo["c (of 6)"], bo["possible"], bo["missing"]) == ("excused", "46", "")
    assert percents() == ["62.5", "58.33", "0"]
    assert percents("--drop-lowest 1") == percents("--drop-lowest 2") == ["100", "100", "0"]
    assert percents("--weight a=0 --weight b=0") == ["", "", "0"]


def test_an_excuse_in_canvas_counts_until_an_export_no_longer_has_it(weeks):
    c = weeks[2]
    for cell, expected in [("EX", ["62.5", "58.33", "0"]), ("", ["58.33", "38.89", "0"])]:
        students = [["Lee, Ann", 11, "ann", cell], ["Núñez, Bo", 12, "bo", cell]]
        write_table(c.export, [["Student", "ID", "SIS Login ID", "labkit week (5)"], *students])
        c.grade()
        assert labkit("grade", "--out", c.out)[0] == 0
        assert percents() == expected


def test_a_week_worth_no_points_is_not_counted_and_uses_up_no_drop(weeks):
    c = weeks[2]
    c.rule(*(["*", exercise, "void", ""] for exercise in EXERCISES))
    c.grade()
    assert percents() == ["62.5", "58.33", "0"]
    assert percents("--drop-lowest 1") == ["100", "100", "0"]
    assert "c is worth 0 points, so it is not part" in gradebook()[1]
    assert "cannot have a --weight" in gradebook("--weight c=1")[1]
    assert labkit("gradebook", c.out, "--out", "term.csv")[0] == 0


def test_options_that_do_not_fit_the_weeks_are_refused(weeks):
    for options, cause in {
        "--weight d=2": "no week is called 'd'. The weeks are a, b, c",
        "--drop-lowest 1 --never-drop d": "--never-drop: no week is called 'd'",
        "--weight a=2 --weight a=3": "names a twice",
        "--weight a=0 --weight b=0 --weight c=0": "0 for every week",
        "--drop-lowest 3": "at most 2",
        "--drop-lowest 2 --weight a=0": "at most 1",
        "--drop-lowest 2 --never-drop a --never-drop b": "at most 1",
    }.items():
        status, printed = gradebook(options)
        assert (status, cause in printed) == (2, True), printed
    assert not Path("term.csv").exists()


@pytest.mark.parametrize(
    "option",
    ["--weight=a", "--weight==2", "--weight=a=-1", "--weight=a=nan", "--weight=a=" + "9" * 400]
    + ["--drop-lowest=-1", "--drop-lowest=1.5"],
    ids=range(7),
)
def test_an_option_that_cannot_be_read_is_refused(option):
    with pytest.raises(SystemExit, match="2"):
        gradebook(option)
