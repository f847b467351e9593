"""Chapter 14's cases, judged from their briefs and files alone. `make test-all` takes every one."""

import json
import os
import re
import subprocess
import sys
from functools import lru_cache
from itertools import product

import numpy as np
import pytest
from scipy.stats import binomtest

import labkit
from labkit.practice.checking.attempt import attempt_value
from labkit.practice.checking.evaluating import evaluate
from labkit.practice.checking.judge_problems import judge_problem
from labkit.practice.dealing.new_numbers import deal, is_fair
from labkit.report import report
from tests.chapters import COURSE, FINAL_CASE, source_of
from tests.practice.oracles import ch14 as oracle
from tests.sizes import size

CASE = COURSE.find("final_case")[1]
EVERY = range(100, 1000)
MANY = size(small=EVERY[::15], full=EVERY)
QUICK = [100, 102, 103, 105, 106, 109, 117, 121]  # two of each fault
each_case = pytest.mark.parametrize(
    "numbers", [QUICK, pytest.param(MANY, marks=pytest.mark.slow)], ids=["some", "many"]
)


class Case:
    def __init__(self, number):
        self.problem, self.rows = CASE.write(number), oracle.rows_of(number)
        self.cost_fp, self.cost_fn, self.prevalence = oracle.brief_of(number)
        found = oracle.evidence(self.rows, self.prevalence)
        self.sizes = {fault: strength for fault, (strength, _) in found.items()}
        self.fault = max(self.sizes, key=self.sizes.get)
        self.kept = found[self.fault][1]

    def judge(self, figures, fault=None):
        """As the grader does, with credit for each part."""
        return judge_problem(self.problem, attempt_value({"fault": fault or self.fault, **figures}))

    def check(self, figures):
        """As the learner's `check` does."""
        return evaluate(self.problem, {"fault": self.fault, **figures})

    def tuned(self, rows, prevalence):
        return oracle.figures(rows, self.cost_fp, self.cost_fn, prevalence)

    def measured(self, rows, threshold, flagged=None):
        flagged = rows.score >= threshold if flagged is None else flagged
        caught, alarms = flagged[rows.sick], flagged[~rows.sick]
        cost = self.prevalence * (1 - caught.mean()) * self.cost_fn
        cost += (1 - self.prevalence) * alarms.mean() * self.cost_fp
        floor = labkit.wilson_interval(caught.sum(), len(caught)).low
        return {"threshold": threshold, "cost": cost, "recall": floor}


@lru_cache(maxsize=100)
def case(number):
    """The tests share each case, as long as there are few enough to keep in memory."""
    return Case(number)


def reported(each, rows, **options):
    prices = {"cost_fp": each.cost_fp, "cost_fn": each.cost_fn}
    found = report(rows, truth="sick", score="score", **prices, **options)
    tuning = json.loads(found.json())["models"][0]["tuning"]
    results = tuning["out_of_fold"]
    cost, recall = results["cost"]["per_case"], results["outcomes"]["recall"]
    return {"threshold": tuning["threshold"], "cost": cost["estimate"], "recall": recall["low"]}


def sound_methods(each):
    rows, sick = each.kept, each.kept.sick
    best = each.tuned(rows, each.prevalence)
    yield "rounded", {part: float(f"{value:.2g}") for part, value in best.items()}
    yield "at a rounded threshold", each.measured(rows, round(best["threshold"], 2))
    yield "at a threshold rounded down", each.measured(rows, int(100 * best["threshold"]) / 100)
    grid = [each.measured(rows, step / 50) for step in range(10, 40)]
    yield "from a grid", min(grid, key=lambda figures: figures["cost"])
    yield "without the late rows, to be safe", each.tuned(rows[~rows.late], each.prevalence)
    if each.fault != "prevalence":
        yield "at the file's own prevalence", each.tuned(rows, sick.mean())
        yield "by the report", reported(each, rows)
    yield (
        "by the report, at the prevalence in use",
        reported(each, rows, prevalence=each.prevalence),
    )
    yield (
        "by the report, at the prevalence in use",
        reported(each, rows, prevalence=each.prevalence),
    )
    weights = np.where(sick, each.prevalence / sick.mean(), (1 - each.prevalence) / (~sick).mean())
    prices = {"cost_fp": each.cost_fp, "cost_fn": each.cost_fn}
    for seed in range(2):
        folds = labkit.out_of_fold_threshold(
            sick, rows.score, "cost", sample_weight=weights, seed=seed, **prices
        )
        yield "out of fold", each.measured(rows, folds.threshold, folds.flagged)
    if each.fault == "repeats":
        yield "by the report, in groups", reported(each, each.rows, group="patient")
        both = {"group": "patient", "prevalence": each.prevalence}
        yield "by the report, in groups and in use", reported(each, each.rows, **both)
        rows, groups = each.rows, each.rows.patient
        folds = labkit.out_of_fold_threshold(rows.sick, rows.score, "cost", groups=groups, **prices)
        figures = each.measured(rows, folds.threshold, folds.flagged)
    else:
        groups, figures = None, best
    interval = labkit.bootstrap_interval(
        rows.sick, rows.score, "recall", threshold=figures["threshold"], groups=groups
    )
    yield "by the bootstrap, in any groups", figures | {"recall": interval.low}


