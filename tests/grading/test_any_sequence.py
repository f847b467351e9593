"""Any sequence of events ends in the marks that the model gives, or in a refusal.

The events are hand-ins, key changes, rulings, spreadsheet saves, kills and full disks. Each seed
plays one sequence through the real commands, and compares every run with `ledger_model.py`.
"""

import random
from collections import Counter
from fractions import Fraction

from labkit_teach.output_folder import PLAN, STAGING
from tests.grading import ledger_model as model
from tests.grading.failing_disk import FAULTS, failing_disk
from tests.grading.ledger_model import EVERYBODY, EXERCISES, FIXED, QUESTION, STUDENTS, Row
from tests.grading.small_class import (
    FIRST_KEY,
    OPTIONS,
    labkit,
    outputs_in,
    read_table,
    whose,
    write_table,
)
from tests.sizes import size

SEEDS = range(size(small=8, full=100))
ROUNDS = 20  # each is a few edits, and then one run
MOST_CHANGES = 80  # that a run makes to files, as a rule
WORDS = ("checked", "id", "newer", "earlier", "remove", "late", "overdue")
FOR_EVERYBODY = ("void", "accept", "mark")
WAYS_TO_SAVE = ("stale copy", "separator", "note", "column", "typed mark")
TYPED_MARK = "0.11"  # nobody can earn this, so it cannot pass for a line from an older gradebook
IN_THE_STATUS = {
    "no ID": "none was typed",
    "ID is not theirs": "on the roster",
    "ID typed by two": "was also typed by",
    "which hand-in": "check the hand-ins",
    "ruled on earlier work": "before this hand-in",
    "ruled on other points": "the points on offer were different",
}

MUST_BE_REACHED = [
    *["download", "email", "old files", "the same work", "no files", "corrupt file"],
    *[f"ruling: {kind}" for kind in [*WORDS, "mark", "total"]],
    *[f"ruling: {kind} for everybody" for kind in FOR_EVERYBODY],
    *["ruling deleted", "ruling copied"],
    *["answer changed", "options swapped", "points changed"],
    *[f"gradebook: {kind}" for kind in WAYS_TO_SAVE],
    *[*FAULTS, "stopped while files were moving"],
    *["refused: typed mark", "refused: too many points", "term", "term refused"],
    *[f"doubt: {kind}" for kind in IN_THE_STATUS],
    *["mark sent", "no canvas.csv"],
]


