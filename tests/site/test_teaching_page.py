"""The teaching page, for the whole course and for a class's own site."""

import re

import markdown
import pytest

from labkit.practice.asking.reveals import reveals_of
from labkit_teach.site.assembling import assemble
from labkit_teach.site.choice import choose
from labkit_teach.site.own_files import files_to_publish
from labkit_teach.site.teaching_page import teaching_page
from tests.chapters import COURSE, NAMES
from tests.site.class_course import SECRET, append, make_course

OWN_SOURCE = """\
# %% [markdown]
# # 52. P(rain|cloud)
#
# The bus is about 5 minutes late. You will learn to:
#
# * read a [ROC curve](04_roc_by_hand.ipynb), and
#   [a matrix](00_confusion_matrix.ipynb);
# * avoid [these mistakes](#common-mistakes).
#
# Allow 45
# minutes.

# %% tags=["setup"]

# %% [markdown]
# ## Common Mistakes
#
# - Leaving the umbrella at home.
#
# ## Summary
#
# - It rains.
"""


@pytest.fixture(scope="module")
def page():
    return teaching_page(COURSE)


def class_page(tmp_path, chapters):
    mine = make_course(tmp_path / "mine")
    append(mine / "exercises/ch52_rain.py", "")
    (mine / "src/52_rain.py").write_text(OWN_SOURCE, "utf-8")
    choice = choose(mine, chapters)
    own_files = files_to_publish(choice.own_course, choice.own)
    return teaching_page(assemble(choice, own_files, tmp_path / "assembled"))


def section(page, heading):
    return page.split(f"\n## {heading}")[1].split("\n## ")[0]


def weeks(page, count):
    """The chapters' numbers and the minutes, for each week of the plan of this length."""
    rows = re.findall(r"^\| \d+ \|(.*)\| (\d+) \|$", section(page, f"A plan for {count} "), re.M)
    return [(chapters_linked(links), int(minutes)) for links, minutes in rows]


def chapters_linked(text):
    return [int(number) for number in re.findall(r"\(#chapter-(\d+)\)", text)]


def test_four_weeks_teach_the_core_and_eight_teach_all_but_the_electives(page):
    assert [number for numbers, _ in weeks(page, 4) for number in numbers] == list(range(6))
    assert [number for numbers, _ in weeks(page, 8) for number in numbers] == list(range(15))
    assert [len(weeks(page, 4)), len(weeks(page, 8))] == [4, 8]
    assert {len(numbers) for numbers, _ in weeks(page, 4) + weeks(page, 8)} == {1, 2}
    left_out = section(page, "A plan for 8").partition("leaves out")[2]
    assert chapters_linked(left_out) == [15, 16]


@pytest.mark.parametrize("name", NAMES)
def test_each_chapter_has_its_time_objectives_mistakes_and_predictions(page, name):
    chapter = COURSE.chapter(name)
    source = chapter.source.read_text("utf-8")
    notes = section(page, f"{int(chapter.number)}. ")
    assert re.search(r"about \d+ minutes", source).group() in notes
    assert "**Objectives**\n\n" + re.search(r"^# (- .*)", source, re.M)[1] in notes
    mistakes = source.partition("## Common mistakes")[2].partition("\n# ## ")[0]
    assert re.findall(r"^(- \*\*.*)", notes, re.M) == re.findall(r"^# (- .*)", mistakes, re.M)
    assert re.findall(r"#present=(\w+)", notes) == ["start", *reveals_of(chapter)]
    for first_words in re.findall(r"\*\*Predict\.\*\* (.*)", source):
        assert first_words in notes


def test_no_answer_is_given_away(page):
    words = " ".join(page.split())
    for chapter in COURSE.chapters():
        secrets = [reveal.explanation for reveal in reveals_of(chapter).values()]
        for exercise in chapter.exercises:
            secrets += [exercise.working, exercise.solved(), *exercise.hints]
            secrets += [mistake.message for mistake in exercise.mistakes]
        for secret in secrets:
            assert " ".join(secret.split()) not in words
    assert "[x]" not in page and "wrongly blamed" not in page  # a mistake in the final case


def test_a_class_s_page_has_only_its_own_site_s_chapters(tmp_path):
    page = class_page(tmp_path, "04,50,52")
    assert re.findall(r"^## (A plan.*|\d+)", page, re.M) == ["A plan for 3 weeks", "4", "50", "52"]
    assert weeks(page, 3)[2] == ([52], 45)
    linked = set(re.findall(r"\]\(([^)#]+)", page))
    assert linked == {"04_roc_by_hand.md", "50_frost.md", "52_rain.md", "guides/grading.md"}
    assert SECRET not in page and "leaves out" not in page
    assert ">52. P(rain&#124;cloud)</a></td>" in markdown.markdown(page, extensions=["tables"])

    rain = section(page, "52. ")
    assert "[ROC curve](04_roc_by_hand.md), and\n  a matrix (not on this site);" in rain
    assert "(52_rain.md#common-mistakes)" in rain
    assert "umbrella" in rain and "It rains" not in rain and "Predictions" not in rain

    frost = section(page, "50. ")
    assert "What share of the frosts does it miss?" in frost and "**C** A third" in frost
    assert "does not give its time" in frost and "Likeliest mistakes" not in frost


def test_a_plan_never_leaves_out_the_instructor_s_own_chapter(tmp_path):
    page = class_page(tmp_path, "bundled,52")
    assert [number for numbers, _ in weeks(page, 4) for number in numbers] == [*range(6), 52]
    assert weeks(page, 8)[-1][0][-1] == 52
