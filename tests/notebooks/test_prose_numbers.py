"""nbval holds the outputs to the code, and these tests hold the prose to the outputs."""

from dataclasses import replace
from decimal import Decimal

import pytest

from tests.chapters import NAMES, OWN_NAMES
from tests.notebooks.prose_numbers import (
    DECIMAL,
    Code,
    Prose,
    plain,
    problems,
    problems_at,
    read_chapter,
)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.house_rule
def test_every_decimal_comes_from_its_own_sum_or_cell(name):
    assert problems(read_chapter(name)) == []


def with_one_decimal_raised(prose):
    """Yield each decimal, and the cell with that decimal's last digit raised by one."""
    for number in DECIMAL.finditer(prose.text):
        written = Decimal(number["digits"])
        raised = written + Decimal(1).scaleb(written.as_tuple().exponent)
        start, end = number.span("digits")
        text = f"{prose.text[:start]}{raised:f}{prose.text[end:]}"
        if plain(text) != plain(prose.text):  # otherwise it is a name, such as "exercise 4.1"
            yield written, replace(prose, text=text)


def test_95_percent_of_wrong_decimals_are_caught():
    tried, missed = 0, []
    for name in sorted(set(NAMES) - set(OWN_NAMES)):
        cells = read_chapter(name)
        for index, cell in enumerate(cells):
            if isinstance(cell, Code):
                continue
            assert problems_at(cells, index) == [], "A fault already there would count as a catch."
            for written, wrong in with_one_decimal_raised(cell):
                tried += 1
                if not problems_at([*cells[:index], wrong, *cells[index + 1 :]], index):
                    missed.append(f"{name}, line {cell.line}: {written}")
    print(f"Caught {tried - len(missed)} of {tried}. Missed:", *missed, sep="\n")
    assert len(missed) / tried <= 0.05


@pytest.mark.parametrize(
    "worked",
    [
        "FPR is 40/820 = {}.",
        "- 1 − 951/1,000 = {}, at a guess",
        "At step 3 (40/820 ≈ {})",
        "In row 2 (30 + 10)/820 = {}",
        r"$$\frac{{FP}}{{N}} = \frac{{40}}{{\sqrt{{820 \times 820}}}} \approx {}$$",
    ],
)
def test_a_wrong_sum_fails_even_beside_its_result(worked):
    assert problems([Prose(worked.format("0.049"))]) == []
    [problem] = problems([Code("fpr", "0.050"), Prose(worked.format("0.050"))])
    assert "0.050 is wrong" in problem


def test_a_sum_of_whole_numbers_is_checked_too():
    assert problems([Prose("It costs 17 + 10 × 81 = 827.")]) == []
    assert problems([Prose("It costs 17 + 10 × 81 = 828.")])


def test_the_terms_of_a_sum_need_a_source():
    worked = Prose("1 − 0.956 = 0.044")
    assert problems([Code("auc", "0.956"), worked]) == []
    assert problems([Code("auc", "0.957"), worked])


def test_a_distant_cell_counts_only_if_it_is_cited():
    earlier = [Code("auc", "0.765", label="area"), Prose("Next."), Code("recall", "0.464")]
    assert problems([*earlier, Prose("The AUC was 0.765.")])
    assert problems([*earlier, Prose("The AUC was 0.765.", cites="area")]) == []


def test_a_heading_parts_prose_from_a_cell():
    assert problems([Code("auc", "0.765"), Prose("It is 0.765.\n\n## Summary")]) == []
    assert problems([Code("auc", "0.765"), Prose("## Summary\n\nIt is 0.765.")])


def test_the_cell_below_lends_its_code_but_not_its_output():
    below = Code("recall_at(0.13)", "0.497")
    assert problems([Prose("Try 0.13."), below]) == []
    assert problems([Prose("Recall is 0.497."), below])


@pytest.mark.parametrize(
    ("written", "is_right"),
    [
        ("16.4%", True),
        ("16.4 points", True),
        ("16.5%", False),
        ("16.4", False),
        ("0.164%", False),
        ("0.164", True),
        ("0.2", False),
        ("about 0.2", True),
    ],
)
def test_percentages_and_roundings(written, is_right):
    cells = [Code("penalty", "0.1636"), Prose(f"It is {written}.")]
    assert (problems(cells) == []) == is_right


def test_a_given_is_a_number_or_a_sum():
    assert problems([Prose("Squaring turns 0.5 into 0.25.", given="0.5 0.5*0.5")]) == []
    assert problems([Prose("Squaring turns 0.5 into 0.26.", given="0.5 0.5*0.5")])


@pytest.mark.parametrize("header", [{"given": "0.5"}, {"cites": "area"}, {"cites": "misspelt"}])
def test_a_source_that_backs_nothing_fails(header):
    [problem] = problems([Code("auc", "0.765", label="area"), Prose("No numbers.", **header)])
    assert "backs no decimal" in problem
