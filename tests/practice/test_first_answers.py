"""A quiz can be open twice, or on two machines. Only the first answer to a question counts."""

import pytest

from labkit import quiz
from labkit.practice.record.log import RECORD
from tests.chapters import COURSE


@pytest.mark.parametrize(
    ("results", "right"), [(["wrong", "correct"], 0), (["correct", "wrong"], 1)]
)
def test_a_second_answer_does_not_change_the_score(results, right):
    chapter = COURSE.chapter(0)
    question = chapter.questions[0]
    options = {"correct": question.right, "wrong": question.wrong[0]}
    for result in results:
        RECORD.add(chapter.name, "question 1", "answer", result, options[result].text)
    assert f"Right: {right} of 1" in str(quiz(0))
