# %% [markdown]
# # 16. Your own toolkit
#
# It is your first week in a new job. A colleague asks how far she can trust a model's F1, and
# `labkit` is not installed. She copies the code for a bootstrap interval from a web page, and gets
# a very narrow interval. Nobody notices that the code treats several scans of one patient as
# different patients.
#
# You can find such a fault only if you know what the code should do. In chapters 5 to 13, the
# library did much of the work for you. In this elective chapter you will write your own functions
# for that work, with NumPy alone:
#
# - a bootstrap interval, by row and by group;
# - a table of slices, and the precision to expect in real use;
# - an estimate of the true share of positives, from a judge's verdicts;
# - a threshold that flags only a limited number of cases, and a threshold that is tuned out of
#   fold.
#
# You will compare each function with `labkit`, and then save all seven in one file to keep. Allow
# about 100 minutes, in three sittings.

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

from labkit import Counts, best_threshold, bootstrap_interval, bootstrap_values, estimate_rate
from labkit import out_of_fold_threshold, samples, stratified_folds
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.views import toolkit
from labkit.views.own_functions import save_functions

run = start("16", profile, seed, sample_size, pictures)

# %% [markdown] given="0.1"
# ## A bootstrap interval
#
# The **bootstrap** from chapter 9 imitates new studies by drawing **resamples** from your test set.
# A resample has as many rows as the test set, and they are drawn *with replacement*. That means
# that a row can be drawn again after it has been drawn once.
#
# We will use the TSH model from chapter 0, which finds sick patients from a blood test. Its
# threshold here is 0.1. `rng` is a random number generator, and its *seed* decides which numbers it
# gives. `rng.integers(n, size=n)` draws `n` row numbers.

# %%
tsh = samples.thyroid("TSH")
truth = tsh.labels
flags = (tsh.scores >= 0.1).astype(int)
n = len(truth)

# %% [markdown]
# > **Predict.** What share of the patients appear at least once in a resample?

# %%
rng = np.random.default_rng(run.seed)
rows = rng.integers(n, size=n)
predict("in_a_resample", f"This resample holds {len(set(rows)) / n:.0%} of the patients.")

# %% [markdown] reveal="in_a_resample" within="0.06"
# Answer: 63%
#
# More than a third of the patients are left out, and repeats of the others take their places. That
# is why each resample gives a different result.

# %% [markdown]
# Now we need this resample's F1. Use the same `rows` for the truth and the flags, so that each
# patient keeps their own prediction. When we multiply a patient's truth by their flag, we get 1
# only for a true positive. So the sum of those products is TP.
#
# F1 is 2TP / (2TP + FP + FN). The number of positives is TP + FN, and the number of flags is TP +
# FP. So we can also write F1 as 2TP / (positives + flags).

# %%
tp = (truth[rows] * flags[rows]).sum()
f1 = 2 * tp / (truth[rows].sum() + flags[rows].sum())
print(f"F1 in this resample: {f1:.3f}")


# %% [markdown] given="2.5 97.5 2.5/100"
# Repeat that many times, and collect the values in a list called `f1s`. Then
# `np.percentile(f1s, [2.5, 97.5])` gives the two ends of the interval. They cut off the lowest and
# the highest 2.5% of the values.

# %% [markdown] prompt="my_bootstrap"
# ### Exercise 16.1: a bootstrap interval (2 points)
#
# Make `rng = np.random.default_rng(seed)` once, before your loop. Draw each resample's rows with
# one call of `rng.integers`, as above. Then you will get the same resamples as the checker.
# Return the 2.5th and 97.5th percentiles of their F1 values.
#
# You may use NumPy, but nothing from scikit-learn or from this course's library, `labkit`.
#
# For example, `my_bootstrap(y_true=[1, 1, 1, 1, 1, 0, 0, 1], y_pred=[1, 1, 1, 0, 1, 1, 0, 1],
# n_resamples=41, seed=0)` is `(0.4, 1.0)`.

# %% exercise="my_bootstrap"
def my_bootstrap(
    y_true: list[int], y_pred: list[int], n_resamples: int, seed: int
) -> tuple[float, float]:
    """Return (low, high): a 95% bootstrap interval for F1."""
    return ...


check("my_bootstrap")

