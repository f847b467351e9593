"""The autograder zip for Gradescope. Writing it needs nothing that Windows lacks."""

import io
import json
import zipfile
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import requires

from labkit_teach.grading.assigned import Assigned
from labkit_teach.grading.ledger.roster import Member
from labkit_teach.grading.limits import Limits
from labkit_teach.grading.lms.submitters import listed
from labkit_teach.installation import grader_files

MEMORY = 512  # MiB for a kernel, which leaves room for the grader in Gradescope's usual 768
DEADLINE = 480  # seconds; Gradescope's own limit is usually 600
UNIX = 3  # in a zip, this number says that the file modes are those of Unix
EXECUTABLE_FILE = 0o100755
ORDINARY_FILE = 0o100644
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
exec "$root/venv/bin/python" -m labkit_teach.grading.lms.autograder "$root"
"""


def autograder(
    assigned: Assigned, seed: str, limits: Limits, deadline: int, roster: Sequence[Member]
) -> bytes:
    """The zip holds a copy of labkit and the course, so pip installs only what labkit needs."""
    settings = {
        "assignment": assigned.name,
        "chapters": assigned.chapter_names,
        "seed": seed,
        "limits": asdict(limits),
        "deadline": deadline,
        "roster": [listed(member) for member in roster if member.ids],
    }
    files = {
        "setup.sh": (PREAMBLE + SETUP).encode(),
        "run_autograder": (PREAMBLE + RUN).encode(),
        "requirements.txt": "".join(f"{name}\n" for name in _requirements()).encode(),
        "settings.json": json.dumps(settings, indent=2).encode(),
    }
    files |= {name: path.read_bytes() for name, path in grader_files(assigned.course).items()}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = UNIX
            mode = EXECUTABLE_FILE if data.startswith(b"#!") else ORDINARY_FILE
            member.external_attr = mode << 16  # a zip keeps the mode in the upper 16 bits
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _requirements() -> list[str]:
    """The packages that labkit always needs, and those of its `grade` extra."""
    wanted = []
    for line in requires("labkit-metrics") or []:  # such as: psutil; extra == "grade"
        package, _, condition = line.partition(";")
        if not condition or condition.strip(" '\"").endswith("grade"):
            wanted.append(package)
    return wanted
