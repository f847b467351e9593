# %% [markdown]
# # 12. Who does it fail?
#
# A clinic runs our TSH model at the threshold that costs least. The model catches nine sick
# patients in ten, and flags only one healthy patient in twenty. Then one *ward*, a part of the
# clinic with its own patients, stops using the model. In that ward, it flags nearly half of the
# healthy patients. The clinic's figures are right, and so are the ward's. We will find that ward,
# and then find out why the model fails there.
#
# By the end of this chapter you will be able to:
#
# - find the groups of people for whom a model fails, and tell a real gap from sampling error;
# - read a model's mistakes, and compare the model with a simple rule;
# - name the common definitions of fairness, and say why they conflict;
# - watch a model for changes after it goes into use.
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

from labkit import Counts, best_threshold, out_of_fold_threshold, roc_auc_score
from labkit import samples, wilson_interval
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.views import compare, fairness, slices, table

run = start("12", profile, seed, sample_size, pictures)

# %% [markdown]
# ## Slices
#
# A **slice**, or *subgroup*, is all the cases that have something in common, such as a sex or an
# age range. To measure a model on a slice, we pick the slice's rows with a mask, and then count the
# four outcomes as usual. We use the threshold from chapter 5, which costs least when a miss is as
# bad as ten false alarms.
#
# That threshold was tuned on these same patients, so the recall that we measure here, 90%, is a
# little too high. Out of fold, in chapter 10, it was 87%.

# %%
tsh = samples.thyroid("TSH")
flagged = tsh.scores >= 0.049


def counts_in(rows):
    return Counts.from_labels(tsh.labels[rows], flagged[rows])


# %%
age, female = tsh.features[:, 0], tsh.features[:, 1]
sexes = {"women": counts_in(female == 1), "men": counts_in(female == 0)}
everybody = Counts.from_labels(tsh.labels, flagged)
compare(sexes, "tp", "fn", "fp", "tn", "recall", "fpr")

# %% [markdown]
# Women have a higher recall than men, and also a higher false positive rate (FPR). We call the
# difference between two slices' rates a **gap**. But any two samples of people differ a little by
# chance, which is sampling error.
#
# > **Predict.** Which of the two gaps is too large to be explained by sampling error?

# %%
gaps = slices.compare_gaps(sexes["women"], sexes["men"], title="Women minus men")
predict("sex_gaps", slices.draw_slices(sexes, everybody), gaps)


# %% [markdown] reveal="sex_gaps"
# - [ ] Both
# - [ ] Only the gap in recall
# - [x] Only the gap in FPR
# - [ ] Neither
#
# The gap in FPR is the smaller one, but its 95% interval does not include 0. FPR is measured on
# thousands of healthy people, so its sampling error is small.
#
# Men's recall is measured on only 38 sick men, and the gap would disappear if the model caught just
# two more of them. The interval for the gap in recall includes 0, but that does not prove that the
# two recalls are equal. The interval says that women's recall could be as much as 0.190 higher.

# %% [markdown] prompt="slice_rates"
# ### Exercise 12.1: one slice's rates (2 points)
#
# `names` gives the name of each case's slice. Find the recall and the FPR of the slice whose name
# is `wanted`. That slice always has at least one positive and one negative.
#
# You may use NumPy and all that has been taught so far.
#
# For example, `slice_rates(y_true=[1, 1, 0, 1, 0], y_pred=[1, 1, 1, 0, 0], names=['a', 'b', 'b',
# 'a', 'a'], wanted='a')` is `(0.5, 0.0)`.

# %% exercise="slice_rates"
def slice_rates(
    y_true: list[int], y_pred: list[int], names: list[str], wanted: str
) -> tuple[float, float]:
    """Return (recall, FPR) among the cases whose name is `wanted`."""
    return ...


check("slice_rates")

