# %% [markdown] cites="never_fraud"
# # 0. The confusion matrix
#
# A bank is offered a fraud detector that gets 99.9% of payments right. The figure is true,
# and the bank buys it. A year later the detector has not stopped a single fraud, and it still gets
# 99.9% of payments right.
#
# The bank looked at one number. It needed four counts: two kinds of right answer, and two kinds of
# error. By the end of this chapter you will be able to:
#
# - sort any yes-or-no predictions into their four outcomes;
# - work out accuracy, precision, recall and specificity, and say which question each one answers;
# - spot a model that is no better than doing nothing.
#
# Allow about 65 minutes, in two sittings, and keep a pencil near. At each **Predict**, give your
# best guess, and then you will see the result. New to NumPy or `zip`? Start with the [ten-minute
# primer](primer.ipynb).
#
# In a notebook, the chapter starts with some set-up code, which you do not need to read or change.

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

from labkit import Counts, accuracy_score, confusion_matrix, recall_score, samples
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.views import compare, outcomes

run = start("00", profile, seed, sample_size, pictures)

# %% [markdown]
# ## A detector that does nothing
#
# A **model** is a program that makes predictions. We write 1 for what it is looking for, the
# **positive** class, and 0 for the **negative** class. Positive does not mean good: here it means
# fraud. When a model predicts 1 it **flags** the case, and when it predicts 0 it **clears** it.
#
# Here is the truth about 10,000 payments, and what the bank's detector predicts for them. It
# predicts 0 every time.

# %%
payments = [0] * 9990 + [1] * 10  # 9,990 honest payments, then 10 frauds
never_fraud = [0] * 10000

# %% [markdown]
# A **metric** is a number that says how well a model did. The best known is **accuracy**: the share
# of predictions that are right.

# %% label="never_fraud"
accuracy_score(payments, never_fraud)

# %% [markdown]
# The detector flags nothing, so it is right about every honest payment. But what share of the
# *frauds* does it catch? That is its **recall**.

# %%
recall_score(payments, never_fraud)

# %% [markdown]
# This is the **accuracy paradox**: when one class is rare, ignoring it gives a high accuracy. Among
# 950 healthy people and 50 sick ones, "nobody is sick" still gets 950/1,000 = 0.950.
#
# A model that always gives the commonest answer is called a *dummy*. We use it as a **baseline**:
# the result that you can get with no real model. Always compare a model's result with the
# baseline's.

# %% [markdown]
# ## Two ways to be right, two ways to be wrong
#
# A model can make two kinds of error, and they have different effects. A screening test can
# frighten a healthy person, or send a sick one home.
#
# | outcome | truth | the model | in a clinic |
# |---|---|---|---|
# | true positive, TP | sick | flagged | caught in time |
# | false positive, FP | healthy | flagged | a **false alarm** |
# | false negative, FN | sick | not flagged | a **miss** |
# | true negative, TN | healthy | not flagged | rightly cleared |
#
# In each name, the second word is what the model said. The first word says whether the model was
# right. Statisticians call a false alarm a *type I error* and a miss a *type II error*.
#
# Count each outcome for these ten patients, with your pencil.

# %%
sick = [1, 1, 1, 1, 0, 0, 0, 0, 0, 0]
said = [1, 1, 1, 0, 1, 1, 0, 0, 0, 0]

# %% [markdown]
# Now let Python count. `Counts` holds the four numbers, and you get each one by its name, as in
# `counts.tp`.

# %%
counts = Counts.from_labels(sick, said)
print("TP", counts.tp, "FP", counts.fp, "FN", counts.fn, "TN", counts.tn)
outcomes.draw_matrix(counts, ["healthy", "sick"])


# %% [markdown]
# That square is the **confusion matrix**. Here, as in the machine learning library scikit-learn,
# **rows are the truth, columns are the predictions, and negatives come first**. Many papers swap
# the rows with the columns, or put the positives first. So always read the labels of a matrix.
#
# In each exercise, write your answer and then check it. The feedback says what went wrong, if
# anything. You can also ask for a hint, or for the solution. In a notebook, replace the three dots
# with your answer, and run the cell to check it. In a notebook, `hint("count_outcomes")` gives a
# hint, and `solution("count_outcomes")` gives the solution.

# %% [markdown] prompt="count_outcomes"
# ### Exercise 0.1: count the four outcomes (2 points)
#
# `y_true` holds the truth and `y_pred` the predictions, case by case. End with `return tp, fp,
# fn, tn`.
#
# You may use NumPy, but nothing from scikit-learn or from this course's library, `labkit`.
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
# A screening test is tried on 10 sick people and 990 healthy ones. It catches 8, and raises 48
# false alarms. It rightly clears 942 healthy people. So it is right about 8 + 942 = 950 people, and
# its accuracy is 950/1,000 = 0.950.
#
# > **Predict.** You take this test, and it flags you. What is the probability that you are sick?

# %%
screening = Counts(tp=8, fp=48, fn=2, tn=942)
predict("flagged", outcomes.draw_crowd(screening))


