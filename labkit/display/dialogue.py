"""An exchange with the learner. It is written once, and runs in a widget or in a terminal.

A dialogue is a generator. It yields a `Turn`, and is sent the learner's reply to it.
"""

from abc import abstractmethod
from collections.abc import Collection, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from string import ascii_uppercase as LETTERS
from typing import Any

from labkit.display.answer_box import answer_box
from labkit.display.controls import frame, wrapping_row
from labkit.display.focus import FocusKeeper
from labkit.display.prose import plain_line
from labkit.display.text import wrap
from labkit.display.view import LiveView, View, text_width

SKIP = "Skip"


@dataclass(frozen=True)
class Turn:
    """What is on show, and how to reply. A turn with no way to reply is the last."""

    shown: Sequence[View]
    choices: Sequence[str] = ()  # the reply is the index of the one picked
    # {label: the values in its menu}. With no values, the learner types the answer.
    boxes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    submit: str = "Check"  # the button that sends the boxes; the reply is {label: text}
    actions: Sequence[str] = ()  # the reply is the action; in a terminal, Enter picks the first
    feedback: Sequence[View] = ()  # shown under the boxes
    settled: Collection[str] = ()  # boxes that a terminal need not ask for again

    @property
    def is_last(self) -> bool:
        return not (self.choices or self.boxes or self.actions)


Dialogue = Generator[Turn, Any, Any]


class Conversation(LiveView):
    @abstractmethod
    def dialogue(self) -> Dialogue: ...

    def widget(self) -> Any:
        return frame([Talking(self.dialogue()).box])

    def talk(self) -> None:
        """Run the dialogue in a terminal."""
        talk(self.dialogue())


def lettered(choices: Sequence[str], width: int) -> str:
    pairs = zip(LETTERS, choices, strict=False)
    return "\n".join(wrap(plain_line(text), width, f"  {key}) ", "     ") for key, text in pairs)


def talk(dialogue: Dialogue) -> None:
    """Run a dialogue in a terminal. A view that the last turn showed is not printed again."""
    turn, before, width = next(dialogue), Turn([]), text_width()
    typed: dict[str, str] = {}
    while True:
        new_views = [view for view in turn.shown if view not in before.shown]
        for view in [*new_views, *turn.feedback]:
            print(f"\n{view.text(width)}")
        if turn.is_last:
            return
        if (turn.shown, turn.boxes) != (before.shown, before.boxes):
            typed.clear()
        reply = _fill_in(turn, typed) if turn.boxes else _pick(turn)
        before, turn = turn, dialogue.send(reply)


def _pick(turn: Turn) -> int | str:
    letters = list(LETTERS[: len(turn.choices)])
    if letters:
        print(lettered(turn.choices, text_width()))
    print(wrap(_how_to_act(turn), text_width()))
    while (typed := input("> ").strip().upper()) not in letters:
        if not typed and turn.actions:
            return turn.actions[0]
        if action := _action(turn, typed):
            return action
        print(f"Type one of {', '.join(letters or turn.actions)}.")
    return letters.index(typed)


def _fill_in(turn: Turn, typed: dict[str, str]) -> dict[str, str] | str:
    """Ask for each box that is not settled. Enter keeps what was typed there last time."""
    is_new, width = not any(typed.values()), text_width()
    enter = "Enter keeps what is in [ ]."
    if is_new:
        enter = f"To {turn.actions[0].lower()}, press Enter without typing."
    print(wrap(f"{enter} You may also type: {', '.join(turn.actions).lower()}.", width))
    for place, (label, menu) in enumerate(turn.boxes.items()):
        if label not in turn.settled:
            kept = f" [{typed[label]}]" if typed.get(label) else ""
            options = f" ({', '.join(menu)})" if menu else ""
            text = input(wrap(f"{plain_line(label)}{options}{kept}:", width) + " ").strip()
            if is_new and place == 0 and not text:
                return turn.actions[0]
            if action := _action(turn, text):
                return action
            typed[label] = text or typed.get(label, "")
    return {label: typed.get(label, "") for label in turn.boxes}


def _how_to_act(turn: Turn) -> str:
    actions = [action.lower() for action in turn.actions]
    ways = []
    if turn.choices:
        ways.append("Type a letter.")
    if actions:
        ways.append(f"Enter: {actions[0]}.")
    if len(actions) > 1:
        ways.append(f"Or type: {', '.join(actions[1:])}.")
    return " ".join(ways)


def _action(turn: Turn, typed: str) -> str | None:
    return next((action for action in turn.actions if action.lower() == typed.lower()), None)


class Talking:
    """The widgets of one dialogue. Boxes keep their text for as long as the question stays."""

    def __init__(self, dialogue: Dialogue) -> None:
        import ipywidgets

        self.dialogue, self.turn = dialogue, Turn([])
        self.shown, self.feedback = ipywidgets.HTML(), ipywidgets.HTML()
        self.inputs: dict[str, Any] = {}
        self.controls = ipywidgets.VBox()
        self.focus = FocusKeeper()
        self.box = ipywidgets.VBox([self.shown, self.controls, self.feedback, self.focus.widget])
        self.box.add_class("labkit-dialogue")
        self._draw(next(dialogue))

    def _draw(self, turn: Turn) -> None:
        before, self.turn = self.turn, turn
        self.shown.value = "".join(view.html() for view in turn.shown)
        feedback = "".join(view.html() for view in turn.feedback)
        self.feedback.value = f'<div role="status">{feedback}</div>' if feedback else ""
        if (turn.shown, turn.boxes, turn.actions) == (before.shown, before.boxes, before.actions):
            return
        self.inputs = {label: self._box(label, menu) for label, menu in turn.boxes.items()}
        choices = [self._button(text, place) for place, text in enumerate(turn.choices)]
        buttons = [self._button(turn.submit, None)] if turn.boxes else []
        buttons += [self._button(action, action) for action in turn.actions]
        rows = [wrapping_row(row) for row in (list(self.inputs.values()), buttons) if row]
        self.controls.children = [*(b.add_class("labkit-choice") for b in choices), *rows]

    def _box(self, label: str, menu: Sequence[str]) -> Any:
        import ipywidgets

        settings = {"description": plain_line(label), "layout": {"flex": "0 1 200px"}}
        if menu:
            return ipywidgets.Dropdown(options=["", *menu], **settings)
        return answer_box(partial(self._reply, self.turn, None), **settings)

    def _button(self, text: str, reply: int | str | None) -> Any:
        import ipywidgets

        button = ipywidgets.Button(description=plain_line(text), layout={"width": "auto"})
        button.on_click(partial(self._reply, self.turn, reply))
        return button

    def _reply(self, turn: Turn, reply: int | str | None, source: Any) -> None:
        """Send `reply` to the dialogue. None stands for the text in the boxes."""
        # Ignore the second click of a double click, which arrives after its question has gone.
        if turn.shown == self.turn.shown and not self.turn.is_last:
            typed = {label: box.value.strip() for label, box in self.inputs.items()}
            self._draw(self.dialogue.send(typed if reply is None else reply))
            self.focus.take_if_lost()
