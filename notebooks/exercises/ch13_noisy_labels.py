"""Chapter 13: labels that are opinions, and judges that are models."""

from labkit.practice.definitions import (
    Card,
    Option,
    Question,
)

from .ch13.majority_labels import MAJORITY_LABELS
from .ch13.new_prompt import NEW_PROMPT
from .ch13.only_one_right import ONLY_ONE_RIGHT
from .ch13.perfect_model import PERFECT_MODEL
from .ch13.true_rate import TRUE_RATE

EXERCISES = [MAJORITY_LABELS, PERFECT_MODEL, TRUE_RATE, ONLY_ONE_RIGHT, NEW_PROMPT]


QUESTIONS = [
    Question(
        "Two raters each mark 2% of posts as abusive, and they agree on 96% of all posts. What "
        "does that show?",
        Option(
            "They agree no more often than two guessers would",
            "Two people who each mark 2% at random agree on 0.02² + 0.98², which is 96%. Each "
            "rater marks 2%, so they can disagree on 4% at most. That happens only if they never "
            "mark the same post. They do disagree on 4%, so no post was marked by both.",
        ),
        [
            Option(
                "Their labels are about 96% correct",
                "Raters can agree and both be wrong. Here they agree only on the posts that "
                "neither of them marked.",
            ),
            Option(
                "They agree on most of the abusive posts",
                "They disagree on 4% of the posts, and that is every post that either one marked.",
            ),
            Option(
                "Their kappa must be close to 0.96",
                "Kappa first subtracts the agreement that guessing would give. Here that leaves "
                "nothing.",
            ),
        ],
    ),
    Question(
        "Each test case was labelled by one person. Your model's F1 is stuck at 0.88, and a large "
        "panel of people gets 0.88 on those labels too. What is the best next step?",
        Option(
            "Have several people label each test case",
            "The model is near the ceiling of these labels. Better labels would show you its real "
            "errors.",
        ),
        [
            Option(
                "Train a larger model until F1 nears 1",
                "Even a perfect model would disagree with these labels, so F1 cannot get near 1.",
            ),
            Option(
                "Label ten times as many cases in the same way",
                "That makes the interval around 0.88 narrower, but the ceiling stays where it is.",
            ),
            Option(
                "Report that the model makes no real errors",
                "It may make many. These labels cannot separate its errors from the raters' errors.",
            ),
        ],
    ),
    Question(
        "A judge has a recall of 0.70 and an FPR of 0.10. The share of replies that it flags as "
        "rude falls from 28% to 22%. By how much did the true share fall?",
        Option(
            "By 10 points",
            "Use Rogan and Gladen's correction, with recall − FPR = 0.60. The true share was "
            "(0.28 − 0.10) / 0.60 = 30%, and is now (0.22 − 0.10) / 0.60 = 20%.",
        ),
        [
            Option(
                "By 6 points, as the judge's errors cancel",
                "The errors do not cancel. If a judge makes errors, the share flagged changes by "
                "less than the true share does.",
            ),
            Option(
                "By 3.6 points",
                "That multiplies the fall of 6 points by recall − FPR, which is 0.60. When the "
                "true share falls by 1 point, the share flagged falls by only 0.60 points. So to "
                "find the true fall, divide by 0.60.",
            ),
            Option(
                "By 8.6 points",
                "That divides by recall alone, and forgets that polite replies get flagged too.",
            ),
        ],
        order=[2, 3, 0, 1],
    ),
    Question(
        "Two judges are tried on 5,000 sentences from 50 reviews. McNemar's test on the sentences "
        "gives p = 0.01. What should you do before you trust it?",
        Option(
            "Test again, with one toss for each review",
            "One judge may understand a writer's style better, and so win many sentences of that "
            "review. So a hundred sentences from one review are not a hundred separate pieces of "
            "evidence.",
        ),
        [
            Option(
                "Nothing, as 5,000 cases are plenty",
                "5,000 independent cases would be plenty, but these come from only 50 reviews.",
            ),
            Option(
                "Add in the sentences that both judges get right",
                "Those say nothing about which is better, so the test is right to leave them out.",
            ),
            Option(
                "See whether the two accuracies' intervals overlap",
                "An overlap does not show that two judges are equal. Those intervals would also "
                "ignore the reviews.",
            ),
        ],
    ),
]


CARDS = [
    Card(
        "Why can a perfect model get an F1 below 1?",
        "The model is marked against labels, and each wrong label counts as its error. To estimate "
        "this ceiling, see what people get on the same labels.",
    ),
    Card(
        "What must you do before you trust a language model as a judge?",
        "Test it like any classifier. Measure its recall and FPR against people's labels, on a "
        "random sample of the cases that it will judge.",
    ),
    Card(
        "How do you get the true rate from the share that a judge flags, if it was checked on "
        "cases with another prevalence?",
        "Use Rogan and Gladen's correction: (share flagged − FPR) / (recall − FPR). It holds only "
        "if the judge's recall and FPR are the same as they were in the check.",
    ),
    Card(
        "Which cases does McNemar's test use, and what does it ask?",
        "It uses the cases that only one of the two models gets right. It asks how often a fair "
        "coin would split them at least so unevenly.",
    ),
    Card(
        "People have checked some cases from a judge's pile. How do you estimate the true rate?",
        "Find the true rate among the flagged cases, and among the others. Multiply the first "
        "rate by the share of the pile that is flagged, and the second by the share that is not "
        "flagged. Add the two results.",
    ),
]
