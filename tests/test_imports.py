"""Imports point one way."""

import ast
import subprocess
import sys

import pytest

from tests.chapters import ROOT

MAY_IMPORT = {
    "metrics": set(),
    "profiles": set(),
    "samples": {"metrics"},
    "writing": set(),
    "display": {"profiles"},
    "views": {"metrics", "samples", "display"},
    "practice": {"metrics", "samples", "views"},
    "report": {"metrics", "profiles", "views"},
    "script": {"profiles", "views"},
    "course": {"profiles", "views", "practice", "script"},
    "grading": {"profiles", "samples", "views", "practice", "script"},
    "publish": {"samples", "practice"},
    "cli": set(),  # it loads the one command that is asked for, by name
    "__init__": {"metrics", "practice", "course"},
    "__main__": {"cli"},
}
PARTS = {path.stem: path for path in (ROOT / "labkit").glob("*.py")} | {
    path.parent.name: path.parent for path in (ROOT / "labkit").glob("*/__init__.py")
}


def imported_by(path):
    for file in path.rglob("*.py") if path.is_dir() else [path]:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{file} has a relative import"
                yield from (f"{node.module}.{alias.name}" for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("part", sorted(PARTS))
def test_a_part_imports_only_those_below_it(part):
    used = {name.split(".")[1] for name in imported_by(PARTS[part]) if name.startswith("labkit.")}
    assert used - {part} <= MAY_IMPORT[part]


def test_chapters_import_nothing_from_deep_inside():
    public = {"labkit", "labkit.metrics", "labkit.samples", "labkit.views", "labkit.report"}
    used = {name.rpartition(".")[0] for name in imported_by(ROOT / "notebooks" / "src")}
    assert {module for module in used if module.startswith("labkit")} <= public


def test_importing_labkit_loads_numpy_and_no_other_package():
    code = "import sys; before = {*sys.modules}; import labkit; print(*{*sys.modules} - before)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    packages = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
    assert packages == {"labkit", "numpy"}
    assert {name.split(".")[1] for name in loaded if name.startswith("labkit.")} == {"metrics"}
