"""A learner's side of a dialogue: in a widget, or at a terminal."""

import io
import json
import os
from datetime import datetime, timedelta
from pathlib import Path

import ipywidgets

from labkit.cli import main
from labkit.display.prose import plain_line


def flat(text):
    return " ".join(str(text).split())


def inside(box, kind):
    found = [w for child in getattr(box, "children", ()) for w in inside(child, kind)]
    return ([box] if isinstance(box, kind) else []) + found


def on_show(box):
    labels = inside(box, ipywidgets.HTML)
    return flat(" ".join(label.value for label in labels if label.layout.display != "none"))


def buttons(box):
    return {button.description: button for button in inside(box, ipywidgets.Button)}


def press(box, text):
    buttons(box)[plain_line(text)].click()


def fill_in(box, *values):
    fields = inside(box, ipywidgets.Text | ipywidgets.Dropdown)
    for field, value in zip(fields, values, strict=True):
        field.value = str(value)


def at_a_terminal(monkeypatch, command, *typed):
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
    return main(command.split())


def record_file():
    return Path(os.environ["LABKIT_HOME"]) / "record.jsonl"


def let_days_pass(days, file=None):
    file = file or record_file()
    events = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    for event in events:
        event["at"] = (datetime.fromisoformat(event["at"]) - timedelta(days)).isoformat()
    file.write_text("".join(f"{json.dumps(event)}\n" for event in events), "utf-8")
