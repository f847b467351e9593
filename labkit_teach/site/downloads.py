"""The packages that the site downloads. Each has a pinned version, and its hash is checked."""

import shutil
import subprocess
import sys
from pathlib import Path

CACHE = Path("build/npm")
SCRIPT = Path(__file__).with_name("script")
WHEELS = Path(__file__).with_name("wheels.txt")
BROWSER_PYTHON = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]


def npm_packages(cache: Path = CACHE, pins: Path = SCRIPT) -> Path:
    """Install what `package-lock.json` pins, unless it is there already. Return `node_modules`."""
    lock = (pins / "package-lock.json").read_bytes()
    installed = cache / "installed-lock.json"
    if not installed.exists() or installed.read_bytes() != lock:
        if not (npm := shutil.which("npm")):
            raise ValueError("Install Node.js, whose npm fetches the site's packages.")
        cache.mkdir(parents=True, exist_ok=True)
        installed.unlink(missing_ok=True)
        for name in ("package.json", "package-lock.json"):
            shutil.copyfile(pins / name, cache / name)
        run(npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=cache)
        installed.write_bytes(lock)
    return cache.resolve() / "node_modules"


def npm_program(name: str) -> str:
    """The path of a command that one of the packages brings."""
    return str(shutil.which(name, path=npm_packages() / ".bin"))


def wheels(folder: Path) -> None:
    """Download the Python packages that the browser needs into this folder."""
    options = [*BROWSER_PYTHON, "--only-binary", ":all:", "--no-deps", "--require-hashes"]
    run(sys.executable, "-m", "pip", "download", *options, "-r", WHEELS, "-d", folder)


def run(*command: object, cwd: Path | None = None) -> None:
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        start_of_command = " ".join(words[:4])
        end_of_output = (done.stdout + done.stderr)[-2000:]
        raise ValueError(f"`{start_of_command}` failed:\n{end_of_output}")
