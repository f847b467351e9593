"""The two cells that an exercise becomes in a chapter."""

import re

from labkit.display.text import counted, wrap
from labkit.practice.checking.case_text import brief, call_text
from labkit.practice.course import Chapter
from labkit.practice.definitions import Exercise, Function, Written, paragraphs

LINE_WIDTH = 96  # of the Markdown in a prompt's cell
WHERE_TO_WRITE = "# Write your answer between the triple quotes."


def prompt_cell(chapter: Chapter, exercise: Exercise | Written) -> str:
    # A written question has points only as homework, where a person marks it.
    worth = "in words" if isinstance(exercise, Written) else counted(exercise.points, "point")
    heading = f"### Exercise {chapter.label(exercise)}: {exercise.title} ({worth})"
    return f"{heading}\n\n{prompt_text(exercise)}"


def prompt_text(exercise: Exercise | Written) -> str:
    parts = [_rewrapped(paragraph) for paragraph in paragraphs(exercise.prompt).split("\n\n")]
    if isinstance(exercise, Function):
        parts.append(wrap(exercise.library.in_words, LINE_WIDTH))
        parts.append(wrap(_example_text(exercise), LINE_WIDTH))
    return "\n\n".join(parts)


def _example_text(exercise: Function) -> str:
    case = exercise.examples[0]
    result = exercise.reference(*case)
    is_shown_exactly = brief(result) == repr(result)
    verb = "is" if is_shown_exactly else "is about"
    return f"For example, `{call_text(exercise, case)}` {verb} `{brief(result)}`."


def _rewrapped(paragraph: str) -> str:
    """Make the lines even. They are uneven where numbers were filled in."""
    if paragraph.startswith(("|", "$$", "```")):  # a table, a formula or code
        return paragraph
    marker = r"\d+\. " if paragraph.startswith("1. ") else "- "
    wrapped = []
    for item in re.split(rf"\n(?={marker})", paragraph):  # each item of a list is wrapped by itself
        text = " ".join(item.split())
        found = re.match(marker, text)
        hanging = " " * found.end() if found else ""
        wrapped.append(wrap(text, LINE_WIDTH, hanging=hanging))
    return "\n".join(wrapped)


def answer_cell(exercise: Exercise | Written, *, solved: bool = False) -> str:
    if isinstance(exercise, Written):
        code = exercise.as_code(paragraphs(exercise.model_answer)) if solved else exercise.stub()
        return f'{WHERE_TO_WRITE}\n{code}\n\ncheck("{exercise.name}")'
    code = exercise.solved() if solved else exercise.stub()
    gap = "\n\n\n" if isinstance(exercise, Function) else "\n\n"
    return f'{code}{gap}check("{exercise.name}")'
