# %% [markdown] cites="tsh_areas"
# # 7. Precision and recall when positives are rare
#
# A screening model is tried in a study where half the patients are sick. Its AUC is 0.96, and 97 of
# every 100 people that it flags really are sick. A town adopts it. There, 97 of every 100 people
# that it flags turn out to be healthy. The makers search their model for a fault, and there is
# none.
#
# They could have seen it coming, but not from the AUC. By the end of this chapter you will be able
# to:
#
# - draw a precision-recall curve, and find its area the right way;
# - say what guessing scores on it;
# - work out what a model's precision will be where positives are rarer.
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

from labkit import Counts, auc, average_precision_score, precision_recall_curve, roc_auc_score
from labkit import samples, sweep
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.views import compare, skew, table

run = start("07", profile, seed, sample_size, pictures)

# %% [markdown]
# ## Five hundred false alarms
#
# Among 100,000 payments, 1,000 are fraud. A perfect detector catches them all and flags nothing
# else. Then an update spoils it: it still catches every fraud, but raises 500 false alarms. On a ROC
# plot you could hardly see its point move.
#
# > **Predict.** How much of its precision does the detector lose?

# %%
detectors = {
    "before": Counts(tp=1_000, fp=0, fn=0, tn=99_000),
    "after": Counts(tp=1_000, fp=500, fn=0, tn=98_500),
}
predict("spoilt", compare(detectors, "recall", "fpr", "precision", digits=5))

# %% [markdown] reveal="spoilt"
# - [ ] Under a hundredth
# - [ ] A twentieth
# - [x] A third
# - [ ] A half
#
# FPR sets the 500 against all the honest payments: 500/99,000 = 0.00505. Precision sets the same 500
# against the frauds that were caught: 1,000/1,500 = 0.667. To lose a half would take 1,000 false
# alarms.
#
# Both figures are true, but it is precision that the people who check the flags will feel. One flag
# in three is now a waste of their time.

# %% [markdown]
# ## A curve with no TN in it
#
# Whoever checks the flags never sees a true negative. So keep recall, and swap FPR for precision.
# With recall along the bottom and precision up the side, the thresholds trace the
# **precision-recall curve**, or PR curve. The perfect corner is now at the top *right*. Here are
# the labels of chapter 4's ten cases, highest score first.

# %%
labels, scores = samples.ten_cases()
print(*labels)

# %% [markdown]
# Flag the first case alone, and recall is 1/5 with precision 1/1. Flag the first three, and recall
# is 2/5 with precision 2/3. Carry on to the sixth case with your pencil, and then compare.

# %%
swept = sweep(labels, scores).counts[1:]  # leave out "flag nobody", where precision is 0/0
columns = {"flagged": swept.flagged, "TP": swept.tp, "recall": swept.recall}
table({**columns, "precision": swept.precision}, marked=np.flatnonzero(labels))

# %%
skew.draw_pr(labels, scores)


# %% [markdown]
# The ROC curve never goes down, but this one goes both ways. (The lines only show the order of the
# points.) A negative adds to the flagged but not to TP, so the point drops straight down. A positive
# moves it to the right, and wins some precision back. That is why PR curves are **jagged**. The
# teeth are largest on the left, where so few cases are flagged that each one counts for a lot. If
# you have time to check only the top few cases, the precision in that row of the table is your metric.

# %% [markdown] prompt="pr_points"
# ### Exercise 7.1: the points of the curve (2 points)
#
# Use each distinct score as a threshold, from the highest down, and return a list of `(recall,
# precision)` pairs. The cases come in any order, and at least one is positive. Cases with the
# same score are flagged together. Add no point for flagging nobody.
#
# You may use NumPy and all that has been taught so far, but not `precision_recall_curve`.
#
# For example, `pr_points(y_true=[0, 1, 1, 0], y_score=[0.6, 0.9, 0.4, 0.4])` is `[(0.5, 1.0),
# (0.5, 0.5), (1.0, 0.5)]`.

# %% exercise="pr_points"
def pr_points(y_true: list[int], y_score: list[float]) -> list[tuple[float, float]]:
    """Return (recall, precision) at each distinct score, from the highest score down."""
    return ...


check("pr_points")

# %% [markdown]
# ## Average precision
#
# To sum up the curve in one number, go to each positive in turn, and note the precision when the
# threshold reaches it. Those are the marked rows of the table. Their mean is the **average
# precision** (AP).
#
# $$\text{AP} = \frac{\frac{1}{1} + \frac{2}{2} + \frac{3}{4} + \frac{4}{6} + \frac{5}{10}}{5}$$
#
# $$= 0.783$$

# %% label="ten_cases_ap"
print(f"{average_precision_score(labels, scores):.3f}")

