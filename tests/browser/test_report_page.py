"""The report's page, on a screen, on a phone and on paper."""

import numpy as np
import pytest

from labkit.report import report
from tests.browser.jupyterlab import chromium_page

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("width", [400, 1280])
def test_a_matrix_of_ten_classes_keeps_each_number_on_one_line(width):
    names = np.array([f"the {place} lobe of the bronchus or lung" for place in range(10)])
    truth, guess = names[np.random.default_rng(0).integers(10, size=(2, 2_000))]
    with chromium_page(width=width) as page:
        page.set_content(report({"y": truth, "p": guess}, truth="y", predicted="p").page())
        lines = page.locator("figure td b").evaluate_all(
            "n => n.map(n => n.getClientRects().length)"
        )
        assert lines == [1] * 200
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize(("classes", "cases"), [(5, 60_000), (10, 200_000)])
def test_no_column_of_a_matrix_is_cut_off_on_paper(classes, cases):
    names = np.array([f"horizontal line {place}" for place in range(classes)])
    truth = names[np.arange(cases) % classes]
    a4_between_margins = 700
    with chromium_page(width=a4_between_margins) as page:
        page.emulate_media(media="print")
        page.set_content(report({"y": truth, "p": truth}, truth="y", predicted="p").page())
        hidden = page.locator("figure table").evaluate_all(
            "tables => tables.map(table => table.offsetWidth - table.parentNode.clientWidth)"
        )
        assert len(hidden) == 2 and max(hidden) <= 0