# %% [markdown]
# Always compare a new function with one that you trust. `labkit` does not draw the same resamples
# as your function, so expect the two intervals to be close, but not equal.
#
# `bootstrap_interval` needs scores and a threshold, so we pass our flags as the scores. These
# scores are all 0 or 1, and only the 1s reach a threshold of 1. So the function makes the same
# predictions as we did.

# %%
yours = my_bootstrap(truth, flags, run.resamples, run.seed)
theirs = bootstrap_interval(truth, flags, "f1", run.resamples, run.seed, threshold=1)
toolkit.compare_yours(yours, theirs)

# %% [markdown]
# ## A bootstrap by group
#
# Your function assumes that the rows are independent. Let us break that assumption, as your
# colleague's data did. We will make a longer file, in which each patient has four identical rows.
#
# We number the patients from 0, and `np.repeat` makes the array `patient`, which starts
# `[0, 0, 0, 0, 1, 1, 1, 1]`. This array says which patient each row of the longer file belongs to.
# So `truth[patient]` holds four copies of each patient's label. As in chapter 9, `bootstrap_values`
# returns the F1 of each resample.
#
# > **Predict.** We resample single rows of this longer file. How wide is the interval, compared
# > with the interval from the original file?

# %%
patient = np.repeat(np.arange(n), 4)
by_row = bootstrap_values(truth[patient], flags[patient], "f1", threshold=1)
by_patient = bootstrap_values(truth[patient], flags[patient], "f1", threshold=1, groups=patient)
predict("copied_rows", toolkit.draw_spreads({"by row": by_row, "by patient": by_patient}, "F1"))

# %% [markdown] reveal="copied_rows"
# - [ ] About a quarter as wide
# - [x] About half as wide
# - [ ] About as wide
# - [ ] About twice as wide
#
# Resampling by patient gives the width for the original file. The copies add no information, but
# the bootstrap treats them as new patients. Chapter 9 showed that a test set with four times as
# many patients has half the sampling error. So the interval is about half as wide as it should be.

# %% [markdown]
# When rows come in groups, resample the groups. This is called the **cluster bootstrap**. Draw as
# many groups as you have, with replacement, and take all the rows of each one. Try it on paper first.

# %% [markdown] prompt="resample_by_hand"
# ### Exercise 16.2: one resample on paper (1 point)
#
# A model reads several scans from each of four patients.
#
# | patient | TP | FP | FN |
# |---|---|---|---|
# | A | 6 | 0 | 1 |
# | B | 1 | 3 | 2 |
# | C | 2 | 1 | 0 |
# | D | 5 | 0 | 0 |
#
# One resample picks the patients B, A, B, C. What is its F1?

# %% exercise="resample_by_hand"
resample_by_hand = ...

check("resample_by_hand")

# %% [markdown]
# In code, first list the row numbers of each group. A comparison such as `groups == 7` gives a
# *mask*, which is an array with True or False for each row. `np.flatnonzero` gives the row
# numbers where a mask is True. Then `np.concatenate` joins the row numbers of the picked groups.
#
# In this example, the groups in sorted order are 3, 5 and 7. A pick is a position in that sorted
# list, counted from 0. So the picks `[2, 0, 2]` mean group 7, group 3, and group 7 again. Group 7
# has rows 0 and 1, and group 3 has rows 2 and 3.

# %%
groups = np.array([7, 7, 3, 3, 5, 5])
members = [np.flatnonzero(groups == name) for name in sorted(set(groups))]
print(np.concatenate([members[i] for i in [2, 0, 2]]))


# %% [markdown] prompt="my_group_bootstrap"
# ### Exercise 16.3: a bootstrap by group (3 points)
#
# `groups` gives each row's group. Put the groups in sorted order, and let `n` be the number of
# groups. For each resample, pick groups with `rng.integers(n, size=n)`. The rest is as in
# exercise 16.1.
#
# You may use NumPy, but nothing from scikit-learn or from this course's library, `labkit`.
#
# For example, `my_group_bootstrap(y_true=[1, 1, 1, 0, 1, 1], y_pred=[1, 0, 1, 1, 1, 1],
# groups=[7, 7, 3, 3, 5, 5], n_resamples=41, seed=0)` is about `(0.666667, 0.909091)`.

# %% exercise="my_group_bootstrap"
def my_group_bootstrap(
    y_true: list[int], y_pred: list[int], groups: list[int], n_resamples: int, seed: int
) -> tuple[float, float]:
    """Return (low, high): a 95% interval for F1, from resampling whole groups."""
    return ...


