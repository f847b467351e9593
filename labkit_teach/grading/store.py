"""The results that a folder holds from earlier runs, and adding a new run's to them."""

import html
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from itertools import count
from urllib.parse import unquote

from labkit.display.text import as_number, counted
from labkit.practice.course import Course
from labkit_teach.grading.entries import printable
from labkit_teach.grading.gradebook import OUR_COLUMNS, gradebook, our_cells, read_gradebook
from labkit_teach.grading.output_folder import Folder
from labkit_teach.grading.results import (
    Mark,
    Marksheet,
    Results,
    Row,
    Rulings,
    exercises_in,
    possible,
)
from labkit_teach.grading.roster import Member, with_ids

VERSION = 2  # a folder of version 1 has a gradebook and pages, and no results.json
RESULTS, GRADEBOOK = "results.json", "gradebook.csv"
LATER = "a later hand-in was not marked, so the earlier marks stand"

STALE = f"{GRADEBOOK} seems to have been saved from an older copy"


@dataclass
class Store:
    course: Course
    rows: list[Row] = field(default_factory=list)
    from_system: list[Member] = field(default_factory=list)  # Canvas's or Moodle's roster
    listed: list[Member] = field(default_factory=list)  # the instructor's own
    news: list[str] = field(default_factory=list)  # what this run has changed, for the instructor
    changed: list[Row] = field(default_factory=list)
    dropped: list[Row] = field(default_factory=list)
    penalty: float = 0.0  # for lateness, as a share of the mark
    adjustments: str = ""  # a digest of the file that the rows' rulings are from

    @classmethod
    def load(cls, out: Folder, course: Course) -> "Store":
        store = cls(course)
        if (out.path / RESULTS).exists():
            store._read_results(out)
        if (out.path / GRADEBOOK).exists():
            try:
                lines = read_gradebook(out.path / GRADEBOOK)
            except ValueError as error:
                store.news.append(
                    f"{GRADEBOOK} could not be read, so it is written afresh. {error}"
                )
            else:
                store._take_edits(lines, _linked_pages(out))
        return store

    @property
    def results(self) -> Results:
        return Results.of(sorted(self.rows, key=lambda row: row.student.casefold()), self.course)

    def add(self, fresh: Sequence[Row], is_a_run: bool = True) -> None:
        """A student in this run gets a new row. Everybody else keeps theirs."""
        earlier, today = list(self.rows), f"{datetime.now():%Y-%m-%d %H:%M}"
        by_name = {row.student: row for row in earlier}
        by_id = {row.canvas_id: row for row in earlier if row.canvas_id}
        pages = {row.page.casefold() for row in earlier}
        this_run = 1 + max((row.added_in_run for row in earlier), default=0)
        for row in fresh:
            old = by_id.get(row.canvas_id) or by_name.get(row.student)
            if old:
                row = self._in_place_of(old, row)
                self.rows = [kept for kept in self.rows if kept is not old]
                if row == old and row.page:
                    self.rows.append(row)
                    continue
            else:
                row.added_in_run = this_run
            row.date, row.page = today, row.page or _page_name(row.student, pages)
            self.rows.append(row)
            self.changed.append(row)
        if earlier and fresh and is_a_run:
            self.news[:0] = self._overview(earlier, fresh)

    def take_rosters(self, from_system: list[Member] | None, listed: list[Member] | None) -> None:
        """Each is remembered until another is given."""
        self.from_system = self.from_system if from_system is None else from_system
        self.listed = self.listed if listed is None else listed

    @property
    def roster(self) -> list[Member]:
        return with_ids(self.from_system, self.listed)

    def save(self, out: Folder) -> None:
        # The gradebook goes first: a row that it lacks is taken to have been deleted by hand.
        out.write(GRADEBOOK, gradebook(self.results))
        rows = [asdict(replace(row, edits={}, last_sum=row.added_up)) for row in self.results.rows]
        saved = {"version": VERSION, "rows": rows, "roster": [*map(asdict, self.from_system)]}
        saved |= {"listed": [*map(asdict, self.listed)]}
        saved |= {"penalty": self.penalty, "adjustments": self.adjustments}
        out.write(RESULTS, json.dumps(saved, indent=1))

    def _in_place_of(self, old: Row, new: Row) -> Row:
        if new.work != old.work and new.work in old.earlier_work:
            self.news.append(f"{old.student}: later work has replaced this, so its marks stand.")
            return old
        if why := _why_not_whole(old, new):
            self.news.append(f"{old.student}: {LATER} ({why}).")
            causes = [cause for cause in old.causes if not cause.startswith(LATER)]
            return replace(old, causes=[*causes, f"{LATER} ({why})"])
        replaced = [old.work] if old.work not in ("", new.work) else []
        new = replace(
            new,
            page=old.page,
            date=old.date,
            canvas_id=new.canvas_id or old.canvas_id,
            added_in_run=old.added_in_run,
            earlier_work=[*old.earlier_work, *replaced],
            earlier_points=old.earlier_points,
            queries=old.queries,
            rulings=old.rulings,
            # The same work, graded again from a file that has lost Canvas's name, is as late.
            is_late=new.is_late or (old.is_late and new.work == old.work),
        )
        if old.points == new.points:
            return replace(new, edits=old.edits)
        new.earlier_points = [*old.earlier_points, old.ruled_points]
        ours = {*OUR_COLUMNS, *(e.name for _, e in exercises_in(self.course.chapters()))}
        lost = ", in place of what you had typed" if old.edits.keys() & ours else ""
        new.edits = {c: cell for c, cell in old.edits.items() if c not in ours}
        ruled = " Your adjustments still apply." if old.rulings.points else ""
        was, now = (self._summed_up(row) for row in (old, new))
        self.news.append(f"{old.student}: was {was}, now {now}{lost}.{ruled}")
        return new

    def _summed_up(self, row: Row) -> str:
        titles = ", ".join(self.course.chapter(name).title for name in row.sheets)
        return f"{row.total:g} for {titles}" if row.sheets else "not marked"

    def rule(self, row: Row, rulings: Rulings, queries: list[str]) -> None:
        """Rulings have the last word, even over what was typed in the gradebook."""
        row.edits = {c: cell for c, cell in row.edits.items() if c not in rulings.points}
        if (rulings, queries) == (row.rulings, row.queries):
            return
        total, points = row.total, row.ruled_points
        row.rulings, row.queries = rulings, queries
        if row.ruled_points != points:
            row.earlier_points = [*row.earlier_points, points]
        if not any(row is other for other in self.changed):
            self.changed += [row] if row.date else []  # a page from version 1 cannot be remade
            if row.total != total:
                self.news.append(f"{row.student}: was {total:g}, now {row.total:g} as adjusted.")

    def _overview(self, earlier: Sequence[Row], fresh: Sequence[Row]) -> Iterator[str]:
        added = len(self.rows) - len(earlier)
        left = len(self.rows) - len(fresh)
        if added or left:
            yield f"Added {counted(added, 'student')}, and kept {left:,} from earlier runs."
        if {row.seed for row in earlier} - {"", fresh[0].seed}:
            others = [row.student for row in self.rows if row.seed not in ("", fresh[0].seed)]
            still = f" Still on another seed: {', '.join(others[:20])}." if others else ""
            yield f"This run's seed is not the one that earlier marks here were made with.{still}"
        before, now = (_numbers(Results.of(rows, self.course)) for rows in (earlier, fresh))
        if before and now and not set(now) <= set(before):
            yield (
                f"This run is of chapter {', '.join(now)}, and the earlier marks here are of "
                f"{', '.join(before)}. Give each assignment an --out of its own."
            )

    def _read_results(self, out: Folder) -> None:
        path = out.path / RESULTS
        try:
            saved = json.loads(path.read_bytes())
            if saved["version"] > VERSION:
                raise ValueError("a later release of labkit wrote it")
            self.rows = [Row.from_json(fields) for fields in saved["rows"]]
            self.penalty = saved.get("penalty", 0.0)
            self.from_system = [Member(**member) for member in saved["roster"]]
            self.listed = [Member(**member) for member in saved.get("listed", ())]
            Results.of(self.rows, self.course)  # fails if they are another course's
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            advice = "Give the --assignment or --course that it was made with, or another --out."
            raise ValueError(f"Cannot add to {path}: {str(error).rstrip('.')}. {advice}") from error

    def _take_edits(self, lines: Sequence[dict[str, str]], pages: dict[str, str]) -> None:
        """The gradebook has the last word, since the instructor may have typed in it."""
        unclaimed = {row.student: row for row in self.rows}
        as_excel_saves = {_bare(row.student): row.student for row in self.rows}
        rows = []
        for line in lines:
            name = printable(line["student"])
            known = name if name in unclaimed else as_excel_saves.get(_bare(name), name)
            rows.append(
                unclaimed.pop(known) if known in unclaimed else self._from_line(name, line, pages)
            )
        results = Results.of([*rows, *unclaimed.values()], self.course)
        for row, line in zip(rows, lines, strict=True):
            self._take_line(row, line, our_cells(row, results))
        # A spreadsheet that was open during a run knows nothing of the students that it added.
        newest = max((row.added_in_run for row in rows), default=0)
        for name, row in unclaimed.items():
            if row.added_in_run > newest > 0:
                rows.append(replace(row, added_in_run=newest))
                self.news.append(f"{name}: put back, as {STALE}. To remove them, delete it again.")
            else:
                self.dropped.append(row)
                self.news.append(f"{name}: removed, as you deleted that row.")
        self.rows = rows

    def _take_line(self, row: Row, line: dict[str, str], ours: dict[str, str]) -> None:
        marks = {name: as_number(line.get(name)) for name in row.ruled_points}
        was_unmarked = {} in row.earlier_points and set(marks.values()) == {None}
        if marks != row.ruled_points and (marks in row.earlier_points or was_unmarked):
            self.news.append(f"{row.student}: their newer marks are kept, as {STALE}.")
            line = {column: cell for column, cell in line.items() if column not in ours}
        ours = ours | {"student": line.get("student", "")}
        row.edits = {c: cell for c, cell in line.items() if not _same(cell, ours.get(c))}
        for column in ours.keys() & {"id", "late"}:  # a spreadsheet may have rounded a long ID
            row.edits.pop(column, None)
        if row.sheets and as_number(row.edits.get("total")) == row.last_sum:
            row.edits.pop("total", None)  # our own sum of marks that were typed

    def _from_line(self, name: str, line: dict[str, str], pages: dict[str, str]) -> Row:
        """A row that only the gradebook has: from a folder of version 1, or added by hand."""
        chapters = [c for c in self.course.chapters() if any(e.name in line for e in c.exercises)]
        sheets: dict[str, Marksheet] = {}
        for chapter, exercise in exercises_in(chapters):
            if (points := as_number(line.get(exercise.name))) is not None:
                mark = Mark("correct" if points >= exercise.points else "wrong", points)
                sheets.setdefault(chapter.name, Marksheet({})).marks[exercise.name] = mark
        canvas = re.fullmatch(r"[^\sA-Z]* \((\d+)\)", name)  # Canvas writes names as "leeann"
        out_of_all = as_number(line["possible"]) == possible(chapters)
        return Row(
            name,
            canvas[1] if canvas else "",
            sheets,
            causes=[] if line["status"] in ("", "ok") else [line["status"]],
            assigned=[chapter.name for chapter in chapters if out_of_all],
            page=pages.get(name, ""),
        )


