"""A question that is answered in words. No program can mark it, so the learner marks their own."""

from labkit.display.prose import Note
from labkit.display.text import counted
from labkit.display.view import in_web_page
from labkit.practice.definitions import Written, paragraphs


def check_written(question: Written, answer: object) -> Note:
    """The rubric, once the learner has written something."""
    if not _is_written(answer):
        return Note(
            f"**Not attempted.** {_how_to_answer()} You will then see what a good answer includes."
        )
    opening = (
        "**Now mark your own answer.** No program can judge words, so this exercise does not "
        "count in your progress. Here is the *rubric*, which lists what a good answer does. For "
        "each line, look for the words in your answer that do it."
    )
    closing = "Add anything that you missed."
    if question.model_answer:
        how = "choose **Solution**" if in_web_page() else f'run `solution("{question.name}")`'
        closing += f" Then {how}, to compare your answer with a model answer."
    return Note("\n\n".join([opening, _rubric(question), closing]), "help")


def model_answer(question: Written, answer: object) -> Note:
    """It is kept back until the learner has written something, since it cannot be unread."""
    if not question.model_answer:
        return Note("This exercise has no model answer. Mark your answer by the rubric.")
    if not _is_written(answer):
        return Note(f"**Try it yourself first.** {_how_to_answer()} Even a rough answer will do.")
    opening = "**A model answer.** Yours may use other words, and be just as good."
    return Note(f"{opening}\n\n{paragraphs(question.model_answer)}", "help")


def _is_written(answer: object) -> bool:
    return isinstance(answer, str) and bool(answer.strip())


def _how_to_answer() -> str:
    if in_web_page():
        return "Write your answer in the box, and choose **Check**."
    return "Write your answer between the triple quotes, and run that cell."


def _rubric(question: Written) -> str:
    lines = []
    for line, points in question.rubric.items():
        lines.append(f"- {' '.join(line.split())} ({counted(points, 'point')})")
    return "\n".join(lines)
