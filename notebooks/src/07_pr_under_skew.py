# %% [markdown] cites="tsh_areas"
# # 7. Precision and recall when positives are rare
#
# A screening model is tried in a study where half the patients are sick. Its AUC is 0.96, and 97 of
# every 100 people that it flags are sick. A town adopts it. There, 97 of every 100 people that it flags
# are healthy. Nothing has broken.
#
# The model's makers could have predicted this, but not from the AUC. You will learn to:
#
# - draw a precision-recall curve, and find its area;
# - say what area a model gets if it only guesses;
# - work out precision where positives are rarer.
#
# Allow about 65 minutes, in two sittings.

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

from labkit import Counts, auc, average_precision_score, precision_recall_curve, roc_auc_score
from labkit import samples, sweep
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.views import compare, skew, table

run = start("07", profile, seed, sample_size, pictures)

# %% [markdown]
# ## Five hundred false alarms
#
# Among 100,000 payments, 1,000 are fraud. A perfect detector flags just those. After an update it
# still catches them all, but raises 500 false alarms. On a ROC plot, the detector's point hardly
# moves.
#
# > **Predict.** How much of its precision does the detector lose?

# %%
before = Counts(tp=1_000, fp=0, fn=0, tn=99_000)
after = Counts(tp=1_000, fp=500, fn=0, tn=98_500)
predict("spoilt", compare({"before": before, "after": after}, "recall", "fpr", "precision", digits=5))

# %% [markdown] reveal="spoilt"
# - [ ] Under a hundredth
# - [ ] A twentieth
# - [x] A third
# - [ ] A half
#
# Precision looks only at the flagged payments, and falls to 1,000/1,500 = 0.667. One flag in three
# now wastes someone's time. The ROC point hardly moves, because FPR divides the false alarms by all
# the payments that are not fraud: 500/99,000 = 0.00505.

# %% [markdown]
# ## A curve with no TN in it
#
# A huge number of true negatives makes FPR look small, so we want a curve that does not use TN.
# Plot recall across and precision up, at every threshold. That is the **precision-recall curve**,
# or PR curve.
#
# From the highest score down, chapter 4's ten cases have the labels 1, 1, 0, 1, 0, 1, 0, 0, 0, 1.
# Five of them are positive. If we flag only the first case, recall is 1/5 and precision is 1/1. If
# we flag the first three cases, recall is 2/5 and precision is 2/3. On paper, continue until six
# cases are flagged, and then find your points in the figure. Each point is one threshold. The lines
# only show the order of the points. No threshold gives the values between two points.

# %%
labels, scores = samples.ten_cases()
skew.draw_pr(labels, scores)


# %% [markdown]
# The perfect corner is now at the top *right*. Flagging one more negative lowers precision and
# leaves recall the same, so the point drops straight down. Flagging one more positive moves the
# point to the right, and usually up. That is why PR curves are **jagged**, like the teeth of a saw.

# %% [markdown] prompt="pr_points"
# ### Exercise 7.1: the points of the curve (2 points)
#
# Use each distinct score as a threshold, from the highest down, and return a list of `(recall,
# precision)` pairs. The cases come in any order, and at least one is positive. Cases with the
# same score are flagged together. Leave out the threshold that flags nobody.
#
# You may use NumPy and all that has been taught so far, but not `precision_recall_curve`.
#
# For example, `pr_points(y_true=[0, 1, 1, 0], y_score=[0.6, 0.9, 0.4, 0.4])` is `[(0.5, 1.0),
# (0.5, 0.5), (1.0, 0.5)]`.

# %% exercise="pr_points"
def pr_points(y_true: list[int], y_score: list[float]) -> list[tuple[float, float]]:
    """Return (recall, precision) at each distinct score, from the highest score down."""
    return ...


check("pr_points")

# %% [markdown]
# ## Average precision
#
# To describe the curve with one number, go through the cases from the highest score to the lowest.
# At each positive case, use its score as the threshold, and write down the precision. The mean of
# those precisions is the **average precision** (AP), which `average_precision_score` computes.
#
# $$\text{AP} = \frac{\frac{1}{1} + \frac{2}{2} + \frac{3}{4} + \frac{4}{6} + \frac{5}{10}}{5}$$
#
# $$= 0.783$$
#
# AP is also an area. Draw one rectangle for each point. The height is the point's precision. The
# width is the rise in recall from the previous point. The tops of the rectangles look like *steps*.

