"""The outline of a course: its parts, their chapters, and what there is to do in each chapter."""

import re
from dataclasses import dataclass
from typing import Any

from labkit.lab.pages import START_PAGE
from labkit.practice.course import Chapter, Course
from labkit.practice.record.chapter_progress import question_item

CHAPTER_LINK = re.compile(r"\[(?:\d+\. )?(?P<title>.+)\]\((?P<name>\d\d_\w+)\.ipynb\)")


@dataclass(frozen=True)
class ListedChapter:
    name: str  # such as "04_roc_by_hand"
    title: str  # without the chapter's number
    question: str  # the question that the chapter answers

    @property
    def number(self) -> int:
        return int(self.name[:2])


@dataclass(frozen=True)
class CoursePart:
    title: str
    chapters: list[ListedChapter]


def parts_of(course: Course) -> list[CoursePart]:
    start_page = course.sources / f"{START_PAGE}.md"
    return parts_in(start_page.read_text("utf-8"), course.chapter_names())


def parts_in(start_page: str, chapter_names: list[str]) -> list[CoursePart]:
    """Each table of chapters is a part, named by the heading of its first column.

    Chapters that are in no table make a last part, so that every chapter is listed once.
    """
    parts = []
    unlisted = list(chapter_names)
    for table in re.findall(r"(?:^\|.*\n?)+", start_page, re.MULTILINE):
        headings, *rows = [_cells(line) for line in table.splitlines()]
        chapters = []
        for first_cell, *other_cells in rows:
            link = CHAPTER_LINK.search(first_cell)
            if link and link["name"] in unlisted:
                unlisted.remove(link["name"])
                question = other_cells[0] if other_cells else ""
                chapters.append(ListedChapter(link["name"], link["title"], question))
        if chapters:
            parts.append(CoursePart(_with_capital(headings[0]), chapters))
    if unlisted:
        chapters = [ListedChapter(name, _title_from(name), "") for name in unlisted]
        parts.append(CoursePart("More chapters", chapters))
    return parts


def things_to_do(course: Course) -> list[dict[str, Any]]:
    """Each chapter's exercises and questions, as `script/standing.ts` reads them."""
    return [_things_to_do_in(chapter) for chapter in course.chapters()]


def _things_to_do_in(chapter: Chapter) -> dict[str, Any]:
    exercises = [
        {
            "name": exercise.name,
            "label": chapter.label(exercise),
            "title": exercise.title,
            "points": exercise.points,
        }
        for exercise in chapter.exercises
    ]
    return {
        "name": chapter.name,
        "number": int(chapter.number),
        "exercises": exercises,
        "questions": [question_item(index) for index in range(len(chapter.questions))],
    }


def _cells(row: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", row.strip().strip("|"))
    return [cell.strip().replace(r"\|", "|") for cell in cells]


def _title_from(chapter_name: str) -> str:
    return _with_capital(chapter_name[3:].replace("_", " "))


def _with_capital(text: str) -> str:
    return text[:1].upper() + text[1:]
