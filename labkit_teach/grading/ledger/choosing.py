"""Which of a student's hand-ins counts, and whether it was late."""

from collections.abc import Sequence
from dataclasses import dataclass

from labkit_teach.grading.ledger.ledger import HandIn
from labkit_teach.grading.mark.doubts import Doubt
from labkit_teach.grading.mark.marksheet import Mark, Marksheet, Remark


@dataclass(frozen=True)
class History:
    """One student's hand-ins, oldest first. All of them have been through the grader."""

    hand_ins: Sequence[HandIn]

    @property
    def with_work(self) -> list[HandIn]:
        """Not those, such as a corrupt file, that held nothing to mark."""
        return [each for each in self.hand_ins if sheet_of(each).marks or sheet_of(each).doubts]

    @property
    def newest_work(self) -> int:
        """A ruling from before this hand-in was about other work."""
        return self.with_work[-1].number if self.with_work else 0

    def choose(self, wants_newer: bool, wants_earlier: bool) -> tuple[HandIn, list[Doubt]]:
        """The newest work counts. If it may not be meant to, the instructor is asked."""
        if not self.with_work:
            return self.hand_ins[-1], []
        *earlier, newest = self.with_work
        if wants_newer or not earlier:
            return newest, []
        rivals = [each for each in earlier if _why_it_may_count(each, newest)]
        if wants_earlier and not rivals:
            return earlier[-1], []
        if not rivals:
            return newest, []
        rival = max(reversed(rivals), key=_total)
        if wants_earlier:
            return rival, []
        facts = {
            "newer": self._earns(newest),
            "earlier": self._earns(rival),
            "why": _why_it_may_count(rival, newest),
            "date": rival.received or "an earlier run",
        }
        return max(newest, rival, key=_total), [Doubt("which hand-in", facts=facts)]

    def was_late(self, hand_in: HandIn) -> bool:
        """A file that does not say, such as one by email, is late if it follows late work."""
        so_far = [each for each in self.hand_ins if each.number <= hand_in.number]
        known = [each.is_late for each in so_far if each.is_late is not None]
        return known[-1] if known else False

    def unmarked_resubmission(self) -> Remark | None:
        last = self.hand_ins[-1]
        if not self.with_work or last is self.with_work[-1]:
            return None
        why = ", ".join(remark.words for remark in sheet_of(last).remarks) or "it holds no work"
        return Remark(f"a later hand-in could not be marked, so the earlier marks stand ({why})")

    def _earns(self, hand_in: HandIn) -> str:
        lateness = " (late, before any penalty)" if self.was_late(hand_in) else ""
        return f"{_total(hand_in):g}{lateness}"


def sheet_of(hand_in: HandIn) -> Marksheet:
    assert hand_in.sheet
    return hand_in.sheet


def _total(hand_in: HandIn) -> float:
    return sheet_of(hand_in).total


def _why_it_may_count(earlier: HandIn, newest: HandIn) -> str:
    """For example, a forgotten helper that is sent on alone must not replace all the work."""
    for name, mark in sheet_of(earlier).marks.items():
        if mark.points and sheet_of(newest).marks.get(name, Mark()).status == "not attempted":
            return f"has no answer to {name}"
    if earlier.replaced_unknown_work:
        return "may be an old file that a resubmission had replaced"
    return ""
