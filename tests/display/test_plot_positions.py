"""Each mark of a plot lands where the numbers on the axes say, in a PNG, in SVG and in text.

The axes have different ranges and no shape is symmetrical, so a swap or a flip moves every mark.
"""

import base64
import re
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest

from labkit.display import svg, terminal
from labkit.display.charts import Line, Plot, Points, guide, histogram
from tests.display.drawings import (
    BACK_ENDS,
    Png,
    along,
    as_svg,
    corners_of,
    furthest,
    svg_of,
)

RED, GREEN, BLUE, PURPLE = "#ff0000", "#00aa00", "#0000ff", "#aa00aa"
every_back_end = pytest.mark.parametrize("back_end", BACK_ENDS)


def plot_of(*marks, **options):
    return Plot(marks, xlabel="dose", ylabel="gain", xlim=(10, 30), ylim=(-100, 300), **options)


def on_screen(words, pairs):
    """Where (dose, gain) pairs belong, going by the first and last number on each axis."""
    left, right = words["10"][0], words["30"][0]
    bottom, top = words["-100"][1], words["300"][1]
    return [
        (left + (right - left) * (dose - 10) / 20, bottom + (top - bottom) * (gain + 100) / 400)
        for dose, gain in pairs
    ]


def assert_covers_only(drawn, label, expected):
    assert furthest(expected, drawn.ink[label]) <= drawn.tolerance, "part of the mark is missing"
    assert furthest(drawn.ink[label], expected) <= drawn.tolerance, "there is ink elsewhere"


@cache
def four_marks(back_end):
    marks = [
        Line([11, 14, 19], [280, 120, 200], "curve", RED),
        Line([21, 21, 26, 26], [280, 200, 200, 120], "steps", GREEN),
        guide([12, 23], [-80, -80], "baseline", PURPLE),
        Points([13, 28, 17], [40, -40, np.nan], "points", BLUE),
    ]
    return BACK_ENDS[back_end](plot_of(*marks), {mark.label: mark.color for mark in marks})


@every_back_end
def test_x_grows_to_the_right_in_even_steps(back_end):
    drawn = four_marks(back_end)
    x, y = np.transpose([drawn.words[tick] for tick in ("10", "15", "20", "25", "30")])
    assert x[0] < x[-1]
    assert x == pytest.approx(np.linspace(x[0], x[-1], 5), abs=drawn.tolerance)
    assert min(y) > drawn.words["-100"][1], "the numbers belong under the plot"


@every_back_end
def test_y_grows_upwards_in_even_steps(back_end):
    drawn = four_marks(back_end)
    x, y = np.transpose([drawn.words[tick] for tick in ("-100", "0", "100", "200", "300")])
    assert y[0] > y[-1]
    assert y == pytest.approx(np.linspace(y[0], y[-1], 5), abs=drawn.tolerance)
    assert max(x) < drawn.words["10"][0], "the numbers belong to the left of the plot"


@every_back_end
def test_each_axis_has_its_own_name(back_end):
    words = four_marks(back_end).words
    assert words["dose"][1] > words["20"][1]
    assert words["gain"][0] < words["10"][0]
    assert words["gain"][1] < words["-100"][1]


@every_back_end
@pytest.mark.parametrize(
    ("label", "corners"),
    [
        ("curve", [(11, 280), (14, 120), (19, 200)]),
        ("steps", [(21, 280), (21, 200), (26, 200), (26, 120)]),
        ("baseline", [(12, -80), (23, -80)]),
    ],
)
def test_a_line_joins_its_corners(back_end, label, corners):
    drawn = four_marks(back_end)
    assert_covers_only(drawn, label, along(on_screen(drawn.words, corners)))


@every_back_end
def test_points_land_on_their_values_and_an_undefined_one_is_left_out(back_end):
    drawn = four_marks(back_end)
    assert_covers_only(drawn, "points", on_screen(drawn.words, [(13, 40), (28, -40)]))


@every_back_end
def test_a_histogram_has_a_flat_top_over_each_bin(back_end):
    bars = histogram([12, 16, 27], [240, 80], "bars", RED)
    drawn = BACK_ENDS[back_end](plot_of(bars), {"bars": RED})
    outline = [(12, 0), (12, 240), (16, 240), (16, 80), (27, 80), (27, 0)]
    assert_covers_only(drawn, "bars", along(on_screen(drawn.words, outline)))


@every_back_end
def test_a_log_axis_and_a_named_axis(back_end):
    plot = Plot(
        [Points([2, 0], [3, 1], "points", BLUE)],
        xlabel="size",
        ylabel="town",
        xlim=(0, 3),
        ylim=(0.5, 3.5),
        xticks={0: "1", 1: "10", 2: "100", 3: "1,000"},
        yticks={1: "Ayr", 2: "Bath", 3: "Cork"},
    )
    drawn = BACK_ENDS[back_end](plot, {"points": BLUE})
    words = drawn.words
    expected = [(words["100"][0], words["Cork"][1]), (words["1"][0], words["Ayr"][1])]
    assert_covers_only(drawn, "points", expected)


NAMED = {"right": (12, 220), "left": (20, 100), "above": (26, 220), "below": (15, -20)}


@cache
def named_points(back_end):
    """Each point's name is the side that it is written on. Three names are special."""
    marks = [
        Points([x], [y], color=BLUE, names=[side], side=side) for side, (x, y) in NAMED.items()
    ]
    marks.append(Points([24], [20], color=RED, names=["alone"], size=0))
    marks.append(Points([22, 30], [300, -60], "points", BLUE, names=["first", "overflowing"]))
    return BACK_ENDS[back_end](plot_of(*marks), {"points": BLUE})


