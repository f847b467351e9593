"""One run of `labkit grade`: bring a results folder up to date.

The run takes in any new work, marks whatever has no up-to-date marks, computes everybody's result
and writes every output afresh. Until that last step, the folder's results do not change.
"""

import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack

from labkit_teach.grading import purpose, terminal
from labkit_teach.grading.assigned import Assigned
from labkit_teach.grading.collect.students import Collected, Collector
from labkit_teach.grading.ledger import migrating
from labkit_teach.grading.ledger.computing import results_of, supplied_id
from labkit_teach.grading.ledger.gradebook import refuse_typed_marks
from labkit_teach.grading.ledger.kept_work import KeptWork
from labkit_teach.grading.ledger.ledger import HandIn, Ledger, Occasion, read_ledger
from labkit_teach.grading.ledger.marking_sheets import read_marking_sheets
from labkit_teach.grading.ledger.older_folders import OlderFolder, read_older_folder
from labkit_teach.grading.ledger.roster import Directory, read_roster
from labkit_teach.grading.ledger.rulings import (
    Ruling,
    fingerprint_of,
    people_in,
    read_adjustments,
    rulings_in,
)
from labkit_teach.grading.ledger.to_mark import questions_to_mark
from labkit_teach.grading.limits import Limits
from labkit_teach.grading.lms.canvas import Export
from labkit_teach.grading.lms.moodle import Worksheet
from labkit_teach.grading.mark.fingerprints import (
    key_fingerprint,
    machine_fingerprint,
    own_files_fingerprint,
)
from labkit_teach.grading.mark.marksheet import Marksheet
from labkit_teach.grading.options import GradeOptions
from labkit_teach.grading.outputs import PRIVATE, PRIVATE_FOLDERS, ZIPS, Outputs
from labkit_teach.grading.run.sandbox import Sandbox
from labkit_teach.grading.run.work import Rules
from labkit_teach.grading.spreadsheets import Line
from labkit_teach.output_folder import Folder

MOST_JOBS = 8


def update(options: GradeOptions, out: Folder) -> None:
    export = Export.read(options.canvas) if options.canvas else None
    worksheet = Worksheet.read(options.moodle) if options.moodle else None
    with ExitStack() as stack:
        is_new = not out.path.exists()
        if not is_new:
            stack.enter_context(out.locked())
        run = Update(options, out, export or worksheet)
        collected = run.collect(stack)
        if is_new:  # a command that is refused before this point leaves no folder behind
            stack.enter_context(out.locked())
            run = Update(options, out, export or worksheet)  # another run may have got there first
        out.keep_out_of_git([*PRIVATE, *PRIVATE_FOLDERS])
        run.open_ledger()
        try:
            run.take_in(collected)
            rulings = run.mark_and_read_rulings()
            marking_sheets = read_marking_sheets(out.path, run.ledger)
        except ValueError:  # the run is refused
            run.kept.undo()
            raise
        ledger = run.ledger
        if worksheet:
            worksheet.note_who_is_on_time(ledger)
        ledger.markers_marks = marking_sheets.marks
        results = results_of(ledger, rulings)
        written = questions_to_mark(results, marking_sheets, ledger, out.path)
        faults = marking_sheets.faults_that_matter(a for each in written for a in each.waiting)
        news = [
            *run.news,
            *terminal.changes(ledger, results, out.path),
            *terminal.about_old_files(run.submitted, results),
        ]

        outputs = Outputs(out.path, ledger, run.assigned, results)
        outputs.add_results(written, faults)
        outputs.add_marking(written)
        if export:
            outputs.add_canvas(export, options.canvas_column)
        if worksheet:
            outputs.add_moodle(worksheet)
        outputs.add_adjustments(run.typed_marks)
        outputs.add_ledger()
        out.change(outputs.files, not_worth_keeping=ZIPS)
    terminal.count_marked(run.submitted, run.not_run_again)
    terminal.announce(results, ledger.strays, news)
    terminal.announce_written(written, faults, out.path)
    print(*outputs.notes, sep="\n")


