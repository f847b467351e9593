"""The folder that holds a site. A new build replaces all that the last one wrote, and no more."""

import json
from pathlib import Path
from urllib.parse import unquote

from labkit.practice.course import files_in
from labkit_teach.output_folder import Folder
from labkit_teach.site.offline import RELEASE


def check_folder(out: Path) -> None:
    """It may be new, or a site. Hidden files, such as those of a new git repository, may be there."""
    if out.is_file():
        raise ValueError(f"{out} is a file. A site needs a folder.")
    Folder(out).finish_if_unfinished()
    if any(out.glob("[!.]*")) and not _is_a_site(out):
        raise ValueError(f"{out} holds something other than a site. Give --out another folder.")


def replace_site(out: Path, new_site: Path) -> None:
    old = _built_files(out)
    files: dict[str, bytes | None] = dict.fromkeys(old)
    for path in new_site.rglob("*"):
        if path.is_file():
            files[path.relative_to(new_site).as_posix()] = path.read_bytes()
    Folder(out).change(files, not_worth_keeping=old)

    # The name of an empty folder may still say something about a chapter that has gone.
    folders = {out / folder for name in old for folder in Path(name).parents}
    for folder in sorted(folders, reverse=True):
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()


def _is_a_site(folder: Path) -> bool:
    return any(folder.glob("lite/static/pyodide/labkit*.whl"))


def _built_files(out: Path) -> set[str]:
    """What the last build wrote. Files that the owner has added, such as CNAME, are not among them."""
    if not _is_a_site(out):
        return set()
    present = {name.removeprefix("./") for name in files_in(out, ".")}
    if RELEASE not in present:  # version 0.1.0 made no list
        return present - {"CNAME"}
    listed = {unquote(name) for name in json.loads((out / RELEASE).read_bytes())}
    return {name for name in present if name in listed or name.startswith("lite/")} | {RELEASE}
