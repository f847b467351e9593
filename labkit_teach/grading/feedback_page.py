"""One student's feedback page."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape

from labkit.display.page import page
from labkit.display.prose import Note, fenced, inline_html
from labkit.practice.course import Chapter
from labkit.practice.definitions import Exercise, Problem, paragraphs
from labkit_teach.grading.results import Mark, Row, possible
from labkit_teach.homework.homework import Homework, Sheet

IN_DOUBT = "This is not final: your instructor has been asked to check it."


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
    parts = [Note(_score(row, chapters)).html(), f"<p><small>Marked on {row.date}.</small></p>"]
    parts += _comments(row, "")
    causes = row.unsettled(row.causes)
    if row.unsettled(row.queries):  # which may name a classmate
        causes.insert(0, "the ID in your handout is missing, or may not be yours")
    if causes:
        parts += [heading(2, "About what you handed in"), items(map(inline_html, causes))]
    for chapter in chapters:
        if not (sheet := row.sheets.get(chapter.name)):
            parts += [each for e in chapter.exercises for each in _comments(row, e.name)]
            continue
        parts.append(heading(2, chapter.title[:1].upper() + chapter.title[1:]))
        for exercise in _as_dealt(chapter, row).exercises:
            parts += _exercise(row, chapter, exercise, sheet.marks.get(exercise.name, Mark()))
        if sheet.errors:
            parts += [heading(3, "Errors in your cells"), items(map(inline_html, sheet.errors))]
            parts.append("<p>An error costs nothing unless an answer depends on it.</p>")
    if row.sheets and row.earned < possible(chapters):
        going_on = " To go on, call <code>hint</code> or <code>solution</code> in your own copy."
        parts.append(
            "<p>Your code was run again, and functions were marked on hidden cases. Of a typed "
            "answer, your last attempt counts."
            f"{'' if isinstance(chapters[0], Sheet) else going_on}</p>"
        )
    return page(f"Feedback for {row.student}", parts)


def _score(row: Row, chapters: Sequence[Chapter]) -> str:
    if not (row.sheets or row.rulings.points):
        return "**Nothing could be marked.** Ask your instructor."
    ruled = replace(row, edits={})
    said = [f"**{ruled.total:g} of {possible(chapters)} points.**"]
    if "total" in row.rulings.points:
        said.append("Your instructor set this total.")
    elif row.penalty:
        before = sum(row.ruled_points.values())
        said.append(f"It was late, so {100 * row.penalty:g}% is taken off your {before:g}.")
    if row.was_late and not row.penalty:
        said.append("It was late, and that has cost nothing.")
    return " ".join([*said, IN_DOUBT] if ruled.is_in_doubt else said)


def _as_dealt(chapter: Chapter, row: Row) -> Chapter:
    course = chapter.course
    return course.dealt_to(row.typed_id or "") if isinstance(course, Homework) else chapter


def _exercise(row: Row, chapter: Chapter, exercise: Exercise, mark: Mark) -> list[str]:
    points = row.rulings.points.get(exercise.name, mark.points)
    parts = [heading(3, f"{title(chapter, exercise)}: {points:g} of {exercise.points}")]
    if exercise.name in row.rulings.points:
        parts.append(f"<p>Your instructor set this mark. The grader gave {mark.points:g}.</p>")
    parts += _comments(row, exercise.name)
    if row.typed_id and isinstance(exercise, Problem):  # nobody else has these numbers to hand
        parts.append(Note(paragraphs(exercise.prompt), "none").html())
    tone = {"correct": "good", "wrong": "bad"}.get(mark.status, "plain")
    return [*parts, Note(advice(mark), tone).html()]


def _comments(row: Row, about: str) -> list[str]:
    style = "white-space:pre-line;border-left:4px solid #785EF0;padding-left:.7em"
    words = (escape(text) for subject, text in row.rulings.comments if subject == about)
    return [f'<p style="{style}"><b>From your instructor:</b> {text}</p>' for text in words]


def title(chapter: Chapter, exercise: Exercise) -> str:
    return f"{chapter.label(exercise)} {exercise.title}"


def heading(level: int, words: str) -> str:
    return f"<h{level}>{escape(words)}</h{level}>"


def items(lines: Iterable[str]) -> str:
    """The lines are HTML."""
    return f"<ul>{''.join(f'<li>{line}</li>' for line in lines)}</ul>"
