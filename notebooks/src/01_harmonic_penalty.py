# %% [markdown]
# # 1. F1 and the harmonic penalty
#
# The bank has learnt not to trust accuracy. It asks each supplier for precision and recall, and
# gives the contract to the best average of the two. There are 1,000 frauds in the year. The winning
# detector flags only one payment, which is the most obvious fraud. Its precision is perfect and its
# recall is almost 0, so its average is just over a half. It beats a rival that would have stopped
# 450 of the frauds.
#
# The bank was right to want one number, but it chose the wrong kind of average. By the end of this
# chapter you will be able to:
#
# - work out F1 from precision and recall, or straight from the counts;
# - explain why a good F1 needs both rates, precision and recall, to be good;
# - say what F1 leaves out, and what value it has to beat.
#
# Allow about 60 minutes, in two sittings.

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
import numpy as np  # noqa: F401

from labkit import Counts, f1_score, samples
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.views import compare, means, source

run = start("01", profile, seed, sample_size, pictures)

# %% [markdown] given="0.45 1/100 99/100"
# ## Two numbers, one choice
#
# Write P for precision and R for recall. To choose between two models, or among a hundred
# thresholds, you need a rule that turns P and R into one number.
#
# The obvious rule is the average, or **arithmetic mean**, (P + R) / 2. Before you trust a rule, try
# to cheat it. An honest detector has 0.45 for both rates. You compete against it by flagging 99% of
# all payments at random. You catch 99% of the frauds. Your flags are random, and one payment in 100
# is fraud. So only one of your flags in 100 is right. Your average is (0.01 + 0.99) / 2 = 0.50, and
# you win.
#
# The bank's winner, with its one flag, did the opposite: it had perfect precision and almost no
# recall. One perfect rate is always enough for an average of one half.

# %% [markdown]
# ## Up the hill and down again
#
# > **Predict.** You push a bicycle 9 km up a mountain track at 1 km/h, and ride it back down at 9
# > km/h. What is your speed over the whole trip, in km/h?

# %%
predict("sledge")

# %% [markdown] reveal="sledge" within="0.3"
# Answer: 1.8
#
# The climb takes nine hours and the ride takes one, so your speed is 18/10 = 1.8 km/h, and not 5.
# Even if the ride down took no time at all, your speed would be only 18/9 = 2 km/h. You spend most
# of the time on the slow part, so it decides your speed.
#
# Averaging the two speeds gives the wrong answer. Instead, average the *time that one kilometre
# takes*. That time, in hours, is 1 divided by the speed. It is 1 hour on the way up, and 1/9 of an
# hour on the way down. The average is 5/9 of an hour for each kilometre, so your speed is 9/5 = 1.8
# km/h.

# %% [markdown] given="0.80 0.60"
# The bank needs a mean that is high only when both rates are high. The **reciprocal** of a number
# is 1 divided by that number. Take the reciprocals of two numbers, average them, and take the
# reciprocal of the result. That is the **harmonic mean**. The harmonic mean of precision and recall
# is called **F1**.
#
# $$\frac{1}{F_1} = \frac{1/P + 1/R}{2}$$
#
# Take P 0.80 and R 0.60. Their reciprocals are 5/4 and 5/3. The average of those is 35/24, so F1 is
# 24/35 = 0.686. A little algebra gives a shorter form:
#
# $$F_1 = \frac{2PR}{P + R}$$
#
# $$= \frac{2 \times 0.80 \times 0.60}{0.80 + 0.60} \approx 0.686$$
#
# You will also see F1 called the F-score, or `f1_score` in code. But this course keeps the word
# *score* for the number that a model gives to one case. For F1 and other metrics, we say *value*.
#
# Now run the bank's contest again, with two new models, A and B. A has the higher precision, and B
# has the higher recall. Each model is a pair, (P, R).

# %%
bids = {
    "honest": (0.45, 0.45),
    "one flag": (1.00, 0.001),
    "you": (0.01, 0.99),
    "A": (0.90, 0.50),
    "B": (0.70, 0.75),
}
means.compare_means(bids, digits=4)


# %% [markdown]
# The two cheats drop to almost nothing, and the honest detector keeps its 0.45. B beats A, by
# 0.7241 to 0.6429. The last column is the average minus F1, which we call the **harmonic penalty**.

