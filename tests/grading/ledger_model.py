"""What a results folder should say, worked out plainly. This uses none of the grader's code.

`after_a_run` gives what the folder remembers, and `results` gives the marks that follow from that.
"""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

STUDENTS = ("ann", "bo", "cy")  # these are also their IDs on the roster
EXERCISES = ("fixed", "dealt", "question_50_1")
FIXED, DEALT, QUESTION = EXERCISES
EVERYBODY = "*"
LATE_PENALTY = Fraction(1, 4)


class Key(NamedTuple):
    answers: dict  # by exercise
    points: dict  # by exercise


class Work(NamedTuple):
    typed_id: str
    # A number or a letter means one thing on Ann's handout, and another on Bo's. So the answers are
    # by ID, and then by exercise. A blank answer is None.
    answers: dict


class HandIn(NamedTuple):
    number: int  # from 1, over the whole class
    student: str
    work: Work | None  # None if the file is corrupt
    is_late: bool | None  # None if it came by email, and so does not say


class Row(NamedTuple):
    """A row of adjustments.csv."""

    student: str
    subject: str  # an exercise, "total", or a word such as "checked"
    value: object = ""  # points, an ID, "void" or "accept"
    comment: str = ""  # the option to accept

    @property
    def is_a_mark(self):
        return isinstance(self.value, int | Fraction)


class Ruling(NamedTuple):
    """A row, and how things stood in the first run that read it."""

    row: Row
    run: int  # a later run has a higher number
    last_hand_in: int
    on_offer: dict


class Memory(NamedTuple):
    hand_ins: tuple = ()
    rulings: tuple = ()


class Result(NamedTuple):
    total: Fraction
    is_late: bool  # and this is not waived
    doubts: set


def points_on_offer(key, rows):
    void = [row.subject for row in rows if row.value == "void"]
    return {name: 0 if name in void else points for name, points in key.points.items()}


def gives_too_much(row, on_offer):
    """Such a row may stop a run."""
    return row.is_a_mark and row.value > on_offer.get(row.subject, sum(on_offer.values()))


def after_a_run(memory, submitted, key, rows):
    """`submitted` has a student, their work and its lateness for each file."""
    hand_ins = list(memory.hand_ins)
    for student, work, is_late in submitted:
        same = [each for each in hand_ins if (each.student, each.work) == (student, work)]
        if not same:
            hand_ins.append(HandIn(len(hand_ins) + 1, student, work, is_late))
        elif is_late is not None and not same[0].is_late:  # work that was late stays late
            hand_ins[same[0].number - 1] = same[0]._replace(is_late=is_late)

    # A new row is about the work from before this run or, in the first run, about that run's work.
    last_hand_in = len(memory.hand_ins) or len(hand_ins)
    run = 1 + max((ruling.run for ruling in memory.rulings), default=0)
    unmatched, rulings = sorted(memory.rulings, key=lambda ruling: ruling.run), []
    for row in rows:
        known = [ruling for ruling in unmatched if ruling.row == row]
        if known:  # if one of two copies was deleted, the later ruling is the one that is left
            unmatched.remove(known[-1])
            rulings.append(known[-1])
        else:
            rulings.append(Ruling(row, run, last_hand_in, points_on_offer(key, rows)))
    return Memory(tuple(hand_ins), tuple(rulings))


def results(memory, key):
    """The result of each student who has a mark."""
    students = [Student(name, memory, key) for name in STUDENTS]
    times_typed = Counter(student.id_of(student.counted) for student in students if student.counted)
    return {
        student.name: student.result(times_typed) for student in students if student.has_a_mark()
    }


