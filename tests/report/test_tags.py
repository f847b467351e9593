"""The report on cases that have several labels."""

import json

import numpy as np
import pandas as pd
import pytest

from labkit.cli import main
from labkit.report import load, report
from tests.report import tagged
from tests.report.csv_files import numbers, saved, words
from tests.sizes import sampling_margin, size

TRUTH = [["joy", "fear"], ["anger"], ["joy", "anger"], ["fear"], ["joy"]]
PREDICTED = [["joy"], ["anger"], ["joy"], ["anger", "fear"], ["joy"]]
BY_HAND = {
    "micro_precision": 5 / 6,
    "micro_recall": 5 / 7,
    "micro_f1": 10 / 13,
    "macro_f1": 13 / 18,
    "weighted_f1": 16 / 21,
    "samples_f1": 4 / 5,
    "hamming_loss": 1 / 5,
    "subset_accuracy": 2 / 5,
}
COLUMNS = {"truth": "y", "predicted": "p"}


def table(write=",".join, truth=TRUTH, predicted=PREDICTED):
    return {"y": [write(tags) for tags in truth], "p": [write(tags) for tags in predicted]}


def as_file(folder, columns):
    return saved(folder, pd.DataFrame(columns).to_csv(index=False))


def judged(data, tags=",", **options):
    return report(data, tags=tags, **COLUMNS, **options)


def estimates(result):
    return {name: each["value"]["estimate"] for name, each in numbers(result)["averages"].items()}


def named(matrix):
    return [[f"t{tag}" for tag in np.flatnonzero(row)] for row in matrix]


def as_flags(tags):
    return [int(tag in tags) for tag in ("joy", "anger", "fear")]


WAYS = {
    "commas": (",".join, ","),
    "commas and spaces": (", ".join, ","),
    "bars": ("|".join, "|"),
    "semicolons": (";".join, ";"),
    "spaces": (" ".join, " "),
    "list": (list, ","),
    "tuple": (tuple, ","),
    "set": (set, ","),
    "frozenset": (frozenset, ","),
    "array": (np.array, ","),
    "list from an array": (lambda tags: list(np.array(tags)), ","),
    "JSON": (json.dumps, ","),
    "PostgreSQL": (lambda tags: "{" + ",".join(tags) + "}", ","),
    "numbers": (lambda tags: np.flatnonzero(as_flags(tags)), ","),
    "0s and 1s": (as_flags, ","),
}


@pytest.mark.parametrize(("write", "separator"), WAYS.values(), ids=WAYS)
def test_each_way_to_write_tags_is_noticed_and_read(tmp_path, write, separator):
    columns = table(write)
    for data in columns, pd.DataFrame(columns), as_file(tmp_path, columns):
        with pytest.raises(ValueError, match=f'several labels .* add --tags "\\{separator}"'):
            load(data, **COLUMNS)
        assert estimates(judged(data, separator)) == pytest.approx(BY_HAND)


def test_json_lines_with_real_lists_and_a_second_file_of_truth(tmp_path):
    frame = pd.DataFrame(table(list) | {"id": list("abcde")})
    path = saved(tmp_path, frame[["id", "p"]].to_json(orient="records", lines=True))
    result = judged(path, truth_file=frame[["id", "y"]][::-1], id="id")
    assert estimates(result) == pytest.approx(BY_HAND)


def test_tags_are_noticed_when_none_stands_alone_and_before_other_errors():
    pairs = [[first, second] for first in "abcde" for second in "abcde" if first < second]
    with pytest.raises(ValueError, match="--tags"):
        load(table(truth=pairs, predicted=pairs), **COLUMNS)
    with pytest.raises(ValueError, match="--tags"):
        load(table(predicted=[[]] * 5), **COLUMNS)


