# %% [markdown] given="0.95"
# # 8. Calibration
#
# A surgeon will operate if the probability of a tumour is at least 90%. A model with a high AUC
# gives her patient a score of 0.95, so she operates. A year later, somebody checks the records. Of
# all the patients who scored about 0.95, only six in ten had a tumour.
#
# The surgeon read the score as a probability, and nobody had checked that it was one. By the end of
# this chapter you will be able to:
#
# - check whether a model's scores can be read as probabilities;
# - measure the quality of probabilities, with the Brier score and log loss;
# - work out a threshold directly from the costs;
# - say what class weights do to a model's scores.
#
# Allow about 80 minutes, in three sittings.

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

from labkit import brier_score_loss, calibration_curve, log_loss, roc_auc_score, samples
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.views import calibration, table

run = start("08", profile, seed, sample_size, pictures)

# %% [markdown]
# ## Three forecasters
#
# We begin with the weather, because a forecast of rain is a probability that we can check the next
# day. Our record has ten bright mornings and ten grey mornings. It rained after two of the bright
# mornings, and after eight of the grey ones.
#
# Each morning, three forecasters gave the probability of rain. Ann is careful, Bob is always very
# sure, and Cy never looks outside.
#
# | morning | it rained | Ann | Bob | Cy |
# |---|---|---|---|---|
# | bright | 2 of 10 | 20% | 1% | 50% |
# | grey | 8 of 10 | 80% | 99% | 50% |
#
# Here is the same record in code, with the bright mornings first. A rainy day is a positive, and a
# forecast is a score.

# %% label="forecasts"
rained = np.array([1] * 2 + [0] * 8 + [1] * 8 + [0] * 2)
ann = np.array([0.2] * 10 + [0.8] * 10)
bob = np.array([0.01] * 10 + [0.99] * 10)
cy = np.array([0.5] * 20)

# %% [markdown]
# To check a forecaster, collect all the days on which they gave the same forecast, and count how
# often it rained. On the days when Ann said 80%, it rained 8 times in 10, so her number was right.
# On the days when Bob said 99%, it also rained only 8 times in 10, so his number was too high.
#
# Scores are **calibrated** if they pass this check at every level. In other words, among the cases
# with a score of about $p$, the share that are positive is also about $p$. Ann is calibrated, and
# Bob is not. Cy is calibrated too, because he always says 50% and it rained on half of the days.
#
# > **Predict.** Who has the highest AUC?

# %%
aucs = [roc_auc_score(rained, said) for said in [ann, bob, cy]]
predict("best_auc", table({"": ["Ann", "Bob", "Cy"], "AUC": aucs}))

# %% [markdown] reveal="best_auc"
# - [ ] Ann alone
# - [ ] Bob alone
# - [x] Ann and Bob
# - [ ] Ann and Cy
#
# Ann and Bob both give every grey day a higher score than every bright day. AUC depends only on the
# order of the scores, so they have the same AUC.
#
# **Ranking and calibration are separate qualities.** Bob ranks the days well, but he is not
# calibrated. Cy is calibrated, but he does not rank the days at all.

# %% [markdown] given="0.5"
# ## The reliability diagram
#
# A model rarely gives exactly the same score twice. So we collect cases with *similar* scores into
# groups, which are called **bins**. For each bin we work out two numbers: the mean score, and the
# share of the cases that are positive. If the scores are calibrated, the two numbers are about
# equal.
#
# Here is the calculation for one bin, which holds Bob's forecasts above 0.5. `in_bin` is a *mask*:
# it holds `True` for those days, and `False` for the others. So `bob[in_bin]` keeps only those
# days.

# %%
in_bin = bob > 0.5
print(f"mean score {bob[in_bin].mean():.2f}")
print(f"share positive {rained[in_bin].mean():.2f}")

# %% [markdown]
# Now draw each bin as a point, with its mean score across and its share of positives up. The result
# is a **reliability diagram**, which is also called a *calibration curve*.

# %%
calibration.draw_reliability(rained, {"Ann": ann, "Bob": bob})

# %% [markdown]
# Calibrated scores lie on the diagonal, as Ann's do. Bob's two points show the two ways to be
# wrong:
#
# - **A point below the diagonal means that the scores are too high.** On grey days, it rained less
#   often than Bob said.
# - **A point above the diagonal means that the scores are too low.** On bright days, it rained more
#   often than Bob said.

