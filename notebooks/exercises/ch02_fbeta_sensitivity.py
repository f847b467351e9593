"""Chapter 02: F-beta, and choosing beta."""

from collections.abc import Callable
from math import nan
from operator import ge, gt, le, lt
from random import Random
from typing import NamedTuple

from labkit.practice.definitions import (
    Card,
    Case,
    Function,
    Mistake,
    Option,
    Problem,
    Question,
    Step,
    varied,
)

from . import draws, taught

BETAS = (0.3, 0.5, 2, 3, 4)  # not 1, where most mistakes give the right answer


def my_fbeta(precision: float, recall: float, beta: float) -> float:
    """Return F-beta, or 0.0 if either rate is 0."""
    if precision == 0 or recall == 0:
        return 0.0
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall)


def fbeta_by_shares(precision: float, recall: float, beta: float) -> float:
    share = 1 / (1 + beta * beta)
    return 1 / (share / precision + (1 - share) / recall) if precision and recall else 0.0


def draw_rates_and_beta(rng: Random, size: int) -> Case:
    return rng.randint(1, 20) / 20, rng.randint(1, 20) / 20, rng.choice(BETAS)


def above_zero(formula: Callable[[float, float, float], float]) -> object:
    """A wrong F-beta. It is undefined at 0, so that it is recognised with a guard or without."""
    return lambda p, r, beta: formula(p, r, beta) if p and r else nan


MY_FBETA = Function(
    reference=my_fbeta,
    library=taught.up_to(2, but=".fbeta fbeta_score"),
    title="F-beta from precision and recall",
    prompt="""
        Beta is always above 0. Either rate may be exactly 0, or both: return 0.0 then.
    """,
    examples=[(0.5, 0.75, 0.5), (0.2, 0.8, 2), (0.6, 0.2, 1), (0.0, 0.0, 2), (1.0, 0.0, 0.5)],
    draw=draw_rates_and_beta,
    hints=[
        "Beta only ever appears squared, and Python writes that as `beta**2`.",
        "Underneath, beta squared multiplies precision. Check that a large beta gives nearly recall.",
    ],
    working="""
        Beta squared stands beside P underneath because the fraction was multiplied through by PR.
        Before that, it was the weight on 1/R.
    """,
    mistakes=[
        Mistake(
            "beta inverted",
            lambda precision, recall, beta: my_fbeta(recall, precision, beta),
            "Your large betas favour precision. Beta squared is the weight on 1/R, and so in the "
            "tidied formula it multiplies precision, odd as that looks.",
        ),
        Mistake(
            "beta not squared",
            lambda precision, recall, beta: my_fbeta(precision, recall, beta**0.5),
            "You lean the right way, but not far enough. Beta is squared, in both places.",
        ),
        Mistake(
            "the sum squared",
            lambda p, r, beta: my_fbeta(p, r, beta) * (1 + beta) ** 2 / (1 + beta**2),
            "You square 1 + beta, so a perfect model gets more than 1. Square beta, then add 1.",
        ),
        Mistake(
            "beta squared times both rates",
            lambda p, r, beta: (1 + beta**2) * p * r / (beta**2 * (p + r)) if p + r else 0.0,
            "Underneath, your beta squared multiplies both rates, so it favours neither.",
        ),
        Mistake(
            "no guard for two zeros",
            lambda p, r, beta: (1 + beta**2) * p * r / (beta**2 * p + r),
            "You divide by zero when both rates are 0. Return 0.0 there.",
        ),
        Mistake(
            "reciprocal of zero",
            lambda p, r, b: (1 + b**2) / (1 / p + b**2 / r),
            "You divide by zero if either rate is 0, for 0 has no reciprocal. Return 0.0 there.",
        ),
        Mistake(
            "a guard for two zeros only",
            lambda p, r, b: (1 + b**2) / (1 / p + b**2 / r) if p or r else 0.0,
            "You allow for both rates being 0, but divide by zero when just one of them is.",
        ),
        Mistake(
            "beta ignored",
            lambda p, r, b: my_fbeta(p, r, 1),
            "You return F1, whatever beta is passed in.",
        ),
        Mistake(
            "beta fixed at 2",
            lambda p, r, b: my_fbeta(p, r, 2),
            "You return F2, whatever beta is passed in. Its 5 and its 4 both come from beta.",
        ),
        Mistake(
            "inverted and not squared",
            lambda p, r, b: my_fbeta(r, p, b**0.5),
            "Two things: your large betas favour precision, and your weight is beta, not its square.",
        ),
        Mistake(
            "the factor left out",
            lambda p, r, b: my_fbeta(p, r, b) / (1 + b**2),
            "A perfect model would get less than 1. The factor of 1 + β² is missing on top.",
        ),
        Mistake(
            "F1's 2 kept",
            lambda p, r, b: 2 * my_fbeta(p, r, b) / (1 + b**2),
            "You keep F1's factor of 2. It is the total of the two weights, so it changes with beta.",
        ),
        Mistake(
            "the 1 left out",
            lambda p, r, b: b**2 * my_fbeta(p, r, b) / (1 + b**2),
            "Your factor on top is β² alone. It is the total of the weights, and precision has 1.",
        ),
        Mistake(
            "not squared on top",
            lambda p, r, b: (1 + b) * my_fbeta(p, r, b) / (1 + b**2),
            "Your factor on top is 1 + β. Beta is squared there, just as it is underneath.",
        ),
        Mistake(
            "not squared underneath",
            above_zero(lambda p, r, b: (1 + b**2) * p * r / (b * p + r)),
            "You square beta on top but not underneath, so a perfect model would not get 1.",
        ),
        Mistake(
            "no weight underneath",
            above_zero(lambda p, r, b: (1 + b**2) * p * r / (p + r)),
            "Beta only scales your result, and favours neither rate. It belongs underneath too.",
        ),
        Mistake(
            "the factor underneath too",
            above_zero(lambda p, r, b: (1 + b**2) * p * r / ((1 + b**2) * p + r)),
            "Underneath, you multiply precision by 1 + β². The weight there is β² alone.",
        ),
        Mistake(
            "a weighted average",
            above_zero(lambda p, r, b: (p + b**2 * r) / (1 + b**2)),
            "Your weights are right, but you average the rates. F-beta averages their reciprocals.",
        ),
        Mistake(
            "not turned back over",
            above_zero(lambda p, r, b: 1 / my_fbeta(p, r, b)),
            "That is the weighted average of the reciprocals, never below 1. Turn it back over.",
        ),
    ],
    also_right=[fbeta_by_shares],
)


