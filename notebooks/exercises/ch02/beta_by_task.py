"""Exercise 2.3: choose beta for the task."""

from random import Random
from typing import NamedTuple

from labkit.practice.definitions import (
    Mistake,
    Problem,
    varied,
)


class Situation(NamedTuple):
    text: str
    beta: float
    why: str
    replies: dict[float, str]  # to each wrong beta


SITUATIONS = {
    "baggage": Situation(
        "a scanner flags bags that may hold a weapon. A flagged bag is opened by hand.",
        2.0,
        "A missed weapon is far worse than an opened bag, so choose a beta of 2.",
        {
            0.5: "A beta below 1 punishes false alarms. Is an opened bag worse than a missed weapon?",
            1: "A beta of 1 says that a missed weapon is no worse than an opened bag.",
        },
    ),
    "approve_loans": Situation(
        "a model flags applicants who will repay, and they get a loan. One bad loan cancels the "
        "profit on several good ones.",
        0.5,
        "A bad loan is a false alarm for the model that approves, so choose a beta of 0.5.",
        {
            2: "A costly error need not be a miss. When a flag means approval, which kind of error "
            "is a bad loan?",
            1: "A beta of 1 says that giving a bad loan is no worse than refusing someone who "
            "would repay.",
        },
    ),
    "refuse_loans": Situation(
        "at the same bank, a model flags applicants who will *not* repay, and they are refused.",
        2.0,
        "A bad loan is a miss for the model that refuses, so choose a beta of 2.",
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
        "For the album, both errors are equally bad, so choose a beta of 1.",
        {
            0.5: "A beta below 1 says that a wrong photo is worse than a missing one. Is it?",
            2: "A beta above 1 says that a missing photo is worse than a wrong one. Is it?",
        },
    ),
    "cracks": Situation(
        "a camera flags rails that may be cracked, and an engineer takes a look. A cracked rail "
        "can derail a train.",
        2.0,
        "A missed crack is far worse than a wasted look, so choose a beta of 2.",
        {
            0.5: "A beta below 1 punishes false alarms. Is a wasted look worse than a cracked rail?",
            1: "A beta of 1 says that a missed crack is no worse than a wasted look.",
        },
    ),
    "poisonous": Situation(
        "an app flags mushrooms that are poisonous, and they are thrown away. The rest are eaten.",
        2.0,
        "When a flag means poisonous, a poisoning comes from a miss, so choose a beta of 2.",
        {
            0.5: "When a flag means poisonous, which kind of error puts a bad mushroom on the plate?",
            1: "A beta of 1 says that eating a bad mushroom is no worse than throwing a good one away.",
        },
    ),
    "sepsis": Situation(
        "a monitor flags patients who may have sepsis, and a nurse checks on them. Untreated, it "
        "can kill within hours.",
        2.0,
        "Missed sepsis is far worse than a needless check, so choose a beta of 2.",
        {
            0.5: "A beta below 1 punishes false alarms. Is a needless check worse than missed sepsis?",
            1: "A beta of 1 says that missed sepsis is no worse than a needless check.",
        },
    ),
    "evidence": Situation(
        "a search flags documents for a lawyer to read quickly. If an important one is missed, the "
        "lawyer could lose the case.",
        2.0,
        "A missed document is far worse than a minute of extra reading, so choose a beta of 2.",
        {
            0.5: "A beta below 1 keeps the lawyer's pile short. Which kind of error loses the case?",
            1: "A beta of 1 says that a missed document is no worse than one more to read.",
        },
    ),
    "edible": Situation(
        "an app flags wild berries that are safe, and they are eaten. The rest, some of them "
        "poisonous, are left on the bush.",
        0.5,
        "When a flag means safe, a poisoning comes from a false alarm, so choose a beta of 0.5.",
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
        "Erasing the only copy of a file is a false alarm, and cannot be undone, so choose a beta "
        "of 0.5.",
        {
            2: "A beta above 1 tries to find every spare copy. Which kind of error loses a file "
            "for good?",
            1: "A beta of 1 says that a lost file is no worse than a little wasted space.",
        },
    ),
    "unlock": Situation(
        "a phone flags faces that are its owner's, and unlocks. If it does not, the owner types a "
        "code.",
        0.5,
        "Unlocking for a stranger is a false alarm, and far worse than typing a code, so choose a "
        "beta of 0.5.",
        {
            2: "When a flag means the owner, which kind of error lets a stranger into the phone?",
            1: "A beta of 1 says that letting a stranger in is no worse than typing a code.",
        },
    ),
    "fines": Situation(
        "a camera flags cars that are badly parked, and fines them. The council would rather let "
        "several go than fine one wrongly.",
        0.5,
        "A wrong fine is a false alarm, and is what the council fears, so choose a beta of 0.5.",
        {
            2: "A beta above 1 punishes misses. Which kind of error is a wrong fine?",
            1: "A beta of 1 says that a wrong fine is no worse than letting one car go.",
        },
    ),
    "tickets": Situation(
        "a model flags messages for the sales desk, and the rest go to the support desk. If a "
        "message reaches the wrong desk, it takes a minute to send it on.",
        1.0,
        "A wrongly sent message costs a minute at either desk, so choose a beta of 1.",
        {
            0.5: "A beta below 1 says that a wrongly sent message costs more at the sales desk. "
            "Does it?",
            2: "A beta above 1 says that a wrongly sent message costs more at the support desk. "
            "Does it?",
        },
    ),
    "apples": Situation(
        "a sorter flags apples for the red crate, and the rest go in the green. Any apple in the "
        "wrong crate costs a penny.",
        1.0,
        "An apple costs a penny in either wrong crate, so choose a beta of 1.",
        {
            0.5: "A beta below 1 says that a wrong apple costs more in the red crate. Does it?",
            2: "A beta above 1 says that a wrong apple costs more in the green crate. Does it?",
        },
    ),
    "commas": Situation(
        "a dictation app flags the places that need a comma. Adding one by hand takes as long as "
        "deleting one.",
        1.0,
        "A missing comma and an extra one take as long to mend, so choose a beta of 1.",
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
                "Each of your betas favours the wrong rate. A beta above 1 favours recall: it "
                "punishes misses.",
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
                    f"You favour the right rate for `{part}`. Here, choose from 0.5, 1 and 2.",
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
