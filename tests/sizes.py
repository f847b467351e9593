"""How large a long simulation is: small as a rule, and whole in `make test-all`."""

import math
import os


def size(*, small, full):
    """`full` if the environment variable LABKIT_FULL_TESTS is 1, and otherwise `small`."""
    if os.environ.get("LABKIT_FULL_TESTS") == "1":
        return full
    return small


def sampling_margin(share, *, runs, full_runs):
    """How far a share in the first `runs` may be from the share in all `full_runs`, by chance.

    This is two standard errors of a sample without replacement, so it is 0 at the full size.
    """
    variance = share * (1 - share) / runs * (full_runs - runs) / (full_runs - 1)
    return 2 * math.sqrt(variance)
