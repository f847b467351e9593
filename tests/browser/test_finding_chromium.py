import pytest

from tests.browser.jupyterlab import launch_options


def test_the_browser_is_named_by_its_command_or_its_path(tmp_path, monkeypatch):
    program = tmp_path / "google-chrome"
    program.touch(mode=0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in [program.name, str(program)]:
        monkeypatch.setenv("CHROMIUM", name)
        assert launch_options()["executable_path"] == str(program)
    monkeypatch.delenv("CHROMIUM")
    with pytest.raises(AssertionError, match="chromium was not found"):
        launch_options()
