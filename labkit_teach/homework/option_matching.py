"""Match what students were shown with what the course says today.

A key may be mended after the handout has gone out. So an option is known by its words, and never
by its place in the course's file.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from labkit.practice.course import Chapter
from labkit.practice.definitions import Exercise, Option, Problem, Question
from labkit_teach.homework.assignment import Item

# How alike two texts must be, from 0 to 1.
SAME_QUESTION = 0.5
SAME_OPTION = 0.6
SAME_WORD = 0.8  # "macro" and "micro" reach this, so a misspelt word must be above it


class ChangedSinceShown(ValueError):
    """Students' answers cannot safely be read against the course as it is today."""


def question_now(item: Item, chapter: Chapter) -> Question:
    """Raises a LookupError if the chapter has too few questions."""
    question = chapter.questions[item.question - 1]
    if not item.asked or item.asked == question.text:
        return question
    likeness = _likeness(item.asked, question.text)
    best_likeness = max(_likeness(item.asked, other.text) for other in chapter.questions)
    if likeness < SAME_QUESTION or likeness < best_likeness:
        raise ChangedSinceShown(
            f'{item.name} asked students "{item.asked}", but question {item.question} of '
            f'{chapter.name} is now "{question.text}". Put the question back in its place, and add '
            "new ones at the end. If it is the same question in new words, write those words as "
            "its `asked` in the assignment's file."
        )
    return question


def options_now(item: Item, question: Question) -> list[Option]:
    """The question's options, in the order of `item.options`."""
    options = [question.right, *question.wrong]
    if len(options) != len(item.order):
        raise ChangedSinceShown(
            f"{item.name} has {len(options)} options, and students were given {len(item.order)}. "
            "Put its options back. To drop the question or to accept a second option, use `void` "
            "or `accept` in adjustments.csv."
        )
    if not item.options:  # the words are not known, so the places are all that we have
        return options

    matched: dict[int, Option] = {}
    for number, wordings in enumerate(item.options):
        same = [option for option in options if _is_one_of(option.text, wordings)]
        if same:
            matched[number] = same[0]
            options.remove(same[0])
    reworded = [number for number in range(len(item.options)) if number not in matched]
    for number in reworded:
        shown = item.options[number][-1]
        nearest = _nearest(shown, [option.text for option in options])
        option = options[nearest]
        rivals = [item.options[other][-1] for other in reworded]
        is_mutual = reworded[_nearest(option.text, rivals)] == number
        # New words for a wrong option change no mark, and our own rewordings keep their meaning.
        must_be_a_typo = item.own and option is question.right
        is_safe = _is_a_typo if must_be_a_typo else _is_a_rewording
        if not (is_mutual and is_safe(shown, option.text)):
            raise ChangedSinceShown(
                f'{item.name} showed students the option "{shown}", and the nearest that it has '
                f'now is "{option.text}". Put the old words back: you may still change which '
                "option is the right one. If the two mean the same, add the new words after the "
                "old ones, in its `options` in the assignment's file."
            )
        matched[number] = option
    return [matched[number] for number in range(len(item.options))]


def with_todays_words(item: Item, question: Question) -> Item:
    """The item for a new handout. It keeps earlier wordings, which a student may have typed."""
    options = []
    for number, option in enumerate(options_now(item, question)):
        earlier = item.options[number] if item.options else []
        options.append([*(words for words in earlier if words != option.text), option.text])
    return replace(item, asked=question.text, options=options)


def choices_of(exercise: Exercise) -> list[str]:
    """The choices of all of a problem's parts, as text."""
    if not isinstance(exercise, Problem):
        return []
    return sorted({str(choice) for choices in exercise.choices.values() for choice in choices})


def require_choices(item: Item, exercise: Exercise) -> None:
    """Students type a problem's choice itself, so the choices may move but not be renamed."""
    offered = choices_of(exercise)
    for choice in item.choices:
        if not _is_one_of(choice.casefold(), [each.casefold() for each in offered]):
            raise ChangedSinceShown(
                f'{item.name} offered students the choice "{choice}", and no longer has it. '
                "Put that choice back as it was spelt: you may still change which one is right."
            )


def _is_one_of(text: str, wordings: Sequence[str]) -> bool:
    return any(text.split() == wording.split() for wording in wordings)


def _nearest(text: str, others: Sequence[str]) -> int:
    """The index of the text that is most like this one."""
    return max(range(len(others)), key=lambda index: _likeness(text, others[index]))


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.casefold(), other.casefold(), autojunk=False).ratio()


def _is_a_rewording(old: str, new: str) -> bool:
    return _numbers_in(old) == _numbers_in(new) and _likeness(old, new) >= SAME_OPTION


def _is_a_typo(old: str, new: str) -> bool:
    """Only the spelling differs. One new word, such as "not", could reverse the meaning."""
    old_words, new_words = _words_in(old), _words_in(new)
    if _numbers_in(old) != _numbers_in(new):
        return False
    if "".join(old_words) == "".join(new_words):
        return True
    return len(old_words) == len(new_words) and all(map(_is_same_word, old_words, new_words))


def _is_same_word(old: str, new: str) -> bool:
    if old[0] != new[0]:  # as in "likely" and "unlikely"
        return False
    has_same_letters = sorted(old) == sorted(new)
    return has_same_letters or _likeness(old, new) > SAME_WORD


def _words_in(text: str) -> list[str]:
    """A sign such as < counts as a word. Punctuation and "the" are left out."""
    words = re.findall(r"\w+|[^\w\s.,;:'’\"`-]", text.casefold())
    return [word for word in words if word != "the"]


def _numbers_in(text: str) -> list[str]:
    return re.findall(r"[-−]?\.?\d+(?:[.,]\d+)*", text)
