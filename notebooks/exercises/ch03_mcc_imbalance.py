"""Chapter 03: balanced accuracy, MCC and kappa."""

import math

import numpy as np

from labkit.practice.definitions import Card, Function, Mistake, Option, Problem, Question

from . import draws, taught
from .slips import on_labels


def my_balanced_accuracy(y_true: list[int], y_pred: list[int]) -> float:
    """Return the average of recall and specificity. In both lists, 1 is positive."""
    pairs = list(zip(y_true, y_pred, strict=True))
    recall = pairs.count((1, 1)) / sum(y_true)
    specificity = pairs.count((0, 0)) / (len(y_true) - sum(y_true))
    return (recall + specificity) / 2


def accuracy_class_by_class(y_true: list[int], y_pred: list[int]) -> float:
    import numpy as np

    truth, said = np.array(y_true), np.array(y_pred)
    return sum(np.mean(said[truth == label] == label) for label in (0, 1)) / 2


MY_BALANCED_ACCURACY = Function(
    reference=my_balanced_accuracy,
    library=taught.up_to(3, but=".balanced_accuracy balanced_accuracy_score"),
    title="balanced accuracy",
    prompt="""
        Both classes always occur in `y_true`, though the model may predict only one of them. You
        may count with `Counts.from_labels`, but work out the rates yourself.
    """,
    examples=[
        ([1, 1, 0, 0, 0, 0], [1, 0, 1, 0, 0, 0]),
        ([1, 0, 0, 0], [0, 0, 0, 0]),
        ([1, 0, 0], [1, 1, 1]),
    ],
    draw=draws.truth_and_predictions,
    real=draws.thyroid_predictions,
    hints=[
        "Judge each class on its own. What share of the positives is right? Of the negatives?",
        "The two shares are TP / (TP + FN) and TN / (TN + FP). Take their ordinary average.",
    ],
    working="Each row of the matrix gets a rate of its own, and the two rates count equally.",
    mistakes=[
        Mistake(
            "plain accuracy",
            on_labels(lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn)),
            "That is plain accuracy, in which the bigger class has more weight. Work out a rate "
            "for each class first.",
        ),
        Mistake(
            "precision for specificity",
            on_labels(lambda tp, fp, fn, tn: (tp / (tp + fn) + tp / (tp + fp)) / 2),
            "You average recall with precision. Its partner here is the negatives' own rate.",
        ),
        Mistake(
            "FPR for specificity",
            on_labels(lambda tp, fp, fn, tn: (tp / (tp + fn) + fp / (fp + tn)) / 2),
            "You use the share of negatives that is flagged. You need the share that is cleared.",
        ),
        Mistake(
            "columns for rows",
            on_labels(lambda tp, fp, fn, tn: (tp / (tp + fp) + tn / (tn + fn)) / 2),
            "You divide by what was predicted, the columns. Divide by the size of each true class.",
        ),
        Mistake(
            "brackets left out",
            on_labels(lambda tp, fp, fn, tn: tp / (tp + fn) + tn / (tn + fp) / 2),
            "You halve only the second rate, so a perfect model would get 1.5. Put brackets "
            "around the sum.",
        ),
        Mistake(
            "a column for specificity",
            on_labels(lambda tp, fp, fn, tn: (tp / (tp + fn) + tn / (tn + fn)) / 2),
            "Your recall is right, but you divide TN by everyone who was cleared. Specificity "
            "divides it by the negatives.",
        ),
    ],
    also_right=[accuracy_class_by_class],
)


def my_mcc(tp: int, fp: int, fn: int, tn: int) -> float:
    """Return the Matthews correlation coefficient, or 0.0 if a row or a column is empty."""
    totals = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
    return (tp * tn - fp * fn) / totals**0.5 if totals else 0.0


def mcc_as_a_correlation(tp: int, fp: int, fn: int, tn: int) -> float:
    import math

    n = tp + fp + fn + tn
    sick, flagged = (tp + fn) / n, (tp + fp) / n
    spread = math.sqrt(sick * (1 - sick) * flagged * (1 - flagged))
    return (tp / n - sick * flagged) / spread if spread else 0.0


def totals_product(tp: int, fp: int, fn: int, tn: int) -> int:
    return (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)


def mcc_with_numpy(tp: int, fp: int, fn: int, tn: int) -> float:
    root = np.sqrt(totals_product(tp, fp, fn, tn))
    return (tp * tn - fp * fn) / root if root else 0.0


def mcc_without_brackets(tp: int, fp: int, fn: int, tn: int) -> float:
    totals = totals_product(tp, fp, fn, tn)
    return tp * tn - fp * fn / totals**0.5 if totals else 0.0