# %% [markdown]
# Each positive adds a fifth of the recall, so AP is also an area: five rectangles, each as high as
# the point at its right-hand end.

# %%
skew.draw_pr(labels, scores, area=True)

# %% [markdown] prompt="ap_by_hand"
# ### Exercise 7.2: a page of search results (1 point)
#
# A search engine ranks eight documents, with no ties. From the top, they are:
#
# `relevant, not, not, relevant, relevant, not, not, not`
#
# The relevant ones are the positives. What is the average precision?

# %% exercise="ap_by_hand"
ap_by_hand = ...

check("ap_by_hand")

# %% [markdown] given="0.5"
# ## What guessing gets
#
# An AP needs a baseline beside it. Take 20,000 cases, 5% of them positive, and score them by
# lottery: each gets a random number.
#
# > **Predict.** The lottery's AUC will be about 0.5. What will its AP be?

# %%
rare = [1] * 1_000 + [0] * 19_000
lottery = np.random.default_rng(run.seed).random(len(rare))
areas = {"AUC": [roc_auc_score(rare, lottery)], "AP": [average_precision_score(rare, lottery)]}
predict("lottery", table(areas))

# %% [markdown] reveal="lottery" within="0.02" cites="ten_cases_ap" given="0.05"
# Answer: 0.05
#
# However many cases a lottery flags, about 5% of them are positive. So its PR curve is roughly flat,
# and **the baseline of AP is the prevalence**. Our ten cases were half positive, which makes 0.783
# less impressive than it looked.

# %% [markdown]
# ## Steps or trapezoids?
#
# Chapter 4 found the area under a ROC curve with trapezoids, and plenty of tutorials do the same
# here, as `auc(recall, precision)`. Test that on a model that gives all 20,000 cases the same score.
# It has one threshold, which flags everybody. `precision_recall_curve`, like scikit-learn's, adds a
# point at recall 0 and precision 1, to give the plot somewhere to start.
#
# > **Predict.** For this model that knows nothing, how does the trapezoid's area compare with AP?

# %%
constant = [0.5] * len(rare)
precision, recall, _ = precision_recall_curve(rare, constant)
areas = {"AP": [average_precision_score(rare, constant)], "trapezoid": [auc(recall, precision)]}
predict("trapezoid", table(areas), skew.draw_areas(rare, constant))


# %% [markdown] reveal="trapezoid"
# - [ ] About half as large
# - [ ] The same, to two decimals
# - [ ] About twice as large
# - [x] About ten times as large
#
# The trapezoid gives (1 + 0.05)/2 = 0.525, over ten times the truth. Its line promises a precision
# of 0.525 at half recall. But this model can only get half the positives by flagging a random half of
# the cases, and their precision is still 0.05.
#
# A straight line is fair on a ROC plot: flag a random share of some tied cases, and TPR and FPR
# move in step. Precision need not keep step with recall, because its denominator moves too. With
# many distinct scores the two areas are close. With few, they can be far apart, so use AP.

# %% [markdown] prompt="my_average_precision"
# ### Exercise 7.3: average precision (2 points)
#
# At least one case is positive, and scores may tie. You can build on your `pr_points`, or start
# again.
#
# You may use NumPy and all that has been taught so far, but not `average_precision_score`.
#
# For example, `my_average_precision(y_true=[0, 1, 1, 0], y_score=[0.6, 0.9, 0.4, 0.4])` is
# `0.75`.

# %% exercise="my_average_precision"
def my_average_precision(y_true: list[int], y_score: list[float]) -> float:
    """Return the area under the steps of the precision-recall curve."""
    return ...


check("my_average_precision")

# %% [markdown]
# ## Real patients
#
# Here are the two thyroid models, in both views. Guessing is the baseline in each.

# %%
t3, tsh = samples.thyroid("T3"), samples.thyroid("TSH")
skew.draw_curves(tsh.labels, {"T3": t3.scores, "TSH": tsh.scores})

# %% [markdown]
# The views agree that TSH is the better model. They differ on how much is left to do. With an AUC of
# 0.956, its ROC curve runs close to the corner. Its PR curve shows what the last patients cost: to
# catch nine in ten, the clinic must accept that more than half of its flags are false.
#
# The T3 model's AP of 0.268 looks hopeless, until you set it beside the baseline of 0.048. It
# knows something, though not enough to screen with.
#
# ## The same model in another town
#
# Chapter 0 moved one threshold to a town where the disease is rarer. Now move the whole curve.
# `sample_weight` lets us count each healthy patient 10 or 50 times over, with the same score each
# time. Watch the TSH model's two areas.

