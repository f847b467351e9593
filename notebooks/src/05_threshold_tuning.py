# %% [markdown] given="0.5"
# # 5. Choosing a threshold
#
# A clinic installs our TSH model, which ranks patients very well. Yet the model misses 81 of 151
# sick patients. Nobody decided that this was acceptable. The software came with a threshold of 0.5,
# and nobody changed it.
#
# A threshold is a decision about which errors to make. You will learn to:
#
# - find the best threshold for a metric, for a pair of costs, or for a required recall;
# - say what each rule assumes;
# - estimate honestly what your threshold will do on new cases.
#
# Allow about 65 minutes, in three sittings.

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

from labkit import Counts, best_threshold, out_of_fold_threshold, samples, sweep
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.views import compare, roc, table, thresholds

run = start("05", profile, seed, sample_size, pictures)

# %% [markdown] given="0.5" cites="f1_by_threshold"
# ## 0.5 is only a convention
#
# Here are 500 simulated cases, 10% of them positive. The scores are exact probabilities. For
# example, of the cases with a score of 30%, about 30% are positive. So any problem that we find
# here does not come from wrong probabilities.
#
# > **Predict.** At a threshold of 0.5, F1 on these cases is 0.200. What is the best F1 that any
# > threshold gives?

# %% label="f1_by_threshold"
truth, simulated = samples.simulate(500, prevalence=0.10)
predict("best_f1", thresholds.draw_f1(truth, simulated))

# %% [markdown] reveal="best_f1" within="0.06" given="0.33 0.46"
# Answer: 0.476
#
# When positives are rare, few cases have a probability above 0.5, so that threshold misses most of
# the positives. On these 500 cases, lowering the threshold more than doubles F1, with no
# retraining. Part of that gain is luck. We also tried both 0.5 and the best threshold on a much
# larger set of new simulated cases. There the gain is smaller: F1 rises from about 0.33 to about
# 0.46.

# %% [markdown]
# To **tune** a threshold, say what "best" means, try each distinct score, and keep the winner.
#
# ## Two rules from the ROC curve
#
# Chapter 4 gave two rules: the smallest distance to the corner, and the largest J = TPR − FPR. Find
# the best thresholds by each rule, for the same ten cases.

# %% label="roc_table"
labels, scores = samples.ten_cases()
roc.compare_steps(labels, scores)

# %% [markdown]
# The smallest distance is 0.447, and two thresholds have it. The largest J is 0.4, and three
# thresholds have it. To keep every winner, find the largest value first, and then collect all that
# equal it.
#
# One thing can go wrong. Computers store decimals inexactly, so to Python `0.6 - 0.2 == 0.4` is
# false. **Round before you compare**: `round(x, 9)` keeps nine decimals, and drops the error. This
# code finds the winners among four thresholds.

# %%
j_at = {0.93: 0.4 - 0.0, 0.87: 0.4 - 0.2, 0.85: 0.6 - 0.2, 0.78: 0.8 - 0.4}
largest = max(j_at.values())
[t for t in j_at if round(j_at[t], 9) == round(largest, 9)]


# %% [markdown] prompt="youden_ties"
# ### Exercise 5.1: every best threshold (3 points)
#
# Try each distinct score as the threshold, and return all those that share the largest J, from
# the highest down. Round both sides when you compare. The cases come in any order, and both
# classes are present.
#
# You may use NumPy and all that has been taught so far, but not `.best` or `best_threshold`.
#
# For example, `youden_ties(y_true=[1, 0, 1, 0], y_score=[0.8, 0.6, 0.4, 0.2])` is `[0.8, 0.4]`.

# %% exercise="youden_ties"
def youden_ties(y_true: list[int], y_score: list[float]) -> list[float]:
    """Return every score that, as a threshold, gives the largest J. Highest first."""
    return ...


check("youden_ties")

