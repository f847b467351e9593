"""What chapter 9 says of its own two bootstrap loops holds for any seed, on a phone's resamples."""

from types import SimpleNamespace

import numpy as np
import pytest

from labkit import Counts, bootstrap_interval, samples
from tests.chapters import cells_of, source_of
from tests.sizes import size

CHAPTER = "09_uncertainty"


@pytest.mark.parametrize("seed", range(size(small=3, full=20)))
def test_09_the_loops_agree_with_the_prose(seed):
    tsh, t3 = samples.thyroid("TSH"), samples.thyroid("T3")
    namespace = {
        "Counts": Counts,
        "run": SimpleNamespace(resamples=300),
        "rng": np.random.default_rng(seed),
        "tsh": tsh,
        "n": len(tsh.labels),
        "flagged": tsh.scores >= 0.1,
        "t3_flagged": t3.scores >= 0.1,
    }
    for cell in cells_of(CHAPTER):
        if cell.setting("label") in ("our_bootstrap", "our_paired_bootstrap"):
            cell.run(namespace, source_of(CHAPTER))

    low, high = np.percentile(namespace["f1s"], [2.5, 97.5])
    interval = bootstrap_interval(tsh.labels, tsh.scores, "f1", 300, seed, threshold=0.1)
    assert (low, high) == pytest.approx((interval.low, interval.high), abs=0.025)
    assert low < 0.7 < high  # "even the first decimal is uncertain"
    assert np.percentile(namespace["gaps"], 2.5) > 0.3
