"""The pages to read, as Markdown for MkDocs: the built notebooks, and the guides."""

import base64
import hashlib
import html
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from labkit.display.prose import fenced
from labkit.display.view import RUN_ALL
from labkit.lab.pages import START_PAGE, extra_packages, reading_order
from labkit.practice.course import Course
from labkit_teach.building import colab, editions, execution, sources
from labkit_teach.site.front_page import front_page
from labkit_teach.site.navigation import navigation

ASSETS = Path(__file__).with_name("assets")
EMBEDDED_IMAGE = re.compile(r"data:image/(?P<type>png|svg\+xml);base64,(?P<content>[\w+/=]+)")
NEEDS_A_KERNEL = re.compile(r"^(check|progress)\(", re.MULTILINE)
Cell = dict[str, Any]


@dataclass
class Pages:
    course: Course
    repository: str | None
    files: dict[str, str | bytes] = field(default_factory=dict)

    def build(self) -> list[Any]:
        """Fill `files`, and return the table of contents."""
        self.files["index.md"] = front_page(self.course)
        for name in reading_order(self.course):
            if name != START_PAGE:
                self._add_notebook(name)
        self._add_guides()
        return navigation(self.course, self.files)

    def _is_a_chapter(self, name: str) -> bool:
        return name in self.course.chapter_names()

    def _add_guides(self) -> None:
        for path in Path("docs").iterdir():
            content = path.read_bytes().replace(b"](../data/README.md", b"](data.md")
            self.files[f"guides/{path.name}"] = content
        self.files["guides/data.md"] = Path("data/README.md").read_bytes()

    def _add_notebook(self, name: str) -> str:
        """Add a chapter or a page as Markdown, and return the name of its file."""
        cells = json.loads((self.course.folder / f"{name}.ipynb").read_bytes())["cells"]
        title, _, opening = "".join(cells[0]["source"]).partition("\n")
        parts = [title]
        if any(cell["cell_type"] == "code" for cell in cells):
            parts.append(self._buttons(name))
        parts.append(_with_site_links(opening))
        for cell in cells[1:]:
            if _is_set_up(cell):
                continue
            source = "".join(cell["source"])
            if cell["cell_type"] == "markdown":
                parts.append(_with_site_links(source))
            elif NEEDS_A_KERNEL.search(source):
                parts += [fenced(source, "python"), f"{self._run_link(name)} to try it."]
            else:
                parts += [fenced(source, "python"), *self._outputs(cell)]
        self.files[f"{name}.md"] = "\n\n".join(parts) + "\n"
        return f"{name}.md"

    def _run_link(self, name: str) -> str:
        kind = "chapter" if self._is_a_chapter(name) else "page"
        return f"[Run this {kind}]({_lite_address(name)})"

    def _add_download(self, name: str) -> str:
        """Add a copy of the notebook that carries labkit with it, and return the file's name."""
        if self._is_a_chapter(name):
            notebook = sources.without_reveals(sources.read(self.course.chapter(name)))
        else:
            notebook = sources.read_page(self.course, name)
        colab.adapt(notebook, self.course, name, self.repository)
        download = f"download/{name}.ipynb"
        self.files[download] = editions.as_json(execution.tidy(notebook))
        return download

    def _buttons(self, name: str) -> str:
        download = self._add_download(name)
        buttons = []
        if self._is_a_chapter(name) or not extra_packages(self.course, name):
            buttons.append(f"{self._run_link(name)}{{ .md-button .md-button--primary }}")
        if self.repository:
            buttons.append(
                f"[Open in Colab]({colab.address(self.repository, name)}){{ .md-button }}"
            )
        buttons.append(f'[Download]({download}){{ .md-button download="{name}.ipynb" }}')
        return "\n".join(buttons)

    def _outputs(self, cell: Cell) -> Iterator[str]:
        cell_has_html = any("text/html" in output.get("data", ()) for output in cell["outputs"])
        for output in cell["outputs"]:
            data = {kind: "".join(text) for kind, text in output.get("data", {}).items()}
            if "image/png" in data:
                width = output["metadata"]["image/png"]["width"]
                address = f"data:image/png;base64,{data['image/png'].strip()}"
                title = html.escape(data["text/plain"])
                shown = f'<img src="{address}" alt="{title}" width="{width}">'
            elif "text/html" in data:
                without_styles = re.sub(r"(?s)<style>.*?</style>", "", data["text/html"])
                shown = without_styles.replace(RUN_ALL, "")
            elif "text" in output or not cell_has_html:  # printed text, or a plain result
                text = data.get("text/plain") or "".join(output["text"])
                shown = f"<pre>{html.escape(text)}</pre>"
            else:
                continue  # a widget's placeholder; the cell's HTML is a saved copy of that widget
            shown = EMBEDDED_IMAGE.sub(self._add_image, shown)
            # Outputs are left out of the search index, which every page loads: they would fill it
            # with numbers and answers. In a <div>, the exclusion would end at the first inner </div>.
            yield f'<section class="output" data-search-exclude>{shown}</section>'

    def _add_image(self, image: re.Match[str]) -> str:
        """Add an embedded image as a file of its own, and return the file's name."""
        content = base64.b64decode(image["content"])
        digest = hashlib.sha256(content).hexdigest()[:16]
        extension = image["type"].removesuffix("+xml")
        name = f"figures/{digest}.{extension}"
        self.files[name] = content
        return name


def _is_set_up(cell: Cell) -> bool:
    return bool(cell["metadata"].get("tags")) or "= start(" in "".join(cell["source"])


def _lite_address(name: str) -> str:
    return f"lite/lab/index.html?path={name}.ipynb"


def _with_site_links(markdown: str) -> str:
    """Point each link to a notebook at that notebook's page on the site."""
    markdown = markdown.replace(f"]({START_PAGE}.ipynb)", "](index.md)")
    return re.sub(r"\]\((\w+)\.ipynb\)", r"](\1.md)", markdown)
