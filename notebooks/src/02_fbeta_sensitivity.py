# %% [markdown]
# # 2. F-beta: choosing what matters
#
# A clinic must choose between two disease detectors. They have exactly the same F1, so it buys the
# cheaper. Of every 100 sick patients, that detector misses 38, who go home with no treatment. The
# other would have missed only 13, though it raises more false alarms.
#
# F1 was not wrong. It gave precision and recall the same weight, and nobody asked the clinic which
# matters more. By the end of this chapter you will be able to:
#
# - give more weight to precision or to recall, and choose the weight for a task;
# - find the weight at which one model becomes better than another;
# - train a detector, judge it fairly, and move its threshold to suit what matters.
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
import numpy as np  # noqa: F401

from labkit import Counts, fbeta_score, samples
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.metrics import rates
from labkit.views import compare, tradeoffs

run = start("02", profile, seed, sample_size, pictures)

# %% [markdown] given="0.5"
# ## F1 with a weight
#
# **F-beta** is like F1, but it lets you give one rate more weight. You choose the weight with a
# number, $\beta$ (beta). Set it to 1 and you have F1 again. Set it to 2 or 0.5, and the result is
# called F2 or F0.5.
#
# $$F_\beta = \frac{(1 + \beta^2) P R}{\beta^2 P + R}$$
#
# In words: this is F1's formula, with two changes. In the bottom of the fraction, P is multiplied
# by beta squared. In the top, the 2 becomes 1 plus beta squared, which makes sure that a perfect
# model still gets 1.
#
# Beta multiplies P, so you might expect F2 to favour precision. Test that idea on the clinic's two
# detectors. The *eager* one has the higher recall, and the *cautious* one has the higher precision.

# %% label="mirrors"
eager = (0.62, 0.87)  # precision, recall
cautious = (0.87, 0.62)
tradeoffs.compare_betas({"eager": eager, "cautious": cautious}, betas=[1, 2])

# %% [markdown]
# It is the other way round: **a beta above 1 favours recall**, and a beta below 1 favours precision.
# For the eager detector, by hand:
#
# $$F_2 = \frac{5 \times 0.62 \times 0.87}{4 \times 0.62 + 0.87} \approx 0.805$$

# %% [markdown]
# ## How much does a miss weigh?
#
# F2 is the usual choice when recall matters twice as much as precision. Take a model with TP 40, FP
# 90 and FN 10.
#
# > **Predict.** Keep TP at 40 and add one miss. How many extra false alarms would lower F2 by just as
# > much?

# %%
changes = {"before": Counts(tp=40, fp=90, fn=10, tn=860)}  # F-beta ignores TN
changes["FN + 1"] = Counts(tp=40, fp=90, fn=11, tn=860)
for extra in range(1, 7):
    changes[f"FP + {extra}"] = Counts(tp=40, fp=90 + extra, fn=10, tn=860)
predict("one_miss", tradeoffs.compare_betas(changes, betas=[1, 2], digits=4))

# %% [markdown] reveal="one_miss" within="0.5"
# Answer: 4
#
# It takes four, not two: the rows FN + 1 and FP + 4 have the same F2. For F1 it takes just one.

# %% [markdown] cites="mirrors"
# ## A beta below 1
#
# Back to the eager detector, with P 0.62, R 0.87, F1 0.724 and F2 0.805.
#
# > **Predict.** Without working it out, where does its F0.5 lie?

# %%
results = tradeoffs.compare_betas({"eager": eager}, betas=[0.5, 1, 2], digits=4)
predict("tutorial", results, tradeoffs.draw_by_beta({"eager": eager}))


# %% [markdown] reveal="tutorial"
# - [ ] Below P
# - [x] Between P and F1
# - [ ] Between F1 and F2
# - [ ] Above F2
#
# F0.5 gives more weight to precision, which is this detector's weaker rate. So F0.5, at 0.6578, is
# below F1.
#
# The curve shows F-beta for every beta. As beta shrinks to 0, F-beta becomes precision. As beta
# grows without limit, it becomes recall. In between, it moves steadily from one rate to the other.

