"""Groups, slices, several models, a deployed threshold and a gate."""

import math
import re

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from labkit import samples
from labkit.cli import main
from labkit.report import report
from labkit.report.analyse.slices import fisher_p_value
from tests.metrics.grouped import images
from tests.report.csv_files import numbers, with_columns, words

pytestmark = pytest.mark.filterwarnings("error")
DATA = samples.thyroid("TSH")
Y, T3, TSH = DATA.labels, samples.thyroid("T3").scores, DATA.scores
THYROID = {"y": Y, "t3": T3, "tsh": TSH}
NINE_OF_TEN = {"y": [1] * 10 + [0] * 10, "s": [0.9] * 9 + [0.1] * 10 + [0.8]}


def widths(found, path=""):
    """Of every interval in the JSON."""
    if isinstance(found, dict) and "estimate" in found:
        return {} if found["low"] is None else {path: found["high"] - found["low"]}
    inner = (
        found.items()
        if isinstance(found, dict)
        else enumerate(found)
        if isinstance(found, list)
        else []
    )
    return {
        place: width
        for key, part in inner
        for place, width in widths(part, f"{path}/{key}").items()
    }


@pytest.mark.parametrize("options", [{"threshold": 0.5, "cost_fn": 3}, {"min_recall": 0.8}, {}])
def test_repeating_rows_within_groups_changes_no_interval(options):
    y, a, b, patient = images(np.random.default_rng(0), 120)
    once = {
        "y": y,
        "a": 1 / (1 + np.exp(-a)),
        "b": b,
        "p": a > 1,
        "id": patient,
        "site": patient % 3,
    }
    tenfold = {name: column.repeat(10) for name, column in once.items()}
    options = options | {"truth": "y", "score": ["a", "b"], "predicted": "p", "by": "site"}
    expected = widths(numbers(report(once, group="id", **options)))
    assert len(expected) > 60
    assert widths(numbers(report(tenfold, group="id", **options))) == pytest.approx(
        expected, rel=0.03
    )
    naive = widths(numbers(report(tenfold, **options)))
    assert naive["/models/0/auc"] < expected["/models/0/auc"] / 3


def test_copies_make_neither_a_winner_nor_a_miscalibration():
    rng = np.random.default_rng(3)
    chance = rng.random(150)
    a, b = chance + rng.normal(0, 0.15, (2, 150))  # equally good
    once = {"y": rng.random(150) < chance, "chance": chance, "a": a, "b": b, "id": np.arange(150)}
    copies = {name: column.repeat(100) for name, column in once.items()}
    for group, misled in [(None, True), ("id", False)]:
        found = numbers(report(copies, truth="y", score=["a", "b", "chance"], group=group))
        assert (found["comparisons"][0]["verdict"] != "unclear") == misled
        assert (found["models"][2]["calibration"]["verdict"] != "no clear gap") == misled
    assert found["groups"]["count"] == 150


def test_many_rows_of_few_patients_are_called_few():
    columns = {"y": [0, 1] * 200, "s": range(400), "id": [*range(8)] * 50}
    assert "rests on about 4 groups" in words(report(columns, truth="y", score="s", group="id"))


def test_a_deployed_threshold_is_judged_as_it_stands():
    result = report(THYROID, truth="y", score=["t3", "tsh"], threshold=[0.1, 0.3], cost_fn=10)
    for model, flagged in zip(numbers(result)["models"], [T3 >= 0.1, TSH >= 0.3], strict=True):
        tn, fp, fn, tp = metrics.confusion_matrix(Y, flagged).ravel().tolist()
        own = model["deployed"]
        assert model["tuning"] is None
        assert own["outcomes"]["counts"] == {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
        assert own["cost"]["per_case"]["estimate"] == pytest.approx((fp + 10 * fn) / len(Y))
        wilson = stats.binomtest(tp, tp + fn).proportion_ci(method="wilson")
        assert [own["outcomes"]["recall"][end] for end in ("low", "high")] == pytest.approx(wilson)
    assert "out of fold" not in words(result) + result.page()


@pytest.mark.parametrize(
    ("requirement", "status", "sentence"),
    [
        ("recall>=0.9", 0, "The interval does not clear it"),
        ("Sensitivity ≥ 50%", 0, "The whole interval clears it"),
        ("recall>0.9", 1, "may be bad luck"),
        ("recall>=0.99", 1, "Every value in the interval also fails"),
        ("recall>=0.9001", 1, "recall >= 0.9001. `s`: 0.9000"),
        ("specificity>=0.9", 0, "Yes on this file"),
        ("FPR<=.1", 0, "FPR <= 0.1"),
        ("mcc>=0.8", 0, "MCC >= 0.8"),
    ],
)
def test_the_gate_sets_the_exit_status(tmp_path, capsys, requirement, status, sentence):
    path, page = with_columns(tmp_path, **NINE_OF_TEN), tmp_path / "page.html"
    options = ["--truth", "y", "--score", "s", "--threshold", "0.5", "--html", str(page)]
    assert (
        main(["report", str(path), *options, "--require", "auc>0.5", "--require", requirement])
        == status
    )
    assert sentence in " ".join(capsys.readouterr().out.split())
    assert "Does it meet the requirements?" in page.read_text("utf-8")


@pytest.mark.parametrize("options", [{"threshold": 2}, {"min_precision": 1, "min_recall": 1}])
def test_what_is_undefined_meets_no_requirement(options):
    result = report(NINE_OF_TEN, truth="y", score="s", require="precision>=0", **options)
    assert not result.passed
    assert "undefined, which meets nothing" in words(result.part("gate"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"require": "recall"}, "quotation marks"),
        ({"require": "recall>=90"}, "runs from 0 to 1"),
        ({"require": "recal>=0.9"}, "These can: recall"),
        ({"require": "cost<=1"}, "no cost to require"),
        ({"threshold": 0.5, "min_recall": 0.9}, "--require"),
        ({"threshold": [0.5, 0.6]}, "2 for 1"),
        ({"threshold": math.nan}, "finite"),
    ],
)
def test_a_gate_that_could_mislead_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        report(NINE_OF_TEN, truth="y", score="s", **options)


