# %% [markdown] given="0.5"
# # 4. The ROC curve, by hand
#
# A hospital tests two models at a threshold of 0.5. The first finds 70 of 151 sick patients. The
# second finds none, and is thrown out. Yet both put the patients in exactly the same order, from
# most to least likely to be sick. The second just gives smaller scores.
#
# The two models were equally good. The second one just needed a lower threshold. You will learn to:
#
# - draw a ROC (*receiver operating characteristic*) curve, which shows every threshold at once;
# - find the area under it, and say what it means;
# - tell when one model beats another at every false positive rate.
#
# Allow about 65 minutes, in two sittings. Graph paper will help.

# %% tags=["setup"]
# @title Set-up: check that labkit is here
from importlib.util import find_spec
from pathlib import Path


def _has_labkit():
    """Somebody else's package is also called labkit, so look for one of the course's files."""
    found = find_spec("labkit")
    return found and (Path(found.origin or "").parent / "metrics" / "counts.py").exists()


if not _has_labkit():
    raise SystemExit("""The course's labkit is missing.
Do not run `pip install labkit`: that is somebody else's package.
If you have already installed it, remove it with `%pip uninstall -y labkit`.

On your own computer, run `pip install .` in the course's folder.

On Colab, use the Colab edition of this notebook, which has labkit inside it. Get it in either way:
- On the course's GitHub page, change the branch from "main" to "colab". Press "Open in Colab".
- On the course's web site, open the chapter and press "Download". Then choose File, Upload notebook.
If you have only a ZIP file of the course, drag it into Colab's Files panel, on the left.
Run `%pip install NAME.zip` in a new cell. Then choose Runtime, Restart session and run all.""")

# %% tags=["parameters"]
# @title Set-up: parameters
profile = None  # "local", "colab" or "termux"; None detects it
seed = 0  # for simulations
sample_size = None  # cases in a simulation; None lets the profile choose
pictures = None  # True for pictures, False for text; None lets the profile choose

# %%
# @title Set-up: imports
import numpy as np

from labkit import Counts, auc, roc_auc_score, roc_curve, samples, sweep
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.views import compare, roc, source, table

run = start("04", profile, seed, sample_size, pictures)

# %% [markdown]
# ## From votes to scores
#
# One simple model, called *nearest neighbours*, finds the past patients who are most like you. Each
# of them counts as one vote, for sick or for healthy. If the model finds 19 such patients and 13 of
# them were sick, your score is 13/19 = 0.68. Scores put cases in order. Here is an example with ten
# cases, each with a score. Five of the cases are positive.

# %% label="ten_cases"
labels, scores = samples.ten_cases()
table({"score": scores, "truth": labels}, digits=2)

# %% [markdown] given="0.5"
# A threshold of 0.5 flags the top eight, and accuracy is 5/10 = 0.5. At a threshold of 0.87,
# accuracy is 6/10 = 0.6. At a threshold of 0.43, accuracy is 4/10 = 0.4. To judge the model itself,
# we need every threshold.

# %% [markdown] cites="ten_cases"
# ## Sort, sweep, count, plot
#
# 1. **Sort** the cases from the highest score down.
# 2. **Sweep**: lower the threshold to each score in turn. Start at `inf`, infinity, where nobody is
#    flagged.
# 3. **Count** as you go. Each positive adds 1 to TP. Each negative adds 1 to FP.
# 4. **Plot** TPR (which is recall) up the side, and FPR along the bottom.
#
# Each threshold gives one row of a table. At 0.95 one case is flagged, a positive. So TPR is 1/5 =
# 0.2, and FPR is 0. Work out the next three thresholds on paper, and check them in the table. Leave
# the columns *distance* and *J* for later.

# %% label="roc_table"
roc.compare_steps(labels, scores)

# %% [markdown]
# Plotted, these 11 rows are the **ROC curve**.

# %%
roc.draw_steps(labels, scores)


# %% [markdown]
# You can also draw the curve from the first table, of scores and truth. Start at (0, 0), and read
# down the truth column: go up for a 1, and right for a 0. A perfect model goes straight up to the
# corner (0, 1), and then right. Guessing flags the same share of each class, so its TPR equals its
# FPR. Such points lie on the diagonal from (0, 0) to (1, 1), so the diagonal is our baseline.
#
# Cases with equal scores **tie**. No threshold can separate them, so they make one row. If a
# positive ties with a negative, both are flagged at once. So the curve goes up and right together,
# in one sloping step.

