import csv
from collections import Counter
from datetime import timedelta

import fsrs
import pytest

from labkit import check, export_cards, quiz, review, solution
from labkit.practice.definitions import Card, Problem, Question
from labkit.practice.record.log import RECORD
from labkit.practice.review import schedule
from tests.chapters import COURSE
from tests.practice.talking import at_a_terminal, buttons, flat, let_days_pass, on_show, press

FIRST = COURSE.chapter(0)


def letter(question, option):
    return "abcd"[question.options().index(option)]


def due():
    return schedule.due_now(schedule.scheduled(COURSE, RECORD.events()))


def work_through(box):
    """Know every card, answer every question rightly, and give up on every problem."""
    right = [q.right.text for chapter in COURSE.chapters() for q in chapter.questions]
    seen = []
    while buttons(box):
        seen.append(on_show(box))
        moves = ["Turn over", "I knew it", "Solution", "Next", *right]
        press(box, next(move for move in moves if move.replace("`", "") in buttons(box)))
    return seen


def test_a_new_learner_has_nothing_to_review():
    assert "Nothing to review yet" in on_show(review().widget())


def test_only_what_went_wrong_joins_the_cards():
    one, two = FIRST.questions[:2]
    quiz(0, answers=letter(one, one.right) + letter(two, two.wrong[0]))
    check("0.5", 0.9), check("0.5", 0.154), check("1.5", 4 / 7), check("0.3", {"fn": 10})
    items = {(item.chapter.number, item.name) for item in due() if not item.is_new_card}
    assert items == {("00", "question 2"), ("00", "chance_of_being_sick")}
    assert Counter(item.chapter.number for item in due() if item.is_new_card) == {"00": 5, "01": 5}


def test_a_sitting_is_five_minutes_and_mixes_chapters_and_kinds():
    for chapter in COURSE.chapters()[:4]:
        quiz(chapter.number, answers=[letter(q, q.wrong[0]) for q in chapter.questions])
        solution(next(e.name for e in chapter.exercises if isinstance(e, Problem)))
    items = schedule.one_review(due())
    assert 270 < sum(schedule.SECONDS_FOR[type(item.content)] for item in items) <= 300
    assert items[0].chapter is not items[1].chapter
    assert {type(item.content) for item in items} >= {Question, Problem}


def test_what_is_known_comes_back_when_fsrs_says_and_what_is_not_the_next_day():
    check("0.5", 0.9)
    seen = work_through(review().widget())
    assert "with new numbers" in seen[0]
    assert due() == []
    card, _ = fsrs.Scheduler(learning_steps=(), enable_fuzzing=False).review_card(
        fsrs.Card(), fsrs.Rating.Good
    )
    wait = (card.due - card.last_review) // timedelta(days=1)
    let_days_pass(wait - 1)
    assert [item.name for item in due()] == ["chance_of_being_sick"]
    let_days_pass(1)
    assert sum(isinstance(item.content, Card) for item in due()) == 5


def test_a_reviewed_question_leaves_the_quiz_score_alone():
    quiz(0, answers=letter(FIRST.questions[0], FIRST.questions[0].wrong[0]))
    work_through(review().widget())
    assert due() == []
    assert "Right: 0 of 1" in str(quiz(0))


def test_in_a_narrow_terminal_and_stopped_half_way(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "50")
    check("0.5", 0.154)
    assert at_a_terminal(monkeypatch, "review", "", "c", "", "a", "skip") == 0
    shown = capsys.readouterr().out
    assert FIRST.cards[1].back in flat(shown)
    assert FIRST.cards[2].back not in flat(shown)
    assert max(map(len, shown.splitlines())) <= 52  # with the prompt
    assert [item.name for item in due()] == ["card 3", "card 4", "card 5"]


def test_the_cards_are_written_as_anki_reads_them(tmp_path):
    file = tmp_path / "cards.txt"
    export_cards(file), export_cards(file)
    lines = file.read_text("utf-8").splitlines()
    assert lines[:2] == ["#separator:tab", "#html:true"]
    rows = list(csv.reader((line for line in lines if line[0] != "#"), delimiter="\t"))
    assert len({row[0] for row in rows}) == sum(len(c.cards) for c in COURSE.chapters())
    assert rows[0][1:] == [FIRST.cards[0].front, FIRST.cards[0].back, FIRST.name]
    file.write_text("Dear all")
    with pytest.raises(ValueError, match="not an export"):
        export_cards(file)
