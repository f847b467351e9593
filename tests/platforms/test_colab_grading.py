"""The guide's command for grading on Colab's versions, which are emulated on Linux."""

import os
import re
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.chapters import COURSE, ROOT
from tests.grading.work import cells, notebook, read_gradebook, write_zip
from tests.platforms.environments import conda_python, run

pytestmark = pytest.mark.slow
ROC = COURSE.chapter("04")
AREA = "def trapezoid_area(fpr, tpr):\n    "
STRIPS = "return sum((b - a) * (c + d) / 2 for a, b, c, d in zip(fpr, fpr[1:], tpr, tpr[1:]))"
RIGHT_ON_COLAB = {
    "old numpy": AREA + "return float(np.trapz(tpr, fpr))",
    "new f-string": AREA + 'print(f"{dict(k=1)["k"]}")\n    ' + STRIPS,
    "indented": f" {AREA}{STRIPS}\n\nprint(1)",
    "magics": f"%%capture\n%%time\n{AREA}{STRIPS}",
    "plots": f"import matplotlib.pyplot as plt\n{AREA}n, bins, patches = plt.hist(fpr)\n    {STRIPS}",
}


def test_what_ran_on_colab_earns_its_marks(tmp_path):
    files = {
        f"{n}.ipynb": notebook(cells(ROC, trapezoid_area=c)) for n, c in RIGHT_ON_COLAB.items()
    }
    archive = write_zip(tmp_path / "submissions.zip", files)
    command = re.search(
        r"(?s)uvx .*?--out marks", (ROOT / "docs" / "grading.md").read_text("utf-8")
    )[0]
    command = command.replace("submissions.zip", str(archive)).replace(
        "out marks", f"out {tmp_path}/marks"
    )
    uv = Path(find_uv_bin())
    path = os.pathsep.join([str(uv.parent), str(conda_python("3.13").parent), os.environ["PATH"]])
    run(
        "sh",
        "-c",
        command.replace("uvx", "uvx --refresh-package labkit-metrics"),
        env={"PATH": path},
    )
    rows = read_gradebook(tmp_path / "marks")
    assert {name: (row["total"], row["status"]) for name, row in rows.items()} == dict.fromkeys(
        RIGHT_ON_COLAB, ("12", "ok")
    )
