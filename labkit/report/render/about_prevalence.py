"""Sentences on which prevalence a figure assumes."""

from labkit.report.analyse.analysis import Analysis
from labkit.report.render.numbers import exact, rounded

# The metrics that do not change with the prevalence.
UNAFFECTED = ("recall", "specificity", "fpr", "auc", "balanced_accuracy")


def assumed(analysis: Analysis) -> str:
    """Such as "the file's prevalence, 0.048"."""
    if analysis.positive is None:
        return "the classes' shares in the file"
    if analysis.aim.prevalence is None:
        return f"the file's prevalence, {rounded(analysis.prevalence)}"
    return f"the prevalence in use, {exact(analysis.prevalence)}"


def assumes(analysis: Analysis, *figures: str) -> str:
    """A sentence to stand beside these figures."""
    if len(figures) == 1:
        sentence = f"{figures[0]} assumes {assumed(analysis)}."
    else:
        sentence = f"{', '.join(figures[:-1])} and {figures[-1]} assume {assumed(analysis)}."
    return sentence[0].upper() + sentence[1:]


def in_opening(analysis: Analysis) -> str:
    if analysis.aim.prevalence is None:
        return (
            "If the prevalence in use is different, give `--prevalence` (in Python, `prevalence=`)."
        )
    return f"Rates and costs are worked out for {assumed(analysis)}. Counts are the file's own."