class Student:
    """One student's hand-ins and rulings, and what follows from them."""

    def __init__(self, name, memory, key):
        self.name, self.key = name, key
        self.on_offer = points_on_offer(key, [ruling.row for ruling in memory.rulings])
        self.exercises = [exercise for exercise in EXERCISES if self.on_offer[exercise]]
        self.for_everybody = [each for each in memory.rulings if each.row.student == EVERYBODY]
        self.own = [each for each in memory.rulings if each.row.student == name]

        all_hand_ins = [each for each in memory.hand_ins if each.student == name]
        self.hand_ins = [each for each in all_hand_ins if not self.rulings_on(each, "remove")]
        self.is_removed = bool(all_hand_ins) and not self.hand_ins
        self.works = [each for each in self.hand_ins if each.work]
        self.newest = self.works[-1] if self.works else None

        self.ruled, self.out_of_date = {}, []
        self.apply_marks(self.for_everybody if self.works else [])
        self.apply_marks(self.own)
        self.counted, self.must_choose = self.choose()

    def result(self, times_typed):
        return Result(
            self.total(self.counted), self.is_late(self.counted), self.doubts(times_typed)
        )

    def rulings_on(self, hand_in, subject):
        """The student's own rulings that were made when the folder held this hand-in, if any."""
        rulings = [each for each in self.own if each.row.subject == subject]
        return [each for each in rulings if not hand_in or each.last_hand_in >= hand_in.number]

    def apply_marks(self, rulings):
        for subject in [*self.exercises, "total"]:
            marks = [each for each in rulings if each.row.is_a_mark and each.row.subject == subject]
            in_force = [each for each in marks if self.still_applies(each)]
            if in_force:
                self.ruled[subject] = in_force[0].row.value
                self.out_of_date = [old for old in self.out_of_date if old.row.subject != subject]
            else:
                self.out_of_date += marks

    def still_applies(self, mark):
        return self.is_about_the_newest_work(mark) and self.is_about_the_same_points(mark)

    def is_about_the_newest_work(self, mark):
        return mark in self.for_everybody or mark in self.rulings_on(self.newest, mark.row.subject)

    def is_about_the_same_points(self, mark):
        exercises = EXERCISES if mark.row.subject == "total" else [mark.row.subject]
        return all(mark.on_offer[exercise] == self.on_offer[exercise] for exercise in exercises)

    def choose(self):
        """The hand-in that counts, and whether the instructor still has to choose."""
        earlier = self.works[:-1]
        if not earlier or self.rulings_on(self.newest, "newer"):
            return self.newest, False
        blank = [each for each in self.exercises if self.answer(self.newest, each) is None]
        rivals = [old for old in earlier if any(self.earned(old, each) for each in blank)]
        # An emailed file, which does not say whether it is late, may be newer than a download.
        emailed = [
            old for old in earlier if old.is_late is None and self.newest.is_late is not None
        ]
        better = [old for old in emailed if self.total(old) > self.total(self.newest)]
        rivals = [old for old in earlier if old in rivals or old in better]
        # With no rival, `earlier` means the work just before the newest.
        best_earlier = max(reversed(rivals), key=self.total, default=earlier[-1])
        if self.rulings_on(self.newest, "earlier"):
            return best_earlier, False
        if rivals:
            return max(self.newest, best_earlier, key=self.total), True
        return self.newest, False

    def id_of(self, hand_in):
        supplied = self.rulings_on(hand_in, "id")
        return supplied[-1].row.value if supplied else hand_in.work.typed_id

    def answer(self, hand_in, exercise):
        return hand_in.work.answers[self.id_of(hand_in)][exercise]

    def earned(self, hand_in, exercise):
        """What the answer itself is worth on the present key."""
        right = [self.key.answers[exercise]]
        for ruling in self.for_everybody:
            if (ruling.row.subject, ruling.row.value) == (exercise, "accept"):
                right.append(ruling.row.comment)
        is_right = hand_in and self.answer(hand_in, exercise) in right
        return self.on_offer[exercise] if is_right else 0

    def has_a_mark(self):
        return bool(self.works or self.ruled) and not self.is_removed

    def total(self, hand_in):
        if "total" in self.ruled:
            return self.ruled["total"]
        total = sum(self.ruled.get(each, self.earned(hand_in, each)) for each in self.exercises)
        return total * (1 - LATE_PENALTY) if self.is_late(hand_in) else total

    def is_late(self, hand_in):
        words = [ruling.row.subject for ruling in [*self.for_everybody, *self.own]]
        own_words = [ruling.row.subject for ruling in self.own]
        if "overdue" in own_words and "late" not in own_words:  # the class's waiver gives way
            return True
        if "late" in words:  # this waives the penalty
            return False
        so_far = [each for each in self.hand_ins if not hand_in or each.number <= hand_in.number]
        said = [each.is_late for each in so_far if each.is_late is not None]
        return "overdue" in words or (bool(said) and said[-1])

    def doubts(self, times_typed):
        if "total" in self.ruled:
            return set()
        doubts = set()
        checks = self.rulings_on(self.newest, "checked")
        if self.counted and not checks:
            typed_id = self.id_of(self.counted)
            if not typed_id:
                doubts.add("no ID")
            if typed_id and typed_id != self.name:
                doubts.add("ID is not theirs")
            if typed_id and times_typed[typed_id] > 1:
                doubts.add("ID typed by two")
            if self.must_choose:
                doubts.add("which hand-in")
        for mark in self.out_of_date:
            if not self.is_about_the_newest_work(mark):
                if not checks:
                    doubts.add("ruled on earlier work")
            # A `checked` counts here only if it was added since the points changed.
            elif not any(each.run > mark.run and each.on_offer == self.on_offer for each in checks):
                doubts.add("ruled on other points")
        return doubts
