"""Progress and review under clocks that are wrong, and in any time zone."""

import time
from datetime import datetime
from functools import partial

import fsrs
import pytest

import labkit
from labkit import check, progress, quiz, review
from labkit.practice.record.log import RECORD, Event
from labkit.practice.review import schedule
from tests.chapters import COURSE
from tests.practice.clocks import DAY, HOUR, MONDAY, YEAR, stop_clock
from tests.practice.talking import record_file

FIRST = COURSE.chapter(0)
WRONG, RIGHT = 0.9, 0.154  # for exercise 0.5, which has one point
each_error = pytest.mark.parametrize("error", [HOUR, 3 * DAY, 50 * YEAR], ids=str)


@pytest.fixture
def set_clock(monkeypatch):
    """A function that stops the clock at the given time."""
    return partial(stop_clock, monkeypatch)


@pytest.fixture
def review_at(set_clock):
    """A function that reviews the first card. The chapter was begun a year before Monday."""
    set_clock(MONDAY - YEAR)
    check("0.5", RIGHT)

    def review_at(moment, result="correct"):
        set_clock(moment)
        RECORD.add(FIRST.name, "card 1", "review", result)

    return review_at


@pytest.fixture(params=["UTC", "America/Los_Angeles", "Asia/Tokyo"])
def any_time_zone(request):
    if not hasattr(time, "tzset"):
        pytest.skip("A program cannot change its time zone on Windows.")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", request.param)
        time.tzset()
        yield
    time.tzset()


def the_card():
    [card] = [item for item in schedule.scheduled(COURSE, RECORD.events()) if item.name == "card 1"]
    return card


def is_due():
    return bool(schedule.due_now([the_card()]))


def days_that_fsrs_gives(days, rating=fsrs.Rating.Good):
    """The interval after a review on each of these days."""
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card = fsrs.Card(card_id=0)
    for day in days:
        card, _ = scheduler.review_card(card, rating, MONDAY + day * DAY)
    return card.due - card.last_review


@each_error
@pytest.mark.parametrize("is_fast", [True, False])
@pytest.mark.parametrize(("first", "second", "points"), [(WRONG, RIGHT, 1), (RIGHT, WRONG, 0)])
def test_the_later_answer_counts_whatever_the_clock_said(
    set_clock, error, is_fast, first, second, points
):
    set_clock(MONDAY + error if is_fast else MONDAY)
    check("0.5", first)
    set_clock(MONDAY if is_fast else MONDAY - error)
    check("0.5", second)
    assert progress(0).earned == points
    set_clock(MONDAY + 60 * YEAR)
    assert progress(0).earned == points


def test_a_quiz_taken_again_replaces_one_from_a_fast_clock(set_clock):
    question = FIRST.questions[0]
    letters = dict(zip(question.options(), "abcd", strict=False))
    set_clock(MONDAY + YEAR)
    quiz(0, answers=letters[question.wrong[0]])
    set_clock(MONDAY)
    quiz(0, answers=letters[question.right], retake=True)
    assert progress(0).earned == 1


def test_events_keep_their_order_and_their_times_however_the_lines_are_shuffled(set_clock):
    times = [MONDAY + hours * HOUR for hours in (0, 0, 9, 2, 2, 1, 3, 9, 10, -5)]
    for number, moment in enumerate(times):
        set_clock(moment)
        RECORD.add(FIRST.name, str(number), "hint")
    record_file().write_text("\n".join(reversed(RECORD.lines())))
    assert [(int(event.item), event.time) for event in RECORD.events()] == list(enumerate(times))


def test_two_devices_agree_after_one_of_them_had_a_fast_clock(set_clock, tmp_path, monkeypatch):
    def on(device, moment):
        monkeypatch.setenv("LABKIT_HOME", str(tmp_path / device))
        set_clock(moment)

    shared = tmp_path / "shared.jsonl"
    on("phone", MONDAY + YEAR)
    check("0.5", WRONG), labkit.export_record(shared)
    on("laptop", MONDAY)
    labkit.merge_record(shared)
    on("phone", MONDAY + HOUR)  # its clock is right again, and it records more than the laptop
    check("0.5", RIGHT)
    on("phone", MONDAY + 2 * HOUR)
    check("0.5", WRONG), labkit.export_record(shared)
    on("laptop", MONDAY + 3 * HOUR)
    check("0.5", RIGHT), labkit.export_record(shared)
    for device in ("phone", "laptop"):
        on(device, MONDAY + DAY)
        labkit.merge_record(shared)
        assert progress(0).earned == 1