# %% [markdown]
# ## Put a price on each error
#
# Neither rule asks what an error costs. Write $c_{FP}$ for the cost of one false alarm, and
# $c_{FN}$ for the cost of one miss. A cost can be money or hours. The best threshold has the
# smallest total.
#
# $$\text{cost} = c_{FP} \times FP + c_{FN} \times FN$$
#
# In words: multiply the number of each kind of error by its cost, and add the two results.
#
# Options A to D are four thresholds of one model, each given as (FPR, TPR). By both J and distance,
# C is the best, and B is a close second.

# %%
options = {"A": (0.02, 0.60), "B": (0.05, 0.80), "C": (0.20, 0.96), "D": (0.50, 0.99)}
roc.compare_points(options)


# %% [markdown]
# The cost needs counts, so imagine 1,000 cases, half of them positive. Option A flags 2% of 500
# negatives, which is 10 false alarms. It misses 40% of 500 positives, which is 200 misses. If a
# false alarm costs 1 and a miss 5, the total is 1 × 10 + 5 × 200 = 1,010. That is A's **expected
# cost**: what it costs on average, for 1,000 cases. The function below works out this cost for
# every option. In it, `Counts.from_rates` turns the rates and the prevalence into the four counts.

# %%
def costs(prevalence, cost_fp, cost_fn):
    bills = []
    for fpr, tpr in options.values():
        counts = Counts.from_rates(tpr=tpr, fpr=fpr, prevalence=prevalence, total=1_000)
        bills.append(cost_fp * counts.fp + cost_fn * counts.fn)
    return bills


# %% [markdown]
# > **Predict.** A miss still costs 5 and a false alarm 1, but only 1% of the cases are positive.
# > Which option is the cheapest?

# %%
bills = {"": list(options), "50%": costs(0.50, 1, 5), "5%": costs(0.05, 1, 5), "1%": costs(0.01, 1, 5)}
predict("cheapest_option", table(bills, digits=1, title="Cost, by prevalence"))

# %% [markdown] reveal="cheapest_option"
# - [x] A, which catches 60%
# - [ ] B, which catches 80%
# - [ ] C, which catches 96%
# - [ ] D, which catches 99%
#
# C is cheapest at a prevalence of 50%, B at 5% and A at 1%. At 1% there are only ten positives that
# could be missed, but 990 negatives that could be flagged. **To choose a threshold by cost, you
# also need the prevalence.**

# %% [markdown]
# The formula for J has no costs in it. Does that mean that it treats the two errors alike?
#
# > **Predict.** Say that 5% of the cases are positive. One extra miss lowers J a little. How many
# > extra false alarms would lower J by the same amount?

# %%
bills = {"": list(options), "50%": costs(0.50, 1, 1), "5%": costs(0.05, 1, 1)}
predict("price_of_j", table(bills, digits=1, title="Cost, if each error costs 1"))

# %% [markdown] reveal="price_of_j" within="2"
# Answer: 19
#
# Among 1,000 cases, 50 are positive and 950 are negative. So a miss takes 1/50 off the TPR, and a
# false alarm adds 1/950 to the FPR. To lower J by 1/50, you therefore need 950/50 = 19 false
# alarms. So J does assume a cost: here, a miss costs as much as 19 false alarms. That is the number
# of negatives for each positive.
#
# The table shows what happens when both errors cost 1. The cheapest threshold is then the one with
# the fewest errors. J picks that threshold when the classes are the same size. When their sizes
# differ, J may pick another. With equal costs and 5% prevalence, J still picks C, which costs 192.
# Option A costs only 39.

# %% [markdown]
# > **End of sitting 1.** You can compare thresholds by J or by cost. When you come back, start with
# > the next exercise. In a notebook, save your work now, and run the chapter again when you come back.

# %% [markdown] prompt="fraud_desk"
# ### Exercise 5.2: the fraud desk (2 points)
#
# Of 10,000 payments, 2% are fraud. Checking an honest payment wastes £4, and a missed fraud loses
# £100. The *strict* setting has FPR 0.01 and TPR 0.70. The *loose* one has FPR 0.15 and TPR 0.95.
# Give the total cost of each as a plain number. Which has the larger J, `"strict"` or `"loose"`?

