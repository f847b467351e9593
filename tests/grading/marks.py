"""Results made up without running anything, for the tests of the outputs."""

from labkit_teach.grading.mark.marksheet import Mark, Marksheet, Results, Row
from tests.chapters import COURSE
from tests.grading.work import CHAPTER, POINTS


def row(student, share=1.0, canvas_id="", chapter=CHAPTER):
    status = "correct" if share == 1 else "wrong"
    marks = {e.name: Mark(status, share * e.points) for e in chapter.exercises}
    return Row(student, canvas_id, {chapter.name: Marksheet(marks)})


def results(*rows):
    return Results.of(rows, COURSE)


FULL = sum(POINTS.values())
