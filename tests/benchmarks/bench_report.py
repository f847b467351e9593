"""`labkit report` on large files: its time, its peak memory, and how they grow."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

ROWS, SECONDS, MIB = 1_000_000, 15, 400
GROWTH = 13  # ten times the rows, with room for the sort
SCORES = ["--score", "first", "--score", "second", "--positive", "fraudé"]
LABELS = ["--predicted", "guess"]


def write(path, rows, prevalence, excel=False):
    """Scores of 17 digits, all distinct. Excel's form has UTF-16 and percentages with commas."""
    rng = Random(0)

    def score(positive):
        value = rng.random() ** (0.5 if positive else 3)
        return f"{100 * value:.12f} %".replace(".", ",") if excel else repr(value)

    separator = "\t" if excel else ","
    with path.open("w", encoding="utf-16" if excel else "utf-8") as file:
        print("id", "truth", "first", "second", sep=separator, file=file)
        for row in range(rows):
            positive = rng.random() < prevalence
            label = "fraudé" if positive else "honest"
            file.write(separator.join([str(row), label, score(positive), score(positive)]) + "\n")


def write_labels(path, rows):
    rng = Random(0)
    with path.open("w") as file:
        file.write("truth,guess\n")
        for _ in range(rows):
            truth = rng.randrange(10)
            file.write(f"class {truth},class {rng.choice([truth, rng.randrange(10)])}\n")


def measure(path, options, status=0):
    """Seconds, peak MiB and processor seconds of the whole command, which also writes the page."""
    command = [sys.executable, "-m", "labkit", "report", path, "--truth", "truth", *options]
    started = time.perf_counter()
    child = subprocess.Popen(
        [*command, "--html", path.with_suffix(".html")],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL if status else None,
    )
    _, ended, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(ended)
    if child.returncode != status:
        raise SystemExit(f"The report exited with {child.returncode}, not {status}.")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - started, peak, usage.ru_utime + usage.ru_stime


def main():
    results = []

    def judge(what, figure, target, unit):
        results.append(figure <= target)
        verdict = "met" if results[-1] else "MISSED"
        print(f"{what:<44}{figure:7.1f} {unit:<4} target {target:<4} {verdict}", flush=True)

    def within_budget(what, path, options):
        seconds, peak, busy = measure(path, options)
        judge(what, seconds, SECONDS, "s")
        judge(f"  (processor time {busy:.1f} s)", peak, MIB, "MiB")
        return seconds, peak

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "predictions.csv"
        write(path, ROWS // 10, 0.05)
        small = measure(path, SCORES)
        write(path, ROWS, 0.05)
        large = within_budget("A million rows, two scores, 5% positive", path, SCORES)
        judge("  time, against a tenth of the rows", large[0] / small[0], GROWTH, "x")
        judge("  memory, against a tenth of the rows", large[1] / small[1], GROWTH, "x")
        write(path, ROWS, 0.5, excel=True)
        options = [*SCORES, "--cost-fn", "5", "--min-recall", "0.9"]
        within_budget("As Excel saves it, 50% positive, with costs", path, options)
        write_labels(path, ROWS)
        within_budget("A million labels of ten classes", path, LABELS)
        path.write_text("truth,guess\n" + "1,0\n0,0\n" * 3_000_000)
        judge("Refusing six million rows", measure(path, LABELS, status=2)[0], 2, "s")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
