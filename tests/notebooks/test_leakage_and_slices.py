"""The conclusions of chapters 11 and 12, and the whole numbers in their prose."""

import numpy as np
import pytest
from scipy.stats import binom

from labkit import (
    Counts,
    compare_auc,
    out_of_fold_threshold,
    roc_auc_score,
    samples,
    stratified_folds,
)
from labkit.samples import neighbours
from labkit.views import slices
from tests.chapters import cells_of, source_of
from tests.sizes import size

SEEDS = range(size(small=1, full=5))


def variables_of(name):
    variables = {"__name__": "chapter"}
    for cell in cells_of(name):
        if not cell.is_prose:
            cell.run(variables, source_of(name))
    return variables


@pytest.fixture(scope="module")
def leakage_chapter():
    return variables_of("11_leakage")


@pytest.fixture(scope="module")
def slices_chapter():
    return variables_of("12_slices")


def test_held_out_copies_change_precision_but_not_recall_or_auc(leakage_chapter):
    chapter = leakage_chapter
    once, with_copies = chapter["once"], chapter["with_copies"]
    assert (once.tp, once.fp) == (77, 328)
    assert (with_copies.tp, with_copies.fp) == (20 * 77, 328)
    assert (round(with_copies.precision, 2), round(once.precision, 2)) == (0.82, 0.19)
    assert with_copies.recall == pytest.approx(once.recall)
    assert with_copies.prevalence == pytest.approx(0.5, abs=0.01)
    auc_once = roc_auc_score(chapter["t3"].labels, chapter["split_first"])
    assert roc_auc_score(chapter["labels"], chapter["by_patient"]) == pytest.approx(auc_once)


def test_the_test_set_cannot_tell_the_tuned_model_from_the_old_one(leakage_chapter):
    t3, is_test = leakage_chapter["t3"], leakage_chapter["is_test"]
    assert t3.labels[is_test].sum() == 30
    gap = compare_auc(t3.labels[is_test], leakage_chapter["test_scores"], t3.scores[is_test])
    assert gap.low < 0 < gap.high


@pytest.mark.parametrize("seed", SEEDS)
def test_many_neighbours_beat_five_and_one_is_the_worst(seed):
    t3 = samples.thyroid("T3")
    folds = stratified_folds(t3.labels, seed=seed)
    one, five, *many = (
        roc_auc_score(t3.labels, neighbours.out_of_fold(t3.features, t3.labels, folds, k=k))
        for k in (1, 5, 125, 625)
    )
    assert one < five < min(many)


def test_the_slices_by_sex_and_age(slices_chapter):
    sexes, ages = slices_chapter["sexes"], slices_chapter["ages"]
    assert sexes["women"].matrix.tolist() == [[2014, 128], [10, 103]]
    assert sexes["men"].matrix.tolist() == [[840, 30], [5, 33]]
    assert ages["under 40"].matrix.tolist() == [[798, 23], [5, 27]]
    assert ages["65 and over"].matrix.tolist() == [[678, 48], [6, 45]]


def test_the_formula_that_is_taught_gives_the_interval_in_the_table(slices_chapter):
    gap, down, up, old, young = (slices_chapter[n] for n in ["gap", "down", "up", "old", "young"])
    recall_row, _ = slices.compare_gaps(old, young).rows
    assert recall_row[1:] == tuple(f"{value:.3f}" for value in (gap, gap - down, gap + up))


def test_the_two_worst_slices_are_far_beyond_chance(slices_chapter):
    history, fpr = slices_chapter["history"], slices_chapter["everybody"].fpr
    assert (history["thyroid_surgery"].fp, history["thyroid_surgery"].negatives) == (42, 94)
    for name in ("thyroid_surgery", "goitre"):
        assert binom.sf(history[name].fp - 1, history[name].negatives, fpr) < 1e-10


def test_what_the_chapter_says_about_tsh_and_surgery(slices_chapter):
    tsh, level, in_ward = (slices_chapter[name] for name in ["tsh", "tsh_level", "in_ward"])
    assert [np.median(level[tsh.labels == label]) for label in (0, 1)] == [0.7, 36]
    assert level.max() == 530
    assert tsh.labels[in_ward].mean() / tsh.labels[~in_ward].mean() == pytest.approx(2, abs=0.15)

    patients = np.tile(np.median(tsh.features, axis=0), (2, 1))
    patients[:, [5, -1]] = [[1, 1], [0, 10]]  # surgery and a TSH of 1; no surgery and a TSH of 10
    after_surgery, raised_tsh = samples.fit_logistic(tsh.features, tsh.labels).predict_proba(
        patients
    )
    assert after_surgery == pytest.approx(raised_tsh, rel=0.1)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_ward_and_the_rule_on_other_folds(slices_chapter, seed):
    tsh, in_ward, mean_cost = (slices_chapter[name] for name in ["tsh", "in_ward", "mean_cost"])
    plain, without_surgery, logged = (
        samples.out_of_fold_scores(features, tsh.labels, seed=seed + 1)
        for features in (tsh.features, np.delete(tsh.features, 5, axis=1), slices_chapter["logged"])
    )
    before, after = (
        Counts.from_labels(tsh.labels[in_ward], scores[in_ward] >= 0.049)
        for scores in (plain, without_surgery)
    )
    assert after.fp < before.fp / 3
    assert after.tp < before.tp
    rule_cost = mean_cost(slices_chapter["tsh_level"])
    assert mean_cost(plain) > rule_cost + 30
    assert mean_cost(logged) < mean_cost(plain)


def test_on_other_folds_the_repaired_model_costs_a_little_more_than_the_rule(slices_chapter):
    tsh, logged, mean_cost = (slices_chapter[name] for name in ["tsh", "logged", "mean_cost"])
    costs = [mean_cost(samples.out_of_fold_scores(logged, tsh.labels, seed=s + 1)) for s in SEEDS]
    assert 0 < np.median(costs) - mean_cost(slices_chapter["tsh_level"]) < 30


def test_both_repairs_help_the_ward(slices_chapter):
    model, *repairs = slices_chapter["in_the_ward"].values()
    assert all(repair.tp == model.tp and repair.fp < model.fp / 2 for repair in repairs)


def test_the_rules_lead_is_within_sampling_error(slices_chapter):
    tsh, level = slices_chapter["tsh"], slices_chapter["tsh_level"]
    assert compare_auc(tsh.labels, level, tsh.scores).p_value > 0.05
    model_costs, rule_costs = (
        np.where(tsh.labels == 1, 10 * ~flagged, flagged)
        for flagged in (tsh.scores >= 0.049, level >= 6.4)
    )
    savings = model_costs - rule_costs
    assert 0 < savings.mean() < 1.96 * savings.std() / np.sqrt(len(savings))


def test_recall_is_90_percent_as_tuned_and_87_out_of_fold(slices_chapter):
    tsh = slices_chapter["tsh"]
    tuned = out_of_fold_threshold(tsh.labels, tsh.scores, "cost", cost_fp=1, cost_fn=10)
    assert round(slices_chapter["everybody"].recall, 2) == 0.90
    assert round(Counts.from_labels(tsh.labels, tuned.flagged).recall, 2) == 0.87
