"""The side navigation: what a learner needs comes first, and the guides are folded away."""

from collections.abc import Collection
from typing import Any

from labkit.lab.pages import START_PAGE, reading_order
from labkit.practice.course import Course
from labkit_teach.site.outline import parts_of

OWN_PAGES = {"Start": "index.md", "Review": "review.md", "Your work": "your_work.md"}
TEACHING_PAGE = "teaching.md"
# Every other guide is for teachers and authors.
LEARNERS_GUIDES = [
    f"guides/{name}.md" for name in ("learning", "lab", "colab", "termux", "report", "api", "data")
]
FOR_LEARNERS = "Guides"
FOR_TEACHERS = "Teachers and authors"


def navigation(course: Course, files: Collection[str]) -> list[Any]:
    """MkDocs's `nav` setting, for a site that has these files."""
    chapters = course.chapter_names()
    names = [name for name in reading_order(course) if name != START_PAGE]
    first_chapter = names.index(chapters[0])

    sections: dict[str, list[Any]] = {}
    sections["Before you begin"] = [f"{name}.md" for name in names[:first_chapter]]
    for part in parts_of(course):
        links = [{f"{one.number}. {one.title}": f"{one.name}.md"} for one in part.chapters]
        sections.setdefault(part.title, []).extend(links)
    sections["Reference"] = [f"{name}.md" for name in names[first_chapter:] if name not in chapters]
    sections[FOR_LEARNERS] = [file for file in LEARNERS_GUIDES if file in files]
    for_teachers = sorted(file for file in files if is_for_teachers(file))
    sections[FOR_TEACHERS] = sorted(for_teachers, key=lambda file: file != TEACHING_PAGE)

    own_pages = [{title: file} for title, file in OWN_PAGES.items() if file in files]
    return own_pages + [{title: pages} for title, pages in sections.items() if pages]


def is_for_teachers(file: str) -> bool:
    if file == TEACHING_PAGE:
        return True
    return file.startswith("guides/") and file.endswith(".md") and file not in LEARNERS_GUIDES