# %% [markdown]
# ## The interval for a gap
#
# In chapter 9, we gave a rate a margin, which is the distance from the rate to the end of its
# interval. A gap needs a margin too. Suppose that two slices have no case in common, and that their
# rates have the margins $a$ and $b$. Then:
#
# $$\text{margin of the gap} = \sqrt{a^2 + b^2}$$
#
# In words: square each margin, add the squares, and take the square root. The result is less than
# $a + b$. The two slices hold different people, so the sampling error in one slice has no link with
# the sampling error in the other. The gap would be wrong by $a + b$ only if one rate were too high
# by its whole margin, and the other were too low by its whole margin. That rarely happens. If a gap
# is larger than its margin, we say that it is *beyond chance*, or **statistically significant**.

# %% [markdown] prompt="gap_or_luck"
# ### Exercise 12.2: a gap, or luck? (2 points)
#
# A model's recall is 0.85 ± 0.05 in town and 0.70 ± 0.12 in the countryside, with 95% margins.
# Find the margin of the gap. Is the gap beyond chance (`True` or `False`)?

# %% exercise="gap_or_luck"
gap_or_luck = {
    "margin": ...,
    "beyond_chance": ...,
}

check("gap_or_luck")

# %% [markdown]
# Now we slice by age, and work out the interval for a gap in our own data. In this figure, each
# slice's rate has its Wilson interval, from chapter 9.

# %%
ages = {
    "under 40": counts_in(age < 40),
    "40 to 64": counts_in((age >= 40) & (age < 65)),
    "65 and over": counts_in(age >= 65),
}
slices.draw_slices(ages, everybody)

# %% [markdown]
# Look at the intervals for recall. Each one reaches further below its dot than above it, so each
# rate has two margins. We therefore use our formula twice, once for each end of the gap's interval.
# Take the gap in recall between the oldest and the youngest slice.

# %%
old, young = ages["65 and over"], ages["under 40"]
first = wilson_interval(old.tp, old.tp + old.fn)
second = wilson_interval(young.tp, young.tp + young.fn)
gap = first.estimate - second.estimate

# %% [markdown]
# The gap is the first rate (the oldest slice's) minus the second rate (the youngest slice's). A
# subtraction gives a smaller result when its first number goes down, or when its second number goes
# up. So, for the low end of the gap's interval, we ask how much lower the first rate could be, and
# how much higher the second could be. The low end therefore uses the margin *below* the first rate
# and the margin *above* the second. The high end uses the other two margins.

# %%
down = np.sqrt((first.estimate - first.low) ** 2 + (second.high - second.estimate) ** 2)
up = np.sqrt((first.high - first.estimate) ** 2 + (second.estimate - second.low) ** 2)
print(f"gap {gap:.3f}, from {gap - down:.3f} to {gap + up:.3f}")

# %% [markdown]
# This is called **Newcombe's interval**. The function `compare_gaps` does the same steps for recall
# and for FPR, so its first row matches our result.

# %%
slices.compare_gaps(old, young, title="65 and over, minus under 40")

# %% [markdown]
# The interval for recall includes 0, so that gap could be sampling error. The interval for FPR does
# not include 0: older patients get more false alarms.
#
# Always check how a slice was made. In our file, 446 patients had no age recorded, and each was
# given the median age of 54. All of them are therefore in the middle slice. In the same way,
# "women" includes 73 patients whose sex is unknown.

# %% [markdown]
# > **End of sitting 1.** You can measure a model on a slice, and put an interval on the gap between
# > two slices. When you come back, go on from here. In a notebook, save your work now, and run the
# > chapter again when you come back.

# %% [markdown]
# ## The worst of many slices
#
# To find the ward, we will have to look at many slices. First, let us see what such a search finds
# when nothing is wrong. The model catches 136 of the 151 sick patients, so its recall is about 90%.
#
# > **Predict.** We shuffle those sick patients, and split them into 20 random slices. What recall
# > does the worst slice have, on average?

# %%
predict("worst_by_luck", slices.draw_luck(everybody, n_slices=20))

