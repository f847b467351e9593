"""An example to edit: one of each kind of exercise.

They are a function, a problem with each student's own numbers, a written question that a person
marks, and a quiz question.

Each file named chNN_name.py is a chapter, which lists its EXERCISES and QUESTIONS. Numbers from 50
up never clash with the bundled course's. Students get every file in data/, and none from here.
The data is made up.
"""

import csv
from pathlib import Path
from random import Random

from labkit.practice.definitions import (
    Function,
    Mistake,
    Option,
    Problem,
    Question,
    Written,
    varied,
)

DATA = Path(__file__).parents[1] / "data"


def miss_rate(y_true: list[int], y_pred: list[int]) -> float:
    """Return the share of the positives that are not flagged."""
    # Students see the two lines above, and never what follows the docstring.
    missed = sum(truth == 1 and said == 0 for truth, said in zip(y_true, y_pred, strict=True))
    return missed / sum(y_true)


def share_of_all(y_true: list[int], y_pred: list[int]) -> float:
    return miss_rate(y_true, y_pred) * sum(y_true) / len(y_true)


def draw_nights(rng: Random, size: int) -> tuple[list[int], list[int]]:
    """The arguments of one hidden case, of about this size."""
    return [1, *rng.choices([0, 1], k=size)], rng.choices([0, 1], k=size + 1)


def nights_on_file() -> tuple[list[int], list[int]]:
    rows = list(csv.DictReader((DATA / "frost.csv").read_text("utf-8").splitlines()))
    return [int(row["frost"]) for row in rows], [int(row["forecast"]) for row in rows]


MISS_RATE = Function(
    reference=miss_rate,
    title="the miss rate",
    prompt="""
        In both lists 1 is positive, and there is always a positive case. To try your function on
        a month of frost warnings, read `data/frost.csv`.
    """,
    examples=[([1, 1, 1, 1, 0], [1, 1, 1, 0, 1]), ([1, 0], [0, 0])],  # students see the first
    draw=draw_nights,
    real=nights_on_file,
    points=3,
    working="Count the positives that are not flagged, and divide by all the positives.",
    mistakes=[  # each is recognised by what it does, and its message is the feedback
        Mistake("recall", lambda t, p: 1 - miss_rate(t, p), "That is the share that is caught."),
        Mistake("share of all cases", share_of_all, "Divide by the positives alone."),
    ],
)


def frost_bill(false_alarms: int, misses: int, loss: int) -> Problem:
    return Problem(
        name="frost_bill",
        title="a winter's bill",
        prompt=f"""
            Covering the vines costs £40 a night, and a frost on bare vines loses £{loss}. One
            winter's warnings had {false_alarms} false alarms and {misses} misses. What did those
            errors cost, in pounds?
        """,
        answer=40 * false_alarms + loss * misses,
        points=2,
        working=f"{false_alarms} × 40 for the false alarms, and {misses} × {loss} for the misses.",
        mistakes=[
            Mistake("costs swapped", loss * false_alarms + 40 * misses, "A miss loses the crop."),
            Mistake("misses alone", loss * misses, "Needless covering costs money too."),
        ],
    )


def draw_winter(rng: Random) -> tuple[int, int, int]:
    return rng.randint(5, 30), rng.randint(2, 9), rng.randrange(300, 1000, 50)


FROST_ADVICE = Written(
    name="frost_advice",
    title="advice for the vineyard",
    prompt="""
        A false alarm costs a vineyard £40, and a missed frost costs it £500. Last winter, forecast
        A gave 4 false alarms and 3 misses. Forecast B gave 15 false alarms and 1 miss. The owner
        prefers A, because it was wrong less often. In three sentences, say which you would use.
    """,
    points=3,
    rubric={  # what a good answer does. The points must add up to those above
        "Chooses forecast B": 1,
        "Compares the costs: £1,660 for A, and £1,100 for B": 1.5,
        "Says why the number of errors misleads": 0.5,
    },
    model_answer="""
        I would use forecast B. Its errors cost £1,100 last winter, and those of A cost £1,660.
        A was wrong less often, but one miss costs more than twelve false alarms.
    """,
    is_optional=True,  # so `--chapter 50` leaves it out. Set it with `--exercise frost_advice`
)

EXERCISES = [MISS_RATE, varied(frost_bill, 12, 3, 500, draw=draw_winter), FROST_ADVICE]

QUESTIONS = [
    Question(
        "A forecaster warns of frost every night. What is the miss rate?",
        Option("0", "No frost can come without a warning."),
        [
            Option("1", "That is the share of mild nights with a warning."),
            Option("The share of mild nights", "That is the share of warnings that are false."),
        ],
    ),
]
