"""Exercise 10.1: start from the job."""

from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    varied,
)

# What each measure does, to tell someone who picks it for a job that it does not fit.
MEASURES = {
    "AUC": "AUC judges the whole ranking, which helps most when the use is not yet known.",
    "cost": "Cost needs a yes-or-no decision, and a price on each kind of error.",
    "log loss": "Log loss judges scores that are read as probabilities.",
    "macro F1": "Macro F1 judges a choice among classes, and gives each the same weight.",
    "precision": "Precision judges only the cases that are flagged.",
}


# Each job has its measure, its description, the fact that decides it, and replies to the
# measures that tempt.
JOBS = {
    "refunds": (
        "cost",
        "a shop checks refund claims. A check takes £3 of staff time, and a false claim that gets "
        "through loses £80.",
        "The shop knows what each kind of error loses, and can add them up.",
        {
            "precision": "Precision never sees the claims that get through, and those are the costly "
            "ones."
        },
    ),
    "pumps": (
        "cost",
        "a water firm decides which pumps to service. A needless service wastes £200, and a "
        "breakdown that was not foreseen loses £5,000.",
        "The water firm knows what each kind of error loses, and can add them up.",
        {"precision": "Precision counts the needless services, and never sees the breakdowns."},
    ),
    "frost": (
        "cost",
        "a grower decides each night whether to heat an orchard. Needless heating wastes £150, and "
        "an unheated frost ruins £4,000 of fruit.",
        "The grower makes a decision, and knows what each wrong one loses.",
        {"log loss": "The forecast may be a probability, but only wrong decisions cost money."},
    ),
    "tips": (
        "precision",
        "readers send tips, or ideas for stories, to a newspaper. Its staff can check only 20 "
        "tips each week, and they want as many of those as possible to be real.",
        "The newspaper flags a fixed number, and asks what share are real.",
        {
            "AUC": (
                "AUC rewards good order all the way down the list. The staff read only the first "
                "20."
            )
        },
    ),
    "compounds": (
        "precision",
        "a laboratory can test 50 compounds out of a million, and no more. It wants as many of the "
        "50 as possible to work.",
        "The laboratory picks a fixed number, and asks what share work.",
        {"AUC": "AUC rewards good order among all the million. Only the top 50 are ever tested."},
    ),
    "kitchens": (
        "precision",
        "a council can inspect 30 kitchens a month, and no more. It wants as many visits as "
        "possible to find a real fault.",
        "The council makes a fixed number of visits, and asks what share find a fault.",
        {"cost": "Visits are scarce, but nobody has priced a wasted one or a missed fault."},
    ),
    "insurance": (
        "log loss",
        "a model gives the probability that a customer will make a claim. The insurer multiplies "
        "that probability by the size of the claim, to get the price.",
        "The insurer multiplies by the score, so its size matters as well as its order.",
        {
            "AUC": "Halve every score and the AUC stays the same, but every price is halved. The "
            "insurer needs a measure that notices.",
            "cost": "Cost adds up false alarms and misses, but the insurer flags nobody. It uses the "
            "score itself.",
        },
    ),
    "rain": (
        "log loss",
        "a weather app shows the model's probability of rain, and people believe that number.",
        "The weather app shows the score itself, so its size must be right.",
        {"AUC": "Halve every probability of rain and the AUC stays the same, but people get wet."},
    ),
    "beds": (
        "log loss",
        "a hospital adds up each patient's probability of staying overnight, to forecast how many beds "
        "it will need.",
        "The hospital adds the scores up, so their sizes must be right.",
        {"AUC": "Halve every score and the AUC stays the same, but half the beds are missing."},
    ),
    "birdsong": (
        "macro F1",
        "an app names 40 species. The rare ones matter as much as the common ones.",
        "The app names one of many species, and each must have the same weight.",
        {
            "precision": "A species that the app hardly ever names can have perfect precision. Its "
            "misses must count too."
        },
    ),
    "letters": (
        "macro F1",
        "a post room sends each letter to one of 12 departments. The small departments must be "
        "served as well as the large ones.",
        "The post room picks one of many departments, and each must have the same weight.",
        {"precision": "A department can get only its own letters, and still lose most of them."},
    ),
    "pottery": (
        "macro F1",
        "a museum sorts pottery into 15 styles. Some are scarce, and each style matters equally.",
        "The museum picks one of many styles, and each must have the same weight.",
        {
            "log loss": "Log loss gives each pot the same weight, so it would depend mostly on "
            "the common styles."
        },
    ),
    "marker": (
        "AUC",
        "a firm sells a blood test to many clinics. Each will set a threshold of its own, high or "
        "low, and none will read the score as a probability.",
        "The blood test must order patients well, wherever a clinic cuts the list.",
        {"precision": "Precision needs one threshold and one prevalence. Each clinic has its own."},
    ),
    "contest": (
        "AUC",
        "a contest asks which model most often scores a sick patient above a healthy one. No "
        "decision is made, and the scores may be on any scale.",
        "The contest asks only how often a pair of patients is in the right order.",
        {"log loss": "Log loss needs probabilities, and the contest's scores may be on any scale."},
    ),
    "sensor": (
        "AUC",
        "an engineer wants the sensor whose readings best separate cracked parts from sound ones. "
        "Its use, its threshold and the share of cracked parts are not yet known.",
        "The engineer has no threshold yet, and can judge only the order of the readings.",
        {"cost": "Nobody yet knows how the sensor will be used, so its errors have no price."},
    ),
}


