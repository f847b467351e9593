"""Classification metrics in NumPy, and the course that teaches them."""

from importlib import import_module
from typing import TYPE_CHECKING

from labkit import metrics
from labkit.metrics import *  # noqa: F403

__version__ = "0.2.0"

# The course's own functions load on first use, which keeps `import labkit` quick.
_COURSE = {
    "check": "practice.asking.exercises",
    "hint": "practice.asking.exercises",
    "solution": "practice.asking.exercises",
    "predict": "practice.asking.predictions",
    "again": "practice.asking.retries",
    "check_steps": "practice.asking.steps",
    "progress": "practice.review.progress_table",
    "review": "practice.review.daily_review",
    "export_record": "practice.record.copies",
    "merge_record": "practice.record.copies",
    "reset_record": "practice.record.copies",
    "keep_on_drive": "practice.record.drive",
    "export_cards": "practice.asking.cards",
    "quiz": "practice.asking.quizzes",
    "flashcards": "practice.asking.cards",
    "start": "chapter_start",
}
__all__ = [*metrics.__all__, *_COURSE]

if TYPE_CHECKING:
    from labkit.chapter_start import start
    from labkit.practice.asking.cards import export_cards, flashcards
    from labkit.practice.asking.exercises import check, hint, solution
    from labkit.practice.asking.predictions import predict
    from labkit.practice.asking.quizzes import quiz
    from labkit.practice.asking.retries import again
    from labkit.practice.asking.steps import check_steps
    from labkit.practice.record.copies import export_record, merge_record, reset_record
    from labkit.practice.record.drive import keep_on_drive
    from labkit.practice.review.daily_review import review
    from labkit.practice.review.progress_table import progress
else:

    def __getattr__(name: str) -> object:
        if name not in _COURSE:
            raise AttributeError(f"module 'labkit' has no attribute {name!r}")
        return getattr(import_module(f"labkit.{_COURSE[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
