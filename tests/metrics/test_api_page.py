import doctest
import re
from pathlib import Path

import labkit
from labkit import samples, views
from labkit.metrics import rates
from labkit.samples import studies

PAGE = Path(__file__).parents[2] / "docs" / "api.md"


def test_the_examples_run_as_printed():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted > 0
    assert failed == 0


def test_every_public_name_is_described():
    public = {name for part in (labkit, samples, views, rates, studies) for name in part.__all__}
    assert public <= set(re.findall(r"`(\w+)", PAGE.read_text(encoding="utf-8")))
