# %% [markdown]
# # 9. How sure are you?
#
# A hospital tries two screening tests on 2,000 people, of whom 20 are sick. The cheap test catches
# 15 and the costly one 18: a recall of 75% against 90%. The hospital buys the costly one. Years
# later it learns that the two tests were equally good.
#
# Every result on real data is measured on a sample, and another sample would give another
# number. By the end of this chapter you will be able to:
#
# - put an honest range around a rate, an AUC, a threshold or any other result;
# - tell whether one model really ranks better than another;
# - work out how many positives a test set needs.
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
from labkit import auc_interval, bootstrap_interval, bootstrap_values, compare_auc, wilson_interval
from labkit import samples
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.samples import studies
from labkit.views import table, uncertainty

run = start("09", profile, seed, sample_size, pictures)

# %% [markdown]
# ## One model, many answers
#
# In a simulation we can know the truth. Here is a test that catches each sick person with a chance
# of exactly 0.8. Ten hospitals each try it on 20 sick people of their own.
# See how far the best recall is from the worst.

# %%
hospitals = studies.of_recall(0.8, positives=20, n_studies=10, seed=run.seed)
table({"hospital": range(1, 11), "recall": hospitals.estimate}, digits=2)

# %% [markdown] given="1-0.8 1.96"
# The test never changed: all of that spread is the luck of who walked in. The typical size of such
# luck is called the **standard error** (SE). For a rate $r$ measured on $n$ cases, it is
#
# $$\text{SE} = \sqrt{r (1 - r) / n}$$
#
# For recall, $n$ is the number of *positives*. The 1,980 healthy people in the opening story did
# nothing to steady it. Here SE is $\sqrt{0.8 \times 0.2 / 20} = 0.089$, so a gap of 15 points between
# two results is nothing unusual.
#
# ## An interval for a rate
#
# About 95% of estimates land within 1.96 standard errors of the truth. So the textbook reports
# $r \pm 1.96 \times \text{SE}$, and calls it a 95% **confidence interval**: the true values that the
# data leave plausible. The part after the ± is the **margin**.
#
# Now a test catches 10 of 10. The textbook says 1 ± 0: certainty, from ten patients.
#
# > **Predict.** How low might the true recall plausibly be? Guess the low end of an honest 95%
# > interval.

# %%
trials = [(10, 10), (15, 20), (18, 20), (180, 200)]
intervals = {f"{k} of {n}": wilson_interval(k, n) for k, n in trials}
predict("ten_of_ten", uncertainty.compare_intervals(intervals))


# %% [markdown] reveal="ten_of_ten" within="0.05" given="0.8"
# Answer: 0.722
#
# A test that misses more than a quarter of the sick can still catch ten in a row. The next two rows
# are the hospital's two tests, and a true recall of 0.8 fits both.

# %% [markdown] given="1.96"
# The textbook put the estimate into the formula for SE as though it were the truth. **Wilson's
# interval** asks instead which true rates would leave our result within 1.96 of *their* standard
# errors.
#
# With $k$ successes in $n$ trials, and $z = 1.96$, it is a centre plus or minus a margin:
#
# $$\text{centre} = \frac{k + z^2 / 2}{n + z^2}$$
#
# $$\text{margin} = \frac{z \sqrt{k (n - k) / n + z^2 / 4}}{n + z^2}$$
#
# Since $z^2$ is about 4, the centre is your rate with two successes and two failures added. It
# works for any share of a count: recall is TP of TP + FN, and precision is TP of TP + FP.

# %% [markdown] prompt="my_wilson"
# ### Exercise 9.1: Wilson's interval (2 points)
#
# Turn Wilson's centre and margin into code, with `z = 1.96` exactly. There is at least one trial.
# Return the two ends of the interval, the lower first.
#
# You may use NumPy and all that has been taught so far, but not `wilson_interval`.
#
# For example, `my_wilson(successes=3, trials=4)` is about `(0.300636, 0.954414)`.

