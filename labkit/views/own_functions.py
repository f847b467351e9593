"""Save a learner's own functions as one Python file, which they can import anywhere."""

import ast
import dis
import inspect
import textwrap
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from labkit.display.prose import Note
from labkit.writing import write_whole

DOCSTRING = '"""My own functions for judging a classifier."""'


def save_functions(path: str | PathLike[str], functions: Sequence[Any]) -> Note:
    """Write the functions to a file, with the imports and the helper functions that they use.

    A function that is not written yet is left out. A file that you have edited is never replaced.
    """
    file = Path(path).expanduser()
    if not all(isinstance(function, FunctionType) for function in functions):
        raise TypeError("Give the functions themselves, with no quotes and no brackets after them.")
    written = [function for function in functions if not _is_a_stub(function)]
    if not written:
        return Note(
            "Nothing is saved yet. Write at least one of the functions, and run this again."
        )
    if file.exists() and not _is_as_we_saved_it(file):
        return Note(
            f"`{file}` holds changes of your own, so it was left alone. Give another name.", "bad"
        )

    module = _Contents()
    for function in written:
        module.add_function(function.__name__, function)
    write_whole(file, _with_checksum(module.code()))

    sentences = [f"Saved in `{file}`: {_listed(list(module.functions))}."]
    if waiting := [function.__name__ for function in functions if function not in written]:
        sentences.append(f"Not written yet: {_listed(waiting)}.")
    if module.missing:
        sentences.append(
            f"The file lacks {_listed(sorted(module.missing))}, which your code uses. Define that "
            "inside the function, or pass it as an argument. Then save again."
        )
    return Note("\n\n".join(sentences), "bad" if module.missing else "good")


@dataclass
class _Contents:
    """What the file will hold."""

    imports: set[str] = field(default_factory=set)
    constants: set[str] = field(default_factory=set)
    functions: dict[str, str] = field(default_factory=dict)  # the code of each, by its name
    missing: set[str] = field(default_factory=set)  # variables that cannot be saved, such as data

    def add_function(self, name: str, function: FunctionType) -> None:
        if name in self.functions:
            return
        self.functions[name] = _source(function)
        variables = function.__globals__
        # Compile the code again, to include the names in its annotations and default values.
        for used in _global_names(compile(self.functions[name], name, "exec")):
            if used in variables:
                self._add_variable(used, variables[used], variables)

    def _add_variable(self, name: str, value: Any, notebook: dict[str, Any]) -> None:
        if isinstance(value, ModuleType):
            self.imports.add(f"import {_renamed(value.__name__, name)}")
        elif isinstance(value, FunctionType) and value.__globals__ is notebook:
            self.add_function(name, value)
        elif value is None or type(value) in (bool, int, str):
            self.constants.add(f"{name} = {value!r}")
        elif type(value) is float:
            self.constants.add(f'{name} = float("{value!r}")')  # this form can hold infinity
        elif _can_be_imported(value, notebook):
            self.imports.add(f"from {value.__module__} import {_renamed(value.__name__, name)}")
        else:
            self.missing.add(name)

    def code(self) -> str:
        top = [DOCSTRING, "\n".join(sorted(self.imports)), "\n".join(sorted(self.constants))]
        heading = "\n\n".join(part for part in top if part)
        return "\n\n\n".join([heading, *self.functions.values()]) + "\n"


def _source(function: FunctionType) -> str:
    try:
        return textwrap.dedent(inspect.getsource(function)).rstrip()
    except OSError:
        raise ValueError(
            f"Python no longer has the code of {function.__name__}. Run its definition again."
        ) from None


def _is_a_stub(function: FunctionType) -> bool:
    """Whether its body is just `return ...`, after any docstring."""
    definition = ast.parse(_source(function)).body[0]
    if not isinstance(definition, ast.FunctionDef):
        return False
    start = 0 if ast.get_docstring(definition) is None else 1
    return [ast.unparse(statement) for statement in definition.body[start:]] == ["return ..."]


def _global_names(code: CodeType) -> Iterator[str]:
    """The names that this code looks up outside itself, including those of its inner functions."""
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)


def _can_be_imported(value: Any, notebook: dict[str, Any]) -> bool:
    home = getattr(value, "__module__", None)
    return hasattr(value, "__name__") and home not in (None, notebook.get("__name__"))


def _renamed(original: str, name: str) -> str:
    return name if original == name else f"{original} as {name}"


def _with_checksum(code: str) -> str:
    checksum = zlib.crc32(code.encode())
    return f"# Saved by labkit ({checksum:08x}). Once you edit this file, it is never replaced.\n{code}"


def _is_as_we_saved_it(file: Path) -> bool:
    content = file.read_text("utf-8", errors="replace")
    _, _, code = content.partition("\n")
    return content == _with_checksum(code)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
