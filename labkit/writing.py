"""Write a file atomically: if anything goes wrong, the old file is left as it was.

The content goes into a temporary file, called a draft here, which then replaces the old file.
"""

import os
import stat
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

DRAFTS = ".labkit-*.part"  # the names of drafts; a process that is killed may leave one behind

NEW_FILE_MODE = 0o666  # the same as `open` uses; the umask then removes some of these permissions
UNCHANGED = -1  # for `os.chown`


def write_whole(path: Path, content: str | bytes) -> None:
    """A file that is replaced keeps its permissions. Any OSError names `path`."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    draft = path.parent / DRAFTS.replace("*", os.urandom(6).hex())
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
        replacing = path.is_file()
        mode = NEW_FILE_MODE
        if replacing:  # keep the draft private until it has the old file's group
            mode = path.stat().st_mode & (stat.S_IRUSR | stat.S_IWUSR)
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            if replacing:
                _copy_access(path, draft)
            file.write(data)
        draft.replace(path)
    except OSError as error:  # this error names the draft, or no file at all
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_access(original: Path, draft: Path) -> None:
    """Give the draft the original's owner, group and permissions, as far as the system allows."""
    import shutil  # loaded only when needed, to spare a phone's memory

    old = original.stat()
    if sys.platform != "win32":
        # These are two calls, because a user who cannot change the owner may change the group.
        with suppress(OSError):
            os.chown(draft, UNCHANGED, old.st_gid)
        with suppress(OSError):
            os.chown(draft, old.st_uid, UNCHANGED)
    with suppress(OSError):
        if draft.stat().st_gid == old.st_gid:
            shutil.copystat(original, draft)  # this also copies any access control list
            os.utime(draft)  # `copystat` copied the old times too, so set them to now
        else:
            draft.chmod(_mode_for_another_group(old.st_mode))


def _mode_for_another_group(mode: int) -> int:
    """Nobody may gain access, so the group and the others keep only the rights that both had."""
    owner = mode & stat.S_IRWXU
    group = (mode & stat.S_IRWXG) >> 3
    others = mode & stat.S_IRWXO
    shared = group & others
    return owner | (shared << 3) | shared
