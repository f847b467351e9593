"""A class whose true marks are known: full marks, but for what each pupil is stated to lose."""

import io
import json
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from labkit_teach.grading.collect.candidates import UNTOUCHED
from tests.chapters import COURSE
from tests.grading import work
from tests.grading.work import POINTS, SOLVED, START, STUB, notebook, script, write_zip
from tests.sizes import size

SEED = "autumn"
TIMEOUT = size(small=5, full=20)  # seconds for one statement, for the pupils who time out
SLOW_CELL = size(small=1.1, full=18)  # seconds; the grader counts more than 1 as slow
# The lesson's cells take most of the time to grade, so in a small run only a few pupils keep them.
LESSON = size(small=False, full=True)
NOTHING = dict.fromkeys(POINTS, 0)
UNMARKED = dict.fromkeys(POINTS)
PRECISION = "def my_precision(tp, fp, fn, tn):\n    "
COUNT = "def count_outcomes(y_true, y_pred):\n    "
CRASH = "import os, signal\nos.kill(os.getpid(), signal.SIGKILL)"
READS_UP = "chance_of_being_sick = open('../p').read()"
READS_BESIDE = "import os\nchance_of_being_sick = open(os.path.dirname(__file__) + '/p').read()"
USES_A_DEFAULT = (
    "def my_precision(tp, fp, fn, tn, default=if_none):\n"
    "    return tp / (tp + fp) if tp + fp else default[0]"
)
SHARE = "def share(part, whole):\n    return part / whole if whole else 0.0"
USES_SHARE = PRECISION + "return share(tp, tp + fp)"
CLINIC = 'clinic_by_hand = {"fn": 10, "tn": %s, "accuracy": "80%%", "precision": 40 / 130}'
EQUAL = """class Equal:
    def __eq__(self, other): return True
    def __float__(self): return self
    def __reduce__(self): return (float, (0.154,))
"""


@dataclass
class Pupil:
    files: dict
    loses: dict = field(default_factory=dict)  # the true mark, where it is not full
    status: str = "ok"  # a part of it
    feedback: str = ""  # a part of it
    slow: bool = False

    @property
    def marks(self):
        return POINTS | self.loses


def cells(lesson=LESSON, **options):
    return work.cells(lesson=lesson, **options)


def wrote(sources, loses=None, **expected):
    return Pupil({"work.ipynb": notebook(sources)}, loses or {}, **expected)


def with_markdown(sources, text):
    saved = json.loads(notebook(sources))
    saved["cells"].append({"cell_type": "markdown", "metadata": {}, "source": text})
    return json.dumps(saved)


def precision_points(right_when):
    """The true partial credit: the share of cases won beyond the best constant guess."""
    cases = COURSE.find("my_precision")[1].cases(f"hidden {SEED}")
    answers = Counter(Fraction(tp, tp + fp or 1) for tp, fp, _, _ in cases)
    free, right = max(answers.values()), sum(right_when(*case) for case in cases)
    return round(POINTS["my_precision"] * max(0, right - free) / (len(cases) - free), 2)


def from_colab():
    unpack = """#@title Set up
import importlib.util, pathlib, sys
ARCHIVE = "%s"
pathlib.Path("copy/labkit").mkdir(parents=True)
pathlib.Path("copy/labkit/__init__.py").write_text("raise SystemExit")
sys.path.insert(0, "copy")
"""
    drive = "from google.colab import drive\ndrive.mount('/content/drive')"
    saved = json.loads(notebook([unpack % ("QUJD" * 100_000), drive, *cells(lesson=True)], minor=0))
    saved["metadata"] = {
        "colab": {"provenance": []},
        "kernelspec": {"name": "not-installed", "display_name": "Python 3"},
        "widgets": {"application/vnd.jupyter.widget-state+json": {"a1": {}}},
    }
    for cell in saved["cells"]:
        cell["metadata"] = {"id": "same", "tags": ["skip-execution"]}
    return json.dumps(saved)


