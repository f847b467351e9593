"""What an exercise, a question and a card are. A course defines each once, in `exercises/`."""

import inspect
import keyword
import random
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from labkit.practice.points import checked_points, total_points

Case = tuple[Any, ...]  # one call's arguments: numbers, strings and lists of them
# Library names that only count, and so leave the metric itself to the learner.
COUNTING = ("confusion_matrix", "from_labels", "positives", "negatives", "flagged", "total")
# A function is checked on one drawn case of each of these sizes.
SIZES = (2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8, 9, 10, 12, 15, 20, 25, 30, 40, 50, 60)
# A chapter or a handout needs these names, so a variable that holds an answer must not replace one.
NAMES_IN_USE = (
    *("again", "ask", "begin", "check", "hint", "math", "np", "predict", "progress", "quiz"),
    *("report", "run", "solution", "student", "summary"),
)


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that people really give."""

    name: str  # a few words, for the instructor's summary
    wrong: Any  # a function, a value, or the parts of an answer that come out wrong
    message: str  # what happened and how to think about it, without giving the answer
    is_obvious: bool = False  # the prompt alone shows it, so to name it gives nothing away


@dataclass(frozen=True)
class LibraryRule:
    """How much of labkit and scikit-learn an answer may use. The prompt states it."""

    may_call: Sequence[str]  # functions, methods and properties, by name
    in_words: str


ONLY_COUNTING = LibraryRule(
    COUNTING, "You may use NumPy, and count with `Counts.from_labels` or `confusion_matrix`."
)


@dataclass(frozen=True)
class Step:
    """A value on the way to a problem's answer, which a learner who is stuck can have checked."""

    what: str  # such as "positives flagged at 0.6"
    value: Any  # a number, or a function that works it out from the real data


class Between(float):
    """An answer on which sound methods differ. Any number in the range will do; `best` is shown."""

    low: float
    high: float

    def __new__(cls, low: float, high: float, *, best: float) -> "Between":
        if not low <= best <= high:
            raise ValueError(f"The best answer, {best}, is not between {low} and {high}.")
        self = super().__new__(cls, best)
        self.low, self.high = low, high
        return self

    def holds(self, value: float) -> bool:
        """Is the value in the range?"""
        return self.low <= value <= self.high


@dataclass(frozen=True, kw_only=True, eq=False)
class _ExerciseFields:
    """What a Function and a Problem both have."""

    title: str
    prompt: str  # Markdown
    points: float
    hints: Sequence[str] = ()  # from a nudge to nearly the answer
    working: str  # the explanation that goes with the solution
    mistakes: Sequence[Mistake] = ()
    also_right: Sequence[Any] = ()  # the answer written in other ways

    def __post_init__(self) -> None:
        object.__setattr__(self, "points", checked_points(self.points, repr(self.title)))


@dataclass(frozen=True, kw_only=True, eq=False)
class Function(_ExerciseFields):
    """The learner writes a function. Its name, signature and docstring make the stub."""

    reference: Callable[..., Any]
    examples: Sequence[Case]  # the first is shown in the prompt
    draw: Callable[[random.Random, int], Case]  # a further case, of about the given size
    real: Callable[[], Case] | None = None  # a case from the real data
    library: LibraryRule = ONLY_COUNTING
    points: float = 2

    @property
    def name(self) -> str:
        return self.reference.__name__

    def cases(self, seed: object = 0) -> list[Case]:
        """The examples, then cases drawn from `seed`, then the real one."""
        rng = random.Random(f"{self.name} {seed}")
        cases = list(self.examples)
        cases += [self.draw(rng, size) for size in SIZES]
        if self.real:
            cases.append(self.real())
        return cases

    def solved(self) -> str:
        """The code of the right answer."""
        return inspect.getsource(self.reference).rstrip()

    def solved_another_way(self) -> str:
        """The code of the first of `also_right`. It is empty if there is none."""
        if not self.also_right:
            return ""
        other = self.also_right[0]
        return inspect.getsource(other).replace(other.__name__, self.name).rstrip()

    def stub(self) -> str:
        """The code that the learner starts from."""
        signature, docstring, _ = self.solved().split('"""', 2)
        return f'{signature}"""{docstring}"""\n    return ...'


@dataclass(frozen=True, kw_only=True, eq=False)
class Problem(_ExerciseFields):
    """The learner works out a value, or a dictionary of parts."""

    name: str
    answer: Any  # or a function that works it out, where that needs the real data
    points: float = 1
    choices: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # by part, where it has any
    steps: Sequence[Step] = ()
    # Works out the answer from the steps whose values are ints, so that a miscount can be named.
    from_counts: Callable[..., Any] | None = None
    is_long: bool = False  # too long for a five-minute review
    judged_together: bool = False  # `check` never says which parts are right
    tools: Sequence[str] = ()  # packages of labkit that a handout must carry for working it out
    # `varied` and dealing set the rest.
    write: Callable[..., "Problem"] | None = None  # makes this problem from a set of numbers
    draw: Callable[[random.Random], Case] | None = None  # picks another set of numbers
    numbers: Case = ()  # the set that this version was made from
    seed: int | str | None = None  # None for the numbers in its chapter

    def parts(self) -> dict[str, Any]:
        """The right answer, by part."""
        return parts_of(settled(self.answer))

    def choices_for(self, part: str) -> Sequence[Any]:
        """The values to choose from. There are none if the part is not a choice."""
        if isinstance(self.parts()[part], bool):
            return (True, False)
        return self.choices.get(part, ())

    def solved(self) -> str:
        """The code of the right answer."""
        return self._as_code(_solved_value)

    def stub(self) -> str:
        """The code that the learner starts from."""
        return self._as_code(_blank_value)

    def _as_code(self, write_value: Callable[[Any], tuple[str, str]]) -> str:
        """`write_value` gives the code for one value, and any comment to end its line."""
        answer = settled(self.answer)
        if not isinstance(answer, dict):
            code, comment = write_value(answer)
            return f"{self.name} = {code}{comment}"
        lines = [self.name + " = {"]
        for part, value in answer.items():
            code, comment = write_value(value)
            lines.append(f'    "{part}": {code},{comment}')
        lines.append("}")
        return "\n".join(lines)


