"""`labkit site`."""

import argparse
import shlex
import shutil
from importlib.util import find_spec
from pathlib import Path

from labkit.practice.course import bundled
from labkit_teach.site.choice import ALL_BUNDLED, ChosenChapters, choose

# `pip install ".[site]"` installs these.
SITE_PACKAGES = (
    "jupyterlite_core", "jupyterlite_pyodide_kernel", "jupyter_server", "jupyterlab_widgets",
    "jupytext", "material", "papermill", "pip", "platformdirs",
)  # fmt: skip


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--course", type=Path, metavar="DIR", help="your own course's folder")
    add(
        "--chapters",
        action="append",
        metavar="LIST",
        help=f"the chapters to publish, with their answers, such as 00,01,50. `{ALL_BUNDLED}` stands "
        "for all that come with labkit, which is the default if there is no --course",
    )
    add("--out", type=Path, required=True, metavar="DIR", help="the folder for the site")
    add(
        "--repo",
        metavar="OWNER/NAME",
        help="a copy of labkit's repository on GitHub, for links to its Colab edition",
    )


def run(arguments: argparse.Namespace) -> int:
    listed = None if arguments.chapters is None else ",".join(arguments.chapters)
    choice = choose(arguments.course, listed)
    _check_tools()
    # This import needs the packages that were just looked for.
    from labkit_teach.site.publishing import publish

    publish(choice, arguments.out.resolve(), _repository(arguments.repo, choice))
    folder = shlex.quote(str(arguments.out))
    print(f"To see it: python -m http.server --bind 127.0.0.1 --directory {folder}")
    return 0


def _check_tools() -> None:
    if missing := [name for name in SITE_PACKAGES if not find_spec(name)]:
        raise ValueError(
            f"Building a site needs more packages, such as {missing[0]}. In the folder that you "
            'installed labkit from, run: pip install ".[site]"'
        )
    if not shutil.which("npm"):
        raise ValueError(
            "Building a site needs npm, which fetches the site's packages. Install Node.js, "
            "which includes npm, and run the command again."
        )


def _repository(given: str | None, choice: ChosenChapters) -> str | None:
    """The repository whose Colab edition the pages link to."""
    from labkit_teach.building import colab

    if given and choice.own:
        raise ValueError("The Colab edition does not have your own chapters, so leave out --repo.")
    # Only at the top of a clone of labkit is git's `origin` a copy of labkit.
    is_in_clone = bundled().folder.parent == Path.cwd().resolve() and Path(".git").exists()
    if given or (is_in_clone and choice.is_bundled_course):
        return colab.repository(given)
    return None
