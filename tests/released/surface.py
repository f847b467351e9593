"""The names that today's package offers, in the form of tests/released.txt.

That file holds only the promised ones: what the user docs show, and what a released chapter or
handout calls. At a release, `python -m tests.released.surface` prints the names that the file
lacks. Add those that the docs show or a chapter calls.
"""

import contextlib
import importlib
import inspect
import io
import json
import re
import subprocess
import sys
from dataclasses import fields, is_dataclass

import numpy as np

import labkit
from labkit import cli, samples
from labkit.report import report
from labkit.views import roc
from tests.chapters import COURSE, NAMES, ROOT, cells_of, source_of

RELEASED = ROOT / "tests" / "released.txt"
TOPICS = [f"labkit.views.{path.stem}" for path in (ROOT / "labkit" / "views").glob("[a-z]*.py")]
PUBLIC = ["labkit", "labkit.metrics.rates", "labkit.samples", "labkit.samples.studies"]
PUBLIC += ["labkit.samples.cases", "labkit.samples.leaks", "labkit.samples.neighbours"]
PUBLIC += ["labkit.report", "labkit.views", *sorted(TOPICS)]
# These modules have no `__all__`. An instructor's own course imports from the first, and every
# handout imports from the second.
NAMED = {
    "labkit.practice.definitions": "Between Card Function Mistake Option Problem Question Step varied",
    "labkit.handout": "ask begin check summary",
}
# Their results are of classes that have no public name.
RETURNING = [labkit.check, labkit.progress, labkit.start, labkit.again]
RETURNING += [samples.fit_logistic, samples.reviews, roc.draw_area]
KEYED_BY_CLASS = ["json.classes", "json.probabilities.auc"]  # their keys are the user's labels


def with_parameters(name, value):
    parameters = inspect.signature(value).parameters if inspect.isfunction(value) else ()
    return " ".join([name, *(parameter for parameter in parameters if parameter != "self")])


def members(name, kind):
    names = (
        {*dir(kind), *(field.name for field in fields(kind))} if is_dataclass(kind) else dir(kind)
    )
    for member in sorted(names):
        if not member.startswith("_") and not hasattr(Warning, member):
            yield with_parameters(f"{name}.{member}", getattr(kind, member, None))


def constructor(name, kind):
    """Keyword-only fields have no order to keep, so each gets a line of its own."""
    parameters = inspect.signature(kind).parameters.values()
    in_order = [each.name for each in parameters if each.kind is not each.KEYWORD_ONLY]
    yield " ".join([f"{name}()", *in_order])
    yield from (f"{name}({each.name}=)" for each in parameters if each.kind is each.KEYWORD_ONLY)


def python_names():
    for module in map(importlib.import_module, [*PUBLIC, *NAMED]):
        named = NAMED.get(module.__name__, "").split()
        for short in named or getattr(module, "__all__", ()):
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            yield with_parameters(name, value)
            if inspect.isclass(value):
                yield from members(name, value)
            if is_dataclass(value):
                yield from constructor(name, value)
    for function in RETURNING:
        yield from members(f"{function.__name__}()", inspect.get_annotations(function)["return"])


def chapter_names():
    for name in NAMES:
        yield from (f"{name}:{exercise.name}" for exercise in COURSE.chapter(name).exercises)
        [cell] = [cell for cell in cells_of(name) if '"parameters"' in cell.header]
        yield from (f"{name}:-p:{each}" for each in re.findall(r"(?m)^(\w+) = ", cell.source))


def flags():
    helps = {}
    for command in cli.COMMANDS:
        with contextlib.redirect_stdout(io.StringIO()) as shown, contextlib.suppress(SystemExit):
            cli.main([command, "--help"])
        helps[command] = shown.getvalue()
    helps["script"] = subprocess.check_output(
        [sys.executable, source_of(NAMES[0]), "-h"], text=True
    )
    for command, text in helps.items():
        yield from (f"{command}:{flag}" for flag in re.findall(r"(?m)^  (--[\w-]+)", text))


def report_keys():
    def paths(value, path):
        if isinstance(value, list):
            for item in value:
                yield from paths(item, f"{path}[]")
        elif isinstance(value, dict) and path not in KEYED_BY_CLASS:
            for key, item in value.items():
                yield f"{path}.{key}"
                yield from paths(item, f"{path}.{key}")

    t3, tsh, pages = samples.thyroid("T3"), samples.thyroid("TSH"), samples.page_blocks()
    binary = {"y": t3.labels, "a": t3.scores, "b": tsh.scores, "said": (tsh.scores >= 0.5) * 1}
    binary["site"] = np.arange(len(t3.labels)) % 2
    by_class = {f"p_{number}": column for number, column in enumerate(pages.scores.T)}
    both_models = {"truth": "y", "score": ["a", "b"], "predicted": "said"}
    reports = [  # between them, no part is null or empty
        report(binary, **both_models, cost_fn=10),
        report(binary, **both_models, min_recall=0.8),
        report(binary, truth="y", score="b", threshold=0.5, by="site", require="recall>=0.9"),
        report({"y": pages.labels, **by_class}, truth="y", probability=list(by_class)),
    ]
    for each in reports:
        yield from paths(json.loads(each.json()), "json")


def today():
    """Each name, followed by its parameters in order."""
    return list(dict.fromkeys([*python_names(), *chapter_names(), *flags(), *report_keys()]))


def released():
    return RELEASED.read_text("utf-8").splitlines()


if __name__ == "__main__":
    pinned = set(released())
    sys.stdout.writelines(f"{line}\n" for line in today() if line not in pinned)
