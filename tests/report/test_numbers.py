import pytest

from labkit.report.render.numbers import rounded


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (0.25, "0.250"),
        (0.00042, "0.00042"),
        (0.99996, "0.999960"),
        (1 / 6 + 5 / 6 - 2**-53, "1.000"),
        (0.1 + 0.2 - 0.3, "0.000"),
        (12345.6, "12,346"),
        (float("nan"), "undefined"),
    ],
)
def test_a_figure_hides_neither_a_small_value_nor_a_flaw(value, written):
    assert rounded(value) == written
