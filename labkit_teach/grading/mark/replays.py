"""Give an answer that lost marks another run, in each way that the student's kernel may have run it.

The first run goes from the top, as Run All does. A student may have run the cells in another order,
or may have run a cell and then turned it to Markdown by accident. Each replay has a new kernel, so
one is made only where it could give another result.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from labkit.practice.definitions import Exercise, Function, Problem
from labkit_teach.grading.collect.code_cells import CodeCell, has_unseen_runs
from labkit_teach.grading.collect.statements import Statement, in_text, inputs_of, needed
from labkit_teach.grading.mark.doubts import Doubt
from labkit_teach.grading.mark.functions import judge_functions
from labkit_teach.grading.mark.judged import Judged
from labkit_teach.grading.mark.typed_answers import judge_as_left
from labkit_teach.grading.run import orders
from labkit_teach.grading.run.kernel import Kernel
from labkit_teach.grading.run.running import Run
from labkit_teach.grading.run.work import Rules, Work

ARITHMETIC = {"abs", "float", "int", "len", "max", "min", "round", "sum"}


@dataclass(frozen=True)
class Replay:
    order: orders.Order
    exercises: Sequence[Exercise]  # those whose results it could change
    doubt: str  # the kind to raise if it does better, but cannot be given the marks
    follows_the_file: bool = False  # the file shows this order, so it is no guess

    def may_give_marks(self, exercise: Exercise) -> bool:
        """Not for a choice, or a student could give two options and have the better one count."""
        is_a_choice = isinstance(exercise, Problem) and any(
            map(exercise.choices_for, exercise.parts())
        )
        return self.follows_the_file and not is_a_choice


async def with_replays(
    first_results: dict[str, Judged], first_run: Run, work: Work, rules: Rules
) -> dict[str, Judged]:
    """The results, each improved or put in doubt if a replay does better."""
    judged = dict(first_results)
    unsettled = [e for e in work.chapter.exercises if judged[e.name].verdict.status != "correct"]
    if not unsettled:
        return judged
    for replay in _replays(unsettled, first_run, work.cells):
        exercises = [exercise for exercise in replay.exercises if exercise in unsettled]
        if not exercises:
            continue
        results = await _run_and_judge(replay.order, exercises, work, rules)
        for exercise in exercises:
            result = results[exercise.name]
            judged[exercise.name] = _combined(exercise, judged[exercise.name], result, replay)
            if result.verdict.status == "correct":
                unsettled.remove(exercise)
    return judged


def _combined(exercise: Exercise, so_far: Judged, result: Judged, replay: Replay) -> Judged:
    if result.is_better_than(so_far):
        if replay.may_give_marks(exercise):
            return result
        points = f"{round(result.verdict.credit * exercise.points, 2):g}"
        doubt = Doubt(replay.doubt, exercise.name, {"points": points})
        return replace(so_far, doubts=[*so_far.doubts, doubt])
    if result.lost_a_kernel and not so_far.lost_a_kernel:  # the replay might have done better
        doubt = Doubt("statement lost", exercise.name)
        return replace(so_far, doubts=[*so_far.doubts, doubt], lost_a_kernel=True)
    return so_far


def _replays(
    exercises: Sequence[Exercise], first_run: Run, cells: Sequence[CodeCell]
) -> Iterator[Replay]:
    lost = first_run.fatal.keys() | first_run.skipped  # these would only cost the time again
    code = [statement for statement in first_run.statements if statement not in lost]
    needs = {exercise: needed(code, [exercise.name]) for exercise in exercises}
    changeable = [
        exercise
        for exercise in exercises
        if _order_may_matter(exercise, needs[exercise])
        and not _is_self_contained(exercise, first_run, cells)
    ]

    numbered = orders.as_numbered(code, cells)
    as_numbered = [statement for cell in numbered for statement in cell]
    tried = [statement for statement in first_run.tried if statement not in lost]
    if [statement for statement in as_numbered if not statement.syntax_error] != tried:
        untried = [e for e in changeable if not _was_tried(e, needs[e], as_numbered, tried)]
        yield Replay(numbered, untried, "better as numbered", follows_the_file=True)

    if has_unseen_runs(cells):
        # The numbers cannot show every run, so the answer may have been run after what it uses.
        for order in dict.fromkeys([tuple(code), tuple(as_numbered)]):
            early = [e for e in changeable if orders.uses_a_name_set_later(order, needs[e])]
            yield Replay(_then_worked_out_again(order, early), early, "better in another order")

    with_text = [*code, *in_text(cells)]
    helped = [e for e in exercises if needed(with_text, [e.name]) != needs[e]]
    yield Replay(_then_worked_out_again(with_text, helped), helped, "answer in text")


def _order_may_matter(exercise: Exercise, needs: set[Statement]) -> bool:
    """It cannot for a blank, for a lone typed value, or for functions that use only imports."""
    own = [statement for statement in needs if not (statement.is_import or statement.is_stub)]
    if isinstance(exercise, Function):
        return any(not statement.is_function for statement in own)
    return len(own) > 1 or any(statement.reads for statement in own)


def _was_tried(
    exercise: Exercise,
    needs: set[Statement],
    order: Sequence[Statement],
    tried: Sequence[Statement],
) -> bool:
    """Every version of a function is judged, so it is enough that the first run began in this order."""
    if not isinstance(exercise, Function) or any(statement.updates for statement in needs):
        return False
    wanted = [statement for statement in order if statement in needs]
    done = [statement for statement in tried if statement in needs]
    return done[: len(wanted)] == wanted


def _is_self_contained(exercise: Exercise, run: Run, cells: Sequence[CodeCell]) -> bool:
    """Is it plain arithmetic in one cell of a notebook, which ran without an error?"""
    inputs = inputs_of(run.statements, exercise.name)
    own_cells = {statement.cell for statement in inputs}
    if len(own_cells) != 1 or any(statement.cell in own_cells for statement in run.errors):
        return False
    if any(statement.updates for statement in inputs):  # our first run may have repeated the cell
        return False
    if cells[inputs[0].cell].run_number is None:  # an export may have joined several cells
        return False
    read = {name for statement in inputs for name in statement.reads}
    written = {name for statement in inputs for name in statement.writes}
    return read <= written | ARITHMETIC


def _then_worked_out_again(
    statements: Sequence[Statement], exercises: Sequence[Exercise]
) -> orders.Order:
    """All the statements, and then those that the answers need once more."""
    needs = needed(statements, [exercise.name for exercise in exercises])
    once_through = [[statement] for statement in statements]
    return once_through + orders.worked_out_again(statements, needs)


async def _run_and_judge(
    order: orders.Order, exercises: Sequence[Exercise], work: Work, rules: Rules
) -> dict[str, Judged]:
    statements = list(dict.fromkeys(statement for cell in order for statement in cell))
    run = Run(Kernel(work, rules), statements, [exercise.name for exercise in exercises])
    try:
        await run.run_in_order(order)
        judged = await judge_functions(exercises, run, rules)
    finally:
        run.kernel.stop()
    for exercise in exercises:
        if isinstance(exercise, Problem):
            judged[exercise.name] = judge_as_left(exercise, run)
    if run.needed & (run.fatal.keys() | run.skipped):
        return {name: replace(each, lost_a_kernel=True) for name, each in judged.items()}
    return judged
