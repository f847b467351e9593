"""An explorer, shown in a web page. Each control's value travels as the text that it shows."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from labkit.display import svg
from labkit.display.charts import Plot, Values
from labkit.display.controls import Choice, Control, Count, Switch
from labkit.display.explorer import Explorer, Track, panel_style
from labkit.display.figure import Drawing
from labkit.display.text import as_number
from labkit.display.view import View
from labkit.page.turns import Data


class PageExplorer:
    def __init__(self, explorer: Explorer) -> None:
        self.explorer = explorer
        self.settings = explorer.settings()
        self.remark = ""

    def move(self, texts: Mapping[str, str], button: str | None = None) -> None:
        """Set each control to the text that the page shows for it. Then press any button."""
        self.remark = ""
        for name, control in self.explorer.controls.items():
            current = self.settings[name]
            if name in texts and texts[name] != control.show(current):
                self.settings[name], remark = _read(control, texts[name], current)
                self.remark = remark or self.remark
        if button is not None and button in self.explorer.buttons:
            settings, self.remark = self.explorer.press(button, self.settings)
            self.settings = dict(settings)

    def data(self) -> Data:
        explorer = self.explorer
        controls = [
            {"name": name, **_control_data(control, self.settings[name])}
            for name, control in explorer.controls.items()
        ]
        panels = [
            _panel_data(panel, explorer.tracks.get(index))
            for index, panel in enumerate(explorer.panels(self.settings))
        ]
        return {
            "title": explorer.title,
            "controls": controls,
            "boxesInARow": explorer.boxes_in_a_row,
            "buttons": list(explorer.buttons),
            "panels": panels,
            "remark": self.remark,
        }


def _read(control: Control, text: str, current: Any) -> tuple[Any, str]:
    """The value that the text stands for, and a remark if there is one to make."""
    if control.stops():
        return control.read(text, current)
    if isinstance(control, Count):
        number = as_number(text)
        if number is None or not 0 <= number <= control.high or number != int(number):
            return current, f"{control.label} takes a whole number from 0 to {control.high:,}."
        return int(number), ""
    return _menu_of(control).get(text, current), ""


def _menu_of(control: Control) -> Mapping[str, Any]:
    if isinstance(control, Choice):
        return control.options
    return {control.show(value): value for value in (False, True)}


def _control_data(control: Control, value: Any) -> Data:
    text = control.show(value)
    data: Data = {"label": control.label, "text": text}
    if stops := control.stops():
        # A slider may start between two of its stops.
        nearest_stop, _ = control.read(text, value)
        return data | {
            "kind": "slider",
            "options": list(stops),
            "index": list(stops.values()).index(nearest_stop),
        }
    if isinstance(control, Count):
        return data | {"kind": "count", "options": [], "index": 0}
    options = list(_menu_of(control))
    kind = "switch" if isinstance(control, Switch) else "menu"
    return data | {"kind": kind, "options": options, "index": options.index(text)}


def _panel_data(panel: View, track: Track | None) -> Data:
    data: Data = {"html": panel.html(), "style": panel_style(panel)}
    if track and isinstance(panel, Drawing) and isinstance(plot := panel.chart, Plot):
        halfway_up = np.full(len(track.x), np.mean(plot.ylim))
        x, y = svg.places_in(plot, track.x, halfway_up if track.y is None else track.y)
        data["track"] = {"control": track.control, "x": _as_list(x), "y": _as_list(y)}
    return data


def _as_list(shares: Values) -> list[float | None]:
    """None stands for a point that is undefined, and so is not drawn."""
    return [None if np.isnan(share) else share for share in shares.round(4).tolist()]
