"""Cut cells into top-level statements, so that a fault costs one statement and no more."""

import ast
import re
import textwrap
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from IPython.core.inputtransformer2 import TransformerManager

from labkit_teach.grading.code_cells import DEFINED, CodeCell

WRAPPERS = re.compile(r"\A\s*%%(time|timeit|capture|prun)\b.*\n?")  # the body is plain Python
BLOCK_START = re.compile(r"\n(?=[^\s)\]}#])(?!(?:else|elif|except|finally)\b)")
UNFINISHED = ("never closed", "unterminated triple", "EOF")
MOST_JOINED = 100  # unindented lines inside one bracket or string, in a cell that does not parse
MOST_BROKEN = 50  # in one cell, past which it is not Python at all
FAULTS = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True, eq=False)
class Statement:
    place: str
    source: str
    writes: frozenset[str]  # names that it binds or may alter
    reads: frozenset[str] = frozenset()
    syntax_error: str = ""
    is_stub: bool = False


def split(cells: Iterable[CodeCell], stubs: Iterable[str] = ()) -> list[Statement]:
    """The statements in order, without any untouched stub that would undo an answer above it."""
    untouched = {ast.unparse(ast.parse(stub)) for stub in stubs}
    statements: list[Statement] = []
    written: set[str] = set()
    warnings.filterwarnings("ignore", module="<unknown>")  # about students' escapes and the like
    for statement in (statement for cell in cells for statement in _split_cell(cell)):
        if statement.source not in untouched:
            statements.append(statement)
        elif not statement.writes <= written:
            statements.append(replace(statement, is_stub=True))
        if not statement.syntax_error:
            written |= statement.writes
    return statements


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


def _split_cell(cell: CodeCell) -> Iterator[Statement]:
    source = WRAPPERS.sub("", cell.source)
    if source.lstrip().startswith("%%") and not source.lstrip().startswith(
        ("%%writefile", "%%file")
    ):
        return  # another language
    try:
        yield from _parse(cell.place, source)
    except FAULTS:
        yield from _salvage(cell.place, source)


def _salvage(place: str, source: str) -> Iterator[Statement]:
    """Parse a block at a time, which passes over broken ones and translates IPython's syntax."""
    translate = TransformerManager().transform_cell  # type: ignore[no-untyped-call]
    is_magic = source.lstrip().startswith("%%")
    blocks = [source] if is_magic else BLOCK_START.split(textwrap.dedent(source))
    start = broken = 0
    while start < len(blocks) and broken < MOST_BROKEN:
        first_error = ""
        for end in range(start + 1, min(start + MOST_JOINED, len(blocks)) + 1):
            text = "\n".join(blocks[start:end])
            try:
                yield from _parse(place, translate(text) if re.search("[%!?]", text) else text)
            except FAULTS as error:
                first_error = first_error or _describe(error)
                if blocks[end - 1].startswith("@") or any(s in str(error) for s in UNFINISHED):
                    continue
            else:
                first_error, start = "", end
            break
        if first_error:
            names = frozenset(a or b for a, b in DEFINED.findall(blocks[start]))
            yield Statement(place, blocks[start], names, syntax_error=first_error)
            start, broken = start + 1, broken + 1


def _describe(error: Exception) -> str:
    if not isinstance(error, SyntaxError):
        return f"SyntaxError: {error}"
    message = re.sub(r" \(detected at line \d+\)| on line \d+", "", error.msg)
    line = (error.text or "").strip()[:100]
    return f"{type(error).__name__}: {message}" + (f" (at: {line})" if line else "")


def _parse(place: str, source: str) -> list[Statement]:
    return [
        Statement(place, ast.unparse(node), frozenset(_writes(node)), frozenset(_reads(node)))
        for node in ast.parse(source).body
        if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Name | ast.Constant))
    ]


def _reads(node: ast.AST) -> Iterator[str]:
    return (n.id for n in ast.walk(node) if isinstance(n, ast.Name) and type(n.ctx) is ast.Load)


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