# %% [markdown] prompt="my_roc_table"
# ### Exercise 4.1: the ROC table (3 points)
#
# Each row is (threshold, FPR, TPR), in that order. The thresholds are `float("inf")` and then
# each distinct score, from the highest down. A case is flagged when `score >= threshold`. The
# cases come in any order, scores may tie, and both classes are present: 1 is positive and 0 is
# negative.
#
# You may use NumPy and all that has been taught so far, but not `sweep` or `roc_curve`.
#
# For example, `my_roc_table(y_true=[0, 1, 1], y_score=[0.4, 0.9, 0.2])` is `[(inf, 0.0, 0.0),
# (0.9, 0.0, 0.5), (0.4, 1.0, 0.5), (0.2, 1.0, 1.0)]`.

# %% exercise="my_roc_table"
def my_roc_table(y_true: list[int], y_score: list[float]) -> list[tuple[float, float, float]]:
    """Return a row (threshold, FPR, TPR) for each threshold, from the highest down."""
    return ...


check("my_roc_table")

# %% [markdown] cites="roc_table" given="0.5"
# ## The area under the curve
#
# A better curve runs higher. The **area under the curve**, or **AUC**, is 1 for a perfect model and
# 0.5 for the diagonal.
#
# To find it, cut the area into vertical strips, one between each point and the next. A strip's left
# side and right side may have different heights. This shape is called a *trapezoid*. Its area is
# its width times the mean of those two heights. A step up has no width, so it adds no area. Each of
# our five steps to the right makes a strip that is 0.2 wide. Its top is flat, so its two heights
# are equal. The height of a strip is the TPR at that step. So the total area is the width times the
# sum of the five heights:
#
# $$0.2 \times (0.4 + 0.6 + 0.8 + 0.8 + 0.8)$$
#
# $$= 0.68$$
#
# In code, `roc_curve` finds the points and `auc` adds up the strips. `roc_auc_score` does both.

# %%
fpr, tpr, thresholds = roc_curve(labels, scores)
print(f"{auc(fpr, tpr):.3f} and {roc_auc_score(labels, scores):.3f}")

# %% [markdown]
# > **Predict.** A quick medical test gives each person a score of 1 or 0. It gives a 1 to seven of
# > ten sick people, and to none of ten healthy ones. What is its AUC?

# %%
sick = [1] * 10 + [0] * 10
quick = [1] * 7 + [0] * 13
predict("quick_test", roc.draw_curves(sick, {"the quick test": quick}))


# %% [markdown] reveal="quick_test" given="0.7"
# - [ ] 0.70
# - [x] 0.85
# - [ ] 1.00
# - [ ] It has none
#
# Seven sick people have a score of 1, so the curve first goes straight up to a TPR of 0.7. The
# other 13 people all have a score of 0, so they tie. A single diagonal step then takes the curve on
# to (1, 1). That strip is 1 wide, with an area of 1 × (0.7 + 1)/2 = 0.85.

# %% [markdown] prompt="trapezoid_area"
# ### Exercise 4.2: the area under a curve (2 points)
#
# The points come in order, from (0, 0) to (1, 1). They are not evenly spaced, and the line
# between two of them may be vertical, flat or sloping. One way is to add up the strips.
#
# You may use NumPy and all that has been taught so far, but not `auc` or `roc_auc_score`.
#
# For example, `trapezoid_area(fpr=[0, 0.25, 1], tpr=[0, 0.75, 1])` is `0.75`.

# %% exercise="trapezoid_area"
def trapezoid_area(fpr: list[float], tpr: list[float]) -> float:
    """Return the area under the straight lines that join these points."""
    return ...


check("trapezoid_area")

# %% [markdown] given="0.5"
# ## Real patients
#
# > **Predict.** At a threshold of 0.5, the thyroid T3 model finds 1 sick patient in 151. What is its
# > AUC?

# %%
t3 = samples.thyroid("T3")
tsh = samples.thyroid("TSH")
models = {"T3 model": t3.scores, "TSH model": tsh.scores}
predict("t3_area", roc.draw_curves(t3.labels, models, threshold=0.5))

# %% [markdown] reveal="t3_area" within="0.05"
# Answer: 0.765
#
# That is much better than guessing. The model ranks the patients fairly well, but a threshold of
# 0.5 is at the very start of its curve, where almost nobody is flagged. The TSH model is better
# still, with an AUC of 0.956.

# %% [markdown]
# An FPR of 5% looks small. But 5% of these 3,012 healthy people is about 150 false alarms, and only
# 151 patients are sick. The curve cannot show this. TPR is a share of the sick and FPR is a share
# of the healthy, so neither says how large the two groups are. **A ROC curve does not change with
# the prevalence**, although precision does.

