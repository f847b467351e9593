"""Bring a learner's folder up to date, and replace nothing that they have changed."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from labkit.lab.originals import Original
from labkit.writing import write_whole

# This file records a digest of each copy as we wrote it. A copy that still has that digest is
# unchanged, and can safely be replaced. A copy that holds the learner's work is not recorded.
DIGESTS_FILE = ".labkit-copies.json"


class CopyResult(Enum):
    ADDED = auto()
    UPDATED = auto()
    KEPT = auto()
    OUTDATED = auto()  # kept, though the original is newer
    WORK_COPIED = auto()  # the learner worked in the original, and the copy has that work
    WORK_NOT_COPIED = auto()  # the learner worked in the original, and also changed the copy


@dataclass(frozen=True)
class _Plan:
    """What to do with one file."""

    result: CopyResult
    write: bool


def copy_into(folder: Path, originals: Sequence[Original]) -> dict[CopyResult, list[Original]]:
    """Copy the originals that need it, and return all the originals, grouped by result."""
    old_digests = _read_digests(folder)
    # Every file is read before any is written, so one that is damaged leaves the folder alone.
    plans = [
        _plan(original, folder / original.name, old_digests.get(original.name))
        for original in originals
    ]
    digests = dict(old_digests)
    results = defaultdict(list)
    for original, plan in zip(originals, plans, strict=True):
        copy = folder / original.name
        if plan.write:
            write_whole(copy, original.content)
        if plan.result is CopyResult.WORK_COPIED:
            digests.pop(original.name, None)
        elif copy.is_file() and copy.read_bytes() == original.content:
            digests[original.name] = _digest(original.content)
        results[plan.result].append(original)
    if digests != old_digests:
        write_whole(folder / DIGESTS_FILE, json.dumps(digests, indent=1))
    return dict(results)


def _plan(original: Original, copy: Path, recorded_digest: str | None) -> _Plan:
    if not os.path.lexists(copy):
        result = CopyResult.WORK_COPIED if original.holds_work else CopyResult.ADDED
        return _Plan(result, write=True)

    copy_content = copy.read_bytes()
    if copy_content == original.content:
        result = CopyResult.WORK_COPIED if original.holds_work else CopyResult.KEPT
        return _Plan(result, write=False)
    if _digest(copy_content) == recorded_digest:  # the learner has not changed the copy
        result = CopyResult.WORK_COPIED if original.holds_work else CopyResult.UPDATED
        return _Plan(result, write=True)

    # The learner has changed the copy, so it is never replaced.
    if original.holds_work:
        return _Plan(CopyResult.WORK_NOT_COPIED, write=False)
    if _digest(original.content) == recorded_digest:  # the original has not changed
        return _Plan(CopyResult.KEPT, write=False)
    # With no digest, we cannot tell who changed a cell. The learner probably changed any code
    # that differs, so only the prose is compared.
    if original.has_cells_missing_from(copy_content, only_prose=recorded_digest is None):
        return _Plan(CopyResult.OUTDATED, write=False)
    return _Plan(CopyResult.KEPT, write=False)


def _read_digests(folder: Path) -> dict[str, str]:
    """If the file is missing or damaged, every copy counts as changed by the learner."""
    try:
        return dict(json.loads((folder / DIGESTS_FILE).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
