# %% [markdown] cites="page_averages"
# # 6. More than two classes
#
# Two teams each build a model that sorts the parts of a scanned page into text, pictures and so
# on. One reports an F1 of 0.96 and the other 0.79, so the manager chooses the first model. Yet they
# have built the same model, and tested it on the same pages.
#
# With more than two classes there is more than one F1. You will learn to:
#
# - read any class's precision and recall from a larger matrix;
# - work out three averages, and say which classes each favours;
# - find the class that a good-looking model is failing.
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

from labkit import confusion_matrix, f1_score, matthews_corrcoef, one_vs_rest
from labkit import precision_score, recall_score, roc_auc_score, samples
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.views import compare, multiclass, table

run = start("06", profile, seed, sample_size, pictures)

# %% [markdown]
# ## One class against the rest
#
# An app names the animal in 100 photos: 30 cats, 50 dogs and 20 birds. With C classes, the confusion
# matrix is C × C. Rows are still the truth, and the right answers lie on the diagonal, from top left.
# `labels=` lists the classes in order.

# %%
truth = ["cat"] * 30 + ["dog"] * 50 + ["bird"] * 20
said = ["cat"] * 25 + ["dog"] * 3 + ["bird"] * 2  # for the cats
said += ["cat"] * 5 + ["dog"] * 42 + ["bird"] * 3  # for the dogs
said += ["cat"] * 4 + ["dog"] * 2 + ["bird"] * 14  # for the birds

# %%
pets = ["cat", "dog", "bird"]
matrix = confusion_matrix(truth, said, labels=pets)
multiclass.draw_matrix(matrix, pets)

# %% [markdown]
# Precision and recall need a positive class. So we treat one class as positive and all the others
# as negative, and repeat that for each class. This is **one-vs-rest**.
#
# > **Predict.** Take cat as the positive class. Three dogs were called birds. What do they count
# > as?

# %%
predict("dog_as_bird", multiclass.draw_one_vs_rest(matrix, pets, "cat"))

# %% [markdown] reveal="dog_as_bird"
# - [ ] False positives
# - [ ] False negatives
# - [x] True negatives
# - [ ] Nothing: they are left out
#
# The app named them wrongly, but here we ask only "is it a cat?" They are not cats, and the app did
# not call them cats.

# %% [markdown]
# Precision for cat comes from the cat column. The app called 34 photos cats, so precision is 25/34
# = 0.735. Recall comes from the cat row, which holds the 30 real cats, so it is 25/30 = 0.833.
# `one_vs_rest` gives each class's four counts.

# %% label="by_pet"
each = one_vs_rest(matrix)
by_pet = {"cat": each[0], "dog": each[1], "bird": each[2]}
compare(by_pet, "tp", "fp", "fn", "precision", "recall", "f1")


# %% [markdown] prompt="counts_for_class"
# ### Exercise 6.1: one class against the rest (2 points)
#
# `matrix[i][j]` counts the cases of class `i` that were predicted as class `j`. There may be any
# number of classes, numbered from 0. Return the four counts for class `k`, in the order TP, FP,
# FN, TN.
#
# You may use NumPy and all that has been taught so far, but not `one_vs_rest`.
#
# For example, `counts_for_class(matrix=[[5, 1, 0], [2, 6, 3], [0, 4, 9]], k=0)` is `(5, 2, 1,
# 22)`.

# %% exercise="counts_for_class"
def counts_for_class(matrix: list[list[int]], k: int) -> tuple[int, int, int, int]:
    """Return (TP, FP, FN, TN) when class k is positive and all the others are negative."""
    return ...


check("counts_for_class")

# %% [markdown] cites="by_pet"
# ## Three ways to average
#
# Sooner or later, someone wants one number. The **macro** average is the plain mean, in which every
# *class* has the same weight. Macro F1 is (0.781 + 0.866 + 0.718)/3 = 0.788.
#
# The **weighted** average gives a larger class more weight. A class's **support** is its number of
# true cases, which is the total of its row. Multiply each class's F1 by its share of the total
# support, and add the results.
#
# $$\text{weighted } F_1 = \frac{30}{100} \times 0.781$$
#
# $$+ \frac{50}{100} \times 0.866 + \frac{20}{100} \times 0.718$$
#
# $$= 0.811$$
#
# The **micro** average adds up the TP, FP and FN of all the classes, and works out the metric once,
# from the totals. Adding up the counts like this is called *pooling* them. Every *case* has the
# same weight. Precision and recall have the same three averages.
#
# > **Predict.** Each photo has one true class and one predicted class. In such a test, how does
# > micro precision compare with micro recall?

