"""`python -m labkit_teach.building EDITION [CHAPTER ...]`, from the top of a checkout."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import yaml

from labkit.practice.course import Chapter, Course, course_in
from labkit.writing import write_whole
from labkit_teach.building import colab, editions

PROFILE_OF_EDITION = {
    "notebooks": "local",
    "solutions": "local",
    "colab": "colab",
    "termux": "termux",
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m labkit_teach.building")
    parser.add_argument("edition", choices=PROFILE_OF_EDITION)
    parser.add_argument("chapters", nargs="*", help="such as 04; all of them by default")
    parser.add_argument(
        "--course", type=Path, default=Path("notebooks"), help="the course's folder"
    )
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
    edition = arguments.edition
    course = course_in(arguments.course)
    chapters = [course.chapter(which) for which in arguments.chapters] or course.chapters()
    parameters = editions.profile_parameters(course, PROFILE_OF_EDITION[edition])
    parameters |= {name: yaml.safe_load(value) for name, value in arguments.overrides}
    repository = None
    if edition == "colab":
        repository = colab.repository(arguments.repo)
        if not repository:
            print("No GitHub repository is known, so there are no badges. Pass REPO=owner/name.")

    files = _build_pages(edition, course, chapters, repository)
    for chapter in chapters:
        print(f"{edition}: {chapter.name}", flush=True)
        files |= _build_chapter(edition, chapter, parameters, repository)
    return files


def _build_pages(
    edition: str, course: Course, chapters: Sequence[Chapter], repository: str | None
) -> editions.Files:
    if edition == "notebooks":
        return editions.pages(course, course.folder)
    if edition == "solutions":
        return editions.pages(course, editions.BUILD / "solutions")
    if edition == "termux":
        return editions.termux_pages(course)
    return editions.colab_pages(course, chapters, repository)


def _build_chapter(
    edition: str, chapter: Chapter, parameters: editions.Parameters, repository: str | None
) -> editions.Files:
    if edition == "notebooks":
        return editions.for_course_folder(chapter, parameters)
    if edition == "solutions":
        return editions.solutions(chapter, parameters)
    if edition == "termux":
        return editions.for_termux(chapter, parameters)
    return editions.for_colab(chapter, parameters, repository)


if __name__ == "__main__":
    sys.exit(main())