@each_case
def test_one_fault_is_far_beyond_chance_and_the_others_are_absent(numbers):
    for number in numbers:
        sizes = dict(case(number).sizes)
        assert sizes.pop(case(number).problem.parts()["fault"]) > 4, number
        assert max(sizes.values()) < 1.5, number
        assert sizes.get("repeats", 0) == 0
        assert 0.25 < case(number).rows.late.mean() < 0.75, "Every case might have had a leak."


@each_case
def test_every_sound_method_passes(numbers):
    refused = [
        (number, method, figures)
        for number in numbers
        for method, figures in sound_methods(case(number))
        if not case(number).judge(figures)
    ]
    assert refused == []


@each_case
def test_the_naive_answer_fails_and_is_named(numbers):
    for each in map(case, numbers):
        verdict = each.judge(each.tuned(each.rows, each.rows.sick.mean()))
        expected = ("no repair", 0.25)
        if each.fault == "repeats":  # which leave the estimates alone
            expected = ("promised the naive figure", 0.75)
        assert (verdict.mistake.name, verdict.credit) == expected, each.problem.prompt
        assert each.judge(reported(each, each.rows)).credit <= expected[1], each.problem.prompt


@each_case
def test_half_a_repair_or_no_margin_is_named(numbers):
    for each in map(case, numbers):
        right = each.tuned(each.kept, each.prevalence)
        estimate = (each.kept.score[each.kept.sick] >= right["threshold"]).mean()
        assert each.judge(right | {"recall": estimate}).mistake.name == "no margin"
        if each.fault != "repeats":
            naive = each.tuned(each.rows, each.rows.sick.mean())
            verdict = each.judge(each.measured(each.kept, naive["threshold"]))
            # At another prevalence recall is the same either way, and the cost may happen to be.
            alike = ["no repair"] if each.fault == "prevalence" else []
            assert verdict.mistake.name in ["tuned without the repair", *alike]
            assert not each.judge(right | {"cost": naive["cost"]})


@each_case
def test_check_names_the_likely_slips(numbers):
    for each in map(case, numbers):
        right, rows = each.tuned(each.kept, each.prevalence), each.kept
        caught = rows.score[rows.sick] >= right["threshold"]
        high = binomtest(int(caught.sum()), len(caught)).proportion_ci(method="wilson").high
        slips = [
            ("the total cost", {"cost": right["cost"] * len(rows)}),
            ("the interval's high end", {"recall": high}),
            ("the cost with no model", {"cost": each.prevalence * each.cost_fn}),
            ("the cost with no model", {"cost": (1 - each.prevalence) * each.cost_fp}),
            ("no margin", {"recall": caught.mean()}),
        ]
        assert [each.check(right | slip).mistake.name for _, slip in slips] == [
            name for name, _ in slips
        ]
        naive = each.check(each.tuned(each.rows, each.rows.sick.mean()))
        assert "unrepaired file" in naive.diagnosis


@pytest.mark.parametrize("number", QUICK[:4])
def test_no_part_can_be_found_by_trying_it_alone(number):
    """The other parts are blank, far off, or slips that need no file."""
    each = case(number)
    right = each.tuned(each.kept, each.prevalence)
    fillers = [
        dict.fromkeys(right, ...),
        {"threshold": 0.99, "cost": 0.001, "recall": 0.01},
        {"threshold": 0.5, "cost": each.prevalence * each.cost_fn, "recall": 0.01},
    ]
    for filler, part in product(fillers, right):
        tried = [{part: right[part] * factor} for factor in (0.9, 1, 1.1, 1.2)]
        tried += [{part: right[part], "fault": fault} for fault in each.sizes]
        verdicts = [each.check(filler | one_try) for one_try in tried]
        assert all(verdict == verdicts[0] for verdict in verdicts)
        assert (verdicts[0].credit, verdicts[0].right_parts, verdicts[0].evidence) == (0, (), "")


