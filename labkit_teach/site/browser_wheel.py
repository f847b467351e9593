"""labkit as a wheel for the browser, with the site's course as its bundled one.

It holds neither the instructor's tools nor the notebooks, which are served separately.
"""

import hashlib
import io
import zipfile
from pathlib import Path

from labkit import __version__
from labkit.practice.course import Course
from labkit_teach.bundling import licence_of
from labkit_teach.installation import as_bundled, library_files

STEM = f"labkit_metrics-{__version__}"
METADATA = f"Metadata-Version: 2.1\nName: labkit-metrics\nVersion: {__version__}\n"
WHEEL = "Wheel-Version: 1.0\nGenerator: labkit\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def write_wheel(course: Course, folder: Path) -> None:
    own = as_bundled(course.exercise_files() | course.source_files() | course.data_files())
    files = {name: path.read_bytes() for name, path in (library_files() | own).items()}
    files[f"{STEM}.dist-info/LICENSE"] = licence_of("labkit-metrics").read_bytes()
    files[f"{STEM}.dist-info/METADATA"] = METADATA.encode()
    files[f"{STEM}.dist-info/WHEEL"] = WHEEL.encode()
    files[f"{STEM}.dist-info/RECORD"] = b""  # only an uninstaller would read it

    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # with no time, so that it rebuilds the same
            entry.external_attr = 0o644 << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    # The name changes with the content, so that a browser cannot use an old wheel from its cache.
    digest = hashlib.sha256(content.getvalue()).hexdigest()
    build_tag = f"0{digest[:8]}"  # a wheel's build tag must start with a digit
    (folder / f"{STEM}-{build_tag}-py3-none-any.whl").write_bytes(content.getvalue())
