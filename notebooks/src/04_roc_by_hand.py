# %% [markdown] given="0.5"
# # 4. The ROC curve, by hand
#
# A hospital tests two models at the usual threshold of 0.5. The first finds 70 of 151 sick
# patients. The second finds none, and is thrown out. Yet ask each to line the patients up from most
# to least worrying, and you get the very same queue. The second model just gives smaller numbers.
#
# The hospital meant to test two models, and tested two thresholds. By the end of this chapter you
# will be able to:
#
# - build a ROC curve, which shows every threshold at once, with a pencil;
# - work out the area under it in two ways, and say what it means;
# - tell when one model beats another outright, and when it depends.
#
# Allow about 40 minutes. Graph paper will help.

# %% tags=["setup"]
from importlib.util import find_spec

if not find_spec("labkit"):
    remedy = "run `pip install .` in the course's folder, or on Colab use the Colab edition"
    raise SystemExit(f"labkit is missing: {remedy}.")

# %% tags=["parameters"]
profile = None  # "local", "colab" or "termux"; None detects it
seed = 0  # for simulations
sample_size = None  # cases in a simulation; None lets the profile choose
pictures = None  # True for pictures, False for text; None lets the profile choose

# %%
import numpy as np

from labkit import Counts, auc, roc_auc_score, roc_curve, samples, sweep
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.views import compare, roc, source, table

run = start("04", profile, seed, sample_size, pictures)

# %% [markdown]
# ## From votes to scores
#
# One simple model finds the 19 past patients who are most like you, your *neighbours*, and lets
# them vote. If 13 of them were sick, it says "sick". But 13 votes are less sure than 19, and a yes
# or no throws that away. Keep the share instead, 13/19 = 0.68, and you have a score.
#
# Scores put cases in order. Here are ten, already sorted. Five are positive.

# %% label="ten_cases"
labels, scores = samples.ten_cases()
table({"score": scores, "truth": labels}, digits=2)

# %% [markdown]
# Draw a line under 0.53, and flag everything above the line: that is a threshold of 0.5. Work out
# the accuracy there, and then at thresholds of 0.87 and 0.43.

# %%
by_threshold = {t: Counts.from_labels(labels, scores >= t) for t in [0.87, 0.5, 0.43]}
compare(by_threshold, "tp", "fp", "fn", "tn", "accuracy", title="The ten cases, by threshold")

# %% [markdown] cites="ten_cases"
# One model, three accuracies: 0.6, 0.5 and 0.4. To judge the model itself, we must look at all of
# its thresholds.
#
# ## Sort, sweep, count, plot
#
# That is less work than it sounds, because nothing changes until the threshold passes a score.
#
# 1. **Sort** the cases from the highest score down.
# 2. **Sweep** the threshold down through them. Start above the top, where nobody is flagged.
# 3. **Count** as you go. Each positive adds one to TP, and each negative adds one to FP.
# 4. **Plot** TPR (which is recall) against FPR.
#
# At 0.95 one case is flagged, a positive. So TPR is 1/5 = 0.2, and FPR is 0. Do the next three rows
# on paper, and check them against the table.

# %% label="roc_table"
roc.compare_steps(labels, scores)

# %% [markdown]
# It is often said that TPR cannot rise unless FPR does. Yet from 0.95 to 0.93, TPR doubles and FPR
# stays at 0. What is true is that neither rate can *fall* on the way down. (Leave the last two
# columns for later in the chapter.)
#
# Ten scores make 11 rows, from nobody to everybody. Plotted, the rows are the **ROC curve**.

# %%
roc.draw_steps(labels, scores)

# %% [markdown]
# You can draw it straight from the truth column: up for a 1, right for a 0. A perfect model has all
# its positives first, so it climbs to the corner (0, 1) before it turns. Guessing flags the same
# share of each class, so the baseline is the diagonal.
#
# The name, *receiver operating characteristic*, comes from radar. Turn a receiver up and it shows
# more aircraft, and more noise that looks like aircraft. The curve described that trade.
#
# ## Two details that break programs
#
# Our table began at `inf`, which is infinity. Many recipes begin at 1, "where nobody is flagged".
# Test that on these four cases, where all 19 neighbours agreed about the first.