# %% [markdown] prompt="my_fbeta"
# ### Exercise 2.1: F-beta from precision and recall (2 points)
#
# Beta is always above 0. Either rate may be exactly 0, or both: return 0.0 then. Python writes
# beta squared as `beta**2`.
#
# You may use NumPy and all that has been taught so far, but not `.fbeta` or `fbeta_score`.
#
# For example, `my_fbeta(precision=0.5, recall=0.75, beta=0.5)` is about `0.535714`.

# %% exercise="my_fbeta"
def my_fbeta(precision: float, recall: float, beta: float) -> float:
    """Return F-beta, or 0.0 if either rate is 0."""
    return ...


check("my_fbeta")

# %% [markdown]
# ## F-beta from the counts
#
# F-beta is a harmonic mean, like F1, but it gives recall $\beta^2$ times as much weight as
# precision. So in F2, recall has 4 times the weight of precision. People still say that recall
# "matters twice as much", because beta is 2. We can also write F-beta with counts in place of
# rates. (An optional section at the end explains the word "twice", and shows the algebra.) In the
# bottom of the next fraction, FN is multiplied by $\beta^2$, and FP is not. So the weight on a miss
# is beta *squared*.
#
# $$F_\beta = \frac{(1 + \beta^2) TP}{(1 + \beta^2) TP + \beta^2 FN + FP}$$
#
# For the model with TP 40, FP 90 and FN 10:
#
# $$F_2 = \frac{5TP}{5TP + 4FN + FP}$$
#
# $$= \frac{200}{200 + 40 + 90} \approx 0.606$$
#
# The 4 in this formula does not mean that a miss *costs* as much as four false alarms. Suppose that
# a miss did cost £4 and a false alarm £1. This model's 10 misses and 90 false alarms would cost 4 ×
# 10 + 90 = 130 pounds. A rival, on the same 50 sick patients, catches 30, with 20 misses and 40
# false alarms. The rival is cheaper, at 4 × 20 + 40 = 120 pounds. But its F2 is *worse*:
# 150 / (150 + 80 + 40) = 0.556.
#
# So F2 and the cost disagree. For F2, one miss equals four false alarms only if TP does not change.
# Here TP does change. There are always 50 sick patients, so each of the rival's extra misses also
# means one fewer TP. That lowers its F2 further. If you know what your errors cost, use the costs
# themselves, as chapter 5 does.

# %% [markdown] prompt="fbeta_by_hand"
# ### Exercise 2.2: F2 and F0.5 from counts (2 points)
#
# A model has TP 30, FP 10 and FN 30. Decide first which of its F2 and its F0.5 must be the
# higher. Then work out both.

# %% exercise="fbeta_by_hand"
fbeta_by_hand = {
    "f2": ...,
    "f0.5": ...,
}

check("fbeta_by_hand")

# %% [markdown] given="0.3 0.5"
# ## Choosing beta
#
# No data set can tell you beta. Ask what happens to a flagged case, put both errors into plain
# words, and decide which you fear more.
#
# | task | a false alarm | a miss | beta |
# |---|---|---|---|
# | deleting spam | a real email is lost forever | you delete some spam by hand | 0.5, or 0.3 |
# | finding letters in the post | a bill is filed as a letter | a letter is filed as a bill | 1 |
# | cancer screening | a fright and a second test | a tumour grows | 2, or 4 |
#
# The usual choices are 0.5, 1 and 2. Use 0.3 or 4 when one error is far worse than the other.
# Choose beta before you see the results. If you choose later, there is a risk that you pick the
# beta that makes the results look best.
#
# A website checks 10,000 adverts, of which 100 are scams. Its model removes 60 scams and 90 honest
# adverts. Each time that it removes an honest advert, the website loses a paying customer. A missed
# scam is soon reported by readers. Which metric should the website use?

