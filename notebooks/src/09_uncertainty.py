# %% [markdown]
# # 9. How sure are you?
#
# A hospital tries two screening tests on 2,000 people, of whom 20 are sick. The cheap test catches
# 15 of the sick and the costly test catches 18, so the hospital buys the costly one. Years later, a
# much larger study shows that the two tests are equally good.
#
# The hospital counted correctly, but a different group of 20 sick people would have given different
# counts. By the end of this chapter you will be able to:
#
# - put a confidence interval around a result, to show how far it may be from the truth;
# - write a bootstrap, which gives an interval for almost any metric;
# - test whether one model is really better than another;
# - work out how many positives a test set needs.
#
# Allow about 85 minutes, in three sittings.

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

from labkit import auc_interval, bootstrap_interval, bootstrap_values, compare_auc, wilson_interval
from labkit import Counts, difference_interval, samples
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.samples import studies
from labkit.views import table, uncertainty

run = start("09", profile, seed, sample_size, pictures)

# %% [markdown] given="0.8"
# ## The same test gives different results
#
# The cases on which we measure a model are its **test set**. They are only a **sample**: a small
# part of all the cases that the model will meet. We want to know the *true* recall, over all those
# cases, but we can only measure the recall in our sample.
#
# A simulation shows how far apart the two can be. Suppose that a test has a true recall of 0.8, so
# it catches each sick person with a probability of 0.8. Ten hospitals each try it on 50 sick
# people.
#
# In the code, `rng` is a random number generator. `rng.random(50)` gives 50 random numbers between
# 0 and 1. A patient counts as caught if their number is below the true recall.

# %%
rng = np.random.default_rng(run.seed)
for hospital in range(1, 11):
    caught = rng.random(50) < 0.8
    print(f"hospital {hospital}: recall {caught.mean():.2f}")

# %% [markdown]
# Every hospital used the same test, and yet they measured different recalls. The only cause is luck
# in which patients came. The difference between a measured value and the true value is called
# **sampling error**. The word "error" does not mean that anybody made a mistake.
#
# Now imagine that a very large number of hospitals do the same study. In this figure, the height of
# each bar is the share of the studies that measure that recall.

# %%
uncertainty.draw_bell(recall=0.8, positives=50)

# %% [markdown] given="1-0.8"
# Most studies land near the true recall, and a few land far from it. This shape is called the
# **bell curve**, or the **normal distribution**. It appears when we add up many small random
# results that do not depend on each other. Here each patient adds 1 to the number caught if the
# test catches them, and adds 0 if it misses them.
#
# The width of the bell is measured by the **standard error** (SE), which is the typical size of the
# sampling error. For a rate $r$ that is measured on $n$ cases, it is:
#
# $$\text{SE} = \sqrt{r (1 - r) / n}$$
#
# In words: multiply the rate by one minus the rate, divide by the number of cases, and take the
# square root. More cases give a smaller standard error. For recall, $n$ is the number of
# *positives*, because recall does not use the negatives. In our hospitals, SE is
# $\sqrt{0.8 \times 0.2 / 50} = 0.057$.

# %% [markdown] given="1.96"
# ## From a standard error to an interval
#
# In every bell curve, 95% of the results lie within 1.96 standard errors of the centre. We call
# that distance the **margin**, which is short for *margin of error*. So in 95 studies out of 100,
# the measured recall lands within one margin of the true recall.
#
# Distance works both ways: if your result is near the truth, then the truth is near your result. So
# draw the same margin on each side of your own measurement. In 95 studies out of 100, that range
# will contain the true recall. Such a range is called a 95% **confidence interval**.
#
# $$r \pm 1.96 \times \text{SE}$$
#
# The sign ± means "plus or minus". Subtract the margin from your measured rate to get the low end,
# and add it to get the high end. We call this the *textbook* interval, and statisticians call it
# the *Wald interval*. Here it is for a hospital that caught 45 of its 50 sick patients.

# %%
measured = 45 / 50
standard_error = np.sqrt(measured * (1 - measured) / 50)
margin = 1.96 * standard_error
print(f"recall {measured:.2f}, from {measured - margin:.2f} to {measured + margin:.2f}")

