"""A problem's right answer, as a learner would type it into the boxes of a page."""


def boxes_for(problem):
    return {part or "answer": _typed(value) for part, value in problem.parts().items()}


def _typed(value):
    if isinstance(value, list | set):
        return ", ".join(map(_typed, value))
    return f"{value:.6g}" if isinstance(value, float) else str(value)