# %%
adverts = Counts(tp=60, fp=90, fn=40, tn=9810)
print("accuracy", adverts.accuracy)
tradeoffs.compare_betas({"adverts": adverts})

# %% [markdown]
# False alarms hurt most, so the website should use F0.5. Its value is only 0.429, against an F1 of
# 0.480 and an accuracy of 0.987. The other metrics look better, but they give less weight to the
# error that the website fears.

# %% [markdown] prompt="beta_by_task"
# ### Exercise 2.3: choose beta for the task (2 points)
#
# Give each task a beta of 0.5, 1 or 2.
#
# - `baggage`: a scanner flags bags that may hold a weapon. A flagged bag is opened by hand.
# - `approve_loans`: a model flags applicants who will repay, and they get a loan. One bad loan
#   cancels the profit on several good ones.
# - `refuse_loans`: at the same bank, a model flags applicants who will *not* repay, and they are
#   refused.
# - `tag_photos`: an app flags holiday photos for an album. A wrong photo and a missing one are
#   equally annoying.

# %% exercise="beta_by_task"
beta_by_task = {
    "baggage": ...,
    "approve_loans": ...,
    "refuse_loans": ...,
    "tag_photos": ...,
}

check("beta_by_task")

# %% [markdown]
# > **End of sitting 1.** You can work out F-beta, and choose beta for a task. When you come back,
# > go on from here. In a notebook, save your work now, and run the chapter again when you come
# > back.

# %% [markdown]
# ## When the winner changes
#
# In chapter 1, model B beat model A on F1. Here are A and B again, with a new model, C. The plot
# shows their F-beta at every beta.

# %%
rivals = {"A": (0.90, 0.50), "B": (0.70, 0.75)}
three = {"A": (0.90, 0.50), "B": (0.70, 0.75), "C": (0.45, 0.95)}
tradeoffs.draw_by_beta(three)

# %% [markdown] given="0.60 (10/21)**0.5"
# Each model is the best for some range of beta. To find where two models' curves cross, work out
# 1/P and 1/R for each of the two models. Find the gap between the two models' values of 1/P, and
# the gap between their values of 1/R. Divide the first gap by the second. The result is beta
# squared. For A and B, with the larger number first in each gap:
#
# $$\beta^2 = \frac{1/0.70 - 1/0.90}{1/0.50 - 1/0.75} \approx 0.476$$
#
# Take the square root, and they cross at a beta of 0.690. So you do not need to know your beta
# exactly. You only need to know whether it is below or above that crossing. In the plot, C passes B
# at a beta of 1.68. Between these two crossings, B is the best of the three.
#
# In the explorer, C is called *yours*, and you can change it. **Try** sliding beta from end to end,
# and watch the order of the models change. Then give your model a precision of 0.60 and a recall of
# 0.70, and look for a beta at which it beats B.
#
# **Notice** that there is none. Two curves cross only if each model leads on one of the rates. A
# model that is behind on both is behind at every beta.

# %%
tradeoffs.explore_ranking(rivals, beta=1, precision=0.45, recall=0.95)

# %% [markdown] prompt="break_even_beta"
# ### Exercise 2.4: where two models cross (1 point)
#
# One model has precision 0.80 and recall 0.40. Another has precision 0.25 and recall 0.80. At
# what beta do they have the same F-beta?

# %% exercise="break_even_beta"
break_even_beta = ...

check("break_even_beta")

# %% [markdown]
# ## Train a real detector
#
# Now make the thyroid scores yourself. Each patient has 14 **features**, the facts that a model may
# look at: age, sex, medical history and the TSH test. **Logistic regression** multiplies each
# feature by a weight, adds up the results, and converts the sum into a score from 0 to 1. We
# **train** the model on patients whose diagnosis is known, who are called the **training set**.
# Training finds the weights that fit those patients best.
#
# A model can learn patterns that are in its training set only by luck. That is **overfitting**: the
# model does better on those cases than it will on new ones. So we judge it on cases that we held
# back, the **validation set**.