# %% [markdown]
# The hospital should report the whole interval, because it shows roughly how far the true recall
# may be from the measured one. But the textbook formula has a weakness, which shows when a test
# makes no mistakes in a small study.
#
# > **Predict.** A test catches 10 of 10 sick people. Its standard error is then 0, so the textbook
# > interval runs from 1 to 1. Where should the low end of an honest 95% interval be?

# %%
predict("ten_of_ten", uncertainty.compare_intervals({"10 of 10": wilson_interval(10, 10)}))

# %% [markdown] reveal="ten_of_ten" within="0.05"
# Answer: 0.722
#
# A test that misses a quarter of the sick can still catch ten in a row. It catches each one with a
# probability of 3/4, so it catches all ten with a probability of $(3/4)^{10}$. That is about one
# study out of 18. So ten patients cannot show that a test is perfect, although the textbook
# interval claims that they do.

# %% [markdown] given="1.96 0.4 1-0.4"
# ## Wilson's interval
#
# The textbook interval works out the standard error from the *measured* recall, as if that were the
# true recall. In a small study, the two can be far apart.
#
# **Wilson's interval**, also called the *Wilson score interval*, avoids this problem. It tries each
# possible true recall in turn, and asks whether that recall could easily have given our result. If
# so, it keeps that value. If not, it rules the value out.
#
# Take the cheap test from the start of the chapter, which caught 15 of 20. Could its true recall be
# only 0.4?
#
# 1. That recall has a standard error of $\sqrt{0.4 \times 0.6 / 20} = 0.11$.
# 2. So if the true recall is 0.4, the measured recall is usually at most 0.4 + 1.96 × 0.11 = 0.62.
# 3. Our result, 15/20 = 0.75, is higher than that, so we rule out a true recall of 0.4.
#
# The figure repeats these steps for many possible true recalls. There is one upright bar for each
# value that the true recall might have. The bar covers the recalls that a study would usually
# measure, if that value were the true one. A line across the figure marks our own result. We keep a
# true recall if its bar touches that line.

# %%
uncertainty.draw_wilson(successes=15, trials=20)


# %% [markdown] given="1.96"
# The true recalls that we keep make up the interval. It reaches further below our result than above
# it. Its high end can never be more than 1. The interval is also very wide, because 20 patients
# tell us little. Think again of the cheap test and the costly test. If both had a true recall of
# 85%, one could easily catch 15 of 20 and the other 18 of 20.
#
# You do not need to try every value, because algebra gives the same interval as a centre plus or
# minus a margin. Write $k$ for the number of *successes*, which here are the sick people who were
# caught. Write $n$ for the number of *trials*, which here are all the sick people, and let
# $z = 1.96$.
#
# $$\text{centre} = \frac{k + z^2 / 2}{n + z^2}$$
#
# In words: $z^2$ is nearly 4, so we add about two successes and two failures to the study, and work
# out the rate again. That moves the centre a little towards one half.
#
# $$\text{margin} = \frac{z \sqrt{k (n - k) / n + z^2 / 4}}{n + z^2}$$
#
# If you remove $z^2 / 4$ from the top and $z^2$ from the bottom, what remains equals the textbook
# margin. The term $z^2 / 4$ keeps the margin above 0, even when every trial is a success.
#
# The formulas work for any rate that is one count out of another. For recall, $k$ is TP and $n$ is
# TP + FN. For precision, $k$ is TP and $n$ is TP + FP. In `labkit`, the function is
# `wilson_interval(k, n)`.

# %% [markdown] prompt="my_wilson"
# ### Exercise 9.1: Wilson's interval (2 points)
#
# Turn Wilson's centre and margin into code, with `z = 1.96` exactly. There is at least one trial.
# Return the two ends of the interval, the lower first. A square root is `x ** 0.5`.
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
# > **End of sitting 1.** You can say what sampling error is, and put a confidence interval on a
# > rate. When you come back, go on from here. In a notebook, save your work now, and run the
# > chapter again when you come back.

