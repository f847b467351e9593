import pytest

from labkit import profiles
from labkit.practice.record import RECORD


@pytest.fixture(autouse=True)
def a_fresh_learner():
    """No test sees another's profile or score."""
    RECORD.__init__()
    profiles.activate(profiles.PROFILES["local"])
