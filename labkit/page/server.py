"""Answers the requests of one page. Each public method of `PageServer` is one kind of request."""

import json
import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from labkit.display.dialogue import SKIP, Conversation
from labkit.display.explorer import Explorer
from labkit.display.figure import as_output
from labkit.display.prose import Note
from labkit.display.text import counted
from labkit.display.view import AlreadyShown, View
from labkit.page import exercises
from labkit.page.capture import MOST_CHARACTERS, Capture
from labkit.page.explorers import PageExplorer
from labkit.page.notebook import answer_as_code, with_code_replaced
from labkit.page.turns import Data, PageDialogue
from labkit.page.workspace import CellResult, Workspace
from labkit.practice.asking.predictions import GUESS, predict
from labkit.practice.asking.problem_form import HINT, as_answer
from labkit.practice.asking.retries import with_unused_seed
from labkit.practice.asking.tasks import Task
from labkit.practice.definitions import Problem, Written
from labkit.practice.points import total_points
from labkit.practice.record.log import RECORD
from labkit.practice.record.session import SESSION
from labkit.writing import write_whole


class PageServer:
    """`cell` names a cell of the page, `code` is its code, and `above` is that of the cells above."""

    def __init__(self, page: str) -> None:
        if page in SESSION.course.chapter_names():
            SESSION.begin(SESSION.course, page)
        if SESSION.course.data.is_dir() and not Path("data").exists():
            shutil.copytree(SESSION.course.data, "data")  # a chapter opens `data/NAME`
        # The page keeps the record. Python works on a copy, in a folder of its own.
        self.record_folder = tempfile.TemporaryDirectory()
        os.environ["LABKIT_HOME"] = self.record_folder.name
        self.workspace = Workspace()
        self.explorers: dict[str, PageExplorer] = {}  # by cell
        self.dialogues: dict[str, PageDialogue] = {}  # by cell, or by a problem's name

    def answer(self, request_text: str) -> str:
        """A request brings the learner's record if it needs it. The answer has the lines to add."""
        request = json.loads(request_text)
        record = request["record"]
        write_whole(RECORD.folder / "record.jsonl", "".join(f"{line}\n" for line in record))
        with Capture():
            result = getattr(self, request["method"])(**request["arguments"])
        known = set(record)
        new_lines = [line for line in RECORD.lines() if line not in known]
        return json.dumps({"result": result, "newLines": new_lines})

    def run(self, cell: str, code: str, above: Sequence[str]) -> Data:
        result = self.workspace.run(code, above)
        self.explorers.pop(cell, None)
        self.dialogues.pop(cell, None)
        output = _printed_by(result)
        value = result.value
        if result.error:
            output["html"] += Note(result.error, "bad").html()
        elif isinstance(value, Explorer):
            self.explorers[cell] = PageExplorer(value)
            output["explorer"] = self.explorers[cell].data()
        elif isinstance(value, Conversation):
            self.dialogues[cell] = PageDialogue(value.dialogue())
            output["turn"] = self.dialogues[cell].data()
        else:
            output["html"] += _value_as_html(value)
        return output

    def move(
        self, cell: str, code: str, above: Sequence[str], texts: dict[str, str], button: str | None
    ) -> Data:
        """Move the explorer that a cell ends in. If the cell fails, return its output instead."""
        if cell not in self.explorers:
            output = self.run(cell, code, above)
            if cell not in self.explorers:
                return output
        self.explorers[cell].move(texts, button)
        return {"explorer": self.explorers[cell].data()}

    def reply(self, cell: str, code: str, above: Sequence[str], reply: object) -> Data:
        """Reply to the dialogue that a cell ends in."""
        if cell not in self.dialogues:
            return self.run(cell, code, above)
        self.dialogues[cell].send(reply)
        return {"turn": self.dialogues[cell].data()}

    def problem(self, name: str, reply: object = None) -> Data:
        """Reply to a worked problem, and return its next turn."""
        if name not in self.dialogues:
            self.dialogues[name] = PageDialogue(exercises.work_on(Task.named(name)))
        self.dialogues[name].send(reply)
        return self.dialogues[name].data()

    def new_numbers(self, name: str) -> Data:
        task = with_unused_seed(Task.named(name))
        return {"name": task.name, "turn": self.problem(task.name)}

    def check(self, name: str, code: str, above: Sequence[str]) -> Data:
        """Run the code of a function, and check it."""
        result = self.workspace.run(code, above)
        output = _printed_by(result)
        output["html"] += _value_as_html(result.value)
        output["html"] += exercises.feedback_on_function(Task.named(name), result).html()
        return output

    def help(self, name: str, action: str) -> str:
        """The next hint for a function, or its solution."""
        task = Task.named(name)
        note = task.next_hint() if action == HINT else task.solution()
        return note.html()

    def guess(self, name: str, guess: str) -> str:
        """Record a number that was predicted, and return the verdict on it."""
        prediction = predict(name)
        assert isinstance(prediction, Conversation)
        held = PageDialogue(prediction.dialogue())
        held.send({GUESS: guess})
        held.send(SKIP)  # the page has shown the answer, so an unreadable guess gets no second try
        return held.turn.shown[0].html()

    def notebook(self, notebook: str, cells: Sequence[Data]) -> Data:
        """Check each answer as it stands, and write all that was typed into the notebook.

        Each cell has its `given` code, its `code` now, and for an exercise its `name` and `boxes`.
        A written question has its `name` and `words`.
        """
        replacements, above = [], list[str]()
        tasks, right = [], []
        for cell in cells:
            given, code = cell["given"], cell["code"]
            if "words" in cell:
                _, question = SESSION.course.find_any(cell["name"], SESSION.chapter)
                assert isinstance(question, Written)
                given, code = question.stub(), question.as_code(cell["words"])
            elif "name" in cell:
                task = Task.named(cell["name"])
                tasks.append(task)
                if isinstance(task.exercise, Problem):
                    verdict = task.check(as_answer(task.exercise, cell["boxes"]))
                    given = task.exercise.stub()
                    code = f"{code}\n\n{answer_as_code(task.exercise, cell['boxes'])}".lstrip()
                else:
                    verdict = exercises.check_function(task, self.workspace.run(code, above))
                if verdict:
                    right.append(task)
            replacements.append((given, code))
            if cell["isSeenBelow"]:
                above.append(cell["code"])
        return {
            "notebook": with_code_replaced(notebook, replacements),
            "html": _marks(right, tasks).html(),
        }


def _printed_by(result: CellResult) -> Data:
    return {"html": result.html, "files": list(result.files), "failed": bool(result.error)}


def _value_as_html(value: Any) -> str:
    if value is None or isinstance(value, AlreadyShown):
        return ""
    if isinstance(value, View):
        return as_output(value)
    return as_output(repr(value)[:MOST_CHARACTERS])


def _marks(right: Sequence[Task], tasks: Sequence[Task]) -> Note:
    if not tasks:
        return Note("Your notebook holds the code as it stands on this page.", "good")
    earned = total_points(task.exercise.points for task in right)
    possible = total_points(task.exercise.points for task in tasks)
    text = (
        f"Your notebook has **{len(right)} of {counted(len(tasks), 'exercise')} right, for "
        f"{earned} of {possible} points**. Each answer was checked again just now."
    )
    if others := [task.label for task in tasks if task not in right]:
        text += (
            f"\n\nNot right yet: {', '.join(others)}. A grader gives part of the points to an "
            "answer that is partly right."
        )
    return Note(f"{text}\n\nThe quiz, and problems with new numbers, are not in the notebook.")