# %% label="pet_averages"
averages = ["macro", "weighted", "micro"]
precisions = [precision_score(truth, said, average=a) for a in averages]
recalls = [recall_score(truth, said, average=a) for a in averages]
predict("pooled", table({"average": averages, "precision": precisions, "recall": recalls}))

# %% [markdown] reveal="pooled"
# - [ ] It is lower if the model favours one class
# - [x] It is the same, whatever the model does
# - [ ] It is higher if one class is much the largest
# - [ ] It is the same only if the classes are balanced
#
# A bird that was called a cat is a miss for bird *and* a false alarm for cat. So the totals of FP and
# FN are equal, at 19. TP is 81, and micro precision, recall and F1 are all 81/100.
#
# When each case has one label and every class is counted, **micro F1 is accuracy**, so it hides a
# failure on a rare class just as accuracy does.

# %% [markdown] prompt="averages_by_hand"
# ### Exercise 6.2: three averages (2 points)
#
# A help desk uses a model to sort 200 messages. Rows are the truth.
#
# | | query | complaint | refund |
# |---|---|---|---|
# | query | 108 | 28 | 4 |
# | complaint | 10 | 32 | 8 |
# | refund | 2 | 4 | 4 |
#
# Work out each class's *precision*, and then the three averages of it.

# %% exercise="averages_by_hand"
averages_by_hand = {
    "macro": ...,
    "weighted": ...,
    "micro": ...,
}

check("averages_by_hand")


# %% [markdown]
# The order of the steps matters. Macro F1 is **the mean of the F1s**: work out each class's F1
# first, and then average. If you average precision and recall first and then take their F1, you get
# a different number. An optional section compares the two.

# %% [markdown] prompt="my_macro_f1"
# ### Exercise 6.3: macro F1 (2 points)
#
# Rows are the truth, and no row is empty. A column may be empty, because the model might never
# predict some class. A class with no true positives has an F1 of 0, and still counts.
#
# You may use NumPy and all that has been taught so far, but not `classification_report`.
#
# For example, `my_macro_f1(matrix=[[3, 0, 0], [0, 1, 0], [2, 2, 4]])` is about `0.638889`.

# %% exercise="my_macro_f1"
def my_macro_f1(matrix: list[list[int]]) -> float:
    """Return the macro F1 of a confusion matrix with any number of classes."""
    return ...


check("my_macro_f1")

# %% [markdown]
# > **End of sitting 1.** You can judge each class, and average them in three ways. When you come
# > back, go on from here. In a notebook, save your work now, and run the chapter again when you
# > come back.

# %% [markdown] cites="by_pet"
# ## The class that is not there
#
# The app also knows about rabbits, but our 100 photos have none.
#
# > **Predict.** Take one of the dogs that the app called a bird. Suppose that the app now calls
# > that dog a rabbit. Macro F1 was (0.781 + 0.866 + 0.718)/3 = 0.788. What is it now?

# %%
stray = said.copy()
stray[79] = "rabbit"
f1s = [f1_score(truth, stray, average=a) for a in averages]
predict("rabbit", table({"average": averages, "F1": f1s}))

# %% [markdown] reveal="rabbit" within="0.05"
# Answer: 0.596
#
# One photo has brought in a fourth class. Rabbit has a false alarm and no true positive, so its F1
# is 0. The macro average gives that 0 a quarter of the weight. There are no real rabbits, so
# rabbit's support is 0, and the weighted average gives it no weight. The weighted average even
# rises a little, because that photo is no longer a false alarm for bird.
#
# To compare models, give them all the same list of classes, as in `labels=pets`. The average then
# covers only those classes, so rabbit is left out. But do not add a class such as hamster, which is
# in no photo and is never predicted. Its F1 would count as 0, and you would get a warning.

# %% [markdown]
# ## Real pages
#
# Here is the two teams' model. Each case is a block cut from a scanned page, and has a row of five
# scores, one for each class. `argmax(axis=1)` picks each row's highest, which is the prediction.

# %%
blocks = samples.page_blocks()
predicted = blocks.scores.argmax(axis=1)
pages = confusion_matrix(blocks.labels, predicted)
blocks

# %% [markdown]
# On which class does the model do worst? Nine blocks in ten are text, so the other classes would be
# hard to see in a matrix of counts. We normalise the rows, and then the diagonal holds each class's
# recall.

# %%
kinds = ["text", "h-line", "graphic", "v-line", "picture"]  # h is horizontal, v vertical
multiclass.draw_matrix(pages, kinds, normalize="true")


# %% [markdown]
# More than half of the *pictures* are called text. We say that text has **absorbed** them. Models
# often do this: they give the cases of a small class the name of a large class. (The documents that
# come with this data set disagree about which class is named "picture" and which "graphic".
# Swapping the two names would change no number.)

