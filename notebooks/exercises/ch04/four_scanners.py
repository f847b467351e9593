"""Exercise 4.5: four scanners."""

import math
from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)

Scanners = dict[str, tuple[int, int]]  # weapons found and false alarms, by letter


def dominations(scanners: Scanners) -> list[tuple[str, str]]:
    """Each winner and loser, where one is better on both counts."""
    return [
        (winner, loser)
        for winner, (tp, fp) in scanners.items()
        for loser, (other_tp, other_fp) in scanners.items()
        if tp > other_tp and fp < other_fp
    ]


def four_scanners(armed: int, clean: int, scanners: Scanners, asked: str) -> Problem:
    """The dominated scanner neither finds the fewest weapons nor raises the most false alarms."""

    def merits(fpr: float, tpr: float) -> dict[str, float]:
        return {"distance": math.hypot(fpr, 1 - tpr), "j": tpr - fpr}

    [(winner, loser)] = dominations(scanners)
    strictest = min(scanners, key=lambda letter: scanners[letter][0])
    loosest = max(scanners, key=lambda letter: scanners[letter][1])
    tp, fp = scanners[asked]
    tpr, fpr, bags = tp / armed, fp / clean, armed + clean
    distance, j = merits(fpr, tpr).values()
    rows = "\n            ".join(f"| {name} | {a} | {b} |" for name, (a, b) in scanners.items())
    return Problem(
        name="four_scanners",
        title="four scanners",
        prompt=f"""
            Four baggage scanners are tried on {armed} bags with a weapon and {clean} without.

            | scanner | weapons found | false alarms |
            |---|---|---|
            {rows}

            Give the letter of the one scanner that is dominated. Then give scanner {asked}'s
            distance to the corner, and its J.
        """,
        answer={"dominated": loser, "distance": distance, "j": j},
        points=2,
        choices={"dominated": list(scanners)},
        hints=[
            "Turn each row into a point (FPR, TPR), and sketch the four.",
            "Look for a scanner that finds fewer weapons than another, with more false alarms.",
            f"{asked} is at ({fp}/{clean}, {tp}/{armed}). How far is it from the left edge, and how "
            "far from the top?",
        ],
        steps=[
            Step(f"{asked}'s FPR", fpr),
            Step(f"{asked}'s TPR", tpr),
            Step("the square of its distance", distance**2),
        ],
        working=f"""
            {winner} finds more weapons than {loser} with fewer false alarms. {asked} is at
            ({fpr:.2f}, {tpr:.2f}), which is {fpr:.2f} from the left and {1 - tpr:.2f} from the top,
            so its distance is {distance:.2f}. Its J is {tpr:.2f} − {fpr:.2f} = {j:.2f}.
        """,
        mistakes=[
            Mistake(
                "lowest TPR taken as dominated",
                {"dominated": strictest},
                f"{strictest} finds the fewest weapons, but it also raises the fewest false alarms. "
                "A scanner is dominated only if another is at least as good on both weapons found "
                "and false alarms.",
            ),
            Mistake(
                "highest FPR taken as dominated",
                {"dominated": loosest},
                f"{loosest} raises the most false alarms, but it also finds the most weapons. A "
                "scanner is dominated only if another is at least as good on both weapons found "
                "and false alarms.",
            ),
            Mistake(
                "dominating taken for dominated",
                {"dominated": winner},
                f"No scanner beats {winner} on both weapons found and false alarms. The dominated "
                "scanner is the one that loses.",
            ),
            Mistake(
                "distance from the origin",
                {"distance": math.hypot(fpr, tpr)},
                "That is the distance from (0, 0). The perfect corner is (0, 1).",
            ),
            Mistake(
                "distance from the top right",
                {"distance": math.hypot(1 - fpr, 1 - tpr)},
                "That is the distance from (1, 1). The perfect corner has no false alarms.",
            ),
            Mistake(
                "distance from the worst corner",
                {"distance": math.hypot(1 - fpr, tpr)},
                "That is the distance from (1, 0), the worst corner. The perfect one is (0, 1).",
            ),
            Mistake(
                "no square root",
                {"distance": distance**2},
                "That is the square of the distance. One step remains.",
            ),
            Mistake(
                "the two gaps added",
                {"distance": fpr + 1 - tpr},
                "You added the horizontal gap and the vertical gap. The distance is the length of "
                "a straight line to the corner: square each gap, add, and take the root.",
            ),
            Mistake(
                "distance in bags",
                {"distance": math.hypot(fp, armed - tp)},
                "That distance is made of counts. On the ROC square, both sides are rates.",
            ),
            Mistake(
                "counts for rates",
                {"j": tp - fp},
                "That is TP − FP. J subtracts the rates, each a share of its own class.",
            ),
            Mistake(
                "J reversed",
                {"j": -j},
                "Your J has the wrong sign. It is the height above the diagonal.",
            ),
            Mistake(
                "the rates added",
                {"j": tpr + fpr},
                "That is TPR + FPR. False alarms should count against a scanner.",
            ),
            Mistake(
                "1 not taken away",
                {"j": j + 1},
                "That is recall plus specificity, which is 1 for a guess. Subtract 1 to get J, so "
                "that a guess gets 0.",
            ),
            Mistake(
                "balanced accuracy for J",
                {"j": (j + 1) / 2},
                "That is the balanced accuracy. J is the height above the diagonal.",
            ),
            Mistake(
                "specificity taken away",
                {"j": tpr + fpr - 1},
                "That is TPR minus the specificity. J takes away the share of false alarms.",
            ),
            Mistake(
                "specificity for FPR",
                merits(1 - fpr, tpr),
                "Your distance and J have the specificity where FPR should be. FPR is the share "
                "of harmless bags that are flagged.",
            ),
            Mistake(
                "FPR as a share of all bags",
                merits(fp / bags, tpr),
                f"Your distance and J take FPR as a share of all {bags} bags. Only a bag without a "
                "weapon can be a false alarm.",
            ),
            Mistake(
                "both rates as shares of all bags",
                merits(fp / bags, tp / bags),
                f"Your distance and J use shares of all {bags} bags. Each rate is a share of its "
                "own class.",
            ),
            Mistake(
                "FPR as a share of the flags",
                merits(fp / (tp + fp), tpr),
                "Your distance and J take FPR as a share of the alarms. It is a share of the bags "
                "without a weapon.",
            ),
        ],
        also_right=[
            {"dominated": loser.lower(), "distance": f"{100 * distance:.0f}/100", "J": f"{j:.0%}"}
        ],
    )


