"""What is due for review. The record is replayed through FSRS, so no schedule is stored."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import zip_longest

from labkit.practice.course import Chapter, Course
from labkit.practice.definitions import Card, Problem, Question
from labkit.practice.record.chapter_progress import question_item
from labkit.practice.record.log import Event

SECONDS = {Card: 15, Question: 30, Problem: 120}
SITTING = 300  # seconds


@dataclass(frozen=True)
class Due:
    chapter: Chapter
    item: str  # as the record names it
    content: Card | Question | Problem
    time: datetime
    is_new_card: bool = False


def scheduled(course: Course, events: Sequence[Event]) -> list[Due]:
    """All that is under review, the soonest first."""
    items: list[Due] = []
    for name in sorted({event.chapter for event in events} & {*course.chapter_names()}):
        items += _in_chapter(course.chapter(name), [e for e in events if e.chapter == name])
    return sorted(items, key=lambda item: item.time)


def due_today(items: Sequence[Due]) -> list[Due]:
    """By the learner's calendar, so that what was reviewed last night is due this morning."""
    today = datetime.now(UTC).astimezone().date()
    return [item for item in items if item.time.astimezone().date() <= today]


def sitting(due: Sequence[Due]) -> list[Due]:
    """Five minutes of what is due. Chapters take turns, and so do the kinds within a chapter."""
    queues: dict[tuple[bool, str, type], list[Due]] = defaultdict(list)
    for item in due:
        queues[item.is_new_card, item.chapter.name, type(item.content)].append(item)
    in_turn = [item for items in zip_longest(*queues.values()) for item in items if item]
    chosen, left = [], SITTING
    for item in sorted(in_turn, key=lambda item: item.is_new_card):
        if (seconds := SECONDS[type(item.content)]) <= left:
            chosen.append(item)
            left -= seconds
    chapters: dict[str, list[Due]] = defaultdict(list)
    for item in chosen:
        chapters[item.chapter.name].append(item)
    return [item for items in zip_longest(*chapters.values()) for item in items if item]


def _in_chapter(chapter: Chapter, events: Sequence[Event]) -> Iterator[Due]:
    """Its cards, once it has been worked on; and any question or problem that went wrong."""
    tries: dict[str, list[Event]] = defaultdict(list)
    for event in _first_tries(events):
        tries[event.item].append(event)
    # New numbers can be had without opening the chapter.
    if in_chapter := [event.time for each in tries.values() for event in each if not event.seed]:
        begun = min(in_chapter)
        for number, card in enumerate(chapter.cards, 1):
            reviews = tries[item := f"card {number}"]
            yield Due(chapter, item, card, _due(begun, reviews), is_new_card=not reviews)
    problems = [e for e in chapter.exercises if isinstance(e, Problem)]
    asked: dict[str, Question | Problem] = {
        **{question_item(index): question for index, question in enumerate(chapter.questions)},
        **{each.name: each for each in problems if each.draw and not each.is_long},
    }
    for item, content in asked.items():
        for place, event in enumerate(tries[item]):
            if event.result != "correct":
                yield Due(chapter, item, content, _due(event.time, tries[item][place + 1 :]))
                break


def _first_tries(events: Sequence[Event]) -> Iterator[Event]:
    """Only the first try at a problem's numbers shows what was known. A solution is a miss."""
    met = set()
    for event in events:
        if event.did in ("answer", "review"):
            yield event
        elif event.did in ("check", "solution") and event.result != "unfinished":
            if (event.item, event.seed) not in met:
                yield event
            met.add((event.item, event.seed))


def _due(since: datetime, reviews: Sequence[Event]) -> datetime:
    import fsrs  # every chapter imports this module, and a phone has no memory to spare

    # With no learning steps, nothing comes back on the day that it was reviewed.
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    ratings = {"correct": fsrs.Rating.Good, "hard": fsrs.Rating.Hard}
    card = fsrs.Card(card_id=0, due=since)
    for review in reviews:
        rating = ratings.get(review.result, fsrs.Rating.Again)
        card, _ = scheduler.review_card(card, rating, review.time)
    return card.due