Formula = Callable[[int, int, int, float], float]  # of TP, FP, FN and beta


def in_counts(tp: int, fp: int, fn: int, beta: float) -> float:
    return (1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * fn + fp)


# Wrong formulas in counts, which are as likely on paper as in code.
MISREMEMBERED: list[tuple[str, Formula, str]] = [
    (
        "beta not squared",
        lambda tp, fp, fn, b: in_counts(tp, fp, fn, b**0.5),
        "You weigh a miss by beta. The weight is beta squared.",
    ),
    (
        "beta ignored",
        lambda tp, fp, fn, b: in_counts(tp, fp, fn, 1),
        "You give F1 whatever the beta, and so weigh both errors alike.",
    ),
    (
        "inverted and not squared",
        lambda tp, fp, fn, b: in_counts(tp, fn, fp, b**0.5),
        "Two things: your weight is on the false alarms, and it is beta, not its square.",
    ),
    (
        "TP weighted on top only",
        lambda tp, fp, fn, b: (1 + b**2) * tp / (tp + b**2 * fn + fp),
        "You multiply TP by 1 + β² on top but not underneath, so a perfect model would get over 1.",
    ),
    (
        "the factor left out",
        lambda tp, fp, fn, b: in_counts(tp, fp, fn, b) / (1 + b**2),
        "A perfect model would get less than 1. The factor of 1 + β² is missing on top.",
    ),
    (
        "not squared on top",
        lambda tp, fp, fn, b: in_counts(tp, fp, fn, b) * (1 + b) / (1 + b**2),
        "Your factor on top is 1 + β. Beta is squared there, just as it is underneath.",
    ),
    (
        "F1's 2 kept on top",
        lambda tp, fp, fn, b: in_counts(tp, fp, fn, b) * 2 / (1 + b**2),
        "You keep F1's factor of 2 on top. It is 1 + β², and changes with beta.",
    ),
    (
        "F1's 2TP kept",
        lambda tp, fp, fn, b: 2 * tp / (2 * tp + b**2 * fn + fp),
        "You weigh the misses, but still count TP twice, as F1 does. Its factor is 1 + β².",
    ),
    (
        "not squared beside TP",
        lambda tp, fp, fn, b: (1 + b) * tp / ((1 + b) * tp + b**2 * fn + fp),
        "You multiply TP by 1 + β. Beta is squared there, just as it is beside FN.",
    ),
    (
        "not squared beside FN",
        lambda tp, fp, fn, b: (1 + b**2) * tp / ((1 + b**2) * tp + b * fn + fp),
        "You square beta beside TP, but weigh a miss by beta alone. It is squared there too.",
    ),
    (
        "both errors weighted",
        lambda tp, fp, fn, b: (1 + b**2) * tp / ((1 + b**2) * tp + b**2 * (fn + fp)),
        "Your beta squared multiplies both kinds of error, so it favours neither. It goes with FN.",
    ),
    (
        "neither error weighted",
        lambda tp, fp, fn, b: (1 + b**2) * tp / ((1 + b**2) * tp + fn + fp),
        "You weigh TP, but leave a miss worth one false alarm. Beta squared multiplies FN.",
    ),
    (
        "a weighted average",
        lambda tp, fp, fn, b: (tp / (tp + fp) + b**2 * tp / (tp + fn)) / (1 + b**2),
        "Your weights are right, but you average the rates. F-beta averages their reciprocals.",
    ),
]


