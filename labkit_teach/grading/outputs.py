"""Every file that a run writes in the results folder."""

import hashlib
import io
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from labkit_teach.grading.assigned import Assigned, digest_of
from labkit_teach.grading.ledger import kept_work, marking_sheets
from labkit_teach.grading.ledger.gradebook import GRADEBOOK, gradebook, line_of
from labkit_teach.grading.ledger.ledger import LEDGER, Ledger
from labkit_teach.grading.ledger.results import Results
from labkit_teach.grading.ledger.rulings import ADJUSTMENTS, COLUMNS, read_adjustments
from labkit_teach.grading.ledger.to_mark import QuestionToMark
from labkit_teach.grading.lms.canvas import Export
from labkit_teach.grading.lms.moodle import Worksheet
from labkit_teach.grading.spreadsheets import Line, for_a_spreadsheet

SUMMARY, PAGES, AUTOGRADER = "summary.html", "feedback", "autograder.zip"
CANVAS, MOODLE = "canvas.csv", "moodle.csv"
FEEDBACK_ZIP, MOODLE_ZIP = "feedback.zip", "moodle-feedback.zip"
ZIPS = (FEEDBACK_ZIP, MOODLE_ZIP)  # an older one is not worth keeping, since its pages are kept
PRIVATE = (LEDGER, GRADEBOOK, ADJUSTMENTS, SUMMARY, PAGES, CANVAS, MOODLE, *ZIPS, AUTOGRADER)
PRIVATE_FOLDERS = (kept_work.FOLDER, marking_sheets.FOLDER, ".cache")


@dataclass
class Outputs:
    folder: Path
    ledger: Ledger
    assigned: Assigned
    results: Results
    files: dict[str, str | bytes | None] = field(default_factory=dict)  # None removes a file
    notes: list[str] = field(default_factory=list)  # for the terminal
    _pages: dict[str, bytes] = field(default_factory=dict)  # by student

    def add_results(
        self, written: Sequence[QuestionToMark] = (), sheet_faults: Sequence[str] = ()
    ) -> None:
        """The gradebook and the pages."""
        from labkit_teach.grading.pages.feedback import feedback  # these need Jinja
        from labkit_teach.grading.pages.summary import summary

        ledger, results = self.ledger, self.results
        for row in results.rows:  # as bytes, which take half the memory of the text
            self._pages[row.student] = feedback(row, self.assigned).encode(errors="replace")
        names = {student: ledger.page_of(student) for student in self._pages}
        for student, name in ledger.pages.items():
            self.files[f"{PAGES}/{name}"] = self._pages.get(student)
        self.files[FEEDBACK_ZIP] = _zipped((names[s], page) for s, page in self._pages.items())
        self.files[SUMMARY] = summary(
            results, self.assigned, names, ledger.strays, written, sheet_faults
        )
        self.files[GRADEBOOK] = gradebook(results)
        self.notes.append(f"Wrote {GRADEBOOK}, {SUMMARY} and {PAGES}/ in {self.folder}.")

    def add_marking(self, written: Sequence[QuestionToMark]) -> None:
        """The marker's page for each written question, and a sheet for any answers that lack a row."""
        from labkit_teach.grading.pages.marking_page import marking_page

        for question in written:
            definition = self.assigned.written[question.item.name]
            self.files[question.page] = marking_page(question, definition)
            self.files.update(question.new_files)

    def add_canvas(self, export: Export, column: str | None) -> None:
        chapters = dict.fromkeys(item.chapter for item in self.results.items)
        numbers = [self.assigned.course.chapter(name).number for name in chapters]
        usual_title = f"labkit {', '.join(numbers)}"
        self.files[CANVAS], notes = export.fill(self.results, column, usual_title)
        self.ledger.excused_in_canvas = export.excused_from(column or usual_title)
        self.notes.append("\n  ".join([f"Wrote {CANVAS}, to import into Canvas.", *notes]))

    def add_moodle(self, worksheet: Worksheet) -> None:
        paths = [
            (path, row)
            for path, row in worksheet.feedback_paths(self.results)
            if not any(doubt.needs_a_mark for doubt in row.doubts)  # its page has a partial total
        ]
        self.files[MOODLE_ZIP] = _zipped((path, self._pages[row.student]) for path, row in paths)
        self.files[MOODLE], notes = worksheet.fill(self.results)
        # Moodle skips a grade that has changed since the download, and feedback counts as a change.
        order = (
            f"Wrote {MOODLE} and {MOODLE_ZIP}. Upload {MOODLE} to Moodle first. If the feedback "
            "goes first, Moodle skips the grades."
        )
        self.notes.append("\n  ".join([order, *notes]))

    def add_adjustments(self, added: list[Line]) -> None:
        """We write this file when it is missing, and to add an older folder's typed marks."""
        if added or not (self.folder / ADJUSTMENTS).exists():
            lines = [*read_adjustments(self.folder), *added]
            header = list(lines[0]) if lines else list(COLUMNS)
            rows = ([line.get(column, "") for column in header] for line in lines)
            self.files[ADJUSTMENTS] = for_a_spreadsheet([header, *rows])

    def add_ledger(self) -> None:
        """This comes last, since the ledger notes what the other files hold."""
        ledger = self.ledger
        pages = [hashlib.sha256(page).hexdigest() for page in self._pages.values()]
        returned = digest_of(self.files[GRADEBOOK], pages)
        if returned != ledger.returned:
            self._remove_stale_uploads()
        ledger.returned = returned
        for row in self.results.rows:
            line = line_of(row, self.results)
            earlier = [each for each in ledger.gradebook_lines.get(row.student, []) if each != line]
            ledger.gradebook_lines[row.student] = [*earlier, line]
        ledger.students = [row.student for row in self.results.rows]
        self.files[LEDGER] = ledger.as_json()

    def _remove_stale_uploads(self) -> None:
        """Never leave a file that would carry old marks into Canvas or Moodle."""
        for name, flag in {CANVAS: "--canvas", MOODLE: "--moodle", MOODLE_ZIP: "--moodle"}.items():
            if name not in self.files and (self.folder / name).exists():
                self.files[name] = None
                self.notes.append(f"{name} was out of date. Give {flag} to write a new one.")


def _zipped(pages: Iterable[tuple[str, bytes]]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, page in pages:
            archive.writestr(zipfile.ZipInfo(path), page, zipfile.ZIP_DEFLATED)
    return content.getvalue()