# %% [markdown] prompt="worst_confusion"
# ### Exercise 6.4: find the absorbed class (2 points)
#
# With fifty classes, you cannot find an absorbed class just by looking. Each cell holds some
# share of its row's total. Among the cells that hold errors, find the one with the largest share.
# Return its row and its column. No row is empty, and there is never a tie.
#
# You may use NumPy and all that has been taught so far.
#
# For example, `worst_confusion(matrix=[[90, 9, 1], [3, 16, 1], [2, 0, 3]])` is `(2, 0)`.

# %% exercise="worst_confusion"
def worst_confusion(matrix: list[list[int]]) -> tuple[int, int]:
    """Return (true class, predicted class) of the error that takes the largest share of its row."""
    return ...


check("worst_confusion")

# %% [markdown]
# Now reduce that matrix to one number, in each of the three ways.

# %% label="page_averages"
multiclass.draw_averages(pages, kinds)

# %% [markdown]
# This explains the two teams: one reported micro F1, and the other reported macro F1. In micro and
# weighted F1, a class with twice as many cases counts twice as much. So each case has the same
# weight. Most cases here are text, so text decides most of the result. Use these two averages when
# every *case* matters equally. Use macro F1 when every *class* matters equally.
#
# Macro F1 has a weakness, though. Here one class has only 28 cases, but it still has a fifth of the
# weight. If we tested 28 different cases of that class, its F1 could be quite different, and macro
# F1 would change too. This effect of luck in the choice of test cases is called *sampling error*.
#
# Here is the baseline, which calls everything text: class 0.

# %%
all_text = [0] * len(predicted)
f1s = [f1_score(blocks.labels, all_text, average=a) for a in averages]
table({"average": averages, "F1": f1s}, title="Calling everything text")

# %% [markdown]
# This baseline has learnt nothing, but its micro F1 is 0.898 and its weighted F1 is 0.850. Macro F1
# is low, as it should be. MCC also works with any number of classes, and gives this baseline 0. AUC
# also works with many classes. Find each class's AUC against the rest, and take the mean of those
# AUCs.
#
# ## When the averages disagree
#
# The explorer below shows the pets again, with a box for each cell of the matrix. For example, the
# box "bird as cat" holds the number of birds that were called cats.
#
# **Try** pressing *Never say bird*. Then press the button that multiplies the dog row by 10, and
# press it once more. Then press *Start again*, and add errors to the largest class, until macro F1
# is well *above* weighted F1.
#
# **Notice** that adding many dogs raises micro and weighted F1, though the app still cannot name a
# bird. But adding the dogs lowers macro F1. The reason is that some of the extra dogs are called
# cats, and these false alarms lower the F1 for cat.

# %%
multiclass.explore_matrix(matrix, pets)

# %% [markdown] prompt="dummy_averages"
# ### Exercise 6.5: the baseline's three averages (2 points)
#
# A test set has four classes, with 60, 20, 15 and 5 cases. A dummy always predicts the first.
# What are the three averages of its F1?

# %% exercise="dummy_averages"
dummy_averages = {
    "macro": ...,
    "weighted": ...,
    "micro": ...,
}

check("dummy_averages")

# %% [markdown] cites="page_averages"
# ## Common mistakes
#
# - **Writing "F1" without naming the average.** One model earned both 0.960 and 0.786.
# - **Expecting weighted F1 to correct for imbalance.** It makes the large classes count for *more*.
# - **Quoting micro F1 and accuracy as two pieces of evidence.** They are one number.
# - **Comparing macro F1 over different lists of classes.** Give every model the same list, with
#   `labels`.
#
# ## Summary
#
# | average | made from | favours |
# |---|---|---|
# | macro | a plain mean | no class |
# | weighted | a mean, by support | large classes |
# | micro | pooled counts | large classes |
#
# Any average can hide a failing class. Show the row-normalised matrix beside it, or each class's
# own figures, which `classification_report` gives in one call.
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
# An average can hide poor results on a rare class. Can AUC hide them too? Next: [7. Precision and
# recall when positives are rare](07_pr_under_skew.ipynb).

# %% [markdown] cites="pet_averages by_pet"
# ## Optional: average first, or last?
#
# Does the order really matter? For the pets, the mean of the F1s is
# (0.781 + 0.866 + 0.718)/3 = 0.788. Macro precision is 0.789 and macro recall is 0.791, and their F1
# comes very close to it.
#
# $$\frac{2 \times 0.789 \times 0.791}{0.789 + 0.791} = 0.790$$
#
# Try a harder case. This app sees 10 cats and 90 dogs, and calls nearly everything a cat.

