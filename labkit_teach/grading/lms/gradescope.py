"""The autograder zip for Gradescope. Writing it needs nothing that Windows lacks."""

import io
import json
import zipfile
from dataclasses import asdict
from importlib.metadata import requires

from labkit_teach.grading.assigned import Assigned
from labkit_teach.grading.limits import Limits
from labkit_teach.installation import grader_files

MEMORY = 512  # MiB for a kernel, which leaves room for the grader in the default 768
DEADLINE = 480  # seconds, of the default 600
UNIX = 3  # whose file modes a zip holds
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


def autograder(assigned: Assigned, seed: str, limits: Limits, deadline: int) -> bytes:
    """A zip that carries this very labkit and the course, so nothing is installed under its name."""
    settings = {
        "assignment": assigned.name,
        "chapters": assigned.chapter_names,
        "seed": seed,
        "limits": asdict(limits),
        "deadline": deadline,
    }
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
    files |= {name: path.read_bytes() for name, path in grader_files(assigned.course).items()}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = UNIX
            member.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
