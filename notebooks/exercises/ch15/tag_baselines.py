"""Exercise 15.4: what the two baselines get."""

from random import Random

from labkit.practice.definitions import Mistake, Problem, Step, varied

TAGS = ("sport", "politics", "science")


def tag_baselines(sport: int, politics: int, science: int) -> Problem:
    """Each number is a tag's prevalence, as a percentage."""
    prevalences = [percent / 100 for percent in (sport, politics, science)]
    f1_values = [2 * p / (1 + p) for p in prevalences]
    hamming, macro = sum(prevalences) / 3, sum(f1_values) / 3
    return Problem(
        name="tag_baselines",
        title="the two baselines",
        prompt=f"""
            A news site has three tags. Of its articles, {sport}% are about sport, {politics}% are
            about politics and {science}% are about science.

            - `hamming`: what is the Hamming loss of giving no tags to any article?
            - `macro_f1`: what is the macro F1 of giving all three tags to every article?
        """,
        answer={"hamming": hamming, "macro_f1": macro},
        points=2,
        hints=[
            "Imagine 100 articles, which make 300 cells. Giving no tags is wrong in each cell where "
            "the truth is 1.",
            "A tag that is given to every article has recall 1, and its precision is its prevalence.",
            "Work out 2p / (1 + p) for each tag's prevalence p, and then take the mean of the three.",
        ],
        steps=[
            Step("true tags on 100 articles", sport + politics + science),
            *(Step(f"F1 for {tag}", f1) for tag, f1 in zip(TAGS, f1_values, strict=True)),
        ],
        working=f"""
            On 100 articles there are 300 cells, and {sport + politics + science} of them hold a true
            tag. Giving no tags misses each of those, so its Hamming loss is {hamming:.3f}.

            Giving all tags has an F1 of 2p / (1 + p) for each tag. That is {f1_values[0]:.3f},
            {f1_values[1]:.3f} and {f1_values[2]:.3f}, and their mean is {macro:.3f}.
        """,
        mistakes=[
            Mistake(
                "share of right cells",
                {"hamming": 1 - hamming},
                "Your Hamming loss is the share of cells that are right when no tags are given. "
                "A loss is the share of cells that are wrong.",
            ),
            Mistake(
                "prevalences added up",
                {"hamming": 3 * hamming},
                "Your Hamming loss is the number of wrong cells for each article. An article has "
                "three cells, so that is not yet a share of the cells.",
            ),
            Mistake(
                "micro for macro",
                {"macro_f1": 2 * hamming / (1 + hamming)},
                "You put the mean prevalence into the formula, which gives micro F1. For macro F1, "
                "work out each tag's F1 first.",
            ),
            Mistake(
                "precision for F1",
                {"macro_f1": hamming},
                "Your macro F1 is the mean precision. Combine each tag's precision with its recall.",
            ),
            Mistake(
                "plain mean of precision and recall",
                {"macro_f1": (1 + hamming) / 2},
                "You took the plain mean of precision and recall. F1 is their harmonic mean.",
            ),
            Mistake(
                "F1 values added up",
                {"macro_f1": 3 * macro},
                "Your macro F1 is the sum of the tags' F1 values. Divide it by the number of tags.",
            ),
            Mistake(
                "half of F1",
                {"macro_f1": macro / 2},
                "Your macro F1 is half as large as it should be. The top of the formula is 2p.",
            ),
        ],
        also_right=[{"hamming": f"{sport + politics + science}/300", "macro_f1": round(macro, 3)}],
    )


def draw_prevalences(rng: Random) -> tuple[int, int, int]:
    return rng.randrange(30, 61, 5), rng.choice([8, 10, 12, 15, 20, 25]), rng.randint(1, 6)


TAG_BASELINES = varied(tag_baselines, 50, 20, 2, draw=draw_prevalences)