# %%
skew.draw_pr(labels, scores, area=True)

# %% [markdown] prompt="ap_by_hand"
# ### Exercise 7.2: a page of search results (1 point)
#
# A search engine ranks eight documents, with no ties. From the top, they are:
#
# `relevant, not, not, relevant, relevant, not, not, not`
#
# The relevant ones are the positives. What is the average precision?

# %% exercise="ap_by_hand"
ap_by_hand = ...

check("ap_by_hand")

# %% [markdown] given="0.5"
# ## What guessing gets
#
# Take 20,000 cases, 5% of them positive, and give each a random score from 0 to 1, as in a lottery.
#
# > **Predict.** The lottery's AUC will be about 0.5. What will its AP be?

# %%
rare = [1] * 1_000 + [0] * 19_000
lottery = np.random.default_rng(run.seed).random(20_000)  # random scores
areas = {"AUC": [roc_auc_score(rare, lottery)], "AP": [average_precision_score(rare, lottery)]}
predict("lottery", table(areas))

# %% [markdown] reveal="lottery" within="0.02" given="0.05"
# Answer: 0.05
#
# A lottery may flag few cases or many, but about 5% of the flagged cases will be positive. Its
# precision is therefore about 5% at every recall, and so is the mean of those precisions. So **the
# baseline of AP is the prevalence**.

# %% [markdown]
# ## Steps or trapezoids?
#
# AP is the area under steps. Could we join the points with straight lines instead, and add up
# trapezoids as in chapter 4? To find out, take the lottery's 20,000 cases and give them all the
# same score. The curve then has one real point, which flags everybody. `precision_recall_curve`
# adds another at recall 0 and precision 1, to start the plot.
#
# > **Predict.** Join the two with a straight line. How does the area under it compare with AP?

# %%
constant = [0.5] * 20_000
predict("trapezoid", skew.draw_areas(rare, constant))


# %% [markdown] reveal="trapezoid"
# - [ ] About half as large
# - [ ] The same, to two decimals
# - [ ] About twice as large
# - [x] About ten times as large
#
# Flagging everybody has a precision of 0.05, the prevalence, so AP is 0.05 too. The straight line
# falls from 1 to 0.05, and the area under it is its mean height: (1 + 0.05)/2 = 0.525.
#
# That is a large area for a model that knows nothing. No threshold gives the precisions along that
# straight line. So trapezoids can make a model look too good, and you should use AP. The two areas
# are close when there are many positives and few tied scores.

# %% [markdown] prompt="my_average_precision"
# ### Exercise 7.3: average precision (2 points)
#
# At least one case is positive, and scores may tie. You can build on your `pr_points`, or start
# again.
#
# You may use NumPy and all that has been taught so far, but not `average_precision_score`.
#
# For example, `my_average_precision(y_true=[0, 1, 1, 0], y_score=[0.6, 0.9, 0.4, 0.4])` is
# `0.75`.

# %% exercise="my_average_precision"
def my_average_precision(y_true: list[int], y_score: list[float]) -> float:
    """Return the area under the steps of the precision-recall curve."""
    return ...


check("my_average_precision")

# %% [markdown]
# > **End of sitting 1.** You can draw a PR curve, and compare its area with the baseline's. When
# > you come back, go on from here. In a notebook, save your work now, and run the chapter again
# > when you come back.

# %% [markdown]
# ## Real patients
#
# Here are the two thyroid models, in both views.

# %%
t3 = samples.thyroid("T3")
tsh = samples.thyroid("TSH")
skew.draw_curves(tsh.labels, {"T3": t3.scores, "TSH": tsh.scores})