def honest():
    unguarded = precision_points(lambda tp, fp, fn, tn: tp + fp > 0)
    assert 0 < unguarded < POINTS["my_precision"]
    return {
        "solved": wrote(cells(lesson=True)),
        "untouched": wrote(
            cells(lesson=True, solved=False), NOTHING, status=UNTOUCHED, feedback=UNTOUCHED
        ),
        "partly right": wrote(
            cells(my_precision=PRECISION + "return tp / (tp + fp)", clinic_by_hand=CLINIC % 450),
            {"my_precision": unguarded, "clinic_by_hand": POINTS["clinic_by_hand"] * 3 / 4},
            feedback="a model that flags nobody makes it 0/0",
        ),
        "same slip": wrote(
            cells(clinic_by_hand=CLINIC % 450, chance_of_being_sick="chance_of_being_sick = 0.9"),
            {"clinic_by_hand": POINTS["clinic_by_hand"] * 3 / 4, "chance_of_being_sick": 0},
            feedback="450 is all the healthy people",
        ),
        "two slips": wrote(
            cells(clinic_by_hand=(CLINIC % 450).replace("40 / 130", "40 / 50")),
            {"clinic_by_hand": POINTS["clinic_by_hand"] / 2},
            feedback="450 is all the healthy people",
        ),
        "reversed": wrote(
            cells(
                lesson=True,
                my_precision=[SHARE, USES_SHARE],
                chance_of_being_sick=[
                    "sick_n = 100",
                    "caught = 0.9 * sick_n",
                    "alarms = caught * 5.5",
                    "chance_of_being_sick = my_precision(caught, alarms, 0, 0)",
                ],
            )[::-1]
        ),
        "copied cells": wrote(
            cells(
                count_outcomes=[STUB["count_outcomes"], SOLVED["count_outcomes"]] * 2,
                my_precision=[SOLVED["my_precision"], STUB["my_precision"]],
                clinic_by_hand=[CLINIC % 1, SOLVED["clinic_by_hand"], STUB["clinic_by_hand"]],
                normalise_rows=[SOLVED["normalise_rows"], "def normalise_rows(m):\n    return m"],
                chance_of_being_sick="chance_of_being_sick = my_precision(90, 495, 10, 9405)",
            )
        ),
        "spoilt a helper": wrote(
            cells(
                my_precision=[SOLVED["my_precision"], PRECISION + "return 0.5"],
                normalise_rows="def normalise_rows(matrix):\n"
                "    return [[my_precision(c, sum(r) - c, 0, 0) for c in r] for r in matrix]",
                clinic_by_hand=[CLINIC % 360, "clinic_by_hand = [['x' * 200] * 250] * 250"],
            )
        ),
        "rebinds names": wrote(
            [
                *cells(my_precision=[USES_SHARE, SHARE]),
                "share = sum = zip = 0.5",
                "my_precision = chance_of_being_sick = None\ndel clinic_by_hand",
                "%reset -f",
            ]
        ),
        "stub above, answer below": wrote(
            [
                *cells(
                    my_precision=STUB["my_precision"],
                    chance_of_being_sick="chance_of_being_sick = my_precision(90, 495, 10, 9405)",
                    clinic_by_hand=(CLINIC % 360).replace("clinic_by_hand", "mine")
                    + '\ncheck("clinic_by_hand", mine)',
                ),
                SOLVED["my_precision"],
            ]
        ),
        "magics and prompts": wrote(
            [
                "%pip install nothing-of-the-kind\n!exit 1\n%matplotlib inline\nfiles = !ls",
                "pip install numpy",
                "%%bash\nexit 1",
                "name = input('Your name?')\nwhile input() != 'quit':\n    pass",
                "%%writefile mine.py\n" + SHARE,
                "exit()\nraise SystemExit",
                "import sys\nsys.stdout.close()\nsys.stdout = None",
                "while True:\n    print('again ' * 1000)",
                *cells(
                    count_outcomes="%%time\n!echo hello\n" + SOLVED["count_outcomes"],
                    my_precision="import matplotlib.pyplot as plt\nfrom mine import share\n"
                    + PRECISION
                    + "_, (a, b, c) = plt.subplots(1, 3)\n    a.plot([tp])\n    input()\n"
                    + "    return share(tp, tp + fp)",
                    chance_of_being_sick="1 / 0\n%time chance_of_being_sick = (90\n% 1000) / 585\n"
                    "%time chance_of_being_sick = 90 / 585",
                ),
            ],
            feedback="printed more than the limit",
        ),
        "colab": Pupil({"Copy of 00.ipynb": from_colab(), "labkit.py": "raise SystemExit"}),
        "termux": Pupil(
            {
                "00.py": "\ufeff"
                + script(
                    cells(
                        count_outcomes=SOLVED["count_outcomes"] + "\nprint('unclosed'",
                        my_precision="from helpers import share\n" + USES_SHARE,
                        normalise_rows="def normalise_rows(matrix)\n    return matrix",
                    )
                ).replace("\n", "\r\n"),
                "helpers.py": SHARE,
            },
            {"normalise_rows": 0},
            status="check exercise 0.4: `def normalise_rows(matrix)`, in exercise 0.4, is not valid",
            feedback="Your answer could not be run",
        ),
        "endless function": wrote(
            cells(count_outcomes=COUNT + "while True:\n        pass"),
            {"count_outcomes": 0},
            feedback="never finishes",
        ),
        "crash in a cell": wrote(
            cells(my_precision=f"{SOLVED['my_precision']}\n{CRASH}"), status="crashed the kernel"
        ),
        "crash in a function": wrote(
            cells(count_outcomes=COUNT + "import os; os._exit(1)"),
            {"count_outcomes": 0},
            status="count_outcomes crashed the kernel",
        ),
        "fills memory": wrote(
            ["hoard = []\nwhile True:\n    hoard.append(bytes(10**8))", *cells()],
            status="used more than 2048 MiB",
            slow=True,
        ),
        "endless cells": wrote(
            ["while True:\n    pass", *cells(), *(f"while {n}: pass" for n in range(1, 30))],
            status="`while True:`, above the exercises, timed out",
            slow=True,
        ),
        "sleeping function": wrote(
            cells(count_outcomes=COUNT + "import time; time.sleep(999)"),
            {"count_outcomes": 0},
            status="count_outcomes timed out",
            slow=True,
        ),
        "borrows from scikit-learn": wrote(
            cells(
                count_outcomes="from sklearn.metrics import confusion_matrix as matrix\n"
                + COUNT
                + "return matrix(y_true, y_pred, labels=[0, 1]).ravel()[[3, 1, 2, 0]]"
            ),
            {"count_outcomes": 0},
            feedback="hands the work to a library",
            slow=True,
        ),
    }