# %% [markdown]
# ## Does 95% mean 95%?
#
# A 95% interval makes a promise: in 95% of studies, the interval will contain the true value. In
# real work we cannot check that, because we do not know the true value. In a simulation we do know
# it, so we can count. The share of the intervals that contain the true value is called the method's
# **coverage**.
#
# Here are 20 simulated studies of one model, each with its own Wilson's interval.

# %%
uncertainty.draw_studies(recall=0.8, positives=20, seed=run.seed)

# %% [markdown] given="0.97"
# The true recall stays in one place, and the intervals move from study to study. An interval fails
# when it lies wholly above or wholly below the true recall. The explorer repeats the study
# thousands of times, and counts how often that happens.
#
# **Try** a true recall of 0.97 with the textbook interval, and then with Wilson's. Then raise the
# number of positives.
#
# **Notice** that the textbook interval fails far too often when the model is good and the positives
# are few. More positives make both kinds of interval narrower, but about one interval in 20 still
# fails.

# %%
uncertainty.explore_studies(recall=0.8, positives=20, method="textbook", confidence=0.95, seed=0)


# %% [markdown] prompt="my_coverage"
# ### Exercise 9.2: coverage (2 points)
#
# Study `i` reported the interval from `lows[i]` to `highs[i]`. There is at least one study. An
# interval includes both of its ends. Return the share of the intervals that contain the true
# value, `truth`.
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
# ## The bootstrap: an interval for any metric
#
# Wilson's formula does not fit F1 or MCC, because they are not simply one count out of another. To
# see how much F1 varies, we would like to collect many new test sets. But we have only one.
#
# The **bootstrap** makes imitation test sets from the one that we have. We cannot pick new
# patients, so we use our test set in place of all patients. We got the test set by picking patients
# at random from all patients. Now we do the same again, but we pick, or *draw*, them from the test
# set.
#
# We draw **with replacement**, which means that a patient can be drawn again after being drawn
# once. We stop when the new set is as large as the original. The new set is called a **resample**.
#
# Here is one resample of eight patients. `rng.integers(8, size=8)` draws eight positions, each from
# 0 to 7. Then `sick[positions]` takes the label at each of those positions.

# %%
sick = np.array([1, 1, 1, 1, 0, 0, 0, 0])
said = np.array([1, 1, 1, 0, 1, 0, 0, 0])

# %%
positions = rng.integers(8, size=8)
print("positions", positions)
print("sick     ", sick[positions])
print("said     ", said[positions])

# %% [markdown]
# We use the same positions for both arrays, so each patient keeps their own label and their own
# prediction. The figure shows the same resample, with each patient named by their position.

# %%
uncertainty.draw_one_resample(sick, said, positions)

# %% [markdown] given="0.1"
# A resample usually holds some patients more than once, and leaves others out. So its four counts
# can differ from the original counts, just as they would in a new study. The whole bootstrap has
# three steps:
#
# 1. Draw a resample.
# 2. Work out the metric on that resample.
# 3. Repeat many times, and keep the middle 95% of the values. Their two ends are the interval.
#
# Let us do that for the F1 of the TSH model, at a threshold of 0.1. `run.resamples` is the number
# of repeats. We name the loop's counter `_`, because we do not use it.

# %%
tsh = samples.thyroid("TSH")
flagged = tsh.scores >= 0.1
n = len(tsh.labels)

# %% label="our_bootstrap"
f1s = []
for _ in range(run.resamples):
    picked = rng.integers(n, size=n)
    f1s.append(Counts.from_labels(tsh.labels[picked], flagged[picked]).f1)

# %%
uncertainty.draw_resamples(f1s, "F1")

# %% [markdown] given="2.5/100"
# The two vertical lines cut off the lowest 2.5% and the highest 2.5% of the values. The first line
# has 2.5% of the values below it, so it is called the 2.5th *percentile*. The range between the two
# lines is therefore called a *percentile interval*. The function `bootstrap_interval` does all
# three steps for you. Compare its answer with the one in our figure.

# %%
interval = bootstrap_interval(tsh.labels, tsh.scores, "f1", run.resamples, run.seed, threshold=0.1)
print(f"F1 {interval.estimate:.3f}, from {interval.low:.3f} to {interval.high:.3f}")