# %% exercise="fraud_desk"
fraud_desk = {
    "strict": ...,
    "loose": ...,
    "larger_j": ...,  # in quotes
}

check("fraud_desk")


# %% [markdown] prompt="cheapest_threshold"
# ### Exercise 5.3: the cheapest threshold (3 points)
#
# The candidates are each distinct score, and `float("inf")` for flagging nobody. The costs are
# whole numbers. If several thresholds are equally cheap, return the highest.
#
# You may use NumPy and all that has been taught so far, but not `.best` or `best_threshold`.
#
# For example, `cheapest_threshold(y_true=[1, 0, 1, 0], y_score=[0.8, 0.6, 0.4, 0.2], cost_fp=1,
# cost_fn=5)` is `0.4`.

# %% exercise="cheapest_threshold"
def cheapest_threshold(
    y_true: list[int], y_score: list[float], cost_fp: int, cost_fn: int
) -> float:
    """Return the threshold with the lowest total cost. If several tie, return the highest."""
    return ...


check("cheapest_threshold")

# %% [markdown] given="0.5"
# ## Real patients
#
# Suppose that the clinic would accept ten needless tests to catch one more sick patient. So a false
# alarm costs 1, and a miss costs 10. Flagging nobody misses all 151 sick patients, and costs 10 ×
# 151 = 1,510. The threshold of 0.5 gives 17 false alarms and 81 misses, and costs 17 + 10 × 81 =
# 827.

# %%
tsh = samples.thyroid("TSH")
thresholds.draw_cost(tsh.labels, tsh.scores, cost_fp=1, cost_fn=10)

# %% [markdown]
# The first plot shows the scores of the negatives on top, and the scores of the positives below.
# The line is the threshold, so the cases to its right are flagged. Many scores are very close to 0
# or 1. So the score axis gives extra space to those two ends, and its steps are not equal.
#
# The plots come from `sweep(labels, scores)`, which gives the whole ROC table: its `.thresholds`
# and their `.counts`. `best_threshold` searches that table. Its result holds the winning
# `.threshold`, the `.value` reached there, and the four `.counts`.

# %% label="cheapest"
cheapest = best_threshold(tsh.labels, tsh.scores, "cost", cost_fp=1, cost_fn=10)
print(f"threshold {cheapest.threshold:.3f}, cost {cheapest.value:.0f}")
print("caught", cheapest.counts.tp, "with", cheapest.counts.fp, "false alarms")

# %% [markdown]
# Often nobody can tell you the costs. You then have two choices. You can tune for a metric, such as
# `"f1"`. Or you can set a **floor**, which is the lowest recall or precision that you will accept.
# For example, keep only the thresholds that catch at least 95% of the sick. Of those, choose the
# one with the highest precision. First tell `best_threshold` which metric to make as high as
# possible. Then give the floor as `min_recall` or `min_precision`.

# %% label="floor"
floor = best_threshold(tsh.labels, tsh.scores, "precision", min_recall=0.95)
floor.counts

# %% [markdown]
# In the explorer, every plot follows the same threshold. One plot is new: it shows chapter 0's
# trade-off, as precision against recall. Chapter 7 studies it.
#
# **Try** each button. Then press *Best J*, and note its threshold. Change the cost of a miss until
# *Lowest cost* chooses the same threshold.
#
# **Notice** that every rule chooses a threshold below 0.5. Here there are 3,012 negatives and 151
# positives, or about 20 negatives for each positive. So *Best J* and *Lowest cost* agree when a
# miss costs about as much as 20 false alarms.

# %%
thresholds.explore_threshold(tsh.labels, tsh.scores, threshold=0.5, cost_fp=1, cost_fn=10)

# %% [markdown]
# > **End of sitting 2.** You can tune a threshold on real data. When you come back, start with the
# > next exercise. In a notebook, save your work now, and run the chapter again when you come back.

