"""The controls of an explorer, described without ipywidgets and built with it on demand.

Only what ipywidgets 7.7.1 (Colab) and 8 both have is used.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from labkit.display.saved_copy import WIDGET_OR_COPY
from labkit.display.text import as_number

# Each label gets a line of its own, so that a slider keeps its length on a phone.
STYLE = """<style>
.labkit .widget-inline-hbox:not(.widget-html) { flex-wrap: wrap; height: auto; min-width: 0 }
.labkit .widget-inline-hbox > .widget-label {
  width: 100%; max-width: none; margin: 0; text-align: left; white-space: normal;
  height: auto; line-height: 1.3 }
.labkit .widget-html-content { min-width: 0; line-height: 1.45; color: var(--jp-widgets-color) }
.labkit .labkit-readout.widget-inline-hbox > .widget-label {
  position: absolute; width: 1px; height: 1px; clip-path: inset(50%) }
.labkit .widget-label-basic { white-space: normal; line-height: 1.3 }
.labkit .widget-text input { min-width: 0; height: 28px }
.labkit .widget-dropdown select { height: 28px }
.labkit .widget-slider { align-items: center }
.labkit .widget-slider .slider-container { margin-top: 12px; margin-bottom: 12px }
.labkit .noUi-handle { border-color: #888 }
.labkit .noUi-handle:focus { outline: 2px solid #785EF0; outline-offset: 2px }
.labkit-dialogue { max-width: 46em; margin-bottom: 10px }
.labkit-dialogue:focus { outline: none }
.labkit-dialogue .widget-box { overflow: visible }
.labkit-dialogue .widget-inline-hbox { align-content: flex-end }
.labkit-dialogue .jupyter-button {
  height: auto; min-height: 32px; padding: 5px 12px; line-height: 1.35; white-space: normal;
  border: 1px solid #8888; border-radius: 4px; flex: none }
.labkit-dialogue .labkit-choice { text-align: left }
</style>"""

# Hidden widgets that every frame includes, so that a notebook saves them with each of its own.
SAVED_WITH_EVERY_FRAME: list[Any] = []


def frame(children: Sequence[Any]) -> Any:
    """Stack widgets in a box that carries the course's style."""
    import ipywidgets

    style = ipywidgets.HTML(STYLE + WIDGET_OR_COPY, layout={"display": "none"})
    parts = [style, *children, *SAVED_WITH_EVERY_FRAME]
    box = ipywidgets.VBox(parts, layout={"max_width": "960px", "width": "100%"})
    return box.add_class("labkit")


def wrapping_row(children: Sequence[Any]) -> Any:
    import ipywidgets

    return ipywidgets.Box(children, layout={"flex_flow": "row wrap", "grid_gap": "6px 14px"})


class Control:
    """One input. Its widget has a `value` trait."""

    label: str
    value: Any

    def widget(self) -> Any:
        import ipywidgets

        kind, options = self._widget_class_and_options()
        layout = {"flex": "1 1 220px", "width": "auto", "max_width": "460px"}
        build = getattr(ipywidgets, kind)
        return build(value=self.value, description=self.label, layout=layout, **options)

    def show(self, value: Any) -> str:
        return str(value)

    def stops(self) -> Mapping[str, Any]:
        """The values at which a slider can stop, by the text shown. Other controls have none."""
        return {}

    def read(self, typed: str, current: Any) -> tuple[Any, str]:
        """The value that the typed text stands for, and a remark if there is one to make."""
        typed = typed.strip()
        found = self.nearest(typed)
        if found is None:
            return current, f'I cannot read "{typed}". Type a number, such as 0.25, 1/4 or 25%.'
        value, is_exact = found
        if is_exact:
            return value, ""
        return value, f"The nearest stop to {typed} is {self.show(value)}."

    def nearest(self, typed: str) -> tuple[Any, bool] | None:
        """The stop nearest to the typed text, and whether it is exact. None if that is no number."""
        stops = self.stops()
        if typed in stops:
            return stops[typed], True
        if (number := as_number(typed)) is None:
            return None
        shows_percentages = self.show(self.value).endswith("%")
        is_bare_number = "%" not in typed and "/" not in typed
        if shows_percentages and is_bare_number:
            # Read 5 as 5%. Read 0.05 as 5% too, if the slider does not go as low as 0.05%.
            smallest = min(stop for stop in stops.values() if stop != 0)
            is_share = number < 1 and number / 100 < smallest
            if not is_share:
                number /= 100
        stop = min(stops.values(), key=lambda stop: abs(stop - number))
        return stop, math.isclose(stop, number)

    def _widget_class_and_options(self) -> tuple[str, dict[str, Any]]:
        """The name of a class in ipywidgets, and the options to build it with."""
        raise NotImplementedError


@dataclass(frozen=True)
class Slider(Control):
    """Evenly spaced values: whole numbers if `step` is an int."""

    label: str
    value: float
    low: float = 0
    high: float = 1
    step: float = 0.01
    readout: str = ""  # a format such as ".0%"

    def __post_init__(self) -> None:
        if not self.low <= self.value <= self.high:
            raise ValueError(f"{self.label} runs from {self.low} to {self.high}, not {self.value}.")

    def show(self, value: Any) -> str:
        default = ".0f" if isinstance(self.step, int) else ".2f"
        return format(value, self.readout or default)

    def stops(self) -> Mapping[str, Any]:
        steps = range(round((self.high - self.low) / self.step) + 1)
        values = (round(self.low + step * self.step, 10) for step in steps)
        return {self.show(value): value for value in values}

    def _widget_class_and_options(self) -> tuple[str, dict[str, Any]]:
        kind = "IntSlider" if isinstance(self.step, int) else "FloatSlider"
        return kind, {"min": self.low, "max": self.high, "step": self.step, "readout": False}


@dataclass(frozen=True)
class Choice(Control):
    """One of `{name shown: value}`: a menu, or a slider with uneven stops.

    No value may be None, which ipywidgets reads as nothing chosen.
    """

    label: str
    value: Any
    options: Mapping[str, Any]
    slider: bool = False

    def __post_init__(self) -> None:
        if self.value not in self.options.values():
            allowed = ", ".join(map(repr, self.options.values()))
            raise ValueError(f"{self.label} must be one of {allowed}, not {self.value!r}.")

    def show(self, value: Any) -> str:
        return next(name for name, option in self.options.items() if option == value)

    def stops(self) -> Mapping[str, Any]:
        return self.options if self.slider else {}

    def _widget_class_and_options(self) -> tuple[str, dict[str, Any]]:
        options = list(self.options.items())
        if self.slider:
            return "SelectionSlider", {"options": options, "readout": False}
        return "Dropdown", {"options": options}


@dataclass(frozen=True)
class Switch(Control):
    label: str
    value: bool = False

    def show(self, value: Any) -> str:
        return "on" if value else "off"

    def _widget_class_and_options(self) -> tuple[str, dict[str, Any]]:
        return "Checkbox", {"indent": False}


@dataclass(frozen=True)
class Count(Control):
    """A box to type a whole number in."""

    label: str
    value: int
    high: int = 1_000_000

    def __post_init__(self) -> None:
        if not 0 <= self.value <= self.high:
            raise ValueError(f"{self.label} runs from 0 to {self.high:,}, not {self.value}.")

    def _widget_class_and_options(self) -> tuple[str, dict[str, Any]]:
        return "BoundedIntText", {"min": 0, "max": self.high, "continuous_update": True}
