# %% [markdown] cites="never_fraud"
# # 0. The confusion matrix
#
# A bank is offered a fraud detector that gets 99.9% of payments right. The figure is true,
# and the bank buys it. A year later the detector has not stopped a single fraud, and it still gets
# 99.9% of payments right.
#
# One number hid what four would have shown. By the end of this chapter you will be able to:
#
# - sort any yes-or-no predictions into their four outcomes;
# - work out accuracy, precision, recall and specificity, and say which question each one answers;
# - spot a model that is no better than doing nothing.
#
# Allow about 35 minutes, and keep a pencil near. When you meet **Predict**, commit to an answer, and
# the result appears: a wrong guess teaches more than no guess. The next three cells set the chapter
# up. Run them as they are.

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
from labkit import Counts, accuracy_score, confusion_matrix, recall_score, samples
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.views import compare, outcomes

run = start("00", profile, seed, sample_size, pictures)

# %% [markdown]
# ## A detector that does nothing
#
# Here are 10,000 payments, of which 10 are fraud. We write 1 for the thing we are looking for, the
# **positive** class, and 0 for the **negative** class. Positive does not mean good: it means fraud
# here, and disease in a clinic. When a model predicts 1, we say that it **flags** the case, and
# when it predicts 0, that it **clears** it.
#
# And here is the whole of the detector that the bank bought. It flags nothing.

# %%
payments = [0] * 9_990 + [1] * 10
never_fraud = [0] * 10_000

# %% [markdown]
# A **metric** is a number that says how well a model did. The best known is **accuracy**: the share
# of predictions that are right. Doing nothing really does earn what the bank was promised.

# %% label="never_fraud"
accuracy_score(payments, never_fraud)

# %% [markdown]
# It is right about all 9,990 honest payments, and they are nearly all the payments there are. Now
# ask what the bank wanted to know: what share of the *frauds* does it catch? That is its
# **recall**.

# %%
recall_score(payments, never_fraud)

# %% [markdown]
# This is the **accuracy paradox**: when one class is rare, ignoring it scores well. The class need
# not be very rare. Among 950 healthy people and 50 sick ones, "nobody is sick" gets:

# %%
accuracy_score([0] * 950 + [1] * 50, [0] * 1_000)

# %% [markdown]
# A model that always gives the commonest answer is called a *dummy*. It is our do-nothing
# **baseline**, and a result means little until you have seen the baseline's beside it.
#
# ## Two ways to be right, two ways to be wrong
#
# Accuracy treats all errors alike, and they are not alike. A screening test can frighten a healthy
# person, or send a sick one home. With two truths and two predictions, there are four outcomes.
#
# | outcome | truth | prediction | in a clinic |
# |---|---|---|---|
# | true positive, TP | sick | flagged | caught in time |
# | false positive, FP | healthy | flagged | a **false alarm** |
# | false negative, FN | sick | not flagged | a **miss** |
# | true negative, TN | healthy | not flagged | rightly cleared |
#
# Read each name backwards. The second word is what the model said, and the first is whether it was
# right. Statisticians call a false alarm a *type I error* and a miss a *type II error*.

# %%
sick = [1, 1, 1, 1, 0, 0, 0, 0, 0, 0]
said = [1, 1, 1, 0, 1, 1, 0, 0, 0, 0]

# %% [markdown]
# Go through these ten patients with your pencil, and count each outcome. Then let Python count.

# %%
Counts.from_labels(sick, said)

# %% [markdown]
# Three are caught, the fourth is missed, two are false alarms, and the last four are cleared.
# `Counts` holds the four numbers. Set out in a square, they are the **confusion matrix**.

# %%
confusion_matrix(sick, said)

# %%
outcomes.draw_matrix(Counts.from_labels(sick, said), ["healthy", "sick"])


