"""Exercise 7.2: a page of search results."""

from itertools import accumulate, pairwise
from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)

IN_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


PLACES = ("0th", "1st", "2nd", "3rd", *(f"{n}th" for n in range(4, 11)))


def ap_from_ranks(*ranks: int) -> float:
    if any(later <= rank for rank, later in pairwise([0, *ranks])):
        raise ValueError("Each relevant document comes after the one before.")
    return sum(found / rank for found, rank in enumerate(ranks, start=1)) / len(ranks)


def ap_by_hand(documents: int, ranks: list[int]) -> Problem:
    relevant = [rank in ranks for rank in range(1, documents + 1)]
    at_each = [found / rank for rank, found in enumerate(accumulate(map(int, relevant)), start=1)]
    count, ap = len(ranks), ap_from_ranks(*ranks)
    just_before = sum([1.0, *at_each][rank - 1] for rank in ranks) / count
    pairs_in_order = sum(relevant[rank:].count(False) for rank in ranks)
    places = [PLACES[rank] for rank in ranks]
    terms = " + ".join(f"{found}/{rank}" for found, rank in enumerate(ranks, start=1))
    return Problem(
        name="ap_by_hand",
        title="a page of search results",
        prompt=f"""
            A search engine ranks {IN_WORDS[documents]} documents, with no ties. From the top, they
            are:

            `{", ".join("relevant" if each else "not" for each in relevant)}`

            The relevant ones are the positives. What is the average precision?
        """,
        answer=ap,
        hints=[
            "Go down the list, and stop only at the relevant documents.",
            "At each stop, what share of the documents so far is relevant? Average the "
            f"{IN_WORDS[count]} shares.",
        ],
        steps=[
            *(
                Step(f"rank of the {PLACES[n]} relevant one", r)
                for n, r in enumerate(ranks, start=1)
            ),
            Step("sum of their precisions", ap * count),
        ],
        from_counts=ap_from_ranks,
        working=f"""
            The relevant documents are {", ".join(places[:-1])} and {places[-1]}, so AP is
            ({terms})/{count} = {ap:.3f}.
        """,
        mistakes=[
            Mistake(
                "averaged over every rank",
                sum(at_each) / documents,
                f"That is the mean of the precision at all {IN_WORDS[documents]} ranks. Only a "
                "positive gains any recall, so only the positives count.",
            ),
            Mistake(
                "averaged down to the last positive",
                sum(at_each[: ranks[-1]]) / ranks[-1],
                "That is the mean of the precision at every rank down to the last relevant document. "
                "Skip the ranks that gain no recall.",
            ),
            Mistake(
                "divided by all cases",
                ap * count / documents,
                "Your sum is right. Divide it by the number of positives, not of documents.",
            ),
            Mistake(
                "one over the rank",
                sum(1 / rank for rank in ranks) / count,
                "Each of your fractions has a numerator of 1. Precision counts every relevant "
                "document found so far.",
            ),
            Mistake(
                "AUC for AP",
                pairs_in_order / (count * (documents - count)),
                "That is the AUC, the share of pairs in the right order. AP averages precisions.",
            ),
            Mistake(
                "the sum for the mean",
                ap * count,
                "That is the sum of the precisions. AP is their mean.",
            ),
            Mistake(
                "the prevalence",
                count / documents,
                f"That is the precision of flagging all {IN_WORDS[documents]}, which ignores their "
                "order. Stop at each relevant document.",
            ),
            Mistake(
                "the last precision alone",
                count / ranks[-1],
                "That is the precision at the last relevant document. The earlier ones count too.",
            ),
            Mistake(
                "recall for precision",
                (count + 1) / (2 * count),
                "That is the mean of the recalls, which is the same for any order. At each stop, "
                "divide by the documents so far.",
            ),
            Mistake(
                "trapezoids",
                (ap + just_before) / 2,
                "That is the area under straight lines between the points. AP uses steps, each as "
                "high as the precision at its own relevant document.",
            ),
            Mistake(
                "steps from the left",
                just_before,
                "That takes the precision just before each relevant document. Count the document "
                "itself among the flagged.",
            ),
        ],
        also_right=[f"{ap:.1%}", round(ap, 3)],
    )


def draw_results(rng: Random) -> tuple[int, list[int]]:
    documents = rng.randint(7, 10)
    return documents, sorted(rng.sample(range(1, documents), rng.randint(3, 4)))


AP_BY_HAND = varied(ap_by_hand, 8, [1, 4, 5], draw=draw_results)
