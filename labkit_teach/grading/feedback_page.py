"""One student's feedback page."""

from collections.abc import Iterable, Sequence
from html import escape

from labkit.display.page import page
from labkit.display.prose import Note, fenced, inline_html
from labkit.practice.course import Chapter
from labkit.practice.definitions import Exercise
from labkit_teach.grading.results import Mark, Row, possible

IN_DOUBT = "Part of this may not be your fault, so your instructor has been asked to check it."


def advice(mark: Mark) -> str:
    """What `check` would say, in the same Markdown, and then the answer that was marked."""
    if mark.status == "not attempted":
        return "**Not attempted.**"
    opening = "Partly right." if mark.points else "✗ Not right."
    parts = ["**✓ Correct.**" if mark.status == "correct" else f"**{opening}** {mark.diagnosis}"]
    if mark.evidence:
        parts.append(fenced(mark.evidence))
    if mark.answer:
        parts += ["Your answer:", fenced(mark.answer)]
    return "\n\n".join(parts)


def feedback(row: Row, chapters: Sequence[Chapter]) -> str:
    score = f"**{row.earned:g} of {possible(chapters)} points.**"
    if any(sheet.doubts for sheet in row.sheets.values()):
        score += f" {IN_DOUBT}"
    opening = score if row.sheets else "**Nothing could be marked.** Ask your instructor."
    parts = [Note(opening).html(), f"<p><small>Marked on {row.date}.</small></p>"]
    if row.causes:
        parts += [heading(2, "About what you handed in"), items(map(inline_html, row.causes))]
    for chapter in chapters:
        if not (sheet := row.sheets.get(chapter.name)):
            continue
        parts.append(heading(2, f"Chapter {chapter.number}"))
        for exercise in chapter.exercises:
            mark = sheet.marks.get(exercise.name, Mark())
            points = f"{mark.points:g} of {exercise.points}"
            tone = {"correct": "good", "wrong": "bad"}.get(mark.status, "plain")
            parts.append(heading(3, f"{title(chapter, exercise)}: {points}"))
            parts.append(Note(advice(mark), tone).html())
        if sheet.errors:
            parts += [heading(3, "Errors in your cells"), items(map(inline_html, sheet.errors))]
            parts.append("<p>An error costs nothing unless an answer depends on it.</p>")
    if row.sheets and row.earned < possible(chapters):
        parts.append(
            "<p>Your code was run again, and functions were marked on hidden cases. Of a typed "
            "answer, your last attempt counts. To go on, call <code>hint</code> or "
            "<code>solution</code> in your own copy.</p>"
        )
    return page(f"Feedback for {row.student}", parts)


def title(chapter: Chapter, exercise: Exercise) -> str:
    return f"{chapter.label(exercise)} {exercise.title}"


def heading(level: int, words: str) -> str:
    return f"<h{level}>{escape(words)}</h{level}>"


def items(lines: Iterable[str]) -> str:
    """The lines are HTML."""
    return f"<ul>{''.join(f'<li>{line}</li>' for line in lines)}</ul>"