# %% [markdown] prompt="precision_floor"
# ### Exercise 5.4: a promise to the clinic (1 point)
#
# The clinic will use the TSH model only if at least 80% of the patients it flags are sick. Within
# that limit it wants to catch as many as it can. Use `best_threshold` on `tsh.labels` and
# `tsh.scores`. How many sick patients are caught, and with how many false alarms?

# %% exercise="precision_floor"
precision_floor = {
    "caught": ...,
    "false_alarms": ...,
}

check("precision_floor")

# %% [markdown]
# ## A tuned result is too optimistic
#
# We chose the threshold on these patients, and then measured it on the same patients. That is
# tuning **in sample**. Our patients are only one sample, and another sample would give slightly
# different results. That difference is called *sampling error*. The best threshold won partly
# because it happened to suit our sample. It will probably suit new patients less well. So a
# threshold can **overfit**, just as a model can.
#
# The remedy is **cross-validation**, from chapter 2. We tune the threshold on some folds, and judge
# it on another fold. We say that the result is measured **out of fold**. These are the steps:
#
# 1. Split the cases into five folds.
# 2. Tune the threshold on four folds. (These are still called the *training set*.) Then use that
#    threshold on the fifth fold, the *validation set*. Do this five times, so that each fold is the
#    validation set once. We do not train the model again, so only the threshold changes.
# 3. Add up the five validation sets' counts, and work out the metric once, from the totals.

# %%
honest = out_of_fold_threshold(tsh.labels, tsh.scores, "cost", cost_fp=1, cost_fn=10)
print(f"cost: {cheapest.value:.0f} in sample, {honest.value:.0f} out of fold")
print("thresholds:", honest.fold_thresholds.round(3))
print(f"their median: {honest.threshold:.3f}")

# %% [markdown]
# Both costs are totals for 3,163 patients. What would a tuned threshold cost on the same number of
# *new* patients? 345 is a fairer estimate than 308. It is still a rough estimate: other random
# splits into folds give from about 315 to 380.
#
# On average, an in-sample result looks better than the result on new cases. That difference is
# called the **optimism** of tuning, and the gap between 308 and 345 is an estimate of it.
#
# Cross-validation estimates how well a tuned threshold will do, but it leaves us with five
# thresholds. Which do you *deploy*, or put to use? There are two sound choices:
#
# - The **median** of the five thresholds: sort them, and take the middle one. A single unusual fold
#   cannot change the median much. This is `honest.threshold`, 0.057.
# - The threshold tuned on all the patients, 0.049, which uses all the data. Chapter 10 makes this
#   choice when it writes a report on your own model.
#
# These two choices are close. The five folds' thresholds vary more: they run from 0.049 to 0.071.
# How many patients are flagged by one of the two choices, but not by the other?

# %%
differ = (tsh.scores >= honest.threshold) != (tsh.scores >= cheapest.threshold)
print(differ.sum(), "of", len(differ), "patients get a different answer")

# %% [markdown]
# That is under 1% of the patients. **Whichever threshold you deploy, report the out-of-fold
# result**, which here is a cost of about 345.
#
# > **Predict.** A small study tunes for F1 on 100 cases, 10 of them positive. By how much does it
# > overstate its F1, on average?

