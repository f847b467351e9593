"""Read the predictions that Weka writes. They look like this, with commas or with spaces:

inst#,actual,predicted,error,distribution,
1,1:yes,2:no,+,0.12,*0.88
"""

import re
from collections.abc import Sequence

from labkit.report.read.names import quoted

FIRST_HEADINGS = ["inst#", "actual", "predicted", "error"]
DISTRIBUTION = "distribution"
NUMBERED = re.compile(r"(\d+):(.+)")


def is_weka_header(header: list[str]) -> bool:
    return header[: len(FIRST_HEADINGS)] == FIRST_HEADINGS


def with_error_cell(row: list[str]) -> list[str]:
    """Put back the empty `error` cell of a correct prediction, which spaces cannot show."""
    index = FIRST_HEADINGS.index("error")
    if len(row) > index and row[index] == "+":
        return row
    return [*row[:index], "", *row[index:]]


def fill_headings(header: list[str]) -> list[str]:
    """Only the first class's probability has a heading. Call the next `distribution 2`, and so on."""
    names = list(header)
    if is_weka_header(header) and DISTRIBUTION in header:
        first = header.index(DISTRIBUTION)
        for index in range(first + 1, len(header)):
            if header[index].strip():
                break
            names[index] = f"{DISTRIBUTION} {index - first + 1}"
    return names


def probability_columns(header: list[str]) -> list[str]:
    """The columns of the classes' probabilities, in the order of the classes' numbers."""
    if not is_weka_header(header):
        return []
    return [name for name in header if name.startswith(DISTRIBUTION)]


def unquoted(label: str) -> str:
    """Weka writes a label with a space as 2:'not spam' in one column, and 2:not spam in the next."""
    return re.sub(r"^(\d+:)'(.*)'$", r"\1\2", label)


def numbers_and_names(classes: Sequence[str]) -> list[tuple[int, str]]:
    """Split each class, such as 1:yes, into (1, "yes"). Empty if these are not Weka's classes."""
    numbers, names = [], []
    for label in classes:
        match = NUMBERED.fullmatch(label)
        if not match:
            return []
        numbers.append(match[1])
        names.append(match[2])
    if len(set(numbers)) < len(classes) or len(set(names)) < len(classes):
        return []
    return [(int(number), name) for number, name in zip(numbers, names, strict=True)]


def check_score(name: str, classes: Sequence[str]) -> None:
    """Refuse `distribution` as a score when class 1, whose probability it holds, is negative."""
    if name == DISTRIBUTION and numbers_and_names(classes) and classes[0].startswith("1:"):
        raise ValueError(
            f"`{DISTRIBUTION}` is the probability of {quoted(classes[0])}, but the positive class "
            f"is {quoted(classes[1])}. Use --probability {DISTRIBUTION} in place of --score."
        )