# %%
tsh = samples.thyroid("TSH")
model = samples.fit_logistic(tsh.features[:2500], tsh.labels[:2500])  # train on the first 2,500
new_scores = model.predict_proba(tsh.features[2500:])  # score the other 663
Counts.from_labels(tsh.labels[2500:], new_scores >= 0.5)

# %% [markdown]
# That test is fair, but the validation set has only 14 + 22 = 36 sick patients (TP + FN).
# **Cross-validation** lets us test on every patient. Shuffle the patients and split them into five
# equal parts, called **folds**. Score each fold with a model that was trained on the other four
# folds. Every patient then has an **out-of-fold** score, from a model that never saw them. The
# earlier thyroid scores were made this way.

# %%
scores = samples.out_of_fold_scores(tsh.features, tsh.labels, n_folds=5)
f2 = fbeta_score(tsh.labels, scores >= 0.5, beta=2)
round(f2, 3)

# %% [markdown]
# We judge by F2, because a missed diagnosis is worse than a second blood test. Beta played no part
# in training, but we can choose the threshold to suit it.
#
# > **Predict.** F0.5, F1 and F2 each have a best threshold. Where do the three lie?

# %%
tried = {t: Counts.from_labels(tsh.labels, scores >= t) for t in [0.92, 0.76, 0.5, 0.24, 0.08]}
tried["flag everybody"] = Counts.from_labels(tsh.labels, scores >= 0)
results = tradeoffs.compare_betas(tried, title="The TSH model, by threshold")
predict("peaks", tradeoffs.draw_by_threshold(tsh.labels, scores, betas=[0.5, 1, 2]), results)


# %% [markdown] reveal="peaks"
# - [ ] All three are close to 0.5
# - [x] All three are well below 0.5
# - [ ] It is above 0.5 for F0.5, and below 0.5 for F2
# - [ ] It is above 0.5 for F2, and below 0.5 for F0.5
#
# Even for F0.5, the best threshold is only 0.24. That is because this model gives many sick
# patients scores that are too low, as chapter 8 shows. For another model, the best threshold could
# be above 0.5.
#
# In general, when recall is more important, the best threshold is lower. So F2 has the lowest of
# the three, at 0.08. Moving the threshold from 0.5 to 0.08 lifts recall from 0.464 to 0.834, and F2
# from 0.507 to 0.774, with no change to the model. Flagging everybody has perfect recall, but its
# F2 is still low.

# %% [markdown]
# The best value that we find in this way is a little too high, because we use the same patients to
# choose the threshold and to judge it. Chapter 5 measures by how much, and chapter 11 goes deeper
# into fair tests.

# %% [markdown] prompt="fbeta_at_threshold"
# ### Exercise 2.5: F-beta from scores (2 points)
#
# Flag each case whose score is at least the threshold, count the outcomes, and apply the formula.
# There is always a positive case, but the threshold may be too high to flag anyone. Return 0.0
# whenever nothing is caught.
#
# You may use NumPy and all that has been taught so far, but not `.fbeta` or `fbeta_score`.
#
# For example, `fbeta_at_threshold(y_true=[1, 0, 0, 1], y_score=[0.9, 0.7, 0.4, 0.4],
# threshold=0.4, beta=3)` is about `0.909091`.

# %% exercise="fbeta_at_threshold"
def fbeta_at_threshold(
    y_true: list[int], y_score: list[float], threshold: float, beta: float
) -> float:
    """Flag the cases at this threshold and return F-beta, or 0.0 if no positive is caught."""
    return ...


check("fbeta_at_threshold")