# %%
roc.compare_steps([1, 1, 0, 0], [19 / 19, 13 / 19, 13 / 19, 4 / 19])


# %% [markdown]
# A score of 1 is flagged at a threshold of 1. Only a threshold above every score flags nobody, and
# without that row the curve has no start.
#
# And there are four rows, not five. Two cases **tie**, and no threshold can flag one without the
# other. TP and FP rise together, so the curve takes one *diagonal* step. Taking tied cases one at a
# time would make the curve depend on which happened to come first in the file.

# %% [markdown] prompt="my_roc_table"
# ### Exercise 4.1: the ROC table (3 points)
#
# The thresholds are `float("inf")` and then each distinct score, from the highest down. A case is
# flagged when `score >= threshold`. The cases come in any order, scores may tie, and both classes
# are present: 1 is positive and 0 is negative.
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
# A better curve runs higher, so it has more room beneath it. The **area under the curve**, or
# **AUC**, is 1 for a perfect model and 0.5 for the diagonal.
#
# To find it, cut the area into vertical strips, one between each point and the next. Each strip is
# a *trapezoid*, whose area is its width times the mean of its two heights.
#
# $$\text{strip} = (\text{FPR}_2 - \text{FPR}_1)$$
#
# $$\times \frac{\text{TPR}_1 + \text{TPR}_2}{2}$$
#
# The ten cases have five strips, each 0.2 wide and flat on top. Read their heights from the figure:
#
# $$0.2 \times (0.4 + 0.6 + 0.8 + 0.8 + 0.8)$$
#
# $$= 0.68$$
#
# `roc_curve` finds the points, and `auc` adds up the strips.

# %%
fpr, tpr, thresholds = roc_curve(labels, scores)
print(f"{auc(fpr, tpr):.3f}")

# %% [markdown]
# > **Predict.** A quick test scores only 1 or 0. It gives a 1 to seven of ten sick people, and to
# > none of ten healthy ones. What is its AUC?

# %%
sick, quick = [1] * 10 + [0] * 10, [1] * 7 + [0] * 13
predict("quick_test", roc.draw_curves(sick, {"the quick test": quick}))


# %% [markdown] reveal="quick_test" given="0.7"
# - [ ] 0.70
# - [x] 0.85
# - [ ] 1.00
# - [ ] It has none
#
# The curve climbs to 0.7. Everyone who is left ties, so one diagonal step takes it to (1, 1). That
# is a single strip, of area (0.7 + 1)/2 = 0.85.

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

# %% [markdown]
# ## What the area counts
#
# Now forget the curve. Pick one positive and one negative, and call the pair *in order* if the
# positive has the higher score. Five positives and five negatives make 25 pairs.
# For each positive in the list of ten, count the negatives below it, and add up your counts.

# %%
roc.draw_area(labels, scores)

# %% [markdown]
# It is 5 + 5 + 4 + 3 + 0 = 17, and 17/25 = 0.68. That is no accident. Give each positive a row of the
# square and each negative a column, so that each cell is one pair. When the curve steps right past a
# negative, its height is the positives already met: exactly those that outscore this negative.
#
# So **AUC is the chance that a random positive outscores a random negative**. It measures the
# ranking, and nothing else.
#
# **Try** walking down the list in the explorer. Before each step, say which way the curve will go
# and how many pairs in order it will add.
#
# **Notice** that only a negative adds area, and that an early one adds least. A negative near the
# top of the list spoils a pair with every positive below it.

# %%
roc.explore_steps(labels, scores, step=5)

# %% [markdown]
# If a model has an AUC of 0.85, then about 85 of 100 random pairs should be in order. Let us draw
# 100 pairs from a simulated model with that AUC. Expect luck to move the count by a few.