class Update:
    """The state of one run, from the folder as it was found to the ledger as it will be saved."""

    def __init__(self, options: GradeOptions, out: Folder, lms: Export | Worksheet | None) -> None:
        self.options, self.out, self.kept = options, out, KeptWork(out.path)
        self.older: OlderFolder | None = None
        if saved := read_ledger(out.path):
            self.ledger = saved
        elif older := read_older_folder(out.path):
            self.older, self.ledger = older, migrating.empty_ledger_for(older)
        elif options.submissions:
            self.ledger = Ledger()
        else:
            raise ValueError("Name the submissions: a file, a folder or a zip.")
        self.assigned: Assigned = purpose.assigned_for(options, self.ledger)

        self.ledger.limits |= options.limits
        self.limits = Limits(**self.ledger.limits)
        if options.late_penalty is not None:
            self.ledger.penalty = options.late_penalty / 100
        if lms:
            purpose.refuse_another_roster(self.ledger, lms.roster(), out.path)
            self.ledger.lms_roster = lms.roster()
        if options.roster:
            self.ledger.own_roster = read_roster(options.roster)

        self.seed: str | None = None
        self.submitted: list[HandIn] = []  # in this run, whether or not they are new
        self.not_run_again = 0
        self.typed_marks: list[Line] = []  # rulings that an older folder's gradebook amounts to
        self.news: list[str] = []
        self._last_seen_hand_in = 0  # the instructor cannot have seen any later hand-in

    def collect(self, stack: ExitStack) -> Collected | None:
        options = self.options
        if not options.submissions:
            return None
        collector = Collector(self.assigned.course, self.limits, options.layout, options.student)
        return collector.collect(options.submissions, stack, ignored=options.private_paths)

    def open_ledger(self) -> None:
        ledger, older = self.ledger, self.older
        sheets = [row.sheet for row in older.rows] if older else purpose.sheets_of(ledger.hand_ins)
        purpose.dedicate(ledger, self.assigned, self.options, sheets)
        self.seed = purpose.seed_for(ledger, self.assigned, self.options.seed, self.out)
        ledger.key = key_fingerprint(self.assigned, self.seed or "")
        ledger.own_files = own_files_fingerprint(self.assigned)
        if older:
            self._convert(older)
        self._last_seen_hand_in = ledger.last_hand_in

    def _convert(self, older: OlderFolder) -> None:
        ledger = self.ledger
        self.typed_marks = migrating.add_hand_ins(older, ledger, self.assigned, self.out.path)
        # Reading the folder's rulings gives each an occasion. The folder did not record its key.
        rulings_in(
            [*read_adjustments(self.out.path), *self.typed_marks],
            ledger,
            Occasion(ledger.last_hand_in, key=""),
            points_have_changed=migrating.points_have_changed(older, ledger.items),
        )
        self.news += terminal.about_migration(older, self.typed_marks)

    def take_in(self, collected: Collected | None) -> None:
        if not collected:
            return
        self.ledger.strays = collected.strays
        for student in collected.students:
            name, canvas_id = student.name, student.canvas_id
            if self.options.student:  # it may be any name or ID that a ruling may use
                person = Directory(self.ledger.roster, people_in(self.ledger)).find(name)
                canvas_id = ""
                if person:
                    name, canvas_id = person.student, person.canvas_id
            files, content = self.kept.keep(student.files, self.limits)
            hand_in = HandIn(
                name,
                canvas_id,
                is_late=student.is_late,
                files=files,
                content=content,
                upload=student.upload,
                came_alone=bool(self.options.student),
            )
            self.submitted.append(self.ledger.receive(hand_in))
        if not self._last_seen_hand_in:  # rulings that come before the first run are meant for it
            self._last_seen_hand_in = self.ledger.last_hand_in

    def mark_and_read_rulings(self) -> list[Ruling]:
        """A ruling can supply an ID, so the rulings are read before the marking too."""
        lines = read_adjustments(self.out.path)
        self._mark_what_is_due(self._rulings_in(lines), self.submitted)
        # Marking can take minutes, and the instructor may edit the rulings meanwhile.
        while (latest := read_adjustments(self.out.path)) != lines:
            lines = latest
            self._mark_what_is_due(self._rulings_in(lines))
        rulings = self._rulings_in(lines)  # a row may name a student by an ID in the new work
        self.ledger.adjustments = fingerprint_of([*lines, *self.typed_marks])
        return rulings

    def _rulings_in(self, lines: list[Line]) -> list[Ruling]:
        """This also stops the run if the gradebook has a typed mark that no ruling gives."""
        now = Occasion(self._last_seen_hand_in, self.ledger.key)
        rulings = rulings_in([*lines, *self.typed_marks], self.ledger, now)
        if self.ledger.gradebook_lines:
            seen = self.ledger.up_to(self._last_seen_hand_in)
            refuse_typed_marks(self.out.path, self.ledger, results_of(seen, rulings))
        return rulings

    def _mark_what_is_due(self, rulings: list[Ruling], submitted: Sequence[HandIn] = ()) -> None:
        key, machine = self.ledger.key, machine_fingerprint(self.limits)
        submitted_numbers = {each.number for each in submitted}
        due = []
        for hand_in in self.ledger.hand_ins:
            student_id = supplied_id(hand_in, rulings)
            is_submitted = hand_in.number in submitted_numbers
            if not hand_in.files:  # it is from an older folder, which did not keep the work
                migrating.hold_if_changed(hand_in, self.assigned, student_id)
            elif _is_due(hand_in, key, machine, student_id, is_submitted):
                hand_in.key, hand_in.machine, hand_in.supplied_id = key, machine, student_id
                due.append(hand_in)
            elif is_submitted:
                self.not_run_again += 1
        new = [hand_in for hand_in in due if not hand_in.sheet]
        if due:
            self._mark(due)
        purpose.refuse_another_weeks_work(self.ledger, new, self.out.path)
        for hand_in in new:
            migrating.restore_work(self.ledger, hand_in)
        # Restored work takes over the old hand-in's rulings, and one of them may supply an ID.
        if any(supplied_id(each, rulings) != each.supplied_id for each in new):
            self._mark_what_is_due(rulings)

    def _mark(self, hand_ins: list[HandIn]) -> None:
        if self.seed is None:
            raise ValueError(
                f"The marks in {self.out.path} were made with a --seed, which the folder did not "
                "keep. Give that --seed once more, and the folder will remember it."
            )
        from labkit_teach.grading.mark.batch import mark_all  # these are slow to import
        from labkit_teach.grading.mark.cache import Cache
        from labkit_teach.grading.mark.hand_in import ToMark

        private = list(self.options.private_paths)
        if self.options.submissions:
            private.append(self.options.submissions)
        sandbox = Sandbox.find(self.assigned.course, private)
        sandbox.require_isolation(self.options.unisolated)
        cache = Cache(self.out.cache, Rules(self.assigned, self.seed, self.limits, sandbox))
        for hand_in in hand_ins:
            self.kept.check(hand_in.files)
        work = [ToMark(self.kept.files_of(each.files), each.supplied_id) for each in hand_ins]
        try:
            sheets = mark_all(work, cache, self.options.jobs or default_jobs())
        except KeyboardInterrupt:
            print("Interrupted. The same command goes on from here.", end="", file=sys.stderr)
            raise
        for hand_in, sheet in zip(hand_ins, sheets, strict=True):
            if hand_in.sheet and _has_new_doubts(sheet, hand_in.sheet):
                hand_in.new_doubts_after = self.ledger.last_occasion
            hand_in.sheet = sheet
        self.not_run_again += cache.reused


def _is_due(hand_in: HandIn, key: str, machine: str, student_id: str, is_submitted: bool) -> bool:
    """Must this hand-in be marked now?"""
    if not hand_in.sheet or hand_in.key != key or hand_in.supplied_id != student_id:
        return True
    # Another machine or limit may settle a doubt. But a mark with no doubt changes only if the work
    # is submitted again, so that marks made on Colab's Python can be returned from any other.
    if hand_in.sheet.doubts:
        return is_submitted or hand_in.machine != machine
    return is_submitted and hand_in.machine != machine


def _has_new_doubts(sheet: Marksheet, earlier: Marksheet) -> bool:
    """For example, the work is marked again on a machine that lacks a package."""
    if sheet.student_id != earlier.student_id:
        return False  # the instructor supplied the ID, and may have added `checked` with it
    known = {(doubt.kind, doubt.exercise) for doubt in earlier.doubts}
    return any((doubt.kind, doubt.exercise) not in known for doubt in sheet.doubts)


def default_jobs() -> int:
    """One more than the cores that we may use, since a kernel spends some of its time waiting."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min((cores or 1) + 1, MOST_JOBS)
