"""A bar runs from zero to its value, on the row that bears its name, in all three back ends."""

import math
import re

import pytest

from labkit.display import svg, terminal
from labkit.display.charts import Bars
from tests.display.drawings import Png

COLORS = {"gain": "#ff0000", "loss": "#00aa00", "unknown": "#0000ff", "small": "#aa00aa"}
BARS = Bars(
    {"before": {"gain": 2.4, "loss": -0.6, "unknown": math.nan}, "after": {"small": 0.8}},
    xlabel="change",
    xlim=(-1, 3),
    colors=COLORS,
    digits=2,
)
ROWS = ["before", "gain", "loss", "unknown", "after", "small"]
# The axis is 4 long and starts at -1, so zero is a quarter of the way along it.
SPANS = {"gain": (0.25, 0.85), "loss": (0.1, 0.25), "small": (0.25, 0.45)}
WRITTEN = {"gain": "2.40", "loss": "-0.60", "unknown": "undefined", "small": "0.80"}


def test_in_a_png():
    png = Png(BARS)
    assert sorted(ROWS, key=lambda name: png.words[name][1]) == ROWS
    ticks = {float(w.replace("−", "-")): x for w, (x, y) in png.words.items() if _is_tick(png, w)}
    left, right = ticks[-1], ticks[3]
    for name, span in SPANS.items():
        x, y = png.painted(COLORS[name]).T
        shares = [(end - left) / (right - left) for end in (x.min(), x.max())]
        assert shares == pytest.approx(span, abs=0.01)
        assert y.mean() == pytest.approx(png.words[name][1], abs=4)
        assert png.words[WRITTEN[name]][0] > x.max()
    assert len(png.painted(COLORS["unknown"])) == 0
    for name, value in WRITTEN.items():
        assert png.words[value][1] == pytest.approx(png.words[name][1], abs=4)


def _is_tick(png, word):
    return png.words[word][1] > png.bottom and word != "change"


def test_in_html():
    markup = svg.draw(BARS)
    assert [word for word in re.findall(r">(\w+)<", markup) if word in ROWS] == ROWS
    row = r"<span>(\w+)</span>.*?margin-left:(.*?)%;width:(.*?)%.*?solid (#\w+).*?right\">(.*?)<"
    assert re.findall(row, markup) == [
        ("gain", "25.0", "60.0", COLORS["gain"], "2.40"),
        ("loss", "10.0", "15.0", COLORS["loss"], "-0.60"),
        ("unknown", "25.0", "0.0", COLORS["unknown"], "undefined"),
        ("small", "25.0", "20.0", COLORS["small"], "0.80"),
    ]
    assert "change, from -1 to 3" in markup


def test_in_html_a_bar_stops_at_the_end_of_the_axis():
    markup = svg.draw(Bars({"": {"over": 1.5, "under": -9}}, xlabel="", xlim=(-1, 1)))
    spans = re.findall(r"margin-left:(.*?)%;width:(.*?)%", markup)
    assert spans == [("50.0", "50.0"), ("0.0", "50.0")]


def test_in_text():
    *lines, axis = terminal.draw(BARS, 60).splitlines()
    line_of = {line.split()[0]: line for line in lines}
    assert list(line_of) == ROWS
    assert {name: line_of[name].split()[1] for name in WRITTEN} == WRITTEN
    left, right = len("unknown undefined "), 59
    for name, span in SPANS.items():
        ends = line_of[name].index("█"), line_of[name].rindex("█")
        assert ends == pytest.approx([left + share * (right - left) for share in span], abs=0.6)
    assert line_of["unknown"].index("|") == line_of["gain"].index("█")
    assert axis == "Bars: change, from -1 to 3."


def test_a_series_keeps_its_colour_from_group_to_group():
    bars = Bars({"one": {"a": 1, "b": 1}, "two": {"b": 1, "a": 1}}, xlabel="")
    first_a, first_b, second_b, second_a = re.findall(r"solid (#\w+)", svg.draw(bars))
    assert first_a == second_a != first_b == second_b
