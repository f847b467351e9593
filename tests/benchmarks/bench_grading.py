"""Time and peak memory of `labkit grade` on two cores, for classes of 30 and 300.

The release marks the same class, for comparison, and so this needs the git history.
The students share out its chapters evenly. Name some as arguments to measure those alone.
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

import psutil

from labkit.practice.asking.exercise_cells import answer_cell
from labkit.practice.definitions import Function
from tests.chapters import COURSE
from tests.grading.work import ROOT, read_gradebook

SMALL, LARGE, MOST_SECONDS, MOST_GROWTH = 30, 300, 300, 1.15
RELEASE, MOST_SLOWDOWN = "3ec35e5", 1.25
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


def measure(size, chapters, release, checkout):
    """Seconds, and peak MiB of the grader alone and with its kernels."""
    with tempfile.TemporaryDirectory() as folder:
        source, out, totals = Path(folder) / "in", Path(folder) / "out", {}
        source.mkdir()
        for number in range(size):
            text, totals[f"s{number}"] = submission(
                chapters[number % len(chapters)], number, release
            )
            (source / f"s{number}.ipynb").write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "labkit", "grade", source, "--out", out, "--jobs", "3"]
        start, alone, together = time.perf_counter(), 0, 0
        with psutil.Popen(command, cwd=checkout, stdout=subprocess.DEVNULL) as grader:
            while grader.poll() is None:
                with contextlib.suppress(psutil.Error):
                    sizes = [
                        p.memory_info().rss for p in [grader, *grader.children(recursive=True)]
                    ]
                    alone, together = max(alone, sizes[0]), max(together, sum(sizes))
                time.sleep(0.25)
        seconds = time.perf_counter() - start
        assert {name: float(row["total"]) for name, row in read_gradebook(out).items()} == totals
    return seconds, alone / 2**20, together / 2**20


def main():
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with tempfile.TemporaryDirectory() as folder:
        release = Path(folder)
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=release, check=True)
        compileall.compile_dir(release / "labkit", quiet=1)  # its sandbox cannot, and would be slow
        released = sorted(path.stem for path in release.glob("notebooks/[0-9]*.ipynb"))
        chapters = [COURSE.chapter(name) for name in sys.argv[1:] or released]
        before = measure(LARGE, chapters, release, checkout=release)[0]
        figures = {size: measure(size, chapters, release, checkout=ROOT) for size in (SMALL, LARGE)}
    print("\n| Submissions | Time | Grader's memory | With its kernels |\n|---:|---:|---:|---:|")
    for size, (seconds, alone, together) in figures.items():
        print(f"| {size} | {seconds:.0f} s | {alone:.0f} MiB | {together:.0f} MiB |")
    seconds, growth = figures[LARGE][0], figures[LARGE][1] / figures[SMALL][1]
    targets = {
        f"Release: {before:.0f} s; now {seconds / before:.2f}x, target {MOST_SLOWDOWN}x": seconds
        <= MOST_SLOWDOWN * before,
        f"{LARGE} submissions: {seconds:.0f} s, target {MOST_SECONDS} s": seconds <= MOST_SECONDS,
        f"Grader's memory: {growth:.2f}x, target {MOST_GROWTH}x": growth <= MOST_GROWTH,
    }
    for line, met in targets.items():
        print(f"{line}: {'met' if met else 'MISSED'}")
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
