"""Write what a run has changed, and tell the instructor."""

import io
import zipfile
from collections.abc import Iterable, Sequence

from labkit.practice.course import Chapter
from labkit.writing import write_whole
from labkit_teach.grading import adjustments, identities
from labkit_teach.grading.canvas import Export
from labkit_teach.grading.feedback_page import feedback
from labkit_teach.grading.moodle import Worksheet
from labkit_teach.grading.output_folder import Folder
from labkit_teach.grading.results import Row, possible
from labkit_teach.grading.roster import missing
from labkit_teach.grading.store import GRADEBOOK, Store
from labkit_teach.grading.summary_page import summary

CANVAS, MOODLE, MOODLE_FEEDBACK = "canvas.csv", "moodle.csv", "moodle-feedback.zip"
FEEDBACK = "feedback.zip"
MOST_LISTED = 20  # lines of one kind shown in the terminal


def apply_rulings(store: Store, out: Folder) -> None:
    """These depend on the whole class and on the instructor's file, so each run makes them afresh."""
    try:
        rulings = adjustments.rulings_for(store, adjustments.read_lines(out.path))
    except ValueError as error:
        raise ValueError(f"{error} Nothing was changed: mend it, and run this again.") from None
    queries = identities.queries(store.rows, store.roster)
    for row in store.rows:
        store.rule(row, rulings[row.student], queries[row.student])
    store.adjustments = adjustments.digest_of(out.path)


def write_results(store: Store, out: Folder, strays: Sequence[str] = ()) -> None:
    """A page is written only when its marks are new, so a comment typed into it stays."""
    results = store.results
    for row in store.dropped:
        if row.page:
            out.retire(f"feedback/{row.page}")
    changed = {row.page for row in store.changed}
    for row in results.rows:
        name = f"feedback/{row.page}"
        if row.page in changed or (row.date and not (out.path / name).exists()):
            out.write(name, feedback(row, results.chapters_of(row)))
    out.write("summary.html", summary(results, missing(store.roster, results.rows), strays))
    store.save(out)
    _zip_pages(out, FEEDBACK, ((row.page, row) for row in results.rows))
    if not (out.path / adjustments.ADJUSTMENTS).exists():
        out.write(adjustments.ADJUSTMENTS, adjustments.EMPTY)


def write_returns(
    store: Store,
    out: Folder,
    chapters: Sequence[Chapter],
    export: Export | None,
    column: str | None,
    worksheet: Worksheet | None,
) -> None:
    """Never leave a file that would carry old marks into Canvas or Moodle."""
    rows = store.results.rows
    try:
        if export:
            _write_filled(
                out, CANVAS, "to import into Canvas", *export.fill(rows, chapters, column)
            )
        if worksheet:
            _zip_pages(out, MOODLE_FEEDBACK, worksheet.feedback_paths(rows))
            purpose = f"and {MOODLE_FEEDBACK}, to upload to Moodle"
            _write_filled(out, MOODLE, purpose, *worksheet.fill(rows, chapters))
    finally:
        changed = max((out.path / name).stat().st_mtime_ns for name in (GRADEBOOK, FEEDBACK))
        for name, flag in {CANVAS: "canvas", MOODLE: "moodle", MOODLE_FEEDBACK: "moodle"}.items():
            if (out.path / name).exists() and (out.path / name).stat().st_mtime_ns < changed:
                out.retire(name)
                print(f"{name} was out of date. Give --{flag} to write a new one.")


def _write_filled(
    out: Folder, name: str, purpose: str, filled: str | bytes, notes: list[str]
) -> None:
    out.write(name, filled)
    (out.path / name).touch()
    print(f"Wrote {name}, {purpose}.", *notes, sep="\n  ")


def _zip_pages(out: Folder, name: str, pages: Iterable[tuple[str, Row]]) -> None:
    """An older zip is not kept, since its pages are."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, row in pages:
            if (page := out.path / "feedback" / row.page).is_file():
                archive.writestr(zipfile.ZipInfo(path), page.read_bytes(), zipfile.ZIP_DEFLATED)
    if name != FEEDBACK or not out.holds(name, content.getvalue()):
        write_whole(out.path / name, content.getvalue())


def announce(store: Store, fresh: Sequence[Row], reused: int, strays: Sequence[str]) -> None:
    unchanged = f" Unchanged files, not run again: {reused}." if reused else ""
    if fresh:
        print(
            f"Students marked: {sum(bool(row.sheets) for row in fresh)} of {len(fresh)}.{unchanged}"
        )
    rows = sorted(store.results.rows, key=lambda row: not row.is_in_doubt)
    flagged = [f"{row.student}: {row.status}" for row in rows if row.status != "ok"]
    results = store.results
    mistyped = {row.student: row.mistyped(possible(results.chapters_of(row))) for row in rows}
    flagged[:0] = [f"{student}: {why}" for student, why in mistyped.items() if why]
    held_down = "resubmitted, and earns more than your adjustment gives"
    flagged += [f"{row.student}: {held_down}" for row in rows if row.is_held_down]
    if store.penalty and not any(row.was_late for row in rows):
        print("Nobody is known to be late. To say that somebody is, add an `overdue` adjustment.")
    print_list("To look at:", flagged, f"in {GRADEBOOK}")
    print_list("Handed in nothing:", missing(store.roster, rows), "in summary.html")
    print_list("Nobody's work, so not marked:", strays, "in summary.html")
    print_list("Since the last run:", store.news, "to be found by comparing the gradebooks")
    if len({tuple(row.assigned or row.sheets) for row in fresh if row.sheets}) > 1:
        print("Students handed in different chapters. Name what was assigned with --chapter.")


def print_list(title: str, lines: Sequence[str], where_else: str) -> None:
    if len(lines) > MOST_LISTED:
        lines = [*lines[:MOST_LISTED], f"and {len(lines) - MOST_LISTED} more, {where_else}"]
    if lines:
        print(title, *lines, sep="\n  ")
