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
    "progress": "practice.checking",
    "quiz": "practice.quizzes",
    "flashcards": "practice.cards",
    "start": "opening",
}
__all__ = [*metrics.__all__, *_COURSE]

if TYPE_CHECKING:
    from labkit.opening import start  # noqa: F401
    from labkit.practice.cards import flashcards  # noqa: F401
    from labkit.practice.checking import check, hint, progress, solution  # noqa: F401
    from labkit.practice.quizzes import quiz  # noqa: F401
else:

    def __getattr__(name: str) -> object:
        if name not in _COURSE:
            raise AttributeError(f"module 'labkit' has no attribute {name!r}")
        return getattr(import_module(f"labkit.{_COURSE[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
