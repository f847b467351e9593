"""What `labkit grade` tells the instructor as it ends."""

from collections.abc import Sequence
from pathlib import Path

from labkit.display.text import counted
from labkit_teach.grading.ledger.gradebook import GRADEBOOK, line_of, read_gradebook
from labkit_teach.grading.ledger.ledger import HandIn, Ledger
from labkit_teach.grading.ledger.older_folders import OlderFolder
from labkit_teach.grading.ledger.results import Results, Row
from labkit_teach.grading.ledger.rulings import ADJUSTMENTS
from labkit_teach.grading.ledger.to_mark import QuestionToMark
from labkit_teach.grading.spreadsheets import Line

MOST_LISTED = 20  # lines under one title


def announce(results: Results, strays: Sequence[str], news: Sequence[str]) -> None:
    """`strays` are the files that belong to no student. `news` is what this run has changed."""
    rows = [row.for_the_instructor() for row in results.rows]
    flagged = [row for row in rows if row.status != "ok"]
    flagged.sort(key=lambda row: not row.doubts)  # those with doubts come first
    _print_list("To look at:", [_about(row) for row in flagged])
    _print_list("Handed in nothing:", [member.first_name_first for member in results.absent])
    _print_list("Files that belong to no student, and were not marked:", strays)
    _print_list("Since the last run:", news, "compare the gradebook with the one in replaced/")
    if results.has_penalty and not any(row.is_late for row in results.rows):
        print("Nobody is known to be late. To say that somebody is, add an `overdue` ruling.")
    if results.has_mixed_chapters:
        print("Students handed in different chapters. Name what was assigned with --chapter.")


def announce_written(questions: Sequence[QuestionToMark], faults: Sequence[str], out: Path) -> None:
    lines = []
    for question in questions:
        line = f"{question.item.name}: {question.progress}."
        if question.waiting:
            line += f"\n    Read the answers in {out / question.page}."
            line += f"\n    The rows to fill in are in {', '.join(question.sheets)}."
        lines.append(line)
    _print_list("Written answers:", lines)
    _print_list("To mend in the marking sheets:", faults)


def count_marked(submitted: Sequence[HandIn], not_run_again: int) -> None:
    if not submitted:
        return
    marked = sum(1 for hand_in in submitted if hand_in.sheet and hand_in.sheet.marks)
    message = f"Students marked: {marked} of {len(submitted)}."
    if not_run_again:
        message += f" Unchanged files, not run again: {not_run_again}."
    print(message)


def changes(ledger: Ledger, results: Results, folder: Path) -> list[str]:
    """How these results differ from the last run's. Call this before the ledger stores them."""
    if not ledger.students:
        return []
    last = {student: ledger.gradebook_lines[student][-1] for student in ledger.students}
    news = []
    if added := [row for row in results.rows if row.student not in last]:
        news.append(f"Added {counted(len(added), 'student')}, and kept {len(last):,} from before.")
    for row in results.rows:
        if row.student in last:
            news += _change_in(row, last[row.student], line_of(row, results))
    present = {row.student for row in results.rows}
    news += [
        f"{student} is no longer in the gradebook." for student in last if student not in present
    ]
    if (folder / GRADEBOOK).exists() and read_gradebook(folder) != list(last.values()):
        news.append(
            f"{GRADEBOOK} had been edited, or saved from an older copy. It is only output, so it is "
            "written afresh, and your copy is kept in replaced/."
        )
    return news


def about_old_files(submitted: Sequence[HandIn], results: Results) -> list[str]:
    """A sentence about each hand-in that was given to this run, but does not count."""
    rows = {row.student: row for row in results.rows}
    news = []
    for hand_in in submitted:
        row = rows.get(hand_in.student)
        if row is None:
            news.append(f"{hand_in.student} stays out of the gradebook, by your `remove` ruling.")
        elif row.hand_in and row.hand_in.number > hand_in.number:
            news.append(
                f"{row.name} has a newer hand-in, graded on {row.hand_in.received}. Its marks are "
                "kept, and this older work does not count."
            )
    return news


def about_migration(older: OlderFolder, typed_marks: Sequence[Line]) -> list[str]:
    news = ["This folder is from an earlier version of labkit, and has been converted."]
    if typed_marks:
        rows = counted(len(typed_marks), "row")
        news.append(f"What you had typed into {GRADEBOOK} has become {rows} of {ADJUSTMENTS}.")
    if older.own_columns:
        news.append(
            f"{GRADEBOOK} is now only output. Your own columns ({', '.join(older.own_columns)}) are "
            "in the copy that is kept in replaced/."
        )
    return news


def _change_in(row: Row, before: Line, now: Line) -> list[str]:
    if (before["total"], before["possible"]) != (now["total"], now["possible"]):
        was = f"{before['total']} of {before['possible']}"
        is_now = f"{now['total']} of {now['possible']}"
        return [f"{row.name}: was {was}, now {is_now}."]
    if before["status"] != now["status"] and now["status"] == "ok":
        return [f"{row.name}: there is nothing more to look at."]
    return []


def _about(row: Row) -> str:
    return f"{row.name}: {row.status}\n    {row.what_to_do}"


def _print_list(title: str, lines: Sequence[str], for_the_rest: str = "see summary.html") -> None:
    if len(lines) > MOST_LISTED:
        lines = [*lines[:MOST_LISTED], f"and {len(lines) - MOST_LISTED} more: {for_the_rest}"]
    if lines:
        print(title, *lines, sep="\n  ")