Exercise = Function | Problem


def varied(
    write: Callable[..., Problem], *numbers: Any, draw: Callable[[random.Random], Case]
) -> Problem:
    """The problem that `write` makes of these numbers. `draw` gives others, to deal it again."""
    return replace(write(*numbers), write=write, draw=draw, numbers=numbers)


@dataclass(frozen=True, kw_only=True, eq=False)
class Written:
    """The learner answers in words, and a person marks the answer against the rubric."""

    name: str
    title: str
    prompt: str  # Markdown
    points: float
    rubric: Mapping[str, float]  # each thing that a good answer does, and the points that it earns
    model_answer: str = ""  # Markdown
    is_optional: bool = False  # homework includes it only by name, and not with its whole chapter

    def __post_init__(self) -> None:
        if not self.name.isidentifier() or keyword.iskeyword(self.name):
            raise ValueError(
                f"{self.name!r} cannot be a question's name, because the name is also a Python "
                'variable. Choose one such as "my_advice".'
            )
        if self.name in NAMES_IN_USE:
            raise ValueError(
                f"Chapters or handouts already use the name {self.name!r}. "
                f'Choose another, such as "my_{self.name}".'
            )
        if not isinstance(self.rubric, Mapping) or not self.rubric:
            raise ValueError(
                f"The rubric of {self.name} must be a dictionary that gives points to each thing "
                'that a good answer does, such as {"Names the cost of a miss": 1}.'
            )
        object.__setattr__(self, "points", checked_points(self.points, self.name))
        rubric = {line: checked_points(points, repr(line)) for line, points in self.rubric.items()}
        object.__setattr__(self, "rubric", rubric)
        rubric_points = total_points(rubric.values())
        if rubric_points != self.points:
            raise ValueError(
                f"{self.name} is worth {self.points:g} points, "
                f"but its rubric adds up to {rubric_points:g}."
            )

    def as_code(self, answer: str) -> str:
        """The code that holds this answer."""
        escaped = answer.replace("\\", "\\\\").replace('"""', r"\"\"\"")
        return f'{self.name} = """\n{escaped}\n"""'

    def stub(self) -> str:
        """The code that the learner starts from."""
        return self.as_code("")


@dataclass(frozen=True)
class Option:
    text: str
    why: str  # shown once the question is answered, whichever option was picked


@dataclass(frozen=True)
class Question:
    text: str
    right: Option
    wrong: Sequence[Option]
    # The options are shuffled by the question's text. To reword a question and keep its letters,
    # give their order here: 0 is the right option, and 1 is the first wrong one.
    order: Sequence[int] = ()

    def options(self) -> list[Option]:
        """All the options, in an order that is always the same and gives no clue to the answer."""
        options = [self.right, *self.wrong]
        if self.order:
            return [options[index] for index in self.order]
        # Not `rng.shuffle`, whose order may change between versions of Python.
        rng = random.Random(self.text)
        return sorted(options, key=lambda option: rng.random())


@dataclass(frozen=True)
class Card:
    front: str
    back: str


def settled(value: Any) -> Any:
    """A problem may hold a function in place of a value that is slow to work out. If so, call it."""
    return value() if callable(value) else value


def parts_of(answer: Any) -> dict[str, Any]:
    """An answer by its parts. A single value is one part, whose name is the empty string."""
    return answer if isinstance(answer, dict) else {"": answer}


def paragraphs(text: str) -> str:
    """An indented, triple-quoted string as plain Markdown."""
    return textwrap.dedent(text).strip()


def _solved_value(value: Any) -> tuple[str, str]:
    if isinstance(value, Between):
        return _literal(value), f"  # {value.low:g} to {value.high:g}"
    return _literal(value), ""


def _blank_value(value: Any) -> tuple[str, str]:
    if isinstance(value, str):
        return "...", "  # in quotes"
    return "...", ""


def _literal(value: Any) -> str:
    """The value as a learner would type it."""
    if isinstance(value, str):
        return f'"{value}"'
    if isinstance(value, set):
        return _literal(sorted(value))
    if isinstance(value, list):
        return "[" + ", ".join(map(_literal, value)) + "]"
    if isinstance(value, int):
        return str(value)
    to_four_figures = float(f"{float(value):.4g}")
    return repr(to_four_figures)
