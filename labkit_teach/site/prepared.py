"""Predictions and quiz questions, with each possible reply played through when the site is built.

So they work in a page before Python has loaded, and the page's script needs no rule for marking.
"""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from labkit.display.dialogue import Dialogue
from labkit.display.prose import Note
from labkit.page.turns import Data, PageDialogue, joined
from labkit.practice.asking.predictions import Prediction
from labkit.practice.asking.quizzes import Quiz, reasons_for
from labkit.practice.asking.written import check_written, model_answer
from labkit.practice.definitions import Written
from labkit.practice.record.chapter_progress import question_item
from labkit.practice.record.log import FILES, RECORD

SAID = "(what was said)"  # the page puts what the learner said in place of these words


def prediction_data(prediction: Prediction) -> Data:
    unjudged = Note(f"You said: {SAID}. The answer is **{prediction.reveal.answer}**", "help")
    return {
        "item": prediction.name,
        **_played_through(prediction.dialogue, verdict_at=0),
        "unjudged": unjudged.html(),
        "outcome": prediction.outcome.html(),
    }


def quiz_data(quiz: Quiz) -> list[Data]:
    questions = []
    for index, question in enumerate(quiz.chapter.questions):
        begin = partial(quiz.one_question, index, when_answered=lambda: None)
        unjudged = Note(f"You said: {SAID}\n\n{reasons_for(question)}", "help")
        questions.append(
            {
                "item": question_item(index),
                **_played_through(begin, verdict_at=1),
                "unjudged": unjudged.html(),
                "outcome": "",
            }
        )
    return questions


def _played_through(begin: Callable[[], Dialogue], verdict_at: int) -> Data:
    """The first turn, and for each button, the event that it records and the verdict on it.

    `verdict_at` is the verdict's place among the views of the last turn.
    """
    first = PageDialogue(begin())
    endings = []
    for reply in [*range(len(first.turn.choices)), *first.turn.actions]:
        held = PageDialogue(begin())
        held.send(reply)
        [event] = RECORD.events()
        recorded = {name: value for name, value in asdict(event).items() if value and name != "at"}
        verdict = joined([held.turn.shown[verdict_at]])
        endings.append({"reply": reply, "event": recorded, "html": verdict})
        for file in RECORD.folder.glob(FILES):  # the next reply is a first answer too
            file.unlink()
    return {"turn": first.data(), "endings": endings}


def written_replies(question: Written) -> list[Data]:
    """What each button shows. It depends only on whether anything has been written."""
    notes = {"Check": check_written}
    if question.model_answer:
        notes["Solution"] = model_answer
    return [
        {
            "button": button,
            "ifBlank": note_on(question, "").html(),
            "ifWritten": note_on(question, "some words").html(),
        }
        for button, note_on in notes.items()
    ]