# %%
truth, simulated = samples.simulate(run.sample_size, auc=0.85, seed=run.seed)
pick = np.random.default_rng(run.seed).choice
in_order = pick(simulated[truth == 1], 100) > pick(simulated[truth == 0], 100)
print(in_order.sum(), "of 100 pairs are in order")

# %% [markdown]
# Now take the quick test from earlier, which scores only 1 or 0. It does not fit this rule.

# %%
roc.draw_area(sick, quick)

# %% [markdown]
# Only 70 pairs are in order. In the other 30 both score 0, and the diagonal cuts that block in half.
# So "85 in 100" holds only without ties. **A tie counts one half**, as if settled by a coin.
#
# $$\text{AUC} = \frac{\text{in order} + \text{tied} / 2}{\text{pairs}}$$
#
# $$= \frac{70 + 15}{100} = 0.85$$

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

# %% [markdown]
# ## How labkit does it
#
# You have now found the AUC in two ways. Comparing every pair is too slow for a million cases, so
# `roc_auc_score` takes the other way: exercise 4.1, and then exercise 4.2.
#
# `sweep` builds the ROC table. It holds the `.thresholds` and their `.counts`, whose `fp` and `tp` are
# arrays with an entry for each row. Its method `.at` looks up any threshold. Here are the ten cases.

# %%
counts = sweep(labels, scores).counts
print("FP", counts.fp)
print("TP", counts.tp)

# %% [markdown]
# Arrays do arithmetic entry by entry, which saves writing a loop. `fp[1:]` is all but the first entry
# and `fp[:-1]` is all but the last, so one minus the other is the width of every strip.

# %%
print(counts.fp[1:] - counts.fp[:-1])

# %% [markdown]
# Now you can read the real code. Start at `binary_auc`, where `cases` is the labels and scores
# together. Skip its two `if`s, which handle a missing class and an option that we do not use. It
# differs from your answers in two ways.
#
# - It keeps fewer rows. The function `corners` picks the first, the last and those where the curve
#   may bend. A point in the middle of a straight run changes no area.
# - It plots FP and TP in place of the rates, and divides at the end. Each cell of that plot is one
#   pair, so the area before dividing is the number that you counted in exercise 4.4.
#   (`safe_to_multiply` matters only for counts in the billions, and for weighted cases.)

# %%
source(roc_auc_score)

# %% [markdown]
# ## Real patients
#
# At a threshold of 0.5, the thyroid T3 model finds 1 sick patient in 151, and has the dummy's
# accuracy.
#
# > **Predict.** What is the T3 model's AUC?

# %%
t3, tsh = samples.thyroid("T3"), samples.thyroid("TSH")
curves = roc.draw_curves(t3.labels, {"T3 model": t3.scores, "TSH model": tsh.scores}, threshold=0.5)
rows = {t: sweep(t3.labels, t3.scores).at(t) for t in [0.5, 0.13]}
predict("t3_area", curves, compare(rows, "tp", "fp", "recall", "fpr", "precision", title="T3 model"))

# %% [markdown] reveal="t3_area" within="0.05"
# Answer: 0.765
#
# That is far from the diagonal. The model knows something, but 0.5 puts it at the very foot of its
# curve. At 0.13 it catches half of the sick for an FPR near 5%, though two flags in three are wrong.
# The TSH model is better still, with an AUC of 0.956.

# %% [markdown] given="0.5"
# Say that a threshold gives an FPR of 5%. That looks small on a plot, but 5% of these 3,012 healthy
# people is a false alarm for every sick patient.
# **A ROC curve does not see prevalence.** Chapter 7 takes that up.
#
# `roc_auc_score` goes from labels and scores straight to the area. Any number that ranks can be a
# score, even a blood test with no model at all. Of the four rankings in the next cell, the second is
# the model that the hospital threw out.
#
# > **Predict.** You may read that AUC runs from 0.5 to 1. How many of the four fall below 0.5?