# %% label="tsh_areas"
copies = {n: np.where(tsh.labels == 1, 1, n) for n in [1, 10, 50]}
aucs = [roc_auc_score(tsh.labels, tsh.scores, sample_weight=w) for w in copies.values()]
aps = [average_precision_score(tsh.labels, tsh.scores, sample_weight=w) for w in copies.values()]
table({"copies of the healthy": copies, "AUC": aucs, "AP": aps})

# %% [markdown]
# TPR is a share of the sick and FPR a share of the healthy, so copying one class moves neither. No
# point of the ROC curve moves. But the false alarms are copied too, and the true positives are not.
# At a prevalence $\pi$, a ROC point has this precision:
#
# $$\text{precision}$$
#
# $$= \frac{\text{TPR} \times \pi}{\text{TPR} \times \pi + \text{FPR} \times (1 - \pi)}$$
#
# Take the threshold at which this model catches 80% of the sick. Its FPR there is 72/3,012 = 0.024.
# In a study with 1,000 sick and 1,000 healthy people, it raises 24 false alarms, and precision is
# 800/824 = 0.971. In a town with 1,000 sick and 999,000 healthy, it raises 23,976, and precision is
# 800/24,776 = 0.032. Those are the study and the town that we began with.

# %%
skew.draw_by_prevalence(tsh.labels, tsh.scores, [0.5, 0.05, 0.001])

# %% [markdown]
# Do not trust the spike at the far left of the lowest curve. It says only that none of our 3,012
# healthy patients scored that high, and a whole town may hold plenty who do.
#
# The ROC curve is not wrong about rare classes. It describes the *model*, and travels with it. The
# PR curve describes the model *in one population*, which is what its users live with. (The ROC curve
# travels only if each class scores as it did before. If the town's cases are milder than the
# study's, it moves too.)
#
# **Try** sliding prevalence from 50% down to 0.1%, with an eye on each curve. Then, at 1%, give up
# recall until half of the flags are real.
#
# **Notice** that prevalence never moves the ROC point, while the PR point sinks. When you give up
# recall, the ROC point only slides down the left-hand edge. Where positives are rare, that thin
# strip of the plot decides everything.

# %%
skew.explore_prevalence(tsh.labels, tsh.scores, prevalence=0.5, recall=0.8)


# %% [markdown] prompt="precision_elsewhere"
# ### Exercise 7.4: carry a precision across (2 points)
#
# A paper gives a model's precision and the prevalence in its test set, but neither TPR nor FPR.
# That is enough to work out the precision at your own prevalence, if both rates stay as they
# were. All three arguments are above 0, and both prevalences are below 1.
#
# You may use NumPy and all that has been taught so far.
#
# For example, `precision_elsewhere(precision=0.6, old_prevalence=0.2, new_prevalence=0.1)` is
# about `0.4`.

# %% exercise="precision_elsewhere"
def precision_elsewhere(precision: float, old_prevalence: float, new_prevalence: float) -> float:
    """Return the precision of the same model and threshold at the new prevalence."""
    return ...


check("precision_elsewhere")

# %% [markdown] prompt="false_alarm_budget"
# ### Exercise 7.5: how low must FPR be? (2 points)
#
# Of 100,000 parcels, 4,000 hold something banned. Customs want to catch 90% of those, and want at
# least three in every four parcels that they open to hold something banned. How many false alarms
# can they afford, and what FPR is that?

# %% exercise="false_alarm_budget"
false_alarm_budget = {
    "fp": ...,
    "fpr": ...,
}

check("false_alarm_budget")

# %% [markdown] given="0.5"
# ## Common mistakes
#
# - **Taking a small FPR for few false alarms.** Multiply it by the number of negatives first.
# - **Judging AP against 0.5.** Its baseline is the prevalence, so always quote the two together.
# - **Comparing AP across data sets.** A test set with more positives gives the same model a higher AP.
# - **Balancing the test set.** Throwing away negatives inflates precision, F1 and AP. Test at the
#   prevalence that you will meet.
# - **Using trapezoids on a PR curve.** When you read "PR AUC", ask how it was worked out.
#
# ## Summary
#
# | | ROC | PR |
# |---|---|---|
# | across | FPR | recall |
# | up | recall | precision |
# | best corner | top left | top right |
# | area | AUC, trapezoids | AP, steps |
# | guessing gets | 0.5 | the prevalence |
# | rarer positives | does not move | sinks |
#
# Use ROC to describe a model apart from any prevalence, and PR to see what its flags are worth at
# yours.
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

# %% [markdown] given="0.8"
# Both curves use only the order of the scores. When a model says 0.8, is there really an 80% chance?
# Next: [8. Calibration](08_calibration.ipynb).
