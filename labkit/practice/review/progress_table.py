"""`progress`: a chapter's points, or the course at a glance, and what to do next."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from labkit import profiles
from labkit.display.prose import Note
from labkit.display.tables import table
from labkit.display.text import counted
from labkit.display.view import AlreadyShown, in_notebook, show
from labkit.practice.course import Chapter, Course
from labkit.practice.points import total_points
from labkit.practice.record.chapter_progress import ChapterProgress, progress_in
from labkit.practice.record.drive import is_on_drive
from labkit.practice.record.log import RECORD, Event
from labkit.practice.record.session import SESSION
from labkit.practice.review import schedule

NOT_ON_DRIVE = (
    "Google Drive is not connected, so this counts only the work in this notebook. To connect it, "
    "run `keep_on_drive()`. You need to do that each time that Colab starts afresh."
)


@dataclass(frozen=True)
class Score(AlreadyShown):
    """Points for exercises, and one for each quiz question."""

    earned: float
    possible: float


def progress(chapter: str | int | None = None) -> Score:
    """Show a chapter's points, with each exercise as it was last checked; or "all" the course's."""
    if chapter is None and SESSION.current is None:
        if not RECORD.events():
            show(Note('Nothing checked yet. Name a chapter, as in `progress("04")`, or "all".'))
            return Score(0, 0)
        chapter = "all"
    if str(chapter).strip().lower() == "all":
        return _show_course(SESSION.course)
    return _show_chapter(SESSION.chapter_or_current(chapter))


def _show_chapter(chapter: Chapter) -> Score:
    done = progress_in(chapter)
    names, states, points = [], [], []
    for exercise in chapter.exercises:
        earned = exercise.points if exercise in done.solved else 0
        names.append(f"{chapter.label(exercise)} {exercise.name}")
        states.append(done.state(exercise))
        points.append(f"{earned}/{exercise.points}")
    if chapter.questions:
        names.append("quiz")
        states.append(f"{len(done.answers)} answered")
        points.append(f"{done.quiz_points}/{len(chapter.questions)}")
    title = f"Chapter {chapter.number}: {done.earned} of {done.possible} points"
    _say_how_old(has_begun=bool(done.events))
    show(table({"": names, "state": states, "points": points}, title=title))

    next_step = _next_step_in(done) or _next_step_after(chapter)
    _show_advice([f"**Next:** {next_step}.", _line_on_predictions([done])])
    return Score(done.earned, done.possible)


def _show_course(course: Course) -> Score:
    events = RECORD.events()
    by_chapter = []
    for chapter in course.chapters():
        chapter_events = [event for event in events if event.chapter == chapter.name]
        by_chapter.append(ChapterProgress(chapter, chapter_events))
    score = Score(
        earned=total_points(done.earned for done in by_chapter),
        possible=total_points(done.possible for done in by_chapter),
    )

    to_do = _chapter_to_do_next(by_chapter, events)
    if to_do:
        marked_rows = [by_chapter.index(to_do)]
        advice = [f"**Next:** in `{to_do.chapter.name}`, {_next_step_in(to_do)}."]
    else:
        marked_rows = []
        advice = ["**You have finished the course.**"]
    title = f"The course: {score.earned} of {score.possible} points"
    _say_how_old(has_begun=bool(events))
    show(table(_course_columns(by_chapter), title=title, marked=marked_rows))

    if due := schedule.due_now(schedule.scheduled(course, events)):
        advice.append(f"**Review:** {len(due)} due. Run `review()`, or `labkit review`.")
    _show_advice([*advice, _line_on_solutions(by_chapter), _line_on_predictions(by_chapter)])
    return score


def _say_how_old(has_begun: bool) -> None:
    """A notebook saves the table, and still shows it on another day."""
    if not in_notebook():
        return
    if has_begun:
        age = f"This table is from {datetime.now().astimezone():%d %B %Y, at %H:%M %Z}."
    else:  # A new chapter is handed out with this table, so the day of its build would mislead.
        age = "This table was made before you had answered anything."
    show(Note(f"{age} Run this cell again to update it.", "none"))


def _course_columns(by_chapter: Sequence[ChapterProgress]) -> dict[str, list[str]]:
    columns: dict[str, list[str]] = {"chapter": [], "solved": [], "quiz": [], "points": []}
    for done in by_chapter:
        chapter = done.chapter
        quiz = f"{done.quiz_points}/{len(chapter.questions)}" if done.answers else ""
        columns["chapter"].append(chapter.name.replace("_", " "))
        columns["solved"].append(f"{len(done.solved)}/{len(chapter.exercises)}")
        columns["quiz"].append(quiz)
        columns["points"].append(f"{done.earned}/{done.possible}")
    return columns


def _chapter_to_do_next(
    by_chapter: Sequence[ChapterProgress], events: Sequence[Event]
) -> ChapterProgress | None:
    """Go on from the chapter that was last worked on, and then back to any that was left."""
    unfinished = [done for done in by_chapter if _next_step_in(done)]
    if not unfinished:
        return None
    # Review and new numbers can come from any chapter, so they do not show where the learner is.
    worked_on = [event.chapter for event in events if event.did != "review" and not event.seed]
    if worked_on:
        for done in unfinished:
            if done.chapter.name >= worked_on[-1]:
                return done
    return unfinished[0]


def _next_step_in(done: ChapterProgress) -> str:
    """Empty if the chapter is finished."""
    chapter, solved = done.chapter, done.solved
    for exercise in chapter.exercises:
        if exercise not in solved:
            return f"exercise {chapter.label(exercise)}, {exercise.title}"
    left = len(chapter.questions) - len(done.answers)
    return f"the quiz, with {counted(left, 'question')} to go" if left else ""


def _next_step_after(chapter: Chapter) -> str:
    if chapter.name == chapter.course.chapter_names()[-1]:
        return '`progress("all")`, to see what is left of the course'
    return "the next chapter. Tomorrow, `review()` will help this one to stick"


def _line_on_solutions(by_chapter: Sequence[ChapterProgress]) -> str:
    labels = []
    for done in by_chapter:
        for exercise in done.solved:
            if done.state(exercise) == "with solution":
                labels.append(done.chapter.label(exercise))
    return f"Solved with the solution: {', '.join(labels)}." if labels else ""


def _line_on_predictions(by_chapter: Sequence[ChapterProgress]) -> str:
    results = []
    for done in by_chapter:
        results += [event.result for event in done.events if event.did == "predict"]
    made = len(results) - results.count("skipped")
    right = results.count("correct")
    return f"Predictions, which earn no points: {right} right of {made}." if made else ""


def _show_advice(lines: list[str]) -> None:
    if profiles.detect() == "colab" and not is_on_drive():
        lines.append(NOT_ON_DRIVE)
    show(Note("\n\n".join(lines)))