# %%
studies = thresholds.draw_optimism([100, 500, 2_000], repeats=run.resamples // 5, seed=run.seed)
predict("optimism", studies)

# %% [markdown] reveal="optimism" given="0.05 0.25 0.1"
# - [ ] By less than 0.02
# - [ ] By 0.02 to 0.05
# - [x] By 0.05 to 0.25
# - [ ] By more than 0.25
#
# We simulated many studies of each of three sizes. Each study tunes its threshold, and reports the
# F1 on its own cases. The smallest studies report the highest F1, but their thresholds give the
# lowest F1 on new cases. So they overstate F1 the most.
#
# On average, the out-of-fold value is close to the value on new cases, and you need no new cases to
# get it. But in one small study it can still be wrong by 0.1 or more, in either direction.

# %% [markdown] prompt="three_folds"
# ### Exercise 5.5: three folds on paper (2 points)
#
# Each row is one fold. Its threshold was tuned on the other two folds. Its counts come from using
# that threshold on the fold itself.
#
# | fold | threshold | TP | FP | FN |
# |---|---|---|---|---|
# | 1 | 0.20 | 8 | 12 | 2 |
# | 2 | 0.62 | 1 | 0 | 9 |
# | 3 | 0.14 | 9 | 8 | 1 |
#
# Combine them as `out_of_fold_threshold` does. Which threshold does it give, and what F1 do you
# report?

# %% exercise="three_folds"
three_folds = {
    "threshold": ...,
    "f1": ...,
}

check("three_folds")

# %% [markdown] given="0.5"
# ## Common mistakes
#
# - **Leaving the threshold at 0.5.** It is only the default, and it is rarely the best threshold
#   for your task.
# - **Multiplying the costs by rates.** You pay for each error, so multiply the costs by counts.
# - **Reporting the in-sample result.** Report the out-of-fold result. Take care with a floor too: a
#   threshold that meets the floor on your sample may not meet it on new cases.
# - **Rounding a threshold up.** A lower threshold helps only when it catches another positive. So
#   the best threshold is usually the exact score of a positive case. If you round the threshold up,
#   that case is no longer flagged.
#
# ## Summary
#
# | what you know | what to ask `best_threshold` for |
# |---|---|
# | the cost of each error | `"cost"`, with `cost_fp` and `cost_fn` |
# | a recall to reach | `"precision"`, with `min_recall` |
# | a precision to reach | `"recall"`, with `min_precision` |
# | your metric | `"f1"`, `"fbeta"` or `"mcc"` |
# | FPR and the miss rate matter equally | `"youden"` (J) or `"euclidean"` (distance) |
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
# That ends **the core** of the course: you can choose a metric and a threshold, and say honestly what
# they will give. *Going deeper* starts with [6. More than two classes](06_multiclass.ipynb).

# %% [markdown]
# ## Optional: why Python loses a tie
#
# A computer stores a decimal as a **floating-point** number. It writes the number in *binary*, with
# only the digits 0 and 1, and it keeps a fixed number of digits. In decimals, the digits of 1/3
# never end. In binary, the same happens to 1/5. So two results that should be equal can differ in
# their last digit.

# %%
print(0.6 - 0.2)
print(0.8 - 0.4)

# %% [markdown]
# See what that does to the ten cases. A sweep's rates are arrays, with an entry for each threshold.
# We compare with `==`, and do not round.

# %%
rows = sweep(labels, scores)
tpr = rows.counts.recall
fpr = rows.counts.fpr

# %%
j = tpr - fpr
distance = np.sqrt(fpr**2 + (1 - tpr) ** 2)
print("J:", rows.thresholds[j == j.max()])
print("distance:", rows.thresholds[distance == distance.min()])

# %% [markdown]
# Each rule has lost one of its best thresholds. Rounding fixes that, and so does avoiding decimals
# altogether. J is TP / positives − FP / negatives. To remove the fractions, multiply J by
# (positives × negatives). Every threshold's J is multiplied by the same number, so the winners do
# not change. The result is TP × negatives − FP × positives. That is a whole number, and Python
# stores whole numbers exactly.
#
# `best_threshold` compares exact fractions, so it finds every threshold that ties for best. It
# lists those thresholds in `.ties`. Its `.threshold` is the highest of them, which flags the fewest
# cases.

# %%
print("J:", best_threshold(labels, scores, "youden").ties)
print("distance:", best_threshold(labels, scores, "euclidean").ties)

# %% [markdown] cites="roc_table"
# ## Optional: when the rules disagree
#
# J is a point's height above the diagonal, so a point below the diagonal has a negative J. For the
# ten cases, J is −0.2 at a threshold of 0.43. The lowest possible J is −1.
#
# J and distance need not pick the same point. M is at (0.15, 0.75) on the ROC square, and N is at
# (0, 0.66). Work out both rules for each.

# %%
rivals = {"M": (0.15, 0.75), "N": (0, 0.66)}
roc.compare_points(rivals)

# %%
thresholds.draw_rules(rivals)

# %% [markdown]
# There are two error rates: FPR and the miss rate, 1 − TPR. J is 1 minus their sum, so J picks N,
# which has the smaller sum. Distance squares each rate before adding, and that makes a large rate
# count for more. So distance picks M, which has two medium error rates, and not N, which has one
# large one.
#
# Of the options A to D, both rules picked C. Even with balanced classes, the cheapest option can be
# a different one. For example, suppose that a false alarm costs as much as ten misses. Then A,
# which flags the fewest cases, is the cheapest.

# %%
table({"": list(options), "cost": costs(0.50, 10, 1)}, digits=0)

# %% [markdown]
# Last, here are eight rules on the clinic's patients. A sweep has a method `.best`, which does the
# same job as `best_threshold`. It is quicker, because the sweep has already sorted the scores.

# %%
rows = sweep(tsh.labels, tsh.scores)
choices = {"nobody": np.inf, "default": 0.5}
for rule in ["accuracy", "f1", "mcc", "youden", "euclidean"]:
    choices[rule] = rows.best(rule).threshold

# %%
choices["f2"] = rows.best("fbeta", beta=2).threshold
choices["cost"] = cheapest.threshold
choices["floor"] = floor.threshold
thresholds.compare_choices(tsh.labels, tsh.scores, choices)

# %% [markdown]
# The first two rows are only for comparison. All eight rules choose a threshold below 0.5. The
# highest is accuracy's, at 0.239. The lowest is the one that meets the floor on recall. From the
# highest to the lowest, misses fall from 58 to 6 while false alarms rise from 26 to 506. The rules
# differ because each one defines "best" in a different way.
#
# You can open the explorer on your own data, with `thresholds.explore_threshold(labels, scores)`.
# If the labels are words, give the positive one as `pos_label`.

# %% [markdown] given="0.01 0.99"
# ## Optional: a grid of thresholds
#
# The sweep tries every threshold that makes a difference, and it needs to sort the scores only
# once. Our plots in chapters 1 and 2 used a *grid* instead: evenly spaced thresholds, in steps of
# 0.01. Here we try a grid of 99 thresholds, from 0.01 to 0.99. A sweep's method `.at` looks up the
# counts at any thresholds, so we can see what a grid loses. F1 first:

# %%
grid = rows.at(np.arange(1, 100) / 100)
print(f"best F1 on the grid: {grid.f1.max():.3f}")
print(f"best F1 of all: {rows.best('f1').value:.3f}")

# %% [markdown] cites="floor"
# So for F1, the grid loses very little.
#
# > **Predict.** The sweep meets the floor of 0.95 for recall with 506 false alarms. How many does the
# > grid need?

# %%
meets_floor = grid.recall >= 0.95
allowed = grid[meets_floor]
most_precise = allowed.precision.argmax()
found = {"grid": allowed[most_precise], "sweep": floor.counts}
predict("grid", compare(found, "fp", "precision", "recall"))

# %% [markdown] reveal="grid"
# - [ ] The same 506
# - [ ] About 520
# - [ ] About 600
# - [x] About 850
#
# The grid raises 856 false alarms, but the sweep needs only 506. The scores crowd together near 0,
# and one step of the grid jumps over hundreds of patients.

# %% [markdown]
# ## Further reading
#
# - Leeflang, Moons, Reitsma and Zwinderman (2008), "Bias in sensitivity and specificity caused by
#   data-driven selection of optimal cutoff values: mechanisms, magnitude, and solutions", *Clinical
#   Chemistry* 54(4). It measures tuning's optimism in medical studies of different sizes.
# - Perkins and Schisterman (2006), "The inconsistency of 'optimal' cutpoints obtained
#   using two criteria based on the receiver operating characteristic curve", *American Journal of
#   Epidemiology* 163(7). A short account of when J and distance disagree.
# - Elkan (2001), "The foundations of cost-sensitive learning", *International Joint Conference
#   on Artificial Intelligence*. It shows how to write down costs that make sense.