# %% [markdown] reveal="worst_by_luck" within="0.06"
# Answer: 0.66
#
# Each slice has only seven or eight sick patients, so two or three misses make its recall look very
# poor. With 20 slices, at least one slice nearly always gets that many misses, although we made the
# slices at random.

# %% [markdown]
# The more slices you look at, the more likely it is that one looks bad by chance. This is the
# problem of **multiple comparisons**. So say how many slices you looked at, and check a bad slice
# again on new cases.
#
# Each patient has a medical *history*: eleven yes-or-no facts, such as whether they take a certain
# medicine. Each fact gives us a slice. You do not need to know the medical words, but "query" means
# that a doctor suspects something. Here is the FPR of each slice, with its 95% interval. (The fact
# called "sick" is a note in the history, and is not our label.)

# %%
history = {}
for column in range(2, 13):
    history[tsh.feature_names[column]] = counts_in(tsh.features[:, column] == 1)
slices.compare_rates(history, "fpr")

# %% [markdown]
# The first row matches the ward's complaint. We have found the ward: it looks after the patients
# who have had thyroid surgery. The model flags 42 of its 94 healthy patients. Could that be chance,
# since we picked the worst of eleven slices? To find out, we simulate 10,000 wards of 94 healthy
# patients, in which each patient has the clinic's overall probability of a false alarm.

# %%
generator = np.random.default_rng(run.seed)
false_alarms = generator.binomial(94, everybody.fpr, size=10_000)  # a count for each ward
print(f"false alarms: {false_alarms.mean():.0f} on average, and {false_alarms.max()} at most")

# %% [markdown]
# Even the worst of 10,000 simulated wards is far below 42, so the ward's problem is real. The
# second row, for goitre (a swollen thyroid), is also far too high to be chance. In contrast, the
# slice for lithium (a medicine) has only two healthy patients, and tells us almost nothing.
#
# ## Why the ward gets false alarms
#
# Logistic regression gives each feature a weight, and surgery is one of our features. In this file,
# patients who have had surgery are sick about twice as often as other patients. So the model may
# have learnt to raise the score of everyone in the ward. We can test that idea by training the
# model again without the surgery column.

# %%
in_ward = tsh.features[:, 5] == 1  # column 5 is thyroid surgery
other_columns = np.arange(14) != 5
retrained = samples.out_of_fold_scores(tsh.features[:, other_columns], tsh.labels) >= 0.049

# %%
ward = {
    "our model": counts_in(in_ward),
    "no surgery column": Counts.from_labels(tsh.labels[in_ward], retrained[in_ward]),
}
compare(ward, "tp", "fn", "fp", "tn", title="In the ward")

# %% [markdown] given="0.7"
# Most of the false alarms disappear, so that column is the cause. Our threshold is low, and the
# weight for surgery is enough to lift many healthy patients over it. But removing the column is a
# poor repair, because the model then misses half of the ward's sick patients. To find a better
# repair, we need to look at single cases.
#
# ## Read the mistakes
#
# Slices answer only the questions that you thought of asking. So you should also read the cases
# that the model got wrong, which is called **error analysis**. Start with the mistakes that the
# model was surest about: the misses with the lowest scores.
#
# To read them, you need to know what **TSH** is. It is *thyroid-stimulating hormone*. The body
# makes more of it when the thyroid is underactive. A high TSH is therefore a sign of the disease.
# In our file, the median TSH is 0.7 for healthy patients and 36 for sick patients.

# %%
slices.compare_mistakes(tsh, threshold=0.049, kind="misses", n=8)


# %% [markdown]
# Reading these rows shows three things that no metric would have told us.
#
# - Four of the eight have a TSH from 7.3 to 10, which is at least ten times the healthy median. The
#   model had that warning sign, and still gave them low scores.
# - Row 1968 has a TSH of exactly 0.7. Where a test was missing, our file was filled in with the
#   median, which is 0.7. So this patient may never have been tested.
# - Rows 1027 and 2292 are identical, so they may be one woman who was entered twice.
#
# ## A rule with one feature
#
# Any number that ranks patients can be a score. So we can try a rule with no model at all: flag a
# patient if the TSH level is above some threshold. To compare it fairly with the model, we tune
# each one's threshold out of fold, as in chapter 5. A miss costs 10 and a false alarm costs 1, and
# we average the total cost over ten different splits into folds.

