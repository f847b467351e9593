"""The feedback page of each student and the class summary: self-contained, with no script."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from statistics import mean, median
from urllib.parse import quote

from labkit.display import palette
from labkit.display.charts import Bars
from labkit.display.figure import Drawing
from labkit.display.page import SIGNATURE, page
from labkit.display.prose import Note
from labkit.display.tables import Table
from labkit.display.text import counted
from labkit.practice.course import Chapter
from labkit.practice.definitions import Exercise
from labkit_teach.grading.output_folder import Folder
from labkit_teach.grading.results import Mark, Results, Row, exercises_in, possible

BANDS = 10


def write_pages(results: Results, out: Folder) -> None:
    names = list(_file_names(results.rows))
    for row, name in zip(results.rows, names, strict=True):
        out.write(f"feedback/{name}", feedback(row, results.chapters_of(row)))
    written = {(out.path / "feedback" / name).stat().st_ino for name in names}
    for file in (out.path / "feedback").glob("*.html"):  # of students who are here no longer
        if file.stat().st_ino not in written and file.read_bytes().startswith(SIGNATURE.encode()):
            file.unlink()
    out.write("summary.html", summary(results, names))


def _file_names(rows: Sequence[Row]) -> Iterator[str]:
    taken = set()
    for row in rows:
        stem = name = re.sub(r"[^\w-]+", "_", row.student).strip("_-")[:60] or "student"
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{stem}-{number}"
        taken.add(name.casefold())
        yield f"{name}.html"


def advice(mark: Mark) -> str:
    """What `check` would say, in the same Markdown."""
    if mark.status == "correct":
        return "**✓ Correct.**"
    if mark.status == "not attempted":
        return "**Not attempted.**"
    opening = "Partly right." if mark.points else "✗ Not right."
    evidence = f"\n\n```\n{mark.evidence}\n```" if mark.evidence else ""
    return f"**{opening}** {mark.diagnosis}{evidence}"


def feedback(row: Row, chapters: Sequence[Chapter]) -> str:
    score = f"**{row.total:g} of {possible(chapters)} points.**"
    parts = [
        Note(score if row.sheets else "**Nothing could be marked.** Ask your instructor.").html()
    ]
    if row.causes:
        parts += [_heading(2, "About what you handed in"), _items(row.causes)]
    for chapter in chapters:
        if not (sheet := row.sheets.get(chapter.name)):
            continue
        parts.append(_heading(2, f"Chapter {chapter.number}"))
        for exercise in chapter.exercises:
            mark = sheet.marks[exercise.name]
            points = f"{mark.points:g} of {exercise.points}"
            tone = {"correct": "good", "wrong": "bad"}.get(mark.status, "plain")
            parts.append(_heading(3, f"{_title(chapter, exercise)}: {points}"))
            parts.append(Note(advice(mark), tone).html())
        if sheet.errors:
            parts += [_heading(3, "Errors in your cells"), _items(sheet.errors)]
            parts.append("<p>An error costs nothing unless an answer depends on it.</p>")
    if len(row.sheets) > 0 and row.total < possible(chapters):
        parts.append(
            "<p>Your code was run again, and functions were marked on hidden cases. To go on, "
            "call <code>hint</code> or <code>solution</code> in your own copy.</p>"
        )
    return page(f"Feedback for {row.student}", parts)


def summary(results: Results, page_names: Sequence[str]) -> str:
    marked = [row for row in results.rows if row.sheets]
    parts = [
        f"<p>Work was marked for {len(marked)} of {counted(len(results.rows), 'student')}.</p>"
    ]
    if marked:
        shares = [100 * row.total / possible(results.chapters_of(row)) for row in marked]
        parts += [_heading(2, "Scores"), _distribution(shares)]
        parts += [_heading(2, "Exercises, hardest first"), _hardest(results)]
        parts += [_heading(2, "What to teach again"), *_mistakes(results)]
    if causes := [f"{row.student}: {row.status}" for row in results.rows if row.causes]:
        parts += [_heading(2, "To look at"), _items(causes)]
    links = (
        f'<li><a href="feedback/{quote(name)}">{escape(row.student)}</a>: '
        f"{f'{row.total:g}' if row.sheets else 'not marked'}</li>"
        for row, name in zip(results.rows, page_names, strict=True)
    )
    parts += [_heading(2, "Feedback pages"), f'<ul style="columns:16em">{"".join(links)}</ul>']
    numbers = ", ".join(chapter.number for chapter in results.chapters)
    return page(f"Class summary: chapter\u00a0{numbers}" if numbers else "Class summary", parts)


def _distribution(percentages: Sequence[float]) -> str:
    counts = Counter(int(round(percentage, 6) * BANDS // 100) for percentage in percentages)
    width = 100 // BANDS
    bars = {"100%": counts[BANDS]}
    bars |= {f"{b * width}–{(b + 1) * width - 1}%": counts[b] for b in reversed(range(BANDS))}
    chart = Bars(
        {"": bars},
        title=f"The median is {median(percentages):.0f}% and the mean {mean(percentages):.0f}%",
        xlabel="students",
        xlim=(0, max(counts.values())),
        colors=dict.fromkeys(bars, palette.SERIES[0]),
    )
    return Drawing(chart).html()


def _marks(results: Results) -> Iterator[tuple[Chapter, Exercise, list[Mark]]]:
    for chapter, exercise in exercises_in(results.chapters):
        if marks := [mark for row in results.rows if (mark := row.mark(chapter, exercise))]:
            yield chapter, exercise, marks


def _hardest(results: Results) -> str:
    lines = []
    for chapter, exercise, marks in _marks(results):
        share = mean(mark.points for mark in marks) / exercise.points
        statuses = Counter(mark.status for mark in marks)
        counts = [str(statuses[status]) for status in ("correct", "wrong", "not attempted")]
        lines.append((share, [_title(chapter, exercise), f"{share:.0%}", *counts]))
    lines.sort(key=lambda line: line[0])
    return Table(["exercise", "mean", "right", "wrong", "blank"], [row for _, row in lines]).html()


def _mistakes(results: Results) -> list[str]:
    found = []
    for chapter, exercise, marks in _marks(results):
        counts = Counter(mark.mistake for mark in marks)
        found += [
            (
                count,
                f"**{counted(count, 'student')}: {mistake.name}** ({_title(chapter, exercise)})",
                mistake,
            )
            for mistake in exercise.mistakes
            if (count := counts[mistake.name])
        ]
    found.sort(key=lambda item: -item[0])
    notes = [Note(f"{line}\n\n{mistake.message}", "help").html() for _, line, mistake in found]
    return [f'<div style="margin:1em 0">{note}</div>' for note in notes] or [
        "<p>Nobody made a known mistake.</p>"
    ]


def _title(chapter: Chapter, exercise: Exercise) -> str:
    return f"{chapter.label(exercise)} {exercise.title}"


def _heading(level: int, words: str) -> str:
    return f"<h{level}>{escape(words)}</h{level}>"


def _items(lines: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(line)}</li>' for line in lines)}</ul>"
