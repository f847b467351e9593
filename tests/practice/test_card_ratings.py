"""What a learner says of a card decides when that card comes back."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import fsrs
import pytest

from labkit import check, review
from labkit.practice.record.log import RECORD
from labkit.practice.review import schedule
from tests.chapters import COURSE
from tests.practice.talking import press


@pytest.mark.parametrize(
    ("button", "rating"),
    [
        ("I had forgotten it", fsrs.Rating.Again),
        ("I got it, with effort", fsrs.Rating.Hard),
        ("I knew it", fsrs.Rating.Good),
    ],
)
def test_each_button_is_its_own_rating_in_fsrs(button, rating):
    """The card is reviewed four times, since at first Again and Hard both mean tomorrow."""
    check("0.5", 0.154)
    box = review().widget()
    press(box, "Turn over")
    press(box, button)
    pressed = RECORD.events()[-1]
    times = [datetime(2025, 1, day, tzinfo=UTC) for day in (1, 4, 12, 30)]
    events = [replace(pressed, at=time.isoformat()) for time in times]

    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card = fsrs.Card()
    for time in times:
        card, _ = scheduler.review_card(card, rating, time)
    [item] = [each for each in schedule.scheduled(COURSE, events) if each.name == pressed.item]
    assert item.due == card.due - timedelta(hours=16)  # a day is over after 8 hours
