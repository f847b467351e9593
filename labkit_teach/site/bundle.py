"""The site's script: TypeScript in `script/`, bundled for the browser.

`python -m labkit_teach.site.bundle` lints it and checks its types. Add `--write` to format it too.
"""

import contextlib
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from shutil import copytree, ignore_patterns

from labkit_teach.site import downloads


def bundle() -> dict[str, bytes]:
    """A file for each module in `script/entries`, and the parts that those load later."""
    with _copy_beside_packages() as folder:
        entries = sorted((folder / "entries").glob("*.ts"))
        options = ["--bundle", "--splitting", "--format=esm", "--minify", "--outdir=bundled"]
        downloads.run(downloads.npm_program("esbuild"), *entries, *options, cwd=folder)
        return {path.name: path.read_bytes() for path in (folder / "bundled").iterdir()}


def lint(*options: str) -> bool:
    """Run Biome and TypeScript's checker, and return whether both pass."""
    biome = [downloads.npm_program("biome"), "check", "--error-on-warnings", *options]
    style = subprocess.run(biome, cwd=downloads.SCRIPT)
    with _copy_beside_packages() as folder:
        types = subprocess.run([downloads.npm_program("tsc")], cwd=folder)
    return style.returncode == 0 and types.returncode == 0


@contextlib.contextmanager
def _copy_beside_packages() -> Iterator[Path]:
    """A fresh copy of the script, in a place from which it can import npm's packages."""
    with tempfile.TemporaryDirectory(dir=downloads.npm_packages().parent) as folder:
        left_out = ignore_patterns("package*.json")
        yield copytree(downloads.SCRIPT, Path(folder), ignore=left_out, dirs_exist_ok=True)


if __name__ == "__main__":
    sys.exit(0 if lint(*sys.argv[1:]) else 1)