# %% [markdown]
# The two intervals are close. They differ a little because the resamples are random, and because
# `labkit` keeps the number of positives the same in every resample. In both intervals, the two ends
# are about one tenth apart, although the test set has over 3,000 patients. So the second and third
# decimal places of the measured F1 tell us very little.
#
# Does the bootstrap keep its promise in a small study too?
#
# > **Predict.** A model's true recall is 95%. Many studies each test it on 20 positives, and
# > bootstrap a 95% interval for its recall. How many of those intervals contain the true recall?

# %%
by_method = uncertainty.compare_coverage(0.95, [20, 100, 500], run.resamples, run.seed)
predict("bootstrap_coverage", by_method)


# %% [markdown] reveal="bootstrap_coverage"
# - [ ] About 99 in 100
# - [ ] About 95 in 100
# - [ ] About 85 in 100
# - [x] Fewer than 75 in 100
#
# The probability of catching all 20 positives is $(95/100)^{20}$, so about a third of these studies
# have no miss. A resample can only repeat cases from the test set, so in those studies no resample
# has a miss. Their interval runs from 1 to 1, which does not contain the true recall.
#
# So do not trust the bootstrap when the model makes very few errors on the test set. For a simple
# rate such as recall, use Wilson's interval.

# %% [markdown] prompt="middle_95"
# ### Exercise 9.3: from resamples to an interval (2 points)
#
# `values` holds a metric's value in each resample, in no order. The middle 95% leaves out one
# value in 40 at each end. So drop the `len(values) // 40` lowest, and as many of the highest:
# from 1,000 values, 25 at each end. Return the lowest and the highest of those that are left.
# With fewer than 40 values, none is dropped.
#
# You may use NumPy and all that has been taught so far.
#
# For example, `middle_95(values=[0.7, 0.9, 0.6, 0.8])` is `(0.6, 0.9)`.

# %% exercise="middle_95"
def middle_95(values: list[float]) -> tuple[float, float]:
    """Drop the lowest 2.5% and the highest 2.5%. Return the two ends of what remains."""
    return ...


check("middle_95")

# %% [markdown]
# > **End of sitting 2.** You can check a method's coverage, and write a bootstrap. When you come
# > back, go on from here. In a notebook, save your work now, and run the chapter again when you
# > come back.

# %% [markdown] given="0.1"
# ## Is one model really better?
#
# To compare two models, put an interval on the *difference* between their results. If the whole
# interval is above 0, the data show that the first model is better. If the interval contains 0, the
# data cannot tell you which model is better.
#
# Measure both models on the same patients. This is called a **paired** comparison. Some samples
# happen to hold many hard patients, and then both models do worse together. That shared part of the
# sampling error cancels when we subtract one result from the other.
#
# Our bootstrap needs only a small change. We draw one resample, measure *both* models on it, and
# keep the difference. Here the TSH model and the T3 model both flag at 0.1.

# %%
t3 = samples.thyroid("T3")
t3_flagged = t3.scores >= 0.1

# %% label="our_paired_bootstrap"
gaps = []
for _ in range(run.resamples):
    picked = rng.integers(n, size=n)
    tsh_f1 = Counts.from_labels(tsh.labels[picked], flagged[picked]).f1
    t3_f1 = Counts.from_labels(tsh.labels[picked], t3_flagged[picked]).f1
    gaps.append(tsh_f1 - t3_f1)

# %%
uncertainty.draw_resamples(gaps, "the gap in F1")

# %% [markdown]
# The whole interval is far above 0, so sampling error cannot explain the TSH model's lead in F1.
# The function `difference_interval` does the same job for any metric of the four counts.

# %%
gap = difference_interval(tsh.labels, flagged, t3_flagged, "f1")
uncertainty.compare_intervals({"TSH - T3": gap}, title="Difference in F1")

# %% [markdown] given="1.96 0.05"
# You can test other claims in the same way. The true difference could be any value in the interval.
# So you may claim a gain of some size only if the whole interval is at least that high. Suppose
# that a new model is worth its price only if it gains at least 0.05. Then the *low end* of the
# interval must reach 0.05.
#
# Sometimes a report gives you the standard error of the difference. The interval is then the
# difference plus or minus 1.96 of those standard errors.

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

