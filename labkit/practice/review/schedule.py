"""What is due for review.

No schedule is stored. The record is replayed through FSRS, a scheduler for spaced repetition.

FSRS counts in days, but the learner's time zone is often unknown: Colab's clock is UTC, and people
travel. So no calendar is used. A review counts as a day later once a night's sleep could lie between
it and the one before, and every further 24 hours count as one more day.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import dropwhile, zip_longest

from labkit.practice.course import Chapter, Course
from labkit.practice.definitions import Card, Problem, Question
from labkit.practice.record.chapter_progress import question_item
from labkit.practice.record.log import Event

SECONDS_FOR = {Card: 15, Question: 30, Problem: 120}  # how long one of each kind takes
SECONDS_IN_A_REVIEW = 300
DAY = timedelta(days=1)
NIGHT = timedelta(hours=8)


@dataclass(frozen=True)
class ReviewItem:
    chapter: Chapter
    name: str  # as in the record
    content: Card | Question | Problem
    due: datetime
    is_new_card: bool = False


def scheduled(course: Course, events: Sequence[Event]) -> list[ReviewItem]:
    """Everything that is under review, whether or not it is due yet. The soonest comes first."""
    items: list[ReviewItem] = []
    for name in course.chapter_names():
        chapter_events = [event for event in events if event.chapter == name]
        if chapter_events:
            chapter = course.chapter(name)
            tries = _tries_by_item(chapter_events)
            items += _cards(chapter, tries)
            items += _missed(chapter, tries)
    return sorted(items, key=lambda item: item.due)


def due_now(items: Sequence[ReviewItem]) -> list[ReviewItem]:
    now = datetime.now(UTC)
    return [item for item in items if item.due <= now]


def one_review(due: Sequence[ReviewItem]) -> list[ReviewItem]:
    """Five minutes of what is due. New cards get only the time that is left over."""
    # Mix the chapters, and the kinds of item, so that no one of them fills the five minutes.
    mixed = _interleaved(
        due, lambda item: (item.is_new_card, item.chapter.name, type(item.content))
    )
    seen_before = [item for item in mixed if not item.is_new_card]
    new_cards = [item for item in mixed if item.is_new_card]
    chosen = []
    seconds_left = SECONDS_IN_A_REVIEW
    for item in seen_before + new_cards:
        if seconds_for(item) <= seconds_left:
            chosen.append(item)
            seconds_left -= seconds_for(item)
    return _interleaved(chosen, lambda item: item.chapter.name)


def seconds_for(item: ReviewItem) -> int:
    return SECONDS_FOR[type(item.content)]


def _interleaved(
    items: Sequence[ReviewItem], group_of: Callable[[ReviewItem], object]
) -> list[ReviewItem]:
    """The first item of each group, then the second of each, and so on."""
    groups = defaultdict(list)
    for item in items:
        groups[group_of(item)].append(item)
    interleaved: list[ReviewItem] = []
    for one_from_each in zip_longest(*groups.values()):
        interleaved += [item for item in one_from_each if item is not None]
    return interleaved


def _tries_by_item(events: Sequence[Event]) -> dict[str, list[Event]]:
    """The events that show what the learner knew.

    For an exercise, that is only the first try at each set of numbers. If the learner looks at the
    solution first, that counts as a failed try.
    """
    tries = defaultdict(list)
    numbers_tried = set()
    for event in events:
        if event.did in ("answer", "review"):
            tries[event.item].append(event)
        elif event.did in ("check", "solution") and event.result != "unfinished":
            if (event.item, event.seed) not in numbers_tried:
                tries[event.item].append(event)
            numbers_tried.add((event.item, event.seed))
    return dict(tries)


def _cards(chapter: Chapter, tries: dict[str, list[Event]]) -> Iterator[ReviewItem]:
    """A chapter's cards are under review from the time that the learner first works on it."""
    # A try at new numbers does not count, since `again` works without opening the chapter.
    own_tries = [event for events in tries.values() for event in events if not event.seed]
    if not own_tries:
        return
    first_try = min(own_tries, key=lambda event: event.sort_time)
    for number, card in enumerate(chapter.cards, 1):
        name = f"card {number}"
        reviews = tries.get(name, [])
        yield ReviewItem(
            chapter, name, card, _next_due(first_try.time, reviews), is_new_card=not reviews
        )


def _missed(chapter: Chapter, tries: dict[str, list[Event]]) -> Iterator[ReviewItem]:
    """A question, or a short problem, is under review from the first time that it goes wrong."""
    contents: dict[str, Question | Problem] = {}
    for index, question in enumerate(chapter.questions):
        contents[question_item(index)] = question
    for exercise in chapter.exercises:
        if isinstance(exercise, Problem) and exercise.draw and not exercise.is_long:
            contents[exercise.name] = exercise
    for name, content in contents.items():
        from_first_miss = list(
            dropwhile(lambda event: event.result == "correct", tries.get(name, []))
        )
        if from_first_miss:
            first_miss, *reviews = from_first_miss
            yield ReviewItem(chapter, name, content, _next_due(first_miss.time, reviews))


def _next_due(since: datetime, reviews: Sequence[Event]) -> datetime:
    """When an item is due, if it came under review at `since`."""
    now = datetime.now(UTC)
    if not reviews:
        return min(since, now)

    import fsrs  # loaded only when needed, to spare a phone's memory

    # With no learning steps, every interval is a whole number of days.
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    ratings = {"correct": fsrs.Rating.Good, "hard": fsrs.Rating.Hard}
    card = fsrs.Card(card_id=0)
    # FSRS would take 23 hours for no days at all. So it is given dates of its own, which are whole
    # days apart. Only the gaps between them matter.
    fsrs_date = now
    last_time = since if since <= now else None
    for review in reviews:
        # A time in the future, or before the last one, comes from a wrong clock. Such a review
        # counts as made on the same day as the last one.
        if review.time <= now and (last_time is None or review.time > last_time):
            fsrs_date += _whole_days(review.time - (last_time or review.time))
            last_time = review.time
        rating = ratings.get(review.result, fsrs.Rating.Again)
        card, _ = scheduler.review_card(card, rating, fsrs_date)
    if last_time is None:
        return now
    interval = card.due - fsrs_date
    return last_time + NIGHT + (interval - DAY)  # the first of its days is over after a night


def _whole_days(gap: timedelta) -> timedelta:
    """Under 8 hours is no days, from 8 to 32 hours is one day, from 32 to 56 is two, and so on."""
    return DAY * ((gap - NIGHT) // DAY + 1)
