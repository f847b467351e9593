import random
from html import unescape

import pytest

from labkit.practice.definitions import Function
from labkit_teach.building import editions, sources
from labkit_teach.grading.collect import statements
from labkit_teach.grading.collect.candidates import UNTOUCHED
from labkit_teach.grading.collect.code_cells import CodeCell
from labkit_teach.grading.collect.entries import walk
from labkit_teach.grading.collect.reading import read_cells
from labkit_teach.grading.limits import Limits
from labkit_teach.grading.mark.functions import hidden_cases, public_cases
from tests.chapters import COURSE
from tests.grading.work import (
    CHAPTER,
    POINTS,
    ROOT,
    START,
    cells,
    grade,
    grade_one,
    notebook,
    script,
    write,
)
from tests.sizes import size

PRECISION = COURSE.find("my_precision")[1]


def test_hidden_cases_follow_the_seed_and_are_never_those_of_check():
    assert hidden_cases(PRECISION, "0") != PRECISION.cases()
    assert hidden_cases(PRECISION, "0") != hidden_cases(PRECISION, "1")
    hidden_cases.cache_clear()
    assert hidden_cases(PRECISION, "1") == PRECISION.cases("hidden 1")


@pytest.mark.parametrize("name", COURSE.chapter_names())
def test_feedback_has_no_hidden_case_to_quote(name):
    for exercise in COURSE.chapter(name).exercises:
        if isinstance(exercise, Function):
            quotable = public_cases(exercise, "0")[len(exercise.examples) :]
            assert not [case for case in quotable if case in hidden_cases(exercise, "0")]


def test_work_that_echoes_all_it_has_seen_reveals_no_hidden_case(tmp_path):
    hidden = [case for case in hidden_cases(PRECISION, "7") if case not in PRECISION.cases()]
    spy = f"""seen = []
def my_precision(*case):
    if case in {hidden}:
        seen.append("SECRET")
    raise ValueError(f"echo {{seen}}")
def normalise_rows(matrix):
    return f"echo {{seen}}"
"""
    _, page = grade_one(tmp_path, [START, spy], "--seed", 7)
    assert page.count("echo []") == 2
    assert "SECRET" not in page.replace("seen.append(&quot;SECRET&quot;)", "")


def test_answers_learnt_from_check_do_not_pass_the_hidden_cases(tmp_path):
    table = {case: PRECISION.reference(*case) for case in PRECISION.cases()}
    row, page = grade_one(tmp_path, [START, f"my_precision = lambda *case: {table}.get(case, 0.0)"])
    assert float(row["my_precision"]) < PRECISION.points / 2
    assert "expected:" not in page


def test_feedback_is_what_check_says_with_student_text_escaped(tmp_path):
    recall = "def my_precision(tp, fp, fn, tn):\n    return tp / (tp + fn)"
    markup = "def normalise_rows(m):\n    raise ValueError('\\n```\\n<script>1</script>\\ud800')"
    _, page = grade_one(tmp_path, [START, recall, markup, "raise OSError('<script>2</script>')"])
    assert PRECISION.mistakes[0].message in unescape(page)
    assert "my_precision(tp=" in page
    assert "<script" not in page
    assert page.count("&lt;script&gt;") >= 2


def test_chance_gives_the_same_mark_each_time(tmp_path):
    guess = """import random, numpy
def my_precision(tp, fp, fn, tn):
    luck = random.random() + numpy.random.rand() + hash(str(tp)) % 100 / 100
    return tp / (tp + fp or 1) + luck * (luck > 1.8)"""
    first, second = (grade_one(tmp_path / name, [START, guess], "--seed", 0) for name in "ab")
    assert first[0] == second[0]
    assert 0 < float(first[0]["my_precision"]) < PRECISION.points


