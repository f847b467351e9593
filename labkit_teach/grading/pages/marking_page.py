"""The page on which a marker reads all the answers to one written question. It names nobody."""

from labkit.practice.definitions import Written, paragraphs
from labkit_teach.grading.ledger.to_mark import QuestionToMark
from labkit_teach.grading.pages.rendering import render


def marking_page(question: QuestionToMark, written: Written) -> str:
    return render(
        "marking.html",
        f"Marking exercise {question.item.label}: {written.title}",
        item=question.item,
        prompt=paragraphs(written.prompt),
        model_answer=paragraphs(written.model_answer),
        sheets=question.sheets,
        faults=question.faults,
        left_blank=question.left_blank,
        waiting=question.waiting,
        marked=question.marked,
    )
