"""An explorer: controls, and a function from their values to the panels shown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from html import escape
from typing import Any

from labkit.display.charts import Chart
from labkit.display.controls import Control, Count, frame, wrapping_row
from labkit.display.figure import Drawing
from labkit.display.prose import Note
from labkit.display.text import wrap
from labkit.display.view import LiveView, View

Settings = Mapping[str, Any]
Button = Callable[[Settings], Settings | str]  # the controls to move, or why it cannot
Panel = View | Chart


@dataclass(frozen=True, repr=False)
class Explorer(LiveView):
    title: str
    controls: Mapping[str, Control]
    view: Callable[..., Sequence[Panel]]  # takes the controls by name; always as many panels
    buttons: Mapping[str, Button] = field(default_factory=dict)
    boxes_in_a_row: int = 2  # `Count` controls are laid out as a matrix

    def settings(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def panels(self, settings: Settings) -> list[View]:
        return [Drawing(p) if isinstance(p, Chart) else p for p in self.view(**settings)]

    def text(self, width: int) -> str:
        panels = (panel.text(width) for panel in self.panels(self.settings()))
        advice = "This is one view. To move a control, change the arguments of the call above."
        footer = [wrap(f"{advice} Each button would set:" if self.buttons else advice, width)]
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
            f'<div style="{_css(_room_for(panel))}">{panel.html()}</div>'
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
        self.jumping = False
        self.inputs = {name: control.widget() for name, control in explorer.controls.items()}
        self.panels = [
            ipywidgets.HTML(panel.html(), layout=_room_for(panel))
            for panel in explorer.panels(self.settings())
        ]
        self.buttons = {
            label: ipywidgets.Button(description=label, layout={"width": "auto"})
            for label in explorer.buttons
        }
        self.readouts = {n: self._readout(n) for n, c in explorer.controls.items() if c.stops()}
        self.remark = ipywidgets.HTML(layout={"display": "none", "flex": "1 1 100%"})
        for widget in self.inputs.values():
            widget.observe(self.redraw, "value")
        for button in self.buttons.values():
            button.on_click(self.jump)

        boxes = [self.inputs[n] for n, c in explorer.controls.items() if isinstance(c, Count)]
        columns = f"repeat({explorer.boxes_in_a_row}, minmax(0, 130px))"
        matrix = {"grid_template_columns": columns, "align_items": "flex-end"}
        sliders = [
            self._with_readout(n) for n, widget in self.inputs.items() if widget not in boxes
        ]
        rows = [
            ipywidgets.GridBox(boxes, layout=matrix),
            wrapping_row(sliders),
            wrapping_row(list(self.buttons.values())),
            wrapping_row([self.remark, *self.panels]),
        ]
        self.box = frame([row for row in rows if row.children])

    def settings(self) -> dict[str, Any]:
        return {name: widget.value for name, widget in self.inputs.items()}

    def redraw(self, change: object = None) -> None:
        if not self.jumping:
            self._say("")
            for name, box in self.readouts.items():
                box.value = self._written(name)
            views = self.explorer.panels(self.settings())
            for panel, view in zip(self.panels, views, strict=True):
                panel.value = view.html()  # ipywidgets sends nothing if this is unchanged

    def jump(self, button: Any) -> None:
        """Move several controls, and draw once."""
        before = self.settings()
        if isinstance(moves := self.explorer.buttons[button.description](before), str):
            self._say(moves)
            return
        self.jumping = True
        try:
            for name, value in moves.items():
                self.inputs[name].value = value
        finally:
            self.jumping = False
        self.redraw()
        if self.settings() == before:
            self._say(f"{button.description}: that changes nothing from here.")

    def _say(self, remark: str) -> None:
        self.remark.value = remark and f'<i role="status">{escape(remark)}</i>'
        self.remark.layout.display = None if remark else "none"

    def _written(self, name: str) -> str:
        return self.explorer.controls[name].show(self.inputs[name].value)

    def _readout(self, name: str) -> Any:
        """A slider's own readout takes 1% for 1, and ignores numbers if its stops are uneven."""
        import ipywidgets

        control = self.explorer.controls[name]
        width = min(max(map(len, control.stops())), 14) + 4
        box = ipywidgets.Text(
            self._written(name),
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
        if change.new == self._written(name):
            return
        typed = change.new.strip()
        if found := self.explorer.controls[name].nearest(typed):
            self.inputs[name].value, is_exact = found
            self._say("" if is_exact else f"The nearest stop to {typed} is {self._written(name)}.")
        else:
            self._say(f'I cannot read "{typed}". Type a number, such as 0.25, 1/4 or 25%.')
        self.readouts[name].value = self._written(name)


def _short_label(control: Control) -> str:
    return control.label.partition(":")[0].lower()


def _room_for(panel: View) -> dict[str, str]:
    if isinstance(panel, Note):
        # Tall enough for a sentence that grows, so that the charts below do not jump.
        return {"flex": "1 1 100%", "min_height": "4.4em"}
    if isinstance(panel, Drawing):  # three to a row on a laptop, even beside the file browser
        return {"flex": "1 1 230px", "min_width": "0", "max_width": "400px"}
    return {"flex": "1 1 270px", "min_width": "0", "max_width": "100%"}


def _css(layout: Mapping[str, str]) -> str:
    return ";".join(f"{name.replace('_', '-')}:{value}" for name, value in layout.items())
