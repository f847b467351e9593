"""Cut cells into top-level statements, so that a fault costs one statement and no more."""

import ast
import contextlib
import re
import textwrap
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from labkit.practice.course import Chapter
from labkit_teach.grading.collect.code_cells import DEFINED, CodeCell
from labkit_teach.grading.collect.names_used import names_read, names_updated, names_written

WRAPPERS = ("time", "timeit", "capture", "prun")  # cell magics whose body is a cell in its turn
BLOCK_START = re.compile(r"\n(?=[^\s)\]}#])(?!(?:else|elif|except|finally)\b)")
MAGIC_WITHOUT_PERCENT = re.compile(r"(pip|conda|cd|ls|mkdir|run|load_ext) [^=\n]*(==\S+)?\s*")
UNFINISHED = ("never closed", "unterminated triple", "EOF")
MOST_JOINED = 100  # unindented lines inside one bracket or string, in a cell that does not parse
MOST_BROKEN = 50  # in one cell, past which it is not Python at all
FAULTS = (SyntaxError, ValueError, RecursionError, MemoryError)
ANY_NAME = "*"  # what a star import writes


@dataclass(frozen=True, eq=False)
class Statement:
    source: str  # as Python
    text: str  # as the student laid it out
    writes: frozenset[str]  # names that it binds or may alter
    reads: frozenset[str] = frozenset()
    updates: frozenset[str] = frozenset()  # names that it changes again each time that it is run
    syntax_error: str = ""
    is_stub: bool = False
    cell: int = 0  # its cell's index

    @property
    def is_function(self) -> bool:
        return self.source.startswith("def ")

    @property
    def is_import(self) -> bool:
        return self.source.startswith(("import ", "from "))


def split(cells: Iterable[CodeCell]) -> list[Statement]:
    """The statements in order, without any untouched stub that would undo an answer above it."""
    statements: list[Statement] = []
    written: set[str] = set()
    for index, cell in enumerate(cells):
        if cell.is_text:
            continue
        for statement in _split_cell(cell.source):
            if not (statement.is_stub and statement.writes <= written):
                statements.append(replace(statement, cell=index))
            if not statement.syntax_error:
                written |= statement.writes
    return statements


def in_text(cells: Iterable[CodeCell]) -> list[Statement]:
    """The statements that `split` leaves out because their cells are text, and not code."""
    statements = []
    for index, cell in enumerate(cells):
        if cell.is_text:
            for statement in _split_cell(cell.source):
                if statement.writes and not (statement.syntax_error or statement.is_stub):
                    statements.append(replace(statement, cell=index))
    return statements


def only_stubs(cells: Sequence[CodeCell], chapter: Chapter) -> bool:
    """Is every exercise still as it was handed out?"""
    names = {exercise.name for exercise in chapter.exercises}
    stubs: set[str] = set()
    for statement in [*split(cells), *in_text(cells)]:
        gives_check_an_answer = re.match(r"check\([^)]*,", statement.source)
        if statement.is_stub:
            stubs |= statement.writes
        elif statement.writes & {*names, ANY_NAME} or gives_check_an_answer:
            return False
    return names <= stubs


def needed(statements: Sequence[Statement], names: Iterable[str]) -> set[Statement]:
    """The statements that these names visibly depend on."""
    writers = defaultdict(list)
    for statement in statements:
        for name in statement.writes:
            writers[name].append(statement)
    found: set[Statement] = set()
    wanted = [*names, ANY_NAME]
    while wanted:
        for statement in writers.pop(wanted.pop(), ()):
            if statement not in found:
                found.add(statement)
                wanted += statement.reads
    return found


def inputs_of(statements: Sequence[Statement], name: str) -> list[Statement]:
    """Like `needed`, in order, but a name that a cell sets for itself needs no other cell."""
    places = {statement: place for place, statement in enumerate(statements)}
    writers = defaultdict(list)
    for statement in statements:
        for written in statement.writes:
            writers[written].append(statement)
    found = set(writers[name])
    unread = list(found)
    while unread:
        reader = unread.pop()
        for wanted in reader.reads:
            above = [s for s in writers[wanted] if places[s] < places[reader]]
            in_its_cell = [s for s in above if s.cell == reader.cell]
            is_set_in_its_cell = any(wanted not in s.reads for s in in_its_cell)
            # A function looks its names up only when it is called.
            is_local = is_set_in_its_cell and not reader.is_function
            new = set(in_its_cell if is_local else writers[wanted]) - found
            found |= new
            unread += new
    return [statement for statement in statements if statement in found]


