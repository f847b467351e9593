import pytest

from labkit_teach.grading.collect.code_cells import CodeCell
from labkit_teach.grading.collect.statements import inputs_of, needed, split


def statements(*sources):
    return split([CodeCell(source) for source in sources])


@pytest.mark.parametrize(
    "fault",
    [
        "print(1",
        "def broken()\n    pass",
        'x = """open',
        "x = [\n1,,\n2]",
        "print 'x'",
        "\0",
        "@",
    ],
)
def test_a_syntax_error_spares_its_neighbours(fault):
    found = statements(f"a = [\n1,\n]\n{fault}\n@wrap\ndef b():\n\n# note\n    return 2")
    sound = [statement.source for statement in found if not statement.syntax_error]
    assert sound == ["a = [1]", "@wrap\ndef b():\n    return 2"]
    assert len(found) > len(sound)


def test_a_percent_sign_is_not_always_a_magic():
    found = statements("%pip install x\nif a:\n    b = (7\n% 4)\nelse:\n    !ls")
    assert len(found) == 2
    assert "b = 7 % 4" in found[1].source


def test_a_cell_that_is_indented_throughout_runs():
    assert [s.source for s in statements("  a = 1\n  b = 2")] == ["a = 1", "b = 2"]


def test_only_a_stub_that_would_undo_an_answer_is_dropped():
    found = statements("a = ...", "a = 1", "a =  ...  # a copy")
    assert [statement.source for statement in found] == ["a = ...", "a = 1"]


def test_what_an_answer_needs_is_followed_through_helpers_and_changes():
    found = statements(
        "rows = []\nrows.append(1)\nprint(rows)\nb = 2\ndef f(): return rows\na = f()"
    )
    assert [found.index(s) for s in found if s in needed(found, ["a"])] == [0, 1, 4, 5]


@pytest.mark.parametrize(
    "cell",
    [
        " def f():\n    return 1\n\nf()",
        "%%capture\n%%time\ndef f():\n    return 1\nf()",
        ">>> def f():\n...     return 1\n>>> f()",
    ],
)
def test_a_cell_is_read_as_ipython_reads_it(cell):
    assert [s.source for s in statements(cell)] == ["def f():\n    return 1", "f()"]


def test_a_functions_own_variables_need_nothing():
    found = statements("while True:\n    i = 1", "def f():\n    for i in [1]:\n        return i")
    assert needed(found, ["f"]) == {found[1]}


def test_a_name_that_a_cell_sets_for_itself_needs_no_other_cell():
    found = statements("tp = draw()\nfp = 3", "tp = 40\nrate = tp / fp", "fp += 1")
    assert [s.source for s in inputs_of(found, "rate")] == [
        "fp = 3",
        "tp = 40",
        "rate = tp / fp",
        "fp += 1",
    ]


@pytest.mark.parametrize(
    ("code", "updates"),
    [
        ("n += 1", {"n"}),
        ("n = n / total", {"n"}),
        ("for row in rows:\n    seen.append(row)", {"seen"}),
        ("n = total / 2", set()),
        ("def f(n):\n    n += 1", set()),
    ],
)
def test_what_a_second_run_would_change_again(code, updates):
    assert statements(code)[0].updates == updates
