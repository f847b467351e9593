"""Check answers as a learner would, each in its chapter: `python -m tests.practice.learners FILE`.

FILE is JSON: a list of {"exercise", "kind": "right", "tidy" or "messy", "code", "faults"}.
`code` is the learner's whole cell, without `check(...)`, and `faults` lists its true faults in words.
Chapter numbers after it pick some. Every verdict is printed, for a reader to judge its diagnosis.
"""

import contextlib
import io
import json
import linecache
import sys
from collections import Counter
from functools import cache
from pathlib import Path

from labkit.practice.checking import evaluating
from tests.chapters import COURSE, cells_of, source_of


@cache
def notebook_above(chapter, exercise):
    """What the chapter's cells have defined by the time that an exercise is reached."""
    namespace = {"__name__": "__main__"}
    with contextlib.redirect_stdout(io.StringIO()):
        for cell in cells_of(chapter):
            if cell.setting("exercise") == exercise:
                break
            if not cell.is_prose:
                cell.run(namespace, source_of(chapter))
    return namespace


def typed_in(code, namespace):
    """Run code as a cell, whose source can be looked up afterwards."""
    name = f"<cell {len(linecache.cache)} {hash(code)}>"
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    with contextlib.redirect_stdout(io.StringIO()):
        exec(compile(code, name, "exec"), namespace)
    return namespace


def verdict_on(answer):
    """None if the cell itself stops with an error, which Python reports before any check."""
    chapter, exercise = COURSE.find(answer["exercise"])
    try:
        namespace = typed_in(answer["code"], dict(notebook_above(chapter.name, exercise.name)))
    except Exception:
        return None
    return evaluating.evaluate(
        exercise, namespace.get(exercise.name, ...), answer["code"], chapter.exercises
    )


def outcome(verdict):
    if verdict is None:
        return "cell raised"
    return (
        verdict.status if verdict.status != "wrong" else "named" if verdict.mistake else "unnamed"
    )


def main(file, *chapters):
    # The search for slips has a limit on its edits too, so a busy machine need not cut it short.
    evaluating.SEARCH_SECONDS *= 5
    tally = Counter()
    for place, answer in enumerate(json.loads(Path(file).read_bytes())):
        if not chapters or COURSE.find(answer["exercise"])[0].number in chapters:
            verdict = verdict_on(answer)
            tally[answer["kind"], outcome(verdict)] += 1
            print(f"=== {place} {answer['exercise']}, {answer['kind']}: {outcome(verdict)}")
            print(answer["code"].strip(), f"FAULTS: {answer['faults']}", sep="\n")
            print(f"TOLD: {getattr(verdict, 'diagnosis', '')}\n")
    print(*(f"{kind}, {what}: {count}" for (kind, what), count in sorted(tally.items())), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