@pytest.mark.parametrize("at", ["2999-01-01T00:00:00+00:00", "9999-12-31T23:59:59.999999+00:00"])
def test_no_date_is_too_far_ahead(at):
    events = [
        Event(at, FIRST.name, "chance_of_being_sick", "check", "wrong"),
        Event(at, FIRST.name, "card 1", "review", "correct"),
    ]
    record_file().write_text("".join(f"{event.line()}\n" for event in events))
    check("0.5", RIGHT), check("0.5", WRONG), check("0.5", RIGHT)
    assert progress("all").earned == 1
    assert is_due()


def test_cards_begun_under_a_fast_clock_are_due_now(set_clock):
    set_clock(MONDAY + YEAR)
    check("0.5", WRONG)
    set_clock(MONDAY)
    assert len(schedule.due_now(schedule.scheduled(COURSE, RECORD.events()))) == 5 + 1


def test_a_review_dated_next_year_does_not_hide_the_card(review_at, set_clock):
    review_at(MONDAY + YEAR)
    set_clock(MONDAY)
    assert is_due()
    review_at(MONDAY)
    assert not is_due()


@pytest.mark.parametrize("error", [YEAR, -50 * YEAR], ids=str)
def test_a_wrong_date_is_not_taken_for_a_long_memory(review_at, error):
    for moment in (MONDAY, MONDAY + error, MONDAY + 3 * DAY):
        review_at(moment)
    assert the_card().due == MONDAY + 3 * DAY + days_that_fsrs_gives([0, 0, 3]) - 16 * HOUR


@pytest.mark.parametrize("hours_apart", [10, 23, 24, 25])  # 23 and 25 are a change of the clocks
def test_a_review_on_the_next_day_counts_as_a_day_later(review_at, hours_apart):
    review_at(MONDAY, "hard")
    for number in range(1, 6):
        last = MONDAY + number * hours_apart * HOUR
        review_at(last, "hard")
    interval = days_that_fsrs_gives(range(6), fsrs.Rating.Hard)
    assert interval > 3 * DAY
    assert the_card().due == last + interval - 16 * HOUR


@pytest.mark.parametrize(
    ("missed", "too_soon", "next_day"),
    [
        ("2026-01-05T15:30-08:00", "2026-01-05T16:05-08:00", "2026-01-06T07:00-08:00"),
        ("2026-01-05T22:30-08:00", "2026-01-06T00:10-08:00", "2026-01-06T07:00-08:00"),
        ("2026-01-05T08:50+09:00", "2026-01-05T12:00+09:00", "2026-01-06T07:00+09:00"),
        ("2026-03-07T22:00-08:00", "2026-03-07T23:59-08:00", "2026-03-08T07:00-07:00"),
        ("2026-01-05T20:00+09:00", "2026-01-05T21:00+09:00", "2026-01-05T13:00-08:00"),
    ],
    ids=["afternoon", "late evening", "morning", "summer time begins", "a flight from Tokyo"],
)
def test_a_missed_card_is_back_after_a_night(
    any_time_zone, review_at, set_clock, missed, too_soon, next_day
):
    review_at(datetime.fromisoformat(missed), "wrong")
    set_clock(datetime.fromisoformat(too_soon))
    assert not is_due()
    set_clock(datetime.fromisoformat(next_day))
    assert is_due()


@pytest.mark.parametrize(("days", "wait"), [([0], "32 hours"), ([0, 2], "10 days")])
def test_the_wait_is_given_without_a_date(review_at, days, wait):
    for day in days:
        review_at(MONDAY + day * DAY)
        for number in range(2, 6):
            RECORD.add(FIRST.name, f"card {number}", "review", "correct")
    assert days_that_fsrs_gives(days) == {"32 hours": 2 * DAY, "10 days": 11 * DAY}[wait]
    assert str(review()) == f"Nothing more is due for about {wait}."