# %% [markdown] reveal="flagged" within="0.05"
# Answer: 14%
#
# You are one of the 56 who are flagged, and 48 of those are false alarms. The test flags only a
# small share of the healthy. But there are 99 healthy people for each sick one. A small share of
# such a large group is still many people: here, 48 false alarms against only 8 sick people who are
# caught.
#
# So the test's recall is 8/10 = 0.800, while only 8/56 = 0.143 of its flags are right.

# %% [markdown]
# A doctor asks, "Of the people who are sick, how many do we catch?" That is recall. A patient asks,
# "Of the people who are flagged, how many are sick?" That is **precision**.
#
# $$\text{recall} = \frac{TP}{TP + FN}$$
#
# $$\text{precision} = \frac{TP}{TP + FP}$$
#
# Recall divides TP by the total of its *row* in the matrix. Precision divides TP by the total of
# its *column*. In code they are `screening.recall` and `screening.precision`. You need both. Here,
# flagging everybody has perfect recall and very low precision. Flagging nobody makes precision 0/0,
# *undefined* (`math.nan` in code).
#
# Recall is also called **sensitivity**, or the **true positive rate** (TPR). In medicine, precision
# is the **positive predictive value** (PPV). PPV asks how often a flag is right. The **negative
# predictive value** (NPV) asks how often the model is right when it clears someone. NPV is the
# share of the cleared people who are healthy: here 942/944 = 0.998.

# %% [markdown] prompt="my_precision"
# ### Exercise 0.2: precision (2 points)
#
# You will not need all four counts. If nobody was flagged, return 0.0, as scikit-learn does.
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
# significant figures are enough. That means three digits, counted from the first digit that is
# not zero.

# %% exercise="clinic_by_hand"
clinic_by_hand = {
    "fn": ...,
    "tn": ...,
    "accuracy": ...,
    "precision": ...,
}

check("clinic_by_hand")

# %% [markdown]
# > **End of sitting 1.** You can build a confusion matrix, and read precision and recall from it.
# > When you come back, go on from here. In a notebook, save your work now, and run the chapter
# > again when you come back.

# %% [markdown]
# ## One row at a time
#
# The negatives have a rate of their own: **specificity** is the share of them that is cleared,
# TN / (TN + FP). The rest are false alarms, and their share is the **false positive rate** (FPR),
# which is 1 − specificity.
#
# A factory's camera looks for faulty parts, with TP 120, FN 60, FP 40 and TN 780. Its accuracy is
# 90%. Does it get 90% of *each* class right?

# %%
camera = Counts(tp=120, fp=40, fn=60, tn=780)
outcomes.draw_matrix(camera, ["good", "faulty"], rates=True)


# %% [markdown]
# No. FPR is 40/820 = 0.049, but recall is only 120/180 = 0.667: a third of the faulty parts get
# through, and that share is the *miss rate*. Accuracy hides this, because it depends mostly on the
# larger class.
#
# The figure shows the matrix twice. The first copy has the counts. The second copy is
# **row-normalised**: each cell is divided by the total of its row. Each row then adds up to 1, so a
# rare class is as easy to read as a common one.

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

# %% [markdown] cites="thyroid_models"
# ## Real patients
#
# These records come from the Garavan Institute in Sydney. The positives are *hypothyroid*: their
# thyroid gland is underactive. The share of cases that are positive is the **prevalence**, or
# **base rate**: here 151/3,163 = 0.048. The researcher who shared the file believed that it had
# been corrupted. So use it to learn about metrics, but not as evidence about medicine.
#
# We have two models. Both see a patient's history. One also sees a blood test for a hormone called
# T3, so we call it the T3 model. The other sees a test for the hormone TSH, so it is the TSH model.
# A model gives each patient a **score** from 0 to 1. A higher score means that the patient is more
# likely to be sick. To decide, we need a **threshold**: **a case is flagged when
# `score >= threshold`**. We start at the usual 0.5.
#
# > **Predict.** The T3 model's accuracy is 0.952. How many of the 151 sick patients does it find?

# %% label="thyroid_models"
t3 = samples.thyroid("T3")  # t3.labels is the truth, and t3.scores is what the model gave
tsh = samples.thyroid("TSH")
models = {
    "flag nobody": Counts.from_labels(t3.labels, [0] * len(t3.labels)),
    "T3 model": Counts.from_labels(t3.labels, t3.scores >= 0.5),
    "TSH model": Counts.from_labels(tsh.labels, tsh.scores >= 0.5),
}
predict("t3_finds", compare(models, "tp", "fp", "fn", "accuracy", "precision", "recall"))

# %% [markdown] reveal="t3_finds" within="10"
# Answer: 1
#
# Like the bank's detector, the T3 model has exactly the baseline's accuracy. The TSH model finds 70
# sick patients, but its accuracy is only a little higher: 0.969 against 0.952.

# %% [markdown]
# ## Moving the threshold
#
# > **Predict.** We lower the TSH model's threshold until it catches 146 of the 151. How many false
# > alarms does it raise then?

# %%
tried = {t: Counts.from_labels(tsh.labels, tsh.scores >= t) for t in [0.5, 0.2, 0.05, 0.02]}
results = compare(tried, "tp", "fp", "precision", "recall", title="The TSH model, by threshold")
predict("seesaw", results, outcomes.draw_seesaw(tsh.labels, tsh.scores))

