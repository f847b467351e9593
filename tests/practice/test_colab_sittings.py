"""The record across sittings on an emulated Colab, whose machine is new each time."""

import json
import sys

import pytest
from ipywidgets.embed import dependency_state

import labkit
from labkit import check, hint, predict, progress, quiz, reset_record
from labkit.display.controls import SAVED_WITH_EVERY_FRAME
from labkit.practice.record import log
from labkit.practice.record.colab_sitting import begin_sitting
from labkit.practice.record.drive import CONNECT, DriveOffer
from labkit.practice.record.log import RECORD
from labkit.practice.record.session import SESSION
from tests.chapters import COURSE, ROOT
from tests.practice.talking import buttons, fill_in, flat, on_show, press

STATE = "application/vnd.jupyter.widget-state+json"
QUESTION = COURSE.chapter(0).questions[0]


class Colab:
    def __init__(self, cloud, monkeypatch):
        self.cloud, self.monkeypatch, self.machines = cloud, monkeypatch, 0

    def new_sitting(self, chapter=0):
        self.machines += 1
        home = self.cloud / f"machine-{self.machines}"
        home.mkdir()
        self.monkeypatch.setenv("HOME", str(home))
        self.monkeypatch.setattr(log, "DRIVE", home / "drive")
        RECORD.__init__()
        SAVED_WITH_EVERY_FRAME.clear()
        SESSION.begin(COURSE, chapter)
        begin_sitting()

    def save_notebook(self):
        """Colab saves the widgets that are on show, and leaves out Jupyter's key "state"."""
        self.write_notebook({"widgets": {STATE: dependency_state(quiz().widget())}})

    def write_notebook(self, metadata):
        (self.cloud / "chapter.ipynb").write_text(json.dumps({"metadata": metadata}))

    def reply(self, what):
        (self.cloud / "reply").write_text(what)


@pytest.fixture
def colab(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tests" / "platforms" / "mock_colab")
    monkeypatch.setenv("MOCK_COLAB", str(tmp_path))
    monkeypatch.delenv("LABKIT_HOME")
    colab = Colab(tmp_path, monkeypatch)
    colab.reply("allow")
    colab.new_sitting()
    yield colab
    SAVED_WITH_EVERY_FRAME.clear()
    for name in [name for name in sys.modules if name.startswith("google.colab")]:
        del sys.modules[name]


def guess(text):
    box = predict("flagged").widget()
    fill_in(box, text)
    press(box, "Commit")


def done():
    return [(event.did, event.result) for event in RECORD.events()]


def test_the_notebook_brings_back_a_guess_a_hint_and_a_quiz_answer(colab, capsys):
    guess("80%")
    hint("0.5")
    press(quiz().widget(), QUESTION.right.text)
    colab.save_notebook()
    assert "Welcome back" not in capsys.readouterr().out
    colab.new_sitting()
    assert "Welcome back" in capsys.readouterr().out
    assert [did for did, _ in done()] == ["predict", "hint", "answer"]
    assert "You said 80%" in on_show(predict("flagged").widget())
    assert progress().earned == 1


def test_a_notebook_holds_nothing_about_other_chapters(colab):
    labkit.keep_on_drive()
    check("0.5", 0.154)
    colab.new_sitting(chapter=1)
    labkit.keep_on_drive()
    check("1.5", 4 / 7)
    colab.save_notebook()
    colab.new_sitting(chapter=1)
    assert [event.chapter for event in RECORD.events()] == [COURSE.chapter(1).name]


@pytest.mark.parametrize(
    "widgets",
    [
        {},
        None,
        {STATE: {"id": {}}},
        {STATE: {"id": {"state": {"_dom_classes": ["labkit-record"], "value": '{"torn'}}}},
    ],
)
def test_a_chapter_starts_whatever_the_notebook_holds(colab, widgets):
    colab.write_notebook({"widgets": widgets})
    colab.new_sitting()
    assert RECORD.lines() == []


def test_a_refused_mount_is_a_message_and_can_be_tried_again(colab, capsys):
    check("0.5", 0.154)
    colab.reply("refuse")
    labkit.keep_on_drive()
    assert "Google Drive was not connected" in flat(capsys.readouterr().out)
    offer = DriveOffer().widget()
    press(offer, CONNECT)
    assert "credential propagation was unsuccessful" in on_show(offer)
    colab.reply("allow")
    press(offer, CONNECT)
    assert "Your progress is kept on Google Drive" in on_show(offer)
    assert buttons(offer) == {}
    colab.new_sitting()
    labkit.keep_on_drive()
    assert progress().earned == 1


def test_what_is_repeated_before_drive_is_connected_counts_once(colab):
    labkit.keep_on_drive()
    guess("80%")
    press(quiz().widget(), QUESTION.wrong[0].text)
    check("0.5", 0.154)
    colab.new_sitting()
    guess("14%")
    press(quiz().widget(), QUESTION.right.text)
    check("0.5", 0.154)
    labkit.keep_on_drive()
    assert done() == [("predict", "wrong"), ("answer", "wrong"), ("check", "correct")]


def test_a_reset_is_not_undone_by_this_machine_or_by_an_old_notebook(colab):
    labkit.keep_on_drive()
    check("0.5", 0.154)
    colab.save_notebook()
    colab.new_sitting()
    check("0.5", 0.9)
    check("0.5", 0.154)
    labkit.keep_on_drive()
    reset_record()
    assert done() == []
    colab.new_sitting()
    guess("80%")
    labkit.keep_on_drive()
    assert done() == [("predict", "wrong")]


def test_once_drive_has_a_record_it_may_be_mounted_from_colabs_files_panel(colab):
    from google.colab import drive

    labkit.keep_on_drive()
    colab.new_sitting()
    check("0.5", 0.154)
    drive.mount(log.DRIVE)
    begin_sitting()  # Run all
    colab.new_sitting()
    labkit.keep_on_drive()
    assert progress().earned == 1