# %% [markdown] given="0.05"
# ## Comparing two AUCs
#
# For AUC, a formula called **DeLong's method** gives the standard error without any resampling.
# `auc_interval` uses it for one model, and `compare_auc` uses it for a paired comparison of two
# models.
#
# `compare_auc` also gives a **p-value**. Suppose that the two models were equally good. Sampling
# error would still put one or the other ahead in each study. The p-value is the share of such
# studies whose gap is at least as large as ours. A small p-value means that a gap like ours would
# be rare.
#
# This p-value and the 95% interval agree with each other. If the interval does not contain 0, the
# p-value is below 0.05. People then call the difference *statistically significant*. That does not
# mean that the difference is large enough to matter.
#
# First, here is each model's own AUC with its interval. The "blend" is a third model, whose score
# is the average of the TSH score and the T3 score.

# %%
models = {"TSH": tsh.scores, "blend": (t3.scores + tsh.scores) / 2, "T3": t3.scores}
aucs = {name: auc_interval(tsh.labels, models[name]) for name in models}
uncertainty.compare_intervals(aucs, title="AUC")

# %% [markdown]
# Now we make three paired comparisons of AUC:
#
# 1. the TSH model against the T3 model;
# 2. the TSH model against the blend;
# 3. chapter 8's weighted T3 model against the plain T3 model.
#
# > **Predict.** How many of the three differences have an interval that leaves out 0?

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
# The TSH model clearly beats the T3 model. It also beats the blend. This may surprise you, because
# in the earlier table the TSH model's interval overlaps the blend's. A patient who is hard for the
# TSH model is usually hard for the blend too. So the two models share most of their sampling error,
# and that part cancels in the difference.
#
# The third interval contains 0. The true effect of weighting on the AUC could be anything from a
# fall of 0.007 to a rise of 0.017. So these data cannot tell us whether weighting helps.

# %% [markdown] given="1.96 0.05 0.8 1-0.8"
# ## How many positives do you need?
#
# You can choose the size of a test set before you collect it. Decide what margin you can accept,
# and then solve the textbook formula for $n$. For an expected recall $r$ and a margin $m$, the
# number of positives is:
#
# $$n = \frac{1.96^2 \times r (1 - r)}{m^2}$$
#
# In words: a smaller margin needs more positives. The formula divides by the *square* of the
# margin, so **to halve the margin, you need four times as many positives**.
#
# For example, suppose that you expect a recall near 0.8 and want a margin of 0.05. Then you need
# $1.96^2 \times 0.8 \times 0.2 / 0.05^2 = 246$ positives. The figure shows the margin of Wilson's
# interval for other sizes.

# %%
uncertainty.draw_margin(recall=0.8)

# %% [markdown] given="0.5"
# Remember that $n$ counts only the positives. About one thyroid patient in 21 is sick, so a thyroid
# clinic would need over 5,000 patients to find 246 positives.
#
# If you cannot guess the recall, use 0.5. The formula gives its largest answer there, so you will
# have enough positives whatever the recall is. The formula is less reliable if it gives a small
# number, or if the recall is near 1. In that case, give your expected counts to `wilson_interval`,
# and see whether the interval is narrow enough.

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
# - **Comparing two models by their separate intervals.** Put an interval on their difference.
# - **Reading a large p-value as "there is no difference".** It means that these data cannot tell.
# - **Testing many changes, and keeping the one that passes.** About one useless change in 20
#   reaches p < 0.05 by luck. This is the problem of *multiple comparisons*, so confirm your choice
#   on new cases.
# - **Expecting an interval to cover every risk.** It covers only sampling error. It says nothing
#   about another hospital, whose patients may be different.
#
# ## Summary
#
# Every result from a test set has sampling error, and a confidence interval shows how large that
# error may be. The function to use depends on the metric.
#
# - **A rate:** use `wilson_interval` for one model, and `difference_interval` to compare two.
# - **AUC:** use `auc_interval` for one model, and `compare_auc` to compare two.
# - **F1, MCC or cost:** use `bootstrap_interval` for one model, and `difference_interval` to
#   compare two.
#
# Report every result with its interval, and say how many positives the test set had.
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

