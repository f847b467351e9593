"""What was released keeps working: its names, its parameters and its exercises."""

import importlib
import inspect
from pathlib import Path

from labkit.practice import catalogue
from tests.chapters import NAMES, ROOT

RELEASED = Path(__file__).with_name("released.txt")
TOPICS = [f"labkit.views.{path.stem}" for path in (ROOT / "labkit" / "views").glob("[a-z]*.py")]
PUBLIC = ["labkit", "labkit.metrics.rates", "labkit.samples", "labkit.samples.studies"]
PUBLIC += ["labkit.report", "labkit.views", *sorted(TOPICS)]


def today():
    """Each public name, followed by its parameters in order; and each exercise."""
    for module in map(importlib.import_module, PUBLIC):
        for name in getattr(module, "__all__", ()):
            value = getattr(module, name)
            parameters = inspect.signature(value).parameters if inspect.isfunction(value) else ()
            yield " ".join([f"{module.__name__}.{name}", *parameters])
    for name in NAMES:
        yield from (f"{name}:{exercise.name}" for exercise in catalogue.chapter(name).exercises)


def test_nothing_released_is_gone_and_new_parameters_come_last():
    now = {name: parameters for name, *parameters in map(str.split, today())}
    released = [line.split() for line in RELEASED.read_text("utf-8").splitlines()]
    assert released
    for name, *parameters in released:
        assert name in now
        assert now[name][: len(parameters)] == parameters, name
