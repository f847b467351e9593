# %% [markdown]
# # 11. A test that lies
#
# A colleague has good news. She has built a new model from the same patients and the same blood
# test as our weak T3 model, and hers is nearly perfect. She tested it by cross-validation, and her
# arithmetic is right. The clinic wants to install it on Monday. You have until then to find out
# what is wrong.
#
# By the end of this chapter you will be able to:
#
# - find the mistake behind a result that is too good, and repair it;
# - use a training set, a validation set and a test set, each for its own job;
# - split cases by patient and by time, so that a test matches real use.
#
# Allow about 75 minutes, in three sittings.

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

from labkit import Counts, auc_interval, compare_auc, roc_auc_score, samples, stratified_folds
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.samples import leaks, neighbours
from labkit.views import compare, leakage, splits, table

run = start("11", profile, seed, sample_size, pictures)

# %% [markdown]
# ## Your colleague's model
#
# Her model is called **nearest neighbours**, or *k-nearest neighbours*. To score a new patient, it
# finds the five training patients who are most similar. The score is the share of those five who
# are sick. Here are ten made-up patients, each with the results of two tests, and one new patient.

# %%
known = np.array([[1, 2], [2, 6], [3, 3], [4, 1], [4, 5], [5, 7], [6, 3], [7, 6], [8, 9], [9, 3]])
is_sick = np.array([0, 0, 0, 0, 0, 1, 0, 1, 1, 1])
new_patient = np.array([5, 5])
leakage.draw_neighbours(known, is_sick, new_patient)

# %% [markdown]
# "Most similar" means nearest in this picture. We can find the same five patients in NumPy.
# `np.argsort` gives the positions of the distances, from the smallest distance to the largest.

# %%
distances = np.sqrt(((known - new_patient) ** 2).sum(axis=1))
nearest = np.argsort(distances)[:5]
print("labels of the nearest five:", is_sick[nearest])
print("score:", is_sick[nearest].mean())

# %% [markdown]
# The function `neighbours.scores` does this for many patients. First it rescales the features so
# that they all vary by a similar amount. Otherwise a feature with large numbers, such as age, would
# decide the distance almost alone.
#
# In our thyroid data, sick patients are rare, so most neighbours are healthy. To make sick
# neighbours more common, your colleague turned each sick patient into 20 identical rows. Repeating
# the rows of the rare class is called **oversampling**. We give each patient a number. The array
# `patient` holds the patient's number for each row of the oversampled data, so a sick patient's
# number appears 20 times. Then `t3.labels[patient]` looks up the label for each row. Later,
# `t3.features[patient]` will look up the features in the same way.

# %%
t3 = samples.thyroid("T3")
copies = np.where(t3.labels == 1, 20, 1)
patient = np.repeat(np.arange(3_163), copies)  # each number, that many times
labels = t3.labels[patient]
print(f"{len(labels):,} rows, of which {labels.sum():,} are sick")

# %% [markdown]
# ## Her test
#
# Next she used cross-validation, as we did in chapter 2. She shuffled the rows and split them into
# five folds. In each round, one fold is **held out**: the model trains on the other four folds, and
# then scores the held-out rows.

# %%
splits.draw_cross_validation(n_folds=5)

# %% [markdown]
# Her folds are **stratified**, which means that each fold has the same share of sick rows. The
# function `neighbours.out_of_fold` runs the five rounds, and returns a score for every row.

# %% label="fine"
folds = stratified_folds(labels)
by_row = neighbours.out_of_fold(t3.features[patient], labels, folds)
aucs = [roc_auc_score(labels, by_row), roc_auc_score(t3.labels, t3.scores), 0.5]
table({"": ["neighbours", "T3 model", "guessing"], "AUC": aucs})

# %% [markdown]
# The AUC has risen from 0.765 to 0.979, although the new model has no new facts about any patient.
# Such a large gain is a reason to check the test. The next grid shows which folds the rows of six
# patients went to. Can you see the problem?

