"""Every edit to try, in order. When two edits both make an answer right, the first is reported."""

import ast
from collections.abc import Iterator
from itertools import islice

from labkit.practice.checking.slips.edits import (
    arrays,
    assignments,
    brackets,
    conditions,
    indents,
    lists,
    loops,
    names,
    numbers,
    operators,
    returns,
)
from labkit.practice.checking.slips.kinds import DETAILS
from labkit.practice.checking.slips.listing import Edit, Listing

MOST_EDITS = 6_000


def common_edits(code: Listing) -> list[Edit]:
    """The edits for the slips in `kinds.COMMON`."""
    edits = islice(_common_edits(code), MOST_EDITS)
    return [edit for edit in edits if edit.text != code.text]


def _common_edits(code: Listing) -> Iterator[Edit]:
    yield from assignments.set_instead_of_added(code)
    yield from assignments.none_kept(code)
    yield from assignments.argument_overwritten(code)
    yield from returns.stub_left_in(code)
    yield from assignments.results_not_kept(code)
    yield from returns.print_returned(code)
    yield from returns.no_return(code)
    for loop in code.find_all(ast.For):
        yield from loops.counter_not_reset(code, loop)
        yield from loops.counter_reset_in_the_loop(code, loop)
        yield from loops.best_starts_unbeatable(code, loop)
        yield from loops.never_updated(code, loop)
        yield from loops.values_as_positions(code, loop)
        yield from loops.nested_loops_for_zip(code, loop)
    yield from assignments.counter_outside_the_function(code)
    yield from indents.wrong_indents(code)
    yield from arrays.numpy_slips(code)
    yield from names.names_from_outside(code)
    yield from conditions.half_a_comparison(code)
    yield from conditions.if_for_elif(code)
    yield from operators.misused_operators(code)
    yield from operators.doubled_instead_of_squared(code)
    yield from lists.row_for_a_column(code)
    yield from lists.misused_functions(code)
    yield from names.method_not_called(code)
    yield from numbers.number_in_quotes(code)
    yield from brackets.wrong_brackets(code)


def other_edits(code: Listing) -> Iterator[Edit]:
    """The edits for the slips in `kinds.DETAILS` and `kinds.REWRITES`."""
    yield from loops.break_for_continue(code)
    yield from loops.loop_does_not_stop(code)
    yield from indents.line_too_many(code)
    yield from lists.items_in_the_wrong_order(code)
    yield from conditions.wrong_comparison(code)
    yield from conditions.and_for_or(code)
    yield from lists.wrong_sorting(code)
    yield from numbers.off_by_one(code)
    yield from names.arguments_swapped(code)
    yield from names.wrong_name(code)
    yield from names.wrong_pair_returned(code)
    yield from names.wrong_attribute(code)
    yield from operators.wrong_operations(code)
    yield from numbers.number_that_should_vary(code)
    yield from numbers.wrong_number(code)
    yield from operators.missing_operations(code)


def detail_edits(code: Listing) -> Iterator[Edit]:
    """The edits for the slips in `kinds.DETAILS` alone."""
    return (edit for edit in other_edits(code) if edit.slip in DETAILS)
