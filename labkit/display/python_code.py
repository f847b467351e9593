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
            if line.count(DOCSTRING) == 1:  # this line opens or closes the docstring
                in_docstring = not in_docstring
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
        depth_after = depth + _opened_by(word)
        may_need_backslash = depth_after == 0 and place < len(words)
        room = width - 2 if may_need_backslash else width
        if lines[-1] and len(lines[-1] + word) > room:
            if depth == 0:
                lines[-1] += " \\"
            bare_word = word.lstrip()
            indent = hanging[: max(0, room - len(bare_word))]  # a long word is indented less
            lines.append(indent + bare_word)
        else:
            lines[-1] += word
        depth = depth_after
    return lines


def _opened_by(word: str) -> int:
    """How many more brackets the word opens than it closes, outside strings and comments."""
    code = re.sub(rf"{STRING}|#.*", "", word)
    return sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
