import numpy as np
import pytest

from labkit.display import palette
from labkit.display.charts import Bars, Grid, Line, Plot, Points, Tile, round_ticks, thinned
from labkit.display.controls import Slider
from labkit.display.explorer import Explorer, Running
from labkit.display.figure import Drawing, Figure
from labkit.display.prose import Note, to_text
from labkit.display.text import number
from labkit.views import table

NASTY = '<script>"$x^$'


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{2TP}{2TP + FP + FN}", "2TP / (2TP + FP + FN)"),
        (r"\frac{2}{\frac{1}{P} + \frac{1}{R}}", "2 / (1 / P + 1 / R)"),
        (r"F_\beta = \frac{(1 + \beta^2) P}{\sqrt{a b}}", "Fβ = ((1 + β²) P) / (√(a b))"),
        (r"\frac{c_{FP}}{c_{FP} + c_{FN}} \le 9{,}990", "c_FP / (c_FP + c_FN) ≤ 9,990"),
    ],
)
def test_a_formula_keeps_its_meaning_as_text(latex, text):
    assert to_text(f"$${latex}$$", 80).strip() == text


@pytest.mark.parametrize(
    ("value", "text"),
    [(np.int64(9990), "9,990"), (2 / 3, "0.667"), (-1e-9, "0.000"), (np.nan, "undefined")],
)
def test_numbers(value, text):
    assert number(value) == text


def test_a_wide_table_loses_nothing_on_a_phone():
    text = table({f"column {i}": [i + 0.5, i + 0.25] for i in range(12)}).text(50)
    assert max(map(len, text.splitlines())) <= 50
    assert all(f"{i}.250" in text for i in range(12))


def test_thinning_keeps_the_ends_and_the_corners():
    x = np.r_[np.linspace(0, 0.5, 10**5), np.linspace(0.5, 1, 10**5)]
    few = list(zip(*thinned(x, np.repeat([0, 1], 10**5)), strict=True))
    assert len(few) <= 400
    assert {(0, 0), (0.5, 0), (0.5, 1), (1, 1)} <= set(few)


def test_curves_that_coincide_all_show_in_text():
    x = np.linspace(0, 1, 200)
    lines = [Line(x, x, name, color) for name, color in zip("abc", palette.SERIES, strict=False)]
    canvas = Drawing(Plot(lines, xlabel="", ylabel="")).text(50).partition("└")[0]
    assert min(map(canvas.count, "•+x")) >= 10


def test_ticks_are_round():
    assert list(round_ticks((-1, 1)).values()) == ["-1", "-0.5", "0", "0.5", "1"]
    assert list(round_ticks((0, 2600)).values())[-2:] == ["2,000", "2,500"]


def test_text_stays_text_in_every_view():
    marks = [Line([0, 1], [0, 1], NASTY), Points([0.5], [0.5], NASTY, names=[NASTY])]
    charts = [
        Plot(marks, xlabel=NASTY, ylabel=NASTY, title=NASTY),
        Bars({NASTY: {NASTY: 0.5}}, xlabel=NASTY),
        Grid([[Tile(NASTY, NASTY)]], rows=[NASTY], columns=[NASTY], row_title=NASTY),
    ]
    figure = Figure(NASTY, NASTY, charts)
    for view in [figure, Note(NASTY), table({NASTY: [NASTY]}, title=NASTY)]:
        assert "<script" not in view.html()
        assert "&lt;script&gt;" in view.html()
    assert figure.png().startswith(b"\x89PNG")


def test_a_move_sends_only_what_changed_and_a_jump_draws_once():
    calls, changed = [], []

    def view(a, b):
        calls.append((a, b))
        return [Note(f"a is {a}"), Note(f"b is {b}")]

    controls = {"a": Slider("a", 0), "b": Slider("b", 0)}
    explorer = Explorer("two", controls, view, {"both": lambda now: {"a": 1, "b": 1}})
    assert explorer.text(50).endswith("- both: a 1.00, b 1.00")
    calls.clear()
    running = Running(explorer)
    for index, panel in enumerate(running.panels):
        panel.observe(lambda change, index=index: changed.append(index), "value")
    running.inputs["b"].value = 0.5
    assert changed == [1]
    running.buttons["both"].click()
    assert calls == [(0, 0), (0, 0.5), (1, 1)]
