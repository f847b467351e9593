# %% [markdown] given="0.5"
# # 5. Choosing a threshold
#
# A clinic installs our TSH model, which ranks patients very well. It sends 81 of 151 sick patients
# home. Nobody decided that this was acceptable. The software came set to 0.5, and nobody changed it.
#
# A threshold is a decision about which errors to make. By the end of this chapter you will be able
# to:
#
# - find the exact best threshold for a metric, a pair of costs or a promised recall;
# - say what each rule assumes, and why the rules disagree;
# - estimate honestly what your threshold will do on new cases.
#
# Allow about 40 minutes.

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

from labkit import Counts, best_threshold, out_of_fold_threshold, samples, sweep
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.views import compare, roc, table, thresholds

run = start("05", profile, seed, sample_size, pictures)

# %% [markdown] given="0.5" cites="f1_by_threshold"
# ## 0.5 is only a convention
#
# Here are 500 simulated cases, 10% of them positive. Each score is the true chance that its case is
# positive, so nothing is wrong with this model. A threshold of 0.5 means "flag it if it is more
# likely positive than not".
#
# > **Predict.** At 0.5, its F1 is 0.200. What is the best F1 that any threshold gives?

# %% label="f1_by_threshold"
truth, simulated = samples.simulate(500, prevalence=0.10)
predict("best_f1", thresholds.draw_f1(truth, simulated))

# %% [markdown] reveal="best_f1" within="0.06"
# Answer: 0.476
#
# The peak is well below 0.5. When positives are rare, few cases are ever more likely positive than
# not, so 0.5 misses most of them. Moving it more than doubles F1, with no retraining.

# %% [markdown]
# **Tuning** a threshold takes three steps: say what "best" means, sweep every threshold, and keep the
# winner. `best_threshold` does the last two. The first is up to you.
#
# ## Two rules from the ROC curve
#
# Chapter 4 gave two simple rules: the smallest distance to the corner, and the largest
# J = TPR − FPR. Here are its ten cases again.

# %% label="roc_table"
labels, scores = samples.ten_cases()
roc.compare_steps(labels, scores)

# %% [markdown]
# Find the winners in the last two columns. Then see what the obvious code finds.

# %%
rows = sweep(labels, scores)
tpr, fpr = rows.counts.recall, rows.counts.fpr
j, distance = tpr - fpr, np.sqrt(fpr**2 + (1 - tpr) ** 2)

# %%
print("J:", rows.thresholds[j == j.max()])
print("distance:", rows.thresholds[distance == distance.min()])

# %% [markdown] cites="roc_table"
# By eye, J is 0.4 at three thresholds and the distance is 0.447 at two. The code has lost one of each,
# because computers round: to Python, `0.6 - 0.2 == 0.4` is false. `best_threshold` settles ties in
# exact fractions, and lists them all. As its `.threshold` it takes the highest, which flags fewest.
# It knows J as `"youden"`, and the straight-line distance as `"euclidean"`.

# %%
print("J:", best_threshold(labels, scores, "youden").ties)
print("distance:", best_threshold(labels, scores, "euclidean").ties)


# %% [markdown] cites="roc_table"
# Look also at the row for 0.43, where J is −0.2. J is often said to run from 0 to 1, but below the
# diagonal it is negative, and it can reach −1.

# %% [markdown] prompt="youden_ties"
# ### Exercise 5.1: every best threshold (3 points)
#
# Try each distinct score as the threshold, and return all those that share the largest J, from
# the highest down. Lose none to rounding. The cases come in any order, and both classes are
# present.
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
# The two rules need not agree. Point M is at (0.15, 0.75) on the ROC square, and N is at (0, 0.66).
# Work out J and the distance for each.

# %%
rivals = {"M": (0.15, 0.75), "N": (0, 0.66)}
roc.compare_points(rivals)

# %%
thresholds.draw_rules(rivals)

# %% [markdown]
# J is 1 minus the two error rates, FPR and 1 − TPR, so it cares only about their sum. Distance squares
# them first, so it prefers two medium errors to one large one. Neither rule has asked what an error
# costs.
#
# ## Put a price on each error
#
# Say that a false alarm costs $c_{FP}$ and a miss costs $c_{FN}$, in money, hours or anything else.
# Then the best threshold is the one with the smallest total cost.
#
# $$\text{cost} = c_{FP} \times FP + c_{FN} \times FN$$
#
# Here are four thresholds of one model, from strict to loose. J and distance both pick C, narrowly.

# %%
options = {"A": (0.02, 0.60), "B": (0.05, 0.80), "C": (0.20, 0.96), "D": (0.50, 0.99)}
roc.compare_points(options)


# %% [markdown]
# The cost needs counts, and these are rates. So imagine 1,000 cases, half of them positive. Option
# A flags 2% of 500 negatives and misses 40% of 500 positives. If a false alarm costs 1 and a miss
# costs 5, its **expected cost** is 1 × 10 + 5 × 200 = 1,010.