def fbeta_by_hand(tp: int, fp: int, fn: int) -> Problem:
    def both(formula: Formula) -> dict[str, float]:
        return {"f2": formula(tp, fp, fn, 2), "f0.5": formula(tp, fp, fn, 0.5)}

    f2, f1, half = (in_counts(tp, fp, fn, beta) for beta in (2, 1, 0.5))
    return Problem(
        name="fbeta_by_hand",
        title="F2 and F0.5 from counts",
        prompt=f"""
            A model has TP {tp}, FP {fp} and FN {fn}. Decide first which of its F2 and its F0.5 must be
            the higher. Then work out both.
        """,
        answer={"f2": f2, "f0.5": half},
        points=2,
        hints=[
            "In counts, F-beta is (1 + β²)TP / ((1 + β²)TP + β²FN + FP).",
            "For F0.5, β² is 1/4. Multiply through by 4 to get 5TP / (5TP + FN + 4FP).",
        ],
        steps=[
            Step("precision", tp / (tp + fp)),
            Step("recall", tp / (tp + fn)),
            Step("the weight on a miss in F2", 4.0),
            Step("the weight on a miss in F0.5", 0.25),
        ],
        working=f"""
            Precision is {tp / (tp + fp):.3f} and recall {tp / (tp + fn):.3f}, so
            {"F0.5" if fp < fn else "F2"} must be the higher. F2 is {5 * tp} / ({5 * tp} + {4 * fn} +
            {fp}) = {f2:.3f}, and F0.5 is {5 * tp} / ({5 * tp} + {fn} + {4 * fp}) = {half:.3f}.
        """,
        mistakes=[
            Mistake(
                "the weight on the wrong error",
                {"f2": half, "f0.5": f2},
                "Your two scores have changed places. Beta squared multiplies the misses, FN.",
            ),
            *(Mistake(name, both(formula), message) for name, formula, message in MISREMEMBERED),
            Mistake(
                "beta not squared in F2",
                {"f2": in_counts(tp, fp, fn, 2**0.5)},
                "Your F2 weighs a miss as two false alarms. The weight is beta squared.",
            ),
            Mistake(
                "beta not squared in F0.5",
                {"f0.5": in_counts(tp, fp, fn, 0.5**0.5)},
                "Your F0.5 weighs a miss as half a false alarm. The weight is beta squared.",
            ),
            Mistake(
                "F1 for F2",
                {"f2": f1},
                "Your F2 equals F1, which weighs both errors alike. F2 gives the misses more weight.",
            ),
            Mistake(
                "F1 for F0.5",
                {"f0.5": f1},
                "Your F0.5 equals F1. Check the weight on a miss: it is the square of 0.5.",
            ),
            Mistake(
                "F2 leaning to precision",
                {"f2": half},
                "Your F2 leans towards precision. Check the weight on a miss: it is the square of 2.",
            ),
            Mistake(
                "F0.5 leaning to recall",
                {"f0.5": f2},
                "Your F0.5 leans towards recall. A beta below 1 gives the misses less weight.",
            ),
            Mistake(
                "not squared on top of F0.5",
                {"f0.5": half * 1.5 / 1.25},
                "Your F0.5 has a factor of 1.5 on top. That factor is 1 plus the square of beta.",
            ),
            Mistake(
                "F2's 5TP kept in F0.5",
                {"f0.5": 5 * tp / (5 * tp + fn / 4 + fp)},
                "Your F0.5 has its own weight on a miss, but F2's on TP. Both change with beta.",
            ),
        ],
        also_right=[{"F2": round(f2, 3), "F0.5": f"{half:.1%}"}],
    )


def draw_lopsided_counts(rng: Random) -> tuple[int, int, int]:
    """One kind of error is at least twice as common as the other."""
    few = rng.randrange(5, 21, 5)
    fp, fn = rng.sample([few, rng.randrange(2 * few, 61, 5)], 2)
    return rng.randrange(20, 91, 10), fp, fn


