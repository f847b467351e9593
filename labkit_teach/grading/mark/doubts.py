"""A doubt is a reason not to trust a mark until a person has looked at it.

A doubt is stored as a value: its kind, its exercise and a few facts. It is put into words only when
it is shown, and those words are never read back.
"""

from dataclasses import dataclass, field
from typing import NamedTuple


class Wording(NamedTuple):
    subject: str  # follows "check", unless the doubt is about one exercise
    cause: str
    what_to_do: str  # for the instructor; {student} and {exercise} are as in adjustments.csv
    cause_for_the_student: str = ""  # where the cause itself may name a classmate


IF_IT_STANDS = "If the mark should stand, add the row `{student},checked` to adjustments.csv."
READ_THE_CODE = f"Read their code, and set the mark in adjustments.csv. {IF_IT_STANDS}"
ASK_FOR_VALUE = (
    "Read their code and its saved output, or ask what result they got. Then set the mark in "
    f"adjustments.csv. {IF_IT_STANDS}"
)
MEND_THE_MACHINE = (
    "If a package or a file is missing, or a limit is too low, mend that and grade again. "
    f"{IF_IT_STANDS}"
)
ASK_FOR_THE_ID = (
    "Ask the student. To mark the work on the numbers of another ID, add the row "
    f"`{{student}},id,THEIR_ID` to adjustments.csv. {IF_IT_STANDS}"
)
ASK_WHOSE_ID = f"Ask them whose work it is. {IF_IT_STANDS}"
RULE_AGAIN = (
    "Delete that row of adjustments.csv to use the grader's mark, or change its points. To keep "
    "your mark as it is, add a second copy of the row."
)
WRONG_ID = "it is missing from your handout, or somebody may have typed the wrong one"

NOT_MARKED_YET = "not marked yet"
ANSWER_ASTRAY = "written answer astray"

WORDINGS = {
    # What happened when the work was run
    "statement failed": Wording("the code", "{place} {fault}", MEND_THE_MACHINE),
    "environment error": Wording("the code", "{error}", MEND_THE_MACHINE),
    "package missing": Wording(
        "the code", "it failed where {packages} is not installed", MEND_THE_MACHINE
    ),
    "statement lost": Wording(
        "the code", "it may need a statement that could not be run", MEND_THE_MACHINE
    ),
    "function stopped": Wording("the code", "{function} {fault}", MEND_THE_MACHINE),
    "disk full": Wording(
        "the code",
        "the grader's disk was full",
        "Free some room, or set TMPDIR to a larger disk, and grade their work again.",
    ),
    "passed check": Wording(
        "the code", "the saved output says that it passed `check`", READ_THE_CODE
    ),
    "better attempt": Wording(
        "the code", "the attempt that was run last counts, but `{answer}` is better", READ_THE_CODE
    ),
    "better as numbered": Wording(
        "the code",
        "it earns {points} if the cells are run in the order of their run numbers",
        READ_THE_CODE,
    ),
    "better in another order": Wording(
        "the code",
        "it earns {points} if it is run after the cells that change what it uses",
        READ_THE_CODE,
    ),
    "answer in text": Wording(
        "the code",
        "it earns {points} with code that was not run, because it is Markdown, raw or commented out",
        READ_THE_CODE,
    ),
    "not in the file": Wording(
        "the code", "it depends on something that the file does not keep: {source}", ASK_FOR_VALUE
    ),
    "cell run twice": Wording(
        "the code",
        "a cell changes `{variable}` each time that it is run, and may have been run more than once",
        ASK_FOR_VALUE,
    ),
    "better saved value": Wording(
        "the code", "its cell's saved output shows `{value}`, which is better", READ_THE_CODE
    ),
    "error not saved": Wording(
        "the code", "{place} {fault}, but no error was saved when the student ran it", READ_THE_CODE
    ),
    "files not run": Wording(
        "the files",
        "only {count} of them were run",
        f"Grade the right file by itself, with --student. {IF_IT_STANDS}",
    ),
    "grader failed": Wording(
        "the total",
        "the grader failed on this work ({error})",
        "Set their total in adjustments.csv, and please report this fault in labkit.",
    ),
    # Written answers
    NOT_MARKED_YET: Wording(
        "the written answer",
        "the written answer is not marked yet",
        "Give its points in the question's sheet, in the folder `written`.",
    ),
    ANSWER_ASTRAY: Wording(
        "the written answer",
        "no written answer was found under the question, but {why}",
        "Open their work in the submissions that you downloaded. Then give the answer its points, "
        "even if they are 0, with the row `{student},{exercise},POINTS` in adjustments.csv.",
    ),
    # Whose work it is
    "other handout": Wording(
        "the file", "it is {name}'s handout", f"Ask for the right file. {IF_IT_STANDS}"
    ),
    "run with other id": Wording(
        "the file", "it was last run with another ID than the one that it now has", ASK_FOR_THE_ID
    ),
    "no id": Wording(
        "the ID", "none was typed, so the numbers are nobody's", ASK_FOR_THE_ID, WRONG_ID
    ),
    "id not on roster": Wording(
        "the ID", "{typed} is not {whose} on the roster", ASK_FOR_THE_ID, WRONG_ID
    ),
    "id shared": Wording("the ID", "{typed} was also typed by {others}", ASK_WHOSE_ID, WRONG_ID),
    # What has changed since
    "which hand-in": Wording(
        "the hand-ins",
        "the newest earns {newer} but {why}, and the one from {date} earns {earlier}",
        "Add the row `{student},newer` or `{student},earlier` to adjustments.csv. If the newest is "
        "only a helper file, put it in one folder with their work, and grade that with --student.",
    ),
    "late only now": Wording(
        "the lateness",
        "Moodle now says that the work is late, but it was on time when it was first graded",
        "They may have resubmitted, so download and grade their work again. Or add the row "
        "`{student},overdue` or `{student},late` to adjustments.csv, to charge or waive the penalty.",
    ),
    "ruled on earlier work": Wording(
        "the total", "the instructor's mark of {points} was given before this hand-in", RULE_AGAIN
    ),
    "ruled on other points": Wording(
        "the total",
        "the instructor's mark of {points} was given when the points on offer were different",
        RULE_AGAIN,
    ),
    # Marks from a results folder that did not keep the work
    "assignment changed": Wording(
        "the total",
        "the assignment has changed since this was marked, and the work itself was not kept",
        f"Grade their submission again. {IF_IT_STANDS}",
    ),
    "from an older folder": Wording("the marks", "{words}", READ_THE_CODE),
}


@dataclass(frozen=True)
class Doubt:
    kind: str  # a key of WORDINGS
    exercise: str = ""  # its name; empty if the doubt is about the whole hand-in
    facts: dict[str, str] = field(default_factory=dict)  # they fill the gaps in the wording

    @property
    def wording(self) -> Wording:
        return WORDINGS[self.kind]

    @property
    def needs_a_mark(self) -> bool:
        """`checked` leaves a mark as it is, so it cannot settle an answer that has no mark yet."""
        return self.kind in (NOT_MARKED_YET, ANSWER_ASTRAY)

    @property
    def cause(self) -> str:
        return self.wording.cause.format(**self.facts)

    @property
    def cause_for_the_student(self) -> str:
        return self.wording.cause_for_the_student or self.cause
