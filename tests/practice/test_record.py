"""The learner's record outlives the kernel, and nothing loses it."""

import os
import shutil
import subprocess
import sys
import types
from pathlib import Path

import pytest

import labkit
from labkit import check, hint, progress, solution
from labkit.cli import main
from labkit.practice.record import log
from labkit.practice.record.log import RECORD
from labkit_teach.building import execution, sources
from tests.chapters import COURSE
from tests.obstacles import each_obstacle
from tests.practice.talking import flat, record_file

STORED = Path(__file__).with_name("record-1.jsonl")  # as version 1 wrote it: never edit this
SOLVE = 'import labkit; labkit.check("0.5", 0.154)'


@pytest.fixture
def shown(capsys):
    return lambda: flat(capsys.readouterr().out)


def test_a_stored_record_opens(shown):
    shutil.copy(STORED, record_file())
    assert progress(0).earned == 2 + 2 + 2 + 1
    assert "my_precision with solution 2/2 0.3 clinic_by_hand correct" in shown()
    assert progress("all").earned == 7
    said = shown()
    assert "00 confusion matrix 3/5 1/5 7/14 <" in said
    assert "Next: in `00_confusion_matrix`, exercise 0.4" in said
    assert "Solved with the solution: 0.2. Predictions, which earn no points: 0 right of 1" in said


def test_another_process_sees_it_and_a_blank_stub_erases_nothing(shown):
    subprocess.run([sys.executable, "-c", SOLVE], check=True)
    check("0.5", ...)
    assert main(["progress"]) == 0
    assert "The course: 1 of" in shown()


def test_running_cells_again_adds_nothing():
    for _ in range(3):
        labkit.start("00")
        check("0.5", 0.9), hint("0.5"), solution("0.5"), labkit.quiz(answers="a")
    assert [event.did for event in RECORD.events()] == ["check", "hint", "solution", "answer"]


def test_run_all_gives_away_no_further_hint(shown):
    for _ in range(3):
        labkit.start("00")
        hint("0.5")
    assert "Hint 2" not in shown()


def test_a_solution_counts_as_help_only_if_it_came_first(shown):
    check("0.5", 0.154), solution("0.5"), check("0.5", 0.154), progress(0)
    assert "chance_of_being_sick correct" in shown()


def test_writers_at_once_lose_nothing():
    code = "from labkit.practice.record.log import RECORD, Event\n"
    code += "for n in range(300): RECORD.append([Event('2026-01-01', '%s', str(n), 'hint').line()])"
    writers = [subprocess.Popen([sys.executable, "-c", code % name]) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0] * 3
    assert len(RECORD.events()) == 900


@pytest.mark.parametrize("damage", [b'{"version": 1, "at": "20', b"\0" * 40, b"\xe2\x9c", b"[1]\n"])
def test_a_torn_line_costs_only_itself(damage):
    record_file().write_bytes(STORED.read_bytes() + damage)
    check("0.5", 0.154)
    assert progress(0).earned == 8


def test_a_later_versions_lines_are_passed_over_and_kept(tmp_path):
    later = STORED.read_text().replace('"version": 1', '"version": 2')
    record_file().write_text(later)
    assert progress("all").earned == 0
    labkit.export_record(tmp_path / "out.jsonl")
    assert (tmp_path / "out.jsonl").read_text() == later


def test_a_home_that_cannot_be_written_stops_nothing(tmp_path, monkeypatch, shown):
    (tmp_path / "home").write_text("a file, so that even root can make no folder in it")
    monkeypatch.setenv("LABKIT_HOME", str(tmp_path / "home" / "labkit"))
    check("0.5", 0.9), check("0.5", 0.154)
    assert progress(0).earned == 1
    assert shown().count("cannot be saved") == 1
    (tmp_path / "home").unlink()
    hint("0.5")
    assert len(record_file().read_text().splitlines()) == 3


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n")])
def test_export_reset_and_merge_twice(tmp_path, saved):
    shutil.copy(STORED, record_file())
    file = tmp_path / "mine.jsonl"
    for _ in range(2):
        assert main(["progress", "--export", str(file)]) == main(["progress", "--reset"]) == 0
    assert progress("all").earned == 0
    [aside] = record_file().parent.glob("before-reset-*")
    assert aside.read_text() == file.read_text() == STORED.read_text()
    check("0.5", 0.154)
    file.write_bytes(saved(file.read_text()).encode())
    for _ in range(2):
        assert main(["progress", "--merge", str(file)]) == 0
    assert (progress("all").earned, len(RECORD.lines())) == (8, 12)


