"""What a notebook keeps of a view, once there is no kernel and no trust."""

import base64
import re
from xml.etree import ElementTree

import pytest

from labkit import predict, profiles, quiz, samples, start
from labkit.display.controls import Slider
from labkit.display.explorer import Explorer
from labkit.report.render.document import Stack
from labkit.views import means, roc
from tests.chapters import COURSE

TWO_PLOTS = roc.draw_area(*samples.ten_cases())


@pytest.fixture
def outputs(monkeypatch):
    bundles = []
    monkeypatch.setattr("IPython.display.display", lambda bundle, **_: bundles.append(bundle))
    monkeypatch.setattr(profiles, "_active", profiles.PROFILES["local"])
    return bundles


def words_in_images(markup):
    assert "<svg" not in markup
    files = map(base64.b64decode, re.findall(r'svg\+xml;base64,([^"]+)', markup))
    return [" ".join(ElementTree.fromstring(file).itertext()) for file in files]


def test_without_matplotlib_a_figure_is_still_a_picture(outputs, monkeypatch):
    monkeypatch.setattr("labkit.display.figure.find_spec", lambda name: None)
    start("00")
    TWO_PLOTS._ipython_display_()
    predict("no_effort", TWO_PLOTS)._ipython_display_()
    for bundle in outputs[0], outputs[-1]:
        area, pairs = words_in_images(bundle["text/html"])
        assert "false positive rate" in area
        assert "the negative's score" in pairs


def test_each_panel_is_a_picture_of_its_own(outputs):
    TWO_PLOTS._ipython_display_()
    assert outputs[0]["text/html"].count("data:image/png") == 2


def test_a_report_keeps_its_plots():
    assert len(words_in_images(Stack([TWO_PLOTS])._repr_mimebundle_()["text/html"])) == 2


def test_an_explorer_saves_its_first_view_and_what_to_do(outputs):
    means.explore_penalty(precision=0.8, recall=0.6)._ipython_display_()
    widget, copy = outputs
    assert "application/vnd.jupyter.widget-view+json" in widget
    assert len(words_in_images(copy["text/html"])) == 1
    for words in "Run All Cells", "Precision 0.80; Recall 0.60", "F1 is <b>0.686":
        assert words in copy["text/html"]


def test_a_saved_explorer_keeps_the_capitals_in_its_labels():
    controls = {"b": Slider("Prevalence in B (A has 20%)", 0)}
    explorer = Explorer("Two groups", controls, lambda b: [], {"Raise": lambda now: {"b": 1}})
    assert "Prevalence in B (A has 20%) 0.00" in explorer.saved()
    assert "Prevalence in B (A has 20%) 1.00" in explorer.text(80)


def test_a_quiz_saves_its_questions_with_the_answers_folded(outputs):
    quiz(0)._ipython_display_()
    saved = outputs[1]["text/html"]
    assert saved.count("✓") == saved.count("<details") == len(COURSE.chapter(0).questions)
    assert "✓" not in re.sub("(?s)<details.*?</details>", "", saved)
