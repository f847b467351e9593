"""What a learner has typed into a page, written into the chapter's notebook for a grader."""

import ast
import json
from collections.abc import Mapping, Sequence
from typing import Any

from labkit.practice.asking.problem_form import as_answer
from labkit.practice.definitions import Problem

NotebookCell = dict[str, Any]


def with_code_replaced(notebook_text: str, replacements: Sequence[tuple[str, str]]) -> str:
    """Each replacement is (the code that the chapter gives, the learner's code), from the top down.

    Code that has no place in this notebook is added at the end, so that nothing is lost.
    """
    notebook = json.loads(notebook_text)
    code_cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for given, typed in replacements:
        places = [place for place, cell in enumerate(code_cells) if given and given in _code(cell)]
        if places:
            cell = code_cells[places[0]]
            cell["source"] = _code(cell).replace(given, typed, 1)
            code_cells = code_cells[places[0] + 1 :]
        elif typed != given:
            notebook["cells"].append(_new_cell(typed, f"added-{len(notebook['cells'])}"))
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def answer_as_code(problem: Problem, boxes: Mapping[str, str]) -> str:
    """The text in a problem's boxes, as the code of its cell."""
    answer = as_answer(problem, dict(boxes))
    if not isinstance(answer, dict):
        return f"{problem.name} = {_as_code(answer)}"
    lines = [f"    {_as_code(part)}: {_as_code(value)}," for part, value in answer.items()]
    return "\n".join([problem.name + " = {", *lines, "}"])


def _as_code(value: Any) -> str:
    """Text stays in quotes, unless it is a plain number. The checker reads "1/8" as the page does."""
    if value is ...:
        return "..."
    if isinstance(value, list):
        return "[" + ", ".join(map(_as_code, value)) + "]"
    if _is_a_plain_number(value):
        return value
    return json.dumps(value, ensure_ascii=False)


def _is_a_plain_number(text: str) -> bool:
    try:
        number = ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return False
    return isinstance(number, int | float) and repr(number) == text


def _code(cell: NotebookCell) -> str:
    return "".join(cell["source"])


def _new_cell(code: str, cell_id: str) -> NotebookCell:
    empty: NotebookCell = {"metadata": {}, "execution_count": None, "outputs": []}
    return {"cell_type": "code", "id": cell_id, "source": code, **empty}