@each_obstacle
def test_an_unreadable_file_is_named_and_costs_only_itself(obstacle, tmp_path, monkeypatch, capsys):
    shutil.copy(STORED, record_file())
    unreadable = record_file().with_name("record-00.jsonl")  # it is read first
    why = obstacle(unreadable, monkeypatch)
    assert progress("all").earned == progress(0).earned == 7
    said = flat(capsys.readouterr().out)
    assert said.count("record-00.jsonl") == 1
    assert why in said

    labkit.export_record(tmp_path / "out.jsonl")
    assert "The copy lacks `record-00.jsonl`" in flat(capsys.readouterr().out)
    assert (tmp_path / "out.jsonl").read_text() == STORED.read_text()

    assert main(["progress", "--reset"]) == 2
    assert f"{unreadable} cannot be read" in capsys.readouterr().err
    assert {*record_file().parent.iterdir()} == {record_file(), unreadable}
    assert record_file().read_bytes() == STORED.read_bytes()


def test_a_reset_keeps_every_byte_of_every_file():
    first, *others = STORED.read_text().splitlines()
    in_utf_16 = "café".encode("utf-16")
    record_file().with_name("record-a.jsonl").write_bytes(in_utf_16)
    record_file().with_name("record-b.jsonl").write_text(first, "utf-8-sig")
    record_file().write_text("\n".join(others), "utf-8-sig")
    labkit.reset_record()
    [aside] = record_file().parent.iterdir()
    assert in_utf_16 in aside.read_bytes()
    labkit.merge_record(aside)
    assert RECORD.lines() == [first, *others]


@pytest.mark.parametrize("option", ["--merge", "--export"])
def test_another_file_is_neither_merged_nor_overwritten(tmp_path, capsys, option):
    (tmp_path / "essay.txt").write_text("Dear all")
    assert main(["progress", option, str(tmp_path / "essay.txt")]) == 2
    assert "is not a record" in capsys.readouterr().err
    assert (tmp_path / "essay.txt").read_text() == "Dear all"


def test_one_step_keeps_it_on_an_emulated_drive(tmp_path, monkeypatch):
    def new_machine(name):
        monkeypatch.setenv("HOME", str(tmp_path / name))
        monkeypatch.setattr(log, "DRIVE", tmp_path / name / "drive")
        (tmp_path / name).mkdir()

    (tmp_path / "cloud" / "MyDrive").mkdir(parents=True)
    drive = types.SimpleNamespace(mount=lambda where: Path(where).symlink_to(tmp_path / "cloud"))
    monkeypatch.setitem(sys.modules, "google.colab.drive", drive)
    monkeypatch.delenv("LABKIT_HOME")
    new_machine("monday")
    check("0.5", 0.154), labkit.keep_on_drive(), check("1.5", 4 / 7)
    new_machine("tuesday")
    assert progress("all").earned == 0
    labkit.keep_on_drive()
    assert progress("all").earned == 2


def test_a_build_neither_reads_nor_adds_to_a_record():
    shutil.copy(STORED, record_file())
    notebook = sources.read(COURSE.chapter(0), solved=True)
    done = execution.execute(notebook, {"pictures": False}, COURSE)
    assert "Chapter 00: 9 of 14" in str(done)
    assert os.listdir(record_file().parent) == ["record.jsonl"]  # noqa: PTH208
    assert record_file().read_bytes() == STORED.read_bytes()
