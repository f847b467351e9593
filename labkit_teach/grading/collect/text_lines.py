"""A notebook or a script as lines of text, without the marks that make a line a comment or a string.

A student's words then read the same in a Markdown cell, in a code cell and in any export.
"""

import ast
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from labkit.display.markdown import NOTEBOOK_DOLLAR
from labkit_teach.grading.collect.entries import Entry
from labkit_teach.grading.collect.reading import is_a_notebook, read_cells, read_text
from labkit_teach.grading.collect.scripts import COLAB_NOTE, FROM_COLAB
from labkit_teach.grading.collect.statements import FAULTS
from labkit_teach.grading.limits import Limits

# What the percent format, nbconvert, Jupytext and Colab put between cells.
CELL_MARKER = re.compile(rf"# %%.*|# In\[[\d ]+\]:|# [+-]|{re.escape(COLAB_NOTE.strip())}")
COMMENT_MARK = re.compile(r"^\s*#(?!#) ?")  # "##" begins a heading, in one of Colab's strings
OPENING_QUOTES = re.compile(r"""^\s*(\w+\s*=\s*|print)?\(?[rf]?("{3}|'{3})""")
CLOSING_QUOTES = re.compile(r"""("{3}|'{3})\)?\s*$""")
WHOLE_STRING = re.compile(r"""\s*(?:\w+\s*=\s*|print)?\(?(?P<string>r?["'].*["'])\)?\s*""")
GIVEN_A_STRING = re.compile(r"""(?P<name>\w+)\s*=\s*\(?[rf]?["']""")
PASTED_PICTURE = re.compile(r"!\[[^\]\n]{0,200}\]\((?:data|attachment):[^)]*\)")
IN_PLACE_OF_A_PICTURE = "[a picture, which only the student's own file shows]"


class TextLine(NamedTuple):
    text: str
    is_markdown: bool = False  # it is known to be from a notebook's text cell
    variable: str = ""  # the name that this line gives a string to


def text_lines(entry: Entry, limits: Limits) -> list[TextLine]:
    """No lines if the file is neither a notebook nor a script. It may raise Unreadable."""
    if not read_cells(entry, limits):
        return []
    text = read_text(entry, limits)
    if is_a_notebook(text):
        return list(_notebook_lines(text))
    if FROM_COLAB.search(text):
        text = text.replace(r"\"", '"')
    return list(_code_lines(text))


def _notebook_lines(text: str) -> Iterator[TextLine]:
    for cell in json.loads(text)["cells"]:
        try:
            source = "".join(cell.get("source") or "")
        except TypeError:  # this cell is damaged
            continue
        if cell.get("cell_type") == "code":
            yield from _code_lines(source)
        else:
            yield from (TextLine(line, is_markdown=True) for line in _lines_of(source))
        yield TextLine("")


def _code_lines(code: str) -> Iterator[TextLine]:
    for line in _lines_of(code):
        if CELL_MARKER.fullmatch(line.rstrip()):
            yield TextLine("")
            continue
        given = GIVEN_A_STRING.match(line)
        for text in _without_marks(line).split("\n"):
            yield TextLine(text, variable=given["name"] if given else "")


def _without_marks(line: str) -> str:
    if COMMENT_MARK.match(line):
        line = COMMENT_MARK.sub("", line)
    elif whole := WHOLE_STRING.fullmatch(line):
        try:
            value = ast.literal_eval(whole["string"])
        except (*FAULTS, TypeError):  # such as 'It's a miss', which is shown as it was typed
            value = None
        is_quoted_speech = line.startswith(('"', "'")) and not OPENING_QUOTES.match(line)
        if isinstance(value, str) and not is_quoted_speech:
            return value
    return CLOSING_QUOTES.sub("", OPENING_QUOTES.sub("", line))


def _lines_of(text: str) -> list[str]:
    text = PASTED_PICTURE.sub(IN_PLACE_OF_A_PICTURE, text)
    return text.replace(NOTEBOOK_DOLLAR, "$").splitlines()
