"""What the metric and bootstrap benchmarks share: data, clocks and Markdown tables."""

import importlib
import math
import os
import platform
import sys
import time
import tracemalloc
from importlib.metadata import version

import numpy as np

# On a busy machine, --cpu is steadier. It charges a parallel peer for every core that it uses.
CLOCK = time.process_time if "--cpu" in sys.argv else time.perf_counter


def scored_cases(rows, prevalence, tied=False):
    """int64 labels and float64 scores with an AUC near 0.86. Tied scores take about 100 values."""
    rng = np.random.default_rng(0)
    y = rng.permutation(np.arange(rows) < rows * prevalence).astype(np.int64)
    scores = 1 / (1 + np.exp(1 - rng.normal(1.5 * y)))
    return y, scores.round(2) if tied else scores


def peer(module):
    try:
        return importlib.import_module(module)
    except ImportError:
        print(f"{module} is missing: pip install -r tests/benchmarks/requirements.txt\n")
        return None


def race(calls, least_rounds=1, seconds=0.0):
    """Each call's best time and its result. Calls take turns, so that drift hits all alike."""
    best, results = dict.fromkeys(calls, math.inf), {}
    rounds, deadline = 0, time.perf_counter() + seconds
    while rounds < least_rounds or time.perf_counter() < deadline:
        for name, call in calls.items():
            results.pop(name, None)
            spent = runs = 0
            while spent < 0.1 and runs < 3:  # a quick call repeats, with its memory warm
                start = CLOCK()
                result = call()
                took = CLOCK() - start
                best[name], spent, runs = min(best[name], took), spent + took, runs + 1
            results[name] = result
        rounds += 1
    return best, results


def peak_bytes(call):
    """The most that Python and NumPy hold at once during the call, beyond its inputs."""
    tracemalloc.start()
    call()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def verdict(name, figure, *, least=None, most=None, unit="x"):
    """A row for the table of targets."""
    target = f"at least {least}{unit}" if most is None else f"at most {most}{unit}"
    if figure is None:
        return [name, "", target, "not measured"]
    met = figure >= least if most is None else figure <= most
    return [name, f"{figure:.1f}{unit}", target, "met" if met else "MISSED"]


def print_table(title, header, rows):
    print(f"### {title}\n")
    for cells in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(cells) + " |")
    print(flush=True)


def print_machine(*packages):
    versions = ", ".join(f"{name} {version(name)}" for name in ("numpy", *packages))
    clock = "CPU time" if CLOCK is time.process_time else "wall-clock time"
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, {versions}; best {clock}.\n"
    )