# %% [markdown] prompt="reliability_by_hand"
# ### Exercise 8.1: two points of a reliability diagram (2 points)
#
# Put these ten cases into two bins: scores below 0.5, and scores above it.
#
# - The positives scored 0.2, 0.4, 0.6, 0.9 and 0.9.
# - The negatives scored 0.1, 0.1, 0.2, 0.2 and 0.8.
#
# Give each bin's point as `[mean score, share that are positive]`. Then say whether the scores in
# the low bin are `"too high"` or `"too low"`.

# %% exercise="reliability_by_hand"
reliability_by_hand = {
    "low_bin": ...,
    "high_bin": ...,
    "low_scores_are": ...,  # in quotes
}

check("reliability_by_hand")

# %% [markdown] given="0.5"
# ## Real patients
#
# In chapter 0, the T3 model flagged almost nobody at a threshold of 0.5. Perhaps its scores are too
# low. To find out, we sort the patients by score and split them into ten bins, with about the same
# number of patients in each.
#
# > **Predict.** The bin with the highest scores has a mean score of only 21%. What share of the
# > patients in that bin are sick?

# %%
t3 = samples.thyroid("T3")
predict("riskiest_tenth", calibration.draw_reliability(t3.labels, {"T3 model": t3.scores}))

# %% [markdown] reveal="riskiest_tenth" within="0.05"
# Answer: 24%
#
# That share is close to the mean score in the highest bin, so on average these scores are about
# right. They are small numbers because the disease is rare. Even a patient with a bad T3 result is
# usually healthy. So the main fault in chapter 0 was the threshold, which was higher than almost
# every score.
#
# The scores are not exact, though. In the next bin down, the model says 8%, and only 4% of the
# patients are sick.

# %% [markdown] given="0.1 0.2"
# Why do we need bins at all? It would be quicker to compare the mean of *all* the scores with the
# prevalence. Let us try that on the TSH model, and then look at one bin: the patients whose scores
# are between 0.1 and 0.2.

# %%
tsh = samples.thyroid("TSH")
in_range = (tsh.scores >= 0.1) & (tsh.scores < 0.2)

# %%
mean_scores = [tsh.scores.mean(), tsh.scores[in_range].mean()]
shares_sick = [tsh.labels.mean(), tsh.labels[in_range].mean()]
table({"": ["everybody", "one bin"], "mean score": mean_scores, "share sick": shares_sick})

# %% [markdown]
# Over all the patients, the mean score matches the share who are sick. But the 44 patients in this
# bin are sick about three times as often as their scores say. Other patients have scores that are
# too high, and the two errors cancel in the overall mean.
#
# So **scores can be right on average and still be badly calibrated**. You have to check each bin.
#
# ## The Brier score
#
# A diagram shows where the scores are wrong, but to compare models we also want one number. A
# **loss** gives each forecast a penalty for its error, and then takes the mean of the penalties. A
# lower loss is better.
#
# The simplest loss is the **Brier score**. Write $p$ for the forecast, and $y$ for the truth, which
# is 1 or 0.
#
# $$\text{Brier} = \text{mean of } (p - y)^2$$
#
# In words: find the gap between each forecast and what happened, square it, and take the mean. Here
# are Ann's 20 days.

# %% [markdown] cites="forecasts" given="0.2*0.2 0.8*0.8"
# | Ann said | it rained | days | gap | squared |
# |---|---|---|---|---|
# | 0.2 | no | 8 | 0.2 | 0.04 |
# | 0.2 | yes | 2 | 0.8 | 0.64 |
# | 0.8 | yes | 8 | 0.2 | 0.04 |
# | 0.8 | no | 2 | 0.8 | 0.64 |
#
# She gets the small penalty on 16 days and the large penalty on 4 days. So her Brier score is (16 ×
# 0.04 + 4 × 0.64)/20 = 0.160. The function `brier_score_loss` gives the same result.

# %%
round(brier_score_loss(rained, ann), 3)


# %% [markdown] prompt="my_brier"
# ### Exercise 8.2: the Brier score (2 points)
#
# `y_true` holds 1 for a positive and 0 for a negative, and `y_prob` each case's probability of
# being positive. There is at least one case.
#
# You may use NumPy and all that has been taught so far, but not `brier_score_loss`.
#
# For example, `my_brier(y_true=[1, 0, 0, 1], y_prob=[0.5, 0.5, 0.0, 0.0])` is `0.375`.

