"""After a key is mended, each letter still means the option that the student was shown."""

import re
import shutil
from html import unescape
from pathlib import Path

import pytest

from labkit.practice.checking.evaluating import evaluate
from labkit_teach.homework.homework import FILE, OWN, Homework
from labkit_teach.installation import copy_into
from tests.grading.work import grade, write
from tests.homework.students import Week, labkit

CHAPTER = """
from labkit.practice.definitions import Option, Problem, Question

def question(text, *options):
    right, *wrong = [Option(words, f"Why {{words}}.") for words in options]
    return Question(text, right, wrong)

QUESTIONS = [question(text, *{options!r}) for text in {texts!r}]
EXERCISES = [
    Problem(name="season", title="", prompt="When?", hints=[], working="", mistakes=[],
            also_right=[], answer={choices[0]!r}, choices={{"": {choices!r}}})
]
"""
RISES, FALLS, STAYS = "The macro recall rises", "The macro recall falls", "It stays at 0.5"
TEXTS = ["You lower the threshold. What happens?", "You raise the threshold. What happens?"]
ASSIGN = "assign --course mine --question 50.1 --exercise season --name w --out w"
NAME = "question_50_1"
STUDENTS = [f"s{number}" for number in range(12)]


def write_course(options=(FALLS, RISES, STAYS), texts=TEXTS, choices=("spring", "autumn")):
    """The first option is the right one, and so is the first choice."""
    shutil.rmtree("mine", ignore_errors=True)  # with Python's cache of the earlier file
    text = CHAPTER.format(options=options, texts=texts, choices=choices)
    write(Path(), {"mine/exercises/ch50_mine.py": text})


def make_version_1():
    text = Path("w/w.toml").read_text("utf-8").replace("version = 2", "version = 1")
    Path("w/w.toml").write_text(re.sub(r"(?m)^(asked|options|choices) = .*\n", "", text), "utf-8")


@pytest.fixture(scope="module")
def assigned(tmp_path_factory):
    root = tmp_path_factory.mktemp("mending")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        write_course()
        assert labkit(ASSIGN) == 0
    return root, Week(root / "w")


@pytest.fixture(autouse=True)
def week(assigned, tmp_path, monkeypatch):
    """The handout that students have."""
    root, week = assigned
    shutil.copytree(root, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return week


def letter_of(words, week, student):
    return re.search(rf"\*\*(\w)\)\*\* {words}", week.prompt(student, NAME))[1]


def assert_key_is(right, week, homework=None):
    homework = homework or Homework.read(Path("w/w.toml"))
    for student in STUDENTS:
        problem = homework.dealt_to(student).exercises[0]
        for words in (RISES, FALLS, STAYS):
            for answer in (letter_of(words, week, student), words):
                assert bool(evaluate(problem, answer)) is (words == right)


@pytest.mark.parametrize("is_version_1", [False, True])
@pytest.mark.parametrize(
    ("options", "right"),
    [
        ((RISES, FALLS, STAYS), RISES),
        ((FALLS, STAYS, RISES), FALLS),
        (("The macro recall riess.", STAYS, FALLS), RISES),
        ((FALLS, "Macro recall will rise", "It remains at 0.5"), FALLS),
    ],
    ids=["swapped", "reordered", "swapped with a typo", "wrong ones reworded"],
)
def test_letters_keep_their_meaning_with_or_without_assigning_again(
    week, options, right, is_version_1
):
    if is_version_1:
        make_version_1()
    write_course(options)
    assert_key_is(right, week)
    assert labkit(ASSIGN) == 0
    assert_key_is(right, week)
    assert all(words in Week(Path("w")).prompt("s0", NAME) for words in options)


def test_version_1_reads_either_handout_and_opens_with_none(week):
    make_version_1()
    write_course((RISES, FALLS, STAYS))
    Path("w/w.ipynb").write_text("not a handout")
    assert_key_is(RISES, week)
    Path("w/w.py").unlink()
    write_course()
    assert_key_is(FALLS, week)


def test_a_copy_for_gradescope_knows_what_version_1_showed(week):
    make_version_1()
    write_course((RISES, FALLS, STAYS))
    copy_into(Path("copy"), Homework.read(Path("w/w.toml")).exercise_files())
    assert_key_is(RISES, week, Homework.read(Path("copy", FILE), Path("copy", OWN)))


@pytest.mark.parametrize("is_version_1", [False, True])
@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"options": ("The macro recall never falls", RISES, STAYS)}, "Put the old words back"),
        ({"options": ("The micro recall falls", RISES, STAYS)}, "Put the old words back"),
        ({"options": (FALLS, RISES, "It stays at 0.6")}, "Put the old words back"),
        ({"options": (FALLS, RISES, "Nobody knows")}, "Put the old words back"),
        ({"options": (FALLS, RISES)}, "Put its options back"),
        ({"texts": TEXTS[::-1]}, "Put the question back in its place"),
        ({"texts": ["Is it so?"]}, "Put the question back in its place"),
        ({"choices": ("springtime", "autumn")}, "Put that choice back"),
    ],
)
def test_a_change_that_cannot_be_matched_is_refused(capsys, change, advice, is_version_1):
    if is_version_1:
        make_version_1()
    before = Path("w/w.toml").read_bytes()
    write_course(**change)
    for command in (ASSIGN, "grade w/w.py --assignment w/w.toml --out out"):
        assert labkit(command) == 2
        assert advice in capsys.readouterr().err
    assert Path("w/w.toml").read_bytes() == before