# %%
def mean_cost(scores):
    costs = []
    for split in range(10):
        tuned = out_of_fold_threshold(tsh.labels, scores, "cost", cost_fp=1, cost_fn=10, seed=split)
        costs.append(tuned.value)
    return round(np.mean(costs))


# %%
def auc_and_cost(rivals):
    aucs = [roc_auc_score(tsh.labels, scores) for scores in rivals.values()]
    costs = [mean_cost(scores) for scores in rivals.values()]
    return table({"": list(rivals), "AUC": aucs, "cost": costs})


# %% [markdown]
# > **Predict.** The model uses TSH and 13 other features. The rule uses only TSH. Which does better
# > on our patients?

# %%
tsh_level = tsh.features[:, -1]
rivals = {"our model": tsh.scores, "TSH alone": tsh_level}
predict("one_feature", auc_and_cost(rivals))

# %% [markdown] reveal="one_feature"
# - [ ] The model, on both AUC and cost
# - [ ] The model on AUC, and the rule on cost
# - [ ] The rule on AUC, and the model on cost
# - [x] The rule, on both AUC and cost
#
# TSH alone has the higher AUC, 0.969 against 0.956, and the lower cost, 273 against 338. The model
# that we have used since chapter 0 does worse here than one of its own columns.

# %% [markdown]
# Before we act on that result, let us read the other kind of mistake. These are the false alarms
# with the highest scores.

# %%
slices.compare_mistakes(tsh, threshold=0.049, kind="false alarms", n=4)


# %% [markdown]
# The first patient has a TSH of 200, and yet is labelled healthy. Here the model looks sensible, so
# perhaps the *label* is wrong. As chapter 0 warned, some values in this data file may have been
# damaged.
#
# A doctor could check such labels. If you ask for that, include some cases that the model got
# right. Suppose that the doctor checks only the model's mistakes. A corrected label can then turn a
# mistake into a right answer. But no right answer can turn into a mistake, because nobody checks
# those cases. The model would then look better than it is.

# %% [markdown] prompt="surest_misses"
# ### Exercise 12.3: what to read first (2 points)
#
# Find the misses, and return their row numbers, starting with the lowest score. Rows count from
# 0, and no two misses share a score. If there are no misses, return an empty list. It may help
# that `sorted` puts pairs, such as `(score, row)`, in order of their first item.
#
# You may use NumPy and all that has been taught so far.
#
# For example, `surest_misses(y_true=[1, 0, 1, 1, 1], y_score=[0.3, 0.2, 0.9, 0.1, 0.4],
# threshold=0.5)` is `[3, 0, 4]`.

# %% exercise="surest_misses"
def surest_misses(y_true: list[int], y_score: list[float], threshold: float) -> list[int]:
    """Return the row numbers of the misses, from the lowest score up."""
    return ...


check("surest_misses")

# %% [markdown]
# ## Repair the model
#
# How can a model do worse than one of its own features? Logistic regression treats every extra unit
# of TSH as equally important. But TSH runs up to 530 in our file. Suppose that TSH had a large
# weight. The model would then be almost certain that the patients with the highest TSH are sick.
# But some of these patients are labelled healthy. In training, a mistake gets a very large penalty
# if the model was sure about it. To avoid those penalties, the model learns a small weight for TSH.
# So each extra unit of TSH adds very little to the score.
#
# A rise in TSH from 1 to 10 is an important warning. Yet it raises the model's score only about as
# much as thyroid surgery does.
#
# So a fairly high TSH has too little effect on the score, and the history has too much. That
# explains both the missed patients with a high TSH and the ward's false alarms. The usual repair is
# to give the model the *logarithm* of TSH. On that scale, the step from 1 to 10 is as large as the
# step from 10 to 100.

