import doctest
import re
from pathlib import Path

from labkit import metrics

PAGE = Path(__file__).parents[2] / "docs" / "api.md"


def test_the_examples_run_as_printed():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted > 0
    assert failed == 0


def test_every_public_name_is_described():
    assert set(metrics.__all__) <= set(re.findall(r"`(\w+)", PAGE.read_text(encoding="utf-8")))
