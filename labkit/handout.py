"""What a homework handout calls. Each handout carries its own copy of this, beside `handout.json`.

That file holds prompts and the forms of answers. Only a handout that diagnoses also carries
exercises, and then only public ones.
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
from labkit.display.text import as_number
from labkit.display.view import in_notebook, show
from labkit.practice.checking.attempt import BLANK, attempt_function, attempt_value
from labkit.practice.checking.evaluating import CASE_SECONDS, evaluate
from labkit.practice.checking.judge_functions import brief
from labkit.practice.checking.matching import by_part, same_by_hand, same_result
from labkit.practice.course import Course
from labkit.practice.dealing.student_numbers import draws_for, place_for, tidy_id
from labkit.practice.definitions import Exercise, Problem, parts_of, settled

CONTENTS = Path(__file__).with_name("handout.json")
EXERCISES = Path(__file__).with_name("handout_course")
NO_ID = "**Type your ID** between the quotes of `student`, near the top. Then run everything again."
HOW_TO = (
    "> In a terminal: edit this file, save it, and run it again. `--check` shows only feedback."
)
Item = dict[str, Any]


@dataclass
class _Sitting:
    namespace: dict[str, Any] = field(default_factory=dict)

    @property
    def student(self) -> str:
        """Read afresh each time, so that what is shown is always for the ID that will be marked."""
        return tidy_id(self.namespace.get("student", ""))


@dataclass(frozen=True)
class Form:
    """What can be said of an answer without knowing the right one."""

    state: str  # "blank", "to mend" or "filled in"
    advice: str = ""


_SITTING = _Sitting()


def begin(name: str) -> None:
    """Open the handout. As a plain script, this also presents the rest of the file."""
    if not CONTENTS.exists() or _contents()["name"] != name:
        raise RuntimeError("Another labkit is loaded. Restart the kernel, and run from the top.")
    caller = sys._getframe(1)
    _SITTING.namespace = caller.f_globals
    if not in_notebook() and caller.f_globals.get("__file__") == caller.f_code.co_filename:
        script.present_and_exit(caller, profiles.active(), HOW_TO)
    if student := _SITTING.student:
        show(Note(f"These are the numbers for **{student}**. Is that your ID?", "good"))
    else:
        show(Note(NO_ID, "bad"))


def ask(name: str) -> None:
    """Show a problem with your own numbers."""
    item = _item(name)
    show(Note(item["prompts"][_place(item)], "none") if _SITTING.student else Note(NO_ID, "bad"))


def check(name: str) -> None:
    """Say as much about an answer as this assignment allows."""
    item = _item(getattr(name, "__name__", name))
    form = _form(item)
    if "parts" in item and not _SITTING.student:
        show(Note(NO_ID, "bad"))
    elif form.state == "blank":
        show(Note("**Not answered.** Replace each `...`, then run this again."))
    elif "chapter" in item and not _is_all_choices(item):
        show(_diagnosis(item, form))
    elif form.state == "to mend":
        show(Note(f"**Not ready.** {form.advice}", "bad"))
    else:
        unknown = "Whether it is right is for the marking to say."
        show(Note(f"**Filled in.** {form.advice} {unknown}", "help"))


def summary() -> None:
    """What will be marked, and what is still blank."""
    items, student = _contents()["items"], _SITTING.student
    states = [_form(item).state for item in items]
    columns = {
        "": [f"{number} {item['name']}" for number, item in enumerate(items, 1)],
        "answer": states,
        "worth": [item["points"] for item in items],
    }
    show(table(columns, title=f"{_contents()['name']}: {sum(columns['worth'])} points"))
    left = [str(number) for number, state in enumerate(states, 1) if state != "filled in"]
    if not student:
        show(Note(NO_ID, "bad"))
    elif left:
        show(Note(f"Your ID is **{student}**. Still to finish: {', '.join(left)}."))
    else:
        show(Note(f"Your ID is **{student}**, and nothing is blank. Save, and hand it in.", "good"))


@cache
def _contents() -> dict[str, Any]:
    return json.loads(CONTENTS.read_bytes())


@cache
def _course() -> Course:
    return Course(EXERCISES)


def _item(name: str) -> Item:
    for number, item in enumerate(_contents()["items"], 1):
        if str(name) in (item["name"], str(number)):
            return item
    raise ValueError(f"Nothing in this assignment is called {name!r}.")


def _place(item: Item) -> int:
    return place_for(_SITTING.student, _contents()["name"], item["name"], len(item["prompts"]))


def _answer(item: Item) -> Any:
    return _SITTING.namespace.get(item["name"], ...)


def _is_all_choices(item: Item) -> bool:
    return "parts" in item and all("choices" in form for form in item["parts"].values())


def _form(item: Item) -> Form:
    return _form_of_typed(item) if "parts" in item else _form_of_function(item)


def _form_of_function(item: Item) -> Form:
    """Tried on the example in its prompt, and on nothing else."""
    runs = attempt_function(_answer(item), [item["example"]], item["may_call"], CASE_SECONDS)
    results = [result for run in runs for result in run]
    if results[0].get("value") == BLANK:
        return Form("blank")
    if borrowed := [result["borrowed"] for result in results if "borrowed" in result]:
        return Form("to mend", f"It calls `{borrowed[0]}`. {item['rule']}")
    if any(same_result(result.get("value"), item["result"], 5e-5) for result in results):
        return Form("filled in", "It gives the prompt's example.")
    first = results[0]
    did = f"{first['error']}: {first['detail']}" if "error" in first else brief(first.get("value"))
    return Form("to mend", f"On the prompt's example, it gives this.\n\n{fenced(did)}")


def _typed_parts(item: Item) -> dict[str, Any]:
    value = attempt_value(_answer(item)).get("value")
    return parts_of(value) if "" in item["parts"] else by_part(value, item["parts"])


def _form_of_typed(item: Item) -> Form:
    typed = _typed_parts(item)
    if _answer(item) is not ... and not typed.keys() & item["parts"].keys():
        return Form("to mend", "Keep the form of the stub, and replace each `...`.")
    blank = [part for part in item["parts"] if typed.get(part) in (None, BLANK)]
    if len(blank) == len(item["parts"]):
        return Form("blank")
    for part, form in item["parts"].items():
        if advice := "is still blank" if part in blank else _misfit(typed[part], form):
            return Form("to mend", f"`{part or item['name']}` {advice}.")
    return Form("filled in")


def _misfit(value: Any, form: dict[str, Any]) -> str:
    if choices := form.get("choices"):
        fits = any(same_by_hand(value, choice) for choice in choices)
        listed = ", ".join(f"`{choice!r}`".replace("'", '"') for choice in choices)
        return "" if fits else f"must be one of {listed}"
    if form["kind"] == "number":
        return "" if as_number(value) is not None else 'must be a number, like 0.125 or "12.5%"'
    return "must be a list" if form["kind"] == "list" and not isinstance(value, list) else ""


def _own_version(item: Item) -> Exercise:
    exercise = _course().find(item["name"], _course().chapter(item["chapter"]))[1]
    if not (isinstance(exercise, Problem) and exercise.write):
        return exercise
    draws = draws_for(exercise, _contents()["name"])
    return exercise.write(*next(islice(draws, item["draws"][_place(item)], None)))


def _diagnosis(item: Item, form: Form) -> Note:
    """Choices are left out of it, or they could be found by trying each."""
    exercise, answer, caveat = _own_version(item), _answer(item), ""
    if isinstance(exercise, Problem) and any(map(exercise.choices_for, exercise.parts())):
        sums = {p: value for p, value in exercise.parts().items() if not exercise.choices_for(p)}
        answer = {part: value for part, value in _typed_parts(item).items() if part in sums}
        # A mistake that also turns a choice would tell which way it goes.
        known = [m for m in exercise.mistakes if settled(m.wrong).keys() <= sums.keys()]
        exercise = replace(exercise, answer=sums, mistakes=known, from_counts=None)
        caveat = f"Choices are not checked until the marking. {form.advice}"
    verdict = evaluate(exercise, answer)
    if verdict:
        return Note(
            f"**✓ Right{' so far' if caveat else ''}.** {verdict.diagnosis} {caveat}", "good"
        )
    evidence = fenced(verdict.evidence) if verdict.evidence else ""
    return Note(f"**✗ Not yet.** {verdict.diagnosis}\n\n{evidence}\n\n{caveat}", "bad")
