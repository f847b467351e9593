"""Signs that an answer used something that the student's kernel had, and that the file does not hold.

No replay can bring such a thing back, so each sign is a doubt.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from labkit.practice.checking.attempt import attempt_value
from labkit.practice.checking.judge_problems import judge_problem
from labkit.practice.definitions import Exercise, Problem
from labkit_teach.grading.collect.code_cells import CodeCell, has_unseen_runs, run_numbers
from labkit_teach.grading.collect.statements import FAULTS, Statement, inputs_of
from labkit_teach.grading.mark.doubts import Doubt
from labkit_teach.grading.mark.judged import Judged, errors_in
from labkit_teach.grading.run.running import Run

EARLIER_RESULT = re.compile(r"_{1,3}|_i{1,3}|_i?\d+|_[io]h|In|Out")  # names that IPython sets
# What a typed answer may be worked out from, and the code that shows it.
OUTSIDE_SOURCES = {
    "what was typed at a prompt": re.compile(r"\b(input|getpass)\("),
    "the setting of a widget": re.compile(r"\bipywidgets\b"),
    "the chapter's settings": re.compile(r"\brun\.(rng|seed|sample_size|resamples)\b"),
}
DRAWS_AT_RANDOM = re.compile(r"\brandom\.(?!default_rng|seed)|\bdefault_rng\(\)|^from random ")
SETS_THE_SEED = re.compile(r"\b(seed|Random|RandomState)\(\w")
UNDEFINED_NAME = re.compile(r"NameError: name '(\w+)' is not defined")
MOST_LINES_READ = 20  # from the end of a saved output


class LostState:
    """The signs for one answer that lost marks."""

    def __init__(
        self, exercise: Exercise, judged: Judged, run: Run, cells: Sequence[CodeCell]
    ) -> None:
        self.exercise, self.judged, self.run, self.cells = exercise, judged, run, cells
        self.modules = {name for s in run.statements if s.is_import for name in s.writes}
        # A line such as `np.random.shuffle(rows)` counts as changing `np`, but is no input.
        self.needs = inputs_of(
            [s for s in run.statements if s.is_import or not s.writes <= self.modules],
            exercise.name,
        )

    def doubts(self) -> Iterator[Doubt]:
        name = self.exercise.name
        for source in self._sources():
            yield Doubt("not in the file", name, {"source": source})
        if isinstance(self.exercise, Problem):
            for variable in self._changed_by_each_run():
                yield Doubt("cell run twice", name, {"variable": variable})
            if shown := self._better_saved_value(self.exercise):
                yield Doubt("better saved value", name, {"value": shown})

    def _sources(self) -> Iterator[str]:
        yield from self._earlier_results()
        yield from self._names_from_deleted_cells()
        if isinstance(self.exercise, Problem):
            for source, pattern in OUTSIDE_SOURCES.items():
                if any(pattern.search(statement.source) for statement in self.needs):
                    yield source
            if self._draws_at_random():
                yield "random numbers"

    def _earlier_results(self) -> Iterator[str]:
        for statement in self.needs:
            for name in sorted(statement.reads - statement.writes):
                if EARLIER_RESULT.fullmatch(name):
                    yield f"an earlier cell's result, `{name}`"

    def _names_from_deleted_cells(self) -> Iterator[str]:
        """Names that nothing sets, unless they were missing in the student's kernel too."""
        uses_the_store = any("'store'" in statement.source for statement in self.run.statements)
        if not (has_unseen_runs(self.cells) or uses_the_store):
            return
        errors = [self.run.errors.get(statement, "") for statement in self.needs]
        for results in self.judged.runs:
            errors += errors_in(results)
        missing = set(UNDEFINED_NAME.findall("\n".join(errors)))
        saved = " ".join(" ".join(cell.output.text.split()) for cell in self.cells)
        words = set(re.findall(r"[^\W\d]\w*", " ".join(s.source for s in self.needs)))
        for name in sorted(missing - set(UNDEFINED_NAME.findall(saved))):
            is_misspelt = get_close_matches(name, words - {name}, cutoff=0.8)
            if not is_misspelt and not EARLIER_RESULT.fullmatch(name):
                yield f"`{name}`, which no cell that was run sets"

    def _draws_at_random(self) -> bool:
        """With a seed, the draws still depend on how many were made before."""
        if not any(DRAWS_AT_RANDOM.search(statement.source) for statement in self.needs):
            return False
        is_seeded = any(SETS_THE_SEED.search(statement.source) for statement in self.run.statements)
        return has_unseen_runs(self.cells) or not is_seeded

    def _changed_by_each_run(self) -> Iterator[str]:
        """Variables such as `total`, where `total += 1` is not in the cell that sets `total` up."""
        set_up_in: dict[str, int] = {}  # the cell, by the variable's name
        for statement in self.needs:
            set_up_in |= dict.fromkeys(statement.writes - statement.updates, statement.cell)
            for name in sorted(statement.updates - self.modules):
                if set_up_in.get(name) != statement.cell and self._may_have_run_twice(statement):
                    yield name

    def _may_have_run_twice(self, statement: Statement) -> bool:
        if not has_unseen_runs(self.cells):
            return False
        number = self.cells[statement.cell].run_number
        return number is None or number - 1 not in run_numbers(self.cells)

    def _better_saved_value(self, problem: Problem) -> str:
        """A value that the answer's cell showed, if it is better than the one that we got."""
        for statement in self.needs:
            if problem.name in statement.writes and statement.reads:
                lines = self.cells[statement.cell].output.text.splitlines()
                for line in lines[-MOST_LINES_READ:]:
                    verdict = judge_problem(problem, attempt_value(_value_in(line)))
                    if verdict.credit > self.judged.verdict.credit:
                        return line.strip()[:100].replace("`", "'")
        return ""


def _value_in(line: str) -> object:
    without_numpy = re.sub(r"np\.\w+\(([^()]*)\)", r"\1", line)  # as in np.float64(0.5)
    try:
        return ast.literal_eval(without_numpy.strip())
    except (*FAULTS, TypeError):
        return None
