"""Bring a learner's folder up to date, and replace nothing that they have changed."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from labkit.lab.originals import Original
from labkit.reading import CannotRead, names_in, read_whole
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


@dataclass
class Outcome:
    results: dict[CopyResult, list[Original]] = field(default_factory=lambda: defaultdict(list))
    unreadable: dict[Path, str] = field(default_factory=dict)  # each was left alone, and says why


def copy_into(folder: Path, originals: Sequence[Original]) -> Outcome:
    """Copy the originals that need it. One place that cannot be read does not stop the others."""
    # Every original is read before any copy is written, so a damaged one leaves the folder alone.
    contents = [original.content for original in originals]
    outcome = Outcome()
    digests_file = folder / DIGESTS_FILE
    try:
        old_digests = _parse_digests(_read_if_there(digests_file))
    except CannotRead as error:
        outcome.unreadable[error.path] = error.why
        old_digests = {}

    digests = dict(old_digests)
    for original, content in zip(originals, contents, strict=True):
        copy = folder / original.name
        try:
            copy_content = _read_if_there(copy)
        except CannotRead as error:
            outcome.unreadable[error.path] = error.why
            continue
        plan = _plan(original, copy_content, old_digests.get(original.name))
        if plan.write:
            _write(copy, content)
        if plan.result is CopyResult.WORK_COPIED:
            digests.pop(original.name, None)
        elif plan.write or copy_content == content:
            digests[original.name] = _digest(content)
        outcome.results[plan.result].append(original)
    if digests != old_digests and digests_file not in outcome.unreadable:
        _write(digests_file, json.dumps(digests, indent=1).encode())
    return outcome


def _read_if_there(path: Path) -> bytes | None:
    names_in(path.parent)  # if the fault lies with the folder, this error names the folder
    return read_whole(path) if os.path.lexists(path) else None


def _write(path: Path, content: bytes) -> None:
    try:
        write_whole(path, content)
    except OSError as error:
        raise ValueError(f"{path} cannot be written: {str(error.strerror).lower()}.") from error


def _plan(original: Original, copy_content: bytes | None, recorded_digest: str | None) -> _Plan:
    if copy_content is None:
        result = CopyResult.WORK_COPIED if original.holds_work else CopyResult.ADDED
        return _Plan(result, write=True)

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


def _parse_digests(content: bytes | None) -> dict[str, str]:
    """If the file is missing or damaged, every copy counts as changed by the learner."""
    try:
        return dict(json.loads(content or b"{}"))
    except (ValueError, TypeError):
        return {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
