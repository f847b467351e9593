"""What a student is told about one answer."""

from labkit.display.prose import fenced
from labkit_teach.grading.mark.marksheet import Mark


def advice(mark: Mark) -> str:
    """What `check` would say, in the same Markdown, and then the answer that was marked."""
    if mark.status == "not attempted":
        return "**Not attempted.**"
    if mark.status == "correct":
        parts = ["**✓ Correct.**"]
    else:
        opening = "Partly right." if mark.points else "✗ Not right."
        parts = [f"**{opening}** {mark.diagnosis}"]
    if mark.evidence:
        parts.append(fenced(mark.evidence))
    return "\n\n".join([*parts, your_answer(mark)])


def your_answer(mark: Mark) -> str:
    return f"Your answer:\n\n{fenced(mark.answer)}" if mark.answer else ""