# %% exercise="my_brier"
def my_brier(y_true: list[int], y_prob: list[float]) -> float:
    """Return the Brier score of these probabilities."""
    return ...


check("my_brier")

# %% [markdown]
# > **End of sitting 1.** You can check whether scores are calibrated, and work out a Brier score.
# > When you come back, go on from here. In a notebook, save your work now, and run the chapter
# > again when you come back.

# %% [markdown]
# ## Log loss
#
# The other common loss is **log loss**, which is also called *cross-entropy*. It starts from the
# probability that the forecast gave to what really happened. Call that probability $q$. If the case
# is positive, $q$ is the forecast $p$. If the case is negative, $q$ is $1 - p$.
#
# $$\text{log loss} = \text{mean of } -\ln(q)$$
#
# In words: take the natural logarithm of each $q$, change its sign, and take the mean. In Python,
# the natural logarithm is `np.log` or `math.log`. You do not need to know more about logarithms
# than this table shows. It gives the penalty for one case, under each of the two losses.

# %%
q = np.array([0.99, 0.8, 0.5, 0.2, 0.01, 0.001])
table({"q": q, "Brier": (1 - q) ** 2, "log loss": -np.log(q)})

# %% [markdown]
# Both penalties are near 0 when the forecast gave a high probability to what happened. They differ
# when the forecast was very sure and wrong, as in the last rows. The Brier penalty never goes above
# 1, but the log loss penalty grows without limit.
#
# Ann gave a probability of 0.8 to what happened on 16 days: the 8 grey days with rain, and the 8
# bright days without rain. On the other 4 days, she gave 0.2 to what happened. We work out her log
# loss by hand, and then with the function `log_loss`.

# %%
by_hand = (16 * -np.log(0.8) + 4 * -np.log(0.2)) / 20
print(f"{by_hand:.3f} and {log_loss(rained, ann):.3f}")


# %% [markdown]
# Like any metric, a loss needs a baseline. For both losses, the baseline gives every case the same
# score, which is the prevalence. That is what Cy does. A model's probabilities are useful only if
# their loss is *lower* than the baseline's.

# %% [markdown] prompt="my_log_loss"
# ### Exercise 8.3: log loss (2 points)
#
# The arguments are as for the Brier score. Get the logarithm with `from math import log`. Each
# penalty uses the probability that the model gave to the true label. `log(0)` is not defined. So
# if that probability is below `1e-9` (a billionth), use `1e-9` instead. This lowest allowed value
# is called a *floor*.
#
# You may use NumPy and all that has been taught so far, but not `log_loss`.
#
# For example, `my_log_loss(y_true=[1, 0], y_prob=[0.8, 0.4])` is about `0.366985`.

# %% exercise="my_log_loss"
def my_log_loss(y_true: list[int], y_prob: list[float]) -> float:
    """Return the log loss. Use 1e-9 in place of any smaller probability."""
    return ...


check("my_log_loss")

# %% [markdown]
# ## A threshold without tuning
#
# In chapter 5, we searched for the cheapest threshold by trying every score. If the scores are
# calibrated, we can work that threshold out from the costs alone.
#
# Suppose that a false alarm costs 1 and a miss costs 9. Take 100 cases that all have the same
# calibrated score, and compare the cost of flagging them all with the cost of clearing them all.
#
# | score | positives | cost to flag | cost to clear |
# |---|---|---|---|
# | 5% | 5 | 95 × 1 = 95 | 5 × 9 = 45 |
# | 10% | 10 | 90 × 1 = 90 | 10 × 9 = 90 |
# | 20% | 20 | 80 × 1 = 80 | 20 × 9 = 180 |
#
# Below a score of 10%, clearing is cheaper. Above it, flagging is cheaper, even though most of the
# flagged cases are negative. So the cheapest threshold is the score at which the two costs are
# equal.
#
# The same reasoning works for any costs. Write $c_{FP}$ for the cost of a false alarm, and $c_{FN}$
# for the cost of a miss. Take a case that is positive with probability $p$. If we flag it, we are
# wrong with probability $1 - p$, so the average cost is $(1 - p) \times c_{FP}$. If we clear it, we
# are wrong with probability $p$, so the average cost is $p \times c_{FN}$. We flag a case if the
# cost of clearing it is at least the cost of flagging it. In symbols, that is
# $p \times c_{FN} \ge (1 - p) \times c_{FP}$. Add $p \times c_{FP}$ to both sides. That gives
# $p \times (c_{FP} + c_{FN}) \ge c_{FP}$. Now divide both sides by $c_{FP} + c_{FN}$:
#
# $$p \ge \frac{c_{FP}}{c_{FP} + c_{FN}}$$
#
# In words: **the threshold is the cost of a false alarm, divided by the sum of the two costs**. In
# our example it is 1/(1 + 9) = 0.1. If the two errors cost the same, it is 1/(1 + 1) = 0.5, which
# is where the usual threshold comes from.
#
# The formula needs scores that are calibrated **in the place where you use them**. A model learns
# the prevalence of its training set. If you move it to a place where positives are rarer, its
# scores will be too high there.

