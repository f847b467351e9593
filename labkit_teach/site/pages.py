"""All the site's pages, as Markdown for MkDocs."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from labkit.practice.course import Course
from labkit_teach.installation import DATA
from labkit_teach.site.front_page import front_page
from labkit_teach.site.live_page import LivePage
from labkit_teach.site.navigation import TEACHING_PAGE, navigation
from labkit_teach.site.notebook_pages import notebook_pages, notebooks_to_download
from labkit_teach.site.teaching_page import teaching_page

ASSETS = Path(__file__).with_name("assets")
# A wheel carries the guides inside the package; a checkout keeps them in docs/.
PACKAGED_GUIDES = Path(__file__).with_name("guides")
GUIDES = PACKAGED_GUIDES if PACKAGED_GUIDES.is_dir() else Path(__file__).parents[2] / "docs"


@dataclass
class Pages:
    course: Course
    repository: str | None
    files: dict[str, str | bytes] = field(default_factory=dict)
    live: dict[str, LivePage] = field(default_factory=dict)

    def build(self) -> list[Any]:
        """Fill `files`, and return the table of contents."""
        self.files["index.md"] = front_page(self.course)
        self.files["your_work.md"] = (ASSETS / "your_work.md").read_bytes()
        self.live = notebook_pages(self.course, self.repository)
        self.files |= {f"{name}.md": page.markdown for name, page in self.live.items()}
        self.files |= notebooks_to_download(self.course, self.repository)
        self.files[TEACHING_PAGE] = teaching_page(self.course)
        self._add_guides()
        return navigation(self.course, self.files)

    def finish(self, site: Path) -> None:
        """Put each live page's results and data into the HTML that MkDocs has written."""
        for name, page in self.live.items():
            file = site / f"{name}.html"
            file.write_text(page.with_inserts(file.read_text("utf-8")), "utf-8")

    def _add_guides(self) -> None:
        for path in GUIDES.iterdir():
            content = path.read_bytes().replace(b"](../data/README.md", b"](data.md")
            self.files[f"guides/{path.name}"] = content
        self.files["guides/data.md"] = (DATA / "README.md").read_bytes()
