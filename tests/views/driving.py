"""Move an explorer's real widgets, and read what it shows."""

import html
import re

from labkit.display.explorer import Running


def shown(running):
    """All the text in the panels."""
    markup = " ".join(panel.value for panel in running.panels)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def moved(explorer, **values):
    """Start the explorer and set these controls."""
    running = Running(explorer)
    for name, value in values.items():
        running.inputs[name].value = value
    return running


def pressed(running, label):
    running.jump(running.buttons[label])  # `click()` would swallow an error
    return running


def stops(widget):
    """Values that a control can take, from one extreme to the other."""
    if hasattr(widget, "options"):
        return [value for _, value in widget.options]
    if isinstance(widget.value, bool):
        return [False, True]
    count = round((widget.max - widget.min) / widget.step)
    steps = sorted({count * part // 50 for part in range(51)})
    return [round(widget.min + step * widget.step, 10) for step in steps]
