"""One cell of code from a handed-in file, and what its run numbers tell about the student's kernel."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

CHECKED = re.compile(r"""\bcheck\( *["']?(\d+\.\d+|\w+)\b(?![#.])""")
DEFINED = re.compile(r"^ ?(?:def +(\w+)|(\w+) *[:=])", re.MULTILINE)
STARTED = re.compile(r"""\bstart\( *["'](\d\d)""")
BEGUN = re.compile(r"""^begin\( *["']([\w-]+)""", re.MULTILINE)  # in a handout
LINE_OF_CODE = re.compile(r"^ ?(def +\w+ *\(|\w+(\[.+\]|: *\S+)? *=)", re.MULTILINE)
FENCED = re.compile(r"^ *```.*\n(?P<inside>(?s:.*?))^ *```[ \t]*$", re.MULTILINE)
LONGEST_TEXT_READ = 20_000  # characters. A longer cell is an essay or a pasted picture


@dataclass(frozen=True)
class SavedOutput:
    """What a cell showed when the student last ran it. It earns nothing, but it may raise a doubt."""

    text: str = ""
    ran_cleanly: bool = False  # the cell was run, and no error was saved
    passed: tuple[str, ...] = ()  # the exercises that `check` called correct
    passed_but_for_choices: tuple[str, ...] = ()  # a handout's `check` does not judge choices
    shown_to: str = ""  # the ID that a handout greeted


@dataclass(frozen=True)
class CodeCell:
    source: str
    run_number: int | None = None  # its place in the order that the student ran the cells
    output: SavedOutput = SavedOutput()
    is_text: bool = False  # it is Markdown, raw or commented out, so a kernel would not run it


def code_in_text(text: str) -> list[CodeCell]:
    """A cell for this text if it may have been a code cell once, and otherwise none.

    Code between fences is a quotation, as in our own prompts, unless it is all that there is.
    """
    if len(text) > LONGEST_TEXT_READ:
        return []
    whole = FENCED.fullmatch(text.strip())
    code = whole["inside"] if whole else FENCED.sub("", text)
    return [CodeCell(code, is_text=True)] if LINE_OF_CODE.search(code) else []


def without_comments(code: str) -> str:
    return re.sub(r"(?m)^[ \t]*#.*", "", code)


def run_numbers(cells: Sequence[CodeCell]) -> list[int]:
    return [cell.run_number for cell in cells if cell.run_number is not None]


def has_unseen_runs(cells: Sequence[CodeCell]) -> bool:
    """May the student's kernel have run something that the run numbers do not show?

    A number is missing if a cell was run again or deleted. Numbers repeat after a restart.
    """
    numbers = sorted(run_numbers(cells))
    if not numbers:
        return True
    if numbers[0] == numbers[-1] == 1:  # a program wrote this file, and no kernel numbered it
        return False
    return numbers != list(range(1, len(numbers) + 1))
