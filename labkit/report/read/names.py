"""A user's labels and column names: when two are the same, and how to show one safely."""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise, takewhile

MAX_NAME_LENGTH = 200  # characters shown of one name
INVISIBLE = "[\0\u200b\ufeff]"  # NUL, the zero-width space and the byte-order mark
# The pieces that a long name is shortened by. The length limits split a very long word.
WORD = re.compile(
    r"""
    (?: [A-Z]{0,12} [^\W\d_A-Z]{1,16}  # a word, which may start with capitals
      | [A-Z]{1,16}                    # or capitals alone
      | \d [\d.]{0,15}                 # or a number
      | .                              # or any other character
    )
    [\W_]{0,3}                         # and the spaces or punctuation after it
    """,
    re.VERBOSE,
)


def tidy(cell: str) -> str:
    """The text without extra spaces or invisible characters, and in Unicode's normal form."""
    visible = re.sub(INVISIBLE, "", unicodedata.normalize("NFC", cell))
    return " ".join(visible.split())


def column_key(name: str) -> str:
    """The form in which column names are compared.

    It is the same for "TSH model", "tsh_model" and "# tsh model" (in a header that is a comment).
    """
    return re.sub(r"[ _-]+", " ", _caseless(name).removeprefix("# "))


def label_key(label: str) -> str:
    """The form in which labels are compared.

    It is the same for "Spam" and "spam", and for "1", "+1", "1.0" and "1.000e+00".
    """
    key = _caseless(label).replace("−", "-")
    if re.fullmatch(r"[+-]?\d([.,]\d+)?e[+-]\d\d", key):  # as numpy.savetxt writes them
        return f"{float(key.replace(',', '.')):.15g}"
    whole = re.fullmatch(r"\+?(-?\d+)(\.0+|,00?)?", key)
    return whole[1] if whole else key


def shown(name: str) -> str:
    """A name that is safe to print: on one line, not too long, with control characters escaped."""
    if len(name) > MAX_NAME_LENGTH:
        # The checksum tells apart two names that differ only in the part that is left out.
        checksum = zlib.crc32(name.encode(errors="replace"))
        middle = f"…{checksum:08x}…"
        start_length = MAX_NAME_LENGTH // 2
        end_length = MAX_NAME_LENGTH - start_length - len(middle)
        name = name[:start_length] + middle + name[-end_length:]
    return "".join(map(_printable, name))


def _printable(character: str) -> str:
    if character.isprintable():
        return character
    return character.encode("unicode_escape").decode()


def quoted(name: str) -> str:
    """A name inside a sentence. The backticks stop Markdown from formatting any part of it."""
    return "`" + shown(name).replace("`", r"\x60") + "`"


def listed(names: Sequence[str], most: int = 8) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + more


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFKC", tidy(name)).casefold()


def short_names(names: Sequence[str], max_length: int = 40) -> list[str]:
    """Shorten names for a table or a figure, and keep them different from each other.

    A long name keeps the word where it parts from the most similar name, and then its rarest
    words. If two short names are still equal, all get a number.
    """
    split_names = [WORD.findall(shown(name)) for name in names]
    names_with_word: Counter[str] = Counter()
    for words in split_names:
        names_with_word.update(set(words))
    short = [
        _shortened(words, parting, names_with_word, max_length)
        for words, parting in zip(split_names, _partings(split_names), strict=True)
    ]
    if len(set(short)) == len(short):
        return short
    return [f"{number}: {name}" for number, name in enumerate(short, 1)]


def _partings(split_names: list[list[str]]) -> list[int]:
    """For each name, the most words at its start that some other name starts with too."""
    shared = [0] * len(split_names)
    # In sorted order, the name with the longest shared start is a neighbour.
    order = sorted(range(len(split_names)), key=lambda index: split_names[index])
    for first, second in pairwise(order):
        pairs = zip(split_names[first], split_names[second], strict=False)
        length = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        shared[first] = max(shared[first], length)
        shared[second] = max(shared[second], length)
    return shared


def _shortened(
    words: list[str], parting: int, names_with_word: Counter[str], max_length: int
) -> str:
    """Start with the word that tells the name apart, and add more words while they fit."""
    whole = "".join(words)
    if len(whole) <= max_length:
        return whole
    counts = [names_with_word[word] for word in words]
    start = counts.index(min(counts))
    if parting > 0:
        start = min(parting, len(words) - 1)
    # After that word, rare words come first. Among equally rare words, the nearer come first.
    others = [index for index in range(len(words)) if index != start]
    order = [start, *sorted(others, key=lambda index: (counts[index], abs(index - start)))]

    short = words[start][: max_length - 1] + "…"
    kept = set()
    for index in order:
        kept.add(index)
        longer = _join_kept(words, kept)
        if len(longer) > max_length:
            break
        short = longer
    return short


def _join_kept(words: list[str], kept: set[int]) -> str:
    """The words at the `kept` indices, with one "…" for each run of other words."""
    text = ""
    for is_kept, indices in groupby(range(len(words)), key=lambda index: index in kept):
        if is_kept:
            text += "".join(words[index] for index in indices).strip()
        else:
            text += "…"
    return text
