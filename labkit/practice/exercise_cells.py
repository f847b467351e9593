"""The two cells that an exercise becomes in a chapter."""

from labkit.display.text import counted, wrap
from labkit.practice.checker.judge_functions import brief, call_text
from labkit.practice.course import Chapter
from labkit.practice.definitions import Exercise, Function, paragraphs


def prompt_cell(chapter: Chapter, exercise: Exercise) -> str:
    points = counted(exercise.points, "point")
    heading = f"### Exercise {chapter.label(exercise)}: {exercise.title} ({points})"
    parts = [heading, paragraphs(exercise.prompt)]
    if isinstance(exercise, Function):
        case = exercise.examples[0]
        value = exercise.reference(*case)
        result = brief(value)
        verb = "is" if result == repr(value) else "is about"
        call = call_text(exercise, case)
        parts.append(wrap(f"For example, `{call}` {verb} `{result}`.", 96))
    return "\n\n".join(parts)


def answer_cell(exercise: Exercise, *, solved: bool = False) -> str:
    code = exercise.solved() if solved else exercise.stub()
    gap = "\n\n\n" if isinstance(exercise, Function) else "\n\n"
    return f'{code}{gap}check("{exercise.name}")'
