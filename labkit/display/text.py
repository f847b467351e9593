"""Plain text: lines wrapped to a width, and numbers written and read."""

import math
import re
import textwrap
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

import numpy as np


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


def decimal(value: float, digits: int = 6) -> str:
    """To `digits` significant figures, with an exponent only where the zeros would be past counting."""
    text = f"{value:.{digits}g}"
    if "e" in text and 1e-10 <= abs(value) < 1e16:
        return np.format_float_positional(float(text), trim="-")
    return text


def percent(share: float, digits: int = 0) -> str:
    """With more digits where rounding would turn a few into none, or most into all."""
    while 0 < share < 1 and round(100 * share, digits) in (0, 100):
        digits += 1
    return f"{share:.{digits}%}"


def as_number(given: Any) -> float | None:
    """Read 0.444, "4/9", "44.4%", "0,444" or "£9,810"."""
    if isinstance(given, int | float):
        return None if isinstance(given, bool) else float(given)
    text = str(given).replace("−", "-").replace(" ", "").strip("£$€")
    thousands = re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", text)
    text = text.replace(",", "" if thousands else ".")
    parts = re.fullmatch(r"([-+]?\d*\.?\d+)(?:/(\d*\.?\d*[1-9]\d*\.?\d*))?(%?)", text)
    if not parts or (parts[2] or "").count(".") > 1:
        return None
    return float(Fraction(parts[1]) / Fraction(parts[2] or 1) / (100 if parts[3] else 1))


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
