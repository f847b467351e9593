"""Emulated platforms: Colab's, Termux's and Windows's, on this machine, kept in build/envs."""

import os
import shutil
import subprocess
import sys

from tests.chapters import ROOT
from tests.sharing import once_per_run

ENVS = ROOT / "build" / "envs"
PHONE = {"TERMUX_VERSION": "emulated"}
WINE = {
    "WINEPREFIX": str(ENVS / "wine"),
    "WINEDEBUG": "-all",
    # NumPy needs Microsoft's C runtime, which conda brings. Mono and Gecko are not wanted.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
}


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


def fetch_python(folder, version, *options):
    _fetch_with_conda(folder, f"python={version}", *options)


def _fetch_with_conda(folder, package, *options):
    conda = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    assert conda, f"Install micromamba, mamba or conda, to fetch {package}."
    channel = ["--override-channels", "-c", "conda-forge"]
    run(conda, "create", "-y", "-p", folder, *channel, *options, package)


def conda_python(version):
    return conda_program("python", version)


def conda_program(name, version=""):
    folder = ENVS / f"{name}{version}"
    program = folder / "bin" / name

    def fetch():
        if not program.exists():
            _fetch_with_conda(folder, f"{name}={version}" if version else name)

    once_per_run(folder, fetch)
    return program


def environment(folder, base_python, *requirements):
    """Make a virtual environment if there is none, install into it, and return its Python."""
    python = folder / "bin" / "python"
    if not python.exists():
        run(base_python, "-m", "venv", folder)
    run(python, "-m", "pip", "install", "-q", *requirements)
    return python


def colab():
    """Colab's exact versions, with nbval, and no labkit."""
    folder = ENVS / "colab"
    python = folder / "bin" / "python"

    def install():
        if not python.exists():
            run(conda_python("3.13"), "-m", "venv", "--without-pip", folder)
        # uv installs these large packages several times as fast as pip does.
        packages = ["-r", ROOT / "colab-constraints.txt", "nbval"]
        run(sys.executable, "-m", "uv", "pip", "install", "--python", python, *packages)
        # Build the font cache here, so that matplotlib's notice about it is in no cell's output.
        run(python, "-c", "import matplotlib.font_manager")

    once_per_run(folder, install)
    return python


def notebook6():
    """Notebook 6.5 with Colab's kernel and widgets, and no labkit."""
    folder = ENVS / "notebook6"
    python = folder / "bin" / "python"

    def install():
        if not python.exists():
            run(sys.executable, "-m", "venv", "--without-pip", folder)
        packages = ["-c", ROOT / "colab-constraints.txt", "notebook==6.5.*", "ipywidgets", "numpy"]
        run(sys.executable, "-m", "uv", "pip", "install", "--python", python, *packages)

    once_per_run(folder, install)
    return python


def phone():
    """The base install alone. Wheels only, so nothing can have needed a compiler."""
    folder = ENVS / "phone"

    def install():
        environment(folder, conda_python("3.14"), "--only-binary=:all:", ROOT)

    once_per_run(folder, install)
    return folder / "bin" / "python"


def phone_with_jupyter(debugger=False):
    """With no matplotlib and, as docs/termux.md advises, without the kernel's debugger."""
    folder = ENVS / ("phone-debugger" if debugger else "phone-jupyter")

    def install():
        packages = [ROOT, "papermill", "ipykernel", "ipywidgets"]
        python = environment(folder, conda_python("3.14"), *packages)
        if not debugger:
            run(python, "-m", "pip", "uninstall", "-y", "debugpy")

    once_per_run(folder, install)
    return folder / "bin" / "python"


def windows():
    """The command for Windows's Python, with the base install and pytest. Run it with `WINE`."""
    assert shutil.which("wine"), "Install Wine, to run Windows's Python."
    folder = ENVS / "windows"

    def install():
        if not (folder / "python.exe").exists():
            fetch_python(folder, "3.13", "--platform", "win-64")
        target = ["--target", folder / "Lib" / "site-packages", "--upgrade", "--no-compile"]
        wheels = ["--platform", "win_amd64", "--python-version", "3.13", "--only-binary=:all:"]
        # pip reads markers for this machine, so it would leave out colorama.
        packages = [ROOT, "pytest", "colorama"]
        run(sys.executable, "-m", "pip", "install", "-q", *target, *wheels, *packages)
        run("wine", "winecfg", "-v", "win10", env=WINE)

    once_per_run(folder, install)
    return "wine", folder / "python.exe"
