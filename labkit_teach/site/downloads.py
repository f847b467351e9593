"""The packages that the site downloads. Each has a pinned version, and its hash is checked.

They are kept in the user's cache folder, so only the first build needs a connection.
"""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import platformdirs

CACHE = platformdirs.user_cache_path("labkit")
SCRIPT = Path(__file__).with_name("script")
WHEELS = Path(__file__).with_name("wheels.txt")
BROWSER_PYTHON = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]


def npm_packages(cache: Path = CACHE, pins: Path = SCRIPT) -> Path:
    """Install what `package-lock.json` pins, unless it is there already. Return `node_modules`."""

    def install(folder: Path) -> None:
        if not (npm := shutil.which("npm")):
            raise ValueError("Install Node.js, whose npm fetches the site's packages.")
        for name in ("package.json", "package-lock.json"):
            shutil.copyfile(pins / name, folder / name)
        run(npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)

    return _cached(cache / "npm", pins / "package-lock.json", install) / "node_modules"


def npm_program(name: str) -> str:
    """The path of a command that one of the packages brings."""
    return str(shutil.which(name, path=npm_packages() / ".bin"))


def wheels() -> Path:
    """The folder of the Python packages that the browser needs."""

    def download(folder: Path) -> None:
        options = [*BROWSER_PYTHON, "--only-binary", ":all:", "--no-deps", "--require-hashes"]
        run(sys.executable, "-m", "pip", "download", *options, "-r", WHEELS, cwd=folder)

    return _cached(CACHE / "wheels", WHEELS, download)


def _cached(cache: Path, pins: Path, fetch: Callable[[Path], None]) -> Path:
    """The folder for these pins. It appears only when it is whole, so builds can share it."""
    folder = cache.resolve() / hashlib.sha256(pins.read_bytes()).hexdigest()[:12]
    if not folder.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as temporary:
            draft = Path(temporary) / "draft"
            draft.mkdir()
            fetch(draft)
            if not folder.exists():  # another build may have fetched the same in the meantime
                draft.rename(folder)
    return folder


def run(*command: object, cwd: Path | None = None) -> None:
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        start_of_command = " ".join(words[:4])
        end_of_output = (done.stdout + done.stderr)[-2000:]
        raise ValueError(f"`{start_of_command}` failed:\n{end_of_output}")
