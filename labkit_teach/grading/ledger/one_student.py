"""One student's result, from their hand-ins and the rulings that bear on them."""

from collections.abc import Sequence
from dataclasses import dataclass

from labkit_teach.grading.assigned import GradedItem
from labkit_teach.grading.ledger import rulings as kinds
from labkit_teach.grading.ledger.choosing import History, choose, sheet_of
from labkit_teach.grading.ledger.ledger import HandIn, Ledger, Occasion
from labkit_teach.grading.ledger.results import Row
from labkit_teach.grading.ledger.roster import Person
from labkit_teach.grading.ledger.rulings import WHOLE_CLASS, Ruling
from labkit_teach.grading.ledger.written_answers import answers_in
from labkit_teach.grading.mark.doubts import NOT_MARKED_YET, Doubt
from labkit_teach.grading.mark.marksheet import Remark


@dataclass(frozen=True)
class Student:
    """All that one student's result follows from."""

    person: Person
    history: History
    is_late_in_moodle: bool
    own_rulings: Sequence[Ruling]
    # The rest is the same for everybody.
    class_rulings: Sequence[Ruling]
    items: Sequence[GradedItem]
    on_offer: dict[str, float]  # each exercise's points, which are 0 if it is void
    ledger: Ledger

    def row(self) -> Row:
        """The result of the hand-in that counts. Its doubts are yet to be settled."""
        if not self.history.with_work:
            return self._row_for(self.history.hand_ins[-1] if self.history.hand_ins else None)
        newer, earlier = self._in_force(kinds.NEWER), self._in_force(kinds.EARLIER)
        if newer and earlier:
            raise earlier[-1].error("another row chooses the other hand-in. Delete one.")
        rows = [self._row_for(hand_in) for hand_in in self.history.with_work]
        return choose(rows, wants_newer=bool(newer), wants_earlier=bool(earlier))

    def refuse_impossible_marks(self, row: Row) -> None:
        for rulings in (self.class_rulings, self.own_rulings):
            given: dict[str, float] = {}  # by exercise, and under "" for the total
            for mark in self._marks_among(rulings, row):
                if self._why_out_of_date(mark, row):
                    continue
                if mark.exercise and mark.exercise not in [item.name for item in row.items]:
                    raise mark.error(f"{row.name} is not marked on that exercise's chapter.")
                most = self.on_offer[mark.exercise] if mark.exercise else row.possible
                if mark.points > most:
                    raise mark.error(f"points are the new mark, a plain number from 0 to {most}.")
                earlier = given.setdefault(mark.exercise, mark.points)
                if earlier != mark.points:
                    raise mark.error(f"an earlier row gives {earlier:g} for that. Delete one.")

    def settle_doubts(self, row: Row) -> None:
        checks = [ruling.occasion for ruling in self._in_force(kinds.CHECKED)]
        if row.ruled_total is not None:
            row.doubts, row.remarks = [], []
        elif checks and row.has_a_mark:
            row.remarks = []
            row.doubts = [
                doubt
                for doubt in row.doubts
                if not any(self._settles(check, doubt, row) for check in checks)
            ]
        for answer in row.for_the_marker:
            if answer.question.points and not answer.mark:
                row.doubts.append(Doubt(NOT_MARKED_YET, answer.question.name))

        if remark := self.history.unmarked_resubmission():
            unmarked = self.history.hand_ins[-1]
            if not any(check.last_hand_in >= unmarked.number for check in checks):
                row.remarks.append(remark)

    def _settles(self, check: Occasion, doubt: Doubt, row: Row) -> bool:
        """A `checked` does not settle what has gone wrong with the same work since then."""
        if doubt.needs_a_mark:
            return False
        if doubt.kind == "assignment changed":
            return check.key == self.ledger.key
        if doubt.kind == "ruled on other points":
            marks = self._marks_among([*self.class_rulings, *self.own_rulings], row)
            made_on = [
                mark.occasion.number
                for mark in marks
                if mark.exercise == doubt.exercise and self._why_out_of_date(mark, row)
            ]
            return check.number > max(made_on) and check.points_on_offer == self.on_offer
        if row.hand_in and doubt in row.sheet.doubts:
            return check.number > row.hand_in.new_doubts_after
        return True

    def _row_for(self, hand_in: HandIn | None) -> Row:
        """The result that the student would have if this hand-in counted."""
        row = Row(self.person, self.person.student, self.items)
        row.void = kinds.void_exercises(self.class_rulings)
        if hand_in:
            self._take_findings(row, hand_in)
        self._apply_lateness(row)
        self._accept_options(row)
        # The class's rulings go first, so that a ruling about one student has the last word.
        self._apply_marks(row, self.class_rulings)
        self._apply_marks(row, self.own_rulings)
        self._add_comments(row)
        return row

    def _take_findings(self, row: Row, hand_in: HandIn) -> None:
        row.hand_in, row.sheet = hand_in, sheet_of(hand_in)
        row.written = {each.question.name: each for each in answers_in(hand_in, self.ledger)}
        row.person = self.person._replace(typed_id=row.sheet.student_id or "")
        row.is_late = self.history.was_late(hand_in)
        row.doubts, row.remarks = list(row.sheet.doubts), list(row.sheet.remarks)
        if row.sheet.chapters and not self.ledger.chapters:
            row.items = [item for item in self.items if item.chapter in row.sheet.chapters]
        elif row.sheet.chapters and not any(item.name in row.sheet.marks for item in self.items):
            row.remarks.append(Remark("their marks are for a chapter that was not assigned"))

    def _apply_lateness(self, row: Row) -> None:
        own = {ruling.kind for ruling in self.own_rulings}
        is_overdue = kinds.OVERDUE in own
        is_waived_for_all = any(ruling.kind == kinds.LATE for ruling in self.class_rulings)
        row.is_waived = kinds.LATE in own or (is_waived_for_all and not is_overdue)
        was_on_time = row.hand_in is not None and row.hand_in.was_on_time_in_moodle
        if is_overdue or (self.is_late_in_moodle and not was_on_time):
            row.is_late = True
        elif self.is_late_in_moodle and self.ledger.penalty and not row.is_waived:
            # Moodle may mean a resubmission that the folder does not have yet.
            assert row.hand_in
            if row.hand_in.number == self.history.newest_work:
                row.doubts.append(Doubt("late only now"))
        if row.is_late and not row.is_waived:
            row.late_penalty = self.ledger.penalty

    def _accept_options(self, row: Row) -> None:
        for ruling in self.class_rulings:
            mark = row.sheet.marks.get(ruling.exercise)
            # Each wrong option of a question is a known mistake, whose name is the option's words.
            if ruling.kind == kinds.ACCEPT and mark and ruling.value in mark.mistakes:
                row.accepted.add(ruling.exercise)
                row.ruled_points[ruling.exercise] = self.on_offer[ruling.exercise]

    def _apply_marks(self, row: Row, rulings: Sequence[Ruling]) -> None:
        """Set the marks that these rulings give. A mark that is out of date becomes a doubt."""
        # A doubt about an exercise that is void, or worth 0 points, cannot change any mark.
        settled = {name for name, points in self.on_offer.items() if not points}
        for mark in self._marks_among(rulings, row):
            if why := self._why_out_of_date(mark, row):
                row.doubts.append(Doubt(why, mark.exercise, {"points": f"{mark.points:g}"}))
            elif mark.exercise:
                row.ruled_points[mark.exercise] = mark.points
                settled.add(mark.exercise)
            else:
                row.ruled_total = mark.points
        row.doubts = [doubt for doubt in row.doubts if doubt.exercise not in settled]
        row.remarks = [remark for remark in row.remarks if remark.exercise not in settled]

    def _add_comments(self, row: Row) -> None:
        for ruling in [*self.class_rulings, *self.own_rulings]:
            if not (ruling.comment and _bears_on(ruling, row)):
                continue
            if ruling.kind not in kinds.MARKS or not self._why_out_of_date(ruling, row):
                row.comments.append(Remark(ruling.comment, ruling.exercise))

    def _marks_among(self, rulings: Sequence[Ruling], row: Row) -> list[Ruling]:
        return [each for each in rulings if each.kind in kinds.MARKS and _bears_on(each, row)]

    def _why_out_of_date(self, mark: Ruling, row: Row) -> str:
        """The kind of doubt that the ruling has become, or "" if it still applies."""
        if not self._is_about_present_work(mark):
            return "ruled on earlier work"
        then, now = mark.occasion.points_on_offer, self.on_offer
        if mark.exercise:
            names = {mark.exercise}
        else:
            dropped_since = then.keys() - now.keys()
            names = {item.name for item in row.items} | dropped_since
        if any(then.get(name) != now.get(name) for name in names):
            return "ruled on other points"
        return ""

    def _in_force(self, kind: str) -> list[Ruling]:
        rulings = [ruling for ruling in self.own_rulings if ruling.kind == kind]
        return [ruling for ruling in rulings if self._is_about_present_work(ruling)]

    def _is_about_present_work(self, ruling: Ruling) -> bool:
        return ruling.who == WHOLE_CLASS or ruling.occasion.last_hand_in >= self.history.newest_work


def _bears_on(ruling: Ruling, row: Row) -> bool:
    if ruling.kind == kinds.MARK and ruling.exercise in row.void:
        return False
    if ruling.who == WHOLE_CLASS and ruling.exercise:
        return ruling.exercise in row.sheet.marks  # it gives nothing to somebody with no work
    return True
