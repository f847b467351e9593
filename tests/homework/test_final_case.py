"""An instructor assigns the final case, and students work from the handout alone."""

import re

import pytest

from labkit.samples.cases import case_file
from labkit_teach.homework.picking import MOST_VERSIONS
from tests.grading.work import grade, write
from tests.homework.students import Week, carried_by, labkit
from tests.homework.test_handout import run_script
from tests.practice.oracles import ch14 as oracle

# A whole answer in code, for a student whose fault is the prevalence.
IN_CODE = """from labkit import sweep, wilson_interval
from labkit.samples import cases
cells = np.loadtxt(cases.case_file({0}), dtype=str, delimiter=",", skiprows=3)
sick = np.strings.lower(np.strings.strip(cells[:, 5])) == "sick"
swept = sweep(sick, cells[:, 6].astype(float))
costs = (1 - {3}) * swept.counts.fpr * {1} + {3} * (1 - swept.counts.recall) * {2}
best = costs.argmin()
final_case = dict(fault="prevalence", threshold=swept.thresholds[best], cost=costs[best])
final_case["recall"] = wilson_interval(swept.counts.tp[best], sick.sum()).low"""


def assigned(folder, versions, options=""):
    command = f"assign --chapter 14 --name final --out {folder}/final {options}"
    assert labkit(command, versions) == 0
    return Week(folder / "final")


@pytest.fixture(scope="module")
def final(tmp_path_factory):
    """With all the versions, Bo is dealt a case whose fault is the prevalence."""
    return assigned(tmp_path_factory.mktemp("case"), MOST_VERSIONS, "--check form --solved key")


def number_for(week, student):
    return int(re.search(r"case_file\((\d+)\)", week.prompt(student, "final_case"))[1])


def in_code(number):
    return IN_CODE.format(number, *oracle.brief_of(number))


def naive(number):
    rows, prices = oracle.rows_of(number), oracle.brief_of(number)[:2]
    figures = oracle.figures(rows, *prices, rows.sick.mean())
    answer = {part: round(float(value), 3) for part, value in figures.items()}
    return f"final_case = {answer | {'fault': oracle.final_case(number)['fault']}}"


def test_each_student_has_their_own_file_and_the_marks_need_no_checking(final, tmp_path):
    numbers = {student: number_for(final, student) for student in ("bo", "ann", "cy")}
    assert len({*numbers.values()}) == 3
    files = {
        "bo.ipynb": final.work("bo", final_case=in_code(numbers["bo"])),
        "ann.ipynb": final.work("ann", final_case=naive(numbers["ann"])),
        "cy.ipynb": final.work("cy"),
        "di.ipynb": final.work("di", final_case=final.right_answer("cy", "final_case")),
        "key.ipynb": (final.toml.parent / "solved" / "key.ipynb").read_bytes(),
    }
    work = write(tmp_path / "in", files)
    first, second = (grade(work, tmp_path / out, "--assignment", final.toml) for out in "ab")
    assert first == second
    assert float(first.pop("di")["total"]) <= 4, "A classmate's answer does not fit."
    assert "others" not in (tmp_path / "a/summary.html").read_text("utf-8"), "It may be chance."
    marks = {student: (row["total"], row["status"]) for student, row in first.items()}
    assert marks == dict.fromkeys(["bo", "cy", "key"], ("8", "ok")) | {"ann": ("2", "ok")}
    assert "unrepaired file" in (tmp_path / "a/feedback/ann.html").read_text("utf-8")


def test_the_handout_writes_the_file_with_numpy_alone_and_carries_the_report(final, tmp_path):
    number = number_for(final, "bo")
    shown = run_script(final, tmp_path, "bo", "--check", final_case=in_code(number))
    assert "nothing is blank" in shown
    fresh = case_file(number, tmp_path / "bare")
    assert (tmp_path / fresh.name).read_bytes() == fresh.read_bytes()
    carried = carried_by(final.handout)
    assert "labkit/report/__init__.py" in carried
    assert not [name for name in carried if "ch14" in name]


def test_a_handout_that_diagnoses_says_the_same_of_a_right_case_and_a_wrong_one(tmp_path):
    week = assigned(tmp_path, versions=5)
    answers = [naive(number_for(week, "ann")), week.right_answer("ann", "final_case")]
    wrong, right = (run_script(week, tmp_path, "ann", "--check", final_case=a) for a in answers)
    assert wrong == right
    assert "Whether it is right is for the marking to say" in right
    assert not [name for name in carried_by(week.handout) if "ch14" in name]
