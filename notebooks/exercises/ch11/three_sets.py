"""Exercise 11.3: which model, and which number?"""

from collections.abc import Iterator
from random import Random

from labkit.practice.definitions import Mistake, Problem, Step, varied

from ..tables import table_of

Errors = tuple[int, int, int]  # on the training, validation and test sets
NAMES = "ABCD"


def three_sets(size: int, *models: Errors) -> Problem:
    """Each set favours a different model. The training set is three times `size`."""
    errors = dict(zip(NAMES, models, strict=True))
    fitted = min(NAMES, key=lambda name: errors[name][0])  # the best on the training set
    chosen = min(NAMES, key=lambda name: errors[name][1])  # on the validation set
    lucky = min(NAMES, key=lambda name: errors[name][2])  # on the test set
    training, validation, test = errors[chosen]
    accuracy = 1 - test / size

    def wrong_model(name: str, model: str, message: str) -> Iterator[Mistake]:
        """With that model's test accuracy, as it follows, and with the right one."""
        yield Mistake(name, {"model": model, "accuracy": 1 - errors[model][2] / size}, message)
        yield Mistake(
            name,
            {"model": model},
            f"{message} Then give the test accuracy of the model that you choose.",
        )

    rows = [(name, *each) for name, each in errors.items()]
    return Problem(
        name="three_sets",
        title="which model, and which number?",
        prompt=f"""
            The table counts the *errors* that four models make. There are {3 * size:,} training
            cases, {size} validation cases and {size} test cases.

            {table_of("model | training | validation | test", rows)}

            Which model should be chosen, and what accuracy should be reported for it?
        """,
        answer={"model": chosen, "accuracy": accuracy},
        choices={"model": list(NAMES)},
        points=2,
        hints=[
            "Each set has one job. Cover up the test column until you have chosen.",
            "Choose the model with the fewest validation errors. Then turn that model's test "
            "errors into an accuracy.",
        ],
        steps=[
            Step("errors that you report on", test),
            Step("cases that it got right there", size - test),
        ],
        working=f"""
            {chosen} makes the fewest validation errors. On the test set it gets {size - test} of
            {size} right, an accuracy of {accuracy:.3f}. {lucky} did better there, but do not change
            your choice. If the test set helps you to choose, it can no longer give an honest
            result.
        """,
        mistakes=[
            *wrong_model(
                "chosen on the test set",
                lucky,
                "That model has the fewest test errors. If you choose on the test set, the "
                "winner's result there tends to be too high, and no fresh cases are left.",
            ),
            *wrong_model(
                "chosen on the training set",
                fitted,
                "That model has the fewest training errors, which shows only that it remembers "
                "best. Choose on cases that it was not trained on.",
            ),
            Mistake(
                "the validation accuracy",
                {"accuracy": 1 - validation / size},
                "That accuracy is from the validation set. The winner was picked for doing well "
                "there, so that result tends to be too high.",
            ),
            Mistake(
                "the training accuracy",
                {"accuracy": 1 - training / (3 * size)},
                "That accuracy is from the training set, whose answers the model was shown.",
            ),
            Mistake(
                "validation and test pooled",
                {"accuracy": 1 - (validation + test) / (2 * size)},
                "That is the accuracy on the validation and test sets together. Half of those "
                "cases helped to choose the model, so the result tends to be too high.",
            ),
            Mistake(
                "the best test accuracy",
                {"accuracy": 1 - errors[lucky][2] / size},
                "That is the best accuracy in the test column. Choose a model on the validation "
                "set, and report that model's test accuracy.",
            ),
            Mistake(
                "the error rate",
                {"accuracy": test / size},
                "That is the share that it gets wrong. Accuracy is the share that it gets right.",
            ),
            Mistake(
                "a count for a share",
                {"accuracy": size - test},
                "That is how many it gets right. Divide by the number of test cases.",
            ),
        ],
        also_right=[{"model": chosen.lower(), "accuracy": f"{size - test}/{size}"}],
    )


def draw_models(rng: Random) -> tuple[int | Errors, ...]:
    size = rng.choice([200, 250, 400, 500])
    best = rng.randint(size // 10, size // 5)

    def above(low: int, high: int) -> int:
        return best + rng.randint(low * size // 100, high * size // 100)

    models = [
        (rng.randint(0, 9), above(7, 12), above(8, 13)),  # it overfits
        (2 * best + rng.randint(-9, 0), best, above(4, 6)),
        (2 * best + rng.randint(5, 25), above(2, 4), above(1, 3)),
        (3 * above(5, 8), above(6, 10), above(7, 11)),  # it is too simple
    ]
    return size, *rng.sample(models, 4)


THREE_SETS = varied(
    three_sets, 200, (0, 44, 48), (63, 30, 28), (48, 24, 36), (117, 40, 42), draw=draw_models
)
