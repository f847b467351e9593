"""Which files of an instructor's course are published. All the others stay private.

A file is published only if a chosen chapter is seen to need it.
"""

import ast
import re
import tokenize
from collections.abc import Iterable, Iterator
from pathlib import Path

from labkit.lab.pages import COMMON_PACKAGES
from labkit.practice.course import Chapter, Course
from labkit.practice.definitions import Problem
from labkit_teach.bundling import Files, exercise_modules

MOST_DATA_MB = 50


def files_to_publish(course: Course, names: list[str]) -> Files:
    """The files that these chapters need, by their paths in the course."""
    sources = sources_of(course, names)
    modules = exercise_modules(course, names)
    for path in modules.values():
        refuse_missing_packages(path.name, path.read_bytes())

    shared: Files = {}
    for private in course.chapter_names():
        if private not in names:
            shared |= _modules_shared_with(private, course, names, modules)

    # A shared module may name a data file for the sake of the private chapter.
    unshared = {name: path for name, path in modules.items() if name not in shared}
    return sources | modules | data_named_in(course, sources, unshared)


def sources_of(course: Course, names: list[str]) -> Files:
    sources = {}
    for name in names:
        source = course.sources / f"{name}.py"
        if not source.is_file():
            raise ValueError(
                f"Chapter {name} has exercises, but no text to show them in. Write {source}. "
                "`labkit course new DIR` makes an example, in DIR/src."
            )
        sources[f"src/{name}.py"] = source
    return sources


def data_named_in(course: Course, sources: Files, modules: Files) -> Files:
    texts = [source_text(path) for path in sources.values()]
    for path in modules.values():
        texts += _strings_in(path)
    data = {name: path for name, path in course.data_files().items() if _is_named(name, texts)}
    if sum(path.stat().st_size for path in data.values()) > MOST_DATA_MB * 1_000_000:
        raise ValueError(
            f"Every learner's browser fetches all of a site's data, so the limit is {MOST_DATA_MB} "
            f"MB. Together, these files are larger: {', '.join(data)}."
        )
    return data


def source_text(file: Path) -> str:
    try:
        with tokenize.open(file) as opened:
            return opened.read()
    except (UnicodeError, SyntaxError) as error:
        raise ValueError(f"{file} cannot be read. Save it as UTF-8.") from error


def refuse_missing_packages(where: str, code: str | bytes) -> None:
    """Such code may run on this machine, but it would fail in every learner's browser."""
    modules = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            modules.append(node.module)
    for module in modules:
        if module.partition(".")[0] not in COMMON_PACKAGES:
            raise ValueError(
                f"{where} imports {module}, but Python in the browser has only NumPy, labkit and "
                "the standard library."
            )


def _modules_shared_with(private: str, course: Course, names: list[str], modules: Files) -> Files:
    """The helper modules that a private chapter uses too. They must hold none of its exercises."""
    for name in modules:
        folder_or_file = name.split("/")[1]
        is_its_folder = folder_or_file == f"ch{private[:2]}" and not _has_number(names, private)
        if folder_or_file == f"ch{private}.py" or is_its_folder:
            raise ValueError(
                f"A chosen chapter imports {name}, so the site would give away the answers of "
                f"chapter {private}. Move what they share to a module of its own."
            )
    chapter_files = [f"exercises/ch{name}.py" for name in names]
    helpers = {name: path for name, path in modules.items() if name not in chapter_files}
    if not helpers:
        return {}

    used = exercise_modules(course, [private])
    shared = {name: path for name, path in helpers.items() if name in used}
    public = {sign for name in names for sign in _signs_of(course.chapter(name))}
    for name, path in shared.items():
        in_module = {*_strings_in(path), *_functions_in(path)}
        for sign in _signs_of(course.chapter(private)):
            if sign in in_module and sign not in public:
                raise ValueError(
                    f"A chosen chapter imports {name}, which also defines {sign!r} of chapter "
                    f"{private}. The site would give away its answer, so move it to another file."
                )
        print(f"Chapter {private} also imports {name}, which is published. Keep no answers in it.")
    return shared


def _has_number(names: list[str], other: str) -> bool:
    return any(name[:2] == other[:2] for name in names)


def _signs_of(chapter: Chapter) -> Iterator[str]:
    """The names and texts by which to recognise a file that defines a part of this chapter."""
    for exercise in chapter.exercises:
        yield exercise.name
        if isinstance(exercise, Problem) and exercise.write:
            yield exercise.write.__name__
    yield from (written.name for written in chapter.written)
    yield from (question.text for question in chapter.questions)
    yield from (card.front for card in chapter.cards)


def _functions_in(module: Path) -> list[str]:
    nodes = ast.walk(ast.parse(module.read_bytes()))
    return [node.name for node in nodes if isinstance(node, ast.FunctionDef)]


def _strings_in(module: Path) -> list[str]:
    """The strings that a module's code uses. Its comments and docstrings do not count."""
    nodes = list(ast.walk(ast.parse(module.read_bytes())))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = [
        node for node in nodes if isinstance(node, ast.Constant) and node not in docstrings
    ]
    return [node.value for node in constants if isinstance(node.value, str)]


def _is_named(data_file: str, texts: Iterable[str]) -> bool:
    """The name must be whole: "old_marks.csv" and "2025/marks.csv" do not name "marks.csv"."""
    name = re.escape(data_file.removeprefix("data/"))
    # A name with no suffix, such as "answers", could be any word.
    folder = "(data/)?" if Path(data_file).suffix else "data/"
    start = rf"((?<![\w./-]){folder}|/data/)"
    end = r"(?![\w/-]|\.\w)"
    return any(re.search(start + name + end, text) for text in texts)
