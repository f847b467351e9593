"""The two cells that an exercise becomes in a chapter."""

import re

from labkit.display.text import counted, wrap
from labkit.practice.checking.case_text import brief, call_text
from labkit.practice.course import Chapter
from labkit.practice.definitions import Exercise, Function, paragraphs


def prompt_cell(chapter: Chapter, exercise: Exercise) -> str:
    points = counted(exercise.points, "point")
    heading = f"### Exercise {chapter.label(exercise)}: {exercise.title} ({points})"
    return f"{heading}\n\n{prompt_text(exercise)}"


def prompt_text(exercise: Exercise) -> str:
    parts = [*map(_filled, paragraphs(exercise.prompt).split("\n\n"))]
    if isinstance(exercise, Function):
        case = exercise.examples[0]
        value = exercise.reference(*case)
        result = brief(value)
        verb = "is" if result == repr(value) else "is about"
        call = call_text(exercise, case)
        parts.append(wrap(exercise.library.in_words, 96))
        parts.append(wrap(f"For example, `{call}` {verb} `{result}`.", 96))
    return "\n\n".join(parts)


def _filled(paragraph: str) -> str:
    """Even out the lines, which are ragged where numbers were filled in."""
    if paragraph.startswith(("|", "$$", "```")):
        return paragraph
    items = (" ".join(item.split()) for item in re.split(r"\n(?=- )", paragraph))
    return "\n".join(
        wrap(item, 96, hanging="  " if item.startswith("- ") else "") for item in items
    )


def answer_cell(exercise: Exercise, *, solved: bool = False) -> str:
    code = exercise.solved() if solved else exercise.stub()
    gap = "\n\n\n" if isinstance(exercise, Function) else "\n\n"
    return f'{code}{gap}check("{exercise.name}")'
