# %% [markdown]
# # 15. Several labels on one case
#
# A shop's help desk gets thousands of messages. Each one must reach the right teams, so a model
# marks it with its topics, such as *billing* or *fraud*. One message may need two teams, or none.
#
# The supplier reports that 92% of its model's decisions are right, and the shop buys it. A month
# later, the fraud team has not received a single report of fraud. The supplier told the truth. But a
# model that never marks any message would have been right 90% of the time.
#
# This chapter is an elective, and builds on chapters 1, 5 and 6. By the end of it you will be able to:
#
# - write several labels on one case as a matrix, and count the four outcomes for each label;
# - work out Hamming loss, subset accuracy, and the micro, macro and samples averages of F1;
# - compare a model with the right baselines, and choose a threshold for each label.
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

from labkit import accuracy_score, best_threshold, f1_score, hamming_loss, samples
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.views import multilabel, table

run = start("15", profile, seed, sample_size, pictures)

# %% [markdown]
# ## Tags as a matrix
#
# In chapter 6, each case belonged to exactly one class. Here a case can have any number of labels at
# once. This is called **multilabel** classification, and we call each label a **tag**.
#
# We start with five messages and three tags, which is few enough to count by hand.
#
# | message | true tags | predicted tags |
# |---|---|---|
# | 1 | billing, damage | billing |
# | 2 | refund | refund |
# | 3 | billing, refund | billing |
# | 4 | damage | refund, damage |
# | 5 | billing | billing |
#
# Lists of words are awkward to count, so we write the true tags as a matrix of 0s and 1s, and the
# predicted tags as a second matrix. Each matrix has a row for each message and a column for each
# tag. A cell is 1 if the message has that tag, and 0 if it does not. You will see this called an
# **indicator matrix**.

# %%
tags = ["billing", "refund", "damage"]
truth = np.array([[1, 0, 1], [0, 1, 0], [1, 1, 0], [0, 0, 1], [1, 0, 0]])
predicted = np.array([[1, 0, 0], [0, 1, 0], [1, 0, 0], [0, 1, 1], [1, 0, 0]])
truth

# %% [markdown]
# The first row says that message 1 is about billing and damage, and is not about a refund.
#
# Now compare the two matrices, cell by cell. Each cell answers one yes-or-no question: does this
# message have this tag? So each cell is a TP, an FP, an FN or a TN, just as in chapter 0.

# %%
multilabel.draw_outcomes(truth, predicted, tags)

# %% [markdown]
# The model makes three mistakes. It misses *damage* on message 1, and it misses *refund* on message 3.
# It also raises a false alarm, by giving *refund* to message 4. Every metric in this chapter is a
# different way to summarise this one grid.

# %% [markdown]
# ## Two kinds of accuracy
#
# The simplest summary counts the cells. The **Hamming loss** is the share of all the cells that are
# wrong. It is called a loss because lower is better.
#
# $$\text{Hamming loss} = \frac{\text{wrong cells}}{\text{cases} \times \text{tags}}$$
#
# In words: count the misses and the false alarms together, and divide by the number of decisions. Our
# grid has 15 cells and three are wrong, so the Hamming loss is 3/15 = 0.2.
#
# NumPy can mark the wrong cells for us. The mean of True and False values is the share that are True.

# %%
is_wrong = truth != predicted
float(is_wrong.mean())

# %% [markdown]
# A stricter summary counts whole messages. **Subset accuracy** is the share of cases that have every
# tag right, with none missing and none added. It is also called the **exact match ratio**.
#
# Only messages 2 and 5 are completely right, so the subset accuracy is 2/5 = 0.4. To find that in
# NumPy, add up the wrong cells along each row, and look for the rows that have none.

# %%
mistakes_in_row = is_wrong.sum(axis=1)
is_all_right = mistakes_in_row == 0
float(is_all_right.mean())

# %% [markdown]
# Both metrics are in `labkit`. If you give two matrices to `accuracy_score`, it returns the subset
# accuracy.

# %%
round(hamming_loss(truth, predicted), 3), accuracy_score(truth, predicted)


# %% [markdown] prompt="my_hamming_loss"
# ### Exercise 15.1: Hamming loss (2 points)
#
# Each matrix is a list of rows, with one row for each case. There may be any number of cases, and
# any number of tags.
#
# You may use NumPy, but nothing from scikit-learn or from this course's library, `labkit`.
#
# For example, `my_hamming_loss(truth=[[1, 0, 0, 1], [0, 1, 0, 0]], predicted=[[0, 1, 0, 0], [0,
# 1, 0, 0]])` is `0.375`.

