"""What a homework handout calls. Each handout carries its own copy of this, beside `handout.json`.

That file holds the prompts and the forms of the answers. A handout that diagnoses wrong answers
also carries exercises, but only public ones.
"""

import json
import sys
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from labkit import profiles, script
from labkit.display.prose import Note, fenced
from labkit.display.tables import table
from labkit.display.text import counted
from labkit.display.view import in_notebook, show
from labkit.practice.checking import answer_form
from labkit.practice.checking.attempt import BLANK, Result, attempt_function, attempt_value
from labkit.practice.checking.case_text import brief
from labkit.practice.checking.evaluating import CASE_SECONDS, evaluate
from labkit.practice.checking.matching import same_result
from labkit.practice.checking.written_choices import letters_of
from labkit.practice.course import Course
from labkit.practice.dealing.student_numbers import draws_for, place_for, tidy_id
from labkit.practice.definitions import Exercise, Problem, settled
from labkit.practice.points import total_points

CONTENTS = Path(__file__).with_name("handout.json")
EXERCISES = Path(__file__).with_name("handout_course")
NO_ID = "**Type your ID** between the quotes of `student`, near the top. Then run everything again."
HOW_TO = (
    "> In a terminal: edit this file, save it, and run it again. `--check` shows only feedback."
)
NOT_SEEN = "see for yourself"  # the state of a written answer, unless it is in a variable
READ_IT_YOURSELF = (
    "Make sure that your answer is under its question, because this check cannot see it."
)
EXAMPLE_TOLERANCE = 5e-5  # the checker accepts a result that is rounded to four decimals

# One entry of handout.json, as labkit_teach/homework writes it. Each has a "name" and "points".
#   A problem has "prompts", one for each version, and "parts", the form of each part.
#   A quiz question also has "options": for each version, the words that go with each letter.
#   A function has an "example" with its "result", and "may_call" with the "rule" that states it.
#   A written question has only a "stub", the words that hold its place in a script.
#   An item that may be diagnosed also has its "chapter", and the "draws" of its versions.
Item = dict[str, Any]


@dataclass
class _StudentWork:
    variables: dict[str, Any] = field(default_factory=dict)  # of the notebook or script

    @property
    def student(self) -> str:
        """The ID. It is read each time, so what is shown is for the ID that will be marked."""
        return tidy_id(self.variables.get("student", ""))

    def answer_to(self, item: Item) -> Any:
        return self.variables.get(item["name"], ...)


@dataclass(frozen=True)
class FormCheck:
    """What can be said of an answer without knowing the right one."""

    state: str  # "blank", "to mend", "filled in" or NOT_SEEN
    advice: str = ""


_WORK = _StudentWork()


def begin(name: str) -> None:
    """Open the handout. As a plain script, this also presents the rest of the file."""
    if not CONTENTS.exists() or _contents()["name"] != name:
        raise RuntimeError("Another labkit is loaded. Restart the kernel, and run from the top.")
    caller = sys._getframe(1)
    _WORK.variables = caller.f_globals
    is_called_from_a_file = caller.f_globals.get("__file__") == caller.f_code.co_filename
    if is_called_from_a_file and not in_notebook():
        script.present_and_exit(caller, profiles.active(), HOW_TO)
    if _WORK.student:
        show(Note(f"These are the numbers for **{_WORK.student}**. Is that your ID?", "good"))
    else:
        show(Note(NO_ID, "bad"))


def ask(name: str) -> None:
    """Show a problem with your own numbers."""
    item = _item_named(name)
    if _WORK.student:
        show(Note(item["prompts"][_version_index(item)], "none"))
    else:
        show(Note(NO_ID, "bad"))


def check(name: str) -> None:
    """Say as much about an answer as this assignment allows."""
    item = _item_named(getattr(name, "__name__", name))
    form = check_form(item, _WORK.answer_to(item))
    if _is_a_problem(item) and not _WORK.student:
        show(Note(NO_ID, "bad"))
    elif _is_written(item):
        show(Note(f"**A person will mark this answer.** {form.advice}", "help"))
    elif form.state == "blank":
        show(Note("**Not answered.** Replace each `...`, then run this again."))
    elif _may_be_diagnosed(item):
        show(_diagnosis(item, form))
    elif form.state == "to mend":
        show(Note(f"**Not ready.** {form.advice}", "bad"))
    else:
        unknown = "Whether it is right is for the marking to say."
        show(Note(f"**Filled in.** {form.advice} {unknown}", "help"))


def summary() -> None:
    """Show what will be marked, and what is still blank."""
    items = _contents()["items"]
    states = [check_form(item, _WORK.answer_to(item)).state for item in items]
    points = [item["points"] for item in items]
    labels = [f"{number} {item['name']}" for number, item in enumerate(items, 1)]
    title = f"{_contents()['name']}: {counted(total_points(points), 'point')}"
    show(table({"": labels, "answer": states, "worth": list(map(str, points))}, title=title))

    student = _WORK.student
    numbered = list(enumerate(states, 1))
    unfinished = [str(number) for number, state in numbered if state in ("blank", "to mend")]
    not_seen = [str(number) for number, state in numbered if state == NOT_SEEN]
    if not student:
        show(Note(NO_ID, "bad"))
    elif unfinished:
        show(Note(f"Your ID is **{student}**. Still to finish: {', '.join(unfinished)}."))
    elif not_seen:
        show(Note(f"Your ID is **{student}**. Nothing that this check can see is blank."))
    else:
        show(Note(f"Your ID is **{student}**, and nothing is blank. Save, and hand it in.", "good"))
    if not_seen:
        show(Note(f"To be answered in words: {', '.join(not_seen)}. {READ_IT_YOURSELF}", "help"))


