"""The first cell, in a Python that lacks the course's labkit and may have somebody else's."""

import subprocess
import sys

import pytest

from labkit_teach.building.set_up_cells import CHECK_FOR_LABKIT, carrying
from labkit_teach.bundling import packed

CARRYING = carrying(
    packed({"labkit/__init__.py": b"NAME = 'ours'", "labkit/metrics/counts.py": b""})
)
# Debian 12's Python 3.11.2 has no filters for unpacking.
WITHOUT_FILTERS = """
import tarfile
tarfile.TarFile.extractall = lambda self, path=".", members=None, *, numeric_owner=False: None
"""


def run(folder, *cells):
    """-S leaves out the installed packages, and so the course's own labkit."""
    setting = f"import tempfile; tempfile.tempdir = {str(folder)!r}"
    command = [sys.executable, "-S", "-E", "-c", "\n".join([setting, *cells])]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)


@pytest.fixture(params=["no labkit", "another labkit"])
def folder(request, tmp_path):
    if request.param == "another labkit":
        (tmp_path / "labkit").mkdir()
        (tmp_path / "labkit" / "__init__.py").write_text("NAME = 'theirs'")
    return tmp_path


def test_a_plain_notebook_says_how_to_get_the_colab_edition(folder):
    done = run(folder, CHECK_FOR_LABKIT)
    assert done.returncode == 1
    assert "Do not run `pip install labkit`: that is somebody else's package" in done.stderr
    assert "Open in Colab" in done.stderr


def test_a_colab_notebook_unpacks_its_own_labkit(folder):
    earlier_import = "try: import labkit\nexcept ImportError: pass"
    cells = [WITHOUT_FILTERS, earlier_import, CARRYING, CARRYING]
    done = run(folder, *cells, "import labkit; print(labkit.NAME)")
    assert (done.stdout, done.stderr) == ("ours\n", "")
    assert len(list(folder.glob("labkit-*"))) == 1  # the second run unpacks nothing
