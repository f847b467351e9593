"""Tie each decimal in a chapter's prose to its own sum or cell. docs/writing.md has the rule."""

import json
import math
import re
from dataclasses import dataclass
from itertools import chain, takewhile

from jupytext.cell_metadata import text_to_metadata

from labkit.display.figure import Figure
from labkit.practice.asking.predictions import Prediction
from tests.chapters import cells_of, notebook_of, results_of

DECIMAL = re.compile(
    r"(?P<roughly>\b(?i:about|near) )?"
    r"(?<![\w.])(?P<digits>\d+\.\d+)(?!\w|\.\d)(?P<percent>%| points)?"
)
WORKED_SUM = re.compile(
    r"(?<![\w.])(?P<sum>-?[\d(][\d.+*/() -]*)= ?"
    r"(?P<digits>-?\d+(\.\d+)?)(?!\w|\.\d| ?[+*/-] ?[\d(])(?P<percent>%| points)?"
)
# These make plain text and Python of the prose, in this order.
REWRITES = {
    r"\]\(https://\S+\)": "]",  # a DOI is no quantity
    r"(?i)exercises? \d+\.\d+|F_\{0\.\d\}": "",  # names, not quantities
    r"(?m)^- \[ \] .*": "",  # a prediction's wrong options are meant to be wrong
    r"(?m)^ *(>|-|\d+\.) ": "",  # a bullet is no minus sign
    r"\s+": " ",
    r"\$\$ \$\$(?=[=+]|\\times)": " ",  # a formula that goes on in the next line
    r"(?<=\d)(,|\{,\})(?=\d{3})": "",
    r"\*\*": "",
    r"\\times|×": "*",
    r"\\approx|≈": "=",
    r"\\%": "%",
    r"−": "-",
    r"\^": "**",
    r"\\sqrt\{([^{}]*)\}": r"(\1)**(1/2)",
    r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}": r"((\1)/(\2))",
    r"\\frac\{([^{}]*)\}\{([^{}]*)\}": r"((\1)/(\2))",  # and one that held fractions
}


@dataclass(frozen=True)
class Code:
    source: str
    output: str = ""  # with the words of its figure
    label: str = ""

    @property
    def text(self):
        return f"{self.source} {self.output}"


@dataclass(frozen=True)
class Prose:
    text: str
    cites: str = ""  # labels of distant code cells, between spaces
    given: str = ""  # numbers that the author chose, or sums on them, between spaces
    line: int = 0


def read_chapter(name):
    """The chapter's cells. Headers come from the source, as the notebook does not keep them."""
    saved = json.loads(notebook_of(name).read_bytes())["cells"]
    built = (cell for cell in saved if cell["cell_type"] == "code")
    results = iter(results_of(name))
    cells = []
    for cell in cells_of(name):
        _, header = text_to_metadata(cell.header.removeprefix("# %%"), allow_title=True)
        if not cell.is_prose:
            output = f"{output_of(next(built))} {words_of(next(results))}"
            cells.append(Code(cell.source, output, header.get("label", "")))
        elif "prompt" in header:
            cells.append(Prose(""))  # written from its exercise, and tested with it
        else:
            cites, given = header.get("cites", ""), header.get("given", "")
            cells.append(Prose(cell.prose, cites, given, cell.line))
    return cells


def output_of(built_cell):
    outputs = built_cell["outputs"]
    if "predict(" in "".join(built_cell["source"]):  # its options vouch for nothing
        return ""
    return " ".join("".join(out.get("text") or out["data"]["text/plain"]) for out in outputs)


def words_of(result):
    """What a cell shows that its saved text lacks: a figure, or what a prediction holds back."""
    if isinstance(result, Prediction):
        shown = (figure_text(each) or str(each) for each in result.outcome.results)
        return " ".join(shown)
    return figure_text(result)


def figure_text(result):
    """Leave out the inside of a plot, whose axes would vouch for any round number."""
    if not isinstance(result, Figure):
        return ""
    return re.sub(r"(?s)<svg.*?</svg>|<[^>]+>", " ", result.html())


