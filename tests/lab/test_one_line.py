"""The one line that a learner types, as far as a running JupyterLab."""

import contextlib
import json
import os
import subprocess
import sys
import time
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.chapters import ROOT

pytestmark = pytest.mark.slow
PATIENCE = 600  # seconds, since it installs JupyterLab


def ask(runtime, path, data=None):
    [details] = [json.loads(file.read_bytes()) for file in runtime.glob("jpserver-*.json")]
    address = f"{details['url']}api/{path}?token={details['token']}"
    with build_opener(ProxyHandler({})).open(address, data, timeout=60) as reply:
        return reply.read()


def test_uv_installs_the_course_and_serves_the_learners_folder(tmp_path):
    runtime, log = tmp_path / "runtime", tmp_path / "log"
    command = [sys.executable, "-m", "uv", "tool", "run", "--from", ".[course]", "labkit", "lab"]
    command += [tmp_path / "mine", "--jupyter", "--no-browser", "--ip=127.0.0.1", "--port=0"]
    environment = os.environ | {"JUPYTER_RUNTIME_DIR": str(runtime), "PYTHONPATH": ""}
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=ROOT, env=environment, stdout=output, stderr=output)
    try:
        listing, deadline = None, time.monotonic() + PATIENCE
        while not listing and server.poll() is None and time.monotonic() < deadline:
            time.sleep(0.5)
            with contextlib.suppress(OSError, ValueError):
                listing = json.loads(ask(runtime, "contents"))
        assert listing, log.read_text("utf-8")
        served = {file["name"] for file in listing["content"]}
        assert served == {path.name for path in (ROOT / "notebooks").glob("*.ipynb")}
        assert "/lab/tree/start_here.ipynb?token=" in log.read_text("utf-8", "replace")
        ask(runtime, "shutdown", b"")
        assert server.wait(60) == 0
    finally:
        server.terminate()