# %%
leakage.draw_folds(labels, patient, folds)


# %% [markdown]
# Look at patient 55 in the round that holds out fold 0. Three of this patient's rows are held out,
# and the other 17 are in the training folds. So the five nearest training rows are copies of the
# very same patient, and they all say "sick". The model only has to look up the answer.
#
# This is **leakage**, or *data leakage*: the model gets information in its test that it will not
# get in real use. The same thing happens with ten X-rays of one patient, or ten reviews by one
# customer. Rows that belong together like this are called a **group**.

# %% [markdown] prompt="seen_before"
# ### Exercise 11.1: measure the leak (2 points)
#
# `train` and `test` give the patient of each training row and of each test row. Neither list is
# empty. What share of the test *rows* belong to a patient who is also in `train`?
#
# You may use NumPy and all that has been taught so far.
#
# For example, `seen_before(train=[1, 2, 2, 2, 3, 6, 8], test=[2, 4, 2, 3, 5])` is `0.6`.

# %% exercise="seen_before"
def seen_before(train: list[int], test: list[int]) -> float:
    """Return the share of the test rows whose patient also has a training row."""
    return ...


check("seen_before")


# %% [markdown]
# ## Keep each patient in one fold
#
# On Monday, the model will meet patients that it has never seen. A fair test must also use patients
# that the model has never seen. So we give a fold to each *patient*, and put all of that patient's
# rows in that fold. This is called a **grouped split**.

# %% [markdown] prompt="folds_by_patient"
# ### Exercise 11.2: repair the split (2 points)
#
# `patients` gives the patient of each row. Take the patients in the order in which they first
# appear. The first goes to fold 0, the second to fold 1, and so on. After the last fold, start
# again at fold 0. Return the fold of every row.
#
# You may use NumPy and all that has been taught so far, but not `stratified_folds`.
#
# For example, `folds_by_patient(patients=[7, 7, 3, 9, 3, 4, 7], n_folds=3)` is `[0, 0, 1, 2, 1,
# 0, 0]`.

# %% exercise="folds_by_patient"
def folds_by_patient(patients: list[int], n_folds: int) -> list[int]:
    """Return each row's fold, keeping all of a patient's rows together."""
    return ...


check("folds_by_patient")

# %% [markdown]
# The function `stratified_folds` makes a grouped split when you give it `groups`. Here are the same
# six patients again.

# %%
whole = stratified_folds(labels, groups=patient)
leakage.draw_folds(labels, patient, whole)

# %% [markdown] cites="fine"
# > **Predict.** The rows and the model are the same, and only the folds have changed. The AUC was
# > 0.979. What is it now?

# %%
by_patient = neighbours.out_of_fold(t3.features[patient], labels, whole)
tests = {"split by row": by_row, "split by patient": by_patient}
predict("repaired", leakage.draw_tests(labels, tests))

# %% [markdown] reveal="repaired" within="0.05" cites="fine"
# Answer: 0.726
#
# This is lower than the old T3 model's 0.765, so the whole gain came from the leak. Changing the
# folds did not make the new model worse. Its AUC on new patients was always this low, but the first
# test hid that.

# %% [markdown]
# > **End of sitting 1.** You have found a leak, and kept each patient on one side of the split. The
# > repair needs one more step, which comes next. When you come back, go on from here.
# > In a notebook, save your work now, and run the chapter again when you come back.

# %% [markdown] given="0.5"
# ## Split first, then oversample
#
# No patient is now on both sides of the split. But the held-out folds still contain 20 copies of
# each sick patient, and the clinic's patients will not come in copies. Let us see whether that
# matters. We flag a row when its score is at least 0.5, and measure precision on the held-out rows.

# %% label="with_copies"
with_copies = Counts.from_labels(labels, by_patient >= 0.5)
print(f"precision: {with_copies.precision:.3f}")

