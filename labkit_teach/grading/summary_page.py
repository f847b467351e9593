"""The class summary: what needs a person, and then what to teach again."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from statistics import mean, median
from urllib.parse import quote

from labkit.display import palette
from labkit.display.charts import Bars
from labkit.display.figure import Drawing
from labkit.display.page import page
from labkit.display.prose import Note, inline_html
from labkit.display.tables import Table
from labkit.display.text import counted
from labkit.practice.course import Chapter
from labkit.practice.definitions import Exercise
from labkit_teach.grading.feedback_page import heading, items, title
from labkit_teach.grading.lookalikes import lookalikes
from labkit_teach.grading.results import Mark, Results, Row, exercises_in, possible

BANDS = 10


def summary(results: Results, missing: Sequence[str] = (), strays: Sequence[str] = ()) -> str:
    marked = [row for row in results.rows if row.sheets]
    latest = max((row.date for row in results.rows), default="")
    when = f", most recently on {latest}" if latest else ""
    parts = [
        f"<p>Work was marked for {len(marked)} of {counted(len(results.rows), 'student')}{when}.</p>"
    ]
    parts += [heading(2, "To look at"), *_to_look_at(results, missing, strays)]
    if marked:
        shares = [100 * row.total / possible(results.chapters_of(row)) for row in marked]
        parts += [heading(2, "Scores"), _distribution(shares)]
        parts += [heading(2, "Exercises, hardest first"), _hardest(results)]
        parts += [heading(2, "What to teach again"), *_mistakes(results)]
    links = (
        f"<li>{_link(row)}: {f'{row.total:g}' if row.has_a_mark else 'not marked'}</li>"
        for row in results.rows
    )
    parts += [heading(2, "Feedback pages"), f'<ul style="columns:16em">{"".join(links)}</ul>']
    titles = ", ".join(chapter.title.replace(" ", "\u00a0") for chapter in results.chapters)
    return page(f"Class summary: {titles}" if titles else "Class summary", parts)


def _to_look_at(results: Results, missing: Sequence[str], strays: Sequence[str]) -> list[str]:
    flagged = [row for row in results.rows if row.status != "ok"]
    groups = {
        "Marks to check: the fault may not be the student's": [
            _status(r) for r in flagged if r.is_in_doubt
        ],
        "Not marked": [_status(row) for row in flagged if not row.has_a_mark],
        "Marked, with a note": [_status(r) for r in flagged if r.has_a_mark and not r.is_in_doubt],
        "Resubmitted, and earns more than your adjustment gives": [
            _link(row) for row in results.rows if row.is_held_down
        ],
        "Alike, which has cost nobody a mark": [
            f"{inline_html(seen)}: {_links(rows)}" for seen, rows in lookalikes(results)
        ],
        "Late": [_links(late)] if (late := [row for row in results.rows if row.was_late]) else [],
        "On the roster, and handed in nothing that we could match": [*map(escape, missing)],
        "Files in the last run that are nobody's work": [*map(escape, strays)],
    }
    parts = [heading(3, name) + items(lines) for name, lines in groups.items() if lines]
    return parts or ["<p>Nothing.</p>"]


def _status(row: Row) -> str:
    return f"{_link(row)}: {inline_html(row.status)}"


def _links(rows: Sequence[Row]) -> str:
    return ", ".join(map(_link, rows))


def _link(row: Row) -> str:
    name = escape(row.student)
    return f'<a href="feedback/{quote(row.page)}">{name}</a>' if row.page else name


def _distribution(percentages: Sequence[float]) -> str:
    counts = Counter(
        int(round(min(percentage, 100), 6) * BANDS // 100) for percentage in percentages
    )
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
        lines.append((share, [title(chapter, exercise), f"{share:.0%}", *counts]))
    lines.sort(key=lambda line: line[0])
    return Table(["exercise", "mean", "right", "wrong", "blank"], [row for _, row in lines]).html()


def _mistakes(results: Results) -> list[str]:
    makers: dict[tuple[str, str], list[Row]] = defaultdict(list)
    messages: dict[tuple[str, str], str] = {}
    for chapter, exercise in exercises_in(results.chapters):
        where = title(chapter, exercise)
        messages |= {(where, mistake.name): mistake.message for mistake in exercise.mistakes}
        for row in results.rows:
            for name in mark.mistakes if (mark := row.mark(chapter, exercise)) else ():
                makers[where, name].append(row)
                if mark:
                    messages.setdefault((where, name), mark.diagnosis)
    parts = []
    for (where, name), rows in sorted(makers.items(), key=lambda each: -len(each[1])):
        line = f"**{counted(len(rows), 'student')}: {name}** ({where})"
        note = Note(f"{line}\n\n{messages.get((where, name), '')}", "help").html()
        parts.append(f'<div style="margin:1em 0">{note}<small>{_links(rows)}</small></div>')
    return parts or ["<p>Nobody made a known mistake.</p>"]
