"""How large a long simulation is: small as a rule, and whole in `make test-all`."""

import os


def size(*, small, full):
    """`full` if the environment variable LABKIT_FULL_TESTS is 1, and otherwise `small`."""
    if os.environ.get("LABKIT_FULL_TESTS") == "1":
        return full
    return small
