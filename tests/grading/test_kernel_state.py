"""Work that was right in the student's own kernel earns its marks, or goes to the instructor.

No cell calls `check`, whose saved verdict would raise a doubt by itself.
"""

from dataclasses import dataclass

import pytest

from tests.grading.sittings import RESTART, Sitting, real_kernel
from tests.grading.work import grade, write

NAME = "chance_of_being_sick"
RIGHT = 90 / (90 + 495)  # of 10,000 people, 90 sick ones and 495 healthy ones test positive
FROM_FLAGGED = f"{NAME} = 90 / flagged"
EARNS = "earns its mark"
WRONG = "is wrong, with no doubt"


@dataclass
class Story:
    sitting: Sitting
    outcome: str  # EARNS, WRONG, or a part of the doubt's cause
    slow: bool = True


def story(outcome, *cells, slow=True, **how):
    return Story(Sitting(list(cells), **how), outcome, slow)


STORIES = {
    "the right input is below the answer": story(
        EARNS, "flagged = 1000", FROM_FLAGGED, "flagged = 585", runs=[0, 2, 1], slow=False
    ),
    "the right input is above a wrong one": story(
        EARNS, "flagged = 585", "flagged = 1000", FROM_FLAGGED, runs=[1, 0, 2]
    ),
    "out of order, and the imports run again at the end": story(
        EARNS,
        "import math",
        "flagged = math.floor(1000)",
        FROM_FLAGGED,
        "flagged = math.floor(585)",
        runs=[0, 1, 3, 2, 0],
    ),
    "out of order, and the right input run again at the end": story(
        "run after the cells", "flagged = 1000", FROM_FLAGGED, "flagged = 585", runs=[0, 2, 1, 2]
    ),
    "a cell that was never run": story(
        EARNS, "flagged = 585", "flagged += 415", FROM_FLAGGED, runs=[0, 2]
    ),
    "del in a cell that was run later": story(
        EARNS, "flagged = 585", "del flagged", FROM_FLAGGED, runs=[0, 2, 1]
    ),
    "a change through a function, out of order": story(
        EARNS,
        "groups = [90]\ndef add(count):\n    groups.append(count)",
        f"{NAME} = 90 / sum(groups)",
        "add(495)",
        runs=[0, 2, 1],
    ),
    "a module's state, out of order": story(
        EARNS,
        "import os\nos.environ['FLAGGED'] = '1000'",
        f"{NAME} = 90 / int(os.getenv('FLAGGED'))",
        "%env FLAGGED=585",
        runs=[0, 2, 1],
    ),
    "a change of folder, out of order": story(
        EARNS,
        "import os, pathlib\nos.makedirs('new', exist_ok=True)\n"
        "pathlib.Path('n').write_text('1000')\npathlib.Path('new/n').write_text('585')",
        f"{NAME} = 90 / int(open('n').read())",
        "%cd new",
        runs=[0, 2, 1],
    ),
    "an error ends its cell": story(EARNS, f"{NAME} = 90 / 585\n1 / 0\n{NAME} = 0.9"),
    "an update in a cell that ends in an error": story(
        EARNS, "flagged = 90", f"flagged += 495\n{FROM_FLAGGED}\nprint(flaged)"
    ),
    "top-level await": story(
        EARNS, "import asyncio\nflagged = await asyncio.sleep(0, 585)", FROM_FLAGGED
    ),
    "a future import in another cell": story(
        EARNS, "from __future__ import annotations", f"{NAME}: Share = 90 / 585"
    ),
    "a pool of processes": story(
        EARNS,
        "from multiprocessing import Pool\nwith Pool(2) as pool:\n"
        "    flagged = sum(pool.map(abs, [90, 495]))",
        FROM_FLAGGED,
        slow=False,
    ),
    "a cell run twice": story(
        "more than once", "flagged = 195", "flagged += 195", FROM_FLAGGED, runs=[0, 1, 1, 2]
    ),
    "an append run twice": story(
        "more than once",
        "groups = [195]",
        "groups.append(195)",
        f"{NAME} = 90 / sum(groups)",
        runs=[0, 1, 1, 2],
    ),
    "a deleted cell": story("`flagged`", "flagged = 585", FROM_FLAGGED, deleted=[0], slow=False),
    "a deleted cell, whose result was shown": story(
        "saved output shows",
        "flagged = 1000",
        "flagged = 585",
        f"{FROM_FLAGGED}\n{NAME}",
        deleted=[1],
    ),
    "a cell edited after it was run": story(
        "no error was saved", "flagged = 585", FROM_FLAGGED, edited={0: "flagged = 0"}
    ),
    "the last result": story("`_`", "90 / 585", f"{NAME} = _"),
    "a numbered result": story("`Out`", "90 / 585", f"{NAME} = Out[1]"),
    "an earlier input": story("`In`", "90 / 585", f"{NAME} = eval(In[1])"),
    "a stored value": story(
        "`flagged`",
        "flagged = 585\n%store flagged",
        "%store -r flagged",
        FROM_FLAGGED,
        runs=[0, RESTART, 1, 2],
        deleted=[0],
    ),
    "captured output": story(
        "no error was saved", "%%capture shown\nprint(90 / 585)", f"{NAME} = float(shown.stdout)"
    ),
    "a prompt": story("typed at a prompt", f"{NAME} = input()"),
    "random draws, of which some were made earlier": story(
        "random numbers",
        "import random\nrandom.seed(0)",  # the first two draws are 0.84 and 0.76
        f"{NAME} = 90 / 585 if random.random() < 0.8 else 0.9",
        runs=[0, 1, 1],
    ),
    "a restart, after which the upper attempt was run": story(
        "is better",
        "flagged = 585",
        f"{NAME} = 90 / 585",
        f"{NAME} = 0.9",
        runs=[0, 0, 0, 2, RESTART, 0, 1],
    ),
    "turned to Markdown": story(
        "Markdown, raw", f"{NAME} = 90 / 585", turned_to={0: "markdown"}, slow=False
    ),
    "its input turned to raw": story(
        "Markdown, raw", "flagged = 1000", "flagged = 585", FROM_FLAGGED, turned_to={1: "raw"}
    ),
    "wrong, and run several times": story(
        WRONG, "flagged = 1000", FROM_FLAGGED, runs=[0, 1, 0, 1, 1], slow=False
    ),
    "wrong in every order": story(
        WRONG, "flagged = 1000", FROM_FLAGGED, "flagged = 100", runs=[0, 2, 2, 1]
    ),
    "wrong, with a sum in a loop": story(
        WRONG,
        f"flagged = 0\nfor group in [90, 10]:\n    flagged += group\n{FROM_FLAGGED}",
        runs=[0, 0],
    ),
    "wrong, and the error was seen": story(
        WRONG, f"{NAME} = 0.9", f"{NAME} = 90 / total", runs=[0, 1, 1]
    ),
    "wrong, with a wrong note": story(
        WRONG, f"{NAME} = 0.95", f"{NAME} = 0.9", turned_to={0: "markdown"}
    ),
}
QUICK = [name for name, each in STORIES.items() if not each.slow]
SLOW = [name for name, each in STORIES.items() if each.slow]