class Sequence:
    """An instructor who acts at random, and what the model expects of their folder."""

    def __init__(self, seed, week, reached):
        self.rng, self.week, self.reached = random.Random(seed), week, reached
        self.key, self.rows = FIRST_KEY, []
        # A run that was stopped has taken effect wholly or not at all. Later runs show which.
        self.memories = [model.Memory()]
        self.last_results = {}
        self.earlier_submissions, self.earlier_gradebooks = [], []
        self.has_typed_a_mark = False
        self.was_stopped = False  # and no run has ended well since
        self.story = []  # to show if a check fails

    def note(self, event, *details):
        self.reached[event] += 1
        self.story.append(" ".join(map(str, [event, *details])))

    def play(self):
        edits = {
            self.add_a_ruling: 6,
            self.answer_a_doubt: 3,
            self.delete_a_ruling: 3,
            self.copy_a_ruling: 1,
            self.rule_for_everybody: 2,
            self.change_an_answer: 2,
            self.change_the_points: 1,
            self.save_the_gradebook: 3,
        }
        for _ in range(ROUNDS):
            for edit in self.rng.choices(
                list(edits), list(edits.values()), k=self.rng.randint(0, 3)
            ):
                edit()
            if self.rng.random() < 0.3:
                self.check_the_term(may_refuse=True)
            submitted = self.submissions()
            if self.rng.random() < 0.2:
                self.stop_a_run(submitted)
                if self.rng.random() < 0.5:
                    continue  # the instructor does not try again, and goes on to something else
            self.run(submitted)
        self.run(self.submissions())
        self.check_the_term(may_refuse=False)

    # What students do

    def submissions(self):
        kinds = ["download", "download", "email"]
        if all(memory.hand_ins for memory in self.memories):
            kinds += ["old files", "the same work", "no files", "no files"]
        kind = self.rng.choice(kinds)
        if kind == "download":
            students = self.rng.sample(STUDENTS, self.rng.randint(1, 3))
            submitted = [(each, self.new_work(each), self.rng.random() < 0.4) for each in students]
        elif kind == "email":
            student = self.rng.choice(STUDENTS)
            submitted = [(student, self.new_work(student), None)]
        elif kind == "old files":
            submitted = self.rng.choice(self.earlier_submissions)
        elif kind == "the same work":
            student, work, _ = self.rng.choice(self.earlier_submissions[-1])
            submitted = [(student, work, self.rng.choice([True, False, None]))]
        else:
            submitted = []
        self.note(kind)
        for student, work, is_late in submitted:
            shown = work and (work.typed_id, work.answers[student])
            self.story.append(f"    {student} {shown} late={is_late}")
        if submitted:
            self.earlier_submissions.append(submitted)
        return submitted

    def new_work(self, student):
        if self.rng.random() < 0.1:
            self.note("corrupt file")
            return None
        typed_id = self.rng.choice([*[student] * 12, "", "typo", *STUDENTS])
        fixed, dealt = self.rng.choices([1, 2, None], [3, 2, 1], k=2)
        option = self.rng.choices([*OPTIONS, None], [2, 2, 1, 1])[0]
        return self.week.work(student, fixed, dealt, option, typed_id)

    # What the instructor does between runs

    def add_a_ruling(self):
        subject = self.rng.choice([*WORDS, *EXERCISES, "total"])
        self.rule(self.rng.choice(STUDENTS), subject)

    def answer_a_doubt(self):
        in_doubt = [student for student, result in self.last_results.items() if result.doubts]
        if in_doubt:
            subject = self.rng.choice(["checked", "checked", "id", "newer", "earlier"])
            self.rule(self.rng.choice(in_doubt), subject)

    def rule(self, student, subject):
        value = ""
        if subject == "id":
            value = self.rng.choice([student, student, *STUDENTS])
        elif subject not in WORDS:
            most = self.key.points.get(subject, sum(self.key.points.values()))
            value = Fraction(self.rng.randint(0, 2 * most + 1), 2)  # at times, too much
        self.add(Row(student, subject, value), subject if subject not in EXERCISES else "mark")

    def rule_for_everybody(self):
        kind = self.rng.choice(FOR_EVERYBODY)
        if kind == "void":
            row = Row(EVERYBODY, self.rng.choice([FIXED, QUESTION]), "void")
        elif kind == "accept":
            wrong = [option for option in OPTIONS if option != self.key.answers[QUESTION]]
            row = Row(EVERYBODY, QUESTION, "accept", self.rng.choice(wrong))
        else:
            row = Row(EVERYBODY, self.rng.choice(EXERCISES), self.rng.randint(0, 1))
        self.add(row, f"{kind} for everybody")

    def add(self, row, kind):
        """The new row takes the place of any that it contradicts."""
        self.note(f"ruling: {kind}", *row)
        self.set_rows([*(old for old in self.rows if not contradict(old, row)), row])

    def delete_a_ruling(self):
        if self.rows:
            row = self.rng.choice(self.rows)
            self.note("ruling deleted", *row)
            self.rows.remove(row)
            self.set_rows(self.rows)

    def copy_a_ruling(self):
        if self.rows:
            row = self.rng.choice(self.rows)
            self.note("ruling copied", *row)
            self.set_rows([*self.rows, row])

    def set_rows(self, rows):
        self.rows = self.rng.sample(rows, len(rows))  # their order must not matter
        self.week.rule(*self.rows)

    def change_an_answer(self):
        exercise = self.rng.choice(EXERCISES)
        answers = OPTIONS if exercise == QUESTION else (1, 2)
        answer = self.rng.choice([each for each in answers if each != self.key.answers[exercise]])
        self.note("options swapped" if exercise == QUESTION else "answer changed", exercise, answer)
        self.key = self.key._replace(answers=self.key.answers | {exercise: answer})
        self.week.set_key(self.key)

    def change_the_points(self):
        exercise, points = self.rng.choice(EXERCISES), self.rng.randint(1, 3)
        self.note("points changed", exercise, points)
        self.key = self.key._replace(points=self.key.points | {exercise: points})
        self.week.set_key(self.key)

    def save_the_gradebook(self):
        """A spreadsheet saves the gradebook, which it may have held open through later runs."""
        if not self.earlier_gradebooks:
            return
        kind = self.rng.choice(WAYS_TO_SAVE)
        is_stale = kind == "stale copy" or self.rng.random() < 0.3
        table = (
            self.rng.choice(self.earlier_gradebooks) if is_stale else self.earlier_gradebooks[-1]
        )
        header, *lines = (list(line) for line in table)
        if not lines:
            return
        if kind == "note":
            self.rng.choice(lines)[header.index("status")] += " (emailed her)"
        elif kind == "column":
            header, lines = [*header, "section"], [[*line, "7"] for line in lines]
        elif kind == "typed mark":
            column = header.index(self.rng.choice([*EXERCISES, "total"]))
            self.rng.choice(lines)[column] = TYPED_MARK
        elif kind == "separator":
            lines = [[cell.replace(".", ",") for cell in line] for line in lines]
        self.note(f"gradebook: {kind}")
        write_table(self.week.gradebook, [header, *lines], ";" if kind == "separator" else ",")
        self.has_typed_a_mark = kind == "typed mark"

    # Runs, and what must be true after them

    def after_a_run(self, submitted):
        return [model.after_a_run(each, submitted, self.key, self.rows) for each in self.memories]

    def stop_a_run(self, submitted):
        command, fault = self.week.command(submitted), self.rng.choice(FAULTS)
        with failing_disk(fault, at=self.rng.randrange(MOST_CHANGES)) as disk:
            labkit(*command)
        self.note(fault if disk.has_failed else "fault came too late", disk.at)
        if (self.week.out / STAGING / PLAN).exists():
            self.note("stopped while files were moving")
        self.was_stopped = True
        self.memories += self.after_a_run(submitted)

    def run(self, submitted):
        """After each refusal, do as it says and run the command again."""
        with_canvas = not self.earlier_gradebooks or self.rng.random() < 0.7
        command = self.week.command(submitted, with_canvas)
        while True:
            before = outputs_in(self.week.out)
            status, printed = labkit(*command)
            if status == 0:
                break
            assert status == 2, printed
            if not self.was_stopped:  # otherwise, it may first have finished that run
                assert outputs_in(self.week.out) == before
            self.answer_a_refusal(printed)
        self.note("run")
        self.was_stopped = False
        assert not self.has_typed_a_mark
        assert self.week.canvas.exists() or not with_canvas
        self.check_the_marks(self.after_a_run(submitted))
        self.earlier_gradebooks.append(read_table(self.week.gradebook))

    def answer_a_refusal(self, printed):
        if "Marks have been typed" in printed:
            assert self.has_typed_a_mark, printed
            assert f",{TYPED_MARK}\n" in printed
            self.note("refused: typed mark")
            self.week.gradebook.unlink()
            self.has_typed_a_mark = False
            return
        if "has been edited since" in printed:
            assert self.was_stopped, printed
            self.note("refused: edited after a stop")
            if "gradebook.csv" in printed:
                self.week.gradebook.unlink()
                self.has_typed_a_mark = False
            else:
                self.week.adjustments.unlink()
                self.rows = []
            return
        if "write the option's words" in printed:
            self.note("refused: the right option accepted")
            at_fault = [row for row in self.rows if row.comment == self.key.answers[QUESTION]]
        else:
            assert "a plain number from 0 to" in printed, printed
            self.note("refused: too many points")
            on_offer = model.points_on_offer(self.key, self.rows)
            at_fault = [row for row in self.rows if model.gives_too_much(row, on_offer)]
        assert at_fault, printed
        self.set_rows([row for row in self.rows if row not in at_fault])

    def check_the_marks(self, memories):
        gradebook = self.week.in_gradebook()
        assert all(int(line["possible"]) == self.possible for line in gradebook.values())
        fitting = [each for each in memories if agrees(gradebook, model.results(each, self.key))]
        assert fitting, f"{gradebook} should be {model.results(memories[-1], self.key)}"
        self.memories = distinct(fitting)
        self.last_results = model.results(fitting[0], self.key)
        for result in self.last_results.values():
            assert result.total <= self.possible
            self.reached.update(f"doubt: {doubt}" for doubt in result.doubts)

        if self.week.canvas.exists():
            possible, sent = self.week.in_canvas()
            assert sent in [sure_marks(model.results(each, self.key)) for each in fitting]
            assert possible == self.possible or not sent
            self.reached["mark sent"] += len(sent)
        else:
            self.note("no canvas.csv")

    @property
    def possible(self):
        return sum(model.points_on_offer(self.key, self.rows).values())

    def check_the_term(self, may_refuse):
        term = self.week.folder / "term.csv"
        status, printed = labkit("gradebook", self.week.out, "--out", term)
        if status == 2 and may_refuse:
            self.note("term refused")
            return
        assert status == 0, printed
        assert not self.has_typed_a_mark
        self.note("term")
        header, *lines = read_table(term)
        found = {}
        for line in lines:
            if line[2] != "missing":
                found[whose(line[0])] = (float(line[2]), bool(line[header.index("to check")]))
        expected = [model.results(memory, self.key) for memory in self.after_a_run([])]
        assert found in [in_the_term(results) for results in expected]


