"""Cells to add to a chapter: one goes first and forbids the network, one drives the widgets."""

OFFLINE = """
import sys

def _refuse(event, details):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise RuntimeError(f"A chapter must not use {event}.")

sys.addaudithook(_refuse)
"""
DRIVE = """
import ipywidgets as _w

def _inside(box):
    return [box, *(w for child in getattr(box, "children", ()) for w in _inside(child))]

_live = _w.Widget.widgets if _w.__version__.startswith("7.") else _w.widgets.widget._instances
_framed = [w for w in list(_live.values()) if "labkit" in getattr(w, "_dom_classes", ())]
_talks = [w for w in _framed if any("labkit-dialogue" in p._dom_classes for p in _inside(w))]
if "final_case" not in globals():  # which has none of these
    assert len(_framed) > len(_talks) >= 4, "an explorer, three predictions and a quiz"

def _shown(box):
    texts = [w for w in _inside(box) if isinstance(w, _w.HTML)]
    return "".join(w.value for w in texts if w.layout.display != "none")

def _reply(box):
    # Type in each box, and press the first button.
    before = _shown(box)
    for part in _inside(box):
        if isinstance(part, _w.Text):
            part.value = "0.5"
    next(part for part in _inside(box) if isinstance(part, _w.Button)).click()
    assert _shown(box) != before, "a dialogue must answer"

for _box in _talks:
    _reply(_box)
_reply(again("0.5").widget())
_reply(review().widget())
progress("all")

for _parts in (_inside(w) for w in _framed if w not in _talks):
    _views = set()
    for _part in _parts:
        if isinstance(_part, _w.Button):
            _ends = [None]
        elif hasattr(_part, "options"):
            _ends = [_part.options[0][1], _part.options[-1][1], _part.value]
        elif hasattr(_part, "min"):
            _ends = [_part.min, _part.max, _part.value]
        else:
            _ends = [not _part.value, _part.value] if isinstance(_part, _w.Checkbox) else []
        for _end in _ends:
            _part.click() if isinstance(_part, _w.Button) else setattr(_part, "value", _end)
            _views.add("".join(w.value for w in _parts if isinstance(w, _w.HTML)))
    assert len(_views) > 2, "the view must follow the controls"
print("ipywidgets", _w.__version__, "python", sys.version.split()[0])
progress()
"""
