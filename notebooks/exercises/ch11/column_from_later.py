"""Exercise 11.4: a column from the future."""

from random import Random

from labkit.practice.definitions import Mistake, Problem, Step, varied

from ..tables import table_of

Kinds = tuple[int, int, int, int]  # a high test alone, a prescription alone, both, neither


def column_from_later(sick: Kinds, well: Kinds) -> Problem:
    high, prescribed, both, neither = sick
    positives, on_file, tp, fp = sum(sick), sum(sick) - neither, high + both, well[0] + well[2]
    recall, precision = tp / positives, tp / (tp + fp)
    kinds = ["high test only", "prescription only", "both", "neither"]
    return Problem(
        name="column_from_later",
        title="a column from the future",
        prompt=f"""
            A model flags anyone who has a high blood test, a prescription or both. The table
            counts the patients in the hospital's file. In real use, the same kinds of patient
            come, but nobody has a prescription yet.

            {table_of("on file | sick | healthy", list(zip(kinds, sick, well, strict=True)))}

            Find the model's recall on the file. Then find its recall and precision in real use.
        """,
        answer={"recall_on_file": on_file / positives, "recall": recall, "precision": precision},
        points=2,
        hints=[
            "The table has four kinds of patient, and on the file three kinds are flagged. Which "
            "kinds are still flagged when nobody has a prescription?",
            'In use, "both" becomes "high test only", and "prescription only" becomes "neither". '
            "The total number of patients stays the same.",
        ],
        steps=[
            Step("sick patients", positives),
            Step("TP on the file", on_file),
            Step("TP in use", tp),
            Step("FP in use", fp),
        ],
        from_counts=lambda positives, on_file, tp, fp: {
            "recall_on_file": on_file / positives,
            "recall": tp / positives,
            "precision": tp / (tp + fp),
        },
        working=f"""
            On the file it catches {on_file} of {positives}: {on_file / positives:.3f}. In use only
            a high test can flag, so recall is {tp}/{positives} = {recall:.3f}, and precision is
            {tp}/{tp + fp} = {precision:.3f}. The other {prescribed} were flagged on the file
            only because a doctor had already diagnosed them.
        """,
        mistakes=[
            Mistake(
                "both signs demanded",
                {"recall_on_file": both / positives},
                "On the file, you flag only those with both a high test and a prescription. "
                "Either one is enough.",
            ),
            Mistake(
                "both signs left out",
                {"recall_on_file": (high + prescribed) / positives},
                "On the file, you leave out the row called 'both'. Those patients are flagged too.",
            ),
            Mistake(
                "prescriptions alone",
                {"recall_on_file": (prescribed + both) / positives},
                "On the file, you flag only those with a prescription. A high test flags too.",
            ),
            Mistake(
                "precision for recall on the file",
                {"recall_on_file": on_file / (on_file + sum(well[:3]))},
                "That is the precision on the file. Recall is a share of the sick.",
            ),
            Mistake(
                "those with both dropped",
                {"recall": high / positives, "precision": high / (high + well[0])},
                "In use, you no longer flag the row called 'both'. Those patients lose the "
                "prescription, but their test is still high.",
            ),
            Mistake(
                "those with both missed",
                {"recall": high / positives},
                "Your recall in use counts the sick in the row called 'both' as misses. Their test is "
                "still high.",
            ),
            Mistake(
                "the prescribed removed",
                {"recall": high / (high + neither)},
                "Your recall in use leaves out everyone with a prescription. Those patients "
                "still come to the clinic: it is only the column that is empty.",
            ),
            Mistake(
                "the new misses removed",
                {"recall": tp / (tp + neither)},
                "Your recall in use leaves out the sick who had only a prescription. They are "
                "still sick, and now they are missed.",
            ),
            Mistake(
                "recall unchanged",
                {"recall": on_file / positives},
                "Your recall in use counts the patients with only a prescription as caught. But a "
                "prescription comes after the diagnosis, so in use the model cannot see it.",
            ),
            Mistake(
                "precision on the file",
                {"precision": on_file / (on_file + sum(well[:3]))},
                "Your precision in use is the one on the file. Count again, by the test alone.",
            ),
            Mistake(
                "the file's false alarms",
                {"precision": tp / (tp + sum(well[:3]))},
                "Your precision keeps the healthy who had only a prescription as false alarms. In "
                "use, nothing flags them.",
            ),
            Mistake(
                "false alarms with both left out",
                {"precision": tp / (tp + well[0])},
                "Your precision leaves out the healthy in the row called 'both'. Their test is "
                "high, so they are false alarms in use too.",
            ),
            Mistake(
                "FPR for precision",
                {"precision": fp / sum(well)},
                "That is the FPR in use. Precision is the share of the flagged who are sick.",
            ),
        ],
        also_right=[
            {
                "recall_on_file": f"{on_file}/{positives}",
                "recall": f"{recall:.1%}",
                "precision": round(precision, 3),
            }
        ],
    )


def draw_file(rng: Random) -> tuple[Kinds, Kinds]:
    positives, neither = rng.choice([50, 80, 100]), rng.randint(2, 6)
    high, both = rng.randint(4, 12), rng.randint(positives // 4, positives // 2)
    well = rng.randrange(20, 61, 5), rng.randint(6, 14), rng.randint(4, 9)
    sick = high, positives - high - both - neither, both, neither
    return sick, (*well, rng.choice([500, 800, 900]) - sum(well))


COLUMN_FROM_LATER = varied(column_from_later, (10, 40, 45, 5), (40, 10, 5, 845), draw=draw_file)