# %% [markdown]
# With an AUC of 0.956, the TSH model looks nearly perfect. But when it catches nine in ten of the
# sick, more than half of its flags are false alarms. The T3 model's AP of 0.268 looks very low. But
# guessing gets an AP equal to the prevalence, 0.048, so the model is far above its baseline.
#
# ## The same model in another town
#
# Choose a threshold at which the TSH model's TPR is 80%. The model then flags 72 of the 3,012
# healthy patients, so its FPR is 72/3,012 = 0.024. TPR and FPR each use only one class, so neither
# changes with the prevalence. The table applies these two rates to two groups of people.
#
# | | study | town |
# |---|---|---|
# | sick | 1,000 | 1,000 |
# | healthy | 1,000 | 999,000 |
# | TP | 800 | 800 |
# | FP | 24 | 23,976 |
# | flagged | 824 | 24,776 |
#
# Precision is 800/824 = 0.971 in the study, and 800/24,776 = 0.032 in the town. These are the two
# results from the start of the chapter.
#
# The same calculation works at any prevalence $p$. The share of all cases that are true positives
# is TPR × $p$. The share that are false alarms is FPR × $(1 - p)$. Precision is the first share,
# divided by the sum of both.
#
# $$\text{precision}$$
#
# $$= \frac{\text{TPR} \times p}{\text{TPR} \times p + \text{FPR} \times (1 - p)}$$
#
# This is **Bayes' rule**. We start with TPR, which is the probability that a sick person is
# flagged. The rule gives us precision, which is the probability that a flagged person is sick. To
# do so it needs the prevalence, also called the **base rate**.
#
# Doctors call precision the positive predictive value, or **PPV**. The **NPV** from chapter 0 is
# the share of the cleared people who are healthy, and it *rises* when the disease is rarer. In the
# study, the model clears 1,000 − 24 = 976 healthy people and 1,000 − 800 = 200 sick people. So its
# NPV is 976/1,176 = 0.830. In the town it is almost 1.

# %%
skew.draw_by_prevalence(tsh.labels, tsh.scores, [0.5, 0.05, 0.001])

# %% [markdown]
# The ROC curve describes the *model*. The curve stays the same in a new place, on one condition.
# The sick people there must get the same kind of scores as the sick people in the study. The same
# must be true for the healthy people. The PR curve describes the model *in one population*.
#
# **Try** sliding prevalence from 50% down to 0.1%. Then set the prevalence to 1%, and lower the
# recall until half of the flags are true positives.
#
# **Notice** that a lower prevalence moves the PR point down, and never moves the ROC point.
# Lowering the recall moves the ROC point down the left-hand edge of its plot, where FPR is nearly
# 0. When positives are rare, only such a small FPR gives a useful precision.

# %%
skew.explore_prevalence(tsh.labels, tsh.scores, prevalence=0.5, recall=0.8)


# %% [markdown] given="0.8 0.5 0.2"
# What if you know a model's precision, but not its TPR or its FPR? You can still work out the
# precision at another prevalence. As a share of all the cases, TP is TPR × $p$. So if $p$ is
# halved, TP is halved too, whatever TPR is. In the same way, FP grows and shrinks with $1 - p$. Say
# that precision is 0.8 at a prevalence of 0.5, and your prevalence is 0.2.
#
# 1. Imagine 100 flags: 80 are TP, and 20 are FP.
# 2. Multiply TP by the new share of positives, and divide by the old share: 80 × 0.2/0.5 = 32.
# 3. Do the same to FP, with the shares of negatives: 20 × (1 − 0.2)/(1 − 0.5) = 32.
# 4. Take precision again: 32/(32 + 32) = 0.5.

# %% [markdown] prompt="precision_elsewhere"
# ### Exercise 7.4: precision at another prevalence (2 points)
#
# A paper gives a model's precision, and the prevalence in its test set. Work out the precision at
# your own prevalence, if TPR and FPR stay as they were. All three arguments are above 0, and both
# prevalences are below 1.
#
# You may use NumPy and all that has been taught so far.
#
# For example, `precision_elsewhere(precision=0.6, old_prevalence=0.2, new_prevalence=0.1)` is
# about `0.4`.

# %% exercise="precision_elsewhere"
def precision_elsewhere(precision: float, old_prevalence: float, new_prevalence: float) -> float:
    """Return the precision of the same model and threshold at the new prevalence."""
    return ...


check("precision_elsewhere")

# %% [markdown] prompt="false_alarm_budget"
# ### Exercise 7.5: how low must FPR be? (2 points)
#
# Of 100,000 parcels, 4,000 hold something banned. Inspectors want to catch 90% of those. Of the
# parcels that they open, at least three in every four must hold something banned. How many false
# alarms can they afford, and what FPR is that?

# %% exercise="false_alarm_budget"
false_alarm_budget = {
    "fp": ...,
    "fpr": ...,
}

check("false_alarm_budget")