# %% [markdown]
# Now we run the steps in the right order. First we split the original patients into folds. Then, in
# each round, we oversample only the training patients. The held-out patients stay as they are, with
# one row each.

# %%
patient_folds = stratified_folds(t3.labels)


def scores_for(fold):
    training = np.arange(3_163)[patient_folds != fold]
    rows = np.repeat(training, copies[training])  # only training patients are copied
    held_out = t3.features[patient_folds == fold]
    return neighbours.scores(t3.features[rows], t3.labels[rows], held_out)


# %%
split_first = np.zeros(3_163)
for fold in range(5):
    split_first[patient_folds == fold] = scores_for(fold)

# %% [markdown] cites="with_copies"
# > **Predict.** With the copies in the held-out folds, precision was 0.824. What is it when each
# > held-out patient counts once?

# %%
once = Counts.from_labels(t3.labels, split_first >= 0.5)
both = {"with copies": with_copies, "counted once": once}
predict("counted_once", compare(both, "tp", "fp", "precision", "recall"))


# %% [markdown] reveal="counted_once" within="0.07"
# Answer: 0.190
#
# With the copies, every true positive was counted 20 times, and every false alarm only once.
# Without them, the model catches 77 sick patients and flags 328 healthy ones, so its precision is
# 77/405 = 0.190.
#
# Recall is the same with and without the copies, because it does not depend on prevalence. The same
# is true of the AUC. But precision does depend on prevalence, and the copies raised the prevalence
# to one half.

# %% [markdown]
# So the full repair is this: **split first, and then oversample only the training rows**. The
# held-out cases should look like the cases that the model will meet in use, with the same
# prevalence.
#
# ## Does our own data leak?
#
# Our data files do not say which person each row came from. But 414 thyroid rows have exactly the
# same features as an earlier row, so some patients may have been entered twice. We can measure
# whether this matters.
#
# The function `leaks.row_groups` gives identical rows the same group number. We go back to logistic
# regression, and give it both blood tests, TSH and T3. We cross-validate it twice, first without
# those groups and then with them.

# %%
def both_ways(features, labels):
    apart = samples.out_of_fold_scores(features, labels)
    together = samples.out_of_fold_scores(features, labels, groups=leaks.row_groups(features))
    aucs = [roc_auc_score(labels, apart), roc_auc_score(labels, together)]
    return table({"repeats": ["in any fold", "kept together"], "AUC": aucs})


# %% [markdown]
# > **Predict.** About one thyroid row in eight is a repeat. How far will the AUC fall when repeats
# > are kept together?

# %%
tsh = samples.thyroid("TSH")
both_tests = np.column_stack([tsh.features, t3.features[:, -1]])  # adds the T3 column
predict("repeats", both_ways(both_tests, tsh.labels))

# %% [markdown] reveal="repeats" given="0.01"
# - [x] By less than 0.01
# - [ ] By about 0.03
# - [ ] By about 0.06
# - [ ] By 0.1 or more
#
# The AUC hardly moves. We tried the same test on our spam data, Spambase, which has 394 repeated
# emails. There too, the AUC falls by less than 0.01.
#
# A nearest-neighbours model stores every training row. Logistic regression stores only one number
# for each feature, called its *weight*, so it cannot remember single rows. Also, some repeats may
# be different people who happen to have the same features, and those rows are not a leak at all.
# The harm from a leak depends on the model as well as the data, so measure it.

# %% [markdown]
# ## Why five neighbours?
#
# Your colleague had no special reason to use five neighbours: it is the default in scikit-learn. A
# setting like this, which you choose and the model does not learn, is called a **hyperparameter**.
# To choose one, we try several values and compare the results. For an honest result, we need three
# separate sets of cases.

# %%
splits.draw_three_sets(training=60, validation=20, test=20)