# %%
def costs(prevalence, cost_fp, cost_fn):
    fpr, tpr = zip(*options.values(), strict=True)
    counts = Counts.from_rates(tpr=tpr, fpr=fpr, prevalence=prevalence, total=1_000)
    return counts.cost(cost_fp, cost_fn)


# %% [markdown]
# > **Predict.** A miss still costs five false alarms, and 1% of the cases are positive. Which option
# > is the cheapest?

# %%
by_prevalence = {f"{share:.0%} positive": costs(share, 1, 5) for share in [0.50, 0.05, 0.01]}
bills = table({"": options, **by_prevalence}, digits=1, title="A miss costs 5 false alarms")
predict("cheapest_option", bills)

# %% [markdown] reveal="cheapest_option"
# - [x] A, which catches 60%
# - [ ] B, which catches 80%
# - [ ] C, which catches 96%
# - [ ] D, which catches 99%
#
# C wins at 50%, B at 5% and A at 1%, with the same costs throughout. "Misses are costly, so go for
# recall" sounds wise, but at 1% C costs five times as much as A. There are only ten positives to miss,
# and 990 negatives to flag. **Costs cannot choose a threshold without the prevalence.**

# %% [markdown]
# You may also hear, "If the two errors cost the same, maximise J."
#
# > **Predict.** Say that 5% of the cases are positive. How many false alarms does it take to lower J
# > as far as one miss does?

# %%
equal = {f"equal, {share:.0%}": costs(share, 1, 1) for share in [0.50, 0.05]}
bills = table({"": options, **equal, "costly alarms, 50%": costs(0.50, 10, 1)}, digits=1)
predict("price_of_j", bills)

# %% [markdown] reveal="price_of_j" within="2"
# Answer: 19
#
# Among 1,000 cases, a miss takes 1/50 off the TPR, and a false alarm adds 1/950 to the FPR. J weighs
# the two *rates* equally, so it takes 950/50 = 19 false alarms. J does assume a price. It just does
# not tell you.
#
# The table shows what that does to the bills. With equal costs, J's choice of C is sure to be right
# only when the classes are balanced. At 5% it costs 192, against 39 for A. The strict A also wins at
# 50% if a false alarm costs ten misses.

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
    """Return the threshold with the lowest total cost; of several, the highest."""
    return ...


check("cheapest_threshold")

# %% [markdown] given="0.5"
# ## Real patients
#
# Back to the clinic. Suppose its doctors would accept ten needless follow-up tests to catch one more
# sick patient. Flagging nobody then costs 1,510, and the threshold of 0.5 costs 17 + 10 × 81 = 827.

# %%
tsh = samples.thyroid("TSH")
thresholds.draw_cost(tsh.labels, tsh.scores, cost_fp=1, cost_fn=10)

# %% [markdown]
# The first plot is a confusion matrix made of scores: negatives on top, positives below, and the
# flagged to the right of the line. (The axis is stretched near 0 and 1, where scores crowd
# together, and each end bar also holds the scores beyond it.) Move the line left and you pay for
# false alarms; move it right and you pay for misses. Near 0.05 the cost is 308.
#
# Often nobody will name a price. You can then tune for a metric, or set a **floor**: "catch at least
# 95% of the sick, and be as precise as that allows".

# %%
rows = sweep(tsh.labels, tsh.scores)  # rows.best(...) is best_threshold, without sorting again
best = {rule: rows.best(rule) for rule in ["accuracy", "f1", "mcc", "youden", "euclidean"]}
best |= {"f2": rows.best("fbeta", beta=2), "cost": rows.best("cost", cost_fp=1, cost_fn=10)}
best["floor"] = rows.best("precision", min_recall=0.95)

# %%
choices = {"nobody": np.inf, "default": 0.5} | {rule: b.threshold for rule, b in best.items()}
thresholds.compare_choices(tsh.labels, tsh.scores, choices)

# %% [markdown]
# All eight rules go below 0.5. Accuracy is the strictest, and even it wants 0.239. From there to the
# floor, misses fall from 58 to 6 while false alarms rise from 26 to 506. Each rule has the right
# answer to its own question.
#
# In the explorer, one threshold drives everything. Its third plot is new: chapter 0's seesaw, drawn
# as one curve of precision against recall. Chapter 7 studies it.
#
# **Try** each button. Then press *Best J*, and move the cost of a miss until *Lowest cost* agrees with
# it.
#
# **Notice** that they agree at 20, and there are 3,012/151 = 19.9 negatives for each positive. Notice
# too how a short move to the right on the ROC curve is a long fall in precision.

# %%
thresholds.explore_threshold(tsh.labels, tsh.scores, threshold=0.5, cost_fp=1, cost_fn=10)

# %% [markdown]
# The explorer takes your own labels and scores too. If the labels are words, give the positive one
# as `pos_label`.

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

