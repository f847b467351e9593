"""The packages that a live page's Python needs, as one small archive."""

import hashlib
import io
import json
import zipfile
from pathlib import Path, PurePosixPath

# The other wheels are for Jupyter's kernel, which a page does not use.
PACKAGES = (
    "numpy", "labkit_metrics", "mistune", "fsrs", "typing_extensions", "plotext", "tqdm",
    "charset_normalizer",
)  # fmt: skip
# These are half of NumPy's wheel, and are only for testing NumPy or for compiling against it.
UNUSED_FOLDERS = {"tests", "f2py", "include", "_examples"}
UNUSED_SUFFIXES = {".pyi", ".pxd", ".a"}


def write_packages(site: Path) -> None:
    """Write the archive, from JupyterLite's wheels, and `python.json`, which names it."""
    content = _archive_of(site / "lite" / "static" / "pyodide")
    # The name changes with the content, so that a browser cannot use an old copy from its cache.
    name = f"python-{hashlib.sha256(content).hexdigest()[:12]}.zip"
    (site / name).write_bytes(content)
    (site / "python.json").write_text(json.dumps({"packages": name}))


def _archive_of(wheels: Path) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for package in PACKAGES:
            [wheel] = wheels.glob(f"{package}-*.whl")
            with zipfile.ZipFile(wheel) as source:
                for member in source.infolist():
                    if package != "numpy" or _is_used(PurePosixPath(member.filename)):
                        archive.writestr(member, source.read(member))
    return content.getvalue()


def _is_used(file: PurePosixPath) -> bool:
    return file.suffix not in UNUSED_SUFFIXES and UNUSED_FOLDERS.isdisjoint(file.parts)
