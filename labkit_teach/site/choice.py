"""Which chapters a site has: some of the bundled course's, and some of an instructor's own."""

from dataclasses import dataclass
from pathlib import Path

from labkit.practice.course import Course, bundled, course_in

ALL_BUNDLED = "bundled"  # in a list of chapters, this word stands for all the bundled ones


@dataclass(frozen=True)
class ChosenChapters:
    bundled: list[str]  # the names of chapters, in order
    own: list[str]
    own_course: Course | None

    @property
    def names(self) -> list[str]:
        return sorted([*self.bundled, *self.own])

    @property
    def is_bundled_course(self) -> bool:
        """Is it the whole of the bundled course, and nothing else?"""
        return self.bundled == bundled().chapter_names() and not self.own


def choose(folder: Path | None, listed: str | None) -> ChosenChapters:
    """`listed` is such as "00,01,50". A chapter in `folder` is chosen only if it is listed."""
    own_course = course_in(folder) if folder else None
    own_names = own_course.chapter_names() if own_course else []
    if listed is None:
        if own_course:
            raise ValueError(
                "A site gives away the answers of its chapters, so say which ones to publish. "
                f"Yours are: {', '.join(own_names)}. For example, add "
                f"--chapters 00,01,{own_names[0]} or --chapters {ALL_BUNDLED},{own_names[0]}"
            )
        listed = ALL_BUNDLED

    chosen_bundled, chosen_own = set(), set()
    for word in listed.replace(",", " ").split():
        if word.lower() == ALL_BUNDLED:
            chosen_bundled.update(bundled().chapter_names())
        elif (name := _chapter_called(word, own_names)) in own_names:
            chosen_own.add(name)
        else:
            chosen_bundled.add(name)
    choice = ChosenChapters(sorted(chosen_bundled), sorted(chosen_own), own_course)
    _check_numbers(choice.names)
    return choice


def _chapter_called(word: str, own_names: list[str]) -> str:
    """A number must fit only one chapter. A guess could publish a private one."""
    names = [*own_names, *bundled().chapter_names()]
    for name in names:
        if word.lower() == name.lower():
            return name
    with_number = [name for name in names if name[:2] == word.zfill(2)]
    if not with_number:
        if own_names:
            advice = "A chapter of your own needs its file in exercises/, even if that is empty."
        else:
            advice = "For a chapter of your own, give --course."
        raise ValueError(
            f"There is no chapter {word!r}. They are: {', '.join(sorted(set(names)))}. {advice}"
        )
    if len(with_number) > 1:
        described = [f"{with_number[0]}, which is yours", *with_number[1:]]
        raise ValueError(
            f"More than one chapter has the number {word}: {', and '.join(described)}. Write the "
            "whole name of the one that you mean. If two have the same name, that publishes yours."
        )
    return with_number[0]


def _check_numbers(names: list[str]) -> None:
    if not names:
        raise ValueError("--chapters names no chapter. Give their numbers, such as 00,01,50.")
    for name, following in zip(names, names[1:], strict=False):
        if name[:2] == following[:2]:
            raise ValueError(
                f"{name} and {following} have the same number, so one site cannot have both. "
                "Leave one out, or give yours a number from 50 up."
            )
