"""The list of a release's files, which `script/entries/offline_worker.ts` reads."""

import hashlib
import json
from pathlib import Path
from urllib.parse import quote

from labkit.writing import write_whole

RELEASE = "release.json"
# Bytes. For a larger file, the browser uses its own copy without asking the host.
LARGE = 1_000_000


def write_release(site: Path) -> None:
    """Call this when every other file of the site has been written."""
    files = {}
    for file in sorted(site.rglob("*")):
        path = file.relative_to(site).as_posix()
        if file.is_file() and _can_be_used_by_a_page(path):
            content = file.read_bytes()
            sha256 = hashlib.sha256(content).hexdigest()
            files[quote(path)] = {"sha256": sha256, "is_large": len(content) > LARGE}
    write_whole(site / RELEASE, json.dumps(files))


def _can_be_used_by_a_page(path: str) -> bool:
    if path.startswith("lite/"):
        return path.startswith("lite/static/pyodide/")
    return path != RELEASE