# %% exercise="my_hamming_loss"
def my_hamming_loss(truth: list[list[int]], predicted: list[list[int]]) -> float:
    """Return the share of all the cells in which the two matrices differ."""
    return ...


check("my_hamming_loss")

# %% [markdown]
# The two metrics describe the same mistakes, so it helps to know how they are related.
#
# > **Predict.** Another model has ten tags. Each of its decisions is right 95% of the time, and its
# > mistakes are independent of each other. What share of messages have all ten tags right?

# %%
predict("ten_tags")

# %% [markdown] reveal="ten_tags" within="0.08" given="0.95 0.95**10"
# Answer: 60%
#
# All ten decisions about a message must be right. For independent events we multiply the
# probabilities, so we work out 0.95 × 0.95 × ..., with one factor for each of the ten tags. The
# result is about 0.6.
#
# So one model can be called "95% right" or "60% right". The more tags there are, the further apart
# the two figures move. When someone reports accuracy for tags, ask which kind they mean.

# %% [markdown]
# ## Four counts for each tag
#
# Neither Hamming loss nor subset accuracy tells you which tags go wrong, or whether the mistakes
# are misses or false alarms. For that, take one column at a time. Each column is an ordinary
# two-class problem.
#
# We count all the columns at once. `&` is True where both sides are True, and `sum(axis=0)` adds down
# each column.

# %%
is_tp = (truth == 1) & (predicted == 1)
is_fp = (truth == 0) & (predicted == 1)
is_fn = (truth == 1) & (predicted == 0)

# %%
tp = is_tp.sum(axis=0)
fp = is_fp.sum(axis=0)
fn = is_fn.sum(axis=0)

# %% [markdown]
# Each of those arrays has one count for each tag. So chapter 1's formula gives one F1 for each tag.

# %%
f1 = 2 * tp / (2 * tp + fp + fn)
table({"tag": tags, "TP": tp, "FP": fp, "FN": fn, "F1": f1})

# %% [markdown]
# The model is perfect on *billing*, and weakest on *refund*. Check the *refund* row against the middle
# column of the grid: it has one TP, one FP and one FN.
#
# A table like this is the most useful result that you can report. But to compare models you also need
# one number, and the three averages of chapter 6 all work for tags.
#
# - The **macro** average is the plain mean of the tags' F1 values. Every tag counts equally.
# - The **weighted** average gives each tag a weight equal to its support, which is its number of
#   true cases.
# - The **micro** average first adds up the counts of all the tags, and then works out F1 once. Common
#   tags supply most of the counts, so they have most of the influence.
#
# | average | working |
# |---|---|
# | macro | (1 + 1/2 + 2/3) / 3 = 0.722 |
# | weighted | (3 × 1 + 2 × 1/2 + 2 × 2/3) / 7 = 0.762 |
# | micro | 2 × 5 / (2 × 5 + 1 + 2) = 0.769 |
#
# The last row uses the totals of the table's columns: five TP, one FP and two FN. `f1_score` takes the
# two matrices, and gives the same three values.

# %% label="macro_of_tags"
averages = ["macro", "weighted", "micro"]
values = [f1_score(truth, predicted, average=name) for name in averages]
table({"average": averages, "F1": values})

# %% [markdown]
# One rule from chapter 6 no longer holds. There, micro F1 was always equal to accuracy, because each
# mistake was a miss for one class and a false alarm for another. With tags, a miss can occur alone, as
# it does on message 1. So micro F1 is a metric of its own, and equals neither kind of accuracy.

# %% [markdown] prompt="tag_averages_by_hand"
# ### Exercise 15.2: two averages over tags (2 points)
#
# A model tags five holiday photos. Work out its macro F1 and its micro F1.
#
# | photo | true tags | predicted tags |
# |---|---|---|
# | 1 | beach, dog | beach, dog |
# | 2 | beach | beach, child |
# | 3 | beach, child | beach |
# | 4 | dog | beach |
# | 5 | beach | beach |

# %% exercise="tag_averages_by_hand"
tag_averages_by_hand = {
    "macro": ...,
    "micro": ...,
}

check("tag_averages_by_hand")