# %% exercise="my_wilson"
def my_wilson(successes: int, trials: int) -> tuple[float, float]:
    """Return (low, high): Wilson's 95% interval for the rate, with z = 1.96."""
    return ...


check("my_wilson")

# %% [markdown]
# ## Does 95% mean 95%?
#
# The 95% is a promise about the method: in 95% of studies, the interval will hold the truth. You
# never learn whether yours is one of them. In a simulation we can count, and the share that do is
# the method's **coverage**.

# %%
uncertainty.draw_studies(recall=0.8, positives=20, seed=run.seed)

# %% [markdown] given="0.97"
# The truth stays still, and the intervals jump about.
#
# **Try** raising the true recall to 0.97 with the textbook interval, and then change to Wilson's.
# Next, take the positives from 20 up to 2,000.
#
# **Notice** that the textbook fails just where we care most: a good model, and few positives. And
# more data does not push coverage up to 100%. It makes the intervals narrower, and about one in 20
# still fails.

# %%
uncertainty.explore_studies(recall=0.8, positives=20, method="textbook", confidence=0.95, seed=0)


# %% [markdown] prompt="my_coverage"
# ### Exercise 9.2: coverage (2 points)
#
# Study `i` reported the interval from `lows[i]` to `highs[i]`. There is at least one study. An
# interval includes both of its ends. Return the share of them that hold the truth.
#
# You may use NumPy and all that has been taught so far.
#
# For example, `my_coverage(lows=[0.5, 0.7, 0.9, 0.2], highs=[0.9, 1.0, 1.0, 0.6], truth=0.8)` is
# `0.5`.

# %% exercise="my_coverage"
def my_coverage(lows: list[float], highs: list[float], truth: float) -> float:
    """Return the share of the intervals that hold the truth."""
    return ...


check("my_coverage")

# %% [markdown]
# ## The bootstrap: an interval for anything
#
# F1 is not a simple share of a count, and nor is MCC or average precision. We would like to run the
# study a thousand times, but we have one test set. So we let it stand in for the population.
#
# 1. Draw a new test set of the same size from the old one, **with replacement**: some cases come
#    twice or more, and some not at all. This is a **resample**.
# 2. Measure the metric on it.
# 3. Repeat many times, and keep the middle 95% of the values.
#
# That is the **bootstrap**. Say that five sick people, A to E, were tested, and only E was missed.
# The resample A, A, C, E, E has a recall of 3/5, and B, C, C, D, D has 5/5. Now for the F1 of the TSH
# model, flagging at 0.1.

# %%
t3, tsh = samples.thyroid("T3"), samples.thyroid("TSH")
resampling = {"n_resamples": run.resamples, "seed": run.seed, "progress": False}
f1s = bootstrap_values(tsh.labels, tsh.scores, "f1", threshold=0.1, **resampling)
uncertainty.draw_resamples(f1s, "F1")


# %% [markdown]
# We have been quoting F1 to three decimals, and with 3,163 patients even the first is in doubt.
# `bootstrap_interval` goes straight to the range. Here are both models, and the baseline of
# flagging everybody.

# %%
def f1_interval(scores, threshold):
    return bootstrap_interval(tsh.labels, scores, "f1", threshold=threshold, **resampling)


# %% label="f1_intervals"
f1 = {"T3 model": f1_interval(t3.scores, 0.1), "TSH model": f1_interval(tsh.scores, 0.1)}
f1["everybody"] = f1_interval(tsh.scores, 0)
uncertainty.compare_intervals(f1, title="F1")

# %% [markdown]
# The baseline's interval has no width, which shows a choice that we made. Our resamples are
# *stratified*: each has 151 positives, like the data, so none is left short of them. The intervals
# therefore take the prevalence as known.
#
# > **Predict.** The bootstrap assumes no formula. Many studies use it on 20 positives each, where the
# > true recall is 0.95. How many of their 95% intervals hold the truth?

# %%
by_method = uncertainty.compare_coverage(0.95, [20, 100, 500], run.resamples, run.seed)
predict("bootstrap_coverage", by_method)


