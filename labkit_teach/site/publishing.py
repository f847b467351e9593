"""Build a site from the chosen chapters."""

import sys
import tempfile
from pathlib import Path

import yaml

from labkit.display.text import counted
from labkit.practice.course import Course
from labkit.writing import write_whole
from labkit_teach.bundling import Files
from labkit_teach.installation import copy_into
from labkit_teach.site import downloads, lite, offline, site_folder
from labkit_teach.site.assembling import assemble
from labkit_teach.site.bundle import bundle
from labkit_teach.site.choice import ChosenChapters
from labkit_teach.site.own_files import files_to_publish
from labkit_teach.site.page_python import write_packages
from labkit_teach.site.pages import ASSETS, Pages
from labkit_teach.site.settings import mkdocs_settings


def publish(choice: ChosenChapters, out: Path, repository: str | None) -> None:
    """`out` is not touched until the whole new site is ready."""
    site_folder.check_folder(out)
    own_files = files_to_publish(choice.own_course, choice.own) if choice.own_course else {}
    print(f"Building a site of {counted(len(choice.names), 'chapter')}.", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        try:
            course = assemble(choice, own_files, work / "course")
            _build(course, work, repository)
        except ValueError as error:
            advice = _advice_on_data(str(error), choice, own_files)
            raise ValueError(f"{error}{advice}\nNothing was written.") from error
        site_folder.replace_site(out, work / "site")
    print(f"The site has: {', '.join(choice.names)}.")
    if own_files:
        print("Anyone who can open it can read these files of yours:", *own_files, sep="\n  ")


def _build(course: Course, work: Path, repository: str | None) -> None:
    """Write the site in `work/site`."""
    site = work / "site"
    pages = Pages(course, repository)
    contents = pages.build()
    for name, content in (pages.files | _assets()).items():
        write_whole(work / "docs" / name, content)
    write_whole(work / "mkdocs.yml", yaml.safe_dump(mkdocs_settings(course, contents)))
    downloads.run(sys.executable, "-m", "mkdocs", "build", "--strict", cwd=work)
    pages.finish(site)
    copy_into(site, course.data_files())  # for a chapter's pictures, and its links to files
    # This page's links are absolute, and would break on a site such as host/course/.
    (site / "404.html").unlink()
    (site / ".nojekyll").touch()  # this tells GitHub Pages to serve every file as it is
    lite.build(course, work / "lite", site / "lite")
    write_packages(site)
    offline.write_release(site)


def _advice_on_data(error: str, choice: ChosenChapters, published: Files) -> str:
    """If the error is about a data file that was kept private, say how to publish it."""
    for name in choice.own_course.data_files() if choice.own_course else ():
        if name not in published and name in error.replace("\\\\", "/"):
            return (
                f"\n{name} was kept private, because no chosen chapter names it. To publish it, "
                f"write {name} anywhere in the chapter's source, even in a comment."
            )
    return ""


def _assets() -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in ASSETS.glob("*.css")} | bundle()
    files["logo.svg"] = (ASSETS / "logo.svg").read_bytes()
    katex = downloads.npm_packages() / "katex"
    files["katex/LICENSE"] = (katex / "LICENSE").read_bytes()
    files["katex/katex.min.css"] = (katex / "dist" / "katex.min.css").read_bytes()
    for font in katex.glob("dist/fonts/*.woff2"):
        files[f"katex/fonts/{font.name}"] = font.read_bytes()
    return files
