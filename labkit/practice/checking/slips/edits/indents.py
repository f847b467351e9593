"""Slips in where a line stands: it is in the wrong block, or should not be there at all."""

import ast
from collections.abc import Iterator, Sequence

from labkit.practice.checking.slips.listing import INDENT, LOOP, Edit, Listing, texts_of

MOST_STATEMENTS_MOVED_IN = 3


def wrong_indents(code: Listing) -> Iterator[Edit]:
    for block in code.blocks():
        for index in range(len(block)):
            rest_of_block = block[index:]
            yield from _indented_too_far(code, rest_of_block)
            if index > 0 and isinstance(block[index - 1], LOOP | ast.If):
                yield from _not_indented_enough(code, rest_of_block)


def _indented_too_far(code: Listing, statements: Sequence[ast.stmt]) -> Iterator[Edit]:
    """Move the statements out, to just after each loop or `if` that contains them."""
    first, last = statements[0], statements[-1]
    for outer in code.enclosing(first, LOOP | ast.If):
        text = code.with_inserted_after(outer, texts_of(statements), removing=statements)
        if isinstance(last, ast.Return) and isinstance(outer, LOOP):
            yield Edit("return inside a loop", text, code.line_of(last))
        else:
            yield Edit("indented too far", text, code.line_of(first))


def _not_indented_enough(code: Listing, statements: Sequence[ast.stmt]) -> Iterator[Edit]:
    """Move the first few statements into the loop or `if` that is just above them."""
    first = statements[0]
    most = min(len(statements), MOST_STATEMENTS_MOVED_IN)
    for count in range(1, most + 1):
        moved = statements[:count]
        text = code.with_inserted(
            texts_of(moved),
            after_line=first.lineno - 1,
            column=first.col_offset + INDENT,
            removing=moved,
        )
        yield Edit("not indented enough", text, code.line_of(first))


def line_too_many(code: Listing) -> Iterator[Edit]:
    for block in code.blocks():
        for statement in block:
            yield Edit("a line too many", code.without([statement]), code.line_of(statement))
