"""The numbers in chapter 5's prose that no cell of the chapter prints."""

import numpy as np
import pytest
from sklearn.metrics import f1_score

from labkit import Counts, best_threshold, out_of_fold_threshold, samples


def test_on_new_cases_tuning_raises_f1_from_033_to_046():
    tuned = best_threshold(*samples.simulate(500, prevalence=0.10)).threshold
    labels, scores = samples.simulate(200_000, prevalence=0.10, seed=1)
    assert f1_score(labels, scores >= 0.5) == pytest.approx(0.33, abs=0.01)
    assert f1_score(labels, scores >= tuned) == pytest.approx(0.46, abs=0.01)


def test_other_folds_give_costs_from_about_315_to_380():
    tsh = samples.thyroid("TSH")
    costs = [
        out_of_fold_threshold(
            tsh.labels, tsh.scores, "cost", cost_fp=1, cost_fn=10, seed=seed
        ).value
        for seed in range(30)
    ]
    assert (min(costs), max(costs)) == pytest.approx((315, 380), abs=5)


def test_one_small_study_is_often_wrong_by_a_tenth_in_either_direction():
    new_labels, new_scores = samples.simulate(20_000, seed=1_000)
    errors = []
    for seed in range(100):
        study = samples.simulate(100, seed=seed)
        flagged = new_scores >= best_threshold(*study).threshold
        on_new_cases = Counts.from_labels(new_labels, flagged).f1
        errors.append(out_of_fold_threshold(*study).value - on_new_cases)
    assert np.mean(np.array(errors) > 0.1) > 0.1
    assert np.mean(np.array(errors) < -0.1) > 0.1