check("my_group_bootstrap")

# %% [markdown]
# For real groups, we return to chapter 13. A language model judges whether each sentence is a
# complaint, and the sentences of one review form a group.

# %%
reviews = samples.reviews()
complaint = ((reviews.ratings < 0).sum(axis=1) > 10).astype(int)  # most of the 20 raters say so
verdicts = (reviews.judge >= 0.5).astype(int)

# %%
yours = my_group_bootstrap(complaint, verdicts, reviews.review, run.resamples, run.seed)
theirs = bootstrap_interval(complaint, verdicts, "f1", threshold=1, groups=reviews.review)
toolkit.compare_yours(yours, theirs)

# %% [markdown]
# The two intervals should again be close. Your function works for any kind of group, such as patients,
# customers or documents. To choose the groups, think about who or what the model will meet for the
# first time in real use. If the model will meet new customers, group the rows by customer.

# %% [markdown]
# > **End of sitting 1.** You have written two bootstraps. When you come back, go on from here.
# > In a notebook, save your work now, and run the chapter again when you come back.

# %% [markdown]
# ## A table of slices
#
# The next three tools share one step. Select some cases with a mask, and take the mean of their 0s
# and 1s. That mean is a rate. For example, select the sick women, and take the mean of their flags.
# That is the share of them who are caught, which is the recall for women.

# %% label="women"
sex = np.where(tsh.features[:, 1] == 1, "women", "men")
caught = flags[(sex == "women") & (truth == 1)]
print(f"Recall is {caught.mean():.3f}, on {len(caught)} sick women")


# %% [markdown]
# A table of slices repeats that for every slice, as in chapter 12. Keep the number of positives
# beside each recall. It shows the reader which rates come from only a few cases.

# %% [markdown] prompt="my_slice_table"
# ### Exercise 16.4: a table of slices (2 points)
#
# `names` gives each case's slice. Return a list with one row for each slice: its recall, its
# number of positives and its name. Leave out a slice that has no positives, because its recall is
# undefined. Put the rows in order with `sorted`.
#
# You may use NumPy, but nothing from scikit-learn or from this course's library, `labkit`.
#
# For example, `my_slice_table(y_true=[1, 1, 0, 1], y_pred=[1, 1, 1, 0], names=['a', 'b', 'b',
# 'b'])` is `[(0.5, 2, 'b'), (1.0, 1, 'a')]`.

# %% exercise="my_slice_table"
def my_slice_table(
    y_true: list[int], y_pred: list[int], names: list[str]
) -> list[tuple[float, int, str]]:
    """Return a row (recall, positives, name) for each slice, worst first."""
    return ...


check("my_slice_table")

# %%
men = Counts.from_labels(truth[sex == "men"], flags[sex == "men"])
women = Counts.from_labels(truth[sex == "women"], flags[sex == "women"])
theirs = sorted([(men.recall, men.positives, "men"), (women.recall, women.positives, "women")])
toolkit.compare_yours(my_slice_table(truth, flags, sex), theirs)

# %% [markdown]
# Men have the lower recall, but that figure comes from only 38 sick men. Before you report such a
# gap, work out a confidence interval for the gap, as chapter 12 did.

# %% [markdown]
# ## Precision in use
#
# The share of positives is often higher in a test set than in real use. About 39% of the emails in
# our spam data are spam, and the filter's precision there is above 90%.
#
# > **Predict.** The filter moves to an office where 2% of emails are spam. Both kinds of email look
# > as they did before. What is the filter's precision there?

# %% label="office"
spam = samples.spambase()
blocked = (spam.scores >= 0.5).astype(int)
office = Counts.from_labels(spam.labels, blocked).at_prevalence(0.02)
predict("office", f"Recall {office.recall:.3f}, FPR {office.fpr:.3f}, precision {office.precision:.3f}")


# %% [markdown] reveal="office" within="0.1"
# Answer: 0.277
#
# The filter treats each class just as before. But of every 100 emails, 98 are now good and only 2
# are spam. So most of the filter's flags are false alarms.

