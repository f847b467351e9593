"""Add lines that were written while the rest of the record was out of reach.

Until Drive is connected, Colab does not know what the learner has done before. Run All then checks
their old answers as if they were new, and asks the same questions again. Such lines must not count
as a second attempt, or as a review.
"""

import contextlib
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from labkit.practice.record.copies import BACKUP_NAME
from labkit.practice.record.log import RECORD, Event, parse


def add_without_repeats(lines: Iterable[str]) -> int:
    """Add the lines that say something new to the record, and return how many there were."""
    seen = set(RECORD.lines())
    unseen = {line: event for line in lines if line not in seen and (event := parse(line))}
    known = RECORD.events()
    resets = _times_of_resets()
    new = []
    for line, event in sorted(unseen.items(), key=lambda pair: pair[1].time):
        if any(event.time < reset for reset in resets):
            continue  # an old notebook must not bring back what the learner chose to delete
        if not _is_repeat(event, [other for other in known if other.chapter == event.chapter]):
            known.append(event)
            new.append(line)
    if new:
        RECORD.append(new, f"merged-{datetime.now(UTC):%Y%m%d%H%M%S}")
    return len(new)


def _times_of_resets() -> list[datetime]:
    """Each reset leaves a backup, whose name gives the time."""
    times = []
    for file in RECORD.folder.glob("*.jsonl"):
        with contextlib.suppress(ValueError):  # the file is not a backup
            times.append(datetime.strptime(file.name, BACKUP_NAME).replace(tzinfo=UTC))
    return times


def _is_repeat(event: Event, in_chapter: Sequence[Event]) -> bool:
    """Whether the event would have been left out, if these events had been known at the time."""
    kind = (event.item, event.seed, event.did)
    alike = [other for other in in_chapter if (other.item, other.seed, other.did) == kind]
    if event.did == "predict":
        return bool(alike)
    if event.did == "answer":
        attempt = _retakes_before(event, in_chapter)
        return any(_retakes_before(other, in_chapter) == attempt for other in alike)

    alike.sort(key=lambda other: other.time)
    earlier = [(other.result, other.detail) for other in alike if other.time <= event.time]
    if event.did == "check":  # an answer can go from right to wrong and back, which counts
        return (event.result, event.detail) in earlier[-1:]
    if event.did in ("hint", "solution"):
        return (event.result, event.detail) in earlier
    return False


def _retakes_before(answer: Event, in_chapter: Sequence[Event]) -> int:
    return sum(event.did == "retake" and event.time <= answer.time for event in in_chapter)
