"""Time and peak memory of each chapter in each profile, on the emulated platforms' versions."""

import json
import re
import sys
import tempfile
import time
from pathlib import Path

from labkit.publish import editions, running, sources
from tests.chapters import NAMES, source_of
from tests.platforms import environments
from tests.platforms.environments import PHONE, run

MOST_SECONDS, KERNEL_MIB, SCRIPT_MIB = 10, 75, 48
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
runpy.run_path(sys.argv.pop(), run_name="__main__")
"""


def measure(*command, **settings):
    start = time.perf_counter()
    status = run(*command, **settings)
    return time.perf_counter() - start, int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024


def in_a_kernel(python, name, profile):
    """The solved chapter, so that `check` does all its work."""
    notebook = sources.read(name, solved=True)
    sources.set_parameters(notebook, editions.profile_parameters(profile))
    if profile == "colab":
        editions.colab.adapt(notebook, name, None)
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "chapter.ipynb").write_text(json.dumps(running.tidy(notebook)))
        return measure(python, "-c", IN_A_KERNEL, cwd=folder)


def as_a_script(python, name):
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / source_of(name).name
        script.write_text(sources.as_script(sources.read(name, solved=True)), encoding="utf-8")
        return measure(python, "-c", AS_A_SCRIPT, script, cwd=folder, env=PHONE)


def main():
    phone, phone_kernel = environments.phone(), environments.phone_with_jupyter()
    print(
        f"\nChapters. Targets: local {MOST_SECONDS} s; Termux {KERNEL_MIB} and {SCRIPT_MIB} MiB.\n"
    )
    print("| Chapter | Local | Colab | Termux, kernel | Termux, script | Targets |")
    print("|---|---:|---:|---:|---:|---|")
    missed = False
    for name in NAMES:
        local, _, kernel, script = results = [
            in_a_kernel(sys.executable, name, "local"),
            in_a_kernel(environments.colab(), name, "colab"),
            in_a_kernel(phone_kernel, name, "termux"),
            as_a_script(phone, name),
        ]
        met = local[0] <= MOST_SECONDS and kernel[1] <= KERNEL_MIB and script[1] <= SCRIPT_MIB
        missed |= not met
        cells = " | ".join(f"{seconds:.1f} s, {mib:.1f} MiB" for seconds, mib in results)
        print(f"| {name[:2]} | {cells} | {'met' if met else 'MISSED'} |", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(main())