# %%
logged = tsh.features.copy()
logged[:, -1] = np.log(tsh_level + 0.1)  # 0 has no logarithm, so add a little
rivals["model with log TSH"] = samples.out_of_fold_scores(logged, tsh.labels)
auc_and_cost(rivals)

# %% [markdown]
# The repaired model is now close to the rule. Here its cost is a little lower than the rule's. But
# that lead is partly luck, because it depends on two random splits into folds. One split is used to
# train the model and get its scores. The other is used to tune the threshold. We tried ten splits
# for the tuning, but only one for the training. With other splits for the training, the model's
# cost is usually a little higher than the rule's.
#
# Let us go back to the ward, and compare our model, the rule and the repaired model there. Each
# gets its own threshold, which is tuned on the whole clinic.

# %%
in_the_ward = {}
for name, scores in rivals.items():
    threshold = best_threshold(tsh.labels, scores, "cost", cost_fp=1, cost_fn=10).threshold
    in_the_ward[name] = Counts.from_labels(tsh.labels[in_ward], scores[in_ward] >= threshold)
compare(in_the_ward, "tp", "fn", "fp", "tn", title="In the ward")

# %% [markdown]
# The rule and the repaired model both remove most of the ward's false alarms, and they catch just
# as many of its sick patients.
#
# Be careful about what this shows. Over all of the clinic's patients, the rule did better than our
# original model. But we have only 151 sick patients, and that difference is small enough to be
# sampling error. We also chose the repair after reading these same patients, so it needs a test on
# new ones. Even so, a model is worth using only if it is *better* than a simple rule. We have no
# evidence that either of our models is better. **Always use the best single feature as a
# baseline.**

# %% [markdown]
# > **End of sitting 2.** You have found the failing slice, explained it, and compared the model
# > with a simple rule. When you come back, go on from here. In a notebook, save your work now, and
# > run the chapter again when you come back.

# %% [markdown]
# ## When the total misleads
#
# A total can hide a bad slice, and it can also make the worse of two tests look like the better
# one. Two hospitals each see 100 sick patients, some with a mild illness and some with a severe
# one. Each hospital has its own test for the illness, and the table gives the recall of that test.
# Which hospital would you rather go to?
#
# | | North | South |
# |---|---|---|
# | mild | 48/80 = 0.60 | 10/20 = 0.50 |
# | severe | 19/20 = 0.95 | 72/80 = 0.90 |
# | all | 67/100 = 0.67 | 82/100 = 0.82 |
#
# North is better on mild cases and better on severe cases, but it is worse in total. This is called
# **Simpson's paradox**. It happens because the hospitals have different *mixes* of cases. Mild
# cases are harder to detect, and North gets many more of them.

# %%
north = {"mild": (48, 80), "severe": (19, 20)}  # (caught, sick)
south = {"mild": (10, 20), "severe": (72, 80)}
slices.draw_mixes({"North": north, "South": south})

# %% [markdown] given="48/80 19/20"
# North's line is above South's at every mix. North's dot is lower only because it lies further to
# the right, where more of the cases are mild.
#
# So before you compare two totals, give them the same mix. Multiply each slice's recall by that
# slice's share of the cases, and add up the results. One fifth of South's cases are mild, so with
# South's mix, North would have a recall of 1/5 × 0.60 + 4/5 × 0.95 = 0.88.

# %% [markdown] prompt="same_mix"
# ### Exercise 12.4: a fair comparison (2 points)
#
# East catches 75 of 150 mild cases, and 45 of 50 severe ones. West, where 10% of cases are mild,
# reports a recall of 0.83. Find East's overall recall, and what it would be with West's mix.

# %% exercise="same_mix"
same_mix = {
    "overall": ...,
    "with_wests_mix": ...,
}

check("same_mix")

