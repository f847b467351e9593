"""Why an answer lost marks, where that is not simply that it is wrong."""

import re
import sys
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import chain

from labkit.practice.definitions import Exercise, Function, Problem
from labkit_teach.grading.collect.code_cells import CHECKED
from labkit_teach.grading.collect.statements import Statement, needed
from labkit_teach.grading.mark.doubts import Doubt
from labkit_teach.grading.mark.judged import Judged, errors_in
from labkit_teach.grading.mark.lost_state import LostState
from labkit_teach.grading.run.running import Run
from labkit_teach.grading.run.work import Work

# Errors that another machine, or another version of a library, might not have raised.
MACHINE = re.compile(r"(OS|BlockingIO|Memory|Permission|Connection\w*|Timeout)Error")
ENVIRONMENT = re.compile(
    rf"{MACHINE.pattern}|(Import|ModuleNotFound|Attribute|FileNotFound|Usage)Error"
    r"|TypeError: .*keyword argument"
)
PYTHON_VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
QUOTED = 50  # characters of a student's line


class Inquiry:
    def __init__(self, work: Work, run: Run) -> None:
        self.work, self.run = work, run
        chapter = work.chapter
        self._labels = {exercise.name: chapter.label(exercise) for exercise in chapter.exercises}
        self._exercise_in: dict[int, str] = {}  # its label, by the index of its cell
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
            if statement.syntax_error:
                found[statement] = f"is not valid Python {PYTHON_VERSION}: {error}"
            else:
                found[statement] = f"stopped with {error}"
        found |= run.fatal
        return {s: found[s] for s in run.statements if s in wanted and s in found}

    def doubts(self, exercise: Exercise, judged: Judged) -> Iterator[Doubt]:
        """The causes that may not be the student's fault."""
        yield from self._doubts_from_errors(exercise, judged)
        if self.run.met_a_full_disk:
            yield Doubt("disk full", exercise.name)
        if self._passed_check(exercise, judged):
            yield Doubt("passed check", exercise.name)
        yield from LostState(exercise, judged, self.run, self.work.cells).doubts()

    def _doubts_from_errors(self, exercise: Exercise, judged: Judged) -> Iterator[Doubt]:
        run, faults, name = self.run, self.faults(exercise), exercise.name
        for statement, fault in faults.items():
            facts = {"place": self.place(statement), "fault": fault}
            error = run.errors.get(statement)
            if error is None or statement.syntax_error or ENVIRONMENT.match(error):
                yield Doubt("statement failed", name, facts)
            elif self.work.cells[statement.cell].output.ran_cleanly:
                yield Doubt("error not saved", name, facts)

        # A function is run twice, on lists and on arrays, and it may be written for only one.
        runs = judged.runs if judged.verdict.is_unexplained else ()
        errors_by_run = [errors_in(results) for results in runs]
        from_environment = [list(filter(ENVIRONMENT.match, errors)) for errors in errors_by_run]
        if from_environment and all(from_environment):
            yield Doubt("environment error", name, {"error": from_environment[0][0]})

        raised = [*chain(*errors_by_run), *faults.values()]
        if raised and run.stand_ins:
            yield Doubt("package missing", name, {"packages": ", ".join(run.stand_ins)})
        if any("NameError" in error for error in raised) and (run.fatal or run.skipped):
            yield Doubt("statement lost", name)

    def _passed_check(self, exercise: Exercise, judged: Judged) -> bool:
        """Does a saved output call something right that has lost marks here?"""
        names = {exercise.name, self._labels[exercise.name]}
        outputs = [cell.output for cell in self.work.cells]
        if any(names.intersection(output.passed) for output in outputs):
            return True
        if not isinstance(exercise, Problem):
            return False
        if not any(names.intersection(output.passed_but_for_choices) for output in outputs):
            return False
        checked_parts = {part for part in exercise.parts() if not exercise.choices_for(part)}
        return not checked_parts.issubset(judged.verdict.right_parts)

    def why_blank(self, exercise: Exercise) -> str:
        """What happened to an answer that reads as not attempted, if the student did attempt it."""
        name = exercise.name
        for statement, fault in self.faults(exercise).items():
            if name in statement.writes:
                return f"{self.place(statement)} {fault}"
        own = [statement for statement in self.run.statements if name in statement.writes]
        if any(statement.is_function and not statement.is_stub for statement in own):
            return f"`{name}` still returns `...`, and must return its result in place of that"
        if misspelt := self._similar_name(exercise):
            return f"the answer must be called `{name}`, and is called `{misspelt}`"
        if not own and self._labels[name] in self._exercise_in.values():
            return f"nothing is called `{name}`, and the answer must keep that name"
        return ""

    def _similar_name(self, exercise: Exercise) -> str:
        """The name of a function or a value that was probably meant as the answer."""
        written: set[str] = set()
        for statement in self.run.statements:
            if statement.is_function == isinstance(exercise, Function) and not statement.is_stub:
                written |= statement.writes
        by_letters = {_letters(name): name for name in sorted(written - self._labels.keys())}
        near = get_close_matches(_letters(exercise.name), by_letters, n=1, cutoff=0.85)
        return by_letters[near[0]] if near else ""


def _letters(name: str) -> str:
    return name.replace("_", "").casefold()
