"""Make the prose of a course true of a site that has only some of its chapters, or has others."""

import re
from collections.abc import Collection, Mapping
from itertools import groupby

from labkit.practice.course import bundled
from labkit_teach.site.outline import ListedChapter, parts_of

LINK = re.compile(r"\[(?P<words>[^]]+)\]\((?P<name>\w+)\.ipynb(#[^)]*)?\)")
TABLES_OF_CHAPTERS = re.compile(r"(^\|.*\n\|-.*\n(\| \[.*\.ipynb\).*\n)+\n)+", re.MULTILINE)
SEVERAL_CHAPTERS = re.compile(r"chapters ((?:\d+, )*\d+ and \d+)")
EXAMPLE_PROBLEM = re.compile(r'again\("(?P<label>(?P<chapter>\d+)\.\d+)"\)')
OWN_PART = "For this class"
# The bundled start page opens with promises that only the whole course keeps.
OPENING = """\
These chapters teach you how to judge a model. You need some Python and school algebra. If NumPy is
new to you, begin with [ten minutes of NumPy](primer.ipynb)."""

Titles = Mapping[str, str]  # of the site's chapters, in order, by name and without their numbers


def without_dead_links(markdown: str, names: Collection[str]) -> str:
    """`names` are the chapters and pages of the site. A link to any other becomes plain words."""

    def link_or_words(link: re.Match[str]) -> str:
        if link["name"] in names:
            return link.group()
        return f"{link['words']} (not on this site)"

    return LINK.sub(link_or_words, markdown)


def with_next_chapter(markdown: str, name: str, titles: Titles) -> str:
    """A bundled chapter ends with a paragraph that leads to the next. Make it lead to the site's."""
    usual = _chapter_after(name, bundled().chapter_names())
    following = _chapter_after(name, list(titles))
    if usual is None or usual == following:
        return markdown
    if following:
        ending = f"Next: {_link_to(following, titles[following])}."
    else:
        ending = "That was the last chapter."
    paragraphs = markdown.split("\n\n")
    return "\n\n".join(ending if f"({usual}.ipynb)" in text else text for text in paragraphs)


def start_page(markdown: str, titles: Titles, own: Collection[str], problems: list[str]) -> str:
    """The bundled start page, for these chapters. `problems` are labels that `again` accepts."""
    numbers = {int(name[:2]) for name in titles if name not in own}
    example = EXAMPLE_PROBLEM.search(markdown)
    if example and problems and int(example["chapter"]) not in numbers:
        markdown = markdown.replace(example["label"], problems[0])
    heading, _, *others = markdown.split("\n\n")
    paragraphs = [heading, OPENING]
    paragraphs += [text for text in others if _chapters_named_in(text) <= numbers]
    return TABLES_OF_CHAPTERS.sub(lambda _: _tables(titles, own), "\n\n".join(paragraphs), count=1)


def _chapters_named_in(paragraph: str) -> set[int]:
    lists = " ".join(SEVERAL_CHAPTERS.findall(paragraph))
    return {int(number) for number in re.findall(r"\d+", lists)}


def _tables(titles: Titles, own: Collection[str]) -> str:
    """An own chapter that has the number of a bundled one takes that chapter's place."""
    part_by_number, usual_row = {}, {}
    for part in parts_of(bundled()):
        for chapter in part.chapters:
            part_by_number[chapter.number] = part.title
            usual_row[chapter.name] = chapter
    rows = []
    for name, title in titles.items():
        if name in own or name not in usual_row:
            rows.append(ListedChapter(name, title, question=""))
        else:
            rows.append(usual_row[name])

    lines = []
    for heading, chapters in groupby(rows, lambda row: part_by_number.get(row.number, OWN_PART)):
        lines += [f"| {heading} | the question |", "|---|---|"]
        for chapter in chapters:
            link = _link_to(chapter.name, chapter.title.replace("|", r"\|"))
            lines.append(f"| {link} | {chapter.question} |")
        lines.append("")
    return "\n".join(lines) + "\n"


def _chapter_after(name: str, names: list[str]) -> str | None:
    return next((other for other in names if other > name), None)


def _link_to(name: str, title: str) -> str:
    return f"[{int(name[:2])}. {title}]({name}.ipynb)"