# %% [markdown]
# ## Kinds of fairness
#
# Two towns use the same screening test, and want it to treat them equally. That can mean several
# things, and each has a standard name.
#
# | name | what is equal in both towns |
# |---|---|
# | **equal opportunity** | recall: a sick person's probability of being caught |
# | **equalised odds** | recall, and also FPR: a healthy person's probability of a false alarm |
# | **predictive parity** | precision: the probability that a flag is right |
# | **demographic parity** | the share of all people who are flagged |
#
# Each town has 1,000 people, but town A has 200 sick people and town B has only 50. In both towns,
# the test catches 80% of the sick and flags 10% of the healthy. So the test has equalised odds.

# %%
towns = {"A": Counts(tp=160, fn=40, fp=80, tn=720), "B": Counts(tp=40, fn=10, fp=95, tn=855)}
fairness.draw_rates(towns)

# %% [markdown]
# The test does not have predictive parity. Precision is 160/240 = 0.667 in A, and only 40/135 =
# 0.296 in B, where there are fewer sick people to catch. Nor does it have demographic parity, since
# it flags 240 people in A and 135 in B.
#
# Better tuning cannot solve this. As chapter 7 showed, precision follows from recall, FPR and
# prevalence. So **when prevalence differs, recall, FPR and precision cannot all be equal**. The
# only exceptions are a test with no false alarms, and a test that catches nobody. You must choose
# which rate to keep equal, by asking who is harmed by each kind of error.
#
# This explorer uses another test, so its numbers differ from those above. Each town has its own
# threshold. At the start, the two towns have equal recall.
#
# **Try** the button *Equal precision*. Then press *Equal recall*, and find two ways to make recall,
# FPR and precision all equal in the two towns.
#
# **Notice** that equal precision has a cost: after you press *Equal precision*, most of the sick
# people in B are missed.

# %%
fairness.explore_towns(prevalence_b=0.05, recall_a=0.8, recall_b=0.8, auc=0.9)

# %% [markdown] prompt="equal_precision"
# ### Exercise 12.5: the price of equal precision (2 points)
#
# In two towns, a test has a recall of 0.90 and an FPR of 0.20. Its precision in the first is
# 0.75. In the second, 100 of 1,000 people are sick. Find its precision there. Which FPR would
# give the second town a precision of 0.75, at the same recall?

# %% exercise="equal_precision"
equal_precision = {
    "precision": ...,
    "fpr": ...,
}

check("equal_precision")

# %% [markdown]
# ## When the cases change
#
# A model that works today may fail next year, because the cases change. Such a change is called
# **drift**, or *distribution shift*. To study it, we train a model on 1,500 patients, and pretend
# that the other patients come later.

# %%
model = samples.fit_logistic(tsh.features[:1_500], tsh.labels[:1_500])
later, truth = tsh.features[1_500:], tsh.labels[1_500:]
scores = model.predict_proba(later)

# %% [markdown]
# We will compare those later patients with two changed versions of them. In the first version,
# about half of the sick stay at home, so the prevalence falls. In the second version, a new
# laboratory machine reports every TSH at half of its true value.

# %%
came = (truth == 0) | (np.arange(len(truth)) % 2 == 0)  # the healthy, and every second row
halved = later.copy()
halved[:, -1] = later[:, -1] / 2  # the last column is TSH

# %% [markdown]
# > **Predict.** The clinic starts to use the new machine. Which metric will lose more than a tenth
# > of its value: recall or AUC?

# %%
futures = {"same": (truth, scores), "fewer sick": (truth[came], scores[came])}
futures["machine"] = (truth, model.predict_proba(halved))
predict("new_machine", slices.compare_periods(futures, threshold=0.049))

# %% [markdown] reveal="new_machine"
# - [ ] Both
# - [x] Only recall
# - [ ] Only AUC
# - [ ] Neither
#
# Recall falls from 0.854 to 0.618, because many sick patients now score below the threshold. They
# still mostly score higher than the healthy, so the AUC falls much less, from 0.948 to 0.921.
#
# Now look at the other version, "fewer sick". In that version precision falls, while recall and AUC
# change only by sampling error. In both changed versions, the share flagged and the mean score fall
# too, and you can measure those two without any labels.

