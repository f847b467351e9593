"""The form that a typed answer must have. The checker and a handout both use these rules.

None of the checks needs the right answer, which a handout may not hold.
"""

from collections.abc import Collection, Sequence
from typing import Any

from labkit.display.text import as_number
from labkit.practice.checking.attempt import BLANK, Result
from labkit.practice.checking.matching import by_part, same_by_hand
from labkit.practice.definitions import parts_of

Parts = dict[str, Any]  # values by the name of their part. A single value has the name ""
PartForm = dict[str, Any]  # {"choices": [...]}, or {"kind": "number", "list" or "anything"}

KEEP_THE_FORM = "Keep the form of the stub, and replace each `...`."


def read_parts(result: Result, names: Collection[str]) -> Parts | None:
    """The parts in `attempt_value`'s result, or None if the answer has not kept the stub's form."""
    if "error" in result:
        return None
    answer = result["value"]
    if _is_blank(answer):
        return {}
    is_single_value = "" in names
    typed = parts_of(answer) if is_single_value else by_part(answer, names)
    if not typed or any(name not in names for name in typed):
        return None
    return typed


def blank_parts(typed: Parts, names: Collection[str]) -> list[str]:
    """The names of the parts that are missing, or still hold the stub's `...`."""
    return [name for name in names if _is_blank(typed.get(name))]


def form_of(expected: Any, choices: Sequence[Any]) -> PartForm:
    """The form of a part that has this right value and, perhaps, these choices."""
    if choices:
        return {"choices": choices}
    if isinstance(expected, list):
        return {"kind": "list"}
    if isinstance(expected, bool | str | set):
        return {"kind": "anything"}
    return {"kind": "number"}


def has_form(value: Any, form: PartForm) -> bool:
    if "choices" in form:
        return is_a_choice(value, form["choices"])
    if form["kind"] == "list":
        return isinstance(value, list)
    if form["kind"] == "number":
        return as_number(value) is not None
    return True


def is_a_choice(value: Any, choices: Sequence[Any]) -> bool:
    return any(same_by_hand(value, choice) for choice in choices)


def list_of_choices(choices: Sequence[Any]) -> str:
    """The choices in Markdown, each as a learner would type it."""
    listed = ", ".join(f"`{choice!r}`" for choice in choices)
    return listed.replace("'", '"')


def _is_blank(value: Any) -> bool:
    return value in (None, BLANK)
