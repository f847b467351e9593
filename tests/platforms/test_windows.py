"""Windows's Python under Wine. This is an emulation; the GitHub workflow has Windows itself."""

import platform

import pytest

from tests.platforms.environments import WINE, run, windows

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        (platform.system(), platform.machine()) != ("Linux", "x86_64"), reason="Wine needs it"
    ),
]


def test_the_wheel_gives_a_folder_whose_scripts_run_into_a_pipe(tmp_path):
    def python(*words):
        return run(*windows(), *words, cwd=tmp_path, env=WINE)

    assert python("-c", "import sys; print(sys.platform, sys.stdout.encoding)") == "win32 cp1252\n"
    assert "Zoë's 课程" in python("-m", "labkit", "lab", "Zoë's 课程", "--copy-only")
    for name in ["00_confusion_matrix", "05_threshold_tuning", "10_your_model"]:
        shown = python(f"Zoë's 课程\\scripts\\{name}.py")
        assert "═══" in shown
        assert f"Chapter {name[:2]}: 0 of" in shown


def test_the_tests_of_the_commands_pass():
    tests = ["tests/test_cli.py", "tests/test_streams.py", "tests/lab"]
    run(*windows(), "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests, env=WINE)