# %%
mostly_cat = one_vs_rest([[10, 0], [80, 10]])
compare({"cat": mostly_cat[0], "dog": mostly_cat[1]}, "precision", "recall")

# %% [markdown]
# > **Predict.** Macro precision and macro recall are both (0.111 + 1)/2 = 0.556, and so is their
# > harmonic mean. What is this app's macro F1?

# %%
p = mostly_cat.precision.mean()
r = mostly_cat.recall.mean()
both = {"F1 of the means": [2 * p * r / (p + r)], "mean of the F1s": [mostly_cat.f1.mean()]}
predict("first_or_last", table(both))

# %% [markdown] reveal="first_or_last" within="0.05"
# Answer: 0.200
#
# The app is right about 20 photos in 100, and each class has an F1 of 0.200. If you average first,
# the high precision for dog hides the low precision for cat. In the same way, the high recall for
# cat hides the low recall for dog. F1 penalises a gap between precision and recall. Each class has
# a large gap, but macro precision and macro recall are equal, so their F1 has no penalty.

# %% [markdown]
# scikit-learn averages last, as we do. Both figures go by the name of macro F1, so ask which is meant
# before you compare your result with someone else's.

# %% [markdown]
# ## Optional: MCC with more classes
#
# MCC needs no averaging. Write $n$ for the number of cases, and $c$ for the number that the model
# gets right. Class $k$ has the row total $t_k$ and the column total $p_k$, and $\sum$ means "add up
# over the classes".
#
# $$\text{MCC} = \frac{c \cdot n - \sum t_k p_k}{\sqrt{(n^2 - \sum t_k^2)(n^2 - \sum p_k^2)}}$$
#
# The top of the fraction compares the model with a random guesser that names each class as often as
# the model does. The pet app says cat 34 times, dog 47 times and bird 19 times. So the guesser says
# cat for 34% of the photos, and gets 34% of the 30 cats right. Over all three classes, the guesser
# gets (30 × 34 + 50 × 47 + 20 × 19)/100 = 37.5 right, and the app gets 81. The formula multiplies
# the app's count and the guesser's count by $n$, which is 100. That gives 8,100 and 3,750.
#
# Under the root, we subtract the square of each total from $n^2$. For example, the cat row has a
# total of 30, whose square is 900. The rows give 10,000 − 900 − 2,500 − 400 = 6,200, and the
# columns give 10,000 − 1,156 − 2,209 − 361 = 6,274.
#
# $$\text{MCC} = \frac{8100 - 3750}{\sqrt{6200 \times 6274}} = 0.697$$

# %%
print(f"pets: {matthews_corrcoef(truth, said):.3f}")
print(f"pages: {matthews_corrcoef(blocks.labels, predicted):.3f}")
print(f"pages, all called text: {matthews_corrcoef(blocks.labels, all_text):.3f}")

# %% [markdown]
# With two classes this is the MCC of chapter 3. With more classes, MCC is still 1 for a perfect
# model and 0 for a dummy. But its lowest possible value may be above −1.

# %% [markdown]
# ## Optional: AUC with more classes
#
# For each class, AUC asks how well that class's own column of scores ranks its cases above all the
# others. `"ovr"` stands for one-vs-rest, and `average=None` gives one AUC for each class, without
# averaging them.
#
# > **Predict.** The page model finds fewer than half of the pictures. What is its AUC for pictures?

# %%
aucs = roc_auc_score(blocks.labels, blocks.scores, multi_class="ovr", average=None)
predict("picture_auc", table({"": kinds, "AUC": aucs}), f"Macro AUC: {aucs.mean():.3f}")

# %% [markdown] reveal="picture_auc" given="0.90"
# - [ ] Below 0.50
# - [ ] About 0.60
# - [ ] About 0.75
# - [x] Above 0.90
#
# The AUC for pictures is 0.962. In the column of scores for "picture", real pictures usually score
# higher than other blocks, so the AUC is high. But a picture's score for "text" is often higher
# still, and then the model calls it text.
#
# AUC judges the ranking, and the matrix judges the
# decision. A lower threshold for pictures would find more of them, and would also raise more false
# alarms.

# %% [markdown]
# ## Further reading
#
# - Grandini, Bagli and Visani (2020), "Metrics for multi-class
#   classification: an overview", arXiv. A gentle tour that adds balanced accuracy and kappa for many
#   classes.
# - Opitz and Burst (2019), "Macro F1 and Macro F1", arXiv. A short note on how far the
#   mean of the F1s and the F1 of the means can differ.
# - Sokolova and Lapalme (2009), "A systematic analysis of performance measures for
#   classification tasks", *Information Processing & Management* 45(4). It asks which changes to a
#   confusion matrix each metric cannot see.