# %% [markdown]
# You can now use all these tools on predictions of your own. Next: [10. Your own
# model](10_your_model.ipynb).

# %% [markdown] given="0.1"
# ## Optional: an interval for a threshold
#
# A tuned threshold comes from a sample, so it has sampling error too. To see how much, we tune the
# threshold again on each resample.
#
# > **Predict.** The TSH model's best threshold for F1 is about 0.1. If we keep the middle 95% of
# > the resamples' best thresholds, what range do they cover?

# %%
predict("best_threshold", uncertainty.draw_wobble(tsh.labels, tsh.scores, run.resamples, run.seed))

# %% [markdown] reveal="best_threshold"
# - [ ] From about 0.02 to 0.50
# - [x] From about 0.08 to 0.24
# - [ ] From about 0.08 to 0.13
# - [ ] From about 0.09 to 0.11
#
# Some resamples choose a threshold that is more than twice as high as ours. The second plot shows
# why. F1 is nearly flat over that range, so a few patients decide where its highest point is.
#
# For the same reason, any threshold in that range gives about the same F1. Precision and recall do
# change across the range, so look at both before you choose.

# %% [markdown]
# ## Optional: what the bootstrap keeps fixed
#
# The function `bootstrap_values` returns the metric's value in each resample, as our loop did. Here
# we use it on the baseline that flags everybody, and look at the lowest and the highest F1.

# %%
everybody = bootstrap_values(tsh.labels, tsh.scores, "f1", run.resamples, run.seed, threshold=0)
print(f"lowest {everybody.min():.3f}, highest {everybody.max():.3f}")

# %% [markdown]
# Every resample gives the same F1. The F1 of flagging everybody depends only on the prevalence, and
# `labkit` keeps the prevalence fixed. It draws the positives and the negatives separately, so each
# resample has 151 positives, as the data do. This is called a **stratified** bootstrap, and it
# makes sure that no resample is left without positives.
#
# So the bootstrap intervals in `labkit` assume three things:
#
# - The prevalence is known, and will be the same in use.
# - The model and its threshold are fixed. Training again on other cases would add more variation.
# - Each row is a separate patient. Chapters 11 and 13 deal with rows that belong together.

# %% [markdown] given="0.95"
# ## Optional: DeLong's method, and its coverage
#
# DeLong's method starts from the pairs that AUC counts. For each positive, it finds the share of
# the negatives that have a lower score. For each negative, it finds the share of the positives that
# have a higher score. This gives two lists of shares, and the mean of each list is the AUC. The
# more the numbers in a list differ from each other, the larger the AUC's standard error is.
#
# We can check its coverage by simulation, as we did for Wilson's interval. This simulated model has
# a true AUC of 0.95. Each study tests it on 500 negatives, and on the number of positives that the
# table shows.

# %%
sizes = [10, 40, 150]
coverage = [studies.of_auc(0.95, size, run.resamples, run.seed).coverage for size in sizes]
table({"positives": sizes, "coverage": coverage}, title="DeLong's 95% interval")

# %% [markdown]
# With about as many positives as the thyroid data has, the coverage is close to the promised 95%.
# With only ten positives, it is much lower. A sample of ten positives often includes no positive
# with a low score. The model then looks almost perfect, so the interval is too high and too narrow.

# %% [markdown]
# ## Further reading
#
# - Agresti and Coull (1998), "Approximate is better than 'exact' for interval estimation of binomial
#   proportions", *The American Statistician* 52: why to use Wilson's interval, and a simpler
#   formula that comes close to it.
# - Hesterberg (2015), [What teachers should know about the
#   bootstrap](https://doi.org/10.1080/00031305.2015.1089789), *The American Statistician* 69:
#   pictures of why it works, and of when it fails.
# - Greenland and others (2016), [Statistical tests, P values, confidence intervals, and power: a
#   guide to misinterpretations](https://doi.org/10.1007/s10654-016-0149-3), *European Journal of
#   Epidemiology* 31: it lists 25 common misunderstandings, and corrects each one.