# %% [markdown] reveal="bootstrap_coverage"
# - [ ] About 99 in 100
# - [ ] About 95 in 100
# - [ ] About 85 in 100
# - [x] Fewer than 75 in 100
#
# With 20 positives it does no better than the textbook. About a third of those studies catch all 20,
# and no resample can hold a miss that the sample lacks. The bootstrap cannot make up for too few
# cases. For a plain rate, use Wilson's interval: it is not exact, but it comes far closer.

# %% [markdown] prompt="middle_95"
# ### Exercise 9.3: from resamples to an interval (2 points)
#
# `values` holds a metric's value in each resample, in no order. Drop the `len(values) // 40`
# lowest, and as many of the highest: from 1,000 values, 25 at each end. Return the lowest and the
# highest of those that are left. With fewer than 40 values, none is dropped.
#
# You may use NumPy and all that has been taught so far.
#
# For example, `middle_95(values=[0.7, 0.9, 0.6, 0.8])` is `(0.6, 0.9)`.

# %% exercise="middle_95"
def middle_95(values: list[float]) -> tuple[float, float]:
    """Return the lowest and highest values left once each end has lost a fortieth."""
    return ...


check("middle_95")

# %% [markdown]
# ## Is one model really better?
#
# AUC has a method of its own, **DeLong's**, which needs no resampling. Give each positive the share
# of the negatives that it outranks, and each negative the share of the positives that outrank it.
# AUC is the mean of either list, and the spread of the two lists gives its standard error.
#
# Beside our two models is a third: the average of their scores.

# %%
models = {"T3": t3.scores, "TSH": tsh.scores, "blend": (t3.scores + tsh.scores) / 2}
aucs = {name: auc_interval(t3.labels, scores) for name, scores in models.items()}
uncertainty.compare_intervals(aucs, title="AUC")

# %% [markdown] given="0.5 0.05"
# All three are far above the 0.5 of guessing, and TSH is far above T3. The intervals of TSH and the
# blend overlap, each holding the other's estimate.
#
# `compare_auc` gives an interval for the *difference* between two models. It is a **paired** test: it
# compares them on the same patients. It also gives a **p-value**: if the two were equally good, how
# often would luck give a gap at least this large, in either direction? The p-value is below 0.05 just
# when the 95% interval leaves out 0.
#
# We will try TSH against T3, TSH against the blend, and chapter 8's weighted T3 model against the
# plain one, whose AUC was a little lower.
#
# > **Predict.** How many of the three differences will have an interval that leaves out 0?

# %%
models["weighted"] = samples.out_of_fold_scores(t3.features, t3.labels, class_weight="balanced")
pairs = [("TSH", "T3"), ("TSH", "blend"), ("weighted", "T3")]
tests = {f"{a} - {b}": compare_auc(t3.labels, models[a], models[b]) for a, b in pairs}
predict("real_gaps", uncertainty.compare_differences(tests))

# %% [markdown] reveal="real_gaps"
# - [ ] None of them
# - [ ] One of them
# - [x] Two of them
# - [ ] All of them
#
# TSH beats T3, and it beats the blend too, by between 0.005 and 0.035. Luck would give that gap about
# 1 time in 100. A sample with many hard cases drags both models down together, so much of the luck
# cancels in the difference. You will often read that overlapping intervals mean no real difference,
# but overlap alone settles nothing.
#
# The weighted model's lead, with p = 0.406, is the kind that luck gives all the time. That does not
# prove the two equal. Read the interval: weighting may have lost 0.007, or gained 0.017.

# %% [markdown]
# DeLong's promise can be checked too. Here is a simulated model whose true AUC is 0.95, tested each
# time on 500 negatives.

# %%
sizes = [10, 40, 150]
coverage = [studies.of_auc(0.95, n, run.resamples, run.seed).coverage for n in sizes]
table({"positives": sizes, "coverage": coverage}, title="DeLong's 95% interval")

# %% [markdown]
# With as many positives as the thyroid data has, it falls only a little short. With ten, the
# intervals are much too sure of themselves: so few positives often include no hard case at all.

