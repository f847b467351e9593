"""Slow preparation that pytest's workers share: one worker does it, and the others wait."""

import os
import uuid

# The workers of one run have the same ID. A later run has another, so it reuses nothing.
THIS_RUN = os.environ.get("PYTEST_XDIST_TESTRUNUID") or uuid.uuid4().hex


def folder_of_this_run(tmp_path_factory):
    """A temporary folder that is the same for every worker."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


def once_per_run(folder, prepare):
    """Call `prepare()` to fill `folder`, unless this run of the tests has already done so."""
    import fcntl  # Windows has none, and runs no test that calls this

    folder.parent.mkdir(parents=True, exist_ok=True)
    last_run = folder.with_name(f"{folder.name}.last-run")
    with folder.with_name(f"{folder.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not last_run.exists() or last_run.read_text() != THIS_RUN:
            prepare()
            last_run.write_text(THIS_RUN)