def test_the_gap_in_false_alarms_between_the_sexes_is_real_and_that_in_recall_need_not_be():
    matrices = {"women": [2014, 128, 10, 103], "men": [840, 30, 5, 33]}
    cell = np.concatenate([np.arange(4).repeat(sizes) for sizes in matrices.values()])
    sex = np.repeat(list(matrices), [sum(sizes) for sizes in matrices.values()])
    result = report({"y": cell // 2, "p": cell % 2, "sex": sex}, truth="y", predicted="p", by="sex")
    recall, _, fpr = (rate["slices"] for rate in numbers(result)["slices"])
    assert [(s["name"], s["value"]["estimate"], s["beyond_chance"]) for s in recall] == [
        ("men", 33 / 38, False),
        ("women", 103 / 113, False),
    ]
    assert [(s["name"], s["value"]["estimate"], s["beyond_chance"]) for s in fpr] == [
        ("women", 128 / 2142, True),
        ("men", 30 / 870, True),
    ]
    assert "Chance could explain the gaps in recall" in words(result.part("slices"))
    assert "In the slice `women`, FPR is worse" in words(result.part("slices"))


@pytest.mark.parametrize(
    "table", [(3, 5, 40, 900), (0, 7, 0, 9), (128, 2142, 30, 870), (9, 9, 2, 8)]
)
def test_fishers_test_is_scipys(table):
    hits, trials, other_hits, other_trials = table
    cells = [[hits, trials - hits], [other_hits, other_trials - other_hits]]
    lesser = min(stats.fisher_exact(cells, side).pvalue for side in ("less", "greater"))
    assert fisher_p_value(*table) == pytest.approx(min(1, 2 * lesser))


def test_the_worst_of_many_random_slices_is_seldom_accused():
    rng, accused = np.random.default_rng(0), 0
    for _ in range(40):
        columns = {
            "y": Y,
            "p": TSH >= 0.05,
            "site": rng.choice(list("abcdefghijklmnopqrst"), len(Y)),
        }
        accused += "eyond chance" in words(
            report(columns, truth="y", predicted="p", by="site").part("slices")
        )
    assert accused <= 4


def test_the_surest_mistakes_are_listed_by_line(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("My model\ny,s\n1,0.9\n\n1,0.4\n0,0.7\n1,0.1\n0,0.2\n0,0.8\n")
    result = report(path, truth="y", score="s", threshold=0.5)
    listed = [(each["line"], each["truth"], each["score"]) for each in numbers(result)["mistakes"]]
    assert listed == [(7, "1", 0.1), (5, "1", 0.4), (9, "0", 0.8), (6, "0", 0.7)]
    assert "line 7 1 0 0.100" in words(result.part("mistakes"))


def test_three_models_share_the_risk():
    columns = THYROID | {"twin": TSH + np.random.default_rng(0).normal(0, 0.001, len(Y))}
    result = report(columns, truth="y", score=["t3", "tsh", "twin"])
    together = numbers(result)["comparisons"]
    assert [(c["first"], c["second"]) for c in together] == [
        ("t3", "tsh"),
        ("t3", "twin"),
        ("tsh", "twin"),
    ]
    alone = numbers(report(columns, truth="y", score=["tsh", "twin"]))["comparison"]
    assert together[2]["p_value"] == pytest.approx(min(1, 3 * alone["p_value"]))
    wider = stats.norm.isf(0.025 / 3) / stats.norm.isf(0.025)
    assert widths(together[2])["/auc_difference"] == pytest.approx(
        wider * widths(alone)["/auc_difference"]
    )
    said = words(result.part("comparison"))
    assert "It ranks cases better than `t3`" in said
    assert "AUC, pair by pair" in said
    assert "With each at its own threshold: F1" in said


def test_every_one_of_eight_models_is_drawn_with_its_dot_named():
    scores = {f"m{k}": TSH ** (k + 1) for k in range(8)}
    marks = (
        report({"y": Y} | scores, truth="y", score=list(scores)).figures["ranking"].charts[0].marks
    )
    assert {mark.label for mark in marks} == {
        "guessing",
        *scores,
        *(f"{name}, tuned" for name in scores),
    }


def test_a_lead_too_small_to_print_is_not_a_flat_yes():
    y, scores = samples.simulate(20_000, prevalence=0.5)
    worse = np.where(y & (np.arange(len(y)) % 200 == 0), scores - 0.05, scores)
    said = words(
        report({"y": y, "a": scores, "b": worse}, truth="y", score=["a", "b"]).part("comparison")
    )
    shown = re.search(r"Barely: `a` has AUC (\S+) and `b` (\S+)\.", said).groups()
    assert float(shown[0]) > float(shown[1])


def test_a_probability_for_each_class():
    blocks = samples.page_blocks()
    y, chances = blocks.labels, blocks.scores / blocks.scores.sum(axis=1, keepdims=True)
    columns = {f"prob_{k}": chances[:, k] for k in range(5)}
    result = report(
        {"y": y} | columns, truth="y", probability=list(columns)[::-1], require="macro F1>0.5"
    )
    found = numbers(result)
    assert result.passed
    assert found["probabilities"]["log_loss"] == pytest.approx(metrics.log_loss(y, chances))
    aucs = [own["estimate"] for own in found["probabilities"]["auc"].values()]
    assert aucs == pytest.approx(metrics.roc_auc_score(y, chances, multi_class="ovr", average=None))
    macro = found["predicted"]["macro_f1_interval"]
    assert (
        macro["low"] < metrics.f1_score(y, chances.argmax(axis=1), average="macro") < macro["high"]
    )
    assert found["mistakes"][0]["score"] == pytest.approx(
        chances[chances.argmax(axis=1) != y].max()
    )


def test_the_baseline_is_called_by_its_label():
    columns = {"y": ["no"] * 9 + ["yes"] * 91, "p": ["yes"] * 100}
    assert "always saying `yes`: 0.910" in words(
        report(columns, truth="y", predicted="p", positive="no")
    )


def test_the_probability_of_the_predicted_class_gets_no_advice_to_recalibrate():
    columns = {"y": Y, "p": TSH >= 0.5, "s": np.maximum(TSH, 1 - TSH)}
    said = words(report(columns, truth="y", predicted="p", score="s"))
    assert "--score-of-predicted" in said and "Recalibrate" not in said
    rightly = report(columns, truth="y", predicted="p", score="s", score_of_predicted=True)
    assert numbers(rightly)["models"][0]["auc"]["estimate"] == pytest.approx(
        metrics.roc_auc_score(Y, TSH)
    )


@pytest.mark.parametrize("ids", [np.arange(len(Y)) % 2, np.arange(len(Y)).clip(2_800)])
def test_two_groups_or_one_huge_one_prove_nothing(ids):
    options = {"threshold": 0.1, "require": ["average precision>0.1", "mcc>0.1", "auc>0.6"]}
    result = report(THYROID | {"id": ids}, truth="y", score="tsh", group="id", **options)
    assert [check["interval"] for check in numbers(result)["gate"]] == ["none"] * 3
    assert "too few groups to tell" in words(result)


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_a_score_that_equals_the_threshold_is_flagged_in_any_precision(dtype):
    columns = {"y": [1, 1, 0, 0], "s": np.array([0.9, 0.9, 0.7, 0.3], dtype)}
    assert not report(columns, truth="y", score="s", threshold=0.7, require="fpr<=0").passed


def test_a_threshold_off_the_scale_is_pointed_out():
    assert "At 50, `s` flags nobody" in words(
        report(NINE_OF_TEN, truth="y", score="s", threshold=50)
    )


def test_two_probabilities_are_judged_at_the_threshold_alone():
    columns = {"y": Y, "p0": 1 - TSH, "p1": TSH}
    options = {"threshold": 0.049, "require": "recall>=0.9"}
    assert report(columns, truth="y", probability=["p0", "p1"], **options).passed
