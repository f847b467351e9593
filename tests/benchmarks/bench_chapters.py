"""Time and peak memory of each chapter in each profile, on the emulated platforms' versions."""

import json
import math
import re
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from labkit_teach.building import editions, execution, sources
from tests.chapters import COURSE, NAMES, source_of
from tests.platforms import environments
from tests.platforms.environments import PHONE, run

# Not getrusage, whose peak is inherited from the parent process.
PEAK = "print(open('/proc/self/status').read())"
IN_A_KERNEL = f"""
import nbclient, nbformat
notebook = nbformat.read("chapter.ipynb", as_version=4)
notebook.cells.append(nbformat.v4.new_code_cell({PEAK!r}))
nbclient.execute(notebook, timeout=300)
print(notebook.cells[-1].outputs[0].text)
"""
AS_A_SCRIPT = f"""
import atexit, runpy, sys
atexit.register(lambda: {PEAK})
script, sys.argv[1] = sys.argv[1], "--reveal"
runpy.run_path(script, run_name="__main__")
"""


def measure(*command, cwd, env):
    start = time.perf_counter()
    status = run(*command, cwd=cwd, env=env | {"LABKIT_HOME": cwd})
    return time.perf_counter() - start, int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024


def in_a_kernel(python, profile, name):
    """The solved chapter, so that `check` does all its work."""
    notebook = sources.read(COURSE.chapter(name), solved=True)
    sources.set_parameters(notebook, editions.profile_parameters(COURSE, profile))
    if profile == "colab":
        editions.colab.adapt(notebook, COURSE, name, None)
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "chapter.ipynb").write_text(
            json.dumps(execution.tidy(sources.without_reveals(notebook)))
        )
        return measure(python, "-c", IN_A_KERNEL, cwd=folder, env={})


def as_a_script(python, name):
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / source_of(name).name
        script.write_text(
            sources.as_script(sources.read(COURSE.chapter(name), solved=True)), encoding="utf-8"
        )
        return measure(python, "-c", AS_A_SCRIPT, script, cwd=folder, env=PHONE)


def main():
    phone, kernel = environments.phone(), environments.phone_with_jupyter()
    debugger = environments.phone_with_jupyter(debugger=True)
    here = "{}.{}".format(*sys.version_info)
    columns = {  # how to run a chapter, and the most seconds and MiB that it may take
        "Local": (partial(in_a_kernel, sys.executable, "local"), 10, math.inf),
        "Colab": (partial(in_a_kernel, environments.colab(), "colab"), math.inf, math.inf),
        "Termux script": (partial(as_a_script, phone), math.inf, 48),
        "Termux kernel": (partial(in_a_kernel, kernel, "termux"), math.inf, 75),
        "With debugpy": (partial(in_a_kernel, debugger, "termux"), math.inf, 75),
        f"With debugpy, {here}": (partial(in_a_kernel, sys.executable, "termux"), math.inf, 75),
    }
    print("\nChapters: seconds, and peak MiB. Targets: local 10 s; script 48 MiB; kernel 75 MiB.\n")
    print(f"| Chapter | {' | '.join(columns)} |\n|---|{'---:|' * len(columns)}")
    missed = False
    for name in NAMES:
        cells = []
        for title, (run_chapter, most_seconds, most_mib) in columns.items():
            seconds, mib = run_chapter(name)
            over = seconds > most_seconds or mib > most_mib
            missed |= over and "debugpy" not in title  # the documented routes must fit
            cells.append(f"{seconds:.1f} s, {mib:.1f}" + (" (over)" if over else ""))
        print(f"| {name[:2]} | {' | '.join(cells)} |", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(main())
