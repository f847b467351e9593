"""Cut cells into top-level statements, so that a fault costs one statement and no more."""

import ast
import re
import textwrap
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from labkit.practice.course import Chapter
from labkit_teach.grading.collect.code_cells import DEFINED, CodeCell

WRAPPERS = ("time", "timeit", "capture", "prun")  # cell magics whose body is a cell in its turn
BLOCK_START = re.compile(r"\n(?=[^\s)\]}#])(?!(?:else|elif|except|finally)\b)")
MAGIC_WITHOUT_PERCENT = re.compile(r"(pip|conda|cd|ls|mkdir|run|load_ext) [^=\n]*(==\S+)?\s*")
UNFINISHED = ("never closed", "unterminated triple", "EOF")
MOST_JOINED = 100  # unindented lines inside one bracket or string, in a cell that does not parse
MOST_BROKEN = 50  # in one cell, past which it is not Python at all
FAULTS = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True, eq=False)
class Statement:
    source: str  # as Python
    text: str  # as the student laid it out
    writes: frozenset[str]  # names that it binds or may alter
    reads: frozenset[str] = frozenset()
    syntax_error: str = ""
    is_stub: bool = False
    cell: int = 0


def split(cells: Iterable[CodeCell]) -> list[Statement]:
    """The statements in order, without any untouched stub that would undo an answer above it."""
    statements: list[Statement] = []
    written: set[str] = set()
    warnings.filterwarnings("ignore", module="<unknown>")  # about students' escapes and the like
    for index, cell in enumerate(cells):
        for statement in _split_cell(cell.source):
            if not (statement.is_stub and statement.writes <= written):
                statements.append(replace(statement, cell=index))
            if not statement.syntax_error:
                written |= statement.writes
    return statements


def only_stubs(cells: Iterable[CodeCell], chapter: Chapter) -> bool:
    """Is every exercise still as it was handed out?"""
    names, stubs = {exercise.name for exercise in chapter.exercises}, set[str]()
    for statement in split(cells):
        if statement.is_stub:
            stubs |= statement.writes
        elif statement.writes & {*names, "*"} or re.match(r"check\([^)]*,", statement.source):
            return False
    return names <= stubs


def needed(statements: Sequence[Statement], names: Iterable[str]) -> set[Statement]:
    """The statements that these names visibly depend on."""
    writers = defaultdict(list)
    for statement in statements:
        for name in statement.writes:
            writers[name].append(statement)
    wanted, found = [*names, "*"], set[Statement]()  # "*" is what a star import writes
    for name in wanted:
        for statement in set(writers.pop(name, ())) - found:
            found.add(statement)
            wanted += statement.reads
    return found


def _split_cell(source: str) -> list[Statement]:
    if MAGIC_WITHOUT_PERCENT.fullmatch(source):
        source = f"%{source}"
    # Colab's IPython takes the first line's indentation off each line that has it. Later ones
    # take off only what all the lines share.
    source = re.sub(r"\A(\s*\n)+", "", source)
    indent = source[: len(source) - len(source.lstrip(" \t"))]
    for reading in dict.fromkeys([source, re.sub(f"(?m)^{indent}", "", source)]):
        try:
            return _parse(reading)
        except FAULTS:
            continue
    return list(_salvage(reading))


def _salvage(source: str) -> Iterator[Statement]:
    """Parse a block at a time, which passes over the broken ones."""
    blocks = BLOCK_START.split(textwrap.dedent(source))
    start = broken = 0
    while start < len(blocks) and broken < MOST_BROKEN:
        first_error = ""
        for end in range(start + 1, min(start + MOST_JOINED, len(blocks)) + 1):
            try:
                yield from _parse("\n".join(blocks[start:end]))
            except FAULTS as error:
                first_error = first_error or _describe(error)
                if blocks[end - 1].startswith("@") or any(s in str(error) for s in UNFINISHED):
                    continue
            else:
                first_error, start = "", end
            break
        if first_error:
            text = blocks[start]
            names = frozenset(a or b for a, b in DEFINED.findall(text))
            yield Statement(text, text, names, syntax_error=first_error)
            start, broken = start + 1, broken + 1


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
    lines, statements = source.split("\n"), list[Statement]()
    for node in tree.body:
        match node:
            case ast.Expr(ast.Name() | ast.Constant()):
                continue
            case ast.Expr(
                ast.Call(
                    ast.Attribute(attr="run_cell_magic"),
                    [ast.Constant(name), _, ast.Constant(str(body))],
                )
            ) if name in WRAPPERS:
                statements += _split_cell(body)
                continue
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
        text = "\n".join(lines[first - 1 : node.end_lineno])
        writes, fault = frozenset(_writes(node)), ""
        if _returns_outside_a_function(node):  # it belongs to the function above it
            fault = f"SyntaxError: 'return' outside function (at: {text.splitlines()[-1].strip()})"
            above = [s for s in statements if s.source.startswith("def ")]
            writes = above[-1].writes if above else writes
        reads = frozenset(_reads(node))
        statements.append(Statement(ast.unparse(node), text, writes, reads, fault, _is_stub(node)))
    return statements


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


def _reads(node: ast.AST) -> set[str]:
    names = [name for name in ast.walk(node) if isinstance(name, ast.Name)]
    read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    if isinstance(node, ast.FunctionDef) and not any(isinstance(n, ast.Global) for n in node.body):
        read -= {name.id for name in names if isinstance(name.ctx, ast.Store)}  # its own variables
        read -= {argument.arg for argument in node.args.args}
    return read


def _writes(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            yield node.name
            return
        case ast.alias():
            yield node.asname or node.name.partition(".")[0]
        case ast.Name(ctx=ast.Store()):
            yield node.id
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            yield from _reads(node.value)
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=owner))):
            yield from _reads(owner)  # such as rows.append(...)
    for child in ast.iter_child_nodes(node):
        yield from _writes(child)
