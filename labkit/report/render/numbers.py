"""How numbers are written in a report's sentences and tables."""

import math

from labkit.display.text import decimal, number
from labkit.metrics import Interval


def rounded(value: float) -> str:
    """Three decimals. There are more if three would show a small value as 0, or 0.9999 as 1."""
    # First remove the tiny errors of floating-point arithmetic.
    value = 0.0 if abs(value) < 1e-14 else float(f"{value:.12g}")
    if 0 < abs(value) < 0.005:
        return decimal(value, 2)
    if 0.9995 <= value < 1:
        decimals = 1 - math.floor(math.log10(1 - value))  # shows two digits of the gap to 1
        return number(value, decimals)
    return number(value, 0 if abs(value) >= 1000 else 3)


def exact(value: float) -> str:
    """The shortest text that reads back as exactly this value, for a number that will be copied."""
    for digits in range(1, 18):
        text = decimal(value, digits)
        if float(text) == float(value):
            return text
    return str(value)


def distinct_scores(scores: list[float], threshold: float | None) -> list[str]:
    """Scores for a table. Different ones look different, and none seems to cross the threshold."""

    def is_faithful(texts: list[str]) -> bool:
        as_read = [float(text.replace(",", "").replace("−", "-")) for text in texts]
        if len(set(as_read)) < len(set(scores)):
            return False
        if threshold is None:
            return True
        return [each >= threshold for each in as_read] == [each >= threshold for each in scores]

    texts = [rounded(score) if abs(score) < 1e15 else decimal(score, 3) for score in scores]
    for digits in range(3, 18):  # 17 digits tell any two floats apart
        if is_faithful(texts):
            break
        texts = [decimal(score, digits) for score in scores]
    return texts


def interval_ends(interval: Interval) -> str:
    if math.isnan(interval.low):
        return "no interval"
    return f"{rounded(interval.low)} to {rounded(interval.high)}"


def with_interval(interval: Interval) -> str:
    if math.isnan(interval.estimate):
        return "undefined"
    return f"{rounded(interval.estimate)} ({interval_ends(interval)})"


def rounded_pair(first: float, second: float) -> tuple[str, str]:
    """Two numbers, with enough decimals to show any difference between them."""
    written = rounded(first), rounded(second)
    for digits in range(4, 13):
        if written[0] != written[1] or round(first, 12) == round(second, 12):
            break
        written = number(first, digits), number(second, digits)
    return written


def against_baseline(interval: Interval, baseline: float) -> str:
    value, other = rounded_pair(interval.estimate, baseline)
    return f"{value} ({interval_ends(interval)}), against {other}"
