"""Every chapter, held to the same standard."""

import json
import os
import re
import subprocess
import sys

import pytest

from labkit.display.explorer import Explorer
from labkit.display.figure import Figure
from labkit.practice.asking.cards import Flashcards
from labkit.practice.asking.predictions import Prediction
from labkit.practice.asking.quizzes import Quiz
from labkit.practice.review.progress_table import Score
from labkit_teach.building import sources
from tests.chapters import COURSE, FINAL_CASE, NAMES, cells_of, notebook_of, shown_in, source_of
from tests.notebooks import workload

pytestmark = pytest.mark.parametrize("name", NAMES)


def committed_cells(name):
    return json.loads(notebook_of(name).read_bytes())["cells"]


def test_the_source_and_the_notebook_are_up_to_date(name):
    fresh = sources.read(COURSE.chapter(name))
    cells = sources.without_reveals(sources.read(COURSE.chapter(name))).cells
    committed = [(c["cell_type"], "".join(c["source"])) for c in committed_cells(name)]
    assert committed == [(c.cell_type, c.source) for c in cells], "Run `make notebooks`."
    assert source_of(name).read_text("utf-8") == sources.as_script(fresh), "Run `make notebooks`."


def test_every_cell_was_run(name):
    """nbval compares nothing in a cell that has no execution count."""
    counts = [c["execution_count"] for c in committed_cells(name) if c["cell_type"] == "code"]
    assert counts == list(range(1, len(counts) + 1))


def test_no_line_break_turns_part_of_a_sum_into_a_list(name):
    """Markdown reads a line that starts with a plus or a minus sign and a space as a bullet."""
    for cell in cells_of(name):
        if cell.is_prose:
            for paragraph in cell.prose.split("\n\n"):
                if not paragraph.startswith(("- ", "```")):
                    assert not re.search(r"\n *[-+*] ", paragraph), paragraph


@pytest.mark.house_rule
def test_it_has_the_shape_of_a_chapter(name):
    prose = "\n".join(cell.prose for cell in cells_of(name) if cell.is_prose)
    assert prose.startswith(f"# {int(name[:2])}. ")
    if name == FINAL_CASE:
        assert shown_in(name, Score)
        return
    assert prose.count("**Predict.**") == len(shown_in(name, Prediction)) >= 3
    for words in ["**Try**", "**Notice**", "## Common mistakes", "## Summary"]:
        assert words in prose
    for following in NAMES[NAMES.index(name) + 1 :][:1]:
        assert int(following[:2]) != int(name[:2]) + 1 or f"({following}.ipynb)" in prose
    assert len(shown_in(name, Figure)) >= 2
    assert all(shown_in(name, kind) for kind in (Explorer, Quiz, Flashcards, Score))
    assert all(figure.title and len(figure.alt) > 30 for figure in shown_in(name, Figure))


@pytest.mark.house_rule
def test_it_says_how_long_it_takes_and_where_to_stop(name):
    sittings = workload.sittings(name)
    opening = " ".join(cells_of(name)[0].prose.split())
    assert len(sittings) <= 3
    count = ["one sitting", "two sittings", "three sittings"][len(sittings) - 1]
    assert f"about {workload.stated_minutes(name)} minutes, in {count}" in opening
    assert all(20 <= minutes <= 35 for minutes in sittings)


@pytest.mark.house_rule
def test_it_ends_with_further_reading(name):
    (readings,) = (c.prose for c in cells_of(name) if c.prose.startswith("## Further reading"))
    assert len(re.findall(r"^- ", readings, re.MULTILINE)) in (2, 3)


def test_no_saved_text_holds_the_answer_to_a_prediction(name):
    """Outside its fold, that is."""
    saved = json.dumps(committed_cells(name), ensure_ascii=False)
    unfolded = re.sub(r"<details.*?</details>", "", saved)
    questions = len(COURSE.chapter(name).questions)
    assert saved.count("Settle on an answer") == len(shown_in(name, Prediction)) + questions
    for prediction in shown_in(name, Prediction):
        figures = [each for each in prediction.outcome.results if isinstance(each, Figure)]
        opening = prediction.reveal.explanation.partition("\n")[0]
        assert len(opening) > 20
        assert [text for text in [opening, *(f.title for f in figures)] if text in unfolded] == []


def test_it_reads_well_as_a_script_on_a_phone(name, tmp_path):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", source_of(name), "--reveal"],
        env=os.environ | {"TERMUX_VERSION": "emulated"},
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert done.returncode == 0, re.findall("Error at .*\n.*", done.stdout)
    too_long = [line for line in done.stdout.splitlines() if len(line) > 50]
    # A web address stays whole, on a line of its own, so that it can be opened.
    assert [line for line in too_long if not re.fullmatch(r" *\(https://\S+", line)] == []
    assert not re.search(
        r"\\[a-z]{2}|\$\$|np\.(float|int)\d|(?<!math\.)\bnan\b|object at 0x", done.stdout
    )
    assert not re.search(r"\| +(matplotlib|IPython|ipywidgets)\b|Warning:", done.stderr)
    if "np.unique(" not in source_of(name).read_text("utf-8"):  # which loads it
        assert not re.search(r"\| +numpy\.ma\b", done.stderr)
    assert re.search(rf"Chapter {name[:2]}: 0 of \d+ points", done.stdout)
