"""Views, one under another."""

from collections.abc import Sequence
from dataclasses import dataclass

from labkit.display.view import View

# `break-inside` keeps a title on the same printed page as its table.
BLOCK = '<div style="margin:1em 0;break-inside:avoid">{}</div>'


@dataclass(frozen=True, repr=False)
class Stack(View):
    views: Sequence[View]

    def text(self, width: int) -> str:
        return "\n\n".join(view.text(width) for view in self.views)

    def html(self) -> str:
        body = "".join(BLOCK.format(view.html()) for view in self.views)
        # These classes stop a notebook from showing a label such as "$5 to $10" as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'
