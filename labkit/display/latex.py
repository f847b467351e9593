"""Turn a formula into plain text. Only a little LaTeX is understood: see docs/writing.md."""

import re

SYMBOLS = {
    "alpha": "α", "beta": "β", "gamma": "γ", "kappa": "κ", "pi": "π", "sigma": "σ", "Delta": "Δ",
    "times": "×", "cdot": "·", "pm": "±", "approx": "≈", "ge": "≥", "le": "≤", "ne": "≠",
    "to": "→", "infty": "∞", "sum": "Σ", "dots": "…", "ln": "ln", "min": "min", "max": "max",
    "left": "", "right": "", "quad": " ", "qquad": "  ", ",": " ", ";": " ", "%": "%", "$": "$",
}  # fmt: skip
COMMAND = r"\\([A-Za-z]+|.)"  # a backslash, and then a name or a single sign
ARGUMENT = r"\{([^{}]*)\}"  # a pair of braces with no braces inside


def formula_as_text(latex: str) -> str:
    text = re.sub(COMMAND, _symbol, latex)
    text = text.replace("{,}", ",").replace("^2", "²")
    # Each pass removes the innermost braces, so nested fractions take several passes.
    previous = None
    while text != previous:
        previous = text
        text = re.sub(r"\\(?:text|mathrm)" + ARGUMENT, r"\1", text)
        text = re.sub("_" + ARGUMENT, r"_\1", text)
        text = re.sub(r"\^" + ARGUMENT, _power, text)
        text = re.sub(r"\\sqrt" + ARGUMENT, _square_root, text)
        text = re.sub(r"\\[dt]?frac" + ARGUMENT + ARGUMENT, _fraction, text)
    return re.sub(r"\bF_", "F", text)  # F1 and Fβ are usually written with no underscore


def _symbol(command: re.Match[str]) -> str:
    """A command that is not a symbol is left as it is."""
    return SYMBOLS.get(command[1], command[0])


def _power(match: re.Match[str]) -> str:
    return "^" + _in_brackets_if_needed(match[1])


def _square_root(match: re.Match[str]) -> str:
    return "√" + _in_brackets_if_needed(match[1])


def _fraction(match: re.Match[str]) -> str:
    return _in_brackets_if_needed(match[1]) + " / " + _in_brackets_if_needed(match[2])


def _in_brackets_if_needed(term: str) -> str:
    if re.fullmatch(r"[\w.,²]+", term):  # a single name or number
        return term
    return f"({term})"
