import io

import pytest

from labkit import flashcards, progress, quiz
from labkit.cli import main
from labkit.practice.record.log import RECORD
from tests.chapters import COURSE
from tests.practice.talking import at_a_terminal, flat, on_show, press

CHAPTER = COURSE.chapter(0)
RIGHT = ["abcd"[q.options().index(q.right)] for q in CHAPTER.questions]
WRONG = ["abcd"[q.options().index(q.wrong[0])] for q in CHAPTER.questions]


def test_nothing_is_explained_until_it_is_answered():
    first, second = CHAPTER.questions[:2]
    assert not set("✓✗") & set(str(quiz(0)))
    text = flat(quiz(0, answers=f"- {WRONG[1]}"))
    assert all(option.why in text for option in second.options())
    assert first.right.why not in text
    assert "Right: 0 of 1, with 4 to go." in text


def test_the_first_answer_stands():
    quiz(0, answers=WRONG[0])
    quiz(0, answers=", ".join(RIGHT).upper())
    assert progress(0).earned == len(RIGHT) - 1


@pytest.mark.parametrize("answers", [RIGHT[0] + "z", "a" * 9])
def test_a_bad_answer_is_refused_and_records_nothing(answers):
    with pytest.raises(ValueError, match="Question 2 takes A, B, C, D|has 5 questions"):
        quiz(0, answers=answers)
    assert "Score" not in str(quiz(0))


def test_the_widget_keeps_one_score_whatever_the_order():
    box = quiz(0).widget()
    for index in 0, 2, 3, 4:
        press(box, CHAPTER.questions[index].right.text)
    assert "Right: 4 of 4, with 1 to go." in on_show(box)
    press(box, CHAPTER.questions[1].wrong[0].text)
    assert on_show(box).count("Right:") == 1
    assert "Right: 4 of 5." in on_show(box)
    assert (on_show(box).count("✓"), on_show(box).count("✗")) == (5, 15)
    assert on_show(quiz(0).widget()) == on_show(box)


def test_a_retake_replaces_the_score_only_once_it_is_begun():
    quiz(0, answers=RIGHT)
    box = quiz(0).widget()
    press(box, "Take it again")
    assert ("✓" in on_show(box), progress(0).earned) == (False, 5)
    press(box, CHAPTER.questions[0].right.text)
    assert progress(0).earned == 1
    for _ in range(2):
        quiz(0, answers=[*WRONG[:2], *RIGHT[2:]], retake=True)
        assert progress(0).earned == 3


def test_the_terminal_goes_on_with_a_quiz_and_then_begins_it_again(monkeypatch):
    quiz(0, answers=RIGHT[:3])
    at_a_terminal(monkeypatch, "quiz 0", RIGHT[3], WRONG[4])
    assert progress(0).earned == 4
    at_a_terminal(monkeypatch, "quiz 0")
    assert progress(0).earned == 4
    at_a_terminal(monkeypatch, "quiz 0", *RIGHT)
    assert progress(0).earned == 5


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
    assert shown.endswith("Right: 3 of 4, with 1 to go.")


def test_an_unknown_chapter_lists_the_known(capsys):
    assert main(["quiz", "42"]) == 2
    assert "00_confusion_matrix" in capsys.readouterr().err


def test_a_right_answer_stays_right_after_its_option_is_reworded():
    RECORD.add(CHAPTER.name, "question 1", "answer", "correct", "The words of an older release")
    text = flat(quiz(0))
    assert "Right." in text and "Not this time" not in text