def _split_cell(source: str) -> list[Statement]:
    warnings.filterwarnings("ignore", module="<unknown>")  # about students' escapes and the like
    if MAGIC_WITHOUT_PERCENT.fullmatch(source):
        source = f"%{source}"
    source = re.sub(r"\A(\s*\n)+", "", source)
    # Colab's IPython takes the first line's indentation off each line that has it. Later ones
    # take off only what all the lines share.
    indent = source[: len(source) - len(source.lstrip(" \t"))]
    as_in_colab = re.sub(f"(?m)^{indent}", "", source)
    for reading in dict.fromkeys([source, as_in_colab]):
        try:
            return _parse(reading)
        except FAULTS:
            continue
    return list(_salvage(as_in_colab))


def _salvage(source: str) -> Iterator[Statement]:
    """Parse a block at a time, which passes over the broken ones."""
    blocks = BLOCK_START.split(textwrap.dedent(source))
    start = broken = 0
    while start < len(blocks) and broken < MOST_BROKEN:
        try:
            statements, blocks_used = _parse_first(blocks[start : start + MOST_JOINED])
        except FAULTS as error:
            text = blocks[start]
            names = frozenset(function or variable for function, variable in DEFINED.findall(text))
            yield Statement(text, text, names, syntax_error=_describe(error))
            start += 1
            broken += 1
        else:
            yield from statements
            start += blocks_used


def _parse_first(blocks: Sequence[str]) -> tuple[list[Statement], int]:
    """Parse the first block, with as many more as it takes to finish it. Also say how many."""
    errors = []
    for count in range(1, len(blocks) + 1):
        try:
            return _parse("\n".join(blocks[:count])), count
        except FAULTS as error:
            errors.append(error)
            ends_with_a_decorator = blocks[count - 1].startswith("@")
            if not (ends_with_a_decorator or any(sign in str(error) for sign in UNFINISHED)):
                break
    raise errors[0]


def _describe(error: Exception) -> str:
    if not isinstance(error, SyntaxError):
        return f"SyntaxError: {error}"
    message = re.sub(r" \(detected at line \d+\)| on line \d+", "", error.msg)
    line = (error.text or "").strip()[:100]
    return f"{type(error).__name__}: {message}" + (f" (at: {line})" if line else "")


def _parse(source: str) -> list[Statement]:
    """Python as it is, and anything else as IPython translates it."""
    try:
        tree = ast.parse(source)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        source = TransformerManager().transform_cell(source)  # type: ignore[no-untyped-call]
        tree = ast.parse(source)
    lines = source.split("\n")
    statements: list[Statement] = []
    for node in tree.body:
        match node:
            case ast.Expr(ast.Name() | ast.Constant()):
                pass  # it only shows a value
            case ast.Expr(
                ast.Call(
                    ast.Attribute(attr="run_cell_magic"),
                    [ast.Constant(name), _, ast.Constant(str(body))],
                )
            ) if name in WRAPPERS:
                statements += _split_cell(body)
            case _:
                statements.append(_statement(node, lines, above=statements))
    return statements


def _statement(node: ast.stmt, lines: Sequence[str], above: Sequence[Statement]) -> Statement:
    first_line = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
    text = "\n".join(lines[first_line - 1 : node.end_lineno])
    code: ast.AST = node
    if "run_line_magic" in text and not isinstance(node, ast.FunctionDef | ast.ClassDef):
        code = ast.Module([node, *_timed_code(node)], type_ignores=[])
    writes, fault = frozenset(names_written(code)), ""
    if _returns_outside_a_function(node):
        fault = f"SyntaxError: 'return' outside function (at: {text.splitlines()[-1].strip()})"
        functions = [statement for statement in above if statement.is_function]
        if functions:  # the `return` was meant for the nearest one
            writes = functions[-1].writes
    reads, updates = frozenset(names_read(code)), frozenset(names_updated(code))
    return Statement(ast.unparse(node), text, writes, reads, updates, fault, _is_stub(node))


def _timed_code(node: ast.stmt) -> Iterator[ast.stmt]:
    """The code in lines such as `%time total = 3`, which IPython has turned into strings."""
    for inner in ast.walk(node):
        match inner:
            case ast.Call(
                ast.Attribute(attr="run_line_magic"),
                [ast.Constant("time"), ast.Constant(str(code))],
            ):
                with contextlib.suppress(*FAULTS):
                    yield from ast.parse(code).body


def _returns_outside_a_function(node: ast.AST) -> bool:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.expr):
        return False
    inner = ast.iter_child_nodes(node)
    return isinstance(node, ast.Return) or any(map(_returns_outside_a_function, inner))


def _is_stub(node: ast.AST) -> bool:
    match node:
        case ast.FunctionDef(body=[*docstring, ast.Return(ast.Constant(value))]):
            only_words = all(ast.unparse(line).startswith(("'", '"')) for line in docstring)
            return value is ... and only_words
        case ast.Assign(targets=[ast.Name()], value=value):
            parts = value.values if isinstance(value, ast.Dict) and value.values else [value]
            return all(isinstance(part, ast.Constant) and part.value is ... for part in parts)
    return False
