"""A dialogue, held with a web page: each turn goes out as plain data, and a reply comes back."""

from collections.abc import Iterable
from typing import Any

from labkit.display.dialogue import Dialogue, Turn
from labkit.display.prose import inline_html
from labkit.display.view import View

Data = dict[str, Any]


class PageDialogue:
    def __init__(self, dialogue: Dialogue) -> None:
        self.dialogue = dialogue
        self.turn = next(dialogue)

    def send(self, reply: object) -> None:
        """A reply to some other turn is ignored. A page may send one after Python has restarted."""
        if _answers(reply, self.turn):
            self.turn = self.dialogue.send(reply)

    def data(self) -> Data:
        turn = self.turn
        boxes = [
            {"label": label, "html": inline_html(label), "menu": list(menu)}
            for label, menu in turn.boxes.items()
        ]
        return {
            "shown": joined(turn.shown),
            "choices": [inline_html(choice) for choice in turn.choices],
            "boxes": boxes,
            "submit": turn.submit,
            "actions": list(turn.actions),
            "feedback": joined(turn.feedback),
        }


def joined(views: Iterable[View]) -> str:
    return "".join(view.html() for view in views)


def _answers(reply: object, turn: Turn) -> bool:
    if isinstance(reply, dict):
        return bool(turn.boxes) and reply.keys() == turn.boxes.keys()
    if isinstance(reply, int):
        return reply in range(len(turn.choices))
    return reply in turn.actions