# %% [markdown]
# Checking a model while it is in use is called **monitoring**. Even before you have labels, you can
# watch the features, the scores and the share of cases that are flagged. These can show that
# something has changed. You need labels to learn whether the model now makes more mistakes.
#
# ## Labels come late
#
# A flagged patient is examined at once, so that label arrives quickly. A missed patient goes home,
# and may come back ill many months later. Until then, the records count that patient as healthy. In
# this made-up example, a model catches 40 sick patients, and its misses are found over the next six
# months.

# %%
misses_found = [2, 3, 5, 7, 9, 10, 10]  # the total so far, month by month
slices.draw_late_labels(caught=40, misses_found=misses_found)

# %% [markdown]
# At first only two misses are known, so recall seems to be 40/42 = 0.952. In the end there are ten,
# and recall is 40/50 = 0.800. The model has not changed, but the early labels made it look better
# than it is. To get an honest recall sooner, also examine a random sample of the patients who were
# not flagged.
#
# ## Slices in a report
#
# The `report` function from chapter 10 can slice by any column. It takes multiple comparisons into
# account: the more slices there are, the stronger the evidence must be before it says that a gap is
# beyond chance. Give `report` the threshold that is in use. In a terminal, use `labkit report` with
# the options `--by` and `--threshold`.
#
# For each rate, the report gives the value in the worst slice, with its 95% interval in brackets,
# and then the value for all the other cases. Its second paragraph lists some warnings. One of them
# names the prevalence that the report used, because precision would be different at another
# prevalence.

# %%
from labkit.report import report

surgery = np.where(in_ward, "after surgery", "no surgery")
clinic = {"sick": tsh.labels, "model": tsh.scores, "ward": surgery}
report(clinic, truth="sick", score="model", threshold=0.049, by=["ward"]).part("slices")

# %% [markdown]
# ## Common mistakes
#
# - **Giving a slice's rate without its count.** Two out of three is much weaker evidence than 200
#   out of 300.
# - **Reading "not significant" as "equal".** A wide interval means that you need more cases.
# - **Announcing the worst of many slices.** Some slice has to be the worst, so check it on new
#   cases first.
# - **Assuming that a model beats a simple rule.** Measure the best single feature too.
# - **Promising every kind of fairness.** Say which rate you keep equal, and why.
# - **Trusting early labels.** The misses are found last, so early recall is too high.
#
# ## Summary
#
# | to find out | look at |
# |---|---|
# | who the model fails | each slice's rates, with their intervals |
# | why it fails | the mistakes that it was surest about |
# | whether it is worth having | the best single feature, as a baseline |
# | which of two totals is better | both totals, at the same mix of cases |
# | whether the cases have changed | the features, the scores and the share flagged |
# | whether a change does harm | new labels, including some for unflagged cases |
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
# Some of this chapter's false alarms may really be wrong labels. The next chapter asks what to do
# when you cannot trust the labels: [13. When the truth is an opinion](13_noisy_labels.ipynb).

# %% [markdown]
# ## Further reading
#
# - Joy Buolamwini and Timnit Gebru (2018),
#   [Gender Shades: intersectional accuracy disparities in commercial gender classification](https://proceedings.mlr.press/v81/buolamwini18a.html),
#   *Proceedings of Machine Learning Research* 81. It slices real products by sex and skin type at
#   once, and finds what their totals hid.
# - Alexandra Chouldechova (2017),
#   [Fair prediction with disparate impact: a study of bias in recidivism prediction instruments](https://doi.org/10.1089/big.2016.0047),
#   *Big Data* 5(2). It shows why the three rates cannot all match, for a score used on defendants.
# - Luke Oakden-Rayner, Jared Dunnmon, Gustavo Carneiro and Christopher Ré (2020),
#   [Hidden stratification causes clinically meaningful failures in machine learning for medical imaging](https://doi.org/10.1145/3368555.3384468),
#   *ACM Conference on Health, Inference, and Learning*. It finds failing slices that nobody had
#   labelled.
