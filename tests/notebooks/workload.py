"""How long a chapter takes a beginner, by the rule in docs/writing.md. Run it to see each section."""

import re
import sys

from labkit.practice.definitions import Function, Problem, Written
from tests.chapters import COURSE, NAMES, cells_of

WORDS_A_MINUTE = 130
MINUTES = {
    "formula": 1, "cell": 0.5, "prediction": 1, "explorer": 3,
    "problem": 4, "function": 8, "written": 8, "question": 0.5, "card": 0.25,
    "stage of a case": 15,
}  # fmt: skip
PAUSE = re.compile(r"> \*\*End of sitting (\d)\.\*\*")
OFF_THE_PATH = ("Optional", "Further reading")


def timed_cells(name):
    """The sitting (None if it is off the main path), section and minutes of each cell."""
    sitting, section = 1, "Opening"
    for cell in cells_of(name):
        if cell.is_prose and (headings := re.findall(r"^## (.*)", cell.prose, re.MULTILINE)):
            section = headings[0]
        yield None if section.startswith(OFF_THE_PATH) else sitting, section, _minutes(name, cell)
        sitting += bool(cell.is_prose and PAUSE.match(cell.prose))


def sittings(name):
    """The minutes of each."""
    cells = [(sitting, minutes) for sitting, _, minutes in timed_cells(name) if sitting]
    return [sum(m for s, m in cells if s == sitting) for sitting in range(1, cells[-1][0] + 1)]


def without_exercises(name):
    """The minutes of the short path, which leaves out the quiz and the flashcards too."""
    return sum(
        minutes
        for cell, (sitting, _, minutes) in zip(cells_of(name), timed_cells(name), strict=True)
        if sitting
        and not (cell.setting("exercise") or cell.setting("prompt"))
        and not ("quiz(" in cell.source or "flashcards(" in cell.source)
    )


def stated_minutes(name):
    return 5 * round(sum(sittings(name)) / 5)


def _minutes(name, cell):
    chapter = COURSE.chapter(name)
    if cell.is_prose:
        words, formulas = re.subn(r"(\$\$.*?\$\$\s*)+", "", cell.prose, flags=re.DOTALL)
        return len(re.findall(r"\S*\w\S*", words)) / WORDS_A_MINUTE + formulas * MINUTES["formula"]
    if exercise := cell.setting("exercise"):
        kinds = {Function: "function", Problem: "problem", Written: "written"}
        return MINUTES[kinds[type(COURSE.find_any(exercise, chapter)[1])]]
    if "tags=" in cell.header or "start(" in cell.source:
        return 0
    calls = {
        "predict(": MINUTES["prediction"],
        "explore_": MINUTES["explorer"],
        "# Your working": MINUTES["stage of a case"],
        "quiz(": MINUTES["question"] * len(chapter.questions),
        "flashcards(": MINUTES["card"] * len(chapter.cards),
    }
    return MINUTES["cell"] + sum(extra for call, extra in calls.items() if call in cell.source)


if __name__ == "__main__":
    for name in [COURSE.chapter(which).name for which in sys.argv[1:]] or NAMES:
        print(f"{name}: about {stated_minutes(name)} minutes, {[*map(round, sittings(name))]}")
        sections = {}
        for sitting, section, minutes in timed_cells(name):
            sections[sitting, section] = sections.get((sitting, section), 0) + minutes
        for (sitting, section), minutes in sections.items() if sys.argv[1:] else ():
            print(f"  sitting {sitting or '-'} {minutes:5.1f}  {section}")
