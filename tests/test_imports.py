"""Imports point one way. Those inside functions count too."""

import ast
import graphlib
import subprocess
import sys
from collections import Counter

import pytest

from tests.chapters import ROOT
from tests.released.surface import PUBLIC

MAY_IMPORT = {
    "metrics": set(),
    "profiles": set(),
    "reading": set(),
    "writing": set(),
    "cells": set(),
    "streams": set(),
    "display": {"profiles", "writing"},
    "samples": {"metrics"},
    "views": {"metrics", "samples", "display", "writing"},
    "practice": {"profiles", "display", "cells", "reading", "writing"},
    "report": {"metrics", "display", "views", "writing"},
    "page": {"display", "cells", "practice", "writing"},
    "lab": {"profiles", "cells", "practice", "reading", "writing"},
    "script": {"profiles", "display", "cells", "practice", "streams"},
    "chapter_start": {"profiles", "display", "practice", "script"},
    "handout": {"profiles", "display", "practice", "script"},
    "cli": {"streams", "__init__"},  # it loads the one command that is asked for, by name
    "__init__": {"metrics", "practice", "chapter_start"},
    "__main__": {"cli"},
}
# Each part of labkit.practice may import only those that come before it.
PRACTICE_PARTS = [
    "points", "definitions", "course", "checking", "dealing", "record", "asking", "review",
    "commands",
]  # fmt: skip
GRADING_FOLDERS = ["collect", "run", "mark", "ledger", "pages", "lms"]  # likewise
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("labkit", "labkit_teach")
    for path in (ROOT / package).rglob("*.py")
}


def imported_by(file):
    """Our modules that a file imports."""
    names = set()
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                whole = f"{node.module}.{alias.name}"
                names.add(whole if whole in MODULES else node.module)
        elif isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
    return names & MODULES.keys()


def part_of(module):
    package, _, rest = module.partition(".")
    return (rest.partition(".")[0] or "__init__") if package == "labkit" else package


@pytest.mark.parametrize("part", sorted({*map(part_of, MODULES)} - {"labkit_teach"}))
def test_a_part_imports_only_those_below_it(part):
    files = [path for module, path in MODULES.items() if part_of(module) == part]
    used = {part_of(module) for file in files for module in imported_by(file)}
    assert used - {part} <= MAY_IMPORT[part]


def test_the_folders_of_practice_import_one_way():
    def place_of(module):
        return PRACTICE_PARTS.index(module.split(".")[2])

    inside = {module for module in MODULES if module.startswith("labkit.practice.")}
    for module in inside:
        for imported in imported_by(MODULES[module]) & inside:
            assert place_of(imported) <= place_of(module), f"{module} imports {imported}"


def test_the_folders_of_the_grader_import_one_way():
    place_of = {
        module: place
        for place, folder in enumerate(GRADING_FOLDERS)
        for module in MODULES
        if module.startswith(f"labkit_teach.grading.{folder}.")
    }
    assert set(place_of.values()) == set(range(len(GRADING_FOLDERS)))
    for module, place in place_of.items():
        for imported in imported_by(MODULES[module]) & place_of.keys():
            assert place_of[imported] <= place, f"{module} imports {imported}"


def test_there_is_no_cycle():
    graph = {module: imported_by(path) for module, path in MODULES.items()}
    assert len([*graphlib.TopologicalSorter(graph).static_order()]) == len(MODULES)


def test_only_the_metrics_use_their_speed_tricks():
    users = {m for m, path in MODULES.items() if any("._fast" in i for i in imported_by(path))}
    assert {*map(part_of, users)} == {"metrics"}


def test_chapters_import_nothing_from_deep_inside():
    used = {module for file in ROOT.glob("notebooks/src/*.py") for module in imported_by(file)}
    deep = {module for module in used if module.count(".") > 1 and part_of(module) != "views"}
    assert deep <= {*PUBLIC}
    assert {*map(part_of, used)} <= {"__init__", "metrics", "samples", "views", "report"}


def test_importing_labkit_loads_numpy_and_no_other_package():
    code = "import sys; before = {*sys.modules}; import labkit; print(*{*sys.modules} - before)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    packages = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
    assert packages == {"labkit", "numpy"}
    assert {name.split(".")[1] for name in loaded if name.startswith("labkit.")} == {"metrics"}


def test_no_two_classes_share_a_name():
    """A newcomer who searches for a class should find one definition."""
    names = Counter(
        node.name
        for path in MODULES.values()
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []
