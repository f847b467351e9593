# %% [markdown]
# # 10. Your own model
#
# An analyst shows a clinic one slide: "The new thyroid model is 97% accurate." The clinic switches the
# model on, and it sends more than half of the sick patients home. Nothing on the slide was false, and
# the model is a good one. But the slide did not tell the clinic what it needed to know.
#
# In this chapter we write a better slide, in six steps that bring the earlier chapters together. Then
# you can follow the same steps with a model of your own. By the end you will be able to:
#
# - choose a metric from the job that a model has to do;
# - choose a threshold, and estimate honestly how it will do on new cases;
# - say what the evidence shows, and what it does not show.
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

from labkit import roc_auc_score, samples
from labkit import again, check, check_steps, hint, solution
from labkit import flashcards, keep_on_drive, predict, progress, quiz, review, start
from labkit.report import load, report
from labkit.views import thresholds

run = start("10", profile, seed, sample_size, pictures)

# %% [markdown]
# ## Step 1: get scores that you can trust
#
# Every later step starts from the model's scores on test cases, so first we ask whether that test was
# fair. Here is an unfair test that looks harmless.
#
# A team has 100 test cases, of which 20 are positive, and it tries 500 models on them. None of the
# models has learnt anything. Each one just gives every case a random score.
#
# > **Predict.** The team keeps the model with the best AUC. How high is that AUC?

# %%
truth = [1] * 20 + [0] * 80
rng = np.random.default_rng(run.seed)
aucs = [roc_auc_score(truth, rng.random(100)) for model in range(500)]
predict("best_of_500", f"The best AUC is {max(aucs):.3f}.")

# %% [markdown] reveal="best_of_500" given="0.65"
# - [ ] Below 0.55
# - [ ] Between 0.55 and 0.60
# - [ ] Between 0.60 and 0.65
# - [x] Above 0.65
#
# With so many models, one of them is sure to fit these labels by luck. On new cases, the winner is no
# better than guessing. The test labels were not used to train it, but they were used to *choose* it.

# %% [markdown]
# A test is unfair whenever the model gets help that it will not get in real use. This is called
# **leakage**, and chapter 11 is all about it. No metric can detect leakage, so check these three things
# yourself.
#
# 1. **The test rows were not used to train the model, or to choose it.** One patient may have
#    several rows. If a patient has a row in the test set, do not use any of that patient's rows to
#    train or choose the model.
# 2. **Every feature is known at the time of the prediction.** A feature such as "was later given
#    thyroid pills" tells the model the answer, because only sick patients get the pills.
# 3. **The test rows are like the cases that the model will meet in use.** Do not drop rows to make the
#    two classes equal in size, because that changes the prevalence.
#
# Then save a file with one row for each case, which holds the true label and each model's score. Here
# is such a file for our two thyroid models. `load` reads it, once we say which column is which.

# %%
file = samples.predictions_file()
clinic = load(file, truth="diagnosis", score=["t3_model", "tsh_model"], positive="hypothyroid")
clinic

# %% [markdown]
# ## Step 2: say what the model is for
#
# Choose your metric before you look at any results. There are many metrics, and almost any model looks
# good on one of them. If you choose afterwards, you will be tempted to choose that one.
#
# To choose, ask what people will do with the model's output. At the clinic, a false alarm means a
# second blood test, and a miss means months of illness. The doctors agree that one miss is as bad as
# ten false alarms. Each kind of error now has a price, so our metric is the **cost per case**.

# %% [markdown] prompt="metric_by_job"
# ### Exercise 10.1: start from the job (2 points)
#
# Give each job the one measure that you would judge its model by: `"AUC"`, `"cost"`, `"log
# loss"`, `"macro F1"` or `"precision"`. One of the five is left over.
#
# - `"refunds"`: a shop checks refund claims. A check takes £3 of staff time, and a false claim
#   that gets through loses £80.
# - `"tips"`: readers send tips, or ideas for stories, to a newspaper. Its staff can check only 20
#   tips each week, and they want as many of those as possible to be real.
# - `"insurance"`: a model gives the probability that a customer will make a claim. The insurer
#   multiplies that probability by the size of the claim, to get the price.
# - `"birdsong"`: an app names 40 species. The rare ones matter as much as the common ones.

# %% exercise="metric_by_job"
metric_by_job = {
    "refunds": ...,  # in quotes
    "tips": ...,  # in quotes
    "insurance": ...,  # in quotes
    "birdsong": ...,  # in quotes
}

check("metric_by_job")

# %% [markdown]
# ## Step 3: find the baseline
#
# A model is useful only if it costs less than having no model. Without a model, the clinic has two
# choices. It can flag nobody and miss every sick patient, or flag everybody and raise a false alarm
# for every healthy patient. We work out the cost per case of each.

# %%
sick_share = clinic.labels.mean()
flag_nobody = sick_share * 10  # each miss costs 10
flag_everybody = (1 - sick_share) * 1  # each false alarm costs 1
print(f"flag nobody {flag_nobody:.3f}, flag everybody {flag_everybody:.3f}")

# %% [markdown]
# Flagging nobody is cheaper, so that is the baseline which a model must beat.
#
# A model should also beat the simplest rule that you could use in its place, such as a threshold on
# one blood test. Chapter 12 tries that rule, and finds no evidence that our TSH model is better.
#
# The function `report` does the rest of the work for us, with the methods of chapters 4 to 9. A whole
# report is long, so we will read it one part at a time. The first part asks whether each model ranks
# the patients better than guessing does.

# %%
by_cost = report(clinic, cost_fp=1, cost_fn=10)
by_cost.part("warnings", "baseline")

# %% [markdown]
# The numbers in brackets are 95% confidence intervals. An AUC cannot be more than 1, so there is
# little room above a high AUC. For AUC, the report therefore uses a smaller margin above the
# estimate than below it. So its interval differs a little from the interval in chapter 9, which has
# the same margin on each side.
#
# The report also draws the ROC and precision-recall curves.

# %%
by_cost.figures["ranking"]

# %% [markdown]
# Both models rank far better than guessing. But a good ranking saves nothing until we turn it into
# decisions, and for that we need a threshold.
#
# ## Step 4: choose a threshold, and test it on other rows
#
# A threshold looks better than it really is on the rows that were used to choose it. So the report uses
# cross-validation, as we did in chapter 5. It splits the rows into five parts, called folds. It judges
# each fold at a threshold that was chosen on the other four, and calls these results *out of fold*.
#
# > **Predict.** In chapter 0, the T3 model found 1 of the 151 sick patients. With no model, all 151
# > are missed, which costs 151 × 10/3,163 = 0.477 per case. What does the T3 model cost per case,
# > once its threshold is tuned?

# %% label="tuned"
predict("t3_tuned", by_cost.part("threshold", "new_data"))


# %% [markdown] reveal="t3_tuned" within="0.05"
# Answer: 0.296
#
# The whole interval for the T3 model's cost is below the baseline's cost. So the model is useful,
# now that it has a good threshold. The TSH model does better still. Its 145 false alarms and 20
# misses cost (145 + 10 × 20) / 3,163 = 0.109 per case.

# %% [markdown]
# The report gives two separate things. The *threshold to use* is tuned on every row, so that it uses
# all the evidence. The *results to expect* are measured out of fold, so that tuning cannot make
# them look too good.
#
# The report also gives a range of thresholds. That is the range of the five thresholds that
# cross-validation chose, one for each fold. A narrow range means that the choice does not depend
# much on which rows were used.

# %% [markdown] prompt="cost_saving"
# ### Exercise 10.2: what the model is worth (2 points)
#
# Without a model you would flag nobody or flag everybody, whichever costs less. Return the cost
# per case of that rule, minus the cost per case of flagging where `score >= threshold`. The
# result is negative if the model does harm.
#
# You may use NumPy and all that has been taught so far.
#
# For example, `cost_saving(y_true=[1, 0, 0, 0, 0], y_score=[0.9, 0.7, 0.3, 0.2, 0.1],
# threshold=0.5, cost_fp=1, cost_fn=3)` is `0.4`.

# %% exercise="cost_saving"
def cost_saving(
    y_true: list[int], y_score: list[float], threshold: float, cost_fp: float, cost_fn: float
) -> float:
    """Return how much less an average case costs with the model than without one."""
    return ...


check("cost_saving")

# %% [markdown]
# > **End of sitting 1.** You have a threshold, and an honest estimate of what it will cost. When
# > you come back, go on from here. In a notebook, save your work now, and run the chapter again
# > when you come back.

# %% [markdown]
# ## When you must promise a recall
#
# Often nobody can put a price on the errors, but somebody has set a requirement, such as "catch at
# least 90% of the sick patients". A lowest acceptable value like this is called a **floor**. With
# `min_recall`, the report keeps only the thresholds whose recall reaches the floor. It then picks
# the one with the best precision. On this file, that is also the highest threshold that reaches the
# floor.
#
# > **Predict.** We take the highest threshold whose recall on this file is at least 0.9. What is the
# > probability that its true recall, on all future patients, is below that floor?

# %%
tsh_only = load(file, truth="diagnosis", score="tsh_model", positive="hypothyroid")
promise = report(tsh_only, min_recall=0.9)
predict("promise", promise.part("threshold", "new_data"))


# %% [markdown] reveal="promise"
# - [x] About one in two
# - [ ] About one in ten
# - [ ] About one in twenty
# - [ ] About one in a hundred
#
# The recall on this file has sampling error, so the true recall may be a little higher or a little
# lower. The two directions are about equally likely. We chose a threshold whose recall on this file
# only just reaches the floor. So about half of the time, the true recall is below the floor.
#
# The report gives two thresholds: first the one that we chose, and then a lower, safer one. To be
# 95% sure of keeping its promise, the clinic must use the lower one, which raises more false
# alarms. On this whole file, the higher threshold flags 294 patients, of whom 136 are sick. So its
# precision is 136/294 = 0.463. The lower threshold has a precision of only 0.223.
#
# Under "What will that give on new data?", the report gives a third precision. That precision is
# measured out of fold, with a threshold that is tuned again for each fold.

# %% [markdown] prompt="recall_later"
# ### Exercise 10.3: a promise, tested (2 points)
#
# `old_scores` and `new_scores` hold the scores of two groups of positives, in no order. There are
# no negatives, because recall does not use them. Choose the highest threshold whose recall on
# `old_scores` is at least `floor`, which is above 0. Return the recall that this threshold gives
# on `new_scores`.
#
# You may use NumPy and all that has been taught so far.
#
# For example, `recall_later(old_scores=[0.9, 0.2, 0.6, 0.4], new_scores=[0.8, 0.3, 0.4, 0.1,
# 0.7], floor=0.75)` is `0.6`.

# %% exercise="recall_later"
def recall_later(old_scores: list[float], new_scores: list[float], floor: float) -> float:
    """Return the recall on the new positives, at a threshold chosen on the old ones."""
    return ...


check("recall_later")

# %% [markdown]
# ## Step 5: check the rest, and write it down
#
# Two questions remain before we write the slide. First, is the TSH model really better than the T3
# model, or could sampling error explain its lead? As in chapter 9, the report compares the two models
# on the same patients.

# %%
by_cost.part("comparison")

# %% [markdown] given="0.15"
# Both differences are the TSH model's result minus the T3 model's. The difference in cost is
# negative because the TSH model costs less. Neither interval includes zero, so we can trust the TSH
# model's lead.
#
# Second, are the scores calibrated? In other words, may a doctor say, "Your score is 0.15, so the
# probability that you are sick is 15%"?
#
# To find out, the report puts the scores into bins, as in chapter 8. In each bin, it compares the
# mean score with the share of positives, and calls the difference a *gap*. It shows the widest gap
# that is too large to be only sampling error.

# %%
by_cost.part("calibration")

# %% [markdown] cites="tuned"
# The doctor should not say that. Of the patients whom the TSH model scores between 0.1 and 0.2, nearly
# half are sick. For another model, the report may find no such gap. That does not prove that the
# scores are calibrated, because a small file can hide a large gap.
#
# Poor calibration does no harm to our threshold, because tuning uses only the order of the scores. So
# we are ready to write the slide that the analyst should have shown.
#
# | part | what the slide says |
# |---|---|
# | the decision | Use the TSH model, and flag scores of 0.0492 or more. |
# | the evidence | We tested it out of fold on 3,163 patients, of whom 151 were sick. |
# | what to expect | It catches about 87% of the sick (80% to 94%). About half of its flags are right. |
# | the cost | If a false alarm costs 1 and a miss 10, errors cost 0.11 per patient (0.08 to 0.14). |
# | the baseline | With no model, errors cost 0.48 per patient. |
# | a limit | Do not read the scores as probabilities. |
# | not yet tested | We have not compared the model with the blood test alone. |
#
# Accuracy is not on this slide, because it does not help the clinic to decide anything. For readers who
# want the counts, add the confusion matrices.

# %%
by_cost.figures["outcomes"]

# %% [markdown] prompt="claims_in_a_report"
# ### Exercise 10.4: what has been shown? (2 points)
#
# A report on two models gives these figures, with 95% intervals.
#
# - The AUC of A is 0.84 (0.79 to 0.89), and that of B is 0.87 (0.82 to 0.92).
# - On the same cases, B's AUC minus A's is 0.03 (0.01 to 0.05).
# - Out of fold, B's recall is 0.92 (0.85 to 0.96).
# - In B's calibration, no gap is larger than sampling error can explain.
#
# Does the report support each claim? Answer `True` or `False`.

# %% exercise="claims_in_a_report"
claims_in_a_report = {
    "B beats guessing": ...,
    "B ranks better than A": ...,
    "B's recall is at least 0.9": ...,
    "B is calibrated": ...,
}

check("claims_in_a_report")

# %% [markdown]
# > **End of sitting 2.** You can read a report, and say what it shows. When you come back, go on
# > from here. In a notebook, save your work now, and run the chapter again when you come back.

# %% [markdown] given="0.5"
# ## Step 6: keep checking
#
# Once a model is in use, its threshold is fixed, and you want to know whether it still does its job.
# Give the report that `threshold`, and it judges the model with no tuning. With `require`, you also
# state what the model must achieve.
#
# Here is the model as the analyst delivered it, with a threshold of 0.5. We also ask for the mistakes
# that the model was most sure about.

# %%
in_use = report(tsh_only, threshold=0.5, require=["recall>=0.9"])
in_use.part("gate", "mistakes")

# %% [markdown]
# The model fails the requirement, so this one check would have protected the clinic. A program can read
# the same result from `in_use.passed`. Repeat the check on new cases from time to time, because
# patients change. Also look up the listed mistakes in the file, since real cases often show you what
# is wrong.
#
# ## When real use differs from the file
#
# So far we have assumed that the file has the same prevalence as real use. If it does not, recall and
# FPR stay the same, as long as each class gets the same kind of scores as before. Precision and cost
# change, so you must work them out again from those two rates, as in chapter 7.

# %% [markdown] prompt="first_month"
# ### Exercise 10.5: the first month (2 points)
#
# A colleague tests a model on 500 positives and 500 negatives, and gets TP 400, FN 100, FP 50 and
# TN 450. In use it will see 20,000 cases a month, of which 2% are positive. Each class will score
# as it did in the test. A false alarm costs 1 and a miss costs 5.
#
# How many cases will the model flag in a month? What will its errors cost in that month? Is that
# cheaper than having no model (`True` or `False`)?

# %% exercise="first_month"
first_month = {
    "flagged": ...,
    "cost": ...,
    "cheaper": ...,
}

check("first_month")

# %% [markdown]
# The report can do that calculation for you. Suppose that the TSH model moves to a clinic where only 1%
# of the patients are sick. Give that share as `prevalence`, and the report uses it both to choose
# the threshold and to work out the results.

# %%
elsewhere = report(tsh_only, cost_fp=1, cost_fn=10, prevalence=0.01)
elsewhere.part("threshold", "new_data")

# %% [markdown]
# With fewer sick patients, false alarms make up more of the cost, so the best threshold is higher.
#
# Real use may also limit the number of flags. If the clinic can give a second test to only 5% of its
# patients, add `max_flagged=0.05`. The report then chooses among the thresholds that flag at most that
# share of the cases.
#
# ## Your turn
#
# Now follow the same steps with your own predictions and costs, or keep ours for practice. This
# time, we suppose that a miss costs 5. Before you run the report, write down the lowest recall and
# precision that you could accept.
#
# `load` accepts a dictionary of columns, as here, or a pandas or polars table. To use a file, see
# the optional section at the end. One patient may have several rows, such as ten scans. Set `group`
# to the column that identifies the patient. Then those ten scans do not count as ten patients.

# %%
tsh = samples.thyroid("TSH")
rows = {"truth": tsh.labels, "score": tsh.scores, "patient": np.arange(len(tsh.labels))}
mine = load(rows, truth="truth", score="score", positive=1, group="patient")
report(mine, cost_fp=1, cost_fn=5)

# %% [markdown]
# Read any warnings first. Then take the lowest recall and precision that you decided to accept.
# Compare each with the low end of its interval, and not with the estimate itself.
#
# Your costs were probably a guess, so it is worth seeing how much depends on them. The explorer
# below tunes and measures on the same rows, so its results look a little too good. Take the figures
# for your own slide from the report.
#
# **Try** moving the cost of a miss one step up, and then one step down. Press *Lowest cost* each time.
#
# **Notice** whether the number of flags changes much. If it does not, a rough guess at the cost is good
# enough.

# %%
thresholds.explore_threshold(mine.labels, mine.scores["score"], cost_fp=1, cost_fn=5)

# %% [markdown]
# A report is only evidence. Somebody still has to turn it into advice, and the last exercise lets you
# practise that. It uses the figures from our report above. If you brought your own model, write the
# same kind of recommendation for it afterwards.

# %% [markdown] prompt="recommendation"
# ### Exercise 10.6: a recommendation for the clinic (in words)
#
# A clinic may use a model to choose which patients get a second thyroid test. Its doctors agree
# that a false alarm costs 1 and a miss costs 5. You have tested the model on 3,163 patients, of
# whom 151 were sick. The threshold with the lowest cost is 0.077, and these are its results out
# of fold.
#
# | result | value | 95% interval |
# |---|---|---|
# | accuracy | 0.965 | 0.958 to 0.971 |
# | recall | 0.828 | 0.759 to 0.891 |
# | precision | 0.598 | 0.529 to 0.663 |
# | cost per patient | 0.068 | 0.052 to 0.088 |
#
# The clinic's director asks you, "Should we use this model? And may we tell the public that it
# finds at least 80% of sick patients?"
#
# Write your recommendation in five to eight sentences, for a director who has not taken this
# course. Answer both questions, and give your evidence. Compare the model with having no model,
# and say one thing that this test does not show.

# %% exercise="recommendation"
# Write your answer between the triple quotes.
recommendation = """

"""

check("recommendation")

