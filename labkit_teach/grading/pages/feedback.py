"""One student's feedback page."""

from dataclasses import dataclass

from labkit.practice.definitions import Exercise, Problem, Written, paragraphs
from labkit_teach.grading.assigned import Assigned, GradedItem
from labkit_teach.grading.ledger.results import Row
from labkit_teach.grading.ledger.written_answers import WrittenAnswer
from labkit_teach.grading.mark.doubts import NOT_MARKED_YET
from labkit_teach.grading.mark.marksheet import Mark
from labkit_teach.grading.pages.advice import advice, your_answer
from labkit_teach.grading.pages.rendering import render

TONES = {"correct": "good", "wrong": "bad", "not attempted": "plain"}


@dataclass(frozen=True)
class ExerciseFeedback:
    item: GradedItem
    points: float
    graders_points: float | None  # only where a ruling has replaced them
    is_void: bool
    prompt: str
    advice: str
    tone: str
    comments: list[str]


@dataclass(frozen=True)
class WrittenFeedback:
    item: GradedItem
    points: float | None  # None until the answer is marked
    is_void: bool
    is_set_by_the_instructor: bool
    prompt: str
    answer: WrittenAnswer | None  # None if it is blank, or was not found
    comments: list[str]


def feedback(row: Row, assigned: Assigned) -> str:
    # The oldest results folders kept some details only in the page. So that page is kept, for as
    # long as nothing about the student's mark has changed.
    is_ruled_on = row.ruled_points or row.ruled_total is not None or row.comments or row.void
    has_changed = is_ruled_on or row.doubts or row.late_penalty
    earlier = row.hand_in.earlier if row.hand_in else None
    if earlier and earlier.page and not has_changed:
        return earlier.page

    sections = {}
    for name in dict.fromkeys(item.chapter for item in row.items):
        chapter = assigned.dealt_to(row.sheet.student_id or "", name)
        exercises = {exercise.name: exercise for exercise in chapter.exercises}
        shown: list[ExerciseFeedback | WrittenFeedback] = []
        for item in row.items:
            if item.chapter != name or not _has_anything_about(item, row):
                continue
            if item.name in assigned.written:
                shown.append(_about_written(item, assigned.written[item.name], row))
            else:
                shown.append(_about(item, exercises[item.name], row))
        if shown:
            sections[chapter.title[:1].upper() + chapter.title[1:]] = shown
    return render(
        "feedback.html",
        f"Feedback for {row.name}",
        row=row.for_the_instructor(),
        waits_for_a_marker=any(doubt.kind == NOT_MARKED_YET for doubt in row.doubts),
        has_code=any(not item.rubric for item in row.items),
        before_penalty=round(sum(row.points.values()), 2),
        comments=_comments_on("", row),
        sections=sections,
        has_hints=not assigned.name,  # a chapter has hints, and an assignment has none
    )


def _has_anything_about(item: GradedItem, row: Row) -> bool:
    has_a_mark = item.name in row.sheet.marks or item.name in row.ruled_points
    return has_a_mark or bool(_comments_on(item.name, row))


def _about(item: GradedItem, exercise: Exercise, row: Row) -> ExerciseFeedback:
    mark = row.sheet.marks.get(item.name, Mark())
    points = row.points.get(item.name, 0)
    is_overruled = item.name in row.ruled_points
    words, tone = advice(mark), TONES[mark.status]
    if is_overruled and points == item.points and mark.status != "correct":
        words, tone = f"**✓ Full marks.**\n\n{your_answer(mark)}", TONES["correct"]
    elif is_overruled and points != mark.points:
        tone = "plain"
        words = f"{mark.diagnosis}\n\n{your_answer(mark)}".strip()
    has_own_numbers = row.sheet.student_id and isinstance(exercise, Problem)
    return ExerciseFeedback(
        item,
        points,
        graders_points=mark.points if is_overruled else None,
        is_void=item.name in row.void,
        prompt=paragraphs(exercise.prompt) if has_own_numbers else "",
        advice=words,
        tone=tone,
        comments=_comments_on(item.name, row),
    )


def _about_written(item: GradedItem, question: Written, row: Row) -> WrittenFeedback:
    """The model answer is left out, since other students may still be working on the question."""
    return WrittenFeedback(
        item,
        points=row.points.get(item.name),
        is_void=item.name in row.void,
        is_set_by_the_instructor=item.name in row.ruled_points,
        prompt=paragraphs(question.prompt),
        answer=row.written.get(item.name),
        comments=_comments_on(item.name, row),
    )


def _comments_on(exercise: str, row: Row) -> list[str]:
    """The exercise "" stands for the whole hand-in."""
    return [comment.words for comment in row.comments if comment.exercise == exercise]
