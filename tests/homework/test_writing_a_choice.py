"""A choice counts however it is written, in the handout's `check` and in the marking alike."""

import re
from dataclasses import replace

import pytest

from labkit import handout
from labkit.practice.checking.evaluating import evaluate
from labkit.practice.definitions import Option, Question
from labkit_teach.homework.assignment import Item
from labkit_teach.homework.exercise_faults import faults_of
from labkit_teach.homework.quiz_problems import question_as_problem
from tests.chapters import COURSE
from tests.homework.students import Week, labkit

PLAIN = [
    *["{L}", "{l}", "{L})", "({L})", "[{l}]", "{l}.", " {L} ) ", "**{L})**", "'{L}'", "{L}:"],
    *["Option {L}", "option ({l})", "answer: {L}", "The answer is {L}.", "I choose {L}"],
    *["{words}", "{words}.", "answer: {words}", "{L}) {words}", "({l}) {words}", "{L}. {words}"],
    *["{L} - {words}", "{L} {words}", "- **{L})** {words}", "Option {L}: {words}", "{words} ({L})"],
]
AMBIGUOUS = [
    *["{L}) {other_words}", "{other}) {words}", "{words} ({other})", "{words} or {other_words}"],
    *["{L}{other}", "{L}, {other}", "{L} or {other}", "{L}) {other})", "{L}/{other}", "not {L}"],
    *["({L}) ({other})", "{L}) {words} {other}) {other_words}", "Option", "()", "Z", "Option 2"],
]
# Their options are sentences, numbers, and words that begin with "A" or "B".
QUESTIONS = ["question_4_1", "question_0_1", "question_4_4"]


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    folder = tmp_path_factory.mktemp("choices") / "w"
    assert labkit(f"assign --question 4.1,0.1,4.4 --name w --out {folder}") == 0
    return Week(folder)


@pytest.mark.parametrize("name", QUESTIONS)
@pytest.mark.parametrize("student", ["alee", "bng", "cwu"])
def test_a_plain_choice_counts_and_an_ambiguous_one_does_not(week, monkeypatch, name, student):
    monkeypatch.setattr(handout, "_contents", lambda: {"name": week.name})
    monkeypatch.setattr(handout._WORK, "variables", {"student": student})
    problem = week.homework.dealt_to(student).exercises[QUESTIONS.index(name)]
    shown = dict(re.findall(r"\*\*([A-D])\)\*\* (.*?)(?= - \*\*|$)", week.prompt(student, name)))
    right = week.right_answer(student, name)[-2].upper()
    assert len(shown) == 4

    def outcome(answer):
        verdict = evaluate(problem, answer)
        form = handout.check_form(week.items[name], answer)
        return form.state, verdict.credit, [mistake.name for mistake in verdict.mistakes]

    for letter, words in shown.items():
        expected = ("filled in", 1, []) if letter == right else ("filled in", 0, [words])
        plain = [way.format(L=letter, l=letter.lower(), words=words) for way in PLAIN]
        for answer in [*plain, [letter], (f"{letter})",), {letter}, words.upper()]:
            assert outcome(answer) == expected, answer
        for other in shown.keys() - {letter}:
            fields = {"L": letter, "words": words, "other": other, "other_words": shown[other]}
            for answer in [*(way.format(**fields) for way in AMBIGUOUS), [letter, other], []]:
                assert outcome(answer) == ("to mend", 0, ["not one of the choices"]), answer


LONG = "It depends " + "on this and on that, " * 12


@pytest.mark.parametrize(
    ("options", "answer", "is_right"),
    [
        (["1", "-1", "10"], 1, True),
        (["1", "-1", "10"], "-1", False),
        (["10", "1", "0"], "A) 1", False),
        (["0.50", "0.05", "5"], 0.5, True),
        (["0.5", "5", "1"], ".5", True),
        (["5", "0.5", "1"], ".5", False),
        (["B", "A", "Both"], "A", True),  # a letter alone is always a letter
        (["B", "A", "Both"], "B", False),
        (["B", "A", "Both"], "A) B", True),
        (["B's is `nan`", "No", "Yes"], "B’s is nan", True),
        (["It stays where it was", "It sinks", "It rises"], "A) It stays", True),
        (["It stays where it was", "It sinks", "It rises"], "A, because order is kept", True),
        (["It stays where it was", "It sinks", "It rises"], "A, because it sinks", False),
        (["It stays where it was", "It sinks", "It rises"], "A, because of order. Or C", False),
        (["Neither", "A, because it is larger", "Both"], "A, because of its size", False),
        ([LONG, "No", "Yes"], f"A) {LONG}", True),
        ([LONG, "No", "Yes"], LONG, True),
    ],
)
def test_options_that_are_easy_to_confuse(options, answer, is_right):
    """The first option is the right one, and has the letter A."""
    right, *wrong = [Option(words, "Why.") for words in options]
    item = Item("question_50_1", "50_mine", 1, question=1, order=[0, 1, 2])
    problem = question_as_problem(item, Question("Which?", right, wrong))
    assert bool(evaluate(problem, answer)) is is_right


def test_words_that_begin_with_their_own_letter_may_not_be_given_another():
    right, *wrong = [Option(words, "Why.") for words in ("B, because of a gap", "No", "Yes")]
    item = Item("question_50_1", "50_mine", 1, question=1, order=[1, 0, 2])
    problem = question_as_problem(item, Question("Which?", right, wrong))
    assert evaluate(problem, "B, because of a gap (B)")
    assert not evaluate(problem, "B, because of a gap (A)")


@pytest.mark.parametrize(
    ("name", "part", "right", "wrong"),
    [
        (
            "four_scanners",
            "dominated",
            ["Y)", "(y)", "Y.", ["Y"], "Option Y", "answer: Y", "Scanner Y"],
            ["(X)", "X or Y", "X Y", "not Y", "except Y", ["X", "Y"]],
        ),
        ("three_sets", "model", ["Model C", "model c."], ["Model B", "B and C"]),
        ("fraud_desk", "larger_j", ["loose.", ["loose"], "'loose'"], ["not loose", "strict/loose"]),
        ("gap_or_luck", "beyond_chance", ["Yes.", [True], "answer: true"], ["No.", [True, False]]),
    ],
)
def test_the_choices_of_an_ordinary_problem(name, part, right, wrong):
    _, problem = COURSE.find(name)
    accepted = [each for each in right + wrong if evaluate(problem, problem.parts() | {part: each})]
    assert accepted == right


@pytest.mark.parametrize(
    ("other", "are_confused"), [("Plan Y", True), ("Y*", False), ("Y'", False)]
)
def test_an_author_is_told_of_two_choices_that_read_as_one(other, are_confused):
    _, problem = COURSE.find("four_scanners")
    changed = replace(problem, choices={"dominated": [*"WXYZ", other]}, draw=None)
    assert any("would also count as" in fault for fault in faults_of(changed, 0)) is are_confused
