import hashlib

import pytest

from labkit.report import load
from labkit.samples.cases import case_file
from tests.practice.oracles.ch14 import rows_of
from tests.sizes import size

# Marks rest on these files. If a digest changes, mend the code and not the digest.
EVERY_CASE = (range(100, 1000), "8a79d248ab2bce14")
EVERY_FIFTEENTH = (range(100, 1000, 15), "5f96344a9356734e")
PINNED = [
    ([100, 102, 103, 117, 414, 999], "ab9406172d9618f1"),
    pytest.param(*size(small=EVERY_FIFTEENTH, full=EVERY_CASE), marks=pytest.mark.slow),
]


@pytest.mark.parametrize(("numbers", "digest"), PINNED, ids=["some", "many"])
def test_a_number_gives_the_same_bytes_for_ever(numbers, digest, tmp_path):
    found = hashlib.sha256()
    for number in numbers:
        file = case_file(number, tmp_path)
        found.update(file.read_bytes())
        file.unlink()
    assert found.hexdigest()[:16] == digest


def test_the_report_reads_it_as_it_is(tmp_path):
    read = load(case_file(414, tmp_path), truth="diagnosis", score="score", positive="sick")
    rows = rows_of(414)
    assert read.labels.tolist() == rows.sick.tolist()
    assert read.scores["score"] == pytest.approx(rows.score)


def test_a_learners_own_file_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = case_file(414)
    fresh = first.read_bytes()
    assert case_file(414) == first
    first.write_text("my repairs")
    (tmp_path / "case_414_2.csv").mkdir()
    assert [case_file(414).name for _ in range(2)] == ["case_414_3.csv"] * 2
    assert (first.read_text(), case_file(414).read_bytes()) == ("my repairs", fresh)


@pytest.mark.parametrize("number", [99, 1000, "414", 414.0, None, True])
def test_a_wrong_number_is_refused(number, tmp_path):
    with pytest.raises(ValueError, match="from 100 to 999"):
        case_file(number, tmp_path)
    assert not list(tmp_path.iterdir())
