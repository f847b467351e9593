"""Exercise 15.1: Hamming loss."""

import numpy as np

from labkit.practice.definitions import Function, Mistake

from .. import taught
from .tag_matrices import TagMatrix, draw_tags


def my_hamming_loss(truth: list[list[int]], predicted: list[list[int]]) -> float:
    """Return the share of all the cells in which the two matrices differ."""
    wrong = 0
    cells = 0
    for i in range(len(truth)):
        for k in range(len(truth[i])):
            cells += 1
            if truth[i][k] != predicted[i][k]:
                wrong += 1
    return wrong / cells


def hamming_loss_with_arrays(truth: list[list[int]], predicted: list[list[int]]) -> float:
    import numpy as np

    is_wrong = np.array(truth) != np.array(predicted)
    return is_wrong.mean()


def wrong_cells(truth: TagMatrix, predicted: TagMatrix) -> np.ndarray:
    return np.not_equal(truth, predicted)


MY_HAMMING_LOSS = Function(
    reference=my_hamming_loss,
    library=taught.NOTHING,
    title="Hamming loss",
    prompt="""
        Each matrix is a list of rows, with one row for each case. There may be any number of
        cases, and any number of tags.
    """,
    examples=[
        ([[1, 0, 0, 1], [0, 1, 0, 0]], [[0, 1, 0, 0], [0, 1, 0, 0]]),
        ([[1, 0], [0, 1], [0, 0]], [[1, 0], [0, 1], [0, 0]]),
        ([[0, 0, 1]], [[1, 1, 1]]),
    ],
    draw=draw_tags,
    hints=[
        "Count the cells in which the two matrices differ. Misses and false alarms both count.",
        "Divide by the number of cells, which is the number of cases times the number of tags.",
        "`np.array(truth) != np.array(predicted)` is True in each wrong cell. Take its mean.",
    ],
    working="""
        Each cell is one yes-or-no decision. Count the wrong decisions, and divide by the number
        of all the decisions.
    """,
    mistakes=[
        Mistake(
            "share of right cells",
            lambda truth, predicted: 1 - wrong_cells(truth, predicted).mean(),
            "That is the share of cells that are right. A loss counts the cells that are wrong.",
        ),
        Mistake(
            "wrong cells not divided",
            lambda truth, predicted: wrong_cells(truth, predicted).sum(),
            "That is the number of wrong cells. Turn it into a share of all the cells.",
        ),
        Mistake(
            "divided by the cases",
            lambda truth, predicted: wrong_cells(truth, predicted).sum() / len(truth),
            "You divide by the number of cases, but each case has a cell for every tag. Divide by "
            "the number of cells.",
        ),
        Mistake(
            "divided by the tags",
            lambda truth, predicted: wrong_cells(truth, predicted).sum() / len(truth[0]),
            "You divide by the number of tags, which is the length of only one row. Divide by the "
            "number of cells in all the rows.",
        ),
        Mistake(
            "whole rows compared",
            lambda truth, predicted: wrong_cells(truth, predicted).any(axis=1).mean(),
            "That is the share of rows that have any mistake. Compare the single cells, so that a "
            "row with two mistakes counts twice.",
        ),
        Mistake(
            "subset accuracy",
            lambda truth, predicted: 1 - wrong_cells(truth, predicted).any(axis=1).mean(),
            "That is subset accuracy, the share of rows with no mistake. Count the wrong cells.",
        ),
        Mistake(
            "misses only",
            lambda truth, predicted: np.greater(truth, predicted).mean(),
            "You count only the misses. A false alarm is a wrong cell too.",
        ),
        Mistake(
            "false alarms only",
            lambda truth, predicted: np.less(truth, predicted).mean(),
            "You count only the false alarms. A miss is a wrong cell too.",
        ),
        Mistake(
            "mistakes cancel",
            lambda truth, predicted: np.subtract(truth, predicted).mean(),
            "When you subtract the matrices, a false alarm cancels a miss. Ask whether the cells "
            "differ, with `!=`.",
        ),
        Mistake(
            "a loss for each tag",
            lambda truth, predicted: wrong_cells(truth, predicted).mean(axis=0),
            "That is one loss for each tag. Return a single number for the whole matrix.",
        ),
    ],
    also_right=[hamming_loss_with_arrays],
)
