"""Which of a student's hand-ins counts, and whether it was late."""

from collections.abc import Sequence
from dataclasses import dataclass

from labkit_teach.grading.ledger.ledger import HandIn
from labkit_teach.grading.ledger.results import Row
from labkit_teach.grading.mark.doubts import Doubt
from labkit_teach.grading.mark.marksheet import WRITTEN, Mark, Marksheet, Remark


@dataclass(frozen=True)
class History:
    """One student's hand-ins, oldest first. All of them have been through the grader."""

    hand_ins: Sequence[HandIn]

    @property
    def with_work(self) -> list[HandIn]:
        """The hand-ins that held something to mark. A corrupt file is not one of them."""
        return [each for each in self.hand_ins if sheet_of(each).marks or sheet_of(each).doubts]

    @property
    def newest_work(self) -> int:
        """The number of that hand-in. A ruling from before it was about other work."""
        return self.with_work[-1].number if self.with_work else 0

    def was_late(self, hand_in: HandIn) -> bool:
        """A file that does not say, such as one by email, is as late as the hand-in before it."""
        so_far = [each for each in self.hand_ins if each.number <= hand_in.number]
        known = [each.is_late for each in so_far if each.is_late is not None]
        return known[-1] if known else False

    def unmarked_resubmission(self) -> Remark | None:
        if not self.with_work or self.hand_ins[-1] is self.with_work[-1]:
            return None
        remarks = sheet_of(self.hand_ins[-1]).remarks
        why = ", ".join(remark.words for remark in remarks) or "it holds no work"
        return Remark(f"a later hand-in could not be marked, so the earlier marks stand ({why})")


def sheet_of(hand_in: HandIn) -> Marksheet:
    assert hand_in.sheet
    return hand_in.sheet


def choose(rows: Sequence[Row], wants_newer: bool, wants_earlier: bool) -> Row:
    """Each row is the result that one hand-in would give, oldest first.

    The newest work counts. If it may not be meant to, the higher total is shown, with a doubt.
    """
    *earlier, newest = rows
    if wants_newer or not earlier:
        return newest
    rivals = [row for row in earlier if _why_it_may_count(row, newest)]
    if not rivals:
        return earlier[-1] if wants_earlier else newest
    rival = max(reversed(rivals), key=lambda row: row.total)  # of two equal totals, the later
    if wants_earlier:
        return rival

    assert rival.hand_in
    facts = {
        "newer": _earns(newest),
        "earlier": _earns(rival),
        "why": _why_it_may_count(rival, newest),
        "date": rival.hand_in.received or "an earlier run",
    }
    higher = rival if rival.total > newest.total else newest
    higher.doubts.insert(0, Doubt("which hand-in", facts=facts))
    # The two totals can be compared only when the written answers in both are marked.
    higher.rival_written = (newest if higher is rival else rival).for_the_marker
    return higher


def _why_it_may_count(earlier: Row, newest: Row) -> str:
    """For example, a forgotten helper that is sent on alone must not replace all the work."""
    for name, mark in earlier.sheet.marks.items():
        may_earn_points = mark.points or name in earlier.accepted or mark.status == WRITTEN
        is_blank_now = newest.sheet.marks.get(name, Mark()).status == "not attempted"
        if may_earn_points and is_blank_now and name not in earlier.void:
            return f"has no answer to {name}"
    before, after = earlier.hand_in, newest.hand_in
    assert before and after
    if before.replaced_unknown_work:
        return "may be an old file that a resubmission had replaced"
    # We know when work was graded, and seldom when it was handed in.
    if 0 < after.upload < before.upload and newest.total != earlier.total:
        return "has an older upload number in Canvas"
    if before.came_alone and not after.came_alone and newest.total < earlier.total:
        return "may have been uploaded before the other was sent to you"
    return ""


def _earns(row: Row) -> str:
    return f"{row.total:g} (after the late penalty)" if row.late_penalty else f"{row.total:g}"
