"""Find a student's written answer among the lines of their file.

A question's part of the file runs from one of the handout's fixed lines to the next heading. The
answer is everything in that part that the handout did not put there, in any kind of cell.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from labkit_teach.grading.collect.text_lines import TextLine
from labkit_teach.homework.written_questions import (
    INTRODUCTION,
    LABEL,
    PLACEHOLDER,
    SCRIPT_PLACEHOLDER,
)

# The lines of a handout that begin something else.
END_OF_PART = re.compile(
    r'#+ \d+\. .* \([\d.,]+ points?\)|#+ Before you hand in|ask\("\w+"\)|summary\(\)'
)
# Code seldom has six plain words in a row, or ten letters of a language that is written unspaced.
SENTENCE = re.compile(r"(?<!\S)(?:[^\W\d_][\w'’]*[,.;:]? ){5}\w|[^\W\x00-\x7f]{10}")
ASKS_FOR_THE_ID = "between the quotes of `student`"  # the instructor words the rest of this line


@dataclass
class Part:
    """One question's part of a file."""

    prompts: Sequence[str]  # every wording that students have been shown
    has_introduction: bool = False
    has_place_for_answer: bool = False
    typed: list[str] = field(default_factory=list)
    _prompt_lines_to_come: Counter[str] = field(default_factory=Counter)
    _prompt_lines_seen: set[str] = field(default_factory=set)

    @property
    def answer(self) -> str:
        text = "\n".join(line.rstrip() for line in self.typed)
        return re.sub(r"\n{3,}", "\n\n", text).strip()

    @property
    def is_as_handed_out(self) -> bool:
        """Are the prompt and the place for the answer still there?"""
        has_prompt = any({*_lines_in(each)} <= self._prompt_lines_seen for each in self.prompts)
        return self.has_introduction and has_prompt and self.has_place_for_answer

    def begin_prompt(self) -> None:
        self.has_introduction = True
        for prompt in self.prompts:
            self._prompt_lines_to_come |= Counter(_lines_in(prompt))

    def begin_answer(self) -> None:
        self.has_place_for_answer = True
        self._prompt_lines_to_come.clear()  # an answer may quote its prompt

    def add(self, text: str) -> None:
        line = _tidy(text)
        if self._prompt_lines_to_come[line]:
            self._prompt_lines_to_come[line] -= 1
            self._prompt_lines_seen.add(line)
        else:
            self.typed.append(text.replace(PLACEHOLDER, "").replace(SCRIPT_PLACEHOLDER, ""))


@dataclass(frozen=True)
class SplitFile:
    parts: dict[str, Part]  # by the question's name
    other_lines: list[TextLine]


def split_file(lines: Sequence[TextLine], prompts: Mapping[str, Sequence[str]]) -> SplitFile:
    """`prompts` holds the wordings of each written question, by its name."""
    parts = {name: Part(wordings) for name, wordings in prompts.items()}
    other_lines = []
    current: Part | None = None
    for line in lines:
        text = line.text
        if END_OF_PART.fullmatch(text.strip()):
            current = None
        for name, part in parts.items():
            introduction, label = INTRODUCTION.format(name=name), LABEL.format(name=name)
            if introduction in text:
                current, text = part, text.replace(introduction, "")
                part.begin_prompt()
            elif label in text or line.variable == name:
                current, text = part, text.replace(label, "")
                part.begin_answer()
        if current:
            current.add(text)
        else:
            other_lines.append(line)
    return SplitFile(parts, other_lines)


def stray_text(lines: Sequence[TextLine], handout: Collection[str]) -> Iterator[str]:
    """The lines that may be an answer in the wrong place. `handout` holds the lines that we wrote."""
    ours = {"", *map(_letters_of, handout)}
    for line in lines:
        is_prose = line.is_markdown or SENTENCE.search(line.text)
        if is_prose and _letters_of(line.text) not in ours and ASKS_FOR_THE_ID not in line.text:
            yield line.text.strip()


def _lines_in(prompt: str) -> list[str]:
    return [line for line in map(_tidy, prompt.splitlines()) if line]


def _tidy(line: str) -> str:
    """A notebook and an export may each change the spaces, the backslashes or a leading #."""
    return " ".join(line.replace("\\", "").lstrip("# ").split())


def _letters_of(line: str) -> str:
    """Without the numbers, since the points may have changed since the student got the handout."""
    return re.sub(r"[\W\d_]|(?<=point)s", "", line)
