"""The files that one notebook needs, packed so that it runs where labkit is not installed."""

import ast
import base64
import io
import re
import tarfile
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.metadata import distribution
from importlib.util import resolve_name
from pathlib import Path

from labkit.practice.course import Chapter, Course
from labkit_teach.installation import COURSE_PLACE, DATA_PLACE, as_bundled, library_files

Files = dict[str, Path]  # each file by its path in the archive

# Colab may lack these. plotext draws where `pictures = False`, and the other two are for review.
COLAB_PACKAGES = ("plotext", "fsrs", "typing_extensions")


def needed_by(course: Course, cells: Sequence[str], chapter: Chapter | None = None) -> Files:
    """What a Colab notebook with these code cells must carry."""
    own = as_bundled(course.exercise_files() | course.data_files())
    # Review and `progress("all")` reach across the course, so every chapter's exercises come.
    every_chapter = [_exercises_of(name) for name in course.chapter_names()]
    needed = _imported_files(cells, every_chapter, own)
    needed |= {name: path for name, path in own.items() if path.suffix != ".py"}

    # Data sets are large. They come only for the problems that review deals, and for this chapter.
    problems = {name: path for name, path in own.items() if _has_problem_to_deal(path)}
    needed |= _data_named_in([], problems)
    this_chapter = [_exercises_of(chapter.name)] if chapter else []
    needed |= reached_from(cells, this_chapter, own)

    if chapter:  # its source holds the answers to its predictions
        needed |= as_bundled({f"src/{chapter.source.name}": chapter.source})
    return needed | _package_files(COLAB_PACKAGES)


def reached_from(cells: Sequence[str], roots: Iterable[str], own: Mapping[str, Path]) -> Files:
    """All that the cells and the files in `roots` need to run, but for Python and NumPy.

    `own` holds the files, beyond labkit itself, that they may import.
    """
    code = _imported_files(cells, roots, own)
    licence = {"labkit/LICENSE": licence_of("labkit-metrics")}
    # Every message is written in Markdown, which mistune reads.
    return code | _data_named_in(cells, code) | licence | _package_files(["mistune"])


def exercise_modules(course: Course, chapter_names: Iterable[str]) -> Files:
    """These chapters' files in `exercises/`, and all that they import there, by path in the course."""
    available = as_bundled(course.exercise_files())
    available.pop(f"{COURSE_PLACE}/exercises/__init__.py", None)  # loading a course never runs it
    found = _reached([_exercises_of(name) for name in chapter_names], available)
    return {name.removeprefix(f"{COURSE_PLACE}/"): found[name] for name in sorted(found)}


def packed(files: Mapping[str, Path | bytes]) -> str:
    """A compressed tar archive, in base 64."""
    buffer = io.BytesIO()
    # On our code and data, bzip2 packs as well as xz at its best, and in a fifth of the time.
    with tarfile.open(fileobj=buffer, mode="w:bz2") as archive:
        for name, file in sorted(files.items()):
            entry = tarfile.TarInfo(name)  # with no owner or time, so it rebuilds the same
            content = file if isinstance(file, bytes) else file.read_bytes()
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return base64.b64encode(buffer.getvalue()).decode()


def _exercises_of(chapter_name: str) -> str:
    return f"{COURSE_PLACE}/exercises/ch{chapter_name}.py"


def _has_problem_to_deal(file: Path) -> bool:
    return file.suffix == ".py" and "varied(" in file.read_text("utf-8")


def _imported_files(cells: Sequence[str], roots: Iterable[str], own: Mapping[str, Path]) -> Files:
    """The roots, and each file of labkit or `own` that they or the cells import, at any depth."""
    imported = _possible_imports("\n".join(cells), package="")
    return _reached([*roots, *imported], library_files() | dict(own))


def _reached(roots: Iterable[str], available: Files) -> Files:
    found: Files = {}
    to_visit = list(roots)
    while to_visit:
        name = to_visit.pop()
        if name in available and name not in found:
            found[name] = available[name]
            package = name.rpartition("/")[0].replace("/", ".")
            try:
                to_visit += _possible_imports(available[name].read_bytes(), package)
            except SyntaxError as error:
                where = f"line {error.lineno} of {available[name]}"
                raise ValueError(f"Python cannot read {where}: {error.msg}.") from error
    return found


@cache  # the notebooks of an edition share most of their files
def _possible_imports(code: str | bytes, package: str) -> list[str]:
    """Every file that this code's imports could refer to, those inside functions too."""
    modules: list[str] = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            parent = resolve_name("." * node.level + (node.module or ""), package)
            modules += [f"{parent}.{alias.name}" for alias in node.names]
    files = []
    for module in modules:
        parts = module.split(".")
        for depth in range(1, len(parts) + 1):  # importing a.b.c also runs a and a.b
            path = "/".join(parts[:depth])
            files += [f"{path}.py", f"{path}/__init__.py"]
    return files


def _data_named_in(cells: Sequence[str], code: Files) -> Files:
    """The bundled data sets whose loaders are called. A loader is named after its file."""
    # labkit.samples defines every loader, so it says nothing about which ones are used.
    users = [path for name, path in code.items() if not name.startswith("labkit/samples/")]
    text = " ".join([*cells, *(path.read_text("utf-8") for path in users)])
    library, needed = library_files(), {}
    for name, path in library.items():
        is_data_set = name.startswith(f"{DATA_PLACE}/") and path.suffix == ".csv"
        if is_data_set and re.search(rf"\b{path.stem}(_file)?\(", text):
            needed[name] = path
    if needed:
        credits = f"{DATA_PLACE}/README.md"
        needed[credits] = library[credits]
    return needed


def _package_files(packages: Iterable[str]) -> Files:
    """The code and the licence of each installed package."""
    files = {}
    for package in packages:
        files[f"{package}.LICENSE"] = licence_of(package)
        for file in distribution(package).files or ():
            is_command = file.parts[0] == ".."  # such a file is installed outside the package
            if file.suffix == ".py" and not is_command:
                files[file.as_posix()] = Path(file.locate())
    return files


def licence_of(package: str) -> Path:
    [file] = [file for file in distribution(package).files or () if file.name == "LICENSE"]
    return Path(file.locate())