FBETA_BY_HAND = varied(fbeta_by_hand, 30, 10, 30, draw=draw_lopsided_counts)


class Situation(NamedTuple):
    text: str
    beta: float
    why: str
    replies: dict[float, str]  # to each wrong beta


SITUATIONS = {
    "baggage": Situation(
        "a scanner flags bags that may hold a weapon. A flagged bag is opened by hand.",
        2.0,
        "A missed weapon is far worse than an opened bag: 2.",
        {
            0.5: "A beta below 1 punishes false alarms. Is an opened bag worse than a missed weapon?",
            1: "A beta of 1 says that a missed weapon is no worse than an opened bag.",
        },
    ),
    "approve_loans": Situation(
        "a model flags applicants who will repay, and they get a loan. One bad loan wipes out the "
        "profit on several good ones.",
        0.5,
        "A bad loan is a false alarm for the model that approves: 0.5.",
        {
            2: "A costly error need not be a miss. When a flag means approval, which kind of error "
            "is a bad loan?",
            1: "A beta of 1 says that granting a bad loan is no worse than losing a good one.",
        },
    ),
    "refuse_loans": Situation(
        "at the same bank, a model flags applicants who will *not* repay, and they are refused.",
        2.0,
        "It is a miss for the model that refuses: 2.",
        {
            0.5: "The bank is the same, but the positive class is not. When a flag means refusal, "
            "which kind of error is a bad loan?",
            1: "A beta of 1 says that both errors are as bad, but one bad loan costs the bank as "
            "much as several good ones earn.",
        },
    ),
    "tag_photos": Situation(
        "an app flags holiday photos for an album. A wrong photo and a missing one are equally "
        "annoying.",
        1.0,
        "The album has no reason to lean: 1.",
        {
            0.5: "A beta below 1 says that a wrong photo is worse than a missing one. Is it?",
            2: "A beta above 1 says that a missing photo is worse than a wrong one. Is it?",
        },
    ),
    "cracks": Situation(
        "a camera flags rails that may be cracked, and an engineer takes a look. A cracked rail "
        "can derail a train.",
        2.0,
        "A missed crack is far worse than a wasted look: 2.",
        {
            0.5: "A beta below 1 punishes false alarms. Is a wasted look worse than a cracked rail?",
            1: "A beta of 1 says that a missed crack is no worse than a wasted look.",
        },
    ),
    "poisonous": Situation(
        "an app flags mushrooms that are poisonous, and they are thrown away. The rest are eaten.",
        2.0,
        "When a flag means poisonous, a poisoning comes from a miss: 2.",
        {
            0.5: "When a flag means poisonous, which kind of error puts a bad mushroom on the plate?",
            1: "A beta of 1 says that eating a bad mushroom is no worse than throwing a good one away.",
        },
    ),
    "sepsis": Situation(
        "a monitor flags patients who may have sepsis, and a nurse checks on them. Untreated, it "
        "can kill within hours.",
        2.0,
        "Missed sepsis is far worse than a needless check: 2.",
        {
            0.5: "A beta below 1 punishes false alarms. Is a needless check worse than missed sepsis?",
            1: "A beta of 1 says that missed sepsis is no worse than a needless check.",
        },
    ),
    "evidence": Situation(
        "a search flags documents for a lawyer to skim. One that is overlooked could lose the "
        "case.",
        2.0,
        "An overlooked document is far worse than a minute's skimming: 2.",
        {
            0.5: "A beta below 1 keeps the lawyer's pile short. Which kind of error loses the case?",
            1: "A beta of 1 says that an overlooked document is no worse than one more to skim.",
        },
    ),
    "edible": Situation(
        "an app flags wild berries that are safe, and they are eaten. The rest, some of them "
        "poisonous, are left on the bush.",
        0.5,
        "When a flag means safe, a poisoning comes from a false alarm: 0.5.",
        {
            2: "A costly error need not be a miss. When a flag means safe, which kind of error is a "
            "poisonous berry that is eaten?",
            1: "A beta of 1 says that eating a bad berry is no worse than leaving a good one.",
        },
    ),
    "duplicates": Situation(
        "a tool flags files that are spare copies, and erases them for good. A copy that is left "
        "only takes up a little space.",
        0.5,
        "Erasing the only copy of a file is a false alarm, and cannot be undone: 0.5.",
        {
            2: "A beta above 1 hunts down every spare copy. Which kind of error loses a file for good?",
            1: "A beta of 1 says that a lost file is no worse than a little wasted space.",
        },
    ),
    "unlock": Situation(
        "a phone flags faces that are its owner's, and unlocks. If it does not, the owner types a "
        "code.",
        0.5,
        "Unlocking for a stranger is a false alarm, and far worse than typing a code: 0.5.",
        {
            2: "When a flag means the owner, which kind of error lets a stranger into the phone?",
            1: "A beta of 1 says that letting a stranger in is no worse than typing a code.",
        },
    ),
    "fines": Situation(
        "a camera flags cars that are badly parked, and fines them. The council would rather let "
        "several go than fine one wrongly.",
        0.5,
        "A wrong fine is a false alarm, and is what the council fears: 0.5.",
        {
            2: "A beta above 1 punishes misses. Which kind of error is a wrong fine?",
            1: "A beta of 1 says that a wrong fine is no worse than letting one car go.",
        },
    ),
    "tickets": Situation(
        "a model flags queries for the sales desk, and the rest go to support. Either desk "
        "forwards a stray query in a minute.",
        1.0,
        "A stray query costs a minute at either desk: 1.",
        {
            0.5: "A beta below 1 says that a stray query costs more at the sales desk. Does it?",
            2: "A beta above 1 says that a stray query costs more at the support desk. Does it?",
        },
    ),
    "apples": Situation(
        "a sorter flags apples for the red crate, and the rest go in the green. Any apple in the "
        "wrong crate costs a penny.",
        1.0,
        "An apple costs a penny in either wrong crate: 1.",
        {
            0.5: "A beta below 1 says that a wrong apple costs more in the red crate. Does it?",
            2: "A beta above 1 says that a wrong apple costs more in the green crate. Does it?",
        },
    ),
    "commas": Situation(
        "a dictation app flags the places that need a comma. Adding one by hand takes as long as "
        "deleting one.",
        1.0,
        "A missing comma and an extra one take as long to mend: 1.",
        {
            0.5: "A beta below 1 says that an extra comma is more trouble than a missing one. Is it?",
            2: "A beta above 1 says that a missing comma is more trouble than an extra one. Is it?",
        },
    ),
}
IN_CHAPTER = ("baggage", "approve_loans", "refuse_loans", "tag_photos")


