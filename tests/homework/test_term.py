"""Four weeks of a class whose true marks are known.

The second week has a written answer, the third is first graded on a wrong key, and each student's
worst week is dropped from the term.
"""

import csv
import itertools
from fractions import Fraction
from random import Random

import pytest

from labkit_teach.homework.written_questions import PLACEHOLDER
from tests.grading.work import grade, write, write_zip
from tests.homework.students import Week, labkit
from tests.homework.written_class import codes_on, fill, rows_of
from tests.sizes import size

STUDENTS = size(small=10, full=120)
WEEKS = {
    "w1": "--exercise 0.1,0.3=4,0.5 --question 0.1,0.2",
    "w2": "--exercise 1.2,2.3,3.2,why --question 2.1=2 --check form",
    "w3": "--exercise 4.3,4.5,5.4 --chapter 50",
    "w4": "--exercise 7.2,9.4,10.4,8.2",
}
WRONG = {True: "def {}(*arguments):\n    return -7", False: "{} = -7"}
WEIGHTS = {"w1": 1, "w2": 1, "w3": 1, "w4": 2}
WRITTEN_POINTS = 3
WRITTEN_CHAPTER = """
from labkit.practice.definitions import Written

RUBRIC = {"Weighs the two errors": 2, "Gives a threshold": 1}
EXERCISES = [Written(name="why", title="a threshold", prompt="Why?", points=3, rubric=RUBRIC)]
"""
RIGHT_KEY, WRONG_KEY = "answer=40 *", "answer=4000 *"


def automatic_points(week):
    return {name: points for name, points in week.points.items() if name != "why"}


def possible_in(week):
    return sum(automatic_points(week).values()) + (WRITTEN_POINTS if week.name == "w2" else 0)


def change_key(root, old, new):
    file = root / "mine" / "exercises" / "ch50_frost.py"
    assert old in file.read_text("utf-8")
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def with_essay(work, points, rng):
    """An essay that says what it deserves, so that the marker needs no name to mark it."""
    return work.replace(PLACEHOLDER, f"This deserves {points} points, says {rng.random()}.")


