"""`python -m labkit.publish EDITION [CHAPTER ...]`, from the top of a checkout."""

import argparse
import sys
from collections.abc import Callable, Sequence
from functools import partial

import yaml

from labkit.practice import catalogue
from labkit.publish import colab, editions, sources
from labkit.writing import write_whole

PROFILE_OF = {"notebooks": "local", "solutions": "local", "colab": "colab", "termux": "termux"}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m labkit.publish")
    parser.add_argument("edition", choices=PROFILE_OF)
    parser.add_argument("chapters", nargs="*", help="such as 04; all of them by default")
    parser.add_argument("--repo", help="owner/name on GitHub, for the Colab edition's links")
    parser.add_argument(
        "-p", dest="overrides", nargs=2, action="append", default=[], metavar=("NAME", "VALUE")
    )
    try:
        files = build(parser.parse_args(argv))
    except (ValueError, OSError) as error:
        print(f"\nNothing was written. {error}", file=sys.stderr)
        return 1
    for path, text in files.items():
        write_whole(path, text)
    return 0


def build(arguments: argparse.Namespace) -> editions.Files:
    names = [catalogue.chapter(which).name for which in arguments.chapters]
    names = names or catalogue.chapter_names()
    parameters = editions.profile_parameters(PROFILE_OF[arguments.edition])
    parameters |= {name: yaml.safe_load(value) for name, value in arguments.overrides}
    builders: dict[str, Callable[[str, editions.Parameters], editions.Files]] = {
        "notebooks": editions.course,
        "solutions": editions.solutions,
        "termux": editions.for_termux,
    }
    if arguments.edition == "colab":
        repository = colab.repository(arguments.repo)
        builders["colab"] = partial(editions.for_colab, repository=repository)
        files = editions.colab_pages(names, repository)
        if not repository:
            print("No GitHub repository is known, so there are no badges. Pass REPO=owner/name.")
    else:
        in_place = arguments.edition == "notebooks"
        files = editions.pages(
            sources.NOTEBOOKS if in_place else editions.BUILD / arguments.edition
        )
    for name in names:
        print(f"{arguments.edition}: {name}", flush=True)
        files |= builders[arguments.edition](name, parameters)
    return files


if __name__ == "__main__":
    sys.exit(main())
