"""Inside a grading kernel nobody is watching: nothing is shown, installed, asked or revealed."""

import builtins
import getpass
import io
import sys
from collections.abc import Iterator
from dataclasses import replace
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

import labkit
from labkit import profiles
from labkit.practice import course

DISPENSABLE = ("matplotlib", "mpl_toolkits", "pylab", "seaborn", "ipywidgets", "google.colab")
SKIPPED_MAGICS = ("pip", "conda", "mamba", "micromamba", "uv", "matplotlib", "debug", "pdb")
SHELL_CELLS = ("bash", "sh", "script", "system", "sx", "perl", "ruby", "python", "python3")
MOST_PROMPTS = 1_000
RESAMPLES = 100


class Nothing(ModuleType):
    """Accepts whatever is done to it, in place of a library that only shows things."""

    def __getattr__(self, name: str) -> "Nothing":
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: object, **options: object) -> "Nothing":
        return self

    __getitem__ = __setitem__ = __enter__ = __call__

    def __exit__(self, *error: object) -> None:
        pass

    def __iter__(self) -> Iterator["Nothing"]:
        yield self  # line, = plt.plot(...)

    def __mro_entries__(self, bases: object) -> tuple[()]:
        return ()  # a library may derive its own classes from these

    def subplots(self, nrows: int = 1, ncols: int = 1, **options: object) -> tuple[Any, Any]:
        axes = np.empty((nrows, ncols), dtype=object)
        axes.fill(self)
        return self, axes.squeeze()[()]  # `[()]` takes a lone axes out of its array


class _LastResort:
    """Supplies a stand-in for a dispensable library, if the real one is not installed."""

    def find_spec(self, name: str, *where: object) -> ModuleSpec | None:
        parent = sys.modules.get(name.rpartition(".")[0])
        wanted = name in (*DISPENSABLE, "google") or isinstance(parent, Nothing)
        if not wanted:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return ModuleType("google") if spec.name == "google" else Nothing(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def in_use() -> list[str]:
    return [name for name in DISPENSABLE if isinstance(sys.modules.get(name), Nothing)]


def close_figures() -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


class OutputLimit(BaseException):
    """Not an Exception, so that a loop with `except Exception` is stopped too."""


class _Sink(io.TextIOBase):
    def __init__(self, most: int) -> None:
        self.left = most

    def write(self, text: str) -> int:
        self.left -= len(text)
        if self.left < 0:
            self.left = sys.maxsize  # the kernel itself may still print
            raise OutputLimit("it printed more than the limit allows")
        return len(text)

    def close(self) -> None:
        pass


def console(most_output: int) -> None:
    """For one statement: discard what is printed, and press Enter at each prompt."""
    prompts = iter(range(MOST_PROMPTS))

    def press_enter(*prompt: object, **options: object) -> str:
        if next(prompts, None) is None:
            raise EOFError("nobody is there to answer input()")
        return ""

    sys.stdout = sys.stderr = _Sink(most_output)
    builtins.input = getpass.getpass = press_enter


def silence(shell: Any, isolated: bool) -> None:
    nothing = Nothing("nothing")
    sys.meta_path.append(_LastResort())
    shell.ast_node_interactivity = "none"
    shell.display_formatter.format = lambda *arguments, **options: ({}, {})
    shell.display_pub.publish = shell.display_pub.clear_output = nothing
    shell.showtraceback = shell.showsyntaxerror = shell.ask_exit = nothing
    shell.system = shell.system_raw
    if not isolated:  # a line such as `!pip uninstall` must not reach the instructor's machine
        shell.system = nothing
        shell.getoutput = lambda *arguments, **options: []
        for name in SHELL_CELLS:
            shell.register_magic_function(lambda line, cell=None: None, "line_cell", name)
    for name in SKIPPED_MAGICS:
        shell.register_magic_function(lambda line: None, "line", name)
    course.BUNDLED = Path("no course")  # it holds the answers
    course.bundled.cache_clear()
    for name in set(labkit.__all__) - set(labkit.metrics.__all__):  # `hint`, `quiz` and the rest
        vars(labkit)[name] = nothing
    vars(labkit)["start"] = _start
    sys.modules["labkit.handout"] = vars(labkit)["handout"] = Nothing("labkit.handout")


def _start(
    chapter: object, profile: object = None, seed: int = 0, *sizes: object, **options: object
) -> profiles.Profile:
    """No mark depends on the size of a simulation, so each is as small as is useful."""
    profiles.activate(replace(profiles.choose("termux", seed), resamples=RESAMPLES))
    return profiles.active()