# %% [markdown]
# Throughout this course, as in Python's machine learning library scikit-learn, **rows are the
# truth, columns are the predictions, and negatives come first**. Many papers flip one or both, so
# check the axes before you read a matrix. The functions here have scikit-learn's names too: what
# you type will carry over.
#
# Now for your first exercise. Replace the `...` and run the cell. If the answer is wrong, `check`
# shows a small input that it fails on and, where it can, names the mistake. `hint("count_outcomes")`
# gives a nudge and `solution("count_outcomes")` a worked answer.

# %% [markdown] prompt="count_outcomes"
# ### Exercise 0.1: count the four outcomes (2 points)
#
# `y_true` holds the truth and `y_pred` the predictions, case by case. Return the four counts in
# the order TP, FP, FN, TN.
#
# You may use NumPy, but nothing from `labkit` or scikit-learn.
#
# For example, `count_outcomes(y_true=[1, 1, 1, 0, 0, 0], y_pred=[1, 0, 0, 1, 0, 0])` is `(1, 1,
# 2, 2)`.

# %% exercise="count_outcomes"
def count_outcomes(y_true: list[int], y_pred: list[int]) -> tuple[int, int, int, int]:
    """Return (TP, FP, FN, TN). In both lists, 1 is positive and 0 is negative."""
    return ...


check("count_outcomes")

# %% [markdown]
# ## Precision and recall
#
# A screening test is tried on 1,000 people, 10 of them sick. It catches 8 of the 10, and it wrongly
# flags 48 of the 990 who are healthy. Its accuracy is 950/1,000 = 0.950.
#
# > **Predict.** You take this test, and it flags you. What is the chance that you are sick?

# %%
screening = Counts(tp=8, fp=48, fn=2, tn=942)
predict("flagged", outcomes.draw_crowd(screening))

# %% [markdown] reveal="flagged" within="0.05"
# Answer: 14%
#
# You are one of the 56 who are flagged, and 48 of those are false alarms. The test is wrong about
# few of the healthy, but there are 99 healthy people for each sick one.
#
# So the test's recall is 8/10 = 0.800, while only 8/56 = 0.143 of its flags are right.

# %% [markdown]
# The doctor and the patient are asking different questions. The doctor asks, "Of the people who are
# sick, how many do we catch?" That is recall, also called **sensitivity** or the **true positive
# rate** (TPR).
#
# $$\text{recall} = \frac{TP}{TP + FN}$$
#
# The patient asks, "Of the people who are flagged, how many are sick?" That is **precision**.
#
# $$\text{precision} = \frac{TP}{TP + FP}$$
#
# Both have TP on top. Recall divides it by a *row* of the matrix, and precision by a *column*.
#
# Two models take no effort at all: flag nobody, and flag everybody.
#
# > **Predict.** Of accuracy, precision and recall, on how many does the test beat them both?
# > Count 0/0 as 0.

# %%
nobody = Counts(tp=0, fp=0, fn=10, tn=990)
everybody = Counts(tp=10, fp=990, fn=0, tn=0)
rivals = {"the test": screening, "flag nobody": nobody, "flag everybody": everybody}
predict("no_effort", compare(rivals))


# %% [markdown] reveal="no_effort"
# - [ ] On all three
# - [ ] On two
# - [x] On one
# - [ ] On none
#
# By accuracy, the test loses to flagging nobody. By recall, it loses to flagging everybody. Yet it
# is the only one of the three that a clinic could use. None of these columns is enough alone.

# %% [markdown]
# Flagging nobody makes precision 0/0, so it is *undefined*. `Counts` says so; `precision_score`,
# like scikit-learn's, warns you and returns 0.

# %% [markdown] prompt="my_precision"
# ### Exercise 0.2: precision (2 points)
#
# You are given all four counts, and will not need them all. If nobody was flagged there is
# nothing to divide by: return 0.0 then, as scikit-learn does.
#
# You may use NumPy and all that has been taught so far, but not `.precision` or
# `precision_score`.
#
# For example, `my_precision(tp=3, fp=1, fn=2, tn=4)` is `0.75`.

# %% exercise="my_precision"
def my_precision(tp: int, fp: int, fn: int, tn: int) -> float:
    """Return the share of flagged cases that are positive, or 0.0 if nobody was flagged."""
    return ...