# %% [markdown] prompt="break_even_thresholds"
# ### Exercise 8.4: thresholds without tuning (2 points)
#
# Both of these models are calibrated. Give the cheapest threshold for each.
#
# - `"engine"` flags engines that may fail. A needless inspection costs £300, and a missed failure
#   £1,200.
# - `"spam"` flags mail for deletion. Losing one real email is as bad as letting 15 spam emails
#   through. Four emails in ten are spam.

# %% exercise="break_even_thresholds"
break_even_thresholds = {
    "engine": ...,
    "spam": ...,
}

check("break_even_thresholds")

# %% [markdown] given="0.8"
# ## When the scores are not calibrated
#
# Next we spoil a calibrated model on purpose, to see what happens to the formula. We cannot simply
# multiply the scores, because they could go above 1. So we change their odds instead.
#
# The **odds** of an event are the probability that it happens, divided by the probability that it
# does not happen.
#
# $$\text{odds} = \frac{p}{1 - p}$$
#
# To turn odds back into a probability, divide them by one plus the odds. For example, a probability
# of 0.8 has odds of 0.8/(1 − 0.8) = 4, and going back gives 4/(1 + 4) = 0.8. Here we multiply the
# odds of three scores by 5.

# %%
before = np.array([0.1, 0.5, 0.8])
odds = before / (1 - before)
new_odds = 5 * odds
table({"score": before, "odds": odds, "odds × 5": new_odds, "new score": new_odds / (1 + new_odds)})

# %% [markdown]
# Every score has gone up, but each is still below 1 and their order is the same. The explorer below
# compares two thresholds: the one from the formula, and the one that is really cheapest. It lets
# you change a calibrated model's scores in two ways:
#
# - The *factor* multiplies the odds, as we just did. A factor above 1 makes all the scores too
#   high.
# - The *boldness* raises the odds to a power. For example, a boldness of 2 squares them, so odds of
#   4 become 16, and odds of 1/4 become 1/16. So a boldness above 1 pushes high scores towards 1,
#   and low scores towards 0. The model is then *overconfident*, like Bob.
#
# At the start, the factor is 5, and a miss costs as much as four false alarms.
#
# **Try** sliding the factor from 5 back to 1. Then move the boldness to each end of its slider.
#
# **Notice** that the AUC and the lowest cost never change, because the order of the cases stays the
# same. When the factor and the boldness are both 1, the formula gives about the cheapest threshold.
# At other settings the two thresholds can be far apart, and then following the formula costs more.

# %%
calibration.explore_bending(odds_factor=5, boldness=1.0, cost_fn=4)

# %% [markdown]
# > **End of sitting 2.** You can work out log loss, and get a threshold from the costs. When you
# > come back, go on from here. In a notebook, save your work now, and run the chapter again when
# > you come back.

# %% [markdown]
# ## Should a rare class have more weight?
#
# Training a logistic regression means finding the model with the lowest log loss on the training
# set. That loss is the mean of one penalty for each case. If positives are rare, only a few of the
# penalties come from positives. So the positives may have little effect on training. A common piece
# of advice is to use **class weights**, which count each positive several times.
#
# The setting `class_weight="balanced"` gives the two classes the same total weight. The thyroid
# data has about 20 healthy patients for each sick one, so each sick patient counts about 20 times.
# We train the T3 model again with those weights, and call the original model *plain*.
#
# > **Predict.** Which T3 model has a better Brier score than the baseline: the plain model, or the
# > weighted model?

