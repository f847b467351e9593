"""Other orders in which a student's kernel may have run the statements, than from the top down."""

from collections import defaultdict
from collections.abc import Sequence

from labkit_teach.grading.collect.code_cells import CodeCell, has_unseen_runs, run_numbers
from labkit_teach.grading.collect.statements import ANY_NAME, Statement

Order = list[list[Statement]]  # cells, in the order to run them. A cell may come more than once


def by_cell(statements: Sequence[Statement]) -> dict[int, list[Statement]]:
    cells = defaultdict(list)
    for statement in statements:
        cells[statement.cell].append(statement)
    return dict(cells)


def as_numbered(statements: Sequence[Statement], cells: Sequence[CodeCell]) -> Order:
    """The cells that were run, by their run numbers. With no numbers, all of them from the top.

    A number shows only a cell's last run. If a cell uses a name that nothing has set yet, the cell
    that sets the name must have been run earlier too.
    """
    code = by_cell(statements)
    if not run_numbers(cells):
        return list(code.values())
    numbered = [index for index in code if cells[index].run_number is not None]
    numbered.sort(key=lambda index: cells[index].run_number or 0)
    if not has_unseen_runs(cells):
        return [code[index] for index in numbered]

    first_to_write: dict[str, int] = {}
    for statement in statements:
        for name in statement.writes:
            first_to_write.setdefault(name, statement.cell)

    order: Order = []
    written: set[str] = set()
    for index in numbered:
        earlier, unprepared = set(), [index]
        while unprepared:
            for name in _names_from_outside(code[unprepared.pop()]) - written:
                source = first_to_write.get(name, index)
                if source != index and source not in earlier:
                    earlier.add(source)
                    unprepared.append(source)
        for each in [*sorted(earlier), index]:
            order.append(code[each])
            written.update(*(statement.writes for statement in code[each]))
    return order


def _names_from_outside(cell: Sequence[Statement]) -> set[str]:
    """The names that a cell uses before it sets them."""
    used, written = {ANY_NAME}, set[str]()
    for statement in cell:
        used |= statement.reads - written
        written |= statement.writes
    return used


def uses_a_name_set_later(statements: Sequence[Statement], needed: set[Statement]) -> bool:
    """Is a needed value worked out from a name that a later statement sets?"""
    set_later: set[str] = set()
    for statement in reversed(statements):
        # A function looks its names up only when it is called.
        if statement in needed and not statement.is_function and statement.reads & set_later:
            return True
        set_later |= statement.writes
    return False


def worked_out_again(statements: Sequence[Statement], needed: set[Statement]) -> Order:
    """The statements to repeat, so that each needed value follows from the latest of its inputs."""
    last_to_write = {name: statement for statement in statements for name in statement.writes}
    latest = needed.intersection(last_to_write.values())
    return [
        [statement]
        for statement in statements
        if statement in latest and statement.reads and not statement.updates
    ]
