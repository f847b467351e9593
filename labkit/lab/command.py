"""The command line of `labkit lab`."""

import argparse
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from labkit import profiles
from labkit.lab import originals
from labkit.lab.copying import CopyResult, copy_into
from labkit.lab.originals import SCRIPTS, Original
from labkit.lab.pages import START_PAGE
from labkit.practice.course import Course, bundled

DEFAULT_FOLDER = "~/labkit-course"
START_URL = f"/lab/tree/{START_PAGE}.ipynb"
NOTICES = {
    CopyResult.UPDATED: "Brought up to date, since you had not changed them:",
    CopyResult.OUTDATED: (
        "These have a newer version. Yours are kept: to get a new one, rename yours and run this "
        "again."
    ),
    CopyResult.BROUGHT: "Your work in these came along:",
    CopyResult.LEFT: (
        "These hold work too, but were not copied, since your folder has its own version of each:"
    ),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "folder",
        nargs="?",
        default=DEFAULT_FOLDER,
        metavar="DIR",
        help="where you keep your work (default: %(default)s)",
    )
    add("--copy-only", action="store_true", help="do not open JupyterLab")
    add(
        "--scripts",
        action="store_true",
        help="also copy the chapters as scripts (default on a phone, or without JupyterLab)",
    )
    add("--jupyter", nargs=argparse.REMAINDER, default=[], help="pass what follows to JupyterLab")


def run(arguments: argparse.Namespace) -> int:
    course = bundled()
    folder = _own_folder(arguments.folder, course)
    has_jupyter = find_spec("jupyterlab") is not None
    in_terminal = arguments.scripts or not has_jupyter or profiles.detect() == "termux"
    files, scripts = originals.notebooks(course), originals.scripts(course)
    if in_terminal or (folder / SCRIPTS / scripts[0].path.name).exists():
        files += scripts
    else:
        files += [script for script in scripts if script.holds_work]
    _announce(copy_into(folder, files), folder, course)
    if in_terminal:
        print(f'\nIn a terminal, start with:\n  python "{folder / scripts[0].name}" --step')
    if arguments.copy_only:
        return 0
    if has_jupyter:
        _open_jupyterlab(folder, arguments.jupyter)
    else:
        print('\nJupyterLab is not installed. To add it, run in the clone: pip install ".[course]"')
    return 0


def _own_folder(name: str, course: Course) -> Path:
    folder = Path(os.path.expanduser(name)).resolve()  # noqa: PTH111 - this one never raises
    if folder.is_relative_to(course.folder) or Course(folder).chapter_names():
        raise ValueError(f"{folder} holds a course's originals. Name a folder of your own.")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder.")
    return folder


def _announce(outcomes: dict[CopyResult, list[Original]], folder: Path, course: Course) -> None:
    print(f"Your course is in {folder}")
    if added := outcomes.get(CopyResult.ADDED):
        print(f"New files: {len(added)}.")
    for outcome, notice in NOTICES.items():
        if files := outcomes.get(outcome):
            shown = (file.path if outcome is CopyResult.LEFT else file.name for file in files)
            print(f"\n{notice}", *shown, sep="\n  ")
    clone = course.folder.parent
    if (brought := outcomes.get(CopyResult.BROUGHT)) and (clone / ".git").exists():
        paths = (file.path.relative_to(clone).as_posix() for file in brought)
        print("So that `git pull` works, you can now clear it from the clone:")
        print(f'  git -C "{clone}" restore', *paths)


def _open_jupyterlab(folder: Path, options: list[str]) -> None:
    """In this process, so that Ctrl-C reaches JupyterLab alone, on every system."""
    from jupyterlab.labapp import LabApp

    print("\nOpening JupyterLab. Leave this window open; Ctrl-C twice stops it.", flush=True)
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # another Python's kernel has no labkit
    os.chdir(folder)
    sys.argv = ["jupyter-lab", "--allow-root", f"--LabApp.default_url={START_URL}", *options]
    LabApp.launch_instance()  # type: ignore[no-untyped-call]