check("my_precision")

# %% [markdown] prompt="clinic_by_hand"
# ### Exercise 0.3: rebuild the matrix (2 points)
#
# A clinic screens 500 people, of whom 10% are sick. The test catches 40 of the sick, and raises
# 90 false alarms. Draw the matrix on paper and fill in the rest.
#
# Here and in every problem, you may write a rate as `0.125`, `1 / 8` or `"12.5%"`. Three
# significant figures are plenty.

# %% exercise="clinic_by_hand"
clinic_by_hand = {
    "fn": ...,
    "tn": ...,
    "accuracy": ...,
    "precision": ...,
}

check("clinic_by_hand")

# %% [markdown]
# ## One row at a time
#
# Recall says how the positives fare. The negatives have a rate of their own: **specificity** is the
# share of them that is cleared. The rest are false alarms, and their share is the **false positive
# rate** (FPR).
#
# $$\text{specificity} = \frac{TN}{TN + FP}$$
#
# $$\text{FPR} = \frac{FP}{TN + FP}$$
#
# $$= 1 - \text{specificity}$$
#
# A factory's camera looks for faulty parts, with TP 120, FN 60, FP 40 and TN 780. Its accuracy is
# 900 in 1,000. Work out its recall and its FPR, and see whether it gets 90% of *each* class right.

# %%
camera = Counts(tp=120, fp=40, fn=60, tn=780)
outcomes.draw_matrix(camera, ["good", "faulty"], rates=True)


# %% [markdown]
# It does not. FPR is 40/820 = 0.049, but recall is only 120/180 = 0.667: a third of the faulty
# parts get through, and that is the *miss rate*. Accuracy is an average of recall and specificity,
# in which the bigger row has more weight.
#
# The second matrix is **row-normalised**: each cell is divided by the total of its row. That gives
# the two classes equal room, however rare one is. `confusion_matrix` does it for you if you pass
# `normalize="true"`.

# %% [markdown] prompt="normalise_rows"
# ### Exercise 0.4: normalise the rows (2 points)
#
# The matrix comes as `[[TN, FP], [FN, TP]]`, and neither row is empty. Return a new one in which
# each row adds up to 1.
#
# You may use NumPy and all that has been taught so far.
#
# For example, `normalise_rows(matrix=[[9, 1], [2, 3]])` is `[[0.9, 0.1], [0.4, 0.6]]`.

# %% exercise="normalise_rows"
def normalise_rows(matrix: list[list[int]]) -> list[list[float]]:
    """Return the matrix with each cell as a share of its own row."""
    return ...


check("normalise_rows")

# %% [markdown]
# ## Real patients
#
# These are records from the Garavan Institute in Sydney. The positives are *hypothyroid*: their
# thyroid gland makes too little of its hormones. The share of cases that are positive is called the
# **prevalence**, and here it is 151/3,163 = 0.048.

# %%
t3, tsh = samples.thyroid("T3"), samples.thyroid("TSH")
t3

# %% [markdown] cites="thyroid_models"
# We trained two models. Each sees the patient's history and one blood test: the hormone T3 for the
# first, and TSH for the second. A model gives each patient a **score** from 0 to 1, higher for more
# likely sick, and no patient is scored by a model that trained on them.
#
# To decide, we need a **threshold**. Throughout the course **a case is flagged when
# `score >= threshold`**. We start at the usual 0.5. The scores are a NumPy array, so
# `scores >= 0.5` compares them all at once. The true classes are the `labels`.
#
# > **Predict.** The T3 model's accuracy is 0.952. How many of the 151 sick patients does it find?

# %% label="thyroid_models"
models = {
    "flag nobody": Counts.from_labels(t3.labels, [0] * len(t3.labels)),
    "T3 model": Counts.from_labels(t3.labels, t3.scores >= 0.5),
    "TSH model": Counts.from_labels(tsh.labels, tsh.scores >= 0.5),
}
predict("t3_finds", compare(models, "tp", "fp", "fn", "accuracy", "precision", "recall"))