@cache
def _contents() -> dict[str, Any]:
    return json.loads(CONTENTS.read_bytes())


@cache
def _course() -> Course:
    return Course(EXERCISES)


def _item_named(name: str) -> Item:
    for number, item in enumerate(_contents()["items"], 1):
        if str(name) in (item["name"], str(number)):
            return item
    raise ValueError(f"Nothing in this assignment is called {name!r}.")


def _is_a_problem(item: Item) -> bool:
    return "parts" in item


def _is_written(item: Item) -> bool:
    return "stub" in item


def _may_be_diagnosed(item: Item) -> bool:
    """Choices are never diagnosed, since a student could then find them by trying each."""
    if _is_a_problem(item) and all("choices" in form for form in item["parts"].values()):
        return False
    return "chapter" in item


def _version_index(item: Item) -> int:
    """Which of the problem's versions this student has."""
    return place_for(_WORK.student, _contents()["name"], item["name"], len(item["prompts"]))


def check_form(item: Item, answer: object) -> FormCheck:
    if _is_a_problem(item):
        return _check_form_of_problem(item, answer)
    if _is_written(item):
        return _check_form_of_written(item, answer)
    return _check_form_of_function(item, answer)


def _check_form_of_written(item: Item, answer: object) -> FormCheck:
    """It is never called blank, because it may be in a text cell or in comments."""
    if isinstance(answer, str) and answer.replace(item["stub"], "").strip():
        return FormCheck("filled in")
    return FormCheck(NOT_SEEN, READ_IT_YOURSELF)


def _check_form_of_function(item: Item, answer: object) -> FormCheck:
    """The function is tried on the example in its prompt, and on nothing else."""
    runs = attempt_function(answer, [item["example"]], item["may_call"], CASE_SECONDS)
    results = [run[0] for run in runs]
    first = results[0]
    if first.get("value") == BLANK:
        return FormCheck("blank")
    for result in results:
        if "borrowed" in result:
            return FormCheck("to mend", f"It calls `{result['borrowed']}`. {item['rule']}")
    for result in results:
        if same_result(result.get("value"), item["result"], EXAMPLE_TOLERANCE):
            return FormCheck("filled in", "It gives the prompt's example.")
    outcome = fenced(_result_text(first))
    return FormCheck("to mend", f"On the prompt's example, it gives this.\n\n{outcome}")


def _result_text(result: Result) -> str:
    if "error" in result:
        return f"{result['error']}: {result['detail']}"
    return brief(result.get("value"))


def _check_form_of_problem(item: Item, answer: object) -> FormCheck:
    forms = item["parts"]
    if "options" in item:
        forms = {"": {"choices": letters_of(item["options"][_version_index(item)])}}
    typed = answer_form.read_parts(attempt_value(answer), forms)
    if typed is None:
        return FormCheck("to mend", answer_form.KEEP_THE_FORM)
    blank = answer_form.blank_parts(typed, forms)
    if len(blank) == len(forms):
        return FormCheck("blank")
    for part, form in forms.items():
        label = part or item["name"]  # a single value has no name of its own
        if part in blank:
            return FormCheck("to mend", f"`{label}` is still blank.")
        if not answer_form.has_form(typed[part], form):
            return FormCheck("to mend", f"`{label}` must be {_in_words(form)}.")
    return FormCheck("filled in")


def _in_words(form: answer_form.PartForm) -> str:
    if "choices" in form:
        return f"one of {answer_form.list_of_choices(form['choices'])}"
    if form["kind"] == "list":
        return "a list"
    return 'a number, like 0.125 or "12.5%"'


def _diagnosis(item: Item, form: FormCheck) -> Note:
    """The checker's feedback on all of the answer except its choices."""
    exercise = _students_version(item)
    answer = _WORK.answer_to(item)
    praise, caveat = "Right", ""
    if isinstance(exercise, Problem) and any(map(exercise.choices_for, exercise.parts())):
        typed = answer_form.read_parts(attempt_value(answer), item["parts"]) or {}
        exercise = _without_choices(exercise)
        answer = {part: value for part, value in typed.items() if part in exercise.parts()}
        praise = "Right so far"
        caveat = f"Choices are not checked until the marking. {form.advice}"
    verdict = evaluate(exercise, answer)
    if verdict:
        return Note(f"**✓ {praise}.** {verdict.diagnosis} {caveat}", "good")
    evidence = fenced(verdict.evidence) if verdict.evidence else ""
    return Note(f"**✗ Not yet.** {verdict.diagnosis}\n\n{evidence}\n\n{caveat}", "bad")


def _students_version(item: Item) -> Exercise:
    """The exercise, with this student's numbers if it has several versions."""
    chapter = _course().chapter(item["chapter"])
    _, exercise = _course().find(item["name"], chapter)
    if not (isinstance(exercise, Problem) and exercise.write):
        return exercise
    draws_to_skip = item["draws"][_version_index(item)]
    draws = draws_for(exercise, _contents()["name"])
    numbers = next(islice(draws, draws_to_skip, None))
    return exercise.write(*numbers)


def _without_choices(problem: Problem) -> Problem:
    kept = {part: value for part, value in problem.parts().items() if not problem.choices_for(part)}
    # A mistake that also changes a choice is dropped: naming it would give that choice away.
    mistakes = [
        mistake for mistake in problem.mistakes if settled(mistake.wrong).keys() <= kept.keys()
    ]
    return replace(problem, answer=kept, mistakes=mistakes, from_counts=None)
