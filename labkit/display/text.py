"""Plain text: lines wrapped to a width, and numbers written and read."""

import math
import re
import textwrap
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

import numpy as np

COMMAS_BETWEEN_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
TYPED_NUMBER = re.compile(
    r"(?P<numerator>[-+]?\d*\.?\d+)"
    r"(?:/(?P<denominator>\d*\.?\d*[1-9]\d*\.?\d*))?"  # one of its digits is not 0
    r"(?P<percent>%?)"
)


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
    """Round to `digits` significant figures. Only a tiny or a huge value gets an exponent."""
    text = f"{value:.{digits}g}"
    if "e" in text and 1e-10 <= abs(value) < 1e16:
        return np.format_float_positional(float(text), trim="-")
    return text


def percent(share: float, digits: int = 0) -> str:
    """Write a share as a percentage. Add digits if it would otherwise round to 0% or to 100%."""
    while 0 < share < 1 and round(100 * share, digits) in (0, 100):
        digits += 1
    return f"{share:.{digits}%}"


def as_number(given: Any) -> float | None:
    """Read 0.444, "4/9", "44.4%", "0,444" or "£9,810"."""
    if isinstance(given, int | float):
        return None if isinstance(given, bool) else float(given)
    text = str(given).replace("−", "-").replace(" ", "").strip("£$€")
    if COMMAS_BETWEEN_THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    text = text.replace(",", ".")  # any other comma is a decimal point
    parts = TYPED_NUMBER.fullmatch(text)
    if not parts:
        return None
    denominator = parts["denominator"] or "1"
    if denominator.count(".") > 1:
        return None
    value = Fraction(parts["numerator"]) / Fraction(denominator)
    return float(value / 100 if parts["percent"] else value)


def counted(count: float, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
