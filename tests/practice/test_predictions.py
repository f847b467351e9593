import pytest

from labkit import predict, start
from labkit.cells import Cell
from labkit.practice.asking.reveals import Reveal
from labkit.practice.record.log import RECORD
from tests.practice.talking import buttons, fill_in, on_show, press


@pytest.fixture(autouse=True)
def in_chapter_0(a_fresh_learner):
    start("00")


def test_nothing_shows_until_a_choice_is_made_and_then_it_is_remembered():
    box = predict("no_effort", "<the result>").widget()
    assert list(buttons(box)) == ["On all three", "On two", "On one", "On none", "Skip"]
    assert "the result" not in on_show(box)
    first, second = buttons(box)["On two"], buttons(box)["On one"]
    first.click(), second.click()
    for shown in box, predict("no_effort", "<the result>").widget():
        assert "You said: On two" in on_show(shown)
        assert "&lt;the result&gt;" in on_show(shown)
        assert "By accuracy, the test loses" in on_show(shown)
    assert [(event.result, event.detail) for event in RECORD.events()] == [("wrong", "On two")]


@pytest.mark.parametrize(
    ("guess", "said"),
    [
        ("15", "Well judged"),
        ("0,1", "Well judged"),
        ("1/7", "Well judged"),
        ("80%", "It is lower than that: <b>14%"),
        ("0.5%", "It is higher"),
        ("<b>no idea", "Type a number"),
    ],
)
def test_a_number_is_compared_with_the_answer(guess, said):
    box = predict("flagged").widget()
    fill_in(box, guess)
    press(box, "Commit")
    assert said in on_show(box)
    assert ("You are one of the 56" in on_show(box)) == (said != "Type a number")


def test_it_may_be_skipped():
    box = predict("flagged", 0.25).widget()
    press(box, "Skip")
    assert "The answer: <b>14%" in on_show(box)


def test_what_is_saved_holds_the_answer_only_inside_a_fold(monkeypatch):
    saved = []
    monkeypatch.setattr("IPython.display.display", lambda bundle, raw: saved.append(bundle))
    press(predict("no_effort").widget(), "On one")
    predict("no_effort", "the result")._ipython_display_()
    outside, _, inside = saved[1].pop("text/html").partition("<details")
    assert "the result" in inside
    assert "the result" not in f"{outside} {saved}"


def test_a_question_that_this_release_lacks_just_shows_its_result():
    assert str(predict("from another release", 0.25)) == "0.25"


@pytest.mark.parametrize("top", ["# - [ ] a\n# - [ ] b", "# - [x] a\n# - [x] b", "# Answer: 3"])
def test_an_author_is_told_of_a_reveal_with_no_one_answer(top):
    with pytest.raises(ValueError, match="line 7 must start with options"):
        Reveal.from_cell(Cell('# %% [markdown] reveal="x"', f"{top}\n#\n# Why.", 7))


def test_a_right_guess_stays_right_after_its_option_is_reworded():
    RECORD.add("00_confusion_matrix", "no_effort", "predict", "correct", "Older words")
    assert "As you predicted" in on_show(predict("no_effort").widget())
