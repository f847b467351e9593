"""What the topic modules export is public for ever, so it is alike, and chapters use no more."""

import importlib
import re

import pytest

from tests.chapters import NAMES, ROOT, source_of

TOPICS = sorted(
    path.stem
    for path in (ROOT / "labkit" / "views").glob("[a-z]*.py")
    if "__all__" in path.read_text("utf-8")
)


@pytest.mark.parametrize("topic", TOPICS)
def test_a_topic_exports_all_that_the_chapters_call(topic):
    """A figure may leave a chapter. Once released, it stays exported."""
    chapters = "".join(source_of(name).read_text("utf-8") for name in NAMES)
    called = set(re.findall(rf"(?<![\w.]){topic}\.([a-z]+_\w+)\(", chapters))
    exported = set(importlib.import_module(f"labkit.views.{topic}").__all__)
    assert called <= exported
    assert {name.partition("_")[0] for name in exported} <= {"compare", "draw", "explore"}