# %% [markdown]
# Each model learns from the **training set**. We compare the models on the **validation set**, and
# choose one of them. Last, we measure the chosen model on the **test set**, which has had no part
# in any choice.
#
# We have few sick patients, so one validation set would be very small. Instead, we put the test set
# aside and use cross-validation on the rest. Each fold is then the validation set in one round, and
# part of the training set in the other rounds. To keep things simple, we use no oversampling here.

# %% label="by_k"
is_test = patient_folds == 0  # one fifth of the patients
rest = ~is_test
leakage.draw_overfitting(t3.features[rest], t3.labels[rest], [1, 5, 25, 125, 625])

# %% [markdown]
# With one neighbour, the model is nearly perfect on its own training rows. When it scores a
# training row, the nearest neighbour is that same row, so the model copies that row's label. On the
# validation rows, the same model is the worst. This is **overfitting**: the model has learnt
# details of the training rows that are not true of other patients.
#
# A score that comes from many neighbours depends less on any one patient. Here the models with 125
# and 625 neighbours both do better than the model with five. So five was a poor choice. We choose
# 625, which has the highest validation AUC, and measure it once on the test set.

# %%
test_scores = neighbours.scores(t3.features[rest], t3.labels[rest], t3.features[is_test], k=625)
tested = auc_interval(t3.labels[is_test], test_scores)
print(f"AUC {tested.estimate:.3f}, from {tested.low:.3f} to {tested.high:.3f}")

# %% [markdown]
# This is the result to report. Its 95% interval is wide, because the test set has only 30 sick
# patients. Is the new model better than the old T3 model? As in chapter 9, we compare the two by
# their difference on the same patients.

# %%
gap = compare_auc(t3.labels[is_test], test_scores, t3.scores[is_test])
print(f"new minus old: {gap.difference:.3f}, from {gap.low:.3f} to {gap.high:.3f}")

# %% [markdown]
# The interval for the difference includes 0, so we have no evidence that the new model is better.
#
# ## The winner's curse
#
# Why not simply report the best validation result? Every measurement has some sampling error, or
# luck, which makes it a little too high or too low. When you pick the highest of many results, you
# tend to pick one that is too high. This is called the **winner's curse**.
#
# To see it, imagine many models that all have the same true accuracy. We measure them all on one
# set of cases, and report the best result.

# %%
leakage.draw_winners(sizes=[100, 1_000])

# %% [markdown] given="0.1"
# No model is really better than another, yet the winner's result is above the truth. The distance
# between that result and the truth grows when you try more models, and shrinks when you have more
# cases. These imaginary models make their mistakes *independently*. This means that if one model
# gets a case wrong, the others are no more likely to get it wrong. Real models often get the same
# cases wrong, so their results differ less, and the winner's result is closer to the truth.
#
# **Try** 200 models, and then more cases. Then raise `spread` to 0.1, so that some models really
# are better than others.
#
# **Notice** that when the models really differ, the winner is usually one of the better ones. But
# you need fresh cases to measure how good the winner is.

# %%
leakage.explore_winner(tries=20, cases=100, spread=0.0, seed=0)

# %% [markdown]
# If you have too few cases for a test set, let each fold be the test set in turn. In each round,
# put that fold aside, and run a second cross-validation on the other folds to choose a model. Then
# measure the chosen model on the fold that you put aside. This is called **nested
# cross-validation**.

# %% [markdown] prompt="three_sets"
# ### Exercise 11.3: which model, and which number? (2 points)
#
# The table counts the *errors* that four models make. There are 600 training cases, 200
# validation cases and 200 test cases.
#
# | model | training | validation | test |
# |---|---|---|---|
# | A | 0 | 44 | 48 |
# | B | 63 | 30 | 28 |
# | C | 48 | 24 | 36 |
# | D | 117 | 40 | 42 |
#
# Which model should be chosen, and what accuracy should be reported for it?

# %% exercise="three_sets"
three_sets = {
    "model": ...,  # in quotes
    "accuracy": ...,
}

check("three_sets")

# %% [markdown]
# > **End of sitting 2.** You can now oversample safely, choose a model, and report an honest result
# > for it. When you come back, go on from here. In a notebook, save your work now, and run the
# > chapter again when you come back.

