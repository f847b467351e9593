"""One colour-blind-safe palette, in mid tones that read on light and dark pages."""

INK = "currentColor"  # the colour of the page's text
SERIES = ("#785EF0", "#009E73", "#DC267F", "#56B4E9", "#999933")  # used in turn
BLUE, RED, AMBER, SLATE = "#0072B2", "#D55E00", "#E69F00", "#8C9BA5"  # kept for fixed meanings
BASELINE = "#888888"  # doing nothing, chance, guides

TONES = {"plain": BASELINE, "good": SERIES[1], "bad": RED, "help": SERIES[0]}
