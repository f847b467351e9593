"""JupyterLite, with a Python runtime and packages of its own."""

import hashlib
import json
import shutil
import sys
import zipfile
from pathlib import Path
from typing import Any

from labkit.lab.pages import page_names, reading_order
from labkit.practice.course import Course
from labkit.writing import write_whole
from labkit_teach.building.editions import prose_only_page
from labkit_teach.installation import copy_into
from labkit_teach.site import downloads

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
    """Build JupyterLite in `out`, with `work` as an empty folder for its parts.

    labkit's wheel is built from the current directory, which must be the top of a checkout.
    """
    packages = _write_runtime(work / "static" / "pyodide")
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
    copy_into(folder, {name: course.folder / name for name in names})
    for name in page_names(course):
        if prose := prose_only_page(course, name):
            write_whole(folder / f"{name}.ipynb", prose)


def _write_runtime(folder: Path) -> list[str]:
    """Write Pyodide, the wheels and their lock file. Return the packages to load at the start."""
    downloads.wheels(folder)
    _write_labkit_wheel(folder)
    pyodide = downloads.npm_packages() / "pyodide"
    for name in RUNTIME:
        shutil.copyfile(pyodide / name, folder / name)
    entries = [_lock_entry(wheel) for wheel in sorted(folder.glob("*.whl"))]
    packages = {entry["name"]: entry for entry in entries}
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": packages}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return list(packages)


def _write_labkit_wheel(folder: Path) -> None:
    """The wheel leaves out the instructor's tools, and the notebooks, which are served separately."""
    downloads.run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, ".")
    [whole] = folder.glob("labkit_metrics-*.whl")
    # The name changes with the content, so that a browser cannot use an old wheel from its cache.
    build_tag = f"0{_digest(whole)[:8]}"  # a wheel's build tag must start with a digit
    slim = whole.with_name(whole.name.replace("-py3", f"-{build_tag}-py3"))
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(slim, "w") as target:
        for member in source.infolist():
            if member.filename.endswith(".ipynb") or member.filename.startswith("labkit_teach/"):
                continue
            target.writestr(member, source.read(member))
    whole.unlink()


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