# %% [markdown]
# ## What the area counts
#
# Pick one positive and one negative, and call the pair *in order* if the positive has the higher
# score. We have 5 positives and 5 negatives, so there are 5 × 5 = 25 pairs. For each positive,
# count the negatives below it.

# %%
roc.draw_area(labels, scores)

# %% [markdown] given="0.85"
# The positive with the highest score has 5 negatives below it. The other positives have 5, 4, 3
# and 0. So 5 + 5 + 4 + 3 + 0 = 17 pairs are in order. Their share is 17/25 = 0.68, which is the
# same as the area. The second plot shows why. It divides the square into 25 cells, with a row for
# each positive and a column for each negative. So each cell is one pair, marked by a dot. The pairs
# under the curve are the ones that are in order.
#
# So **AUC is the probability that a random positive has a higher score than a random negative**.
# With an AUC of 0.85, expect about 85 pairs in 100 to be in order. But **a tie counts one half**. A
# tie makes a diagonal step, which leaves half of that pair's cell under the curve. If 64 of 100
# pairs are in order and 32 are tied, the AUC is (64 + 32/2)/100 = 0.80.

# %% [markdown]
# > **End of sitting 1.** You can draw a ROC curve, find its area, and say what the area means. When
# > you come back, go on from here. In a notebook, save your work now, and run the chapter again
# > when you come back.

# %% [markdown]
# ## The curve, one step at a time
#
# **Try** moving down the list of ten cases in the explorer, one case at a time. Before each step,
# say which way the curve will go.
#
# **Notice** that the area grows only when the curve steps right, at a negative. A negative near the
# top of the list adds less area than one near the bottom. Near the top, few positives have been
# passed, so the curve is still low, and the strip is short.

# %%
roc.explore_steps(labels, scores, step=5)

# %% [markdown] prompt="roc_by_hand"
# ### Exercise 4.3: a curve on paper (2 points)
#
# Three positives score 0.9, 0.6 and 0.4. Four negatives score 0.7, 0.6, 0.3 and 0.1. Draw their
# ROC curve. Give the TPR and FPR at a threshold of 0.6, and the AUC.

# %% exercise="roc_by_hand"
roc_by_hand = {
    "tpr": ...,
    "fpr": ...,
    "auc": ...,
}

check("roc_by_hand")


# %% [markdown] prompt="my_auc"
# ### Exercise 4.4: AUC without a curve (3 points)
#
# The pairs are all you need, with no thresholds at all. The cases come in any order, scores may
# tie, and both classes are present.
#
# You may use NumPy and all that has been taught so far, but not `auc` or `roc_auc_score`.
#
# For example, `my_auc(y_true=[1, 0, 1, 0], y_score=[0.9, 0.7, 0.4, 0.1])` is `0.75`.

# %% exercise="my_auc"
def my_auc(y_true: list[int], y_score: list[float]) -> float:
    """Return the AUC, by comparing every positive with every negative."""
    return ...


check("my_auc")

# %% [markdown] given="0.5"
# Any number that puts the cases in order can be a score, even the result of a blood test. We try
# four scores. The first is the TSH model's score. The second is that score divided by 2, like the
# scores that the hospital rejected at the start of this chapter. The third is 1 minus that score.
# The fourth is the level of the hormone T3 in the blood, with no model. An underactive thyroid
# makes too little T3.
#
# > **Predict.** How many of these four have an AUC below 0.5?

# %% label="rankings"
names = ["TSH model", "TSH model, halved", "1 - TSH model", "T3 level alone"]
rankings = [tsh.scores, tsh.scores / 2, 1 - tsh.scores, t3.features[:, -1]]  # T3: a thyroid hormone
areas = [roc_auc_score(tsh.labels, ranking) for ranking in rankings]
predict("below_half", table({"score": names, "AUC": areas}))

# %% [markdown] reveal="below_half" given="0.5"
# - [ ] None
# - [ ] One
# - [x] Two
# - [ ] Three
#
# Halving the scores keeps their order, so the AUC stays the same. Subtracting the scores from 1
# reverses every pair, so the AUC becomes 1 − 0.956 = 0.044. The fourth score is the T3 level. A
# pair is in order when the sick patient has the higher score. But the sick have *less* T3, so most
# pairs are in the wrong order, and the T3 level gets only 0.252.
#
# So AUC runs from 0 to 1. If your AUC is well below 0.5, your scores may be backwards. Check that a
# high score means positive.

