"""Code in a page: which variables a cell sees, and what it shows."""

import pytest

from labkit.page.capture import MOST_CHARACTERS
from labkit.page.workspace import Workspace


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Workspace()


def test_a_cell_sees_the_cells_above_it_and_not_those_below(workspace):
    cells = ["x = 1", "x", "x = 2\ny = 3", "x + y"]
    assert workspace.run(cells[3], cells[:3]).value == 5
    assert workspace.run(cells[1], cells[:1]).value == 1
    assert "NameError" in workspace.run("y", cells[:1]).error


def test_a_cell_above_runs_once_and_again_only_after_a_change(workspace):
    above = ["runs = []", "x = 1", "runs.append(x)"]
    workspace.run("0", above)
    assert workspace.run("runs", above).value == [1]
    assert workspace.run("runs", ["runs = []", "x = 7", "runs.append(x)"]).value == [1, 7]


def test_a_function_sees_a_variable_that_a_later_cell_sets(workspace):
    assert workspace.run("double()", ["def double():\n    return 2 * x", "x = 4"]).value == 8


def test_a_figure_above_is_not_drawn_but_the_rest_of_its_cell_runs(workspace):
    above = ["from labkit.views import roc", "é = 5; roc.no_such_figure()"]
    assert workspace.run("é", above).value == 5
    assert [result.error for result in workspace.results] == ["", "", ""]


def test_printed_text_and_views_keep_their_order_and_stay_text(workspace):
    code = 'from labkit import hint\nprint("<b>one")\nhint("0.1")\nprint("three")'
    html = workspace.run(code, []).html
    assert html.index("&lt;b&gt;one") < html.index("Hint 1 of") < html.index("three")


def test_endless_printing_is_cut_short(workspace):
    html = workspace.run('for _ in range(100_000):\n    print("x" * 100)', []).html
    assert MOST_CHARACTERS < len(html) < MOST_CHARACTERS + 200 and "Only the first" in html


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("x = 1\nif x\n    pass", "cannot read line 2"),
        ("x = [1]\nx[3]", "stopped at line 2"),
        ("x = [1]\nx[3]", "Positions run from 0"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_an_error_names_its_line(workspace, code, words):
    assert words in workspace.run(code, []).error


def test_a_failure_higher_up_is_mentioned_only_if_this_cell_fails(workspace):
    assert workspace.run("1", ["x = 1 / 0"]).error == ""
    assert "higher on this page" in workspace.run("x", ["x = 1 / 0"]).error


def test_a_file_is_offered_by_the_cell_that_wrote_it_on_a_second_run_too(workspace):
    code = 'import pathlib\nif not (file := pathlib.Path("a.csv")).exists():\n    file.touch()'
    assert workspace.run("1", [code]).files == []
    assert workspace.run(code, []).files == ["a.csv"]
