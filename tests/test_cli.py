"""`labkit` itself, with no command."""

import tomllib

import pytest

from labkit.cli import main
from tests.chapters import ROOT


def test_alone_it_shows_help(capsys):
    assert main([]) == 0
    assert "copy the course to a folder of your own" in capsys.readouterr().out


def test_it_says_its_version(capsys):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"labkit {project['version']}\n"