def metric_by_job(jobs: dict[str, str]) -> Problem:
    """`jobs` gives each part's job. No two have the same measure."""
    answer = {part: JOBS[job][0] for part, job in jobs.items()}
    listed = "\n".join(f'- `"{part}"`: {JOBS[job][1]}' for part, job in jobs.items())
    [spare] = MEASURES.keys() - answer.values()
    reasons, mistakes = [], []
    for part, job in jobs.items():
        right, _, reason, replies = JOBS[job]
        reasons.append(f"{reason[:-1]}: {right}.")
        for wrong, does in MEASURES.items():
            if wrong != right:
                message = replies.get(wrong, f"{does} {reason}")
                mistakes.append(Mistake(f"{wrong} for {right}", {part: wrong}, message))
        if right == "macro F1":
            message = "With many classes there is more than one F1. Name the average too."
            mistakes.append(Mistake("no average named", {part: "F1"}, message))
    return Problem(
        name="metric_by_job",
        title="start from the job",
        prompt='Give each job the one measure that you would judge its model by: `"AUC"`, `"cost"`, '
        f'`"log loss"`, `"macro F1"` or `"precision"`. One of the five is left over.\n\n{listed}',
        answer=answer,
        choices=dict.fromkeys(jobs, list(MEASURES)),
        points=2,
        hints=[
            "Ask what is done with the output. Is it a decision, a short list, a number or a class?",
            "Look for a price on each error, a fixed number of flags, a score that is read as a "
            "probability, many classes, or a ranking with no threshold yet.",
        ],
        working=f"{' '.join(reasons)} One measure fits none of them. {MEASURES[spare]}",
        mistakes=mistakes,
        also_right=[{part: measure.swapcase() for part, measure in answer.items()}],
    )


def draw_jobs(rng: Random) -> tuple[dict[str, str]]:
    measures = rng.sample(list(MEASURES), 4)
    jobs = [rng.choice([job for job in JOBS if JOBS[job][0] == each]) for each in measures]
    return (dict(zip("abcd", jobs, strict=True)),)


METRIC_BY_JOB = varied(
    metric_by_job,
    {job: job for job in ["refunds", "tips", "insurance", "birdsong"]},
    draw=draw_jobs,
)
