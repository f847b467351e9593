"""A chapter as a live page: its code is run once here, and the page carries what came out."""

import ast
import contextlib
import hashlib
import html
import json
import re
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from labkit import profiles
from labkit.display.figure import as_output
from labkit.display.prose import fenced
from labkit.page.capture import Capture
from labkit.page.server import PageServer
from labkit.page.turns import Data
from labkit.page.workspace import VIEW_MODULES, code_before, module_called_by
from labkit.practice.asking.exercise_cells import prompt_cell
from labkit.practice.asking.predictions import Prediction
from labkit.practice.asking.quizzes import Quiz
from labkit.practice.asking.tasks import Task
from labkit.practice.course import Chapter, Course, course_in
from labkit.practice.definitions import Function, Written
from labkit.practice.record.session import SESSION
from labkit.practice.review.progress_table import Score
from labkit_teach.building import set_up_cells, sources
from labkit_teach.installation import copy_into
from labkit_teach.site.prepared import SAID, prediction_data, quiz_data, written_replies

# A sentence that starts with these words is about a notebook's cells or menus. A page leaves it out.
ONLY_IN_A_NOTEBOOK = re.compile(r" ?In[\s>]+a[\s>]+notebook,.*?\.(?=\s|\Z)", re.DOTALL)
PREDICT = re.compile(r"^> \*\*Predict\.\*\*.*(?:\n>.*)*\Z", re.MULTILINE)
REVIEW = """\
# Review

You keep what you recall on another day. This page takes about five minutes. It asks what is due from
the chapters that you have worked on: their flashcards, the quiz questions that you missed, and new
numbers for the problems that went wrong.
"""


@dataclass
class LivePage:
    """`markdown` holds a marker for each piece of HTML in `inserts`.

    The pieces are put in after MkDocs has run. So it cannot alter them, and the search index holds
    no results or answers.
    """

    markdown: str
    inserts: dict[str, str]

    def with_inserts(self, page_html: str) -> str:
        for marker, piece in self.inserts.items():
            page_html = page_html.replace(marker, piece, 1)
        return page_html


def live_page(course_folder: Path, name: str) -> LivePage:
    """Run a chapter or a page. This changes the session, so call it in a process of its own."""
    course = course_in(course_folder)
    if name in course.chapter_names():
        cells = sources.without_reveals(sources.read(course.chapter(name))).cells
    else:
        cells = sources.read_page(course, name).cells
    return _written(course, name, cells)


def review_page() -> LivePage:
    """What is due depends on the learner, so this page's one cell runs when it is opened."""
    code = "from labkit import review\n\nreview()"
    cell = {"id": "review", "kind": "at once", "code": code, "output": {}}
    place = '<div class="cell" data-cell="review"><div class="output"></div></div>'
    marker = _marker(0)
    return LivePage(
        f"{REVIEW}\n{marker}\n", {marker: place + _data_element("review", [cell], [], [])}
    )


def _written(course: Course, name: str, cells: list[Any]) -> LivePage:
    profiles.activate(profiles.PROFILES["local"])
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), Capture():
        # The chapter's `start` looks for its course in the working folder.
        copy_into(Path(folder), course.exercise_files() | course.source_files())
        SESSION.course = course
        SESSION.chapter = SESSION.last_asked_about = None
        writer = PageWriter(name, PageServer(name))
        for cell in cells:
            writer.add(cell)
        writer.parts.append(writer.insert("<div data-my-work></div>"))
        return writer.finished()