def test_a_rate_among_the_steps_is_checked_only_after_the_counts():
    rows, kept = case(414).rows, case(414).kept
    counts = [rows.patient.nunique(), int(rows.sick.sum()), int(kept.sick.sum())]
    threshold = oracle.final_case(414)["threshold"]
    recall = (kept.score[kept.sick] >= threshold).mean()

    def said(*values):
        return str(labkit.check_steps("final_case", *values))

    for before in ([...] * 3, [1, 1, 1], [*counts[:2], 1]):
        assert said(*before, recall) == said(*before, 0.01)
    assert "✓ recall" in said(*counts, recall)
    assert "✗ recall" in said(*counts, 0.01)


@each_case
def test_every_case_can_be_dealt(numbers):
    assert [number for number in numbers if not is_fair(CASE.write(number))] == []


def test_an_innocent_suspect_is_cleared_and_the_guilty_one_is_not_named():
    leak = case(102)
    verdict = leak.judge(leak.tuned(leak.kept, leak.prevalence), fault="repeats")
    assert (verdict.credit, verdict.mistake.name) == (0.75, "repeats wrongly blamed")
    for number in QUICK:
        said = [m.message for m in CASE.write(number).mistakes if "fault" not in m.wrong]
        assert not re.search("leak|repeat|prevalence|slice", " ".join(said))


def test_a_brief_and_its_hints_say_nothing_of_the_fault():
    wordings, faults = set(), {}
    for number in EVERY[::3]:
        problem = CASE.write(number)
        wordings.add(re.sub(r"\d+", "", problem.prompt + "".join(problem.hints)))
        percent = re.search(r"(\d+)% of patients", problem.prompt)[1]
        faults.setdefault(percent, set()).add(problem.parts()["fault"])
    assert len(wordings) == 1
    assert {len(each) for each in faults.values()} == {4}


def test_a_learner_solves_the_chapter_as_a_script(tmp_path):
    """By the chapter's method, on a phone."""
    working = """
keep = machine != "corda"
swept = sweep(sick[keep], score[keep])
costs = 0.9 * swept.counts.fpr * 30 + 0.1 * (1 - swept.counts.recall) * 150
best = costs.argmin()
floor = wilson_interval(swept.counts.tp[best], sick[keep].sum()).low
answer = {"threshold": swept.thresholds[best], "cost": costs[best], "recall": floor}
check("final_case", answer | {"fault": "leak"})
check("final_case", answer | {"fault": "slice"})"""
    source = source_of(FINAL_CASE).read_text("utf-8")
    script = tmp_path / "mine.py"
    script.write_text(re.sub("# Your working: find.*", working, source), "utf-8")
    shown = subprocess.check_output(
        [sys.executable, script, "--check"],
        cwd=tmp_path,
        env=os.environ | {"TERMUX_VERSION": "emulated"},
        encoding="utf-8",
    )
    said = "a leak was worth suspecting.*✓ Correct. A slice fails. For machine Corda.*8 of 8 points"
    assert re.search(said, " ".join(shown.split()))
    assert (tmp_path / "case_414.csv").is_file()


def test_it_is_dealt_again_and_never_reviewed():
    retry = labkit.again("14.1", seed=5)
    number = int(re.search(r"case_file\((\d+)\)", str(retry))[1])
    right = oracle.final_case(number)
    assert number != 414
    assert not labkit.check("final_case#5", right | {"threshold": 0.5})
    assert not labkit.check("final_case", right | {"threshold": 0.5, "fault": "slice"})
    assert retry.check(right)
    assert "Nothing to review" in str(labkit.review())


def test_the_seeds_that_the_chapter_suggests_cover_the_other_faults():
    own = COURSE.find("final_case")[1]
    dealt = [own, *(deal(own, seed) for seed in (4, 6, 13))]
    assert len({problem.parts()["fault"] for problem in dealt}) == 4
