"""Exercise 15.2: macro and micro F1, from lists of tags."""

from random import Random

import numpy as np

from labkit.metrics.multiclass import pooled
from labkit.metrics.multilabel import counts_by_case, counts_by_tag
from labkit.practice.definitions import Mistake, Problem, Step, varied

from ..tables import table_of
from .tag_matrices import TagMatrix

TAGS = ("beach", "dog", "child")
PHOTOS = 5


def in_words(row: list[int]) -> str:
    return ", ".join(tag for tag, cell in zip(TAGS, row, strict=True) if cell)


def tag_averages_by_hand(truth: TagMatrix, predicted: TagMatrix) -> Problem:
    has_tag, is_given = np.equal(truth, 1), np.equal(predicted, 1)
    by_tag = counts_by_tag(has_tag, is_given)
    together = pooled(by_tag)
    macro, micro = float(by_tag.f1.mean()), together.f1
    samples = float(counts_by_case(has_tag, is_given).f1.mean())
    rows = [[i + 1, in_words(truth[i]), in_words(predicted[i])] for i in range(PHOTOS)]
    count_rows = [
        [tag, by_tag.tp[k], by_tag.fp[k], by_tag.fn[k], f"{by_tag.f1[k]:.3f}"]
        for k, tag in enumerate(TAGS)
    ]
    return Problem(
        name="tag_averages_by_hand",
        title="two averages over tags",
        prompt=f"""
            A model tags five holiday photos. Work out its macro F1 and its micro F1.

            {table_of("photo | true tags | predicted tags", rows)}
        """,
        answer={"macro": macro, "micro": micro},
        points=2,
        hints=[
            "Take one tag at a time. Go down the photos, and count that tag's TP, FP and FN.",
            "For macro F1, use 2TP / (2TP + FP + FN) on each tag, and take the mean of the three.",
            "For micro F1, add up the three tags' counts first. Then use the formula once.",
        ],
        steps=[
            *(Step(f"F1 for {tag}", by_tag[k].f1) for k, tag in enumerate(TAGS)),
            Step("TP of all the tags", together.tp),
            Step("FP of all the tags", together.fp),
            Step("FN of all the tags", together.fn),
        ],
        working=f"""
            Count each tag separately.

            {table_of("tag | TP | FP | FN | F1", count_rows)}

            Macro F1 is the mean of the last column, {macro:.3f}. The totals are TP {together.tp},
            FP {together.fp} and FN {together.fn}, so micro F1 is
            {2 * together.tp}/{together.positives + together.flagged} = {micro:.3f}.
        """,
        mistakes=[
            Mistake(
                "macro and micro swapped",
                {"macro": micro, "micro": macro},
                "Macro and micro have changed places. Macro takes the mean of the tags' F1 values, "
                "and micro adds up the counts first.",
            ),
            Mistake(
                "mean over the photos",
                {"macro": samples},
                "Your macro F1 is the mean of an F1 for each photo. Work out an F1 for each tag.",
            ),
            Mistake(
                "F1 values added up",
                {"macro": 3 * macro},
                "Your macro F1 is the sum of the tags' F1 values. Divide it by the number of tags.",
            ),
            Mistake(
                "macro for micro",
                {"micro": macro},
                "Your micro F1 is the mean of the tags' F1 values. For micro, add up the counts "
                "first, and use the formula once.",
            ),
            Mistake(
                "share of right cells",
                {"micro": together.accuracy},
                "Your micro F1 is the share of all the decisions that are right. That includes the "
                "true negatives, which F1 leaves out.",
            ),
            Mistake(
                "subset accuracy for micro",
                {"micro": float((has_tag == is_given).all(axis=1).mean())},
                "Your micro F1 is the share of photos that are completely right. With tags, micro "
                "F1 is not accuracy, so work it out from the counts.",
            ),
            Mistake(
                "TP not doubled",
                {"macro": float(by_tag.jaccard.mean()), "micro": together.jaccard},
                "You have used TP / (TP + FP + FN). F1 has 2TP in place of each TP.",
            ),
        ],
        also_right=[{"macro": round(macro, 3), "micro": f"{micro:.1%}"}],
    )


def draw_photos(rng: Random) -> tuple[TagMatrix, TagMatrix]:
    """Every tag occurs, and every photo has a true tag and a predicted tag."""
    while True:
        truth, predicted = [], []
        for _ in range(PHOTOS):
            row = [int(rng.random() < share) for share in (0.8, 0.4, 0.3)]
            truth.append(row)
            predicted.append([1 - cell if rng.random() < 0.3 else cell for cell in row])
        if np.any(truth, axis=0).all() and np.any(truth + predicted, axis=1).all():
            return truth, predicted


TAG_AVERAGES_BY_HAND = varied(
    tag_averages_by_hand,
    [[1, 1, 0], [1, 0, 0], [1, 0, 1], [0, 1, 0], [1, 0, 0]],
    [[1, 1, 0], [1, 0, 1], [1, 0, 0], [1, 0, 0], [1, 0, 0]],
    draw=draw_photos,
)