# %% [markdown]
# Recall and FPR each describe one class. So they stay the same in the new office, if its spam and
# its good emails look like ours (chapter 7). To find the precision there, work with shares of all
# the cases:
#
# 1. Multiply the prevalence by the recall. This gives the catches, as a share of all cases.
# 2. Multiply the share of negatives by the FPR. This gives the false alarms, as a share of all
#    cases.
# 3. Precision is catches / (catches + false alarms).

# %% [markdown] prompt="my_precision_in_use"
# ### Exercise 16.5: precision in use (2 points)
#
# `y_true` and `y_pred` come from a test set. Return the precision to expect in real use, where
# the share of positives is `prevalence`. The test set always has both classes, and at least one
# flagged case.
#
# You may use NumPy, but nothing from scikit-learn or from this course's library, `labkit`.
#
# For example, `my_precision_in_use(y_true=[1, 1, 0, 0], y_pred=[1, 1, 1, 0], prevalence=0.2)` is
# about `0.333333`.

# %% exercise="my_precision_in_use"
def my_precision_in_use(y_true: list[int], y_pred: list[int], prevalence: float) -> float:
    """Return the precision to expect where this share of cases is positive."""
    return ...


check("my_precision_in_use")

# %% [markdown]
# To compare with `labkit`, we move the TSH model to a town where 1 person in 100 is sick.

# %%
theirs = Counts.from_labels(truth, flags).at_prevalence(0.01).precision
toolkit.compare_yours(my_precision_in_use(truth, flags, 0.01), theirs)


# %% [markdown] given="0.25 0.75 0.8 0.2"
# ## A judge's weighted rate
#
# A judge has given a verdict on every case, and people have checked a few of them. We want the true
# share of positives (chapter 13). Suppose that the check gives these results.
#
# | verdict | share of all cases | share of positives, among checked cases with this verdict |
# |---|---|---|
# | flagged | 0.25 | 0.8 |
# | not flagged | 0.75 | 0.2 |
#
# Multiply along each row, and add the two results: 0.25 × 0.8 + 0.75 × 0.2 = 0.35. The shares 0.25
# and 0.75 are the weights. Take them from *all* the cases, because the checked cases may have a
# different share of flags.

# %% [markdown] prompt="my_judged_rate"
# ### Exercise 16.6: a judge's weighted rate (2 points)
#
# `y_true` and `y_pred` hold the truth and the verdicts for the checked cases. Some of these cases
# are flagged, and some are not. `all_pred` holds the verdict on every case.
#
# You may use NumPy, but nothing from scikit-learn or from this course's library, `labkit`.
#
# For example, `my_judged_rate(y_true=[1, 1, 1, 0], y_pred=[1, 1, 0, 0], all_pred=[1, 1, 0, 0, 0,
# 0, 0, 0])` is `0.625`.

# %% exercise="my_judged_rate"
def my_judged_rate(y_true: list[int], y_pred: list[int], all_pred: list[int]) -> float:
    """Return the estimated share of positives among all the judged cases."""
    return ...


check("my_judged_rate")

# %% [markdown]
# We return to the sentences from the reviews. Suppose that people check only 300 of them, chosen at
# random. The judge flags about a quarter of all the sentences. But according to the raters, a third
# of all the sentences are complaints. The estimate should be near a third, apart from sampling
# error.

# %%
checked = rng.choice(len(verdicts), 300, replace=False)
yours = my_judged_rate(complaint[checked], verdicts[checked], verdicts)
toolkit.compare_yours(yours, estimate_rate(complaint[checked], verdicts[checked], verdicts).estimate)

# %% [markdown]
# > **End of sitting 2.** You now have five tools. When you come back, go on from here.
# > In a notebook, save your work now, and run the chapter again when you come back.

# %% [markdown]
# ## A threshold for a queue
#
# Sometimes people have time to look at only a limited number of flagged cases. Suppose that a
# clinic uses the TSH model, and can call back only 100 of its patients. The flagged cases form a
# **queue**, and we want the threshold that catches the most sick patients without overfilling it.
# The baseline is a queue of patients who are chosen at random.

# %%
toolkit.draw_queue(truth, tsh.scores, 100)

# %% [markdown]
# **Try** doubling the queue from 100 places to 200, and then to 400.
#
# **Notice** that precision falls as the queue grows. The patients who are added have lower scores,
# so they are less likely to be sick than the patients who were already in the queue.

# %%
toolkit.explore_queue(truth, tsh.scores, size=100)