# %% label="t3_losses"
weighted = samples.out_of_fold_scores(t3.features, t3.labels, class_weight="balanced")
baseline = [t3.labels.mean()] * len(t3.labels)
models = {"baseline": baseline, "plain": t3.scores, "weighted": weighted}
predict("reweighted", calibration.compare_probabilities(t3.labels, models))

# %% [markdown] reveal="reweighted"
# - [x] Plain alone
# - [ ] Weighted alone
# - [ ] Both of them
# - [ ] Neither
#
# The weighted model is much worse than the baseline on both losses. Its mean score is 0.386, but
# the share of the patients who are sick is only 0.048. With these weights, the model was trained as
# if half of all patients were sick, so its scores are far too high.
#
# The AUC hardly changed, so the weighted model ranks the patients about as well as the plain one.

# %% [markdown] given="0.5"
# People usually add class weights to get better *decisions*, so let us compare F1 too. The next
# table gives each model's F1 at a threshold of 0.5. It also gives the F1 at a threshold that is
# tuned out of fold, as in chapter 5. The last column shows that tuned threshold.

# %%
calibration.compare_f1(t3.labels, models)


# %% [markdown] given="0.5"
# At 0.5, the weighted model has a much higher F1 than the plain model, so weighting looks like a
# success. But when each model has its own tuned threshold, the weighted model's advantage
# disappears.
#
# Weighting raised the scores, so more patients passed the threshold of 0.5. **Raising every score
# has the same effect as lowering the threshold.** You can get that effect from the plain model,
# without training it again.
#
# Take a group with 1 sick and 20 healthy patients, so that its odds are 1/20. If the sick patient
# counts 20 times, the odds become 20/20. So in theory, counting each positive 20 times multiplies
# the odds of every score by 20. That is the same kind of change as the explorer's factor, so you
# can undo it.

# %% [markdown] prompt="undo_weighting"
# ### Exercise 8.5: undo a class weight (2 points)
#
# In theory, training with each positive counted `weight` times multiplies a model's odds by
# `weight`. Undo that: turn the score into odds, correct them, and turn them back into a
# probability. A score may be exactly 0 or 1, and then it stays as it is.
#
# You may use NumPy and all that has been taught so far.
#
# For example, `undo_weighting(score=0.75, weight=12)` is `0.2`.

# %% exercise="undo_weighting"
def undo_weighting(score: float, weight: float) -> float:
    """Return the probability whose odds are `weight` times smaller than the score's."""
    return ...


check("undo_weighting")

# %% [markdown]
# ## Calibrating a model
#
# Usually you do not know by what factor the odds are wrong. **Platt scaling** learns the correction
# from cases whose labels are known. It trains a second, very small model, which learns just two
# numbers. One number multiplies the odds, like the explorer's factor. The other raises the odds to
# a power, like its boldness. Training chooses the two numbers that give the lowest log loss. (In
# code, this small model is a logistic regression. To make its only feature, turn the first model's
# score into odds, and take the logarithm.)
#
# Platt scaling is a kind of training, so it can overfit, and we must not judge it on the cases that
# it learnt from. The function `platt_scale` therefore works out of fold. Here it corrects the
# weighted model.

# %%
repaired = samples.platt_scale(t3.labels, weighted)
calibration.draw_reliability(t3.labels, {"weighted": weighted, "after Platt": repaired})

# %%
calibration.compare_probabilities(t3.labels, {"baseline": baseline, "after Platt": repaired})

