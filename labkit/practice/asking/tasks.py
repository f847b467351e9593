"""One exercise, on one set of numbers, as a learner meets it: feedback, hints and solution."""

import re
from dataclasses import dataclass

from labkit.display.prose import Note, fenced
from labkit.display.view import in_web_page
from labkit.practice.checking.evaluating import evaluate
from labkit.practice.checking.verdict import Verdict
from labkit.practice.course import Chapter
from labkit.practice.dealing.new_numbers import deal
from labkit.practice.definitions import Exercise, Function, Problem, paragraphs
from labkit.practice.record.chapter_progress import WRONG_CHOICE, state_of
from labkit.practice.record.log import RECORD, Event
from labkit.practice.record.session import SESSION

# What is added to the praise for a right answer, by the exercise's state.
CAVEATS = {
    "with solution": "You had seen the solution, and your record says so.",
    "second try": "That was a second try, and a choice can be found by elimination.",
}


@dataclass(frozen=True)
class Task:
    chapter: Chapter
    exercise: Exercise

    @staticmethod
    def named(name: str) -> "Task":
        """From "roc_by_hand" or "4.3", with "#17" after it for the numbers of that seed."""
        exercise_name, _, seed = re.sub(r"\s", "", name).partition("#")
        chapter, exercise = SESSION.course.find(exercise_name, SESSION.current)
        task = Task(chapter, exercise)
        return task.dealt(seed) if seed else task

    def dealt(self, seed: int | str) -> "Task":
        if not isinstance(self.exercise, Problem):
            raise ValueError(f"{self.exercise.name} is a function, so it has no numbers to change.")
        return Task(self.chapter, deal(self.exercise, seed))

    @property
    def seed(self) -> str:
        """Empty for the numbers in the chapter."""
        if isinstance(self.exercise, Problem) and self.exercise.seed is not None:
            return str(self.exercise.seed)
        return ""

    @property
    def label(self) -> str:
        return self.chapter.label(self.exercise)

    @property
    def problem(self) -> Problem:
        """The exercise, for code that is only ever given a problem."""
        assert isinstance(self.exercise, Problem)
        return self.exercise

    @property
    def name(self) -> str:
        return f"{self.exercise.name}#{self.seed}" if self.seed else self.exercise.name

    @property
    def can_be_dealt(self) -> bool:
        return isinstance(self.exercise, Problem) and self.exercise.draw is not None

    def open_retry(self) -> "Task | None":
        """If this has the chapter's numbers, the same problem with the new ones last dealt."""
        dealt = SESSION.dealt.get(self.exercise.name)
        if self.seed or dealt is None:
            return None
        return Task(self.chapter, dealt)

    def whose_numbers(self, command: str) -> list[Note]:
        """A note to go above some help, if the learner may expect that help to use new numbers."""
        retry = self.open_retry()
        if retry is None:
            return []
        text = (
            "**This is for the numbers in the chapter.** "
            f'For your new numbers, run `{command}("{retry.name}")`.'
        )
        return [Note(text)]

    def events(self) -> list[Event]:
        events = RECORD.events(self.chapter.name, self.exercise.name)
        return [event for event in events if event.seed == self.seed]

    def log(self, did: str, result: str = "", detail: str = "") -> None:
        """Add an event to the record, unless it only comes from running a cell again."""
        earlier = [(event.result, event.detail) for event in self.events() if event.did == did]
        if did == "check":
            earlier = earlier[-1:]  # an answer can go from right to wrong and back, which counts
        if (result, detail) not in earlier:
            RECORD.add(self.chapter.name, self.exercise.name, did, result, detail, self.seed)

    def check(self, answer: object, written: str = "") -> Verdict:
        verdict = evaluate(self.exercise, answer, written, self.chapter.exercises)
        if verdict.status != "not attempted":
            mistakes = "; ".join(mistake.name for mistake in verdict.mistakes)
            self.log("check", _result_to_record(verdict), mistakes)
        return verdict

    def feedback(self, verdict: Verdict, offer: str = "") -> Note:
        """`offer` is an offer of help. It is shown unless the answer is right."""
        if verdict.status == "not attempted":
            return Note(f"**Not attempted.** {offer}")
        if verdict.status == "wrong":
            evidence = fenced(verdict.evidence) if verdict.evidence else ""
            return Note(f"**✗ Not yet.** {verdict.diagnosis}\n\n{evidence}\n\n{offer}", "bad")
        return Note("\n\n".join([self._praise(), verdict.diagnosis, self._caveat()]), "good")

    def _praise(self) -> str:
        if isinstance(self.exercise, Function):
            real = ", one of them from the real data" if self.exercise.real else ""
            return f"**✓ Correct** on all {len(self.exercise.cases())} cases{real}."
        return f"**✓ Correct.** {paragraphs(self.exercise.working)}"

    def _caveat(self) -> str:
        caveat = CAVEATS.get(state_of(self.events()), "")
        if caveat and self.can_be_dealt:
            how = "choose **New numbers**" if in_web_page() else f'`again("{self.label}")`'
            caveat += f" To make it your own: {how}."
        return caveat

    def hints(self, count: int, offer: str = "") -> Note:
        """The first `count` hints."""
        if not self.exercise.hints:
            return Note(f"This exercise has no hints. {offer}".strip(), "help")
        shown = self.exercise.hints[:count]
        total = len(self.exercise.hints)
        self.log("hint", detail=str(len(shown)))
        lines = [f"**Hint {number} of {total}.** {hint}" for number, hint in enumerate(shown, 1)]
        return Note("\n\n".join([*lines, offer]), "help")

    def next_hint(self) -> Note:
        """The hints that the learner has seen, and one more."""
        seen = {event.detail for event in self.events() if event.did == "hint"}
        most_seen = max((int(count) for count in seen if count.isdecimal()), default=0)
        return self.hints(most_seen + 1)

    def solution(self, offer: str = "") -> Note:
        self.log("solution")
        exercise = self.exercise
        parts = [
            f"**Solution.** {paragraphs(exercise.working)}",
            fenced(exercise.solved(), "python"),
        ]
        if isinstance(exercise, Function) and exercise.also_right:
            parts += ["Another way:", fenced(exercise.solved_another_way(), "python")]
        return Note("\n\n".join([*parts, offer]), "help")


def _result_to_record(verdict: Verdict) -> str:
    if verdict.is_unfinished:
        return "unfinished"
    if verdict.missed_a_choice:
        return WRONG_CHOICE
    return verdict.status
