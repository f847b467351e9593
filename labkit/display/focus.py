"""Keep the keyboard's focus in a dialogue when the button or box that had it is removed.

Otherwise the focus leaves the notebook, and Shift+Enter does nothing. ipywidgets 7 cannot move the
focus, so a few lines of JavaScript do it. They run as the `onload` of an empty style, because a
widget does not run a `<script>`.
"""

from html import escape

TAKE_FOCUS = """
const dialogue = this.closest(".labkit-dialogue"), focused = document.activeElement;
this.remove();
const isLost = focused === document.body || focused.getClientRects().length === 0;
if (isLost && document.hasFocus()) {
  dialogue.tabIndex = -1;
  dialogue.focus({ preventScroll: true });
  // Notebook 6 turns its shortcuts off while the focus is in a widget.
  window.Jupyter?.keyboard_manager?.enable();
}"""


class FocusKeeper:
    """Its hidden `widget` must be put inside the dialogue's box."""

    def __init__(self) -> None:
        import ipywidgets

        self.widget = ipywidgets.HTML(layout={"display": "none"})
        self.times = 0

    def take_if_lost(self) -> None:
        self.times += 1  # ipywidgets sends a value only if it has changed
        self.widget.value = (
            f'<style data-time="{self.times}" onload="{escape(TAKE_FOCUS)}"></style>'
        )
