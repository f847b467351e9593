"""Read back a drawn chart, as a PNG, as SVG or as text: where are its words and its ink?

Every position is (x, y) on the screen, so y grows downwards.
"""

import io
import re
from dataclasses import dataclass
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.image import imread
from matplotlib.text import Text

from labkit.display import picture, svg, terminal


@dataclass
class Drawn:
    words: dict  # {text: the position of its middle}
    ink: dict  # {a mark's label: the positions that the mark covers}
    tolerance: float  # about the size of a dot


def along(corners):
    """Many positions on the straight lines that join these corners."""
    return np.concatenate([np.linspace(start, end, 200) for start, end in pairwise(corners)])


def furthest(positions, others):
    """How far any of `positions` is from the nearest of `others`, across or down."""
    assert len(positions) and len(others), "nothing was drawn"
    gaps = np.abs(np.array(positions)[:, None] - np.array(others)[None, :])
    return gaps.max(axis=2).min(axis=1).max()


class Png:
    """The pixels of a chart's PNG, and the place where matplotlib wrote each word."""

    def __init__(self, chart):
        figure = picture.side_by_side("", [chart])
        self.pixels = imread(io.BytesIO(picture.encoded(figure, "png")))[:, :, :3]
        height = len(self.pixels)
        figure.set_dpi(height / figure.get_figheight())
        figure.draw_without_rendering()
        self.words = {}
        for text in figure.findobj(Text):
            if text.get_visible() and text.get_text():
                box = text.get_window_extent()
                middle = (box.x0 + box.x1) / 2, height - (box.y0 + box.y1) / 2
                self.words[text.get_text()] = middle
        self.bottom = round(height - figure.axes[0].bbox.y0)

    def painted(self, color, opacity=1):
        """The pixels that have this colour over white. The legend, below the axes, is left out."""
        blended = opacity * np.array(to_rgb(color)) + (1 - opacity)
        matches = np.abs(self.pixels[: self.bottom] - blended).max(axis=2) < 0.01
        rows, columns = np.nonzero(matches)
        return np.column_stack([columns, rows]) + 0.5

    def color_at(self, x, y):
        return self.pixels[int(y), int(x)]


def as_png(chart, colors):
    png = Png(chart)
    ink = {label: png.painted(color) for label, color in colors.items()}
    return Drawn(png.words, ink, tolerance=8)


def svg_of(chart):
    return ElementTree.fromstring(re.search(r"<svg.*</svg>", svg.draw(chart))[0])


def corners_of(path):
    corners = []
    for command, numbers in re.findall(r"([MLHV])([-\d. ]+)", path.get("d")):
        if command == "H":
            corners.append((float(numbers), corners[-1][1]))
        elif command == "V":
            corners.append((corners[-1][0], float(numbers)))
        else:
            corners.append(tuple(map(float, numbers.split())))
    return corners


def _middle_of(text):
    """The font is 11 high, so a letter is about 6 wide, and its middle is 4 above its foot."""
    half = 3 * len(text.text)
    shift = {"start": half, "middle": 0, "end": -half}[text.get("text-anchor")]
    x, y = float(text.get("x")) + shift, float(text.get("y")) - 4
    if text.get("transform") == "rotate(-90)":
        return y, -x
    return x, y


def as_svg(chart, colors):
    root = svg_of(chart)
    ink = {}
    for label, color in colors.items():
        circles = root.findall(f"circle[@fill='{color}']")
        circles += root.findall(f"g[@stroke='{color}']/circle")
        ink[label] = [(float(circle.get("cx")), float(circle.get("cy"))) for circle in circles]
        for path in root.findall(f"path[@stroke='{color}']"):
            ink[label].extend(along(corners_of(path)))
    words = {text.text: _middle_of(text) for text in root.iter("text")}
    return Drawn(words, ink, tolerance=1)


def as_text(chart, colors):
    """Text has no colour, so the legend says which symbol stands for each label."""
    lines = terminal.draw(chart, 60).splitlines()
    canvas, legend = lines[: -len(colors)], lines[-len(colors) :]
    label_of = dict(line.split(maxsplit=1) for line in legend)
    words, ink = {}, {label: [] for label in colors}
    for row, line in enumerate(canvas):
        for word in re.finditer(r"-?\d[\d.,]*|[A-Za-z]{2,}", line):
            words[word[0]] = (word.start() + word.end() - 1) / 2, row
            line = line.replace(word[0], " " * len(word[0]), 1)
        for column, symbol in enumerate(line):
            if symbol in label_of:
                ink[label_of[symbol]].append((column, row))
    return Drawn(words, ink, tolerance=1.1)


BACK_ENDS = {"png": as_png, "svg": as_svg, "text": as_text}
