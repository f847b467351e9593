"""A cell stays under its heading, and the marked row is the one that was asked for."""

import re

from labkit.views import table

COLUMNS = {"model": ["a", "bb", "c"], "misses": [5, 120, 30], "alarms": [7, 8, 9]}


def test_as_one_grid_of_text():
    assert table(COLUMNS, marked=[1]).text(40).splitlines() == [
        "model  misses  alarms",
        "─────────────────────",
        "a           5       7",
        "bb        120       8 <",
        "c          30       9",
    ]


def test_split_into_narrow_grids():
    first, second = table(COLUMNS, marked=[1]).text(16).split("\n\n")
    assert first.splitlines()[2:] == ["a           5", "bb        120 <", "c          30"]
    assert second.splitlines()[2:] == ["a           7", "bb          8 <", "c           9"]


def test_as_a_paragraph_for_each_row():
    lines = table(COLUMNS, marked=[1]).text(13).splitlines()
    assert lines[:6] == ["a", "  misses: 5", "  alarms: 7", "bb <", "  misses: 120", "  alarms: 8"]


def test_as_html():
    rows = table(COLUMNS, marked=[1]).html().split("<tr>")[1:]
    cells = [re.sub(r"<.*?>", " ", row).split() for row in rows]
    assert cells == [list(COLUMNS), ["a", "5", "7"], ["bb", "120", "8"], ["c", "30", "9"]]
    assert ["font-weight:bold" in row for row in rows[1:]] == [False, True, False]
