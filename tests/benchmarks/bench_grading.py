"""Time and peak memory of `labkit grade` on two cores, for classes of 30 and 300, and the time
of a run that only applies a ruling.

The release marks the same class, for comparison, and so this needs the git history.
The students share out chapters 0 to 10 evenly. Name some as arguments to measure those alone.
"""

import compileall
import contextlib
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from labkit.practice.asking.exercise_cells import answer_cell
from labkit.practice.definitions import Function
from tests.chapters import COURSE
from tests.grading.work import ROOT, read_gradebook

SMALL, LARGE, MOST_SECONDS, MOST_GROWTH = 30, 300, 300, 1.15
RELEASE, MOST_SLOWDOWN = "73d4806", 1.0
MOST_SECONDS_FOR_A_RULING = 5
CHAPTERS = range(11)  # the later ones would make the comparison take much longer
# Does all the work and then gets it wrong, which costs the grader most.
SPOILT = "\n\nright_{0} = {0}\n{0} = lambda *case: [right_{0}(*case), 'oops']"


def submission(chapter, number, release):
    """The released notebook with seven answers in ten right, and the total that it should earn."""
    rng, total = random.Random(number), 0
    notebook = json.loads((release / "notebooks" / f"{chapter.name}.ipynb").read_bytes())
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for exercise in chapter.exercises:
        [cell] = [c for c in code if f'\ncheck("{exercise.name}")' in "".join(c["source"])]
        luck, solved = rng.random(), answer_cell(exercise, solved=True)
        if luck < 0.7:
            cell["source"], total = solved, total + exercise.points
        elif luck < 0.9 and isinstance(exercise, Function):
            # One statement, or the right version would be found and marked.
            cell["source"] = "if True:\n" + "".join(
                f"    {line}\n" for line in (solved + SPOILT.format(exercise.name)).splitlines()
            )
    code[0]["source"] = f"student = {number}\n{''.join(code[0]['source'])}"  # no two are the same
    return json.dumps(notebook), total


class Figures(NamedTuple):
    seconds: float
    graders_mib: float
    mib_with_kernels: float
    seconds_for_a_ruling: float
    mib_handed_in: float
    mib_kept: float


def timed(command, checkout):
    """Seconds, and peak MiB of the grader alone and with its kernels."""
    start, alone, together = time.perf_counter(), 0, 0
    with psutil.Popen(command, cwd=checkout, stdout=subprocess.DEVNULL) as grader:
        while grader.poll() is None:
            with contextlib.suppress(psutil.Error):
                sizes = [p.memory_info().rss for p in [grader, *grader.children(recursive=True)]]
                alone, together = max(alone, sizes[0]), max(together, sum(sizes))
            time.sleep(0.25)
    return time.perf_counter() - start, alone / 2**20, together / 2**20


def mib_in(folder):
    return sum(file.stat().st_size for file in folder.glob("*")) / 2**20


def measure(size, chapters, release, checkout):
    with tempfile.TemporaryDirectory() as folder:
        source, out, totals = Path(folder) / "in", Path(folder) / "out", {}
        source.mkdir()
        for number in range(size):
            text, totals[f"s{number}"] = submission(
                chapters[number % len(chapters)], number, release
            )
            (source / f"s{number}.ipynb").write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "labkit", "grade", "--out", out, "--jobs", "3"]
        first_run = timed([*command, source], checkout)
        assert {name: float(row["total"]) for name, row in read_gradebook(out).items()} == totals

        with (out / "adjustments.csv").open("a", encoding="utf-8") as file:
            file.write("s1,total,0.25,\n")
        seconds_for_a_ruling, *_ = timed(command, checkout)
        assert read_gradebook(out)["s1"]["total"] == "0.25"
        return Figures(*first_run, seconds_for_a_ruling, mib_in(source), mib_in(out / "hand-ins"))


def main():
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with tempfile.TemporaryDirectory() as folder:
        release = Path(folder)
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=release, check=True)
        for package in ("labkit", "labkit_teach"):  # its sandbox cannot, and would be slow
            compileall.compile_dir(release / package, quiet=1)
        chapters = [COURSE.chapter(name) for name in sys.argv[1:] or CHAPTERS]
        before = measure(LARGE, chapters, release, checkout=release).seconds
        small, large = (measure(size, chapters, release, checkout=ROOT) for size in (SMALL, LARGE))
    print("\n| Submissions | Time | Grader's memory | With its kernels |\n|---:|---:|---:|---:|")
    for size, each in {SMALL: small, LARGE: large}.items():
        memory = f"{each.graders_mib:.0f} MiB | {each.mib_with_kernels:.0f} MiB"
        print(f"| {size} | {each.seconds:.0f} s | {memory} |")
    print(
        f"{large.mib_handed_in:.0f} MiB were handed in, and are kept in {large.mib_kept:.1f} MiB."
    )
    slowdown, growth = large.seconds / before, large.graders_mib / small.graders_mib
    ruling = large.seconds_for_a_ruling
    targets = {
        f"Release: {before:.0f} s; now {slowdown:.2f}x, target {MOST_SLOWDOWN}x": (
            slowdown <= MOST_SLOWDOWN
        ),
        f"{LARGE} submissions: {large.seconds:.0f} s, target {MOST_SECONDS} s": (
            large.seconds <= MOST_SECONDS
        ),
        f"A ruling alone: {ruling:.1f} s, target {MOST_SECONDS_FOR_A_RULING} s": (
            ruling < MOST_SECONDS_FOR_A_RULING
        ),
        f"Grader's memory: {growth:.2f}x, target {MOST_GROWTH}x": growth <= MOST_GROWTH,
    }
    for line, met in targets.items():
        print(f"{line}: {'met' if met else 'MISSED'}")
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