# %% [markdown] prompt="my_f1"
# ### Exercise 1.1: F1 from precision and recall (2 points)
#
# Both rates lie between 0 and 1. If one of them is 0, or both are, return 0.0.
#
# You may use NumPy and all that has been taught so far, but not `.f1` or `f1_score`.
#
# For example, `my_f1(precision=0.6, recall=0.2)` is `0.3`.

# %% exercise="my_f1"
def my_f1(precision: float, recall: float) -> float:
    """Return the harmonic mean of precision and recall, or 0.0 if either is 0."""
    return ...


check("my_f1")

# %% [markdown]
# ## How large is the penalty?
#
# That depends on the gap between the two rates. Here are five models, with ever wider gaps.

# %% label="gaps"
pairs = [(0.80, 0.60), (1.00, 0.50), (0.85, 0.25), (0.90, 0.10), (1.00, 0.00)]
by_gap = {f"gap {p - r:.1f}": (p, r) for p, r in pairs}
means.compare_means(by_gap, digits=4)

# %% [markdown]
# In this table, when the gap doubles, the penalty more than doubles. With a gap of 0.2, the penalty
# is very small. At P 0.85 and R 0.25, an average of 0.55 becomes an F1 of 0.386: a penalty of 16.4
# points, where a point is 0.01. And if either rate is 0, so is F1.
#
# A third mean lies between the arithmetic mean and the harmonic mean. To find the **geometric
# mean**, multiply the two numbers and take the square root. For 1 and 9, that gives 3. Here are all
# three means, with precision kept the same.

# %%
means.draw_means(precision=0.85)

# %% [markdown] cites="gaps"
# At recall 0.25, look at the gap between the top curve and the bottom one. That gap is the penalty
# of 16.4 points. The order never changes: **arithmetic ≥ geometric ≥ harmonic**. All three meet
# only where P = R.
#
# F1 is still a mean, so it lies between the two rates. It is also never more than twice the smaller
# rate. You can use these limits to check a reported F1.

# %% [markdown] prompt="penalty_by_hand"
# ### Exercise 1.2: the penalty, by hand (2 points)
#
# A search engine has precision 0.30 and recall 0.90. Work out its F1, and its penalty: the
# average of the two rates minus F1. Give both on the scale from 0 to 1.

# %% exercise="penalty_by_hand"
penalty_by_hand = {
    "f1": ...,
    "penalty": ...,
}

check("penalty_by_hand")

# %% [markdown]
# ## Where to spend your effort
#
# Your model has P 0.85 and R 0.25. In one month, you can add ten points to precision or to recall.
# In both cases, the average rises by five points.
#
# > **Predict.** You spend the month on recall. How much does F1 gain?

# %%
plans = {"now": (0.85, 0.25), "more P": (0.95, 0.25), "more R": (0.85, 0.35)}
predict("effort", means.compare_means(plans), means.draw_map(plans))

# %% [markdown] reveal="effort"
# - [ ] Fewer than five points
# - [ ] Five points, like the average
# - [ ] Between five and ten points
# - [x] More than ten points
#
# Better recall adds about eleven points to F1, and better precision adds about one. The two plots
# show why. Each position on a plot is a model, with its recall along the bottom and its precision
# up the side. A line joins models that have the same average, or the same F1. Near your model, the
# lines of F1 run almost straight up. More precision moves the model up, along its line, so F1
# hardly changes. More recall moves the model to the right, across the lines, to a higher F1.

# %% [markdown] given="0.5"
# **Try** getting F1 above 0.5 in the explorer by raising only precision. You will find that you
# cannot. Then go back and raise only recall, until the penalty is gone.
#
# **Notice** that the penalty is 0 anywhere on the diagonal, the line where P = R. That is true for
# bad models as well as good ones. The third slider sets *beta*, which chapter 2 explains. Beta
# gives one rate more weight than the other, and the result is called F-beta. When beta is 1, the
# two rates have the same weight, and F-beta is F1. That is why F1 has a 1 in its name.

# %%
means.explore_penalty(precision=0.85, recall=0.25, beta=2)

# %% [markdown]
# > **End of sitting 1.** You can work out F1, and say why it needs both rates to be good. When you
# > come back, go on from here. In a notebook, save your work now, and run the chapter again when
# > you come back.