# %% [markdown]
# ## Which point is better?
#
# A model with its threshold fixed is one point, (FPR, TPR). Here are six.

# %%
points = {"A": (0.1, 0.6), "B": (0.2, 0.5), "C": (0.4, 0.2),
          "D": (0.5, 0.5), "E": (0.7, 0.7), "F": (0.2, 0.7)}
roc.draw_points(points)

# %% [markdown] given="1-0.6 1-0.7"
# A is above B and to its left, or *north-west* of it. So A catches more, with fewer false alarms.
# We say that A **dominates** B. A point also dominates if it is better on one rate and equal on the
# other. So F dominates E: it has the same TPR, and a lower FPR. D and E are on the diagonal, so
# they are no better than guessing, and C is worse than guessing.
#
# Neither A nor F dominates the other. There are two common rules for choosing between them. One
# picks the smallest **distance** to the perfect corner. The other picks the largest **Youden's J**,
# which is the height above the diagonal.
#
# $$\text{distance} = \sqrt{\text{FPR}^2 + (1 - \text{TPR})^2}$$
#
# $$J = \text{TPR} - \text{FPR}$$
#
# In words: the distance is the length of a straight line from the point to the corner, and J is the
# share of positives flagged minus the share of negatives flagged.
#
# By distance F wins, with $\sqrt{0.2^2 + 0.3^2} = 0.361$ against $\sqrt{0.1^2 + 0.4^2} = 0.412$. By
# J they are equal.
#
# A whole curve can dominate too. One curve dominates another if it is higher in some places, and
# never lower.

# %% [markdown] prompt="four_scanners"
# ### Exercise 4.5: four scanners (2 points)
#
# Four baggage scanners are tried on 50 bags with a weapon and 200 without.
#
# | scanner | weapons found | false alarms |
# |---|---|---|
# | W | 30 | 10 |
# | X | 40 | 30 |
# | Y | 35 | 40 |
# | Z | 48 | 80 |
#
# Give the letter of the one scanner that is dominated. Then give scanner X's distance to the
# corner, and its J.

# %% exercise="four_scanners"
four_scanners = {
    "dominated": ...,  # in quotes
    "distance": ...,
    "j": ...,
}

check("four_scanners")

# %% [markdown] given="0.5"
# ## Common mistakes
#
# - **Giving `roc_curve` predictions (0 or 1) instead of scores.** The curve then has only one point
#   between its two ends. It shows only the threshold that made those predictions.
# - **Reading AUC as accuracy.** It is a share of pairs, not of cases.
# - **Trusting the larger AUC when curves cross.** Each model is then better at some values of FPR.
#   Decide what FPR you can accept, and see which curve is higher there.
#
# ## Summary
#
# | idea | what it is |
# |---|---|
# | ROC curve | TPR against FPR, at every threshold |
# | AUC | its area, and the share of pairs in order |
# | baseline | the diagonal, with AUC 0.5 |
# | dominance | a point that is higher and further left is better |
#
# The curve has two jobs: comparing models, and choosing a threshold.
#
# ## Quiz
#
# Your first answer to each question is the one that counts, until you take the quiz again.

# %%
quiz()

# %% [markdown]
# ## Flashcards
#
# Say your answer before you turn a card over.

# %%
flashcards()

# %% [markdown]
# ## Your progress
#
# Here are your points for this chapter. In a notebook, run this again whenever you like.

# %%
progress()

# %% [markdown]
# Of all those thresholds, you can use only one. Next:
# [5. Choosing a threshold](05_threshold_tuning.ipynb).

# %% [markdown]
# ## Optional: a closer look at the curve
#
# ROC stands for *receiver operating characteristic*, and comes from radar. A more sensitive radar
# receiver shows more aircraft, but also more noise that looks like aircraft. The curve described
# that trade-off.
#
# Each point of the curve is a whole confusion matrix. Here are the counts for the three thresholds
# that we tried at the start of the chapter.

# %%
by_threshold = {t: Counts.from_labels(labels, scores >= t) for t in [0.87, 0.5, 0.43]}
compare(by_threshold, "tp", "fp", "fn", "tn", "accuracy", title="The ten cases, by threshold")

# %% [markdown] cites="roc_table"
# Must each extra catch cost a false alarm? Look back at the full ROC table. From 0.95 to 0.93, TPR
# doubles and FPR stays at 0. So the answer is no. The only rule is that neither rate can *fall*
# when you lower the threshold.
#
# And could the sweep start at 1, and not at infinity? Test that on four cases from the nearest
# neighbours model. For the first case, all 19 neighbours were sick, so its score is exactly 1.