# %% [markdown]
# To find the threshold, try each score in turn, from the highest to the lowest. Stop when you reach
# a threshold that flags too many cases. All the earlier thresholds fit the queue. Among the
# thresholds that fit, the lowest flags the most cases. But a higher threshold may catch just as
# many positives. In that case, choose the higher threshold, because it raises fewer false alarms.
# Count the flags at each step, because cases with equal scores enter the queue together.

# %% [markdown] prompt="my_queue_threshold"
# ### Exercise 16.7: the best threshold for a queue (2 points)
#
# Try each distinct score as the threshold. A threshold fits if it flags at most `size` cases. If
# several thresholds fit and catch the most positives, return the highest of them. If no threshold
# both fits and catches a positive, return `float("inf")`, which flags nobody.
#
# You may use NumPy, but nothing from scikit-learn or from this course's library, `labkit`.
#
# For example, `my_queue_threshold(y_true=[1, 1, 0, 1], y_score=[0.9, 0.7, 0.5, 0.3], size=3)` is
# `0.7`.

# %% exercise="my_queue_threshold"
def my_queue_threshold(y_true: list[int], y_score: list[float], size: int) -> float:
    """Return the threshold that catches the most while it flags at most `size` cases."""
    return ...


check("my_queue_threshold")

# %%
theirs = best_threshold(truth, tsh.scores, "recall", max_flagged=100 / n).threshold
toolkit.compare_yours(my_queue_threshold(truth, tsh.scores, 100), theirs)

# %% [markdown]
# ## A threshold tuned out of fold
#
# If you tune a threshold and measure its F1 on the same rows, that F1 tends to be too high. Chapter
# 5's remedy was to split the rows into **folds**, and to hold out each fold in turn:
#
# 1. Find the threshold with the best F1 on all the *other* folds.
# 2. Use that threshold to flag the rows of the held-out fold.
# 3. When every row has its flag, work out one F1 from all of them.
#
# Here are steps 1 and 2 for one fold, using the first 600 patients. `~` turns a mask into its
# opposite. For now, `labkit` does the tuning. In your function, a loop over the scores will do it.

# %%
sick, scores = truth[:600], tsh.scores[:600]
folds = stratified_folds(sick, 5)
held_out = folds == 0

# %%
threshold = best_threshold(sick[~held_out], scores[~held_out], "f1").threshold
print(f"At {threshold:.3f}, fold 0 has {(scores[held_out] >= threshold).sum()} flags")


# %% [markdown] prompt="my_out_of_fold_f1"
# ### Exercise 16.8: tuning out of fold (3 points)
#
# `folds` gives each row's fold, and every fold has both classes. Hold out each fold in turn, and
# tune on the rows that are not held out. To tune, try each score of those rows as the threshold.
# If several thresholds have the best F1, take the highest of those thresholds.
#
# You may use NumPy, but nothing from scikit-learn or from this course's library, `labkit`.
#
# For example, `my_out_of_fold_f1(y_true=[1, 0, 1, 0], y_score=[0.9, 0.6, 0.5, 0.1], folds=[0, 0,
# 1, 1])` is `0.5`.

# %% exercise="my_out_of_fold_f1"
def my_out_of_fold_f1(y_true: list[int], y_score: list[float], folds: list[int]) -> float:
    """Return the F1 when each fold uses the threshold that is best on the others."""
    return ...


check("my_out_of_fold_f1")

# %% [markdown]
# `labkit` uses the same folds, and nothing else here is random. So the two results should be equal.
# Report this out-of-fold F1. Each fold had its own threshold, but in real use you need just one. To
# get that threshold, tune once more, on all the rows.

# %%
theirs = out_of_fold_threshold(sick, scores, "f1").value
toolkit.compare_yours(my_out_of_fold_f1(sick, scores, folds), theirs)

# %% [markdown]
# ## Save your toolkit
#
# `save_functions` writes your code to one file, with any imports and helper functions that it needs.
# Put that file beside any notebook or script, and write `from my_toolkit import my_bootstrap`.
#
# On the web page, run this code and then press the button **Save my_toolkit.py**, which appears
# under it. If you use a notebook on Colab or in a browser, download the file to keep it.

# %%
tools = [my_bootstrap, my_group_bootstrap, my_slice_table, my_precision_in_use]
tools += [my_judged_rate, my_queue_threshold, my_out_of_fold_f1]
save_functions("my_toolkit.py", tools)

