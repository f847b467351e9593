"""A chapter's figure: a picture where the profile allows one, and text elsewhere."""

import base64
import html
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec

from labkit import profiles
from labkit.views.kit.charts import Chart
from labkit.views.kit.prose import wrap
from labkit.views.kit.view import View


@dataclass(frozen=True, repr=False)
class Figure(View):
    title: str  # states the finding
    alt: str  # says what is drawn: the picture's alt text and its caption
    charts: Sequence[Chart]

    def text(self, width: int) -> str:
        return "\n\n".join([wrap(self.title, width), *(chart.text(width) for chart in self.charts)])

    def html(self) -> str:
        charts = "".join(
            f'<div style="flex:1 1 260px;max-width:420px">{chart.html()}</div>'
            for chart in self.charts
        )
        return (
            f'<figure style="margin:1em 0" role="img" aria-label="{html.escape(self.alt)}">'
            f"<figcaption><b>{html.escape(self.title)}</b></figcaption>"
            f'<div style="display:flex;flex-wrap:wrap;gap:1em">{charts}</div></figure>'
        )

    def png(self) -> bytes:
        from labkit.views.kit import picture

        return picture.png(self.title, self.charts)

    def _ipython_display_(self) -> None:
        display = sys.modules["IPython.display"].display
        if not (profiles.active().pictures and find_spec("matplotlib")):
            display({"text/plain": repr(self)}, raw=True)
            return
        from labkit.views.kit import picture

        image = {"image/png": base64.b64encode(self.png()).decode(), "text/plain": self.title}
        details = {"alt": self.alt, "width": picture.width_on_page(self.charts)}
        display(image, raw=True, metadata={"image/png": details})
        # JupyterLab drops an image's alt text, so the same words follow as a caption.
        caption = f'<p style="max-width:46em"><small>{html.escape(self.alt)}</small></p>'
        display({"text/html": caption, "text/plain": self.alt}, raw=True)