# %% [markdown] reveal="t3_finds" within="10"
# Answer: 1
#
# At this threshold, it is the bank's fraud detector over again. It finds 1 of the 151 sick patients,
# and its accuracy is exactly the baseline's. The TSH model finds 70, and accuracy barely notices:
# 0.969 against 0.952.

# %% [markdown]
# ## The seesaw
#
# The TSH model can catch more of the sick without being retrained, if we lower its threshold.
#
# > **Predict.** We lower it until the model catches 146 of the 151. How many false alarms does it
# > raise then?

# %%
by_threshold = {t: Counts.from_labels(tsh.labels, tsh.scores >= t) for t in [0.5, 0.2, 0.05, 0.02]}
counts = compare(by_threshold, "tp", "fp", "precision", "recall", title="The TSH model, by threshold")
predict("seesaw", counts, outcomes.draw_seesaw(tsh.labels, tsh.scores))

# %% [markdown] reveal="seesaw"
# - [ ] Fewer than 50
# - [ ] About 150
# - [ ] About 400
# - [x] More than 800
#
# At 0.02 the model catches 146 of the 151, and raises 856 false alarms to do it. In the figure, see
# how the line of precision wobbles on its way down.

# %% [markdown]
# Lowering the threshold never unflags anyone, so recall cannot fall. Precision usually falls, like
# the other end of a seesaw, because the newly flagged are the more doubtful cases. That is a
# tendency and not a law.
#
# Where to sit on the seesaw depends on what a miss and a false alarm cost. Chapter 5 makes that
# choice.
#
# ## The same test in another town
#
# Recall and specificity each stay inside one row, so they do not care how large the rows are.
# Precision takes a cell from each row, so it cares very much.

# %%
outcomes.draw_by_prevalence(sensitivity=0.80, specificity=0.95)

# %% [markdown]
# In a specialist clinic, where 30% are sick, 87% of this test's flags are right. In a town where 1%
# are sick, only 14% of them are. Nothing about the test has changed.
#
# **Try** bringing prevalence down to 1% in the explorer. Then rescue precision, first with
# sensitivity alone and then with specificity alone.
#
# **Notice** which one works. When positives are rare, precision is decided by how the test treats
# the *negatives*.

# %%
outcomes.explore_screening(prevalence=0.10, sensitivity=0.80, specificity=0.95)

# %% [markdown] prompt="chance_of_being_sick"
# ### Exercise 0.5: a positive result (1 point)
#
# One person in 100 has a disease. A test for it has sensitivity 0.90 and specificity 0.95.
# Someone picked at random tests positive. What is the chance that they are sick?

# %% exercise="chance_of_being_sick"
chance_of_being_sick = ...

check("chance_of_being_sick")

# %% [markdown]
# ## Common mistakes
#
# - **Quoting accuracy without the baseline's.** At 5% prevalence, 95% is what doing nothing gets.
# - **Mixing up precision and recall.** Ask what you are dividing by: the flagged, or the positives?
# - **Taking FPR for the share of alarms that are false.** That share is 1 − precision. The screening
#   test flagged 48 of 990 healthy people, yet 48 of its 56 alarms were false.
# - **Carrying precision to another population.** It holds only at the prevalence where it was
#   measured.
#
# ## Summary
#
# | metric | formula | the question it answers |
# |---|---|---|
# | accuracy | (TP + TN) / all | How often is the model right? |
# | precision | TP / (TP + FP) | Can I trust a flag? |
# | recall | TP / (TP + FN) | How many positives are caught? |
# | specificity | TN / (TN + FP) | How many negatives are cleared? |
# | FPR | FP / (TN + FP) | How many negatives are flagged? |
#
# Start from the four counts, and put the baseline beside every result.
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
# Precision and recall pull against each other, so which of two models is the better? Next:
# [1. F1 and the harmonic penalty](01_harmonic_penalty.ipynb).
