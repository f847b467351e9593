"""The autograder zip for Gradescope, and the program that it runs there."""

import io
import json
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import requires
from pathlib import Path
from typing import Any

from labkit.display.prose import to_text
from labkit.practice.course import Chapter, Course, bundled
from labkit_teach.grading.batch import grade
from labkit_teach.grading.cache import Cache
from labkit_teach.grading.collecting import Student, walk
from labkit_teach.grading.limits import Limits
from labkit_teach.grading.marking import Rules
from labkit_teach.grading.output_folder import Folder
from labkit_teach.grading.pages import advice
from labkit_teach.grading.results import Mark, Row, exercises_in
from labkit_teach.grading.sandbox import Sandbox
from labkit_teach.installation import grader_files

PREAMBLE = """#!/usr/bin/env bash
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"
"""
SETUP = """python=python3
if ! python3 -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))'; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get update
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
    apt-get install -y "$python" "$python-venv"
fi
"$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install -r "$root/source/requirements.txt"
"$root/venv/bin/python" -m compileall -q "$root/source"
"""
RUN = """cd "$root/source"
exec "$root/venv/bin/python" -m labkit_teach.grading.gradescope "$root"
"""


def autograder(course: Course, chapters: Sequence[Chapter], seed: str, limits: Limits) -> bytes:
    """A zip that carries this very labkit and the course, so nothing is installed under its name."""
    settings = {"chapters": [c.name for c in chapters], "seed": seed, "limits": asdict(limits)}
    needs = [line.partition(";") for line in requires("labkit-metrics") or []]
    wanted = [
        name for name, _, marker in needs if not marker or marker.strip(" '\"").endswith("grade")
    ]
    files = {
        "setup.sh": (PREAMBLE + SETUP).encode(),
        "run_autograder": (PREAMBLE + RUN).encode(),
        "requirements.txt": "".join(f"{name}\n" for name in wanted).encode(),
        "settings.json": json.dumps(settings, indent=2).encode(),
    }
    files |= {name: path.read_bytes() for name, path in grader_files(course).items()}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def report(row: Row, chapters: Sequence[Chapter]) -> dict[str, Any]:
    """Gradescope's `results.json`."""
    tests = []
    for chapter, exercise in exercises_in(chapters):
        mark = row.mark(chapter, exercise) or Mark()
        tests.append(
            {
                "name": f"{chapter.label(exercise)} {exercise.name}",
                "score": mark.points,
                "max_score": exercise.points,
                "output": to_text(advice(mark), 100),
                "output_format": "text",
                "visibility": "visible",
            }
        )
    errors = [error for sheet in row.sheets.values() for error in sheet.errors]
    return {"output": "\n".join([*row.causes, *errors]), "output_format": "text", "tests": tests}


def main(root: Path) -> None:
    settings = json.loads((root / "source" / "settings.json").read_bytes())
    course = bundled()  # the zip puts its course in that place
    chapters = [course.chapter(name) for name in settings["chapters"]]
    files = [entry for entry in walk(root / "submission") if entry.open]
    sandbox = Sandbox.find(course, [root / "submission", root / "results"])
    sandbox.warn()
    rules = Rules(course, settings["seed"], Limits(**settings["limits"]), sandbox)
    with tempfile.TemporaryDirectory() as folder:
        cache = Cache(Folder(Path(folder)), rules)
        [row] = grade([Student("student", files=files)], chapters, cache, jobs=1).rows
    Folder(root / "results").write("results.json", json.dumps(report(row, chapters), indent=2))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
