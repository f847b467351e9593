"""`labkit` itself, with no command."""

import re

import pytest

import labkit
from labkit.cli import main
from tests.chapters import ROOT


def test_alone_it_shows_help(capsys):
    assert main([]) == 0
    assert "copy the course to a folder of your own" in capsys.readouterr().out


def test_it_says_its_version_which_is_the_newest_in_the_changelog(capsys):
    newest = re.search(r"(?m)^## (\d\S+)", (ROOT / "CHANGELOG.md").read_text("utf-8"))[1]
    assert labkit.__version__ == newest
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"labkit {newest}\n"
