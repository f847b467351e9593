"""Exercises in a web page: a problem is a form that stays open, and a function has an editor."""

from labkit.display.dialogue import Dialogue
from labkit.display.prose import Note
from labkit.page.workspace import CellResult
from labkit.practice.asking.problem_form import HINT, ProblemForm
from labkit.practice.asking.retries import dealt_prompt
from labkit.practice.asking.tasks import Task
from labkit.practice.checking.verdict import Verdict


def work_on(task: Task) -> Dialogue:
    """The page already shows the chapter's own prompt, so only new numbers need one."""
    form = ProblemForm(task, shown=[dealt_prompt(task)] if task.seed else [])
    while True:
        reply = yield form.turn()
        yield from form.respond(reply)


def check_function(task: Task, result: CellResult) -> Verdict:
    """Check the function that a cell has defined, and add the outcome to the record."""
    return task.check(result.variables.get(task.exercise.name, ...), result.code)


def feedback_on_function(task: Task, result: CellResult) -> Note:
    if result.error:
        return Note(result.error, "bad")
    if task.exercise.name not in result.variables:
        return Note(
            f"Keep the line that starts `def {task.name}(`. The check needs that name.", "bad"
        )
    verdict = check_function(task, result)
    offer = f"For a nudge, choose **{HINT}**." if task.exercise.hints else ""
    if verdict.status == "not attempted":
        offer = f"Replace the `...` with your own code, and check again. {offer}".strip()
    return task.feedback(verdict, offer)