def mark_essays(out):
    """Fill in every sheet, as a marker would."""
    deserved = {}
    for answer, code in codes_on(out / "written" / "why.html").items():
        deserved[code] = int(answer.split()[2])
    for sheet in (out / "written").glob("*.csv"):
        codes = [row[0] for row in rows_of(sheet)[1:] if row[0] in deserved]
        fill(sheet, {code: [min(deserved[code], 2), deserved[code] // 3, ""] for code in codes})


def some_work(week, login, rng):
    """A handout with some answers blank or wrong, and the points that it earns."""
    answers = {}
    for name in automatic_points(week):
        if rng.random() < 0.25:
            is_a_function = "prompts" not in week.items[name]
            answers[name] = rng.choice([None, WRONG[is_a_function].format(name)])
    earned = sum(points for name, points in automatic_points(week).items() if name not in answers)
    work = week.work(login, rng.choice([login, f" {login.upper()}"]), **answers)
    if PLACEHOLDER in work and rng.random() < 0.8:  # the others leave it blank
        points = rng.randint(0, WRITTEN_POINTS)
        return with_essay(work, points, rng), earned + points
    return work, earned


def perfect_work(week, login, rng):
    return with_essay(week.work(login), WRITTEN_POINTS, rng)


def play_week(root, name, logins, rng):
    """Each student's true mark, by login. The third week is on Moodle, and the rest on Canvas."""
    week, out, truth, files = Week(root / name), root / "marks" / name, {}, {}
    on_moodle, uploads = name == "w3", itertools.count(900)

    def known_as(login):
        number = logins.index(login) + 1
        return (f"Pupil {login}", 1000 - number) if on_moodle else (f"{login}pupil", number)

    def hand_in(login, work, late):
        who, number = known_as(login)
        if on_moodle:
            return {f"{who}_{number}_assignsubmission_file/work.ipynb": work}
        return {f"{who}_{'LATE_' * late}{number}_{next(uploads)}_work.ipynb": work}

    absent, resubmits, overridden, excused, straggler = rng.sample(logins, 5)
    share = 1 if on_moodle else 0.75
    for login in (login for login in logins if login not in (absent, straggler)):
        late = login == excused or rng.random() < 0.1
        work, earned = some_work(week, login, rng)
        files |= hand_in(login, work, late)
        truth[login] = earned * share if late and login != excused else earned
    if on_moodle:
        lines = [f"Participant {known_as(s)[1]},Pupil {s},{s}@example.org,,100.00" for s in logins]
        roster = ["Identifier,Full name,Email address,Grade,Maximum Grade", *lines]
    else:
        roster = [
            "Student,ID,SIS Login ID",
            *(f'"{s}, Pupil",{known_as(s)[1]},{s}' for s in logins),
        ]
    write(root, {"roster.csv": "\n".join(roster)})
    options = [
        "--assignment",
        week.toml,
        "--moodle" if on_moodle else "--canvas",
        root / "roster.csv",
    ]
    first = write_zip(root / "first.zip", files)
    if name == "w3":
        change_key(root, RIGHT_KEY, WRONG_KEY)
    rows = grade(first, out, *options, "--late-penalty", 25)
    if name == "w3":
        assert {row["frost_bill"] for row in rows.values()} == {"0"}
        change_key(root, WRONG_KEY, RIGHT_KEY)

    rulings = f"student,exercise,points,comment\n{overridden},total,2.5,Seen.\n{excused},late,,\n"
    write(out, {"adjustments.csv": rulings})
    later = hand_in(resubmits, perfect_work(week, resubmits, rng), False)
    later |= hand_in(straggler, perfect_work(week, straggler, rng), True)
    grade(write_zip(root / "later.zip", later), out, *options)
    if name == "w2":
        percents = {line["id"]: line["percent"] for line in term_of(root, ["w1", "w2"])}
        assert percents[straggler] == "in doubt" != percents[absent]
        mark_essays(out)
    rows = grade(first, out, *options)
    assert [name for name, row in rows.items() if "check " in row["status"]] == []
    full = possible_in(week)
    return truth | {resubmits: full, straggler: full * share, overridden: 2.5}


def term_of(root, weeks, options=""):
    folders = " ".join(f"{root}/marks/{name}" for name in weeks)
    assert labkit(f"gradebook {folders} --out {root}/term.csv {options}") == 0
    with (root / "term.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def best_percent(shares):
    """Try dropping each week in turn."""
    return max(
        100 * sum(WEIGHTS[name] * shares[name] for name in kept) / sum(map(WEIGHTS.get, kept))
        for kept in itertools.combinations(WEEKS, len(WEEKS) - 1)
    )


@pytest.mark.slow
def test_no_mark_differs(tmp_path):
    rng, logins = Random(4), [f"s{n:03}x" for n in range(STUDENTS)]
    assert labkit(f"course new {tmp_path}/mine") == 0
    write(tmp_path, {"mine/exercises/ch51_why.py": WRITTEN_CHAPTER})
    truth, possible = {}, {}
    for name, picks in WEEKS.items():
        assert (
            labkit(f"assign {picks} --course {tmp_path}/mine --name {name} --out {tmp_path}/{name}")
            == 0
        )
        truth[name] = play_week(tmp_path, name, logins, rng)
        possible[name] = possible_in(Week(tmp_path / name))
    for _ in range(2):
        lines = term_of(tmp_path, WEEKS, "--weight w4=2 --drop-lowest 1")
    expected = {
        login: [
            *(f"{marks[login]:g}" if login in marks else "missing" for marks in truth.values()),
            f"{sum(marks.get(login, 0) for marks in truth.values()):g}",
        ]
        for login in logins
    }
    assert len(lines) == STUDENTS
    assert {line["id"]: list(line.values())[2:7] for line in lines} == expected
    for line in lines:
        shares = {name: Fraction(truth[name].get(line["id"], 0)) / possible[name] for name in WEEKS}
        assert abs(Fraction(line["percent"]) - best_percent(shares)) <= Fraction(1, 200)
