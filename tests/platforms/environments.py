"""Emulated platforms: Colab's and Termux's versions, on this machine, kept in build/envs."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

from tests.chapters import ROOT

HERE = Path(__file__).parent
ENVS = ROOT / "build" / "envs"
PHONE = {"TERMUX_VERSION": "emulated"}


def run(*command, cwd=ROOT, env=None):
    """Run a command, and return what it printed."""
    clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=clean | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=1200,
    )
    assert done.returncode == 0, f"{command}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
    return done.stdout


def conda_python(version):
    python = ENVS / f"python{version}" / "bin" / "python"
    if not python.exists():
        conda = next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), None)
        assert conda, f"Install micromamba, mamba or conda, to fetch Python {version}."
        channel = ["--override-channels", "-c", "conda-forge"]
        run(conda, "create", "-y", "-p", python.parents[1], *channel, f"python={version}")
    return python


def environment(folder, base_python, *requirements):
    python = folder / "bin" / "python"
    if not python.exists():
        run(base_python, "-m", "venv", folder)
    run(python, "-m", "pip", "install", "-q", *requirements)
    return python


@cache
def colab():
    """Colab's exact versions, and no labkit."""
    return environment(ENVS / "colab", conda_python("3.13"), "-r", ROOT / "colab-constraints.txt")


@cache
def phone():
    """The base install alone. Wheels only, so nothing can have needed a compiler."""
    return environment(ENVS / "phone", conda_python("3.14"), "--only-binary=:all:", ROOT)


@cache
def phone_with_jupyter(debugger=False):
    """With no matplotlib and, as docs/termux.md advises, without the kernel's debugger."""
    folder = ENVS / ("phone-debugger" if debugger else "phone-jupyter")
    python = environment(folder, conda_python("3.14"), ROOT, "papermill", "ipykernel", "ipywidgets")
    if not debugger:
        run(python, "-m", "pip", "uninstall", "-y", "debugpy")
    return python