# %% [markdown] given="0.5"
# ## Common mistakes
#
# - **Testing on equal numbers of each class, when positives are rare in use.** Precision will look far
#   too good, unless you give the report the real `prevalence`.
# - **Choosing the metric after you see the results.** Choose it first, from the model's job.
# - **Reporting the best result of many models.** Test the winner again on rows that were not used
#   to choose it.
# - **Promising a recall that the threshold only just reached.** Use a lower threshold, to leave
#   room for sampling error.
#
# ## Summary: choosing a metric, on one page
#
# Start with scores for cases that the model has never seen. Choose the metric, find the baseline, tune
# out of fold, and report each result with its interval. Then keep checking.
#
# To choose the metric, ask what people do with the model's output, and take the first row that fits.
#
# **The model makes a yes-or-no decision.**
#
# | if | judge by | the baseline is |
# |---|---|---|
# | each error has a price | cost per case (chapter 5) | the cheaper of flagging all or none |
# | recall has a floor | precision at that recall (chapters 5 and 7) | the prevalence |
# | precision has a floor | recall at that precision (chapters 5 and 7) | there is no baseline |
# | the number of flags is fixed | precision among those flags (chapter 7, optional) | the prevalence |
# | only the positives are of interest | F1 or F-beta (chapters 1 and 2) | the value for flagging all |
# | both classes matter, and one is rare | balanced accuracy, or MCC (chapter 3) | 0.5 (for MCC, 0) |
# | all errors cost the same | accuracy (chapter 0) | the commonest class's share |
#
# **The model gives a score, or one of several classes.**
#
# | if | judge by | the baseline is |
# |---|---|---|
# | it is read as a probability | log loss or the Brier score (chapter 8) | a constant forecast's loss |
# | rare positives must be ranked at the top | average precision (chapter 7) | about the prevalence |
# | you need a ranking, and its use is not yet known | AUC (chapter 4) | 0.5 |
# | every class matters equally | macro F1, and each class's recall (chapter 6) | the dummy's macro F1 |
# | every case matters equally | accuracy, which is micro F1 (chapter 6) | the commonest class's share |
#
# **At another prevalence,** recall, FPR, balanced accuracy and AUC stay the same, if each class
# gets the same kind of scores as before. Precision, F1, MCC, accuracy and cost must be worked out
# again.
#
# **Whichever you choose,** show the confusion matrix, an interval, and the baseline if there is
# one. Compare two models by their difference on the same cases (chapter 9). Also check that the
# model beats the simplest rule that you could use in its place, such as a threshold on one feature
# (chapter 12).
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
# That ends the second part. When someone tells you that a model is 97% accurate, you know what to ask.
# The third part is about what goes wrong at work, and it begins with leakage. Next:
# [11. A test that lies](11_leakage.ipynb).

# %% [markdown]
# ## Optional: files in, and reports out
#
# A file of predictions is a CSV file, which any spreadsheet can save. Keep the scores, and not just the
# decisions, or there will be no threshold left to choose. The clinic's file starts like this:

# %%
for line in file.read_text().splitlines()[:4]:
    print(line)

# %% [markdown]
# Put your own file where this chapter can reach it, and give `load` its path in place of `rows`.
#
# - **The web page:** choose Edit under the code, then "Add a file". Its path is `"mine.csv"`.
# - **JupyterLab:** drag it into the file list, beside the chapter's notebook. Its path is
#   `"mine.csv"`.
# - **Colab:** open the folder icon on the left, and upload it. Its path is `"mine.csv"`, until the
#   runtime ends.
# - **A phone:** run `termux-setup-storage` once. A downloaded file is then at
#   `"~/storage/downloads/mine.csv"`. If you run this chapter as a script, open the script in an
#   editor, and put that path in the call to `load`.
#
# Use your own names for the columns and for the positive label. Your file may need other changes too.
#
# | if | then |
# |---|---|
# | every row is a different case | leave out `group=` |
# | you have several models | give `score=` a list of their columns |
# | you have decisions and no scores | give `predicted=`, and no `score=` or costs. Skip the explorer |
# | there are more than two classes | use `predicted=` in the same way, and leave out `positive=` |
#
# [The same in scikit-learn](scikit_learn.ipynb) shows how to get scores from that library.
#
# To send the evidence with your slide, save the report as one page:
#
# ```python
# from pathlib import Path
# page = report(mine, cost_fp=1, cost_fn=5).page()
# Path("report.html").write_text(page, "utf-8")
# ```
#
# If `labkit` is installed on your computer, one command in a terminal makes the same kind of page:
#
# ```sh
# labkit report mine.csv --truth truth --score score --cost-fn 5 --html report.html
# ```

# %% [markdown]
# ## Further reading
#
# - Lones (2024), [Avoiding common machine learning
#   pitfalls](https://doi.org/10.1016/j.patter.2024.101046), *Patterns* 5: what to do and what to
#   avoid, from collecting the data to reporting the result.
# - Mitchell and others (2019), [Model cards for model
#   reporting](https://doi.org/10.1145/3287560.3287596), *Conference on Fairness, Accountability, and
#   Transparency*: a short document, like a longer version of your slide, to share with the model.
