import pytest

from tests.homework.students import Week, labkit


@pytest.fixture(scope="session")
def week(tmp_path_factory):
    """Two of ours and all three of the example course's: 2 + 2 + 1, and 3 + 2 + 1 points."""
    root = tmp_path_factory.mktemp("homework")
    assert labkit(f"course new {root}/mine") == 0
    picks = "--exercise 0.2,fraud_desk --question 0.1 --chapter 50"
    assert (
        labkit(f"assign {picks} --course {root}/mine --name w1 --out {root}/w1 --solved alee") == 0
    )
    return Week(root / "w1")
