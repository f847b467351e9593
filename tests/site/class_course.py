"""An instructor's course with a chapter to publish, and much that must stay private."""

import base64
import gzip
import io
import re
import tarfile
import zipfile

from labkit.cli import main

SECRET = "quince"  # every private file holds this word, and so do some of their names
EXAM = f"""\
from labkit.practice.definitions import Problem

from . import {SECRET}_keys

DATA = "data/{SECRET}.csv"
EXERCISES = [Problem(name="{SECRET}_count", title="t", prompt="p", answer=7, working="w")]
"""
PRIVATE = {
    "exercises/ch51_exam.py": EXAM,
    f"exercises/{SECRET}_keys.py": "KEY = 7",
    "exercises/__init__.py": f"# {SECRET}",
    "exercises/__pycache__/ch51_exam.cpython-311.pyc": SECRET,
    "exercises/ch50_frost.py.bak": SECRET,
    "src/51_exam.py": f"# %% [markdown]\n# # 51. {SECRET}",
    "src/answers.md": SECRET,
    f"data/{SECRET}.csv": "1,2",
    "data/old_frost.csv": SECRET,
    "data/2025/frost.csv": SECRET,
    "50_frost.ipynb": SECRET,
    "week5/week5.toml": SECRET,
    "week5/solved/alee.ipynb": SECRET,
}


def make_course(folder):
    assert main(["course", "new", str(folder)]) == 0
    for name, text in PRIVATE.items():
        append(folder / name, text)
    return folder


def append(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("a", encoding="utf-8") as opened:
        opened.write(f"\n{text}\n")


def every_file(folder):
    """The name and bytes of each file, and of each file inside an archive or a packed cell."""
    for path in folder.rglob("*"):
        content = path.read_bytes() if path.is_file() else b""
        yield from _with_contents(path.relative_to(folder).as_posix(), content)


def _with_contents(name, content):
    yield name, content
    if name.endswith((".zip", ".whl")):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.namelist():
                yield from _with_contents(f"{name}/{member}", archive.read(member))
    elif name.endswith(".gz"):
        yield f"{name}/unpacked", gzip.decompress(content)
    elif name.endswith(".ipynb"):
        # A packed cell is bzip2 in base 64, which starts with these letters, on lines of JSON.
        for packed in re.findall(rb'"(QlpoO.*?)"\\"\\"\\"', content, re.DOTALL):
            letters = re.sub(rb'\\n|[",\s]', b"", packed)
            with tarfile.open(fileobj=io.BytesIO(base64.b64decode(letters))) as archive:
                for member in archive:
                    yield f"{name}/{member.name}", archive.extractfile(member).read()


def files_with(word, files):
    return [name for name, content in files if word in name or word.encode() in content]