# %% label="rankings"
rankings = {"TSH model": tsh.scores, "TSH model, halved": tsh.scores / 2}
rankings |= {"1 - TSH model": 1 - tsh.scores, "T3 level alone": t3.features[:, -1]}
areas = [roc_auc_score(tsh.labels, ranking) for ranking in rankings.values()]
predict("below_half", table({"score": rankings, "AUC": areas}))

# %% [markdown] reveal="below_half" given="0.5"
# - [ ] None
# - [ ] One
# - [x] Two
# - [ ] Three
#
# Halving changes no pair, so it changes no AUC. Taking the scores from 1 turns every pair round, and
# gives 1 − 0.956 = 0.044. The T3 level gets 0.252 because an underactive thyroid makes *less* of it.
#
# AUC runs from 0 to 1. A value well below 0.5 is information pointing the wrong way, so check which
# class your scores are for.

# %% [markdown]
# ## Which point is better?
#
# A model with its threshold fixed is a single point, (FPR, TPR). Here are six. Sketch them, and
# see which you could rule out without knowing what a miss or a false alarm costs.

# %%
points = {"A": (0.1, 0.6), "B": (0.2, 0.5), "C": (0.4, 0.2)}
points |= {"D": (0.5, 0.5), "E": (0.7, 0.7), "F": (0.2, 0.7)}
roc.draw_points(points)

# %% [markdown]
# A is north-west of B: it catches more, with fewer false alarms. We say that A **dominates** B. A
# point need only be better in one way, if it is no worse in the other, so F dominates E. Both D and
# E are guesses, and C is worse than a guess.
#
# That leaves A and F, and neither dominates. F catches more, and A raises fewer false alarms. Two
# simple rules offer to choose, and they are the last two columns of the ROC table. One is the
# **distance** to the perfect corner, which should be small. The other is **Youden's J**, the height
# above the diagonal, which should be large.
#
# $$\text{distance} = \sqrt{\text{FPR}^2 + (1 - \text{TPR})^2}$$
#
# $$J = \text{TPR} - \text{FPR}$$

# %%
roc.compare_points({name: points[name] for name in "AF"})

# %% [markdown]
# By distance F wins, 0.361 to 0.412. By J they are equal. Geometry cannot settle it.
#
# So a ROC curve has two jobs. It **compares models**: a curve that is above another all the way
# dominates it, and where curves cross, the larger AUC may be the worse model at the FPR you need. And
# it lays out the options for **choosing a threshold**, which is the next chapter.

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

# %% [markdown] cites="rankings" given="0.5"
# ## Common mistakes
#
# - **Passing predictions for scores.** `roc_auc_score(labels, scores >= 0.5)` runs, but it measures
#   a curve with a single bend, and gives you the balanced accuracy.
# - **Stepping through ties one case at a time.** Equal scores make one row and one straight step.
# - **Starting the sweep at 1.** Start above every score, or the curve may miss (0, 0).
# - **Reading AUC as accuracy.** It is a share of pairs, not of cases.
# - **Taking a high AUC to mean a good threshold.** The halved model has an AUC of 0.956, and at 0.5
#   it flags nobody.
#
# ## Summary
#
# | idea | what it is |
# |---|---|
# | ROC curve | TPR against FPR, at every threshold |
# | its steps | up for a positive, right for a negative, diagonal for a tie |
# | AUC | the area under it, from 0 to 1; also the share of pairs in order, a tie counting half |
# | baseline | the diagonal, with AUC 0.5 at any prevalence |
# | dominance | north-west is better, whatever the costs |
#
# A confusion matrix judges one threshold. A ROC curve judges the ranking.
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
# ## Your score
#
# Run this again whenever you like.

# %%
progress()

# %% [markdown]
# The curve shows every threshold, and you can use only one. Which? Next:
# [5. Choosing a threshold](05_threshold_tuning.ipynb).
