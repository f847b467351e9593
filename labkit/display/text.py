"""Plain text: lines wrapped to a width, and numbers written for reading."""

import math
import textwrap
from numbers import Integral, Real


def wrap(text: str, width: int, indent: str = "", hanging: str | None = None) -> str:
    rest = indent if hanging is None else hanging
    return textwrap.fill(
        text, width, initial_indent=indent, subsequent_indent=rest, break_on_hyphens=False
    )


def wrap_code(code: str, width: int, indent: str = "  ") -> str:
    lines = (wrap(line, width, indent, indent + " " * 6) for line in code.splitlines())
    return "\n".join(lines)


def number(value: object, digits: int = 3) -> str:
    """Format a value for reading: counts in full, rates to `digits` places, NaN in words."""
    if isinstance(value, bool) or type(value).__name__ == "bool":  # NumPy's own bool too
        return "yes" if value else "no"
    if isinstance(value, Integral):
        return f"{int(value):,}"
    if isinstance(value, Real):
        return "undefined" if math.isnan(value) else f"{float(value):z,.{digits}f}"
    return str(value)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
