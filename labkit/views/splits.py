"""Diagrams of the ways to split cases: into three sets, into folds, and by time."""

from labkit.display import palette
from labkit.display.charts import DotGroup, Dots, Grid, Line, Plot, Points, Tile, guide
from labkit.display.figure import Figure
from labkit.display.text import counted
from labkit.metrics.inputs.options import require_whole

__all__ = ["draw_cross_validation", "draw_three_sets", "draw_time_split"]

TRAINING, VALIDATION, TEST = palette.SERIES[0], palette.SERIES[1], palette.SERIES[2]


def draw_three_sets(training: int = 60, validation: int = 20, test: int = 20) -> Figure:
    """One dot for each case, coloured by its set. The arguments are the sizes of the sets."""
    require_whole("training", training, 1)
    require_whole("validation", validation, 1)
    require_whole("test", test, 1)
    groups = [
        DotGroup(training, f"{training:,} training: fit each model", TRAINING, "·"),
        DotGroup(
            validation, f"{validation:,} validation: choose one", VALIDATION, "o", solid=False
        ),
        DotGroup(test, f"{test:,} test: measure it, once", TEST, "#"),
    ]
    return Figure(
        "Each case is in one set, and each set has one job",
        f"One dot for each of {training + validation + test:,} cases: first the training set, then "
        "the validation set, and then the test set.",
        [Dots(groups)],
    )


def draw_cross_validation(n_folds: int = 5) -> Figure:
    """Which folds train the model in each round, and which fold the model then scores."""
    require_whole("n_folds", n_folds, 2)
    trained_on = Tile("train", color=TRAINING, strength=0.3)
    scored = Tile("score", color=VALIDATION)
    cells = []
    for held_out in range(n_folds):
        cells.append([scored if fold == held_out else trained_on for fold in range(n_folds)])
    rounds = [f"round {number + 1}" for number in range(n_folds)]
    folds = [str(fold) for fold in range(n_folds)]
    return Figure(
        f"Each fold is scored once, by a model that trained on the other {n_folds - 1}",
        "A grid with a line for each round and a column for each fold. In each round, one fold "
        "is held out and scored, and the model trains on the rest.",
        [Grid(cells, rows=rounds, columns=folds, row_title="round", column_title="fold")],
    )


def draw_time_split(months: int, launch: int, delay: int) -> Figure:
    """Which months can train a model that is built at the start of month `launch`.

    A month's labels arrive `delay` months after the end of that month.
    """
    require_whole("delay", delay, 0)
    require_whole("launch", launch, delay + 2)  # so that there is a month to train on
    require_whole("months", months, launch)
    last_labelled = launch - 1 - delay
    uses = [
        ("training", range(1, last_labelled + 1), TRAINING),
        ("no labels yet", range(last_labelled + 1, launch), palette.SLATE),
        ("test", range(launch, months + 1), TEST),
    ]
    # On the time axis, month m runs from m - 0.5 to m + 0.5.
    marks: list[Line | Points] = [guide([launch - 0.5] * 2, [0.5, months + 0.5], "launch")]
    for use, used_months, color in uses:
        for month in used_months:
            marks.append(Line([month - 0.5, month + delay + 0.5], [month, month], color=color))
        if used_months:
            arrivals = [month + delay + 0.5 for month in used_months]
            marks.append(Points(arrivals, list(used_months), use, color))
    plot = Plot(
        marks,
        xlabel="time, in months",
        ylabel="month of the cases",
        xlim=(0.5, months + delay + 0.5),
        ylim=(0.5, months + 0.5),
    )
    return Figure(
        f"At the start of month {launch}, the labels of only {counted(last_labelled, 'month')} "
        "have arrived",
        "Each month has a line that begins when the month begins, and ends in a dot when its "
        "labels arrive. The model can train on a month only if that month's labels have arrived "
        "by the launch.",
        [plot],
    )
