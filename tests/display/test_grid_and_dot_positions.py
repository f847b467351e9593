"""A grid's cells lie under their headings, and dots run in reading order, in all three back ends."""

import re

import numpy as np
import pytest

from labkit.display import svg, terminal
from labkit.display.charts import DotGroup, Dots, Grid, Tile
from tests.display.drawings import BACK_ENDS, Png, furthest, svg_of

RED, GREEN, BLUE = "#ff0000", "#00ff00", "#0000ff"
ROWS, COLUMNS = ["cat", "dog"], ["one", "two", "three"]
GRID = Grid(
    [
        [Tile("11", "hit", BLUE), Tile("12", "", RED), Tile("13", "", RED, strength=0.5)],
        [Tile("21", "", GREEN), Tile("22", "", BLUE), Tile("23", "", RED, strength=0)],
    ],
    rows=ROWS,
    columns=COLUMNS,
    row_title="animal",
    column_title="legs",
)


def test_a_grid_in_a_png():
    png = Png(GRID)
    words = png.words
    x, y = [words[name][0] for name in COLUMNS], [words[name][1] for name in ROWS]
    assert (x, y) == (sorted(x), sorted(y))
    assert words["animal"][0] < words["cat"][0]
    assert words["legs"][1] > words["one"][1]
    width, height = x[1] - x[0], y[1] - y[0]
    colors = {}
    for row, column in np.ndindex(2, 3):
        value = f"{row + 1}{column + 1}"
        assert words[value] == pytest.approx((x[column], y[row]), abs=height / 5)
        colors[value] = png.color_at(x[column] + width / 3, y[row])
    assert words["11"][1] < words["hit"][1] < y[0] + height / 2
    strongest = {value: "RGB"[color.argmax()] for value, color in colors.items()}
    assert strongest == {"11": "B", "12": "R", "13": "R", "21": "G", "22": "B", "23": "R"}
    assert colors["12"].sum() < colors["13"].sum() < colors["23"].sum()  # white has the largest sum


def test_a_grid_in_html():
    markup = svg.draw(GRID)
    rows = [re.sub(r"<.*?>", " ", row).split() for row in markup.split("<tr>")[1:]]
    assert rows == [
        ["legs"],
        ["animal", "one", "two", "three"],
        ["cat", "11", "hit", "12", "13"],
        ["dog", "21", "22", "23"],
    ]
    colors, opacities = zip(*re.findall(r"background:(#\w{6})(\w\w)", markup), strict=True)
    assert colors == (BLUE, RED, RED, GREEN, BLUE, RED)
    assert int(opacities[1], 16) > int(opacities[2], 16) > int(opacities[5], 16)


def test_a_grid_in_text():
    assert terminal.draw(GRID, 60).splitlines() == [
        "     one  two  three",
        "────────────────────",
        "cat  11    12     13",
        "     hit",
        "dog  21    22     23",
        "Rows: animal. Columns: legs.",
    ]


DOTS = Dots([DotGroup(23, "sick", RED, "#"), DotGroup(21, "well", BLUE, "o", solid=False)])
# (column, row), with twenty dots in a row
SICK = [(column, 0) for column in range(20)] + [(0, 1), (1, 1), (2, 1)]
WELL = [(column, 1) for column in range(3, 20)] + [(0, 2), (1, 2), (2, 2), (3, 2)]


@pytest.mark.parametrize("back_end", ["png", "svg"])
def test_dots_fill_rows_of_twenty_from_the_top_left(back_end):
    ink = BACK_ENDS[back_end](DOTS, {"sick": RED, "well": BLUE}).ink
    everything = np.concatenate([ink["sick"], ink["well"]])
    width, height = np.ptp(everything, axis=0)
    gap = (width - height) / 17  # there are 19 gaps across and 2 down
    middle = (everything.min(axis=0) + everything.max(axis=0)) / 2
    for label, places in {"sick": SICK, "well": WELL}.items():
        expected = middle + gap * (np.array(places) - (9.5, 1))
        assert furthest(expected, ink[label]) < gap / 2
        assert furthest(ink[label], expected) < gap / 2


def test_only_solid_dots_are_filled():
    assert [group.get("fill") for group in svg_of(DOTS).iter("g")] == [RED, "none"]
    png = Png(DOTS)
    assert len(png.painted(RED)) > 2 * len(png.painted(BLUE))


def test_the_last_row_of_dots_is_inside_the_svg():
    root = svg_of(DOTS)
    lowest = max(float(dot.get("cy")) + float(dot.get("r")) for dot in root.iter("circle"))
    assert lowest <= float(root.get("viewBox").split()[3])


def test_dots_in_text():
    assert terminal.draw(DOTS, 60).splitlines() == [
        "#" * 20,
        "#" * 3 + "o" * 17,
        "o" * 4,
        " # sick",
        " o well",
    ]


def test_in_text_the_rows_that_are_left_out_are_counted():
    dots = Dots([DotGroup(7 * 40, "sick", RED, "#"), DotGroup(4 * 40, "well", BLUE, "o")])
    rows = terminal.draw(dots, 60).splitlines()[:-2]
    assert rows == ["#" * 40] * 2 + ["(and 5 more such rows)"] + ["o" * 40] * 4
