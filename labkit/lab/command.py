"""The command line of `labkit lab`."""

import argparse
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from labkit import profiles
from labkit.lab import originals
from labkit.lab.copying import CopyResult, Outcome, copy_into
from labkit.lab.pages import START_PAGE
from labkit.practice.course import Course, bundled
from labkit.reading import names_in

DEFAULT_FOLDER = "~/labkit-course"
START_URL = f"/lab/tree/{START_PAGE}.ipynb"
NOTICES = {
    CopyResult.UPDATED: "Brought up to date, since you had not changed them:",
    CopyResult.OUTDATED: (
        "These have a newer version. Yours are kept: to get a new one, rename yours and run this "
        "again."
    ),
    CopyResult.WORK_COPIED: "Your work in these came along:",
    CopyResult.WORK_NOT_COPIED: (
        "These hold work too, but were not copied, since your folder has its own version of each:"
    ),
}
UNREADABLE = (
    "These cannot be read, so they were left alone. To get a new copy of one, rename it or remove "
    "it, and run this again."
)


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
    files = originals.notebooks(course)
    scripts = originals.scripts(course)
    first_script = folder / scripts[0].name
    if in_terminal or os.path.lexists(first_script):
        files += scripts
    else:  # copy only the scripts that the learner has worked in
        files += [script for script in scripts if script.holds_work]
    outcome = copy_into(folder, files)
    _announce(outcome, folder, course)
    if in_terminal and outcome.unreadable.keys().isdisjoint([first_script, first_script.parent]):
        print(f'\nIn a terminal, start with:\n  python "{first_script}" --step')
    if arguments.copy_only:
        return 0
    if has_jupyter:
        _open_jupyterlab(folder, arguments.jupyter)
    else:
        print('\nJupyterLab is not installed. To add it, run in the clone: pip install ".[course]"')
    return 0


def _own_folder(name: str, course: Course) -> Path:
    # `Path.expanduser` raises an error for an unknown ~user, and `os.path.expanduser` does not.
    folder = Path(os.path.expanduser(name))  # noqa: PTH111
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder.")
    for place in [folder, *folder.parents]:
        if place == folder or place.is_symlink():
            names_in(place)  # raises a clear error for a broken link, or a forbidden folder
    folder = folder.resolve()
    if folder.is_relative_to(course.folder) or Course(folder).chapter_names():
        raise ValueError(f"{folder} holds a course's originals. Name a folder of your own.")
    return folder


def _announce(outcome: Outcome, folder: Path, course: Course) -> None:
    results = outcome.results
    print(f"Your course is in {folder}")
    if CopyResult.ADDED in results:
        print(f"New files: {len(results[CopyResult.ADDED])}.")
    for result, notice in NOTICES.items():
        if result not in results:
            continue
        print(f"\n{notice}")
        for file in results[result]:
            # Work that was not copied is only in the original, so show where the original is.
            location = file.path if result is CopyResult.WORK_NOT_COPIED else file.name
            print(f"  {location}")
    if outcome.unreadable:
        print(f"\n{UNREADABLE}")
        for path, why in outcome.unreadable.items():
            print(f"  {path.relative_to(folder).as_posix()}: {why}")
    clone = course.folder.parent
    if CopyResult.WORK_COPIED in results and (clone / ".git").exists():
        copied = results[CopyResult.WORK_COPIED]
        paths = [file.path.relative_to(clone).as_posix() for file in copied]
        print("So that `git pull` works, you can now clear it from the clone:")
        print(f'  git -C "{clone}" restore', *paths)


def _open_jupyterlab(folder: Path, options: list[str]) -> None:
    """Run JupyterLab in this process, so that Ctrl-C reaches JupyterLab alone, on every system."""
    from jupyterlab.labapp import LabApp

    print("\nOpening JupyterLab. Leave this window open; Ctrl-C twice stops it.", flush=True)
    # Prefer this environment's kernel, because another Python may not have labkit.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    os.chdir(folder)
    sys.argv = ["jupyter-lab", "--allow-root", f"--LabApp.default_url={START_URL}", *options]
    LabApp.launch_instance()  # type: ignore[no-untyped-call]
