"""What the name of a file or folder says about whose it is, where a person chose the name."""

import re

from labkit.practice.course import Course

TASK = r"(?:w|wk|week|hw|homework|lab|assignment|ch|chapter|ex|exercises?)"
# Words in a file's name that say what it is, and not whose.
NOT_A_NAME = re.compile(
    rf"(?<![^\W_])(?:(?:{TASK}|v|version|untitled|draft|try|attempt)[ _-]?\d*|final|copy|of|old|new"
    r"|backup|my|work|answers?|solutions?|submission|notebooks?|src|main|labkit-course)"
    r"(?![^\W_])|\(\d+\)"
)


def owner_hint(path: str, course: Course) -> str:
    """What is left of a name to say whose it is: "ann" from "Copy of week4_ann.ipynb"."""
    text = stem(path).casefold()
    for chapter in course.chapter_names():
        text = text.replace(chapter.casefold(), " ")
    words = re.split(r"[\s_/().-]+", NOT_A_NAME.sub(" ", text))
    return " ".join(words).strip()


def names_a_week(name: str) -> bool:
    return bool(re.fullmatch(rf"{TASK}[ _-]?\d+", name.lower()))


def stem(name: str) -> str:
    """The name without its ending, which may be a double one such as .ipynb.txt."""
    return re.sub(r"(?i)(\.(ipynb|py|tar))?\.\w+$", "", name)