@pytest.mark.parametrize(
    "classes",
    [
        ["Portland, OR", "Portland, ME", "Salem, OR", "Salem, MA", "Portland"],
        ["Lee, Ann", "James, Lee", "Ann, James"],
        ["Arts, Culture", "Science, Technology", "Sport"],
        [f"{colour}, {width}" for colour in ("red", "blue", "grey") for width in "SML"],
        ["red", "orange", "red orange", "very good", "good"],
        ["cat", "dog", "cat/dog"],
        ["1", "1,5", "2", "2,5", "3", "3,5", "4", "4,5", "5"],
        ["[0, 10]", "[10, 20]", "[20, 30]"],
        ["[0,10]", "(10,20]", "(20,30]"],
        ["['cat']", "['dog']", "['fox']"],
        ["[1, 0, 0]", "[0, 1, 0]", "[0, 0, 1]"],
    ],
)
def test_a_class_may_have_a_comma_or_brackets_in_its_name(classes):
    assert len(load({"y": classes, "p": classes[::-1]}, **COLUMNS).classes) == len(classes)


def test_odd_tags_are_kept_whole():
    tags = ["it's", 'a "b"', "x, y", "[z]", "é", "😀"]
    for write in str, json.dumps:
        assert set(numbers(judged(table(write, [tags], [tags])))["tags"]) == set(tags)
    bracketed = [["[bug]", "[ui]"], ["[bug]"]]
    assert list(numbers(judged(table(",".join, bracketed, bracketed)))["tags"]) == bracketed[0]


def test_repeats_and_letter_case_do_not_matter():
    result = judged(table(predicted=[["Joy", "joy", ""], *PREDICTED[1:]]))
    assert estimates(result) == pytest.approx(BY_HAND)
    assert "reading `Joy` as `joy`" in " ".join(result.warnings)


def test_a_row_with_no_tags_on_either_side_is_a_case(tmp_path):
    columns = table(truth=[[], *TRUTH, []], predicted=[[], *PREDICTED, []])
    path = as_file(tmp_path, columns)
    for data in path, pd.read_csv(path):
        result = judged(data)
        assert estimates(result) == pytest.approx(
            BY_HAND | {"hamming_loss": 3 / 21, "subset_accuracy": 4 / 7}
        )
        assert "`y` has 2 empty cells" in words(result)
        assert "leaves out 2 cases" in words(result)


def test_the_figures_and_both_baselines_agree_with_scikit_learn():
    data = tagged.WORLDS["6 uneven tags"].draw(np.random.default_rng(0))
    found = numbers(judged(table(",".join, named(data.truth), named(data.predicted))))
    averages = found["averages"]
    for name, value in tagged.scikit_learn_averages(data.truth, data.predicted).items():
        assert averages[name]["value"]["estimate"] == pytest.approx(value)
    for baseline, flag in {"no_tags": False, "all_tags": True}.items():
        constant = np.full_like(data.truth, flag)
        for name, value in tagged.scikit_learn_averages(data.truth, constant).items():
            assert averages[name][baseline] == (None if np.isnan(value) else pytest.approx(value))
    assert list(found["tags"].values()) == data.truth.sum(axis=0).tolist()
    assert found["answers"]["baseline"][0].startswith("Yes.")


@pytest.mark.parametrize("name", ["10 tags that move together", "groups of 5 rows"])
def test_the_intervals_hold_the_truth(name):
    studies = size(small=120, full=2_000)
    held = tagged.coverage(tagged.WORLDS[name], studies, size(small=60_000, full=500_000))
    margin = sampling_margin(0.93, runs=studies, full_runs=2_000)
    assert min(held.values()) >= 100 * (0.93 - margin), held


def test_copies_of_a_row_do_not_narrow_a_grouped_interval():
    data = tagged.WORLDS["3 common tags"].draw(np.random.default_rng(0))
    once = pd.DataFrame(table(",".join, named(data.truth), named(data.predicted)))
    copies = pd.concat([once.assign(id=once.index)] * 5, ignore_index=True)
    plain, grouped = (numbers(each) for each in (judged(once), judged(copies, group="id")))
    assert grouped["groups"] == {"column": "id", "count": len(once)}
    for name, average in plain["averages"].items():
        first, second = average["value"], grouped["averages"][name]["value"]
        ratio = (second["high"] - second["low"]) / (first["high"] - first["low"])
        assert 0.9 < ratio < 1.5, name