# %% [markdown]
# > **End of sitting 1.** You can count the outcomes for each tag, and average them in three ways.
# > When you come back, go on from here.
# > In a notebook, save your work now, and run the chapter again when you come back.

# %% [markdown]
# ## An average over the cases
#
# So far we have counted down the columns, which shows how well the model does on each *tag*. We can
# also count along the rows, which shows how well the model does on each *message*.
#
# The code is the same as before, except that `axis=1` adds along each row. That gives each message its
# own three counts, and so its own F1.

# %%
row_tp = is_tp.sum(axis=1)
row_fp = is_fp.sum(axis=1)
row_fn = is_fn.sum(axis=1)

# %%
row_f1 = 2 * row_tp / (2 * row_tp + row_fp + row_fn)
table({"message": [1, 2, 3, 4, 5], "TP": row_tp, "FP": row_fp, "FN": row_fn, "F1": row_f1})

# %% [markdown]
# The mean of the last column is called the **samples average**, because "sample" is another word for a
# case. Here it is (2/3 + 1 + 2/3 + 2/3 + 1) / 5 = 0.8.
#
# Subset accuracy gave message 1 no credit at all, although one of its two tags was found. The
# samples average gives partial credit. Use it when you care about the result for a typical customer
# or document.

# %%
round(f1_score(truth, predicted, average="samples"), 3)


# %% [markdown]
# There is one awkward case. Suppose that a message has no tags, and the model correctly gives it none.
# Its TP, FP and FN are all 0, so its F1 is 0/0, which is undefined.
#
# By default, `f1_score` warns you and counts that message as 0, as scikit-learn does. That punishes a
# correct answer. Pass `zero_division=1` to give it full credit, and say in your report that you did so.

# %% [markdown] prompt="my_samples_f1"
# ### Exercise 15.3: the samples average (2 points)
#
# Work out an F1 for each row, and return their mean. If a case has no true tags and is given
# none, the model is right, so count that case's F1 as 1.
#
# You may use NumPy and all that has been taught so far, but not `f1_score` or `fbeta_score` or
# `classification_report`.
#
# For example, `my_samples_f1(truth=[[1, 1, 1], [0, 0, 0]], predicted=[[1, 0, 0], [0, 0, 0]])` is
# about `0.75`.

# %% exercise="my_samples_f1"
def my_samples_f1(truth: list[list[int]], predicted: list[list[int]]) -> float:
    """Return the mean of the cases' own F1 values."""
    return ...


check("my_samples_f1")

# %% [markdown]
# ## A tempting shortcut
#
# Files often store all of a message's tags in one column, as text such as `billing,damage`. Suppose
# that you pass that column straight to `f1_score`. The function expects one class for each case, as
# in chapter 6. So it treats each different text as a separate class. No error is raised. Here are
# the same five messages in that form.

# %%
true_text = ["billing,damage", "refund", "billing,refund", "damage", "billing"]
predicted_text = ["billing", "refund", "billing", "refund,damage", "billing"]

# %% [markdown] cites="macro_of_tags"
# > **Predict.** With a column for each tag, macro F1 was 0.722. What is macro F1 when each
# > combination of tags is treated as one class?

# %%
classes = sorted(set(true_text + predicted_text))
f1_of_class = f1_score(true_text, predicted_text, average=None)
predict("combinations", table({"class": classes, "F1": f1_of_class}))

# %% [markdown] reveal="combinations"
# - [ ] The same, since the mistakes are the same
# - [ ] A little higher
# - [ ] A little lower
# - [x] Less than half as high
#
# The three tags have become six classes, and four of those have an F1 of 0. The mean over all six
# classes is (1/2 + 1 + 0 + 0 + 0 + 0) / 6 = 0.25.
#
# The metric cannot see that `billing` is half of `billing,damage`. To the metric they are two unrelated
# classes, so a partly right answer counts as completely wrong. Also, most of the classes are rare
# combinations, and each counts as much in the macro average as a common class does.

# %% [markdown]
# Treating each combination as a class is known as the **label powerset** method. It can be a useful
# way to *train* a model, but it is a poor way to *measure* one. To measure a model, split the text
# and give each tag its own column.

# %% [markdown]
# ## A month of messages, and its baselines
#
# Now we return to the shop, with 4,000 messages and eight tags. **These messages are made up.** We
# simulated them, because we know of no small real data set with tags that we are free to share.
#
# The truth is a matrix of 0s and 1s, as before. The mean of a column is the prevalence of that tag.