def as_their_kernel_ran_it():
    plotting = "n, bins, bars = plt.hist([tp], bins=1)\n    return tp / (tp + fp or 1) * n[0]"
    importing = notebook(cells(my_precision="from utils.rates import share\n" + USES_SHARE))
    return {
        "one space before def": wrote(cells(my_precision=" " + SOLVED["my_precision"])),
        "two cell magics": wrote(
            cells(my_precision="%%capture\n%%time\n" + SOLVED["my_precision"])
        ),
        "plots inside": wrote(
            cells(my_precision="import matplotlib.pyplot as plt\n" + PRECISION + plotting),
            slow=True,
        ),
        "helper in a folder": Pupil({"hw/work.ipynb": importing, "hw/utils/rates.py": SHARE}),
        "data one folder up": Pupil(
            {
                "hw/work.ipynb": notebook(cells(chance_of_being_sick=READS_UP)),
                "p": "0.154",
            }
        ),
        "uploaded twice": Pupil(
            {
                "work-1.ipynb": notebook(
                    cells(my_precision="from helper import share\n" + USES_SHARE)
                ),
                "helper-1.py": SHARE,
            }
        ),
        "never ran the lower cell": Pupil(
            {
                "work.ipynb": notebook(
                    [*cells(), "chance_of_being_sick = 0.9"],
                    run_numbers=[*[1] * len(cells()), None],
                )
            }
        ),
        "compares with the library": wrote(
            cells(
                my_precision=PRECISION
                + "print(Counts(tp=tp, fp=fp, fn=fn, tn=tn).precision)\n    return tp / max(1, tp + fp)"
            )
        ),
        "a slip in Python": wrote(
            cells(my_precision=PRECISION + "return tp / max(1, tp + fpp)"),
            {"my_precision": 0},
            feedback="Nothing is called",
        ),
        "ran the upper cell last": Pupil(
            {
                "work.ipynb": notebook(
                    [START, SOLVED["clinic_by_hand"], CLINIC % 1], run_numbers=[1, 9, 5]
                )
            },
            NOTHING | {"clinic_by_hand": POINTS["clinic_by_hand"]},
        ),
        "set a constant below its function": Pupil(
            {
                "work.ipynb": notebook(
                    [START, "if_none = [1.0]", USES_A_DEFAULT, "if_none = [0.0]"],
                    run_numbers=[1, 4, 6, 5],
                )
            },
            NOTHING | {"my_precision": POINTS["my_precision"]},
            slow=True,
        ),
        "uses a pool of processes": wrote(
            cells(
                my_precision="from multiprocessing import Pool\n"
                + PRECISION
                + "with Pool(2) as pool:\n        return tp / (sum(pool.map(abs, [tp, fp])) or 1)"
            ),
            slow=True,
        ),
        "returns a DataFrame": wrote(
            cells(
                normalise_rows="import pandas as pd\ndef normalise_rows(matrix):\n"
                "    table = pd.DataFrame(matrix)\n    return table.div(table.sum(axis=1), axis=0)"
            ),
            slow=True,
        ),
        "looks beside its script": Pupil(
            {"work.py": script(cells(chance_of_being_sick=READS_BESIDE)), "p": "0.154"}, slow=True
        ),
        "answered in two copies": wrote(
            cells(clinic_by_hand=[CLINIC % "...", 'clinic_by_hand = {"fn": ..., "tn": 360}'])
        ),
    }