# %% [markdown]
# ## Picking features
#
# Choosing which features to use is called **feature selection**, and it can leak too. A laboratory
# measures 2,000 genes in 100 people. It keeps the 20 genes that are most correlated with the
# diagnosis, and cross-validates a model on those.
#
# We will copy its method, but on random numbers. Our labels are random too, so no gene has any real
# link with the diagnosis.
#
# > **Predict.** What AUC does the cross-validation report?

# %%
genes, sick = leaks.noise(cases=100, features=2_000, seed=1)
picked = leaks.best_features(genes, sick, keep=20)
early = samples.out_of_fold_scores(genes[:, picked], sick)
predict("pure_noise", leakage.draw_tests(sick, {"with genes picked first": early}))


# %% [markdown] reveal="pure_noise" within="0.07"
# Answer: 0.962
#
# Among 2,000 random genes, some match these 100 labels by chance. We picked the genes by looking at
# *all* the labels, including the held-out ones. So the picked genes match the held-out labels too,
# although they would be useless for new people.

# %% [markdown]
# The general rule is that **if a step learns from the data, it must use only the training rows**.
# Picking features is such a step, so it belongs inside the cross-validation. In each round, we pick
# the genes again from that round's training rows.

# %%
def held_out_scores(train):
    best = leaks.best_features(genes, sick, keep=20, rows=train)  # looks only at these rows
    kept = genes[:, best]
    model = samples.fit_logistic(kept[train], sick[train])
    return model.predict_proba(kept[~train])


# %%
gene_folds = stratified_folds(sick)
picked_inside = np.zeros(100)
for fold in range(5):
    picked_inside[gene_folds == fold] = held_out_scores(gene_folds != fold)
round(roc_auc_score(sick, picked_inside), 3)

# %% [markdown] given="0.5"
# The true AUC on random data is 0.5. This result differs from it only by the sampling error of 100
# cases.
#
# ## A feature from the future
#
# A hospital's file has a column called "prescribed thyroid tablets". This column predicts the
# diagnosis very well, because the doctor writes the prescription *after* making the diagnosis. For
# a new patient, who has no diagnosis yet, the column will be empty.
#
# A feature that reveals the label like this causes **target leakage**. ("Target" is another word
# for the label.) No way of splitting can repair it, because the column is filled in on both sides
# of the split. You must remove the feature and train again. So ask this about each feature: *will I
# know this value at the moment when the prediction is needed?*

# %% [markdown] prompt="column_from_later"
# ### Exercise 11.4: a column from the future (2 points)
#
# A model flags anyone who has a high blood test, a prescription or both. The table counts the
# patients in the hospital's file. In real use, the same kinds of patient come, but nobody has a
# prescription yet.
#
# | on file | sick | healthy |
# |---|---|---|
# | high test only | 10 | 40 |
# | prescription only | 40 | 10 |
# | both | 45 | 5 |
# | neither | 5 | 845 |
#
# Find the model's recall on the file. Then find its recall and precision in real use.

# %% exercise="column_from_later"
column_from_later = {
    "recall_on_file": ...,
    "recall": ...,
    "precision": ...,
}

check("column_from_later")

# %% [markdown]
# ## Rows from the future
#
# Whole rows can come from the future too. Here is a made-up year of payments, in which the
# criminals change their method every month. We will score the last three months in two ways. The
# first way shuffles the whole year into folds. The second way trains on the first nine months only.

# %%
payments, fraud, month = leaks.payments()
past = month <= 9
shuffled = neighbours.out_of_fold(payments, fraud, stratified_folds(fraud))
forward = neighbours.scores(payments[past], fraud[past], payments[~past])

# %%
leakage.draw_tests(fraud[~past], {"shuffled": shuffled[~past], "split by time": forward})