def problems(cells):
    """Every fault in a chapter's numbers, with the line of its cell."""
    return [
        f"line {cell.line}: {problem}"
        for index, cell in enumerate(cells)
        if isinstance(cell, Prose)
        for problem in problems_at(cells, index)
    ]


def problems_at(cells, index):
    return wrong_numbers(cells, index) + unused_sources(cells, cells[index])


def wrong_numbers(cells, index):
    """The wrong sums in one prose cell, and the decimals that nothing backs."""
    prose = cells[index]
    declared = list(chain(*declared_sources(cells, prose).values()))
    sections = re.split(r"(?m)^#+ ", prose.text)
    wrong = []
    for position, section in enumerate(sections):
        nearby = []
        if position == 0:
            nearby += [cell.text for cell in leading_code(reversed(cells[:index]))]
        if position == len(sections) - 1:
            # The reader has not yet seen the output of the cells below.
            nearby += [cell.source for cell in leading_code(cells[index + 1 :])]
        wrong += wrong_in_section(plain(section), declared + values_in(nearby))
    return wrong


def wrong_in_section(text, values):
    known = list(values)
    wrong = []
    for worked in WORKED_SUM.finditer(text):
        result = evaluate(worked["sum"])
        if result is None:
            continue
        if is_rounding(worked, result):
            known.append(abs(value_of(worked)))
        else:
            wrong.append(f"{worked[0]} is wrong: it comes to {result:.6g}")
    for number in DECIMAL.finditer(text):
        if not is_backed(number, known):
            wrong.append(f"{number[0]} is not from a sum, a nearby cell, `cites` or `given`")
    return wrong


def unused_sources(cells, prose):
    """A source that backs nothing is stale or misspelt, and could only vouch for a slip."""
    numbers = list(DECIMAL.finditer(plain(prose.text)))
    return [
        f"{source} in the header backs no decimal"
        for source, values in declared_sources(cells, prose).items()
        if not any(is_backed(number, values) for number in numbers)
    ]


def declared_sources(cells, prose):
    """The values of each entry in the cell's `cites` and `given`."""
    code = [cell for cell in cells if isinstance(cell, Code)]
    cited = {
        label: values_in(cell.text for cell in code if cell.label == label)
        for label in prose.cites.split()
    }
    return cited | {given: [eval(given)] for given in prose.given.split()}


def values_in(texts):
    return [value_of(number) for text in texts for number in DECIMAL.finditer(text)]


def plain(text):
    for pattern, replacement in REWRITES.items():
        text = re.sub(pattern, replacement, text)
    return text


def leading_code(cells):
    return list(takewhile(lambda cell: isinstance(cell, Code), cells))


def evaluate(text):
    """The value of the arithmetic that ends the text, or None if there is none."""
    for start in re.finditer(r"(?<![\d.])-?[\d(]", text):
        ending = text[start.start() :]
        has_operator = re.search(r"[\d)] ?[+*/-]", ending)
        looks_like_a_call = re.search(r"[\d)] ?\(", ending)  # as in "chapter 3 (1 - 0.2) = 0.8"
        if has_operator and not looks_like_a_call:
            try:
                return eval(ending)  # WORKED_SUM lets through only digits, brackets and operators
            except SyntaxError:
                continue
    return None


def value_of(number):
    return float(number["digits"]) / (100 if number["percent"] else 1)


def places_of(number):
    return len(number["digits"].partition(".")[2]) + (2 if number["percent"] else 0)


def is_rounding(number, value):
    return abs(value_of(number) - value) <= 0.5001 * 10 ** -places_of(number)


def is_backed(number, values):
    # Most tables hold something that rounds to any given tenth, so a tenth must be exact.
    if places_of(number) == 1 and not number["roughly"]:
        return any(math.isclose(value_of(number), value) for value in values)
    return any(is_rounding(number, value) for value in values)
