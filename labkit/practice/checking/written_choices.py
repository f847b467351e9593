"""The ways in which people write one choice: "D", "(d)", "Option D", or the option's words."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from labkit.display.text import as_number

# The words of each option, by its letter. An option that was reworded has several wordings.
Options = Mapping[str, Sequence[str]]

# These patterns are for text in lower case.
LEAD_IN = re.compile(
    r"^(- (?=[a-z]\)))?"  # the bullet that was copied with an option
    r"((my |the )?(answer|choice)( is\b ?:?| ?[:=]| (?!\d))|i (choose|chose|pick) )? ?"
    r"((option|letter)\b(?! ?\d) ?:?)?"  # "option 2" may mean the second, or the words "2"
)
LETTER_THEN_WORDS = re.compile(r"[(\[]?(?P<letter>[a-z])( ?[)\].:,]+ ?| )([-–—] )?(?P<words>.+)")
WORDS_THEN_LETTER = re.compile(r"(?P<words>.+) \((?P<letter>[a-z])\)")
NOUN_THEN_LETTER = re.compile(r"(?P<noun>[a-z]{3,}) (?P<letter>[a-z])")
IN_QUOTES = re.compile(r"""['"“‘](?P<text>.+)['"”]""")
NEGATIONS = ("not", "never", "neither", "nor", "except", "but", "without")
LONG_TEXT = 150  # characters. A longer answer may have been cut short when it was read


class Letter(str):
    """The letter of one option in a question. It knows all the options, to read an answer."""

    options: Options


def letters_of(options: Options) -> list[Letter]:
    letters = [Letter(letter) for letter in options]
    for letter in letters:
        letter.options = options
    return letters


def without_wrapping(given: Any) -> str:
    """The choice without what is written around it: "y" for "(Y)", ["Y"] or "answer: Y"."""
    return _without_lead_in(given).lstrip("([ ").rstrip(")].,:; ")


def bare_choice(given: Any) -> str:
    """As `without_wrapping`, and also "y" for "Scanner Y", since a prompt may label things so."""
    text = without_wrapping(given)
    named = NOUN_THEN_LETTER.fullmatch(text)
    if named and named["noun"] not in NEGATIONS:
        return named["letter"]
    return text


def letter_chosen(given: Any, options: Options) -> str | None:
    """The letter of the one option that the answer names. None if it names none, or several."""
    text = _without_lead_in(given)
    # A letter alone is a letter, even where another option's words are just "A".
    alone = without_wrapping(given).upper()
    if alone in options:
        return alone
    # Words come next, since they may begin like a letter: "A, because its area is larger".
    named = _options_with_words(_plain(given), options) or _options_with_words(text, options)
    if named:
        return named[0] if len(named) == 1 else None
    for pattern in (LETTER_THEN_WORDS, WORDS_THEN_LETTER):
        both = pattern.fullmatch(text)
        if both and _agree(both["letter"].upper(), both["words"], options):
            return both["letter"].upper()
    return None


def _agree(letter: str, words: str, options: Options) -> bool:
    """Are these words the option's own, or the start of them, or a reason for choosing it?"""
    if letter not in options:
        return False
    if named := _options_with_words(words, options):
        return letter in named
    if words.startswith("because "):
        return not _may_mean_another(letter, words, options)
    if words.upper() in options:  # a second letter
        return False
    return any(_plain(wording).startswith(f"{words} ") for wording in options[letter])


def _may_mean_another(letter: str, reason: str, options: Options) -> bool:
    without_articles = re.sub(r"\ba (?=\w)", "", reason)  # "a" is also an English word
    for other, wordings in options.items():
        if other == letter:
            continue
        if _holds(without_articles, other.lower()):
            return True
        for wording in map(_plain, wordings):
            if _holds(reason, wording) or wording.startswith(f"{letter.lower()}, because"):
                return True
    return False


def _holds(text: str, words: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text))


def _options_with_words(text: str, options: Options) -> list[str]:
    return [
        letter
        for letter, wordings in options.items()
        if any(_same_words(text, _plain(wording)) for wording in wordings)
    ]


def _same_words(text: str, wording: str) -> bool:
    if text == wording:
        return True
    if len(text) > LONG_TEXT:
        return wording.startswith(text)
    try:
        number = as_number(text)
        return number is not None and number == as_number(wording)
    except ArithmeticError:  # such as "1/0"
        return False


def _plain(given: Any) -> str:
    """As text in lower case, without Markdown, outer quotes or a final full stop."""
    if isinstance(given, list) and len(given) == 1:
        given = given[0]
    text = re.sub(r"\*\*|`", "", str(given)).replace("’", "'").casefold()
    text = " ".join(text.split()).rstrip(". ")
    quoted = IN_QUOTES.fullmatch(text)
    return quoted["text"].rstrip(". ") if quoted else text


def _without_lead_in(given: Any) -> str:
    return _plain(LEAD_IN.sub("", _plain(given)))
