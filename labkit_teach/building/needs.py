"""The files that one notebook needs, to run where labkit is not installed."""

import ast
import re
from collections.abc import Iterator, Sequence
from importlib.metadata import distribution
from importlib.util import resolve_name
from pathlib import Path

from labkit.practice.course import Chapter, Course
from labkit_teach.installation import COURSE_PLACE, DATA_PLACE, as_bundled, library_files


def needed_by(
    course: Course, cells: Sequence[str], chapter: Chapter | None = None
) -> dict[str, Path]:
    """What these cells and the exercises import, and the data that any of it names.

    Review and `progress("all")` reach across the course, so every chapter's exercises come along.
    """
    available = library_files() | as_bundled(course.exercise_files() | course.data_files())
    own = [f"{COURSE_PLACE}/exercises/ch{name}.py" for name in course.chapter_names()]
    code = {name: available[name].read_text("utf-8") for name in own} | {"cells": "\n".join(cells)}
    unread = list(code)
    for name in unread:
        for imported in sorted({*_imported(name, code[name])} & available.keys() - code.keys()):
            code[imported] = available[imported].read_text("utf-8")
            unread.append(imported)

    # `samples` names every data set, whoever uses it.
    uses = " ".join(text for name, text in code.items() if not name.startswith("labkit/samples/"))
    needed = {}
    for name, path in available.items():
        if name.startswith(f"{DATA_PLACE}/"):
            wanted = path.name == "README.md" or _is_named(path, uses)  # the README has the credits
        else:
            wanted = name in code or (name.startswith(COURSE_PLACE) and path.suffix != ".py")
        if wanted:
            needed[name] = path
    if chapter:  # it holds the answers to its predictions
        needed |= as_bundled({f"src/{chapter.source.name}": chapter.source})
    return needed | _licence() | _packages()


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
