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


class CopyResult(Enum):
    ADDED = auto()
    UPDATED = auto()
    KEPT = auto()
    OUTDATED = auto()  # kept, though the original is newer
    BROUGHT = auto()  # the original holds work, and the copy is the same
    LEFT = auto()  # the original holds work, and the copy holds other work


def copy_into(folder: Path, originals: Sequence[Original]) -> dict[CopyResult, list[Original]]:
    receipts = _read_receipts(folder)
    # Every file is read before any is written, so one that is damaged leaves the folder alone.
    plan = [(o, *_decide(o, folder / o.name, receipts.get(o.name))) for o in originals]
    outcomes, before = defaultdict(list), dict(receipts)
    for original, outcome, should_write in plan:
        copy = folder / original.name
        if should_write:
            write_whole(copy, original.content)
        if outcome is CopyResult.BROUGHT:
            receipts.pop(original.name, None)
        elif copy.is_file() and copy.read_bytes() == original.content:
            receipts[original.name] = _digest(original.content)
        outcomes[outcome].append(original)
    if receipts != before:
        write_whole(folder / RECEIPTS, json.dumps(receipts, indent=1))
    return dict(outcomes)


def _decide(original: Original, copy: Path, receipt: str | None) -> tuple[CopyResult, bool]:
    """The outcome for one file, and whether it takes writing."""
    if not os.path.lexists(copy):
        return CopyResult.BROUGHT if original.holds_work else CopyResult.ADDED, True
    theirs = copy.read_bytes()
    if theirs == original.content:
        return CopyResult.BROUGHT if original.holds_work else CopyResult.KEPT, False
    if _digest(theirs) == receipt:
        return CopyResult.BROUGHT if original.holds_work else CopyResult.UPDATED, True
    if original.holds_work:
        return CopyResult.LEFT, False
    if _digest(original.content) == receipt:
        return CopyResult.KEPT, False
    # With no receipt, code that differs is more likely their experiment than our revision.
    is_outdated = original.has_cells_missing_from(theirs, only_prose=receipt is None)
    return CopyResult.OUTDATED if is_outdated else CopyResult.KEPT, False


def _read_receipts(folder: Path) -> dict[str, str]:
    """Without them, every file counts as the learner's own work."""
    try:
        return dict(json.loads((folder / RECEIPTS).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
