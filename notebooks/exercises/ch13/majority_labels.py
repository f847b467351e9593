"""Exercise 13.1: a majority vote."""

from collections.abc import Callable
from random import Random

import numpy as np

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import taught

Ratings = list[list[int]]


def majority_labels(ratings: list[list[int]]) -> list[int]:
    """Return 1 for each row in which more than half of the ratings are below 0, and else 0."""
    labels = []
    for row in ratings:
        votes = sum(rating < 0 for rating in row)
        labels.append(1 if votes > len(row) / 2 else 0)
    return labels


def majority_by_axis(ratings: list[list[int]]) -> list[int]:
    import numpy as np

    votes = np.array(ratings) < 0
    return (votes.mean(axis=1) > 0.5).astype(int).tolist()


def draw_ratings(rng: Random, size: int) -> tuple[Ratings]:
    raters = rng.randint(1, 8)
    moods = [rng.randint(-2, 1) for _ in range(size // 3 + 1)]
    return ([[mood + rng.randint(-2, 3) for _ in range(raters)] for mood in moods],)


def by_row(is_complaint: Callable[[list[int]], object]) -> object:
    """A wrong `majority_labels`, with its own rule for one sentence's ratings."""
    return lambda ratings: [int(bool(is_complaint(row))) for row in ratings]


def by_count(wins: Callable[[int, int], bool]) -> object:
    """A wrong `majority_labels`, which counts rightly and then asks `wins(votes, raters)`."""
    return by_row(lambda row: wins(below_0(row), len(row)))


def below_0(row: list[int]) -> int:
    return sum(rating < 0 for rating in row)


def never_reset(ratings: Ratings) -> list[int]:
    totals = np.cumsum([below_0(row) for row in ratings])
    return [int(total > len(ratings[0]) / 2) for total in totals]


MAJORITY_LABELS = Function(
    reference=majority_labels,
    library=taught.up_to(13),
    title="a majority vote",
    prompt="""
        Each row holds one sentence's ratings, and the rows are equally long. A rating below 0 is a
        vote for "complaint". Return each sentence's label. A tie gives 0.
    """,
    examples=[
        ([[-1, -1, 4], [0, -3, 0]],),
        ([[-1, -2, 1, 3], [-1, -2, -3, 4], [-4, 1, 1, 0], [2, 2, 1, 1], [-1, -1, -1, -1]],),
        ([[-1, -2, -3, 1, 1], [-1, -1, 0, 1, 2], [-4, -4, 1, 1, 0], [-1, -1, 0, 2, -2]],),
        ([[-1, 0, 0, 0], [-2, -2, 1, 1]],),
        ([[-2], [0], [3]],),
    ],
    draw=draw_ratings,
    hints=[
        "Take one row at a time, and count its ratings that are below 0.",
        "The count must be more than half of that row's length. Exactly half is not enough.",
        "Start with an empty list. For each row, append 1 if `votes > len(row) / 2`, and else 0.",
    ],
    working="""
        Each rater has one vote, however strongly they feel. With an even number of raters there can
        be a tie, so a rule for it is part of the label's definition.
    """,
    mistakes=[
        Mistake(
            "a tie wins",
            by_count(lambda votes, raters: votes >= raters / 2),
            "You give 1 when exactly half vote for a complaint. A majority is more than half.",
        ),
        Mistake(
            "half rounded down wins",
            by_count(lambda votes, raters: votes >= raters // 2),
            "You round half of the raters down, so you give 1 when only one of three raters votes "
            "for a complaint. A majority is more than half.",
        ),
        Mistake(
            "one vote too many needed",
            by_count(lambda votes, raters: votes >= raters / 2 + 1),
            "You ask for at least half of the raters plus 1, so you give 0 when two of three "
            "raters vote for a complaint. Anything above half is enough.",
        ),
        Mistake(
            "half rounded off",
            by_count(lambda votes, raters: votes > round(raters / 2)),
            "You round half of the raters before you compare, so you give 0 when two of three "
            "raters vote for a complaint. Do not round the half.",
        ),
        Mistake(
            "any vote wins",
            by_count(lambda votes, raters: votes > 0),
            "You give 1 even when only one rater votes for a complaint. Compare the number of "
            "votes with half of the row's length.",
        ),
        Mistake(
            "every vote needed",
            by_count(lambda votes, raters: votes == raters),
            "You give 1 only when the raters are unanimous. More than half of them is enough.",
        ),
        Mistake(
            "always twenty raters",
            by_count(lambda votes, raters: votes > 10),
            "You ask for more than 10 votes, which suits 20 raters. Use the length of the row.",
        ),
        Mistake(
            "always three raters",
            by_count(lambda votes, raters: votes >= 2),
            "You always ask for two votes, which suits three raters. Use the length of the row.",
        ),
        Mistake(
            "half of the sentences",
            lambda ratings: [int(below_0(row) > len(ratings) / 2) for row in ratings],
            "You compare the votes with half the number of sentences. The raters are counted by "
            "the length of one row.",
        ),
        Mistake(
            "0 counts as a complaint",
            by_row(lambda row: sum(rating <= 0 for rating in row) > len(row) / 2),
            "You count a rating of 0 as a complaint. It is neutral: only those below 0 count.",
        ),
        Mistake(
            "neutral raters left out",
            by_row(lambda row: below_0(row) > sum(rating > 0 for rating in row)),
            "You compare the number of ratings below 0 with the number above 0. A rating of 0 is "
            "a vote too, for no complaint.",
        ),
        Mistake(
            "the mean rating",
            by_row(lambda row: sum(row) < 0),
            "You add or average the ratings, so one strong opinion outweighs several mild ones. "
            "Turn each rating into a vote first.",
        ),
        Mistake(
            "the median rating",
            by_row(lambda row: np.median(row) < 0),
            "You ask whether the median is below 0. When the votes are tied, the median depends "
            "on the size of the ratings, but a tie must give 0. Count the votes.",
        ),
        Mistake(
            "the commonest rating",
            by_row(lambda row: max(row, key=row.count) < 0),
            "You use the commonest single rating. Ratings of −1, −2 and −3 are all the same vote.",
        ),
        Mistake(
            "praise counted",
            by_row(lambda row: sum(rating > 0 for rating in row) > len(row) / 2),
            "You count the ratings above 0. The class labelled 1 is the complaints, rated below 0.",
        ),
        Mistake(
            "labels reversed",
            by_count(lambda votes, raters: votes <= raters / 2),
            "Your 0s and 1s have changed places. A complaint is labelled 1.",
        ),
        Mistake(
            "a label for each column",
            lambda ratings: majority_labels(np.transpose(ratings).tolist()),
            "You give a label to each column. A sentence is a row: in NumPy, that is `axis=1`.",
        ),
        Mistake(
            "the count carried over",
            never_reset,
            "Your count of votes still includes the votes of earlier sentences. Start it at 0 "
            "for each row.",
        ),
        Mistake(
            "counts for labels",
            lambda ratings: [below_0(row) for row in ratings],
            "Those are the numbers of votes. Now say whether each is more than half of the raters.",
        ),
        Mistake(
            "shares for labels",
            lambda ratings: [below_0(row) / len(row) for row in ratings],
            "Those are the shares of the votes. Now turn each into a 1 or a 0.",
        ),
        Mistake(
            "only the first sentence",
            lambda ratings: majority_labels(ratings[:1]),
            "You label only the first sentence. Is your `return` inside the loop?",
        ),
    ],
    also_right=[majority_by_axis],
)
