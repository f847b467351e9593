"""JupyterLite, with a Python runtime and packages of its own."""

import hashlib
import json
import shutil
import sys
from pathlib import Path
from typing import Any

from labkit.lab.pages import page_names, reading_order
from labkit.practice.course import Course
from labkit.writing import write_whole
from labkit_teach.building.editions import prose_only_page
from labkit_teach.installation import copy_into
from labkit_teach.site import downloads
from labkit_teach.site.browser_wheel import write_wheel

RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
REDIRECT = Path(__file__).with_name("assets") / "lab_redirect.html"
# Each of these views shows one thing: a notebook, the list of files, a text file or a console.
VIEWS = ("notebooks", "tree", "edit", "consoles")
# If a service worker controls its page, JupyterLite takes it for its own, or removes every service
# worker of the host. Both would break the site's offline worker. If JupyterLite sees none, it only
# registers its own. This script is inline because it must run before JupyterLite does.
HEAD = """<script>
  if (navigator.serviceWorker) {
    Object.defineProperty(navigator.serviceWorker, "controller", { value: null });
  }
</script>
<link rel="stylesheet" href="../../lite.css">
<script type="module" src="../../lite.js"></script>
"""


def build(course: Course, work: Path, out: Path) -> None:
    """Build JupyterLite in `out`, with `work` as an empty folder for its parts."""
    packages = _write_runtime(course, work / "static" / "pyodide")
    _write_notebooks(course, work / "files")
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": {"packages": packages}}
    settings = {
        "appName": "Classification metrics",
        "exposeAppInBrowser": True,  # for script/entries/lite.ts
        "showLoadingIndicator": True,
        "appUrl": "./tree",
        # The address alone says which notebook is open. No layout is kept between visits.
        "enableMemoryStorage": True,
        "workspacesStorageDrivers": ["memoryStorageDriver"],
        # script/lite/saving.ts saves a notebook that is typed in. Jupyter would also save one that
        # was only run, and that copy would hide the notebook of every later release.
        "settingsOverrides": {"@jupyterlab/docmanager-extension:plugin": {"autosave": False}},
        "litePluginSettings": {KERNEL: kernel},
    }
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    (work / "jupyter-lite.json").write_text(json.dumps(config))
    options = [f"--apps={view}" for view in VIEWS]
    options += ["--no-sourcemaps", "--no-unused-shared-packages"]
    downloads.run(
        sys.executable, "-m", "jupyterlite_core", "build", *options, "--output-dir", out, cwd=work
    )
    for view in VIEWS:
        page = out / view / "index.html"
        write_whole(page, page.read_text("utf-8").replace("</head>", f"{HEAD}</head>"))
    write_whole(out / "lab" / "index.html", REDIRECT.read_bytes())


def _write_notebooks(course: Course, folder: Path) -> None:
    names = [f"{name}.ipynb" for name in reading_order(course)]
    copy_into(folder, {name: course.folder / name for name in names} | course.data_files())
    for name in page_names(course):
        if prose := prose_only_page(course, name):
            write_whole(folder / f"{name}.ipynb", prose)


def _write_runtime(course: Course, folder: Path) -> list[str]:
    """Write Pyodide, the wheels and their lock file. Return the packages to load at the start."""
    shutil.copytree(downloads.wheels(), folder)
    write_wheel(course, folder)
    pyodide = downloads.npm_packages() / "pyodide"
    for name in RUNTIME:
        shutil.copyfile(pyodide / name, folder / name)
    entries = [_lock_entry(wheel) for wheel in sorted(folder.glob("*.whl"))]
    packages = {entry["name"]: entry for entry in entries}
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": packages}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return list(packages)


def _lock_entry(wheel: Path) -> dict[str, Any]:
    """The wheel's entry in Pyodide's lock file."""
    name, version = wheel.name.split("-")[:2]
    return {
        "name": name.lower().replace("_", "-"),
        "version": version,
        "file_name": wheel.name,
        "sha256": _digest(wheel),
        "depends": [],  # every package is loaded at the start
        "imports": [],
        "install_dir": "site",
        "package_type": "package",
        "unvendored_tests": False,
    }


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