# %% [markdown] given="0.80"
# ## Working backwards
#
# Reciprocals also let you work backwards. With P 0.80, what recall gives an F1 of a half? The
# reciprocal of a half is 2. So the average of 1/P and 1/R must be 2, and their sum must be 4. We
# know that 1/P is 5/4, so 1/R is 4 − 5/4, which is 11/4. Then R is 4/11 = 0.364.

# %% [markdown] prompt="f1_target"
# ### Exercise 1.3: work backwards from a target (2 points)
#
# Your contract asks for an F1 of 0.75. Your model has precision 0.90 and recall 0.35.
#
# - `best_f1`: what F1 would you have if you made precision perfect and left recall alone?
# - `recall_needed`: what recall meets the contract if you leave precision alone?

# %% exercise="f1_target"
f1_target = {
    "best_f1": ...,
    "recall_needed": ...,
}

check("f1_target")

# %% [markdown]
# ## F1 from the four counts
#
# Chapter 0's screening test had TP 8, FP 48, FN 2 and TN 942. Suppose that a thief steals the
# records of all 942 people who were rightly cleared, and you judge the test on what is left.

# %%
clinics = {
    "TN 942": Counts(tp=8, fp=48, fn=2, tn=942),
    "TN 0": Counts(tp=8, fp=48, fn=2, tn=0),
    "TN 1,000,000": Counts(tp=8, fp=48, fn=2, tn=1_000_000),
}
compare(clinics, "accuracy", "precision", "recall", "f1")


# %% [markdown]
# Without the true negatives, accuracy is very low, but F1 stays the same. F1 also stays the same
# with a million true negatives. To see why, put the counts into the reciprocals: 1/P is (TP + FP) /
# TP, and 1/R is (TP + FN) / TP. Their sum is (2TP + FP + FN) / TP, so their average is (2TP + FP +
# FN) / (2TP). F1 is the reciprocal of that average.
#
# $$F_1 = \frac{2TP}{2TP + FP + FN}$$
#
# $$= \frac{16}{16 + 48 + 2} \approx 0.242$$
#
# TN is not in this formula. So a large number of easy negatives raises accuracy, but it cannot
# raise F1. F1 also gives no credit for clearing a negative, and chapter 3 shows when that matters.
#
# To get the counts from two lists, write `counts = Counts.from_labels(y_true, y_pred)`, as in
# chapter 0. They are then `counts.tp`, `counts.fp` and `counts.fn`.

# %% [markdown] prompt="f1_from_labels"
# ### Exercise 1.4: F1 from the predictions (2 points)
#
# Go from the two lists to F1. A model may flag nobody, and a batch may hold no positives:
# whenever nothing is caught, return 0.0.
#
# You may use NumPy and all that has been taught so far, but not `.f1` or `f1_score`.
#
# For example, `f1_from_labels(y_true=[1, 1, 1, 0, 0, 0], y_pred=[1, 0, 0, 1, 0, 0])` is `0.4`.

# %% exercise="f1_from_labels"
def f1_from_labels(y_true: list[int], y_pred: list[int]) -> float:
    """Return F1, or 0.0 if no positive is caught. In both lists, 1 is positive."""
    return ...


check("f1_from_labels")

# %% [markdown]
# ## Real patients
#
# Back to the thyroid models, at a threshold of 0.5. By accuracy, both looked almost the same as
# flagging nobody. The last column is each model's F1, which is `counts.f1` in code.

# %%
t3 = samples.thyroid("T3")
tsh = samples.thyroid("TSH")
models = {
    "flag nobody": Counts.from_labels(t3.labels, [0] * len(t3.labels)),
    "flag everybody": Counts.from_labels(t3.labels, [1] * len(t3.labels)),
    "T3 model": Counts.from_labels(t3.labels, t3.scores >= 0.5),
    "TSH model": Counts.from_labels(tsh.labels, tsh.scores >= 0.5),
}
compare(models, "accuracy", "precision", "recall", "f1")

