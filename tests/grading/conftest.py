import pytest

from tests.grading.small_class import SmallClass, use_no_kernel


@pytest.fixture(scope="session")
def assigned_week(tmp_path_factory):
    small_class = SmallClass(tmp_path_factory.mktemp("assigned"))
    small_class.assign()
    return small_class


@pytest.fixture
def week(assigned_week, tmp_path, monkeypatch):
    """A small class that has its handout, and whose work is marked with no kernel."""
    use_no_kernel(monkeypatch)
    return assigned_week.copy_to(tmp_path / "week")
