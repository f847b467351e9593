"""The commands in the instructor's guide, as they are written there."""

import csv
import re
import subprocess
import sys

from tests.chapters import ROOT
from tests.grading.work import write, write_zip
from tests.homework.students import VERSIONS, Week

GUIDE = (ROOT / "docs" / "grading.md").read_text("utf-8")
# Runs `python -m labkit`, with as many sets of numbers as in the other tests.
LAUNCH = f"""import runpy
from labkit_teach.homework import picking
picking.MOST_VERSIONS = {VERSIONS}
runpy.run_module('labkit', run_name='__main__')"""
EXPORT = """Student,ID,SIS Login ID,Week 4 (77)
    Points Possible,,,34
"Lee, Ann",11,alee,
"Núñez, Bo",12,bnunez,
"Wu, Cy",13,cwu,
"Ng, Di",14,dng,
"""


def test_one_week_and_a_course_of_ones_own(tmp_path):
    blocks = re.findall(r"(?s)```(sh|csv)\n(.*?)```", GUIDE)
    steps = [text for kind, text in blocks if text.startswith(("labkit", "student,exercise"))]
    assert len(steps) == 8
    for step in steps:
        if step.startswith("student,"):
            write(tmp_path, {"marks/week4/adjustments.csv": step})
            continue
        # So that the test also runs where there is no bubblewrap.
        step = step.replace("labkit grade ", "labkit grade --unisolated ")
        script = f'set -e; labkit() {{ "{sys.executable}" -c "{LAUNCH}" "$@"; }}\n{step}'
        subprocess.run(["bash", "-c", script], cwd=tmp_path, check=True)
        if step == steps[0]:
            students_hand_in(Week(tmp_path / "week4"), tmp_path)

    marks = [*csv.reader((tmp_path / "marks/week4/canvas.csv").open(encoding="utf-8"))][2:]
    assert [line[-1] for line in marks] == ["33", "34", "30"]
    term = [*csv.reader((tmp_path / "term.csv").open(encoding="utf-8-sig"))]
    assert [line[1:3] for line in term[1:]] == [
        ["alee", "16.5"],
        ["dng", "missing"],
        ["bnunez", "17"],
        ["cwu", "15"],
    ]
    assert sum(Week(tmp_path / "week5").points.values()) == 11


def students_hand_in(week, folder):
    files = {
        "leeann_11_901_week4.ipynb": (folder / "week4/solved/alee.ipynb").read_bytes(),
        "nunezbo_LATE_12_902_week4.ipynb": week.work("bnunez", my_auc=None),
        "wucy_13_903_week4.ipynb": week.work("cywu", roc_by_hand=None),
    }
    write_zip(folder / "submissions.zip", files)
    write(folder, {"export.csv": EXPORT, "emailed.ipynb": week.work("bnunez")})