@pytest.mark.slow
def test_every_edition_is_read(tmp_path):
    name = CHAPTER.name
    colab, termux, local = (
        editions.profile_parameters(COURSE, p) for p in ("colab", "termux", "local")
    )
    solved = editions.for_colab(
        COURSE.chapter(name), colab, None, solved=True
    ) | editions.solutions(COURSE.chapter(name), local)
    files = {f"solved {path.parent.name}.ipynb": text for path, text in solved.items()}
    for path, text in editions.for_termux(COURSE.chapter(name), termux).items():
        files[f"blank termux {path.suffix[1:]}{path.suffix}"] = text
    files["solved termux.py"] = sources.as_script(sources.read(COURSE.chapter(name), solved=True))
    rows = grade(write(tmp_path / "in", files), tmp_path / "out")
    full = str(sum(POINTS.values()))
    assert [row["total"] for row in rows.values()] == ["0", "0", full, full, full]
    assert [row["status"] for row in rows.values()] == [UNTOUCHED] * 2 + ["ok"] * 3


def blank_and_solved(name):
    chapter = COURSE.chapter(name)
    return {
        "blank-notebook.ipynb": (ROOT / "notebooks" / f"{name}.ipynb").read_bytes(),
        "blank-script.py": (ROOT / "notebooks" / "src" / f"{name}.py").read_bytes(),
        "solved-notebook.ipynb": notebook(cells(chapter)),
        "solved-script.py": script(cells(chapter)),
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", COURSE.chapter_names())
def test_a_notebook_and_its_script_give_the_grader_the_same_statements(tmp_path, name):
    code = {}
    for entry in walk(write(tmp_path, blank_and_solved(name))):
        found = statements.split(read_cells(entry, Limits()))
        code[entry.name] = [statement.source for statement in found]
    assert code["blank-notebook.ipynb"] == code["blank-script.py"]
    assert code["solved-notebook.ipynb"] == code["solved-script.py"]
    assert code["blank-script.py"] != code["solved-script.py"]


@pytest.mark.slow
@pytest.mark.parametrize("name", COURSE.chapter_names())
def test_a_chapter_earns_nothing_as_committed_and_everything_solved(tmp_path, name):
    """The small run takes one file of each pair, since the two hold the same statements."""
    chapter, files = COURSE.chapter(name), blank_and_solved(name)
    picked = size(small=["blank-notebook.ipynb", "solved-script.py"], full=list(files))
    each = len(picked) // 2
    rows = grade(write(tmp_path / "in", {file: files[file] for file in picked}), tmp_path / "out")
    full = str(sum(exercise.points for exercise in chapter.exercises))
    assert [row["total"] for row in rows.values()] == ["0"] * each + [full] * each
    assert {row["possible"] for row in rows.values()} == {full}
    assert [row["status"] for row in rows.values()] == [UNTOUCHED] * each + ["ok"] * each
    for page in (tmp_path / "out" / "feedback").iterdir():
        text = page.read_text(encoding="utf-8")
        assert "Errors in your cells" not in text
        assert text.count("Not attempted") == (
            len(chapter.exercises) if "blank" in page.name else 0
        )


@pytest.mark.slow
def test_wrong_work_from_an_untidy_kernel_raises_no_doubt(tmp_path):
    """Each wrong answer reuses the lesson's own names, and the cells were run in a random order."""
    files = {}
    for chapter in COURSE.chapters():
        lesson = statements.split(CodeCell(source) for source in cells(chapter, solved=False))
        values = {name for each in lesson if " = " in each.source for name in each.writes}
        values.discard("_")  # a loop's unused counter; an answer that reads `_` is rightly doubted
        names = sorted(values - {exercise.name for exercise in chapter.exercises})
        working = f"def wrong():\n    return -7\n{' = '.join(names)} = wrong()\n"
        answers = {}
        for exercise in chapter.exercises:
            if isinstance(exercise, Function):
                answers[exercise.name] = f"def {exercise.name}(*case):\n    return -7"
            else:
                answers[exercise.name] = []
                working += exercise.stub().replace("...", f"min({', '.join(names)})") + "\n"
        sources = [*cells(chapter, **answers), working]
        numbers = random.Random(chapter.name).sample(range(1, 500), len(sources))
        files[f"student {chapter.number}.ipynb"] = notebook(sources, run_numbers=numbers)
    rows = grade(write(tmp_path / "in", files), tmp_path / "out", "--layout", "students")
    assert len(rows) == len(files)
    assert {name: row["status"] for name, row in rows.items() if row["status"] != "ok"} == {}