MY_MCC = Function(
    reference=my_mcc,
    library=taught.up_to(3, but=".mcc matthews_corrcoef"),
    title="MCC",
    prompt="""
        Follow the convention: return 0.0 if any row or column of the matrix adds up to 0. An empty
        *cell* is no trouble, and the result may be negative.
    """,
    examples=[
        (3, 1, 1, 3),
        (0, 0, 2, 8),
        (9, 1, 0, 0),
        (0, 2, 0, 3),
        (0, 2, 3, 0),
        (2, 0, 1, 3),
        (1, 3, 2, 1),
        (9_000, 2_000, 1_000, 8_000),
    ],
    draw=draws.four_counts,
    real=draws.thyroid_counts,
    hints=[
        "Multiply the two row totals and the two column totals first, and keep the product.",
        "If that product is 0, return 0.0. If not, divide `tp * tn - fp * fn` by its square root.",
    ],
    working="The product of the four totals is 0 just when one of them is, so one test is enough.",
    mistakes=[
        Mistake(
            "no square root",
            lambda *c: my_mcc(*c) / (totals_product(*c) or 1) ** 0.5,
            "Your results are far too near 0. The product of the totals goes under a square root.",
        ),
        Mistake(
            "no guard for an empty total",
            lambda tp, fp, fn, tn: (tp * tn - fp * fn) / totals_product(tp, fp, fn, tn) ** 0.5,
            "The formula is right, but an empty row or column makes it 0/0. Return 0.0 there.",
        ),
        Mistake(
            "the sign reversed",
            lambda *c: -my_mcc(*c),
            "Your sign is reversed. The right answers, TP × TN, come first and count in favour.",
        ),
        Mistake(
            "an empty cell taken for an empty total",
            lambda *c: my_mcc(*c) if all(c) else 0.0,
            "You return 0 when any one cell is 0, so a perfect model would get 0. Test the totals.",
        ),
        Mistake(
            "negative values lost",
            lambda *c: abs(my_mcc(*c)),
            "Your result is never negative. A model that is worse than guessing should be below 0.",
        ),
        Mistake(
            "brackets left out",
            mcc_without_brackets,
            "Python divides before it subtracts, so only FP × FN is divided. Put brackets around "
            "the whole top.",
        ),
        Mistake(
            "**1/2 for a square root",
            lambda *c: 2 * my_mcc(*c) / (totals_product(*c) or 1) ** 0.5,
            "Python reads `x**1/2` as half of x. For a square root, write `x**0.5`.",
        ),
    ],
    also_right=[mcc_as_a_correlation, mcc_with_numpy],
)

SWAP_BY_HAND = Problem(
    name="swap_by_hand",
    title="swap the classes",
    prompt="""
        With the lens cap off, a camera inspects 100 parts. Taking "good" as the positive class,
        it has TP 76, FP 14, FN 4 and TN 6. Work out its F1, its F1 when "faulty" is the positive
        class, and its MCC.
    """,
    answer={"f1_good": 152 / 170, "f1_faulty": 12 / 30, "mcc": 1 / 3},
    points=2,
    hints=[
        "When the classes swap, TP and TN change places, and so do FP and FN.",
        "For MCC, the rows add up to 80 and 20, and the columns to 90 and 10.",
    ],
    working="""
        F1 is 152/170 = 0.894 for the good parts, and 12/30 = 0.400 for the faulty ones. MCC is
        (456 − 56) / √(80 × 20 × 90 × 10) = 400/1,200 = 0.333, whichever class is positive.
    """,
    mistakes=[
        Mistake(
            "only the errors swapped",
            {"f1_faulty": 152 / 170},
            "You swapped FP with FN, which F1 cannot see. TP and TN change places as well.",
        ),
        Mistake(
            "one minus F1",
            {"f1_faulty": 18 / 170},
            "The two F1 scores need not add up to 1. Rename the four counts, and start again.",
        ),
        Mistake(
            "the products added",
            {"mcc": 512 / 1200},
            "You added the two products on top. The errors count against the model.",
        ),
        Mistake(
            "no square root",
            {"mcc": 400 / 1200**2},
            "Your MCC is tiny because the product of the four totals needs its square root.",
        ),
        Mistake(
            "the sign flipped by the swap",
            {"mcc": -1 / 3},
            "Swapping the classes does not change the sign of MCC. On top, TP × TN comes first.",
        ),
    ],
    also_right=[{"f1_good": 0.894, "f1_faulty": "40%", "MCC": "1/3"}],
)

