"""The steps of `report` for cases with several labels: read, analyse and render."""

import warnings
from collections.abc import Sequence
from typing import Any

from labkit.report.analyse.gate import Requirement
from labkit.report.analyse.tags import analyse_tags
from labkit.report.read.predictions import Predictions
from labkit.report.read.tags import load_tags
from labkit.report.render.tag_document import TagReport

OPTIONS_WITH_TAGS = ("truth", "predicted", "group", "truth_file", "id")


def report_on_tags(
    file: Any, separator: str, options: dict[str, Any], required: Sequence[Requirement]
) -> TagReport:
    """`options` holds the other options that the user gave, under their names in `report`."""
    if not isinstance(separator, str) or not separator:
        raise ValueError(f'--tags needs the text between two tags, such as ",", not {separator!r}.')
    if isinstance(file, Predictions):
        raise ValueError("`load` reads one label for each case. With tags=, pass the file itself.")
    for name in options:
        if name not in OPTIONS_WITH_TAGS:
            raise ValueError(
                f"--{name.replace('_', '-')} cannot be used with --tags, which judges a column of "
                "--predicted tags. To use it for one tag, give that tag a column of 0s and 1s, and "
                "leave out --tags."
            )
    if "truth" not in options or "predicted" not in options:
        raise ValueError("--tags needs two columns of tags: --truth and --predicted.")
    data = load_tags(file, separator, **options)
    # The metrics warn about undefined values. The report says the same in its own sentences.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return TagReport(data, analyse_tags(data, required))
