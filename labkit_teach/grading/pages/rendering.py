"""Fill the templates. Jinja escapes every value, so a student's text stays text."""

from functools import cache, lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from labkit.display.page import page
from labkit.display.prose import Note, inline_html

TEMPLATES = Path(__file__).with_name("templates")


def render(template: str, title: str, **values: object) -> str:
    return page(title, [_environment().get_template(template).render(values)])


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"note": _note, "inline": _inline, "points": "{:g}".format}
    return environment


@lru_cache(maxsize=512)  # many students are told the same things
def _note(markdown: str, tone: str = "plain") -> Markup:
    return Markup(Note(markdown, tone).html())


def _inline(markdown: str) -> Markup:
    return Markup(inline_html(markdown))