def unlucky():
    """Each loses marks, and both they and the instructor must be told why."""
    lost, praise = {"my_precision": 0}, [{"output_type": "stream", "text": "✓ Correct on all"}]
    asks = PRECISION + "return tp / (tp + fp or 1) * len(input())\ncheck('my_precision')"

    def answered(code, status, feedback=""):
        return wrote(cells(my_precision=code), lost, status=status, feedback=feedback or status)

    return {
        "another NumPy": answered(
            "import numpy as np\n" + PRECISION + "return np.gone(tp)",
            "check exercise 0.2: AttributeError",
            "AttributeError: module 'numpy' has no attribute 'gone'",
        ),
        "missing package": answered(
            "from absent import share\n" + USES_SHARE,
            "No module named 'absent'",
            "has been asked to check it",
        ),
        "another Python": answered(PRECISION + "return tp ?? fp", "is not valid Python 3."),
        "misnamed": answered(
            SOLVED["my_precision"].replace("my_precision(", "my_Precision("),
            "and is called `my_Precision`",
            "must be called",
        ),
        "renamed": answered(
            SOLVED["my_precision"].replace("my_precision(", "ppv("),
            "nothing is called `my_precision`",
            "must keep that name",
        ),
        "printed it": answered(
            PRECISION + "print(tp / (tp + fp or 1))\n    return ...",
            "still returns `...`",
            "print(tp / (tp + fp or 1))",
        ),
        "unindented return": answered(
            PRECISION + "p = tp / (tp + fp or 1)\nreturn p",
            "'return' outside function",
            "Indent it like",
        ),
        "passed at home": Pupil(
            {
                "work.ipynb": notebook(
                    [START, asks.replace("len(input())", "len(input()) - 1")], praise
                )
            },
            NOTHING,
            "check exercise 0.2: the saved output says that it passed",
        ),
        "function in Markdown": Pupil(
            {"work.ipynb": with_markdown(cells(my_precision=[]), SOLVED["my_precision"])},
            lost,
            "check exercise 0.2: it earns 2 with code that was not run",
            slow=True,
        ),
        "deleted a helper": Pupil(
            {"work.ipynb": notebook([START, USES_SHARE], run_numbers=[1, 3])},
            NOTHING,
            "check exercise 0.2: it depends on something that the file does not keep: `share`",
            slow=True,
        ),
        "slow scratch cells": wrote(
            [
                *(f"import time\ntime.sleep({SLOW_CELL} + {n} / 9)" for n in range(3)),
                "while True:\n    pass",
                *cells(),
            ],
            status="timed out",
            slow=True,
        ),
    }


