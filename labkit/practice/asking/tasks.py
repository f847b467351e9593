"""One exercise, on one set of numbers, as a learner meets it: feedback, hints and solution."""

import re
from dataclasses import dataclass

from labkit.display.prose import Note, fenced
from labkit.practice.checking.evaluating import evaluate
from labkit.practice.checking.verdict import Verdict
from labkit.practice.course import Chapter
from labkit.practice.dealing.new_numbers import deal
from labkit.practice.definitions import Exercise, Function, Problem, paragraphs
from labkit.practice.record.chapter_progress import WRONG_CHOICE, state_of
from labkit.practice.record.log import RECORD, Event
from labkit.practice.record.session import SESSION

NOT_YOUR_OWN = {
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
        own, _, seed = re.sub(r"\s", "", name).partition("#")
        task = Task(*SESSION.course.find(own, SESSION.chapter))
        return task.dealt(seed) if seed else task

    def dealt(self, seed: int | str) -> "Task":
        if not isinstance(self.exercise, Problem):
            raise ValueError(f"{self.exercise.name} is a function, so it has no numbers to change.")
        return Task(self.chapter, deal(self.exercise, seed))

    @property
    def seed(self) -> str:
        seed = self.exercise.seed if isinstance(self.exercise, Problem) else None
        return "" if seed is None else str(seed)

    @property
    def name(self) -> str:
        return f"{self.exercise.name}#{self.seed}" if self.seed else self.exercise.name

    @property
    def can_be_dealt(self) -> bool:
        return isinstance(self.exercise, Problem) and self.exercise.draw is not None

    def events(self) -> list[Event]:
        events = RECORD.events(self.chapter.name, self.exercise.name)
        return [event for event in events if event.seed == self.seed]

    def log(self, did: str, result: str = "", detail: str = "") -> None:
        """Running a cell again is no news, so it adds nothing to the record."""
        earlier = [(e.result, e.detail) for e in self.events() if e.did == did]
        if (result, detail) not in (earlier[-1:] if did == "check" else earlier):
            RECORD.add(self.chapter.name, self.exercise.name, did, result, detail, self.seed)

    def check(self, answer: object, written: str = "") -> Verdict:
        verdict = evaluate(self.exercise, answer, written, self.chapter.exercises)
        if verdict.status != "not attempted":
            result = WRONG_CHOICE if verdict.missed_a_choice else verdict.status
            if verdict.is_unfinished:
                result = "unfinished"
            self.log("check", result, "; ".join(mistake.name for mistake in verdict.mistakes))
        return verdict

    def feedback(self, verdict: Verdict, offer: str = "") -> Note:
        """`offer` follows anything but a right answer."""
        if verdict.status == "not attempted":
            return Note(f"**Not attempted.** {offer}")
        if verdict.status == "wrong":
            evidence = fenced(verdict.evidence) if verdict.evidence else ""
            return Note(f"**✗ Not yet.** {verdict.diagnosis}\n\n{evidence}\n\n{offer}", "bad")
        if isinstance(self.exercise, Function):
            real = ", one of them from the real data" if self.exercise.real else ""
            praise = f"**✓ Correct** on all {len(self.exercise.cases())} cases{real}."
        else:
            praise = f"**✓ Correct.** {paragraphs(self.exercise.working)}"
        caveat = NOT_YOUR_OWN.get(state_of(self.events()), "")
        if caveat and self.can_be_dealt:
            caveat += f' To make it your own: `again("{self.chapter.label(self.exercise)}")`.'
        return Note("\n\n".join([praise, verdict.diagnosis, caveat]), "good")

    def hints(self, count: int, offer: str = "") -> Note:
        hints = self.exercise.hints
        self.log("hint", detail=str(min(count, len(hints))))
        lines = [f"**Hint {i} of {len(hints)}.** {hint}" for i, hint in enumerate(hints[:count], 1)]
        return Note("\n\n".join([*lines, offer]), "help")

    def solution(self, offer: str = "") -> Note:
        self.log("solution")
        exercise = self.exercise
        parts = [
            f"**Solution.** {paragraphs(exercise.working)}",
            fenced(exercise.solved(), "python"),
        ]
        if isinstance(exercise, Function):
            parts += ["Another way:", fenced(exercise.solved_another_way(), "python")]
        return Note("\n\n".join([*parts, offer]), "help")
