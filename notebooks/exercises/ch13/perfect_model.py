"""Exercise 13.2: a perfect model, marked by an imperfect rater."""

from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)


def measured(tp: float, fp: float, fn: float) -> dict[str, float]:
    return {"precision": tp / (tp + fp), "recall": tp / (tp + fn)}


def perfect_model(total: int, complaints: int, overlooked: int, invented: int) -> Problem:
    """The rater's two error rates are percentages."""
    others = total - complaints
    fp, fn = complaints * overlooked // 100, others * invented // 100
    tp = complaints - fp
    precision, recall = measured(tp, fp, fn).values()
    return Problem(
        name="perfect_model",
        title="marking a perfect model",
        prompt=f"""
            Of {total:,} sentences, {complaints} are truly complaints, and a perfect model flags
            just those. A rater overlooks {overlooked}% of the complaints, and labels {invented}% of
            the other sentences as complaints. Marked against this rater, what precision and recall
            does the model get?
        """,
        answer=measured(tp, fp, fn),
        points=2,
        hints=[
            "Treat the rater's labels as the truth. Count the model's TP, FP and FN against them.",
            "A complaint that the rater overlooks is still flagged, and so looks like a false alarm.",
            f"The rater wrongly labels {invented}% of {others:,} sentences. Those look like misses.",
        ],
        steps=[
            Step("flagged, and labelled a complaint", tp),
            Step("flagged, but not labelled a complaint", fp),
            Step("labelled a complaint, but not flagged", fn),
        ],
        from_counts=measured,
        working=f"""
            Of the {complaints} flagged, the rater agrees with {tp}: a precision of {precision:.3f}.
            The rater also labels {fn} others as complaints, so recall is {tp}/{tp + fn}, or
            {recall:.3f}. The rater's misses became the model's false alarms, and the rater's false
            alarms became the model's misses.
        """,
        mistakes=[
            Mistake(
                "the rater marked against the model",
                {"precision": recall, "recall": precision},
                "Those are the rater's precision and recall. When the rater's labels stand as the "
                "truth, a complaint that they overlook counts as the model's false alarm.",
            ),
            Mistake(
                "marked against the truth",
                {"precision": 1.0, "recall": 1.0},
                "That is the model's result against the real truth. But it is marked against the "
                "rater's labels, so it is marked wrong wherever the rater is wrong.",
            ),
            Mistake(
                "wrong labels as a share of all",
                {"recall": tp / (tp + total * invented / 100)},
                f"You took {invented}% of all {total:,} sentences. It is a share of those that are "
                "not complaints.",
            ),
            Mistake(
                "the rater's specificity",
                {"recall": 1 - invented / 100},
                f"You subtracted {invented}% from the recall. But that is a share of the sentences "
                "that are not complaints. Turn it into a count, which is the model's FN.",
            ),
            Mistake(
                "overlooked complaints counted as caught",
                {"recall": complaints / (complaints + fn)},
                f"Your recall counts all {complaints} flags as true positives. Only those that the "
                "rater also labels as complaints count.",
            ),
            Mistake(
                "both errors counted as misses",
                {"recall": tp / (complaints + fn)},
                "Your recall divides by all the true complaints plus the sentences that the "
                "rater wrongly calls complaints. Divide by just the sentences that the rater "
                "calls complaints.",
            ),
            Mistake(
                "overlooked complaints added to the flags",
                {"precision": complaints / (complaints + fp)},
                f"You added the false alarms to the {complaints} flags. They are among those flags.",
            ),
            Mistake(
                "the share of false alarms",
                {"precision": overlooked / 100},
                "That is the share of the flags that the rater rejects. Precision is the share "
                "that the rater accepts.",
            ),
            Mistake(
                "the share missed",
                {"recall": 1 - recall},
                "That is the share of the rater's complaints that the model does not flag. Recall "
                "is the share that it does.",
            ),
        ],
        also_right=[{"precision": f"{100 - overlooked}%", "recall": f"{tp}/{tp + fn}"}],
    )


def draw_rater(rng: Random) -> tuple[int, int, int, int]:
    total, complaints = rng.choice([1000, 1500, 2000]), rng.choice([200, 300, 400, 500])
    return total, complaints, rng.choice([5, 10, 15, 20, 25, 30]), rng.choice([4, 5, 6, 8, 10, 12])


PERFECT_MODEL = varied(perfect_model, 1000, 200, 15, 10, draw=draw_rater)