def draw_scanners(rng: Random) -> tuple[int, int, Scanners, str]:
    """The scanner that is asked about is a whole number of hundredths from the corner."""
    clean = rng.choice([200, 300, 400, 500])
    gaps = [(6, 8), (8, 6), (5, 12), (9, 12), (12, 16), (16, 12), (15, 8), (15, 20), (10, 24)]
    across, down = rng.choice([*gaps, (24, 10), (18, 24), (24, 18), (16, 30), (21, 20)])
    asked = rng.choice("WXYZ")
    while True:
        found, alarms = rng.sample(range(25, 50), 4), rng.sample(range(5, clean // 2, 5), 4)
        scanners = dict(zip("WXYZ", zip(found, alarms, strict=True), strict=True))
        scanners[asked] = (50 - down // 2, clean * across // 100)
        tps = sorted({tp for tp, _ in scanners.values()})
        fps = sorted({fp for _, fp in scanners.values()})
        losers = [scanners[loser] for _, loser in dominations(scanners)]
        # No counts tie, and the only dominated scanner is the second worst on both counts.
        if len(tps) == len(fps) == 4 and losers == [(tps[1], fps[2])]:
            return 50, clean, scanners, asked


SCANNERS = {"W": (30, 10), "X": (40, 30), "Y": (35, 40), "Z": (48, 80)}


FOUR_SCANNERS = varied(four_scanners, 50, 200, SCANNERS, "X", draw=draw_scanners)
