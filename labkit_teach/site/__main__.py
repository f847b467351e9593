"""`python -m labkit_teach.site`, from the top of a checkout."""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import yaml

from labkit.practice.course import course_in
from labkit.writing import write_whole
from labkit_teach.building import colab
from labkit_teach.site import downloads, lite, offline
from labkit_teach.site.bundle import bundle
from labkit_teach.site.page_python import write_packages
from labkit_teach.site.pages import ASSETS, Pages
from labkit_teach.site.settings import mkdocs_settings

# This file tells GitHub Pages to serve every file as it is. It also marks a folder as a built site,
# which a new build may replace.
SITE_MARKER = ".nojekyll"


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m labkit_teach.site")
    parser.add_argument("--out", type=Path, default=Path("build/site"), help="the site's folder")
    parser.add_argument("--repo", help="owner/name on GitHub, for the links to Colab")
    arguments = parser.parse_args(argv)
    try:
        build(arguments.out.resolve(), colab.repository(arguments.repo))
    except (ValueError, OSError) as error:
        print(f"Nothing was written. {error}", file=sys.stderr)
        return 1
    print(f"To see it: python -m http.server --bind 127.0.0.1 --directory {arguments.out}")
    return 0


def build(out: Path, repository: str | None) -> None:
    if out.exists() and any(out.iterdir()) and not (out / SITE_MARKER).exists():
        raise ValueError(f"{out} holds something other than a site.")
    if not repository:
        print("No GitHub repository is known, so there is no Open in Colab. Pass REPO=owner/name.")
    course = course_in(Path("notebooks"))
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        pages = Pages(course, repository)
        contents = pages.build()
        for name, content in (pages.files | _assets()).items():
            write_whole(work / "docs" / name, content)
        write_whole(work / "mkdocs.yml", yaml.safe_dump(mkdocs_settings(course, contents)))
        downloads.run(sys.executable, "-m", "mkdocs", "build", "--strict", cwd=work)
        pages.finish(work / "site")
        # This page's links are absolute, and would break on a site such as host/course/.
        (work / "site" / "404.html").unlink()
        (work / "site" / SITE_MARKER).touch()
        lite.build(course, work / "lite", work / "site" / "lite")
        write_packages(work / "site")
        offline.write_release(work / "site")
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(work / "site", out)


def _assets() -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in ASSETS.glob("*.css")} | bundle()
    files["logo.svg"] = (ASSETS / "logo.svg").read_bytes()
    katex = downloads.npm_packages() / "katex"
    files["katex/LICENSE"] = (katex / "LICENSE").read_bytes()
    files["katex/katex.min.css"] = (katex / "dist" / "katex.min.css").read_bytes()
    for font in katex.glob("dist/fonts/*.woff2"):
        files[f"katex/fonts/{font.name}"] = font.read_bytes()
    return files


if __name__ == "__main__":
    sys.exit(main())
