"""The settings of MkDocs and its theme, Material."""

from pathlib import Path
from typing import Any

from labkit.practice.course import Course
from labkit_teach.site.navigation import FOR_LEARNERS, FOR_TEACHERS
from labkit_teach.site.outline import things_to_do

HERE = Path(__file__).parent
COLOUR_SCHEMES = [
    # Without this entry, the site would keep for ever the scheme that the device had at first.
    {
        "media": "(prefers-color-scheme)",
        "scheme": "default",
        "primary": "custom",
        "toggle": {"icon": "material/circle-half-full", "name": "Switch to light"},
    },
    {
        "media": "(prefers-color-scheme: light)",
        "scheme": "default",
        "primary": "custom",
        "toggle": {"icon": "material/weather-sunny", "name": "Switch to dark"},
    },
    {
        "media": "(prefers-color-scheme: dark)",
        "scheme": "slate",
        "primary": "custom",
        "toggle": {"icon": "material/weather-night", "name": "Follow this device"},
    },
]
MKDOCS = {
    "site_name": "Classification metrics",
    "use_directory_urls": False,
    "theme": {
        "name": "material",
        "custom_dir": str(HERE / "theme"),
        "font": False,
        "logo": "logo.svg",
        "favicon": "logo.svg",
        "palette": COLOUR_SCHEMES,
        "features": ["navigation.footer"],
    },
    # Words end at punctuation too, so that `sweep(y_true, ...)` is found by "sweep".
    "plugins": [{"search": {"separator": r'[\s\-,:=()\[\]"]+'}}],
    "hooks": [str(HERE / "search.py")],
    # MkDocs cannot find the targets of the links to JupyterLite, which is added after it has run.
    "validation": {"links": {"not_found": "info"}},
    "markdown_extensions": [
        "attr_list",
        "md_in_html",
        "tables",
        "pymdownx.superfences",
        {"pymdownx.arithmatex": {"generic": True}},
    ],
    "extra_css": [
        "katex/katex.min.css",
        "site.css",
        "navigation.css",
        "front.css",
        "code.css",
        "explorer.css",
        "live.css",
        "your_work.css",
        "presenting.css",
    ],
    "extra_javascript": [{"path": "site.js", "type": "module"}],
}


def mkdocs_settings(course: Course, navigation: list[Any]) -> dict[str, Any]:
    for_templates = {
        "things_to_do": things_to_do(course),
        "folded_sections": [FOR_LEARNERS, FOR_TEACHERS],
    }
    return MKDOCS | {"nav": navigation, "extra": for_templates}
