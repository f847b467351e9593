import pytest

from labkit.cli import main
from tests.sharing import folder_of_this_run, once_per_run
from tests.site.visiting import hosting


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """One worker builds it, and the others use the same copy. No test may change it."""
    folder = folder_of_this_run(tmp_path_factory) / "site"

    def build():
        assert main(["site", "--out", str(folder), "--repo", "owner/name"]) == 0

    once_per_run(folder, build)
    return folder


@pytest.fixture(scope="module")
def address(site):
    with hosting(site) as server:
        yield server.address
