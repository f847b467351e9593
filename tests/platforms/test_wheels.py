"""No computer needs a compiler for `.[course]`. uv resolves it for each, and installs nothing."""

import sys
import tomllib

import pytest

from tests.platforms.environments import run

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("system", ["apple-darwin", "pc-windows-msvc", "manylinux_2_28"])
@pytest.mark.parametrize("processor", ["x86_64", "aarch64"])
def test_every_package_has_a_wheel(processor, system):
    target = ["--python-version", "3.13", "--python-platform", f"{processor}-{system}"]
    wanted = ["pyproject.toml", "--extra", "course", "--format", "pylock.toml"]
    lock = tomllib.loads(run(sys.executable, "-m", "uv", "pip", "compile", *wanted, *target))
    has_wheel = {package["name"]: bool(package.get("wheels")) for package in lock["packages"]}
    assert has_wheel["jupyterlab"]
    assert [name for name in has_wheel if not has_wheel[name]] == []
