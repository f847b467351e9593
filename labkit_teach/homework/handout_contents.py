"""`handout.json`: all that a student may know about each item. labkit/handout.py reads it."""

from collections.abc import Sequence
from typing import Any

from labkit.practice.checking.answer_form import form_of
from labkit.practice.checking.attempt import as_data
from labkit.practice.checking.written_choices import Letter, Options
from labkit.practice.definitions import Exercise, Function, Problem, paragraphs
from labkit_teach.homework.assignment import Assignment, Item
from labkit_teach.homework.homework import Homework
from labkit_teach.homework.written_questions import SCRIPT_PLACEHOLDER


def contents_of(homework: Homework) -> dict[str, Any]:
    assignment = homework.assignment
    items = []
    for index, item in enumerate(assignment.items):
        if item.name in homework.written:
            items.append({"name": item.name, "points": item.points, "stub": SCRIPT_PLACEHOLDER})
        else:
            items.append(_entry_for(item, homework.versions(index), assignment))
    return {"name": assignment.name, "items": items}


def may_be_diagnosed(item: Item, exercise: Exercise, assignment: Assignment) -> bool:
    """To diagnose an answer, the handout must carry the exercise, so it must be a public one."""
    if isinstance(exercise, Problem) and exercise.judged_together:
        return False  # with any number of tries, even "right" or "wrong" gives the answer away
    return assignment.check == "diagnose" and not item.own and not item.question


def _entry_for(item: Item, versions: Sequence[Exercise], assignment: Assignment) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": item.name, "points": item.points}
    exercise = versions[0]  # all the versions have the same form
    if may_be_diagnosed(item, exercise, assignment):
        entry["chapter"] = item.chapter
        entry["draws"] = item.draws
    if isinstance(exercise, Function):
        example = exercise.examples[0]
        entry["example"] = as_data(example)
        entry["result"] = as_data(exercise.reference(*example))
        entry["may_call"] = list(exercise.library.may_call)
        entry["rule"] = exercise.library.in_words
    else:
        entry["parts"] = _forms_of_parts(exercise)
        entry["prompts"] = [paragraphs(version.prompt) for version in versions]
    if item.question:
        entry["options"] = [_options_of(version) for version in versions]
    return entry


def _options_of(question: Exercise) -> Options:
    """Every letter knows the words of all the options, and not which of them is right."""
    assert isinstance(question, Problem)
    first_letter: Letter = question.choices_for("")[0]
    return first_letter.options


def _forms_of_parts(problem: Problem) -> dict[str, Any]:
    return {
        part: as_data(form_of(value, problem.choices_for(part)))
        for part, value in problem.parts().items()
    }
