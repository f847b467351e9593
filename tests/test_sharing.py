import pytest

from tests import sharing


def test_a_folder_is_prepared_once_in_each_run(tmp_path, monkeypatch):
    prepared_in = []
    for run in ["first", "first", "second", "second"]:
        monkeypatch.setattr(sharing, "THIS_RUN", run)
        sharing.once_per_run(tmp_path / "site", lambda: prepared_in.append(sharing.THIS_RUN))
    assert prepared_in == ["first", "second"]


def test_a_preparation_that_failed_is_tried_again(tmp_path):
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            sharing.once_per_run(tmp_path / "site", lambda: 1 / 0)
