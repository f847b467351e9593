import itertools
import random
import re

import pytest

from labkit.display.explorer import Explorer, Running
from tests.chapters import NAMES, shown_in
from tests.sizes import size
from tests.views.driving import moved, pressed, shown, stops

RANDOM_CORNERS = size(small=6, full=24)
pytestmark = [
    pytest.mark.parametrize("name", NAMES),
    pytest.mark.filterwarnings("error::RuntimeWarning"),
]


def test_every_corner_of_the_controls_gives_a_sensible_view(name):
    for explorer in shown_in(name, Explorer):
        running = Running(explorer)
        ends = [(stops(widget)[0], stops(widget)[-1]) for widget in running.inputs.values()]
        corners = list(itertools.product(*ends))
        picked = [corners[0], corners[-1], *random.Random(0).choices(corners, k=RANDOM_CORNERS)]
        for corner in dict.fromkeys(picked):  # each one once
            for widget, value in zip(running.inputs.values(), corner, strict=True):
                widget.value = value
            markup = "".join(panel.value for panel in running.panels)
            assert not re.search(r"\b(nan|None)\b|[ML\"]-?inf", markup), corner
            if "undefined" in shown(running):
                assert re.search(r"undefined[^.:]*: \w", shown(running)), f"No reason at {corner}"
            for label in running.buttons:
                pressed(running, label)


def test_every_control_has_a_label_and_changes_the_view(name):
    for explorer in shown_in(name, Explorer):
        for control, widget in Running(explorer).inputs.items():
            assert widget.description
            ends = stops(widget)[0], stops(widget)[-1]
            low, high = (moved(explorer, **{control: end}).panels for end in ends)
            assert [panel.value for panel in low] != [panel.value for panel in high], control
