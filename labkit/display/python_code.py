"""Fold Python to a narrow screen so that, pasted back, it is the same program."""

import re

from labkit.display.text import wrap

STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
# A line may break at a space, or after an opening bracket, but never inside a string.
WORD = re.compile(rf" *(?:#.*|(?:{STRING}|[^ (\[{{])+[(\[{{]*|[(\[{{]+)")
DOCSTRING = '"""'


def fold_python(code: str, width: int) -> str:
    folded: list[str] = []
    depth, in_docstring = 0, False
    for line in code.splitlines():
        indent = line[: len(line) - len(line.lstrip())]
        if in_docstring or line.lstrip().startswith(DOCSTRING):
            in_docstring ^= line.count(DOCSTRING) == 1
            lines = wrap(line.strip().removesuffix(DOCSTRING), width - 3, indent)
            folded.append(lines + DOCSTRING if line.endswith(DOCSTRING) else lines)
            continue
        words = WORD.findall(line)
        if words and words[-1].lstrip().startswith("#") and len(line) > width:
            folded.append(wrap(words.pop().lstrip(" #"), width, f"{indent}# "))
            if not words:
                continue
        folded += _fold(words, width, indent + "    ", depth)
        depth += sum(map(_opened_by, words))
    return "\n".join(folded)


def _fold(words: list[str], width: int, hanging: str, depth: int) -> list[str]:
    """Outside all brackets, a broken line must end in a backslash."""
    lines = [""]
    for place, word in enumerate(words, 1):
        after = depth + _opened_by(word)
        room = width if after or place == len(words) else width - 2
        if lines[-1] and len(lines[-1] + word) > room:
            lines[-1] += "" if depth else " \\"
            lines.append(hanging[: max(0, room - len(word.lstrip()))] + word.lstrip())
        else:
            lines[-1] += word
        depth = after
    return lines


def _opened_by(word: str) -> int:
    code = re.sub(rf"{STRING}|#.*", "", word)
    return sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
