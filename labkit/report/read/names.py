"""A user's labels and column names: when two are the same, and how to show one safely."""

import re
import unicodedata
from collections.abc import Sequence

LONGEST = 40  # characters shown of one name


def tidy(cell: str) -> str:
    """Without stray spaces, and with one spelling for each accent."""
    visible = re.sub("[\0\u200b\ufeff]", "", unicodedata.normalize("NFC", cell))
    return " ".join(visible.split())


def column_key(name: str) -> str:
    """Equal for "TSH model" and "tsh_model"."""
    return re.sub(r"[ _-]+", " ", _folded(name))


def label_key(label: str) -> str:
    """Equal for "Spam" and "spam", and for "1", "+1", "1.0" and "1.000e+00"."""
    key = _folded(label).replace("−", "-")
    if re.fullmatch(r"[+-]?\d([.,]\d+)?e[+-]\d\d", key):  # as numpy.savetxt writes them
        return f"{float(key.replace(',', '.')):.15g}"
    whole = re.fullmatch(r"\+?(-?\d+)(\.0+|,00?)?", key)
    return whole[1] if whole else key


def shown(name: str) -> str:
    """One short line, with nothing in it that a terminal would obey."""
    if len(name) > LONGEST:
        name = f"{name[: LONGEST // 2]}…{name[1 - LONGEST // 2 :]}"
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in name)


def quoted(name: str) -> str:
    """A name inside a sentence. Between backticks, a Note takes nothing for markup."""
    return "`" + shown(name).replace("`", r"\x60") + "`"


def listed(names: Sequence[str], most: int = 8) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + more


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", tidy(name)).casefold()


def distinct(names: list[str]) -> list[str]:
    """The names as shown, numbered if shortening has made two of them alike."""
    short = [shown(name) for name in names]
    if len(set(short)) == len(short):
        return short
    return [f"{place}: {name}" for place, name in enumerate(short, 1)]
