"""Exercise 11.5: split by time."""

from random import Random

from labkit.practice.definitions import Mistake, Problem, Step, varied


def split_by_time(months: int, each: int, delay: int, launch: int) -> Problem:
    known, tested = launch - 1 - delay, months - launch + 1

    def training(name: str, n_months: int, message: str) -> Mistake:
        return Mistake(name, {"training_rows": n_months * each}, message)

    def test(name: str, n_months: int, message: str) -> Mistake:
        return Mistake(name, {"test_rows": n_months * each}, message)

    return Problem(
        name="split_by_time",
        title="split by time",
        prompt=f"""
            A bank has {months} months of labelled payments, {each} a month. Labels come {delay}
            months late: month 1's labels arrived at the end of month {1 + delay}. You want a
            fair test of a model that is trained at the start of month {launch}, and used from then
            on. How many rows may the model train on? How many rows are in the test set?
        """,
        answer={"training_rows": known * each, "test_rows": tested * each},
        points=2,
        hints=[
            f"Imagine the end of month {launch - 1}. Which month's labels have just arrived?",
            f"Train on the months whose labels have arrived by then. Test on months {launch} to "
            f"{months}, including the first and the last. Leave out any month that is before the "
            "launch and has no labels yet.",
        ],
        steps=[Step("months to train on", known), Step("months to test on", tested)],
        from_counts=lambda known, tested: {
            "training_rows": known * each,
            "test_rows": tested * each,
        },
        working=f"""
            By the end of month {launch - 1}, the labels of months 1 to {known} have arrived:
            {known * each:,} rows. The test is months {launch} to {months}: {tested * each:,} rows.
            The other {delay} months are left out. They came before the launch, but at the launch
            nobody knew which of their payments were fraud.
        """,
        mistakes=[
            Mistake(
                "the gap given to the test",
                {"test_rows": (months - known) * each},
                "You test on every month that is not trained on. The model did not exist until "
                "its launch, so some months belong to neither set.",
            ),
            training(
                "the delay ignored",
                launch - 1,
                "You train on every month before the launch. But at the launch, the most recent "
                "of those months had no labels yet.",
            ),
            training(
                "the launch month trained on",
                launch,
                "You train on the launch month itself, which has not happened when the model is "
                "trained. And the months just before it have no labels yet.",
            ),
            training(
                "a month too many",
                known + 1,
                "The labels of your last training month arrive at the end of the launch month. "
                "The model is trained at its start.",
            ),
            training(
                "a month too few",
                known - 1,
                "Nothing leaks, but you waste a month. Its labels arrive just before the launch.",
            ),
            training(
                "all that is labelled today",
                months,
                "You train on the whole file. It is all labelled today, but use only what was "
                "known at the launch.",
            ),
            test(
                "the launch month not tested",
                tested - 1,
                "Your test has one month too few. The launch month is tested, and so is the last.",
            ),
            test(
                "the delay taken from the test",
                tested - delay,
                "You subtract the delay from the number of test months. The whole file is "
                "labelled by now, so they can all be used in the test.",
            ),
            Mistake(
                "months for rows",
                {"training_rows": known, "test_rows": tested},
                "Those are the numbers of months. Multiply by the payments in each.",
            ),
        ],
        also_right=[{"training_rows": f"{known * each:,}", "test_rows": float(tested * each)}],
    )


def draw_bank(rng: Random) -> tuple[int, int, int, int]:
    months = rng.choice([18, 24, 30, 36])
    return months, rng.randrange(200, 901, 100), rng.randint(2, 4), months - rng.randint(4, 7)


SPLIT_BY_TIME = varied(split_by_time, 24, 500, 2, 19, draw=draw_bank)