def contradict(first, second):
    if first.student != second.student or first == second:
        return False
    if {first.subject, second.subject} == {"newer", "earlier"}:
        return True
    both_set_a_value = first.subject == "id" or (first.is_a_mark and second.is_a_mark)
    return first.subject == second.subject and both_set_a_value


def distinct(memories):
    return [each for place, each in enumerate(memories) if each not in memories[:place]]


def agrees(gradebook, results):
    for student, line in gradebook.items():
        doubts = {kind for kind, words in IN_THE_STATUS.items() if words in line["status"]}
        found = model.Result(float(line["total"]), line["late"] == "yes", doubts)
        if student in results and found != rounded(results[student]):
            return False
        has_points = line["total"] != "0" or any(line[exercise] for exercise in EXERCISES)
        if student not in results and has_points:
            return False
    return results.keys() <= gradebook.keys()


def rounded(result):
    return result._replace(total=round(float(result.total), 2))


def sure_marks(results):
    return {student: rounded(each).total for student, each in results.items() if not each.doubts}


def in_the_term(results):
    return {student: (rounded(each).total, bool(each.doubts)) for student, each in results.items()}


def test_any_sequence_ends_in_the_models_marks_or_in_a_refusal(week, tmp_path):
    reached = Counter()
    for seed in SEEDS:
        sequence = Sequence(seed, week.copy_to(tmp_path / str(seed)), reached)
        try:
            sequence.play()
        except Exception as error:
            error.add_note("\n".join([f"The sequence of seed {seed}:", *sequence.story]))
            raise
    assert [event for event in MUST_BE_REACHED if not reached[event]] == []