@pytest.mark.parametrize(
    ("predicted", "requirement", "passes"),
    [
        (PREDICTED, "macro_f1>=0.7", True),
        (PREDICTED, "hamming_loss<=0.1", False),
        (PREDICTED, "recall>=0.5", True),
        (PREDICTED, "recall>=0.6", False),  # joy meets it, but every tag must
        ([[]] * 5, "hamming_loss<=0.5", False),  # a constant answer meets nothing
        ([["joy", "anger", "fear"]] * 5, "micro_recall>=0.9", False),
        ([sorted({*tags, "joy"}) for tags in TRUTH], "recall>=0.9", False),
    ],
)
def test_the_gate(predicted, requirement, passes):
    result = judged(table(predicted=predicted), require=requirement)
    assert result.passed == passes
    assert ("Not met" in words(result.part("gate"))) != passes


def test_the_command_gives_text_json_and_a_page(tmp_path, capsys):
    hostile = [["<b>x</b>", "joy"], *PREDICTED[1:]]
    command = ["report", str(as_file(tmp_path, table(predicted=hostile)))]
    command += ["--truth", "y", "--predicted", "p"]
    assert main(command) == 2
    assert "--tags" in capsys.readouterr().err

    page = tmp_path / "report.html"
    assert main([*command, "--tags", ",", "--html", str(page), "--require", "macro_f1>0.9"]) == 1
    assert "which no case truly has" in " ".join(capsys.readouterr().out.split())
    assert "<figure" in page.read_text("utf-8")
    assert "<b>x</b>" not in page.read_text("utf-8")
    assert main([*command, "--tags", ",", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["tags"]["joy"] == 3


def test_the_figure_shows_each_tags_f1_beside_its_baseline():
    result = judged(table())
    bars = result.figures["tags"].charts[0].groups
    assert list(bars) == ["anger", "fear", "joy"]
    assert bars["anger"] == pytest.approx({"model": 1 / 2, "all tags": 4 / 7})
    assert max(map(len, result.text(50).splitlines())) <= 50


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (table(), {"tags": ";"}, 'still looks like several tags.*--tags ","'),
        (table(), {"tags": ""}, "the text between two tags"),
        (table(), {"score": "p"}, "--score cannot be used with --tags"),
        (table(), {"threshold": 0}, "--threshold cannot be used with --tags"),
        (table(), {"cost_fn": 5}, "--cost-fn cannot be used with --tags"),
        (table(), {"require": "auc>0.5"}, "no auc to require.*micro_f1"),
        (table(truth=[["NA"], *TRUTH[1:]]), {}, "Row 0, column `y`: `NA` marks a missing value"),
        (table(truth=[[]] * 5), {}, "No row of `y` has a tag"),
        (table(predicted=[["0.9", "0.1"]] * 5), {}, "Use the same tags in both"),
        (table(predicted=[list(map(str, range(1001)))] * 5), {}, "more than 1,000 different tags"),
    ],
)
def test_bad_input_is_refused_with_its_cause(data, options, message):
    with pytest.raises(ValueError, match=message):
        judged(data, **options)


MATRIX = [[1, 0, 1], [0, 1, 0], [1, 1, 0]]


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ([[1, 0], [0, 1], [1, 1]], "Both matrices need the same tags"),
        ([[1, 0, 1], [0, 1], [1, 1, 0]], "its length is 2 and the first row's length is 3"),
        ([[1, -1, 1], [-1, 1, -1], [1, 1, -1]], "it holds -1"),
        ([[1, 3], [2], [1, 2]], "positions 0 to 2. But `.` has `3`"),
        ([[0.9, 0.0, 1.0], [0.0, 0.9, 0.0], [1.0, 1.0, 0.0]], "has `0.9`"),
    ],
)
def test_a_column_that_does_not_fit_the_matrix_beside_it_is_refused(other, message):
    for columns in ({"y": MATRIX, "p": other}, {"y": other, "p": MATRIX}):
        with pytest.raises(ValueError, match=message):
            judged(columns)


def test_a_matrix_may_stand_beside_lists_of_its_positions():
    columns = {"y": MATRIX, "p": [[0, 2], [1], [0, 1]]}
    assert judged(columns, require="subset_accuracy>=1").passed