# %% [markdown] given="0.01 0.99"
# ## A grid of thresholds
#
# The sweep tries every threshold that makes a difference, for the price of one sort. Many programs
# try a grid of 99 instead, from 0.01 to 0.99. So did our own plots in chapters 1 and 2.
#
# > **Predict.** The sweep meets the floor of 0.95 for recall with 506 false alarms. How many does the
# > grid need?

# %%
grid = rows.at(np.arange(1, 100) / 100)
allowed = grid[grid.recall >= 0.95]

# %%
found = {"F1, grid": grid[grid.f1.argmax()], "F1, sweep": best["f1"].counts}
found |= {"floor, grid": allowed[allowed.precision.argmax()], "floor, sweep": best["floor"].counts}
predict("grid", compare(found, "fp", "precision", "recall", "f1"))

# %% [markdown] reveal="grid"
# - [ ] The same 506
# - [ ] About 520
# - [ ] About 600
# - [x] About 850
#
# The grid raises 856 false alarms where 506 would do. The scores crowd together near 0, and one step
# of the grid jumps over hundreds of patients. On F1 it loses little: 0.714 against 0.720.

# %% [markdown]
# ## The best is too good to be true
#
# No patient was scored by a model that trained on them. But we chose the threshold by looking at
# these patients' labels, and then measured it on the same patients. That is tuning **in sample**. The
# peak of a jagged curve is partly luck, and the luck will not come again.
#
# The cure is the one that chapter 2 used for scoring a model. To tune **out of fold**:
#
# 1. Split the cases into five folds.
# 2. Tune on four, and use that threshold on the fifth, which was **held out**. Do this for each
#    fold in turn.
# 3. Add up the five held-out matrices, and report the metric of the total.
# 4. Use the median of the five thresholds, which one odd fold cannot drag away.

# %%
honest = out_of_fold_threshold(tsh.labels, tsh.scores, "f1")
print("folds:", honest.fold_thresholds.round(3))
print(f"median: {honest.threshold:.3f}")
compare({"in sample": best["f1"].counts, "out of fold": honest.counts}, "precision", "recall", "f1")

# %% [markdown]
# The threshold is the same, but the claim is more modest: 0.708, not 0.720. The amount by which
# tuning flatters itself is its **optimism**. One data set gives only a rough idea of it. With a
# simulation we can repeat the whole study many times, and try each tuned threshold on new cases.
#
# > **Predict.** A study tunes for F1 on 100 cases, 10 of them positive. By how much does it overstate
# > its F1, on average?

# %%
studies = thresholds.draw_optimism([100, 500, 2_000], repeats=run.resamples // 5, seed=run.seed)
predict("optimism", studies)

# %% [markdown] reveal="optimism" given="0.05 0.25"
# - [ ] By less than 0.02
# - [ ] By 0.02 to 0.05
# - [x] By 0.05 to 0.25
# - [ ] By more than 0.25
#
# The smallest study promises the most and delivers the least. The gap closes as the positives grow
# in number. At every size, the out-of-fold figure is close to what new cases give, and it needed no
# new cases.

# %% [markdown] prompt="three_folds"
# ### Exercise 5.5: three folds on paper (2 points)
#
# Each row gives a threshold that was tuned without that fold, and what it then did on it.
#
# | fold | threshold | TP | FP | FN |
# |---|---|---|---|---|
# | 1 | 0.20 | 8 | 12 | 2 |
# | 2 | 0.62 | 1 | 0 | 9 |
# | 3 | 0.14 | 9 | 8 | 1 |
#
# Combine them as `out_of_fold_threshold` does. Which threshold do you use, and what F1 do you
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
# - **Leaving the threshold at 0.5.** It is a choice like any other, and rarely the one you meant.
# - **Putting costs on rates.** Costs are paid for each case, so prevalence is part of the total.
# - **Taking J for neutral.** It prices a miss at the number of negatives for each positive.
# - **Reporting the value that you tuned.** Report the out-of-fold one. A floor, too, holds only on
#   the cases you tuned on, so leave a margin.
# - **Rounding a threshold up.** The best threshold is some positive's score. Round it up, and you
#   miss that case.
#
# ## Summary
#
# | what you know | what to ask `best_threshold` for |
# |---|---|
# | the cost of each error | `"cost"`, with `cost_fp` and `cost_fn` |
# | a recall that you must reach | `"precision"`, with `min_recall` |
# | a precision that you must reach | `"recall"`, with `min_precision` |
# | the metric you will be judged by | `"f1"`, `"fbeta"` or `"mcc"` |
# | that the two error rates matter alike | `"youden"` or `"euclidean"` |
#
# Say what best means, sweep for it, and report what it gives out of fold.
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
# So far every answer has been yes or no. What if there are five to choose from? Next:
# [6. More than two classes](06_multiclass.ipynb).
