"""`progress`: a chapter's points, or the course at a glance, and what to do next."""

from collections.abc import Sequence
from dataclasses import dataclass

from labkit import profiles
from labkit.display.prose import Note
from labkit.display.tables import table
from labkit.display.text import counted
from labkit.display.view import AlreadyShown, show
from labkit.practice.course import Course
from labkit.practice.record.chapter_progress import ChapterProgress, progress_in
from labkit.practice.record.log import DRIVE, RECORD
from labkit.practice.record.session import SESSION
from labkit.practice.review import schedule

NOT_ON_DRIVE = (
    "Colab forgets all this when the notebook is closed. To keep it, run `keep_on_drive()`."
)


@dataclass(frozen=True)
class Score(AlreadyShown):
    """Points for exercises, and one for each quiz question."""

    earned: int
    possible: int


def progress(chapter: str | int | None = None) -> Score:
    """Show a chapter's points, with each exercise as it was last checked; or "all" the course's."""
    if chapter is None and SESSION.chapter is None and not RECORD.events():
        show(Note('Nothing checked yet. Name a chapter, as in `progress("04")`, or "all".'))
        return Score(0, 0)
    if str(chapter).strip().lower() == "all" or (chapter is None and SESSION.chapter is None):
        return _whole_course(SESSION.course)
    own = progress_in(SESSION.open(chapter))
    home, solved = own.chapter, own.solved
    rows = [
        (f"{home.label(e)} {e.name}", own.state(e), f"{e.points if e in solved else 0}/{e.points}")
        for e in home.exercises
    ]
    if asked := len(home.questions):
        rows.append(("quiz", f"{len(own.answers)} answered", f"{own.quiz_points}/{asked}"))
    title = f"Chapter {home.number}: {own.earned} of {own.possible} points"
    show(
        table(dict(zip(["", "state", "points"], zip(*rows, strict=True), strict=True)), title=title)
    )
    after = "the next chapter. Tomorrow, `review()` will help this one to stick"
    if home.name == home.course.chapter_names()[-1]:
        after = '`progress("all")`, to see what is left of the course'
    _advise([f"**Next:** {_next_in(own) or after}.", _predictions([own])])
    return Score(own.earned, own.possible)


def _whole_course(course: Course) -> Score:
    events = RECORD.events()
    standings = [
        ChapterProgress(chapter, [event for event in events if event.chapter == chapter.name])
        for chapter in course.chapters()
    ]
    score = Score(sum(s.earned for s in standings), sum(s.possible for s in standings))
    columns = {
        "chapter": [s.chapter.name.replace("_", " ") for s in standings],
        "solved": [f"{len(s.solved)}/{len(s.chapter.exercises)}" for s in standings],
        "quiz": [
            f"{s.quiz_points}/{len(s.chapter.questions)}" if s.answers else "" for s in standings
        ],
        "points": [f"{s.earned}/{s.possible}" for s in standings],
    }
    # Go on from the chapter that was last worked on, and then back to any that were left.
    latest = next((e.chapter for e in reversed(events) if e.did != "review" and not e.seed), "")
    ahead = [s for s in sorted(standings, key=lambda s: s.chapter.name < latest) if _next_in(s)]
    title = f"The course: {score.earned} of {score.possible} points"
    show(table(columns, title=title, marked=[standings.index(s) for s in ahead[:1]]))
    advice = ["**You have finished the course.**"]
    if ahead:
        advice = [f"**Next:** in `{ahead[0].chapter.name}`, {_next_in(ahead[0])}."]
    if due := schedule.due_today(schedule.scheduled(course, events)):
        advice.append(f"**Review:** {len(due)} due. Run `review()`, or `labkit review`.")
    _advise([*advice, _helped(standings), _predictions(standings)])
    return score


def _next_in(own: ChapterProgress) -> str:
    home, solved = own.chapter, own.solved
    for exercise in home.exercises:
        if exercise not in solved:
            return f"exercise {home.label(exercise)}, {exercise.title}"
    left = len(home.questions) - len(own.answers)
    return f"the quiz, with {counted(left, 'question')} to go" if left else ""


def _helped(standings: Sequence[ChapterProgress]) -> str:
    labels = [
        s.chapter.label(e) for s in standings for e in s.solved if s.state(e) == "with solution"
    ]
    return f"Solved with the solution: {', '.join(labels)}." if labels else ""


def _predictions(standings: Sequence[ChapterProgress]) -> str:
    results = [e.result for s in standings for e in s.events if e.did == "predict"]
    made, right = len(results) - results.count("skipped"), results.count("correct")
    return f"Predictions, which earn no points: {right} right of {made}." if made else ""


def _advise(lines: list[str]) -> None:
    if profiles.detect() == "colab" and not RECORD.folder.is_relative_to(DRIVE):
        lines.append(NOT_ON_DRIVE)
    show(Note("\n\n".join(lines)))