# %% [markdown] prompt="paired_verdict"
# ### Exercise 9.4: is the new model better? (2 points)
#
# On one test set, a new model has an AUC of 0.880 and the old one 0.850. Each AUC has a standard
# error of 0.020, and their difference has a standard error of 0.010.
#
# Give the ends of the 95% interval for new minus old. Do these data show that the new model ranks
# better (`True` or `False`)? Do they show that it is better by at least 0.020, the gain that
# would pay for the change?

# %% exercise="paired_verdict"
paired_verdict = {
    "low": ...,
    "high": ...,
    "better": ...,
    "better_by_enough": ...,
}

check("paired_verdict")

# %% [markdown] cites="f1_intervals"
# ## An interval for a threshold
#
# A tuned threshold is an estimate like any other. So tune it afresh on each resample.
#
# > **Predict.** The TSH model's best threshold for F1 is about 0.1. Where will the middle 95% of the
# > resamples put it?

# %%
predict("best_threshold", uncertainty.draw_wobble(tsh.labels, tsh.scores, run.resamples, run.seed))

# %% [markdown] reveal="best_threshold"
# - [ ] From about 0.02 to 0.50
# - [x] From about 0.08 to 0.24
# - [ ] From about 0.08 to 0.13
# - [ ] From about 0.09 to 0.11
#
# Some resamples choose a threshold more than twice as high as ours. The second plot shows why, and
# why it matters little. F1 is nearly flat there, so a few patients decide where the peak falls, and
# any threshold on the flat part does about as well. Do not defend the third decimal of yours.
# Precision and recall do change along that part, so look at them before you choose.

# %% [markdown]
# ## How many positives do you need?
#
# With 100 positives, a recall of 0.8 has a margin of about 8 points. Bringing that down to 4 takes
# 400.

# %%
uncertainty.draw_margin(recall=0.8)

# %% [markdown] given="1.96 0.05 0.5"
# There is a root in the standard error, so **half the margin costs four times the positives**. Turn
# the textbook formula round, and it tells you what to collect for a margin $m$:
#
# $$n = \frac{1.96^2 \times r (1 - r)}{m^2}$$
#
# For a recall near 0.8 and a margin of 0.05, that is 246 positives. At the thyroid clinic's
# prevalence it takes over 5,000 patients. If you cannot guess $r$, use 0.5, which asks for the most.
# If the answer is small or $r$ is near 1, check it with `wilson_interval`.

# %% [markdown] prompt="study_size"
# ### Exercise 9.5: plan a test set (2 points)
#
# You expect a recall near 0.90, and want to measure it with a margin of 0.03 at 95% confidence.
# By the textbook formula, with z = 1.96, how many positives do you need? Round up.
#
# One case in 50 is positive. How many cases must you collect, to expect that many positives?

# %% exercise="study_size"
study_size = {
    "positives": ...,
    "cases": ...,
}

check("study_size")

# %% [markdown] given="0.05"
# ## Common mistakes
#
# - **Counting cases when it is positives that are scarce.** A million rows with 20 positives is a
#   small test set.
# - **Judging two models by whether their intervals overlap.** Put an interval on the difference.
# - **Reading a large p-value as "no difference".** It means that these data cannot tell.
# - **Trying many models and testing only the winner.** One useless change in 20 reaches p < 0.05.
#   Confirm the winner on fresh cases.
# - **Asking an interval to cover everything.** Ours cover the luck of drawing independent test
#   cases. They leave out retraining, tuning on those same cases, and a move to another hospital.
#
# ## Summary
#
# | for | use |
# |---|---|
# | a rate, such as recall | `wilson_interval` |
# | one AUC | `auc_interval` |
# | two AUCs, same cases | `compare_auc` |
# | any other metric | `bootstrap_interval` |
# | a tuned threshold | `bootstrap_values` |
#
# Give every result with its interval, and say how many positives it rests on.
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
# You now have every tool in the course. It is time to turn them on predictions of your own. Next:
# [10. Your own model](10_your_model.ipynb).
