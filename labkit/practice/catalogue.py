"""Find a chapter's exercises, questions and cards. Chapters are loaded one at a time."""

import importlib
import pkgutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from labkit.practice import content
from labkit.practice.definitions import Card, Exercise, Question


@dataclass(frozen=True)
class Chapter:
    name: str  # such as "04_roc_by_hand"
    exercises: Sequence[Exercise]
    questions: Sequence[Question]
    cards: Sequence[Card]

    @property
    def number(self) -> str:
        return self.name[:2]

    def label(self, exercise: Exercise) -> str:
        """Such as "4.2"."""
        names = [other.name for other in self.exercises]
        return f"{int(self.number)}.{names.index(exercise.name) + 1}"


def chapter_names() -> list[str]:
    return sorted(found.name.removeprefix("ch") for found in pkgutil.iter_modules(content.__path__))


def chapter(which: str | int) -> Chapter:
    """The chapter called 4, "04", "04_roc_by_hand" or "04_roc_by_hand.ipynb"."""
    wanted = str(which).strip().lower().partition(".")[0].zfill(2)
    for name in chapter_names():
        if wanted in (name, name[:2], name[3:]):
            return _load(name)
    raise ValueError(f"There is no chapter {which!r}. They are: {', '.join(chapter_names())}.")


def find(name: str, near: Chapter | None = None) -> tuple[Chapter, Exercise]:
    """The exercise with this name or label, looking first in the chapter `near`."""
    known = []
    for chapter_name in [*([near.name] if near else []), *chapter_names()]:
        home = _load(chapter_name)
        for exercise in home.exercises:
            if name in (exercise.name, home.label(exercise)):
                return home, exercise
            known.append(exercise.name)
    from difflib import get_close_matches  # not loaded until a name is misspelt

    guesses = get_close_matches(name, known, 1)
    advice = f" Did you mean {guesses[0]!r}?" if guesses else ""
    raise LookupError(f"There is no exercise called {name!r}.{advice}")


@cache
def _load(name: str) -> Chapter:
    module = importlib.import_module(f"{content.__name__}.ch{name}")
    return Chapter(name, module.EXERCISES, module.QUESTIONS, module.CARDS)