# %%
march = samples.help_desk(seed=0)
table({"tag": march.tags, "prevalence": march.truth.mean(axis=0)})

# %% [markdown]
# One tag is common and the others are rare, which is usual for tags. Before we judge any model, we need
# to know what can be achieved without one. There are two obvious baselines.
#
# - **No tags** gives no tag to any message. It raises no false alarms, and misses every true tag.
# - **All tags** gives every tag to every message. It misses nothing, and most of its tags are false
#   alarms.

# %% label="no_tags_loss"
no_tags = np.zeros(march.truth.shape)
round(hamming_loss(march.truth, no_tags), 3)

# %% [markdown] given="0.25"
# A Hamming loss of 0.1 means that 10% of the decisions are wrong. So with no model at all, 90% of
# the decisions are right, as the opening story said. The "no tags" baseline is wrong only in the
# cells where the truth is 1, and only one cell in ten is a 1.
#
# In each column, the share of 1s is that tag's prevalence. The columns are equally long, so the
# share of 1s in the whole matrix is the mean of those prevalences. **The Hamming loss of "no tags"
# is the mean prevalence of the tags.** When tags are rare, a small Hamming loss proves nothing
# until you compare it with this baseline.
#
# "No tags" has no true positives, so its macro and micro F1 are 0. In chapter 1, the baseline for
# F1 was to flag everybody. In the same way, "all tags" is the baseline for each tag's F1. Macro F1
# is the mean of the tags' F1 values, so "all tags" is the baseline for macro F1 too. If a tag has
# prevalence $p$, then "all tags" has a recall of 1 and a precision of $p$ on that tag.
#
# $$F_1 \text{ of the baseline} = \frac{2p}{1 + p}$$
#
# In words: double the prevalence, and divide by one plus the prevalence. If a quarter of the
# messages have a tag, the baseline for that tag is 2 × 0.25 / (1 + 0.25) = 0.4.
#
# A model should beat the best baseline. For micro F1 and samples F1, the best baseline is not
# always "all tags", so we need to try more than one.
#
# For micro F1, add a third baseline, which we call "common tags". It gives the same few tags to
# every message. To choose those tags, start with only the most common tag, and work out micro F1.
# Then add the next most common tag, and work it out again. Stop when adding a tag does not raise
# micro F1. Here the best choice is *billing* alone, which is column 0.
#
# For samples F1, compare the model with all three baselines. Even "no tags" can do well by that
# average.

# %% label="other_baselines"
only_billing = np.zeros(march.truth.shape)
only_billing[:, 0] = 1
billing_f1 = f1_score(march.truth, only_billing, average="micro")
no_tags_f1 = f1_score(march.truth, no_tags, average="samples", zero_division=1)
print(f"Only billing: micro F1 is {billing_f1:.3f}")
print(f"No tags: samples F1 is {no_tags_f1:.3f}")

# %% [markdown]
# "No tags" has a samples F1 of 0.417, although it never finds a tag. Many messages have no true tags,
# and `zero_division=1` gives each of those messages an F1 of 1.

# %% [markdown] prompt="tag_baselines"
# ### Exercise 15.4: the two baselines (2 points)
#
# A news site has three tags. Of its articles, 50% are about sport, 20% are about politics and 2%
# are about science.
#
# - `hamming`: what is the Hamming loss of giving no tags to any article?
# - `macro_f1`: what is the macro F1 of giving all three tags to every article?

# %% exercise="tag_baselines"
tag_baselines = {
    "hamming": ...,
    "macro_f1": ...,
}

check("tag_baselines")

# %% [markdown] given="0.5"
# Now for the supplier's model. It gives every message a score for each tag, so `march.scores` has the
# same shape as the truth. These scores are calibrated, which means that we can read them as
# probabilities. They are also useful for every tag: messages that have the tag tend to get higher
# scores than messages that do not. The supplier gives a tag whenever its score is at least 0.5.

# %%
all_tags = np.ones(march.truth.shape)
at_half = march.scores >= 0.5
models = {"no tags": no_tags, "all tags": all_tags, "model": at_half}

# %% [markdown]
# > **Predict.** Compare this model with the "all tags" baseline. Which of them has the higher F1?

