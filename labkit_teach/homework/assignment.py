"""`NAME.toml`: what was assigned, for how many points, and which numbers can be dealt."""

import json
import re
import tomllib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

VERSION = 1
CHECKS = ("diagnose", "form")
NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,39}")
HEADING = "# Keep this file, and keep it from students: it holds the seed of the hidden cases.\n"
LARGEST = 5_000_000  # bytes


@dataclass(frozen=True)
class Item:
    name: str
    chapter: str
    points: int
    own: bool = False  # from the instructor's course, and so private
    question: int = 0  # its number, if it is from a quiz
    order: Sequence[int] = ()  # of its options: secret, since the draws can be worked out
    draws: Sequence[int] = ()  # the sets of numbers that students can get, by their places
    digest: str = ""  # of those numbers, to notice a course that no longer draws them


@dataclass(frozen=True)
class Assignment:
    name: str
    check: str
    seed: str
    items: Sequence[Item]
    course: str = ""  # the instructor's folder, from this file's

    def text(self) -> str:
        top = {"version": VERSION, **asdict(self), "items": None}
        tables = [f"\n[[items]]\n{_lines(asdict(item))}" for item in self.items]
        return HEADING + _lines(top) + "".join(tables)

    @staticmethod
    def read(path: Path) -> "Assignment":
        if not path.is_file() or path.stat().st_size > LARGEST:
            raise ValueError(f"There is no assignment at {path}. `labkit assign` writes NAME.toml.")
        try:
            fields = tomllib.loads(path.read_text("utf-8-sig"))
            if fields.pop("version") > VERSION:
                raise ValueError("a later release of labkit wrote it")
            items = [Item(**item) for item in fields.pop("items")]
            for item in items:
                if type(item.points) is not int or item.points < 1:
                    raise ValueError(f"the points of {item.name} must be a whole number from 1 up")
            if not NAME.fullmatch(fields["name"]):
                raise ValueError("its name has been changed")
            return Assignment(**fields, items=items)
        except KeyError as error:
            raise ValueError(f"{path} is not an assignment: it has no {error}.") from None
        except (ValueError, TypeError) as error:
            raise ValueError(f"{path} cannot be read as an assignment: {error}.") from None


def _lines(fields: dict[str, object]) -> str:
    """JSON's strings, numbers, truths and lists are TOML's too."""
    written = {key: json.dumps(value, ensure_ascii=False) for key, value in fields.items() if value}
    return "".join(f"{key} = {value}\n" for key, value in written.items())
