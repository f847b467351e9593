"""What each chapter teaches of the library. An answer may use it, unless it is the answer."""

from labkit.practice.definitions import COUNTING, LibraryRule

# The names that each chapter introduces, separated by spaces.
BY_CHAPTER = {
    0: "accuracy precision recall specificity fpr prevalence matrix from_rates why_undefined "
    "accuracy_score precision_score recall_score",
    1: "f1 f1_score",
    2: "fbeta fbeta_score",
    3: "balanced_accuracy mcc kappa swapped balanced_accuracy_score matthews_corrcoef "
    "cohen_kappa_score",
    4: "youden distance sweep at roc_curve auc roc_auc_score",
    5: "cost best best_threshold out_of_fold_threshold stratified_folds",
    6: "one_vs_rest classification_report",
    7: "precision_recall_curve average_precision_score",
    8: "calibration_curve brier_score_loss log_loss",
    9: "wilson_interval bootstrap_interval bootstrap_values auc_interval compare_auc "
    "difference_interval",
    13: "mcnemar_test",
}
NOTHING = LibraryRule(
    (), "You may use NumPy, but nothing from scikit-learn or from this course's library, `labkit`."
)


def up_to(chapter: int, but: str = "") -> LibraryRule:
    """Allow all that is taught by the end of a chapter, except for the names in `but`.

    Those names are separated by spaces. The name of a method starts with a dot.
    """
    taught = list(COUNTING)
    for number, names in BY_CHAPTER.items():
        if number <= chapter:
            taught += names.split()
    barred = but.split()
    allowed = [name for name in taught if name not in barred and f".{name}" not in barred]
    sentence = "You may use NumPy and all that has been taught so far"
    if barred:
        sentence += ", but not " + " or ".join(f"`{name}`" for name in barred)
    return LibraryRule(allowed, f"{sentence}.")
