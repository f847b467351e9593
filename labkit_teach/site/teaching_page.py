"""The page for a teacher: plans for a term, and notes on each chapter. Students can open it too."""

from pathlib import Path
from string import ascii_uppercase

import jinja2

from labkit.display.text import counted
from labkit.practice.course import Course
from labkit_teach.site import plans
from labkit_teach.site.lessons import lesson_of
from labkit_teach.site.notebook_pages import with_site_links
from labkit_teach.site.outline import parts_of

TEMPLATE = Path(__file__).with_name("assets") / "teaching.md.jinja"


def teaching_page(course: Course) -> str:
    parts = [[lesson_of(course, listed) for listed in part.chapters] for part in parts_of(course)]
    # What is filled in is the chapters' own Markdown, so it is not escaped.
    templates = jinja2.Environment(
        trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    markdown = templates.from_string(TEMPLATE.read_text("utf-8")).render(
        lessons=[lesson for part in parts for lesson in part],
        plans=plans.plans_for(parts),
        minutes_of=plans.minutes_of,
        assumed_minutes=plans.ASSUMED_MINUTES,
        counted=counted,
        letters=ascii_uppercase,
    )
    return with_site_links(markdown)
