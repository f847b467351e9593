"""What the topic modules export is public for ever, so it is little and alike."""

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
def test_a_topic_exports_just_what_the_chapters_call(topic):
    chapters = "".join(source_of(name).read_text("utf-8") for name in NAMES)
    called = set(re.findall(rf"(?<![\w.]){topic}\.([a-z]+_\w+)\(", chapters))
    assert called == set(importlib.import_module(f"labkit.views.{topic}").__all__)
    assert {name.partition("_")[0] for name in called} <= {"compare", "draw", "explore"}
