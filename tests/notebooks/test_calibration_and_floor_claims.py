"""Results that chapters 8 and 10 state in words or whole numbers, and that no cell prints."""

import numpy as np

from labkit import samples


def test_the_second_highest_t3_bin_says_8_percent_and_holds_4():
    t3 = samples.thyroid("T3")
    low, high = np.quantile(t3.scores, [0.8, 0.9])
    in_bin = (t3.scores > low) & (t3.scores <= high)
    assert round(t3.scores[in_bin].mean(), 2) == 0.08
    assert round(t3.labels[in_bin].mean(), 2) == 0.04


def test_platt_scaling_leaves_a_tsh_bin_three_times_too_low():
    tsh = samples.thyroid("TSH")
    corrected = samples.platt_scale(tsh.labels, tsh.scores)
    in_bin = (corrected >= 0.1) & (corrected < 0.2)
    assert round(tsh.labels[in_bin].mean() / corrected[in_bin].mean()) == 3


def test_the_highest_threshold_with_a_recall_of_90_percent_is_right_in_136_of_294_flags():
    tsh = samples.thyroid("TSH")
    sick_scores = np.sort(tsh.scores[tsh.labels == 1])[::-1]
    threshold = sick_scores[int(np.ceil(0.9 * len(sick_scores))) - 1]
    flagged = tsh.scores >= threshold
    assert (tsh.labels[flagged].sum(), flagged.sum()) == (136, 294)