def offset_of_name(drawn, name, point):
    """From a point to the middle of its name, as shares of the plot's width and height."""
    (left, bottom), (right, top), place = on_screen(drawn.words, [(10, -100), (30, 300), point])
    return np.subtract(drawn.words[name], place) / (right - left, bottom - top)


@pytest.mark.parametrize("back_end", ["png", "svg"])
@pytest.mark.parametrize(
    ("side", "direction"),
    [("right", (1, 0)), ("left", (-1, 0)), ("above", (0, -1)), ("below", (0, 1))],
)
def test_a_name_is_on_the_side_that_was_asked_for(back_end, side, direction):
    offset = offset_of_name(named_points(back_end), side, NAMED[side])
    assert offset == pytest.approx(0.08 * np.array(direction), abs=0.04)


@pytest.mark.parametrize(("side", "way"), [("right", 1), ("left", -1), ("above", 1), ("below", 1)])
def test_in_text_a_name_is_on_the_row_of_its_point(side, way):
    offset = offset_of_name(named_points("text"), side, NAMED[side])
    assert offset == pytest.approx((0.06 * way, 0), abs=0.04)


@every_back_end
def test_a_name_without_a_dot_stands_in_its_place(back_end):
    offset = offset_of_name(named_points(back_end), "alone", (24, 20))
    assert offset == pytest.approx((0, 0), abs=0.05)


@pytest.mark.parametrize("back_end", ["svg", "text"])
def test_a_name_with_no_room_on_the_right_goes_to_the_left(back_end):
    offset = offset_of_name(named_points(back_end), "overflowing", (30, -60))
    assert offset == pytest.approx((-0.14, 0), abs=0.05)


AREA = plot_of(Line([12, 26], [240, 100], color=RED, filled=True))
AROUND_THE_AREA = [(12, 240), (26, 100), (26, 0), (12, 0)]


def test_a_png_shades_from_the_line_down_to_zero():
    png = Png(AREA)
    shaded = png.painted(RED, opacity=0.3)
    assert furthest(on_screen(png.words, [*AROUND_THE_AREA, (17, 50)]), shaded) < 5
    for outside in [(24, 200), (17, -30), (28, 50), (11, 50)]:
        assert furthest(on_screen(png.words, [outside]), shaded) > 10


def test_svg_shades_from_the_line_down_to_zero():
    shade = svg_of(AREA).find(f"path[@fill='{RED}']")
    expected = on_screen(as_svg(AREA, {}).words, AROUND_THE_AREA)
    assert np.array(corners_of(shade)) == pytest.approx(np.array(expected), abs=0.2)


def test_svg_grid_lines_run_through_the_numbers_on_the_axes():
    corners, words = corners_of(svg_of(AREA).find("path")), as_svg(AREA, {}).words
    lines = list(zip(corners[::2], corners[1::2], strict=True))
    upright = [start[0] for start, end in lines if start[0] == end[0]]
    level = [start[1] for start, end in lines if start[1] == end[1]]
    assert upright == pytest.approx([words[str(x)][0] for x in range(10, 31, 5)])
    assert level == pytest.approx([words[str(y)][1] for y in range(-100, 301, 100)])


def test_svg_saved_as_an_image_shows_the_whole_drawing():
    source = re.search(r'base64,([^"]+)', svg.as_images(svg.draw(AREA)))[1]
    image, inline = ElementTree.fromstring(base64.b64decode(source)), svg_of(AREA)
    left, top, width, height = map(float, image.get("viewBox").split())
    _, _, inline_width, inline_height = map(float, inline.get("viewBox").split())
    assert left <= 0 < inline_width <= left + width
    assert top <= 0 < inline_height <= top + height
    _background, *parts = image
    assert [part.attrib for part in parts] == [part.attrib for part in inline]


def test_the_svg_legend_gives_each_label_the_colour_of_its_mark():
    plot = plot_of(Line([10, 30], [0, 9], "curve", RED), Points([20], [0], "points", BLUE))
    legend = re.findall(r'color:(#\w+)">(.)</span> (\w+)', svg.draw(plot))
    assert legend == [(RED, "━", "curve"), (BLUE, "●", "points")]


def test_in_text_the_same_crowded_ticks_are_kept_whatever_they_say():
    """Python hashes text differently in each run, so nothing may depend on a label's hash."""
    drawings = set()
    for letter in "ABCDEFGH":
        xticks = {x: f"{letter}{x}" for x in range(10, 31)}
        yticks = {y: f"{letter}{y}" for y in range(0, 100, 10)}
        plot = plot_of(Points([20], [0]), xticks=xticks, yticks=yticks)
        drawings.add(terminal.draw(plot, 40).replace(letter, "?"))
    assert len(drawings) == 1


@pytest.mark.parametrize("count", [10, 11, 12, 15, 40])
def test_in_text_every_name_on_the_y_axis_has_a_row_of_its_own(count):
    names = {y: f"town{y}" for y in range(1, count + 1)}
    dots = Points([0.5] * count, list(names))
    plot = Plot([dots], xlabel="", ylabel="", ylim=(0.5, count + 0.5), yticks=names)
    rows_with_a_dot = re.findall(r"(town\d+)┤ *@", terminal.draw(plot, 60))
    assert rows_with_a_dot == list(names.values())[::-1]