# %% [markdown]
# After Platt scaling, the bins lie much nearer to the diagonal, and the mean score equals the
# prevalence. Both losses are lower than the baseline's.
#
# A new factor or boldness does not change the order of the scores. Each fold gets a slightly
# different correction, so the AUC can move, but only a little. Platt scaling can make scores better
# calibrated, but it cannot make a model better at ranking.
#
# Platt scaling can correct only a wrong factor and a wrong boldness, so **always draw the diagram
# again afterwards**. For example, it does not repair the TSH model. Patients with a corrected score
# between 10% and 20% are still sick about three times as often as their scores say.
#
# ## Common mistakes
#
# - **Reading any score from 0 to 1 as a probability.** Draw the reliability diagram first.
# - **Being impressed by a small Brier score.** When positives are rare, the baseline's Brier score
#   is small too, so compare the two.
# - **Comparing a weighted model and a plain model at the same threshold.** Tune a threshold for
#   each.
# - **Trusting a bin that holds only a dozen cases.** Its share of positives depends heavily on
#   luck. This is *sampling error*, and chapter 9 shows how to measure it.
#
# ## Summary
#
# | question | what answers it |
# |---|---|
# | Are the cases in the right order? | AUC |
# | Can I read the scores as probabilities? | the reliability diagram |
# | Which model gives better probabilities? | the Brier score, or log loss |
# | How can I correct the scores? | Platt scaling, out of fold, and then check the diagram again |
#
# Train the model to give calibrated probabilities, and then choose the threshold from the costs. If
# the scores are calibrated, the formula gives that threshold. If they are not, tune it as in
# chapter 5.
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

# %% [markdown] cites="t3_losses"
# The weighted model's AUC was 0.770, and the plain model's was 0.765. Is that a real difference, or
# only luck in which patients we tested? Next: [9. How sure are you?](09_uncertainty.ipynb)

# %% [markdown]
# ## Optional: which loss should you use?
#
# The two losses do not always agree about which forecaster is better. Let us go back to Ann, Bob
# and Cy.
#
# > **Predict.** Bob knows something about the weather, and Cy knows nothing. On which of the two
# > losses does Bob beat Cy?

# %%
losses = calibration.compare_probabilities(rained, {"Ann": ann, "Bob": bob, "Cy": cy})
predict("bob_or_cy", losses, calibration.draw_losses(chance=0.8))

# %% [markdown] reveal="bob_or_cy" cites="forecasts"
# - [ ] On both of them
# - [x] On Brier alone
# - [ ] On log loss alone
# - [ ] On neither
#
# Bob beats Cy on the Brier score, but he is much worse on log loss. On four days he gave a
# probability of only 0.01 to what happened, and log loss has a very large penalty for that.
#
# Choose log loss if a confident mistake is what you fear most. Choose the Brier score if some
# labels may be wrong. A wrong label can make a good forecast look like a confident mistake, and the
# Brier penalty for that is at most 1.
#
# The second plot is for many days on which the true probability of rain is 0.8. For each forecast
# that you could give, it shows your mean penalty over those days.

# %% [markdown] given="0.8"
# Both losses reward honest forecasts. If the true probability is 0.8, then the forecast with the
# lowest mean loss is also 0.8. A forecaster gains nothing by sounding more sure or less sure. A
# loss with this property is called a **proper scoring rule**.
#
# Neither loss measures calibration alone. Ann and Cy are both calibrated, but Ann has the lower
# losses, because she also separates the rainy days from the dry ones.

# %% [markdown]
# ## Optional: the formula against tuning
#
# How well does the formula's threshold do, compared with a tuned threshold? We test it on a
# simulated model whose scores are the true probabilities, so we know that it is calibrated.
#
# The function `calibration_curve` gives the points of a reliability diagram. Here it uses five bins
# of equal width. The table below gives each bin's mean score, and its share of positives. They
# differ only because of sampling error.

# %%
truth, probabilities = samples.simulate(run.sample_size, prevalence=0.3, seed=run.seed)
share_positive, mean_score = calibration_curve(truth, probabilities, n_bins=5)
table({"mean score": mean_score, "share positive": share_positive})

# %% [markdown] given="0.5*0.5"
# Now we spoil the scores in two ways. Squaring makes them too low: for example, 0.5 becomes 0.25.
# Taking the square root makes them too high. The figure uses ten bins, each with the same number of
# cases.

# %%
versions = {"as given": probabilities, "squared": probabilities**2, "square root": probabilities**0.5}
calibration.draw_reliability(truth, versions)

# %% [markdown]
# Neither change alters the order of the cases, so all three versions have the same ROC curve and
# the same PR curve. The table gives the cost of each version at the formula's threshold, and at a
# threshold that is tuned out of fold.

# %%
calibration.compare_costs(truth, versions, cost_fp=1, cost_fn=9)

