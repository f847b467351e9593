"""The settings for each platform that the course runs on: a computer, Colab or a phone."""

import os
import sys
from dataclasses import dataclass, replace
from numbers import Integral

SMALLEST_SAMPLE, LARGEST_SAMPLE = 200, 1_000_000


@dataclass(frozen=True)
class Profile:
    """The settings of one run. None of them changes a fixed example, an exercise or a mark."""

    name: str
    sample_size: int  # cases in a simulation
    resamples: int  # repeats of a bootstrap or a simulated study
    pictures: bool  # False draws figures as text, and matplotlib is never imported
    columns: int  # the width of text output
    seed: int = 0


PROFILES = {
    "local": Profile("local", 20_000, 1_000, pictures=True, columns=80),
    "colab": Profile("colab", 20_000, 1_000, pictures=True, columns=80),
    "termux": Profile("termux", 4_000, 300, pictures=False, columns=50),
}

_active: Profile | None = None


def detect() -> str:
    """Name the profile that fits this machine."""
    if "google.colab" in sys.modules or "COLAB_RELEASE_TAG" in os.environ:
        return "colab"
    in_termux = "TERMUX_VERSION" in os.environ or "com.termux" in os.environ.get("PREFIX", "")
    return "termux" if in_termux or sys.platform == "android" else "local"


def choose(
    name: str | None = None,
    seed: int = 0,
    sample_size: int | None = None,
    pictures: bool | str | None = None,
) -> Profile:
    """Turn a chapter's parameters into a profile. None leaves the choice to the profile."""
    name = detect() if name is None else name
    if name not in PROFILES:
        raise ValueError(f"Unknown profile {name!r}. The profiles are: {', '.join(PROFILES)}.")
    profile = replace(PROFILES[name], seed=_whole_number("seed", seed, 0, 2**32 - 1))
    if sample_size is not None:
        size = _whole_number("sample_size", sample_size, SMALLEST_SAMPLE, LARGEST_SAMPLE)
        profile = replace(profile, sample_size=size)
    if pictures is not None:
        # `papermill -p pictures false` passes the string "false", which is truthy.
        text = str(pictures).lower()
        if text not in ("true", "false"):
            raise ValueError(f"pictures must be True, False or None, not {pictures!r}.")
        profile = replace(profile, pictures=(text == "true"))
    return profile


def activate(profile: Profile) -> None:
    global _active
    _active = profile


def active() -> Profile:
    return _active or PROFILES[detect()]


def _whole_number(name: str, value: object, low: int, high: int) -> int:
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ValueError(f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}.")
    return int(value)
