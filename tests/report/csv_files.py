"""Small files for the report's tests."""

import json

from labkit.report import report


def saved(folder, text, encoding="utf-8"):
    path = folder / "mine.csv"
    path.write_bytes(text.encode(encoding))
    return path


def with_columns(folder, **columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return saved(folder, "".join(",".join(map(str, row)) + "\n" for row in rows))


def judged(folder, y, *scores, **options):
    """The report on these labels and on scores called a and b."""
    named = dict(zip("ab", scores, strict=False))
    return report(with_columns(folder, y=y, **named), truth="y", score=list(named), **options)


def numbers(result):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads(result.json(), parse_constant=refuse)


def words(view):
    return " ".join(view.text(80).split())