# %% [markdown] given="0.5"
# ## Common mistakes
#
# - **Moving beta the wrong way.** A large beta favours recall, although beta squared multiplies P
#   in the formula.
# - **Reading beta as a ratio of costs.** The weight on a miss is beta squared, and not beta. Also,
#   this weight does not tell you what a miss costs.
# - **Comparing one model's F2 with another's F1.** They are different metrics. Always state beta.
# - **Choosing beta and leaving the threshold at 0.5.** Beta changes only how you judge the model.
#   The same cases are flagged until you move the threshold.
#
# ## Summary
#
# | beta | favours | choose it when |
# |---|---|---|
# | below 1 | precision | false alarms hurt more |
# | 1 | neither | precision and recall matter about equally |
# | above 1 | recall | misses hurt more |
#
# F-beta always lies between precision and recall. Choose beta from the task, and then pick the
# model and the threshold with the highest F-beta.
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
# Whatever its beta, F-beta never looks at the true negatives. When does that matter? Next:
# [3. MCC and imbalanced classes](03_mcc_imbalance.ipynb).

# %% [markdown]
# ## Optional: when false alarms hurt more
#
# **Spambase** holds 4,597 real emails, with out-of-fold scores from the same kind of model. Its
# features count words, symbols and capital letters. Suppose that flagged mail is deleted unread, so
# we choose a beta of 0.3.

# %%
spam = samples.spambase()
tradeoffs.draw_by_threshold(spam.labels, spam.scores, betas=[0.3, 1, 4])

# %%
filters = {t: Counts.from_labels(spam.labels, spam.scores >= t) for t in [0.77, 0.45, 0.08]}
compare(filters, "fp", "fn", "precision", "recall", title="The spam filter, by threshold")

# %% [markdown]
# For our beta, the best threshold is high: 0.77. Compare that with the best threshold for F1. Our
# threshold deletes fewer than half as many real emails, but it lets more spam through. The wrong
# beta, 4, would have deleted about a third of all the real mail.
#
# Even so, 66 real emails are gone. F-beta finds the best threshold for your beta, but only the
# counts can tell you whether the best is good enough.

# %% [markdown]
# ## Optional: the algebra behind F-beta
#
# Why does beta multiply P, if it favours recall? Take the reciprocal of both sides of the formula.
# You get chapter 1's average of reciprocals, with a weight of $\beta^2$ for recall and 1 for
# precision.
#
# $$\frac{1}{F_\beta} = \frac{1/P + \beta^2/R}{1 + \beta^2}$$
#
# Put (TP + FP) / TP for 1/P and (TP + FN) / TP for 1/R, and you have the form in counts.
#
# The formula for where two models cross comes from here too. In the fraction above, the bottom is
# $1 + \beta^2$ for every model. So models A and B have the same F-beta when the tops of their
# fractions are equal.
#
# $$1/P_A + \beta^2/R_A = 1/P_B + \beta^2/R_B$$
#
# Move the terms with beta squared to the left side, and the others to the right. Then divide both
# sides by $1/R_A - 1/R_B$.
#
# $$\beta^2 = \frac{1/P_B - 1/P_A}{1/R_A - 1/R_B}$$

# %%
crossing = rates.crossing_beta(rivals["A"], rivals["B"])
round(crossing, 3)

# %% [markdown]
# And in what sense does recall matter *twice* as much to F2? Suppose that you can add a very small
# amount to either rate. For F1, the two choices are equally good when recall equals precision. For
# F2, they are equally good when recall is twice the precision. If recall is less than that, adding
# to recall helps more than adding to precision.

# %% [markdown]
# ## Further reading
#
# - Sasaki (2007), *The truth of the F-measure*, a teaching note. Five pages on where the formula
#   comes from, and why beta is squared.
# - Lever, Krzywinski and Altman (2016), [Model selection and overfitting](https://doi.org/10.1038/nmeth.3968),
#   *Nature Methods* 13(9). Two pages on overfitting, and on holding cases back to catch it.
# - James, Witten, Hastie and Tibshirani (2021), *An Introduction to Statistical Learning*, second
#   edition, Springer. A gentle textbook, for how logistic regression and cross-validation work.