# %% [markdown] reveal="seesaw"
# - [ ] Fewer than 50
# - [ ] About 150
# - [ ] About 400
# - [x] More than 800
#
# It takes a threshold of 0.02, and 856 false alarms.

# %% [markdown]
# When you lower the threshold, every flagged case stays flagged, so recall cannot fall. Precision
# usually falls, because the newly flagged cases are less likely to be positive. This is called the
# **precision-recall trade-off**: as on a seesaw, one side goes down when the other goes up.

# %% [markdown]
# ## The same test in another town
#
# Recall and specificity each use only one row of the matrix. Precision uses a count from each row,
# so it changes when the prevalence changes.

# %%
outcomes.draw_by_prevalence(sensitivity=0.80, specificity=0.95)

# %% [markdown]
# To find a point on the precision curve, imagine a group of people and work out the counts. Of
# 1,000 in a specialist clinic, 300 are sick. The test flags 80% of the sick, which is 240 people.
# It also flags 5% of the 700 healthy, which is 35 people. That makes 240 + 35 = 275 flags, so
# precision is 240/275 = 0.873. This calculation is called **Bayes' rule**. In a town where 1% are
# sick, it gives a precision of only 14%.
#
# Below is an *explorer*, which is a figure with controls. **Try** lowering the prevalence to 1%.
# Then try to raise precision again, first with sensitivity alone and then with specificity alone.
#
# **Notice** which one works. When positives are rare, precision depends mostly on how many of the
# *negatives* the test flags.

# %%
outcomes.explore_screening(prevalence=0.10, sensitivity=0.80, specificity=0.95)

# %% [markdown] prompt="chance_of_being_sick"
# ### Exercise 0.5: a positive result (1 point)
#
# One person in 100 has a disease. A test for it has sensitivity 0.90 and specificity 0.95.
# Someone picked at random tests positive. What is the probability that they are sick?

# %% exercise="chance_of_being_sick"
chance_of_being_sick = ...

check("chance_of_being_sick")

# %% [markdown]
# ## Common mistakes
#
# - **Reporting accuracy without a baseline.** At 5% prevalence, a model that flags nobody has an
#   accuracy of 95%.
# - **Mixing up precision and recall.** Ask what you are dividing by: the flagged, or the positives?
# - **Thinking that FPR is the share of alarms that are false.** That share is 1 − precision.
# - **Forgetting the base rate.** Precision is measured at one prevalence. At another prevalence,
#   the same test has a different precision.
#
# ## Summary
#
# | metric | formula | the question it answers |
# |---|---|---|
# | accuracy | (TP + TN) / all | How often is the model right? |
# | precision | TP / (TP + FP) | Can I trust a flag? |
# | recall | TP / (TP + FN) | What share of the positives is caught? |
# | specificity | TN / (TN + FP) | What share of the negatives is cleared? |
# | FPR | FP / (TN + FP) | What share of the negatives is flagged? |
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
# ## Your progress
#
# Here are your points for this chapter. In a notebook, run this again whenever you like.

# %%
progress()

# %% [markdown]
# If one model has the higher precision and another has the higher recall, which is better? Next:
# [1. F1 and the harmonic penalty](01_harmonic_penalty.ipynb).

# %% [markdown]
# ## Optional: two models that take no effort
#
# The screening test had TP 8, FP 48, FN 2 and TN 942. We compare it with two rivals: one flags
# nobody, and the other flags everybody.
#
# > **Predict.** We measure accuracy, precision and recall. On how many of these metrics does the
# > test beat both rivals? Count 0/0 as 0.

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
# The table says that the precision of flagging nobody is undefined. There is also a function,
# `precision_score`, which takes the truth and the predictions, as `accuracy_score` does. If nobody
# is flagged, that function warns you and returns 0.

# %% [markdown]
# ## Optional: the matrix as plain numbers
#
# The metric functions in `labkit` have the same names and behaviour as scikit-learn's, so you can
# use what you learn in both. Here are the ten patients, in counts and then with the rows
# normalised.

# %%
print(confusion_matrix(sick, said))
print(confusion_matrix(sick, said, normalize="true").round(3))

# %% [markdown]
# ## Further reading
#
# - Altman and Bland (1994), [Diagnostic tests 2: predictive values](https://doi.org/10.1136/bmj.309.6947.102),
#   *BMJ* 309, page 102. One page for doctors on PPV, NPV and how prevalence moves them.
# - Gigerenzer, Gaissmaier, Kurz-Milcke, Schwartz and Woloshin (2007),
#   [Helping doctors and patients make sense of health statistics](https://doi.org/10.1111/j.1539-6053.2008.00033.x),
#   *Psychological Science in the Public Interest* 8(2). How often doctors misread a positive result,
#   and why counting people helps.
# - Lever, Krzywinski and Altman (2016), [Classification evaluation](https://doi.org/10.1038/nmeth.3945),
#   *Nature Methods* 13(8). Two pages that draw the confusion matrix and the metrics made from it.