# %%
results = multilabel.compare_models(march.truth, models)
predict("against_all_tags", results, multilabel.draw_f1_by_tag(march.truth, at_half, march.tags))

# %% [markdown] reveal="against_all_tags" given="0.5" cites="other_baselines"
# - [ ] The model, by both micro and macro F1
# - [x] The model by micro F1, but "all tags" by macro F1
# - [ ] The model by macro F1, but "all tags" by micro F1
# - [ ] "All tags", by both micro and macro F1
#
# The model does well on *billing*. That common tag supplies most of the true positives, so the
# model wins on micro F1.
#
# The scores for a rare tag hardly ever reach 0.5, so the model misses that tag on nearly every
# message that really has it. The model's F1 for each rare tag is close to 0. Macro F1 counts every
# tag equally, and the model is worse than the baseline on seven of the eight tags.
#
# Even the model's lead on micro F1 is smaller than it looks. The model gets 0.383, and we saw that
# giving only *billing* to every message gets 0.333.

# %% [markdown]
# > **End of sitting 2.** You can work out the samples average, and you know the baselines. When you
# > come back, go on from here. In a notebook, save your work now, and run the chapter again when
# > you come back.

# %% [markdown] given="0.5"
# ## A threshold for each tag
#
# Chapter 5 showed that 0.5 is seldom the best threshold when positives are rare. We will first try
# other thresholds that all the tags share. Then we will give each tag a threshold of its own.
#
# **Try** lowering the threshold slowly. Stop where the bar for *billing* is longest. Then go on
# until the bar for *fraud* is longest.
#
# **Notice** that no single threshold is best for both tags. At the threshold that is best for
# *fraud*, the F1 for *billing* is below its highest value.

# %%
multilabel.explore_one_threshold(march.truth, march.scores, march.tags, threshold=0.5)

# %% [markdown]
# The next figure shows the same thing for three of the tags, at every threshold at once.

# %%
shown = ["billing", "refund", "fraud"]
multilabel.draw_f1_by_threshold(march.truth, march.scores, march.tags, show=shown)

# %% [markdown]
# Each curve peaks in a different place, and here the rarer tags peak at lower thresholds. The reason
# is that these scores are probabilities. A rare tag is unlikely even on the messages that look most
# suspicious, so its scores stay low.
#
# Macro F1 is the mean of the tags' F1 values, and a tag's F1 depends only on its own threshold. So we
# can tune each column separately, with `best_threshold` from chapter 5. `[:, k]` takes column `k`.

# %%
thresholds = []
for k in range(len(march.tags)):
    best = best_threshold(march.truth[:, k], march.scores[:, k], "f1")
    thresholds.append(best.threshold)

# %%
table({"tag": march.tags, "threshold": thresholds}, digits=2)


# %% [markdown] prompt="tag_by_thresholds"
# ### Exercise 15.5: a threshold for each tag (2 points)
#
# `scores` has a row for each case and a column for each tag. `thresholds` has one entry for each
# tag. A case may end up with several tags, or with none.
#
# You may use NumPy and all that has been taught so far.
#
# For example, `tag_by_thresholds(scores=[[0.6, 0.2, 0.3], [0.3, 0.1, 0.05]], thresholds=[0.4,
# 0.2, 0.1])` is `[[1, 1, 1], [0, 0, 0]]`.

# %% exercise="tag_by_thresholds"
def tag_by_thresholds(scores: list[list[float]], thresholds: list[float]) -> list[list[int]]:
    """Return a matrix of 0s and 1s, with 1 where a score is at least its own tag's threshold."""
    return ...


check("tag_by_thresholds")

# %% [markdown]
# ## Test the thresholds on new messages
#
# The messages that we have used so far are from March. We chose eight thresholds to suit those
# messages, so an F1 that is measured on the same messages would be too high. A fair test needs
# messages that played no part in the tuning. We use the messages from April.
#
# We compare three rules. The first is the supplier's. The second is one low threshold for all the
# tags, which we chose because it gave the best macro F1 in March. The third uses each tag's own
# threshold. In `april.scores >= thresholds`, NumPy uses the first threshold for the first column,
# the second threshold for the second column, and so on.

# %%
april = samples.help_desk(seed=1)
rules = {"all at 0.5": april.scores >= 0.5}
rules["all at 0.14"] = april.scores >= 0.14
rules["each tuned"] = april.scores >= thresholds

