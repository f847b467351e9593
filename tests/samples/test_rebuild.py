import subprocess
import sys
from pathlib import Path

import pytest

DATA = Path(__file__).parents[2] / "data"


@pytest.mark.slow
def test_rebuilding_gives_the_committed_files(tmp_path):
    subprocess.run([sys.executable, DATA / "rebuild.py", tmp_path], check=True, timeout=600)
    rebuilt = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    assert sorted(rebuilt) == sorted(file.name for file in DATA.glob("*.csv"))
    assert [name for name in rebuilt if rebuilt[name] != (DATA / name).read_bytes()] == []