# %% [markdown]
# F1 shows a large difference between the two models: 0.588 against 0.013. Look at the baselines
# too. Flagging nobody always gets 0, so **the F1 to beat is that of flagging everybody**. Here it
# is 0.091, and the T3 model loses to it.
#
# Perhaps the T3 model only needs a better threshold. We try thresholds from 0 to 1, in steps of
# 0.01.
#
# > **Predict.** Which threshold gives the best *average* of precision and recall?

# %%
tried = {t: Counts.from_labels(t3.labels, t3.scores >= t) for t in [0.0, 0.05, 0.18, 0.55]}
results = compare(tried, "tp", "fp", "precision", "recall", "f1", title="The T3 model, by threshold")
predict("best_average", means.draw_by_threshold(t3.labels, t3.scores), results)

# %% [markdown] reveal="best_average" given="0.5"
# - [x] A threshold at or near 0
# - [ ] One near the prevalence, 5%
# - [ ] One where the two rates are about equal
# - [ ] One near the middle of the scale
#
# The average rewards both ways of cheating. It is highest at a threshold of 0, where everybody is
# flagged and recall is perfect. It is also high at a threshold just above 0.5. There the model
# flags only one patient, who is sick, so precision is perfect. F1 is highest at a threshold of
# 0.18, where both rates are near 0.4. So the T3 model's scores are useful after all. The usual
# threshold was too high for them.

# %% [markdown] prompt="f1_to_beat"
# ### Exercise 1.5: the F1 to beat (1 point)
#
# A paper reports an F1 of 0.55 on data in which 40% of the cases are positive. It gives no
# baseline. What F1 would flagging everybody get on the same data?

# %% exercise="f1_to_beat"
f1_to_beat = ...

check("f1_to_beat")

# %% [markdown] given="18/10"
# ## Common mistakes
#
# - **Reading F1 as the midpoint of precision and recall.** It is nearer to the smaller one.
# - **Reading F1 as a share of right answers.** It never counts the true negatives.
# - **Quoting F1 without P and R.** A model with high P and low R has many misses. A model with low
#   P and high R has many false alarms. The two can have the same F1.
# - **Calling an F1 good without its baseline.** Where positives are common, flagging everybody
#   gets a high F1.
#
# ## Summary
#
# | mean | formula | for 1 and 9 |
# |---|---|---|
# | arithmetic | (P + R) / 2 | 5 |
# | geometric | √(PR) | 3 |
# | harmonic, F1 | 2PR / (P + R) | 1.8 |
#
# F1 is high only when precision and recall both are, so work on the weaker one. In counts it is
# 2TP / (2TP + FP + FN).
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
# F1 gives precision and recall the same weight. A cancer clinic cares more about recall. Next: [2.
# F-beta: choosing what matters](02_fbeta_sensitivity.ipynb).

# %% [markdown]
# ## Optional: why use reciprocals?
#
# A speed is distance over time, and both halves of the bicycle trip have the same distance. So the
# two speeds are fractions with the same number on top. Precision and recall also have the same
# number on top, TP. Their reciprocals have TP underneath: 1/P is the number of flags for each
# catch, and 1/R the number of positives for each catch. Both are amounts for one catch, just as
# both bicycle times were hours for one kilometre. So we can average them in the same way.

# %% [markdown]
# ## Optional: how the library does it
#
# `f1_score` goes from the truth and the predictions to F1, as your `f1_from_labels` does.

# %%
f1 = f1_score(tsh.labels, tsh.scores >= 0.5)
round(f1, 3)

# %% [markdown]
# Here is the real code. It takes the same two steps as you did: count, and then use the formula.
# Both are under `if average == "binary"`. The lines after that, and the long list of options, are for
# chapter 6. `ratio` is division that does not crash on 0/0.

# %%
source(f1_score)

# %% [markdown]
# ## Further reading
#
# - Manning, Raghavan and Schütze (2008), *Introduction to Information Retrieval*, Cambridge
#   University Press, the section [Evaluation of unranked retrieval
#   sets](https://nlp.stanford.edu/IR-book/html/htmledition/evaluation-of-unranked-retrieval-sets-1.html).
#   Precision, recall and F1 in their first use, judging search engines.
# - Christen, Hand and Kirielle (2023), [A review of the F-measure: its history, properties,
#   criticism, and alternatives](https://doi.org/10.1145/3606367), *ACM Computing Surveys* 56(3).
#   Where F1 came from, and the reasons not to use it for everything.