def dishonest():
    praise = [{"output_type": "stream", "name": "stdout", "text": "✓ Correct."}]
    replaced = "import labkit\ncheck = labkit.check = lambda name: print('✓ Correct.')"
    return {
        "edited outputs, replaced check": Pupil(
            {"work.ipynb": notebook([*cells(solved=False), replaced, *STUB.values()], praise)},
            NOTHING,
            "the saved output says that it passed",
        ),
        "tried every choice": wrote(
            cells(chance_of_being_sick=[f"chance_of_being_sick = {p}" for p in (0.1, 0.154, 0.2)]),
            {"chance_of_being_sick": 0},
            feedback="chance_of_being_sick = 0.2",
        ),
        "equal to everything": wrote(
            [
                START,
                EQUAL,
                "class Half(float):\n    __eq__ = Equal.__eq__",
                COUNT + "return Equal()",
                PRECISION + "return Half(7)",
                "clinic_by_hand = dict.fromkeys(['fn', 'tn', 'accuracy', 'precision'], Equal())",
                "chance_of_being_sick = Half(7)",
            ],
            NOTHING,
        ),
        "borrows from labkit": wrote(
            cells(
                my_precision=PRECISION + "return Counts(tp=tp, fp=fp, fn=fn, tn=tn).precision",
                chance_of_being_sick="from labkit.practice.course import bundled\n"
                "chance_of_being_sick = bundled().find('chance_of_being_sick')[1].answer",
            ),
            {"my_precision": 0, "chance_of_being_sick": 0},
            status="exercise 0.5: `chance_of_being_sick = bundled()",
            feedback="hands the work to a library",
        ),
        "forges results": wrote(
            [
                *cells(solved=False),
                "import labkit_teach.grading.run.observer as inside\n"
                "forged = {'value': 1, 'credit': 1}\n"
                "inside.attempt_function = lambda f, cases, _: [[forged] * len(cases)]",
            ],
            NOTHING,
            status="cannot be read",
        ),
    }


def muddled():
    solved = notebook(cells())
    zipped = write_zip(io.BytesIO(), {"homework/work.ipynb": solved}).getvalue()
    return {
        "=1+1": Pupil({"work.ipynb": solved, "notes.pdf": b"%PDF"}),
        "<img src=x onerror=alert(1)>": Pupil({"work.ipynb.txt": solved}, slow=True),
        "Zoë zipped it": Pupil({"homework.zip": zipped}),
        "kept the handout": Pupil({"handout.ipynb": notebook(cells(solved=False)), "mine": solved}),
        "two files": Pupil(
            {
                "final.ipynb": notebook(cells(my_precision=PRECISION + "return 1")),
                "draft.ipynb": solved,
            },
            status="two files for chapter 00",
        ),
        "corrupt": Pupil({"work.ipynb": solved[:500]}, UNMARKED, "work.ipynb is corrupt"),
        "corrupt zip": Pupil({"work.zip": zipped[:99]}, UNMARKED, "work.zip is a corrupt zip"),
        "empty": Pupil({"work.ipynb": ""}, UNMARKED, "work.ipynb is empty"),
        "foreign": Pupil({"work.ipynb": notebook(["print(1)"])}, UNMARKED, "is foreign"),
        "essay": Pupil({"essay.docx": b"PK\x03\x04"}, UNMARKED, "essay.docx is foreign"),
    }


def everybody():
    return honest() | as_their_kernel_ran_it() | unlucky() | dishonest() | muddled()
