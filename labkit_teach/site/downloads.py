"""The packages that the site downloads. Each has a pinned version, and its hash is checked."""

import base64
import hashlib
import io
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

CACHE = Path("build/downloads")
WHEELS = Path(__file__).with_name("wheels.txt")
BROWSER_PYTHON = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
NPM = {  # name: (version, SHA-512 in base 64, as npm gives it)
    "pyodide": (
        "314.0.8",
        "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
    ),
    "katex": (
        "0.19.1",
        "jG8uKntjSEcm2EpQOh0XturpPuuC9r3Sq5HLHdsFdWZT27E672SF19QEi+of0/YeOy15lDgRhKvr5614uRrEfA==",
    ),
    "axe-core": (  # for the tests
        "4.14.1",
        "FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ==",
    ),
}


def npm_package(name: str, cache: Path = CACHE) -> dict[str, bytes]:
    """The package's files, as `{path within the package: content}`."""
    version, expected_hash = NPM[name]
    file = cache / f"{name}-{version}.tgz"
    if not file.exists():
        if not (npm := shutil.which("npm")):
            raise ValueError(f"Install Node.js, whose npm fetches {name}.")
        cache.mkdir(parents=True, exist_ok=True)
        run(npm, "pack", f"{name}@{version}", "--ignore-scripts", "--pack-destination", cache)
    content = file.read_bytes()
    if base64.b64encode(hashlib.sha512(content).digest()).decode() != expected_hash:
        raise ValueError(f"{file} is not what was pinned. Delete it, and try again.")
    files = {}
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        for member in archive:
            if opened := archive.extractfile(member):  # None for a folder
                files[member.name.removeprefix("package/")] = opened.read()
    return files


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
