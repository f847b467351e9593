"""Nobody should do better than chance in the quizzes by looking only at the form of the options."""

import pytest

from labkit.practice.definitions import Option, Question
from tests.chapters import NAMES
from tests.practice.guessing_rules import RULES, questions_of, result_of

# If the right options were chosen at random, a rule would lead by more about one time in 40.
LARGEST_LEAD = 2  # in standard errors


def rules_that_beat_chance(questions):
    results = {name: result_of(rule, questions) for name, rule in RULES.items()}
    return {name: result for name, result in results.items() if result.lead > LARGEST_LEAD}


def question(right, *wrong):
    return Question("?", Option(right, ""), [Option(text, "") for text in wrong], [0, 1, 2, 3])


def test_no_rule_of_form_beats_chance_over_the_course():
    assert rules_that_beat_chance(questions_of(NAMES)) == {}


@pytest.mark.parametrize(
    ("rule", "options"),
    [
        ("pick what is longest", ["It gets far higher", "It falls", "It stays", "It is 0"]),
        ("pick what is shortest", ["Up", "Down", "Left", "Right"]),
        ("avoid what is longest or shortest", ["Down", "Up", "Left", "To the right"]),
        ("pick what is option a", ["1", "2", "3", "4"]),
        ("pick what gives a reason", ["A, as it is cheap", "B", "C", "As before"]),
        ("avoid what gives a reason", ["A", "B, because it wins", "C: it is cheap", "D"]),
        ("pick what hedges", ["It may rise", "It falls", "It stays", "It is 0"]),
        ("avoid what is absolute", ["It rises", "It never falls", "It always stays", "It is 0"]),
    ],
)
def test_a_quiz_that_gives_its_answers_away_is_caught(rule, options):
    assert rule in rules_that_beat_chance([question(*options)] * 8)


def test_the_result_of_a_rule_that_leaves_two_of_four_options():
    # Each question earns 1/2 or 0, and by chance either is as likely: a standard error of 1/4.
    questions = [question("Down", "Up", "Left", "To the right")] * 16
    result = result_of(RULES["avoid what is longest or shortest"], questions)
    assert (result.right, result.by_chance, result.standard_error, result.lead) == (8, 4, 1, 4)
