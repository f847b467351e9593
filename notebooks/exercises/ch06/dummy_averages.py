"""Exercise 6.5: the baseline's three averages."""

from itertools import pairwise
from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)

from .averages_by_hand import listed

IN_WORDS = {2: "two", 3: "three", 4: "four", 5: "five"}


SHARES = {3: "a third", 4: "a quarter", 5: "a fifth"}


def dummy_averages(*sizes: int) -> Problem:
    first, total, classes = sizes[0], sum(sizes), len(sizes)
    share, f1 = first / total, 2 * first / (first + total)
    macro, weighted, others = f1 / classes, share * f1, IN_WORDS[classes - 1]
    one_short = Mistake(
        "a class left out",
        {"macro": f1 / (classes - 1)},
        f"Your macro F1 is a mean over {others} classes, and there are {IN_WORDS[classes]}.",
    )
    perfect = Mistake(
        "the first class taken as perfect",
        {"macro": 1 / classes},
        "Your macro F1 is the macro recall. The first class is always caught, but its F1 is not 1: "
        "every other case is a false alarm for it.",
    )
    either = Mistake(
        "macro recall, or a class left out",
        {"macro": 1 / classes},
        "That macro F1 comes from giving the first class an F1 of 1, or from dividing by "
        f"{others}. The first class has false alarms, and all {IN_WORDS[classes]} classes count.",
    )
    look_alike = 2 * first * classes == (first + total) * (classes - 1)
    return Problem(
        name="dummy_averages",
        title="the baseline's three averages",
        prompt=f"""
            A test set has {IN_WORDS[classes]} classes, with {listed(sizes)} cases. A dummy always
            predicts the first. What are the three averages of its F1?
        """,
        answer={"macro": macro, "weighted": weighted, "micro": share},
        points=2,
        hints=[
            "Draw the matrix. Everything is in the first column.",
            f"The first class has TP {first} and FN 0. How many FP? The other {others} have no TP "
            "at all.",
            f"Only one of the {IN_WORDS[classes]} F1s is above 0. Macro gives it "
            f"{SHARES[classes]} of the weight.",
        ],
        steps=[
            Step("FP of the first class", total - first),
            Step("F1 of the first class", f1),
            Step("F1 of each other class", 0.0),
            Step("first class's share of the cases", share),
        ],
        working=f"""
            The first class has F1 = {2 * first}/{first + total} = {f1:.4g}, and the others have 0.
            Macro is {SHARES[classes]} of that, {macro:.4g}. Weighted is {share:g} times it,
            {weighted:.4g}, and micro is the accuracy, {share:g}.
        """,
        mistakes=[
            *([either] if look_alike else [perfect, one_short]),
            Mistake(
                "recall for F1",
                {"macro": 1 / classes, "weighted": share},
                "Those are the averages of recall. The first class is always caught, but its F1 is "
                "not 1: every other case is a false alarm for it.",
            ),
            Mistake(
                "unpredicted classes left out",
                {"macro": f1},
                f"Your macro F1 is the first class's alone. The other {others} have misses, so their "
                "F1 is 0, not undefined, and they count.",
            ),
            Mistake(
                "unpredicted classes left out of both means",
                {"macro": f1, "weighted": f1},
                f"Both of your means are the first class's F1 alone. The other {others} have an F1 "
                "of 0, not undefined, and they count.",
            ),
            Mistake(
                "the first class given all the weight",
                {"weighted": f1},
                "Your weighted F1 gives the first class all the weight. Weights come from the true "
                "classes, and not from the predictions.",
            ),
            Mistake(
                "weighted taken for accuracy",
                {"weighted": share},
                "Weighted recall equals accuracy, but weighted F1 need not. Weight each class's F1 by "
                "its support.",
            ),
            Mistake(
                "weighted sum divided again",
                {"weighted": weighted / classes},
                "Your weights already add up to 1, so do not divide by the number of classes as well.",
            ),
            Mistake(
                "weighted sum not divided",
                {"weighted": first * f1},
                f"Your weighted F1 is above 1. The weights must add up to 1, and not to {total}.",
            ),
            Mistake(
                "micro from one class",
                {"micro": f1},
                "Your micro F1 pools the first class's counts only. Add the other classes' misses.",
            ),
            Mistake(
                "pooled TP not doubled",
                {"micro": first / (2 * total - first)},
                "Your micro F1 is TP / (TP + FP + FN). F1 has 2TP in place of each TP.",
            ),
            Mistake(
                "precision for F1",
                {"macro": share / classes},
                "That is macro precision. The first class's F1 combines its precision with its recall.",
            ),
            Mistake(
                "precision for F1 throughout",
                {"macro": share / classes, "weighted": share**2},
                "Those are the averages of precision. The first class's F1 combines its precision "
                "with its recall.",
            ),
            Mistake(
                "plain mean of precision and recall",
                {"macro": (1 + share) / 2 / classes, "weighted": share * (1 + share) / 2},
                "Those come from the plain mean of the first class's precision and recall. F1 is their "
                "harmonic mean.",
            ),
            Mistake(
                "accuracy for macro",
                {"macro": share},
                "Your macro F1 is the accuracy. Macro gives every class the same weight, even those "
                "that the dummy never finds.",
            ),
            Mistake(
                "a dummy taken to score 0",
                {"macro": 0},
                "Macro F1 is a plain mean, so it is 0 only if every class's F1 is. The dummy does "
                "find the first class.",
            ),
            Mistake(
                "macro and micro swapped",
                {"macro": share, "micro": macro},
                "Macro and micro have changed places. Macro averages classes, and micro pools cases.",
            ),
        ],
        also_right=[
            {
                "macro": f"{2 * first}/{classes * (first + total)}",
                "weighted": f"{weighted:.1%}",
                "micro": share,
            }
        ],
    )


def draw_classes(rng: Random) -> tuple[int, ...]:
    """Three to five classes, in fives, of which the first holds most of the cases."""
    total = rng.choice([100, 200])
    first = total * rng.randrange(55, 81, 5) // 100
    cuts = sorted(rng.sample(range(5, total - first, 5), rng.randint(1, 3)))
    rest = [end - start for start, end in pairwise([0, *cuts, total - first])]
    return first, *sorted(rest, reverse=True)


DUMMY_AVERAGES = varied(dummy_averages, 60, 20, 15, 5, draw=draw_classes)