def beta_by_task(*names: str) -> Problem:
    in_chapter = names == IN_CHAPTER
    parts = names if in_chapter else "abcd"
    tasks = {part: SITUATIONS[name] for part, name in zip(parts, names, strict=True)}
    leaning = {part: task.beta for part, task in tasks.items() if task.beta != 1}
    listed = "\n".join(f"- `{part}`: {task.text}" for part, task in tasks.items())
    return Problem(
        name="beta_by_task",
        title="choose beta for the task",
        prompt=f"Give each task a beta of 0.5, 1 or 2.\n\n{listed}",
        answer={part: task.beta for part, task in tasks.items()},
        choices=dict.fromkeys(tasks, (0.5, 1, 2)),
        points=2,
        hints=[
            "For each task, put a false alarm and a miss into plain words. Which hurts more?",
            "The bank fears the bad loan. In which model is that a false alarm, and in which a miss?"
            if in_chapter
            else "Start from what a flag means. A beta above 1 punishes misses, and one below 1 "
            "punishes false alarms.",
        ],
        working=" ".join(task.why for task in tasks.values()),
        mistakes=[
            Mistake(
                "beta inverted",
                {part: 1 / beta for part, beta in leaning.items()},
                "You lean the wrong way each time. A beta above 1 favours recall: it punishes misses.",
            ),
            *(
                Mistake(f"{name} at {beta}", {part: beta}, reply)
                for name, (part, task) in zip(names, tasks.items(), strict=True)
                for beta, reply in task.replies.items()
            ),
            *(
                Mistake(
                    "a beta beyond the list",
                    {part: 4 if beta > 1 else 0.3},
                    f"You lean the right way for `{part}`. Here, choose from 0.5, 1 and 2.",
                )
                for part, beta in leaning.items()
            ),
        ],
        also_right=[
            {part: "1/2" if task.beta < 1 else int(task.beta) for part, task in tasks.items()}
        ],
    )


def draw_tasks(rng: Random) -> tuple[str, ...]:
    """Four that the chapter has not used, with at least one that leans each way."""
    while True:
        names = rng.sample([name for name in SITUATIONS if name not in IN_CHAPTER], 4)
        if {0.5, 2} <= {SITUATIONS[name].beta for name in names}:
            return tuple(names)


BETA_BY_TASK = varied(beta_by_task, *IN_CHAPTER, draw=draw_tasks)


