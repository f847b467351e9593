"""`NAME.toml`: what was assigned, for how many points, and which numbers can be dealt."""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from labkit.practice.points import checked_points

VERSION = 2  # version 1 has no `asked`, `options`, `choices` or `data`
CHECKS = ("diagnose", "form")
NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,39}")
HEADING = "# Keep this file, and keep it from students: it holds the seed of the hidden cases.\n"
LARGEST_FILE = 5_000_000  # bytes


@dataclass(frozen=True)
class Item:
    name: str
    chapter: str
    points: float
    own: bool = False  # it is from the instructor's own course, and so is private
    question: int = 0  # the number of a quiz question; 0 for an exercise
    # A secret shuffle of a question's options. Students can work out the draws, so without this
    # they could work out the right letter.
    order: Sequence[int] = ()
    # The sets of numbers that students can get, as indices into the series from `draws_for`.
    draws: Sequence[int] = ()
    digest: str = ""  # a hash of those numbers, to notice a course that no longer draws them
    # What students were shown, so that their answers keep their meaning when a key is mended.
    asked: str = ""  # a question's words
    # For each number in `order`, every wording of that option. The latest comes last.
    options: Sequence[Sequence[str]] = ()
    choices: Sequence[str] = ()  # of a problem that is not a question
    prompts: Sequence[str] = ()  # every wording of a written question; no other item has any


@dataclass(frozen=True)
class Assignment:
    name: str
    check: str  # one of CHECKS: how much the handout's `check` tells a student
    seed: str  # of the hidden cases
    items: Sequence[Item]
    course: str = ""  # the path of the instructor's course, relative to this file's folder
    version: int = VERSION  # of the file that this was read from
    data: Mapping[str, str] = field(default_factory=dict)  # a hash of each data file in the handout

    def text(self) -> str:
        fields: dict[str, Any] = {"version": VERSION} | asdict(self)
        tables = [f"\n[[items]]\n{_toml_lines(item)}" for item in fields.pop("items")]
        if data := fields.pop("data"):
            quoted = {json.dumps(name, ensure_ascii=False): data[name] for name in data}
            tables.insert(0, f"\n[data]\n{_toml_lines(quoted)}")
        return HEADING + _toml_lines(fields) + "".join(tables)

    @staticmethod
    def read(path: Path) -> "Assignment":
        if not path.is_file() or path.stat().st_size > LARGEST_FILE:
            raise ValueError(f"There is no assignment at {path}. `labkit assign` writes NAME.toml.")
        try:
            return _from_fields(tomllib.loads(path.read_text("utf-8-sig")))
        except KeyError as error:
            raise ValueError(f"{path} is not an assignment: it has no {error}.") from None
        except (ValueError, TypeError) as error:
            raise ValueError(f"{path} cannot be read as an assignment: {error}.") from None


def _from_fields(fields: dict[str, Any]) -> Assignment:
    """The file may have been edited by hand, so its values are checked."""
    if fields["version"] > VERSION:
        raise ValueError("a later release of labkit wrote it")
    items = [Item(**item) for item in fields.pop("items")]
    items = [replace(item, points=checked_points(item.points, item.name)) for item in items]
    for item in items:
        if item.options and not _has_words_for_each_option(item):
            raise ValueError(
                f"the `options` of {item.name} must be {len(item.order)} lists of words in quotes, "
                'as in [["Yes"], ["Old words", "New words"]]'
            )
        if isinstance(item.prompts, str) or not all(isinstance(p, str) for p in item.prompts):
            raise ValueError(f"the `prompts` of {item.name} have been changed")
        if sorted(item.order) != list(range(len(item.order))):
            raise ValueError(f"the `order` of {item.name} has been changed")
    if not isinstance(fields.get("data", {}), dict):
        raise ValueError("its `data` has been changed")
    if not NAME.fullmatch(fields["name"]):
        raise ValueError("its name has been changed")
    return Assignment(**fields, items=items)


def _has_words_for_each_option(item: Item) -> bool:
    for wordings in item.options:
        if not (wordings and isinstance(wordings, list)):
            return False
        if not all(isinstance(words, str) for words in wordings):
            return False
    return len(item.options) == len(item.order)


def _toml_lines(fields: dict[str, Any]) -> str:
    """Empty values are left out. TOML writes strings, numbers, booleans and lists as JSON does."""
    lines = []
    for key, value in fields.items():
        if value or key == "points":  # 0 points is not an empty value
            lines.append(f"{key} = {json.dumps(value, ensure_ascii=False)}\n")
    return "".join(lines)
