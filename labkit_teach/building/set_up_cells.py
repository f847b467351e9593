"""The first code cell of a notebook. It either checks that labkit is installed, or carries it."""

import textwrap

from labkit_teach.installation import COURSE_PLACE

# A cell that starts with this is folded. JupyterLab shows the line, and Colab makes it a title.
TITLE = "# @title Set-up: "

# This imports nothing, because Python would then go on using a wrong package that it had found.
_HAS_LABKIT = '''\
def _has_labkit():
    """Somebody else's package is also called labkit, so look for one of the course's files."""
    found = find_spec("labkit")
    return found and (Path(found.origin or "").parent / "metrics" / "counts.py").exists()'''

_HAS_LABKIT_WITH_CHAPTER = '''\
def _has_labkit():
    """An installed labkit is of no use unless it has this chapter."""
    if "labkit_teach" in sys.modules:  # the grader is running this, and has its own labkit
        return True
    found = find_spec("labkit")
    return found and (Path(found.origin or "").parent / {file!r}).exists()'''

CHECK_FOR_LABKIT = f'''\
{TITLE}check that labkit is here
from importlib.util import find_spec
from pathlib import Path


{_HAS_LABKIT}


if not _has_labkit():
    raise SystemExit("""The course's labkit is missing.
Do not run `pip install labkit`: that is somebody else's package.
If you have already installed it, remove it with `%pip uninstall -y labkit`.

On your own computer, run `pip install .` in the course's folder.

On Colab, use the Colab edition of this notebook, which has labkit inside it. Get it in either way:
- On the course's GitHub page, change the branch from "main" to "colab". Press "Open in Colab".
- On the course's web site, open the chapter and press "Download". Then choose File, Upload notebook.
If you have only a ZIP file of the course, drag it into Colab's Files panel, on the left.
Run `%pip install NAME.zip` in a new cell. Then choose Runtime, Restart session and run all.""")'''

_CARRY_LABKIT = '''\
#@title Set up: run this cell first
# It carries what this chapter needs, and neither downloads nor upgrades anything.
import base64, io, shutil, sys, tarfile, tempfile
from importlib.util import find_spec
from pathlib import Path


{has_labkit}


def _unpack_labkit():
    archive = """
{archive}
"""
    # Our labkit goes first on the path. The other packages are used only if they are not installed.
    folder = Path(tempfile.mkdtemp(prefix="labkit-"))
    first, last = folder / "first", folder / "last"
    with tarfile.open(fileobj=io.BytesIO(base64.b64decode(archive))) as files:
        for entry in files:
            path = (first if entry.name.startswith("labkit/") else last) / entry.name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files.extractfile(entry).read())
    sys.path.insert(0, str(first))
    sys.path.append(str(last))
    for name in list(sys.modules):  # the other labkit may have been imported
        if name.split(".")[0] == "labkit":
            del sys.modules[name]
    if (first / "{course}/data").is_dir():
        shutil.copytree(first / "{course}/data", "data", dirs_exist_ok=True)


if not _has_labkit():
    _unpack_labkit()'''


def carrying(archive: str, own_chapter: str | None = None) -> str:
    """The cell that unpacks this archive, unless the course's labkit is installed.

    `own_chapter` is the name of the notebook's chapter, if that chapter does not come with labkit.
    """
    has_labkit = _HAS_LABKIT
    if own_chapter:
        file = f"{COURSE_PLACE.removeprefix('labkit/')}/exercises/ch{own_chapter}.py"
        has_labkit = _HAS_LABKIT_WITH_CHAPTER.format(file=file)
    in_lines = textwrap.fill(archive, 4000)
    return _CARRY_LABKIT.format(has_labkit=has_labkit, archive=in_lines, course=COURSE_PLACE)