def _linked_pages(out: Folder) -> dict[str, str]:
    summary = out.path / "summary.html"
    text = summary.read_text("utf-8", "replace") if summary.exists() else ""
    links = re.findall(r'<a href="feedback/([^"]+)">([^<]*)</a>', text)
    pages = {printable(html.unescape(student)): unquote(page) for page, student in links}
    return {student: page for student, page in pages.items() if "/" not in page}


def _page_name(student: str, taken: set[str]) -> str:
    stem = re.sub(r"[^\w-]+", "_", student).strip("_-")[:60] or "student"
    choices = (f"{stem}-{n}.html" if n > 1 else f"{stem}.html" for n in count(1))
    name = next(choice for choice in choices if choice.casefold() not in taken)
    taken.add(name.casefold())
    return name


def _why_not_whole(old: Row, new: Row) -> str:
    """A forgotten helper, sent on by itself, must not take the place of all the work."""
    if old.sheets and not new.sheets:
        return ", ".join(new.causes) or "it holds no work"
    lost = [
        name
        for chapter, sheet in new.sheets.items()
        for name, mark in sheet.marks.items()
        if mark.status == "not attempted" and old.points.get(name) and chapter in old.sheets
    ]
    return f"it has no answer to {lost[0]}; grade all their files together" if lost else ""


def _numbers(results: Results) -> list[str]:
    return [chapter.number for chapter in results.chapters]


def _bare(name: str) -> str:
    return name.strip().lstrip("0")


def _same(cell: str, ours: str | None) -> bool:
    number = as_number(cell)
    return cell.strip() == ours or (number is not None and number == as_number(ours))
