"""A written question as homework: its points, and its cells in the handout.

Tags and cell ids do not survive Colab or an export. So the grader finds an answer by the fixed lines
below, which are part of the text. Handouts hold those lines, so they must not change.
"""

import ast
from dataclasses import replace

from labkit.display.text import counted
from labkit.practice.definitions import Written, paragraphs
from labkit.practice.points import rounded_points
from labkit_teach.homework.handout_files import HandoutCell

INTRODUCTION = "This is the written question `{name}`. A person will read and mark your answer."
LABEL = "**Your answer to `{name}`:**"
PLACEHOLDER = "Double-click here, and type your answer in place of this line."
# In a script the answer goes in a string, where apostrophes and line breaks need no care.
SCRIPT_PLACEHOLDER = "Type your answer in place of this line. Keep the quotes above and below."
SCRIPT_CELL = '{name} = r"""\n' + SCRIPT_PLACEHOLDER + '\n"""'


def worth(question: Written, points: float) -> Written:
    """The question with other points, and its rubric scaled to them."""
    if points == question.points:
        return question
    # The lines of a question that is worth nothing give no proportions, so they share equally.
    weights = question.rubric if question.points else dict.fromkeys(question.rubric, 1)
    rubric = {}
    weight_so_far = points_so_far = 0.0
    for line, weight in weights.items():
        # The running total is rounded, and not each line, so that the lines add up exactly.
        weight_so_far += weight
        running_total = rounded_points(points * weight_so_far / sum(weights.values()))
        rubric[line] = rounded_points(running_total - points_so_far)
        points_so_far = running_total
    return replace(question, points=points, rubric=rubric)


def cells_for_written(question: Written, heading: str, solved: bool) -> list[HandoutCell]:
    """Only a key has the rubric and the model answer."""
    name = question.name
    asked = "\n\n".join([heading, INTRODUCTION.format(name=name), paragraphs(question.prompt)])
    label = LABEL.format(name=name)
    if not solved:
        place = HandoutCell(
            "markdown", f"{label}\n\n{PLACEHOLDER}", name, SCRIPT_CELL.format(name=name)
        )
        return [HandoutCell("markdown", asked), place]
    rubric = [f"- {line} ({counted(points, 'point')})" for line, points in question.rubric.items()]
    return [
        HandoutCell("markdown", f"{asked}\n\n" + "\n".join(["The rubric:", "", *rubric])),
        HandoutCell("markdown", f"{label}\n\n{paragraphs(question.model_answer)}"),
    ]


def without_marking_guides(source: bytes) -> bytes:
    """One of our exercise files, without the rubric or the model answer of any question in it."""
    if b"Written(" not in source:
        return source
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "Written":
            node.keywords = [each for each in node.keywords if each.arg in ("name", "title")]
            for name, code in {"prompt": "''", "points": "0", "rubric": "{'': 0}"}.items():
                node.keywords.append(ast.keyword(name, ast.parse(code, mode="eval").body))
    return ast.unparse(tree).encode()
