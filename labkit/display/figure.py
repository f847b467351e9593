"""A chapter's figure: a picture where the profile allows one, and text elsewhere."""

import base64
import html
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from labkit import profiles
from labkit.display import svg
from labkit.display.charts import Chart
from labkit.display.text import wrap
from labkit.display.view import View, cell_output, in_web_page
from labkit.writing import write_whole

if TYPE_CHECKING:
    import matplotlib.figure


@dataclass(frozen=True, repr=False)
class Drawing(View):
    """One chart on its own, as HTML or text."""

    chart: Chart

    def text(self, width: int) -> str:
        from labkit.display import terminal  # plotext is loaded only where text is wanted

        return terminal.draw(self.chart, width)

    def html(self) -> str:
        return svg.draw(self.chart)


@dataclass(frozen=True, repr=False)
class Figure(View):
    title: str  # states the finding
    alt: str  # says what is drawn: the picture's alt text and its caption
    charts: Sequence[Chart]

    def text(self, width: int) -> str:
        charts = (Drawing(chart).text(width) for chart in self.charts)
        return "\n\n".join([wrap(self.title, width), *charts])

    def html(self) -> str:
        charts = ""
        for chart in self.charts:
            size = "flex:1 1 100%" if svg.needs_a_row(chart) else "flex:1 1 260px;max-width:420px"
            # Paper cannot scroll. So a grid that does not fit beside another moves under it.
            least = svg.least_width(chart)
            min_width = f"min(100%,{least:g}ch)" if least else "0"
            charts += f'<div style="{size};min-width:{min_width}">{svg.draw(chart)}</div>'
        return (
            f'<figure style="margin:1em 0" role="img" aria-label="{html.escape(self.alt)}">'
            f"<figcaption><b>{html.escape(self.title)}</b></figcaption>"
            f'<div style="display:flex;flex-wrap:wrap;gap:1em">{charts}</div></figure>'
        )

    def png(self) -> bytes:
        return self._encoded("png")

    def save(self, path: str | PathLike[str]) -> None:
        """Write the figure to a .png, .svg or .pdf file, in any profile."""
        file = Path(path).expanduser()
        if file.suffix.lower() not in (".png", ".svg", ".pdf"):
            raise ValueError(f"The file's name must end in .png, .svg or .pdf; got {str(path)!r}.")
        target = file.resolve() if file.is_symlink() else file
        write_whole(target, self._encoded(file.suffix[1:].lower()))

    def to_matplotlib(self) -> "matplotlib.figure.Figure":
        """A new pyplot figure, with one of its `axes` for each chart: yours to change and show."""
        _require_matplotlib()
        from matplotlib import pyplot

        from labkit.display import picture

        return picture.side_by_side(self.title, self.charts, pyplot.figure)

    def _encoded(self, file_format: str) -> bytes:
        _require_matplotlib()
        from labkit.display import picture

        return picture.encoded(picture.side_by_side(self.title, self.charts), file_format)

    def embedded(self) -> str:
        """The figure as a chapter shows it, in HTML that an untrusted notebook does not strip."""
        if in_web_page():  # inline SVG, which follows the page's theme
            return self.html() + self._caption()
        if not profiles.active().pictures:
            return f'<pre style="line-height:1.2">{html.escape(repr(self))}</pre>'
        if not find_spec("matplotlib"):
            return svg.as_images(self.html()) + self._caption()
        from labkit.display import picture

        # A picture for each chart, so that they stack on a phone instead of shrinking.
        images = "".join(
            f'<img src="data:image/png;base64,{base64.b64encode(png).decode()}" '
            f'alt="{html.escape(chart.title or self.title)}" '
            f'width="{picture.width_on_page(self.charts)}" style="max-width:100%">'
            for chart, png in zip(self.charts, picture.panels(self.charts), strict=True)
        )
        return f"<p><b>{html.escape(self.title)}</b></p><div>{images}</div>{self._caption()}"

    def _caption(self) -> str:
        return f'<p style="max-width:46em"><small>{html.escape(self.alt)}</small></p>'

    def _ipython_display_(self) -> None:
        display = sys.modules["IPython.display"].display
        if not profiles.active().pictures:
            display({"text/plain": repr(self)}, raw=True)
        elif len(self.charts) > 1 or not find_spec("matplotlib"):
            words = f"{self.title}\n{self.alt}"
            display(cell_output(words, self.embedded()), raw=True)
        else:  # a plain PNG where one will do, since an export to PDF drops HTML
            from labkit.display import picture

            image = {"image/png": base64.b64encode(self.png()).decode(), "text/plain": self.title}
            details = {"alt": self.alt, "width": picture.width_on_page(self.charts)}
            display(image, raw=True, metadata={"image/png": details})
            # JupyterLab drops an image's alt text, so the same words follow as a caption.
            display(cell_output(self.alt, self._caption()), raw=True)


def as_output(value: object) -> str:
    """Any value in HTML, as it is shown under a cell that ends in it."""
    if isinstance(value, Figure):
        return value.embedded()
    if isinstance(value, View):
        return value.html() if in_web_page() else svg.as_images(value.html())
    text = value if isinstance(value, str) else repr(value)
    return f'<pre style="white-space:pre-wrap">{html.escape(text)}</pre>'


def _require_matplotlib() -> None:
    if not find_spec("matplotlib"):
        raise ModuleNotFoundError(
            "This needs matplotlib, which is not installed: pip install matplotlib. "
            "Without it, print(figure) gives text and figure.html() gives a drawing for a web page.",
            name="matplotlib",
        )
