"""For the tests and for nbval: none of them sees a real learner's record, or another test's."""

import os
import tempfile

import pytest

from labkit import profiles
from labkit.practice.record.log import RECORD
from labkit.practice.record.session import SESSION

# Kernels and servers that outlive one test inherit this one.
SHARED_HOME = tempfile.TemporaryDirectory(prefix="labkit-tests-")
os.environ["LABKIT_HOME"] = SHARED_HOME.name


@pytest.fixture(autouse=True)
def a_fresh_learner(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("LABKIT_HOME", str(tmp_path_factory.mktemp("learner")))
    RECORD.__init__()
    SESSION.__init__()
    profiles.activate(profiles.PROFILES["local"])
