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
from labkit_teach.site import downloads, lite
from labkit_teach.site.pages import ASSETS, Pages

MARK = ".nojekyll"  # GitHub Pages then serves every file; and by it we know a site of ours
SCHEMES = [
    {"media": f"(prefers-color-scheme: {light})", "scheme": scheme, "primary": "custom",
     "toggle": {"icon": f"material/brightness-{icon}", "name": f"Switch to {other}"}}
    for light, scheme, icon, other in [("light", "default", 7, "dark"), ("dark", "slate", 4, "light")]
]  # fmt: skip
MKDOCS = {
    "site_name": "Classification metrics",
    "use_directory_urls": False,
    "theme": {
        "name": "material",
        "font": False,
        "palette": SCHEMES,
        "features": ["navigation.footer", "navigation.sections"],
    },
    "validation": {"links": {"not_found": "info"}},  # JupyterLite is added afterwards
    "markdown_extensions": [
        "attr_list",
        "tables",
        "pymdownx.superfences",
        {"pymdownx.arithmatex": {"generic": True}},
    ],
    "extra_css": ["katex/katex.min.css", "site.css"],
    "extra_javascript": ["katex/katex.min.js", "formulas.js"],
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m labkit_teach.site")
    parser.add_argument("--out", type=Path, default=Path("build/site"), help="its folder")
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
    if out.exists() and any(out.iterdir()) and not (out / MARK).exists():
        raise ValueError(f"{out} holds something other than a site.")
    if not repository:
        print("No GitHub repository is known, so there is no Open in Colab. Pass REPO=owner/name.")
    course = course_in(Path("notebooks"))
    with tempfile.TemporaryDirectory() as folder:
        work, pages = Path(folder), Pages(course, repository)
        contents = pages.write()
        for name, content in (pages.files | _assets()).items():
            write_whole(work / "docs" / name, content)
        write_whole(work / "mkdocs.yml", yaml.safe_dump(MKDOCS | {"nav": contents}))
        downloads.run(sys.executable, "-m", "mkdocs", "build", "--strict", cwd=work)
        (work / "site" / "404.html").unlink()  # its links hold only at the top of a host
        (work / "site" / MARK).touch()
        lite.build(course, work / "lite", work / "site" / "lite")
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(work / "site", out)


def _assets() -> dict[str, bytes]:
    files = {name: (ASSETS / name).read_bytes() for name in ("site.css", "formulas.js")}
    for path, content in downloads.npm_package("katex").items():
        if path.endswith((".woff2", "/katex.min.js", "/katex.min.css")) or path == "LICENSE":
            files[f"katex/{path.removeprefix('dist/')}"] = content
    return files


if __name__ == "__main__":
    sys.exit(main())
