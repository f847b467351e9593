"""Get the text of a file, which may be compressed and may be in one of several encodings."""

import gzip
import io
import sys
import zlib
from pathlib import Path
from typing import IO

from labkit.report.read.names import shown

MAX_MIB = 256
MAX_LINES = 5_000_000
TOO_BIG_ADVICE = (
    "Keep only the columns that you need. If that is not enough, a random sample of the rows gives "
    "estimates of the same figures, with wider intervals."
)
STANDARD_INPUT = "standard input"  # in place of a file's name
GZIP_SIGNATURE = b"\x1f\x8b"


def read_text(path: Path) -> str:
    name = shown(path.name)
    with path.open("rb") as file:
        _check_size(path.stat().st_size, name)
        return _read_stream(file, name)


def read_standard_input() -> str:
    if not hasattr(sys.stdin, "buffer"):
        raise ValueError("There is no standard input to read here. Name a file.")
    return _read_stream(sys.stdin.buffer, STANDARD_INPUT)


def _read_stream(file: IO[bytes], name: str) -> str:
    data = _read_bytes(file, name)
    if data.startswith(GZIP_SIGNATURE):
        data = _decompress(data, name)
    text = _decode(data, name)
    if not text or text.isspace():
        raise ValueError(f"{name} is empty.")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise ValueError(f"{name} is over the limit of {MAX_LINES:,} lines. {TOO_BIG_ADVICE}")
    return text


def _check_size(size: int, name: str) -> None:
    if size > MAX_MIB * 2**20:
        raise ValueError(f"{name} is over the limit of {MAX_MIB} MiB. {TOO_BIG_ADVICE}")


def _read_bytes(file: IO[bytes] | gzip.GzipFile, name: str) -> bytes:
    """Read in small pieces. One `read` up to the limit would reserve memory for the whole limit."""
    data = io.BytesIO()
    while piece := file.read(2**16):
        data.write(piece)
        _check_size(data.tell(), name)
    return data.getvalue()


def _decompress(data: bytes, name: str) -> bytes:
    try:
        return _read_bytes(gzip.GzipFile(fileobj=io.BytesIO(data)), f"Unpacked, {name}")
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        problem = "cut short" if isinstance(error, EOFError) else "damaged"
        raise ValueError(f"{name} is a gzip file that is {problem}. Copy it again.") from None


def _decode(data: bytes, name: str) -> str:
    try:
        text: str | None = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = _decode_another_encoding(data)
    if text is None or text.count("\0", 0, 200) > 4:  # only a binary file has so many zeros
        raise ValueError(f'{name} is not a text table. Save it as "CSV UTF-8", or as JSON.')
    return text


def _decode_another_encoding(data: bytes) -> str | None:
    # This is imported late because it takes 2 MiB, and most files are in UTF-8.
    from charset_normalizer import from_bytes

    # Take the first of these encodings in which the whole file is valid. The other settings stop
    # the library from guessing by language, which fails on a table of numbers.
    match = from_bytes(
        data,
        cp_isolation=["utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=10,
        preemptive_behaviour=False,
    ).best()
    return None if match is None else str(match)
