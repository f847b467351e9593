"""For the tests and for nbval: none of them sees a real learner's record, or another test's."""

import contextlib
import os
import tempfile

import pytest

from labkit import profiles
from labkit.practice.record.log import RECORD
from labkit.practice.record.session import SESSION
from tests.chapters import OWN_NAMES

# Kernels and servers that outlive one test inherit this one.
SHARED_HOME = tempfile.TemporaryDirectory(prefix="labkit-tests-")
os.environ["LABKIT_HOME"] = SHARED_HOME.name

# The tests start hundreds of Pythons. With this set, each would compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# On a new machine, this builds matplotlib's font cache. A kernel that had to build the cache might
# print a notice, which nbval would take for a changed output.
with contextlib.suppress(ImportError):
    import matplotlib.font_manager  # noqa: F401


def pytest_collection_modifyitems(items):
    """If an instructor's own chapter breaks a house rule, that is reported, and nothing fails."""
    for item in items:
        if item.get_closest_marker("house_rule") and any(name in item.name for name in OWN_NAMES):
            item.add_marker(
                pytest.mark.xfail(reason="this house rule is only advice", strict=False)
            )


@pytest.fixture(autouse=True)
def a_fresh_learner(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("LABKIT_HOME", str(tmp_path_factory.mktemp("learner")))
    RECORD.__init__()
    SESSION.__init__()
    profiles.activate(profiles.PROFILES["local"])