def sit_and_grade(folder, names):
    """Each story's row of the gradebook, and the answer that the student's kernel held."""
    answers = {}
    with real_kernel(folder) as kernel:
        for name in names:
            notebook, answers[name] = kernel.sit(STORIES[name].sitting, NAME)
            write(folder / "in", {f"{name}/work.ipynb": notebook})
    rows = grade(folder / "in", folder / "out", "--chapter", "0", "--layout", "students")
    return {name: (rows[name], answers[name]) for name in names}


def assert_outcome(outcome, row, answer):
    was_right = answer == pytest.approx(RIGHT, abs=0.0005)
    assert was_right == (outcome != WRONG)
    if outcome == EARNS:
        assert (row[NAME], row["status"]) == ("1", "ok")
    elif outcome == WRONG:
        assert (row[NAME], row["status"]) == ("0", "ok")
    else:
        assert row[NAME] == "0"
        assert "check exercise 0.5" in row["status"]
        assert outcome in row["status"]


@pytest.fixture(scope="module")
def quick_class(tmp_path_factory):
    return sit_and_grade(tmp_path_factory.mktemp("quick"), QUICK)


@pytest.fixture(scope="module")
def slow_class(tmp_path_factory):
    return sit_and_grade(tmp_path_factory.mktemp("slow"), SLOW)


@pytest.mark.parametrize("name", QUICK)
def test_the_commonest_sittings(quick_class, name):
    assert_outcome(STORIES[name].outcome, *quick_class[name])


@pytest.mark.slow
@pytest.mark.parametrize("name", SLOW)
def test_rarer_sittings(slow_class, name):
    assert_outcome(STORIES[name].outcome, *slow_class[name])
