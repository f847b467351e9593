"""Results that look too good: a patient in several folds, overfitting, the best of many tries."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from labkit.display import palette
from labkit.display.charts import Bars, Grid, Line, Plot, Points, Tile, guide
from labkit.display.controls import Choice, Slider
from labkit.display.explorer import Explorer, Panel
from labkit.display.figure import Figure
from labkit.display.prose import Note
from labkit.display.text import counted
from labkit.metrics import roc_auc_score, stratified_folds, sweep
from labkit.metrics.inputs.arrays import as_labels, require_same_length
from labkit.metrics.inputs.classes import Label, is_positive
from labkit.metrics.inputs.options import require_between, require_whole
from labkit.metrics.intervals import binomial_chances
from labkit.samples import neighbours
from labkit.samples.training_inputs import as_features
from labkit.views.shared_charts import roc_line, roc_plot

__all__ = [
    "draw_folds",
    "draw_neighbours",
    "draw_overfitting",
    "draw_tests",
    "draw_winners",
    "explore_winner",
]

FLATTERING, HONEST = palette.SERIES[2], palette.SERIES[0]
TRIES = (1, 2, 5, 10, 20, 50, 100, 200)
TRUE_ACCURACY = 0.8
EACH_CLASS = 3  # `draw_folds` shows this many patients of each class


def draw_neighbours(features: ArrayLike, labels: ArrayLike, new: ArrayLike, k: int = 5) -> Figure:
    """Patients with two features each, and the `k` who are nearest to one `new` patient."""
    known = as_features(features)
    point = as_features(new).ravel()
    if known.shape[1] != 2 or len(point) != 2:
        raise ValueError("To be drawn, each patient needs exactly two features.")
    sick = as_labels(labels, "labels") == 1
    require_same_length(features=known, labels=sick)
    require_whole("k", k, 1)
    if k > len(known):
        raise ValueError(f"k is {k:,}, but there are only {len(known):,} patients.")
    distances = np.linalg.norm(known - point, axis=1)
    nearest = np.argsort(distances, kind="stable")[:k]

    marks: list[Line | Points] = []
    for x, y in known[nearest]:
        marks.append(Line([point[0], x], [point[1], y], color=palette.BASELINE, faint=True))
    for name, rows, color in [("healthy", ~sick, palette.BLUE), ("sick", sick, palette.RED)]:
        marks.append(Points(known[rows, 0], known[rows, 1], name, color))
    marks.append(Points([point[0]], [point[1]], "new patient", palette.INK, size=1.4))

    # Both axes have the same scale, so that a patient who looks nearer is nearer.
    ends = (min(known.min(), point.min()) - 1, max(known.max(), point.max()) + 1)
    votes = int(sick[nearest].sum())
    return Figure(
        f"The score is the share of the nearest patients who are sick: {votes}/{k} = {votes / k:.2g}",
        "Each patient is a point, placed by two features. Lines join the new patient to the "
        "nearest training patients.",
        [Plot(marks, xlabel="first test", ylabel="second test", xlim=ends, ylim=ends, square=True)],
    )


def draw_folds(labels: ArrayLike, patients: ArrayLike, folds: ArrayLike) -> Figure:
    """How many rows the first few sick and healthy patients have in each fold."""
    sick = as_labels(labels, "labels") == 1
    who, fold_of = as_labels(patients, "patients"), as_labels(folds, "folds")
    require_same_length(labels=sick, patients=who, folds=fold_of)
    shown = {}
    for kind, rows in [("sick", sick), ("well", ~sick)]:
        without_repeats = list(dict.fromkeys(who[rows].tolist()))
        for patient in without_repeats[:EACH_CLASS]:
            shown[f"{patient} ({kind})"] = patient
    names = sorted(set(fold_of.tolist()))
    cells, split = [], 0
    for patient in shown.values():
        counts = [np.count_nonzero(fold_of[who == patient] == fold) for fold in names]
        is_split = bool(np.count_nonzero(counts) > 1)
        split += is_split
        color = FLATTERING if is_split else HONEST
        cells.append([Tile(str(count), color=color, strength=float(count > 0)) for count in counts])
    grid = Grid(
        cells, rows=[*shown], columns=[*map(str, names)], row_title="patient", column_title="fold"
    )
    return Figure(
        f"Patients with rows in more than one fold: {split} of these {len(shown)}",
        "A grid with a line for each patient and a column for each fold. Each box counts that "
        "patient's rows in that fold.",
        [grid],
    )


def draw_tests(
    y_true: ArrayLike, tests: Mapping[str, ArrayLike], *, pos_label: Label = None
) -> Figure:
    """The ROC curves of one recipe, from `{how it was tested: scores}`. The leaky test is first."""
    if len(tests) not in (1, 2):
        raise ValueError(f"Give one or two tests, as {{name: scores}}, not {len(tests)}.")
    y_true = is_positive(as_labels(y_true, "y_true"), pos_label)
    aucs = [f"{roc_auc_score(y_true, scores):.3f} {name}" for name, scores in tests.items()]
    curves = [
        roc_line(sweep(y_true, scores).counts[:], name, color)
        for (name, scores), color in zip(tests.items(), [FLATTERING, HONEST], strict=False)
    ]
    return Figure(
        f"The AUC is {', and '.join(aucs)}",
        "A ROC curve for each way of testing the same model, with the diagonal of guessing.",
        [roc_plot(*curves)],
    )


def draw_overfitting(features: ArrayLike, labels: ArrayLike, ks: Sequence[int]) -> Figure:
    """The AUC of nearest neighbours on its own training rows and out of fold, for each `k`."""
    if not len(ks):
        raise ValueError("Give at least one number of neighbours.")
    folds, aucs = stratified_folds(labels), {}
    for k in ks:
        aucs[counted(k, "neighbour")] = {
            "training": roc_auc_score(labels, neighbours.scores(features, labels, features, k=k)),
            "validation": roc_auc_score(
                labels, neighbours.out_of_fold(features, labels, folds, k=k)
            ),
        }
    best_in_training = max(aucs, key=lambda name: aucs[name]["training"])
    best_in_validation = max(aucs, key=lambda name: aucs[name]["validation"])
    return Figure(
        f"The training AUC is highest with {best_in_training}, and the validation AUC is highest "
        f"with {best_in_validation}",
        "Two bars for each number of neighbours: the AUC on the rows that the model was trained "
        "on, and on rows that were held out.",
        [Bars(aucs, xlabel="AUC", colors={"training": FLATTERING, "validation": HONEST})],
    )


def draw_winners(sizes: Sequence[int] = (100, 1000)) -> Figure:
    """What the best of several equally good models gets on a test set of each size, on average."""
    if not len(sizes):
        raise ValueError("Give at least one size of test set.")
    places = np.log10(TRIES)
    curves = [
        Line(places, [_mean_best(tries, size) for tries in TRIES], f"{size:,} cases", color)
        for size, color in zip(sizes, palette.SERIES, strict=False)
    ]
    plot = Plot(
        [guide(places[[0, -1]], [TRUE_ACCURACY] * 2, "the truth"), *curves],
        xlabel="models tried",
        ylabel="the winner's accuracy",
        xlim=(0, places[-1]),
        ylim=(0.75, 1),
        xticks={float(np.log10(tries)): str(tries) for tries in (1, 5, 20, 200)},
    )
    return Figure(
        f"Every model's true accuracy is {TRUE_ACCURACY}, yet on {sizes[0]:,} cases the best of 20 "
        f"models gets {_mean_best(20, sizes[0]):.3f} on average",
        "The winner's average result, against the number of models tried. There is a curve for "
        "each number of cases. A flat line below the curves marks the true accuracy.",
        [plot],
    )


def explore_winner(
    tries: int = 20, cases: int = 100, spread: float = 0.0, seed: int = 0
) -> Explorer:
    """Pick the best of many models on one set of cases, and then test it on another."""
    require_between("spread", spread, 0, 0.1)
    sizes = {f"{n:,}": n for n in (50, 100, 200, 500, 1000, 5000)}
    controls = {
        "tries": Choice("Models tried", tries, {str(n): n for n in TRIES}, slider=True),
        "cases": Choice("Cases in each set", cases, sizes, slider=True),
        "spread": Slider("Spread of the true accuracies", spread, 0, 0.1),
        "seed": Slider("Another random sample", seed, 0, 20, 1),
    }
    return Explorer("the best of many tries", controls, _contest)


def _contest(tries: int, cases: int, spread: float, seed: int) -> list[Panel]:
    generator = np.random.default_rng(seed)
    truth = TRUE_ACCURACY + spread * generator.uniform(-1, 1, tries)
    first, fresh = generator.binomial(cases, truth, (2, tries)) / cases
    best = int(first.argmax())
    story = (
        f"The winner gets **{first[best]:.3f}** on the cases that were used to choose it, and "
        f"**{fresh[best]:.3f}** on {cases:,} fresh ones. Its true accuracy is {truth[best]:.3f}."
    )
    if tries == 1:
        story += " With one model nothing was chosen, so the first result is as likely to be too "
        story += "low as too high."
    ends = (min(0.6, first.min(), fresh.min()), 1)
    marks: list[Line | Points] = [
        guide(ends, ends, "the same on both"),
        Points(first, fresh, "a model", palette.SLATE, size=0.6),
        Points([first[best]], [fresh[best]], "the winner", FLATTERING, size=1.3),
    ]
    values = {"chosen on": first[best], "fresh": fresh[best], "true": truth[best]}
    colors = {"chosen on": FLATTERING, "fresh": HONEST, "true": palette.BASELINE}
    return [
        Note(story),
        Plot(
            marks,
            xlabel="accuracy where we chose",
            ylabel="accuracy on fresh cases",
            xlim=ends,
            ylim=ends,
            square=True,
        ),
        Bars({"": values}, xlabel="accuracy", title="The winner", colors=colors),
    ]


def _mean_best(tries: int, cases: int) -> float:
    """The mean accuracy of the best of `tries` models, whose errors are independent.

    The mean of a count is the sum, over k = 0, 1, 2, ..., of the chance that it is above k.
    The best model's count is above k unless every model gets at most k cases right.
    """
    require_whole("A size", cases, 1)
    at_most = binomial_chances(cases, TRUE_ACCURACY).cumsum()[:-1]
    return float((1 - at_most**tries).sum() / cases)