def break_even_beta(p1: float, r1: float, p2: float, r2: float) -> Problem:
    gap_p, gap_r = abs(1 / p1 - 1 / p2), abs(1 / r1 - 1 / r2)
    squared, plain = gap_p / gap_r, abs(p1 - p2) / abs(r1 - r2)
    beta = squared**0.5
    tie = f"{1 / p1:g} + {1 / r1:g}β² = {1 / p2:g} + {1 / r2:g}β²"
    precise, other = ("first", "second") if p1 > p2 else ("second", "first")
    return Problem(
        name="break_even_beta",
        title="where two models cross",
        prompt=f"""
            One model has precision {p1:.2f} and recall {r1:.2f}. Another has precision {p2:.2f} and
            recall {r2:.2f}. At what beta do they have the same F-beta?
        """,
        answer=beta,
        hints=[
            "Work in reciprocals. The models tie when 1/P + β²/R is the same for both.",
            f"That is {tie}. Solve for β², and then take one more step.",
        ],
        steps=[
            Step("the larger 1/P minus the smaller", gap_p),
            Step("the larger 1/R minus the smaller", gap_r),
            Step("beta squared", squared),
        ],
        working=f"""
            From {tie}, β² is {gap_p:g}/{gap_r:g} = {squared:.4g}, and beta is {beta:.3f}. A smaller
            beta picks the {precise} model, for its precision, and a larger one picks the {other}.
        """,
        mistakes=[
            Mistake("no square root", squared, "That is beta squared. There is one step to go."),
            Mistake(
                "the ratio upside down",
                1 / beta,
                "That is where they would cross if a large beta favoured precision. Beta squared "
                "goes with 1/R, so the gap in 1/P goes on top.",
            ),
            Mistake(
                "rates for their reciprocals",
                plain**0.5,
                "That comes from the gaps in P and R. F-beta averages reciprocals, so use 1/P and 1/R.",
            ),
            Mistake(
                "upside down, and no root",
                1 / squared,
                "Two things: the gap in 1/P goes on top, and the ratio is beta squared.",
            ),
            Mistake(
                "rates, and no root",
                plain,
                "That is the gap in P over the gap in R. Use the gaps in 1/P and 1/R, whose ratio "
                "is beta squared.",
            ),
            Mistake(
                "rates, upside down",
                plain**-0.5,
                "That comes from the gap in R over the gap in P. Use reciprocals, with the gap in "
                "1/P on top.",
            ),
            Mistake(
                "squared again",
                squared**2,
                "That is beta squared, squared again. To undo a square, take the root.",
            ),
            Mistake(
                "halved for the root",
                squared / 2,
                "That is half of beta squared. To undo a square, take the root.",
            ),
            Mistake(
                "a negative ratio",
                -squared,
                "The ratio is beta squared, so it cannot be negative. Check the order of each "
                "subtraction, and then take the root.",
            ),
            Mistake(
                "F1 taken for the crossing",
                1.0,
                "Their F1 scores differ. Only models with the same F1 cross at a beta of 1.",
            ),
        ],
        also_right=[float(f"{beta:.3g}"), f"{beta:.3f}"],
    )


def draw_rivals(rng: Random) -> tuple[float, ...]:
    """Each leads on one rate, and every reciprocal is exact."""
    rates = [0.1, 0.2, 0.25, 0.4, 0.5, 0.8]
    while True:
        (p1, p2), (r1, r2) = rng.sample(rates, 2), rng.sample(rates, 2)
        if 0.1 < (1 / p2 - 1 / p1) / (1 / r1 - 1 / r2) < 10:
            return p1, r1, p2, r2


BREAK_EVEN_BETA = varied(break_even_beta, 0.80, 0.40, 0.25, 0.80, draw=draw_rivals)


def fbeta_at_threshold(
    y_true: list[int], y_score: list[float], threshold: float, beta: float
) -> float:
    """Flag the cases at this threshold and return F-beta, or 0.0 if no positive is caught."""
    pairs = [(truth, score >= threshold) for truth, score in zip(y_true, y_score, strict=True)]
    tp, fp, fn = pairs.count((1, True)), pairs.count((0, True)), pairs.count((1, False))
    return (1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * fn + fp) if tp else 0.0


def fbeta_with_arrays(
    y_true: list[int], y_score: list[float], threshold: float, beta: float
) -> float:
    import numpy as np

    flagged = np.array(y_score) >= threshold
    caught = np.dot(y_true, flagged)
    return (1 + beta**2) * caught / (beta**2 * sum(y_true) + sum(flagged)) if caught else 0.0