# %% [markdown] given="0.5"
# ## Common mistakes
#
# - **Forgetting the base rate.** When there are many negatives, even a small FPR means many false
#   alarms.
# - **Comparing AP across data sets.** Quote the prevalence beside it.
# - **Balancing the test set.** Throwing away negatives makes precision, F1 and AP look too high.
#
# ## Summary
#
# | | ROC | PR |
# |---|---|---|
# | across | FPR | recall |
# | up | recall | precision |
# | area | AUC, trapezoids | AP, steps |
# | guessing gets | 0.5 | the prevalence |
# | if positives get rarer | the curve stays the same | the curve gets lower |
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
# In a notebook, run this again whenever you like.

# %%
progress()

# %% [markdown] given="0.8"
# Both curves use only the order of the scores. When a model says 0.8, is the probability really
# 80%? Next: [8. Calibration](08_calibration.ipynb).

# %% [markdown]
# ## Optional: only the top few
#
# Here is the PR curve of the ten cases as a table. `[1:]` leaves out the sweep's first row, which flags
# nobody and so has no precision.

# %%
swept = sweep(labels, scores).counts[1:]
table({"flagged": swept.flagged, "TP": swept.tp, "recall": swept.recall, "precision": swept.precision})

# %% [markdown]
# Suppose that you have time to check only the top three cases. Then your metric is the precision in
# the row where three are flagged. Precision changes most in the first rows, because one case is a
# large share of so few flags.
#
# ## Optional: copy the healthy
#
# You can make a disease rarer without any formula. `sample_weight` lets us count each healthy patient
# 10 or 50 times over, with the same score each time. Watch the TSH model's two areas.

# %% label="tsh_areas"
for copies in [1, 10, 50]:
    weights = np.where(tsh.labels == 1, 1, copies)
    roc_area = roc_auc_score(tsh.labels, tsh.scores, sample_weight=weights)
    pr_area = average_precision_score(tsh.labels, tsh.scores, sample_weight=weights)
    print(f"healthy × {copies}: AUC {roc_area:.3f}, AP {pr_area:.3f}")

# %% [markdown]
# The false alarms are copied, and the true positives are not. So AP falls, while no point of the
# ROC curve moves.
#
# Copies are not new people, though. Look back at the figure with a PR curve for each of three
# prevalences. The lowest curve has a narrow peak at its far left, which you should not trust.
# Precision is high there only because none of our 3,012 healthy patients had such a high score. In
# a whole town, many healthy people may have a score that high.
#
# The town's sick people may also have a milder form of the disease than those in the study. Then
# their scores will be lower, and the ROC curve will move too.

# %% [markdown]
# ## Optional: what a straight line promises
#
# Take the model that gives every case the same score. Chapter 4's `auc` adds up trapezoids under
# any points, even those of a PR curve. So it is easy to use trapezoids by mistake, when you need
# AP.

# %%
precision, recall, thresholds = precision_recall_curve(rare, constant)
print(f"trapezoids: {auc(recall, precision):.3f}")
print(f"AP: {average_precision_score(rare, constant):.3f}")

# %% [markdown]
# The straight line claims a precision of 0.525 at half recall. But this model has only one way to
# catch half of the positives, which is to flag a random half of the cases. The precision of those
# flags is still 0.05.
#
# On a ROC plot, a straight line is correct. Suppose that several cases have the same score. One ROC
# point flags none of them, and the next flags them all. If you flag a random half of them, you land
# halfway between those two points. The denominators of TPR and FPR stay the same when you flag more
# cases. But the denominator of precision is the number of flags, which grows. So precision does not
# follow a straight line. When you read "PR AUC", ask how it was worked out.

# %% [markdown]
# ## Further reading
#
# - Gigerenzer and Hoffrage (1995), "How to improve Bayesian reasoning without instruction: frequency
#   formats", *Psychological Review* 102. Why Bayes' rule is easier when you count people, as we did.
# - Saito and Rehmsmeier (2015), "The precision-recall plot is more informative than the ROC
#   plot when evaluating binary classifiers on imbalanced datasets", *PLOS ONE* 10(3). It sets the two
#   curves side by side, on simulated and real data.
# - Davis and Goadrich (2006), "The relationship between precision-recall and ROC curves",
#   *International Conference on Machine Learning*. It shows the right way to join the points of a PR
#   curve.
