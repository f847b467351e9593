"""Four weeks of a class whose true marks are known."""

import csv
import itertools
from random import Random

import pytest

from tests.grading.work import grade, write, write_zip
from tests.homework.students import Week, labkit
from tests.sizes import size

STUDENTS = size(small=10, full=120)
WEEKS = {
    "w1": "--exercise 0.1,0.3=4,0.5 --question 0.1,0.2",
    "w2": "--exercise 1.2,2.3,3.2 --question 2.1=2 --check form",
    "w3": "--exercise 4.3,4.5,5.4 --chapter 50",
    "w4": "--exercise 7.2,9.4,10.4,8.2",
}
WRONG = {True: "def {}(*arguments):\n    return -7", False: "{} = -7"}


def some_work(week, login, rng):
    """A handout with some answers blank or wrong, and the points that it earns."""
    answers = {}
    for name, item in week.items.items():
        if rng.random() < 0.25:
            answers[name] = rng.choice([None, WRONG["prompts" not in item].format(name)])
    earned = sum(points for name, points in week.points.items() if name not in answers)
    return week.work(login, rng.choice([login, f" {login.upper()}"]), **answers), earned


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
    grade(first, out, *options, "--late-penalty", 25)

    rulings = f"student,exercise,points,comment\n{overridden},total,2.5,Seen.\n{excused},late,,\n"
    write(out, {"adjustments.csv": rulings})
    later = hand_in(resubmits, week.work(resubmits), False) | hand_in(
        straggler, week.work(straggler), True
    )
    grade(write_zip(root / "later.zip", later), out, *options)
    rows = grade(first, out, *options)
    assert [name for name, row in rows.items() if "check " in row["status"]] == []
    full = sum(week.points.values())
    return truth | {resubmits: full, straggler: full * share, overridden: 2.5}


@pytest.mark.slow
def test_no_mark_differs(tmp_path):
    rng, logins = Random(4), [f"s{n:03}x" for n in range(STUDENTS)]
    assert labkit(f"course new {tmp_path}/mine") == 0
    truth = {}
    for name, picks in WEEKS.items():
        assert (
            labkit(f"assign {picks} --course {tmp_path}/mine --name {name} --out {tmp_path}/{name}")
            == 0
        )
        truth[name] = play_week(tmp_path, name, logins, rng)
    folders = " ".join(f"{tmp_path}/marks/{name}" for name in WEEKS)
    for _ in range(2):
        assert labkit(f"gradebook {folders} --out {tmp_path}/term.csv") == 0
    lines = [*csv.reader((tmp_path / "term.csv").open(encoding="utf-8-sig"))][1:]
    expected = {
        login: [
            *(f"{marks[login]:g}" if login in marks else "missing" for marks in truth.values()),
            f"{sum(marks.get(login, 0) for marks in truth.values()):g}",
        ]
        for login in logins
    }
    assert len(lines) == STUDENTS
    assert {line[1]: line[2:7] for line in lines} == expected