RARE_DISEASE_MCC = Problem(
    name="rare_disease_mcc",
    title="the same test, a rarer disease",
    prompt="""
        A test has recall 0.90 and specificity 0.90. In a trial where half the people were sick,
        its balanced accuracy was 0.90 and its MCC 0.80. What will they be in a town where 2% are
        sick?
    """,
    answer={"balanced_accuracy": 0.9, "mcc": 15_680 / math.sqrt(20 * 980 * 116 * 884)},
    points=2,
    hints=[
        "Imagine 1,000 people, 20 of them sick, and fill in the matrix.",
        "The test flags 90% of the 20 and 10% of the 980. Add up the rows and columns from there.",
    ],
    working="""
        Among 1,000 people, TP is 18, FN 2, FP 98 and TN 882. Each row keeps its rate, so balanced
        accuracy is still 0.900. MCC is (15,876 − 196) / √(20 × 980 × 116 × 884) = 0.350.
    """,
    mistakes=[
        Mistake(
            "MCC taken to ignore prevalence",
            {"mcc": 0.8},
            "That is the trial's MCC. It uses the columns too, and the flagged column now fills "
            "with false alarms.",
        ),
        Mistake(
            "F1 for MCC",
            {"mcc": 36 / 136},
            "Your counts are right, but that is F1. MCC uses the true negatives as well.",
        ),
        Mistake(
            "precision for specificity",
            {"balanced_accuracy": (0.9 + 18 / 116) / 2},
            "You averaged recall with precision. Balanced accuracy takes one rate from each row.",
        ),
        Mistake(
            "precision for MCC",
            {"mcc": 18 / 116},
            "Your counts are right, but that is the precision. MCC uses all four of them.",
        ),
        Mistake(
            "the baseline for the test",
            {"balanced_accuracy": 0.5},
            "0.5 is what guessing gets. This test still has the same recall and specificity.",
        ),
    ],
    also_right=[{"balanced_accuracy": "90%", "mcc": 0.35}],
)


def my_kappa(tp: int, fp: int, fn: int, tn: int) -> float:
    """Return Cohen's kappa: how far accuracy has come from chance towards 1."""
    n = tp + fp + fn + tn
    accuracy = (tp + tn) / n
    flagged, prevalence = (tp + fp) / n, (tp + fn) / n
    chance = flagged * prevalence + (1 - flagged) * (1 - prevalence)
    return (accuracy - chance) / (1 - chance)


def kappa_in_counts(tp: int, fp: int, fn: int, tn: int) -> float:
    return 2 * (tp * tn - fp * fn) / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))


def beyond(chance: float, tp: int, fp: int, fn: int, tn: int) -> float:
    return ((tp + tn) / (tp + fp + fn + tn) - chance) / (1 - chance)


def kappa_by_flags_alone(tp: int, fp: int, fn: int, tn: int) -> float:
    return beyond((tp + fp) * (tp + fn) / (tp + fp + fn + tn) ** 2, tp, fp, fn, tn)


def kappa_against_the_dummy(tp: int, fp: int, fn: int, tn: int) -> float:
    return beyond(max(tp + fn, fp + tn) / (tp + fp + fn + tn), tp, fp, fn, tn)


def kappa_with_chance_as_a_count(tp: int, fp: int, fn: int, tn: int) -> float:
    lucky = ((tp + fp) * (tp + fn) + (tn + fn) * (tn + fp)) / (tp + fp + fn + tn)
    return beyond(lucky, tp, fp, fn, tn)


MY_KAPPA = Function(
    reference=my_kappa,
    library=taught.up_to(3, but=".kappa cohen_kappa_score"),
    title="Cohen's kappa",
    prompt="""
        Turn the calculation above into a function. Chance is the accuracy of a guesser who flags the
        same share of cases as the model does, but at random. Both classes always occur, so chance
        is always below 1.
    """,
    examples=[(2, 2, 0, 4), (0, 0, 5, 95), (2, 0, 0, 3), (1, 3, 2, 1)],
    draw=draws.four_counts,
    real=draws.thyroid_counts,
    hints=[
        "You need three shares of all the cases: those right, those flagged and those positive.",
        "The guesser is right by flagging a positive, or by clearing a negative. Add the two chances.",
        "`chance = flagged * prevalence + (1 - flagged) * (1 - prevalence)`",
    ],
    working="""
        A guesser's flags are independent of the truth, so the chances multiply. Kappa is the share
        of the room between that guesser and perfection which the model covers.
    """,
    mistakes=[
        Mistake(
            "chance taken as one half",
            lambda *c: beyond(0.5, *c),
            "You take chance to be 0.5, so a dummy does well on a rare class. Chance depends on "
            "the prevalence and on the share that is flagged.",
        ),
        Mistake(
            "chance from the flags alone",
            kappa_by_flags_alone,
            "Your guesser is right only by flagging positives. It also clears negatives by luck.",
        ),
        Mistake(
            "chance taken as the dummy's accuracy",
            kappa_against_the_dummy,
            "You compare with the dummy. Kappa's guesser flags as many cases as the model does.",
        ),
        Mistake(
            "chance as a count",
            kappa_with_chance_as_a_count,
            "Your chance is a number of cases, but your accuracy is a share. Divide chance by the "
            "total once more.",
        ),
    ],
    also_right=[kappa_in_counts],
)

