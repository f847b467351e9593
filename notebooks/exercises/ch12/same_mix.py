"""Exercise 12.4: a fair comparison."""

from random import Random

from labkit.practice.definitions import Mistake, Problem, Step, varied

Tally = tuple[int, int]  # caught, and sick


def same_mix(mild: Tally, severe: Tally, other_mild: int, other_recall: int) -> Problem:
    """The other hospital's share of mild cases, and its overall recall, are percentages."""
    (mild_caught, n_mild), (severe_caught, n_severe) = mild, severe
    on_mild, on_severe, mix = mild_caught / n_mild, severe_caught / n_severe, other_mild / 100
    caught, sick = mild_caught + severe_caught, n_mild + n_severe
    overall, adjusted = caught / sick, mix * on_mild + (1 - mix) * on_severe
    return Problem(
        name="same_mix",
        title="a fair comparison",
        prompt=f"""
            East catches {mild_caught} of {n_mild} mild cases, and {severe_caught} of {n_severe}
            severe ones. West, where {other_mild}% of cases are mild, reports a recall of
            {other_recall / 100:.2f}. Find East's overall recall, and what it would be with West's mix.
        """,
        answer={"overall": overall, "with_wests_mix": adjusted},
        points=2,
        hints=[
            "For the overall recall, add up the counts. Then find East's recall on each kind of case.",
            f"Imagine that East gets 100 of West's cases: {other_mild} mild and {100 - other_mild} "
            "severe. How many of each would it catch?",
        ],
        steps=[
            Step("East's recall on mild cases", on_mild),
            Step("East's recall on severe cases", on_severe),
        ],
        working=f"""
            Overall, East has {caught}/{sick} = {overall:.3f}. With West's mix it would have
            {mix:.2f} × {on_mild:.2f} + {1 - mix:.2f} × {on_severe:.2f} = {adjusted:.3f}, which is
            {"above" if adjusted > other_recall / 100 else "still below"} West's
            {other_recall / 100:.2f}. That is the comparison to make.
        """,
        mistakes=[
            Mistake(
                "the rates averaged",
                {"overall": (on_mild + on_severe) / 2},
                "Your overall recall is the plain mean of two recalls. East has more of one kind "
                "of case, so add up the counts.",
            ),
            Mistake(
                "the share missed",
                {"overall": 1 - overall},
                "Your overall figure is the share that East misses. Recall is the share caught.",
            ),
            Mistake(
                "half and half",
                {"with_wests_mix": (on_mild + on_severe) / 2},
                "You mix the two recalls half and half. Multiply each by its share of West's cases.",
            ),
            Mistake(
                "the shares swapped",
                {"with_wests_mix": (1 - mix) * on_mild + mix * on_severe},
                "You have swapped the two shares. Multiply the recall on mild cases by the share "
                "of cases that are mild.",
            ),
            Mistake(
                "the mix left alone",
                {"with_wests_mix": overall},
                "That is East's recall with its own mix. Keep East's recalls on mild and on "
                "severe cases, but multiply them by West's shares of those cases.",
            ),
            Mistake(
                "West's own recall",
                {"with_wests_mix": other_recall / 100},
                "That is West's recall. Take only the mix from West, and the recalls from East.",
            ),
            Mistake(
                "mild cases alone",
                {"with_wests_mix": mix * on_mild},
                "That counts only the mild cases that East would catch. Add the severe ones.",
            ),
            Mistake(
                "severe cases alone",
                {"with_wests_mix": (1 - mix) * on_severe},
                "That counts only the severe cases that East would catch. Add the mild ones.",
            ),
            Mistake(
                "counts weighted for rates",
                {
                    "with_wests_mix": (mix * mild_caught + (1 - mix) * severe_caught)
                    / (mix * n_mild + (1 - mix) * n_severe)
                },
                "You multiply East's counts by West's shares, but the counts depend on East's own "
                "mix. Turn them into two recalls first, and multiply those by the shares.",
            ),
        ],
        also_right=[{"overall": f"{caught}/{sick}", "with_wests_mix": f"{adjusted:.1%}"}],
    )


def draw_hospitals(rng: Random) -> tuple[Tally, Tally, int, int]:
    """East has mostly mild cases, and West mostly severe ones."""
    n_mild, n_severe = rng.choice([120, 140, 160, 180]), rng.choice([20, 40, 60])
    on_mild, on_severe = rng.randrange(40, 66, 5), rng.randrange(85, 96, 5)
    mix = rng.choice([10, 20, 30, 40])
    level = round((mix * on_mild + (100 - mix) * on_severe) / 100)
    mild, severe = (n_mild * on_mild // 100, n_mild), (n_severe * on_severe // 100, n_severe)
    return mild, severe, mix, level + rng.choice([-6, -5, -4, -3, 3, 4])


SAME_MIX = varied(same_mix, (75, 150), (45, 50), 10, 83, draw=draw_hospitals)
