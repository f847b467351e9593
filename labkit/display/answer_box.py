"""A text box whose whole text has reached the kernel by the time it is submitted.

A box that reports each key holds the later keys back until the kernel has answered the first. On a
slow connection, a click or Enter then reaches the kernel before those keys, and 80 is read as 8.
So this box reports its text only once: when the learner leaves the box or presses Enter.
"""

from collections.abc import Callable, Mapping
from typing import Any

TEXT_FOLLOWS_WITHIN = 0.5  # seconds after Enter; the browser sends the two together


def answer_box(on_enter: Callable[[Any], None], **settings: Any) -> Any:
    import asyncio

    import ipywidgets

    box = ipywidgets.Text(continuous_update=False, **settings)
    waiting: list[asyncio.TimerHandle] = []

    def wait_for_text(box: Any, message: Mapping[str, Any], buffers: Any) -> None:
        # The browser sends Enter first and the text just after. If the text has not changed, the
        # browser does not send it, so the wait needs a time limit.
        if message.get("event") == "submit" and not waiting:
            waiting.append(asyncio.get_running_loop().call_later(TEXT_FOLLOWS_WITHIN, submit))

    def submit(change: Any = None) -> None:
        if waiting:
            waiting.pop().cancel()
            on_enter(box)

    box.on_msg(wait_for_text)  # `on_submit` is deprecated in version 8
    box.observe(submit, "value")
    return box
