"""Bring a learner's folder up to date, and replace nothing that they have changed."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path

from labkit.lab.originals import Original
from labkit.writing import write_whole

RECEIPTS = ".labkit-copies.json"  # a digest of each file as it was given, if it held no work


class Outcome(Enum):
    ADDED = auto()
    UPDATED = auto()
    KEPT = auto()
    OUTDATED = auto()  # kept, though the original is newer
    BROUGHT = auto()  # the original holds work, and the copy is the same
    LEFT = auto()  # the original holds work, and the copy holds other work


def copy_into(folder: Path, originals: Sequence[Original]) -> dict[Outcome, list[Original]]:
    receipts = _read_receipts(folder)
    # Every file is read before any is written, so one that is damaged leaves the folder alone.
    plan = [(o, *_decide(o, folder / o.name, receipts.get(o.name))) for o in originals]
    outcomes, before = defaultdict(list), dict(receipts)
    for original, outcome, should_write in plan:
        copy = folder / original.name
        if should_write:
            write_whole(copy, original.content)
        if outcome is Outcome.BROUGHT:
            receipts.pop(original.name, None)
        elif copy.is_file() and copy.read_bytes() == original.content:
            receipts[original.name] = _digest(original.content)
        outcomes[outcome].append(original)
    if receipts != before:
        write_whole(folder / RECEIPTS, json.dumps(receipts, indent=1))
    return dict(outcomes)


def _decide(original: Original, copy: Path, receipt: str | None) -> tuple[Outcome, bool]:
    """The outcome for one file, and whether it takes writing."""
    if not os.path.lexists(copy):
        return Outcome.BROUGHT if original.holds_work else Outcome.ADDED, True
    theirs = copy.read_bytes()
    if theirs == original.content:
        return Outcome.BROUGHT if original.holds_work else Outcome.KEPT, False
    if _digest(theirs) == receipt:
        return Outcome.BROUGHT if original.holds_work else Outcome.UPDATED, True
    if original.holds_work:
        return Outcome.LEFT, False
    if _digest(original.content) == receipt:
        return Outcome.KEPT, False
    # With no receipt, code that differs is more likely their experiment than our revision.
    is_outdated = original.has_cells_missing_from(theirs, only_prose=receipt is None)
    return Outcome.OUTDATED if is_outdated else Outcome.KEPT, False


def _read_receipts(folder: Path) -> dict[str, str]:
    """Without them, every file counts as the learner's own work."""
    try:
        return dict(json.loads((folder / RECEIPTS).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
