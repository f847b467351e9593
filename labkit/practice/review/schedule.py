"""What is due for review.

No schedule is stored. The record is replayed through FSRS, a scheduler for spaced repetition.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import dropwhile, zip_longest

from labkit.practice.course import Chapter, Course
from labkit.practice.definitions import Card, Problem, Question
from labkit.practice.record.chapter_progress import question_item
from labkit.practice.record.log import Event

SECONDS_FOR = {Card: 15, Question: 30, Problem: 120}  # how long one of each kind takes
SECONDS_IN_A_REVIEW = 300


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


def due_today(items: Sequence[ReviewItem]) -> list[ReviewItem]:
    """By the learner's calendar, so that what was reviewed last night is due this morning."""
    today = datetime.now(UTC).astimezone().date()
    return [item for item in items if item.due.astimezone().date() <= today]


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
    times = []
    for events in tries.values():
        # A try at new numbers does not count, since `again` works without opening the chapter.
        times += [event.time for event in events if not event.seed]
    if not times:
        return
    for number, card in enumerate(chapter.cards, 1):
        name = f"card {number}"
        reviews = tries.get(name, [])
        yield ReviewItem(
            chapter, name, card, _next_due(min(times), reviews), is_new_card=not reviews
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
    import fsrs  # loaded only when needed, to spare a phone's memory

    # With no learning steps, nothing comes back on the day that it was reviewed.
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    ratings = {"correct": fsrs.Rating.Good, "hard": fsrs.Rating.Hard}
    card = fsrs.Card(card_id=0, due=since)
    for review in reviews:
        rating = ratings.get(review.result, fsrs.Rating.Again)
        card, _ = scheduler.review_card(card, rating, review.time)
    return card.due
