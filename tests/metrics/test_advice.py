"""Doing what an error says must give the value for the right class."""

import re
from datetime import date
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from sklearn import metrics as sk
from sklearn.linear_model import LogisticRegression

from labkit import metrics as m
from tests.metrics.cases import TEN_LABELS, TEN_SCORES, close, draw_columns

CLASSES = [("benign", "malignant"), ("ok", "fraud"), (1, 2), (4, 2)]
TEN_AUC = (5 + 5 + 4 + 3 + 0) / 25  # the negatives below each positive


def advice(metric, *inputs, **options):
    with pytest.raises(ValueError, match=".") as caught:
        metric(*inputs, **options)
    return str(caught.value)


def fitted(classes):
    y, features = np.array(classes)[TEN_LABELS], np.c_[TEN_SCORES] ** 9
    return y, LogisticRegression().fit(features, y).predict_proba(features)


@pytest.mark.parametrize("classes", CLASSES)
@pytest.mark.parametrize("options", [{}, {"pos_label": "misspelt"}])
def test_a_class_is_only_ever_suggested_with_its_column(classes, options):
    y, proba = fitted(classes)
    said = advice(m.roc_auc_score, y, proba[:, 1], **options).removeprefix("pos_label=")
    pairs = re.findall(r"\[:, (\d)\] needs pos_label=('\w+'|\d)", said)
    assert len(pairs) == said.count("pos_label=") == 2
    for column, label in pairs:
        close(m.roc_auc_score(y, proba[:, int(column)], pos_label=eval(label)), TEN_AUC)


def test_no_class_is_suggested_where_nothing_tells_them_apart():
    y = ["benign", "malignant"]
    assert "pos_label=" not in advice(m.Counts.from_labels, y, y)
    assert "pos_label=" not in advice(m.roc_auc_score, y[:1], [0.5])
    assert "pos_label=" not in advice(m.roc_curve, [*y, "unsure"], [0.1, 0.2, 0.3])


@pytest.mark.parametrize("classes", CLASSES)
def test_the_column_to_pass_depends_on_the_class(classes):
    y, proba = fitted(classes)
    said = advice(m.roc_auc_score, y, proba, pos_label=classes[1])
    place = ["first", "second"][sorted(classes).index(classes[1])]
    column = eval(
        re.search(rf"(y_score\S+ \d\]) (is )?for the {place}", said)[1], {"y_score": proba}
    )
    close(m.roc_auc_score(y, column, pos_label=classes[1]), TEN_AUC)


def test_columns_become_classes_and_not_column_numbers():
    codes, proba = draw_columns(np.random.default_rng(0))
    code = re.search(r"np\.take.*\)", advice(m.accuracy_score, codes + 1, proba))[0]
    guess = eval(code, {"np": np, "classes": [1, 2, 3, 4], "y_pred": proba})
    close(m.accuracy_score(codes + 1, guess), sk.accuracy_score(codes, proba.argmax(axis=1)))


def test_scores_become_the_labels_in_use():
    y = np.add(TEN_LABELS, 1)
    code = re.search(r"np\.where.*\)", advice(m.accuracy_score, y, TEN_SCORES))[0]
    names = {"np": np, "score": np.array(TEN_SCORES), "the_class_scored": 2, "the_other_class": 1}
    assert m.accuracy_score(y, eval(code, names)) == 5 / 10


def test_a_mask_is_not_to_be_mixed_with_the_old_pos_label():
    """With pos_label=0 left in, y_true == 0 would make the rest the positive class."""
    assert "with no pos_label" in advice(m.roc_auc_score, [0, 1, 2], [3, 2, 1], pos_label=0)
    assert "y_pred == that_class" in advice(m.Counts.from_labels, [0, 1, 2], [0, 1, 2])


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([b"spam", b"ham"], r"b'spam', of type bytes\. Decode"),
        (np.array([b"spam", b"ham"]), "Decode"),
        (["spam", b"ham"], "row 1 .*Decode"),
        ([date(2020, 1, 1)] * 2, r"of type date\. Convert"),
        ([Decimal(1), Decimal(0)], r"of type Decimal\. Convert"),
        ([Fraction(1), Fraction(0)], r"of type Fraction\. Convert"),
        ([{"joy"}, {"anger"}], r"of type set\. Multilabel"),
    ],
)
def test_a_label_of_another_type_is_not_called_missing(labels, message):
    with pytest.raises(ValueError, match=message):
        m.accuracy_score(labels, labels)
