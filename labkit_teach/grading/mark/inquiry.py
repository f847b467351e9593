"""Why an answer lost marks, where that is not simply that it is wrong."""

import platform
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from labkit.practice.checking.attempt import Result
from labkit.practice.definitions import Exercise, Function
from labkit_teach.grading.collect.code_cells import CHECKED
from labkit_teach.grading.collect.statements import Statement, needed
from labkit_teach.grading.mark.doubts import Doubt
from labkit_teach.grading.run.running import Run
from labkit_teach.grading.run.work import Work

# Errors that another machine, or another version of a library, might not have raised.
MACHINE = re.compile(r"(OS|BlockingIO|Memory|Permission|Connection\w*|Timeout)Error")
ENVIRONMENT = re.compile(
    rf"{MACHINE.pattern}|(Import|ModuleNotFound|Attribute|FileNotFound|Usage)Error"
    r"|TypeError: .*keyword argument"
)
QUOTED = 50  # characters of a student's line


class Inquiry:
    def __init__(self, work: Work, run: Run) -> None:
        self.work, self.run, chapter = work, run, work.chapter
        self._labels = {exercise.name: chapter.label(exercise) for exercise in chapter.exercises}
        self._exercise_in: dict[int, str] = {}
        for statement in run.statements:
            for name in [*statement.writes, *CHECKED.findall(statement.source)]:
                if name in self._labels:
                    self._exercise_in.setdefault(statement.cell, self._labels[name])

    def place(self, statement: Statement) -> str:
        """A line, and where a student would look for it."""
        line = statement.text.strip().partition("\n")[0].replace("`", "'")
        line = f"`{line[:QUOTED]}…`" if len(line) > QUOTED else f"`{line}`"
        above = [cell for cell in self._exercise_in if cell <= statement.cell]
        if not above:
            return f"{line}, above the exercises,"
        where = "in" if above[-1] == statement.cell else "after"
        return f"{line}, {where} exercise {self._exercise_in[above[-1]]},"

    def faults(self, exercise: Exercise) -> dict[Statement, str]:
        """What went wrong in the statements that this answer needs, worded to follow `place`."""
        run, wanted = self.run, needed(self.run.statements, [exercise.name])
        found = dict.fromkeys(run.skipped, "was not reached in the time allowed")
        for statement, error in run.errors.items():
            python = f"is not valid Python {platform.python_version().rpartition('.')[0]}:"
            found[statement] = f"{python if statement.syntax_error else 'stopped with'} {error}"
        found |= run.fatal
        return {s: found[s] for s in run.statements if s in wanted and s in found}

    def doubts(self, exercise: Exercise, runs: Sequence[Sequence[Result]]) -> Iterator[Doubt]:
        """The causes that may not be the student's fault.

        `runs` are what a function did, given lists and given arrays.
        """
        run, faults, name = self.run, self.faults(exercise), exercise.name
        for statement, fault in faults.items():
            error = run.errors.get(statement)
            if error is None or statement.syntax_error or ENVIRONMENT.match(error):
                yield Doubt(
                    "statement failed", name, {"place": self.place(statement), "fault": fault}
                )
        errors = [[f"{r['error']}: {r['detail']}" for r in each if "error" in r] for each in runs]
        foreign = [[error for error in each if ENVIRONMENT.match(error)] for each in errors]
        if foreign and all(foreign):
            yield Doubt("environment error", name, {"error": foreign[0][0]})
        raised = [*(error for each in errors for error in each), *faults.values()]
        if raised and run.stand_ins:
            yield Doubt("package missing", name, {"packages": ", ".join(run.stand_ins)})
        if any("NameError" in error for error in raised) and (run.fatal or run.skipped):
            yield Doubt("statement lost", name)
        if run.met_a_full_disk:
            yield Doubt("disk full", name)
        passed = {each for cell in self.work.cells for each in cell.passed}
        if passed & {exercise.name, self._labels[exercise.name]}:
            yield Doubt("passed check", name)

    def why_blank(self, exercise: Exercise) -> str:
        """What happened to an answer that reads as not attempted, if the student did attempt it."""
        name, statements = exercise.name, self.run.statements
        for statement, fault in self.faults(exercise).items():
            if name in statement.writes:
                return f"{self.place(statement)} {fault}"
        own = [statement for statement in statements if name in statement.writes]
        if any(not s.is_stub and s.source.startswith("def ") for s in own):
            return f"`{name}` still returns `...`, and must return its result in place of that"
        alike = (
            s for s in statements if s.source.startswith("def ") == isinstance(exercise, Function)
        )
        written = {n for s in alike if not s.is_stub for n in s.writes} - self._labels.keys()
        by_key = {_key(other): other for other in sorted(written)}
        if near := get_close_matches(_key(name), by_key, 1, cutoff=0.85):
            return f"the answer must be called `{name}`, and is called `{by_key[near[0]]}`"
        if not own and self._labels[name] in self._exercise_in.values():
            return f"nothing is called `{name}`, and the answer must keep that name"
        return ""


def _key(name: str) -> str:
    return name.replace("_", "").casefold()
