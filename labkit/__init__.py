"""Classification metrics in NumPy, and the course that teaches them."""

from importlib import import_module
from typing import TYPE_CHECKING

from labkit import metrics
from labkit.metrics import *  # noqa: F403

# The course's own functions load on first use, which keeps `import labkit` quick.
_COURSE = {
    "check": "practice.checking",
    "hint": "practice.checking",
    "solution": "practice.checking",
    "predict": "practice.predictions",
    "again": "practice.retries",
    "check_steps": "practice.retries",
    "progress": "practice.overview",
    "review": "practice.reviewing",
    "export_record": "practice.keeping",
    "merge_record": "practice.keeping",
    "reset_record": "practice.keeping",
    "keep_on_drive": "practice.keeping",
    "export_cards": "practice.cards",
    "quiz": "practice.quizzes",
    "flashcards": "practice.cards",
    "start": "opening",
}
__all__ = [*metrics.__all__, *_COURSE]

if TYPE_CHECKING:
    from labkit.opening import start
    from labkit.practice.cards import export_cards, flashcards
    from labkit.practice.checking import check, hint, solution
    from labkit.practice.keeping import export_record, keep_on_drive, merge_record, reset_record
    from labkit.practice.overview import progress
    from labkit.practice.predictions import predict
    from labkit.practice.quizzes import quiz
    from labkit.practice.retries import again, check_steps
    from labkit.practice.reviewing import review
else:

    def __getattr__(name: str) -> object:
        if name not in _COURSE:
            raise AttributeError(f"module 'labkit' has no attribute {name!r}")
        return getattr(import_module(f"labkit.{_COURSE[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
