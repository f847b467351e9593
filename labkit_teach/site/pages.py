"""The pages to read, as Markdown for MkDocs: chapters from their built notebooks, and the guides."""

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
from labkit.practice.course import Chapter, Course
from labkit_teach.building import colab, editions, execution, sources

ASSETS = Path(__file__).with_name("assets")
EMBEDDED = re.compile(r"data:image/(png|svg\+xml);base64,([\w+/=]+)")
NEEDS_A_KERNEL = re.compile(r"^(check|progress)\(", re.MULTILINE)
GUIDES = ("learning", "lab", "colab", "termux", "grading", "report", "api")  # the rest follow these
Cell = dict[str, Any]


@dataclass
class Pages:
    course: Course
    repository: str | None
    files: dict[str, str | bytes] = field(default_factory=dict)

    def write(self) -> list[Any]:
        """Fill `files`, and return the table of contents."""
        chapters = [self._chapter(chapter) for chapter in self.course.chapters()]
        self._front_page()
        sheet = (self.course.sources / "formula_sheet.md").read_text("utf-8")
        self.files["formula_sheet.md"] = _linked(sheet)
        return [
            {"Start": "index.md"},
            {"Chapters": chapters},
            "formula_sheet.md",
            {"Guides": self._guides()},
        ]

    def _front_page(self) -> None:
        start = (self.course.sources / f"{sources.START_PAGE}.md").read_text("utf-8")
        chapters = re.findall(r"(?m)(?:^\|.*\n)+", start)[0]
        first = self.course.chapter_names()[0]
        front = (ASSETS / "index.md").read_text("utf-8")
        self.files["index.md"] = front.format(
            first=first, first_run=_to_run(first), chapters=_linked(chapters)
        )

    def _guides(self) -> list[str]:
        for path in Path("docs").iterdir():
            content = path.read_bytes().replace(b"](../data/README.md", b"](data.md")
            self.files[f"guides/{path.name}"] = content
        self.files["guides/data.md"] = Path("data/README.md").read_bytes()
        pages = [name for name in self.files if re.fullmatch(r"guides/.*\.md", name)]
        return list(dict.fromkeys([*(f"guides/{name}.md" for name in GUIDES), *sorted(pages)]))

    def _chapter(self, chapter: Chapter) -> str:
        cells = json.loads((self.course.folder / f"{chapter.name}.ipynb").read_bytes())["cells"]
        title, _, opening = "".join(cells[0]["source"]).partition("\n")
        parts = [title, self._buttons(chapter), opening]
        for cell in (cell for cell in cells[1:] if not _sets_up(cell)):
            source = "".join(cell["source"])
            if cell["cell_type"] == "markdown":
                parts.append(_linked(source))
            elif NEEDS_A_KERNEL.search(source):
                parts += [
                    fenced(source, "python"),
                    f"[Run this chapter]({_to_run(chapter.name)}) to try it.",
                ]
            else:
                parts += [fenced(source, "python"), *self._outputs(cell)]
        self.files[f"{chapter.name}.md"] = "\n\n".join(parts) + "\n"
        return f"{chapter.name}.md"

    def _buttons(self, chapter: Chapter) -> str:
        """The download stands alone: in Colab, or in any Jupyter that has NumPy."""
        notebook = sources.without_reveals(sources.read(chapter))
        colab.adapt(notebook, self.course, chapter.name, self.repository)
        download = f"download/{chapter.name}.ipynb"
        self.files[download] = editions.as_json(execution.tidy(notebook))
        buttons = [
            f"[Run this chapter]({_to_run(chapter.name)}){{ .md-button .md-button--primary }}"
        ]
        if self.repository:
            buttons.append(
                f"[Open in Colab]({colab.address(self.repository, chapter.name)}){{ .md-button }}"
            )
        return "\n".join(
            [*buttons, f'[Download]({download}){{ .md-button download="{chapter.name}.ipynb" }}']
        )

    def _outputs(self, cell: Cell) -> Iterator[str]:
        has_a_picture = any("text/html" in out.get("data", ()) for out in cell["outputs"])
        for output in cell["outputs"]:
            data = {kind: "".join(text) for kind, text in output.get("data", {}).items()}
            if "image/png" in data:
                details = output["metadata"]["image/png"]
                address = f"data:image/png;base64,{data['image/png'].strip()}"
                title = html.escape(data["text/plain"])
                shown = f'<img src="{address}" alt="{title}" width="{details["width"]}">'
            elif "text/html" in data:
                shown = re.sub(r"(?s)<style>.*?</style>", "", data["text/html"]).replace(
                    RUN_ALL, ""
                )
            elif "text" in output or not has_a_picture:
                text = data.get("text/plain") or "".join(output["text"])
                shown = f"<pre>{html.escape(text)}</pre>"
            else:
                continue  # what stands for a widget
            yield f'<div class="output">{EMBEDDED.sub(self._as_a_file, shown)}</div>'

    def _as_a_file(self, image: re.Match[str]) -> str:
        content = base64.b64decode(image[2])
        name = f"figures/{hashlib.sha256(content).hexdigest()[:16]}.{image[1][:3]}"
        self.files[name] = content
        return name


def _sets_up(cell: Cell) -> bool:
    return bool(cell["metadata"].get("tags")) or "= start(" in "".join(cell["source"])


def _to_run(name: str) -> str:
    return f"lite/lab/index.html?path={name}.ipynb"


def _linked(markdown: str) -> str:
    return re.sub(r"\]\((\w+)\.ipynb\)", r"](\1.md)", markdown)
