import io

import ipywidgets
import pytest

from labkit import flashcards, progress, quiz
from labkit.cli import main
from tests.chapters import COURSE

CHAPTER = COURSE.chapter(0)
RIGHT = ["abcd"[q.options().index(q.right)] for q in CHAPTER.questions]
WRONG = ["abcd"[q.options().index(q.wrong[0])] for q in CHAPTER.questions]


def flat(text):
    return " ".join(str(text).split())


def inside(box, kind):
    found = [w for child in getattr(box, "children", ()) for w in inside(child, kind)]
    return ([box] if isinstance(box, kind) else []) + found


def test_nothing_is_explained_until_it_is_answered():
    first, second = CHAPTER.questions[:2]
    assert not set("✓✗") & set(str(quiz(0)))
    text = flat(quiz(0, answers=f"- {WRONG[1]}"))
    assert all(option.why in text for option in second.options())
    assert first.right.why not in text
    assert "Score: 0 of 1, with 4 to go." in text


def test_the_first_answer_stands():
    quiz(0, answers=WRONG[0])
    quiz(0, answers=", ".join(RIGHT).upper())
    assert progress(0).earned == len(RIGHT) - 1


@pytest.mark.parametrize("answers", [RIGHT[0] + "z", "a" * 9])
def test_a_bad_answer_is_refused_and_records_nothing(answers):
    with pytest.raises(ValueError, match="Question 2 takes A, B, C, D|has 5 questions"):
        quiz(0, answers=answers)
    assert "Score" not in str(quiz(0))


def test_the_widget_explains_and_keeps_score():
    box = quiz(0).widget()
    buttons = inside(box, ipywidgets.Button)
    buttons["abcd".index(RIGHT[0])].click()
    buttons[4 + "abcd".index(WRONG[1])].click()
    buttons[4 + "abcd".index(RIGHT[1])].click()
    text = " ".join(label.value for label in inside(box, ipywidgets.HTML))
    assert "Score: 1 of 2, with 3 to go." in text
    assert (text.count("✓"), text.count("✗")) == (2, 6)
    assert progress(0).earned == 1


def test_cards_turn_on_demand():
    backs = [card.back for card in CHAPTER.cards]
    for reveal, expected in [(False, []), (1, backs[:1]), (True, backs)]:
        assert [back for back in backs if back in flat(flashcards(0, reveal))] == expected
    with pytest.raises(ValueError, match="from 1 to 5"):
        flashcards(0, reveal=9)


def test_the_terminal_quiz(monkeypatch, capsys):
    typed = ["0", "x", RIGHT[0], WRONG[1], "", *RIGHT[3:], *[""] * len(CHAPTER.cards)]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed) + "\n"))
    assert main(["quiz"]) == 0
    shown = flat(capsys.readouterr().out)
    assert "Type one of A, B, C, D." in shown
    assert CHAPTER.cards[-1].back in shown
    assert shown.endswith("Score: 3 of 4, with 1 to go.")


def test_an_unknown_chapter_lists_the_known(capsys):
    assert main(["quiz", "42"]) == 2
    assert "00_confusion_matrix" in capsys.readouterr().err