EXERCISES = [MY_BALANCED_ACCURACY, MY_MCC, SWAP_BY_HAND, RARE_DISEASE_MCC, MY_KAPPA]

QUESTIONS = [
    Question(
        "On a large test set, a model has an MCC of −0.85. What is the likeliest explanation?",
        Option(
            "Its two labels were exchanged somewhere",
            "Being so reliably wrong takes knowledge. Reverse every prediction and MCC is 0.85.",
        ),
        [
            Option("It has learnt nothing from its training", "Knowing nothing gives about 0."),
            Option("It always predicts the commoner class", "A constant guess is given exactly 0."),
            Option(
                "The positive class is very rare in the test set",
                "Rarity pulls MCC towards 0. It cannot change the sign.",
            ),
        ],
    ),
    Question(
        "Two teams score the same predictions on the same patients. One reports F1 0.97 and the "
        "other F1 0.45, and neither has made a mistake. What will their MCCs be?",
        Option(
            "Exactly equal to each other",
            "The teams must have called different classes positive, and MCC does not care which.",
        ),
        [
            Option(
                "Equal in size, opposite in sign",
                "The sign flips if only the predictions are reversed. Renaming changes both lists.",
            ),
            Option(
                "Higher for the team with 0.97",
                "That team only chose the commoner class as positive, which moves F1 alone.",
            ),
            Option("Both close to zero", "Nothing here says that the model is guessing."),
        ],
    ),
    Question(
        "A disease affects 1 person in 1,000. A test for it has a balanced accuracy of 0.95, with "
        "both classes treated equally well. What should you expect of its flags?",
        Option(
            "Nearly all are false alarms",
            "It flags about 50 healthy people for each sick one. Balanced accuracy cannot see that.",
        ),
        [
            Option("About 95% are right", "That holds only where half the people are sick."),
            Option("About half are right", "That would need about 5% of people to be sick."),
            Option(
                "Most of the sick never get one",
                "Recall is 0.95, so nearly all of the sick are flagged.",
            ),
        ],
    ),
    Question(
        "A model ignores its input and flags 90% of cases at random. Of the cases, 90% are "
        "positive. Which scores do you expect?",
        Option(
            "F1 0.90, balanced accuracy 0.50, MCC 0",
            "Precision is the prevalence and recall is 0.90, so F1 looks fine. The others see luck.",
        ),
        [
            Option(
                "F1 0.50, balanced accuracy 0.50, MCC 0",
                "F1 has no fixed level for guessing. Here precision and recall are both 0.90.",
            ),
            Option(
                "F1 0.90, balanced accuracy 0.82, MCC 0",
                "0.82 is the plain accuracy. Recall 0.90 and specificity 0.10 average 0.50.",
            ),
            Option(
                "F1 0.90, balanced accuracy 0.50, MCC 0.50",
                "MCC runs from −1 to 1, so guessing sits at 0.",
            ),
        ],
    ),
    Question(
        "One hospital reports MCC 0.70 for its test, where 30% of patients are sick. Another "
        "reports 0.45 for a different test, where 1% are. Which test is better?",
        Option(
            "You need each one's recall and specificity",
            "MCC moves with prevalence. Those two rates let you compare the tests in one population.",
        ),
        [
            Option(
                "The first, since MCC allows for imbalance",
                "MCC keeps guessing at 0, but a good test's MCC still falls as positives get rare.",
            ),
            Option(
                "The second, since its task is so much harder",
                "It may be better, but you must work that out at a common prevalence.",
            ),
            Option(
                "Whichever of the two has the higher kappa",
                "Kappa moves with prevalence too.",
            ),
        ],
    ),
]

CARDS = [
    Card(
        "What is balanced accuracy, and what does a constant guess get?",
        "The average of recall and specificity. A constant guess gets 0.5 at any prevalence.",
    ),
    Card(
        "What is MCC, and what do −1, 0 and 1 mean?",
        "The correlation between truth and prediction: always wrong, unrelated, and always right.",
    ),
    Card(
        "When is the formula for MCC 0/0, and what is reported then?",
        "When the truth or the prediction never varies. The convention is to report 0.",
    ),
    Card(
        "Of accuracy, F1, balanced accuracy and MCC, which changes when the classes are swapped?",
        "Only F1, because it counts TP and ignores TN.",
    ),
    Card(
        "Name two things that MCC does not settle.",
        "It moves with prevalence, and it does not know what a miss or a false alarm costs.",
    ),
]
