"""The report at the prevalence in use, and for a queue of fixed size."""

import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn import metrics

from labkit.cli import main
from labkit.report import report
from tests.report.csv_files import numbers, with_columns, words

FRAUD = 0.005


@pytest.fixture(scope="module")
def everyone():
    """Payments, of which 0.5% are fraud. The score `s` is calibrated for them."""
    rng = np.random.default_rng(0)
    y = rng.random(200_000) < FRAUD
    evidence = rng.normal(size=len(y)) + 1.5 * y
    return {
        "y": y,
        "s": expit(1.5 * evidence - 1.5**2 / 2 + logit(FRAUD)),
        "other": evidence + rng.normal(size=len(y)),
        "said": evidence > 2,
        "shop": rng.integers(3, size=len(y)),
    }


@pytest.fixture(scope="module")
def kept(everyone):
    """All the fraud, and 2% of the honest payments."""
    keep = everyone["y"] | (np.random.default_rng(1).random(200_000) < 0.02)
    return {name: column[keep] for name, column in everyone.items()}


@pytest.fixture(scope="module")
def weights(kept):
    y = kept["y"]
    return np.where(y, FRAUD / y.mean(), (1 - FRAUD) / (1 - y.mean()))


def in_use(kept, **options):
    return report(kept, truth="y", prevalence=FRAUD, **options)


def holds(interval, value):
    return interval["low"] <= value <= interval["high"]


def test_the_gate_and_the_threshold_are_right_for_the_real_payments(everyone, kept):
    options = {"score": "s", "cost_fn": 50, "require": "precision>=0.2"}
    unaware, aware = report(kept, truth="y", **options), in_use(kept, **options)
    assert unaware.passed and not aware.passed
    assert "Precision assumes the file's prevalence" in words(unaware.part("gate"))

    def real_cost(result):
        flagged = everyone["s"] >= numbers(result)["models"][0]["tuning"]["threshold"]
        return np.mean((flagged & ~everyone["y"]) + 50 * (~flagged & everyone["y"]))

    doing_nothing = 50 * FRAUD
    assert real_cost(aware) < doing_nothing < real_cost(unaware) / 2
    cost = numbers(aware)["models"][0]["tuning"]["out_of_fold"]["cost"]
    assert (cost["baseline_rule"], cost["baseline"]) == ("nobody", pytest.approx(doing_nothing))
    assert holds(cost["per_case"], real_cost(aware))
    assert cost["saving"]["estimate"] == pytest.approx(doing_nothing - cost["per_case"]["estimate"])


def test_every_figure_is_scikit_learns_with_weights(kept, weights):
    found = numbers(
        in_use(kept, score=["s", "other"], predicted="said", threshold=[0.03, 2], by="shop")
    )
    y, scores, flagged, said = kept["y"], kept["s"], kept["s"] >= 0.03, kept["said"]
    model, labels = found["models"][0], found["predicted"]
    results = model["deployed"]

    def same(interval, metric, guess, **options):
        assert interval["estimate"] == pytest.approx(
            metric(y, guess, sample_weight=weights, **options)
        )
        assert interval["low"] < interval["estimate"] < interval["high"]

    same(model["average_precision"], metrics.average_precision_score, scores)
    same(model["accuracy_at_half"]["value"], metrics.accuracy_score, scores >= 0.5)
    same(results["outcomes"]["precision"], metrics.precision_score, flagged)
    same(results["outcomes"]["f1"], metrics.f1_score, flagged)
    same(results["mcc"], metrics.matthews_corrcoef, flagged)
    same(labels["accuracy"]["value"], metrics.accuracy_score, said)
    same(labels["macro_f1_interval"], metrics.f1_score, said, average="macro")
    same(labels["by_class"][0]["precision"], metrics.precision_score, said, pos_label=False)
    assert labels["accuracy"]["baseline"] == 1 - FRAUD

    first, second = (
        metrics.f1_score(y, each, sample_weight=weights) for each in (flagged, kept["other"] >= 2)
    )
    assert found["comparison"]["objective_difference"]["estimate"] == pytest.approx(second - first)
    for name, loss in {"brier": metrics.brier_score_loss, "log_loss": metrics.log_loss}.items():
        assert model["calibration"][name] == pytest.approx(loss(y, scores, sample_weight=weights))

    def share_positive(rows):
        return pytest.approx(np.average(y[rows], weights=weights[rows]))

    band = model["calibration"]["bands"][1]
    assert band["share_positive"]["estimate"] == share_positive((scores >= 0.02) & (scores < 0.05))
    precisions = found["slices"][1]
    assert precisions["metric"] == "precision" and len(precisions["slices"]) == 3
    for each in precisions["slices"]:
        inside = kept["shop"] == int(each["name"])
        assert each["value"]["estimate"] == share_positive(flagged & inside)
        assert each["others"] == share_positive(flagged & ~inside)


def test_calibration_is_judged_for_use_and_not_for_the_file(kept):
    for_the_file = expit(logit(kept["s"]) + np.log(50))
    columns = kept | {"for_the_file": for_the_file}

    def verdicts(result):
        return [model["calibration"]["verdict"] for model in numbers(result)["models"]]

    both = ["s", "for_the_file"]
    assert verdicts(in_use(columns, score=both)) == ["no clear gap", "off"]
    assert verdicts(report(columns, truth="y", score=both)) == ["off", "no clear gap"]


