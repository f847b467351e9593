"""Exercise 10.4: what has been shown?."""

from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    varied,
)

Interval = tuple[int, int, int]  # in hundredths: the estimate, the low end and the high end


CLAIMS = [  # by topic
    ["B beats guessing", "A beats guessing"],
    ["B ranks better than A", "A and B rank equally well", "B's AUC leads by at least 0.02"],
    ["B's recall is at least {floor}", "B's recall is below {floor}"],
    ["B is calibrated", "B is not calibrated"],
]


def in_words(interval: Interval) -> str:
    estimate, low, high = (hundredths / 100 for hundredths in interval)
    return f"{estimate:.2f} ({low:.2f} to {high:.2f})".replace("-", "−")


def claims_in_a_report(
    a: Interval,
    b: Interval,
    lead: Interval,
    recall: Interval,
    floor: int,
    has_gap: bool,
    claims: dict[str, str],
) -> Problem:
    """`claims` gives each part's claim, from CLAIMS."""
    least = f"{floor / 100:g}"

    def above(what: str, interval: Interval, bar: int) -> tuple[bool, str]:
        low = f"{interval[1] / 100:.2f}".replace("-", "−")
        if interval[1] > bar:
            return True, f"The whole interval for {what} is above {bar / 100:g}."
        return False, f"The interval for {what} reaches down to {low}, below {bar / 100:g}."

    def below(bar: int) -> tuple[bool, str]:
        if recall[2] < bar:
            return True, f"The whole interval for recall is below {least}."
        return False, f"The interval for recall reaches up to {recall[2] / 100:.2f}, above {least}."

    guessing = (
        "Guessing has an AUC of 0.5. A model is shown to beat it when its whole interval is above "
        "that, whatever the other model does."
    )
    calibration = (
        "A gap that sampling error cannot explain shows that the scores are not calibrated."
        if has_gap
        else "The check found no gap in calibration, but a small file can hide even a large gap. "
        "So the scores may or may not be calibrated."
    )
    # For each claim: whether it is supported and why, and then the mistake and its principle.
    rulings = {
        "B beats guessing": (above("B's AUC", b, 50), "the baseline misread", guessing),
        "A beats guessing": (above("A's AUC", a, 50), "the baseline misread", guessing),
        "B ranks better than A": (
            above("the paired difference", lead, 0),
            "overlapping intervals read as a tie" if lead[1] > 0 else "a lead taken for proof",
            "Neither the estimates nor the overlap of their intervals can settle which of two "
            "models is better. Read the interval of the difference on the same cases.",
        ),
        "A and B rank equally well": (
            (False, "The interval for the paired difference leaves room for B to be well ahead."),
            "a tie taken as shown",
            "Failing to tell two models apart does not show that they are equal, and nor does an "
            "overlap. Look at which values are inside the interval of the difference.",
        ),
        "B's AUC leads by at least 0.02": (
            above("the paired difference", lead, 2),
            "the size of a lead misread",
            "A lead of a given size is shown when all of the difference's interval reaches it.",
        ),
        "B's recall is at least {floor}": (
            above("recall", recall, floor),
            "a clear floor doubted" if recall[1] > floor else "the estimate taken for the truth",
            "An estimate alone cannot show that a floor is met. The low end of its interval decides.",
        ),
        "B's recall is below {floor}": (
            below(floor),
            "a shortfall misread",
            "An estimate alone cannot show that a floor is missed. The high end of its interval "
            "decides.",
        ),
        "B is calibrated": (
            (False, calibration),
            "a clear gap ignored" if has_gap else "no evidence taken for proof",
            "A check can find a fault, but cannot show that there is none. On a dozen cases it "
            "would find no gap for almost any model.",
        ),
        "B is not calibrated": (
            (has_gap, calibration),
            "a clear gap doubted" if has_gap else "no proof taken for a fault",
            "One gap that sampling error cannot explain is enough to show a fault.",
        ),
    }
    answer, reasons, mistakes, listed = {}, [], [], ""
    for part, claim in claims.items():
        (is_shown, reason), name, principle = rulings[claim]
        answer[part] = is_shown
        text = claim.format(floor=least)
        reasons.append(f"- **{text}:** {'shown' if answer[part] else 'not shown'}. {reason}")
        mistakes.append(Mistake(name, {part: not answer[part]}, principle))
        if part != text:
            listed += f'\n- `"{part}"`: {text}.'
    gaps = "one gap is" if has_gap else "no gap is"
    return Problem(
        name="claims_in_a_report",
        title="what has been shown?",
        prompt="A report on two models gives these figures, with 95% intervals.\n\n"
        f"- The AUC of A is {in_words(a)}, and that of B is {in_words(b)}.\n"
        f"- On the same cases, B's AUC minus A's is {in_words(lead)}.\n"
        f"- Out of fold, B's recall is {in_words(recall)}.\n"
        f"- In B's calibration, {gaps} larger than sampling error can explain.\n\n"
        f"Does the report support each claim? Answer `True` or `False`.\n{listed}",
        answer=answer,
        points=2,
        hints=[
            "A claim is supported only if it is true for every value in the relevant interval.",
            "Which interval compares the two models? And if a check finds no fault, does that "
            "prove that there is none?",
        ],
        working="The two AUCs' intervals overlap, but that settles nothing.\n\n"
        + "\n".join(reasons),
        mistakes=mistakes,
        also_right=[{part: "yes" if shown else "no" for part, shown in answer.items()}],
    )


def draw_report(rng: Random) -> tuple[object, ...]:
    """The AUCs' intervals overlap, and no interval ends on a value that a claim asks about."""
    recalls = [(76, 67, 83), (80, 71, 87), (82, 73, 88), (88, 80, 93), (92, 85, 96), (95, 89, 98)]
    while True:
        a, gap = rng.choice([52, 53, 54, 55, 63, 68, 74, 81]), rng.randint(3, 8)
        reach = 8 if a < 65 else 6
        paired = rng.randint(2, 6)
        recall, floor = rng.choice(recalls), rng.randrange(70, 96, 5)
        if (
            50 not in (a - reach, a + gap - reach)
            and gap - paired not in (0, 2)
            and floor not in recall
        ):
            break
    aucs = [(x, x - r, x + r) for x, r in [(a, reach), (a + gap, reach), (gap, paired)]]
    *other_topics, calibration_topic = CLAIMS
    # In each topic but calibration, the first claim is twice as likely as any other.
    claims = [rng.choice([topic[0], *topic]) for topic in other_topics]
    claims.append(rng.choice(calibration_topic))
    return (
        *aucs,
        recall,
        floor,
        rng.random() < 0.6,
        dict(zip("abcd", rng.sample(claims, 4), strict=True)),
    )


CLAIMS_IN_A_REPORT = varied(
    claims_in_a_report,
    (84, 79, 89),
    (87, 82, 92),
    (3, 1, 5),
    (92, 85, 96),
    90,
    False,
    {topic[0].format(floor=0.9): topic[0] for topic in CLAIMS},
    draw=draw_report,
)
