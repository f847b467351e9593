"""Write what a run has changed, and tell the instructor."""

from collections.abc import Sequence

from labkit.practice.course import Chapter
from labkit_teach.grading.canvas import Export
from labkit_teach.grading.feedback_page import feedback
from labkit_teach.grading.output_folder import Folder
from labkit_teach.grading.results import Row, possible
from labkit_teach.grading.roster import missing
from labkit_teach.grading.store import GRADEBOOK, Store
from labkit_teach.grading.summary_page import summary

CANVAS = "canvas.csv"
MOST_LISTED = 20  # lines of one kind shown in the terminal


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


def write_canvas(
    store: Store,
    out: Folder,
    export: Export | None,
    chapters: Sequence[Chapter],
    column: str | None,
) -> None:
    """Never leave a file that would carry old marks into Canvas."""
    file = out.path / CANVAS
    try:
        if export:
            filled, notes = export.fill(store.results.rows, chapters, column)
            out.write(CANVAS, filled)
            file.touch()
            print(f"Wrote {CANVAS}, to import into Canvas.", *notes, sep="\n  ")
    finally:
        if file.exists() and file.stat().st_mtime_ns < (out.path / GRADEBOOK).stat().st_mtime_ns:
            out.retire(CANVAS)
            print(f"{CANVAS} was out of date. Give --canvas to write a new one.")


def announce(store: Store, fresh: Sequence[Row], reused: int, strays: Sequence[str]) -> None:
    unchanged = f" Unchanged files, not run again: {reused}." if reused else ""
    print(f"Students marked: {sum(bool(row.sheets) for row in fresh)} of {len(fresh)}.{unchanged}")
    rows = sorted(store.results.rows, key=lambda row: not row.is_in_doubt)
    flagged = [f"{row.student}: {row.status}" for row in rows if row.status != "ok"]
    results = store.results
    mistyped = {row.student: row.mistyped(possible(results.chapters_of(row))) for row in rows}
    flagged[:0] = [f"{student}: {why}" for student, why in mistyped.items() if why]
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