# %% [markdown]
# With shuffled folds the AUC is 0.969, because the model trains on some December frauds and is then
# tested on other December frauds. In real use, the model could learn only from the frauds of
# earlier months. When we test it in that way, its AUC is 0.587. So **split by time**: train on the
# past, and test on what came next.
#
# Labels take time to arrive, too. A payment is labelled as fraud only when the customer complains,
# perhaps months later. Suppose that each month's labels arrive one month after that month ends. The
# model is built and put to use, or *launched*, at the start of month 7.

# %%
splits.draw_time_split(months=9, launch=7, delay=1)

# %% [markdown]
# At the launch, the payments of month 6 have been made, but their labels have not arrived. So a
# fair test trains on months 1 to 5, leaves out month 6, and tests on months 7 to 9.

# %% [markdown] prompt="split_by_time"
# ### Exercise 11.5: split by time (2 points)
#
# A bank has 24 months of labelled payments, 500 a month. Labels come 2 months late: month 1's
# labels arrived at the end of month 3. You want a fair test of a model that is trained at the
# start of month 19, and used from then on. How many rows may the model train on? How many rows
# are in the test set?

# %% exercise="split_by_time"
split_by_time = {
    "training_rows": ...,
    "test_rows": ...,
}

check("split_by_time")

# %% [markdown]
# ## Common mistakes
#
# - **Believing a sudden large gain.** Look for a leak before you tell anyone about the result.
# - **Oversampling or picking features before the split.** Split first, and do these steps on the
#   training rows only.
# - **Using the test set again and again.** Once it has guided a choice, it has become a validation
#   set.
# - **Trusting a result because its interval is narrow.** An interval measures sampling error, and
#   cannot detect a leak.
#
# ## Summary
#
# | what goes wrong | the repair |
# |---|---|
# | one patient is on both sides of the split | split by patient, with `groups` |
# | copies are in the held-out rows | oversample only the training rows |
# | the same cases choose a model and measure it | keep a separate test set |
# | a step learns from every label | do that step inside each round |
# | a feature reveals the label | remove it, and train again |
# | the model trains on the future | split by time |
#
# All of these repairs make the test more like real use. If the model will meet new patients, test
# it on new patients. If it will be used next month, test it on a later month.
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
# Even an honest result is an average, and it can hide groups of people for whom the model fails.
# Next: [12. Who does it fail?](12_slices.ipynb)

# %% [markdown]
# ## Optional: two smaller points
#
# Rows in groups also make a confidence interval too narrow. The interval treats 20 rows from one
# patient as if they were 20 different patients. For that reason `auc_interval`, `compare_auc`,
# `bootstrap_interval` and `out_of_fold_threshold` all accept `groups`. Chapter 13 comes back to
# this.
#
# Our thyroid file has one more small leak. Each missing value was replaced by the median of *all*
# the rows, before any split. This does little harm, because a median uses no labels and hardly
# changes when a fifth of the rows are held out. In your own work, take the median from the training
# rows.

# %% [markdown]
# ## Further reading
#
# - Sayash Kapoor and Arvind Narayanan (2023),
#   [Leakage and the reproducibility crisis in machine-learning-based science](https://doi.org/10.1016/j.patter.2023.100804),
#   *Patterns* 4(9). It finds leaks in the published work of 17 fields, and gives questions to ask of
#   your own.
# - Shachar Kaufman, Saharon Rosset, Claudia Perlich and Ori Stitelman (2012),
#   [Leakage in data mining: formulation, detection, and avoidance](https://doi.org/10.1145/2382577.2382579),
#   *ACM Transactions on Knowledge Discovery from Data* 6(4). It shows how to spot a feature that
#   should not be there.
# - Christophe Ambroise and Geoffrey McLachlan (2002),
#   [Selection bias in gene extraction on the basis of microarray gene-expression data](https://doi.org/10.1073/pnas.102102699),
#   *Proceedings of the National Academy of Sciences* 99(10). It shows the leak from picking
#   features, on real genes.