@dataclass
class PageWriter:
    name: str
    server: PageServer
    parts: list[str] = field(default_factory=list)  # of the Markdown
    inserts: dict[str, str] = field(default_factory=dict)
    cells: list[Data] = field(default_factory=list)
    predictions: list[Data] = field(default_factory=list)
    quiz: list[Data] = field(default_factory=list)
    above: list[str] = field(default_factory=list)  # the code that has run so far

    def add(self, cell: Any) -> None:
        is_the_check_for_labkit = "setup" in cell.metadata.get("tags", ())
        if is_the_check_for_labkit or "prompt" in cell.metadata:
            return
        if cell.cell_type == "markdown":
            self.parts.append(ONLY_IN_A_NOTEBOOK.sub("", cell.source).strip())
        elif "exercise" in cell.metadata:
            chapter, exercise = SESSION.course.find_any(cell.metadata.exercise, SESSION.chapter)
            if isinstance(exercise, Written):
                self._add_written(chapter, exercise)
            else:
                self._add_exercise(Task(chapter, exercise))
        elif self._module_called_last(cell.source).startswith("labkit.practice"):
            self._add_staged(cell.source)
        else:
            self._add_code(cell.source)

    def finished(self) -> LivePage:
        data = self.insert(_data_element(self.name, self.cells, self.predictions, self.quiz))
        return LivePage("\n\n".join([*self.parts, data]) + "\n", self.inserts)

    def insert(self, piece: str) -> str:
        """The marker to write in the Markdown, in place of this piece of HTML."""
        marker = _marker(len(self.inserts))
        self.inserts[marker] = piece
        return marker

    def _module_called_last(self, code: str) -> str:
        statements = ast.parse(code).body
        if not statements:
            return ""
        return module_called_by(statements[-1], self.server.workspace.variables)

    def _add_code(self, code: str) -> None:
        """Code that teaches is shown. Code that only sets up or draws something is folded away."""
        statements = ast.parse(code).body
        only_draws = len(statements) == 1 and self._module_called_last(code).startswith(
            VIEW_MODULES
        )
        cell_id = self._new_id(code)
        output = self.server.run(cell_id, code, self.above)
        if output.pop("failed"):
            error = self.server.workspace.results[len(self.above)].error
            raise ValueError(f"A cell of {self.name} fails:\n{code}\n{error}")
        self.above.append(code)

        shown = self.insert(f'<div class="output">{output.pop("html")}</div>')
        listing = _block("div", 'class="code"', fenced(code, "python"))
        if code.startswith(set_up_cells.TITLE):
            title = code.partition("\n")[0].removeprefix("# @title ")
            inside = [_folded(title, listing), shown]
        elif only_draws:
            inside = [shown, _folded("Code", listing)]
        else:
            inside = [listing, shown]
        attributes = f'class="cell" data-cell="{cell_id}"'
        # The parameters choose between Colab and a phone, so a web page has no use for them.
        if code.startswith(f"{set_up_cells.TITLE}parameters"):
            attributes += ' hidden="hidden"'
        self.parts.append(_block("div", attributes, *inside))
        kind = "code" if statements else "blank"  # a cell of comments is there to be typed in
        output.pop("files")  # these are offered when the learner's own run has made them
        self.cells.append({"id": cell_id, "kind": kind, "code": code, "output": output})

    def _new_id(self, code: str) -> str:
        """It depends on the code and not on its place, so typed work outlasts a new release."""
        digest = hashlib.sha256(code.encode()).hexdigest()[:8]
        copies_above = sum(cell["code"] == code for cell in self.cells)
        return f"code-{digest}-{copies_above}"

    def _add_staged(self, code: str) -> None:
        """A call such as `predict(...)` or `quiz()`. The page shows its result, and not the call."""
        call = ast.parse(code).body[-1]
        question = self._take_the_question()
        if lead_in := code_before(call, code):
            self._add_code(lead_in)
        result = self.server.workspace.run(ast.unparse(call), self.above)
        if result.error:
            raise ValueError(f"A cell of {self.name} fails:\n{code}\n{result.error}")
        if isinstance(staged := result.value, Prediction):
            self.predictions.append(prediction_data(staged))
            attributes = f'class="prediction" data-prediction="{staged.name}"'
            self.parts.append(_block("section", attributes, question, self._place_for_turns()))
        elif isinstance(staged, Quiz):
            self.quiz = quiz_data(staged)
            self.parts.append(self.insert("<div data-quiz></div>"))
        elif isinstance(staged, Score):
            self.parts.append(self.insert(f'<div data-progress="{self.name}"></div>'))
        else:
            shown = result.html if staged is None else as_output(staged)
            self.parts += [question, self.insert(f'<div class="output">{shown}</div>')]

    def _take_the_question(self) -> str:
        """Take a closing "> **Predict.**" from the prose above, to show it beside its answer."""
        found = PREDICT.search(self.parts[-1])
        if not found:
            return ""
        self.parts[-1] = self.parts[-1][: found.start()]
        return re.sub(r"^> ?", "", found.group(), flags=re.MULTILINE)

    def _place_for_turns(self) -> str:
        return self.insert('<div class="output"></div>')

    def _add_exercise(self, task: Task) -> None:
        exercise = task.exercise
        heading, _, prompt = prompt_cell(task.chapter, exercise).partition("\n\n")
        state = self.insert(f'<span data-state-of="{task.name}"></span>')
        cell: Data = {"id": task.name, "output": {}}
        if isinstance(exercise, Function):
            cell |= {"kind": "function", "code": exercise.stub(), "hasHints": bool(exercise.hints)}
            inside = [_block("div", 'class="code"', fenced(exercise.stub(), "python"))]
            self.above.append(exercise.stub())
        else:
            turn = self.server.problem(task.name)
            cell |= {"kind": "problem", "code": "", "turn": turn, "canBeDealt": task.can_be_dealt}
            inside = []
        self.cells.append(cell)
        attributes = (
            f'class="exercise" id="exercise-{task.name}" '
            f'data-exercise="{task.name}" data-cell="{task.name}"'
        )
        output = self._place_for_turns()
        self.parts.append(_block("section", attributes, heading, state, prompt, *inside, output))

    def _add_written(self, chapter: Chapter, question: Written) -> None:
        heading, _, prompt = prompt_cell(chapter, question).partition("\n\n")
        name, replies = question.name, written_replies(question)
        self.cells.append(
            {"id": name, "kind": "written", "code": "", "output": {}, "replies": replies}
        )
        attributes = (
            f'class="exercise" id="exercise-{name}" data-written="{name}" data-cell="{name}"'
        )
        self.parts.append(_block("section", attributes, heading, prompt, self._place_for_turns()))


def _marker(number: int) -> str:
    return f'<div data-insert="{number}"></div>'


def _data_element(page: str, cells: list[Data], predictions: list[Data], quiz: list[Data]) -> str:
    """What the page's script starts from: PageData, in script/blocks/data.ts."""
    data = {"page": page, "cells": cells, "predictions": predictions, "quiz": quiz}
    text = json.dumps(data | {"said": SAID}, ensure_ascii=False, separators=(",", ":"))
    # Nothing inside the data may end the element, or start a comment.
    text = text.replace("</", "<\\/").replace("<!--", "\\u003c!--")
    return f'<script type="application/json" id="live-page">{text}</script>'


def _block(tag: str, attributes: str, *markdown: str) -> str:
    return "\n\n".join([f'<{tag} {attributes} markdown="1">', *markdown, f"</{tag}>"])


def _folded(title: str, markdown: str) -> str:
    summary = f"<summary>{html.escape(title)}</summary>"
    return _block("details", 'class="folded-code"', summary, markdown)