# %%
roc.compare_steps([1, 1, 0, 0], [19 / 19, 13 / 19, 13 / 19, 4 / 19])

# %% [markdown]
# A score of 1 is flagged at a threshold of 1. Only a threshold above every score flags nobody, and
# without that row the curve has no start.
#
# There are four rows, not five, because two cases tie. If we took tied cases one at a time, the
# curve would depend on their order in the list. Here is a test with many ties, because it scores
# only 1 or 0. It gives a 1 to eight of ten sick people, and to two of ten healthy people. In the
# second plot, the tied pairs form two rectangles. The curve crosses each rectangle diagonally, and
# cuts it in half.

# %%
rough = [1] * 8 + [0] * 2 + [1] * 2 + [0] * 8
roc.draw_area(sick, rough)

# %% [markdown]
# ## Optional: draw the pairs at random
#
# Is the area really a probability? We *simulate* some cases: the computer invents labels and
# scores, and gives the positives higher scores on average. With a very large number of these cases,
# the AUC would be 0.85. A sample's own AUC differs from that by luck, which is called *sampling
# error*. In a small sample, the difference can be large.

# %% label="sample"
truth, simulated = samples.simulate(run.sample_size, prevalence=0.5, auc=0.85, seed=run.seed)
print(f"This sample's AUC is {roc_auc_score(truth, simulated):.3f}")

# %% [markdown]
# Now pick a positive and a negative from that sample, 10,000 times over. `rng.choice` picks at
# random.

# %% label="random_pairs"
rng = np.random.default_rng(run.seed)
positives = rng.choice(simulated[truth == 1], 10_000)
negatives = rng.choice(simulated[truth == 0], 10_000)
print(f"The share of pairs in order is {(positives > negatives).mean():.3f}")

# %% [markdown]
# The two numbers are close, although we found the second without drawing a curve.
#
# ## Optional: how labkit does it
#
# Comparing every pair is too slow for a million cases, so `roc_auc_score` does not use pairs. It
# builds the ROC table, as in exercise 4.1, and then adds up the strips, as in exercise 4.2.
#
# `sweep` builds the ROC table. Its result has two parts, `.thresholds` and `.counts`. Here
# `counts.fp` and `counts.tp` are arrays, with one number for each row of the table. Here are the
# ten cases.

# %%
counts = sweep(labels, scores).counts
print("FP", counts.fp)
print("TP", counts.tp)

# %% [markdown]
# Arrays do arithmetic entry by entry, which saves writing a loop. `fp[1:]` is every entry except
# the first. `fp[:-1]` is every entry except the last. So `fp[1:] - fp[:-1]` gives the width of each
# strip, as a number of false alarms.

# %%
print(counts.fp[1:] - counts.fp[:-1])

# %% [markdown]
# Now you can read the real code. Start at `binary_auc`, where `cases` is the labels and scores
# together. Skip its two `if`s, which handle a missing class and an option that we do not use.
#
# The ROC table takes two steps. `sort_by_score` puts the cases in order, from the highest score down.
# Then `count_flagged` keeps a running sum of the positives, which is TP. In both functions, skip the
# lines about weights and bits. The code differs from your answers in two ways.
#
# - It keeps fewer rows. The function `corners` picks the first row, the last row, and the rows
#   where the curve may bend. A point in the middle of a straight part of the curve makes no
#   difference to the area.
# - It uses the counts FP and TP in place of the rates. Imagine the curve drawn with those counts on
#   its axes. Each 1 × 1 square is then one pair. So the area counts the pairs that are in the right
#   order, as you did in exercise 4.4. Dividing that count by the number of all pairs gives the AUC.
#   (`safe_to_multiply` matters only for counts in the billions, and for weighted cases.)

# %%
source(roc_auc_score)

# %% [markdown]
# ## Further reading
#
# - Swets, Dawes and Monahan (2000), "Better decisions through science", *Scientific
#   American* 283(4). ROC curves for the general reader, and the place to start.
# - Fawcett (2006), "An introduction to ROC analysis", *Pattern Recognition Letters* 27(8). It goes
#   on from this chapter to averaging curves, and to more than two classes.
# - Hanley and McNeil (1982), "The meaning and use of the area under a receiver operating
#   characteristic (ROC) curve", *Radiology* 143(1). It explains the area as a probability about
#   pairs, and asks how many patients it takes to measure it.