def slipped(
    formula: Formula | None = None,
    flags: Callable[[float, float], bool] = ge,
    uncaught: Formula = lambda *_: 0.0,
) -> object:
    """A wrong `fbeta_at_threshold`: in its formula, its flags, or its result if TP is 0."""

    def wrong(y_true: list[int], y_score: list[float], threshold: float, beta: float) -> float:
        pairs = [(t, flags(s, threshold)) for t, s in zip(y_true, y_score, strict=True)]
        tp, fp, fn = map(pairs.count, [(1, True), (0, True), (1, False)])
        return ((formula or in_counts) if tp else uncaught)(tp, fp, fn, beta)

    return wrong


def with_matches_as_tp(
    y_true: list[int], y_score: list[float], threshold: float, beta: float
) -> float:
    pairs = [(truth, score >= threshold) for truth, score in zip(y_true, y_score, strict=True)]
    fp, fn = pairs.count((0, True)), pairs.count((1, False))
    return in_counts(len(pairs) - fp - fn, fp, fn, beta)


def through_unguarded_precision(
    y_true: list[int], y_score: list[float], threshold: float, beta: float
) -> float:
    flagged = [truth for truth, score in zip(y_true, y_score, strict=True) if score >= threshold]
    return my_fbeta(sum(flagged) / len(flagged), sum(flagged) / sum(y_true), beta)


def draw_scores_and_settings(rng: Random, size: int) -> Case:
    truth, scores = draws.truth_and_scores(rng, size)
    return truth, scores, rng.choice(scores), rng.choice(BETAS)


FBETA_AT_THRESHOLD = Function(
    reference=fbeta_at_threshold,
    library=taught.up_to(2, but=".fbeta fbeta_score"),
    title="F-beta from scores",
    prompt="""
        Work out one point on a curve of F-beta against the threshold. Flag the cases by the course's
        rule, count the outcomes, and apply the formula. There is always a positive case, but the
        threshold may be too high to flag anyone. Return 0.0 whenever nothing is caught.
    """,
    examples=[
        ([1, 0, 0, 1], [0.9, 0.7, 0.4, 0.4], 0.4, 3),
        ([1, 0], [0.6, 0.2], 0.9, 2),
        ([1, 0], [0.2, 0.6], 0.5, 0.5),
        ([1, 1, 0], [0.8, 0.3, 0.1], 0.5, 2),
    ],
    draw=draw_scores_and_settings,
    real=lambda: (*draws.thyroid_scores(), 0.1, 2),
    hints=[
        "First turn the scores into predictions. What happens to a score equal to the threshold?",
        "`flagged = [score >= threshold for score in y_score]`. Then count TP, FP and FN.",
        "The form in counts has one division, and it is safe whenever TP is above 0.",
    ],
    working="""
        A threshold turns scores into predictions, predictions give counts, and counts give the
        metric. Every threshold curve in this course repeats those three steps.
    """,
    mistakes=[
        Mistake(
            "> for >=",
            slipped(flags=gt),
            "You leave out a case whose score equals the threshold. The course's rule flags it.",
        ),
        Mistake(
            "threshold fixed at 0.5",
            slipped(flags=lambda score, threshold: score >= 0.5),
            "You flag at 0.5 whatever threshold is passed in.",
        ),
        Mistake(
            "the weight on the wrong error",
            slipped(lambda tp, fp, fn, b: in_counts(tp, fn, fp, b)),
            "Your large betas punish false alarms, where they should punish misses. Check which "
            "count is FN, and where beta squared stands.",
        ),
        *(Mistake(name, slipped(formula), message) for name, formula, message in MISREMEMBERED),
        Mistake(
            "no guard for nobody flagged",
            through_unguarded_precision,
            "When nobody is flagged, precision is 0/0. Return 0.0 before you work it out.",
        ),
        Mistake(
            "no guard for two zero rates",
            slipped(uncaught=lambda tp, fp, fn, b: nan if fp else 0.0),
            "When every flag is wrong, both rates are 0 and you divide by zero. Test TP itself.",
        ),
        Mistake(
            "no guard for nothing caught",
            slipped(uncaught=lambda *_: nan),
            "You divide by zero whenever nothing is caught. Test TP before you divide by anything.",
        ),
        Mistake(
            "beta fixed at 2",
            slipped(lambda tp, fp, fn, b: in_counts(tp, fp, fn, 2)),
            "You return F2, whatever beta is passed in. Its 5 and its 4 both come from beta.",
        ),
        Mistake(
            "low scores flagged",
            slipped(flags=lt),
            "You flag the cases below the threshold. A high score means more likely positive.",
        ),
        Mistake(
            "<= for >=",
            slipped(flags=le),
            "You flag the cases at or below the threshold. The rule is `score >= threshold`.",
        ),
        Mistake(
            "every match counted as TP",
            with_matches_as_tp,
            "You give credit for every correct prediction. TP counts only those whose truth is 1.",
        ),
    ],
    also_right=[fbeta_with_arrays],
)