# %% [markdown]
# Tuning gives the same cost for all three versions, because it uses only the order of the scores.
# The formula needs no labels, but it is right only for the calibrated version.
#
# With thousands of cases, the pattern is clear. If the scores are calibrated, the formula's
# threshold costs about the same as the tuned one. If they are spoilt, the formula's threshold costs
# more. With only a few hundred cases, one extra miss makes a visible difference. Any of these
# thresholds can then have the lowest cost, just because of sampling error.
#
# The formula also makes three assumptions about the costs:
#
# - Every false alarm costs the same.
# - Every miss costs the same.
# - A correct decision costs nothing.
#
# Some people use the two costs as class weights. Never use the formula on a model that was trained
# in that way. The weights have already moved the scores because of the costs, so the formula would
# count the costs a second time.

# %% [markdown]
# ## Optional: focal loss, and a second model
#
# **Focal loss** is another way of training that is often suggested for a rare class. It gives less
# weight to the cases that the model already gets right, so that training concentrates on the hard
# cases.
#
# To do that, it multiplies each case's log loss by $(1 - q)^{\gamma}$. As before, $q$ is the
# probability given to what happened, so this multiplier is near 0 for an easy case. The power
# $\gamma$ (gamma) is usually 2. Here are all three ways of training the T3 model.

# %%
models["focal"] = samples.out_of_fold_scores(t3.features, t3.labels, focal_gamma=2)
calibration.compare_probabilities(t3.labels, models, title="T3")

# %%
calibration.compare_f1(t3.labels, models, title="T3")

# %% [markdown] given="0.5"
# With focal loss, a model gains little from being very sure, so its scores move towards 0.5. The
# focal model is worse than the baseline on both losses, and its tuned F1 is almost the same as the
# plain model's.
#
# Platt scaling can correct the focal model too. The next table shows how much each correction
# saves, when we use the formula's threshold.

# %%
models["weighted + Platt"] = repaired
models["focal + Platt"] = samples.platt_scale(t3.labels, models["focal"])
calibration.compare_costs(t3.labels, models, cost_fp=1, cost_fn=9)

# %% [markdown]
# At the formula's threshold, the weighted and focal models each cost about twice as much as the
# baseline, which flags nobody. After Platt scaling, both cost about the same as the plain model. A
# tuned threshold is still cheaper than the formula's threshold, by a tenth at most. The reason is
# that real scores are only roughly calibrated.
#
# One model is not much evidence, so we repeat the comparison with the TSH model.

# %%
rivals = {"plain": tsh.scores}
rivals["weighted"] = samples.out_of_fold_scores(tsh.features, tsh.labels, class_weight="balanced")
rivals["focal"] = samples.out_of_fold_scores(tsh.features, tsh.labels, focal_gamma=2)
calibration.compare_probabilities(tsh.labels, rivals, title="TSH")

# %%
calibration.compare_f1(tsh.labels, rivals, title="TSH")

# %% [markdown]
# With class weights, the Brier score and the log loss are about twice as large as the plain
# model's. The same is true with focal loss. This time the weighted model is a little ahead on tuned
# F1, although it was behind for T3. With only 151 positives, such a small lead can be sampling
# error.
#
# So on these patients, **reweighting made the probabilities much worse, and gave no consistent gain
# in tuned F1**. Other kinds of model may behave differently, and focal loss was designed for deep
# neural networks. Measure the effect on your own model, and always compare it with a plain model
# that has a tuned threshold.

# %% [markdown]
# ## Further reading
#
# - Van Calster, McLernon, van Smeden, Wynants and Steyerberg (2019), [Calibration: the Achilles
#   heel of predictive analytics](https://doi.org/10.1186/s12916-019-1466-7), *BMC Medicine* 17: why
#   wrong probabilities mislead doctors, and how to check for them.
# - van den Goorbergh, van Smeden, Timmerman and Van Calster (2022), [The harm of class imbalance
#   corrections for risk prediction models](https://doi.org/10.1093/jamia/ocac093), *Journal of the
#   American Medical Informatics Association* 29: a larger experiment like ours, which balances the
#   classes by adding or dropping rows.
# - Niculescu-Mizil and Caruana (2005), [Predicting good probabilities with supervised
#   learning](https://doi.org/10.1145/1102351.1102430), *International Conference on Machine
#   Learning*: how different kinds of model distort their scores, and two ways to correct them.
