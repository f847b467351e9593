"""A run is stopped at each of its changes to a file in turn. The next run gives the clean result."""

import shutil
import zipfile
from datetime import datetime
from pathlib import Path

import pytest

from labkit_teach import output_folder
from labkit_teach.grading.ledger import ledger
from tests.grading.failing_disk import FAULTS, FULL_DISK, Killed, failing_disk
from tests.grading.ledger_model import FIXED, QUESTION, Row
from tests.grading.small_class import FIRST_KEY, labkit, outputs_in, use_no_kernel
from tests.sizes import size

VERSION_2 = Path(__file__).parents[1] / "released" / "results-73d4806.zip"
STEP = size(small=7, full=1)  # from one change that is tried to the next


class StoppedClock:
    @staticmethod
    def now():
        return datetime(2026, 10, 5, 14, 30)


@pytest.fixture
def rich_run(week):
    """A second run that adds, changes and removes files. Its command, and its results folder."""
    week.grade(("ann", week.work("ann", fixed=2), False), ("bo", week.work("bo"), True))
    week.set_key(FIRST_KEY._replace(answers=FIRST_KEY.answers | {FIXED: 2}))
    week.rule(Row("bo", "remove"), Row("ann", QUESTION, 0), Row("*", QUESTION, "accept", "blue"))
    download = [("ann", week.work("ann", dealt=None), True), ("cy", week.work("cy"), False)]
    return week.command(download), week.out


@pytest.fixture
def conversion(tmp_path, monkeypatch):
    """The first run on a folder of version 2, which has a mark typed into its gradebook."""
    use_no_kernel(monkeypatch)
    with zipfile.ZipFile(VERSION_2) as archive:
        archive.extractall(tmp_path)
    out = tmp_path / "marks" / "week1"
    command = ["grade", "--out", out, "--assignment", tmp_path / "week1" / "week1.toml"]
    return [*command, "--canvas", tmp_path / "downloads" / "export.csv"], out


def put_back(saved, out):
    shutil.rmtree(out)
    shutil.copytree(saved, out)


def kept_work(out):
    return {file.name: file.read_bytes() for file in out.glob("hand-ins/*")}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("run", ["rich_run", "conversion"])
def test_the_next_run_gives_the_clean_result(run, fault, request, tmp_path, monkeypatch):
    monkeypatch.setattr(ledger, "datetime", StoppedClock)
    command, out = request.getfixturevalue(run)
    saved, old = shutil.copytree(out, tmp_path / "saved"), outputs_in(out)
    with failing_disk() as clean_run:
        assert labkit(*command)[0] == 0
    new, work = outputs_in(out), kept_work(out)
    replaced = [data for name, data in old.items() if data != new.get(name) and ".zip" not in name]
    assert len(replaced) > 5

    ends = set()
    for at in range(FAULTS.index(fault) % STEP, clean_run.changes, STEP):
        put_back(saved, out)
        status = None
        with failing_disk(fault, at) as disk:
            status, _printed = labkit(*command)
        assert disk.has_failed

        # Files may be missing for now, but an old one is never beside a new one.
        left = outputs_in(out)
        assert left.items() <= old.items() or left.items() <= new.items(), at
        assert left == new or status != 0, at
        if fault == FULL_DISK:
            assert left == (new if status == 0 else old), at
            assert not (out / output_folder.STAGING).exists(), at  # nothing is left to finish
        ends.add("old" if left == old else "changed")

        status, printed = labkit(*command)
        assert status == 0, printed
        assert (outputs_in(out), kept_work(out)) == (new, work), at
        kept = [file.read_bytes() for file in out.glob("replaced/**/*.*")]
        assert all(data in kept for data in replaced), at
    assert ends == {"old", "changed"}


def test_a_ruling_that_is_made_after_a_kill_is_not_lost(conversion, monkeypatch):
    def kill(source, target):
        raise Killed

    command, out = conversion
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(output_folder, "_move", kill)  # every new file is ready by then
        labkit(*command)
    adjustments = out / "adjustments.csv"
    edited = adjustments.read_bytes() + b"alee,total,1,\r\n"
    adjustments.write_bytes(edited)

    status, printed = labkit(*command)
    assert status == 2
    assert "adjustments.csv has been edited since" in printed
    assert adjustments.read_bytes() == edited
    adjustments.rename(out / "mine.csv")
    assert labkit(*command)[0] == 0
    assert b"ngdi (14),clinic_by_hand,0.5" in adjustments.read_bytes()