def test_the_figures_are_drawn_at_the_prevalence_in_use(kept):
    result = in_use(kept, score="s", threshold=0.03)
    model = numbers(result)["models"][0]
    guessing, curve, dot = result.figures["ranking"].charts[1].marks
    assert guessing.y[0] == FRAUD and curve.y[-1] == pytest.approx(FRAUD)
    assert dot.y[0] == pytest.approx(model["deployed"]["outcomes"]["precision"]["estimate"])
    line = result.figures["calibration"].charts[0].marks[1]
    assert list(line.y) == [
        band["share_positive"]["estimate"] for band in model["calibration"]["bands"]
    ]


def test_no_false_alarm_among_a_few_negatives_proves_little():
    y = np.arange(200) < 100
    result = report(
        {"y": y, "s": y + np.arange(200) / 1000},
        truth="y",
        score="s",
        threshold=0.5,
        prevalence=0.001,
    )
    precision = numbers(result)["models"][0]["deployed"]["outcomes"]["precision"]
    # An FPR of 3% would give no false alarm one time in twenty, and a precision of 0.032.
    assert precision["estimate"] == 1 and 0.01 < precision["low"] < 0.032
    assert any("stands for about 999 in use" in warning for warning in result.warnings)


@pytest.mark.parametrize("prevalence", [None, FRAUD])
def test_each_answer_says_which_prevalence_it_assumes(kept, prevalence):
    options = {"score": ["s", "other"], "by": "shop", "require": "f1>0", "prevalence": prevalence}
    result = report(kept, truth="y", **options)
    expected = "the prevalence in use, 0.005"
    if prevalence is None:
        expected = f"the file's prevalence, {kept['y'].mean():.3f}"
    for part in [
        "gate",
        "baseline",
        "threshold",
        "new_data",
        "calibration",
        "comparison",
        "slices",
    ]:
        assert expected in words(result.part(part)), part


@pytest.mark.parametrize("prevalence", [None, FRAUD])
def test_a_queue_is_filled_and_never_overfilled(kept, weights, prevalence):
    result = report(kept, truth="y", score="s", max_flagged=0.04, prevalence=prevalence)
    tuning = numbers(result)["models"][0]["tuning"]
    advised = np.average(kept["s"] >= tuning["threshold"], weights=weights if prevalence else None)
    assert 0.038 < advised <= 0.04
    assert 0.038 < tuning["out_of_fold"]["outcomes"]["share_flagged"]["estimate"] <= 0.04
    assert "best recall, with at most 4% of the cases flagged" in words(result)


def test_under_a_cap_the_baseline_may_not_flag_everybody(kept):
    found = numbers(report(kept, truth="y", score="s", cost_fn=50, max_flagged=0.1))
    cost, share = found["models"][0]["tuning"]["out_of_fold"]["cost"], kept["y"].mean()
    assert cost["baseline_rule"] == "a random sample"
    assert cost["baseline"] == pytest.approx(0.1 * (1 - share) + 0.9 * 50 * share)
    assert cost["saving"]["estimate"] == pytest.approx(
        cost["baseline"] - cost["per_case"]["estimate"]
    )


def test_a_floor_that_the_queue_cannot_reach_fails_the_gate(kept):
    result = report(kept, truth="y", score="s", min_recall=0.9, max_flagged=0.01, require="fpr<1")
    assert "no threshold meets that aim" in words(result) and not result.passed


def test_the_command_takes_percentages(tmp_path, capsys, kept):
    file = with_columns(tmp_path, y=kept["y"], s=kept["s"])
    options = ["--prevalence", "0.5%", "--max-flagged", "2%", "--require", "flagged<=2%"]
    assert main(["report", str(file), "--truth", "y", "--score", "s", *options]) == 0
    assert "the prevalence in use, 0.005" in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"score": "s", "prevalence": 5}, "For 5 in 1,000, give 0.005"),
        ({"score": "s", "prevalence": 0}, "share of positives"),
        ({"score": "s", "prevalence": np.nan}, "share of positives"),
        ({"score": "s", "max_flagged": 200}, "share of the cases"),
        ({"score": "s", "max_flagged": 0.1, "threshold": 0.5}, "flagged<=0.1"),
        ({"predicted": "said", "max_flagged": 0.1}, "need a column of scores"),
        ({"truth": "shop", "predicted": "said_shop", "prevalence": 0.1}, "needs two classes"),
    ],
)
def test_what_cannot_be_done_is_refused(kept, options, message):
    with pytest.raises(ValueError, match=message):
        report(kept | {"said_shop": kept["shop"]}, **{"truth": "y"} | options)


def test_a_gap_in_cost_allows_for_false_alarms_that_the_file_happens_to_lack():
    y = np.arange(600) < 300
    columns = {"y": y, "strict": np.arange(600) < 100, "loose": np.arange(600) < 200}
    columns = {name: column.astype(int) for name, column in columns.items()}
    found = numbers(in_use(columns, score=["strict", "loose"], threshold=1, cost_fn=10))
    # An extra FPR of 1% would show no false alarm among 300 negatives one time in twenty.
    gap_at_that_fpr = 0.01 * (1 - FRAUD) - 10 * FRAUD / 3
    assert holds(found["comparison"]["objective_difference"], gap_at_that_fpr)
