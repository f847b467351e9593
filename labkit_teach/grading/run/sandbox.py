"""Where a student's code runs: a scratch folder, a clean environment and, if it works, bubblewrap."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from labkit.practice.course import Course
from labkit_teach.installation import COURSE_PLACE, DATA, LABKIT, TEACH

SYSTEM = ("/usr", "/bin", "/lib", "/lib32", "/lib64", "/etc/ld.so.cache", "/etc/alternatives")
# Ends the command's own process group when standard input closes: that is, if the grader dies.
TETHER = 'exec 3<&0; (read -r _ <&3; kill -KILL -$$) & exec "$@" </dev/null 3<&-'


def libraries() -> list[str]:
    return [path for path in sys.path if Path(path).name in ("site-packages", "dist-packages")]


def environment(scratch: Path) -> dict[str, str]:
    return {
        "PATH": os.defpath,
        "HOME": str(scratch),
        "TMPDIR": str(scratch),
        "LANG": "C.UTF-8",
        "PYTHONPATH": os.pathsep.join([str(LABKIT.parent), *libraries()]),
        "PYTHONHASHSEED": "0",  # sets iterate in the same order each time
        "PYTHONBREAKPOINT": "0",
        "PIP_NO_INDEX": "1",
        "MPLBACKEND": "Agg",
        # Threads and their arenas reserve memory that would count against the limit.
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
        "MALLOC_ARENA_MAX": "1",
    }


@dataclass(frozen=True)
class Sandbox:
    bubblewrap: Sequence[str] = ()  # the start of a command; empty when unisolated
    why_unisolated: str = ""

    @classmethod
    def find(cls, course: Course, private: Sequence[Path]) -> "Sandbox":
        """Bubblewrap if it can start Python here. Work gets no sight of answers or `private` paths."""
        program = shutil.which("bwrap")
        if not program:
            return cls(why_unisolated="bubblewrap is not installed")
        sandbox = cls([program, *_options([*private, course.exercises])])
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            command = sandbox.wrap([sys.executable, "-P", "-c", "import labkit"], scratch)
            trial = subprocess.run(
                command, env=environment(scratch), capture_output=True, text=True
            )
        if trial.returncode:
            cause = trial.stderr.strip().rpartition("\n")[2]
            return cls(why_unisolated=f"bubblewrap does not work here ({cause})")
        return sandbox

    @property
    def is_isolated(self) -> bool:
        return bool(self.bubblewrap)

    def require_isolation(self, may_run_unisolated: bool) -> None:
        if self.is_isolated:
            return
        danger = "Without isolation it can read and change your files, and use the network."
        if not may_run_unisolated:
            raise ValueError(
                f"Students' code cannot be isolated, because {self.why_unisolated}. {danger} "
                "Nothing was marked.\nOn Debian or Ubuntu, run: sudo apt install bubblewrap\n"
                "Or, on a machine that holds nothing you would mind losing, add --unisolated."
            )
        print(f"Running unisolated, because {self.why_unisolated}. {danger}", file=sys.stderr)

    def wrap(self, command: Sequence[str], scratch: Path) -> list[str]:
        if not self.bubblewrap:
            return ["/bin/sh", "-c", TETHER, "sh", *command]
        # multiprocessing keeps its locks in /dev/shm. In the scratch folder, they count as files.
        shared_memory = scratch / "shm"
        shared_memory.mkdir(exist_ok=True)
        writable = ["--bind", str(scratch), str(scratch), "--bind", str(shared_memory), "/dev/shm"]
        return [*self.bubblewrap, *writable, "--remount-ro", "/", "--", *command]


def _options(private: Sequence[Path]) -> list[str]:
    options = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc"]
    options += ["--dev", "/dev", "--remount-ro", "/dev"]
    options += ["--unsetenv", "JPY_PARENT_PID"]  # or the kernel takes itself for an orphan
    shown = _folders_to_show()
    for path in shown:
        options += ["--ro-bind", str(path), str(path)]
    for path in _paths_to_hide(private, shown):
        if path.is_dir():
            options += ["--tmpfs", str(path), "--remount-ro", str(path)]
        else:
            options += ["--ro-bind", "/dev/null", str(path)]
    return options


def _folders_to_show() -> list[Path]:
    """The system's programs, Python and labkit. Each is shown under its own name and its real one."""
    # Not the folder around labkit: in a checkout, that is where an instructor keeps the class.
    python: list[str | Path] = [sys.prefix, sys.base_prefix, *libraries(), LABKIT, TEACH, DATA]
    if Path(sys.executable).is_symlink():
        python.append(Path(sys.executable).parent / Path(sys.executable).readlink())
    paths = {form for path in map(Path, [*SYSTEM, *python]) for form in (path, path.resolve())}
    return [path for path in _outermost(paths) if path.exists()]


def _paths_to_hide(private: Sequence[Path], shown: Sequence[Path]) -> list[Path]:
    """Where the private paths, and any installed course's answers, would appear in what is shown."""
    installed_courses = [
        Path(folder, COURSE_PLACE) for folder in [str(LABKIT.parent), *libraries()]
    ]
    secrets = {path.resolve() for path in [*private, *installed_courses]}
    visible = set()
    for secret in secrets:
        for folder in shown:
            if secret.exists() and folder.resolve() in secret.parents:
                visible.add(folder / secret.relative_to(folder.resolve()))
    return _outermost(visible)


def _outermost(paths: set[Path]) -> list[Path]:
    return sorted(path for path in paths if not paths.intersection(path.parents))
