"""Each difference from scikit-learn that the API page lists is real, and each one here is listed."""

import inspect
import re

import numpy as np
import pytest
import sklearn
from sklearn import calibration
from sklearn import metrics as sk

from labkit import metrics as m
from tests.metrics.cases import quietly
from tests.metrics.test_api_page import PAGE

pytestmark = pytest.mark.skipif(
    not sklearn.__version__.startswith("1.9."), reason="the page compares with version 1.9"
)

TEXT = PAGE.read_text("utf-8")
SECTION = TEXT.split("### Differences from scikit-learn")[1].split("\n## ")[0]
THEIRS = {name: getattr(sk, name) for name in sk.__all__}
THEIRS["calibration_curve"] = calibration.calibration_curve
SHARED = sorted(set(THEIRS) & set(m.__all__))

Y, GUESS, SCORES = [0, 1, 1, 0], [0, 1, 0, 0], [0.1, 0.8, 0.3, 0.4]
NAMES, TWO = ["a", "b", "b", "a"], np.c_[np.subtract(1, SCORES), SCORES]
THREE, COLUMNS = [0, 1, 2], [[0.6, 0.3, 0.1], [0.2, 0.5, 0.3], [0.1, 0.1, 0.8]]


def call(name, *inputs, **options):
    return name, inputs, options


# Under each heading of the page, the calls for each row of its table or each item of its list.
DIFFERENCES = {
    "Another result": {
        "`labels` out of order": [
            call(name, THREE, COLUMNS, labels=[2, 1, 0])
            for name in ["log_loss", "brier_score_loss"]
        ],
        "weight zero": [call("f1_score", THREE, THREE, average="macro", sample_weight=[1, 1, 0])],
        "float32": [call(name, Y, np.float32(SCORES)) for name in ["log_loss", "brier_score_loss"]],
        "`adjusted=True`": [call("balanced_accuracy_score", [0] * 4, GUESS, adjusted=True)],
        "no case has a tag": [call("roc_auc_score", np.zeros((3, 3)), COLUMNS, average="weighted")],
        "`classification_report`": [
            call("classification_report", np.equal(Y, 1), GUESS),
            call("classification_report", [0, 1], [1, 0]),
        ],
    },
    "An error here": {
        "No `pos_label`": [
            call(name, np.add(Y, 1), SCORES)
            for name in [
                "roc_auc_score",
                "average_precision_score",
                "log_loss",
                "brier_score_loss",
                "top_k_accuracy_score",
            ]
        ],
        "A `pos_label`": [
            call("roc_curve", Y, SCORES, pos_label=5),
            call("f1_score", ["a"], ["a"]),
            call("brier_score_loss", Y, TWO, pos_label=0),
        ],
        "anything but 0 and 1": [call("accuracy_score", 2 * np.eye(3), 2 * np.eye(3))],
        "not one-hot": [
            call(name, np.tri(3), COLUMNS) for name in ["brier_score_loss", "log_loss"]
        ],
        "A matrix of tags together with": [
            call("roc_auc_score", np.eye(3), COLUMNS, multi_class="ovo"),
            call("roc_auc_score", np.eye(3), COLUMNS, labels=[0, 1]),
        ],
        "`labels` that": [
            call("confusion_matrix", Y, GUESS, labels=[0, 0, 1]),
            call("f1_score", Y, GUESS, labels=[], average=None),
            call("roc_auc_score", Y, SCORES, labels=THREE),
            call("log_loss", Y, SCORES, labels=[1, 0]),
        ],
        "`target_names`": [
            call("classification_report", Y, GUESS, labels=[0], target_names=["a", "b"]),
            call("classification_report", Y, GUESS, target_names=["a", "a"], output_dict=True),
        ],
        "Negative weights": [
            call("accuracy_score", Y, GUESS, sample_weight=[1, 1, -1, 1]),
            call("accuracy_score", *[np.array(Y, "datetime64[D]")] * 2),
            call("calibration_curve", np.add(Y, 0.5), SCORES, pos_label=1.5),
            call("log_loss", Y, np.array(SCORES, str)),
            call("auc", [0, 1], [0, np.nan]),
        ],
        "2,000 classes": [call("confusion_matrix", range(2001), range(2001))],
        "`y_pred=`": [call("log_loss", Y, y_pred=SCORES)],
    },
    "An error there": {
        "`pos_label` on": [
            call(name, NAMES, SCORES, pos_label="a")
            for name in ["roc_auc_score", "log_loss", "top_k_accuracy_score"]
        ]
        + [call("average_precision_score", THREE, COLUMNS, labels=THREE)],
        "One class among": [
            call(name, THREE, SCORES[:3], pos_label=2)
            for name in ["det_curve", "calibration_curve"]
        ],
        "Only one class": [call(name, [1] * 4, SCORES) for name in ["log_loss", "det_curve"]],
        "Two columns": [
            call("top_k_accuracy_score", Y, TWO, k=1),
            call("roc_auc_score", Y, TWO, multi_class="ovr"),
        ],
        "in any order": [
            call("top_k_accuracy_score", THREE, COLUMNS, labels=[2, 1, 0]),
            call("roc_auc_score", THREE, COLUMNS, labels=[2, 1, 0], multi_class="ovr"),
        ],
        "`zero_division=nan`": [call("jaccard_score", Y, GUESS, zero_division=np.nan)],
    },
}


def outcome(function, inputs, options):
    try:
        return str(quietly(function, *inputs, **options))
    except (ValueError, TypeError):
        return None


@pytest.mark.parametrize("heading", DIFFERENCES)
def test_each_difference_is_real(heading):
    for words, calls in DIFFERENCES[heading].items():
        for name, inputs, options in calls:
            ours, theirs = (outcome(f, inputs, options) for f in (getattr(m, name), THEIRS[name]))
            assert ours != theirs, (words, name)
            assert (ours is None) == (heading == "An error here"), (words, name)
            assert (theirs is None) == (heading == "An error there"), (words, name)


@pytest.mark.parametrize("heading", DIFFERENCES)
def test_the_page_lists_just_these(heading):
    part = SECTION.split(f"**{heading}")[1].split("\n**")[0]
    items = re.findall(r"(?m)^(?:- |\| (?!Input))(.*)", part)
    for words, item in zip(DIFFERENCES[heading], items, strict=True):
        assert words in item


def test_the_signatures_differ_only_as_listed():
    changes = set()
    for name in SHARED:
        ours, theirs = (
            {p.name: (p.kind, repr(p.default)) for p in inspect.signature(f).parameters.values()}
            for f in (getattr(m, name), THEIRS[name])
        )
        changes |= {(name, p) for p in {*ours, *theirs} if ours.get(p) != theirs.get(p)}
    assert changes == {
        ("average_precision_score", "labels"),
        ("average_precision_score", "pos_label"),
        ("log_loss", "pos_label"),
        ("log_loss", "y_pred"),
        ("log_loss", "y_proba"),  # optional there, for the sake of y_pred
        ("roc_auc_score", "pos_label"),
        ("top_k_accuracy_score", "pos_label"),
    }


def test_the_functions_said_to_be_missing_are_the_missing_ones():
    modules = ("sklearn.metrics._classification", "sklearn.metrics._ranking")
    of_classifiers = {name for name, f in THEIRS.items() if getattr(f, "__module__", "") in modules}
    listed = set(re.findall(r"`(\w+)`", SECTION.split("**Not here")[1]))
    assert listed == of_classifiers - set(SHARED)
