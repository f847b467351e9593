"""The class summary: what needs a person, and then what to teach again."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mean, median

from markupsafe import Markup

from labkit.display import palette
from labkit.display.charts import Bars
from labkit.display.figure import Drawing
from labkit.display.tables import Table
from labkit_teach.grading.assigned import Assigned, GradedItem
from labkit_teach.grading.ledger.results import Results, Row
from labkit_teach.grading.ledger.to_mark import QuestionToMark
from labkit_teach.grading.pages.lookalikes import alike_students
from labkit_teach.grading.pages.rendering import render

BANDS = 10  # the chart of scores has a bar for each 10%, and one more for 100%
NO_BREAK_SPACE = "\u00a0"


@dataclass(frozen=True)
class CommonMistake:
    item: GradedItem
    name: str
    rows: list[Row]  # of the students who made it
    message: str  # as the first of them was told it, with their own numbers


def summary(
    results: Results,
    assigned: Assigned,
    pages: Mapping[str, str],
    strays: Sequence[str],
    written: Sequence[QuestionToMark] = (),
    sheet_faults: Sequence[str] = (),
) -> str:
    """`pages` holds each student's file in feedback/."""
    rows = [row.for_the_instructor() for row in results.rows]
    marked = [row for row in rows if row.has_a_mark and row.possible]
    not_in_doubt = [row for row in rows if not row.doubts]
    chapters = dict.fromkeys(item.chapter for item in results.items)
    titles = [assigned.course.chapter(name).title.replace(" ", NO_BREAK_SPACE) for name in chapters]
    return render(
        "summary.html",
        f"Class summary: {', '.join(titles)}" if titles else "Class summary",
        rows=rows,
        pages=pages,
        marked=len(marked),
        class_size=len(rows) + len(results.absent),
        in_doubt=[row for row in rows if row.doubts],
        not_marked=[row for row in not_in_doubt if not row.has_a_mark],
        with_remarks=[row for row in not_in_doubt if row.has_a_mark and row.remarks],
        alike=alike_students(results, assigned),
        late=[row for row in rows if row.is_late],
        absent=[member.first_name_first for member in results.absent],
        strays=strays,
        written=written,
        is_waiting=any(question.waiting for question in written),
        sheet_faults=sheet_faults,
        owners={answer.code: row for row in rows for answer in row.for_the_marker},
        distribution=_distribution(marked) if marked else "",
        hardest=_hardest(results),
        mistakes=_common_mistakes(results, assigned),
    )


def _distribution(rows: Sequence[Row]) -> Markup:
    percentages = [100 * row.total / row.possible for row in rows]
    width = 100 // BANDS
    # Rounding first keeps 69.99999999 out of the band below 70.
    counts = Counter(int(round(percentage, 6) // width) for percentage in percentages)
    bars = {"100%": counts[BANDS]}
    for band in reversed(range(BANDS)):
        bars[f"{band * width}–{(band + 1) * width - 1}%"] = counts[band]
    chart = Bars(
        {"": bars},
        title=f"The median is {median(percentages):.0f}% and the mean {mean(percentages):.0f}%",
        xlabel="students",
        xlim=(0, max(counts.values())),
        colors=dict.fromkeys(bars, palette.SERIES[0]),
    )
    return Markup(Drawing(chart).html())


def _hardest(results: Results) -> Markup:
    """A table of the exercises, hardest first. It uses the marks after every ruling."""
    points_of = {row.student: row.points for row in results.rows}
    lines = []
    for item in results.items:
        rows = [row for row in results.rows if item.name in points_of[row.student]]
        if not rows:
            continue
        earned = [points_of[row.student][item.name] for row in rows]
        if item.points:
            shares = [points / item.points for points in earned]
        else:  # there are no points to go by, so an answer counts if it is wholly right
            shares = [float(_is_right(row, item)) for row in rows]
        right = shares.count(1)
        blank = sum(_left_blank(row, item) for row in rows)
        share = mean(shares)
        wrong = len(rows) - right - blank
        cells = [f"{item.label} {item.title}", f"{share:.0%}", str(right), str(wrong), str(blank)]
        lines.append((share, cells))
    lines.sort(key=lambda line: line[0])
    headings = ["exercise", "mean", "full marks", "lost marks", "blank"]
    table = Table(headings, [cells for _, cells in lines])
    return Markup(table.html())


def _is_right(row: Row, item: GradedItem) -> bool:
    mark = row.sheet.marks.get(item.name)
    return item.name in row.accepted or (mark is not None and mark.status == "correct")


def _left_blank(row: Row, item: GradedItem) -> bool:
    mark = row.sheet.marks.get(item.name)
    if mark is None or row.ruled_points.get(item.name):
        return False
    return mark.status == "not attempted"


def _common_mistakes(results: Results, assigned: Assigned) -> list[CommonMistake]:
    found = []
    for item in results.items:
        rows_by_mistake = defaultdict(list)
        for row in results.rows:
            is_forgiven = item.name in row.void or row.ruled_points.get(item.name) == item.points
            if item.name in row.sheet.marks and not is_forgiven:
                for name in row.sheet.marks[item.name].mistakes:
                    rows_by_mistake[name].append(row)
        for name, rows in rows_by_mistake.items():
            found.append(CommonMistake(item, name, rows, _message(item, name, rows[0], assigned)))
    return sorted(found, key=lambda mistake: len(mistake.rows), reverse=True)


def _message(item: GradedItem, mistake_name: str, row: Row, assigned: Assigned) -> str:
    """The student's whole diagnosis, unless the exercise has a message for this one mistake."""
    diagnosis = row.sheet.marks[item.name].diagnosis
    for exercise in assigned.dealt_to(row.sheet.student_id or "", item.chapter).exercises:
        if exercise.name != item.name:
            continue
        for mistake in exercise.mistakes:
            if mistake.name == mistake_name and mistake.message in diagnosis:
                return mistake.message
    return diagnosis