EXERCISES = [MY_FBETA, FBETA_BY_HAND, BETA_BY_TASK, BREAK_EVEN_BETA, FBETA_AT_THRESHOLD]

QUESTIONS = [
    Question(
        "Choose betas for three models, in this order. The first flags scans for a second look by "
        "a cancer specialist. The second flags comments to be deleted unread. The third flags "
        "documents for one of two equally useful folders.",
        Option(
            "4, then 0.3, then 1",
            "A missed cancer is the worst error, so recall leads. Deleting cannot be undone, so "
            "precision leads. Misfiling is as bad either way.",
        ),
        [
            Option("0.3, then 4, then 1", "That is backwards: a large beta punishes misses."),
            Option(
                "4, then 4, then 1",
                "A beta of 4 would delete many honest comments to catch a few more bad ones.",
            ),
            Option(
                "1, then 0.3, then 4",
                "A beta of 1 weighs a missed cancer no more than a second look, and filing has no "
                "reason to lean.",
            ),
        ],
    ),
    Question(
        "A model has an F0.5 of 0.81 and an F2 of 0.58. What do you know about it?",
        Option(
            "It has more misses than false alarms",
            "F-beta falls as it slides towards recall, so recall is below precision: FN exceeds FP.",
        ),
        [
            Option(
                "It has more false alarms than misses",
                "Then precision would be the weaker rate, and F0.5 the lower score.",
            ),
            Option(
                "Its precision is somewhere below 0.81",
                "F0.5 lies between the two rates, so the higher of them is above 0.81.",
            ),
            Option(
                "Its F1 could be higher than both scores",
                "F-beta moves one way only as beta grows, so F1 lies between the two.",
            ),
        ],
    ),
    Question(
        "With TP held still, how many extra false alarms lower F3 as much as one extra miss does?",
        Option("9", "In counts, F3 is 10TP / (10TP + 9FN + FP). The weight is beta squared."),
        [
            Option("3", "That is beta itself. In counts it is squared."),
            Option("10", "That is 1 + β², which multiplies TP."),
            Option("1", "That holds for F1, which treats the two errors alike."),
        ],
    ),
    Question(
        "Last month's report gave F1 0.70. This month's gives F2 0.78, for the same test set. "
        "Has the model improved?",
        Option(
            "You cannot tell from these two figures",
            "They are different metrics. An unchanged model with P 0.60 and R 0.84 gives both.",
        ),
        [
            Option(
                "Yes, since F2 is the harder of the two to raise",
                "F2 is above F1 for any model whose recall is above its precision.",
            ),
            Option(
                "Yes in recall, though perhaps not in precision",
                "Recall may be just as it was. Only its weight is sure to have risen.",
            ),
            Option(
                "No, since F2 is always above F1",
                "F2 is below F1 whenever recall is the weaker rate.",
            ),
        ],
    ),
    Question(
        "A team sets its threshold to give the best F1, and then decides that F4 suits the task "
        "better. What should it expect when it sets the threshold again?",
        Option(
            "A lower threshold, and more false alarms",
            "F4 gives up a good deal of precision for recall, and recall comes from flagging more.",
        ),
        [
            Option(
                "A higher threshold, and fewer false alarms",
                "That buys precision with recall, which is what a beta below 1 asks for.",
            ),
            Option(
                "A lower threshold, and fewer false alarms",
                "Lowering the threshold never unflags anyone, so false alarms cannot fall.",
            ),
            Option(
                "No change until the model is trained again",
                "Training never saw beta. The same scores serve every beta, each at its threshold.",
            ),
        ],
    ),
]

CARDS = [
    Card(
        "What is F-beta, in terms of precision and recall?",
        "(1 + β²)PR / (β²P + R): a harmonic mean in which recall has β² times the weight.",
    ),
    Card(
        "What does F-beta become as beta goes to 0, and as it grows without limit?",
        "Precision as beta goes to 0, and recall as it grows.",
    ),
    Card(
        "What is F2 in counts, and how does it weigh a miss?",
        "5TP / (5TP + 4FN + FP). A miss weighs as much as four false alarms, not two.",
    ),
    Card(
        "When can a change of beta change which of two models wins?",
        "Only when one has the higher precision and the other the higher recall. They cross once.",
    ),
    Card(
        "What is an out-of-fold score?",
        "A case's score from a model that was trained on the other folds, and so never saw it.",
    ),
]
