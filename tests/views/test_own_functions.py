"""Saving a learner's functions gives a file that works alone."""

import runpy

import pytest

from labkit.views.own_functions import save_functions

NOTEBOOK = '''
import numpy as np
from math import sqrt as root
from numpy.typing import ArrayLike

LIMIT = float("inf")
data = np.arange(3)
mean = "only the name of a method below"

def helper(values):
    return np.array(values).mean()

def tool(values: ArrayLike, power=LIMIT):
    return [root(helper(values)) for _ in range(2)], power

def stub():
    """Not answered."""
    return ...

def leaning():
    return data.sum()
'''


@pytest.fixture
def notebook(tmp_path):
    (tmp_path / "notebook.py").write_text(NOTEBOOK)
    variables = {"__name__": "__main__"}
    exec(compile(NOTEBOOK, tmp_path / "notebook.py", "exec"), variables)
    return variables


def said(note):
    return " ".join(note.text(200).split())


def test_the_file_has_the_helpers_imports_and_constants(notebook, tmp_path):
    file = tmp_path / "mine.py"
    note = save_functions(file, [notebook["tool"], notebook["stub"]])
    saved = runpy.run_path(file)
    assert saved["tool"]([3, 5]) == ([2, 2], float("inf"))
    assert {"stub", "mean", "data"}.isdisjoint(saved)
    assert "Not written yet: `stub`" in said(note)


def test_with_nothing_written_there_is_no_file(notebook, tmp_path):
    assert "Nothing is saved" in said(save_functions(tmp_path / "mine.py", [notebook["stub"]]))
    assert not (tmp_path / "mine.py").exists()


def test_a_variable_that_cannot_be_saved_is_named(notebook, tmp_path):
    assert "lacks `data`" in said(save_functions(tmp_path / "mine.py", [notebook["leaning"]]))


def test_its_own_file_is_replaced_until_the_learner_edits_it(notebook, tmp_path):
    file = tmp_path / "mine.py"
    save_functions(file, [notebook["helper"]])
    save_functions(file, [notebook["tool"]])
    assert "def tool" in file.read_text()
    edited = file.read_text() + "# my note\n"
    file.write_text(edited)
    assert "left alone" in said(save_functions(file, [notebook["helper"]]))
    assert file.read_text() == edited


def test_a_name_in_quotes_is_refused(tmp_path):
    with pytest.raises(TypeError, match="no quotes"):
        save_functions(tmp_path / "mine.py", ["tool"])