# %% [markdown]
# ## Common mistakes
#
# - **Resampling single rows when they come in groups.** The interval is then too narrow. Resample
#   whole groups instead.
# - **Drawing more resamples to get a narrower interval.** Only more cases can do that.
# - **Trying your functions only on easy input.** Also try cases with equal scores, and a slice with
#   no positives.
#
# ## Summary
#
# | tool | its main step |
# |---|---|
# | bootstrap | draw rows or whole groups, with replacement |
# | table of slices | make a mask for each slice |
# | precision in use | multiply recall by the share of positives, and FPR by the share of negatives |
# | judge's rate | multiply each verdict's true rate by its share of all cases, and add |
# | queue | count the flags at each threshold |
# | out of fold | tune on the other folds |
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

# %%
progress()

# %% [markdown]
# To do this work with the libraries that most teams use, see
# [the same in scikit-learn](scikit_learn.ipynb).

# %% [markdown] given="0.01 0.99"
# ## Optional: confirm with scikit-learn and SciPy
#
# If your computer has these two libraries, you can get a second opinion on your functions. This
# chapter does not run the code below, because scikit-learn and SciPy may be missing on a phone or
# in a browser. To try the code, open this chapter as a notebook on your computer, and run the code
# after everything else. Each `print` should show two results that agree.
#
# SciPy has a general bootstrap. `paired=True` makes it draw the same rows for the truth and the
# flags. SciPy may not draw the same resamples as your function, so the ends of the two intervals
# may differ a little.
#
# ```python
# from scipy import stats
# from sklearn import metrics
#
# result = stats.bootstrap(
#     (truth, flags),
#     metrics.f1_score,
#     paired=True,
#     vectorized=False,
#     n_resamples=500,
#     method="percentile",
# )
# yours = my_bootstrap(truth, flags, 500, 0)
# print(yours, result.confidence_interval)
# ```
#
# You cannot tell scikit-learn to use another prevalence. But you can give each case a weight: a
# case with a weight of 2 counts as two cases. With the right weights, the test set has the
# prevalence of real use. For each class, divide its share in real use by its share in the test set.
# The result is the weight for every case in that class.
#
# ```python
# share = truth.mean()
# if_sick = 0.01 / share
# if_well = 0.99 / (1 - share)
# weights = np.where(truth, if_sick, if_well)
# theirs = metrics.precision_score(
#     truth, flags, sample_weight=weights
# )
# yours = my_precision_in_use(truth, flags, 0.01)
# print(yours, theirs)
# ```
#
# `roc_curve` gives the recall and the FPR at every threshold. From those we can work out TP and FP,
# and their sum is the number of flags. So we can see which thresholds fit the queue, and check your
# function's answer.
#
# ```python
# fpr, tpr, cuts = metrics.roc_curve(
#     truth, tsh.scores, drop_intermediate=False
# )
# tp = tpr * truth.sum()
# fp = fpr * (n - truth.sum())
# fits = (tp + fp).round() <= 100
# theirs = cuts[fits][tp[fits].argmax()]
# yours = my_queue_threshold(
#     truth, tsh.scores, 100
# )
# print(yours, theirs)
# ```

# %% [markdown]
# ## Optional: make the tools your own
#
# Your file is a start, and you will want to change it. Here are three useful changes.
#
# - **Any metric.** A function can be an argument of another function. Give `my_bootstrap` an argument
#   called `metric`, and replace its formula with `metric(truth[rows], flags[rows])`.
# - **An interval for each slice.** Add your Wilson interval from exercise 9.1 to each row of the table.
# - **Clear errors.** The input in the exercises was always valid, but real files often have faults.
#   Raise a `ValueError` if the lists differ in length, or if a class is missing.
#
# Remember the limits of the bootstrap too. It is unreliable when there are only a few positives, or
# only a few errors. With only a few dozen groups, your interval is a little too narrow, so `labkit`
# makes its own interval wider for that reason.

# %% [markdown]
# ## Further reading
#
# - Efron and Tibshirani (1993), *An Introduction to the Bootstrap*, Chapman and Hall. The standard
#   book, which also explains intervals that are more accurate than the percentile interval.
# - Harris and others (2020), "Array programming with NumPy", *Nature* 585. A short tour of the masks,
#   indexing and whole-array arithmetic that your functions use.