def test_the_instructor_can_say_that_new_words_mean_the_same(week):
    write_course(("Fewer are caught", RISES, STAYS))
    text = Path("w/w.toml").read_text("utf-8")
    Path("w/w.toml").write_text(text.replace(f'"{FALLS}"', f'"{FALLS}", "Fewer are caught"'))
    assert_key_is(FALLS, week)
    Path("w/w.toml").write_text(text.replace(f'["{FALLS}"]', '"Fewer are caught"'))
    with pytest.raises(ValueError, match="must be 3 lists of words"):
        Homework.read(Path("w/w.toml"))


def test_the_choices_of_a_problem_may_change_places():
    write_course(choices=("autumn", "spring"))
    season = Homework.read(Path("w/w.toml")).dealt_to("s0").exercises[1]
    assert [evaluate(season, choice).credit for choice in ("autumn", "spring")] == [1, 0]


def test_the_marks_and_the_page_follow_a_mended_key(week):
    answers = {"ann": f"Option {letter_of(RISES, week, 'ann')}", "bo": FALLS}
    for student, answer in answers.items():
        work = week.work(student, question_50_1=f"{NAME} = {answer!r}", season=None)
        write(Path(), {f"in/{student}.ipynb": work})
    write_course((RISES, FALLS, STAYS))
    rows = grade("in", Path("out"), "--assignment", "w/w.toml")
    assert [rows[student][NAME] for student in answers] == ["1", "0"]
    assert f'You chose "{FALLS}"' in unescape(Path("out/feedback/bo.html").read_text("utf-8"))


@pytest.mark.parametrize("folder", sorted(Path(__file__).parents[1].glob("released/*/every")))
def test_our_questions_deal_the_letters_of_the_stored_handouts(folder, tmp_path):
    """With the handout, options are matched by their words. Without it, by their places."""
    beside = Homework.read(folder / "every.toml")
    alone = Homework.read(Path(shutil.copy(folder / "every.toml", tmp_path)))
    questions = [index for index, item in enumerate(beside.assignment.items) if item.question]
    assert questions
    for index in questions:
        assert beside.assignment.items[index].options
        keys = [[each.answer for each in one.versions(index)] for one in (beside, alone)]
        assert keys[0] == keys[1]
