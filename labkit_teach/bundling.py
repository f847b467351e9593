"""The files that one notebook needs, packed so that it runs where labkit is not installed."""

import ast
import base64
import io
import re
import tarfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.metadata import distribution
from importlib.util import resolve_name
from pathlib import Path

from labkit.practice.course import Chapter, Course
from labkit_teach.installation import COURSE_PLACE, DATA_PLACE, as_bundled, library_files


def needed_by(
    course: Course, cells: Sequence[str], chapter: Chapter | None = None
) -> dict[str, Path]:
    """For Colab. Review and `progress("all")` reach across the course, so all its exercises come."""
    own = as_bundled(course.exercise_files() | course.data_files())
    roots = [f"{COURSE_PLACE}/exercises/ch{name}.py" for name in course.chapter_names()]
    needed = reached_from(cells, roots, own)
    needed |= {name: path for name, path in own.items() if path.suffix != ".py"}
    if chapter:  # it holds the answers to its predictions
        needed |= as_bundled({f"src/{chapter.source.name}": chapter.source})
    return needed | _packages()


def reached_from(
    cells: Sequence[str], roots: Iterable[str], own: Mapping[str, Path]
) -> dict[str, Path]:
    """What these cells and files import, of labkit and `own`, and the data sets that they name."""
    available = library_files() | dict(own)
    code = {name: available[name].read_text("utf-8") for name in roots} | {
        "cells": "\n".join(cells)
    }
    unread = list(code)
    for name in unread:
        for imported in sorted({*_imported(name, code[name])} & available.keys() - code.keys()):
            code[imported] = available[imported].read_text("utf-8")
            unread.append(imported)

    # `samples` names every data set, whoever uses it.
    uses = " ".join(text for name, text in code.items() if not name.startswith("labkit/samples/"))
    data = {name: path for name, path in available.items() if name.startswith(f"{DATA_PLACE}/")}
    needed = {name: path for name, path in data.items() if _is_named(path, uses)}
    if needed:
        needed[f"{DATA_PLACE}/README.md"] = data[f"{DATA_PLACE}/README.md"]  # it has the credits
    return needed | {name: available[name] for name in code.keys() & available.keys()} | _licence()


def packed(files: Mapping[str, Path | bytes]) -> str:
    """A compressed tar archive, in base 64."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:xz", preset=3) as archive:  # so a phone can unpack it
        for name, file in sorted(files.items()):
            entry = tarfile.TarInfo(name)  # with no owner or time, so it rebuilds the same
            content = file if isinstance(file, bytes) else file.read_bytes()
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return base64.b64encode(buffer.getvalue()).decode()


def _is_named(data: Path, code: str) -> bool:
    """Each data set's loader is named after its file."""
    return data.suffix == ".csv" and re.search(rf"\b{data.stem}(_file)?\(", code) is not None


def _imported(name: str, code: str) -> Iterator[str]:
    """Every file that this code's imports could refer to, those inside functions too."""
    package = name.rpartition("/")[0].replace("/", ".")
    modules: list[str] = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            parent = resolve_name("." * node.level + (node.module or ""), package)
            modules += [f"{parent}.{alias.name}" for alias in node.names]
    for parts in (module.split(".") for module in modules):
        for depth in range(1, len(parts) + 1):
            path = "/".join(parts[:depth])
            yield from (f"{path}.py", f"{path}/__init__.py")


def _licence() -> dict[str, Path]:
    [file] = [file for file in distribution("labkit-metrics").files or () if file.name == "LICENSE"]
    return {"labkit/LICENSE": Path(file.locate())}


def _packages() -> dict[str, Path]:
    """Those that Colab may lack: plotext for `pictures = False`, and the others for review."""
    files = {}
    for package in ("plotext", "fsrs", "typing_extensions"):
        for file in distribution(package).files or ():
            if file.suffix == ".py":
                files[file.as_posix()] = Path(file.locate())
            elif file.name == "LICENSE":
                files[f"{package}.LICENSE"] = Path(file.locate())
    return {name: path for name, path in files.items() if not name.startswith("..")}
