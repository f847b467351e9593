"""The folder that holds a site. A new build replaces all that the last one wrote, and no more."""

import json
from pathlib import Path
from urllib.parse import unquote

from labkit.practice.course import files_in
from labkit_teach.output_folder import Folder
from labkit_teach.site.offline import RELEASE

OUR_WHEEL = "lite/static/pyodide/labkit"


def check_folder(out: Path) -> None:
    """It may be new, or a site. Hidden files, such as those of a new git repository, may be there."""
    if out.is_file():
        raise ValueError(f"{out} is a file. A site needs a folder.")
    Folder(out).finish_if_unfinished()
    if any(out.glob("[!.]*")) and not _listed_files(out):
        raise ValueError(
            f"{out} holds something other than a site that `labkit site` wrote. "
            "Give --out a new or empty folder."
        )


def replace_site(out: Path, new_site: Path) -> None:
    old = _built_files(out)
    files: dict[str, bytes | None] = dict.fromkeys(old)
    for path in new_site.rglob("*"):
        if path.is_file():
            files[path.relative_to(new_site).as_posix()] = path.read_bytes()
    site = Folder(out)
    site.change(files, not_worth_keeping=old)
    if site.replaced:
        print(f"Some files that you added were in the way. They are now in {site.replaced}.")

    # The name of an empty folder may still say something about a chapter that has gone.
    folders = {out / folder for name in old for folder in Path(name).parents}
    for folder in sorted(folders, reverse=True):
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()


def _listed_files(out: Path) -> set[str]:
    """The files in the last build's own list. There are none if the folder is not a site of ours."""
    try:
        listed = {unquote(name) for name in json.loads((out / RELEASE).read_bytes())}
    except (FileNotFoundError, ValueError, TypeError):  # another program may use the same name
        return set()
    is_ours = any(name.startswith(OUR_WHEEL) for name in listed)
    return listed if is_ours else set()


def _built_files(out: Path) -> set[str]:
    """What the last build wrote. Files that the owner has added, such as CNAME, are not among them."""
    listed = _listed_files(out)
    if not listed:
        return set()
    present = {name.removeprefix("./") for name in files_in(out, ".")}
    # The list leaves out most of JupyterLite.
    return {name for name in present if name in listed or name.startswith("lite/")} | {RELEASE}
