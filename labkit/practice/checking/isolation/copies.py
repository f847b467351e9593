"""Copy what a learner's code uses from its notebook, so that a trial cannot change the original."""

import builtins
import contextlib
import io
import pickle
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from labkit.practice.checking.attempt import names_used_by
from labkit.practice.checking.isolation.stand_in import StandIn

# The libraries that are for calculating. A trial gets a stand-in for anything from any other.
CALCULATING = {
    "abc", "array", "bisect", "builtins", "cmath", "collections", "contextlib", "copy", "copyreg",
    "dataclasses", "datetime", "decimal", "enum", "fractions", "functools", "heapq", "itertools",
    "json", "math", "numbers", "operator", "random", "re", "statistics", "string", "typing",
    "numpy", "pandas", "scipy", "sklearn", "labkit.metrics", "labkit.samples",
}  # fmt: skip
Variables = dict[str, Any]


class Copier:
    """Makes a new copy of one notebook for each trial."""

    def __init__(self, notebook: Variables) -> None:
        self._notebook = notebook
        self._snapshots: dict[int, _Snapshot] = {}  # by the id of the value; made only once
        # These two belong to the latest trial. Their keys are the ids of the originals.
        self._variables: dict[int, Variables] = {}
        self._functions: dict[int, FunctionType] = {}
        self._builtins = {
            name: value if _only_calculates(value) else StandIn()
            for name, value in vars(builtins).items()
        }
        self._builtins |= {"__import__": self._import, "input": StandIn(), "breakpoint": StandIn()}

    def variables_for(self, code: CodeType) -> Variables:
        """Begin a new trial, and return the global variables to run this code with."""
        self._variables, self._functions = {}, {}
        return self._copy_variables(self._notebook, code)

    def copy(self, value: Any) -> Any:
        """The value as the latest trial sees it."""
        if isinstance(value, ModuleType):
            if value is not builtins and _is_for_calculating(value.__name__):
                return value
            return _OtherModule(value, self.copy)
        if isinstance(value, FunctionType) and self._is_the_learners(value):
            return self._copy_function(value)
        if not _only_calculates(value):
            return StandIn()
        if isinstance(value, FunctionType | type):
            return value
        if id(value) not in self._snapshots:
            self._snapshots[id(value)] = _Snapshot(value)
        return self._snapshots[id(value)].restore(self.copy)

    def _is_the_learners(self, function: FunctionType) -> bool:
        """Is it written in the notebook, or in a file beside it?"""
        if function.__globals__ is self._notebook:
            return True
        return Path(function.__code__.co_filename).parent == Path.cwd()

    def _copy_variables(self, originals: Variables, code: CodeType) -> Variables:
        """Only the variables that the code names are copied, since a notebook may hold a lot."""
        empty = {"__name__": originals.get("__name__"), "__builtins__": self._builtins}
        variables = self._variables.setdefault(id(originals), empty)
        for name in names_used_by(code) & originals.keys():
            if name not in variables:
                variables[name] = None  # so that a function which calls itself is copied once
                variables[name] = self.copy(originals[name])
        return variables

    def _copy_function(self, original: FunctionType) -> FunctionType:
        """The same code, which sees copies of all that the original sees."""
        if id(original) in self._functions:
            return self._functions[id(original)]
        variables = self._copy_variables(original.__globals__, original.__code__)
        original_cells = original.__closure__ or ()  # the variables of an outer function
        cells = tuple(CellType() for _ in original_cells)
        function = FunctionType(original.__code__, variables, closure=cells)
        self._functions[id(original)] = function
        for cell, original_cell in zip(cells, original_cells, strict=True):
            with contextlib.suppress(ValueError):  # the outer function never set this variable
                cell.cell_contents = self.copy(original_cell.cell_contents)
        if original.__defaults__:
            function.__defaults__ = tuple(map(self.copy, original.__defaults__))
        if original.__kwdefaults__:
            function.__kwdefaults__ = self._copy_each(original.__kwdefaults__)
        vars(function).update(self._copy_each(vars(original)))
        return function

    def _copy_each(self, values: Variables) -> Variables:
        return {name: self.copy(value) for name, value in values.items()}

    def _import(self, *arguments: Any, **options: Any) -> Any:
        return self.copy(__import__(*arguments, **options))


class _OtherModule:
    """A module such as `sys`: its constants can be read, and its functions do nothing."""

    def __init__(self, module: ModuleType, copy: Callable[[Any], Any]) -> None:
        self._module, self._copy = module, copy

    def __getattr__(self, name: str) -> Any:
        return self._copy(getattr(self._module, name))


class _Snapshot:
    """A value as a pickle. Whatever in it is not plain data, such as an open file, is kept apart."""

    def __init__(self, value: object) -> None:
        self.value = value  # kept, so that no other value can take its id
        self.kept_apart: list[object] = []
        self.pickled = io.BytesIO()
        pickler = _Pickler(self.pickled, self.kept_apart)
        try:
            pickler.dump(value)
        except Exception:  # such as a generator, which cannot be copied
            self.pickled.truncate(0)

    def restore(self, copy: Callable[[Any], Any]) -> Any:
        file = io.BytesIO(self.pickled.getvalue())
        try:
            return _Unpickler(file, lambda index: copy(self.kept_apart[index])).load()
        except Exception:
            return StandIn()


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, kept_apart: list[object]) -> None:
        super().__init__(file)
        self.kept_apart = kept_apart

    def persistent_id(self, value: object) -> int | None:
        if _only_calculates(value) and not isinstance(value, FunctionType | ModuleType):
            return None
        self.kept_apart.append(value)
        return len(self.kept_apart) - 1


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, part_at: Callable[[int], Any]) -> None:
        super().__init__(file)
        self.part_at = part_at

    def persistent_load(self, index: int) -> Any:
        return self.part_at(index)


def _only_calculates(value: object) -> bool:
    """Does this function, class or other value come from a library that is for calculating?"""
    if isinstance(value, MethodType):
        value = value.__self__
    module = getattr(value, "__module__", None) or type(value).__module__
    return _is_for_calculating(str(module))


@cache
def _is_for_calculating(module: str) -> bool:
    name = module.removeprefix("_")  # `_operator` is the compiled part of `operator`
    return any(f"{name}.".startswith(f"{library}.") for library in CALCULATING)