# %% [markdown]
# > **Predict.** The tuned thresholds raise macro F1 far above the supplier's. What do they do to the
# > Hamming loss?

# %%
predict("tuned_hamming", multilabel.compare_models(april.truth, rules))

# %% [markdown] reveal="tuned_hamming" cites="no_tags_loss"
# - [ ] It improves a lot, as macro F1 does
# - [ ] It improves a little
# - [ ] It gets worse, but still beats "no tags"
# - [x] It gets worse than the loss of "no tags"
#
# The Hamming loss rises from 0.083 to 0.136, and "no tags" has only 0.100. With lower thresholds
# the model gives more tags. Each extra tag that is right removes a miss, and each one that is wrong
# adds a false alarm. Most of the extra tags are wrong, so the total number of mistakes rises.
# Hamming loss counts both kinds of mistake equally, so it gets worse. F1 rewards the true tags that
# are now found, so it gets better. No threshold is best by every metric.
#
# Look also at the second rule, which uses one low threshold for all the tags. Most of the gain in
# macro F1 comes simply from lowering the threshold. With these scores, a separate threshold for
# each tag adds only a little more.

# %% [markdown]
# Which metric should you tune for and report? Choose it from what the mistakes cost. If a missed fraud
# report is far worse than a false alarm, choose the threshold for *fraud* that gives the lowest
# total cost, as in chapter 5.
#
# Take care with very rare tags. If a tag has only a few positives, its tuned threshold depends
# mostly on which cases happened to be in the sample. It is often safer to let such tags share one
# threshold.
#
# | if you care about | report this first |
# |---|---|
# | every tag, including the rare ones | macro F1, and the table for each tag |
# | the total of catches, misses and false alarms | micro F1 |
# | the result for a typical case | samples F1 |
# | cases that need no correction at all | subset accuracy |
# | the number of corrections, when all cost the same | Hamming loss |
#
# For a file of your own, the report from chapter 10 works out all of these, with confidence
# intervals and baselines. After the option `--tags`, write the character that your file puts
# between two tags. In `billing,damage`, that character is a comma.
#
# ```sh
# labkit report mine.csv --truth tags \
#   --predicted model --tags ","
# ```

# %% [markdown] given="0.5"
# ## Common mistakes
#
# - **Reporting "accuracy" without saying which kind.** The share of right cells can be high while the
#   share of completely right cases is low.
# - **Praising a small Hamming loss.** With rare tags, "no tags" has a small loss too.
# - **Reporting micro F1 alone.** A few common tags can hide many rare tags that are never found.
# - **Treating each combination of tags as a class.** A partly right answer then gets no credit.
# - **Leaving every threshold at 0.5.** Tune the thresholds on one set of cases, and test them on
#   another.
#
# ## Summary
#
# Write the tags as a matrix of 0s and 1s. Each cell is then one yes-or-no decision.
#
# | metric | how to work it out | baseline to beat |
# |---|---|---|
# | Hamming loss | the share of cells that are wrong | "no tags", if tags are rare |
# | subset accuracy | the share of rows with no wrong cell | the most common row, given to every case |
# | macro F1 | F1 for each column, and then the mean | "all tags" |
# | micro F1 | one F1, from the counts of all the cells | the better of "all tags" and "common tags" |
# | samples F1 | F1 for each row, and then the mean | the best of "no tags", "common tags", "all tags" |
#
# For subset accuracy, the baseline finds the combination of tags that occurs most often, which may
# be no tags at all. It gives that combination to every case.
#
# Always show the results for each tag beside any average.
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
# You can now judge a model that gives several labels to one case. The other elective is
# [16. Your own toolkit](16_toolkit.ipynb).

# %% [markdown]
# ## Further reading
#
# - Zhang and Zhou (2014),
#   [A review on multi-label learning algorithms](https://doi.org/10.1109/TKDE.2013.39), *IEEE
#   Transactions on Knowledge and Data Engineering* 26(8). It defines these metrics and others, and
#   describes ways to train such models.
# - Lipton, Elkan and Naryanaswamy (2014), [Thresholding classifiers to maximize F1
#   score](https://arxiv.org/abs/1402.1892). It shows that the best threshold for calibrated scores
#   is half of the best F1. It also looks at a tag whose scores are no better than guessing. For
#   such a tag, you get the best F1 by setting the threshold so low that every case gets the tag.
