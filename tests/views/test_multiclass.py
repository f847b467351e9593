from fractions import Fraction

import numpy as np
import pytest
from sklearn.metrics import f1_score

from labkit.display.figure import Drawing
from labkit.views import multiclass
from tests.views.driving import moved, pressed, shown

PETS, NAMES = [[25, 3, 2], [5, 42, 3], [4, 2, 14]], ["cat", "dog", "bird"]


def values(grid):
    return [[cell.value for cell in row] for row in grid.cells]


def typed(matrix, **others):
    boxes = {f"matrix[{i}][{j}]": int(matrix[i][j]) for i, j in np.ndindex(3, 3)}
    return moved(multiclass.explore_matrix(PETS, NAMES), **boxes, **others)


@pytest.mark.parametrize(
    ("normalize", "expected"),
    [
        (None, [["3,000", "1,000", "0"], ["0", "0", "0"], ["1,000", "0", "0"]]),
        ("true", [["0.750", "0.250", "0.000"], ["0/0"] * 3, ["1.000", "0.000", "0.000"]]),
        ("pred", [["0.750", "1.000", "0/0"], ["0.000", "0.000", "0/0"], ["0.250", "0.000", "0/0"]]),
        ("all", [["0.600", "0.200", "0.000"], ["0.000"] * 3, ["0.200", "0.000", "0.000"]]),
    ],
)
def test_the_chart_normalises_and_marks_what_is_empty(normalize, expected):
    matrix = [[3000, 1000, 0], [0, 0, 0], [1000, 0, 0]]
    assert values(multiclass.matrix_chart(matrix, NAMES, normalize)) == expected


def test_class_names_stay_text():
    names = ["<script>", "b", "c"]
    for view in (
        Drawing(multiclass.matrix_chart(PETS, names)),
        multiclass.explore_matrix(PETS, names),
    ):
        assert "<script>" not in view.html()


def test_titles_state_what_the_matrix_shows():
    def title(normalize):
        return multiclass.draw_matrix(PETS, NAMES, normalize=normalize).title

    assert title(None) == "81 of 100 predictions are right"
    assert title("true").endswith("recall than bird, at 0.700")
    assert title("pred").endswith("precision than cat, at 0.735")
    averages = multiclass.draw_averages(PETS, NAMES).title
    assert averages.endswith("macro 0.788, weighted 0.811, micro 0.810")


def test_one_class_against_the_rest():
    every, folded = multiclass.draw_one_vs_rest(PETS, NAMES, "dog").charts
    outcomes = [" ".join(cell.caption for cell in row) for row in every.cells]
    assert outcomes == ["TN FP TN", "FN TP FN", "TN FP TN"]
    assert values(folded) == [["45", "5"], ["8", "42"]]


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [
        (PETS, ["cat 0.735 0.833 0.781", "dog 0.894 0.840 0.866", "bird 0.737 0.700 0.718"]),
        (PETS, ["macro 0.788 weighted 0.811 micro 0.810", "0.023 below", "accuracy 0.810"]),
        ([[1, 0, 0], [0, 1, 0], [0, 2, 0]], ["Precision for bird is undefined: ", "macro 0.500"]),
        ([[1, 0, 0], [0, 1, 2], [0, 0, 0]], ["Recall for bird is undefined: ", "macro 0.500"]),
        ([[1, 0, 0], [0, 3, 0], [0, 0, 0]], ["rate for bird is undefined: ", "macro 1.000"]),
        ([[1, 0, 0], [0, 2, 2], [0, 2, 2]], ["0.111 above", "smaller classes do better"]),
        (np.zeros((3, 3)), ["undefined: there are no cases", "micro undefined"]),
        (np.full((3, 3), 10**6), ["3,000,000 of 9,000,000", "macro 0.333", "agree"]),
    ],
)
def test_the_explorer(matrix, expected):
    text = shown(typed(matrix, normalize="true"))
    assert [words for words in expected if words not in text] == []


@pytest.mark.parametrize("seed", range(10))
def test_the_averages_are_scikit_learns_even_with_empty_classes(seed):
    rng = np.random.default_rng(seed)
    matrix = rng.integers(1, 50, (3, 3)) * (rng.random((3, 3)) < 0.3) + np.diag([1, 0, 0])
    truth, said = np.divmod(np.repeat(np.arange(9), matrix.ravel()), 3)
    text = shown(typed(matrix))
    for average in ("macro", "weighted", "micro"):
        assert f"{average} {f1_score(truth, said, average=average):.3f}" in text


def test_the_menu_starts_by_naming_what_is_shown():
    assert typed(PETS).inputs["normalize"].label == "Counts"


def test_the_buttons():
    running = pressed(typed(PETS), "Never say bird")
    macro = (Fraction(50, 64) + Fraction(90, 116)) / 3
    assert f"macro {float(macro):.3f}" in shown(running)
    assert "475 of 550" in shown(pressed(running, "dog row × 10"))
    assert "81 of 100" in shown(pressed(running, "Start again"))


def test_more_dogs_lift_weighted_and_micro_and_lower_macro():
    running = pressed(typed(PETS), "Never say bird")
    assert "macro 0.519 weighted 0.622 micro 0.700" in shown(running)
    pressed(pressed(running, "dog row × 10"), "dog row × 10")
    cat, dog = 50 / 559, 9000 / 9521
    macro, weighted, micro = (cat + dog) / 3, (30 * cat + 5000 * dog) / 5050, 4525 / 5050
    assert f"macro {macro:.3f} weighted {weighted:.3f} micro {micro:.3f}" in shown(running)


def test_a_row_that_would_overflow_its_boxes_is_left_alone():
    running = typed([[1, 0, 0], [5, 200_000, 0], [0, 0, 1]])
    assert "200,002 of 200,007" in shown(pressed(running, "dog row × 10"))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: multiclass.draw_matrix(PETS, NAMES[:2]), "3 different names"),
        (lambda: multiclass.draw_averages(PETS, ["a", "a", "b"]), "3 different names"),
        (lambda: multiclass.draw_matrix(PETS[:2], NAMES), "square"),
        (lambda: multiclass.draw_matrix(PETS, NAMES, normalize="rows"), "normalize"),
        (lambda: multiclass.draw_one_vs_rest(PETS, NAMES, "fish"), "one of"),
        (lambda: multiclass.explore_matrix(np.eye(6), "abcdef"), "up to 5 classes"),
        (lambda: multiclass.explore_matrix(np.eye(3) / 2, NAMES), "whole counts"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
