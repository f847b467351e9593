"""What a teacher needs to know of a chapter, read from the prose that its learners see.

Nothing is read from the exercises. Even the name of a `Mistake` can give an answer away.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from labkit.practice.asking.reveals import reveals_of
from labkit.practice.course import Chapter, Course
from labkit_teach.building import sources
from labkit_teach.site.live_page import ONLY_IN_A_NOTEBOOK, PREDICT
from labkit_teach.site.outline import ListedChapter

SECTION_HEADING = re.compile(r"^## +(.+)", re.MULTILINE)
BULLET_LIST = re.compile(r"^[-*+] .*(?:\n+(?:[-*+] |  ).*|\n[^\n#].*)*", re.MULTILINE)
TIME = re.compile(r"\ballow\s+(?:about\s+)?(\d+)\s+minutes", re.IGNORECASE)
MISTAKES_HEADING = "common mistakes"


@dataclass(frozen=True)
class RoomQuestion:
    """A prediction, without its answer."""

    name: str
    section: str
    text: str
    options: Sequence[str]  # none, if the answer is a number


@dataclass(frozen=True)
class Lesson:
    """The texts are Markdown, and are empty if the chapter does not have them."""

    chapter: ListedChapter
    minutes: int | None
    objectives: str
    mistakes: str
    predictions: list[RoomQuestion]


def lesson_of(course: Course, listed: ListedChapter) -> Lesson:
    chapter = course.chapter(listed.name)
    cells = sources.without_reveals(sources.read(chapter)).cells
    cells = [cell for cell in cells if "prompt" not in cell.metadata]
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = _for_another_page(cell.source, chapter)

    prose = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    opening, *pieces = SECTION_HEADING.split(prose)
    headings = [heading.strip().lower() for heading in pieces[::2]]
    sections = dict(zip(headings, pieces[1::2], strict=True))
    time = TIME.search(opening)
    return Lesson(
        listed,
        minutes=int(time[1]) if time else None,
        objectives=_first_list_in(opening),
        mistakes=_first_list_in(sections.get(MISTAKES_HEADING, "")),
        predictions=_predictions_in(cells, chapter),
    )


def _for_another_page(markdown: str, chapter: Chapter) -> str:
    """A link to a heading of the chapter must now name the chapter too."""
    markdown = ONLY_IN_A_NOTEBOOK.sub("", markdown).strip()
    return markdown.replace("](#", f"]({chapter.name}.md#")


def _first_list_in(markdown: str) -> str:
    found = BULLET_LIST.search(markdown)
    return found.group() if found else ""


def _predictions_in(cells: list[sources.Notebook], chapter: Chapter) -> list[RoomQuestion]:
    reveals = reveals_of(chapter)
    predictions = []
    section, question = "", ""
    for cell in cells:
        if cell.cell_type == "markdown":
            for heading in SECTION_HEADING.findall(cell.source):
                section = heading.strip()
            question = _closing_question(cell.source)
        elif cell.cell_type == "code":
            for name in sources.PREDICT_CALL.findall(cell.source):
                predictions.append(RoomQuestion(name, section, question, reveals[name].options))
                question = ""
    return predictions


def _closing_question(markdown: str) -> str:
    """The words of a closing "> **Predict.**", on one line."""
    found = PREDICT.search(markdown)
    if not found:
        return ""
    lines = [line.removeprefix(">").strip() for line in found.group().splitlines()]
    return " ".join(lines).removeprefix("**Predict.**").strip()
