"""Write a file so that it is whole or as it was, whatever happens meanwhile."""

import os
from pathlib import Path

DRAFTS = ".labkit-*.part"  # what a killed process may leave behind


def write_whole(path: Path, content: str | bytes) -> None:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(DRAFTS.replace("*", str(os.getpid())))
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
