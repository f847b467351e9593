"""An explorer: controls, and a function from their values to the panels shown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from html import escape
from typing import Any

from labkit.display.charts import Chart, Values
from labkit.display.controls import Control, Count, frame, wrapping_row
from labkit.display.figure import Drawing
from labkit.display.prose import Note
from labkit.display.text import wrap
from labkit.display.view import LiveView, View

Settings = Mapping[str, Any]
# A button is given the settings. It returns new values for some, or a sentence on why it cannot.
Button = Callable[[Settings], Settings | str]
Panel = View | Chart


@dataclass(frozen=True)
class Track:
    """Where a slider's value is marked on a plot, so that a web page lets it be dragged there.

    There is a place for each of the slider's stops. With no `y`, the mark is an upright line.
    """

    control: str
    x: Values
    y: Values | None = None


@dataclass(frozen=True, repr=False)
class Explorer(LiveView):
    title: str
    controls: Mapping[str, Control]
    # Takes each control's value by its name. It must always return the same number of panels.
    view: Callable[..., Sequence[Panel]]
    buttons: Mapping[str, Button] = field(default_factory=dict)
    boxes_in_a_row: int = 2  # `Count` controls are laid out as a matrix
    tracks: Mapping[int, Track] = field(default_factory=dict)  # by the index of the plot's panel

    def settings(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def panels(self, settings: Settings) -> list[View]:
        return [Drawing(p) if isinstance(p, Chart) else p for p in self.view(**settings)]

    def press(self, button: str, settings: Settings) -> tuple[Settings, str]:
        """The settings after a button is pressed, and a remark if there is one to make."""
        moves = self.buttons[button](settings)
        if isinstance(moves, str):
            return settings, moves
        moved = {**settings, **moves}
        if moved == settings:
            return settings, f"{button}: that changes nothing from here."
        return moved, ""

    def text(self, width: int) -> str:
        panels = (panel.text(width) for panel in self.panels(self.settings()))
        advice = "This is one view. To move a control, change the arguments of the call above."
        if self.buttons:
            advice += " Each button would set:"
        footer = [wrap(advice, width)]
        footer += [
            wrap(f"{name}: {self._effect_of(name)}", width, "- ", "  ") for name in self.buttons
        ]
        return "\n\n".join([wrap(f"Explorer: {self.title}", width), *panels, "\n".join(footer)])

    def _effect_of(self, button: str) -> str:
        now, changes = self.settings(), []
        if isinstance(moves := self.buttons[button](now), str):
            return moves
        for name, value in moves.items():
            control = self.controls[name]
            if value != now[name]:
                changes.append(f"{_short_label(control)} {control.show(value)}")
        return ", ".join(changes) or "what is shown"

    def html(self) -> str:
        settings = "; ".join(
            f"{_short_label(control)} {control.show(control.value)}"
            for control in self.controls.values()
            if not isinstance(control, Count)
        )
        panels = "".join(
            f'<div style="{panel_style(panel)}">{panel.html()}</div>'
            for panel in self.panels(self.settings())
        )
        return (
            f"<p><b>Explorer: {escape(self.title)}.</b> Shown at: {escape(settings)}.</p>"
            f'<div style="display:flex;flex-wrap:wrap;gap:14px;max-width:960px">{panels}</div>'
        )

    def caption(self) -> str:
        return f"Explorer: {self.title}. To start it, run all the cells."

    def widget(self) -> Any:
        return Running(self).box


class Running:
    """The widgets of one explorer. A move replaces only the panels whose HTML has changed."""

    def __init__(self, explorer: Explorer) -> None:
        import ipywidgets

        self.explorer = explorer
        self.jumping = False  # True while a button moves several controls at once
        self.inputs = {name: control.widget() for name, control in explorer.controls.items()}
        self.panels = [
            ipywidgets.HTML(panel.html(), layout=_layout_for(panel))
            for panel in explorer.panels(self.settings())
        ]
        self.buttons = {
            label: ipywidgets.Button(description=label, layout={"width": "auto"})
            for label in explorer.buttons
        }
        self.readouts = {
            name: self._readout(name)
            for name, control in explorer.controls.items()
            if control.stops()
        }
        self.remark = ipywidgets.HTML(layout={"display": "none", "flex": "1 1 100%"})
        for widget in self.inputs.values():
            widget.observe(self.redraw, "value")
        for button in self.buttons.values():
            button.on_click(self.jump)

        self.box = self._laid_out()

    def _laid_out(self) -> Any:
        """From the top: the boxes for counts, the other controls, the buttons and the panels."""
        import ipywidgets

        count_boxes, other_controls = [], []
        for name, control in self.explorer.controls.items():
            if isinstance(control, Count):
                count_boxes.append(self.inputs[name])
            else:
                other_controls.append(self._with_readout(name))
        columns = f"repeat({self.explorer.boxes_in_a_row}, minmax(0, 130px))"
        matrix = {"grid_template_columns": columns, "align_items": "flex-end"}
        rows = [
            ipywidgets.GridBox(count_boxes, layout=matrix),
            wrapping_row(other_controls),
            wrapping_row(list(self.buttons.values())),
            wrapping_row([self.remark, *self.panels]),
        ]
        return frame([row for row in rows if row.children])

    def settings(self) -> dict[str, Any]:
        return {name: widget.value for name, widget in self.inputs.items()}

    def redraw(self, change: object = None) -> None:
        if not self.jumping:
            self._say("")
            for name, box in self.readouts.items():
                box.value = self._value_as_text(name)
            views = self.explorer.panels(self.settings())
            for panel, view in zip(self.panels, views, strict=True):
                panel.value = view.html()  # ipywidgets sends nothing if this is unchanged

    def jump(self, button: Any) -> None:
        """Move several controls, and draw once."""
        settings, remark = self.explorer.press(button.description, self.settings())
        self.jumping = True
        try:
            for name, value in settings.items():
                self.inputs[name].value = value
        finally:
            self.jumping = False
        self.redraw()
        self._say(remark)

    def _say(self, remark: str) -> None:
        self.remark.value = f'<i role="status">{escape(remark)}</i>' if remark else ""
        self.remark.layout.display = None if remark else "none"

    def _value_as_text(self, name: str) -> str:
        return self.explorer.controls[name].show(self.inputs[name].value)

    def _readout(self, name: str) -> Any:
        """A box beside a slider, which shows its value and accepts a typed one.

        The box built into ipywidgets' sliders reads "1%" as 1. On a slider with uneven stops, it
        also ignores a typed number.
        """
        import ipywidgets

        control = self.explorer.controls[name]
        width = min(max(map(len, control.stops())), 14) + 4
        box = ipywidgets.Text(
            self._value_as_text(name),
            description=control.label,
            continuous_update=False,
            layout={"flex": "none", "width": f"{width}ch"},
        )
        box.observe(partial(self._on_typed, name), "value")
        return box.add_class("labkit-readout")

    def _with_readout(self, name: str) -> Any:
        import ipywidgets

        if name not in self.readouts:
            return self.inputs[name]
        layout = {"flex": "1 1 240px", "max_width": "460px", "align_items": "flex-end"}
        return ipywidgets.Box([self.inputs[name], self.readouts[name]], layout=layout)

    def _on_typed(self, name: str, change: Any) -> None:
        if change.new == self._value_as_text(name):
            return
        slider = self.inputs[name]
        slider.value, remark = self.explorer.controls[name].read(change.new, slider.value)
        self._say(remark)
        self.readouts[name].value = self._value_as_text(name)


def _short_label(control: Control) -> str:
    return control.label.partition(":")[0]


def _layout_for(panel: View) -> dict[str, str]:
    if isinstance(panel, Note):
        # Tall enough for a sentence that grows, so that the charts below do not jump.
        return {"flex": "1 1 100%", "min_height": "4.4em"}
    if isinstance(panel, Drawing):  # three to a row on a laptop, even beside the file browser
        return {"flex": "1 1 230px", "min_width": "0", "max_width": "400px"}
    return {"flex": "1 1 270px", "min_width": "0", "max_width": "100%"}


def panel_style(panel: View) -> str:
    """The panel's layout, as CSS."""
    layout = _layout_for(panel)
    return ";".join(f"{name.replace('_', '-')}:{value}" for name, value in layout.items())
